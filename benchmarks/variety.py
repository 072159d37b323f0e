"""Count the distinct reference programs among drawn variants, not counting seeds and names."""

from __future__ import annotations

import argparse
import ast
import itertools
import re

import arraygym
from arraygym.cli.common import progress


def skeleton(code: str) -> str:
    """The program with its variables numbered in order of appearance, and its seeds blanked."""
    tree = ast.parse(re.sub(r"random_state=\d+", "random_state=0", code))
    imported = {node.asname or node.name for node in ast.walk(tree) if isinstance(node, ast.alias)}
    numbers: dict[str, int] = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and node.id not in imported:
            node.id = f"v{numbers.setdefault(node.id, len(numbers))}"
    return ast.dump(tree)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--draws", type=int, default=10_000)
    draws = parser.parse_args().draws
    for suite in ("sklearn-tasks", "numpy-tasks", "pandas-tasks"):
        test = {task.prompt for task in arraygym.load(suite)}
        programs, leaks = set(), 0
        for task in progress(
            itertools.islice(arraygym.load(suite, split="train"), draws), draws, "task"
        ):
            programs.add(skeleton(task.program.solutions.reference))
            leaks += task.prompt in test
        print(f"{suite}: {len(programs)} programs in {draws} draws; {leaks} test prompts")


if __name__ == "__main__":
    main()
