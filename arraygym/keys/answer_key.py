"""One task's expected values, and the marking of an answer's results against them."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import Any

from ..core.jobs import Frame, Marks, RunChecker, StoredKey
from ..core.limits import Limits
from ..core.task import Comparison
from ..core.verdict import Failure
from ..sandbox.solution import set_up
from ..values import NotPlainData, decode
from ..values.comparer import Comparer, decode_trusted


class AnswerKey:
    """Values stay encoded until a comparison needs them: most are met byte for byte, or never."""

    def __init__(
        self, comparison: Comparison, frame: Frame, stored: StoredKey, tensors: tuple[str, ...]
    ) -> None:
        self.frame = frame
        self.stored = stored
        self.tensors = tensors
        self.comparer = Comparer(comparison)
        self._values: dict[bytes, Any] = {}

    def value(self, data: bytes) -> Any:
        """One of the key's own values. It is shared, and so must not be changed."""
        if data not in self._values:
            self._values[data] = decode_trusted(data, self.tensors)
        return self._values[data]

    def difference(self, result: Any, case: int, reading: int = 0) -> str | None:
        """Reading 0 is the reference's."""
        stored = self.stored
        solved = stored.readings[reading - 1][case] if reading else stored.reference[case]
        wanted = solved if reading else stored.expected[case]
        number, pickled = stored.inputs[case]
        scope = functools.partial(set_up, self.frame, pickled, number)
        wrong = self.comparer.difference(result, self.value(wanted), self.value(solved), scope)
        return wrong and f"case {case + 1} of {len(stored.inputs)}: {wrong}"

    def warm(self) -> None:
        """The first use may start a library, which an answer's budget must not pay for."""
        if not self._values:
            first = self.value(self.stored.reference[0])
            if self.comparer.has_checker:
                self.difference(first, 0)

    def reference_failure(self) -> str | None:
        """How the reference's own results fail the comparison, if they do."""
        values = map(self.value, self.stored.reference)
        return next(
            filter(None, map(self.difference, values, range(len(self.stored.inputs)))), None
        )


class Progress:
    """What is known of one answer from its results on the first cases."""

    def __init__(self, key: AnswerKey, limits: Limits) -> None:
        self.key = key
        self.limits = limits
        self.results: list[bytes] = []
        self.exact = True
        """Every result so far is the reference's own, byte for byte."""
        self._wrong = ""
        self._readings = list(range(1 + len(key.stored.readings)))
        """Those that every result so far follows."""
        self._mistakes = [name for name, made in key.stored.mistakes.items() if any(made)]
        """Those that a wrong answer has matched so far."""
        self._unread = self._unmatched = 0
        """The first case that is not yet compared with the readings, and with the mistakes."""
        self._latest: tuple[int, Any] = -1, None
        """The result that was decoded last, and its case."""

    def add_reference(self, count: int) -> None:
        """Results that need no work, and so no budget."""
        self.results += self.key.stored.reference[len(self.results) :][:count]

    def add(self, results: Sequence[bytes]) -> None:
        """Raises `Failure` for a result that is not plain data."""
        self.results += results
        self.exact = False
        for case in range(self._unread, len(self.results)):
            self._readings = [r for r in self._readings if self._follows(case, r)]
        self._unread = len(self.results)
        if not self._readings:
            made = self.key.stored.mistakes
            for case in range(self._unmatched, len(self.results)):
                self._mistakes = [m for m in self._mistakes if self._matches(case, made[m][case])]
            self._unmatched = len(self.results)

    def decided(self) -> bool:
        """Whether no further case could change the verdict, or the mistake that it names."""
        done, stored = len(self.results), self.key.stored
        if self._readings:
            return done == len(stored.inputs)
        return not (self._mistakes and any(stored.mistakes[self._mistakes[0]][done:]))

    def marks(self) -> Marks:
        return Marks(bool(self._readings), self._wrong, next(iter(self._mistakes), None))

    def _follows(self, case: int, reading: int) -> bool:
        if not reading and self.results[case] == self.key.stored.reference[case]:
            return True
        wrong = self.key.difference(self._decoded(case), case, reading)
        if not reading:
            self._wrong = wrong or ""
        return not wrong

    def _matches(self, case: int, made: bytes | None) -> bool:
        if not made or made == self.results[case]:
            return True
        return not self.key.comparer.plain_difference(self._decoded(case), self.key.value(made))

    def _decoded(self, case: int) -> Any:
        if self._latest[0] != case:
            self._latest = case, self._decode(case)
        return self._latest[1]

    def _decode(self, case: int) -> Any:
        try:
            return decode(
                self.results[case],
                tensors=self.key.tensors,
                max_bytes=self.limits.result_bytes,
                max_depth=self.limits.result_depth,
            )
        except NotPlainData as error:
            raise Failure("wrong_result", str(error)) from None


def run_checker(job: RunChecker) -> dict[str, Any]:
    """In a child of its own, which starts once the solution's has ended."""
    key = AnswerKey(job.comparison, job.frame, job.answer_key, job.tensors)
    progress = Progress(key, job.limits)
    progress.add(job.results)
    return vars(progress.marks())
