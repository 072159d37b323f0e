"""Which rows two matrices share, and whether all the rows of one are equal."""

import numpy as np

from arraygym.suites.ds1000.audit import audit

from .cutting_and_inserting import distinct_values

TWO_FAULTS = (
    "the reference fails on negative and float values, and the question does not say whether a"
    " repeated row is kept once, as in a set"
)
CLOSE = "the reference takes close values for equal ones, which the asker's own code does not"


def overlapping_rows(rng):
    # The columns, and how many rows are in the first alone, in both, and in the second alone.
    layouts = [(3, 4, 2, 3), (2, 3, 3, 1), (4, 3, 2, 4), (5, 2, 1, 2), (1, 3, 2, 2), (3, 1, 0, 1)]
    for kind, (columns, first, both, second) in enumerate([*layouts, (2, 0, 3, 0), (3, 3, 2, 0)]):
        rows = distinct_values(rng, (first + both + second, columns), kind)
        yield rng.permutation(rows[: first + both]), rng.permutation(rows[first:])
    # These rows share values and sums, so only a comparison of whole rows tells them apart.
    grid = rng.permutation(np.indices((3, 3, 3)).reshape(3, -1).T)
    yield grid[:14], rng.permutation(grid[9:22])
    yield grid[rng.permutation([0, 0, 1, 2, 2, 3, 3])], grid[rng.permutation([2, 4, 4, 5, 3, 3])]
    # Each row of the first collides with one of the second, if read as digits or joined as text.
    first, second = [[1, 0], [2, 0], [3, 0], [1, 23]], [[0, 10], [1, 100], [2, 1000], [12, 3]]
    yield rng.permutation([*first, [7, 7]]), rng.permutation([*second, [7, 7], [0, 1]])


def equal_and_nearly_equal_rows(rng):
    def equal_rows(rows, columns, kind):
        return np.tile(distinct_values(rng, columns, kind), (rows, 1))

    for kind, shape in enumerate([(1, 4), (4, 1), (2, 6), (rng.integers(5, 9), 3)]):
        yield equal_rows(*shape, kind)
    yield equal_rows(4, 4, 1)
    # The shape, the one cell that differs, and by how much.
    flaws = [(5, 3, 0, 0, -1), (4, 6, -1, -1, 0.01), (3, 4, 1, 2, 1), (2, 3, 1, 0, 1e-12)]
    flaws += [(12, 7, rng.integers(3, 11), rng.integers(1, 6), 2), (3, 1, 2, 0, -0.01)]
    for kind, (rows, columns, row, column, change) in enumerate(flaws):
        a = equal_rows(rows, columns, kind)
        a[row, column] += change
        yield a
    a = equal_rows(4, 3, 0)
    a[2] = a[2, ::-1]
    yield a
    yield equal_rows(4, 4, 0).T.copy()
    yield np.tile(distinct_values(rng, (2, 3), 0), (2, 1))


@audit(353, reason=TWO_FAULTS, as_published=True)
class RowsOnlyInTheFirst:
    """Two 2-D integer or float arrays of equal width without NaN, in which rows may repeat."""

    def cases(rng):
        yield from overlapping_rows(rng)

    def reference(A, B):
        return A[~(A[:, None] == B).all(axis=2).any(axis=1)]

    def also_with_lists(A, B):
        return np.array([row for row in A.tolist() if row not in B.tolist()])

    def sound_each_row_once(A, B):
        rows = dict.fromkeys(tuple(row) for row in A.tolist() if row not in B.tolist())
        return np.array(list(rows)).reshape(-1, A.shape[1])

    def mistake_reads_rows_as_digits(A, B):
        weights = 100 ** np.arange(A.shape[1])[::-1]
        return A[~np.isin(A @ weights, B @ weights)]


@audit(354, reason=TWO_FAULTS, as_published=True)
class RowsInOnlyOne:
    """Two 2-D integer or float arrays of equal width without NaN, in which rows may repeat."""

    def cases(rng):
        yield from overlapping_rows(rng)

    def reference(A, B):
        same = (A[:, None] == B).all(axis=2)
        return np.vstack([A[~same.any(axis=1)], B[~same.any(axis=0)]])

    def also_with_lists(A, B):
        first, second = A.tolist(), B.tolist()
        return np.array([row for row in first + second if (row in first) != (row in second)])

    def sound_each_row_once(A, B):
        first, second = list(map(tuple, A)), list(map(tuple, B))
        rows = dict.fromkeys(row for row in first + second if (row in first) != (row in second))
        return np.array(list(rows)).reshape(-1, A.shape[1])

    def mistake_reads_rows_as_digits(A, B):
        weights = 100 ** np.arange(A.shape[1])[::-1]
        first, second = A @ weights, B @ weights
        return np.vstack([A[~np.isin(first, second)], B[~np.isin(second, first)]])


@audit(368, 370, reason=CLOSE, as_published=True)
class AllRowsEqual:
    """A 2-D array of finite integers or floats, of at least one row and one column."""

    def cases(rng):
        yield from equal_and_nearly_equal_rows(rng)

    def reference(a):
        return (a == a[0]).all()

    def also_by_counting_distinct_rows(a):
        return len(np.unique(a, axis=0)) == 1

    def mistake_takes_close_for_equal(a):
        return np.allclose(a, a[0], atol=0)


@audit(369, reason=CLOSE, as_published=True)
class AllColumnsEqual:
    """A 2-D array of finite integers or floats, of at least one row and one column."""

    def cases(rng):
        for a in equal_and_nearly_equal_rows(rng):
            yield a.T.copy()

    def reference(a):
        return (a == a[:, :1]).all()

    def also_by_counting_distinct_columns(a):
        return len(np.unique(a.T, axis=0)) == 1

    def mistake_takes_close_for_equal(a):
        return np.allclose(a, a[:, :1], atol=0)
