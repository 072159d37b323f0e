"""A task made ready for grading, and the way of one answer through it."""

from __future__ import annotations

import contextlib
import functools
import re
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Any

from ..core import jobs
from ..core.libraries import BY_NAME, imported_by
from ..core.limits import OFFICIAL_CPU_SECONDS, Limits, cpu_limit
from ..core.messages import Block, JudgeSettings, Mutants
from ..core.task import Program
from ..core.text import located, printable
from ..core.verdict import Failure, Verdict
from ..replies.blocks import split
from ..replies.rules import check_rules
from ..replies.select import BadSyntax, Extractor, Solution
from ..sandbox import preload
from ..values import NotPlainData
from .answer_key import AnswerKey, Comparison
from .marking import Marking, in_rounds, unreadable
from .runner import MissingLibrary, Runner

_TRUSTED_LIMITS = Limits(cpu_seconds=OFFICIAL_CPU_SECONDS, memory_bytes=8 << 30)
_MUTANT_LIMITS = Limits(cpu_seconds=1800, memory_bytes=1 << 30)


class Ungradable(Exception):
    """The task's own code fails here."""


class PreparedTask:
    def __init__(
        self, task_id: str, program: Program, runner: Runner, settings: JudgeSettings
    ) -> None:
        self.program = program
        self.runner = runner
        self.reasoning_open = settings.reasoning_open
        self.official = settings.protocol == "official" and bool(program.test_program)
        factor = 1 if self.official else program.cpu_factor
        self.limits = replace(settings.limits, cpu_seconds=factor * cpu_limit(settings.limits))
        self.uses_test_program = self.official or program.live
        self.seed = jobs.seed_of(task_id)
        self.libraries = imported_by(program.before + "\n" + program.after)
        self.answer_key: AnswerKey | None = None

    @functools.cached_property
    def extractor(self) -> Extractor:
        return Extractor(self.program)

    @functools.cached_property
    def frame(self) -> jobs.Frame:
        return self._frame(self.program.before, self.program.after)

    def build_key(self) -> jobs.StoredKey:
        """Run the task's own code."""
        try:
            if self.uses_test_program:
                self._run_test_program(self.program.published_reference, _TRUSTED_LIMITS, self.seed)
                return jobs.StoredKey([], {}, [], [], [], {})
            job = self._key_job()
            return jobs.StoredKey(**self.runner.run(job.libraries, job))
        except MissingLibrary as error:
            raise Ungradable(str(error)) from None
        except Failure as failure:
            self.runner.blame_a_full_disk(self.limits)
            raise Ungradable(_reason(failure.detail)) from None

    def take_key(self, stored: jobs.StoredKey, *, verified: bool) -> None:
        """A key that comes from another judge is `verified`: the reference is known to pass."""
        if self.uses_test_program:
            return
        # Unpickling the inputs imports these.
        pickled = [data for _, data in stored.inputs]
        self.libraries |= {n for n in BY_NAME if any(n.encode() in data for data in pickled)}
        self.answer_key = AnswerKey(self.program, stored, tuple(self.libraries))
        self.rounds = in_rounds(stored.inputs, last_alone=self.program.large)
        # A checker's first run may set up a library, which an answer's budget must not pay for.
        if verified and not self.program.checker:
            return
        try:
            failure = self.answer_key.reference_failure()
        except (NotPlainData, ImportError) as error:
            failure = str(error)
        if failure:
            raise Ungradable(_reason(failure))

    def grade(self, reply: Sequence[Block] | str) -> Verdict:
        self.runner.used_disk = False
        verdict = self._grade(reply)
        if not verdict.reward:
            self.runner.blame_a_full_disk(self.limits)
        return verdict

    def _grade(self, reply: Sequence[Block] | str) -> Verdict:
        source, solution = "", None
        try:
            if self.official:
                source = reply[0][0]
                self._run_test_program(source, self.limits, None)
                return Verdict("passed", code=source)
            extractor, frame = self.extractor, self.frame
            with self._reading():
                solution = extractor.select(self._blocks(reply))
                source = solution.source
                common = self._solution_job(solution, frame)
                source = source if self.answer_key else extractor.as_insertion(solution)
            if self.answer_key is None:
                self._run_test_program(source, self.limits, self.seed)
                return Verdict("passed", code=source)
            comparison = self._compared(self.answer_key, solution, common)
            if comparison.readings:
                return Verdict("passed", code=source)
        except Failure as failure:
            source = failure.source if isinstance(failure, BadSyntax) else source
            detail = located(failure, source)
            if solution and failure.status in ("no_result", "wrong_result", "runtime_error"):
                detail = self._with_remark(detail, solution, failure.status == "runtime_error")
            return Verdict(failure.status, detail, code=source)
        detail = self._with_remark(comparison.wrong or "", solution)
        if mistake := next(iter(comparison.mistakes), None):
            detail += f". It matches a known mistake: {mistake}"
        return Verdict("wrong_result", printable(detail), mistake, source)

    def _compared(self, key: AnswerKey, solution: Solution, common: jobs.SolutionJob) -> Comparison:
        job = jobs.Solve(**vars(common), rounds=self.rounds, files=key.stored.files)
        marking = Marking(key, list(map(len, self.rounds)), self.runner.budget, self.limits)
        payload = self._on_template(self.libraries, solution.libraries, job, marking)
        if not marking.settled:
            marking.take(payload)
        if not marking.settled:
            raise unreadable()
        return marking.comparison

    def _with_remark(self, detail: str, solution: Solution, raised: bool = False) -> str:
        remark = ""
        with contextlib.suppress(Failure), self._reading():
            remark = self.extractor.remark(solution, raised=raised)
        return f"{detail}. {printable(remark)}" if remark else detail

    def feedback(self, reply: Sequence[Block] | str) -> str:
        """What the code does on the prompt's example, in a child that holds no hidden case."""
        source, program, extractor = "", self.program, self.extractor
        setup = program.setup if extractor.setup else ""
        frame = self._frame(setup, program.example_after)
        try:
            with self._reading():
                solution = extractor.select(self._blocks(reply))
                source = solution.source
                common = self._solution_job(solution, frame)
            made = None
            if setup:
                job = jobs.TryExample(**vars(common))
                made = self._on_template(self.libraries, solution.libraries, job)
        except Failure as failure:
            source = failure.source if isinstance(failure, BadSyntax) else source
            ran = failure.status not in ("no_code", "syntax_error", "rule_broken")
            lead = "On the example, your code failed" if ran else "Your reply was not accepted"
            return f"{lead}:\n{located(failure, source)}"
        if not isinstance(made, str):
            return "The question has no example on which your code could be tried."
        return printable(f"On the example, your code ran, and its answer was {made[:400]}.")

    def mutants(self) -> Mutants | None:
        """None where the task has no answer key."""
        if self.answer_key is None:
            return None
        task, skipped = self._key_job(), list[int]()
        while True:
            job = jobs.TryMutants(_MUTANT_LIMITS, task, self.answer_key.stored, skipped)
            try:
                found = Mutants(**self.runner.run(task.libraries, job))
                break
            except Failure as failure:
                # The child has left the number of the mutant that it was running.
                if not self.runner.last_words.isdigit() or int(self.runner.last_words) in skipped:
                    raise Ungradable(_reason(failure.detail)) from None
                skipped.append(int(self.runner.last_words))
        # A mutant can also fail for its source, as when it drops a name that the task asks for.
        holes = [hole for hole in found.holes if self.grade([(hole[1], True)]).reward]
        return replace(found, holes=holes, killed=found.killed + len(found.holes) - len(holes))

    def _reading(self) -> AbstractContextManager[None]:
        return self.runner.budget.step("reading the reply", self.limits, "syntax_error")

    def _blocks(self, reply: Sequence[Block] | str) -> Sequence[Block]:
        return split(reply, reasoning_open=self.reasoning_open) if isinstance(reply, str) else reply

    def _frame(self, before: str, after: str) -> jobs.Frame:
        return jobs.Frame(
            seed=self.seed,
            before=compile(before, "<set-up>", "exec"),
            after=compile(after, "<task>", "exec"),
            answer=() if self.program.function else self.program.answer,
        )

    def _key_job(self) -> jobs.BuildKey:
        program, fit = self.program, self.extractor.fit
        solutions = [program.reference, *program.alternatives]
        sources = [program.cases, *solutions, *program.readings]
        return jobs.BuildKey(
            limits=_TRUSTED_LIMITS,
            program=program,
            frame=self.frame,
            solutions=list(map(fit, solutions)),
            readings=list(map(fit, program.readings)),
            mistakes={name: fit(code) for name, code in program.mistakes},
            inputs=tuple(sorted(self.extractor.inputs)),
            libraries=preload.stack(self.libraries | imported_by("\n".join(sources))),
        )

    def _solution_job(self, solution: Solution, frame: jobs.Frame) -> jobs.SolutionJob:
        """Raises `Failure` where the solution does not compile, or breaks a rule."""
        code = self.extractor.compile(solution)
        check_rules(solution, self.program)
        thread_pools = "multiprocessing" in solution.libraries
        return jobs.SolutionJob(self.limits, frame, code, self.program.no_loops, thread_pools)

    def _run_test_program(self, source: str, limits: Limits, seed: int | None) -> None:
        test_program = self.program.test_program
        job = jobs.RunTestProgram(limits, test_program, source, seed)
        self._on_template(imported_by(test_program) | {preload.TESTING}, imported_by(source), job)

    def _on_template(
        self, needed: set[str], asked: set[str], job: jobs.Job, marking: Marking | None = None
    ) -> Any:
        try:
            return self.runner.run(
                preload.stack(needed | (asked & preload.ON_REQUEST)), job, marking
            )
        except MissingLibrary:
            # If only the solution wants that library, its own import is to fail.
            return self.runner.run(preload.stack(needed), job, marking)


def _reason(detail: str) -> str:
    if re.search(r"urlopen|URLError|name resolution", detail):
        return "it needs a download"
    return f"its reference fails on the installed libraries ({' '.join(detail.split())[:200]})"
