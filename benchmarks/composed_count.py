"""Bound from below the number of different step graphs that the composed train families give.

Constants, names, wording and the choice of inputs are not counted. A draw knows the odds against
its own arrangement of steps. So the number of arrangements that are accepted is at least the mean
of those odds, with 0 for a rejected draw. That mean is bounded by a sum over thresholds: the gap to
the threshold before, times a lower confidence limit on the share of draws that reach this one.
"""

from __future__ import annotations

import argparse

from scipy.stats import binomtest

from arraygym.suites.numpy_tasks.families import FAMILIES, LEVELS

_ODDS = [2**power for power in range(12, 40)]
_RISK = 0.01


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--draws", type=int, default=2000, help="for each difficulty")
    draws = parser.parse_args().draws
    for level in LEVELS:
        families = [family for family in FAMILIES if family.level is level and not family.held_out]
        graphs = [
            next(family.attempts(f"numpy/{family.slug}@{number}"))
            for number in range(draws)
            for family in [families[number % len(families)]]
        ]
        odds = [graph.odds * len(level.sizes) for graph in graphs if graph]
        least = sum(t / 2 * _least_share(sum(o >= t for o in odds), draws) for t in _ODDS)
        print(
            f"difficulty {level.difficulty}: {len(odds)} of {draws} draws accepted; "
            f"at least {least:.1e} graphs, with {1 - _RISK:.0%} confidence"
        )


def _least_share(hits: int, draws: int) -> float:
    """The risk is divided among the thresholds, so that all their limits hold together."""
    test = binomtest(hits, draws, alternative="greater")
    return float(test.proportion_ci(1 - _RISK / len(_ODDS)).low)


if __name__ == "__main__":
    main()
