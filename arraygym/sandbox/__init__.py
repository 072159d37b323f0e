"""The untrusted side: run code in a fresh, confined fork of a warm interpreter.

    template ─fork─► heavier template ─fork─► fork server ─fork─► child (one answer)

A template imports libraries. A fork server is one worker's confined copy of a template. Neither
ever reads a job or a result, so a child inherits no expected value and no earlier answer.

These modules also run under `--python`: they need Python 3.10 and NumPy, and nothing else.
"""
