"""Draw a `by-example` puzzle: a list of steps, a chain of them in which none is idle, and pairs.

Every step is exact on integers, and every choice comes from `seeds`, so no version matters.
"""

from __future__ import annotations

import functools
import itertools
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..authoring.files import bundled_file
from ..seeds import number, pick

Matrix = np.ndarray[Any, Any]

_LISTED_OF_A_KIND = 6
_SHAPES = ((3, 4), (4, 3), (3, 3), (4, 4), (3, 5), (5, 3), (4, 5), (5, 4))
_MOST_CELLS = 30
_LARGEST = 200
_MOST_USES = 2


@dataclass(frozen=True)
class Puzzle:
    listed: tuple[str, ...]
    chain: tuple[str, ...]
    inputs: list[Matrix]
    outputs: list[Matrix]


def draw(task_id: str, length: int, *, held_out: bool) -> Puzzle:
    for attempt in itertools.count():
        seed = f"{task_id} {attempt}"
        kinds, new = _listed(seed, held_out)
        inputs = [_matrix(shape, seed) for shape in _shuffled(_SHAPES, seed)[:4]]
        growing = _Chain(kinds, inputs)
        place = number(seed, "place") % length
        choices = (new if new and at == place else kinds for at in range(length))
        if all(growing.extend(_shuffled(steps, seed, at)) for at, steps in enumerate(choices)):
            return Puzzle(tuple(kinds), tuple(growing.steps), inputs, growing.outputs)
    raise AssertionError


@functools.cache
def function(step: str) -> Callable[[Matrix], Matrix]:
    made: Callable[[Matrix], Matrix] = eval(f"lambda a: {step}", {"np": np})
    return made


def _shuffled(items: Iterable[Any], *seed: object) -> list[Any]:
    return sorted(items, key=lambda item: number(*seed, item))


def _listed(seed: str, held_out: bool) -> tuple[dict[str, str], list[str]]:
    """The kind of each listed step, and the held-out ones among them."""
    pools = bundled_file("numpy_tasks/listed_steps.py").values
    kinds, new = {}, []
    for kind, pool in pools["TRAIN"].items():
        chosen = _shuffled(pool, seed)[:_LISTED_OF_A_KIND]
        if held_out:
            chosen[-1] = pick(pools["HELD_OUT"][kind], seed, kind)
            new.append(chosen[-1])
        kinds.update(dict.fromkeys(_shuffled(chosen, seed, "order"), kind))
    return kinds, new


def _matrix(shape: tuple[int, int], seed: str) -> Matrix:
    values = [number(seed, shape, cell) % 16 - 3 for cell in range(shape[0] * shape[1])]
    return np.array(values, dtype=np.int64).reshape(shape)


def _is_telling(matrix: Matrix) -> bool:
    """Small enough to work out by hand, and too varied to guess."""
    if min(matrix.shape) < 2 or not 6 <= matrix.size <= _MOST_CELLS:
        return False
    values = set(matrix.ravel().tolist())
    return len(values) >= max(4, matrix.size / 3) and max(map(abs, values)) <= _LARGEST


def _key(matrix: Matrix) -> tuple[Any, ...]:
    return matrix.shape, matrix.tobytes()


class _Chain:
    """Grows a step at a time. Shorter chains are followed on the first input, and must differ."""

    def __init__(self, kinds: dict[str, str], inputs: list[Matrix]) -> None:
        self.kinds = kinds
        self.steps: list[str] = []
        self.outputs = inputs
        self.earlier: list[Matrix] = []
        """What the first input was before each step."""
        self.without_one: list[Matrix] = []
        self.without_more: list[Matrix] = []
        """What it is now without any stretch of steps, or without any two."""
        self.near: set[tuple[Any, ...]] = set()
        """What one listed step makes of any earlier state."""

    def extend(self, choices: Iterable[str]) -> bool:
        return any(map(self._add, choices))

    def _add(self, step: str) -> bool:
        # Two turns, or two sums on each value, are as good as one.
        follows_its_kind = self.steps and self.kinds[self.steps[-1]] == self.kinds[step]
        if follows_its_kind or self.steps.count(step) == _MOST_USES:
            return False
        outputs = list(map(function(step), self.outputs))
        if not all(map(_is_telling, outputs)) or _key(outputs[0]) in self.near:
            return False
        if any(map(np.array_equal, outputs, self.outputs)):
            return False
        now = self.outputs[0]
        without_one = [*_after(step, self.without_one), now]
        without_more = [*_after(step, self.without_more), *self.without_one, *self.earlier]
        if _key(outputs[0]) in map(_key, without_one + without_more):
            return False
        self.near.update(_key(function(other)(now)) for other in self.kinds)
        self.steps.append(step)
        self.earlier.append(now)
        self.outputs, self.without_one, self.without_more = outputs, without_one, without_more
        return True


def _after(step: str, matrices: list[Matrix]) -> list[Matrix]:
    """A shorter chain may have cut its matrix down so far that the step fails."""
    made = []
    for matrix in matrices:
        try:
            made.append(function(step)(matrix))
        except (ValueError, IndexError):
            continue
    return made
