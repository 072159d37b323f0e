"""The inside of `RemoteGrader`: a queue of calls, and threads that send them in batches.

A thread takes the calls that are waiting to the least busy server, and finishes each as its row
arrives. Verdicts are deterministic, so the calls that a failed server held are simply sent again.
"""

from __future__ import annotations

import contextlib
import json
import logging
import math
import random
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future, InvalidStateError
from dataclasses import dataclass, field
from typing import Any

from ..core.errors import ArraygymError, GraderError, InputError
from .remote_http import Line, Retry, Server
from .remote_setup import Setup, differences

logger = logging.getLogger("arraygym")

SETUP = "/setup"
_ROWS = {"/grade": "answers", "/feedback": "answers", "/run": "calls", "/inspect": "tasks"}
_LEAST_THREADS = 16
_LARGEST_BATCH = 256
_FIRST_PAUSE_SECONDS = 0.1
_LONGEST_PAUSE_SECONDS = 4.0
_BUSY_PATIENCE = 20
"""A server whose queue is full is working, and is waited for so many times longer."""
_LEAST_TRIES = 3
_LINGER_SECONDS = 0.05
"""While the servers have enough to do, calls gather for up to so long. A request costs CPU."""


@dataclass
class _Tries:
    count: int = 0
    first: float = math.inf

    def add(self, now: float) -> float:
        """For how long they have gone on. It is negative while they are too few to give up."""
        self.count, self.first = self.count + 1, min(self.first, now)
        return now - self.first if self.count >= _LEAST_TRIES else -1.0


@dataclass(eq=False)
class Call:
    route: str
    row: dict[str, Any]
    read: Callable[[dict[str, Any]], Any]
    """Makes the future's value of the row that comes back, or raises."""
    future: Future[Any] = field(default_factory=Future)
    batch: _Batch | None = None
    failed: _Tries = field(default_factory=_Tries)
    refused: _Tries = field(default_factory=_Tries)


@dataclass(eq=False)
class _Replica:
    server: Server
    workers: int = 0
    """0 until it has said."""
    batch_size: int = _LARGEST_BATCH
    load: int = 0
    failures: int = 0
    paused_until: float = 0.0


@dataclass(eq=False)
class _Batch:
    replica: _Replica
    calls: list[Call]
    """Without any, the server is only asked whether it is back."""
    answered: int = 0
    line: Line = field(default_factory=Line)


class Dispatcher:
    """`check` may refuse the first `Setup` that is met. Every server must then have that one."""

    def __init__(
        self,
        servers: Iterable[Server],
        setup: Setup | None,
        check: Callable[[Setup], None],
        workers: int | None,
        retry_seconds: float,
    ) -> None:
        self.setup = setup
        self._replicas = [_Replica(server) for server in servers]
        self._check = check
        self._workers = workers
        self._retry_seconds = retry_seconds
        self._changed = threading.Condition(lock := threading.RLock())
        self._lingerer = threading.Condition(lock)
        self._queue: deque[Call] = deque()
        self._batches: set[_Batch] = set()
        self._threads = 0
        self._under_way = 0
        """Calls that have been sent, and have no row yet."""
        self._lingering = False
        self._met = self._closed = False
        self._failing_since = math.inf
        """Since when no server has answered."""

    @property
    def workers(self) -> int:
        usual = self.setup.workers if self.setup else 1
        return self._workers or sum(replica.workers or usual for replica in self._replicas)

    def submit(self, call: Call) -> Future[Any]:
        with self._changed:
            if self._closed:
                raise GraderError("the grader is closed")
            if not (self._queue or self._batches):
                self._failing_since = math.inf
            self._queue.append(call)
            self._wake()
        call.future.add_done_callback(lambda _: self._abandon(call))
        return call.future

    def tell_all(self, route: str, body: dict[str, Any]) -> None:
        """One try on each server that is up. An error that a retry might mend is dropped."""
        assert self.setup
        for replica in self._replicas:
            if not replica.failures:
                with contextlib.suppress(Retry):
                    list(replica.server.rows(Line(), route, _encoded(body), self.setup))

    def close(self) -> None:
        with self._changed:
            self._closed = True
            batches, calls = list(self._batches), self._take_all()
            self._changed.notify_all()
        for batch in batches:
            batch.line.hang_up()
            calls += batch.calls
        _fail(calls, GraderError("the grader is closed"))
        for replica in self._replicas:
            replica.server.close()

    def _saturated(self) -> bool:
        return self._under_way > 2 * self.workers and len(self._queue) < 8 * self.workers

    def _wake(self) -> None:
        if self._lingering:
            if not self._saturated():
                self._lingerer.notify()
            return
        # Each busy thread has an answer at a server, so this many keep every worker there busy.
        if len(self._batches) == self._threads < max(_LEAST_THREADS, 2 * self.workers):
            threading.Thread(target=self._work, name="arraygym-remote", daemon=True).start()
            self._threads += 1
        self._changed.notify()

    def _take_all(self) -> list[Call]:
        calls, self._queue = list(self._queue), deque()
        return calls

    def _abandon(self, call: Call) -> None:
        """Hanging up ends a batch on the server, so it waits until the rest of it is done."""
        batch = call.batch if call.future.cancelled() else None
        if batch and all(other.future.done() for other in batch.calls):
            batch.line.hang_up()

    def _work(self) -> None:
        while batch := self._next():
            try:
                self._perform(batch)
            except Retry as retry:
                if not batch.line.hung_up:
                    _fail(self._back_off(batch, retry), retry.error)
            except ArraygymError as error:
                _fail(batch.calls, error)
            with self._changed:
                self._batches.discard(batch)
                self._under_way -= len(batch.calls) - batch.answered
                batch.replica.load -= len(batch.calls) or 1
                for call in reversed(batch.calls):
                    call.batch = None
                    if not call.future.done():
                        self._queue.appendleft(call)
            del batch
        for replica in self._replicas:
            replica.server.close()

    def _perform(self, batch: _Batch) -> None:
        try:
            if not self._met:
                self._meet(batch)
            elif batch.calls:
                self._send(batch)
            else:
                self._probe(batch)
        except Retry:
            raise
        except InputError as error:
            # At first this is the user's mistake. Later it is one server's, and others may work.
            raise (Retry(error) if self._met else error) from None
        except Exception as error:
            unreadable = f"{batch.replica.server.url} gave an unreadable response ({error!r:.80})"
            raise Retry(GraderError(unreadable)) from None

    def _next(self) -> _Batch | None:
        with self._changed:
            lingered = False
            while not self._closed:
                while self._queue and self._queue[0].future.done():
                    self._queue.popleft()
                if not self._queue or (self._batches and not self._met) or self._lingering:
                    self._changed.wait()
                    lingered = False
                elif self._saturated() and not lingered:
                    self._lingering = lingered = True
                    self._lingerer.wait(_LINGER_SECONDS)
                    self._lingering = False
                elif batch := self._choose():
                    batch.replica.load += len(batch.calls) or 1
                    self._under_way += len(batch.calls)
                    self._batches.add(batch)
                    if self._queue:
                        self._wake()
                    return batch
                else:
                    self._changed.wait(_FIRST_PAUSE_SECONDS / 2)
        return None

    def _choose(self) -> _Batch | None:
        now = time.monotonic()
        awake = [replica for replica in self._replicas if replica.paused_until <= now]
        if doubtful := next((r for r in awake if r.failures and not r.load), None):
            # It may hang. While another server works, no call is risked on finding that out.
            if self._met and not all(replica.failures for replica in self._replicas):
                return _Batch(doubtful, [])
            return self._batch(doubtful, 1)
        if not (working := [replica for replica in awake if not replica.failures]):
            return None
        replica = min(working, key=lambda r: (r.load + 1) / (r.workers or 1))
        return self._batch(replica, math.ceil(len(self._queue) / len(working)))

    def _batch(self, replica: _Replica, share: int) -> _Batch:
        batch = _Batch(replica, [self._queue.popleft()])
        size = min(share, replica.batch_size, 8 * max(replica.workers, 1))
        if self.setup:
            room = self.setup.max_body_bytes - _most_bytes(batch.calls[0])
            size, route = min(size, self.setup.max_queue), batch.calls[0].route
            while len(batch.calls) < size and self._queue and self._queue[0].route == route:
                if (room := room - _most_bytes(self._queue[0])) < 0:
                    break
                if not (call := self._queue.popleft()).future.done():
                    batch.calls.append(call)
        for call in batch.calls:
            call.batch = batch
        return batch

    def _meet(self, batch: _Batch) -> None:
        """Ask every server for its setup, so that a difference shows before anything is graded."""
        found: list[tuple[str, Setup]] = []
        for replica in self._replicas:
            try:
                setup = replica.server.setup(batch.line)
            except Retry as retry:
                if batch.line.hung_up:
                    raise
                with self._changed:
                    self._pause(replica, retry)
                if replica is batch.replica:
                    own = retry
                continue
            found.append((replica.server.url, setup))
            replica.workers = setup.workers
            self._answered(replica)
        if not found:
            raise own
        first_url, first = found[0]
        if self.setup is None:
            for url, setup in found:
                if setup.fingerprint != first.fingerprint:
                    raise InputError(
                        f"{first_url} and {url} would not give the same verdicts: "
                        f"{differences(first, setup)}. Set them up alike."
                    )
            self._check(first)
            self.setup = first
        self._met = True

    def _probe(self, batch: _Batch) -> None:
        assert self.setup
        server = batch.replica.server
        if (setup := server.setup(batch.line)).fingerprint != self.setup.fingerprint:
            raise InputError(f"{server.url} has changed: {differences(self.setup, setup)}")
        batch.replica.workers = setup.workers
        self._answered(batch.replica)

    def _send(self, batch: _Batch) -> None:
        replica, calls, route = batch.replica, batch.calls, batch.calls[0].route
        assert self.setup
        if route == SETUP:
            for call in calls:
                _finish(call, {})
        if all(call.future.done() for call in calls):
            return
        # One character too many gets the same verdict as any more do.
        longest = self.setup.limits.reply_chars + 1
        rows = [
            {name: text if name == "task_id" else text[:longest] for name, text in call.row.items()}
            for call in calls
        ]
        body = _encoded({_ROWS[route]: rows})
        if len(body) > self.setup.max_body_bytes:
            refusal = f"{len(body)} bytes are more than the server's --max-body-bytes"
            raise Retry(GraderError(refusal), 413)
        with contextlib.closing(replica.server.rows(batch.line, route, body, self.setup)) as lines:
            for row in lines:
                self._answered(replica)
                _finish(calls[row["index"]], row)
                with self._changed:
                    batch.answered += 1
                    self._under_way -= 1
                    if self._lingering:
                        self._wake()
                if batch.answered < len(calls) and all(call.future.done() for call in calls):
                    return
        if batch.answered < len(calls):
            raise Retry(GraderError(f"{replica.server.url} broke off its response"))
        replica.batch_size = min(replica.batch_size + 1, _LARGEST_BATCH)

    def _answered(self, replica: _Replica) -> None:
        replica.failures, self._failing_since = 0, math.inf

    def _pause(self, replica: _Replica, retry: Retry) -> None:
        now = time.monotonic()
        if replica.paused_until <= now and retry.status != 429:
            replica.failures += 1
            if replica.failures == 1:
                logger.warning("%s. Trying again.", retry.error)
        pause = _FIRST_PAUSE_SECONDS * 2 ** min(replica.failures, 10)
        pause = max(retry.wait, min(pause, _LONGEST_PAUSE_SECONDS))
        # Clients that failed together must not all come back together.
        replica.paused_until = max(replica.paused_until, now + pause * _jitter.uniform(1, 1.25))

    def _back_off(self, batch: _Batch, retry: Retry) -> list[Call]:
        """Returns the calls to give up on."""
        replica, now = batch.replica, time.monotonic()
        with self._changed:
            if retry.status in (413, 429):
                replica.batch_size = max(1, len(batch.calls) // 2)
            if retry.status == 413:
                return batch.calls if len(batch.calls) == 1 else []
            if retry.status == 429:
                self._answered(replica)
            self._pause(replica, retry)
            if retry.status == 429:
                patience = self._retry_seconds * _BUSY_PATIENCE
                return [call for call in batch.calls if call.refused.add(now) >= patience]
            if all(other.failures for other in self._replicas):
                self._failing_since = min(self._failing_since, now)
                if now - self._failing_since >= self._retry_seconds:
                    self._failing_since = math.inf
                    return batch.calls + self._take_all()
            # One call may also fail for ever while others succeed, as when a proxy rejects it.
            return [call for call in batch.calls if call.failed.add(now) >= self._retry_seconds]


_jitter = random.SystemRandom()
"""A trainer's own random state is left alone."""


def _encoded(body: dict[str, Any]) -> bytes:
    return json.dumps(body, ensure_ascii=False).encode(errors="surrogatepass")


def _most_bytes(call: Call) -> int:
    return 100 + 6 * sum(map(len, call.row.values()))


def _finish(call: Call, row: dict[str, Any]) -> None:
    with contextlib.suppress(InvalidStateError):
        try:
            call.future.set_result(call.read(row))
        except ArraygymError as error:
            call.future.set_exception(error)


def _fail(calls: Iterable[Call], error: Exception) -> None:
    for call in calls:
        with contextlib.suppress(InvalidStateError):
            call.future.set_exception(error)
