"""Short questions on making a new array."""

import numpy as np

from arraygym.suites.authoring import task

from ..small_inputs import (
    TABLE_NAMES,
    awkward_tables,
    digits,
    distinct,
    tables,
    tied,
    wide,
)


@task(category="creation", difficulty=0, train_only=True)
class CountUpToLimit:
    knobs = {"first": [2, 0, 1], "step": [3, 1, 2], "included": [True, False]}
    names = {"n": ["limit", "stop", "end"]}

    def ask(first, step, included):
        steps = "" if step == 1 else f" in steps of {step}"
        return [
            f"""How do I make an array that counts from {first}{steps} up to
            {"and including" if included else "but not including"} `n`?""",
            f"""I need an array of the numbers {first}, {first + step}, {first + 2 * step} and so
            on, for as long as they are {"at most" if included else "less than"} `n`.""",
        ]

    def example():
        return 8

    def cases(rng, first, step):
        yield first + step * int(rng.integers(3, 6))
        start = int(rng.integers(18, 30))
        yield from range(start, start + 4)

    def stress(rng, first):
        yield first + 1
        yield int(rng.integers(260, 300))

    def reference(n, first, step, included):
        if step == 1:
            return np.arange(first, n + 1 if included else n)
        return np.arange(first, n + 1 if included else n, step)

    def also_by_counting_the_steps(n, first, step, included):
        last = n if included else n - 1
        return [first + step * i for i in range((last - first) // step + 1)]

    def mistake_treats_the_end_the_other_way(n, first, step, included):
        return np.arange(first, n if included else n + 1, step)


@task(category="creation", difficulty=0, train_only=True)
class EvenlySpacedPoints:
    knobs = {"count": [6, 3, 4, 5], "included": [True, False]}
    names = {"start": ["low", "begin"], "stop": ["high", "end"]}

    def ask(count, included):
        ends = "both ends included" if included else "including `start` but leaving out `stop`"
        return [
            f"How can I get {count} evenly spaced numbers from `start` to `stop`, {ends}?",
            f"""Divide the range from `start` to `stop` into {count - included} equal steps and give
            me the {count} points, {ends}.""",
        ]

    def example():
        return 0, 10

    def cases(rng, count, included):
        start = int(rng.integers(0, 4))
        yield start, start + (count - included) * int(rng.integers(2, 4))
        for width in (1, 7, 13, 60):
            start = int(rng.integers(-20, 20))
            yield start, start + width

    def stress(rng):
        yield -int(rng.integers(50, 99)), -3
        yield 0, int(rng.integers(10**6, 10**7))

    def reference(start, stop, count, included):
        if included:
            return np.linspace(start, stop, count)
        return np.linspace(start, stop, count, endpoint=False)

    def also_by_scaling(start, stop, count, included):
        return start + np.arange(count) * (stop - start) / (count - included)

    def mistake_treats_the_end_the_other_way(start, stop, count, included):
        return np.linspace(start, stop, count, endpoint=not included)


@task(category="creation", difficulty=0, train_only=True)
class ConstantInSameShape:
    knobs = {"fill": [9, 0, 1, -1, 2, 5, 7]}
    names = TABLE_NAMES

    def ask(fill):
        return [
            f"How do I create an array with the same shape as `a`, filled with {fill}?",
            f"I want an array shaped like `a` in which every element is {fill}.",
        ]

    def example():
        return np.array([[4, 1, 6], [2, 8, 3]])

    def cases(rng):
        yield from tables(rng)

    def stress(rng):
        yield from awkward_tables(rng)

    def reference(a, fill):
        return np.full_like(a, fill)

    def also_by_lists(a, fill):
        return [[fill] * len(row) for row in a]

    def mistake_gives_one_dimension(a, fill):
        return np.full(len(a), fill)


@task(category="creation", difficulty=0, train_only=True)
class OnesOnADiagonal:
    knobs = {"offset": [-1, 0, 1]}
    names = {"n": ["size", "dim", "side"]}

    def ask(offset):
        place = ["on", "just above", "just below"][offset]
        matrix = f"matrix with ones {place} the main diagonal and zeros elsewhere"
        return [
            f"How do I create the `n` by `n` {matrix if offset else 'identity matrix'}?",
            f"I need a square {matrix}. It should have `n` rows.",
        ]

    def example():
        return 3

    def cases(rng):
        yield int(rng.integers(3, 5))
        yield from (2, 5, 6, int(rng.integers(7, 10)))

    def stress(rng):
        yield from (1, int(rng.integers(11, 16)))

    def reference(n, offset):
        return np.eye(n, k=offset, dtype=int) if offset else np.eye(n, dtype=int)

    def also_by_comparing_indices(n, offset):
        rows, columns = np.indices((n, n))
        return np.where(columns - rows == offset, 1, 0)

    def mistake_fills_the_triangle(n, offset):
        return np.tri(n, k=offset)


@task(category="creation", difficulty=0, train_only=True)
class KeepOneTriangle:
    knobs = {"upper": [False, True], "diagonal": [False, True]}
    names = TABLE_NAMES

    def ask(upper, diagonal):
        return [
            f"""How do I get the {"upper" if upper else "lower"} triangle of the square matrix `a`,
            {"with" if diagonal else "without"} the diagonal, and zeros everywhere else?""",
            f"""Set everything {"" if diagonal else "on and "}{"below" if upper else "above"} the
            main diagonal of the square matrix `a` to 0.""",
        ]

    def example():
        return np.array([[4, 1, 6], [2, 8, 3], [9, 5, 7]])

    def cases(rng):
        yield digits(rng, 3, 3)
        for side in (2, 4, 7):
            yield distinct(rng, side, side)
        yield tied(rng, 5, 5)

    def stress(rng):
        yield wide(rng, 4, 4)
        yield digits(rng, 1, 1)

    def reference(a, upper, diagonal):
        if diagonal:
            return np.triu(a) if upper else np.tril(a)
        return np.triu(a, k=1) if upper else np.tril(a, k=-1)

    def also_by_comparing_indices(a, upper, diagonal):
        i, j = np.indices(a.shape)
        distance = j - i if upper else i - j
        return a * (distance >= 0 if diagonal else distance > 0)

    def mistake_treats_the_diagonal_the_other_way(a, upper, diagonal):
        return np.triu(a, 1 if diagonal else 0) if upper else np.tril(a, -diagonal)
