"""Diagonal matrices, rows of three, and a matrix applied to every pixel."""

import numpy as np

from arraygym.suites.ds1000.audit import audit


@audit(477, as_published=True)
class SingularValuesOnADiagonal:
    """A square `np.matrix` of integers or floats, which may be singular."""

    def cases(rng):
        for size in [1, 2, 3, 4, 7]:
            yield np.matrix(rng.integers(1, 10, (size, size)) * rng.choice([-1, 1], (size, size)))
        yield np.matrix(rng.normal(size=(5, 5)) * 1e-6)
        yield np.matrix(rng.normal(size=(4, 4)) * 1e6)
        yield np.matrix(np.diag([0, *[rng.integers(1, 9)] * 2]))

    def also_by_scaling_the_identity(i):
        return np.eye(len(i)) * i


@audit(478, as_published=True)
class KeepTheDiagonal:
    """A symmetric matrix of finite integers or floats."""

    def cases(rng):
        for size in [1, 2, 3, 5, 8]:
            half = rng.integers(-9, 10, (size, size))
            yield half + half.T
        for size, scale in [(3, 1e-9), (4, 1), (6, 1e9)]:
            half = rng.normal(size=(size, size)) * scale
            yield half + half.T
        yield np.full((3, 3), rng.integers(1, 9))

    def also_by_rebuilding(a):
        return np.diag(a.diagonal())


@audit(
    485,
    reason="the question does not say on which side the matrix multiplies a pixel",
    as_published=True,
)
class MatrixOnEveryPixel:
    """An image of any height and width with three channels, and a 3 x 3 matrix."""

    def cases(rng):
        for shape in [(2, 5), (4, 2), (3, 3), (1, 4), (5, 1), (1, 1)]:
            yield rng.normal(size=(*shape, 3)), rng.normal(size=(3, 3))
        yield rng.integers(0, 256, (4, 3, 3)), rng.random((3, 3))
        yield rng.integers(0, 256, (3, 4, 3)), rng.integers(-5, 6, (3, 3))

    def also_as_a_product(A, B):
        return A @ B

    def sound_pixels_as_columns(A, B):
        return A @ B.T


@audit(500, as_published=True)
class RowsOfThree:
    """A vector of integers or floats whose length is a positive multiple of three."""

    def cases(rng):
        for rows in [1, 2, 3, 4, rng.integers(5, 30)]:
            yield rng.integers(-99, 99, 3 * rows)
        for rows in [1, 4, 7]:
            yield rng.normal(size=3 * rows)

    def also_by_striding(a):
        return np.column_stack([a[::3], a[1::3], a[2::3]])
