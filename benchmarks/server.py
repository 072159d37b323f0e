"""Grade DS-1000's saved answers locally and through `arraygym serve`, interleaved in one run.

The clients share the machine with the server. Confinement is on, and the verdict cache is off.
"""

from __future__ import annotations

import argparse
import contextlib
import itertools
import os
import random
import signal
import sys
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from measure import descendants
from servers import serving

import arraygym
from arraygym import suites
from arraygym.files.answers import read_answers

ROOT = Path(__file__).resolve().parents[1]
TARGET = 0.8

Pair = tuple[str, str]
Outcome = arraygym.Verdict | str
"""A verdict, or why the task cannot be graded."""


def saved_answers(data: Path, suite: str, sample: int | None = None) -> list[Pair]:
    registry = suites.Registry(ds1000=data / "ds1000.jsonl.gz")
    pairs = [
        (answer.task_id, answer.completion or "")
        for path in sorted((data / "answers").glob("*.jsonl.gz"))
        for answer in read_answers(path, registry, suite)
    ]
    return random.Random(0).sample(pairs, min(sample, len(pairs))) if sample else pairs


def by_clients(
    clients: Sequence[arraygym.Grader],
    pairs: Sequence[Pair],
    on_done: Callable[[int], object] = lambda count: None,
) -> list[Outcome]:
    """Each client has a thread, and sends its next answer when it has the last one's verdict."""
    outcomes: dict[int, Outcome] = {}
    waiting, finished, lock = enumerate(pairs), itertools.count(1), threading.Lock()

    def take() -> tuple[int, Pair] | None:
        with lock:
            return next(waiting, None)

    def work(client: arraygym.Grader) -> None:
        for index, pair in iter(take, None):
            try:
                outcomes[index] = client.grade(*pair)
            except arraygym.UngradableError as error:
                outcomes[index] = error.reason
            on_done(next(finished))

    with ThreadPoolExecutor(len(clients)) as threads:
        list(threads.map(work, clients))
    return [outcomes[index] for index in range(len(pairs))]


def with_one_lost(
    pairs: Sequence[Pair], options: Sequence[object], count: int, fault: signal.Signals
) -> list[Outcome]:
    """One of two servers gets the signal midway. A verdict that is lost raises."""
    with (
        serving(*options) as doomed,
        serving(*options) as other,
        arraygym.RemoteGrader([doomed.url, other.url], token="") as shared,
    ):

        def strike_midway(done: int) -> None:
            if done == len(pairs) // 2:
                doomed.process.send_signal(fault)

        return by_clients([shared] * count, pairs, strike_midway)


def changed(name: str, pairs: Sequence[Pair], ours: list[Outcome], theirs: list[Outcome]) -> int:
    """Verdicts are compared whole: the status, the detail, the mistake and the code."""
    found = [(p[0], a, b) for p, a, b in zip(pairs, ours, theirs, strict=True) if a != b]
    print(f"{name}: {len(pairs) - len(found)} of {len(pairs)} are equal to the local verdicts")
    for task_id, one, other in found[:10]:
        print(f"  {task_id}: {one!r:.150} and {other!r:.150}")
    return len(found)


def cpu_seconds() -> float:
    """Of this process and all below it: clients, server and workers, also those that have ended."""
    ticks = 0
    for pid in descendants(os.getpid()):
        with contextlib.suppress(OSError):
            fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
            ticks += sum(map(int, fields[11:15]))
    return ticks / os.sysconf("SC_CLK_TCK")


def rates(ways: dict[str, Callable[[], object]], count: int, rounds: int) -> dict[str, float]:
    """Each way's rate, against the first one's."""
    seconds, cpu = dict.fromkeys(ways, 0.0), dict.fromkeys(ways, 0.0)
    own = dict.fromkeys(ways, 0.0)
    for _ in range(rounds):
        for name, way in ways.items():
            used, start = cpu_seconds(), time.perf_counter()
            own[name] -= time.process_time()
            way()
            own[name] += time.process_time()
            seconds[name] += time.perf_counter() - start
            cpu[name] += cpu_seconds() - used
    ratios = {name: next(iter(seconds.values())) / total for name, total in seconds.items()}
    for name in ways:
        print(
            f"{name:32} {rounds * count / seconds[name]:7.1f}/s  {ratios[name]:4.0%}  "
            f"{1e3 * cpu[name] / rounds / count:.2f} ms of CPU an answer, "
            f"{1e3 * own[name] / rounds / count:.2f} in the caller"
        )
    return ratios


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=ROOT.parent / "shared" / "ds1000")
    parser.add_argument("--suite", choices=("ds1000-numpy", "ds1000"), default="ds1000-numpy")
    parser.add_argument("--sample", type=int, metavar="N", help="only N of the answers")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--clients", type=int, default=64)
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    if not (arguments.data / "answers").is_dir():
        parser.error("--data must name a folder with ds1000.jsonl.gz and answers/*.jsonl.gz")
    pairs = saved_answers(arguments.data, arguments.suite, arguments.sample)
    ds1000, count = arguments.data / "ds1000.jsonl.gz", arguments.clients
    options = ["--no-cache", "--workers", arguments.workers, "--ds1000", ds1000]
    with contextlib.ExitStack() as stack:
        local = arraygym.Grader(workers=arguments.workers, cache=False, ds1000=ds1000)
        server = stack.enter_context(serving(*options))
        clients = [arraygym.RemoteGrader(server.url, token="") for _ in range(count)]
        for grader in (local, *clients):
            stack.enter_context(grader)
        expected = by_clients([local] * count, pairs)
        faults = changed("one server", pairs, expected, by_clients(clients, pairs))
        # An answer that runs into its time limit would hide the server's cost.
        timed = [
            pair
            for pair, outcome in zip(pairs, expected, strict=True)
            if isinstance(outcome, arraygym.Verdict) and outcome.status != "timeout"
        ]
        ways: dict[str, Callable[[], object]] = {
            "local, grade_many": lambda: local.grade_many(timed),
            f"{count} clients": lambda: by_clients(clients, timed),
            f"one client, {count} threads": lambda: by_clients(clients[:1] * count, timed),
            "one client, grade_many": lambda: clients[0].grade_many(timed),
        }
        ratio = min(rates(ways, len(timed), arguments.rounds).values())
        print(f"at least {TARGET:.0%} of the local rate: {'met' if ratio >= TARGET else 'MISSED'}")
    for name, fault in (("killed", signal.SIGKILL), ("stopped", signal.SIGSTOP)):
        outcomes = with_one_lost(pairs, options, count, fault)
        faults += changed(f"two servers, one {name} midway", pairs, expected, outcomes)
    return int(bool(faults) or ratio < TARGET)


if __name__ == "__main__":
    sys.exit(main())
