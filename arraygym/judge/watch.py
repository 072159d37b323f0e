"""Look at a running child from outside, for the limits that the kernel does not keep."""

from __future__ import annotations

import contextlib
import os
import stat
import time

from ..core.limits import Limits, cpu_limit
from ..core.verdict import Failure
from ..sandbox import scratch

INTERVAL = 0.05
MAX_THREADS = 256
_TICKS = os.sysconf("SC_CLK_TCK")
_WALL_PER_CPU_SECOND = 10


def out_of_cpu(limits: Limits) -> Failure:
    return Failure("timeout", f"used more than the limit of {cpu_limit(limits):g} s of CPU")


def check_scratch(folder: str, limits: Limits, unlinked: int = 0) -> Failure | None:
    limit = limits.scratch_bytes
    if unlinked + scratch.size(folder, limit) > limit:
        return Failure("runtime_error", f"wrote more than the limit of {limit} bytes of files")
    return None


class Watch:
    """Time on a busy machine is not held against a child: only CPU time and sleep are."""

    def __init__(self, pid: int, folder: str, limits: Limits, own_file: int) -> None:
        self.proc = f"/proc/{pid}"
        self.folder = folder
        self.limits = limits
        self.own_file = own_file
        self.asleep = 0.0
        self.started = time.monotonic()

    def check(self) -> Failure | None:
        """Call once every `INTERVAL` seconds."""
        limits = self.limits
        if not os.path.exists("/proc/self/task"):
            wall = _WALL_PER_CPU_SECOND * cpu_limit(limits) + limits.sleep_seconds
            if time.monotonic() - self.started > wall:
                return Failure("timeout", f"ran for more than {wall:g} s")
            return check_scratch(self.folder, limits)
        try:
            fields = _stat(self.proc)
            threads = os.listdir(f"{self.proc}/task")
        except OSError:
            return None
        if (int(fields[11]) + int(fields[12])) / _TICKS > cpu_limit(limits):
            return out_of_cpu(limits)
        if len(threads) > MAX_THREADS:
            return Failure("runtime_error", f"started more than {MAX_THREADS} threads")
        if not any(self._wants_a_core(thread) for thread in threads):
            self.asleep += INTERVAL
        if self.asleep > limits.sleep_seconds:
            seconds = limits.sleep_seconds
            return Failure("timeout", f"slept or waited for more than the limit of {seconds:g} s")
        return check_scratch(self.folder, limits, self._unlinked_bytes())

    def _wants_a_core(self, thread: str) -> bool:
        try:
            return _stat(f"{self.proc}/task/{thread}")[0] == b"R"
        except OSError:
            return False

    def _unlinked_bytes(self) -> int:
        own = os.fstat(self.own_file)
        sizes = {}
        with contextlib.suppress(OSError):
            for name in os.listdir(f"{self.proc}/fd"):
                file = os.stat(f"{self.proc}/fd/{name}")
                unlinked = stat.S_ISREG(file.st_mode) and not file.st_nlink
                if unlinked and not os.path.samestat(file, own):
                    sizes[file.st_ino] = file.st_size
            # A mapping keeps a file alive too, and its size cannot be asked for.
            with open(f"{self.proc}/maps", errors="replace") as maps:
                for line in maps:
                    if self.folder in line and line.endswith("(deleted)\n"):
                        sizes.setdefault(int(line.split()[4]), self.limits.scratch_bytes // 2)
        return sum(sizes.values())


def _stat(folder: str) -> list[bytes]:
    with open(f"{folder}/stat", "rb") as file:
        fields = file.read().rpartition(b")")[2].split()
    if not fields:
        raise ProcessLookupError(folder)
    return fields
