"""Test a task's cases with mutants: right solutions with one small change, most of them wrong.

`changes` makes the mutants, `trial` runs them, and `guesses` supplies further inputs to a task that
cannot draw its own. `lazy` makes the few mutants that a task is screened against when its answer
key is built, and `memo` makes them cheap to run. All of it runs in a child that holds no model's
code.
"""
