"""The judge: the trusted process of one worker.

It extracts a reply's code, has the sandbox run it, and compares what comes back. It holds the
answer keys, and never runs a model's code or forks.
"""
