"""Grade for a long time while workers are killed and the temporary folder is removed.

Every verdict must equal the one that the same answer got in a calm run beforehand. Only processes
and folders of this program's own grader are touched.
"""

from __future__ import annotations

import argparse
import contextlib
import os
import random
import shutil
import signal
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from costly_replies import COSTLY
from measure import descendants

import arraygym
from arraygym.cli.common import progress

LIMITS = arraygym.Limits(cpu_seconds=1, memory_bytes=256 << 20)
WRITES = "import numpy as np\nnp.save('kept.npy', np.arange(999))\nnp.load('kept.npy')\n"
ONE_COSTLY_IN, ONE_BLOW_IN = 2000, 700
TASKS = Path(__file__).resolve().parents[1] / "examples" / "own_tasks.jsonl"

Pair = tuple[str, str]


def answers() -> tuple[list[Pair], list[Pair]]:
    """Right, wrong and broken answers, some of which write a file; and the costly ones."""
    # Most go to a task of few cases, which makes for more answers, and so more blows, a minute.
    tasks = arraygym.load("numpy-tasks", perturbations=["Origin"])[::20]
    tasks += arraygym.load(TASKS, ids=["mine/row-means"]) * 45
    ordinary = []
    for task in tasks:
        codes = [
            task.program.solutions.reference,
            *(code for _, code in task.program.solutions.mistakes),
        ]
        codes += [WRITES + codes[0], "result = 1 / 0", "result = (", "I cannot."]
        ordinary += [(task.id, code) for code in codes]
    return ordinary, [(tasks[0].id, reply) for reply in COSTLY.values()]


def strike(rng: random.Random, folder: str) -> str:
    if rng.random() < 0.5:
        for name in os.listdir(folder):
            shutil.rmtree(os.path.join(folder, name), ignore_errors=True)
        return "folders removed"
    with contextlib.suppress(ProcessLookupError, IndexError):
        os.kill(rng.choice(descendants(os.getpid())[1:]), signal.SIGKILL)
    return "processes killed"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--answers", type=int, default=200_000)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    rng, counts = random.Random(arguments.seed), Counter[str]()
    ordinary, costly = answers()
    with arraygym.Grader(workers=arguments.workers, limits=LIMITS, tasks=TASKS) as grader:
        calm = dict(zip(ordinary + costly, grader.grade_many(ordinary + costly), strict=True))

    def struck(pairs: list[Pair], folder: str) -> Iterator[Pair]:
        for pair in pairs:
            if not rng.randrange(ONE_BLOW_IN):
                counts[strike(rng, folder)] += 1
            yield pair

    with tempfile.TemporaryDirectory() as folder:
        tempfile.tempdir = folder
        # With `reasoning_open` set, pairs are drawn as they are graded, so the blows land midway.
        with arraygym.Grader(
            workers=arguments.workers, limits=LIMITS, tasks=TASKS, cache=False, reasoning_open=False
        ) as grader:
            for start in progress(range(0, arguments.answers, 5000), None, "batch"):
                size = min(5000, arguments.answers - start)
                pairs = [
                    rng.choice(ordinary if rng.randrange(ONE_COSTLY_IN) else costly)
                    for _ in range(size)
                ]
                for pair, verdict in zip(
                    pairs, grader.grade_many(struck(pairs, folder)), strict=True
                ):
                    counts["answers"] += 1
                    counts["costly"] += pair in costly
                    if verdict != calm[pair]:
                        counts["changed"] += 1
                        print(f"{pair[0]} {pair[1][:60]!r}: {calm[pair]}, and then {verdict}")
                print(", ".join(f"{count} {name}" for name, count in counts.items()), flush=True)
    print(f"{counts['changed']} verdicts differ from the calm run's")
    return int(bool(counts["changed"]))


if __name__ == "__main__":
    sys.exit(main())
