"""Measure the grader against a fresh interpreter and a bare fork, interleaved in one run.

Confinement is on, and no verdict comes from the cache. Answer keys are kept in a scratch folder.
"""

from __future__ import annotations

import argparse
import compileall
import json
import multiprocessing
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import step
from baselines import bare_fork, compiled, ds1000_program, fresh_interpreter, sklearn_program
from floor import floor, same_work
from measure import Timing, per_answer, wait_until_idle
from rollouts import rollouts_per_second

import arraygym
from arraygym import suites
from arraygym.files.answers import read_answers
from arraygym.sandbox import preload

ROOT = Path(__file__).resolve().parents[1]
PARTS = ("command", "numpy", "pandas", "sklearn", "step", "rollouts")
NEED_EXTRAS = {f"ds1000/{number}" for number in range(377, 381)}
ROUNDS = 6
TURNS = 6
"""In each round. A machine's speed can change within seconds."""
STEP = 128

Pair = tuple[str, str]


class Benchmark:
    def __init__(self, data: Path, workers: int, folder: Path) -> None:
        self.ds1000 = str(data / "ds1000.jsonl.gz")
        self.workers = workers
        self.folder = folder
        self.missed: list[str] = []
        registry = suites.Registry(ds1000=self.ds1000)
        self.category = {
            entry.id: entry.category for entry in registry.suite("ds1000").entries("test")
        }
        self.by_model = [
            [(a.task_id, a.completion or "") for a in read_answers(path, registry, "ds1000")]
            for path in sorted((data / "answers").glob("*.jsonl.gz"))
        ]

    def answers(self, model: int, *libraries: str) -> list[Pair]:
        pairs = self.by_model[model]
        return [p for p in pairs if self.category[p[0]] in libraries and p[0] not in NEED_EXTRAS]

    def grader(self) -> arraygym.Grader:
        return arraygym.Grader(workers=self.workers, cache=False, ds1000=self.ds1000)

    def target(self, name: str, value: float, low: float = 0, high: float = 1e9) -> None:
        met = low <= value <= high
        bound = f"at least {low:g}" if low else f"at most {high:g}"
        print(f"  {name}: {value:.2f} ({bound}: {'met' if met else 'MISSED'})", flush=True)
        self.missed += [] if met else [name]

    def command(self) -> None:
        """One model's answers meet an empty cache, and another's follow. Twice, in either order."""
        fresh, times = Timing(), []
        models = [self.answers(model, "Numpy", "Pandas") for model in (-2, -1)]
        for turn, order in enumerate((models, models[::-1])):
            for number, pairs in enumerate(order):
                sample = pairs[2 * turn + number :: 8]  # It is slow, so each run has an eighth.
                fresh.add(self.fresh, list(map(self.test_program, sample)), self.workers)
                times.append(self.graded_by_the_command(pairs, self.folder / f"cache-{turn}"))
        first, second, count = sum(times[::2]) / 2, sum(times[1::2]) / 2, len(models[0])
        print(f"  {count} answers: {first:.1f} s, another model's {second:.1f} s")
        print(f"  a fresh interpreter for each: {count / fresh.rate:.0f} s")
        self.target("the second run, times the fresh interpreter", count / fresh.rate / second, 15)
        self.target("the first run, times the fresh interpreter", count / fresh.rate / first, 5)

    def numpy(self) -> None:
        self.known([p for model in (0, 1, 2) for p in self.answers(model, "Numpy")], 1.5)

    def pandas(self) -> None:
        self.known(self.answers(-1, "Pandas"), 1.25)

    def known(self, pairs: list[Pair], bound: float) -> None:
        """The fresh interpreter, being slow, runs some sixty of the answers."""
        sample = list(map(self.test_program, pairs[:: len(pairs) // 60]))
        ours, fresh, bare = Timing(), Timing(), Timing()
        with self.grader() as grader:
            grader.grade_many(pairs * 2)
            runs = [same_work(grader, *pair) for pair in pairs]
            with floor(runs, self.workers) as fork:
                Timing().add(fork, runs, self.workers)  # Both have had a round to warm up.
                for turn in range(ROUNDS):
                    fresh.add(self.fresh, sample[turn::ROUNDS], self.workers)
                    for part in (slice(start, None, TURNS) for start in range(TURNS)):
                        ours.add(lambda pair: grader.grade(*pair), pairs[part], self.workers)
                        bare.add(fork, runs[part], self.workers)
        print(f"  grader             {ours}")
        print(f"  fresh interpreter  {fresh}\n  bare fork          {bare}")
        for name, timing in [("grader", ours), ("bare fork", bare)]:
            print(f"  {name}, an answer: {per_answer(timing.used, len(timing.latencies))}")
        print(f"  times the fresh interpreter: {ours.rate / fresh.rate:.1f}")
        self.target("time, against the bare fork's", bare.rate / ours.rate, high=bound)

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
        imports = f"from {preload.__name__} import load; "
        imports += f"list(map(load, {(None, *preload.stack(['sklearn']))}))"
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

    def step(self) -> None:
        """Another process draws the tasks, so the grader has to build each from its id."""
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as trainer:
            (opening, _), *steps = trainer.map(step.drawn, [32, *[STEP] * 6])
        times: list[float] = []
        with arraygym.Grader(workers=self.workers, name_mistakes=False) as grader:
            step.seconds(grader, opening)  # It starts the templates.
            for number, (first, second) in enumerate(steps):
                if number % 2:
                    grader.prepare(task_id for task_id, _ in first)
                    wait_until_idle(os.getpid())
                times += step.seconds(grader, first), step.seconds(grader, second)
        new, known, prepared, again = (statistics.mean(times[kind::4]) for kind in range(4))
        print(f"  {STEP} variants: not prepared {new:.1f} s, known {known:.1f} s")
        print(f"  another step: prepared {prepared:.1f} s, known {again:.1f} s")
        self.target("not prepared, against known", new / known, high=1.5)
        self.target("prepared, against known", prepared / again, high=1.15)

    def rollouts(self) -> None:
        ours, null = rollouts_per_second(self.ds1000, self.workers, self.folder)
        print(f"  default harness {ours:.1f}/s, null harness {null:.2f}/s")
        self.target("times the null harness", ours / null, low=25)

    def fresh(self, program: str) -> None:
        fresh_interpreter(program, self.folder)

    def test_program(self, pair: Pair) -> str:
        return ds1000_program(suites.find(pair[0], ds1000=self.ds1000), pair[1])

    def graded_by_the_command(self, pairs: Sequence[Pair], cache: Path) -> float:
        """The seconds from its start to its end."""
        rows = (json.dumps({"task_id": task_id, "completion": reply}) for task_id, reply in pairs)
        (answers := self.folder / "answers.jsonl").write_text("\n".join(rows))
        command = [sys.executable, "-m", "arraygym", "grade", str(answers), "--out", os.devnull]
        command += ["--workers", str(self.workers), "--ds1000", self.ds1000]
        variables, start = os.environ | {"ARRAYGYM_CACHE": str(cache)}, time.perf_counter()
        subprocess.run(command, env=variables, stdout=subprocess.DEVNULL, check=True)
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
        os.environ["ARRAYGYM_CACHE"] = os.path.join(scratch, "cache")
        benchmark = Benchmark(arguments.data.resolve(), arguments.workers, Path(scratch))
        for part in arguments.only or PARTS:
            print(part, flush=True)
            getattr(benchmark, part)()
    return int(bool(benchmark.missed))


if __name__ == "__main__":
    sys.exit(main())
