"""`arraygym show`."""

import argparse

from .. import suites


def run(arguments: argparse.Namespace) -> int:
    prompt = suites.find(arguments.task_id, ds1000=arguments.ds1000).prompt
    print(prompt, end="" if prompt.endswith("\n") else "\n")
    return 0
