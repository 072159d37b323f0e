"""Run the mutants of a task on its cases, and those that pass on further inputs."""

from __future__ import annotations

import itertools
import math
import pickle
import signal
import time
import warnings
from collections.abc import Callable, Iterator
from types import CodeType
from typing import Any

import numpy as np

from ...core.jobs import TryMutants
from ...core.messages import Mutants
from ...core.verdict import Failure
from ...values.show import is_showable, show
from ..cases import Case, Screen, compiled
from ..key_builder import load_cases
from .changes import mutants
from .guesses import guess
from .lazy import lazy_versions

_LEAST_SECONDS = 0.05
_SLOWER = 10
"""A mutant is taken never to end once one case takes so many times what all take its original."""


class _Endless(BaseException):
    pass


def try_mutants(job: TryMutants, announce: Callable[[bytes], object]) -> dict[str, Any]:
    """`announce` is told each mutant's number, in case that one brings the process down."""
    warnings.simplefilter("ignore")
    signal.signal(signal.SIGVTALRM, _stop)
    trial = _Trial(job)
    killed, equivalent, holes = 0, [], []
    for number, (change, source, seconds) in enumerate(trial.mutants()):
        announce(str(number).encode())
        try:
            code = None if number in job.skipped else trial.screen.compiled(source)
        except SyntaxError:
            continue
        if code is None or (reading := trial.passes(code, seconds)) is None:
            killed += 1
        elif case := trial.exposing(code, _SLOWER * seconds[0], reading):
            holes.append((change, source, trial.spelled(case)))
        else:
            equivalent.append(change)
    dropped = [trial.spelled(case) for case in trial.dropped[:1]]
    return vars(Mutants(killed, equivalent, holes, len(trial.further), trial.guessed, dropped))


def _stop(*_: object) -> None:
    raise _Endless


class _Trial:
    def __init__(self, job: TryMutants) -> None:
        self.task = job.task
        self.screen = Screen(job.task)
        key = job.answer_key
        self.graded = [
            Case(number, pickled, key.reference[i], key.expected[i], [r[i] for r in key.readings])
            for i, (number, pickled) in enumerate(key.inputs)
        ]
        self.example = self.graded[0]
        self.dropped: list[Case] = []
        """Further inputs on which a right solution fails, or two disagree."""
        self.unscreened: dict[int, tuple[Any, Any]] = {}
        defined = load_cases(job.task)
        small = len(next(defined["small_cases"]())) if self.task.program.large else math.inf
        self.stages = [
            [case for case in self.graded if (case.number >= small) == large]
            for large in (False, True)
        ]
        """Few mutants outlast the small cases, and only those are run on the large ones."""
        further = defined.get("further")
        self.guessed = further is None
        self.further = list(self._screened(further or self._guesses))

    def _guesses(self, batch: int) -> list[tuple[Any, Any]]:
        inputs = [pickle.loads(case.pickled) for case in self.graded]
        rng = np.random.default_rng(batch)
        return [(guess(inputs, rng), ...) for _ in range(10)]

    def _screened(self, further: Callable[[int], list[Any]]) -> Iterator[Case]:
        wanted = self.task.program.further_draws
        batches = itertools.chain.from_iterable(map(further, range(wanted)))
        for number, drawn in enumerate(itertools.islice(filter(None, batches), wanted), 1000):
            try:
                case = _within(10, self._screen, drawn, number)
            except Exception:  # A guess need not be fit to pickle.
                continue
            if case:
                yield case

    def _screen(self, drawn: tuple[Any, Any], number: int) -> Case | None:
        with warnings.catch_warnings():
            # A warning, as of a division by zero, is the best sign that a guess has gone too far.
            warnings.simplefilter("error" if self.guessed else "ignore", RuntimeWarning)
            if self.task.program.lazy_runs:
                return self._unscreened(drawn, number)
            case = self.screen.drawn(*drawn, number)
        if case is None and not self.guessed and not self.task.program.jitter:
            self.dropped.append(Case(number, pickle.dumps(drawn[0]), b"", b"", []))
        return case

    def _unscreened(self, drawn: tuple[Any, Any], number: int) -> Case | None:
        """Ties are expected among these draws, so one is screened only if it tells on a mutant."""
        self.unscreened[number] = drawn
        try:
            return self.screen.given(*drawn, number)
        except Failure:
            return None

    def mutants(self) -> Iterator[tuple[str, str, list[float]]]:
        """The change and the source of each, and how long it may take on a case of each stage."""
        examples = {name: _expression(v) for name, v in self.inputs(self.example).items()}
        usable = {name: text for name, text in examples.items() if text}
        for source in [*self.task.solutions, *self.task.readings]:
            started, code, seconds = time.process_time(), compiled(source), []
            for stage in self.stages:
                for case in stage:
                    self.screen.result(code, case.pickled, case.number)
                seconds.append(_LEAST_SECONDS + _SLOWER * (time.process_time() - started))
            made = {mutant.source: mutant for mutant in mutants(source, usable)}
            if self.task.program.lazy_runs and source == self.task.solutions[0]:
                made = {lazy.source: lazy for lazy in lazy_versions(source)} | made
            yield from ((*mutant, seconds) for mutant in made.values())

    def passes(self, code: CodeType, seconds: list[float]) -> int | None:
        """The reading under which `code` is right on every graded case, if there is one."""
        for reading in range(1 + len(self.task.readings)):
            stages = zip(self.stages, seconds, strict=True)
            if not any(self._first_wrong(cases, code, most, reading) for cases, most in stages):
                return reading
        return None

    def exposing(self, code: CodeType, seconds: float, reading: int) -> Case | None:
        while case := self._first_wrong(self.further, code, seconds, reading):
            drawn = self.unscreened.pop(case.number, None)
            if drawn is None or self.screen.drawn(*drawn, case.number):
                break
            self.further.remove(case)
        return case

    def _first_wrong(
        self, cases: list[Case], code: CodeType, seconds: float, reading: int
    ) -> Case | None:
        for i, case in enumerate(cases):
            try:
                result = _within(seconds, self.screen.result, code, case.pickled, case.number)
                if self.screen.is_right(result, case, reading):
                    continue
            except (Failure, _Endless):
                pass
            cases.insert(0, cases.pop(i))  # It is likely to tell on the next mutant too.
            return case
        return None

    def inputs(self, case: Case) -> dict[str, Any]:
        namespace = {"test_input": pickle.loads(case.pickled)}
        exec(self.task.frame.before, namespace)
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
    if is_showable(value):
        return f"(lambda np: {show(value, one_line=True)})(__import__('numpy'))"
    return f"__import__('pickle').loads({pickled!r})"


def _within(seconds: float, function: Callable[..., Any], *arguments: Any) -> Any:
    """Python code is stopped by the first timer. The second ends a process that is stuck in C."""
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds, seconds)
    signal.setitimer(signal.ITIMER_PROF, 2 * seconds + 3)
    try:
        return function(*arguments)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.setitimer(signal.ITIMER_PROF, 0)
