"""What every process shares: the task model, verdicts, limits, errors and messages.

These modules also run under `--python`, so they need only Python 3.10.
"""
