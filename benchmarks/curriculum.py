"""How many groups teach, for simulated learners, with the curriculum and with the uniform stream.

Nothing is generated or graded. A learner passes a variant with the chance

    sigmoid(slope * (skill - level) + family + variant)

where `family` is normal and fixed for each family, and `variant` is normal and new for each draw.
Rewards are observed a batch late, in a shuffled order. The figures are of groups 601 to 1,000.
"""

from __future__ import annotations

import argparse
import math
import random
import statistics
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import arraygym
from arraygym.suites import Registry
from arraygym.suites.protocol import Entry

SETTLED, GROUPS = 600, 1000


@dataclass(frozen=True)
class Learner:
    skill: Callable[[float, int, int], float]
    """The level that it passes half the time, from the run's progress and the suite's range."""
    slope: float = 2.5
    family_spread: float = 1.0
    variant_spread: float = 0.5
    category_spread: float = 0.0
    gifted: float = 0.0
    """If above 0, the level does not count: it can learn this share of the families only."""
    group: int = 8
    batch: int = 16


def weak(done: float, lowest: int, highest: int) -> float:
    return lowest - 0.4


def very_weak(done: float, lowest: int, highest: int) -> float:
    return lowest - 1.5


def middling(done: float, lowest: int, highest: int) -> float:
    return (lowest + highest) // 2


def strong(done: float, lowest: int, highest: int) -> float:
    return highest + 0.5


def improving(done: float, lowest: int, highest: int) -> float:
    """It starts weak and ends at the highest level. That is a level in 185 groups for 0 to 5."""
    return lowest - 0.4 + done * (highest - lowest + 0.4)


def collapsing(done: float, lowest: int, highest: int) -> float:
    return highest if done < 0.5 else lowest


TUNED_ON = {
    "weak": Learner(weak),
    "strong": Learner(strong),
    "improving": Learner(improving),
    "15% of the families, at any level": Learner(weak, gifted=0.15),
}
"""The curriculum's constants were chosen with these learners, on seeds below 10."""
OTHERS = {
    "collapses at group 500": Learner(collapsing),
    "sharp cliff": Learner(middling, slope=12, family_spread=0.5),
    "categories differ": Learner(weak, category_spread=2),
    "5% of the families, at any level": Learner(weak, gifted=0.05),
    "very weak": Learner(very_weak),
    "variants differ widely": Learner(middling, variant_spread=2),
    "weak, groups of 4": Learner(weak, group=4),
    "improving, groups of 4": Learner(improving, group=4),
    "improving, batches of 64": Learner(improving, batch=64),
}


class Outcome(NamedTuple):
    uniform: float
    curriculum: float
    best: float
    """For draws from the tenth of the families whose true pass rates are nearest to a half."""
    families: float
    """How many the curriculum drew from."""


def simulate(learner: Learner, families: Sequence[Entry], suite: str, seed: int) -> Outcome:
    rng = random.Random(seed)
    levels = {entry.id: entry.difficulty or 0 for entry in families}
    # The hardest twentieth is left out of the range, so that a few families do not define "strong".
    ordered = sorted(levels.values())
    span = ordered[0], ordered[len(ordered) * 19 // 20]
    kinds = {entry.category: rng.gauss(0, learner.category_spread) for entry in families}
    ease = {e.id: kinds[e.category] + rng.gauss(0, learner.family_spread) for e in families}
    gifts = rng.sample(list(levels), math.ceil(learner.gifted * len(levels)))

    def logit(family: str, turn: int) -> float:
        if gifts:
            return ease[family] - (0 if family in gifts else 10)
        return learner.slope * (learner.skill(turn / GROUPS, *span) - levels[family]) + ease[family]

    def rewards(family: str, turn: int) -> list[float]:
        chance = (1 + math.tanh(rng.gauss(logit(family, turn), learner.variant_spread) / 2)) / 2
        return [float(rng.random() < chance) for _ in range(learner.group)]

    def best(turn: int) -> str:
        ranked = sorted(levels, key=lambda family: abs(logit(family, turn)))
        return rng.choice(ranked[: math.ceil(len(ranked) / 10)])

    curriculum = arraygym.Curriculum(suite, seed=seed)
    drawn: list[tuple[str, list[float]]] = []
    for turn in range(GROUPS):
        if turn % learner.batch == 0 and turn >= 2 * learner.batch:
            late = drawn[-2 * learner.batch : -learner.batch]
            for task_id, group in rng.sample(late, len(late)):
                curriculum.observe(task_id, group)
        task_id = curriculum.draw()
        drawn.append((task_id, rewards(task_id.partition("@")[0], turn)))

    turns, names = range(SETTLED, GROUPS), list(levels)
    return Outcome(
        uniform=teaching(rewards(rng.choice(names), turn) for turn in turns),
        curriculum=teaching(group for _, group in drawn[SETTLED:]),
        best=teaching(rewards(best(turn), turn) for turn in turns[::2]),
        families=len({task_id.partition("@")[0] for task_id, _ in drawn[SETTLED:]}),
    )


def teaching(groups: Iterable[list[float]]) -> float:
    return statistics.fmean(min(group) < max(group) for group in groups)


def main() -> None:
    parser = argparse.ArgumentParser(description="Simulate learners under the curriculum.")
    parser.add_argument("suites", nargs="*", default=["numpy-tasks", "sklearn-tasks"])
    parser.add_argument("--seeds", type=int, nargs=2, default=[200, 210], metavar=("FROM", "TO"))
    options = parser.parse_args()
    for suite in options.suites:
        families = Registry().suite(suite).entries("train")
        print(f"\n{suite}, {len(families)} families\n")
        print("| learner | uniform | curriculum | its worst seed | best tenth | families drawn |")
        print("|---|--:|--:|--:|--:|--:|")
        for name, learner in (TUNED_ON | OTHERS).items():
            runs = [simulate(learner, families, suite, seed) for seed in range(*options.seeds)]
            mean = Outcome(*map(statistics.fmean, zip(*runs, strict=True)))
            shares = (mean.uniform, mean.curriculum, min(r.curriculum for r in runs), mean.best)
            cells = [name, *(f"{share:.0%}" for share in shares), f"{mean.families:.0f}"]
            print(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
