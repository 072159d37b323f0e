"""Answer keys: a task's cases, with the expected value of each.

`inputs` draws the cases, `screen` decides whether each is fit to be graded, `build` collects enough
of them, and `search` adds those that expose a mutant. They run as `jobs` in the sandbox, in
children that hold no model's code. `answer_key` marks an answer's results against the key.
"""
