"""A template: an interpreter with libraries loaded, that forks on request and does nothing else.

The root template is the only process that the grader starts. It leads the process group of all
the others, and ends them when the grader goes away.
"""

from __future__ import annotations

import contextlib
import gc
import os
import select
import signal
import socket
import traceback
from collections.abc import Callable
from typing import NoReturn

from ..core import wire
from ..core.jobs import Started
from . import huge_pages, preload, scratch
from .confine import kernel, readable
from .forking import fork

_LIFELINE = 0
_BASE_BYTES, _LIBRARY_BYTES = 8 << 20, 16 << 20
"""About what the small objects take of NumPy, and of a library such as pandas."""
_children: set[int] = set()
_roles: dict[str, Callable[..., None]] = {}
"""What a fork of a template can become."""
_load_jobs: Callable[[], None]


def main(
    descriptor: int, become_judge: Callable[..., None], load_jobs: Callable[[], None]
) -> NoReturn:
    """Serve until the grader closes standard input, or its process ends.

    The two functions bring in the layers above this one, which the sandbox does not import.
    """
    global _load_jobs
    _roles["judge"], _load_jobs = become_judge, load_jobs
    folder = os.getcwd()
    try:
        os.chdir("/")  # A cleaner may remove the folder, and some imports ask where they are.
        kernel.adopt_orphans()
        _serve(socket.socket(fileno=descriptor), None, os.getppid())
    except BaseException:
        traceback.print_exc()
    finally:
        for pid in _children:
            os.kill(pid, signal.SIGKILL)
        # On Linux each death kills the generation below it, which is then reaped here.
        _reap(0)
        with contextlib.suppress(OSError):
            scratch.empty(folder)
            os.rmdir(folder)
        os.killpg(0, signal.SIGKILL)
        os._exit(1)


def _serve(requests: socket.socket, library: str | None, owner: int) -> None:
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_SETMASK, [])
    problem = _load(library)
    if library is None:
        os.write(_LIFELINE, f"{problem or ''}\n".encode())
    heavier: dict[str, socket.socket] = {}
    watched: list[socket.socket | int] = [requests] if library else [requests, _LIFELINE]
    while True:
        ready, _, _ = select.select(watched, [], [], 1.0)
        if _LIFELINE in ready or os.getppid() != owner:
            return
        _reap(os.WNOHANG)
        if not ready:
            continue
        message, descriptors, _, _ = socket.recv_fds(requests, 1024, 2)
        ends = [socket.socket(fileno=descriptor) for descriptor in descriptors]
        role, *wanted = message.decode().split()
        if problem and role != "judge":  # A judge can do without the library.
            with contextlib.suppress(OSError):
                wire.send(ends[0], Started(problem))
        elif wanted:
            _forward(role, wanted, ends, requests, heavier)
        else:
            _fork([requests, *heavier.values()], _roles[role], *ends)
        for end in ends:
            end.close()


def _load(library: str | None) -> str | None:
    gc.disable()
    try:
        with huge_pages.gathered(_LIBRARY_BYTES if library else _BASE_BYTES):
            preload.load(library)
            readable.to_read()
            from . import fork_server

            _roles["fork-server"] = fork_server.serve
            _load_jobs()
    except ImportError as error:
        return f"{library or 'numpy'} cannot be imported ({' '.join(str(error).split())})"
    finally:
        # A child's collector would otherwise touch, and so copy, every page of the libraries.
        gc.freeze()
        gc.enable()
    return None


def _reap(options: int) -> None:
    with contextlib.suppress(ChildProcessError):
        while pid := os.waitpid(-1, options)[0]:
            _children.discard(pid)


def _forward(
    role: str,
    wanted: list[str],
    ends: list[socket.socket],
    requests: socket.socket,
    heavier: dict[str, socket.socket],
) -> None:
    library, *rest = wanted
    if library not in heavier:
        heavier[library], theirs = socket.socketpair(type=socket.SOCK_DGRAM)
        with theirs:
            _fork([requests, *heavier.values(), *ends], _serve, theirs, library, os.getpid())
    try:
        descriptors = [end.fileno() for end in ends]
        socket.send_fds(heavier[library], [" ".join([role, *rest]).encode()], descriptors)
    except OSError:
        # That template was killed. Whoever asked sees the connection close, and asks again.
        heavier.pop(library).close()


def _fork(closed: list[socket.socket], function: Callable[..., None], *arguments: object) -> None:
    def run() -> None:
        for end in closed:
            end.close()
        function(*arguments)

    _children.add(fork(run))
