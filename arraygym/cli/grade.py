"""`arraygym grade`."""

from __future__ import annotations

import argparse
import contextlib
import functools
import json
import marshal
import sys
import tempfile
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from typing import IO, Any

from ..core.errors import InputError, UngradableError
from ..core.verdict import Verdict
from ..files import verdicts
from ..files.answers import Answer, read_answers
from ..files.resume import ResumableLog
from ..grading.grader import Grader
from ..grading.ordering import InOrder
from ..report.scores import Tally
from .arguments import grader
from .common import data_files, open_output, progress, refuse_overwriting, warn

_PREPARED = 1000
"""So many tasks are announced to the grader, which then imports their libraries early."""


def run(arguments: argparse.Namespace) -> int:
    if arguments.resume and not arguments.out:
        raise InputError("--resume needs --out FILE, the verdicts to go on with")
    with contextlib.ExitStack() as stack:
        more: dict[str, Any] = {"cache": not arguments.no_cache}
        if arguments.ray is not None:
            from ..integrations.cluster import RayPool

            more["pool"] = functools.partial(RayPool, address=arguments.ray)
            # Ray prints its notices, such as that of a dead worker, where the summary belongs.
            stack.enter_context(contextlib.redirect_stdout(sys.stderr))
        used = stack.enter_context(grader(arguments, **more))
        registry = used.settings.registry
        if arguments.out:
            refuse_overwriting(arguments.out, arguments.answers, *data_files(registry))
        # The whole file is checked first. The copy keeps memory flat, and lets it be a pipe.
        spool = stack.enter_context(tempfile.TemporaryFile())
        total = 0
        task_ids: dict[str, None] = {}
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
            if len(task_ids) < _PREPARED:
                task_ids[answer.task_id] = None
        if not total:
            which = f" to {arguments.suite}" if arguments.suite else ""
            raise InputError(f"{arguments.answers} holds no answers{which}")
        shared = verdicts.run_fields(used.settings, used.describe(ready=True))
        tally, log = Tally(), ResumableLog(arguments.out)
        if arguments.resume:
            for row in log.resume(_replay(spool, total), shared, registry, warn):
                tally.add(row)
        done = set(log.positions)
        used.prepare(task_ids)
        out = stack.enter_context(open_output(log.path, append=bool(done))) if log.path else None

        def record(numbered: tuple[int, Answer], future: Future[Verdict | str]) -> None:
            position, answer = numbered
            try:
                outcome = future.result()
            except UngradableError as error:
                outcome = error.reason
            task = registry.task(answer.task_id)
            row = verdicts.to_row(answer, task, outcome, shared)
            tally.add(row)
            if out:
                out.write(json.dumps(row) + "\n")
            if done:
                log.positions.append(position)

        left = (pair for pair in enumerate(_replay(spool, total)) if pair[0] not in done)
        graded = InOrder(_submitted(used, left), used.workers)
        try:
            for numbered, future in progress(graded, total - len(done), "answer"):
                record(numbered, future)
        finally:
            # After an interruption or a fault, rows that finished out of turn are kept too.
            for numbered, future in graded.unfinished:
                if future.done() and isinstance(future.exception(), UngradableError | None):
                    record(numbered, future)
    log.put_in_order()
    print(tally.summary(arguments.protocol))
    return 0


def _replay(spool: IO[bytes], total: int) -> Iterator[Answer]:
    spool.seek(0)
    return (Answer(*marshal.load(spool)) for _ in range(total))


def _submitted(
    used: Grader, answers: Iterable[tuple[int, Answer]]
) -> Iterator[tuple[tuple[int, Answer], Future[Any]]]:
    """Each future gives a verdict, or why the rollout has none."""
    for position, answer in answers:
        if answer.failed:
            failed: Future[str] = Future()
            failed.set_result(answer.failed)
            yield (position, answer), failed
        else:
            yield (position, answer), used.submit(answer.task_id, answer.completion)
