"""Compare one answer's results with the key round by round, so that a wrong one can stop early.

The rounds are the same for every answer to a task, and the child waits after each. So where an
answer is stopped, and with that its verdict, does not depend on timing.
"""

from __future__ import annotations

import itertools
from typing import Any, TypeVar

from ..core.limits import Limits
from ..core.verdict import Failure
from ..values import NotPlainData
from .answer_key import AnswerKey, Comparison
from .budget import Budget

T = TypeVar("T")

_GROWTH = 3
"""A pause costs more than most cases, and most wrong answers fail on the first one."""


def in_rounds(cases: list[T], *, last_alone: bool) -> list[list[T]]:
    """A round ends after 1, 3, 9, 27… cases. A dear last case can have one of its own."""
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
        self.comparison = Comparison(self.key, self.limits)
        self.settled = False
        """No further case could change the verdict."""

    def take(self, payload: Any) -> None:
        """The results of the next round."""
        if not _is_results(payload) or len(payload) != next(self._sizes):
            raise unreadable()
        comparison, stored = self.comparison, self.key.stored
        done = len(comparison.results)
        if comparison.exact and payload == stored.reference[done : done + len(payload)]:
            comparison.add_reference(len(payload))
        else:
            # A comparison makes several copies of values as large as the expected ones.
            room = 16 * sum(map(len, stored.expected))
            with self.budget.step("comparing the result", self.limits, "wrong_result", room):
                try:
                    comparison.add(payload)
                except NotPlainData as error:
                    raise Failure("wrong_result", str(error)) from None
        self.settled = comparison.decided()


def unreadable() -> Failure:
    return Failure("no_result", "the process gave no readable result")


def _is_results(payload: Any) -> bool:
    return type(payload) is list and all(type(data) is bytes for data in payload)
