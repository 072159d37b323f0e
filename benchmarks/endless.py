"""Grade a million answers to new variants, and watch the memory and the cache on disk.

Half of a variant's replies are wrong. As in training, the cache is on and many replies hold equal
code. One variant in 20 is a pandas task, one in 50 of level 4 or 5, one in 500 of scikit-learn.
"""

from __future__ import annotations

import argparse
import itertools
import os
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from measure import footprint
from step import group

import arraygym
from arraygym.core.disk import MOST_BYTES

_STEP = 50


def variants() -> Iterator[arraygym.Task]:
    easy = iter(arraygym.load("numpy-tasks", split="train", difficulties=[0, 1, 2, 3]))
    hard = iter(arraygym.load("numpy-tasks", split="train", difficulties=[4, 5]))
    sklearn = iter(arraygym.load("sklearn-tasks", split="train"))
    pandas = iter(arraygym.load("pandas-tasks", split="train"))
    for number in itertools.count():
        rare = hard if number % 500 else sklearn
        yield next(pandas if number % 20 == 1 else easy if number % 50 else rare)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--variants", type=int, default=50_000)
    parser.add_argument("--replies", type=int, default=20, help="to each variant")
    parser.add_argument("--different", type=int, choices=(2, 4, 8), default=4, help="replies")
    parser.add_argument("--workers", type=int, default=2)
    arguments = parser.parse_args()
    steps = arguments.variants // _STEP // 10
    if not steps:
        parser.error(f"--variants must be at least {10 * _STEP}")
    tasks, peaks, answers, paid, start = variants(), [], 0, 0.0, time.perf_counter()
    cache = tempfile.TemporaryDirectory()
    os.environ["ARRAYGYM_CACHE"] = cache.name
    with cache, arraygym.Grader(workers=arguments.workers, name_mistakes=False) as grader:
        for _ in range(10):
            peak = (0.0, 0)
            for _ in range(steps):
                groups = map(group, itertools.islice(tasks, _STEP))
                pairs = (
                    one[n % arguments.different] for one in groups for n in range(arguments.replies)
                )
                futures = [grader.submit(*pair) for pair in pairs]  # Drawing overlaps grading.
                paid += sum(future.result().reward for future in futures)
                answers += len(futures)
                peak = max(peak, footprint(os.getpid()))
            peaks.append(peak[0])
            stored = sum(path.stat().st_size for path in Path(cache.name).glob("*/*/*"))
            print(
                f"{answers:9,} answers, {paid:,.0f} passed, {time.perf_counter() - start:.0f} s: "
                f"at most {peak[0]:.0f} MiB, {peak[1]} descriptors, {stored >> 20} MiB on disk",
                flush=True,
            )
    print(f"the peak is {max(peaks):.0f} MiB, {max(peaks) / peaks[0]:.2f} times the first tenth's")
    return int(max(peaks) > min(1024, 1.1 * peaks[0]) or 2 * paid != answers or stored > MOST_BYTES)


if __name__ == "__main__":
    sys.exit(main())
