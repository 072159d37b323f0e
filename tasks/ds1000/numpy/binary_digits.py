"""Integers as rows of bits, the highest first."""

import numpy as np

from arraygym.suites.ds1000.audit import audit


def integers_that_fit(rng):
    for m in (3, 4, 8, 9, int(rng.integers(17, 32)), int(rng.integers(33, 50)), 62):
        drawn = rng.integers(0, 2**m, rng.integers(1, 5))
        yield rng.permutation(np.r_[drawn, 0, 2**m - 1, 2 ** (m - 1)]), m
    yield rng.permutation([0, 1, 1, 1, 0]), 1
    yield rng.integers(1, 32, 1), 5
    yield rng.integers(0, 8, 12), 12
    # Two equal rows cancel in an exclusive or, so neither may be left out.
    yield rng.permutation(np.arange(1, 128))[[0, 1, 0, 2, 3, 3]], 7
    yield 2**59 + 2 * rng.integers(0, 2**57, 3) + 1, 60


@audit(425, as_published=True)
class RowsOfBits:
    """A width `m` from 1 to 62, and one or more integers from 0 to `2**m - 1`."""

    def cases(rng):
        yield from integers_that_fit(rng)

    def also_by_formatting(a, m):
        return [[int(digit) for digit in format(number, f"0{m}b")] for number in a]


@audit(426, as_published=True)
class RowsOfLowestBits:
    """A width `m` from 1 to 62, and one or more integers of either sign, which need not fit."""

    def cases(rng):
        for m in (1, 3, 4, 8, 9, int(rng.integers(17, 32)), int(rng.integers(33, 50))):
            edges = [0, -1, 2**m - 1, 2**m, -(2**m), -(2**m) - 1, -(2 ** (m - 1))]
            yield rng.permutation(np.r_[rng.integers(-(2 ** (m + 4)), 2 ** (m + 4), 4), edges]), m
        yield rng.integers(-(2**62), 2**62, 4), 62
        yield rng.integers(-(2**62), 2**62, 6), 6
        yield rng.integers(-9, -1, 1), 12

    def also_by_formatting_the_remainder(a, m):
        return [[int(digit) for digit in format(int(number) % 2**m, f"0{m}b")] for number in a]


@audit(427, as_published=True)
class ExclusiveOrOfRows:
    """A width `m` from 1 to 62, and one or more integers from 0 to `2**m - 1`."""

    def cases(rng):
        yield from integers_that_fit(rng)

    def also_by_the_parity_of_each_column(a, m):
        bits = [[int(digit) for digit in format(number, f"0{m}b")] for number in a]
        return np.sum(bits, axis=0, keepdims=True) % 2
