"""One task's inputs and expected values, and the comparison of results with them."""

from __future__ import annotations

import copy
import functools
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from ..codec import NotPlainData, decode
from ..compare.guard import conform
from ..compare.values import Mismatch, as_array, difference
from ..task import Program
from ..verdict import Failure

TRUSTED_BOUNDS = {"max_bytes": 1 << 30, "max_depth": 64}
_MAX_CHECKER_MESSAGE = 200


class AnswerKey:
    def __init__(self, program: Program, parts: dict[str, Any], tensors: tuple[str, ...]) -> None:
        self.program = program
        self.tensors = tensors
        self.inputs: list[tuple[int, bytes]] = parts["inputs"]
        self.encoded_reference: list[bytes] = parts["reference"]
        self.reference = [self._decode(data) for data in parts["reference"]]
        self.expected = [
            reference if data == encoded else self._decode(data)
            for data, encoded, reference in zip(
                parts["expected"], parts["reference"], self.reference, strict=True
            )
        ]
        self.mistakes: dict[str, list[bytes | None]] = parts["mistakes"]
        self.checker: Callable[[Any, Any], Any] | None = None
        if program.checker:
            namespace: dict[str, Any] = {}
            exec(program.checker, namespace)
            if "np.testing" in program.checker:
                _skip_printing_arrays()
            self.checker = namespace["exec_test"]
        self.reference_failure = self._first_difference(self.reference)

    def _decode(self, data: bytes) -> Any:
        return decode(data, tensors=self.tensors, **TRUSTED_BOUNDS)

    def judge(self, payload: Any, limits: dict[str, Any]) -> tuple[str, str | None] | None:
        """None for a right answer. Otherwise what is wrong, and the mistake that it matches."""
        if not _is_results(payload) or len(payload) != len(self.inputs):
            raise Failure("no_result", "the process gave no readable result")
        if payload == self.encoded_reference:
            return None
        bounds = {"max_bytes": limits["result_bytes"], "max_depth": limits["result_depth"]}
        results = []
        for data in payload:
            try:
                results.append(decode(data, tensors=self.tensors, **bounds))
            except NotPlainData as error:
                return str(error), None
        wrong = self._first_difference(results)
        return None if wrong is None else (wrong, self._mistake(results))

    def is_exact(self, payload: list[bytes]) -> bool:
        pairs = zip(map(self._decode, payload), self.reference, strict=True)
        return not any(self._plain_difference(result, reference) for result, reference in pairs)

    def literal_passes(self) -> bool:
        """Whether the answer to the first case, written out, is right on all of them."""
        return self._first_difference([self.reference[0]] * len(self.reference)) is None

    def _first_difference(self, results: list[Any]) -> str | None:
        for case, result in enumerate(results):
            if wrong := self._difference(result, case):
                return f"case {case + 1} of {len(results)}: {wrong}"
        return None

    def _difference(self, result: Any, case: int) -> str | None:
        if self.checker is None:
            return self._plain_difference(result, self.expected[case])
        program, reference = self.program, self.reference[case]
        try:
            if program.free_shape:
                given = result
                as_array(result, most=0)  # It refuses masked entries.
            else:
                given = conform(result, reference, typed=program.typed)
            # Some checkers write to their arguments.
            if self.checker(copy.deepcopy(given), copy.deepcopy(self.expected[case])):
                return None
            reason = ""
        except Mismatch as mismatch:
            return str(mismatch)
        except Exception as error:
            reason = " ".join(str(error).split())[:_MAX_CHECKER_MESSAGE]
        simple = isinstance(reference, (np.ndarray, np.generic, int, float, list, tuple))
        if simple and not program.explains and (wrong := self._plain_difference(result, reference)):
            return wrong
        if program.typed and type(result) is not type(reference):
            return f"type {type(result).__name__}, expected {type(reference).__name__}"
        return reason or self._plain_difference(result, reference) or "the checker rejects it"

    def _plain_difference(self, result: Any, expected: Any) -> str | None:
        program = self.program
        typed = program.typed and self.checker is None
        try:
            return difference(result, expected, rtol=program.rtol, atol=program.atol, typed=typed)
        except Exception as error:
            # The result is the model's, so whatever it provokes is a verdict and not a fault.
            return f"the result cannot be compared ({type(error).__name__})"

    def _mistake(self, results: list[Any]) -> str | None:
        for name, made in self.mistakes.items():
            pairs = [(got, data) for got, data in zip(results, made, strict=True) if data]
            if pairs and not any(self._plain_difference(g, self._decode(d)) for g, d in pairs):
                return name
        return None


@functools.cache
def _skip_printing_arrays() -> None:
    """NumPy prints both arrays into a failure's message, which takes longer than the check."""
    module = sys.modules[np.testing.build_err_msg.__module__]
    vars(module)["build_err_msg"] = lambda *args, **kwargs: ""


def _is_results(payload: Any) -> bool:
    return type(payload) is list and all(type(data) is bytes for data in payload)
