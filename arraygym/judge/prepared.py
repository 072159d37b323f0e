"""A task made ready for grading, and the way of one answer through it."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Any

from ..core import jobs, wire
from ..core.libraries import BY_NAME, imported_by
from ..core.limits import OFFICIAL_CPU_SECONDS, Limits, cpu_limit
from ..core.messages import JudgeSettings, Mutants
from ..core.task import Program, Solutions, fenced
from ..core.text import located, printable
from ..core.verdict import Failure, Verdict
from ..keys.answer_key import AnswerKey, Progress
from ..replies.blocks import official_code, split
from ..replies.chain import chain_of
from ..replies.rules import check_rules
from ..replies.select import BadSyntax, Extractor, Solution
from ..replies.turn import OPENED
from ..sandbox import preload
from ..values import NotPlainData
from .marking import Marking, as_results, in_rounds, unreadable
from .reasons import explained, library_fault, why_ungradable
from .runner import MissingLibrary, Runner, Sandbox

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
        self.official = settings.protocol == "official" and program.benchmark is not None
        factor = 1 if self.official else program.rules.cpu_factor
        self.limits = replace(settings.limits, cpu_seconds=factor * cpu_limit(settings.limits))
        self.uses_test_program = self.official or program.live
        self.name_mistakes = settings.name_mistakes
        self.seed = jobs.seed_of(task_id)
        question, rules = program.question, program.rules
        around = [question.before, question.after, program.comparison.probe]
        self.libraries = imported_by("\n".join(around)) | set(rules.libraries)
        self.answer_key: AnswerKey | None = None

    @functools.cached_property
    def extractor(self) -> Extractor:
        return Extractor(self.program)

    @functools.cached_property
    def frame(self) -> jobs.Frame:
        question = self.program.question
        return self._frame(question.before, question.after, self.program.comparison.probe)

    def build_key(self) -> bytes:
        """Run the task's own code, and see that the reference passes. Gives a `StoredKey`."""
        self.take_key(stored := self._built_key())
        try:
            by_checker = self.program.comparison.checker
            failure = self.answer_key and not by_checker and self.answer_key.reference_failure()
        except (NotPlainData, ImportError) as error:
            failure = str(error)
        if failure:
            raise Ungradable(why_ungradable(f"its reference fails ({failure})", ()))
        return wire.dumps(stored)

    def _built_key(self) -> jobs.StoredKey:
        if fault := library_fault(self.program, self.runner.folders):
            raise Ungradable(fault)
        try:
            if self.uses_test_program and self.program.benchmark:
                self._run_test_program(self.program.benchmark.reference, _TRUSTED_LIMITS, self.seed)
                return jobs.StoredKey([], [], [], [], {})
            job = self._key_job()
            built = self.runner.run(self._sandbox(job.libraries), job)
        except MissingLibrary as error:
            raise Ungradable(str(error)) from None
        except Failure as failure:
            built = f"its reference fails ({failure.detail})"
        if isinstance(built, str):
            self.runner.blame_a_full_disk(self.limits)
            raise Ungradable(why_ungradable(built, self.runner.folders))
        return jobs.StoredKey(**built)

    def take_key(self, stored: jobs.StoredKey) -> None:
        if self.uses_test_program or self.answer_key:
            return
        # Unpickling the inputs imports these.
        pickled = [data for _, data in stored.inputs]
        self.libraries |= {n for n in BY_NAME if any(n.encode() in data for data in pickled)}
        comparison = self.program.comparison
        self.answer_key = AnswerKey(comparison, self.frame, stored, tuple(self.libraries))
        self.rounds = in_rounds(stored.inputs, last_alone=bool(self.program.cases.large))

    def literal_passes(self) -> bool:
        """Whether the answer to the first case, written out, is right on all of them."""
        assert self.answer_key is not None
        stored = self.answer_key.stored
        return any(
            self._marks(self.answer_key, results[:1] * len(results), _TRUSTED_LIMITS).passed
            for results in (stored.reference, *stored.readings)
        )

    def grade(self, reply: str) -> Verdict:
        self.runner.used_disk = False
        verdict = self._grade(reply)
        if not verdict.reward:
            self.runner.blame_a_full_disk(self.limits)
        return verdict

    def _grade(self, reply: str) -> Verdict:
        source, solution = "", None
        try:
            if self.official:
                source = official_code(reply.removeprefix(OPENED))
                self._run_test_program(source, self.limits, None)
                return Verdict("passed", code=source)
            extractor, frame = self.extractor, self.frame
            with self._reading():
                solution = self._select(reply)
                source = solution.source
                common = self._solution_job(solution, frame)
                source = source if self.answer_key else extractor.as_insertion(solution)
            if self.answer_key is None:
                self._run_test_program(source, self.limits, self.seed)
                return Verdict("passed", code=source)
            marks = self._marked(self.answer_key, solution, common)
            if marks.passed:
                return Verdict("passed", code=source)
        except Failure as failure:
            source = failure.source if isinstance(failure, BadSyntax) else source
            detail = explained(located(failure, source), self.runner.folders)
            if solution and failure.status in ("no_result", "wrong_result", "runtime_error"):
                detail = self._with_remark(detail, solution, failure.status == "runtime_error")
            return Verdict(failure.status, detail, code=source)
        detail = self._with_remark(marks.wrong, solution)
        if marks.mistake:
            detail += f". It matches a known mistake: {marks.mistake}"
        return Verdict("wrong_result", printable(detail), marks.mistake, source)

    def _marked(self, key: AnswerKey, solution: Solution, common: jobs.SolutionJob) -> jobs.Marks:
        if self.program.comparison.checker:
            # A worker has one child at a time, so the checker's must wait for all the cases.
            job = jobs.Solve(**vars(common), rounds=[key.stored.inputs])
            payload = self._on_template(self.libraries, solution.libraries, job)
            return self._marks(key, as_results(payload, len(key.stored.inputs)), self.limits)
        job = jobs.Solve(**vars(common), rounds=self.rounds)
        marking = Marking(key, list(map(len, self.rounds)), self.runner.budget, self.limits)
        payload = self._on_template(self.libraries, solution.libraries, job, marking)
        if not marking.settled:
            marking.take(payload)
        if not marking.settled:
            raise unreadable()
        return marking.progress.marks()

    def _marks(self, key: AnswerKey, results: list[bytes], limits: Limits) -> jobs.Marks:
        """Of the results on all cases. A task's own checker runs in the sandbox, and never here."""
        comparison = self.program.comparison
        if not comparison.checker or results == key.stored.reference:
            progress = Progress(key, limits)
            progress.add(results)
            return progress.marks()
        job = jobs.RunChecker(limits, comparison, self.frame, key.stored, key.tensors, results)
        needed = self.libraries | imported_by(comparison.checker)
        # The expected values may be of a library that only the reference imports.
        asked = imported_by(self.program.solutions.reference)
        return jobs.Marks(**self._on_template(needed, asked, job))

    def _with_remark(self, detail: str, solution: Solution, raised: bool = False) -> str:
        remark = ""
        with contextlib.suppress(Failure), self._reading():
            remark = self.extractor.remark(solution, raised=raised)
        return f"{detail}. {printable(remark)}" if remark else detail

    def feedback(self, reply: str) -> str:
        """What the code does on the prompt's example, in a child that holds no hidden case."""
        source, question, extractor = "", self.program.question, self.extractor
        setup = question.setup if extractor.setup else ""
        frame = self._frame(setup, question.example_after)
        try:
            with self._reading():
                solution = self._select(reply)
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
                found = Mutants(**self.runner.run(self._sandbox(task.libraries), job))
                break
            except Failure as failure:
                # The child has left the number of the mutant that it was running.
                if not self.runner.last_words.isdigit() or int(self.runner.last_words) in skipped:
                    raise Ungradable(f"its mutants cannot be run ({failure.detail})") from None
                skipped.append(int(self.runner.last_words))
        # A mutant can also fail for its source, as when it drops a name that the task asks for.
        holes = [hole for hole in found.holes if self.grade(fenced(hole[1])).reward]
        return replace(found, holes=holes, killed=found.killed + len(found.holes) - len(holes))

    def _reading(self) -> AbstractContextManager[None]:
        return self.runner.budget.step("reading the reply", self.limits, "syntax_error")

    def _select(self, reply: str) -> Solution:
        return self.extractor.select(split(reply))

    def _frame(self, before: str, after: str, probe: str = "") -> jobs.Frame:
        question = self.program.question
        return jobs.Frame(
            seed=self.seed,
            before=compile(before, "<set-up>", "exec"),
            after=compile(after, "<task>", "exec"),
            answer=() if question.function else question.answer,
            probe=compile(probe, "<probe>", "exec") if probe else None,
        )

    def _key_job(self) -> jobs.BuildKey:
        program, fit = self.program, self.extractor.fit
        own, cases = program.solutions, program.cases
        fitted = Solutions(
            reference=fit(own.reference),
            alternatives=tuple(map(fit, own.alternatives)),
            slow=tuple(map(fit, own.slow)),
            readings=tuple(map(fit, own.readings)),
            mistakes=tuple((name, fit(code)) for name, code in own.mistakes),
            lazy=tuple(map(fit, own.lazy)),
        )
        sources = [cases.definitions, *cases.written, program.comparison.checker]
        sources += [own.reference, *own.alternatives, *own.readings]
        sources += [program.question.setup] if cases.written else []
        return jobs.BuildKey(
            limits=_TRUSTED_LIMITS,
            program=replace(program, solutions=fitted, benchmark=None),
            frame=self.frame,
            inputs=tuple(sorted(self.extractor.inputs)),
            libraries=tuple(sorted(self.libraries | imported_by("\n".join(sources)))),
            name_mistakes=self.name_mistakes,
        )

    def _solution_job(self, solution: Solution, frame: jobs.Frame) -> jobs.SolutionJob:
        """Raises `Failure` where the solution does not compile, or breaks a rule."""
        code, rules = self.extractor.compile(solution), self.program.rules
        check_rules(solution, self.program)
        if rules.steps:
            code = compile(chain_of(solution.statements, self.program), "<chain>", "exec")
        thread_pools = "multiprocessing" in solution.libraries
        return jobs.SolutionJob(
            self.limits, frame, code, rules.no_loops, rules.whole_arrays, thread_pools
        )

    def _run_test_program(self, source: str, limits: Limits, seed: int | None) -> None:
        assert self.program.benchmark is not None
        test_program = self.program.benchmark.test_program
        job = jobs.RunTestProgram(limits, test_program, source, seed)
        self._on_template(imported_by(test_program) | {preload.TESTING}, imported_by(source), job)

    def _on_template(
        self, needed: set[str], asked: set[str], job: jobs.Job, marking: Marking | None = None
    ) -> Any:
        try:
            sandbox = self._sandbox(needed | (asked & preload.ON_REQUEST))
            return self.runner.run(sandbox, job, marking)
        except MissingLibrary:
            # If only the solution wants that library, its own import is to fail.
            return self.runner.run(self._sandbox(needed), job, marking)

    def _sandbox(self, libraries: Iterable[str]) -> Sandbox:
        return Sandbox(preload.stack(libraries), self.program.rules.libraries)
