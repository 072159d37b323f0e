"""The composed families: a setting, a level and a fixed pool of steps each.

A released id depends on all of that, and on the order of the lists below. So a new step goes into
the pool of a new family, and these lists stay as they are.
"""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterator
from dataclasses import dataclass

from ..seeds import pick
from . import settings
from .graph import Graph, draw
from .probes import Probes
from .steps import Step, steps

SIMPLE = """
AboveRecentMean Banded BelowGroupBest ButNot Change CountNearby DenseRank DistanceFromLevel
Drawdown EarlierBeaten Exceeds Excess ForwardFill FullUnits GroupRunningTotal GroupTotals Margin
Median MedianOfThree MinusPointed Mode MostColumnsRose Moved Ordered PlaceWithTieBreak RoundedUp
RowSpread Selected SplitAtFalls SplitAtMask SplitAtPauses Streak Threshold TimeWindowSum
TotalsBothWays TrailingRange TrailingSum TrappedDepth TrimmedRow UntilNext Weighted WinningColumn
""".split()
INTRICATE = """
AlongTheChain Backlog BacklogWithWipe BestColumnSinceReset BestInWindow BestOfEachGroup
BeyondAllowance BoundedStore BridgedGaps ChangeInGroup ClosestEarlier Cooldown Deadband Deferred
DenseRankInGroup DistinctInWindow EvenShare ExpiringCredit FromRunningGroupMedian Gathered
GroupHeat GroupRecord GroupStreak GroupTotalWithReset GroupWindowDroppingOne Hysteresis
Interpolated LastFlagged LastSeenAbove Latch LeadOverRivals Leader LongRuns NearestFlagged
PackedGreedily PlateauPeak QueueDelay RiseStreak RunTotal RunTotals Served SinceLastDifferent
SplitAtMaskOrLength StreakScore Territory TopOfGroup TotalWithReset WaitForHigher
""".split()
HELD_OUT = """
Debounced Dominated LookBackForTotal MirroredInGroup OthersSinceLastTurn RecentHIndex
SecondBestSoFar SlopeLimited UndoStack Zigzag
""".split()
_MOST_INPUTS = 4


@dataclass(frozen=True)
class Level:
    difficulty: int
    sizes: tuple[int, ...]
    intricate: tuple[int, ...]
    """How many of a problem's steps may be intricate ones."""


LEVELS = (
    Level(4, sizes=(3, 4), intricate=(1, 2)),
    Level(5, sizes=(5, 6), intricate=(4, 5, 6)),
)


@dataclass(frozen=True)
class Composed:
    setting: settings.Setting
    level: Level
    held_out: str = ""
    """The step that each problem of a validation family contains, and no train problem does."""

    @property
    def slug(self) -> str:
        return f"composed-{self.setting.name}-{self.level.difficulty}"

    @functools.cached_property
    def pool(self) -> tuple[Step, ...]:
        return tuple(steps()[name] for name in [*SIMPLE, *INTRICATE, self.held_out] if name)

    def attempts(self, task_id: str) -> Iterator[Graph | None]:
        """Endless independent draws, with None for each that does not make a problem."""
        probes = Probes(task_id)
        # The size is drawn once, or else the smaller, which is accepted more often, would prevail.
        size = pick(self.level.sizes, task_id, "size")
        for attempt in itertools.count():
            graph = draw(self.pool, self.setting.inputs, size, f"{task_id} {attempt}")
            yield graph if graph and self._fits(graph) and probes.accepts(graph) else None

    def graph(self, task_id: str) -> Graph:
        return next(filter(None, self.attempts(task_id)))

    def _fits(self, graph: Graph) -> bool:
        names = [step.name for _, step in graph.made]
        return (
            len(graph.inputs) <= _MOST_INPUTS
            and sum(name not in SIMPLE for name in names) in self.level.intricate
            and (not self.held_out or self.held_out in names)
        )


FAMILIES = (
    *itertools.starmap(Composed, itertools.product(settings.TRAIN, LEVELS)),
    *(
        Composed(setting, level, held_out)
        for (setting, level), held_out in zip(
            itertools.product(settings.VALIDATION, LEVELS), HELD_OUT, strict=True
        )
    ),
)
