"""Compare one answer's results with the key round by round, so that a wrong one can stop early.

The rounds are the same for every answer to a task, and the child waits after each. So where an
answer is stopped, and with that its verdict, does not depend on timing.
"""

from __future__ import annotations

import itertools
from typing import Any, TypeVar

from ..core.limits import Limits
from ..core.verdict import Failure
from ..keys.answer_key import AnswerKey, Progress
from .budget import Budget

T = TypeVar("T")

_GROWTH = 3
"""A pause costs more than most cases, and most wrong answers fail on the first one."""


def in_rounds(cases: list[T], *, last_alone: bool) -> list[list[T]]:
    """A round ends after 1, 3, 9, 27… cases. A costly last case can have one of its own."""
    count = len(cases)
    ends = {0, count - last_alone, count}
    ends.update(itertools.takewhile(count.__gt__, (_GROWTH**n for n in itertools.count())))
    return [cases[start:end] for start, end in itertools.pairwise(sorted(ends))]


class Marking:
    def __init__(self, key: AnswerKey, sizes: list[int], budget: Budget, limits: Limits) -> None:
        self.key = key
        self.sizes = sizes
        self.budget = budget
        self.limits = limits
        self.begin()

    def begin(self) -> None:
        """Forget an earlier run of the answer, which did not count."""
        self._sizes = iter(self.sizes)
        self.progress = Progress(self.key, self.limits)
        self.settled = False
        """No further case could change the verdict."""

    def take(self, payload: Any) -> None:
        """The results of the next round."""
        results = as_results(payload, next(self._sizes))
        progress, stored = self.progress, self.key.stored
        done = len(progress.results)
        if progress.exact and results == stored.reference[done : done + len(results)]:
            progress.add_reference(len(results))
        else:
            self.key.warm()
            # A comparison makes several copies of values as large as the expected ones.
            room = 16 * sum(map(len, stored.expected))
            with self.budget.step("comparing the result", self.limits, "wrong_result", room):
                progress.add(results)
        self.settled = progress.decided()


def unreadable() -> Failure:
    return Failure("no_result", "the process gave no readable result")


def as_results(payload: Any, count: int) -> list[bytes]:
    if type(payload) is not list or [type(data) for data in payload] != [bytes] * count:
        raise unreadable()
    return payload
