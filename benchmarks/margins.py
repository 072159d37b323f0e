"""Measure how far right and slow solutions are from the CPU limit on the tasks' large inputs.

A slow solution is never run to its end. Its first long `range` gives only a few evenly spaced
steps, at the full size of the input, and their mean time is multiplied by the number of steps.
"""

from __future__ import annotations

import argparse
import math
import time
from collections.abc import Iterable, Iterator
from typing import Any

import arraygym
from arraygym.core.limits import STRICT_CPU_SECONDS
from arraygym.core.task import Program
from arraygym.keys.inputs import Inputs, unpickled
from arraygym.suites.prompts import whole

LONG = 10_000
SAMPLES = 40


class Extrapolated(Exception):
    """Its arguments are the steps of a loop, and the seconds that they would take."""


def sampled_range(*arguments: int) -> Iterable[int]:
    steps = range(*arguments)

    def sample() -> Iterator[int]:
        yield steps[len(steps) // 2]  # The first step pays for cold memory.
        started = time.process_time()
        yield from (steps[(2 * i + 1) * len(steps) // (2 * SAMPLES)] for i in range(SAMPLES))
        raise Extrapolated(len(steps), (time.process_time() - started) / SAMPLES * len(steps))

    return sample() if len(steps) >= LONG else steps


def seconds(program: Program, code: str, pickled: bytes, **names: Any) -> float:
    question = program.question
    source = "\n".join([question.before, whole(question, code), question.after])
    script = compile(source, "<margins>", "exec")
    started = time.process_time()
    exec(script, {"test_input": unpickled(pickled).test_input, **names})
    return time.process_time() - started


def slow_cost(program: Program, code: str, pickled: bytes) -> tuple[float, int]:
    """Seconds and steps, with no steps for a solution that came to its end."""
    try:
        return seconds(program, code, pickled, range=sampled_range), 0
    except Extrapolated as cost:
        return cost.args[1], cost.args[0]


def row(task: arraygym.Task) -> str:
    program = task.program
    inputs = [case.pickled() for case in Inputs(program).batch(program.cases.large) if case]
    reference, *others = (
        sum(min(seconds(program, code, data) for _ in range(2)) for data in inputs)
        for code in (program.solutions.reference, *program.solutions.alternatives)
    )
    slow, steps = min(slow_cost(program, code, inputs[0]) for code in program.solutions.slow)
    return (
        f"| `{task.id}` | {sum(map(len, inputs)) / 1e6:.1f} | {reference:.3f} | "
        f"{max(others, default=math.nan):.3f} | {steps:.1g} | {slow:.2g} | "
        f"{STRICT_CPU_SECONDS / reference:.0f} | {slow / STRICT_CPU_SECONDS:.2g} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0, help="chooses each family's variant")
    seed = parser.parse_args().seed
    tasks: dict[str, arraygym.Task] = {}
    for split in ("train", "validation"):
        # The train split goes through every family once a round.
        for task in arraygym.load("numpy-tasks", split=split, seed=seed, categories=["efficiency"]):
            if tasks.setdefault(task.id.partition("@")[0], task) is not task:
                break
    print(
        "| task | input, MB | reference, s | other right, s | slow, steps | slow, s "
        "| limit / reference | slow / limit |\n|---|--:|--:|--:|--:|--:|--:|--:|"
    )
    for name in sorted(tasks):
        if tasks[name].program.solutions.slow:
            print(row(tasks[name]), flush=True)


if __name__ == "__main__":
    main()
