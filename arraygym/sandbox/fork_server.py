"""A fork server: one worker's confined copy of a template, which forks a child for each job.

A job arrives as two descriptors that only the child uses: its file, and its bell. Every page that
the loop below touches is copied again after each fork, so it does as little as it can.
"""

from __future__ import annotations

import fcntl
import os
import resource
import select
import signal
import socket
import struct

from ..core import wire
from ..core.jobs import ServerSettings, Started
from . import child, cold_import, runtime, warm
from .confine import backends, kernel, packages

OPEN_FILES = 64
RUN, KILL = b"r", b"k"
_UNWATCHED_SECONDS = 0.03
"""Most children have ended by then, so the judge is not woken to hear of their start."""
_DESCRIPTORS = struct.Struct("2i")
_ROOM = socket.CMSG_SPACE(_DESCRIPTORS.size)


def serve(judge: socket.socket) -> None:
    wire.send(judge, Started())
    settings = wire.receive(judge, ServerSettings)
    try:
        files = cold_import.installed_files()
        process = _prepare(settings)
        problem = cold_import.problem(files)
    except OSError as error:
        problem = str(error).removeprefix(f"[Errno {error.errno}] ")
    if problem:
        wire.send(judge, Started(problem))
        return
    warm.rehearse()
    wire.send(judge, Started())
    watchable = _has_pidfd()
    connection = judge.fileno()
    while True:
        order, attached, _, _ = judge.recvmsg(1, _ROOM)
        if not order:
            return
        if order == KILL:  # It came just after the child ended.
            continue
        job, bell = _DESCRIPTORS.unpack(attached[0][2])
        if not (pid := kernel.bare_fork()):
            child.main(job, bell, connection, process)
        if pid < 0:
            return
        os.close(job)
        os.close(bell)
        _, status, usage = _wait(pid, connection, watchable)
        os.write(connection, wire.REPORT.pack(0, status, usage[0] + usage[1]))
        # The standard streams are one open file, whose flags every child shares.
        fcntl.fcntl(0, fcntl.F_SETFL, 0)


def _prepare(settings: ServerSettings) -> child.Process:
    further = packages.allow(settings.packages, settings.folders)
    os.chdir(settings.scratch)
    runtime.prepare(settings.scratch)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_NOFILE, (OPEN_FILES, OPEN_FILES))
    mapped = None
    if kernel.LINUX:
        with open("/proc/self/statm") as statm:
            mapped = int(statm.read().split()[0]) * resource.getpagesize()
    null = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(null, descriptor)
    os.close(null)
    return child.Process(os.getpid(), mapped, *backends.confine(settings, further))


def _has_pidfd() -> bool:
    try:
        os.close(os.pidfd_open(os.getpid()))
    except (AttributeError, OSError):
        return False
    return True


def _wait(pid: int, connection: int, watchable: bool) -> tuple[int, int, resource.struct_rusage]:
    """Reap the child, and kill it first where the judge asks for that or goes away."""
    if watchable:
        process = os.pidfd_open(pid)
        if not (ready := select.select((process, connection), (), (), _UNWATCHED_SECONDS)[0]):
            os.write(connection, wire.REPORT.pack(pid, 0, 0))
            ready = select.select((process, connection), (), ())[0]
        os.close(process)
        if process in ready:
            return os.wait4(pid, 0)
    else:
        os.write(connection, wire.REPORT.pack(pid, 0, 0))
    while not select.select((connection,), (), (), 0.001)[0]:
        if (ended := os.wait4(pid, os.WNOHANG))[0]:
            return ended
    os.kill(pid, signal.SIGKILL)
    return os.wait4(pid, 0)
