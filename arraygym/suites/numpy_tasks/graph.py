"""Draw a well-typed graph of steps, from the wanted value back to the inputs."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from ..seeds import pick
from .steps import KINDS, LIKE_X, Knobs, Step

T = TypeVar("T")
_ONLY_GIVEN = ("times", "table")
_NEVER_GIVEN = ("indices", "scalar")


@dataclass(frozen=True, eq=False)
class Value:
    """An input, or what a step makes of other values."""

    term: str
    """What the prompt calls it."""
    kind: str
    step: Step | None = None
    knobs: Knobs = ()
    arguments: dict[str, Value] = field(default_factory=dict)
    detail: str = ""
    """The unit of times, or what a table's columns stand for."""

    @property
    def name(self) -> str:
        return self.term.replace(" ", "_").replace("-", "_")


@dataclass(frozen=True)
class Graph:
    inputs: list[Value]
    made: list[tuple[Value, Step]]
    """Each comes after its arguments, and the last is the result."""
    odds: int
    """One draw in so many has these steps in this arrangement, or fewer."""

    @property
    def result(self) -> Value:
        return self.made[-1][0]


class _DeadEnd(Exception):
    pass


def draw(pool: tuple[Step, ...], inputs: Sequence[Value], size: int, seed: str) -> Graph | None:
    """A graph of `size` different steps, or None if this seed leads to none."""
    drawing = _Drawing(pool, inputs, seed)
    try:
        drawing.make(drawing.pick(("series", "series", "report")), size)
    except _DeadEnd:
        return None
    used = [argument for value, _ in drawing.made for argument in value.arguments.values()]
    return Graph([value for value in inputs if value in used], drawing.made, drawing.odds)


class _Drawing:
    def __init__(self, pool: tuple[Step, ...], inputs: Sequence[Value], seed: str) -> None:
        self.pool = pool
        self.inputs = inputs
        self.seed = seed
        self.turns = itertools.count()
        self.chosen: set[Step] = set()
        self.made: list[tuple[Value, Step]] = []
        self.odds = 1

    def pick(self, options: Sequence[T]) -> T:
        if not options:
            raise _DeadEnd
        return pick(options, self.seed, next(self.turns))

    def make(self, kind: str, size: int) -> Value:
        candidates = [step for step in _giving(self.pool, kind, size) if step not in self.chosen]
        step = self.pick(candidates)
        self.chosen.add(step)
        shares = _shares(step, size - 1)
        self.odds *= len(candidates) * len(shares)
        takes = step.takes | ({"x": "count"} if (step.gives, kind) == (LIKE_X, "count") else {})
        arguments: dict[str, Value] = {}
        for (parameter, wanted), share in zip(takes.items(), self.pick(shares), strict=True):
            taken = list(arguments.values())
            arguments[parameter] = self.make(wanted, share) if share else self.reuse(wanted, taken)
        knobs = tuple((name, self.pick(list(values))) for name, values in step.knobs.items())
        gives = arguments["x"].kind if step.gives == LIKE_X else step.gives
        value = Value(self.pick(step.terms), gives, step, knobs, arguments)
        self.made.append((value, step))
        return value

    def reuse(self, kind: str, taken: list[Value]) -> Value:
        known = [*self.inputs, *(value for value, _ in self.made)]
        return self.pick([v for v in known if v.kind in KINDS[kind] and v not in taken])


@functools.cache
def _giving(pool: tuple[Step, ...], kind: str, size: int) -> list[Step]:
    return [
        step
        for step in pool
        if ("count" if step.gives == LIKE_X else step.gives) in KINDS[kind]
        and _shares(step, size - 1)
    ]


@functools.cache
def _shares(step: Step, size: int) -> list[tuple[int, ...]]:
    """The ways to divide `size` further steps among the arguments."""
    ranges = [
        range(kind in _NEVER_GIVEN, 1 if kind in _ONLY_GIVEN else size + 1)
        for kind in step.takes.values()
    ]
    return [shares for shares in itertools.product(*ranges) if sum(shares) == size]
