"""Chained questions that pair two steps which training never pairs."""

# The code of `then` reads the variable that the first step sets.
# ruff: noqa: F841

import numpy as np

from arraygym.suites.authoring import task

from ..chain_inputs import (
    both_sides,
    crowded,
    crowded_or_of_one_sign,
    crowded_pairs,
    crowded_tables,
    evens_and_odds,
    in_and_out,
    small_tables,
    two_vectors,
    with_repeats,
)
from ..second_steps import on, wordings
from ..small_inputs import PAIR_NAMES, TABLE_NAMES, VECTOR_NAMES


@task(category="chained", difficulty=1, validation=True)
class SpreadOfUniqueValues:
    knobs = {"then": on("unique", "deviation", in_order="centred")}
    names = VECTOR_NAMES

    def ask(then):
        return wordings(
            "Find the sorted unique values of `a`",
            "get the distinct values of `a` in ascending order",
            "those values",
            then,
        )

    def example():
        return np.array([4, 2, 7, 2, 4, 6])

    def cases(rng):
        yield from with_repeats(rng)

    def stress(rng):
        yield from crowded(rng)
        yield rng.permutation(np.r_[np.full(9, 50), rng.permutation(20)[:4]])

    def reference(a, then):
        unique = np.unique(a)
        return then

    def also_with_lists(a, then):
        unique = sorted(set(a.tolist()))
        return then.plain

    def mistake_skips_the_first_step(a, then):
        unique = a
        return then

    def mistake_skips_the_second_step(a):
        return np.unique(a)

    def mistake_swaps_the_steps(a, then):
        if not then.order_matters:
            return NotImplemented
        unique = a
        a = then
        return np.unique(a)


@task(category="chained", difficulty=1, validation=True)
class SortedEvensOrOdds:
    knobs = {"remainder": [0, 1], "then": on("kept", "ascending descending")}
    names = VECTOR_NAMES

    def ask(remainder, then):
        kind = "odd" if remainder else "even"
        return wordings(
            f"Keep the {kind} values of `a`",
            f"select the {kind} numbers in `a`",
            "those values",
            then,
        )

    def example():
        return np.array([8, 3, 2, 7, 6, 5])

    def cases(rng):
        yield from evens_and_odds(rng, both_sides(rng, 8))

    def stress(rng):
        yield from evens_and_odds(rng, crowded_or_of_one_sign(rng))

    def reference(a, remainder, then):
        kept = a[a % 2 == remainder]
        return then

    def also_with_lists(a, remainder, then):
        kept = [v for v in a.tolist() if v & 1 == remainder]
        return then.plain

    def mistake_skips_the_first_step(a, then):
        kept = a
        return then

    def mistake_skips_the_second_step(a, remainder):
        return a[a % 2 == remainder]


@task(category="chained", difficulty=1, validation=True)
class AbsoluteValuesAfterJoining:
    knobs = {"then": on("joined", "absolute squares")}
    names = PAIR_NAMES

    def ask(then):
        return wordings(
            "Append the values of `b` to those of `a`",
            "concatenate `a` and `b`",
            "all the values",
            then,
        )

    def example():
        return np.array([4, -2, 7, 1]), np.array([3, 5, -1, 6])

    def cases(rng):
        for a, b in two_vectors(rng):
            yield a, b[1:]

    def stress(rng):
        yield from crowded_pairs(rng)

    def reference(a, b, then):
        joined = np.concatenate([a, b])
        return then

    def also_with_lists(a, b, then):
        joined = a.tolist() + b.tolist()
        return then.plain

    def mistake_skips_the_first_step(a, then):
        joined = a
        return then

    def mistake_skips_the_second_step(a, b):
        return np.concatenate([a, b])


@task(category="chained", difficulty=1, validation=True)
class RunningTotalOfAbsoluteValues:
    knobs = {"then": on("sizes", in_order="running_total running_maximum")}
    names = VECTOR_NAMES

    def ask(then):
        return wordings(
            "Take the absolute values of `a`",
            "get the absolute value of each element of `a`",
            "those values",
            then,
        )

    def example():
        return np.array([4, -2, 7, -5, 1, 6])

    def cases(rng):
        yield from both_sides(rng)

    def stress(rng):
        yield from crowded_or_of_one_sign(rng)

    def reference(a, then):
        sizes = np.abs(a)
        return then

    def also_with_lists(a, then):
        sizes = [abs(v) for v in a.tolist()]
        return then.plain

    def mistake_skips_the_first_step(a, then):
        sizes = a
        return then

    def mistake_skips_the_second_step(a):
        return np.abs(a)

    def mistake_swaps_the_steps(a, then):
        sizes = a
        a = then
        return np.abs(a)


@task(category="chained", difficulty=1, validation=True)
class SortedAfterClipping:
    knobs = {"low": [0, 1, 2], "high": [5, 6, 8, 10], "then": on("clipped", "ascending descending")}
    names = VECTOR_NAMES

    def ask(low, high, then):
        return wordings(
            f"Clip the values of `a` to the range from {low} to {high}",
            f"clip `a` to a minimum of {low} and a maximum of {high}",
            "the clipped values",
            then,
        )

    def example():
        return np.array([4, -2, 7, -5, 1, 6])

    def cases(rng, low, high):
        yield from in_and_out(rng, low, high)

    def stress(rng):
        yield from crowded_or_of_one_sign(rng)

    def reference(a, low, high, then):
        clipped = np.clip(a, low, high)
        return then

    def also_with_lists(a, low, high, then):
        clipped = [min(max(v, low), high) for v in a.tolist()]
        return then.plain

    def mistake_skips_the_first_step(a, then):
        clipped = a
        return then

    def mistake_skips_the_second_step(a, low, high):
        return np.clip(a, low, high)


@task(category="chained", difficulty=1, validation=True)
class SortedChanges:
    knobs = {"then": on("changes", in_order="ascending descending")}
    names = VECTOR_NAMES

    def ask(then):
        return wordings(
            "Find the differences between consecutive values of `a` (each minus the one before)",
            "get the change from each element of `a` to the next",
            "the differences",
            then,
        )

    def example():
        return np.array([4, -2, 7, -5, 1, 6])

    def cases(rng):
        yield from both_sides(rng)

    def stress(rng):
        yield from crowded_or_of_one_sign(rng)

    def reference(a, then):
        changes = np.diff(a)
        return then

    def also_with_lists(a, then):
        changes = (a[1:] - a[:-1]).tolist()
        return then.plain

    def mistake_skips_the_first_step(a, then):
        changes = a
        return then

    def mistake_skips_the_second_step(a):
        return np.diff(a)

    def mistake_swaps_the_steps(a, then):
        changes = a
        a = then
        return np.diff(a)


@task(category="chained", difficulty=1, validation=True)
class SquaresOfLargerOfTwo:
    knobs = {"larger": [True, False], "then": on("chosen", in_order="squares sum_of_squares")}
    names = PAIR_NAMES

    def ask(larger, then):
        kind, extreme = ("larger", "maximum") if larger else ("smaller", "minimum")
        return wordings(
            f"Take the {kind} of `a` and `b` at each position",
            f"get the element-wise {extreme} of `a` and `b`",
            "those values",
            then,
        )

    def example():
        return np.array([4, -2, 7, 1]), np.array([3, 5, -1, 6])

    def cases(rng):
        yield from two_vectors(rng)

    def stress(rng):
        yield from crowded_pairs(rng)

    def reference(a, b, larger, then):
        chosen = np.maximum(a, b) if larger else np.minimum(a, b)
        return then

    def also_with_lists(a, b, larger, then):
        chosen = list(map(max if larger else min, a.tolist(), b.tolist()))
        return then.plain

    def mistake_skips_the_first_step(a, then):
        chosen = a
        return then

    def mistake_skips_the_second_step(a, b, larger):
        return np.maximum(a, b) if larger else np.minimum(a, b)

    def mistake_swaps_the_steps(a, b, larger, then):
        chosen = a
        a = then
        chosen = b
        b = then
        return np.maximum(a, b) if larger else np.minimum(a, b)


@task(category="chained", difficulty=1, validation=True)
class RunningTotalOfLineSums:
    knobs = {"axis": [1, 0], "then": on("sums", "running_total differences")}
    names = TABLE_NAMES

    def ask(axis, then):
        line = "row" if axis else "column"
        return wordings(
            f"Sum each {line} of `a`",
            f"get the total of each {line} of `a`",
            f"the {line} sums",
            then,
        )

    def example():
        return np.array([[4, -2, 7], [5, 1, 0], [3, 8, -1]])

    def cases(rng):
        yield from small_tables(rng)

    def stress(rng):
        yield from crowded_tables(rng)

    def reference(a, axis, then):
        sums = a.sum(axis=axis)
        return then

    def also_with_lists(a, axis, then):
        sums = [sum(line) for line in (a if axis else a.T).tolist()]
        return then.plain

    def mistake_skips_the_first_step(a, then):
        sums = a
        return then

    def mistake_skips_the_second_step(a, axis):
        return a.sum(axis=axis)
