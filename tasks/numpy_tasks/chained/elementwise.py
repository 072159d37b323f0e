"""Chained questions that first change each value."""

# The code of `then` reads the variable that the first step sets.
# ruff: noqa: F841

import numpy as np

from arraygym.suites.authoring import task

from ..chain_inputs import both_sides, crowded, crowded_or_of_one_sign
from ..second_steps import on, wordings
from ..small_inputs import VECTOR_NAMES


@task(category="chained", difficulty=1, train_only=True)
class ChainFromAbsoluteValues:
    knobs = {
        "then": on(
            "sizes",
            in_order="""total mean median largest
            smallest ascending descending unique roots shares capped""",
        )
    }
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


@task(category="chained", difficulty=1, train_only=True)
class ChainFromSquares:
    knobs = {
        "then": on(
            "squares",
            "reversed",
            in_order="""mean median largest smallest
            running_total ascending descending unique shares""",
        )
    }
    names = VECTOR_NAMES

    def ask(then):
        return wordings(
            "Square each value of `a`", "square the elements of `a`", "the squares", then
        )

    def example():
        return np.array([4, -2, 7, -5, 1, 6])

    def cases(rng):
        yield from both_sides(rng)

    def stress(rng):
        yield from crowded_or_of_one_sign(rng)

    def reference(a, then):
        squares = a**2
        return then

    def also_with_lists(a, then):
        squares = [v * v for v in a.tolist()]
        return then.plain

    def mistake_skips_the_first_step(a, then):
        squares = a
        return then

    def mistake_skips_the_second_step(a):
        return a**2

    def mistake_swaps_the_steps(a, then):
        if not then.order_matters:
            return NotImplemented
        squares = a
        a = then
        return a**2


@task(category="chained", difficulty=1, train_only=True)
class ChainFromSquareRoots:
    knobs = {
        "then": on(
            "roots",
            "largest ascending descending",
            in_order="total mean running_total shares doubled",
        )
    }
    names = VECTOR_NAMES

    def ask(then):
        return wordings(
            "Take the square root of each value of `a`",
            "get the square roots of the elements of `a`",
            "the roots",
            then,
        )

    def example():
        return np.array([9, 1, 25, 4, 16])

    def cases(rng):
        yield rng.choice(np.arange(1, 10), 4, replace=False) ** 2
        yield from map(np.abs, both_sides(rng))

    def stress(rng):
        yield from map(np.abs, crowded(rng))

    def reference(a, then):
        roots = np.sqrt(a)
        return then

    def also_with_lists(a, then):
        roots = [v**0.5 for v in a.tolist()]
        return then.plain

    def mistake_skips_the_first_step(a, then):
        roots = a
        return then

    def mistake_skips_the_second_step(a):
        return np.sqrt(a)

    def mistake_swaps_the_steps(a, then):
        if not then.order_matters:
            return NotImplemented
        roots = a
        a = then
        return np.sqrt(a)


@task(category="chained", difficulty=1, train_only=True)
class ChainFromSubtraction:
    knobs = {
        "k": [2, 1, 3, 4],
        "then": on(
            "lowered",
            in_order="""squares absolute negatives_to_zero positive_ones
            running_total sum_of_squares doubled total""",
        ),
    }
    names = VECTOR_NAMES

    def ask(k, then):
        return wordings(
            f"Subtract {k} from each value of `a`",
            f"lower every element of `a` by {k}",
            "the new values",
            then,
        )

    def example():
        return np.array([4, -2, 7, -5, 1, 6])

    def cases(rng, k):
        yield from both_sides(rng, k)

    def stress(rng, k):
        yield from crowded(rng, k)

    def reference(a, k, then):
        lowered = a - k
        return then

    def also_with_lists(a, k, then):
        lowered = [v - k for v in a.tolist()]
        return then.plain

    def mistake_skips_the_first_step(a, then):
        lowered = a
        return then

    def mistake_skips_the_second_step(a, k):
        return a - k

    def mistake_swaps_the_steps(a, k, then):
        lowered = a
        a = then
        return a - k


@task(category="chained", difficulty=1, train_only=True)
class ChainFromRemainders:
    knobs = {
        "n": [3, 4, 5, 10],
        "then": on(
            "remainders",
            in_order="total mean unique ascending descending count_zeros running_total",
        ),
    }
    names = VECTOR_NAMES

    def ask(n, then):
        return wordings(
            f"Take the remainder of each value of `a` after division by {n}",
            f"get each element of `a` modulo {n}",
            "the remainders",
            then,
        )

    def example():
        return np.array([4, -2, 7, -5, 1, 6])

    def cases(rng):
        yield from both_sides(rng, 20)

    def stress(rng, n):
        yield from map(np.abs, crowded(rng))
        yield n * rng.integers(20, 99, 6)

    def reference(a, n, then):
        remainders = a % n
        return then

    def also_with_lists(a, n, then):
        remainders = [v - v // n * n for v in a.tolist()]
        return then.plain

    def mistake_skips_the_first_step(a, then):
        remainders = a
        return then

    def mistake_skips_the_second_step(a, n):
        return a % n

    def mistake_swaps_the_steps(a, n, then):
        remainders = a
        a = then
        return a % n
