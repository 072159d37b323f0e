"""The environments for verifiers, with their harness, their tool and their staging for the Hub.

This file imports nothing, since `tool` and `hub` are also used where verifiers is not installed.
"""
