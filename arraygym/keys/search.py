"""Search a task's spare inputs for those that expose a mutant which its cases let pass.

The search is bounded by a count of runs, so it gives the same cases on every machine, unless a task
is so slow that one of the two timers below ends it. A mutant that outlasts the search may be no
mistake at all, and so is no fault of the task.
"""

from __future__ import annotations

import contextlib
import time
import warnings
from collections.abc import Callable, Iterator
from fractions import Fraction
from types import CodeType
from typing import Any

import numpy as np

from ..core.jobs import FIRST_SPARE_CASE
from ..core.verdict import Failure
from .inputs import Drawn, unpickled
from .mutation.changes import mutants
from .mutation.lazy import lazy_versions
from .mutation.paragraphs import Paragraphs
from .screen import Case, Endless, Screen, within

_RESCUE_SECONDS = 30
"""Only a very slow task takes so long. Its key is still built."""
_RUN_SECONDS = 2
"""A mutant that takes longer on one case is taken never to end."""
_UNFAIR = ("ConvergenceWarning", "UndefinedMetricWarning", "LinAlgWarning", "RuntimeWarning")


def spare_cases(screen: Screen, graded: list[Case]) -> list[Case]:
    """Spare inputs that each expose a further mutant."""
    search, deadline = screen.program.cases.search, time.process_time() + _RESCUE_SECONDS
    trial = _ByParagraph(screen, graded) if search.by_paragraph else _Whole(screen, graded)
    passing: list[Any] = trial.survivors()
    kept: list[Case] = []
    runs = search.runs
    # A case's number seeds the generators, so an unseeded mutant gets another try each draw.
    for number, drawn in enumerate(_draws(screen) if passing else (), FIRST_SPARE_CASE):
        runs -= 1
        if drawn and (still := trial.passing(passing, drawn, number)) is not None:
            runs -= len(passing)
            if len(still) < len(passing) and (case := _if_fair(screen.drawn, drawn, number)):
                kept.append(case)
                passing = still
        if not passing or runs <= 0 or len(kept) >= search.most or time.process_time() > deadline:
            break
    return kept


def _draws(screen: Screen) -> Iterator[Drawn | None]:
    sources = screen.program.cases
    for n in range(sources.search.runs):
        # The task has enough cases without this batch.
        with contextlib.suppress(Exception):
            if not (batch := screen.inputs.batch(sources.spare, n)):
                return
            yield from batch


def _if_fair(screen: Callable[[Drawn, int], Case | None], drawn: Drawn, number: int) -> Case | None:
    """None where a right solution fails, or warns of an unfinished fit or an undefined value."""
    with warnings.catch_warnings(record=True) as raised:
        warnings.simplefilter("always")
        try:
            case = screen(drawn, number)
        except Failure:
            return None
    return None if any(warning.category.__name__ in _UNFAIR for warning in raised) else case


class _Whole:
    """Runs each mutant as an answer would run."""

    def __init__(self, screen: Screen, graded: list[Case]) -> None:
        self.screen = screen
        self.graded = graded

    def survivors(self) -> list[CodeType]:
        screen = self.screen
        solutions, search = screen.program.solutions, screen.program.cases.search
        coarse = any(_is_coarse(screen.decode(case.reference)) for case in self.graded)
        made = list(lazy_versions(solutions.reference, search.idle, coarse=coarse))
        for source in (solutions.reference, *solutions.alternatives) if search.watched else ():
            others = mutants(source, {}, pandas="pandas" in screen.job.libraries)
            made += [m for m in others if any(text in m.change for text in search.watched)]
        codes = []
        for source in dict.fromkeys([*(mutant.source for mutant in made), *solutions.lazy]):
            with contextlib.suppress(SyntaxError):
                codes.append(screen.compiled(source))
        return [code for code in codes if all(self._passes(code, case) for case in self.graded)]

    def passing(self, codes: list[CodeType], drawn: Drawn, number: int) -> list[CodeType] | None:
        case = _if_fair(self.screen.given, drawn, number)
        return [code for code in codes if self._passes(code, case)] if case else None

    def _passes(self, code: CodeType, case: Case) -> bool:
        try:
            return self.screen.is_right(within(_RUN_SECONDS, self.screen.result, code, case), case)
        except (Failure, Endless):
            return False


class _ByParagraph:
    """Runs only what each mutant changes, which affords hundreds of inputs."""

    def __init__(self, screen: Screen, graded: list[Case]) -> None:
        self.graded = [unpickled(case.pickled).test_input for case in graded]
        job = screen.job
        self.script = Paragraphs(job.program.solutions.reference, job.frame.before, self.graded[0])
        self.names = job.inputs

    def survivors(self) -> list[Any]:
        passing = list(self.script.mutants(self.names))
        for test_input in self.graded:
            passing = self.script.passing(passing, test_input)
        return passing

    def passing(self, mutants: list[Any], drawn: Drawn, number: int) -> list[Any]:
        return self.script.passing(mutants, drawn.test_input)


def _is_coarse(result: Any) -> bool:
    """Whether it may be made of counts and their ratios alone, which can agree by chance."""
    try:
        numbers = np.asarray(result, dtype=float).ravel()[:100].tolist()
        return all(abs(Fraction(x).limit_denominator(10_000) - x) < 1e-12 for x in numbers)
    except (TypeError, ValueError, OverflowError):
        return True
