"""Build a task's answer key, in a child that runs the task's own code and no model's.

Cases are screened here, so that a drawn task is never degenerate: one on which right solutions
disagree is dropped, and more are drawn until every mistake, and a literal, fails on some case.
A task with spare draws then gets those of them that expose a lazy version of its reference,
and one with a pool of inputs those that expose a mutant.
"""

from __future__ import annotations

import os
from pathlib import Path
from types import CodeType
from typing import Any

from ..core.jobs import BuildKey, StoredKey
from ..core.verdict import Failure
from . import runtime
from .cases import Case, Screen
from .pooled_cases import pooled_cases
from .solution import Raised
from .spare_cases import spare_cases


def build(job: BuildKey) -> dict[str, Any]:
    builder = _Builder(job)
    lacking = None
    try:
        defined = load_cases(job)
        builder.dear_cases = "pool" in defined or job.program.large
        for batch in defined["cases"]():
            for drawn in batch:
                builder.add(drawn)
            if not (lacking := builder.lacking()):
                if job.program.lazy_runs:
                    builder.extend(spare_cases(builder.screen, builder.cases, defined["spare"]))
                elif "pool" in defined:
                    builder.extend(pooled_cases(builder.screen, builder.cases, defined["pool"]()))
                return vars(builder.stored())
    except Failure:
        raise
    except BaseException as error:
        raise Raised(error) from None
    raise Failure("no_result", lacking or "there are no cases")


def load_cases(job: BuildKey) -> dict[str, Any]:
    """What `Program.cases` defines."""
    # Not the solution's seed, or a solution could replay the draws behind an expected value.
    runtime.seed(job.frame.seed ^ 0x2545F491)
    namespace: dict[str, Any] = {}
    exec(compile(job.program.cases, "<cases>", "exec"), namespace)
    return namespace


class _Builder:
    def __init__(self, job: BuildKey) -> None:
        self.job = job
        self.screen = Screen(job)
        self.seen = 0
        self.dear_cases = False
        """They are many or large, so an exposed mistake runs on only the first `min_cases`."""
        self.cases: list[Case] = []
        self.mistakes = {name: self.screen.compiled(code) for name, code in job.mistakes.items()}
        self.mistaken: dict[str, list[bytes | None]] = {name: [] for name in job.mistakes}
        self.unexposed = {name: set(range(1 + len(job.readings))) for name in job.mistakes}
        """For each mistake, the readings under which it would still pass."""

    def add(self, drawn: tuple[Any, Any] | None) -> None:
        number, self.seen = self.seen, self.seen + 1
        given = number < self.job.program.given_cases
        case = drawn and (self.screen.given if given else self.screen.drawn)(*drawn, number)
        if drawn and not case and not number:
            self.screen.given(*drawn, number)  # If the reference fails on the example, say how.
        if case:
            self.cases.append(case)
            for name, code in self.mistakes.items():
                self.mistaken[name].append(self._try_mistake(name, code, case))

    def extend(self, found: list[Case]) -> None:
        self.cases += found
        for results in self.mistaken.values():  # The earlier cases are enough to name a mistake.
            results += [None] * len(found)

    def _try_mistake(self, name: str, code: CodeType, case: Case) -> bytes | None:
        enough = self.dear_cases and len(self.cases) > self.job.program.min_cases
        if enough and not self.unexposed[name]:
            return None
        try:
            result = self.screen.result(code, case.pickled, case.number)
        except Failure:
            self.unexposed[name] = set()
            return None
        still = {r for r in self.unexposed[name] if self.screen.is_right(result, case, r)}
        self.unexposed[name] = still
        return result

    def lacking(self) -> str | None:
        least = self.job.program.min_cases
        if len(self.cases) < least:
            return "right solutions fail or disagree on too many cases"
        if unexposed := [name for name, readings in self.unexposed.items() if readings]:
            return f"no case exposes the mistake: {min(unexposed)}"
        if least:
            first, *rest = (self.screen.decode(case.reference) for case in self.cases)
            if not any(self.screen.comparer.plain_difference(first, other) for other in rest):
                return "every case has the same answer, so a literal passes"
        return None

    def stored(self) -> StoredKey:
        cases = self.cases
        # The files that the cases wrote, and that the set-up opens by name.
        names = [name for name in os.listdir() if name in self.job.frame.before.co_consts]
        return StoredKey(
            inputs=[(case.number, case.pickled) for case in cases],
            files={name: Path(name).read_bytes() for name in names},
            reference=[case.reference for case in cases],
            expected=[case.expected for case in cases],
            readings=[[case.readings[i] for case in cases] for i in range(len(self.job.readings))],
            mistakes=self.mistaken,
        )
