"""Sparse matrices that are multiplied, stacked, mirrored or changed, and must stay sparse."""

import numpy as np
from scipy import sparse

from arraygym.suites.ds1000.audit import audit

SHAPES = [(3, 3), (2, 5), (6, 2), (4, 4), (1, 4), (5, 3), (7, 7), (3, 6)]
SPARSE = "The result must be a sparse matrix, of any format."
EXACT = "the checker demands the last digit of every float"
DENSE = "the checker accepts a dense result"


def scattered(rng, shape, share=0.5):
    """Floats of both signs among zeros."""
    return np.where(rng.random(shape) < share, rng.normal(0, 5, shape), 0)


def only_sparse(result):
    assert sparse.issparse(result), f"a {type(result).__name__} is not a sparse matrix"
    return result


def matrices_and_rows(rng):
    for i, shape in enumerate(SHAPES):
        parts = scattered(rng, shape, 0.7), scattered(rng, (1, shape[1]), 0.8)
        yield tuple(sparse.csr_matrix(part, dtype=int if i % 2 else float) for part in parts)


def with_a_row(test_input):
    matrix, vector = test_input
    return matrix, vector.reshape(1, -1).tocsr()


A_COLUMN = "a published case gives a column for the question's row, and floats must be exact"


@audit(722, container="csr_matrix", reason=A_COLUMN)
class ScaledColumns:
    """A CSR matrix of any shape, and a CSR row with one factor for each of its columns."""

    def cases(rng):
        yield from matrices_and_rows(rng)

    def published(test_input):
        return with_a_row(test_input)

    def also_by_a_diagonal_matrix(sa, sb):
        return sa @ sparse.csr_matrix(np.diagflat(sb.toarray()))


@audit(723, container="csr_matrix", reason=A_COLUMN)
class ScaledColumnsInAFunction:
    """A CSR matrix of any shape, and a CSR row with one factor for each of its columns."""

    def cases(rng):
        yield from matrices_and_rows(rng)

    def published(test_input):
        return with_a_row(test_input)

    def also_by_a_diagonal_matrix(sA, sB):
        return sA @ sparse.csr_matrix(np.diagflat(sB.toarray()))


def side_by_side(rng):
    """Pairs with equally many rows. One matrix is empty, and one holds integers."""
    for i, (rows, columns) in enumerate(SHAPES):
        left = scattered(rng, (rows, columns), 0 if i == 3 else 0.6)
        right = scattered(rng, (rows, rng.integers(1, 6)), 0.6)
        yield sparse.csr_matrix(left, dtype=int if i == 1 else float), sparse.csr_matrix(right)


def one_above_another(rng):
    for left, right in side_by_side(rng):
        yield left.T.tocsr(), right.T.tocsr()


ONE_CASE = "a literal passes the only case"


@audit(731, container="csr_matrix", reason=ONE_CASE)
class FeaturesSideBySide:
    """Two CSR matrices with equally many rows."""

    def cases(rng):
        yield from side_by_side(rng)

    def also_as_blocks(c1, c2):
        return sparse.bmat([[c1, c2]], format="csr")


@audit(732, note=SPARSE, reason="the checker demands CSR, where any sparse matrix is asked for")
class FeaturesSideBySideInAnyFormat:
    """Two CSR matrices with equally many rows."""

    def cases(rng):
        yield from side_by_side(rng)

    def probe(result):
        return only_sparse(result)

    def also_as_blocks(c1, c2):
        return sparse.bmat([[c1, c2]], format="coo")


@audit(733, container="csr_matrix", reason=ONE_CASE)
class FeaturesOneAboveAnother:
    """Two CSR matrices with equally many columns."""

    def cases(rng):
        yield from one_above_another(rng)

    def also_as_blocks(c1, c2):
        return sparse.bmat([[c1], [c2]], format="csr")


@audit(792, container="csr_matrix", reason=ONE_CASE)
class MergedRows:
    """Two CSR matrices with equally many columns."""

    def cases(rng):
        yield from one_above_another(rng)

    def also_as_blocks(sa, sb):
        return sparse.bmat([[sa], [sb]], format="csr")


@audit(793, container="csr_matrix", reason=ONE_CASE)
class MergedColumns:
    """Two CSR matrices with equally many rows."""

    def cases(rng):
        yield from side_by_side(rng)

    def also_as_blocks(sa, sb):
        return sparse.bmat([[sa, sb]], format="csr")


@audit(
    736,
    note="`b` must stay in the CSR format.",
    reason="a published case has no columns, which fails right answers",
)
class WithoutTheDiagonal:
    """A square array, and the CSR matrix of it. Its diagonal may hold zeros already."""

    def cases(rng):
        for side, share in [
            (2, 1),
            (3, 1),
            (3, 0.5),
            (4, 0.7),
            (5, 0.4),
            (6, 0.6),
            (1, 1),
            (7, 0.3),
        ]:
            a = scattered(rng, (side, side), share)
            yield a, sparse.csr_matrix(a)

    def published(test_input):
        a = test_input[0] if len(test_input[0]) else np.zeros((2, 2))
        return a, sparse.csr_matrix(a)

    def probe(result):
        return {"format": only_sparse(result).format, "stored": result.nnz, "values": result}

    def also_from_the_triangles(b):
        return (sparse.triu(b, 1) + sparse.tril(b, -1)).tocsr()

    def mistake_stores_the_zeros(b):
        b.setdiag(0)
        return b


def half_filled(rng):
    for side in [2, 3, 4, 5, 6, 7, 8, 10]:
        upper = np.triu(np.abs(scattered(rng, (side, side), 0.6)), 1)
        flipped = rng.random((side, side)) < 0.5
        diagonal = np.abs(scattered(rng, side, 0.7 if side % 2 else 0))
        yield sparse.lil_matrix(upper * ~flipped + (upper * flipped).T + np.diag(diagonal))


@audit(741, note=SPARSE, reason=DENSE)
class Mirrored:
    """A square LIL matrix of positive values, on the diagonal and on one side of each pair."""

    def cases(rng):
        yield from half_filled(rng)

    def probe(result):
        return only_sparse(result)

    def also_by_adding(M):
        return M + M.T - sparse.diags(M.diagonal())

    def mistake_doubles_the_diagonal(M):
        return M + M.T


@audit(
    742,
    note=SPARSE,
    patch=[("import lil_matrix", "import lil_matrix\nfrom scipy import sparse")],
    reason=f"the set-up uses `sparse` without importing it, and {DENSE}",
)
class MirroredInAFunction:
    """A square LIL matrix of positive values, on the diagonal and on one side of each pair."""

    def cases(rng):
        yield from half_filled(rng)

    def probe(result):
        return only_sparse(result)

    def also_as_a_maximum(sA):
        return sA.maximum(sA.T)

    def mistake_doubles_the_diagonal(sA):
        return sA + sA.T


@audit(767, note=SPARSE, reason=DENSE)
class PaddedRows:
    """One or more flat arrays of integers or floats, of which the longest has the full size."""

    def cases(rng):
        for i, (count, size) in enumerate(SHAPES):
            lengths = rng.permutation([size, *rng.integers(1, size + 1, count - 1)])
            yield [scattered(rng, n, 0.8).astype(int if i % 2 else float) for n in lengths], size

    def probe(result):
        return only_sparse(result)

    def also_by_padding(vectors, max_vector_size):
        return sparse.csr_matrix([np.pad(v, (0, max_vector_size - len(v))) for v in vectors])


def matrices_and_terms(rng):
    for side, share in zip([2, 3, 4, 5, 6, 8, 3], [0.6, 0.5, 0.3, 0.4, 0.2, 0.1, 1], strict=True):
        yield scattered(rng, (side, side), share), float(rng.uniform(-20, 20))
    yield np.zeros((3, 3)), 7.0


@audit(796, note=SPARSE, reason=f"the reference calls a private method, and {DENSE}")
class AddedToADok:
    """A square DOK matrix of floats of either sign, and a float."""

    def cases(rng):
        for values, x in matrices_and_terms(rng):
            yield sparse.dok_matrix(values), x

    def probe(result):
        return only_sparse(result)

    def reference(V, x):
        for cell, value in list(V.items()):
            V[cell] = value + x
        return V

    def also_through_a_mask(V, x):
        return V + x * (V != 0)


@audit(797, note=SPARSE, reason=DENSE)
class AddedToACoo:
    """A square COO matrix of floats that stores no zero and no cell twice, and a float."""

    def cases(rng):
        for values, x in matrices_and_terms(rng):
            yield sparse.coo_matrix(values), x

    def probe(result):
        return only_sparse(result)

    def also_through_a_mask(V, x):
        return V + x * (V != 0)


@audit(
    798,
    note=SPARSE,
    reason="the reference does not add `y` where `x` has made a zero, although `V` has none there",
)
class TwoAddedToACoo:
    """A square COO matrix that stores no zero and no cell twice, and two numbers."""

    def cases(rng):
        for values, x in matrices_and_terms(rng):
            yield sparse.coo_matrix(values), x, float(rng.uniform(-20, 20))

    def probe(result):
        return only_sparse(result)

    def reference(V, x, y):
        V.data = V.data + x + y
        return V

    def also_through_a_mask(V, x, y):
        return V + (x + y) * (V != 0)


def without_empty_columns(rng):
    for rows, columns in SHAPES:
        values = scattered(rng, (rows, columns))
        values[rng.integers(rows, size=columns), np.arange(columns)] = rng.uniform(0.1, 3, columns)
        yield values


ONE_FORMAT = f"{EXACT}, and a format that is not asked for"


@audit(799, note=SPARSE, reason=ONE_FORMAT)
class UnitColumnsOfACsc:
    """A CSC matrix of floats of either sign, of any shape, in which no column is empty."""

    def cases(rng):
        yield from map(sparse.csc_matrix, without_empty_columns(rng))

    def probe(result):
        return only_sparse(result)

    def also_by_a_diagonal_matrix(sa):
        return sa @ sparse.diags(1 / np.sqrt((sa.T @ sa).diagonal()))


@audit(800, note=SPARSE, reason=ONE_FORMAT)
class UnitColumnsOfACsr:
    """A CSR matrix of floats of either sign, of any shape, in which no column is empty."""

    def cases(rng):
        yield from map(sparse.csr_matrix, without_empty_columns(rng))

    def probe(result):
        return only_sparse(result)

    def also_in_place(sa):
        sa.data /= np.sqrt(np.bincount(sa.indices, sa.data**2))[sa.indices]
        return sa
