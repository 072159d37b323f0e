"""Measure the grader against a fresh interpreter and a bare fork, interleaved in one run.

Confinement is on and the verdict cache is off, except in the part named `cache`.
"""

from __future__ import annotations

import argparse
import compileall
import itertools
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from baselines import bare_fork, compiled, ds1000_program, fresh_interpreter, sklearn_program
from floor import floor, same_work
from measure import Timing, footprint, per_answer
from rollouts import rollouts_per_second, seconds_to_first_request
from step import RELEASE, Contestant, contestant, released, steps

import arraygym
from arraygym import suites
from arraygym.files.answers import read_answers
from arraygym.sandbox import preload

ROOT = Path(__file__).resolve().parents[1]
PARTS = ("numpy", "sklearn", "parallel", "cache", "step", "release", "start", "rollouts", "scale")
NEED_EXTRAS = {f"ds1000/{number}" for number in range(377, 381)}
ROUNDS = 6
STEPS = {"numpy-tasks": 128, "sklearn-tasks": 32}
"""The variants in a training step. A scikit-learn answer costs five times as much."""

Pair = tuple[str, str]


class Benchmark:
    def __init__(self, data: Path, workers: int, folder: Path) -> None:
        self.ds1000 = str(data / "ds1000.jsonl.gz")
        self.workers = workers
        self.folder = folder
        self.missed: list[str] = []
        self.by_model = [
            [
                (answer.task_id, answer.completion or "")
                for answer in read_answers(
                    path, suites.Registry(ds1000=self.ds1000), "ds1000-numpy"
                )
                if answer.task_id not in NEED_EXTRAS
            ]
            for path in sorted((data / "answers").glob("*.jsonl.gz"))
        ]
        with self.grader() as grader:
            self.pairs = [p for model in self.by_model for p in model if _gradable(grader, p)]

    def grader(self, workers: int | None = None, cache: bool = False) -> arraygym.Grader:
        return arraygym.Grader(workers=workers or self.workers, cache=cache, ds1000=self.ds1000)

    def target(self, name: str, value: float, low: float = 0, high: float = 1e9) -> None:
        met = low <= value <= high
        bound = f"at least {low:g}" if low else f"at most {high:g}"
        print(f"  {name}: {value:.2f} ({bound}: {'met' if met else 'MISSED'})", flush=True)
        self.missed += [] if met else [name]

    def numpy(self) -> None:
        """The fresh interpreter, being slow, runs every third answer."""
        programs = [ds1000_program(suites.find(i, ds1000=self.ds1000), r) for i, r in self.pairs]
        sample = programs[:: len(self.by_model)]
        ours, fresh, bare, commands = Timing(), Timing(), Timing(), []
        one_file = self.write(self.by_model[-1])
        start = time.perf_counter()
        with self.grader() as grader:
            grader.grade(*self.pairs[0])
            print(f"  start-up, to the first verdict: {time.perf_counter() - start:.2f} s")
            grader.grade_many(self.pairs * 2)
            memory = footprint(os.getpid())[0]
            runs = [same_work(grader, *pair) for pair in self.pairs]
            with floor(runs, self.workers) as fork:
                Timing().add(fork, runs, self.workers)  # Both have had a round to warm up.
                for turn in range(ROUNDS):
                    fresh.add(self.fresh, sample[turn::ROUNDS], self.workers)
                    ours.add(lambda pair: grader.grade(*pair), self.pairs, self.workers)
                    bare.add(fork, runs, self.workers)
                    commands.append(self.command(one_file)[0])
        print(f"  grader             {ours}  {memory:.0f} MiB, this process included")
        print(f"  fresh interpreter  {fresh}\n  bare fork          {bare}")
        for name, timing in [("grader", ours), ("bare fork", bare)]:
            print(f"  {name}, an answer: {per_answer(timing.used, len(timing.latencies))}")
        print(f"  the bare fork, times the fresh interpreter: {bare.rate / fresh.rate:.2f}")
        self.target("times the fresh interpreter", ours.rate / fresh.rate, low=70)
        self.target("time, against the bare fork's", bare.rate / ours.rate, high=1.5)
        seconds, count = sum(commands) / ROUNDS, len(self.by_model[-1])
        print(f"  `arraygym grade` on {count} answers: {seconds:.2f} s")
        self.target("whole command, times the fresh interpreter", count / seconds / fresh.rate, 10)

    def sklearn(self) -> None:
        tasks = arraygym.load("sklearn-tasks")
        solutions = [
            (t, c)
            for t in tasks
            for c in (t.program.solutions.reference, t.program.solutions.alternatives[0])
        ]
        pairs = [(task.id, code) for task, code in solutions]
        ours, fresh, bare = Timing(), Timing(), Timing()
        # The bare fork gets the same libraries, warmed in the same way.
        imports = f"from {preload.__name__} import load; load(None); load('scipy'); load('sklearn')"
        with self.grader() as grader, bare_fork(imports, self.workers) as fork:
            grader.grade_many(pairs * 2)
            programs = [
                sklearn_program(task, code, len(grader.inspect(task.id).result().cases))
                for task, code in solutions
            ]
            forked = [compiled(program) for program in programs]
            for turn in range(ROUNDS):
                fresh.add(self.fresh, programs[turn::ROUNDS], self.workers)
                ours.add(lambda pair: grader.grade(*pair), pairs, self.workers)
                bare.add(fork.run, forked, self.workers)
        print(f"  grader             {ours}\n  fresh interpreter  {fresh}")
        print(f"  bare fork          {bare}")
        self.target("times the fresh interpreter", ours.rate / fresh.rate, low=10)
        self.target("time, against the bare fork's", bare.rate / ours.rate, high=1.5)

    def parallel(self) -> None:
        seconds = {1: 0.0, 2: 0.0}
        with self.grader(1) as one, self.grader(2) as two:
            for grader in (one, two):
                grader.grade_many(self.pairs * 2)
            for _ in range(ROUNDS):
                seconds[1] += _seconds(one, self.pairs)
                seconds[2] += _seconds(two, self.pairs)
        rates = {count: ROUNDS * len(self.pairs) / total for count, total in seconds.items()}
        print(f"  one worker {rates[1]:.0f}/s, two workers {rates[2]:.0f}/s")
        self.target("two workers against one", rates[2] / rates[1], low=1.7)

    def cache(self) -> None:
        groups = [pair for pair in sorted(self.pairs) for _ in range(4)]
        seconds = []
        for cache in (False, True):
            with self.grader(cache=cache) as grader:
                grader.grade_many([(task_id, "result = 0") for task_id, _ in self.pairs])
                seconds.append(_seconds(grader, groups))
        print(
            f"  each answer four times: {seconds[0] / seconds[1]:.1f} times as fast with the cache"
        )

    def step(self) -> None:
        """On every family of a suite, so with composed problems, large inputs and judgement."""
        for suite, variants in STEPS.items():
            drawn, prepared, known = steps(suite, variants), 0.0, 0.0
            with contestant(self.workers) as ours:
                ours.seconds(next(drawn)[: 4 * variants])  # It starts the templates.
                for step in itertools.islice(drawn, 2):
                    ours.prepare(step)
                    prepared += ours.seconds(step) / 2
                    known += ours.seconds(step) / 2
                step = next(drawn)
                new = ours.seconds(step), ours.seconds(step)
            print(f"  {suite}, {variants} variants: prepared {prepared:.1f} s, known {known:.1f} s")
            print(f"  another step: not prepared {new[0]:.1f} s, known {new[1]:.1f} s")
            self.target(f"{suite}, prepared against known", prepared / known, high=1.15)

    def release(self) -> None:
        """Steps without preparation, on the families that the release has too."""
        package = released(self.folder)
        for suite, variants in STEPS.items():
            with contestant(self.workers) as ours, contestant(self.workers, package) as theirs:
                times: dict[Contestant, list[float]] = {ours: [], theirs: []}
                drawn = itertools.islice(steps(suite, variants, theirs.families()), 1 + 2 * ROUNDS)
                for turn, step in enumerate(drawn):
                    for one in (theirs, ours) if turn % 2 else (ours, theirs):
                        times[one].append(one.seconds(step, checked=one is ours))
            # The first step starts the templates.
            now, then = (statistics.mean(seconds[1:]) for seconds in times.values())
            print(f"  {suite}, {variants} variants: {now:.1f} s, and {then:.1f} s at {RELEASE}")
            self.target(f"{suite}, time against the release's", now / then, high=1)

    def start(self) -> None:
        def seconds(environment: str) -> float:
            return seconds_to_first_request(environment, self.ds1000, self.workers, self.folder)

        first = seconds("ds1000")
        turns = [(seconds("ds1000"), seconds("sklearn-tasks")) for _ in range(3)]
        again, sklearn = map(statistics.mean, zip(*turns, strict=True))
        print(f"  ds1000 {first:.1f} s, again {again:.1f} s, sklearn-tasks {sklearn:.1f} s")
        self.target("a second vf-eval ds1000, against sklearn-tasks", again / sklearn, high=1.5)

    def rollouts(self) -> None:
        ours, null = rollouts_per_second(self.ds1000, self.workers, self.folder)
        print(f"  default harness {ours:.1f}/s, null harness {null:.2f}/s")
        self.target("times the null harness", ours / null, low=25)

    def scale(self) -> None:
        runs = []
        for count in (10_000, 100_000):
            pairs = list(itertools.islice(itertools.cycle(self.pairs), count))
            runs.append(self.command(self.write(pairs), watch=True))
            seconds, memory, descriptors = runs[-1]
            print(
                f"  {count} answers: {seconds:.0f} s, {memory:.0f} MiB, {descriptors} descriptors"
            )
        small, large = runs
        self.target("time an answer, large against small", large[0] / small[0] / 10, high=1.1)
        self.target("memory, large against small", large[1] / small[1], high=1.1)
        self.target("descriptors, large against small", large[2] / small[2], high=1.1)
        self.target("GiB in all", large[1] / 1024, high=1)

    def fresh(self, program: str) -> None:
        fresh_interpreter(program, self.folder)

    def write(self, pairs: Sequence[Pair]) -> Path:
        path = self.folder / "answers.jsonl"
        rows = (json.dumps({"task_id": task_id, "completion": reply}) for task_id, reply in pairs)
        path.write_text("\n".join(rows))
        return path

    def command(self, answers: Path, watch: bool = False) -> tuple[float, float, int]:
        """The whole command's seconds, and with `watch` its peak memory and descriptors."""
        options = ["--no-cache", "--workers", str(self.workers), "--ds1000", self.ds1000]
        command = [sys.executable, "-m", "arraygym", "grade", str(answers), "--out", os.devnull]
        memory, descriptors, start = 0.0, 0, time.perf_counter()
        with subprocess.Popen(command + options, stdout=subprocess.DEVNULL) as process:
            while watch and process.poll() is None:
                now = footprint(process.pid)
                memory, descriptors = max(memory, now[0]), max(descriptors, now[1])
                time.sleep(0.5)
        if process.returncode:
            raise RuntimeError("arraygym grade failed")
        return time.perf_counter() - start, memory, descriptors


def _gradable(grader: arraygym.Grader, pair: Pair) -> bool:
    try:
        grader.grade(*pair)
    except arraygym.UngradableError:
        return False
    return True


def _seconds(grader: arraygym.Grader, pairs: Sequence[Pair]) -> float:
    start = time.perf_counter()
    grader.grade_many(pairs)
    return time.perf_counter() - start


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=ROOT.parent / "shared" / "ds1000")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--only", action="append", choices=PARTS)
    arguments = parser.parse_args()
    if not (arguments.data / "answers").is_dir():
        parser.error("--data must name a folder with ds1000.jsonl.gz and answers/*.jsonl.gz")
    import numpy

    for folder in (Path(arraygym.__file__).parent, Path(numpy.__file__).parents[1]):
        compileall.compile_dir(folder, quiet=2, workers=0)
    with tempfile.TemporaryDirectory() as scratch:
        benchmark = Benchmark(arguments.data.resolve(), arguments.workers, Path(scratch))
        for part in arguments.only or PARTS:
            print(part, flush=True)
            getattr(benchmark, part)()
    return int(bool(benchmark.missed))


if __name__ == "__main__":
    sys.exit(main())
