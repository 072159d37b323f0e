"""Chained questions that first run along a vector, or combine two."""

# The code of `then` reads the variable that the first step sets.
# ruff: noqa: F841

import numpy as np

from arraygym.suites.authoring import task

from ..chain_inputs import both_sides, crowded_or_of_one_sign, crowded_pairs, two_vectors
from ..second_steps import on, wordings
from ..small_inputs import PAIR_NAMES, VECTOR_NAMES


@task(category="chained", difficulty=1, train_only=True)
class ChainFromRunningTotal:
    knobs = {
        "then": on(
            "totals",
            "largest smallest mean span",
            in_order="last_two every_other reversed negatives_to_zero absolute",
        )
    }
    names = VECTOR_NAMES

    def ask(then):
        return wordings(
            "Take the running total of `a`", "get the cumulative sum of `a`", "those totals", then
        )

    def example():
        return np.array([4, -2, 7, -5, 1, 6])

    def cases(rng):
        yield from both_sides(rng)

    def stress(rng):
        yield from crowded_or_of_one_sign(rng)

    def reference(a, then):
        totals = np.cumsum(a)
        return then

    def also_with_lists(a, then):
        totals = [sum(a.tolist()[: i + 1]) for i in range(len(a))]
        return then.plain

    def mistake_skips_the_first_step(a, then):
        totals = a
        return then

    def mistake_skips_the_second_step(a):
        return np.cumsum(a)

    def mistake_swaps_the_steps(a, then):
        if not then.order_matters:
            return NotImplemented
        totals = a
        a = then
        return np.cumsum(a)


@task(category="chained", difficulty=1, train_only=True)
class ChainFromDifferences:
    knobs = {
        "then": on(
            "changes",
            "largest smallest mean median sum_of_squares count_positive count_negative",
            in_order="absolute squares positive_ones negatives_to_zero",
        )
    }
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
        if not then.order_matters:
            return NotImplemented
        changes = a
        a = then
        return np.diff(a)


@task(category="chained", difficulty=1, train_only=True)
class ChainFromJoining:
    knobs = {
        "then": on(
            "joined",
            "mean median largest smallest span positive_ones",
            in_order="ascending descending reversed running_total",
        )
    }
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

    def mistake_swaps_the_steps(a, b, then):
        if not then.order_matters:
            return NotImplemented
        joined = a
        a = then
        joined = b
        b = then
        return np.concatenate([a, b])


@task(category="chained", difficulty=1, train_only=True)
class ChainFromDifferenceOfTwo:
    knobs = {
        "then": on(
            "gaps",
            "positive_ones running_total",
            in_order="""largest smallest median absolute
            squares sum_of_squares count_positive count_negative negatives_to_zero""",
        )
    }
    names = PAIR_NAMES

    def ask(then):
        return wordings(
            "Subtract `b` from `a` element by element",
            "compute `a` minus `b`",
            "the differences",
            then,
        )

    def example():
        return np.array([4, -2, 7, 1]), np.array([3, 5, -1, 6])

    def cases(rng):
        yield from two_vectors(rng)

    def stress(rng):
        yield from crowded_pairs(rng)

    def reference(a, b, then):
        gaps = a - b
        return then

    def also_with_lists(a, b, then):
        gaps = [v - w for v, w in zip(a.tolist(), b.tolist(), strict=True)]
        return then.plain

    def mistake_skips_the_first_step(a, then):
        gaps = a
        return then

    def mistake_skips_the_second_step(a, b):
        return a - b

    def mistake_swaps_the_steps(a, b, then):
        if not then.order_matters:
            return NotImplemented
        gaps = a
        a = then
        gaps = b
        b = then
        return a - b


@task(category="chained", difficulty=1, train_only=True)
class ChainFromSumOrProductOfTwo:
    knobs = {
        "multiply": [True, False],
        "then": on(
            "combined",
            "mean running_total positive_ones",
            in_order="largest smallest ascending descending capped",
        ),
    }
    names = PAIR_NAMES

    def ask(multiply, then):
        verb, them = ("multiply", "the products") if multiply else ("add", "the sums")
        return wordings(
            f"{verb.title()} `a` and `b` element by element",
            f"{verb} the matching elements of `a` and `b`",
            them,
            then,
        )

    def example():
        return np.array([4, -2, 7, 1]), np.array([3, 5, -1, 6])

    def cases(rng):
        yield from two_vectors(rng)

    def stress(rng):
        yield from crowded_pairs(rng)

    def reference(a, b, multiply, then):
        combined = a * b if multiply else a + b
        return then

    def also_with_lists(a, b, multiply, then):
        combined = [
            v * w if multiply else v + w for v, w in zip(a.tolist(), b.tolist(), strict=True)
        ]
        return then.plain

    def mistake_skips_the_first_step(a, then):
        combined = a
        return then

    def mistake_skips_the_second_step(a, b, multiply):
        return a * b if multiply else a + b

    def mistake_swaps_the_steps(a, b, multiply, then):
        if not then.order_matters:
            return NotImplemented
        combined = a
        a = then
        combined = b
        b = then
        return a * b if multiply else a + b


@task(category="chained", difficulty=1, train_only=True)
class ChainFromLargerOfTwo:
    knobs = {
        "larger": [True, False],
        "then": on("chosen", in_order="total mean median span running_total ascending descending"),
    }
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
