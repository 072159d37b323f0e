"""The public grader."""

from __future__ import annotations

import os
import weakref
from collections import deque
from collections.abc import Iterable
from concurrent.futures import Future
from typing import Any, Literal

from .engine import Engine
from .limits import Limits
from .settings import Settings
from .verdict import Verdict


class Grader:
    """Grades replies in warm, confined workers, which start when they are first needed.

    Whatever a reply's code does is a `Verdict`. An unknown id raises `InputError`, a task that
    cannot be graded here `UngradableError`, and a lasting fault `GraderError`.

    One grader serves any number of threads and event loops, and keeps working after a fork.
    Pickling it copies its settings, not its workers.

    Args:
        workers: The most answers that run at once. By default, the usable cores.
        protocol: `"official"` reproduces DS-1000, faults included, and is unfit for training.
            The project's own suites are always graded strictly.
        limits: What one answer may use.
        cache: Grade equal code for one task only once.
        ds1000: A local DS-1000 file. By default `ARRAYGYM_DS1000`, or else a download.
        python: Another interpreter, with the graded libraries, to run all task code under.
        allow_unconfined: Where the kernel cannot confine, run with process limits only.
    """

    def __init__(
        self,
        *,
        workers: int | None = None,
        protocol: Literal["strict", "official"] = "strict",
        limits: Limits | None = None,
        cache: bool = True,
        ds1000: str | os.PathLike[str] | None = None,
        python: str | os.PathLike[str] | None = None,
        allow_unconfined: bool = False,
    ) -> None:
        self.__setstate__(
            Settings(
                workers=workers,
                protocol=protocol,
                limits=Limits() if limits is None else limits,
                cache=cache,
                ds1000=None if ds1000 is None else os.fspath(ds1000),
                python=None if python is None else os.fspath(python),
                allow_unconfined=allow_unconfined,
            )
        )

    def __getstate__(self) -> Settings:
        return self._engine.settings

    def __setstate__(self, settings: Settings) -> None:
        self._engine = Engine(settings)
        weakref.finalize(self, self._engine.close_soon).atexit = False

    def grade(self, task_id: str, reply: str | None) -> Verdict:
        future = self._engine.grade(task_id, reply)
        try:
            return future.result()
        finally:
            future.cancel()

    def grade_many(self, pairs: Iterable[tuple[str, str | None]]) -> list[Verdict]:
        """Grade `(task_id, reply)` pairs in parallel, and return the verdicts in their order."""
        unfinished: deque[tuple[None, Future[Any]]] = deque()
        jobs = ((None, self._engine.grade(task_id, reply)) for task_id, reply in pairs)
        try:
            return [future.result() for _, future in self._engine.in_order(jobs, unfinished)]
        finally:
            for _, future in unfinished:
                future.cancel()

    async def agrade(self, task_id: str, reply: str | None) -> Verdict:
        """Like `grade`, without blocking the event loop. Cancelling it ends the solution."""
        import asyncio

        return await asyncio.wrap_future(self._engine.grade(task_id, reply))

    def close(self) -> None:
        """End the workers. Answers still under way raise `GraderError`."""
        self._engine.close()

    def __enter__(self) -> Grader:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
