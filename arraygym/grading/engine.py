"""Requests to the workers, as futures. Equal code is graded once, also while it is in flight.

This is the inside of `Grader`.
"""

from __future__ import annotations

import atexit
import contextlib
import functools
import hashlib
import os
import threading
import weakref
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from typing import Any

from ..core import messages
from ..core.errors import InputError
from ..core.lru import LRU
from ..core.verdict import Verdict
from ..replies import blocks
from ..replies.turn import OPENED
from .pool import Pool, Ticket
from .reasoning import marked
from .settings import Settings

_CACHE_BYTES = 32 << 20
_VERDICT_BYTES = 600
_SHORT_CHARS = 16_000

_engines: weakref.WeakSet[Engine] = weakref.WeakSet()


def plain_id(task_id: object) -> str:
    """A `str` itself, since a subclass such as `np.str_` cannot be sent to a judge."""
    if not isinstance(task_id, str):
        raise InputError(f'a task id is a string such as "numpy/<name>", not {task_id!r}')
    return str.__str__(task_id)


def plain_reply(reply: object) -> str:
    if not isinstance(reply, str | None):
        raise InputError(f"a reply is a string or None, not a {type(reply).__name__}")
    return str.__str__(reply or "")


class Engine:
    def __init__(self, settings: Settings, new_pool: Callable[[Settings], Pool]) -> None:
        self.settings = settings
        self.new_pool = new_pool
        self._closed = False
        self._reset()
        _engines.add(self)

    def _reset(self) -> None:
        """A forked process gets workers of its own, and leaves its parent's alone."""
        self.pool = self.new_pool(self.settings)
        self._lock = threading.Lock()
        self._verdicts: LRU[Verdict] = LRU(_CACHE_BYTES)
        self._in_flight: dict[bytes, Ticket] = {}
        self._waiting: dict[Ticket, set[Future[Any]]] = {}
        if self._closed:
            self.pool.close()

    def close(self) -> None:
        self._closed = True
        self.pool.close()

    def close_soon(self) -> None:
        """For the garbage collector, which may strike while this thread holds a lock."""
        if not self._closed:
            with contextlib.suppress(RuntimeError):  # The interpreter is shutting down.
                threading.Thread(target=self.close, daemon=True).start()

    def grade(self, task_id: str, reply: str | None) -> Future[Verdict]:
        """Cancelling the future stops the answer, unless another future waits for the same."""
        task_id, text = plain_id(task_id), self._as_sent(reply)
        if len(text.removeprefix(OPENED)) > (limit := self.settings.limits.reply_chars):
            unread = f"the reply is longer than the limit of {limit} characters"
            return self.submit(messages.Grade(task_id, "", unread))
        digest = self._digest(task_id, text) if self.settings.cache else None
        return self.submit(messages.Grade(task_id, text), digest)

    def feedback(self, task_id: str, reply: str | None) -> Future[str]:
        task_id, text = plain_id(task_id), self._as_sent(reply)
        text = text if len(text.removeprefix(OPENED)) <= self.settings.limits.reply_chars else ""
        return self.submit(messages.Feedback(task_id, text))

    def run(self, task_id: str, code: str | None) -> Future[str]:
        # One character over the limit is enough for the judge to refuse it.
        text = plain_reply(code)[: self.settings.limits.reply_chars + 1]
        return self.submit(messages.Run(plain_id(task_id), text))

    def _as_sent(self, reply: str | None) -> str:
        """An explicit `reasoning_open` overrules whatever the caller has worked out."""
        text, given = plain_reply(reply), self.settings.reasoning_open
        return text if given is None else marked(text, given)

    def _digest(self, task_id: str, text: str) -> bytes:
        """Replies with equal code share a verdict. No limit holds here, so only short ones do."""
        key: object = text
        if len(text) <= _SHORT_CHARS and self.settings.protocol == "strict":
            key = blocks.split(text)
        return hashlib.blake2b(ascii((task_id, key)).encode(), digest_size=16).digest()

    def submit(self, request: messages.Request, digest: bytes | None = None) -> Future[Any]:
        """`digest` stands for the request in the cache. Without one, it is always performed."""
        future: Future[Any] = Future()
        with self._lock:
            if digest and not self._closed and (verdict := self._verdicts.get(digest)):
                future.set_result(verdict)
                return future
            ticket = self._in_flight.get(digest or b"")
            if ticket is None:
                ticket = Ticket(request, functools.partial(self._finish, digest))
                self.pool.submit(ticket)
                if digest:
                    self._in_flight[digest] = ticket
            self._waiting.setdefault(ticket, set()).add(future)
        future.add_done_callback(functools.partial(self._abandon, digest, ticket))
        return future

    def _finish(
        self, digest: bytes | None, ticket: Ticket, value: Any, error: BaseException | None
    ) -> None:
        with self._lock:
            futures = self._forget(digest, ticket)
            if digest and error is None:
                self._verdicts.put(
                    digest, value, _VERDICT_BYTES + len(value.code) + len(value.detail)
                )
        for future in futures:
            with contextlib.suppress(InvalidStateError):
                future.set_exception(error) if error else future.set_result(value)

    def _abandon(self, digest: bytes | None, ticket: Ticket, future: Future[Any]) -> None:
        if future.cancelled():
            with self._lock:
                futures = self._waiting.get(ticket, set())
                futures.discard(future)
                if not futures:
                    self._forget(digest, ticket)
                    self.pool.cancel(ticket)

    def _forget(self, digest: bytes | None, ticket: Ticket) -> set[Future[Any]]:
        if digest and self._in_flight.get(digest) is ticket:
            del self._in_flight[digest]
        return self._waiting.pop(ticket, set())


_inherited: list[Pool] = []
"""Kept, so that a fork never finalises its parent's processes and sockets."""


def _after_fork() -> None:
    for engine in _engines:
        _inherited.append(engine.pool)
        engine._reset()


@atexit.register
def _close_all() -> None:
    for engine in list(_engines):
        engine.close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
