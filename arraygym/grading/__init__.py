"""The part of grading that runs in the caller's process: `Grader`, its queue, cache and workers."""
