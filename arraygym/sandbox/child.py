"""A child: a fresh fork that finishes confining itself, runs one job and ends.

It answers with one encoded `(status, payload)`. A solution can write anything in its place, so
the judge takes from it only data to compare, or a failure. Between two rounds of cases it leaves
such an answer too, and rings a bell. All that it hears back is that it may go on.
"""

from __future__ import annotations

import math
import os
import resource
import signal
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NoReturn

from ..core import jobs, wire
from ..core.limits import Limits, cpu_limit
from ..core.verdict import FailingStatus, Failure
from ..values import encode
from . import console, growth, loops, runtime, solution
from .confine import kernel

REPLY_SLACK = 1 << 16
"""Room for the envelope around the results."""


@dataclass(frozen=True)
class Process:
    """What a fork server works out once for all of its children."""

    server: int
    mapped_bytes: int | None
    filter: kernel.Filter | None
    file_rules: list[tuple[str, int]]
    """Empty where the server has applied them already."""


def main(file: int, bell: int, connection: int, process: Process) -> NoReturn:
    try:
        os.close(connection)
        kernel.die_with(process.server)
        job = wire.loads(os.pread(file, os.fstat(file).st_size, 0), jobs.Job)
        os.ftruncate(file, 0)
        _limit(job.limits, process)
        if process.file_rules:
            kernel.restrict_files(process.file_rules)
        if process.filter:
            process.filter.load()
    except BaseException:
        # The one way to end that a solution cannot copy, so the judge takes it for a fault.
        os.kill(os.getpid(), signal.SIGKILL)
    try:
        _run(job, file, bell)
    finally:
        os._exit(1)


def _limit(limits: Limits, process: Process) -> None:
    # The judge enforces the exact CPU limit. This one holds if the judge is gone.
    _lower(resource.RLIMIT_CPU, math.ceil(cpu_limit(limits)) + 2)
    _lower(resource.RLIMIT_FSIZE, limits.scratch_bytes + limits.result_bytes + REPLY_SLACK)
    if process.mapped_bytes is not None:
        _lower(resource.RLIMIT_AS, process.mapped_bytes + limits.memory_bytes)


def _lower(kind: int, value: int) -> None:
    try:
        resource.setrlimit(kind, (value, value))
    except ValueError:  # The machine's own limit is lower still.
        return


def _run(job: jobs.Job, file: int, bell: int) -> None:
    limits = job.limits
    write, cut, leave, ring, hear = os.pwrite, os.ftruncate, os._exit, os.write, os.read

    def answer(status: str, payload: Any) -> None:
        most = limits.result_bytes + REPLY_SLACK
        cut(file, write(file, encode((status, payload), max_bytes=most, max_depth=8), 0))

    def finish(status: str, payload: Any) -> None:
        answer(status, payload)
        leave(0)

    def hand_in(results: list[bytes]) -> None:
        answer("done", results)
        ring(bell, b".")
        hear(bell, 1)

    def stop(status: FailingStatus, detail: str, line: int = 0) -> None:
        try:
            finish(status, (detail, line))
        finally:
            leave(1)

    runtime.last_words = lambda words: write(file, words.ljust(16), 0)
    runtime.output.left = limits.output_bytes
    runtime.output.on_flood = lambda: stop(
        "runtime_error", f"printed more than the limit of {limits.output_bytes} bytes"
    )
    if isinstance(job, (jobs.SolutionJob, jobs.RunCode)) and job.thread_pools:
        runtime.allow_thread_pools()
    if isinstance(job, jobs.SolutionJob) and job.no_loops:
        loops.forbid(lambda: stop("rule_broken", "ran a loop from code built at run time"))
    try:
        if isinstance(job, jobs.Solve):
            meter = growth.Meter(partial(stop, "rule_broken")) if job.whole_arrays else None
            finish("done", solution.solve(job, hand_in, meter))
        finish("done", JOBS[type(job)](job))
    except Failure as failure:
        finish(failure.status, (failure.detail, failure.line))


JOBS: dict[type[jobs.Job], Callable[[Any], Any]] = {
    jobs.TryExample: solution.example,
    jobs.RunCode: console.run,
    jobs.RunTestProgram: solution.test_program,
}
"""What runs each kind of job. `keys` adds its own while a template loads."""
