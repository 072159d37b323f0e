"""Arrays made of pairs of elements: sums, stacked pairs and outer products."""

import numpy as np

from arraygym.suites.ds1000.audit import audit

THE_FUNCTION = "def elementwise_function(first, second):\n    return first + second"


def matrices_of_one_shape(rng):
    for shape in [(3, 3), (2, 2), (2, 5), (6, 3), (1, 4), (4, 1), (1, 1)]:
        yield rng.integers(-50, 50, shape), rng.integers(-50, 50, shape)
    yield rng.integers(-(10**12), 10**12, (4, 4)), rng.integers(-(10**12), 10**12, (4, 4))
    yield rng.normal(size=(5, 5)), rng.normal(size=(5, 5))
    yield rng.integers(-9, 9, (3, 4)), rng.normal(size=(3, 4))
    yield rng.normal(0, 1e-9, (4, 2)), rng.normal(0, 1e-9, (4, 2))


def outer_products(columns):
    return np.array([np.outer(column, column) for column in columns])


@audit(
    409,
    more_setup=THE_FUNCTION,
    before=f"import numpy as np\nx, y = test_input\n{THE_FUNCTION}",
    note="`elementwise_function` is already defined, as in the question.",
    reason="the question defines a function to apply, and the program leaves it undefined",
    as_published=True,
)
class ApplyToMatchingElements:
    """Two matrices of integers or floats, of the same shape, as nested lists."""

    def cases(rng):
        for x, y in matrices_of_one_shape(rng):
            yield x.tolist(), y.tolist()

    def also_with_the_function_of_the_question(x, y, elementwise_function):
        return np.vectorize(elementwise_function)(x, y)

    def mistake_joins_the_lists(x, y, elementwise_function):
        return elementwise_function(x, y)


@audit(448, 449, as_published=True)
class PairsAlongANewAxis:
    """Two integer or float matrices of the same shape."""

    def cases(rng):
        yield from matrices_of_one_shape(rng)

    def also_by_stacking(x_dists, y_dists):
        return np.stack([x_dists, y_dists], axis=-1)


@audit(439, as_published=True)
class OuterProductsOfColumns:
    """A real matrix of any shape and signs."""

    def cases(rng):
        for shape in [(3, 3), (2, 6), (5, 2), (1, 4), (4, 1), (1, 1)]:
            yield rng.integers(-20, 20, shape)
        yield rng.integers(10**5, 10**7, (3, 4))
        yield rng.normal(size=rng.integers(2, 6, 2))
        yield rng.normal(0, 1e-6, (4, 3))

    def also_by_einsum(X):
        return np.einsum("in,jn->nij", X, X)


@audit(
    440,
    reason="a published case is no stack of outer products, which fails right answers",
    as_published=True,
)
class ColumnsFromOuterProducts:
    """The outer product of each column with itself, for a positive matrix of any shape."""

    def cases(rng):
        for shape in [(3, 3), (2, 6), (5, 2), (1, 4), (4, 1), (1, 1)]:
            yield outer_products(rng.integers(2, 30, shape))
        yield outer_products(rng.integers(10**4, 10**5, (3, 4)))
        yield outer_products(rng.uniform(0.1, 5, rng.integers(2, 6, 2)))
        yield outer_products(rng.uniform(1e-4, 1e-3, (4, 3)))

    def published(test_input):
        rebuilt = outer_products(np.sqrt(np.diagonal(test_input, axis1=1, axis2=2)))
        return rebuilt.astype(test_input.dtype)

    def also_from_the_first_rows(Y):
        return Y[:, 0].T / np.sqrt(Y[:, 0, 0])

    def mistake_truncates_to_integers(Y):
        return np.sqrt(np.einsum("nii->in", Y)).astype(int)


@audit(451, as_published=True)
class ZerosOfFourAxes:
    """There is no input: the question gives the four lengths."""

    def also_by_repeating_a_zero():
        return np.tile(0.0, (20, 10, 10, 2))
