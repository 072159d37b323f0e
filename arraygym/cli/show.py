"""`arraygym show`."""

import argparse

from .. import suites
from ..suites.selection import in_form, with_note


def run(arguments: argparse.Namespace) -> int:
    task = suites.find(arguments.task_id, ds1000=arguments.ds1000, tasks=arguments.tasks)
    prompt = in_form(with_note(task) if arguments.note else task, arguments.insertion).prompt
    print(prompt, end="" if prompt.endswith("\n") else "\n")
    return 0
