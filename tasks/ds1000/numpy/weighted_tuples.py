"""Drawing tuples from a list, each with its own probability."""

import math
from collections import Counter

import numpy as np

from arraygym.suites.ds1000.audit import audit


def is_likely(hits, trials, chance):
    """By Chernoff's bound, a binomial count fails this less than once in 20 million."""
    surprise = 0.0
    for count, share in [(hits, chance), (trials - hits, 1 - chance)]:
        if count:
            surprise += count * math.log(count / (trials * share)) if share > 0 else math.inf
    return surprise < 17.6


@audit(
    410,
    free_shape=True,
    reason="the checker accepts tuples from outside the list, and rejects many honest draws",
)
class WeightedTuples:
    """Distinct number tuples of one length, probabilities that sum to 1, and a number of draws."""

    def cases(rng):
        def tuples(count, length):
            firsts = rng.permutation(40)[:count] - 10
            return [(first, *rng.integers(0, 9, length - 1).tolist()) for first in firsts.tolist()]

        yield rng.permutation([0.7, 0.2, 0.1]).tolist(), tuples(3, 2), 1500
        yield rng.permutation([0.85, 0.15]).tolist(), tuples(2, 2), int(rng.integers(400, 600))
        yield rng.permutation([0.5, 0, 0.25, 0.125, 0.125]).tolist(), tuples(5, 3), 600
        yield rng.dirichlet(np.ones(8)).tolist(), tuples(8, 2), int(rng.integers(200, 400))
        yield [0.25, 0.75], [(0.5, float(rng.random())), (0.5, -2.25)], 300
        yield rng.permutation([0.0, 1.0, 0.0, 0.0]).tolist(), tuples(4, 2), int(rng.integers(5, 30))
        yield [0.5, 0.25, 0.25], tuples(3, 2), 1
        yield [0.25] * 4, tuples(4, 4), 3
        yield [1.0], tuples(1, 2), int(rng.integers(2, 9))

    def also_from_a_bag_of_tickets(probabilit, lista_elegir, samples):
        tickets = np.repeat(
            range(len(probabilit)), np.rint(np.multiply(probabilit, 1e4)).astype(int)
        )
        return [lista_elegir[i] for i in np.random.choice(tickets, samples)]

    def mistake_ignores_the_probabilities(lista_elegir, samples):
        return np.array(lista_elegir)[np.random.choice(len(lista_elegir), samples)]

    def mistake_sorts_the_draws(probabilit, lista_elegir, samples):
        chosen = np.random.choice(len(lista_elegir), samples, p=probabilit)
        return np.array(lista_elegir)[np.sort(chosen)]

    def mistake_draws_each_place_by_itself(probabilit, lista_elegir, samples):
        places = np.transpose(lista_elegir)
        return np.transpose([np.random.choice(place, samples, p=probabilit) for place in places])

    def checker(result, expected, probabilit, lista_elegir, samples):
        chances, tuples = np.asarray(probabilit, dtype=float), np.asarray(lista_elegir)
        items = result.tolist() if isinstance(result, np.ndarray) else result
        assert isinstance(items, list | tuple), "the result is no list or array"
        assert len(items) == samples, f"{len(items)} draws, expected {samples}"
        assert all(hasattr(item, "__len__") for item in items), "the draws are no tuples"
        drawn, allowed = list(map(tuple, items)), list(map(tuple, tuples.tolist()))
        counts = Counter(drawn)
        assert counts.keys() <= set(allowed), "tuples that are not in the list"
        for item, chance in zip(allowed, chances, strict=True):
            assert is_likely(counts[item], samples, chance), f"{item} has another probability"
        # Pairs that do not overlap are independent, so the equal ones are a binomial count too.
        equal = sum(drawn[i - 1] == drawn[i] for i in range(1, samples, 2))
        assert is_likely(equal, samples // 2, chances @ chances), "the order is not random"
        return True
