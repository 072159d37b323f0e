"""The sum, largest or smallest of the values that share an index.

The questions do not say what becomes of an index that no value has, so every index is in use.
"""

import numpy as np

from arraygym.suites.ds1000.audit import audit


def grouped_values(rng):
    def index(groups, size):
        return rng.permutation(np.r_[np.arange(groups), rng.integers(0, groups, size - groups)])

    yield rng.integers(-50, 50, 20), index(4, 20)
    yield rng.integers(-90, -1, 15), index(5, 15)
    yield rng.integers(10**11, 10**12, 12), index(3, 12)
    yield -rng.integers(10**11, 10**12, 12), index(4, 12)
    yield rng.normal(size=30), index(6, 30)
    yield rng.uniform(1, 9, 14) * 1e-9, index(2, 14)
    yield rng.integers(1, 50, 6), index(1, 6)
    yield rng.integers(-50, 50, 7), index(7, 7)
    yield rng.integers(0, 3, 24), np.sort(index(3, 24))
    yield rng.integers(1, 50, 1), index(1, 1)
    yield rng.normal(size=150), index(int(rng.integers(20, 40)), 150)


def counted_from_either_end(rng):
    """The last group occurs under its own number, which fixes the length of the result."""
    for a, index in grouped_values(rng):
        groups = index.max() + 1
        from_the_end = rng.random(len(index)) < 0.4
        from_the_end[index.argmax()] = False
        yield a, index - groups * from_the_end
    order = rng.permutation(9)
    yield rng.integers(-50, 50, 9), np.array([4, -1, -2, -2, 2, -3, -4, -5, 0])[order]
    yield rng.integers(-50, 50, 9), (np.arange(9) % 4)[order]


@audit(405, as_published=True)
class SumByIndex:
    """Integers or floats, each with an index. All indices from 0 to the largest occur."""

    def cases(rng):
        yield from grouped_values(rng)

    def also_by_a_membership_matrix(a, accmap):
        return (np.unique(accmap)[:, None] == accmap) @ a


@audit(406, as_published=True)
class LargestByIndex:
    """Integers or floats, each with an index. All indices from 0 to the largest occur."""

    def cases(rng):
        yield from grouped_values(rng)

    def also_by_unbuffered_updates(a, index):
        largest = np.full(index.max() + 1, -np.inf)
        np.maximum.at(largest, index, a)
        return largest


@audit(407, as_published=True)
class SumByIndexFromEitherEnd:
    """Numbers, each with an index from either end of `accmap.max() + 1` groups, none empty."""

    def cases(rng):
        yield from counted_from_either_end(rng)

    def also_by_unbuffered_updates(a, accmap):
        sums = np.zeros(accmap.max() + 1)
        np.add.at(sums, accmap, a)
        return sums


@audit(408, as_published=True)
class SmallestByIndexFromEitherEnd:
    """Numbers, each with an index from either end of `index.max() + 1` groups, none empty."""

    def cases(rng):
        yield from counted_from_either_end(rng)

    def also_by_unbuffered_updates(a, index):
        smallest = np.full(index.max() + 1, np.inf)
        np.minimum.at(smallest, index, a)
        return smallest
