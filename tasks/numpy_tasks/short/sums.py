"""Short questions on sums, products and extremes, of a vector or along an axis."""

import numpy as np

from arraygym.suites.authoring import task

from ..number_cases import ARRAY_NAMES, LAYOUTS, among, arrays, extremes, factors, part


@task(category="reductions", difficulty=0, train_only=True)
class TotalOfValues:
    knobs = LAYOUTS
    names = ARRAY_NAMES

    def allow(ndim, axis):
        return ndim == 2 or axis is None

    def ask(axis):
        return [f"How do I get the sum of {part(axis)}?", f"I want the total of {part(axis)}."]

    def example():
        return np.array([[3, 1, 4], [2, 7, 5]])

    def cases(rng, ndim):
        yield from arrays(rng, ndim)

    def stress(rng, ndim):
        yield from extremes(rng, ndim)

    def reference(a, ndim, axis):
        return np.sum(a) if ndim == 1 else np.sum(a, axis=axis)

    def also_by_adding_in_turn(a, axis):
        return sum(a.ravel() if axis is None else a.T if axis else a)

    def mistake_gives_the_running_total(a, axis):
        return np.cumsum(a, axis=axis)

    def mistake_takes_the_other_axis(a, axis):
        return NotImplemented if axis is None else np.sum(a, axis=1 - axis)


@task(category="reductions", difficulty=0, train_only=True)
class MeanOfValues:
    knobs = LAYOUTS
    names = ARRAY_NAMES

    def allow(ndim, axis):
        return ndim == 2 or axis is None

    def ask(axis):
        return [
            f"What is the mean of {part(axis)}?",
            f"How do I compute the average of {part(axis)}?",
        ]

    def example():
        return np.array([[3, 1, 4], [2, 7, 5]])

    def cases(rng, ndim):
        yield from arrays(rng, ndim)

    def stress(rng, ndim):
        yield from extremes(rng, ndim)

    def reference(a, ndim, axis):
        return np.mean(a) if ndim == 1 else np.mean(a, axis=axis)

    def also_from_the_total(a, axis):
        return a.sum(axis=axis) / (a.size if axis is None else a.shape[axis])

    def mistake_takes_the_median(a, axis):
        return np.median(a, axis=axis)

    def mistake_takes_the_other_axis(a, axis):
        return NotImplemented if axis is None else np.mean(a, axis=1 - axis)


@task(category="reductions", difficulty=0, train_only=True)
class LargestValue:
    knobs = LAYOUTS
    names = ARRAY_NAMES

    def allow(ndim, axis):
        return ndim == 2 or axis is None

    def ask(axis):
        return [
            f"How do I find the maximum of {part(axis)}?",
            f"What is the largest value {among(axis)}?",
        ]

    def example():
        return np.array([[3, 1, 4], [2, 7, 5]])

    def cases(rng, ndim):
        yield from arrays(rng, ndim)

    def stress(rng, ndim):
        yield from extremes(rng, ndim)

    def reference(a, ndim, axis):
        return np.max(a) if ndim == 1 else np.max(a, axis=axis)

    def also_by_sorting(a, axis):
        return np.sort(a, axis=axis).take(-1, axis=axis)

    def mistake_gives_the_position(a, axis):
        return np.argmax(a, axis=axis)

    def mistake_takes_the_other_axis(a, axis):
        return NotImplemented if axis is None else np.max(a, axis=1 - axis)


@task(category="reductions", difficulty=0, train_only=True)
class SmallestValue:
    knobs = LAYOUTS
    names = ARRAY_NAMES

    def allow(ndim, axis):
        return ndim == 2 or axis is None

    def ask(axis):
        return [
            f"How do I find the minimum of {part(axis)}?",
            f"What is the smallest value {among(axis)}?",
        ]

    def example():
        return np.array([[3, 1, 4], [2, 7, 5]])

    def cases(rng, ndim):
        yield from arrays(rng, ndim)

    def stress(rng, ndim):
        yield from extremes(rng, ndim)

    def reference(a, ndim, axis):
        return np.min(a) if ndim == 1 else np.min(a, axis=axis)

    def also_by_sorting(a, axis):
        return np.sort(a, axis=axis).take(0, axis=axis)

    def mistake_gives_the_position(a, axis):
        return np.argmin(a, axis=axis)

    def mistake_takes_the_other_axis(a, axis):
        return NotImplemented if axis is None else np.min(a, axis=1 - axis)


@task(category="reductions", difficulty=0, train_only=True)
class ProductOfValues:
    knobs = LAYOUTS
    names = ARRAY_NAMES

    def allow(ndim, axis):
        return ndim == 2 or axis is None

    def ask(axis):
        return [
            f"What is the product of {part(axis)}?",
            f"How do I multiply together the numbers {among(axis)}?",
        ]

    def example():
        return np.array([[3, 1, 4], [2, 7, 5]])

    def cases(rng, ndim):
        yield from arrays(rng, ndim, low=1, high=6)

    def stress(rng, ndim):
        yield from factors(rng, ndim)

    def reference(a, ndim, axis):
        return np.prod(a) if ndim == 1 else np.prod(a, axis=axis)

    def also_from_the_running_product(a, axis):
        return np.cumprod(a, axis=axis).take(-1, axis=axis)

    def mistake_adds_them(a, axis):
        return np.sum(a, axis=axis)

    def mistake_takes_the_other_axis(a, axis):
        return NotImplemented if axis is None else np.prod(a, axis=1 - axis)


@task(category="reductions", difficulty=0, train_only=True)
class RangeOfValues:
    knobs = LAYOUTS
    names = ARRAY_NAMES

    def allow(ndim, axis):
        return ndim == 2 or axis is None

    def ask(axis):
        return [
            f"What is the range (maximum minus minimum) of {part(axis)}?",
            f"How far apart are the largest and the smallest value {among(axis)}?",
        ]

    def example():
        return np.array([[3, 1, 4], [2, 7, 5]])

    def cases(rng, ndim):
        yield from arrays(rng, ndim)

    def stress(rng, ndim):
        yield from extremes(rng, ndim)

    def reference(a, ndim, axis):
        return np.ptp(a) if ndim == 1 else np.ptp(a, axis=axis)

    def also_by_subtracting(a, axis):
        return a.max(axis=axis) - a.min(axis=axis)

    def mistake_ignores_the_signs(a, axis):
        return np.ptp(np.abs(a), axis=axis)

    def mistake_takes_the_other_axis(a, axis):
        return NotImplemented if axis is None else np.ptp(a, axis=1 - axis)


@task(category="reductions", difficulty=0, train_only=True)
class SumOfSquares:
    knobs = {"terms": ["cubes", "squares", "absolute values"]}
    names = ARRAY_NAMES

    def ask(terms):
        return [
            f"What is the sum of the {terms} of the numbers in `a`?",
            f"How do I add up the {terms} of the elements of `a`?",
        ]

    def example():
        return np.array([1, -2, 3])

    def cases(rng):
        yield from arrays(rng, low=-4, high=5)

    def stress(rng):
        yield from extremes(rng)

    def reference(a, terms):
        return np.sum({"cubes": a**3, "squares": a**2, "absolute values": np.abs(a)}[terms])

    def also_as_a_dot_product(a, terms):
        return a @ {"cubes": a * a, "squares": a, "absolute values": np.sign(a)}[terms]

    def mistake_adds_first(a, terms):
        total = a.sum()
        return {"cubes": total**3, "squares": total**2, "absolute values": abs(total)}[terms]


@task(category="reductions", difficulty=0, train_only=True)
class SharesOfTotal:
    knobs = LAYOUTS
    names = ARRAY_NAMES

    def allow(ndim, axis):
        return ndim == 2 or axis is None

    def ask(axis):
        whole = {None: "the whole array", 0: "its column", 1: "its row"}[axis]
        each = {None: "they sum", 0: "each column sums", 1: "each row sums"}[axis]
        return [
            f"How do I divide each number in `a` by the sum of {whole}?",
            f"The numbers in `a` are positive. I want to scale them so that {each} to 1.",
        ]

    def example():
        return np.array([[1, 1, 2], [3, 2, 1]])

    def cases(rng, ndim):
        yield from arrays(rng, ndim, low=1)

    def stress(rng, ndim):
        for table in extremes(rng, ndim):
            yield np.where(table == 0, 1, np.abs(table))

    def reference(a, ndim, axis):
        if ndim == 1:
            return a / a.sum()
        return a / np.sum(a, axis=axis) if axis is None else a / a.sum(axis=axis, keepdims=True)

    def also_line_by_line(a, axis):
        if axis is None:
            return a / sum(a.flat)
        return np.apply_along_axis(lambda line: line / sum(line), axis, a)

    def mistake_divides_by_the_largest(a, axis):
        return a / a.max(axis=axis, keepdims=True)
