"""A pool whose workers are Ray actors, each with one core and one warm grader.

Code is extracted, cached and put in order on the driver, just as it is locally. Only the pool
differs: each actor has a thread here, which takes batches from one queue and replaces the actor if
it dies. Verdicts are deterministic, so the answers that it held are simply graded again.
"""

from __future__ import annotations

import contextlib
import logging
import math
import queue
import signal
import socket
import threading
import time
from collections import deque
from concurrent.futures import Future
from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit

from .. import __version__
from ..core import messages
from ..core.differences import described, differences
from ..core.errors import ArraygymError, GraderError, InputError
from ..core.task import Program
from ..core.verdict import REWARD_VERSION
from ..grading.local_pool import LocalPool
from ..grading.pool import ATTEMPTS, Ticket
from ..grading.settings import Settings

try:
    import ray
except ImportError:
    raise InputError('--ray needs Ray. Install the "ray" extra.') from None

logger = logging.getLogger("arraygym")

_BATCH = 16
_BATCH_SECONDS = 0.5
"""After this long, an actor hands back the answers that it has not begun."""
_ANSWER_SECONDS = 5
_CONNECT_SECONDS = 30

Outcome = tuple[Any, BaseException | None]


Parcel = tuple[messages.Request, Program | None]
"""A request, with its task's program unless the nodes can rebuild that from its id."""


class _Actor:
    """The side that runs on the nodes."""

    def start(self, settings: Settings) -> Outcome:
        """What a verdict row records about this node."""
        self._outcomes: queue.SimpleQueue[Outcome] = queue.SimpleQueue()
        self._busy = False
        self._sent: Program | None = None
        try:
            # Made anew, so that its interpreter is looked for on this node.
            own = replace(settings)
            self._pool = LocalPool(own, lambda i: self._sent or own.registry.task(i).program)
            ((machine, error),) = self.perform(((messages.Describe(ready=True), None),))
        except InputError as raised:
            error = raised
        node = socket.gethostname()
        if error:
            kind = type(error) if isinstance(error, ArraygymError) else GraderError
            return None, kind(f"on the node {node}: {error}")
        facts = {**_release(), **machine.versions}
        return (node, {**facts, "confinement": machine.backend}), None

    def perform(self, requests: tuple[Parcel, ...]) -> tuple[Outcome, ...]:
        """The outcomes of the first requests. If any is left, the next one is still running."""
        deadline = time.monotonic() + _BATCH_SECONDS
        outcomes: list[Outcome] = []
        for request, program in requests:
            if not self._busy:
                self._sent = program
                self._pool.submit(Ticket(request, lambda _, *outcome: self._outcomes.put(outcome)))
                self._busy = True
            wait = max(0, deadline - time.monotonic()) if len(requests) > 1 else None
            try:
                outcomes.append(self._outcomes.get(timeout=wait))
            except queue.Empty:
                break
            self._busy = False
        return tuple(outcomes)

    def close(self) -> None:
        self._pool.close()


class RayPool:
    """`settings.workers` is the number of actors. The cluster is joined at the first request."""

    def __init__(self, settings: Settings, *, address: str) -> None:
        self.size = _BATCH // 4
        self._settings = settings
        self._address = address
        self._own_connection = False
        # The second slot lets `close` in while an answer is running.
        self._class: Any = ray.remote(_Actor).options(num_cpus=1, max_concurrency=2)
        self._changed = threading.Condition()
        self._queue: deque[Ticket] = deque()
        self._deaths: dict[Ticket, int] = {}
        """Every unfinished ticket, with the number of actors that died holding it."""
        self._ready: dict[Any, bool] = {}
        """Every actor, and whether it has started."""
        self._first: tuple[str, dict[str, Any]] | None = None
        self._ended: BaseException | None = None
        self._reminder = threading.Timer(_CONNECT_SECONDS, self._remind)
        self._reminder.daemon = True
        self._threads: list[threading.Thread] = []

    def _start(self) -> None:
        if not ray.is_initialized():
            _connect(self._address)
            self._own_connection = True
        actors = self._settings.workers or int(ray.cluster_resources().get("CPU", 0))
        if not actors:
            raise InputError(
                f"--ray {self._address}: the cluster has no CPU. If it scales on demand, "
                "say how many to ask for with --workers N."
            )
        # Eight requests are kept under way for each of `size`: here, two batches an actor.
        self.size = actors * _BATCH // 4
        self._reminder.start()
        self._threads = [threading.Thread(target=self._work, daemon=True) for _ in range(actors)]
        for thread in self._threads:
            thread.start()

    def submit(self, ticket: Ticket) -> None:
        if ticket.background:  # Any actor may get a task's answers, so none can prepare for them.
            return
        with self._changed:
            if self._ended:
                raise self._ended
            if not self._threads:
                self._start()
            self._deaths[ticket] = 0
            self._queue.append(ticket)
            self._changed.notify()

    def cancel(self, ticket: Ticket) -> None:
        with self._changed:
            self._deaths.pop(ticket, None)

    def close(self) -> None:
        self._reminder.cancel()
        self._end(GraderError("the grader is closed"))
        with self._changed:
            actors, self._ready = self._ready, {}
        if closing := [actor.close.remote() for actor, ready in actors.items() if ready]:
            ray.wait(closing, num_returns=len(closing), timeout=_ANSWER_SECONDS)
        for actor in actors:
            ray.kill(actor)
        deadline = time.monotonic() + _ANSWER_SECONDS
        for thread in self._threads:
            thread.join(max(0, deadline - time.monotonic()))
        # While it is connected, Ray may print a late notice at any moment.
        if self._own_connection:
            self._own_connection = False
            ray.shutdown()

    def _work(self) -> None:
        try:
            while actor := self._new_actor():
                self._serve(actor)
        except ArraygymError as error:
            self._end(error)
        except Exception as error:
            self._end(GraderError(f"Ray failed: {_last_line(error)}"))

    def _new_actor(self) -> Any:
        opted_in = self._settings.for_judge().allow_unconfined
        theirs = replace(self._settings, workers=1, tasks=(), allow_unconfined=opted_in)
        for _ in range(ATTEMPTS):
            with self._changed:
                if self._ended:
                    return None
                actor = self._class.remote()
                self._ready[actor] = False
            try:
                found, error = ray.get(actor.start.remote(theirs))
            except ray.exceptions.RayError as raised:
                fault = _last_line(raised)
                self._discard(actor)
                continue
            with self._changed:
                if actor in self._ready:
                    self._ready[actor] = True
                first = self._first = self._first or found
            if error:
                raise error
            release = {name: found[1].get(name) for name in _release()}
            _require_equal((found[0], release), ("the driver", _release()))
            _require_equal(found, first)
            return actor
        raise GraderError(
            f"a Ray actor failed to start {ATTEMPTS} times ({fault}). "
            f"Every node needs arraygym {__version__}."
        )

    def _serve(self, actor: Any) -> None:
        """Returns when the actor has died, or the pool has ended."""
        while batch := self._next_batch():
            try:
                while batch:
                    requests = tuple(self._parcel(ticket.request) for ticket in batch)
                    outcomes = ray.get(actor.perform.remote(requests))
                    left = batch[len(outcomes) :]
                    self._put_back(left[1:])
                    for ticket, outcome in zip(batch, outcomes, strict=False):
                        self._finish(ticket, *outcome)
                    batch = left[:1]
            except (ray.exceptions.RayActorError, ray.exceptions.OutOfMemoryError) as error:
                self._discard(actor)
                self._retry(batch, error)
                return

    def _parcel(self, request: messages.Request) -> Parcel:
        if isinstance(request, messages.TaskRequest):
            suite = self._settings.registry.owner(request.task_id)
            if not suite.bundled:
                return request, suite.task(request.task_id).program
        return request, None

    def _next_batch(self) -> list[Ticket]:
        with self._changed:
            while not self._ended:
                share = min(_BATCH, math.ceil(len(self._queue) / len(self._ready)))
                taken = [self._queue.popleft() for _ in range(share)]
                if batch := [ticket for ticket in taken if ticket in self._deaths]:
                    return batch
                if not self._queue:
                    self._changed.wait()
        return []

    def _retry(self, tickets: list[Ticket], error: Exception) -> None:
        with self._changed:
            if self._ended:
                return
            for ticket in tickets:
                if ticket in self._deaths:
                    self._deaths[ticket] += 1
                    if self._deaths[ticket] == ATTEMPTS:
                        raise GraderError(
                            f"{ATTEMPTS} Ray actors in a row died on the same answers: "
                            f"{_last_line(error)}"
                        )
        logger.warning("A Ray actor died. Its answers are graded again.")
        self._put_back(tickets)

    def _put_back(self, tickets: list[Ticket]) -> None:
        with self._changed:
            self._queue.extendleft(reversed(tickets))
            self._changed.notify(len(tickets))

    def _finish(self, ticket: Ticket, value: Any, error: BaseException | None) -> None:
        with self._changed:
            if self._deaths.pop(ticket, None) is None:
                return
        ticket.finish(ticket, value, error)

    def _discard(self, actor: Any) -> None:
        with self._changed:
            self._ready.pop(actor, None)
        ray.kill(actor)

    def _end(self, error: BaseException) -> None:
        with self._changed:
            self._ended = self._ended or error
            tickets = list(self._deaths)
            self._changed.notify_all()
        for ticket in tickets:
            self._finish(ticket, None, self._ended)

    def _remind(self) -> None:
        if self._first is None:
            logger.warning("No actor has started yet. Waiting for a free CPU on the Ray cluster.")


def _connect(address: str) -> None:
    """Fail within seconds, where Ray itself retries for minutes."""
    place = None
    if address != "auto":
        with contextlib.suppress(ValueError):
            parts = urlsplit(address if "://" in address else f"//{address}")
            if parts.scheme in ("", "ray") and parts.hostname and parts.port:
                place = (parts.hostname, parts.port)
        if place is None:
            raise InputError(
                f"--ray {address}: name a running cluster as HOST:PORT, ray://HOST:PORT or auto"
            )
    connected: Future[None] = Future()

    def connect() -> None:
        try:
            if place:
                socket.create_connection(place, _ANSWER_SECONDS).close()
            ray.init(address, log_to_driver=False, logging_level=logging.ERROR)
            connected.set_result(None)
        except Exception as error:
            connected.set_exception(error)

    on_termination = signal.getsignal(signal.SIGTERM)
    threading.Thread(target=connect, daemon=True).start()
    try:
        connected.result(_CONNECT_SECONDS)
    except Exception as error:
        reason = _last_line(error) if connected.done() else f"no answer in {_CONNECT_SECONDS} s"
        raise InputError(
            f"--ray {address}: cannot join a Ray cluster there ({reason}). Name the head's address "
            "from one of the cluster's machines, or ray://HOST:10001 from elsewhere."
        ) from None
    if on_termination is not None and threading.current_thread() is threading.main_thread():
        # Ray's own handler would print a stack dump.
        signal.signal(signal.SIGTERM, on_termination)


def _release() -> dict[str, Any]:
    return {"arraygym": __version__, "reward version": REWARD_VERSION}


def _require_equal(*machines: tuple[str, dict[str, Any]]) -> None:
    """Rows record one set of versions, and which node grades an answer is left to chance."""
    if found := differences(*machines):
        raise InputError(
            f"the machines of the Ray cluster differ: {described(found)}. "
            "Install the same versions on all of them."
        )


def _last_line(error: BaseException) -> str:
    return (str(error).strip() or type(error).__name__).splitlines()[-1][:300].rstrip(".")
