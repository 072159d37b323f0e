"""One-hot encoding of integers and of distinct values."""

import numpy as np

from arraygym.suites.ds1000.audit import audit

from .assorted import assorted_values


def labels_with_gaps(rng, shape, low):
    """Two or more integers, of which `low` is the smallest and `low + 1` is missing."""
    a = rng.integers(2, rng.integers(4, 10), shape)
    a.flat[rng.integers(a.size)] = 0
    return a + low


def lowest_labels(rng):
    """Labels from these starts straddle zero, or lie all on one side of it."""
    return [0, 1, -1, -2, *rng.integers([2, -30, 500, -900], [9, -12, 900, -500])]


@audit(295, 296, as_published=True)
class OneHotFromZero:
    """A vector of integers from 0 up, in which 0 and other values may be missing or repeated."""

    def cases(rng):
        for low in [0, 0, 1, 2, rng.integers(3, 9), rng.integers(20, 40)]:
            yield labels_with_gaps(rng, rng.integers(2, 10), low)
        yield rng.permutation(rng.integers(4, 8))
        yield rng.integers(0, 2, 60)
        yield rng.integers(1, 9, 1)
        yield np.zeros(rng.integers(2, 5), dtype=int)
        yield np.array([rng.integers(257, 300), 1])

    def also_by_comparing(a):
        return (a[:, None] == np.arange(a.max() + 1)).astype(int)


@audit(297, as_published=True)
class OneHotFromSmallest:
    """A vector of integers of any sign, with gaps and repeats."""

    def cases(rng):
        for low in lowest_labels(rng):
            yield labels_with_gaps(rng, rng.integers(2, 10), low)
        yield rng.permutation(rng.integers(4, 8)) - 2
        yield rng.integers(-9, 9, 1)
        yield np.full(rng.integers(2, 5), rng.integers(1, 9))
        yield np.array([rng.integers(130, 150), -130])

    def also_by_comparing(a):
        return (a[:, None] == np.arange(a.min(), a.max() + 1)).astype(int)


@audit(298, as_published=True)
class OneHotOfDistinctValues:
    """A vector of finite numbers, with repeats and with values that differ very little."""

    def cases(rng):
        for turn in range(8):
            pool = assorted_values(rng, rng.integers(3, 7), turn)
            yield rng.permutation([*pool, *rng.choice(pool, turn % 4)])
        yield rng.normal() + rng.permutation([0, 1, 1, 2, 3]) * 1e-10
        yield rng.normal(size=1)
        yield np.full(rng.integers(2, 5), rng.normal())

    def also_by_comparing(a):
        return (a[:, None] == np.array(sorted(set(a.tolist())))).astype(int)


@audit(
    299,
    reason="the example has no gap, so a missing integer may or may not get a column",
    as_published=True,
)
class OneHotOfMatrix:
    """A matrix of integers of any sign, with gaps and repeats."""

    def cases(rng):
        few, more = rng.integers([2, 4], [4, 7])
        shapes = [(few, more), (more, few), (1, more), (more, 1), (few, few)]
        for turn, low in enumerate(lowest_labels(rng)):
            yield labels_with_gaps(rng, shapes[turn % 5], low)
        yield rng.permutation(6).reshape(3, 2) + rng.integers(1, 9)
        yield np.full((few, 2), rng.integers(1, 9))

    def also_by_comparing(a):
        return (a.reshape(-1, 1) == np.arange(a.min(), a.max() + 1)).astype(int)

    def sound_a_column_for_each_distinct_value(a):
        return (a.reshape(-1, 1) == np.unique(a)).astype(int)
