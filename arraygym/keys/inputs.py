"""Evaluate a task's `Cases`, which gives the inputs, and pickle those for a solution's process."""

from __future__ import annotations

import io
import itertools
import pickle
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from ..core.task import Program
from ..sandbox import case_files

_LARGE_ARRAY = 1000


class TaskFault(Exception):
    """The task cannot have an answer key, and the message says why."""


class Drawn(NamedTuple):
    test_input: Any
    files: case_files.Files | None = None
    expected: Any = ...
    """What a benchmark's checker is given, where that is not the reference's result."""
    large: bool = False

    def pickled(self) -> bytes:
        """Inputs come from the task's own code, and go only into the sandbox."""
        stream = io.BytesIO()
        pickle.dump(self.files, stream, 4)
        (_PackingPickler if self.large else _Pickler)(stream, 4).dump(self.test_input)
        return stream.getvalue()


def unpickled(pickled: bytes) -> Drawn:
    stream = io.BytesIO(pickled)
    files = pickle.load(stream)
    case_files.place(files)
    return Drawn(pickle.load(stream), files)


class Inputs:
    """In a list of inputs, None stands in the place of a tie."""

    def __init__(self, program: Program) -> None:
        self.cases = program.cases
        self.question = program.question
        self._defined: dict[str, Any] = {}
        exec(compile(self.cases.definitions, "<cases>", "exec"), self._defined)

    def written(self) -> list[Drawn | None]:
        return list(itertools.starmap(self._written, enumerate(self.cases.written)))

    def published(self) -> list[Drawn | None]:
        pairs = self.evaluate(self.cases.published, 0)
        return [Drawn(test_input, case_files.collect(), expected) for test_input, expected in pairs]

    def batch(self, source: str, n: int = 0) -> list[Drawn | None]:
        """`source` is one of the sources of `Cases`."""
        drawn = map(self._drawn, self.evaluate(source, n))
        return [each and each._replace(large=source == self.cases.large) for each in drawn]

    def evaluate(self, source: str, n: int) -> Iterable[Any]:
        if not source:
            return ()
        case_files.place({})
        given = {"n": n, "rng": lambda *seeds: np.random.default_rng(seeds)}
        found: Iterable[Any] = eval(source, {**self._defined, **given, "chain": itertools.chain})
        return found

    def is_clear(self, test_input: Any) -> bool:
        if not self.cases.clear:
            return True
        names = self.question.inputs
        named = dict(zip(names, [test_input] if len(names) == 1 else test_input, strict=True))
        return bool(eval(self.cases.clear, {**self._defined, **named}))

    def _drawn(self, test_input: Any) -> Drawn | None:
        if not self.is_clear(test_input):
            return None
        if files := case_files.collect():
            test_input = case_files.with_relative_paths(test_input)
        return Drawn(test_input, files)

    def _written(self, number: int, code: str) -> Drawn | None:
        source, names = f"{self.question.setup}\n{code}", self.question.inputs
        case_files.place({})
        try:
            test_input = _inputs_left_by(source, names)
        except Exception as error:
            which = f"case {number}" if code else "the set-up"
            raise TaskFault(f"{which} raises {type(error).__name__}: {error}") from None
        drawn = self._drawn(test_input)
        try:
            pickle.dumps(test_input)
        except Exception:
            return drawn and Drawn(_Rebuilt(source, names), files={})
        return drawn


def _inputs_left_by(source: str, names: tuple[str, ...]) -> Any:
    found: dict[str, Any] = {}
    exec(compile(source, "<set-up>", "exec"), found)
    # The variable of a `with open(...)` is of no more use, and cannot be pickled.
    values = [None if _is_closed(found.get(name)) else found.get(name) for name in names]
    return values[0] if len(values) == 1 else tuple(values)


def _is_closed(value: Any) -> bool:
    return hasattr(type(value), "__exit__") and getattr(value, "closed", False) is True


class _Rebuilt(NamedTuple):
    """Stands for inputs that cannot be pickled, such as a function, and builds them again."""

    source: str
    names: tuple[str, ...]

    def __reduce__(self) -> tuple[Any, ...]:
        return _inputs_left_by, tuple(self)


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        # NumPy would unpickle a copy of the dtype, and pandas 1 tells dtypes apart by identity.
        if isinstance(value, np.dtype) and value.kind in "biufcO":
            return np.dtype, (value.str,)
        return NotImplemented


class _PackingPickler(_Pickler):
    """Inputs are sent with every answer, so a large array of integers travels in a narrow type.

    It is unpickled as the int64 array that it was, so that no solution overflows.
    """

    def reducer_override(self, value: Any) -> Any:
        is_integers = type(value) is np.ndarray and value.dtype == np.int64
        if is_integers and value.size > _LARGE_ARRAY:
            values, steps = _narrowest(value), _narrowest(np.diff(value, axis=0, prepend=0))
            if steps.nbytes < values.nbytes:
                return np.cumsum, (steps, 0, "int64")
            if values.nbytes < value.nbytes:
                return np.asarray, (values, "int64")
        return super().reducer_override(value)


def _narrowest(array: np.ndarray[Any, Any]) -> np.ndarray[Any, Any]:
    return array.astype(np.min_scalar_type(min(int(array.min()), -int(array.max()) - 1)))
