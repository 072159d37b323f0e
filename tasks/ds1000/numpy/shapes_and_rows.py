"""Reading an array's shape, and folding a vector into rows."""

import numpy as np

from arraygym.suites.ds1000.audit import audit

from .assorted import assorted_matrices, assorted_shapes, assorted_values


def vectors_with_leftovers(rng):
    """A vector and a row length, which leaves no, one or nearly a row of elements over."""
    for turn, (rows, ncol) in enumerate(assorted_shapes(rng)):
        left = [ncol - 1, 0, 1][turn % 3] % ncol
        yield assorted_values(rng, rows * ncol + left, turn), ncol


@audit(291, as_published=True)
class Dimensions:
    """An array of one to five dimensions, any of which may have length one or zero."""

    def cases(rng):
        for turn, ndim in enumerate([1, 2, 2, 3, 4, 5]):
            yield assorted_values(rng, rng.permutation([1, 2, 2, 3, 5])[:ndim], turn)
        for shape in [(1, rng.integers(2, 9)), (rng.integers(2, 9), 1), (0, 3), (1, 1, 1)]:
            yield rng.random(shape)
        yield rng.integers(0, 9, rng.integers(100, 300))

    def also_axis_by_axis(a):
        return tuple(len(np.moveaxis(a, axis, 0)) for axis in range(a.ndim))


@audit(349, as_published=True)
class RowLength:
    """A matrix that is wide, tall, square, a single row or a single column."""

    def cases(rng):
        yield from assorted_matrices(rng)
        yield rng.random((1, rng.integers(15, 40)))

    def also_by_measuring_a_row(a):
        return len(a[0])


@audit(301, as_published=True)
class FoldByColumns:
    """A vector of numbers, and a number of columns that divides its length."""

    def cases(rng):
        for a in assorted_matrices(rng):
            yield a.ravel(), a.shape[1]

    def also_by_slicing(A, ncol):
        return np.array([A[start : start + ncol] for start in range(0, len(A), ncol)])


@audit(302, as_published=True)
class FoldByRows:
    """A vector of numbers, and a number of rows that divides its length."""

    def cases(rng):
        for a in assorted_matrices(rng):
            yield a.ravel(), len(a)

    def also_by_splitting(A, nrow):
        return np.stack(np.split(A, nrow))


@audit(303, as_published=True)
class FoldAndDropTheEnd:
    """A vector of numbers that fills at least one row, with or without elements left over."""

    def cases(rng):
        yield from vectors_with_leftovers(rng)

    def also_by_zipping(A, ncol):
        return np.array(list(zip(*[iter(A)] * ncol, strict=False)))


@audit(304, as_published=True)
class FoldBackwards:
    """A vector of numbers that fills at least one row, with or without elements left over."""

    def cases(rng):
        yield from vectors_with_leftovers(rng)

    def also_by_zipping(A, ncol):
        return np.array(list(zip(*[reversed(A)] * ncol, strict=False)))
