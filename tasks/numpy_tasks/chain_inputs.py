"""Inputs for the chained questions. Each leaves at least three values for the second step.

The first input of each generator for `cases` is small enough for a prompt. Those for `stress` are
long and close together, so that the values between the steps also meet every boundary.
"""

import numpy as np


def both_sides(rng, middle=0):
    """Integers above and below `middle`. The hidden ones have `middle` too."""
    offsets = rng.choice(np.arange(1, 9), 6, replace=False)
    yield middle + rng.permutation(offsets * [1, 1, 1, -1, -1, -1])
    for below, above in [(4, 4), (4, 5), (7, 4), (9, 12)]:
        offsets = np.r_[-rng.integers(1, 20, below), 0, rng.integers(1, 20, above)]
        yield middle + rng.permutation(offsets)


def crowded(rng, middle=0):
    """Many repeats near `middle`, and then large values whose squares still fit into int64."""
    yield middle + rng.permutation(np.tile(np.arange(-12, 13), 3))
    yield middle + rng.permutation(np.tile(np.arange(-3, 4), 12))
    yield middle + rng.permutation(np.tile([-1, 0, 1], 20))
    yield rng.permutation(rng.integers(10**5, 10**6, 10) * np.tile([1, -1], 5))


def crowded_or_of_one_sign(rng):
    yield from crowded(rng)
    yield rng.integers(6, 40, 8)
    yield -rng.integers(6, 40, 9)


def evens_and_odds(rng, vectors):
    """The vectors, with half of each made even and half odd."""
    for a in vectors:
        yield a // 2 * 2 + rng.permutation(len(a)) % 2


def in_and_out(rng, low, high):
    """Integers within a range and on both sides of it. The hidden ones have its ends too."""
    inside = rng.choice(np.arange(low, high + 1), 3, replace=False)
    yield rng.permutation(np.r_[inside, low - rng.integers(1, 4), high + rng.integers(1, 4)])
    for size in (3, 4, 8, 13):
        edges = [low - 1, low, rng.integers(low, high), high, high + 1]
        yield rng.permutation(np.r_[edges, rng.integers(low - 9, high + 10, size)])


def with_repeats(rng):
    for size in (4, 4, 5, 8, 13):
        pool = rng.choice(np.arange(-size, 2 * size + 2), size, replace=False)
        yield rng.permutation(np.r_[pool, pool[: size // 2]])


def with_fractions(rng, vectors):
    """None lies halfway between two whole numbers, where ways of rounding differ."""
    for a in vectors:
        yield np.round(a + rng.choice([0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9], len(a)), 1)


def two_vectors(rng):
    """Two vectors of one length."""
    yield tuple(rng.choice(np.arange(-3, 10), (2, 4), replace=False))
    for size in (4, 5, 8, 13):
        yield tuple(rng.integers(-20, 21, (2, size)))


def crowded_pairs(rng):
    yield from zip(crowded_or_of_one_sign(rng), crowded_or_of_one_sign(rng), strict=True)


def small_tables(rng):
    yield rng.choice(np.arange(-3, 10), (3, 3), replace=False)
    for shape in [(3, 4), (5, 3), (6, 6), (4, 7)]:
        yield rng.integers(-20, 21, shape)


def crowded_tables(rng):
    yield rng.integers(-1, 2, (60, 3))
    yield rng.integers(-1, 2, (3, 60))
    yield rng.integers(10**5, 10**6, (4, 5))
    yield -rng.integers(6, 40, (5, 4))
