"""Mutants: right solutions with one small change, most of them wrong.

`changes` makes them, and `lazy` the few that a coarse result is likely to hide. `memo` and
`paragraphs` make them cheap to run. `guesses` supplies further inputs to a task that cannot draw
its own.
"""
