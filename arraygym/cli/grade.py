"""`arraygym grade`."""

from __future__ import annotations

import argparse
import contextlib
import json
import marshal
import sys
import tempfile
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from typing import IO, cast

from .. import suites, verdict_file
from ..answers import Answer, read_answers
from ..engine import Engine
from ..errors import InputError, UngradableError
from ..scores import Tally
from ..settings import Settings
from ..verdict import Verdict
from .arguments import settings
from .common import open_output, progress, refuse_overwriting

Graded = tuple[Answer, Future[Verdict | str]]


def run(arguments: argparse.Namespace) -> int:
    options = settings(arguments, cache=not arguments.no_cache)
    if arguments.out:
        refuse_overwriting(arguments.out, arguments.answers, options.ds1000)
    with contextlib.ExitStack() as stack:
        # The whole file is checked first. The copy keeps memory flat, and lets it be a pipe.
        spool = stack.enter_context(tempfile.TemporaryFile())
        total = 0
        problems: set[str] = set()
        for answer in read_answers(arguments.answers, suite=arguments.suite, ds1000=options.ds1000):
            marshal.dump(tuple(answer), spool)
            total += 1
            if answer.task_id.startswith(suites.DS1000_PREFIX):
                problems.add(answer.task_id)
        if not total:
            which = f" to {arguments.suite}" if arguments.suite else ""
            raise InputError(f"{arguments.answers} holds no answers{which}")
        if arguments.ray is not None:
            # Ray prints its notices, such as that of a dead worker, where the summary belongs.
            stack.enter_context(contextlib.redirect_stdout(sys.stderr))
        engine = stack.enter_context(
            contextlib.closing(_engine(options, arguments.ray, bool(problems)))
        )
        shared = verdict_file.run_fields(options.protocol, engine.describe(ready=True))
        engine.warm(suites.find(i, ds1000=options.ds1000).program.before for i in problems)
        out = stack.enter_context(open_output(arguments.out)) if arguments.out else None
        tally = Tally()

        def record(answer: Answer, future: Future[Verdict | str]) -> None:
            try:
                outcome = future.result()
            except UngradableError as error:
                outcome = error.reason
            task = suites.find(answer.task_id, ds1000=options.ds1000)
            row = verdict_file.to_row(answer, task, outcome, shared)
            tally.add(row)
            if out:
                out.write(json.dumps(row) + "\n")

        unfinished: deque[Graded] = deque()
        graded = engine.in_order(_submitted(engine, _replay(spool, total)), unfinished)
        try:
            for answer, future in progress(graded, total, "answer"):
                record(answer, future)
        finally:
            # After an interruption or a fault, rows that finished out of turn are kept too.
            for answer, future in unfinished:
                if future.done() and isinstance(future.exception(), UngradableError | None):
                    record(answer, future)
    print(tally.summary(options.protocol))
    return 0


def _engine(options: Settings, ray_address: str | None, ds1000: bool) -> Engine:
    if ray_address is None:
        return Engine(options)
    from ..integrations.cluster import Cluster

    return Cluster(options, ray_address, ds1000=ds1000)


def _replay(spool: IO[bytes], total: int) -> Iterator[Answer]:
    spool.seek(0)
    return (Answer(*marshal.load(spool)) for _ in range(total))


def _submitted(engine: Engine, answers: Iterable[Answer]) -> Iterator[Graded]:
    for answer in answers:
        if answer.failed:
            future: Future[Verdict | str] = Future()
            future.set_result(answer.failed)
        else:
            future = cast("Future[Verdict | str]", engine.grade(answer.task_id, answer.completion))
        yield answer, future
