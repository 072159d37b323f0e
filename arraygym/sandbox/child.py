"""A child: a fresh fork that finishes confining itself, runs one job and ends.

It answers with one encoded `(status, payload)`. A solution can write anything in its place, so
the judge takes from it only data to compare, or a failure.
"""

from __future__ import annotations

import marshal
import math
import os
import resource
import signal
from dataclasses import dataclass
from typing import Any, NoReturn

from ..codec import encode
from ..verdict import Failure
from . import kernel, key, loops, ordinary, solution

REPLY_SLACK = 1 << 16
"""Room for the envelope around the results."""


@dataclass(frozen=True)
class Process:
    """What a server works out once for all of its children."""

    server: int
    mapped_bytes: int | None
    filter: kernel.Filter | None
    file_rules: list[tuple[str, int]]
    """Empty where the server has applied them already."""


def main(file: int, connection: int, process: Process) -> NoReturn:
    try:
        os.close(connection)
        kernel.die_with(process.server)
        job = marshal.loads(os.pread(file, os.fstat(file).st_size, 0))
        os.ftruncate(file, 0)
        _limit(job["limits"], process)
        if process.file_rules:
            kernel.restrict_files(process.file_rules)
        if process.filter:
            process.filter.load()
    except BaseException:
        # The one way to end that a solution cannot copy, so the judge takes it for a fault.
        os.kill(os.getpid(), signal.SIGKILL)
    try:
        _run(job, file)
    finally:
        os._exit(1)


def _limit(limits: dict[str, Any], process: Process) -> None:
    # The judge enforces the exact CPU limit. This one holds if the judge is gone.
    _lower(resource.RLIMIT_CPU, math.ceil(limits["cpu_seconds"]) + 2)
    _lower(resource.RLIMIT_FSIZE, limits["scratch_bytes"] + limits["result_bytes"] + REPLY_SLACK)
    if process.mapped_bytes is not None:
        _lower(resource.RLIMIT_AS, process.mapped_bytes + limits["memory_bytes"])


def _lower(kind: int, value: int) -> None:
    try:
        resource.setrlimit(kind, (value, value))
    except ValueError:  # The machine's own limit is lower still.
        return


def _run(job: dict[str, Any], file: int) -> None:
    limits = job["limits"]
    write, leave = os.pwrite, os._exit

    def finish(status: str, payload: Any) -> None:
        most = limits["result_bytes"] + REPLY_SLACK
        write(file, encode((status, payload), max_bytes=most, max_depth=8), 0)
        leave(0)

    def stop(status: str, detail: str) -> None:
        try:
            finish(status, (detail, 0))
        finally:
            leave(1)

    ordinary.output.left = limits["output_bytes"]
    ordinary.output.on_flood = lambda: stop(
        "runtime_error", f"printed more than the limit of {limits['output_bytes']} bytes"
    )
    if job.get("thread_pools"):
        ordinary.allow_thread_pools()
    if job.get("no_loops"):
        loops.forbid(lambda: stop("rule_broken", "ran a loop from code built at run time"))
    try:
        finish("done", _JOBS[job["kind"]](job))
    except Failure as failure:
        finish(failure.status, (failure.detail, failure.line))


_JOBS = {
    "solve": solution.solve,
    "example": solution.example,
    "official": solution.official,
    "key": key.build,
}
