"""Requests to the workers, as futures. Equal code is graded once, also while it is in flight.

This is the inside of `Grader`, and what the command line and the environments call.
"""

from __future__ import annotations

import atexit
import contextlib
import functools
import hashlib
import marshal
import os
import threading
import weakref
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, InvalidStateError
from typing import Any, TypeVar

from . import suites
from .errors import InputError
from .extract import blocks as extraction
from .lru import LRU
from .pool import Job, Pool
from .settings import Settings
from .verdict import Verdict

T = TypeVar("T")

_CACHE_BYTES = 32 << 20
_VERDICT_BYTES = 600
_MAX_HELD_BACK = 50_000
"""Finished answers that may wait, for order's sake, behind a slow one."""

_engines: weakref.WeakSet[Engine] = weakref.WeakSet()


class Engine:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._closed = False
        self._reset()
        _engines.add(self)

    def _reset(self) -> None:
        """A forked process gets workers of its own, and leaves its parent's alone."""
        self._pool = Pool(self.settings)
        self._lock = threading.Lock()
        self._verdicts: LRU[Verdict] = LRU(_CACHE_BYTES)
        self._in_flight: dict[bytes, Job] = {}
        self._waiting: dict[Job, set[Future[Any]]] = {}
        if self._closed:
            self._pool.close()

    def close(self) -> None:
        self._closed = True
        self._pool.close()

    def close_soon(self) -> None:
        """For the garbage collector, which may strike while this thread holds a lock."""
        if not self._closed:
            with contextlib.suppress(RuntimeError):  # The interpreter is shutting down.
                threading.Thread(target=self.close, daemon=True).start()

    def grade(self, task_id: str, reply: str | None) -> Future[Verdict]:
        """Cancelling the future stops the answer, unless another future waits for the same."""
        blocks = self._blocks(task_id, reply, official=self.settings.protocol == "official")
        if isinstance(blocks, str):
            return self._submit({"op": "grade", "id": task_id, "blocks": (), "why": blocks}, None)
        key = None
        if self.settings.cache:
            key = hashlib.blake2b(marshal.dumps((task_id, blocks), 0), digest_size=16).digest()
        return self._submit({"op": "grade", "id": task_id, "blocks": blocks}, key)

    def feedback(self, task_id: str, reply: str | None) -> Future[str]:
        """What the policy may be told about a reply: only what it does on the visible example."""
        blocks = self._blocks(task_id, reply, official=False)
        blocks = () if isinstance(blocks, str) else blocks
        return self._submit({"op": "feedback", "id": task_id, "blocks": blocks}, None)

    def is_exact(self, task_id: str, reply: str) -> Future[bool]:
        """Whether a reply's results are the reference's very own, whatever the checker says."""
        return self._submit({"op": "exact", "id": task_id, "blocks": extraction.split(reply)}, None)

    def inspect(self, task_id: str, *, results: bool = False) -> Future[dict[str, Any]]:
        """The `cases` that are graded, `literal_passes`, and on request the encoded `results`."""
        return self._submit({"op": "results" if results else "inspect", "id": task_id}, None)

    def warm(self, set_ups: Iterable[str]) -> None:
        """Start importing what these set-ups need, while the workers get on with other tasks."""
        self._submit({"op": "warm", "set_ups": sorted(set(set_ups))}, None)

    def describe(self, *, ready: bool = False) -> dict[str, Any]:
        """The `versions` of the graded libraries, and `unconfinable`, a reason or None.

        With `ready`, raise `ConfinementError` now if grading would.
        """
        description: dict[str, Any] = self._submit(
            {"op": "describe", "ready": ready}, None
        ).result()
        return description

    def in_order(
        self, jobs: Iterable[tuple[T, Future[Any]]], unfinished: deque[tuple[T, Future[Any]]]
    ) -> Iterator[tuple[T, Future[Any]]]:
        """Yield each job once it is done, drawing on `jobs` only as the workers need more.

        Jobs not yet yielded are in `unfinished`, for the caller to save or cancel if it stops.
        """
        room = threading.Semaphore(8 * self._pool.size)
        for job in jobs:
            unfinished.append(job)
            job[1].add_done_callback(lambda _: room.release())
            while unfinished and (unfinished[0][1].done() or len(unfinished) > _MAX_HELD_BACK):
                unfinished[0][1].exception()
                yield unfinished.popleft()
            room.acquire()
        while unfinished:
            unfinished[0][1].exception()
            yield unfinished.popleft()

    def _blocks(
        self, task_id: str, reply: str | None, *, official: bool
    ) -> tuple[extraction.Block, ...] | str:
        """The reply's code, or why it is not read."""
        if not isinstance(task_id, str):
            raise InputError(f'a task id is a string such as "ds1000/300", not {task_id!r}')
        if not isinstance(reply, str | None):
            raise InputError(f"a reply is a string or None, not a {type(reply).__name__}")
        if len(reply or "") > (limit := self.settings.limits.reply_chars):
            return f"the reply is longer than the limit of {limit} characters"
        if official and task_id.startswith(suites.DS1000_PREFIX):
            return ((extraction.official_code(reply or ""), True),)
        return extraction.split(reply or "")

    def _submit(self, request: dict[str, Any], key: bytes | None) -> Future[Any]:
        future: Future[Any] = Future()
        with self._lock:
            if key and not self._closed and (verdict := self._verdicts.get(key)):
                future.set_result(verdict)
                return future
            job = self._in_flight.get(key or b"")
            if job is None:
                job = Job(request, functools.partial(self._finish, key))
                self._pool.submit(job)
                if key:
                    self._in_flight[key] = job
            self._waiting.setdefault(job, set()).add(future)
        future.add_done_callback(functools.partial(self._abandon, key, job))
        return future

    def _finish(self, key: bytes | None, job: Job, value: Any, error: BaseException | None) -> None:
        if error is None and job.request["op"] == "grade":
            why = job.request.get("why")
            value = Verdict("no_code", why) if why else Verdict(**value)
        with self._lock:
            futures = self._forget(key, job)
            if key and error is None:
                self._verdicts.put(key, value, _VERDICT_BYTES + len(value.code) + len(value.detail))
        for future in futures:
            with contextlib.suppress(InvalidStateError):
                future.set_exception(error) if error else future.set_result(value)

    def _abandon(self, key: bytes | None, job: Job, future: Future[Any]) -> None:
        if future.cancelled():
            with self._lock:
                futures = self._waiting.get(job, set())
                futures.discard(future)
                if not futures:
                    self._forget(key, job)
                    self._pool.cancel(job)

    def _forget(self, key: bytes | None, job: Job) -> set[Future[Any]]:
        if key and self._in_flight.get(key) is job:
            del self._in_flight[key]
        return self._waiting.pop(job, set())


_inherited: list[Pool] = []
"""Kept, so that a fork never finalises its parent's processes and sockets."""


def _after_fork() -> None:
    for engine in _engines:
        _inherited.append(engine._pool)
        engine._reset()


@atexit.register
def _close_all() -> None:
    for engine in list(_engines):
        engine.close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
