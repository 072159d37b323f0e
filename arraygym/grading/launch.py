"""Start and stop the root template: a process of its own, never a fork of the caller."""

from __future__ import annotations

import contextlib
import os
import signal
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

from ..core import wire
from ..core.errors import ConfinementError, GraderError, InputError
from ..core.libraries import BY_NAME
from ..sandbox import scratch

_ENVIRONMENT = {
    "PATH": "/usr/bin:/bin",
    "LANG": "C.UTF-8",
    "TZ": "UTC",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "PYTHONNOUSERSITE": "1",
    # A template that has started threads hangs its children, and threads reorder sums.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    "NUMEXPR_NUM_THREADS": "1",
    "TF_NUM_INTRAOP_THREADS": "1",
    "TF_NUM_INTEROP_THREADS": "1",
    "JOBLIB_MULTIPROCESSING": "0",
    "LOKY_MAX_CPU_COUNT": "1",
    "JE_ARROW_MALLOC_CONF": "background_thread:false",
    "ARROW_DEFAULT_MEMORY_POOL": "system",
    "CUDA_VISIBLE_DEVICES": "",
    "TF_CPP_MIN_LOG_LEVEL": "3",
    "MPLBACKEND": "Agg",
    "OBJC_DISABLE_INITIALIZE_FORK_SAFETY": "YES",
    # One arena keeps threads from using up address space. The rest fills uninitialised memory with
    # one fixed byte, so that code which reads `np.empty` gets the same verdict every time.
    "GLIBC_TUNABLES": ":".join(
        f"glibc.malloc.{setting}" for setting in ("arena_max=1", "perturb=170", "tcache_count=0")
    ),
}
_INHERITED = ("LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")
"""Some machines cannot load or run the libraries without these."""
_START_SECONDS = 300


class RootProcess:
    """The caller's handle on the root template, from which all other processes are forked."""

    def __init__(self, python: str | None) -> None:
        if not hasattr(os, "fork"):
            raise ConfinementError("arraygym needs fork(). On Windows, run it under WSL 2.")
        self.folder = tempfile.mkdtemp(prefix="arraygym-")
        self.requests, their_requests = socket.socketpair(type=socket.SOCK_DGRAM)
        self.lifeline, their_lifeline = socket.socketpair()
        for end in (self.requests, their_requests, self.lifeline, their_lifeline):
            end.setblocking(True)
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        script = str(Path(__file__).parents[1] / "judge" / "start.py")
        command = [python or sys.executable, script, str(their_requests.fileno())]
        self.process: subprocess.Popen[bytes] | None = None
        try:
            with their_requests, their_lifeline:
                self.process = subprocess.Popen(
                    command + ([] if python else _library_folders()),
                    stdin=their_lifeline.fileno(),
                    stdout=self._log,
                    stderr=self._log,
                    cwd=self.folder,
                    env={**_ENVIRONMENT, **inherited, "HOME": self.folder, "TMPDIR": self.folder},
                    pass_fds=[their_requests.fileno()],
                    start_new_session=True,
                )
            self.lifeline.settimeout(_START_SECONDS)
            with self.lifeline.makefile(encoding="utf-8") as lines:
                greeting = lines.readline()
            problem = greeting.strip() if greeting else self.last_words() or "it ended at once"
        except OSError as error:
            problem = str(error)
        if problem:
            self.stop()
            if python:
                raise InputError(f"python: {python} cannot run solutions: {problem}")
            raise GraderError(f"the grader's interpreter did not start: {problem}")

    def alive(self) -> bool:
        return self.process is not None and self.process.poll() is None

    def new_judge(self, libraries: tuple[str, ...]) -> socket.socket:
        return wire.request_process(self.requests, "judge", libraries, self.requests)

    def last_words(self) -> str:
        try:
            start = max(0, os.fstat(self._log.fileno()).st_size - 1000)
            return os.pread(self._log.fileno(), 1000, start).decode(errors="replace").strip()
        except (OSError, ValueError):
            return ""

    def stop(self) -> None:
        """Return once every process of this template has ended."""
        with contextlib.suppress(OSError):
            self.lifeline.shutdown(socket.SHUT_RDWR)
        if self.process is not None:
            try:
                self.process.wait(5)
            except subprocess.TimeoutExpired:
                os.killpg(self.process.pid, signal.SIGKILL)
                self.process.wait()
        self.lifeline.close()
        self.requests.close()
        self._log.close()
        with contextlib.suppress(OSError):
            scratch.empty(self.folder)
            os.rmdir(self.folder)


def _library_folders() -> list[str]:
    """Where this process finds the libraries, which a clean environment might not."""
    return [
        folder
        for folder in sys.path
        if os.path.isabs(folder)
        and any(os.path.isfile(os.path.join(folder, name, "__init__.py")) for name in BY_NAME)
    ]
