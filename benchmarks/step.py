"""A training step: groups of eight different replies, half of them wrong, to new variants."""

from __future__ import annotations

import functools
import itertools
import time
from collections.abc import Sequence

import arraygym
from arraygym.suites.prompts import whole

_GROUP = 8
_attempts = itertools.count()

Pair = tuple[str, str]


def group(task: arraygym.Task) -> list[Pair]:
    """Right and wrong replies alternate. A statement of its own keeps each out of the cache."""
    question, own = task.program.question, task.program.solutions
    right = itertools.cycle([own.reference, *own.alternatives])
    wrong = itertools.cycle([code for _, code in own.mistakes] or ["result = None"])
    codes = [whole(question, next(wrong if n % 2 else right)) for n in range(_GROUP)]
    return [(task.id, f"```python\nattempt = {next(_attempts)}\n{code}\n```") for code in codes]


@functools.cache
def _curriculum() -> arraygym.Curriculum:
    return arraygym.Curriculum(["numpy-tasks", "pandas-tasks", "sklearn-tasks"])


def drawn(count: int) -> tuple[list[Pair], list[Pair]]:
    """Two steps on the same new tasks. The curriculum has observed nothing."""
    tasks = list(itertools.islice(_curriculum(), count))
    first, second = ([pair for task in tasks for pair in group(task)] for _ in range(2))
    return first, second


def seconds(grader: arraygym.Grader, pairs: Sequence[Pair]) -> float:
    start = time.perf_counter()
    verdicts = grader.grade_many(pairs)
    taken = time.perf_counter() - start
    for (task_id, _), verdict, reward in zip(pairs, verdicts, itertools.cycle([1, 0])):
        if verdict.reward != reward:
            raise RuntimeError(f"a reply to {task_id} has the wrong reward: {verdict}")
    return taken
