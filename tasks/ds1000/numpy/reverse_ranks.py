"""Ranking a list from its highest value to its lowest."""

import numpy as np

from arraygym.suites.ds1000.audit import audit


def lists_to_rank(rng):
    yield rng.permutation(np.repeat([-3, 0, 2, 5, 9], [2, 4, 1, 5, 3])).tolist()
    yield rng.permutation(np.repeat([0.25, 0.5, 0.75], [3, 2, 4])).tolist()
    yield (rng.permutation(30)[:9] - 15).tolist()
    yield rng.normal(size=rng.integers(5, 15)).tolist()
    yield (10**12 + rng.integers(0, 6, 12)).tolist()
    yield (rng.integers(-4, 4, 10) * 1e-12).tolist()
    yield [int(rng.integers(9))] * int(rng.integers(3, 7))
    yield [int(rng.integers(9))]
    yield list(range(int(rng.integers(4, 9)), 0, -1))
    # An unstable sort keeps the order of ties in a short list.
    yield rng.integers(0, 7, 120).tolist()


@audit(
    445,
    447,
    reason="the example fits counting down from the length or from the top rank, and a published "
    "case gives an array for the list",
    as_published=True,
)
class ReversedAverageRanks:
    """A list of one or more integers or finite floats, with or without ties."""

    def cases(rng):
        yield from lists_to_rank(rng)

    def published(test_input):
        return np.asarray(test_input).tolist()

    def also_by_counting(a):
        return [sum(other > value for other in a) + a.count(value) // 2 for value in a]

    def sound_the_highest_value_has_rank_1(a):
        ranks = np.array([sorted(a).index(value) + (a.count(value) + 1) // 2 for value in a])
        return ranks.max() + 1 - ranks

    def mistake_gives_ties_their_lowest_rank(a):
        return [sum(other > value for other in a) for value in a]


@audit(
    446,
    reason="a published case gives an array for the list, which fails right answers",
    as_published=True,
)
class ReversedOrdinalRanks:
    """A list of one or more integers or finite floats, with or without ties."""

    def cases(rng):
        yield from lists_to_rank(rng)

    def published(test_input):
        return np.asarray(test_input).tolist()

    def also_by_counting(a):
        return [sum(v > value for v in a) + a[i + 1 :].count(value) for i, value in enumerate(a)]

    def mistake_ranks_earlier_ties_lower(a):
        return np.argsort(np.argsort(-np.array(a), kind="stable"))
