"""Dropping the zeros of an array, and each value that repeats its neighbour."""

import itertools

import numpy as np

from arraygym.suites.ds1000.audit import audit


def vectors_with_runs(rng):
    for size in [4, 9, 25]:
        yield np.append(rng.integers(-2, 3, size), 1).repeat(rng.integers(1, 4, size + 1))
    p, q = rng.choice(np.arange(2, 50), 2, replace=False)
    yield np.array([p])
    yield np.full(rng.integers(2, 6), -q)
    yield np.array([p, p, 0, p, 0, 0, p, q, p])
    yield np.array([-1, q, 0, 0, -q, -q, 0])
    yield np.array([1, 1, p, q, 1, 0, 1])
    yield 10**9 + rng.permutation(4).repeat(2)
    yield np.array([0, 0.25, 0.25, 0.5, 0, 0.5, -1e-10, 1e-10]) * rng.random()


@audit(462, as_published=True)
class InAVector:
    """A vector of integers or floats of either sign, not all zero."""

    def cases(rng):
        yield from vectors_with_runs(rng)

    def also_by_grouping(a):
        return np.array([value for value, _ in itertools.groupby(a) if value])


@audit(463, as_published=True)
class InAColumn:
    """One column of integers or floats of either sign, not all zero."""

    def cases(rng):
        for a in vectors_with_runs(rng):
            yield a[:, None]

    def also_by_grouping(a):
        return np.array([[value] for value, _ in itertools.groupby(a.flat) if value])
