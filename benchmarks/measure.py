"""Timing and memory."""

from __future__ import annotations

import contextlib
import os
import statistics
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass
class Timing:
    """Adds up the rounds of one contestant."""

    seconds: float = 0.0
    latencies: list[float] = field(default_factory=list)

    def add(self, run: Callable[[Any], object], items: Sequence[Any], workers: int) -> None:
        def timed(item: Any) -> float:
            start = time.perf_counter()
            run(item)
            return time.perf_counter() - start

        start = time.perf_counter()
        with ThreadPoolExecutor(workers) as pool:
            self.latencies += pool.map(timed, items)
        self.seconds += time.perf_counter() - start

    @property
    def rate(self) -> float:
        return len(self.latencies) / self.seconds

    def __str__(self) -> str:
        cuts = statistics.quantiles(self.latencies, n=100, method="inclusive")
        return f"{self.rate:7.1f}/s  median {1e3 * cuts[49]:6.1f} ms  p99 {1e3 * cuts[98]:6.1f} ms"


def descendants(pid: int) -> list[int]:
    found = [pid]
    for parent in found:
        with contextlib.suppress(OSError):  # It may end at any point.
            for task in Path(f"/proc/{parent}/task").glob("*/children"):
                found += map(int, task.read_text().split())
    return found


def footprint(pid: int) -> tuple[float, int]:
    """The MiB (proportional set size) and open descriptors of a process and all below it."""
    kibibytes = descriptors = 0
    for member in descendants(pid):
        with contextlib.suppress(OSError, IndexError):
            rollup = Path(f"/proc/{member}/smaps_rollup").read_text()
            kibibytes += int(rollup.split("\nPss:")[1].split()[0])
            descriptors += len(os.listdir(f"/proc/{member}/fd"))
    return kibibytes / 1024, descriptors


def cpu_seconds(pid: int) -> float:
    """What a process and all below it have used, with the children that have ended."""
    ticks = 0
    for member in descendants(pid):
        with contextlib.suppress(OSError):
            fields = Path(f"/proc/{member}/stat").read_text().rpartition(")")[2].split()
            ticks += sum(map(int, fields[11:15]))
    return ticks / os.sysconf("SC_CLK_TCK")


def wait_until_idle(pid: int) -> None:
    before = -1.0
    while abs((now := cpu_seconds(pid)) - before) > 0.02:
        before = now
        time.sleep(0.5)
