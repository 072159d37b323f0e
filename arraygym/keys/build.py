"""Build a task's answer key.

Cases are screened here, so that a drawn task is never degenerate: one on which right solutions
disagree is dropped, and more are drawn until every mistake, and a literal, fails on some case.
"""

from __future__ import annotations

from collections import defaultdict
from types import CodeType
from typing import Any

from ..core.jobs import BuildKey, StoredKey
from ..core.verdict import Failure
from ..sandbox.solution import Raised, compiled
from .inputs import Drawn, TaskFault
from .screen import Case, Screen
from .search import spare_cases

_MOST_BATCHES = 24


def build(job: BuildKey) -> dict[str, Any] | str:
    try:
        return vars(_Builder(Screen(job)).build())
    except TaskFault as fault:
        return str(fault)
    except Failure:
        raise
    except BaseException as error:
        return f"its cases cannot be made ({Raised(error).detail})"


class _Builder:
    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self.program = screen.program
        solutions = self.program.solutions
        self.seen = 0
        self.cases: list[Case] = []
        self.slow = list(map(compiled, solutions.slow))
        self.mistakes = {name: screen.compiled(code) for name, code in solutions.mistakes}
        self.mistaken: dict[str, list[bytes | None]] = defaultdict(list)
        self.unexposed = {name: set(range(1 + len(solutions.readings))) for name in self.mistakes}
        """For each mistake, the readings under which it would still pass."""

    def build(self) -> StoredKey:
        inputs, sources = self.screen.inputs, self.program.cases
        # All are made before a solution runs, since that seeds the global generators anew.
        published, written = inputs.published(), inputs.written()
        first = [*inputs.batch(sources.drawn), *inputs.batch(sources.large)]
        for drawn in published:
            self._add(drawn, droppable=False, verified=True)
        for drawn in written:
            self._add(drawn, droppable=bool(sources.drawn))
        for n in range(_MOST_BATCHES if sources.drawn else 1):
            self.screen.seed(n)  # So that no draw depends on which solution ran last.
            for drawn in inputs.batch(sources.drawn, n) if n else first:
                self._add(drawn, droppable=True)
            if not (lacking := self._lacking()):
                break
        else:
            raise TaskFault(lacking)
        found = spare_cases(self.screen, self.cases) if sources.search.runs else []
        cases = [*self.cases, *found]
        return StoredKey(
            inputs=[(case.number, case.pickled) for case in cases],
            reference=[case.reference for case in cases],
            expected=[case.expected for case in cases],
            readings=list(map(list, zip(*(case.readings for case in cases), strict=True))),
            # The earlier cases are enough to name a mistake.
            mistakes={name: made + [None] * len(found) for name, made in self.mistaken.items()},
        )

    def _add(self, drawn: Drawn | None, *, droppable: bool, verified: bool = False) -> None:
        """Unless the case is `droppable`, a reference that fails on it is the task's fault."""
        number, self.seen = self.seen, self.seen + 1
        if drawn is None:
            return
        case = self.screen.drawn(drawn, number) if droppable else self._given(drawn, number)
        if case is None:
            if not number:
                self._accepted(self._given(drawn, number))  # If the example fails, say how.
            return
        self._accepted(case)
        self._verify(case, self.screen.alternatives if verified else [], "second")
        self._verify(case, [] if drawn.large else self.slow, "slow")
        self.cases.append(case)
        for name, code in self.mistakes.items():
            if self.screen.job.name_mistakes:
                self.mistaken[name].append(self._try_mistake(name, code, case))
            elif self.unexposed[name]:
                self._try_mistake(name, code, case)

    def _given(self, drawn: Drawn, number: int) -> Case:
        try:
            return self.screen.given(drawn, number)
        except Failure as failure:
            raise TaskFault(f"its reference fails ({_named(number)}: {failure.detail})") from None

    def _accepted(self, case: Case) -> None:
        """An answer that equals the reference's passes without the checker, so that must agree."""
        if self.program.comparison.checker and (
            wrong := self.screen.difference(case.reference, case)
        ):
            raise TaskFault(f"its checker rejects the reference ({_named(case.number)}: {wrong})")

    def _verify(self, case: Case, solutions: list[CodeType], which: str) -> None:
        for code in solutions:
            if wrong := self.screen.disagreement(code, case):
                cause = f"{_named(case.number)}: {wrong}"
                raise TaskFault(f"its reference and its {which} solution disagree ({cause})")

    def _try_mistake(self, name: str, code: CodeType, case: Case) -> bytes | None:
        sources = self.program.cases
        # Where cases are large or many, the first few are enough to name a mistake.
        costly = sources.large or sources.search.by_paragraph
        if costly and len(self.cases) > sources.least and not self.unexposed[name]:
            return None
        try:
            result = self.screen.result(code, case)
        except Failure:
            self.unexposed[name] = set()
            return None
        still = {r for r in self.unexposed[name] if self.screen.is_right(result, case, r)}
        self.unexposed[name] = still
        return result

    def _lacking(self) -> str:
        least = self.program.cases.least
        if len(self.cases) < max(least, 1):
            return "right solutions fail or disagree on too many cases"
        if unexposed := [name for name, readings in self.unexposed.items() if readings]:
            return f"no case exposes the mistake: {min(unexposed)}"
        if least and not any(self._tells_apart(self.cases[0], case) for case in self.cases[1:]):
            return "the example's answer is right on every case, so a literal passes"
        return ""

    def _tells_apart(self, first: Case, other: Case) -> bool:
        screen = self.screen
        if self.program.comparison.checker:
            return not screen.is_right(first.reference, other)
        values = screen.decode(first.reference), screen.decode(other.reference)
        return bool(screen.comparer.plain_difference(*values))


def _named(number: int) -> str:
    return f"on hidden case {number}" if number else "on the example"
