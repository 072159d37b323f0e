"""Grade the authors' saved answers on their library versions, and print the table of the docs."""

from __future__ import annotations

import argparse
import sys
from collections import Counter
from pathlib import Path

import arraygym
from arraygym.cli.common import progress
from arraygym.files.answers import read_answers
from arraygym.grading.gradable import gradable

MODELS = ("codex002", "gpt-3.5-turbo-0125", "gpt-4-0613")
PUBLISHED = {
    "Numpy": (0.432, 0.327, 0.568),
    "Pandas": (0.265, 0.302, 0.419),
    "Scipy": (0.349, 0.396, 0.481),
    "Sklearn": (0.435, 0.400, 0.504),
    "Matplotlib": (0.548, 0.658, 0.652),
    "Pytorch": (0.397, 0.368, 0.471),
    "Tensorflow": (0.378, 0.422, 0.467),
}
ALLOWED_DIFFERENCE = 2


def trial(tasks: list[arraygym.Task], file: str, python: str | None) -> list[arraygym.Task]:
    with arraygym.Grader(ds1000=file, python=python) as grader:
        return list(gradable(progress(tasks, len(tasks), "problem"), grader, live=True))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", required=True, help="with requirements/ds1000-authors.txt")
    parser.add_argument("--today", help="with today's libraries; by default this interpreter")
    default = Path(__file__).resolve().parents[2] / "shared" / "ds1000"
    parser.add_argument("--data", type=Path, default=default)
    arguments = parser.parse_args()
    file = str(arguments.data / "ds1000.jsonl.gz")
    tasks = arraygym.load("ds1000", ds1000=file)
    today = trial(tasks, file, arguments.today)
    authors = trial(tasks, file, arguments.python)
    category = {task.id: task.category for task in authors}

    passes = []
    with arraygym.Grader(
        protocol="official", ds1000=file, python=arguments.python, reasoning_open=False
    ) as grader:
        for model in MODELS:
            answers = read_answers(
                arguments.data / "answers" / f"{model}.jsonl.gz", grader.settings.registry
            )
            pairs = [(a.task_id, a.completion) for a in answers if a.task_id in category]
            verdicts = zip(
                pairs, grader.grade_many(progress(pairs, len(pairs), model)), strict=True
            )
            passes.append(
                Counter(category[pair[0]] for pair, verdict in verdicts if verdict.reward)
            )

    groups = [tasks, today, authors, [task for task in authors if not task.program.live]]
    counts = [Counter(task.category for task in group) for group in groups]
    print("| library | problems | today | authors' | `strict` |", " | ".join(MODELS), "|")
    print("|---" + "|--:" * (4 + len(MODELS)) + "|")
    reproduced = True
    for library, scores in PUBLISHED.items():
        cells = [str(count[library]) for count in counts]
        ungraded = counts[0][library] - counts[2][library]
        for ours, score in zip(passes, scores, strict=True):
            published = round(score * counts[0][library])
            cells.append(f"{ours[library]} ({published})")
            short = published - ours[library]
            reproduced &= -ALLOWED_DIFFERENCE <= short <= ALLOWED_DIFFERENCE + ungraded
        print(f"| {library} | {' | '.join(cells)} |")
    return int(not reproduced)


if __name__ == "__main__":
    sys.exit(main())
