"""Reaching cells by their subscripts: linear indices, padded windows, whole rows and columns."""

import numpy as np

from arraygym.suites.ds1000.audit import audit

TUPLES = "a published case gives arrays for the two tuples, which fails right answers"


def subscripts(rng):
    for rank in (2, 2, 3, 3, 3, 4):
        dims = tuple((rng.permutation(4)[:rank] + 2).tolist())
        yield dims, rng.random(dims), tuple(rng.integers(1, dims).tolist())
    for dims in [(int(rng.integers(5, 9)),), (4, 1, 3), (1, 12, 2), (3, 3, 3)]:
        yield dims, rng.random(dims), tuple(rng.integers(0, dims).tolist())
    dims = tuple(rng.integers(2, 5, 3).tolist())
    yield dims, rng.random(dims), (0, 0, 0)
    yield dims, rng.random(dims), tuple(n - 1 for n in dims)


def with_tuples(test_input):
    dims, a, index = test_input
    return tuple(map(int, dims)), a, tuple(map(int, index))


def without_zeros(rng, shape):
    return rng.integers(1, 100, shape) * rng.choice([-1, 1], shape)


def mappings(rng):
    """Every cell that is wrongly cleared, or wrongly kept, shows in one without zeros."""
    for shape in [(4, 4), (3, 7), (8, 3), (2, 2), (5, 1), rng.integers(5, 10, 2)]:
        yield without_zeros(rng, shape)
    yield rng.integers(0, 4, (6, 6))
    yield rng.normal(size=(5, 6))
    yield rng.integers(1, 10**9, (6, 5))


@audit(402, reason=TUPLES, as_published=True)
class LinearIndexInFortranOrder:
    """A shape of one or more axes, an array of that shape, and subscripts that lie inside it."""

    def cases(rng):
        yield from subscripts(rng)

    def published(test_input):
        return with_tuples(test_input)

    def also_by_strides(dims, index):
        return np.dot(index, np.cumprod((1,) + dims[:-1]))

    def mistake_counts_in_c_order(dims, index):
        return np.ravel_multi_index(index, dims)


@audit(403, reason=TUPLES, as_published=True)
class LinearIndexInCOrder:
    """A shape of one or more axes, an array of that shape, and subscripts that lie inside it."""

    def cases(rng):
        yield from subscripts(rng)

    def published(test_input):
        return with_tuples(test_input)

    def also_by_strides(dims, index):
        return np.dot(index[::-1], np.cumprod((1,) + dims[:0:-1]))

    def mistake_counts_in_fortran_order(dims, index):
        return np.ravel_multi_index(index, dims, order="F")


@audit(411, as_published=True)
class WindowPaddedWithZeros:
    """Any image, and a window `low_index < high_index` that may lie partly or fully off."""

    def cases(rng):
        few = int(rng.integers(2, 5))
        for shape, low, high in [
            ((5, 5), -few, 3),
            ((4, 6), 1, 6 + few),
            ((3, 4), -few, 7),
            ((7, 8), 2, 2 + few),
            ((3, 7), 1, 5),
            ((7, 3), 0, 5),
            ((5, 6), -2 - few, -2),
            ((4, 4), -few, 0),
            ((3, 3), 5, 7 + few),
            ((1, 4), -1, few),
            ((6, 5), few, few + 1),
        ]:
            yield without_zeros(rng, shape), low, high
        yield rng.random((4, 4)), 0, 4
        yield rng.normal(size=rng.integers(2, 6, 2)), -8, few

    def also_by_padding_first(a, low_index, high_index):
        margin = max(abs(low_index), abs(high_index))
        window = slice(low_index + margin, high_index + margin)
        return np.pad(a, margin)[window, window]


@audit(433, as_published=True)
class ClearOneRowAndColumn:
    """A matrix of any shape, the index of one of its rows and that of one of its columns."""

    def cases(rng):
        for a in mappings(rng):
            yield a, int(rng.integers(a.shape[0])), int(rng.integers(a.shape[1]))
        yield without_zeros(rng, (4, 6)), 3, 0
        yield without_zeros(rng, (5, 7)), 0, 6
        yield without_zeros(rng, (6, 6)), 2, 4

    def also_by_a_mask(a, zero_rows, zero_cols):
        rows, columns = np.indices(a.shape)
        return np.where((rows == zero_rows) | (columns == zero_cols), 0, a)


@audit(434, as_published=True)
class ClearRowsAndColumns:
    """A matrix of any shape, and lists of one or more of its rows and columns, in any order."""

    def cases(rng):
        for a in mappings(rng):
            yield a, *(rng.permutation(n)[: max(n // 2, 1)].tolist() for n in a.shape)
        yield without_zeros(rng, (6, 7)), [5, 0, 2], [3]
        yield without_zeros(rng, (7, 6)), [4], [5, 0, 3, 1]

    def also_by_a_mask(a, zero_rows, zero_cols):
        rows, columns = np.indices(a.shape)
        return np.where(np.isin(rows, zero_rows) | np.isin(columns, zero_cols), 0, a)


@audit(435, as_published=True)
class ClearSecondRowAndFirstColumn:
    """An integer or float matrix of two or more rows."""

    def cases(rng):
        yield from mappings(rng)

    def also_by_a_mask(a):
        rows, columns = np.indices(a.shape)
        return np.where((rows == 1) | (columns == 0), 0, a)


@audit(450, as_published=True)
class CrossTwoIndexLists:
    """An array of three axes, and a list of indices, of any length and order, for its last two."""

    def cases(rng):
        for shape, counts in [
            ((5, 5, 5), (2, 2)),
            ((3, 6, 4), (3, 2)),
            ((2, 4, 7), (2, 4)),
            ((1, 5, 6), (3, 3)),
            ((4, 3, 5), (1, 3)),
            ((6, 4, 2), (4, 1)),
            ((3, 1, 4), (1, 1)),
        ]:
            second, third = (rng.permutation(shape[i + 1])[: counts[i]].tolist() for i in (0, 1))
            yield rng.normal(size=shape), second, third
        yield rng.random((2, 5, 6)), [4, 0, 2], [5, 1]
        yield without_zeros(rng, (3, 4, 4)), [3, 1, 3], [0, 0, 2]

    def also_one_axis_at_a_time(a, second, third):
        return a.take(second, axis=1).take(third, axis=2)
