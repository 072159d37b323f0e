"""`arraygym grade`."""

from __future__ import annotations

import argparse
import contextlib
import functools
import json
import marshal
import sys
import tempfile
import textwrap
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from typing import IO, Any

from ..core.errors import InputError, UngradableError
from ..core.verdict import Verdict
from ..files import verdicts
from ..files.answer import Answer
from ..files.answers import read_answers
from ..files.output import sole_writer
from ..files.plans import Planner
from ..files.reasoning import FileReasoning
from ..files.resume import ResumableLog
from ..files.verdicts import VerdictRow
from ..grading.grader import Grader
from ..grading.ordering import InOrder
from ..grading.reasoning import NOTICE, marked
from ..report.tally import Tally
from .arguments import grader
from .common import data_files, open_output, progress, refuse_overwriting, warn
from .servers import release_fields, remote_grader

_LISTED = 10
"""A file of at most so many answers has each one's verdict printed."""

Numbered = tuple[int, Answer]
Submitted = tuple[Numbered, Future[Any]]


def run(arguments: argparse.Namespace) -> int:
    if arguments.resume and not arguments.out:
        raise InputError("--resume needs --out FILE, the verdicts to go on with")
    with contextlib.ExitStack() as stack:
        more: dict[str, Any] = {"cache": not arguments.no_cache}
        if arguments.ray is not None and not arguments.server:
            from ..integrations.ray import RayPool

            more["pool"] = functools.partial(RayPool, address=arguments.ray)
            # Ray prints its notices, such as that of a dead worker, where the summary belongs.
            stack.enter_context(contextlib.redirect_stdout(sys.stderr))
        remote = remote_grader(arguments) if arguments.server else None
        used = stack.enter_context(remote or grader(arguments, **more))
        registry = used.settings.registry
        if arguments.out:
            refuse_overwriting(arguments.out, arguments.answers, *data_files(registry))
            stack.enter_context(sole_writer(arguments.out))
        if not remote:
            used.prepare([])  # The libraries are imported while the file is read.
        # The whole file is checked first. The copy keeps memory flat, and lets it be a pipe.
        spool = stack.enter_context(tempfile.TemporaryFile())
        total = 0
        planner = Planner(registry, arguments.suite)
        given = used.settings.reasoning_open
        reasoning = FileReasoning(arguments.reasoning_open if given is None else given)
        for answer in read_answers(
            arguments.answers,
            registry,
            arguments.suite,
            id_field=arguments.id_field,
            completion_field=arguments.completion_field,
            on_cut=warn,
            on_note=warn,
        ):
            marshal.dump(tuple(answer), spool)
            total += 1
            planner.add(answer)
            reasoning.add(answer)
        if not total:
            which = f" to {arguments.suite}" if arguments.suite else ""
            raise InputError(f"{arguments.answers} holds no answers{which}")
        if reasoning.found_open:
            warn(f"{arguments.answers}: {NOTICE} --no-reasoning-open overrules this.")
        replay = functools.partial(_replay, spool, total, reasoning)
        shared = verdicts.run_fields(used.settings, used.describe(ready=True))
        shared |= release_fields(remote) if remote else {}
        tally, log = Tally(), ResumableLog(arguments.out)
        listed: list[VerdictRow] = []

        def count(row: VerdictRow) -> None:
            tally.add(row)
            if total <= _LISTED:
                listed.append(row)

        if arguments.resume:
            for row in log.resume(replay(), shared, registry, warn, planner.plan):
                count(row)
        done = set(log.positions)
        out = stack.enter_context(open_output(log.path, append=bool(done))) if log.path else None

        @functools.cache
        def strict() -> Grader:
            options = argparse.Namespace(**vars(arguments) | {"protocol": "strict"})
            return stack.enter_context(grader(options, **more))

        def record(numbered: Numbered, future: Future[Any], second: Future[Any] | None) -> None:
            position, answer = numbered
            try:
                outcome = future.result()
            except UngradableError as error:
                outcome = error.reason
            opinion = second.result() if second and _has_result(second) else None
            task = registry.task(answer.task_id)
            own = {"strict_status": opinion and opinion.status, "plan": planner.plan(answer[1])}
            row = verdicts.to_row(answer, task, outcome, **own, **shared)
            count(row)
            if out:
                out.write(row.to_line())
            if done:
                log.positions.append(position)

        left = (pair for pair in enumerate(replay()) if pair[0] not in done)
        graded = InOrder(_submitted(used, left), used.workers)
        reread = InOrder(_second_opinions(graded, used, None if remote else strict), used.workers)
        try:
            for (numbered, future), second in progress(reread, total - len(done), "answer"):
                record(numbered, future, second)
        except BaseException:
            # After an interruption or a fault, rows that finished out of turn are kept too.
            for (numbered, future), second in reread.unfinished:
                if _has_result(future, UngradableError):
                    record(numbered, future, second)
            for numbered, future in graded.unfinished:
                if _has_result(future, UngradableError):
                    record(numbered, future, None)
            way_on = f" {log.path} has them, and --resume goes on." if out else ""
            warn(f"stopped after {tally.basis.answers} of {total} answers.{way_on}")
            raise
        if out:
            out.close()
        log.put_in_order()
    protocol = used.settings.protocol
    if arguments.json:
        print(json.dumps(tally.as_json(protocol)))
    else:
        print(_listing(listed) + tally.summary(protocol))
    return 0


def _listing(rows: list[VerdictRow]) -> str:
    lines, width = [], max((len(row.task_id) for row in rows), default=0)
    for row in sorted(rows, key=lambda row: (row.line, row.task_id, row.status, row.detail)):
        # A detail can quote the reply, and this goes to a terminal.
        why = "".join(c if c.isprintable() else " " for c in (row.detail or "")[:200])
        why = textwrap.shorten(why, 64, placeholder=" ...")
        lines.append(f"{row.line:>2}  {row.task_id:{width}}  {row.status:13}  {why}".rstrip())
    return "\n".join([*lines, "", ""]) if lines else ""


def _has_result(future: Future[Any], *allowed: type[Exception]) -> bool:
    finished = future.done() and not future.cancelled()
    return finished and isinstance(future.exception(), (type(None), *allowed))


def _ready(result: Any) -> Future[Any]:
    future: Future[Any] = Future()
    future.set_result(result)
    return future


def _replay(spool: IO[bytes], total: int, reasoning: FileReasoning) -> Iterator[Answer]:
    spool.seek(0)
    return (reasoning.decided(Answer(*marshal.load(spool))) for _ in range(total))


def submit(used: Grader, answer: Answer) -> Future[Verdict]:
    return used.submit(answer.task_id, marked(answer.completion, answer.reasoning_open))


def wants_second_opinion(used: Grader, answer: Answer, verdict: Verdict) -> bool:
    """Whether `official` found no valid code in a reply, where `strict` may."""
    return (
        used.settings.protocol == "official"
        and bool(answer.completion)
        and used.settings.registry.owner(answer.task_id).has_test_programs
        and verdicts.found_no_code(verdict)
    )


def _submitted(used: Grader, answers: Iterable[Numbered]) -> Iterator[Submitted]:
    """Each future gives a verdict, or why the rollout has none."""
    for position, answer in answers:
        if answer.failed:
            yield (position, answer), _ready(answer.failed)
        else:
            # Its row needs the task. Built here, it does not keep a worker waiting.
            used.settings.registry.task(answer.task_id)
            yield (position, answer), submit(used, answer)


def _second_opinions(
    graded: Iterable[Submitted], used: Grader, strict: Callable[[], Grader] | None
) -> Iterator[tuple[Submitted, Future[Any]]]:
    """Where `official` finds no valid code in a reply, the verdict of `strict`. Otherwise None."""
    for numbered, future in graded:
        _, answer = numbered
        if (
            strict
            and _has_result(future)
            and isinstance(verdict := future.result(), Verdict)
            and wants_second_opinion(used, answer, verdict)
        ):
            yield (numbered, future), submit(strict(), answer)
        else:
            yield (numbered, future), _ready(None)
