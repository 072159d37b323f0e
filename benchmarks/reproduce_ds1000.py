"""Grade the authors' saved answers, and print a table of the docs: passes by library and model.

Under `official`, on the authors' library versions, it fails unless they match the published table.
"""

from __future__ import annotations

import argparse
import sys
from collections import Counter
from pathlib import Path

import arraygym
from arraygym.cli.common import progress
from arraygym.files.answers import read_answers
from arraygym.grading.ordering import InOrder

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


def counted(grader: arraygym.Grader, file: Path) -> tuple[Counter[str], Counter[str]]:
    """By library, the answers that could be graded and those that passed."""
    registry = grader.settings.registry
    answers = list(read_answers(file, registry))
    submitted = ((a.task_id, grader.submit(a.task_id, a.completion)) for a in answers)
    graded, passed = Counter[str](), Counter[str]()
    with InOrder(submitted, grader.workers) as done:
        for task_id, future in progress(done, len(answers), file.name):
            if not isinstance(future.exception(), arraygym.UngradableError):
                library = registry.entry(task_id).category
                graded[library] += 1
                passed[library] += int(future.result().reward)
    return graded, passed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--protocol", choices=("official", "strict"), default="official")
    parser.add_argument("--python", help="an interpreter that has all the libraries")
    default = Path(__file__).resolve().parents[2] / "shared" / "ds1000"
    parser.add_argument("--data", type=Path, default=default)
    arguments = parser.parse_args()
    file, official = arguments.data / "ds1000.jsonl.gz", arguments.protocol == "official"
    sizes = Counter(task.category for task in arraygym.load("ds1000", ds1000=file))
    with arraygym.Grader(protocol=arguments.protocol, ds1000=file, python=arguments.python) as used:
        runs = [counted(used, arguments.data / "answers" / f"{m}.jsonl.gz") for m in MODELS]

    print("| library | problems | graded |", " | ".join(MODELS), "|")
    print("|---" + "|--:" * (2 + len(MODELS)) + "|")
    reproduced = True
    for library, scores in PUBLISHED.items():
        graded = runs[0][0][library]
        cells = [str(sizes[library]), str(graded)]
        for (_, passed), score in zip(runs, scores, strict=True):
            published = round(score * sizes[library])
            cells.append(f"{passed[library]} ({published})" if official else str(passed[library]))
            short = published - passed[library]
            most = ALLOWED_DIFFERENCE + sizes[library] - graded
            reproduced &= -ALLOWED_DIFFERENCE <= short <= most
        print(f"| {library} | {' | '.join(cells)} |")
    return int(official and not reproduced)


if __name__ == "__main__":
    sys.exit(main())
