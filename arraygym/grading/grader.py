"""The public grader."""

from __future__ import annotations

import os
import weakref
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from typing import Literal, TypeVar

from ..core import messages
from ..core.limits import Limits
from ..core.verdict import Verdict
from ..suites.registry import FilePaths, absolute
from .engine import Engine, plain_id, plain_reply
from .local_pool import LocalPool
from .ordering import InOrder
from .pool import Pool, Ticket
from .reasoning import Reply, Run
from .settings import Settings

T = TypeVar("T")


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
        cache: Grade equal code for one task only once, and keep answer keys on disk.
        ds1000: A local DS-1000 file. By default `ARRAYGYM_DS1000`, or else a download.
        tasks: A file of your own tasks, or several. Installed suites need no naming.
        python: Another interpreter, with the graded libraries, to run all task code under.
        allow_unconfined: Where the kernel cannot fully confine, run with as much as it allows.
        reasoning_open: The chat template opens the reasoning in the prompt, so a reply that never
            closes it holds no answer. By default `grade_many` works that out from its batch.
        name_mistakes: Let a wrong answer run on until its verdict can name a known mistake. The
            reward is the same without that, and so a trainer need not wait for it.
        pool: Makes the workers from the settings, where they are not to run on this machine.
    """

    def __init__(
        self,
        *,
        workers: int | None = None,
        protocol: Literal["strict", "official"] = "strict",
        limits: Limits | None = None,
        cache: bool = True,
        ds1000: str | os.PathLike[str] | None = None,
        tasks: FilePaths = None,
        python: str | os.PathLike[str] | None = None,
        allow_unconfined: bool = False,
        reasoning_open: bool | None = None,
        name_mistakes: bool = True,
        pool: Callable[[Settings], Pool] = LocalPool,
    ) -> None:
        settings = Settings(
            workers=workers,
            protocol=protocol,
            limits=Limits() if limits is None else limits,
            cache=cache,
            ds1000=None if ds1000 is None else os.fspath(ds1000),
            tasks=absolute(tasks),
            python=None if python is None else os.fspath(python),
            allow_unconfined=allow_unconfined,
            reasoning_open=reasoning_open,
            name_mistakes=name_mistakes,
        )
        settings.registry.from_files  # noqa: B018  # A faulty task file is reported at once.
        self.__setstate__((settings, pool))

    def __getstate__(self) -> tuple[Settings, Callable[[Settings], Pool]]:
        return self.settings, self._engine.new_pool

    def __setstate__(self, state: tuple[Settings, Callable[[Settings], Pool]]) -> None:
        self._engine = Engine(*state)
        weakref.finalize(self, self._engine.close_soon).atexit = False

    @property
    def settings(self) -> Settings:
        """The options that this grader was made with."""
        return self._engine.settings

    @property
    def workers(self) -> int:
        """About how many answers it works on at once."""
        return self._engine.pool.size

    def submit(self, task_id: str, reply: str | None) -> Future[Verdict]:
        """Start grading, and return at once. Cancelling the future ends the solution."""
        return self._engine.grade(task_id, reply)

    def grade(self, task_id: str, reply: str | None) -> Verdict:
        return awaited(self.submit(task_id, reply))

    def grade_many(self, pairs: Iterable[tuple[str, str | None]]) -> list[Verdict]:
        """Grade `(task_id, reply)` pairs in parallel, and return the verdicts in their order.

        Unless `reasoning_open` is set, all are read first, and taken for replies to one template.
        """
        if self.settings.reasoning_open is None:
            listed = list(pairs)
            texts = Run().mark([Reply(plain_reply(reply)) for _, reply in listed], None)
            pairs = zip((task_id for task_id, _ in listed), texts, strict=True)
        with InOrder(((None, self.submit(*pair)) for pair in pairs), self.workers) as graded:
            return [future.result() for _, future in graded]

    async def agrade(self, task_id: str, reply: str | None) -> Verdict:
        """Like `grade`, without blocking the event loop. Cancelling it ends the solution."""
        import asyncio

        return await asyncio.wrap_future(self.submit(task_id, reply))

    def feedback(self, task_id: str, reply: str | None) -> str:
        """What a reply does on the prompt's example. Unlike a verdict, a policy may see it."""
        return awaited(self._engine.feedback(task_id, reply))

    def run(self, task_id: str, code: str | None) -> str:
        """Run code after the prompt's set-up, and return what a console would show.

        That is what it prints, the value of a last expression, `result` if it is set, and any
        error, in at most 5,000 characters. A policy may see it. Each call starts afresh.
        """
        return awaited(self._engine.run(task_id, code))

    def prepare(self, task_ids: Iterable[str]) -> None:
        """Build these tasks' answer keys in the background, whenever no answer is waiting.

        Without any, it only starts a worker. An unknown id raises `InputError`. Any other fault is
        raised when the task is graded.
        """
        registry = self.settings.registry
        given = [task_ids] if isinstance(task_ids, str) else task_ids
        ids = dict.fromkeys(plain_id(registry.entry(i).id) for i in given)
        requests: list[messages.Request] = [*map(messages.Prepare, ids)]
        for request in requests or [messages.Describe(ready=False)]:
            self._engine.pool.submit(Ticket(request, lambda *_: None, background=True))

    def inspect(
        self, task_id: str, *, results: bool = False, mutants: bool = False
    ) -> Future[messages.TaskFacts]:
        """What `arraygym check` needs to know of a task. It raises if that cannot be graded."""
        return self._engine.submit(messages.Inspect(plain_id(task_id), results, mutants))

    def describe(self, *, ready: bool = False) -> messages.Machine:
        """The `versions` of the graded libraries, and `unconfinable`, a reason or None.

        With `ready`, raise `ConfinementError` now if grading would.
        """
        machine: messages.Machine = awaited(self._engine.submit(messages.Describe(ready)))
        return machine

    def close(self) -> None:
        """End the workers. Answers still under way raise `GraderError`."""
        self._engine.close()

    def __enter__(self) -> Grader:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def awaited(future: Future[T]) -> T:
    """An interruption of the wait ends the work too."""
    try:
        return future.result()
    finally:
        future.cancel()
