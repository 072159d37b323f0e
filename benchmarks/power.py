"""Simulate the smallest gain that each held-out set shows as beyond noise, four times in five.

A family's log-odds of a pass are normal around 0, with a standard deviation of 1.5. Training adds
a gain that varies between families by half its size. Each model answers each task once.
"""

from __future__ import annotations

import numpy as np

from arraygym.report.intervals import mean_difference
from arraygym.suites import Registry

SUITES = ("numpy-tasks", "pandas-tasks", "sklearn-tasks")
VARIANTS = (1, 4, 16)
_TRIALS = 200
_POWER = 0.8


def trial(
    families: int, variants: int, shift: float, rng: np.random.Generator
) -> tuple[float, bool]:
    """The true gain in pass rate, and whether the report's interval shows a gain."""
    before = rng.normal(0, 1.5, families)
    rates = 1 / (1 + np.exp(-np.array([before, before + rng.normal(shift, shift / 2, families)])))
    # Families of equal size give the same interval from their means as from their tasks.
    first, second = rng.binomial(variants, rates) / variants
    found = mean_difference((str(family), gain) for family, gain in enumerate(second - first))
    return float(np.diff(rates.mean(axis=1))[0]), found.low > 0


def smallest_gain(families: int, variants: int) -> float:
    low, high, gain = 0.0, 6.0, 1.0
    for _ in range(8):
        shift, rng = (low + high) / 2, np.random.default_rng(0)
        mean, power = np.mean([trial(families, variants, shift, rng) for _ in range(_TRIALS)], 0)
        low, high, gain = (low, shift, mean) if power >= _POWER else (shift, high, gain)
    return gain


def main() -> None:
    print("| set | families |", " | ".join(f"`--variants {n}`" for n in VARIANTS), "|")
    for name in SUITES:
        for split in ("validation", "test"):
            count = len({entry.family for entry in Registry().suite(name).entries(split)})
            gains = (f"{100 * smallest_gain(count, n):.0f} points" for n in VARIANTS)
            print(f"| `{name}`, {split} | {count} |", " | ".join(gains), "|")


if __name__ == "__main__":
    main()
