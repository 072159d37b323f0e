"""Ingredients for `stress` cases: values on which a shortcut for small, tame data goes wrong."""

import numpy as np

# It is past int32, float32's whole numbers and 1e9 for infinity, but sums stay exact in float64.
HUGE = 5_000_000_000
# Added to a number under 1000 it is exact, yet too small for `isclose`, rounding or float32 to see.
TINY = 2.0**-40


def huge(rng, shape):
    """Positive integers that are large and far apart, so that no mean of them cancels."""
    return rng.integers(HUGE, 2 * HUGE, shape)


def lookalike_ids(rng):
    """Eight IDs that collide under `isclose`, in a narrow type or in a table of fixed size.

    They stop at about a million, so that a table as long as the largest is still a right solution.
    """
    offsets = np.array([0, 256, 1000, 65_536, 1_000_001, 1_000_000, 70_000, 1_048_576])
    return offsets + rng.integers(1, 100)


def every_row(choices, width):
    """All the rows of this width that can be made of `choices`."""
    return np.array(choices)[np.indices([len(choices)] * width).reshape(width, -1).T]


def rows_with_counts(rng, counts, width):
    """A boolean row for each count, with that many True cells in random places."""
    return rng.permuted(np.arange(width) < np.array(counts)[:, None], axis=1)
