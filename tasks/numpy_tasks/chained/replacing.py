"""Chained questions that first clip, round or centre the values."""

# The code of `then` reads the variable that the first step sets.
# ruff: noqa: F841

import numpy as np

from arraygym.suites.authoring import task

from ..chain_inputs import both_sides, crowded_or_of_one_sign, in_and_out, with_fractions
from ..second_steps import on, wordings
from ..small_inputs import VECTOR_NAMES


@task(category="chained", difficulty=1, train_only=True)
class ChainFromClipping:
    knobs = {
        "low": [0, 1, 2],
        "high": [5, 6, 8, 10],
        "then": on(
            "clipped",
            in_order="total mean deviation running_total differences squares doubled centred",
        ),
    }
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

    def mistake_swaps_the_steps(a, low, high, then):
        clipped = a
        a = then
        return np.clip(a, low, high)


@task(category="chained", difficulty=1, train_only=True)
class ChainFromReplacedNegatives:
    knobs = {
        "then": on(
            "raised",
            "ascending descending reversed",
            in_order="total mean deviation running_total roots squares",
        )
    }
    names = VECTOR_NAMES

    def ask(then):
        return wordings(
            "Replace the negative values of `a` with 0",
            "set every negative element of `a` to 0",
            "the resulting values",
            then,
        )

    def example():
        return np.array([4, -2, 7, -5, 1, 6])

    def cases(rng):
        yield from both_sides(rng)

    def stress(rng):
        yield from crowded_or_of_one_sign(rng)

    def reference(a, then):
        raised = np.maximum(a, 0)
        return then

    def also_with_lists(a, then):
        raised = [v if v > 0 else 0 for v in a.tolist()]
        return then.plain

    def mistake_skips_the_first_step(a, then):
        raised = a
        return then

    def mistake_skips_the_second_step(a):
        return np.maximum(a, 0)

    def mistake_swaps_the_steps(a, then):
        if not then.order_matters:
            return NotImplemented
        raised = a
        a = then
        return np.maximum(a, 0)


@task(category="chained", difficulty=1, train_only=True)
class ChainFromRounding:
    knobs = {
        "way": ["nearest", "down", "up"],
        "then": on(
            "rounded",
            "ascending descending absolute",
            in_order="total mean unique running_total squares",
        ),
    }
    names = VECTOR_NAMES

    def ask(way, then):
        how = "to the nearest whole number" if way == "nearest" else f"{way} to a whole number"
        return wordings(
            f"Round each value of `a` {how}",
            f"round every element of `a` {how}",
            "the rounded values",
            then,
        )

    def example():
        return np.array([2.7, -1.2, 4.4, 0.6, 3.1])

    def cases(rng):
        yield from with_fractions(rng, both_sides(rng, 2))

    def stress(rng):
        yield from with_fractions(rng, crowded_or_of_one_sign(rng))
        yield rng.integers(-9, 10, 7).astype(float)

    def reference(a, way, then):
        rounded = {"nearest": np.round(a), "down": np.floor(a), "up": np.ceil(a)}[way]
        return then

    def also_with_lists(a, way, then):
        rounded = [{"nearest": round(v), "down": v // 1, "up": -(-v // 1)}[way] for v in a.tolist()]
        return then.plain

    def mistake_skips_the_first_step(a, then):
        rounded = a
        return then

    def mistake_skips_the_second_step(a, way):
        return {"nearest": np.round(a), "down": np.floor(a), "up": np.ceil(a)}[way]

    def mistake_swaps_the_steps(a, way, then):
        if not then.order_matters:
            return NotImplemented
        rounded = a
        a = then
        return {"nearest": np.round(a), "down": np.floor(a), "up": np.ceil(a)}[way]


@task(category="chained", difficulty=1, train_only=True)
class ChainFromCentring:
    knobs = {
        "median": [False, True],
        "then": on(
            "centred",
            in_order="""absolute squares largest smallest
            sum_of_squares negatives_to_zero positive_ones""",
        ),
    }
    names = VECTOR_NAMES

    def ask(median, then):
        centre = "median" if median else "mean"
        return wordings(
            f"Subtract the {centre} of `a` from each of its values",
            f"subtract the {centre} of `a` from every element",
            "the new values",
            then,
        )

    def example():
        return np.array([4, -2, 7, -5, 1, 6])

    def cases(rng):
        yield from both_sides(rng)

    def stress(rng):
        yield from crowded_or_of_one_sign(rng)

    def reference(a, median, then):
        centred = a - np.median(a) if median else a - a.mean()
        return then

    def also_with_lists(a, median, then):
        centred = (a - (np.percentile(a, 50) if median else a.sum() / a.size)).tolist()
        return then.plain

    def mistake_skips_the_first_step(a, then):
        centred = a
        return then

    def mistake_skips_the_second_step(a, median):
        return a - np.median(a) if median else a - a.mean()

    def mistake_swaps_the_steps(a, median, then):
        centred = a
        a = then
        return a - np.median(a) if median else a - a.mean()
