"""The judge's side of the sandbox: hand a job to a fork server, watch it, and read the result."""

from __future__ import annotations

import contextlib
import os
import select
import signal
import socket
import tempfile
from typing import Any, NamedTuple

from ..core import jobs, wire
from ..core.limits import Limits, cpu_limit
from ..core.messages import Backend
from ..core.verdict import SELF_REPORTED, Failure
from ..sandbox.child import REPLY_SLACK
from ..sandbox.confine import backends
from ..sandbox.fork_server import KILL, RUN
from ..sandbox.solution import MAX_MESSAGE
from ..values import NotPlainData, decode
from . import watch
from .budget import Budget
from .marking import Marking
from .workspace import MachineFault, Workspace

_OF_FILES = ("OSError", "FileNotFoundError", "ImportError", "ModuleNotFoundError")
"""How a full disk or a cleaner shows in a solution."""
_RENEWALS = 3


class Sandbox(NamedTuple):
    """What tells one fork server from another."""

    libraries: tuple[str, ...] = ()
    """Those that its template has loaded."""
    packages: tuple[str, ...] = ()
    """The further ones that a task lets its solutions read."""


class MissingLibrary(Exception):
    """A template could not import its library."""


class Unconfinable(Exception):
    """A fork server could not confine itself."""


class Runner:
    def __init__(
        self,
        template: socket.socket,
        grader: socket.socket,
        budget: Budget,
        workspace: Workspace,
        folders: tuple[str, ...] = (),
    ) -> None:
        self.folders = folders
        self.template = template
        self.grader = grader
        self.budget = budget
        self.workspace = workspace
        self.backend: Backend | None = None
        self.unconfinable: str | None = None
        """Why `backend` is not a full one."""
        self.servers: dict[Sandbox, socket.socket] = {}
        self.used_disk = False
        """Whether the last job wrote to its scratch folder."""
        self.last_words = b""
        """The start of what the last child that failed had written."""

    def choose_backend(self) -> Backend:
        """The best that works here, found by starting a fork server with each in turn."""
        problems = []
        for backend in (*backends.FULL, *backends.PARTIAL) if self.backend is None else ():
            self._renew()
            try:
                self._start(Sandbox(), backend)
            except Unconfinable as error:
                if backend in backends.FULL:
                    problems.append(f"{backend}: {error}")
            else:
                self.backend = backend
                self.unconfinable = None if backend in backends.FULL else "; ".join(problems)
                break
        if self.backend is None:
            raise Unconfinable("; ".join(problems))
        return self.backend

    def run(self, sandbox: Sandbox, job: jobs.Job, marking: Marking | None = None) -> Any:
        """The job's payload. Raises `Failure` for whatever the job's code did wrong.

        `marking` gets each round but the last. Once it is settled the job ends, without a payload.
        """
        try:
            return self._run_in_place(sandbox, job, marking)
        except Failure as failure:
            # The child's word is only a reason to look. It could be lying, to get left out.
            if not failure.detail.startswith(_OF_FILES):
                raise
            if not self.workspace.root_is_whole():
                self._renew()
            elif failure.detail.startswith(("ImportError", "ModuleNotFoundError")):
                raise
        self.workspace.require_room(job.limits.scratch_bytes)
        return self._run_in_place(sandbox, job, marking)

    def blame_a_full_disk(self, limits: Limits) -> None:
        """Before the last job is held to have failed: raise if the disk may be the cause."""
        if self.used_disk:
            self.workspace.require_room(limits.scratch_bytes)

    def _renew(self) -> None:
        while self.servers:
            self.servers.popitem()[1].close()
        self.workspace.renew()

    def _run_in_place(self, sandbox: Sandbox, job: jobs.Job, marking: Marking | None) -> Any:
        """A run during which the workspace has vanished does not count."""
        for _ in range(_RENEWALS):
            if not self.workspace.exists():
                self._renew()
            server = self.servers.get(sandbox) or self._start(sandbox, self.choose_backend())
            file = _anonymous_file(self.workspace.folder)
            try:
                os.write(file, wire.dumps(job))
                failure, status = self._watch(server, job, file, marking)
                if self.workspace.exists():
                    too_much = self._tidy(job.limits)
                    if failure := failure or too_much:
                        raise failure
                    return None if marking and marking.settled else self._ended(file, status, job)
            except Failure:
                self.last_words = os.pread(file, 16, 0).strip()
                raise
            finally:
                os.close(file)
        raise MachineFault("the temporary folder is removed again and again")

    def _tidy(self, limits: Limits) -> Failure | None:
        """Leave the scratch folder as new. Returns the failure of a job that wrote too much."""
        self.used_disk = self.workspace.was_used()
        if not self.used_disk:
            return None
        failure = watch.check_scratch(self.workspace.scratch, limits)
        if not self.workspace.clean():
            self._renew()
        return failure

    def _start(self, sandbox: Sandbox, backend: Backend) -> socket.socket:
        workspace = self.workspace
        server = wire.request_process(self.template, "fork-server", sandbox.libraries)
        if problem := wire.receive(server, jobs.Started).problem:
            server.close()
            raise MissingLibrary(problem)
        places = workspace.scratch, workspace.new_root
        wire.send(server, jobs.ServerSettings(*places, backend, sandbox.packages, self.folders))
        if problem := wire.receive(server, jobs.Started).problem:
            server.close()
            if not (workspace.exists() and os.path.isdir(workspace.new_root)):
                raise MachineFault("the temporary folder was removed while a worker started")
            workspace.require_room(1)
            raise Unconfinable(problem)
        workspace.note_root()
        self.servers[sandbox] = server
        return server

    def _watch(
        self, server: socket.socket, job: jobs.Job, file: int, marking: Marking | None
    ) -> tuple[Failure | None, int]:
        """Run a child to its end. Returns why it was stopped, if it was, and its wait status."""
        bell, theirs = socket.socketpair()
        with bell, theirs:
            socket.send_fds(server, [RUN], [file, theirs.fileno()])
            watcher, failure, ended = None, None, None
            heard = [server, self.grader]
            if marking:
                marking.begin()
                heard.append(bell)
            while not (failure or ended or (marking and marking.settled)):
                if not (ready := select.select(heard, [], [], watch.INTERVAL)[0]):
                    failure = watcher.check() if watcher else None
                elif self.grader in ready:
                    break
                elif server in ready:
                    pid, ended = _report(server)
                    if pid:
                        watcher = watch.Watch(pid, self.workspace.scratch, job.limits, file)
                elif marking:
                    failure = self._take_round(marking, bell, file, job)
            if not ended:
                server.send(KILL)
            while not ended:
                _, ended = _report(server)
        status, seconds = ended
        if self.grader in ready:
            raise EOFError("the grader has cancelled this answer")
        if not failure and seconds > cpu_limit(job.limits):
            failure = watch.out_of_cpu(job.limits)
        return failure, status

    def _take_round(
        self, marking: Marking, bell: socket.socket, file: int, job: jobs.Job
    ) -> Failure | None:
        try:
            marking.take(self._read(file, job))
        except Failure as failure:
            return failure
        if not marking.settled:
            os.ftruncate(file, 0)  # Or a child that exits now would hand in this round again.
            bell.send(bell.recv(1))
        return None

    def _ended(self, file: int, status: int, job: jobs.Job) -> Any:
        if os.WIFSIGNALED(status):
            number = os.WTERMSIG(status)
            if number == signal.SIGKILL and backends.has_seccomp(self.choose_backend()):
                raise MachineFault("the solution's process was killed from outside")
            raise Failure("runtime_error", f"the process crashed: {signal.strsignal(number)}")
        return self._read(file, job)

    def _read(self, file: int, job: jobs.Job) -> Any:
        most = job.limits.result_bytes + REPLY_SLACK
        size, reply = min(os.fstat(file).st_size, most), None
        trusted = isinstance(job, (jobs.BuildKey, jobs.TryMutants))
        step = self.budget.step("reading the result", job.limits, "no_result", 2 * size)
        with contextlib.nullcontext() if trusted else step, contextlib.suppress(NotPlainData):
            reply = decode(os.pread(file, size, 0), max_bytes=most, max_depth=8)
        match reply:
            case [str(outcome), payload] if outcome == "done":
                return payload
            case [str(outcome), [str(detail), int(line)]] if outcome in SELF_REPORTED:
                detail = detail[: 2 * MAX_MESSAGE].replace(self.workspace.scratch, ".")
                raise Failure(outcome, detail, line)
        raise Failure("no_result", "the process exited before it gave a result")


def _report(server: socket.socket) -> tuple[int, tuple[int, float] | None]:
    """The id of a child that still runs, or the wait status and CPU seconds of one that ended."""
    pid, status, seconds = wire.REPORT.unpack(wire.read_exactly(server, wire.REPORT.size))
    return pid, None if pid else (status, seconds)


def _anonymous_file(folder: str) -> int:
    if hasattr(os, "memfd_create"):
        return os.memfd_create("job")
    descriptor, path = tempfile.mkstemp(dir=folder)
    os.unlink(path)
    return descriptor
