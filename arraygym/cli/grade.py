"""`arraygym grade`."""

from __future__ import annotations

import argparse
import contextlib
import json
import marshal
import tempfile
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from typing import IO, Any

from .. import suites, verdict_file
from ..answers import Answer, read_answers
from ..engine import Engine
from ..errors import InputError, UngradableError
from ..scores import Tally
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
        for answer in read_answers(arguments.answers, suite=arguments.suite, ds1000=options.ds1000):
            marshal.dump(tuple(answer), spool)
            total += 1
        if not total:
            which = f" to {arguments.suite}" if arguments.suite else ""
            raise InputError(f"{arguments.answers} holds no answers{which}")
        engine = stack.enter_context(contextlib.closing(Engine(options)))
        shared = verdict_file.run_fields(options.protocol, engine.describe(ready=True))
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


def _replay(spool: IO[bytes], total: int) -> Iterator[Answer]:
    spool.seek(0)
    return (Answer(*marshal.load(spool)) for _ in range(total))


def _submitted(engine: Engine, answers: Iterable[Answer]) -> Iterator[Graded]:
    for answer in answers:
        future: Future[Any]
        if answer.failed:
            future = Future()
            future.set_result(answer.failed)
        else:
            future = engine.grade(answer.task_id, answer.completion)
        yield answer, future
