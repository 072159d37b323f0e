"""A percentile, interpolated as spreadsheets do."""

import numpy as np

from arraygym.suites.ds1000.audit import audit

from .assorted import assorted_values


@audit(300, as_published=True)
class Percentile:
    """An unsorted vector of finite numbers, and a whole or fractional percentage from 0 to 100."""

    def cases(rng):
        whole, fractional = rng.integers(1, 100, 3).tolist(), rng.uniform(1, 99, 2).tolist()
        for turn, p in enumerate([0, 50, 100, *whole[:2], 100, *fractional, rng.random()]):
            yield assorted_values(rng, 2 * rng.integers(2, 9), turn), p
        yield rng.integers(1, 6, 40), whole[2]
        yield rng.permutation([1, 1, 1, 1, 2, 5, 9, 9]) * rng.integers(1, 9), 60
        yield rng.normal(size=1), whole[0]
        yield rng.normal(size=2), 1

    def also_by_interpolating(a, p):
        return np.interp(p, np.linspace(0, 100, len(a)), np.sort(a))
