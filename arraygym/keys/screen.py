"""Run a task's own solutions on a drawn input, and decide whether it can be a case.

Results go through the encoding, so that they are compared here just as the judge will compare them.
"""

from __future__ import annotations

import functools
import signal
from collections.abc import Callable
from dataclasses import dataclass
from types import CodeType
from typing import Any, TypeVar

import numpy as np

from ..core.jobs import BuildKey
from ..core.verdict import Failure
from ..sandbox import runtime
from ..sandbox.solution import compiled, encoded, run, set_up
from ..values.comparer import Comparer, decode_trusted
from ..values.labelled import is_pandas
from .inputs import Drawn, Inputs
from .mutation import memo

T = TypeVar("T")

_JITTER = 1e-13
_DECODED = 8
"""A case's reference is compared with several results in a row."""


@dataclass(frozen=True)
class Case:
    number: int
    pickled: bytes
    reference: bytes
    expected: bytes
    readings: list[bytes]
    """The result under each other reading of the question."""


class Screen:
    def __init__(self, job: BuildKey) -> None:
        self.job = job
        self.program = program = job.program
        self.comparer = Comparer(program.comparison)
        remembers = program.cases.search.runs and "sklearn" in job.libraries
        self.compiled = memo.compiled if remembers else compiled
        self.reference = self.compiled(program.solutions.reference)
        self.alternatives = list(map(self.compiled, program.solutions.alternatives))
        self.readings = list(map(self.compiled, program.solutions.readings))
        decode = functools.partial(decode_trusted, tensors=job.libraries)
        self.decode = functools.lru_cache(_DECODED)(decode)
        """Its values are shared, and so must not be changed."""
        self.seed(0)
        self.inputs = Inputs(program)

    def seed(self, batch: int) -> None:
        # Not the solution's seed, or a solution could replay the draws behind an expected value.
        runtime.seed((self.job.frame.seed + batch) ^ 0x2545F491)

    def result(self, code: CodeType, case: Case) -> bytes:
        """Raises `Failure` where the code fails."""
        return self._result(code, case.pickled, case.number)

    def difference(self, result: bytes, case: Case, reading: int = 0) -> str | None:
        """Reading 0 is the reference's."""
        wanted = (case.readings[reading - 1],) * 2 if reading else (case.expected, case.reference)
        scope = functools.partial(set_up, self.job.frame, case.pickled, case.number)
        got, expected, reference = map(self.decode, (result, *wanted))
        return self.comparer.difference(got, expected, reference, scope)

    def is_right(self, result: bytes, case: Case, reading: int = 0) -> bool:
        same = result == (case.readings[reading - 1] if reading else case.reference)
        return same or self.difference(result, case, reading) is None

    def given(self, drawn: Drawn, number: int) -> Case:
        """A case that is graded whatever the alternatives say. Raises `Failure`."""
        pickled = drawn.pickled()
        reference = self._result(self.reference, pickled, number)
        wanted = reference if drawn.expected is ... else encoded(drawn.expected, self.job.limits)
        readings = [self._result(code, pickled, number) for code in self.readings]
        return Case(number, pickled, reference, wanted, readings)

    def drawn(self, drawn: Drawn, number: int) -> Case | None:
        """None unless every right solution runs, and they agree."""
        try:
            case = self.given(drawn, number)
            if any(self.disagreement(code, case) for code in self.alternatives):
                return None
            if self.program.cases.jitter:
                moved = drawn._replace(
                    test_input=_moved(drawn.test_input, np.random.default_rng(0))
                )
                if self._differs(self._result(self.reference, moved.pickled(), number), case):
                    return None
        except Failure:
            return None
        return case

    def disagreement(self, code: CodeType, case: Case) -> str | None:
        """How a right solution fails on a case, or differs from the reference."""
        try:
            return self._differs(self.result(code, case), case)
        except Failure as failure:
            return failure.detail

    def _differs(self, result: bytes, case: Case) -> str | None:
        if result == case.reference:
            return None
        # Equal values spare a benchmark's checker, whose imports take longer than all the rest.
        if self.program.comparison.published_checker and not self.comparer.plain_difference(
            self.decode(result), self.decode(case.reference)
        ):
            return None
        return self.difference(result, case)

    def _result(self, code: CodeType, pickled: bytes, number: int) -> bytes:
        return encoded(run(self.job.frame, code, pickled, number), self.job.limits)


class Endless(BaseException):
    """A mutant, or the reference on a guessed input, does not come to an end."""


def within(seconds: float, function: Callable[..., T], *arguments: Any) -> T:
    """Python code is stopped by the first timer. The second ends a process that is stuck in C."""
    signal.signal(signal.SIGVTALRM, _stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds, seconds)
    signal.setitimer(signal.ITIMER_PROF, 2 * seconds + 3)
    try:
        return function(*arguments)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.setitimer(signal.ITIMER_PROF, 0)


def _stop(*_: object) -> None:
    raise Endless


def _moved(part: Any, noise: np.random.Generator) -> Any:
    if type(part) is tuple:
        return tuple(_moved(item, noise) for item in part)
    if isinstance(part, np.ndarray) and part.dtype == float:
        return part * (1 + _JITTER * noise.uniform(-1, 1, part.shape))
    if is_pandas(part, "DataFrame"):
        part = part.copy()
        for place in np.flatnonzero([dtype == np.float64 for dtype in part.dtypes]):
            part.isetitem(place, _moved(part.iloc[:, place], noise))
    elif is_pandas(part, "Series") and part.dtype == np.float64:
        # In a table, equal values may mark copies of a row, and whole ones may be codes.
        values, places = np.unique(part.to_numpy(), return_inverse=True)
        moved = np.where(values == values.round(), values, _moved(values, noise))
        part = part.copy()
        part.iloc[:] = moved[places]
    return part
