"""The workers: a queue, and for each worker a thread that talks to one judge.

A worker starts only when a job finds none free, and holds one job at a time, so a slow answer
delays no other.
"""

from __future__ import annotations

import contextlib
import socket
import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from . import suites
from .errors import ConfinementError, GraderError, UngradableError
from .launch import Template
from .lru import LRU
from .sandbox import wire
from .settings import Settings, usable_cores

ATTEMPTS = 3
_SHARED_KEYS_BYTES = 64 << 20


@dataclass(eq=False)
class Job:
    request: dict[str, Any]
    finish: Callable[[Job, Any, BaseException | None], None]
    """Called once, on a worker's thread, with the value or the error. Not after `cancel`."""
    cancelled: bool = False
    judge: socket.socket | None = None


class Pool:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.size = settings.workers or usable_cores()
        self._changed = threading.Condition(threading.Lock())
        self._queue: deque[Job] = deque()
        self._running: set[Job] = set()
        self._threads: list[threading.Thread] = []
        self._closed = False
        self._template: Template | None = None
        self._starting = threading.Lock()
        self._keys: LRU[bytes] = LRU(_SHARED_KEYS_BYTES)
        """Answer keys that one judge has built, for the others."""

    def submit(self, job: Job) -> None:
        with self._changed:
            if self._closed:
                raise GraderError("the grader is closed")
            self._queue.append(job)
            if len(self._threads) < min(self.size, len(self._queue) + len(self._running)):
                thread = threading.Thread(target=self._work, name="arraygym", daemon=True)
                self._threads.append(thread)
                thread.start()
            self._changed.notify()

    def cancel(self, job: Job) -> None:
        """Drop a job. If it is running, its judge ends, and takes the solution with it."""
        with self._changed:
            job.cancelled = True
            _hang_up(job.judge)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            waiting, self._queue = self._queue, deque()
            for job in self._running:
                _hang_up(job.judge)
            self._changed.notify_all()
        for job in waiting:
            job.finish(job, None, GraderError("the grader is closed"))
        with self._starting:
            template, self._template = self._template, None
        if template:
            template.stop()
        for thread in self._threads:
            if thread is not threading.current_thread():
                thread.join(5)

    def _work(self) -> None:
        judge: list[socket.socket] = []
        while job := self._next():
            value, error = None, None
            try:
                value = self._perform(job, judge)
            except Exception as raised:
                error = raised
            with self._changed:
                self._running.discard(job)
                job.judge = None
            if job.cancelled:
                _discard(judge)
            else:
                job.finish(job, value, error)
            del job, value, error
        _discard(judge)

    def _next(self) -> Job | None:
        with self._changed:
            while not self._closed:
                if not self._queue:
                    self._changed.wait()
                elif not (job := self._queue.popleft()).cancelled:
                    self._running.add(job)
                    return job
        return None

    def _perform(self, job: Job, judge: list[socket.socket]) -> Any:
        fault = ""
        for _ in range(ATTEMPTS):
            try:
                if not judge:
                    judge.append(self._new_judge())
                with self._changed:
                    if job.cancelled or self._closed:
                        raise GraderError("the grader is closed")
                    job.judge = judge[0]
                reply = self._ask(judge[0], job.request)
            except (OSError, EOFError) as error:
                last_words = template.last_words() if (template := self._template) else ""
                reply = {"fault": f"a worker ended ({error}) {last_words}".strip()}
            if "fault" not in reply:
                return _value(reply, job.request)
            fault = reply["fault"]
            _discard(judge)
        raise GraderError(f"{job.request.get('id')}: grading failed {ATTEMPTS} times: {fault}")

    def _new_judge(self) -> socket.socket:
        with self._starting:
            if self._closed:
                raise GraderError("the grader is closed")
            if self._template is None or not self._template.alive():
                if self._template:
                    self._template.stop()
                self._template = Template(self.settings.python)
            judge = self._template.new_judge()
        try:
            wire.send(judge, self.settings.for_judge())
        except OSError:
            judge.close()
            raise
        return judge

    def _ask(self, judge: socket.socket, request: dict[str, Any]) -> dict[str, Any]:
        wire.send(judge, request)
        reply: dict[str, Any] = wire.receive(judge)
        if "unknown" in reply:
            task = suites.find(request["id"], ds1000=self.settings.ds1000)
            with self._changed:
                key = self._keys.get(task.id)
            wire.send(judge, {**request, "program": vars(task.program), "key": key})
            reply = wire.receive(judge)
            if key := reply.get("key"):
                with self._changed:
                    self._keys.put(task.id, key, len(key) + 1024)
        return reply


def _value(reply: dict[str, Any], request: dict[str, Any]) -> Any:
    if "ungradable" in reply:
        raise UngradableError(request["id"], reply["ungradable"])
    if "unconfinable" in reply:
        raise ConfinementError(
            f"solutions cannot be confined here: {reply['unconfinable']}. To run them with process "
            "limits only, pass --allow-unconfined or allow_unconfined=True, or set "
            "ARRAYGYM_ALLOW_UNCONFINED=1. They can then reach your files and the network."
        )
    return reply["value"]


def _hang_up(judge: socket.socket | None) -> None:
    if judge is not None:
        with contextlib.suppress(OSError):
            judge.shutdown(socket.SHUT_RDWR)


def _discard(judge: list[socket.socket]) -> None:
    while judge:
        # Closing alone would go unnoticed while a fork of this process holds a copy.
        _hang_up(judge[0])
        judge.pop().close()
