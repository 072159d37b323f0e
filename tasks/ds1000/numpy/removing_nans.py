"""Removing or replacing NaN, alone or with its row or column."""

import numpy as np

from arraygym.suites.ds1000.audit import audit

from .assorted import assorted_shapes, assorted_values


def vectors_with_nans(rng):
    for turn, size in enumerate([*rng.integers(6, 15, 6), 120]):
        x = assorted_values(rng, size, turn).astype(float)
        x[rng.choice(size, size // 3, replace=False)] = np.nan
        yield x
    value = rng.normal()
    yield np.array([np.nan, 0, value, np.nan, value, -value, np.nan])
    yield rng.normal(size=rng.integers(2, 6))
    yield np.array([value])
    yield np.full(rng.integers(1, 4), np.nan)


def matrices_with_nan_rows(rng):
    """Each has a row without NaN. In some, that row holds a zero or an infinity."""
    for turn, (rows, columns) in enumerate(assorted_shapes(rng)):
        a = assorted_values(rng, (rows, columns), turn).astype(float)
        kept, *others = rng.permutation(rows)
        for row in others[: rows // 2]:
            a[row, rng.integers(columns)] = np.nan
        if turn % 2 == 0:
            a[kept, rng.integers(columns)] = [0, np.inf, -np.inf][turn % 3]
        yield a
    a = rng.normal(size=(5, rng.integers(3, 5)))
    yield a.copy()
    a[0, -1] = a[-1, 0] = a[2] = np.nan
    a[3] = a[1]
    yield a


@audit(292, as_published=True)
class WithoutNans:
    """A float vector with no, some or only NaN. Zeros, repeats and infinities are values."""

    def cases(rng):
        yield from vectors_with_nans(rng)
        yield rng.permutation([np.inf, -np.inf, np.nan, *rng.normal(size=3)])

    def also_by_self_equality(x):
        return np.array([value for value in x if value == value])


@audit(293, as_published=True)
class NansToInfinity:
    """A vector of finite floats with no, some or only NaN."""

    def cases(rng):
        yield from vectors_with_nans(rng)

    def also_by_nan_to_num(x):
        return np.nan_to_num(x, nan=np.inf)


@audit(294, as_published=True, container="list", reason="the question asks for a list")
class RowsWithoutNans:
    """A float matrix whose rows have no, some or only NaN. Infinities are values."""

    def cases(rng):
        yield from matrices_with_nan_rows(rng)
        yield np.array([[np.nan, rng.normal(), 0], [4, 4, np.nan]])

    def also_by_self_equality(x):
        return [[value for value in row if value == value] for row in x.tolist()]


@audit(315, as_published=True)
class DropColumnsWithNan:
    """A float matrix with at least one column free of NaN. Infinities are values."""

    def cases(rng):
        for a in matrices_with_nan_rows(rng):
            yield a.T.copy()

    def also_column_by_column(a):
        return np.column_stack([column for column in a.T if (column == column).all()])


@audit(316, as_published=True)
class DropRowsWithNan:
    """A float matrix with at least one row free of NaN. Infinities are values."""

    def cases(rng):
        yield from matrices_with_nan_rows(rng)

    def also_row_by_row(a):
        return np.array([row for row in a if (row == row).all()])
