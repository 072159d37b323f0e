"""The distances between all pairs of points."""

import numpy as np
from scipy.spatial.distance import cdist, pdist

from arraygym.suites.ds1000.audit import audit

EXACT_ZEROS = "the checker demands exact zeros, which distances from dot products miss by rounding"


def point_sets(rng):
    for shape in [(2, 3), (4, 4), (7, 2), (3, 9), (5, 1), (1, 4)]:
        yield rng.normal(size=shape)
    yield rng.integers(-9, 10, (rng.integers(6, 12), 3))
    yield rng.integers(-50_000, 50_000, (4, 5))
    yield rng.random((5, 6)) / 100
    yield rng.integers(0, 9, (3, 4))[[0, 1, 0, 2, 1]]


def from_dot_products(a):
    squares = (a**2).sum(axis=1)
    return np.sqrt(np.abs(squares[:, None] + squares - 2 * a @ a.T))


@audit(456, atol=1e-6, reason=EXACT_ZEROS)
class AllDistances:
    """One or more points as rows of integers or floats, in any dimension. Points may repeat."""

    def cases(rng):
        yield from point_sets(rng)

    def also_with_scipy(a):
        return cdist(a, a)

    def also_from_dot_products(a):
        return from_dot_products(a)


@audit(457, atol=1e-6, reason=EXACT_ZEROS)
class AllDistancesInAnyDimension:
    """One or more points as rows of `dim` integers or floats. Points may repeat."""

    def cases(rng):
        for a in point_sets(rng):
            yield a.shape[1], a

    def also_with_scipy(a):
        return cdist(a, a)

    def also_from_dot_products(a):
        return from_dot_products(a)


@audit(458, atol=1e-6, reason=EXACT_ZEROS)
class UpperTriangleOfDistances:
    """One or more points as rows of `dim` integers or floats. Points may repeat."""

    def cases(rng):
        for a in point_sets(rng):
            yield a.shape[1], a

    def also_by_spreading_the_condensed_form(a):
        result = np.zeros((len(a), len(a)))
        result[np.triu_indices(len(a), 1)] = pdist(a)
        return result

    def also_from_dot_products(a):
        return np.triu(from_dot_products(a))
