"""Block-diagonal, tridiagonal, cosine-transform and binary matrices."""

import numpy as np

from arraygym.suites.ds1000.audit import audit


@audit(758)
class BlockDiagonal:
    """One or more blocks of one shape, which need not be square."""

    def cases(rng):
        for shape in [(1, 2, 2), (3, 2, 2), (2, 3, 3), (4, 1, 1), (3, 2, 3), (2, 4, 1), (5, 1, 2)]:
            yield rng.normal(size=shape)
        yield rng.integers(-9, 10, (4, 3, 2))

    def also_as_a_product(a):
        count, rows, _ = a.shape
        return np.einsum("ij,irc->irjc", np.eye(count), a).reshape(count * rows, -1)


@audit(774)
class CosineTransformMatrix:
    """A size of 1 or more."""

    def cases(rng):
        yield from [1, 2, 3, 4, 5, 7, 12, int(rng.integers(13, 20))]

    def also_by_the_formula(N):
        waves = np.cos(np.pi / N * np.outer(np.arange(N), np.arange(N) + 0.5))
        return waves / np.linalg.norm(waves, axis=1, keepdims=True)


@audit(775, reason="the reference reads `.A`, which SciPy 1.14 removed")
class Tridiagonal:
    """Three rows of five floats, since the question's own call fixes that size."""

    def cases(rng):
        for scale in [0.1, 1, 20, 500]:
            yield rng.normal(0, scale, (3, 5))
            yield rng.integers(-4, 5, (3, 5)) * float(scale)

    def reference(matrix):
        return np.diag(matrix[0, 1:], -1) + np.diag(matrix[1]) + np.diag(matrix[2, :-1], 1)

    def also_row_by_row(matrix):
        return sum(row[:, None] * np.eye(5, k=i - 1) for i, row in enumerate(matrix))


def mail_counts(rng):
    for side, top in [(2, 3), (3, 200), (4, 3), (5, 9), (6, 900), (3, 2), (7, 4), (8, 40)]:
        upper = np.triu(rng.integers(1, top, (side, side)) * (rng.random((side, side)) < 0.6))
        yield upper + np.triu(upper, 1).T


def symmetric(counts):
    square = counts[:, : len(counts)]
    return np.minimum(square, square.T)


NOT_SQUARE = "a published case is not square, and so cannot say who has emailed whom"


@audit(801, reason=NOT_SQUARE)
class HaveEmailed:
    """A symmetric matrix of counts, as in the example."""

    def cases(rng):
        yield from mail_counts(rng)

    def published(test_input):
        return symmetric(test_input)

    def also_by_comparing(a):
        return np.where(a > 0, 1, 0)


@audit(802, reason=NOT_SQUARE)
class HaveNotEmailed:
    """A symmetric matrix of counts, as in the example."""

    def cases(rng):
        yield from mail_counts(rng)

    def published(test_input):
        return symmetric(test_input)

    def also_by_comparing(a):
        return np.where(a == 0, 1, 0)
