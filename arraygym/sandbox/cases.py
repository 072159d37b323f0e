"""Run a task's own solutions on a drawn input, and decide whether it can be a case.

This runs in a child that holds no model's code. Results go through the encoding, so that they are
compared here just as the judge will compare them.
"""

from __future__ import annotations

import io
import pickle
from dataclasses import dataclass
from types import CodeType
from typing import Any

import numpy as np

from ..core.jobs import BuildKey
from ..core.task import SOLUTION_FILE
from ..core.verdict import Failure
from ..values.comparer import Comparer, decode_trusted
from ..values.labelled import is_pandas
from .mutation import memo
from .solution import encoded, run

_JITTER = 1e-13


@dataclass(frozen=True)
class Case:
    number: int
    pickled: bytes
    reference: bytes
    expected: bytes
    readings: list[bytes]
    """The result under each other reading of the question."""


def compiled(source: str) -> CodeType:
    return compile(source, SOLUTION_FILE, "exec", dont_inherit=True)


class Screen:
    def __init__(self, job: BuildKey) -> None:
        self.job = job
        self.comparer = Comparer(job.program)
        self.compiled = memo.compiled if job.program.lazy_runs else compiled
        self.reference, *self.alternatives = map(self.compiled, job.solutions)
        self.readings = list(map(self.compiled, job.readings))

    def result(self, code: CodeType, pickled: bytes, number: int) -> bytes:
        """Raises `Failure` where the code fails."""
        return encoded(run(self.job.frame, code, pickled, number), self.job.limits)

    def decode(self, data: bytes) -> Any:
        return decode_trusted(data, self.job.libraries)

    def is_right(self, result: bytes, case: Case, reading: int = 0) -> bool:
        """Reading 0 is the reference's."""
        wanted = (case.readings[reading - 1],) * 2 if reading else (case.expected, case.reference)
        if result == wanted[1]:
            return True
        return self.comparer.difference(*map(self.decode, (result, *wanted))) is None

    def given(self, test_input: Any, expected: Any, number: int) -> Case:
        """A case that is graded whatever the alternatives say. Raises `Failure`."""
        pickled = pickled_input(test_input)
        reference = self.result(self.reference, pickled, number)
        wanted = reference if expected is ... else encoded(expected, self.job.limits)
        readings = [self.result(code, pickled, number) for code in self.readings]
        return Case(number, pickled, reference, wanted, readings)

    def drawn(self, test_input: Any, expected: Any, number: int) -> Case | None:
        """None unless every right solution runs, and they agree."""
        try:
            case = self.given(test_input, expected, number)
            trials = [(code, case.pickled) for code in self.alternatives]
            if self.job.program.jitter:
                trials.append((self.reference, pickled_input(_jittered(test_input))))
            agree = all(self._agrees(self.result(*trial, number), case) for trial in trials)
        except Failure:
            return None
        return case if agree else None

    def _agrees(self, result: bytes, case: Case) -> bool:
        if result == case.reference:
            return True
        # Equal values spare the checker, whose imports take longer than all the rest.
        if self.comparer.plain_difference(self.decode(result), self.decode(case.reference)) is None:
            return True
        return bool(self.job.program.checker) and self.is_right(result, case)


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        # NumPy would unpickle a copy of the dtype, and pandas 1 tells dtypes apart by identity.
        if isinstance(value, np.dtype) and value.kind in "biufcO":
            return np.dtype, (value.str,)
        return NotImplemented


def pickled_input(test_input: Any) -> bytes:
    """Inputs come from the task's own code, and go only into the sandbox."""
    file = io.BytesIO()
    _Pickler(file, 4).dump(test_input)
    return file.getvalue()


def _jittered(inputs: tuple[Any, ...]) -> tuple[Any, ...]:
    noise = np.random.default_rng(0)
    return tuple(_moved(part, noise) for part in inputs)


def _moved(part: Any, noise: np.random.Generator) -> Any:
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
