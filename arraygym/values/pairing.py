"""Pair a result's rows with the expected ones, where their order does not count.

This only proposes pairs, which are then compared as usual. So a fault here can fail a right
answer, and cannot pass a wrong one.
"""

from __future__ import annotations

import itertools
import math
import numbers
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from . import moments
from .labelled import is_column, is_table

_MOST_ALIKE = 40
"""Up to so many rows whose floats nearly tie are tried against each other."""

Key = tuple[tuple[int, Any], ...]


def pairing(
    got: Sequence[Any],
    want: Sequence[Any],
    reach: Callable[[float], float],
    same: Callable[[int, int], bool],
) -> list[int]:
    """For each expected row, the place of the result's row that goes with it.

    `reach` is how far from a float another may lie, and `same` compares two rows by their places.
    """
    exact = [[tuple(map(_sortable, _cells(row))) for row in rows] for rows in (got, want)]
    coarse = _snapped(exact, _float_places(want), reach)
    ours, theirs = (
        sorted(range(len(want)), key=lambda i: (coarse[side][i], exact[side][i])) for side in (0, 1)
    )
    pairs = dict(zip(theirs, ours, strict=True))
    for _, members in itertools.groupby(theirs, coarse[1].__getitem__):
        group = list(members)
        tied = len({exact[1][i] for i in group}) > 1 or any(_UNKNOWN in exact[1][i] for i in group)
        if tied and len(group) <= _MOST_ALIKE and not all(same(pairs[i], i) for i in group):
            pairs.update(_matched([pairs[i] for i in group], group, same))
    return [pairs[i] for i in range(len(want))]


def _cells(row: Any) -> Iterator[Any]:
    if isinstance(row, dict):
        for key in sorted(row, key=lambda key: [_sortable(cell) for cell in _cells(key)]):
            yield from _cells((key, row[key]))
    elif isinstance(row, set):
        yield from sorted(_cells(list(row)), key=_sortable)
    elif isinstance(row, np.void) and row.dtype.names:
        yield from _cells([row[name] for name in row.dtype.names])
    elif isinstance(row, list | tuple) or is_column(row) or _has_items(row):
        for item in row:
            yield from _cells(item)
    else:
        yield row


def _has_items(value: Any) -> bool:
    return type(value) is np.ndarray and value.ndim > 0


_GAP, _UNKNOWN = (0, 0), (5, 0)


def _sortable(cell: Any) -> tuple[int, Any]:
    if isinstance(cell, str):
        return 1, cell
    if is_table(cell) or getattr(cell, "ndim", 0) > 0:
        return _UNKNOWN
    if is_gap(cell):
        return _GAP
    if isinstance(cell, moments.TYPES):
        return 2, repr(moments.moment(cell))
    if isinstance(cell, numbers.Complex | np.bool_):
        number = cell.item() if isinstance(cell, np.generic) else cell
        return 3, number.real
    return 4, str(cell)


def is_gap(cell: Any) -> bool:
    if isinstance(cell, float | np.floating):
        return math.isnan(cell)
    if isinstance(cell, np.datetime64 | np.timedelta64):
        return bool(np.isnat(cell))
    return cell is None or type(cell).__name__ in ("NAType", "NaTType")


def _float_places(rows: Sequence[Any]) -> set[int]:
    inexact = (float, complex, np.inexact)
    return {at for row in rows for at, cell in enumerate(_cells(row)) if isinstance(cell, inexact)}


def _snapped(
    sides: list[list[Key]], places: set[int], reach: Callable[[float], float]
) -> list[list[Key]]:
    """Each float gives way to the lowest of the run of near ones that it lies in."""
    seen: dict[int, set[float]] = defaultdict(set)
    for row in itertools.chain(*sides):
        for at, (kind, value) in enumerate(row):
            if kind == 3 and at in places:
                seen[at].add(value)
    lowest: dict[tuple[int, tuple[int, Any]], tuple[int, Any]] = {}
    for at, values in seen.items():
        start = last = -math.inf
        for value in sorted(values):
            if math.isinf(value) or value - last > reach(value):
                start = value
            lowest[at, (3, value)], last = (3, start), value
    return [
        [tuple(lowest.get((at, cell), cell) for at, cell in enumerate(row)) for row in side]
        for side in sides
    ]


def _matched(
    ours: list[int], theirs: list[int], same: Callable[[int, int], bool]
) -> dict[int, int]:
    """A partner for each of `theirs`, by augmenting paths, or nothing if some must go without."""
    fits = {i: [j for j in ours if same(j, i)] for i in theirs}
    taken: dict[int, int] = {}

    def place(i: int, tried: set[int]) -> bool:
        for j in fits[i]:
            if j not in tried:
                tried.add(j)
                if j not in taken or place(taken[j], tried):
                    taken[j] = i
                    return True
        return False

    return {i: j for j, i in taken.items()} if all(place(i, set()) for i in theirs) else {}
