"""Cells, diagonals and statistics that are read from a sparse matrix."""

import numpy as np
from scipy import sparse

from arraygym.suites.ds1000.audit import audit


def gappy_arrays(rng):
    for i, shape in enumerate([(3, 3), (2, 5), (6, 2), (4, 4), (2, 2), (5, 3), (7, 7), (3, 6)]):
        values = np.where(rng.random(shape) < 0.7, rng.normal(0, 30, shape), 0)
        yield values.astype(int if i % 2 else float)


@audit(727, reason="the reference reads `.A`, which SciPy 1.14 removed")
class MainDiagonal:
    """A matrix of any shape, with zeros on and off its diagonal."""

    def cases(rng):
        yield from gappy_arrays(rng)

    def reference(M):
        return M.diagonal()

    def also_cell_by_cell(M):
        return [M[i, i] for i in range(min(M.shape))]


@audit(769)
class OneCell:
    """A CSR matrix of any shape, and the place of a cell, which may be empty."""

    def cases(rng):
        for i, values in enumerate(gappy_arrays(rng)):
            row, column = rng.integers(values.shape).tolist()
            values[row, column] = 0 if i in (2, 5) else rng.uniform(1, 50) * (-1) ** (i // 2)
            yield sparse.csr_matrix(values), row, column

    def also_from_the_stored_row(M, row, column):
        stored = slice(M.indptr[row], M.indptr[row + 1])
        return M.data[stored] @ (M.indices[stored] == column)


@audit(770)
class SeveralCells:
    """A CSR matrix, and lists of two or more rows and columns. Cells may be empty, or repeat."""

    def cases(rng):
        for values, count in zip(gappy_arrays(rng), [2, 3, 4, 5, 6, 2, 7, 9], strict=True):
            yield sparse.csr_matrix(values), *rng.integers(values.shape, size=(count, 2)).T.tolist()

    def also_cell_by_cell(M, row, column):
        return [M[cell] for cell in zip(row, column, strict=True)]


def column_of(values):
    return sparse.csr_matrix(np.reshape(values, (988, 1)))


def columns(rng):
    """With and without zeros, of one sign and of both."""
    for low, high, share in [(1, 9, 0.3), (-9, -1, 0.3), (2, 50, 1), (-50, -2, 1), (-9, 9, 0.02)]:
        yield column_of(rng.uniform(low, high, 988) * (rng.random(988) < share))
    yield column_of(rng.integers(-30, 60, 988))
    yield column_of(rng.integers(0, 9, 988))
    yield column_of(np.zeros(988))


@audit(745, reason="the checker rejects the sample's deviation, which the question leaves open")
class MeanAndDeviation:
    """A CSR column of 988 integers or floats. Its zeros count."""

    def cases(rng):
        yield from columns(rng)

    def also_from_the_stored_values(col):
        values = np.pad(col.data, (0, col.shape[0] - col.nnz))
        mean, standard_deviation = values.mean(), values.std()
        return mean, standard_deviation

    def sound_of_a_sample(col):
        values = np.pad(col.data, (0, col.shape[0] - col.nnz))
        mean, standard_deviation = values.mean(), values.std(ddof=1)
        return mean, standard_deviation


@audit(746)
class Extremes:
    """A CSR column of 988 integers or floats. Its zeros count, where it has any."""

    def cases(rng):
        yield from columns(rng)

    def also_from_the_stored_values(col):
        values = np.pad(col.data, (0, col.shape[0] - col.nnz))
        Max, Min = values.max(), values.min()
        return Max, Min

    def mistake_skips_the_zeros(col):
        Max, Min = col.data.max(), col.data.min()
        return Max, Min


@audit(747)
class MedianAndMode:
    """A CSR column of 988 integers from 0, with one most frequent value. Its zeros count."""

    def cases(rng):
        tallies = [(900, 50, 30, 8), (494, 100, 294, 100), (0, 200, 294, 494), (300, 250, 238, 200)]
        tallies += [
            (100, 400, 200, 288),
            (250, 243, 251, 244),
            (495, 0, 0, 493),
            (247, 246, 249, 246),
        ]
        for counts in tallies:
            values = [0, *np.sort(rng.choice(np.arange(1, 30), 3, replace=False))]
            yield column_of(rng.permutation(np.repeat(values, counts)))

    def also_by_counting(col):
        values = np.pad(col.data, (0, col.shape[0] - col.nnz))
        distinct, counts = np.unique(values, return_counts=True)
        Median, Mode = np.percentile(values, 50), distinct[counts.argmax()]
        return Median, Mode


def empty_or_not(rng):
    """Among them are values that cancel, that are all negative, and that are tiny."""
    for cells in [[], [3, -3], [-2, -5], [1e-12], [], [1], [0.5, 4, 7], []]:
        values = np.zeros(rng.integers(3, 7, 2))
        values.flat[rng.choice(values.size, len(cells), replace=False)] = cells
        yield values


@audit(756)
class EmptyCsr:
    """A CSR matrix of any shape. It may store zeros."""

    def cases(rng):
        yield from map(sparse.csr_matrix, empty_or_not(rng))
        for cells in [[0.0, 0.0], [0.0, 2.0]]:
            yield sparse.csr_matrix((cells, ([0, 2], rng.integers(4, size=2))), shape=(3, 4))

    def also_from_the_stored_values(sa):
        return not sa.data.any()

    def mistake_counts_stored_zeros(sa):
        return sa.nnz == 0

    def mistake_sums_the_values(sa):
        return sa.sum() == 0


@audit(757)
class EmptyLil:
    """A LIL matrix of any shape. This format stores no zero that is assigned to it."""

    def cases(rng):
        yield from map(sparse.lil_matrix, empty_or_not(rng))

    def also_from_the_rows(sa):
        return not any(sa.rows)

    def mistake_sums_the_values(sa):
        return sa.sum() == 0
