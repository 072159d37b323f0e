"""A task made ready for grading, and the way of one answer through it."""

from __future__ import annotations

import functools
import re
import zlib
from collections.abc import Sequence
from dataclasses import asdict
from types import CodeType
from typing import Any

from ..codec import NotPlainData
from ..extract.blocks import Block
from ..extract.rules import check_rules
from ..extract.select import BadSyntax, Extractor, Solution
from ..limits import OFFICIAL_CPU_SECONDS, Limits
from ..sandbox import layers
from ..sandbox.runner import MissingLibrary, Runner
from ..task import Program
from ..verdict import Failure, Verdict
from .answer_key import AnswerKey

_IMPORTED = re.compile(r"^\s*(?:import|from) (\w+)|^\s*import .*, (\w+)", re.M)
_ADDRESS = re.compile(r"\b0x[0-9a-f]{6,}\b")
_TRUSTED_LIMITS = asdict(Limits(cpu_seconds=OFFICIAL_CPU_SECONDS, memory_bytes=8 << 30))
_MAX_LINE = 160


class Ungradable(Exception):
    """The task's own code fails here."""


class Exam:
    def __init__(
        self, task_id: str, program: Program, runner: Runner, limits: dict[str, Any], official: bool
    ) -> None:
        self.program = program
        self.runner = runner
        self.official = official and bool(program.official)
        factor = 1 if self.official else program.cpu_factor
        self.limits = {**limits, "cpu_seconds": factor * limits["cpu_seconds"]}
        self.in_process = self.official or program.live
        self.seed = zlib.crc32(task_id.encode()) >> 1
        self.libraries = _imports(program.before + "\n" + program.after)
        self.key: AnswerKey | None = None

    @functools.cached_property
    def extractor(self) -> Extractor:
        return Extractor(self.program)

    @functools.cached_property
    def frame(self) -> dict[str, Any]:
        """What every job of this task has in common."""
        program = self.program
        return {
            "seed": self.seed,
            "before": compile(program.before, "<set-up>", "exec"),
            "after": compile(program.after, "<task>", "exec"),
            "answer": () if program.function else program.answer,
        }

    def build_key(self) -> dict[str, Any]:
        """Run the task's own code. The parts are plain, so that other judges can share them."""
        program = self.program
        try:
            if self.in_process:
                self._run_official(program.reference, _TRUSTED_LIMITS, self.seed)
                return {}
            sources = [program.cases, program.reference, *program.alternatives]
            job = {
                **self.frame,
                "kind": "key",
                "limits": _TRUSTED_LIMITS,
                "cases": compile(program.cases, "<cases>", "exec"),
                "reference": self._compile_own(program.reference),
                "alternatives": [self._compile_own(code) for code in program.alternatives],
                "mistakes": {name: self._compile_own(code) for name, code in program.mistakes},
                "min_cases": program.min_cases,
                "jitter": program.jitter,
                "tolerance": {"rtol": program.rtol, "atol": program.atol, "typed": program.typed},
            }
            stack = layers.stack(self.libraries | _imports("\n".join(sources)))
            parts: dict[str, Any] = self.runner.run(stack, job)
        except MissingLibrary as error:
            raise Ungradable(str(error)) from None
        except Failure as failure:
            raise Ungradable(_reason(failure.detail)) from None
        return parts

    def take_key(self, parts: dict[str, Any]) -> None:
        if self.in_process:
            return
        self.frame["files"] = parts["files"]
        # Unpickling the inputs imports these.
        pickled = [data for _, data in parts["inputs"]]
        self.libraries |= {n for n in layers.NAMES if any(n.encode() in data for data in pickled)}
        try:
            self.key = AnswerKey(self.program, parts, tuple(self.libraries))
        except (NotPlainData, ImportError) as error:
            raise Ungradable(_reason(str(error))) from None
        if self.key.reference_failure:
            raise Ungradable(_reason(self.key.reference_failure))

    def grade(self, blocks: Sequence[Block]) -> Verdict:
        source = ""
        try:
            if self.official:
                source = blocks[0][0]
                self._run_official(source, self.limits, None)
                return Verdict("passed", code=source)
            solution = self.extractor.select(blocks)
            source = solution.source
            code = self.extractor.compile(solution)
            check_rules(solution, self.program)
            if self.key is None:
                source = self.extractor.as_insertion(solution)
                self._run_official(source, self.limits, self.seed)
                return Verdict("passed", code=source)
            payload = self._run(solution, kind="solve", code=code, inputs=self.key.inputs)
            if not (wrong := self.key.judge(payload, self.limits)):
                return Verdict("passed", code=source)
        except Failure as failure:
            source = failure.source if isinstance(failure, BadSyntax) else source
            return Verdict(failure.status, _located(failure, source), code=source)
        detail, mistake = wrong
        if mistake:
            detail += f". It matches a known mistake: {mistake}"
        return Verdict("wrong_result", _printable(detail), mistake, source)

    def feedback(self, blocks: Sequence[Block]) -> str:
        """What the code does on the prompt's example, in a child that holds no hidden case."""
        source = ""
        try:
            solution = self.extractor.select(blocks)
            source = solution.source
            code = self.extractor.compile(solution)
            check_rules(solution, self.program)
            made = None
            if self.extractor.setup:
                made = self._run(
                    solution,
                    kind="example",
                    code=code,
                    before=compile(self.program.setup, "<set-up>", "exec"),
                    after=compile(self.program.example_after, "<task>", "exec"),
                )
        except Failure as failure:
            source = failure.source if isinstance(failure, BadSyntax) else source
            ran = failure.status not in ("no_code", "syntax_error", "rule_broken")
            lead = "On the example, your code failed" if ran else "Your reply was not accepted"
            return f"{lead}:\n{_located(failure, source)}"
        if not isinstance(made, str):
            return "The question has no example on which your code could be tried."
        return _printable(f"On the example, your code ran, and its answer was {made[:400]}.")

    def is_exact(self, blocks: Sequence[Block]) -> bool:
        """For a reply that has passed."""
        assert self.key is not None
        solution = self.extractor.select(blocks)
        code = self.extractor.compile(solution)
        return self.key.is_exact(
            self._run(solution, kind="solve", code=code, inputs=self.key.inputs)
        )

    def _compile_own(self, code: str) -> CodeType:
        return self.extractor.compile(self.extractor.select([(code, True)]))

    def _run(self, solution: Solution, **job: Any) -> Any:
        imported = {name for s in solution.statements for name in s.libraries}
        job = {
            **self.frame,
            "limits": self.limits,
            "no_loops": self.program.no_loops,
            "thread_pools": "multiprocessing" in imported,
            **job,
        }
        return self._on_template(self.libraries, imported, job)

    def _run_official(self, source: str, limits: dict[str, Any], seed: int | None) -> None:
        official = self.program.official
        job = {
            "kind": "official",
            "official": official,
            "source": source,
            "seed": seed,
            "limits": limits,
        }
        self._on_template(_imports(official) | {"official"}, _imports(source), job)

    def _on_template(self, needed: set[str], asked: set[str], job: dict[str, Any]) -> Any:
        try:
            return self.runner.run(layers.stack(needed | (asked & layers.ON_REQUEST)), job)
        except MissingLibrary:
            # If only the solution wants that library, its own import is to fail.
            return self.runner.run(layers.stack(needed), job)


def usual_layers(set_up: str) -> tuple[str, ...]:
    return layers.stack(_imports(set_up) & layers.ON_REQUEST)


def _imports(source: str) -> set[str]:
    return {first or second for first, second in _IMPORTED.findall(source)}


def _reason(detail: str) -> str:
    if re.search(r"urlopen|URLError|name resolution", detail):
        return "it needs a download"
    return f"its reference fails on the installed libraries ({' '.join(detail.split())[:200]})"


def _located(failure: Failure, source: str) -> str:
    lines = source.split("\n")
    detail = _ADDRESS.sub("0x...", failure.detail)
    if 0 < failure.line <= len(lines):
        detail += f" (line {failure.line}: {lines[failure.line - 1].strip()[:_MAX_LINE]})"
    return _printable(detail)


def _printable(text: str) -> str:
    """A model chooses part of this text, and it ends up on terminals."""
    return "".join(c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in text)
