"""Inputs for the short questions about arrays, and other names for those inputs.

Each generator for `cases` starts with an input small enough for a prompt, and has an `awkward_`
twin for `stress`. The telling kinds of input are there by construction, and not by chance.
"""

import numpy as np

from .awkward_values import HUGE

VECTOR_NAMES = {"a": ["arr", "x", "values", "data", "nums"]}
TABLE_NAMES = {"a": ["arr", "mat", "grid", "table", "data"]}
PAIR_NAMES = {"a": ["x", "arr", "p"], "b": ["y", "other", "q"]}


def digits(rng, *shape):
    """Small positive integers, all different."""
    size = np.prod(shape)
    return rng.permutation(max(size, 9))[:size].reshape(shape) + 1


def distinct(rng, *shape):
    """Different integers of either sign, with gaps between them."""
    size = np.prod(shape)
    return rng.permutation(3 * size + 6)[:size].reshape(shape) * 3 - 4 * size


def tied(rng, *shape):
    """Integers around zero, of which each occurs twice, but for one if the size is odd."""
    size = np.prod(shape)
    return rng.permutation(np.arange(size) // 2 - size // 4).reshape(shape)


def wide(rng, *shape):
    """Different integers of both signs, which int32, float32 and `isclose` cannot hold apart."""
    steps = np.arange(np.prod(shape))
    return rng.permutation((HUGE + steps // 2) * (-1) ** steps).reshape(shape)


def vectors(rng, shortest=1):
    yield digits(rng, max(rng.integers(4, 7), shortest + 1))
    yield distinct(rng, shortest)
    yield distinct(rng, shortest + 1)
    yield tied(rng, shortest + 7)
    yield distinct(rng, shortest + 12)


def awkward_vectors(rng, shortest=1):
    yield wide(rng, shortest + 6)
    yield np.full(shortest + 2, rng.integers(-9, 0))
    yield tied(rng, 40)


def tables(rng, smallest=1):
    """`smallest` is the least number of rows, and of columns."""
    yield digits(rng, max(2, smallest), 3)
    yield distinct(rng, smallest, smallest + 3)
    yield distinct(rng, smallest + 4, smallest)
    yield tied(rng, 4, 4)
    yield distinct(rng, 5, 7)


def awkward_tables(rng, smallest=1):
    yield wide(rng, 6, 4)
    yield distinct(rng, smallest, smallest)


def even_pairs(rng):
    """Two vectors of one length."""
    yield tuple(digits(rng, 2, 3))
    for length in (1, 2, 7):
        yield tuple(distinct(rng, 2, length))
    yield tied(rng, 12), tied(rng, 12)


def awkward_even_pairs(rng):
    values = wide(rng, 9)
    yield values, values + rng.permutation(9) % 3 - 1
    yield tied(rng, 5), np.zeros(5, dtype=int)


def overlapping_pairs(rng):
    """Two vectors of any lengths, with shared values, values of their own, and repeats."""
    pool = digits(rng, 5)
    yield rng.permutation(pool[:4]), rng.permutation(pool[2:])
    yield rng.permutation(np.tile(np.arange(-4, 3), 2)), rng.permutation(np.tile(range(-1, 7), 2))
    pool = distinct(rng, 12)
    yield pool[:1], pool[:6]
    yield pool[:7], pool[4:5]
    yield rng.permutation(pool[:8]), rng.permutation(pool[4:])


def awkward_overlapping_pairs(rng):
    pool = wide(rng, 10)
    yield pool[:7], rng.permutation(pool[4:])
    pool = distinct(rng, 7)
    yield pool[:3], pool[3:]
    yield pool, pool[::-1].copy()


def around(rng, k):
    """Vectors whose values lie below, at and above `k`."""
    below, above = k - rng.integers(1, 3), k + rng.integers(1, 5)
    yield rng.permutation([below, k, k, above, rng.integers(1, 10)])
    # No two values are equally common, so that errors cannot cancel in a count.
    yield rng.permutation(np.repeat(np.arange(k - 2, k + 3), [1, 2, 3, 5, 7]))
    yield k + digits(rng, 4)
    yield k - 3 * digits(rng, 6)
    yield np.array([k, *tied(rng, 9), -k, k])


def awkward_around(rng, k):
    yield rng.permutation([*wide(rng, 6), k, k + 2**32])
    yield np.array([k])
    yield np.full(4, k)
