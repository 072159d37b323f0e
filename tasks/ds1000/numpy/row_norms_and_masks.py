"""Each row of a matrix against its own norm, its largest value or its smallest."""

import numpy as np

from arraygym.suites.ds1000.audit import audit

BOOLEANS = "the question asks for True and False, and the checker passes any numbers"


def same_booleans(result, expected):
    given = np.asarray(result)
    assert given.shape == expected.shape, f"shape {given.shape}, expected {expected.shape}"
    assert given.dtype == bool, f"dtype {given.dtype}, expected booleans"
    assert (given == expected).all(), (
        f"{(given != expected).sum()} of {expected.size} values differ"
    )
    return True


def rows_without_ties(rng):
    """The question leaves ties open. The rows overlap, so one row's extreme is in others too."""

    def rows(height, width):
        return np.array([rng.permutation(width) + i for i in rng.permutation(height)])

    yield rows(4, 4)
    yield rows(3, 7) - 4
    yield rows(8, 3) - 50
    yield rows(1, 6)
    yield rows(5, 1)
    yield rows(6, 2) + 10**12
    yield 1 + rows(3, 4) * 1e-10
    yield rng.normal(size=rng.integers(2, 9, 2))
    yield rng.normal(0, 1e6, (12, 10))


def rows_with_a_norm(rng):
    def signed(shape):
        return rng.integers(1, 30, shape) * rng.choice([-1, 1], shape)

    yield signed((4, 4))
    yield signed((3, 7))
    yield signed((1, 5))
    yield signed((6, 1))
    yield -abs(signed((2, 3)))
    yield signed((5, 3)) * 10**6
    yield signed((4, 5)) * (np.add.outer(np.arange(4), np.arange(5)) % 2)
    yield rng.normal(size=rng.integers(2, 10, 2))
    yield rng.uniform(1, 2, (3, 4)) * [[0.01], [-1], [1e12]]


@audit(436, reason=BOOLEANS)
class MaskOfRowMaxima:
    """An integer or float matrix of any shape, with no two equal values in a row."""

    def cases(rng):
        yield from rows_without_ties(rng)

    def also_by_position(a):
        return np.arange(a.shape[1]) == a.argmax(axis=1)[:, None]

    def mistake_gives_zeros_and_ones(a):
        return np.eye(a.shape[1])[a.argmax(axis=1)]

    def checker(result, expected):
        return same_booleans(result, expected)


@audit(437, reason=BOOLEANS)
class MaskOfRowMinima:
    """An integer or float matrix of any shape, with no two equal values in a row."""

    def cases(rng):
        yield from rows_without_ties(rng)

    def also_by_position(a):
        return np.arange(a.shape[1]) == a.argmin(axis=1)[:, None]

    def mistake_gives_zeros_and_ones(a):
        return np.eye(a.shape[1])[a.argmin(axis=1)]

    def checker(result, expected):
        return same_booleans(result, expected)


@audit(452, as_published=True)
class RowsOfUnitSum:
    """An integer or float matrix of any shape and signs, in which no row is all zeros."""

    def cases(rng):
        yield from rows_with_a_norm(rng)

    def also_by_the_library_norm(X):
        return (X.T / np.linalg.norm(X, 1, axis=1)).T


@audit(453, as_published=True)
class RowsOfUnitLength:
    """An integer or float matrix of any shape and signs, in which no row is all zeros."""

    def cases(rng):
        yield from rows_with_a_norm(rng)

    def also_by_the_library_norm(X):
        return (X.T / np.linalg.norm(X, axis=1)).T


@audit(454, as_published=True)
class RowsOfUnitMaximum:
    """An integer or float matrix of any shape and signs, in which no row is all zeros."""

    def cases(rng):
        yield from rows_with_a_norm(rng)

    def also_by_the_library_norm(X):
        return (X.T / np.linalg.norm(X, np.inf, axis=1)).T
