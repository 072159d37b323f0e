"""Chained questions that first pick values by position, or put them in order."""

# The code of `then` reads the variable that the first step sets.
# ruff: noqa: F841

import numpy as np

from arraygym.suites.authoring import task

from ..chain_inputs import both_sides, crowded_or_of_one_sign
from ..second_steps import on, wordings
from ..small_inputs import VECTOR_NAMES


@task(category="chained", difficulty=1, train_only=True)
class ChainFromOneEnd:
    knobs = {
        "n": [3, 4, 5],
        "last": [False, True],
        "then": on(
            "part",
            "total mean median largest smallest span squares absolute",
            in_order="ascending descending reversed",
        ),
    }
    names = VECTOR_NAMES

    def ask(n, last, then):
        end = "last" if last else "first"
        return wordings(
            f"Take the {end} {n} values of `a`",
            f"get the {end} {n} elements of `a`",
            "those values",
            then,
        )

    def example():
        return np.array([4, -2, 7, -5, 1, 6])

    def cases(rng):
        yield from both_sides(rng)

    def stress(rng):
        yield from crowded_or_of_one_sign(rng)
        rising = np.cumsum(rng.integers(1, 9, 12))
        yield from (rising, -rising)

    def reference(a, n, last, then):
        part = a[-n:] if last else a[:n]
        return then

    def also_with_lists(a, n, last, then):
        part = a.tolist()[len(a) - n :] if last else a.tolist()[:n]
        return then.plain

    def mistake_skips_the_first_step(a, then):
        part = a
        return then

    def mistake_skips_the_second_step(a, n, last):
        return a[-n:] if last else a[:n]

    def mistake_swaps_the_steps(a, n, last, then):
        if not then.order_matters:
            return NotImplemented
        part = a
        a = then
        return a[-n:] if last else a[:n]


@task(category="chained", difficulty=1, train_only=True)
class ChainFromEveryOtherValue:
    knobs = {
        "odd": [False, True],
        "then": on(
            "part",
            "total mean largest smallest squares doubled",
            in_order="running_total ascending descending reversed positive_ones",
        ),
    }
    names = VECTOR_NAMES

    def ask(odd, then):
        kind = "odd" if odd else "even"
        start = "second" if odd else "first"
        return wordings(
            f"Take every second value of `a`, starting with the {start}",
            f"get the elements of `a` at {kind} indices",
            "those values",
            then,
        )

    def example():
        return np.array([4, -2, 7, -5, 1, 6])

    def cases(rng):
        yield from both_sides(rng)

    def stress(rng):
        yield from crowded_or_of_one_sign(rng)

    def reference(a, odd, then):
        part = a[1::2] if odd else a[::2]
        return then

    def also_with_lists(a, odd, then):
        part = [v for i, v in enumerate(a.tolist()) if i % 2 == (1 if odd else 0)]
        return then.plain

    def mistake_skips_the_first_step(a, then):
        part = a
        return then

    def mistake_skips_the_second_step(a, odd):
        return a[1::2] if odd else a[::2]

    def mistake_swaps_the_steps(a, odd, then):
        if not then.order_matters:
            return NotImplemented
        part = a
        a = then
        return a[1::2] if odd else a[::2]


@task(category="chained", difficulty=1, train_only=True)
class ChainFromIndices:
    knobs = {
        "then": on(
            "picked",
            "total mean median largest smallest absolute squares differences",
            in_order="running_total ascending descending",
        )
    }
    names = {**VECTOR_NAMES, "idx": ["indices", "positions"]}

    def ask(then):
        return wordings(
            "Take the values of `a` at the indices `idx`",
            "pick the elements of `a` at the positions in `idx`",
            "those values",
            then,
        )

    def example():
        return np.array([4, -1, 6, 2, 9]), np.array([4, 0, 3])

    def cases(rng):
        for a in both_sides(rng):
            yield a, rng.permutation(len(a))[: len(a) // 2]

    def stress(rng):
        for a in crowded_or_of_one_sign(rng):
            yield a, rng.integers(0, len(a), len(a) + 2)
        a = rng.permutation(20)
        yield a, np.flatnonzero((a > 4) & (a < 9))

    def reference(a, idx, then):
        picked = a[idx]
        return then

    def also_with_lists(a, idx, then):
        picked = [a.item(i) for i in idx]
        return then.plain

    def mistake_skips_the_first_step(a, then):
        picked = a
        return then

    def mistake_skips_the_second_step(a, idx):
        return a[idx]

    def mistake_swaps_the_steps(a, idx, then):
        if not then.order_matters:
            return NotImplemented
        picked = a
        a = then
        return a[idx]


@task(category="chained", difficulty=1, train_only=True)
class ChainFromSorting:
    knobs = {
        "down": [False, True],
        "then": on("ordered", "doubled", in_order="running_total differences every_other squares"),
    }
    names = VECTOR_NAMES

    def ask(down, then):
        ends = "largest to smallest" if down else "smallest to largest"
        order = "descending" if down else "ascending"
        return wordings(
            f"Sort `a` from {ends}", f"sort `a` in {order} order", "the sorted values", then
        )

    def example():
        return np.array([4, -2, 7, -5, 1, 6])

    def cases(rng):
        yield from both_sides(rng)

    def stress(rng):
        yield from crowded_or_of_one_sign(rng)

    def reference(a, down, then):
        ordered = np.sort(a)[::-1] if down else np.sort(a)
        return then

    def also_with_lists(a, down, then):
        ordered = sorted(a.tolist(), reverse=down)
        return then.plain

    def mistake_skips_the_first_step(a, then):
        ordered = a
        return then

    def mistake_skips_the_second_step(a, down):
        return np.sort(a)[::-1] if down else np.sort(a)

    def mistake_swaps_the_steps(a, down, then):
        if not then.order_matters:
            return NotImplemented
        ordered = a
        a = then
        return np.sort(a)[::-1] if down else np.sort(a)


@task(category="chained", difficulty=1, train_only=True)
class ChainFromReversing:
    knobs = {
        "then": on(
            "backwards",
            "positive_ones squares doubled negatives_to_zero",
            in_order="running_total running_maximum every_other first_three",
        )
    }
    names = VECTOR_NAMES

    def ask(then):
        return wordings("Reverse `a`", "reverse the order of `a`", "the reversed values", then)

    def example():
        return np.array([4, -2, 7, -5, 1, 6])

    def cases(rng):
        yield from both_sides(rng)

    def stress(rng):
        yield from crowded_or_of_one_sign(rng)

    def reference(a, then):
        backwards = a[::-1]
        return then

    def also_with_lists(a, then):
        backwards = list(reversed(a.tolist()))
        return then.plain

    def mistake_skips_the_first_step(a, then):
        backwards = a
        return then

    def mistake_skips_the_second_step(a):
        return a[::-1]

    def mistake_swaps_the_steps(a, then):
        if not then.order_matters:
            return NotImplemented
        backwards = a
        a = then
        return a[::-1]


@task(category="chained", difficulty=1, train_only=True)
class ChainFromExtremes:
    knobs = {
        "n": [3, 4],
        "largest": [True, False],
        "then": on("extremes", "total mean sum_of_squares"),
    }
    names = VECTOR_NAMES

    def ask(n, largest, then):
        kind = "largest" if largest else "smallest"
        return wordings(
            f"Take the {n} {kind} values of `a`, counting repeats",
            f"find the {n} {kind} elements of `a`, counting repeats",
            "those values",
            then,
        )

    def example():
        return np.array([4, -2, 7, -5, 1, 6])

    def cases(rng):
        yield from both_sides(rng)

    def stress(rng):
        yield from crowded_or_of_one_sign(rng)

    def reference(a, n, largest, then):
        extremes = np.sort(a)[-n:] if largest else np.sort(a)[:n]
        return then

    def also_with_lists(a, n, largest, then):
        extremes = sorted(a.tolist(), reverse=largest)[:n]
        return then.plain

    def mistake_skips_the_first_step(a, then):
        extremes = a
        return then

    def mistake_skips_the_second_step(a, n, largest):
        return np.sort(a)[-n:] if largest else np.sort(a)[:n]
