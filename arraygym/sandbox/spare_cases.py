"""Find the further cases that a task needs, so that the lazy versions of its reference fail.

The search is bounded by a count of runs, so it gives the same cases on every machine. A version
that outlasts it may be no mistake at all, and so is no fault of the task.
"""

from __future__ import annotations

import contextlib
import signal
import warnings
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from types import CodeType
from typing import Any

import numpy as np

from ..core.jobs import FIRST_SPARE_CASE, BuildKey
from ..core.verdict import Failure
from .cases import Case, Screen
from .mutation.changes import Mutant, mutants
from .mutation.lazy import lazy_versions

MOST_CASES = 8
_RESCUE_SECONDS = 30
"""Only a version that never ends, or a very slow task, takes so long. Its key is still built."""
_UNFAIR = ("ConvergenceWarning", "UndefinedMetricWarning", "LinAlgWarning", "RuntimeWarning")

Drawn = tuple[Any, Any]


class _OutOfTime(BaseException):
    pass


def _lazy_answers(job: BuildKey, coarse: bool) -> list[Mutant]:
    """Those that follow from the reference, and the mutants that the task watches for."""
    derived = lazy_versions(job.solutions[0], job.program.idle, coarse=coarse)
    watched = job.program.watched
    made = (mutant for source in job.solutions if watched for mutant in mutants(source, {}))
    return [*derived, *(m for m in made if any(text in m.change for text in watched))]


def spare_cases(
    screen: Screen, graded: list[Case], spare: Callable[[int], Iterable[Drawn | None]]
) -> list[Case]:
    """Cases from `spare` that each expose a further lazy answer."""
    search = _Search(screen)
    handler = signal.signal(signal.SIGVTALRM, search.give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, _RESCUE_SECONDS)
    try:
        with contextlib.suppress(_OutOfTime):
            search.run(graded, spare)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, handler)
    return search.kept


def without_warnings(screen: Callable[..., Case | None], drawn: Drawn, number: int) -> Case | None:
    """None where a right solution fails, or warns of an unfinished fit or an undefined value."""
    with warnings.catch_warnings(record=True) as raised:
        warnings.simplefilter("always")
        try:
            case = screen(*drawn, number)
        except Failure:
            return None
    return None if any(warning.category.__name__ in _UNFAIR for warning in raised) else case


class _Search:
    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self.kept: list[Case] = []
        self.out_of_time = False

    def give_up(self, *_: object) -> None:
        self.out_of_time = True
        raise _OutOfTime

    def run(self, graded: list[Case], spare: Callable[[int], Iterable[Drawn | None]]) -> None:
        screen = self.screen
        coarse = any(_is_coarse(screen.decode(case.reference)) for case in graded)
        passing = [screen.compiled(lazy.source) for lazy in _lazy_answers(screen.job, coarse)]
        for case in graded:
            passing = self._passing(passing, case)
        runs = screen.job.program.lazy_runs
        # A case's number seeds the generators, so an unseeded version gets another try each draw.
        draws = enumerate(_draws(spare, runs), FIRST_SPARE_CASE)
        while passing and runs > 0 and len(self.kept) < MOST_CASES and not self.out_of_time:
            number, drawn = next(draws, (0, None))
            runs -= 1
            if not drawn or not (tried := without_warnings(screen.given, drawn, number)):
                continue
            runs -= len(passing)
            still = self._passing(passing, tried)
            if still != passing and (kept := without_warnings(screen.drawn, drawn, number)):
                self.kept.append(kept)
                passing = still

    def _passing(self, codes: list[CodeType], case: Case) -> list[CodeType]:
        return [code for code in codes if self._passes(code, case)]

    def _passes(self, code: CodeType, case: Case) -> bool:
        try:
            return self.screen.is_right(self.screen.result(code, case.pickled, case.number), case)
        except Failure:
            if self.out_of_time:
                raise _OutOfTime from None
            return False


def _is_coarse(result: Any) -> bool:
    """Whether it may be made of counts and their ratios alone, which can agree by chance."""
    try:
        numbers = np.asarray(result, dtype=float).ravel()[:100].tolist()
        return all(abs(Fraction(x).limit_denominator(10_000) - x) < 1e-12 for x in numbers)
    except (TypeError, ValueError, OverflowError):
        return True


def _draws(spare: Callable[[int], Iterable[Drawn | None]], batches: int) -> Iterator[Drawn | None]:
    for batch in range(batches):
        # The task has enough cases without this batch.
        with contextlib.suppress(Exception):
            yield from spare(batch)
