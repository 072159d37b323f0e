"""A largest set of linearly independent vectors from a matrix."""

import numpy as np

from arraygym.suites.ds1000.audit import audit


def matrix_of_rank(rng, rows, columns, rank):
    """Small integers. The identity blocks in both factors make the rank exact."""
    left = np.vstack([np.eye(rank, dtype=int), rng.integers(-2, 3, (rows - rank, rank))])
    right = np.hstack([np.eye(rank, dtype=int), rng.integers(-2, 3, (rank, columns - rank))])
    mixing = np.eye(rank, dtype=int) + np.triu(rng.integers(-1, 2, (rank, rank)), 1)
    return rng.permutation(rng.permutation(left @ mixing @ right), axis=1)


@audit(
    348,
    reason="independent rows and independent columns are both right and differ in shape, and the "
    "reference keeps a first row of zeros",
    free_shape=True,
)
class IndependentVectors:
    """A matrix of small integers or quarters, of any shape and of rank one or more."""

    def cases(rng):
        for rows, columns, rank in [
            (6, 3, 2),
            (3, 6, 2),
            (5, 5, 3),
            (4, 4, 4),
            (4, 3, 1),
            (1, 4, 1),
        ]:
            yield matrix_of_rank(rng, rows, columns, rank)
        yield matrix_of_rank(rng, rng.integers(5, 9), rng.integers(5, 9), 4) / 4
        yield matrix_of_rank(rng, rng.integers(4, 8), 3, 3)
        u, v, w = matrix_of_rank(rng, 3, rng.integers(4, 7), 3)
        yield np.array([0 * u, u, v, u + v])
        # The early rows and columns are dependent, and the last row is needed.
        late = np.array([u, -2 * u, v, u - v, 0 * u, w])
        yield np.hstack([0 * late[:, :1], late[:, :1], late])
        yield np.array([w, u, 3 * u, v, v])
        # The diagonal of a factorisation without pivoting misses the last vector of each of these.
        u, v, w = matrix_of_rank(rng, 3, 3, 3)
        yield np.array([u, 2 * u, v, u + v, w])
        yield np.array([u, 2 * u, v, u + v, w]).T.copy()
        yield np.diag(rng.integers(1, 5, 3), 1)

    def checker(result, expected, a):
        assert len(result) <= max(a.shape), "too many vectors"
        chosen = np.asarray(result, dtype=float)
        assert chosen.ndim == 2, f"shape {chosen.shape}, expected a matrix"
        rank = np.linalg.matrix_rank(a)
        for vectors, matrix in [(chosen, a), (chosen.T, a.T)]:
            fits = vectors.shape == (rank, matrix.shape[1])
            if fits and all((matrix == vector).all(axis=1).any() for vector in vectors):
                assert np.linalg.matrix_rank(vectors) == rank, "the vectors are not independent"
                return True
        raise AssertionError(f"shape {chosen.shape}, expected {rank} of the matrix's own vectors")

    def reference(a):
        ranks = [np.linalg.matrix_rank(a[: i + 1]) for i in range(len(a))]
        return a[np.diff(ranks, prepend=0) > 0]

    def also_columns_by_projection(a):
        rest, kept = a.astype(float), []
        for j in range(a.shape[1]):
            if (length := np.linalg.norm(rest[:, j])) > 1e-8:
                kept.append(j)
                unit = rest[:, j] / length
                rest = rest - np.outer(unit, unit @ rest)
        return a[:, kept]

    def mistake_always_keeps_the_first_row(a):
        ranks = [np.linalg.matrix_rank(a[: i + 1]) for i in range(len(a))]
        return a[np.r_[True, np.diff(ranks) > 0]]

    def mistake_takes_the_leading_rows(a):
        return a[: np.linalg.matrix_rank(a)]

    def mistake_reads_the_diagonal_of_an_unpivoted_qr(a):
        return a[np.flatnonzero(np.abs(np.diag(np.linalg.qr(a.T)[1])) > 1e-10)]
