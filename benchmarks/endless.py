"""Grade a million answers to 50,000 variants, and watch the memory of the caller and the workers.

Each variant gets 20 replies, half of them wrong. As in training, the cache is on and many replies
hold equal code. One variant in 50 is of level 4 or 5, and one in 500 is a scikit-learn task.
"""

from __future__ import annotations

import argparse
import itertools
import os
import sys
import time
from collections.abc import Iterator

from measure import footprint
from step import group

import arraygym

_REPLIES = 20
_STEP = 50


def variants() -> Iterator[arraygym.Task]:
    easy = iter(arraygym.load("numpy-tasks", split="train", difficulties=[0, 1, 2, 3]))
    hard = iter(arraygym.load("numpy-tasks", split="train", difficulties=[4, 5]))
    sklearn = iter(arraygym.load("sklearn-tasks", split="train"))
    for number in itertools.count():
        yield next(easy if number % 50 else hard if number % 500 else sklearn)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--variants", type=int, default=50_000)
    parser.add_argument("--different", type=int, choices=(2, 4, 8), default=4, help="replies")
    parser.add_argument("--workers", type=int, default=2)
    arguments = parser.parse_args()
    steps = arguments.variants // _STEP // 10
    if not steps:
        parser.error(f"--variants must be at least {10 * _STEP}")
    tasks, peaks, answers, paid, start = variants(), [], 0, 0.0, time.perf_counter()
    with arraygym.Grader(workers=arguments.workers) as grader:
        for _ in range(10):
            peak = (0.0, 0)
            for _ in range(steps):
                groups = map(group, itertools.islice(tasks, _STEP))
                pairs = (one[n % arguments.different] for one in groups for n in range(_REPLIES))
                futures = [grader.submit(*pair) for pair in pairs]  # Drawing overlaps grading.
                paid += sum(future.result().reward for future in futures)
                answers += len(futures)
                peak = max(peak, footprint(os.getpid()))
            peaks.append(peak[0])
            print(
                f"{answers:9,} answers, {paid:,.0f} passed, {time.perf_counter() - start:.0f} s: "
                f"at most {peak[0]:.0f} MiB, with {peak[1]} descriptors",
                flush=True,
            )
    print(f"the peak is {max(peaks):.0f} MiB, {max(peaks) / peaks[0]:.2f} times the first tenth's")
    return int(max(peaks) > min(1024, 1.1 * peaks[0]) or 2 * paid != answers)


if __name__ == "__main__":
    sys.exit(main())
