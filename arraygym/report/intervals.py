"""95% intervals whose unit is the task. They are closed forms, so a report never changes."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from statistics import NormalDist
from typing import NamedTuple

_Z = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def mean_score(scores: Sequence[float]) -> Estimate:
    """The mean of one score a task, with Wilson's interval.

    No score between 0 and 1 varies more than a coin with the same mean, so with several samples a
    task the interval errs on the wide side.
    """
    n = len(scores)
    mean = math.fsum(scores) / n
    centre = (n * mean + _Z**2 / 2) / (n + _Z**2)
    reach = _Z * math.sqrt(n * mean * (1 - mean) + _Z**2 / 4) / (n + _Z**2)
    return _around(mean, centre, reach, floor=0)


def mean_difference(clusters: Iterable[Sequence[float]]) -> Estimate:
    """The mean of paired differences, each of -1 to 1. Those in one cluster may move together.

    This is the interval of Bonett and Price (2012) with a cluster-robust variance. Its two added
    pairs, one each way, keep it from shrinking to a point when all pairs agree.
    """
    sums = [(math.fsum(cluster), len(cluster)) for cluster in clusters]
    total, n = math.fsum(part for part, _ in sums), sum(size for _, size in sums)
    centre = total / (n + 2)
    spread = math.fsum((part - size * centre) ** 2 for part, size in [*sums, (1, 1), (-1, 1)])
    return _around(total / n, centre, _Z * math.sqrt(spread) / (n + 2), floor=-1)


def _around(value: float, centre: float, reach: float, *, floor: int) -> Estimate:
    low, high = min(centre - reach, value), max(centre + reach, value)
    return Estimate(*(round(x, 6) for x in (value, max(low, floor), min(high, 1))))
