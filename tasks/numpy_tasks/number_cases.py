"""Inputs, names and phrases that the short numerical questions share.

The first input of each generator of ordinary cases is small enough to be shown in a prompt. All
inputs of a task have as many dimensions as that one, so an answer for vectors meets only vectors.
"""

import numpy as np

from .awkward_values import HUGE

ARRAY_NAMES = {"a": ["x", "arr", "values", "data", "nums"]}
PAIR_NAMES = {"a": ["x", "u", "p"], "b": ["y", "w", "q"]}
MATRIX_NAMES = {"a": ["A", "M", "matrix", "mat"]}
# A whole matrix, its columns, its rows, or a vector.
LAYOUTS = {"ndim": [2, 1], "axis": [None, 0, 1]}


def part(axis):
    return {None: "all the numbers in `a`", 0: "each column of `a`", 1: "each row of `a`"}[axis]


def among(axis):
    return {None: "in `a`", 0: "in each column of `a`", 1: "in each row of `a`"}[axis]


def direction(axis):
    return {None: "", 0: " down each column", 1: " along each row"}[axis]


def arrays(rng, ndim=1, low=-9, high=9, least=1):
    """Two arrays of whole numbers and three of floats. No axis is shorter than `least`."""
    vectors = [max(4, least + 1), 11, least, 6, 8]
    first, second, *rest = (
        vectors if ndim == 1 else [(2, 3), (5, 4), (least, 5), (6, least), (4, 4)]
    )
    yield rng.choice(np.arange(low, high + 1), first, replace=False)
    yield rng.integers(low, high + 1, second)
    for shape in rest:
        yield rng.uniform(low, high, shape)


def extremes(rng, ndim=1):
    """Huge positive numbers, tiny negative ones, and -12 to 12 with repeats."""
    shape = 7 if ndim == 1 else (3, 4)
    yield rng.uniform(1, 9, shape) * HUGE
    yield rng.uniform(-9, -1, shape) / 1000
    whole = rng.permutation(np.r_[-12:13, 0, 1, 12, 12, -12])
    yield whole if ndim == 1 else whole.reshape(5, 6)


def pairs(rng, low=-9, high=9, least=1):
    first, second = (arrays(rng, 1, low, high, least) for _ in range(2))
    yield from zip(first, second, strict=True)


def extreme_pairs(rng):
    yield from zip(extremes(rng), extremes(rng), strict=True)


def factors(rng, ndim):
    """Numbers whose product is huge, is negative or turns to zero, and never overflows."""
    shape = 5 if ndim == 1 else (3, 5)
    yield rng.uniform(1, 9, shape) * 1000
    yield rng.uniform(-3, -0.5, shape)
    with_zero = rng.integers(2, 5, shape)
    with_zero.flat[2] = 0
    yield with_zero


def square_matrices(rng):
    """They are far from singular, so every sound method agrees on them."""
    for size, whole in [(2, True), (3, True), (1, False), (2, False), (5, False)]:
        while True:
            matrix = rng.integers(-3, 7, (size, size)) if whole else rng.normal(0, 4, (size, size))
            if abs(np.linalg.det(matrix)) > 0.5 and np.linalg.cond(matrix) < 100:
                break
        yield matrix


def awkward_matrices(rng):
    """Invertible matrices: one with zeros on its diagonal, and one with a tiny determinant."""
    yield np.roll(np.diag(rng.integers(2, 9, 3) * [1, -1, 1]), 1, axis=0)
    yield (rng.uniform(-1, 1, (4, 4)) + 5 * np.eye(4)) / 10_000
