"""The workers on this machine: a queue, and for each worker a thread that talks to one judge.

A worker starts only when a ticket finds none free, and holds one ticket at a time, so a slow answer
delays no other.
"""

from __future__ import annotations

import contextlib
import socket
import threading
import time
from collections.abc import Callable
from typing import Any

from ..core import messages, wire
from ..core.errors import ConfinementError, GraderError, UngradableError
from ..core.libraries import imported_by
from ..core.lru import LRU
from ..core.task import Program
from .launch import RootProcess
from .pool import ATTEMPTS, Ticket
from .settings import Settings, usable_cores
from .waiting import Waiting
from .watchdog import Watchdog

_PAUSE_SECONDS = 0.1
_SHARED_KEYS_BYTES = 64 << 20


class _Worker:
    """One thread's judge, which is started when it is needed."""

    judge: socket.socket | None = None
    libraries: tuple[str, ...] = ()
    """Those of the template from which the judge is forked."""

    def discard(self) -> None:
        """The next judge is of the root template, since a heavier one may be what has failed."""
        judge, self.judge, self.libraries = self.judge, None, ()
        if judge:
            # Closing alone would go unnoticed while a fork of this process holds a copy.
            _hang_up(judge)
            judge.close()


class LocalPool:
    def __init__(self, settings: Settings, program: Callable[[str], Program] | None = None) -> None:
        """`program` finds a task's program by its id. By default, the settings' registry does."""
        self._program = program or (lambda task_id: settings.registry.task(task_id).program)
        self.settings = settings
        self.size = settings.workers or usable_cores()
        self._changed = threading.Condition(threading.Lock())
        self._running: set[Ticket] = set()
        self._threads: list[threading.Thread] = []
        self._closed = False
        self._root: RootProcess | None = None
        self._starting = threading.Lock()
        self._building = threading.Lock()
        self._answer_keys: LRU[bytes] = LRU(_SHARED_KEYS_BYTES)
        """Answer keys that one judge has built, for the others."""
        self._waiting = Waiting(self._answer_keys.get)
        self.watchdog = Watchdog(self._work_in_hand, settings.limits)

    def submit(self, ticket: Ticket) -> None:
        with self._changed:
            if self._closed:
                raise GraderError("the grader is closed")
            self._waiting.add(ticket)
            started = len(self._threads)
            if not started:
                threading.Thread(target=self.watchdog.run, name="arraygym", daemon=True).start()
            if started < self.size and started < len(self._waiting) + len(self._running):
                thread = threading.Thread(target=self._work, name="arraygym", daemon=True)
                self._threads.append(thread)
                thread.start()
            self._changed.notify()

    def cancel(self, ticket: Ticket) -> None:
        """Drop a ticket. If it is running, its judge ends, and takes the solution with it."""
        with self._changed:
            ticket.cancelled = True
            _hang_up(ticket.judge)

    def close(self) -> None:
        self.watchdog.stop.set()
        with self._changed:
            self._closed = True
            waiting = self._waiting.drain()
            for ticket in self._running:
                _hang_up(ticket.judge)
            self._changed.notify_all()
        for ticket in waiting:
            ticket.finish(ticket, None, GraderError("the grader is closed"))
        with self._starting:
            root, self._root = self._root, None
        if root:
            root.stop()
        for thread in self._threads:
            if thread is not threading.current_thread():
                thread.join(5)

    def _work_in_hand(self) -> tuple[int | None, set[Ticket]]:
        with self._changed:
            process = root.process if (root := self._root) else None
            return process.pid if process else None, set(self._running)

    def _work(self) -> None:
        worker = _Worker()
        while taken := self._next():
            ticket, unbuilt = taken
            value, error = None, None
            try:
                if unbuilt is not None:
                    self._build_key(ticket, unbuilt, worker)
                value = self._perform(ticket, ticket.request, worker)
            except Exception as raised:
                error = raised
            with self._changed:
                self._running.discard(ticket)
                ticket.judge = None
            if ticket.cancelled:
                worker.discard()
            else:
                ticket.finish(ticket, value, error)
            del taken, ticket, value, error
        worker.discard()

    def _next(self) -> tuple[Ticket, str | None] | None:
        with self._changed:
            while not self._closed:
                if taken := self._waiting.take():
                    self._running.add(taken[0])
                    return taken
                self._changed.wait()
        return None

    def _build_key(self, ticket: Ticket, task_id: str, worker: _Worker) -> None:
        """A request of its own, so that the ticket's answer, which may be slow, delays no other."""
        try:
            self._perform(ticket, messages.Prepare(task_id), worker)
        finally:
            with self._changed:
                self._changed.notify(self._waiting.release(task_id))

    def _perform(self, ticket: Ticket, request: messages.Request, worker: _Worker) -> Any:
        fault, task_id = "", getattr(request, "task_id", "")
        for attempt in range(ATTEMPTS):
            if attempt:  # Whatever ended the worker may not be over yet.
                time.sleep(_PAUSE_SECONDS * attempt**2)
            try:
                response = self._ask(ticket, request, worker)
            except (OSError, EOFError) as error:
                last_words = root.last_words() if (root := self._root) else ""
                response = messages.Refused(
                    "fault", f"a worker ended ({error}) {last_words}".strip()
                )
            if isinstance(response, messages.Done):
                return response.value
            if isinstance(response, messages.OverBudget):
                return response.value_for(request)
            assert isinstance(response, messages.Refused)
            if response.cause != "fault":
                raise _error(response, task_id)
            fault = response.reason
            worker.discard()
        raise GraderError(f"{task_id or 'a request'}: grading failed {ATTEMPTS} times: {fault}")

    def _new_judge(self, libraries: tuple[str, ...]) -> socket.socket:
        with self._starting:
            if self._closed:
                raise GraderError("the grader is closed")
            if self._root is None or not self._root.alive():
                if self._root:
                    self._root.stop()
                self._root = RootProcess(self.settings.python)
            judge = self._root.new_judge(libraries)
        try:
            wire.send(judge, self.settings.for_judge())
        except OSError:
            judge.close()
            raise
        return judge

    def _ask(self, ticket: Ticket, request: messages.Request, worker: _Worker) -> messages.Response:
        response = self._exchange(ticket, request, worker)
        if not isinstance(response, messages.UnknownTask):
            return response
        assert isinstance(request, messages.TaskRequest)
        with self._building:  # Or every thread would parse the same task files at once.
            program = self._program(request.task_id)
        if not worker.libraries and _uses_pandas(program):
            # Each judge would otherwise import and hold a pandas of its own, to compare tables.
            worker.discard()
            worker.libraries = ("pandas",)
        with self._changed:
            answer_key = self._answer_keys.get(request.task_id)
        response = self._exchange(ticket, messages.WithTask(request, program, answer_key), worker)
        if isinstance(response, messages.Done) and (built := response.answer_key):
            with self._changed:
                self._answer_keys.put(request.task_id, built, len(built) + 1024)
        return response

    def _exchange(
        self, ticket: Ticket, request: messages.Request, worker: _Worker
    ) -> messages.Response:
        judge = worker.judge = worker.judge or self._new_judge(worker.libraries)
        with self._changed:
            if ticket.cancelled or self._closed:
                raise GraderError("the grader is closed")
            ticket.judge = judge
        wire.send(judge, request)
        return wire.receive(judge, messages.Response)


def _uses_pandas(program: Program) -> bool:
    sources = program.question.before, program.cases.definitions, program.solutions.reference
    return "pandas" in imported_by("\n".join(sources))


def _error(refused: messages.Refused, task_id: str) -> Exception:
    if refused.cause == "ungradable":
        return UngradableError(task_id, refused.reason)
    return ConfinementError(
        f"solutions cannot be confined here ({refused.reason}). To run them with as much as the "
        "kernel allows, pass --allow-unconfined or allow_unconfined=True, or set "
        "ARRAYGYM_ALLOW_UNCONFINED=1. They can then reach your files, and the answers among them."
    )


def _hang_up(judge: socket.socket | None) -> None:
    if judge is not None:
        with contextlib.suppress(OSError):
            judge.shutdown(socket.SHUT_RDWR)
