"""Measure what a reply can make the grader spend, under a cap on memory.

Each known costly reply, and then random degenerate ones, must get a verdict within three times the
CPU limit, and with at most 200 MB more in the trusted processes than an ordinary reply takes.
"""

from __future__ import annotations

import argparse
import contextlib
import os
import random
import resource
import sys
import time
from concurrent.futures import wait
from pathlib import Path

from costly_replies import COSTLY, degenerate
from measure import descendants

import arraygym

TASK = "numpy/podium-positions"
LIMITS = arraygym.Limits(cpu_seconds=1, memory_bytes=256 << 20)
CAP_BYTES = 4 << 30
MOST_SECONDS, MOST_MEGABYTES = 3, 200


def private_megabytes() -> float:
    """Of the trusted processes. A solution's own has its own limit, and carries more filters."""
    pages = 0
    for member in descendants(os.getpid()):
        with contextlib.suppress(OSError, ValueError):
            if _filters(member) != _filters(os.getpid()):
                continue
            _, resident, shared, *_ = map(int, Path(f"/proc/{member}/statm").read_text().split())
            pages += resident - shared
    return pages * resource.getpagesize() / 1e6


def _filters(pid: int) -> list[str]:
    return [
        line for line in Path(f"/proc/{pid}/status").read_text().split("\n") if "Seccomp" in line
    ]


def cost(grader: arraygym.Grader, reply: str) -> tuple[str, float, float, float]:
    """The status, the seconds until it, those for which the caller is held, and peak memory."""
    start = time.perf_counter()
    future = grader.submit(TASK, reply)
    held, peak = time.perf_counter() - start, private_megabytes()
    while wait([future], 0.003).not_done:
        peak = max(peak, private_megabytes())
    return future.result().status, time.perf_counter() - start, held, peak


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fuzz", type=int, default=300, metavar="N", help="random replies to try")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_AS, (CAP_BYTES, CAP_BYTES))
    rng, worst = random.Random(arguments.seed), (0.0, 0.0, 0.0)
    with arraygym.Grader(workers=1, limits=LIMITS, cache=False) as grader:
        for number in range(len(COSTLY) + arguments.fuzz):
            name, reply = list(COSTLY.items())[number] if number < len(COSTLY) else degenerate(rng)
            ordinary = cost(grader, "import time\ntime.sleep(0.02)\nresult = 0")[3]
            status, seconds, held, peak = cost(grader, reply)
            more = peak - ordinary
            if number < len(COSTLY) or seconds > MOST_SECONDS or more > MOST_MEGABYTES:
                print(f"{name:32} {status:14} {seconds:5.2f} s {more:5.0f} MB more", flush=True)
            worst = max(worst[0], seconds), max(worst[1], more), max(worst[2], held)
    print(
        f"worst, with {arguments.fuzz} random ones: {worst[0]:.2f} s, {worst[1]:.0f} MB more, "
        f"the caller held for {1e3 * worst[2]:.0f} ms"
    )
    return int(worst[0] > MOST_SECONDS or worst[1] > MOST_MEGABYTES)


if __name__ == "__main__":
    sys.exit(main())
