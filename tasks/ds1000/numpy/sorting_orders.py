"""The order that sorts an array, and sorting one array by another."""

import numpy as np

from arraygym.suites.ds1000.audit import audit

from .cutting_and_inserting import distinct_values


def keys_and_values(rng):
    shapes = [(1, 2, 3), (5, 1, 3), (4, 3, 1), (2, 3, 4), (4, 4, 4), (6, 2, 3), (3, 3, 3)]
    shapes += [(20, 2, 2), tuple(rng.integers(2, 5, 3))]
    for kind, shape in enumerate(shapes):
        yield distinct_values(rng, shape, kind), distinct_values(rng, shape, kind // 2 + 1)


def vectors_to_rank(rng):
    for kind, size in enumerate([1, 2, *rng.integers(5, 30, 4), 300]):
        yield distinct_values(rng, size, kind + 2)
    yield rng.integers(-2, 3, 12)
    yield -rng.integers(1, 5, 9) / 4
    yield rng.permutation([np.inf, -np.inf, *rng.normal(0, 1e4, 6)])


def picks_in_order(result, a, wanted):
    """Equal values may come in either order."""
    indices = np.asarray(result)
    assert indices.shape == wanted.shape, f"shape {indices.shape}, expected {wanted.shape}"
    assert np.isin(indices, np.arange(len(a))).all(), "values that are no index of the array"
    assert len(np.unique(indices)) == len(indices), "an index occurs twice"
    picked = a[indices.astype(int)]
    assert np.array_equal(picked, wanted), f"the indices pick {picked[:6]}, expected {wanted[:6]}"
    return True


@audit(355, 356, as_published=True)
class SortAlongFirstAxis:
    """Two 3-D integer or float arrays of one shape, without ties in the first."""

    def cases(rng):
        yield from keys_and_values(rng)

    def also_by_placing_each_at_its_rank(a, b):
        c = np.empty_like(b)
        np.put_along_axis(c, (a[:, None] > a).sum(axis=1), b, axis=0)
        return c


@audit(357, as_published=True)
class SortDownAlongFirstAxis:
    """Two 3-D integer or float arrays of one shape, without ties in the first."""

    def cases(rng):
        yield from keys_and_values(rng)

    def also_by_placing_each_at_its_rank(a, b):
        c = np.empty_like(b)
        np.put_along_axis(c, (a[:, None] < a).sum(axis=1), b, axis=0)
        return c


@audit(358, as_published=True)
class SortMatricesBySum:
    """Two 3-D integer or float arrays of one shape. The first one's matrices differ in sum."""

    def cases(rng):
        for a, b in keys_and_values(rng):
            while len(np.unique(a.sum(axis=(1, 2)))) < len(a):
                a[:, 0, 0] += rng.integers(0, 9, len(a))
            yield a, b

    def also_with_sorted(a, b):
        return np.array([b[i] for i in sorted(range(len(a)), key=lambda i: a[i].sum())])


@audit(381, reason="the checker demands one order of equal values")
class IndicesInDecreasingOrder:
    """A 1-D array of signed integers or floats, with ties and infinities but no NaN."""

    def cases(rng):
        yield from vectors_to_rank(rng)

    def checker(result, expected, a):
        return picks_in_order(result, a, np.sort(a)[::-1])

    def also_with_the_first_of_equals_first(a):
        return sorted(range(len(a)), key=lambda i: -a[i])

    def mistake_repeats_the_index_of_a_tie(a):
        return [list(a).index(value) for value in sorted(a, reverse=True)]


@audit(382, reason="the checker demands one order of equal values")
class IndicesInIncreasingOrder:
    """A 1-D array of signed integers or floats, with ties and infinities but no NaN."""

    def cases(rng):
        yield from vectors_to_rank(rng)

    def checker(result, expected, a):
        return picks_in_order(result, a, np.sort(a))

    def also_with_the_last_of_equals_first(a):
        return sorted(range(len(a)), key=lambda i: (a[i], -i))

    def mistake_repeats_the_index_of_a_tie(a):
        return [list(a).index(value) for value in sorted(a)]


@audit(383, reason="the checker demands one order of equal values")
class IndicesOfTheLargest:
    """A 1-D array of signed integers or floats without NaN, and a count from 1 to its length."""

    def cases(rng):
        for a in vectors_to_rank(rng):
            yield a, int(rng.integers(len(a) // 2, len(a))) + 1
        yield distinct_values(rng, 9, 0), 1
        yield distinct_values(rng, 7, 1), 7

    def checker(result, expected, a, N):
        return picks_in_order(result, a, np.sort(a)[::-1][:N])

    def also_with_the_first_of_equals_first(a, N):
        return sorted(range(len(a)), key=lambda i: -a[i])[:N]

    def mistake_repeats_the_index_of_a_tie(a, N):
        return [list(a).index(value) for value in sorted(a, reverse=True)[:N]]
