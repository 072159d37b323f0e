"""Ingredients for the families whose inputs are too large for the plain way."""

import numpy as np

# The first is the size of a variant's example. A result is often a single count, which tells
# little, so there are many cases, and their values lie close enough to meet every boundary.
SIZES = [6] + [1, 2, 3, 4, 5, 7, 9, 14, 25] * 5


def whole(rng, low, high):
    """A Python integer from `low` to `high`, both included."""
    return int(rng.integers(low, high + 1))


def ascending(rng, low, high, count):
    """Sorted draws. Their differences are small, so they take little room in an answer key."""
    return np.sort(rng.integers(low, high + 1, count))
