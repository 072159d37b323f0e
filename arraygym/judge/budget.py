"""Limits on the judge's own work, wherever a reply chooses what that work costs.

Splitting, parsing and compiling a reply, and decoding and comparing its result, each run inside
`Budget.step`. Going over ends the judge, even in the middle of a C function, and the supervisor
gives the verdict that the step has left for it. Time and memory share one verdict, because which
of them runs out first can depend on the machine.
"""

from __future__ import annotations

import contextlib
import mmap
import os
import resource
import signal
import sys
from collections.abc import Iterator
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from ..core.limits import MIB, Limits, cpu_limit
from ..core.verdict import FailingStatus, Failure

_LEAST_SECONDS = 0.25
_BYTES = 128 * MIB
_PAGE = resource.getpagesize()


class Budget:
    def __init__(self) -> None:
        self._board = mmap.mmap(-1, 256)
        """Shared with the supervisor: the name of the step under way, if there is one."""
        self._statm: int | None = None
        self._ceiling = resource.getrlimit(resource.RLIMIT_AS)
        self._allowance = 0
        """The bytes that the step under way may take, or 0 outside a step."""

    def take_over(self) -> None:
        """To be called by the judge, after the supervisor has forked it."""
        with contextlib.suppress(OSError):
            self._statm = os.open("/proc/self/statm", os.O_RDONLY)
        signal.signal(signal.SIGPROF, signal.SIG_DFL)
        sys.meta_path.insert(0, _FreeImports(self))

    @property
    def in_step(self) -> bool:
        return bool(self._allowance)

    @contextlib.contextmanager
    def paused(self) -> Iterator[None]:
        """What happens inside is not charged to the step under way."""
        allowance, seconds = self._allowance, self._lift()
        try:
            yield
        finally:
            if allowance:
                self._impose(max(seconds, 0.001), allowance)

    @contextlib.contextmanager
    def step(
        self, name: str, limits: Limits, broken: FailingStatus, more_bytes: int = 0
    ) -> Iterator[None]:
        """Raises `Failure` for whatever goes wrong inside. An error gets the status `broken`."""
        seconds = max(cpu_limit(limits) / 2, _LEAST_SECONDS)
        self._post(posted := f"{broken} {seconds:g} {name}")
        self._impose(seconds, _BYTES + more_bytes)
        try:
            try:
                yield
            finally:
                self._lift()
                self._post("")
        except Failure:
            raise
        except MemoryError:
            self._post(posted)
            signal.raise_signal(signal.SIGPROF)
        except Exception as error:
            raise Failure(broken, f"{name} failed ({type(error).__name__})") from None

    def failure(self, ended_by: int) -> Failure | None:
        """For the supervisor: the verdict, if the reply and not the machine has ended the judge."""
        posted = self._board[1 : 1 + self._board[0]].decode()
        self._post("")
        if not posted:
            return None
        broken: Any
        broken, seconds, name = posted.split(" ", 2)
        if ended_by == signal.SIGPROF:
            return Failure("timeout", f"{name} takes over {seconds} s of CPU, or too much memory")
        if ended_by in (signal.SIGSEGV, signal.SIGABRT):
            return Failure(broken, f"{name} failed ({signal.strsignal(ended_by)})")
        return None

    def _post(self, text: str) -> None:
        self._board[: 1 + len(text)] = bytes([len(text)]) + text.encode()

    def _impose(self, seconds: float, allowance: int) -> None:
        self._allowance = allowance
        if self._statm is not None:
            wanted = int(os.pread(self._statm, 64, 0).split()[0]) * _PAGE + allowance
            soft, hard = self._ceiling
            lowest = wanted if soft == resource.RLIM_INFINITY else min(wanted, soft)
            resource.setrlimit(resource.RLIMIT_AS, (lowest, hard))
        signal.setitimer(signal.ITIMER_PROF, seconds)

    def _lift(self) -> float:
        """Returns the seconds that were left."""
        resource.setrlimit(resource.RLIMIT_AS, self._ceiling)
        self._allowance = 0
        return signal.setitimer(signal.ITIMER_PROF, 0)[0]


class _FreeImports:
    """An import hook. Whichever answer needs a library first must not pay for importing it."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        if not self._budget.in_step:
            return None
        with self._budget.paused():
            specs = (finder.find_spec(name, path, target) for finder in sys.meta_path)
            spec = next(filter(None, specs), None)
        if spec and spec.loader:
            spec.loader = _FreeLoader(spec.loader, self._budget)
        return spec


class _FreeLoader(Loader):
    def __init__(self, loader: Any, budget: Budget) -> None:
        self._loader = loader
        self._budget = budget

    def create_module(self, spec: ModuleSpec) -> Any:
        with self._budget.paused():
            return self._loader.create_module(spec)

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        # A package finds its data files through its loader.
        module.__loader__ = module.__spec__.loader = self._loader
        with self._budget.paused():
            self._loader.exec_module(module)
