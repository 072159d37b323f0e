"""The files that people bring and keep: answers, verdicts and exported tasks.

`answers` reads a file of answers: `rows` turns it into rows, `importers` know where each tool keeps
the reply, and `matching` finds the task. `verdicts` has the row that grading writes.
"""
