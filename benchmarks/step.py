"""A training step: groups of eight different replies, half of them wrong, to new variants.

Each contestant is a grader in a process of its own, which runs this file. That lets an earlier
release take part, and keeps the benchmark's own copy of the tasks out of the grader's reach.
"""

from __future__ import annotations

import contextlib
import io
import itertools
import json
import os
import subprocess
import sys
import tarfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from measure import wait_until_idle

import arraygym

ROOT = Path(__file__).resolve().parents[1]
RELEASE = "51e3945"
_GROUP = 8

Pair = tuple[str, str]


def group(task: arraygym.Task) -> list[Pair]:
    """Right and wrong replies alternate. A statement of its own makes each one's code differ."""
    program = task.program
    right = itertools.cycle([program.solutions.reference, *program.solutions.alternatives])
    wrong = itertools.cycle([code for _, code in program.solutions.mistakes] or ["result = None"])
    codes = [next(wrong if n % 2 else right) for n in range(_GROUP)]
    return [(task.id, f"```python\nattempt = {n}\n{code}\n```") for n, code in enumerate(codes)]


def steps(suite: str, variants: int, families: set[str] | None = None) -> Iterator[list[Pair]]:
    """Endless steps from the train split, or from those of its families that are named."""
    ids = families and [task.id for task in arraygym.load(suite) if task.id in families]
    tasks = iter(arraygym.load(suite, split="train", ids=ids))
    while True:
        yield [pair for task in itertools.islice(tasks, variants) for pair in group(task)]


class Contestant:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        self.process = process

    def families(self) -> set[str]:
        return set(self._ask("families", None))

    def prepare(self, step: Sequence[Pair]) -> None:
        """Returns when the keys are built, as they would be while a policy generates."""
        self._ask("prepare", [task_id for task_id, _ in step])
        wait_until_idle(self.process.pid)

    def seconds(self, step: Sequence[Pair], *, checked: bool = True) -> float:
        """Not `checked` for a release, whose cases let some of the mistakes pass."""
        seconds, rewards = self._ask("grade", step)
        if checked and rewards != [1, 0] * (len(step) // 2):
            raise RuntimeError("a reply of the step has the wrong reward")
        return float(seconds)

    def _ask(self, order: str, argument: object) -> Any:
        assert self.process.stdin and self.process.stdout
        print(json.dumps([order, argument]), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())


@contextlib.contextmanager
def contestant(workers: int, package: Path = ROOT) -> Iterator[Contestant]:
    command = [sys.executable, __file__, str(workers)]
    environment = {**os.environ, "PYTHONPATH": str(package)}
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=environment) as process:
        yield Contestant(process)


def released(folder: Path) -> Path:
    """The release's files, from this repository's history."""
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True, check=True)
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder / RELEASE, filter="data")
    return folder / RELEASE


def _serve(workers: int) -> None:
    assert Path(arraygym.__file__).is_relative_to(os.environ["PYTHONPATH"])
    with arraygym.Grader(workers=workers, cache=False) as grader:
        for order, argument in map(json.loads, sys.stdin):
            answer: object = None
            if order == "families":
                answer = [t.id for s in ("numpy-tasks", "sklearn-tasks") for t in arraygym.load(s)]
            elif order == "prepare":
                grader.prepare(argument)
            else:
                start = time.perf_counter()
                verdicts = grader.grade_many(argument)
                answer = time.perf_counter() - start, [verdict.reward for verdict in verdicts]
            print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    _serve(int(sys.argv[1]))
