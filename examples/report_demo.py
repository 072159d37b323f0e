"""Write a report about two simulated policies. No model runs, and nothing is downloaded.

    python examples/report_demo.py outputs/demo

Each reply is a task's own reference or one of its named mistakes, drawn with made-up odds and
then really graded. The "memoriser" knows the original problems well, and tends to give their
answer when the question has changed. The "generalist" treats all forms of a problem alike.
"""

from __future__ import annotations

import argparse
import json
import random
import sys
from pathlib import Path

import arraygym
from arraygym.cli import main as arraygym_command

# How far each policy is from even odds on each form of a problem.
SKILL = {
    "simulated-memoriser": {"Origin": 0.4, "Surface": 0.15, "Semantic": -0.35},
    "simulated-generalist": {"Origin": 0.3, "Surface": 0.3, "Semantic": 0.25},
}
RECITED = "answers the original question"


def reply(task: arraygym.Task, policy: str, rng: random.Random) -> str:
    assert task.difficulty and task.perturbation
    ease = random.Random(task.origin).uniform(-0.4, 0.4) + 0.2 * (2 - task.difficulty)
    if rng.random() < 0.5 + ease + SKILL[policy][task.perturbation]:
        return task.reference
    if rng.random() < 0.1:  # As if it ran out of tokens.
        return task.reference[: len(task.reference) // 2]
    mistakes = dict(task.program.solutions.mistakes)
    recites = policy == "simulated-memoriser" and RECITED in mistakes and rng.random() < 0.8
    return f"```python\n{mistakes[RECITED if recites else rng.choice(list(mistakes))]}\n```"


def main() -> None:
    parser = argparse.ArgumentParser(description="Write a report about two simulated policies.")
    parser.add_argument("folder", type=Path, help="where the answers, verdicts and page go")
    parser.add_argument("--problems", type=int, default=50, help="each in three forms")
    parser.add_argument("--samples", type=int, default=8, help="answers a task")
    arguments = parser.parse_args()
    if min(arguments.problems, arguments.samples) < 1:
        parser.error("--problems and --samples are at least 1")

    tasks = arraygym.load("numpy-tasks")
    origins = [task.id for task in tasks if task.perturbation == "Origin"]
    chosen = random.Random(0).sample(origins, min(arguments.problems, len(origins)))
    arguments.folder.mkdir(parents=True, exist_ok=True)
    verdicts = []
    for policy in SKILL:
        rng = random.Random(policy)
        rows = [
            {"task_id": task.id, "completion": reply(task, policy, rng)}
            for task in tasks
            if task.origin in chosen
            for _ in range(arguments.samples)
        ]
        answers = arguments.folder / f"{policy}.answers.jsonl"
        answers.write_text("".join(json.dumps(row) + "\n" for row in rows))
        verdicts.append(str(arguments.folder / f"{policy}.jsonl"))
        if status := arraygym_command(["grade", str(answers), "--out", verdicts[-1]]):
            sys.exit(status)
    sys.exit(
        arraygym_command(["report", *verdicts, "--out", str(arguments.folder / "report.html")])
    )


if __name__ == "__main__":
    main()
