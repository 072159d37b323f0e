"""For `check --mutants`: run a task's mutants on its cases, and those that pass on further ones."""

from __future__ import annotations

import itertools
import math
import pickle
import time
import warnings
from collections.abc import Iterator
from types import CodeType
from typing import Any

import numpy as np

from ..core.jobs import TryMutants
from ..core.messages import Mutants
from ..core.verdict import Failure
from ..sandbox import runtime
from ..sandbox.solution import compiled, set_up
from ..values.labelled import lost_dtype
from ..values.show import is_showable, show
from .inputs import Drawn, unpickled
from .mutation.changes import Mutant, mutants
from .mutation.guesses import guess
from .mutation.lazy import lazy_versions
from .screen import Case, Endless, Screen, within

_LEAST_SECONDS = 0.05
_SLOWER = 10
"""A mutant is taken never to end once one case takes so many times what all take its original."""


def try_mutants(job: TryMutants) -> dict[str, Any]:
    warnings.simplefilter("ignore")
    trial = _Trial(job)
    killed, equivalent, holes = 0, [], []
    for number, (mutant, seconds) in enumerate(trial.mutants()):
        runtime.last_words(str(number).encode())  # In case this one brings the process down.
        try:
            code = None if number in job.skipped else trial.screen.compiled(mutant.source)
        except SyntaxError:
            continue
        if code is None or (reading := trial.passes(code, seconds)) is None:
            killed += 1
        elif case := trial.exposing(code, _SLOWER * seconds[0], reading):
            holes.append((mutant.change, mutant.source, f"is wrong on: {trial.spelled(case)}"))
        elif mutant.converts and (lost := trial.lost_conversion(code, reading)):
            holes.append((mutant.change, mutant.source, f"leaves {lost}. Set `typed`, to count it"))
        else:
            equivalent.append(mutant.change)
    dropped = [trial.spelled(case) for case in trial.dropped[:1]]
    return vars(Mutants(killed, equivalent, holes, len(trial.further), trial.guessed, dropped))


class _Trial:
    def __init__(self, job: TryMutants) -> None:
        self.task = job.task
        self.screen = screen = Screen(job.task)
        self.sources = sources = screen.program.cases
        key = job.answer_key
        self.graded = [
            Case(number, pickled, key.reference[i], key.expected[i], [r[i] for r in key.readings])
            for i, (number, pickled) in enumerate(key.inputs)
        ]
        self.dropped: list[Case] = []
        """Further inputs on which a right solution fails, or two disagree."""
        self.unscreened: dict[int, Drawn] = {}
        small = math.inf
        if sources.large:
            small = len(sources.written) + len(screen.inputs.batch(sources.drawn))
        self.stages = [
            [case for case in self.graded if (case.number >= small) == large]
            for large in (False, True)
        ]
        """Few mutants outlast the small cases, and only those are run on the large ones."""
        self.guessed = not sources.further
        self.further = list(self._further())

    def _further(self) -> Iterator[Case]:
        wanted = self.sources.further_count
        batches = itertools.chain.from_iterable(map(self._batch, range(wanted)))
        for number, drawn in enumerate(itertools.islice(filter(None, batches), wanted), 1000):
            try:
                case = within(10, self._screen, drawn, number)
            except (Exception, Endless):  # A guess need not be fit to pickle.
                continue
            if case:
                yield case

    def _batch(self, n: int) -> list[Drawn | None]:
        if not self.guessed:
            return self.screen.inputs.batch(self.sources.further, n)
        known = [unpickled(case.pickled) for case in self.graded]
        inputs, rng = [drawn.test_input for drawn in known], np.random.default_rng(n)
        like = (known[int(rng.integers(len(known)))] for _ in range(10))
        return [each._replace(test_input=guess(each.test_input, inputs, rng)) for each in like]

    def _screen(self, drawn: Drawn, number: int) -> Case | None:
        with warnings.catch_warnings():
            # A warning, as of a division by zero, is the best sign that a guess has gone too far.
            warnings.simplefilter("error" if self.guessed else "ignore", RuntimeWarning)
            if self.sources.jitter:
                # Ties are expected here, so a draw is screened only if it tells on a mutant.
                self.unscreened[number] = drawn
                return self.screen.given(drawn, number)
            case = self.screen.drawn(drawn, number)
        if case is None and not self.guessed:
            self.dropped.append(Case(number, drawn.pickled(), b"", b"", []))
        return case

    def mutants(self) -> Iterator[tuple[Mutant, list[float]]]:
        """Each with how long it may take on a case of each stage."""
        solutions, search = self.screen.program.solutions, self.sources.search
        examples = {name: _expression(v) for name, v in self.inputs(self.graded[0]).items()}
        usable = {name: text for name, text in examples.items() if text}
        for source in [solutions.reference, *solutions.alternatives, *solutions.readings]:
            started, code, seconds = time.process_time(), compiled(source), []
            for stage in self.stages:
                for case in stage:
                    self.screen.result(code, case)
                seconds.append(_LEAST_SECONDS + _SLOWER * (time.process_time() - started))
            found = mutants(source, usable, pandas="pandas" in self.task.libraries)
            made = {mutant.source: mutant for mutant in found}
            if search.runs and not search.by_paragraph and source == solutions.reference:
                made = {lazy.source: lazy for lazy in lazy_versions(source)} | made
            yield from ((mutant, seconds) for mutant in made.values())

    def passes(self, code: CodeType, seconds: list[float]) -> int | None:
        """The reading under which `code` is right on every graded case, if there is one."""
        for reading in range(1 + len(self.screen.readings)):
            stages = zip(self.stages, seconds, strict=True)
            if not any(self._first_wrong(cases, code, most, reading) for cases, most in stages):
                return reading
        return None

    def exposing(self, code: CodeType, seconds: float, reading: int) -> Case | None:
        while case := self._first_wrong(self.further, code, seconds, reading):
            drawn = self.unscreened.pop(case.number, None)
            if drawn is None or self.screen.drawn(drawn, case.number):
                break
            self.further.remove(case)
        return case

    def lost_conversion(self, code: CodeType, reading: int) -> str | None:
        """A dtype that the reference gives a table on purpose, and the comparison does not see."""
        comparison, screen = self.screen.program.comparison, self.screen
        if comparison.checker or comparison.published_checker:
            return None
        pairs = (
            (screen.result(code, case), [case.reference, *case.readings][reading])
            for case in self.stages[0]
        )
        return next(filter(None, (lost_dtype(*map(screen.decode, pair)) for pair in pairs)), None)

    def _first_wrong(
        self, cases: list[Case], code: CodeType, seconds: float, reading: int
    ) -> Case | None:
        for i, case in enumerate(cases):
            try:
                result = within(seconds, self.screen.result, code, case)
                if self.screen.is_right(result, case, reading):
                    continue
            except (Failure, Endless):
                pass
            cases.insert(0, cases.pop(i))  # It is likely to tell on the next mutant too.
            return case
        return None

    def inputs(self, case: Case) -> dict[str, Any]:
        namespace = set_up(self.task.frame, case.pickled, case.number)
        return {name: namespace[name] for name in self.task.inputs if name in namespace}

    def spelled(self, case: Case) -> str:
        """The case's inputs as assignments, which a task file can take as a case."""
        inputs = self.inputs(case).items()
        return "; ".join(f"{name} = {show(value, one_line=True)}" for name, value in inputs)


def _expression(value: Any) -> str | None:
    """None for data so large that nobody would write it out."""
    try:
        pickled = pickle.dumps(value, 4)
    except Exception:
        return None
    if len(pickled) > 4000:
        return None
    if is_showable(value, tables=False):
        return f"(lambda np: {show(value, one_line=True)})(__import__('numpy'))"
    return f"__import__('pickle').loads({pickled!r})"
