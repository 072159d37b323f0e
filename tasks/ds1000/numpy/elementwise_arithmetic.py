"""Powers, means and maxima element by element, and arithmetic on one row or column."""

import numpy as np

from arraygym.suites.ds1000.audit import audit

from .assorted import assorted_shapes, assorted_values

COUNTED_EITHER_WAY = "the question does not say whether it counts from 0 or from 1"


def three_vectors(rng):
    for turn, size in enumerate([*rng.integers(6, 13, 5), 1, 2, 3, 80]):
        yield tuple(assorted_values(rng, size, turn) for _ in range(3))
    yield rng.integers(-3, 4, 8), rng.normal(size=8), rng.integers(-3, 4, 8)
    yield tuple(np.eye(3, dtype=int) * rng.integers(1, 9) - 10)


def matrices_row_and_factor(rng):
    """The row exists whether it is counted from 0 or from 1."""
    for turn, (rows, columns) in enumerate(assorted_shapes(rng)):
        rows = max(rows, 2)
        row = [rows - 1, 1, int(rng.integers(1, rows))][turn % 3]
        factor = [rng.uniform(1, 9), -rng.uniform(1, 9), int(rng.integers(2, 9)), rng.random()]
        yield (
            rng.normal(size=(rows, columns)) * [1, 1e3, 1, 1e-3, 10][turn % 5],
            row,
            factor[turn % 4],
        )
    a = rng.normal(size=(4, 5))
    a[:, rng.integers(5)] = 0
    yield a, 3, rng.uniform(1, 9)


@audit(329, 330, as_published=True)
class Power:
    """A matrix of integers or floats of either sign, and a whole power from 1 that does not
    overflow."""

    def cases(rng):
        powers = [3, 2, 1, 7, 12, *rng.integers(2, 9, 5).tolist()]
        for turn, shape in enumerate(assorted_shapes(rng)):
            a = rng.normal(size=shape) * 3 if turn % 2 else rng.integers(-9, 10, shape)
            yield a, powers[turn]

    def also_by_repeated_multiplication(a, power):
        return np.prod([a] * power, axis=0)


@audit(334, as_published=True)
class MeanOfThree:
    """Three equally long vectors of finite integers or floats."""

    def cases(rng):
        yield from three_vectors(rng)

    def also_by_adding_thirds(a, b, c):
        return a / 3 + b / 3 + c / 3


@audit(335, as_published=True)
class LargestOfThree:
    """Three equally long vectors of finite integers or floats."""

    def cases(rng):
        yield from three_vectors(rng)

    def also_place_by_place(a, b, c):
        return np.array(list(map(max, a, b, c)))


@audit(345, reason=COUNTED_EITHER_WAY, as_published=True)
class RunningSumOfScaledColumn:
    """A float matrix, a column that exists counted from 0 and from 1, and a factor of either
    sign."""

    def cases(rng):
        for a, col, factor in matrices_row_and_factor(rng):
            yield a.T.copy(), col, factor

    def also_by_a_triangular_matrix(a, col, multiply_number):
        return np.tri(len(a)) @ a[:, col - 1] * multiply_number

    def sound_counted_from_zero(a, col, multiply_number):
        return (multiply_number * a[:, col]).cumsum()


@audit(346, reason=COUNTED_EITHER_WAY, as_published=True)
class RunningSumOfScaledRow:
    """A float matrix, a row that exists counted from 0 and from 1, and a factor of either sign."""

    def cases(rng):
        yield from matrices_row_and_factor(rng)

    def also_by_a_triangular_matrix(a, row, multiply_number):
        return np.tri(a.shape[1]) @ a[row - 1] * multiply_number

    def sound_counted_from_zero(a, row, multiply_number):
        return (multiply_number * a[row]).cumsum()


@audit(347, reason=COUNTED_EITHER_WAY, as_published=True)
class ProductOfDividedRow:
    """A float matrix, a row that exists counted from 0 and from 1, and a divisor other than 0."""

    def cases(rng):
        yield from matrices_row_and_factor(rng)

    def also_by_dividing_once(a, row, divide_number):
        return a[row - 1].prod() / divide_number ** a.shape[1]

    def sound_counted_from_zero(a, row, divide_number):
        return (a[row] / divide_number).prod()
