"""For each family of one suite, the chance that its next group teaches, and the draw from those.

Each family counts its groups that were too hard, taught, or were too easy. Its chance is the share
that taught. Where it has few groups, it leans on its category within its level, and that leans on
the level. Counts fade, so what has not been tried for a while is tried again.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from ...suites.protocol import Entry

Floats = NDArray[np.float64]

TOO_HARD, TAUGHT, TOO_EASY = OUTCOMES = range(3)

HOPE = 0.7
"""The chance of a level of which nothing is known. It is high, so that every level is tried."""
LEAN = 0.7
"""How many groups of its own weigh as much with a family as what its category suggests."""
FADE = 0.998
"""What is left of every count after a group. That halves it in 350 groups."""
REPLACE = 0.7
"""What is left of a family's counts after a newer group of its own."""
DOUBT = 0.95
"""What is left of the counts of the other two outcomes after a group that does not teach."""
POWER = 8
"""Families are drawn in proportion to this power of their chance."""
FLOOR = 0.1
"""Chances below this are taken for equal. So while nothing teaches, the draws spread out."""
EXPLORE = 0.05
"""The share of the draws that ignore the chances."""


class Chances:
    def __init__(self, families: Sequence[Entry]) -> None:
        self._names = [entry.id for entry in families]
        self._places = {name: place for place, name in enumerate(self._names)}
        self._levels = _numbered(entry.difficulty for entry in families)
        self._kinds = _numbered((entry.difficulty, entry.category) for entry in families)
        # Each category of each level gets as much, or a small one would seldom be looked at.
        sizes = np.bincount(self._kinds)
        self._even = 1 / (len(sizes) * sizes[self._kinds])
        self.restore({})

    def __contains__(self, family: str) -> bool:
        return family in self._places

    def observe(self, family: str, rewards: Sequence[float]) -> None:
        # This is 1 if half pass. A lopsided group counts in part as too hard or too easy, which
        # gives warning before a family stops teaching.
        taught = min(2 * float(np.std(rewards)), 1)
        rest = TOO_EASY if sum(rewards) > len(rewards) / 2 else TOO_HARD
        self._counts *= FADE
        # The policy may have moved. If it has improved, what was too easy still is, but what
        # taught or was too hard needs a new look. If it has got worse, it is the other way round.
        self._counts[[other for other in OUTCOMES if other != rest]] *= DOUBT ** (1 - taught)
        own = self._counts[:, self._places[family]]
        own *= REPLACE
        own[TAUGHT] += taught
        own[rest] += 1 - taught
        self._counts[self._counts < 1e-6] = 0
        self._bounds: Floats | None = None

    def pick(self, point: float) -> str:
        """The family for a random number from 0 up to 1."""
        if self._bounds is None:
            wanted = np.maximum(self._chances(), FLOOR) ** POWER
            self._bounds = np.cumsum((1 - EXPLORE) * wanted / wanted.sum() + EXPLORE * self._even)
        return self._names[int(np.searchsorted(self._bounds, point * self._bounds[-1]))]

    def counts(self) -> dict[str, list[float]]:
        """Of the families that have any."""
        every = zip(self._names, self._counts.T.tolist(), strict=True)
        return {name: counts for name, counts in every if any(counts)}

    def restore(self, counts: Mapping[str, Sequence[float]]) -> None:
        self._counts = np.array([counts.get(name, (0.0, 0.0, 0.0)) for name in self._names]).T
        self._bounds = None

    def _chances(self) -> Floats:
        groups, taught = self._counts.sum(axis=0), self._counts[TAUGHT]
        # A family has one vote at most, or the best, which are drawn most, would speak for all.
        votes, ayes = np.minimum(groups, 1), taught / np.maximum(groups, 1)
        prior: Floats | float = HOPE
        for labels in (self._levels, self._kinds):
            all_ayes, all_votes = np.bincount(labels, ayes), np.bincount(labels, votes)
            prior = (all_ayes[labels] + prior) / (all_votes[labels] + 1)
        chances: Floats = (taught + LEAN * prior) / (groups + LEAN)
        return chances


def _numbered(labels: Iterable[Hashable]) -> NDArray[np.intp]:
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(label, len(numbers)) for label in labels])
