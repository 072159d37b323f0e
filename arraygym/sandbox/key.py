"""Build a task's answer key, in a child that runs the task's own code and no model's.

Cases are screened here, so that a drawn task is never degenerate: one on which right solutions
disagree is dropped, and more are drawn until every mistake, and a literal, fails on some case.
"""

from __future__ import annotations

import io
import os
import pickle
from pathlib import Path
from types import CodeType
from typing import Any

import numpy as np

from ..compare.values import difference
from ..verdict import Failure
from . import ordinary
from .solution import Raised, encoded, run

_JITTER = 1e-13


def build(job: dict[str, Any]) -> dict[str, Any]:
    # Not the solution's seed, or a solution could replay the draws behind an expected value.
    ordinary.seed(job["seed"] ^ 0x2545F491)
    key = _Key(job)
    namespace: dict[str, Any] = {}
    lacking = None
    try:
        exec(job["cases"], namespace)
        for batch in namespace["cases"]():
            for case in batch:
                if case is not None:
                    key.add(*case)
                key.seen += 1
            if not (lacking := key.lacking()):
                return {**key.parts, "files": _input_files(job["before"])}
    except Failure:
        raise
    except BaseException as error:
        raise Raised(error) from None
    raise Failure("no_result", lacking or "there are no cases")


def _input_files(before: CodeType) -> dict[str, bytes]:
    """The files that the cases wrote and that the set-up opens by name."""
    return {name: Path(name).read_bytes() for name in os.listdir() if name in before.co_consts}


class _Key:
    def __init__(self, job: dict[str, Any]) -> None:
        self.job = job
        self.seen = 0
        self.values: list[Any] = []
        self.unexposed = set(job["mistakes"])
        self.parts: dict[str, Any] = {
            "inputs": [],
            "expected": [],
            "reference": [],
            "mistakes": {name: [] for name in job["mistakes"]},
        }

    def differ(self, result: Any, expected: Any) -> bool:
        return difference(result, expected, **self.job["tolerance"]) is not None

    def add(self, test_input: Any, expected: Any) -> None:
        job, case = self.job, self.seen
        pickled = pickled_input(test_input)
        value = run(job, job["reference"], pickled, case)
        others = [run(job, code, pickled, case) for code in job["alternatives"]]
        if job["jitter"]:
            others.append(run(job, job["reference"], pickled_input(_jittered(test_input)), case))
        if any(self.differ(other, value) for other in others):
            return
        self.values.append(value)
        reference = encoded(value, job["limits"])
        self.parts["inputs"].append((case, pickled))
        self.parts["reference"].append(reference)
        self.parts["expected"].append(
            reference if expected is ... else encoded(expected, job["limits"])
        )
        for name, code in job["mistakes"].items():
            self.parts["mistakes"][name].append(self.mistaken(name, code, pickled, case, value))

    def mistaken(
        self, name: str, code: CodeType, pickled: bytes, case: int, right: Any
    ) -> bytes | None:
        try:
            value = run(self.job, code, pickled, case)
            if self.differ(value, right):
                self.unexposed.discard(name)
            return encoded(value, self.job["limits"])
        except Failure:
            self.unexposed.discard(name)
            return None

    def lacking(self) -> str | None:
        if len(self.values) < self.job["min_cases"]:
            return "right solutions disagree on too many cases"
        if self.unexposed:
            return f"no case exposes the mistake: {min(self.unexposed)}"
        if self.job["min_cases"] and not any(self.differ(self.values[0], v) for v in self.values):
            return "every case has the same answer"
        return None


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
    return tuple(
        part * (1 + _JITTER * noise.uniform(-1, 1, part.shape))
        if isinstance(part, np.ndarray) and part.dtype == float
        else part
        for part in inputs
    )
