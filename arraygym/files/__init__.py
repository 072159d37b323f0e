"""The files that people bring and keep: answers, verdicts and exported tasks."""
