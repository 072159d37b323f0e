"""A queue of calls, which go in batches to the least busy server. Each batch has a thread.

Verdicts are deterministic, so the calls that a failed server held are simply sent again. That
server gets no calls until it has answered a request for its setup.
"""

from __future__ import annotations

import contextlib
import logging
import math
import queue
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future, InvalidStateError
from dataclasses import dataclass, field
from typing import Any

from ...core.differences import described, differences
from ...core.errors import ArraygymError, ConfinementError, GraderError, InputError, UngradableError
from ...core.limits import cpu_limit
from ...replies.turn import OPENED
from .replica import CHANGED, Busy, Replica, TooLarge, Unavailable
from .schemas import Outcome
from .setup import Setup

logger = logging.getLogger("arraygym")

# These three count calls for each of a server's workers.
_ENOUGH = 2
"""While a server holds so many, further calls gather into a batch, since a request costs CPU."""
_BATCH = 8
_MOST_HELD = 32
_PAUSE_SECONDS = 0.5
_LEAST_TRIES = 3
_BUSY_PATIENCE = 20
"""A busy server is waited for so many times longer than one that fails."""
_DEADLINE = 3
"""How many times an answer's time limits a request may go without a result, on its first try."""
_ERRORS = {"input": InputError, "confinement": ConfinementError, "fault": GraderError}


@dataclass(eq=False)
class Call:
    route: str
    row: dict[str, str]
    future: Future[Any] = field(default_factory=Future)
    tried: list[Replica] = field(default_factory=list)
    """The server of each try that has failed."""
    failing_since: dict[type[Unavailable], float] = field(default_factory=dict)


class Dispatcher:
    """Every server must have the first `Setup` that is met.

    `check` may refuse that setup, and `check_task` a task's id under it, with an `InputError`.
    """

    def __init__(
        self,
        replicas: Iterable[Replica],
        setup: Setup | None,
        check: Callable[[Setup], None],
        check_task: Callable[[Setup, str], None],
        workers: int | None,
        retry_seconds: float,
    ) -> None:
        self.setup = setup
        self._replicas = list(replicas)
        self._check = check
        self._check_task = check_task
        self._workers = workers
        self._retry_seconds = retry_seconds
        self._lock = threading.RLock()
        self._queue: deque[Call] = deque()
        self._sent: set[Call] = set()
        self._batches: queue.SimpleQueue[tuple[Replica, list[Call]] | None] = queue.SimpleQueue()
        self._idle_threads = threading.Semaphore(0)
        self._closed = threading.Event()
        self._meeting: Future[None] | None = None
        self._met = False
        self._batch_bytes = math.inf
        self._down_since = math.inf
        """Since when calls have waited while no server works."""

    @property
    def workers(self) -> int:
        return self._workers or sum(replica.workers for replica in self._replicas)

    def submit(self, route: str, row: dict[str, str]) -> Future[Any]:
        with self._lock:
            self._require_open()
            self.meet()
            if not (self._queue or self._sent):
                self._down_since = math.inf
            self._queue.append(call := Call(route, row))
            self._dispatch()
        return call.future

    def perform(self, route: str, row: dict[str, str]) -> Future[Any]:
        """`submit`, for a caller that will wait. A lone call is sent from the caller's thread.

        That spares two switches between threads, which cost an eighth of the client's CPU.
        """
        with self._lock:
            self._require_open()
            up = [replica for replica in self._replicas if replica.up]
            if self._queue or self._sent or not (self._met and up):
                return self.submit(route, row)
            replica, call = max(up, key=lambda r: r.workers), Call(route, row)
            self._down_since = math.inf
            replica.load += 1
            self._sent.add(call)
        self._send(replica, [call])
        return call.future

    def meet(self) -> Future[None]:
        """It is done once the servers have been asked for their setups."""
        with self._lock:
            if self._meeting is None:
                self._require_open()
                self._meeting = Future()
                _in_thread(self._meet, self._meeting)
            return self._meeting

    def prepare(self, task_ids: list[str]) -> None:
        """One try on each server that is up."""
        self._require_open()
        assert self.setup
        for replica in self._replicas:
            if replica.up:
                with contextlib.suppress(Unavailable):
                    replica.prepare(task_ids, self.setup)

    def close(self) -> None:
        with self._lock:
            self._closed.set()
            self._batches.put(None)
            calls = [*self._sent, *self._drain()]
            idle = [replica for replica in self._replicas if not replica.load]
        _fail(calls, GraderError("the grader is closed"))
        for replica in idle:  # The others are closed by the thread of their last batch.
            replica.close()

    def _require_open(self) -> None:
        if self._closed.is_set():
            raise GraderError("the grader is closed")

    def _meet(self, meeting: Future[None]) -> None:
        try:
            self._agree(self._setups())
        except Exception as error:
            with self._lock:
                calls, self._meeting = self._drain(), None
            meeting.set_exception(error)
            _fail(calls, error)
        else:
            meeting.set_result(None)

    def _setups(self) -> dict[Replica, Setup]:
        """Every server is asked, so that a difference shows before anything is graded."""
        end = time.monotonic() + self._retry_seconds
        while True:
            found, failed = {}, {}
            for replica in self._replicas:
                try:
                    found[replica] = replica.setup()
                except Unavailable as failure:
                    failed[replica] = failure
            if found:
                return found
            if time.monotonic() >= end or self._closed.wait(_PAUSE_SECONDS):
                raise failed[self._replicas[0]].error

    def _agree(self, setups: dict[Replica, Setup]) -> None:
        one, first = next(iter(setups.items()))
        if self.setup is None:
            for other, setup in setups.items():
                if setup.fingerprint != first.fingerprint:
                    found = differences((one.url, first.facts()), (other.url, setup.facts()))
                    raise InputError(
                        f"the servers would not give the same verdicts: {described(found)}. "
                        "Set them up alike."
                    )
            self._check(first)
        with self._lock:
            self.setup, self._met = self.setup or first, True
            for replica in self._replicas:
                if replica not in setups:
                    replica.workers = first.workers
                    self._rest(replica, Unavailable(GraderError(f"{replica.url} is not ready")))
            self._dispatch()

    def _dispatch(self) -> None:
        """With the lock held, whenever a call has come or a server has gained room."""
        up = [replica for replica in self._replicas if replica.up]
        while self._met and self._queue and up and not self._closed.is_set():
            tried = self._queue[0].tried
            replica = min(up, key=lambda r: (tried.count(r), (r.load + 1) / r.workers))
            workers = math.ceil(self._workers / len(up)) if self._workers else replica.workers
            full_batch = len(self._queue) >= _BATCH * workers
            if not tried and replica.load >= (_MOST_HELD if full_batch else _ENOUGH) * workers:
                return
            if calls := self._take(min(_BATCH * workers, math.ceil(len(self._queue) / len(up)))):
                replica.load += len(calls)
                self._sent.update(calls)
                self._batches.put((replica, calls))
                if not self._idle_threads.acquire(blocking=False):
                    _in_thread(self._work)

    def _take(self, count: int) -> list[Call]:
        """The first calls, as far as they fit one request. Cancelled ones are dropped."""
        assert self.setup
        calls = [first := self._queue.popleft()]
        room = min(self.setup.max_body_bytes, self._batch_bytes) - _most_bytes(first)
        while self._queue and len(calls) < min(count, self.setup.max_queue):
            call = self._queue[0]
            room -= _most_bytes(call)
            if room < 0 or (call.route, call.tried) != (first.route, first.tried):
                break
            calls.append(self._queue.popleft())
        return [call for call in calls if not call.future.done()]

    def _work(self) -> None:
        """Not an executor's thread, which the process would wait for when it exits."""
        while batch := self._batches.get():
            self._send(*batch)
            self._idle_threads.release()
        self._batches.put(None)

    def _send(self, replica: Replica, calls: list[Call]) -> None:
        waiting = dict(enumerate(calls))
        try:
            self._receive(replica, waiting)
        except Unavailable as failure:
            self._recover(replica, list(waiting.values()), failure)
        except InputError as error:  # This server was met, so it has changed. Others may work.
            self._recover(replica, list(waiting.values()), Unavailable(error))
        except Exception as error:
            _fail(waiting.values(), GraderError(f"a request to {replica.url} failed: {error!r}"))
        except BaseException:  # The caller's own thread was interrupted.
            _fail(waiting.values(), GraderError("the call was interrupted"))
            raise
        finally:
            with self._lock:
                self._release(replica, waiting.values())
                last = self._closed.is_set() and not replica.load
            if last:
                replica.close()

    def _receive(self, replica: Replica, waiting: dict[int, Call]) -> None:
        """Each call that gets a result is taken out of `waiting`."""
        assert self.setup
        for call in waiting.values():
            try:
                self._check_task(self.setup, call.row["task_id"])
            except InputError as error:
                _fail([call], error)
        if all(call.future.done() for call in waiting.values()):
            return
        limits, first = self.setup.limits, waiting[0]
        # One character too many gets the verdict of any more.
        longest = len(OPENED) + limits.reply_chars + 1
        rows = [
            {name: text if name == "task_id" else text[:longest] for name, text in call.row.items()}
            for call in waiting.values()
        ]
        # It doubles, since the server may be working through the queues of other clients.
        deadline = _DEADLINE * (cpu_limit(limits) + limits.sleep_seconds)
        deadline *= 2 ** min(len(first.tried), 4)
        with contextlib.closing(replica.results(first.route, rows, self.setup, deadline)) as lines:
            for line in lines:
                if line:
                    self._finish(replica, waiting.pop(line[0]), line[1])
                if waiting and all(call.future.done() for call in waiting.values()):
                    return  # They were cancelled. Hanging up ends their solutions.

    def _finish(self, replica: Replica, call: Call, result: Outcome) -> None:
        with self._lock:
            self._down_since = math.inf
            if result.error in ("fault", "confinement"):
                call.tried.append(replica)
                if any(other.up and other not in call.tried for other in self._replicas):
                    self._release(replica, [call])
                    return
        if result.error == "ungradable":
            _fail([call], UngradableError(call.row["task_id"], result.detail))
        elif result.error:
            _fail([call], _ERRORS[result.error](result.detail))
        else:
            with contextlib.suppress(InvalidStateError):
                call.future.set_result(result.value())
        with self._lock:
            self._release(replica, [call])

    def _release(self, replica: Replica, calls: Iterable[Call]) -> None:
        """With the lock held. Those that are not done go back to the front of the queue."""
        for call in reversed(list(calls)):
            replica.load -= 1
            self._sent.discard(call)
            if not call.future.done():
                self._queue.appendleft(call)
        self._dispatch()

    def _recover(self, replica: Replica, calls: list[Call], failure: Unavailable) -> None:
        """Fails those of the calls that have been tried for long enough."""
        if isinstance(failure, TooLarge):
            self._batch_bytes = min(self._batch_bytes, sum(map(_most_bytes, calls)) / 2)
            _fail(calls if len(calls) == 1 else [], failure.error)
            return
        now = time.monotonic()
        patience = self._retry_seconds * (_BUSY_PATIENCE if isinstance(failure, Busy) else 1)
        with self._lock:
            self._rest(replica, failure)
        self._give_up_if_all_are_down(failure)
        for call in calls:
            call.tried.append(replica)
            since = call.failing_since.setdefault(type(failure), now)
            if len(call.tried) >= _LEAST_TRIES and now - since >= patience:
                _fail([call], failure.error)

    def _rest(self, replica: Replica, failure: Unavailable) -> None:
        """With the lock held."""
        if replica.up:
            replica.up = False
            _in_thread(self._await_return, replica, failure)

    def _await_return(self, replica: Replica, failure: Unavailable) -> None:
        assert self.setup
        if not isinstance(failure, Busy):
            logger.warning("%s. Trying again.", failure.error)
        while not self._closed.wait(max(failure.wait, _PAUSE_SECONDS)):
            try:
                if (setup := replica.setup()).fingerprint == self.setup.fingerprint:
                    with self._lock:
                        replica.up = True
                        self._dispatch()
                    return
                found = differences(("the first", self.setup.facts()), ("this one", setup.facts()))
                raise InputError(f"{replica.url} {CHANGED}: {described(found)}")
            except Unavailable as again:
                failure = again
            except ArraygymError as error:
                failure = Unavailable(error)
            self._give_up_if_all_are_down(failure)

    def _give_up_if_all_are_down(self, failure: Unavailable) -> None:
        calls, now = [], time.monotonic()
        with self._lock:
            if isinstance(failure, Busy):
                self._down_since = math.inf
            elif not any(replica.up for replica in self._replicas):
                self._down_since = min(self._down_since, now)
                if now - self._down_since >= self._retry_seconds:
                    calls = self._drain()
        _fail(calls, failure.error)

    def _drain(self) -> list[Call]:
        calls, self._queue = list(self._queue), deque()
        return calls


def _in_thread(function: Callable[..., None], *arguments: object) -> None:
    threading.Thread(target=function, args=arguments, name="arraygym-remote", daemon=True).start()


def _most_bytes(call: Call) -> int:
    return 100 + 6 * sum(map(len, call.row.values()))


def _fail(calls: Iterable[Call], error: Exception) -> None:
    for call in calls:
        with contextlib.suppress(InvalidStateError):
            call.future.set_exception(error)
