"""One task's inputs and expected values, and the comparison of results with them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..core.jobs import StoredKey
from ..core.limits import Limits
from ..core.task import Program
from ..values import decode
from ..values.comparer import Comparer, decode_trusted


class AnswerKey:
    """Values stay encoded until a comparison needs them: most are met byte for byte, or never."""

    def __init__(self, program: Program, stored: StoredKey, tensors: tuple[str, ...]) -> None:
        self.stored = stored
        self.tensors = tensors
        self.comparer = Comparer(program)
        self._values: dict[bytes, Any] = {}

    def value(self, data: bytes) -> Any:
        """One of the key's own values. It is shared, and so must not be changed."""
        if data not in self._values:
            self._values[data] = decode_trusted(data, self.tensors)
        return self._values[data]

    def difference(self, result: Any, case: int, reading: int = 0) -> str | None:
        """Reading 0 is the reference's."""
        stored = self.stored
        solved = self.results(reading)[case]
        wanted = solved if reading else stored.expected[case]
        wrong = self.comparer.difference(result, self.value(wanted), self.value(solved))
        return wrong and f"case {case + 1} of {len(stored.inputs)}: {wrong}"

    def results(self, reading: int) -> list[bytes]:
        return self.stored.readings[reading - 1] if reading else self.stored.reference

    def reference_failure(self) -> str | None:
        """How the reference's own results fail the comparison, if they do."""
        values = map(self.value, self.stored.reference)
        return next(
            filter(None, map(self.difference, values, range(len(self.stored.inputs)))), None
        )

    def literal_passes(self) -> bool:
        """Whether the answer to the first case, written out, is right on all of them."""
        readings, cases = range(1 + len(self.stored.readings)), range(len(self.stored.inputs))
        literals = (self.value(self.results(r)[0]) for r in readings)
        return any(
            not any(self.difference(literal, case, reading) for case in cases)
            for literal in literals
            for reading in readings
        )


class Comparison:
    """What is known of one answer from its results on the first cases."""

    def __init__(self, key: AnswerKey, limits: Limits) -> None:
        self.key = key
        self.limits = limits
        self.results: list[bytes] = []
        self.exact = True
        """Every result so far is the reference's own, byte for byte."""
        self.wrong: str | None = None
        """The first difference from the reference."""
        self.readings = list(range(1 + len(key.stored.readings)))
        """Those that every result so far follows."""
        self.mistakes = [name for name, made in key.stored.mistakes.items() if any(made)]
        """Those that a wrong answer has matched so far."""
        self._unread = self._unmatched = 0
        """The first case that is not yet compared with the readings, and with the mistakes."""

    def add_reference(self, count: int) -> None:
        """Results that need no work, and so no budget."""
        self.results += self.key.stored.reference[len(self.results) :][:count]

    def add(self, results: Sequence[bytes]) -> None:
        """Raises `NotPlainData`."""
        key = self.key
        self.results += results
        self.exact = False
        for case in range(self._unread, len(self.results)):
            self.readings = [r for r in self.readings if self._follows(case, r)]
        self._unread = len(self.results)
        if not self.readings:
            for case in range(self._unmatched, len(self.results)):
                made = key.stored.mistakes
                self.mistakes = [m for m in self.mistakes if self._matches(case, made[m][case])]
            self._unmatched = len(self.results)

    def decided(self) -> bool:
        """Whether no further case could change the verdict, or the mistake that it names."""
        done, stored = len(self.results), self.key.stored
        if self.readings:
            return done == len(stored.inputs)
        return not (self.mistakes and any(stored.mistakes[self.mistakes[0]][done:]))

    def _follows(self, case: int, reading: int) -> bool:
        if not reading and self.results[case] == self.key.stored.reference[case]:
            return True
        wrong = self.key.difference(self._decoded(case), case, reading)
        if not reading:
            self.wrong = wrong
        return not wrong

    def _matches(self, case: int, made: bytes | None) -> bool:
        if not made:
            return True
        return not self.key.comparer.plain_difference(self._decoded(case), self.key.value(made))

    def _decoded(self, case: int) -> Any:
        return decode(
            self.results[case],
            tensors=self.key.tensors,
            max_bytes=self.limits.result_bytes,
            max_depth=self.limits.result_depth,
        )
