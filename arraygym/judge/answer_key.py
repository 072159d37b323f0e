"""One task's inputs and expected values, and the comparison of results with them."""

from __future__ import annotations

from typing import Any

from ..core.jobs import StoredKey
from ..core.limits import Limits
from ..core.task import Program
from ..core.verdict import Failure
from ..values import NotPlainData, decode
from ..values.comparer import Comparer, decode_trusted

Wanted = list[tuple[Any, Any]]
"""For each case, the expected value and the result of the solution that it comes from."""


class AnswerKey:
    def __init__(self, program: Program, stored: StoredKey, tensors: tuple[str, ...]) -> None:
        self.stored = stored
        self.tensors = tensors
        self.comparer = Comparer(program)
        self.reference = [decode_trusted(data, tensors) for data in stored.reference]
        self.wanted: Wanted = [
            (reference if data == encoded else decode_trusted(data, tensors), reference)
            for data, encoded, reference in zip(
                stored.expected, stored.reference, self.reference, strict=True
            )
        ]
        self.other_readings: list[Wanted] = [
            [(decode_trusted(data, tensors),) * 2 for data in reading]
            for reading in stored.readings
        ]
        self.reference_failure = self._first_difference(self.reference, self.wanted)

    def judge(self, payload: Any, limits: Limits) -> tuple[str, str | None] | None:
        """None for a right answer. Otherwise what is wrong, and the mistake that it matches."""
        if not _is_results(payload) or len(payload) != len(self.wanted):
            raise Failure("no_result", "the process gave no readable result")
        bounds = {"max_bytes": limits.result_bytes, "max_depth": limits.result_depth}
        try:
            results = [decode(data, tensors=self.tensors, **bounds) for data in payload]
        except NotPlainData as error:
            return str(error), None
        wrong = self._difference(results)
        return None if wrong is None else (wrong, self._mistake(results))

    def literal_passes(self) -> bool:
        """Whether the answer to the first case, written out, is right on all of them."""
        readings = [self.wanted, *self.other_readings]
        return any(self._difference([wanted[0][1]] * len(wanted)) is None for wanted in readings)

    def _difference(self, results: list[Any]) -> str | None:
        """How the results differ from the reference's, unless they follow another reading."""
        wrong = self._first_difference(results, self.wanted)
        if wrong and all(self._first_difference(results, other) for other in self.other_readings):
            return wrong
        return None

    def _first_difference(self, results: list[Any], wanted: Wanted) -> str | None:
        for case, result in enumerate(results):
            if wrong := self.comparer.difference(result, *wanted[case]):
                return f"case {case + 1} of {len(results)}: {wrong}"
        return None

    def _mistake(self, results: list[Any]) -> str | None:
        for name, made in self.stored.mistakes.items():
            pairs = [(got, data) for got, data in zip(results, made, strict=True) if data]
            if pairs and not any(
                self.comparer.plain_difference(got, decode_trusted(data, self.tensors))
                for got, data in pairs
            ):
                return name
        return None


def _is_results(payload: Any) -> bool:
    return type(payload) is list and all(type(data) is bytes for data in payload)
