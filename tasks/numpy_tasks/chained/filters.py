"""Chained questions that first keep some of the values."""

# The code of `then` reads the variable that the first step sets.
# ruff: noqa: F841

import numpy as np

from arraygym.suites.authoring import task

from ..chain_inputs import (
    both_sides,
    crowded,
    crowded_or_of_one_sign,
    evens_and_odds,
    in_and_out,
    with_repeats,
)
from ..second_steps import on, wordings
from ..small_inputs import VECTOR_NAMES


@task(category="chained", difficulty=1, train_only=True)
class ChainFromSignFilter:
    knobs = {
        "positive": [True, False],
        "then": on(
            "kept",
            "total mean median span sum_of_squares ascending descending reversed doubled",
            in_order="running_total squares shares last_two",
        ),
    }
    names = VECTOR_NAMES

    def ask(positive, then):
        sign = "positive" if positive else "negative"
        return wordings(
            f"Keep the {sign} values of `a`",
            f"select the {sign} numbers in `a`",
            "those values",
            then,
        )

    def example():
        return np.array([4, -2, 7, -5, 1, 6])

    def cases(rng):
        yield from both_sides(rng)

    def stress(rng):
        yield from crowded(rng)

    def reference(a, positive, then):
        kept = a[a > 0] if positive else a[a < 0]
        return then

    def also_with_lists(a, positive, then):
        kept = [v for v in a.tolist() if (v > 0 if positive else v < 0)]
        return then.plain

    def mistake_skips_the_first_step(a, then):
        kept = a
        return then

    def mistake_skips_the_second_step(a, positive):
        return a[a > 0] if positive else a[a < 0]

    def mistake_swaps_the_steps(a, positive, then):
        if not then.order_matters:
            return NotImplemented
        kept = a
        a = then
        return a[a > 0] if positive else a[a < 0]


@task(category="chained", difficulty=1, train_only=True)
class ChainFromThresholdFilter:
    knobs = {
        "k": [3, 2, 4, 5, 10],
        "above": [True, False],
        "then": on(
            "kept",
            "total mean median deviation ascending descending reversed unique",
            in_order="squares doubled centred",
        ),
    }
    names = VECTOR_NAMES

    def ask(k, above, then):
        rule = f"{'greater' if above else 'less'} than {k}"
        return wordings(
            f"Keep the values of `a` that are {rule}",
            f"select the numbers in `a` that are {rule}",
            "those values",
            then,
        )

    def example():
        return np.array([4, -2, 7, -5, 1, 6])

    def cases(rng, k):
        yield from both_sides(rng, k)

    def stress(rng, k):
        yield from crowded(rng, k)

    def reference(a, k, above, then):
        kept = a[a > k] if above else a[a < k]
        return then

    def also_with_lists(a, k, above, then):
        kept = [v for v in a.tolist() if (v > k if above else v < k)]
        return then.plain

    def mistake_skips_the_first_step(a, then):
        kept = a
        return then

    def mistake_skips_the_second_step(a, k, above):
        return a[a > k] if above else a[a < k]

    def mistake_swaps_the_steps(a, k, above, then):
        if not then.order_matters:
            return NotImplemented
        kept = a
        a = then
        return a[a > k] if above else a[a < k]


@task(category="chained", difficulty=1, train_only=True)
class ChainFromParityFilter:
    knobs = {
        "remainder": [0, 1],
        "then": on(
            "kept",
            "total mean largest smallest sum_of_squares squares reversed unique",
            in_order="running_total doubled last_two",
        ),
    }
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
        return np.array([4, -2, 7, -5, 1, 6])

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

    def mistake_swaps_the_steps(a, remainder, then):
        if not then.order_matters:
            return NotImplemented
        kept = a
        a = then
        return a[a % 2 == remainder]


@task(category="chained", difficulty=1, train_only=True)
class ChainFromRangeFilter:
    knobs = {
        "low": [2, 0, 1, 3],
        "high": [7, 6, 8, 10],
        "then": on(
            "kept",
            "total mean median ascending descending reversed",
            in_order="running_total squares",
        ),
    }
    names = VECTOR_NAMES

    def ask(low, high, then):
        return wordings(
            f"Keep the values of `a` from {low} to {high} inclusive",
            f"select the numbers in `a` that are at least {low} and at most {high}",
            "those values",
            then,
        )

    def example():
        return np.array([4, -2, 7, -5, 1, 6])

    def cases(rng, low, high):
        yield from in_and_out(rng, low, high)

    def stress(rng):
        yield rng.permutation(np.tile(np.arange(-12, 13), 3))

    def reference(a, low, high, then):
        kept = a[(a >= low) & (a <= high)]
        return then

    def also_with_lists(a, low, high, then):
        kept = [v for v in a.tolist() if low <= v <= high]
        return then.plain

    def mistake_skips_the_first_step(a, then):
        kept = a
        return then

    def mistake_skips_the_second_step(a, low, high):
        return a[(a >= low) & (a <= high)]

    def mistake_swaps_the_steps(a, low, high, then):
        if not then.order_matters:
            return NotImplemented
        kept = a
        a = then
        return a[(a >= low) & (a <= high)]


@task(category="chained", difficulty=1, train_only=True)
class ChainFromDroppedValue:
    knobs = {
        "k": [0, -1, 99],
        "then": on(
            "kept",
            "mean median deviation ascending descending reversed",
            in_order="running_total differences first_three centred",
        ),
    }
    names = VECTOR_NAMES

    def ask(k, then):
        return wordings(
            f"Remove every {k} from `a`",
            f"drop the elements of `a` that equal {k}",
            "the remaining values",
            then,
        )

    def example():
        return np.array([4, -2, 7, -5, 1, 6])

    def cases(rng, k):
        for a in both_sides(rng, 5):
            yield rng.permutation(np.r_[a, k])

    def stress(rng, k):
        yield from crowded(rng, k)
        yield rng.permutation(np.r_[k, k, rng.integers(1, 50, 6)])

    def reference(a, k, then):
        kept = a[a != k]
        return then

    def also_with_lists(a, k, then):
        kept = [v for v in a.tolist() if v != k]
        return then.plain

    def mistake_skips_the_first_step(a, then):
        kept = a
        return then

    def mistake_skips_the_second_step(a, k):
        return a[a != k]

    def mistake_swaps_the_steps(a, k, then):
        if not then.order_matters:
            return NotImplemented
        kept = a
        a = then
        return a[a != k]


@task(category="chained", difficulty=1, train_only=True)
class ChainFromMask:
    knobs = {
        "then": on(
            "kept",
            "total mean median largest smallest span absolute squares count_positive",
            in_order="running_total ascending descending reversed",
        )
    }
    names = {**VECTOR_NAMES, "mask": ["flags", "keep"]}

    def ask(then):
        return wordings(
            "Keep the values of `a` where `mask` is True",
            "select elements of `a` with the boolean array `mask`",
            "those values",
            then,
        )

    def example():
        return np.array([4, -1, 6, 2, 9]), np.array([True, False, True, True, False])

    def cases(rng):
        for a in both_sides(rng):
            yield a, rng.permutation(len(a)) % 2 == 0

    def stress(rng):
        for a in crowded_or_of_one_sign(rng):
            yield a, rng.permutation(len(a)) % 3 > 0

    def reference(a, mask, then):
        kept = a[mask]
        return then

    def also_with_lists(a, mask, then):
        kept = [v for v, w in zip(a.tolist(), mask, strict=True) if w]
        return then.plain

    def mistake_skips_the_first_step(a, then):
        kept = a
        return then

    def mistake_skips_the_second_step(a, mask):
        return a[mask]

    def mistake_swaps_the_steps(a, mask, then):
        if not then.order_matters:
            return NotImplemented
        kept = a
        a = then
        return a[mask]


@task(category="chained", difficulty=1, train_only=True)
class ChainFromUniqueValues:
    knobs = {
        "then": on(
            "unique",
            "count total mean median positive_ones count_positive",
            in_order="first_three last_two differences running_total squares",
        )
    }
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
