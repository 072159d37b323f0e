"""The judge's side of the sandbox: hand a job to a fork server, watch it, and read the result."""

from __future__ import annotations

import os
import select
import signal
import socket
import tempfile
from typing import Any

from ..core import wire
from ..core.jobs import Job, ServerSettings, Started
from ..core.limits import Limits, cpu_limit
from ..core.verdict import SELF_REPORTED, Failure
from ..sandbox import scratch
from ..sandbox.child import REPLY_SLACK
from ..sandbox.fork_server import KILL, RUN
from ..sandbox.solution import MAX_MESSAGE
from ..values import NotPlainData, decode
from . import watch


class MissingLibrary(Exception):
    """A template could not import its library."""


class Unconfinable(Exception):
    """A fork server could not confine itself."""


class Killed(Exception):
    """Something outside ended the child. It says nothing about the answer."""


class Runner:
    def __init__(self, template: socket.socket, grader: socket.socket, confined: bool) -> None:
        self.template = template
        self.grader = grader
        self.confined = confined
        self.folder = os.path.realpath(tempfile.mkdtemp(dir="."))
        self.servers: dict[tuple[str, ...], socket.socket] = {}
        self.last_words = b""
        """The start of what the last child that failed had written."""

    def close(self) -> None:
        for server in self.servers.values():
            server.close()
        scratch.empty(self.folder)
        os.rmdir(self.folder)

    def run(self, libraries: tuple[str, ...], job: Job) -> Any:
        """The job's payload. Raises `Failure` for whatever the job's code did wrong."""
        server = self.servers.get(libraries) or self._start(libraries)
        limits = job.limits
        file = _anonymous_file()
        try:
            os.write(file, wire.dumps(job))
            socket.send_fds(server, [RUN], [file])
            failure = self._watch(server, limits, file)
            status, seconds = wire.EXIT.unpack(wire.read_exactly(server, wire.EXIT.size))
            if os.listdir(self.folder):
                failure = failure or watch.check_scratch(self.folder, limits)
                scratch.empty(self.folder)
            if failure or seconds > cpu_limit(limits):
                raise failure or watch.out_of_cpu(limits)
            return self._read(file, status, limits)
        except Failure:
            self.last_words = os.pread(file, 16, 0).strip()
            raise
        finally:
            os.close(file)

    def warm(self, libraries: tuple[str, ...]) -> None:
        """Have a template start its imports now, without waiting for it."""
        wire.request_process(self.template, "fork-server", libraries).close()

    def _start(self, libraries: tuple[str, ...]) -> socket.socket:
        server = wire.request_process(self.template, "fork-server", libraries)
        if problem := wire.receive(server, Started).problem:
            server.close()
            raise MissingLibrary(problem)
        wire.send(server, ServerSettings(self.folder, self.confined))
        if problem := wire.receive(server, Started).problem:
            server.close()
            raise Unconfinable(problem)
        self.servers[libraries] = server
        return server

    def _watch(self, server: socket.socket, limits: Limits, file: int) -> Failure | None:
        (pid,) = wire.PID.unpack(wire.read_exactly(server, wire.PID.size))
        watcher = watch.Watch(pid, self.folder, limits, file)
        while not (ready := select.select([server, self.grader], [], [], watch.INTERVAL)[0]):
            if failure := watcher.check():
                server.send(KILL)
                return failure
        if self.grader in ready:
            server.send(KILL)
            wire.read_exactly(server, wire.EXIT.size)
            raise EOFError("the grader has cancelled this answer")
        return None

    def _read(self, file: int, status: int, limits: Limits) -> Any:
        if os.WIFSIGNALED(status):
            number = os.WTERMSIG(status)
            if number == signal.SIGKILL and self.confined:
                raise Killed("the solution's process was killed from outside")
            raise Failure("runtime_error", f"the process crashed: {signal.strsignal(number)}")
        most = limits.result_bytes + REPLY_SLACK
        try:
            data = os.pread(file, min(os.fstat(file).st_size, most), 0)
            reply = decode(data, max_bytes=most, max_depth=8)
        except NotPlainData:
            reply = None
        match reply:
            case [str(outcome), payload] if outcome == "done":
                return payload
            case [str(outcome), [str(detail), int(line)]] if outcome in SELF_REPORTED:
                raise Failure(outcome, detail.replace(self.folder, ".")[: 2 * MAX_MESSAGE], line)
        raise Failure("no_result", "the process exited before it gave a result")


def _anonymous_file() -> int:
    if hasattr(os, "memfd_create"):
        return os.memfd_create("job")
    descriptor, path = tempfile.mkstemp(dir=".")
    os.unlink(path)
    return descriptor
