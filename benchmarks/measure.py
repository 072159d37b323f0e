"""Timing and memory."""

from __future__ import annotations

import contextlib
import os
import statistics
import time
from collections import Counter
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
    used: Counter[str] = field(default_factory=Counter)

    def add(self, run: Callable[[Any], object], items: Sequence[Any], workers: int) -> None:
        def timed(item: Any) -> float:
            start = time.perf_counter()
            run(item)
            return time.perf_counter() - start

        before, start = usage(os.getpid()), time.perf_counter()
        with ThreadPoolExecutor(workers) as pool:
            self.latencies += pool.map(timed, items)
        self.seconds += time.perf_counter() - start
        self.used += usage(os.getpid()) - before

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


def usage(pid: int) -> Counter[str]:
    """The CPU ticks so far of a process and all below it, by kind, and its children's faults."""
    ticks: Counter[str] = Counter()
    for member in descendants(pid):
        with contextlib.suppress(OSError):
            fields = Path(f"/proc/{member}/stat").read_text().rpartition(")")[2].split()
            faults, _, _, user, system, *ended = map(int, fields[8:15])
            kind = "caller" if member == pid else "fork servers" if faults else "judges"
            ticks.update({kind: user + system, "children": sum(ended), "page faults": faults})
    return ticks


def wait_until_idle(pid: int) -> None:
    while True:
        before = usage(pid)
        time.sleep(0.5)
        if (usage(pid) - before).total() <= 2:
            return


def per_answer(used: Counter[str], answers: int) -> str:
    tick = 1e3 / os.sysconf("SC_CLK_TCK") / answers
    kinds = ("caller", "judges", "fork servers", "children")
    spent = ", ".join(f"{kind} {tick * used[kind]:.2f} ms" for kind in kinds)
    return f"{spent}, {used['page faults'] / answers:.0f} page faults a child"
