"""95% intervals whose unit is the family, since its forms and variants pass and fail together.

They are closed forms, so a report never changes.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from statistics import NormalDist
from typing import NamedTuple

_Z = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float
    tasks: int
    families: int


def mean_score(scores: Iterable[tuple[str, float]]) -> Estimate:
    """The mean of one score a task, each given with its family, and Wilson's interval.

    No family's score varies more than a coin with the same mean. So the interval is right where
    a family's tasks and samples all agree, and otherwise errs on the wide side.
    """
    sample = _Sample(scores)
    n, mean = sample.size, sample.mean
    centre = (n * mean + _Z**2 / 2) / (n + _Z**2)
    reach = _Z * math.sqrt(n * mean * (1 - mean) + _Z**2 / 4) / (n + _Z**2)
    return sample.estimate(centre, reach, floor=0)


def mean_difference(differences: Iterable[tuple[str, float]]) -> Estimate:
    """The mean of paired differences, each of -1 to 1 and given with its family.

    This is the interval of Bonett and Price (2012) with a cluster-robust variance. Its two added
    families, one each way, keep it from shrinking to a point when all pairs agree.
    """
    sample = _Sample(differences)
    n = sample.size
    centre = n * sample.mean / (n + 2)
    parts = [(math.fsum(f) * n / sample.tasks, len(f) * n / sample.tasks) for f in sample.families]
    spread = math.fsum((part - size * centre) ** 2 for part, size in [*parts, (1, 1), (-1, 1)])
    return sample.estimate(centre, _Z * math.sqrt(spread) / (n + 2), floor=-1)


class _Sample:
    def __init__(self, values: Iterable[tuple[str, float]]) -> None:
        by_family: dict[str, list[float]] = {}
        for family, value in values:
            by_family.setdefault(family, []).append(value)
        self.families = list(by_family.values())
        self.tasks = sum(map(len, self.families))
        self.mean = math.fsum(value for each in self.families for value in each) / self.tasks
        self.size = self.tasks**2 / sum(len(each) ** 2 for each in self.families)
        """Kish's effective size: the number of families, or less where their sizes differ."""

    def estimate(self, centre: float, reach: float, *, floor: int) -> Estimate:
        low, high = max(round(centre - reach, 6), floor), min(round(centre + reach, 6), 1)
        mean = self.mean
        return Estimate(mean, min(low, mean), max(high, mean), self.tasks, len(self.families))
