"""Two vectors read side by side: where they hold a given pair, and how often they differ."""

import numpy as np

from arraygym.suites.ds1000.audit import audit

STALE_LENGTH = "`n` and `tag` belong to other data than `s1` and `s2`"
SUMS_AS_GIVEN = "Compare `s1` and `s2` as they are given: some of their elements may truly differ."
SUMS = """\
import numpy as np
s1, s2 = test_input
n, m = len(s1) - {appended}, 10
tag = np.repeat(s1[:n].reshape(n, 1) / m, m, axis=1)"""


def pairs_to_find(rng):
    """Each half of the pair also occurs alone, and the pair occurs swapped."""
    for places, offset, step in [
        ([], 0, 1),
        ([], -20, 1),
        ([0], 0, 1),
        ([-1], 0, 1),
        ([1, 4, -1], -20, 1),
        ([0, 1, 2], 0, 1),
        ([6, 7], 10**9, 1),
        ([7], 0, 0.125),
    ]:
        a, b = (offset + step * (rng.choice(6, 2, replace=False) * 3)).tolist()
        near = [(a, b + step), (a - step, b), (b, a), (a + step, b - step), (a, a), (b, b)]
        near += [(a + step, b), (a, b - step)] * rng.integers(1, 4)
        pairs = np.array(near + near[:2])
        pairs[places] = a, b
        yield pairs[:, 0].copy(), pairs[:, 1].copy(), a, b
    value = int(rng.integers(1, 9))
    yield np.array([value]), np.array([value]), value, value
    # The pair is absent, and the first place, which `argmax` then gives, is wrong in one half.
    for dx, dy in [(1, 0), (-1, 0), (0, -1)]:
        yield np.array([value + dx, 0]), np.array([-value + dy, 1]), value, -value


@audit(480, reason="the checker accepts an array where an integer is asked for")
class FirstIndexOfAPair:
    """Two non-empty vectors of one length, and a pair that occurs any number of times or never."""

    def cases(rng):
        yield from pairs_to_find(rng)

    def also_in_a_list_of_pairs(x, y, a, b):
        pairs = list(zip(x, y, strict=True))
        return pairs.index((a, b)) if (a, b) in pairs else -1

    def mistake_wraps_the_index(x, y, a, b):
        return np.append(np.flatnonzero((x == a) & (y == b)), -1)[:1]


@audit(481, as_published=True)
class AllIndicesOfAPair:
    """Two non-empty vectors of one length, and a pair that occurs any number of times or never."""

    def cases(rng):
        yield from pairs_to_find(rng)

    def also_pair_by_pair(x, y, a, b):
        return np.array([i for i in range(len(x)) if (x[i], y[i]) == (a, b)], dtype=int)


def sums_in_two_orders(rng):
    for n, different in [(1, 0), (1, 1), (30, 0), (7, 7), (12, 2), (20, 5), (45, 13), (9, 1)]:
        tag = rng.random((n, rng.integers(4, 16))) * (-1 if n == 12 else 1)
        s1, s2 = tag.sum(axis=1), tag[:, ::-1].sum(axis=1)
        s2[rng.permutation(n)[:different]] += np.resize([0.003, -0.003, 1.5, -0.2], different)
        yield s1, s2
    s1 = rng.permutation(6) + rng.random()
    yield s1, s1[[1, 0, 2, 3, 4, 5]]


@audit(
    491, before=SUMS.format(appended=0), note=SUMS_AS_GIVEN, reason=STALE_LENGTH, as_published=True
)
class TrulyDifferentSums:
    """Two vectors of sums below 20. At each place they differ by rounding, or by 0.003 or more."""

    def cases(rng):
        yield from sums_in_two_orders(rng)

    def also_by_counting_the_equal(n, s1, s2):
        return n - np.count_nonzero(np.abs(s1 - s2) < 1e-9)


@audit(
    492, before=SUMS.format(appended=1), note=SUMS_AS_GIVEN, reason=STALE_LENGTH, as_published=True
)
class TrulyDifferentSumsWithNan:
    """Two vectors of sums that differ by rounding or by 0.003 or more. Either may hold NaN."""

    def cases(rng):
        both, first, second = (np.nan, np.nan), (np.nan, rng.random()), (rng.random(), np.nan)
        added = [[both], [first], [both] * 3, [second], [first, second, both], [(np.nan, 0)]]
        added += [[(0, np.nan), both], [second, second, first], []]
        for sums, more in zip(sums_in_two_orders(rng), added, strict=True):
            s1, s2 = rng.permutation([*zip(*sums, strict=True), *more]).T
            yield s1.copy(), s2.copy()

    def also_by_counting_the_equal(n, s1, s2):
        equal = (np.abs(s1 - s2) < 1e-9) | (np.isnan(s1) & np.isnan(s2))
        return n + 1 - np.count_nonzero(equal)
