"""pass@k with its interval, for the printed summary and the page alike."""

from __future__ import annotations

import functools
import math
from collections.abc import Iterable
from dataclasses import dataclass

from .intervals import Estimate, mean_score

_USUAL_KS = (2, 4, 5, 8, 10, 16, 32, 64, 100)


@dataclass(slots=True)
class Counts:
    """The answers of one run to one task."""

    family: str
    answers: int = 0
    graded: int = 0
    passed: int = 0

    def add(self, *, passed: bool) -> None:
        self.answers += 1
        self.graded += 1
        self.passed += passed

    @property
    def signal(self) -> str:
        """What a trainer that compares a task's samples would learn from them."""
        if self.graded < 2:
            return "unknown"
        return {0: "never", self.graded: "always"}.get(self.passed, "mixed")


@functools.lru_cache(maxsize=4096)
def pass_at_k(samples: int, passed: int, k: int) -> float:
    """The unbiased estimate of Chen et al. (2021) for one task. `k` is at most `samples`."""
    return 1 - math.comb(samples - passed, k) / math.comb(samples, k)


def score_at(tasks: Iterable[Counts], k: int) -> Estimate | None:
    """pass@k of the tasks that have at least k graded answers, if any has."""
    each = [(c.family, pass_at_k(c.graded, c.passed, k)) for c in tasks if c.graded >= k]
    return mean_score(each) if each else None


def shown_ks(tasks: Iterable[Counts]) -> list[int]:
    """Up to four values of k, ending in the largest for which most tasks have enough samples."""
    samples = sorted(counts.graded for counts in tasks if counts.graded)
    largest = samples[len(samples) // 2] if samples else 1
    between = [k for k in _USUAL_KS if k < largest]
    return sorted({1, *between[:: max(math.ceil(len(between) / 2), 1)], largest})


def sentence(score: Estimate) -> str:
    families = "1 family" if score.families == 1 else f"{score.families:,} families"
    return (
        f"pass@1 is {score.value:.3f}, with a 95% interval of {score.low:.3f} to {score.high:.3f}. "
        f"The interval rests on {families} of tasks."
    )


def sentence_apart(score: Estimate) -> str:
    return (
        f"The score leaves out the tasks whose checker runs beside the solution, which could game "
        f"it. On those ({score.tasks:,}), pass@1 is {score.value:.3f}."
    )
