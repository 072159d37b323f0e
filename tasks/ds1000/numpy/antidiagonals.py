"""The diagonal that runs from the upper right to the lower left."""

import numpy as np

from arraygym.suites.ds1000.audit import audit

from .assorted import assorted_matrices


@audit(336, 337, as_published=True)
class FromTheTopRight:
    """A matrix of numbers that is wide, tall, square, a single row or a single column."""

    def cases(rng):
        yield from assorted_matrices(rng)

    def also_by_indexing(a):
        steps = np.arange(min(a.shape))
        return a[steps, -1 - steps]


@audit(338, as_published=True)
class FromBothTopCorners:
    """A matrix of numbers that is wide, tall, square, a single row or a single column."""

    def cases(rng):
        yield from assorted_matrices(rng)

    def also_by_indexing(a):
        steps = np.arange(min(a.shape))
        return a[steps, [steps, -1 - steps]]


@audit(
    339,
    reason="in a tall matrix, the diagonal may end in the bottom left corner or above it",
    as_published=True,
)
class ToTheBottomLeft:
    """A matrix of numbers that is wide, tall, square, a single row or a single column."""

    def cases(rng):
        yield from assorted_matrices(rng)

    def also_by_indexing(a):
        steps = np.arange(min(a.shape))
        return a[steps, [steps, steps[::-1]]]

    def sound_it_ends_in_the_corner(a):
        return np.array([a.diagonal(), a[::-1].diagonal()[::-1]])
