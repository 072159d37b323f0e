"""Taking the last slice along an axis, or one element from each line along it."""

import numpy as np

from arraygym.suites.ds1000.audit import audit


def arrays_of_any_dimension(rng):
    for dimensions in [1, 2, 3, 4]:
        yield rng.normal(size=rng.permutation([2, 3, 4, 5])[:dimensions])
    for shape in [(1, 4), (3, 1), (3, 1, 4), (3, 2, 1, 2, 3), (2, 1, 2, 1, 2, 1, 2, 1, 3)]:
        yield rng.integers(-99, 99, shape)


def stacks_and_choices(rng, depths):
    shapes = [(2, 5), (4, 3), (1, 4), (5, 1), (1, 1), (2, 2), (4, 4), (3, 6), (3, 2)]
    for i, (shape, depth) in enumerate(zip(shapes, depths, strict=True)):
        size = (*shape, depth)
        a = rng.normal(3, 5, size) if i % 2 else rng.integers(-9, 10, size)
        b = rng.integers(0, depth, shape)
        b.flat[0], b.flat[-1] = 0, depth - 1
        if i == 6:
            # The chosen value also lies at a place that is not chosen.
            a[0, 0] = 7
        yield a, b


def stacks_of_any_depth(rng):
    return stacks_and_choices(rng, [3, 5, 2, 6, 4, 2, 4, 7, 1])


def chosen(a, b):
    return b[:, :, None] == np.arange(a.shape[2])


@audit(471, as_published=True)
class LastAlongLastAxis:
    """A non-empty array of one to nine dimensions."""

    def cases(rng):
        yield from arrays_of_any_dimension(rng)

    def also_by_taking(Z):
        return np.take(Z, [-1], axis=-1)


@audit(472, as_published=True)
class LastAlongFirstAxis:
    """A non-empty array of one to nine dimensions."""

    def cases(rng):
        yield from arrays_of_any_dimension(rng)

    def also_by_taking(a):
        return np.take(a, [-1], axis=0)


@audit(501, 502, as_published=True)
class OneOfTwo:
    """An N x M x 2 array of integers or floats, and an N x M integer array of zeros and ones."""

    def cases(rng):
        yield from stacks_and_choices(rng, [2] * 9)

    def also_with_where(a, b):
        return np.where(b, a[:, :, 1], a[:, :, 0])


@audit(503, as_published=True)
class OneOfMany:
    """An N x M x T array of integers or floats, and an N x M array of indices from 0 to T - 1."""

    def cases(rng):
        yield from stacks_of_any_depth(rng)

    def also_with_a_mask(a, b):
        return a[chosen(a, b)].reshape(b.shape)


@audit(504, as_published=True)
class SumOfTheChosen:
    """An N x M x T array of integers or floats, and an N x M array of indices from 0 to T - 1."""

    def cases(rng):
        yield from stacks_of_any_depth(rng)

    def also_with_a_mask(a, b):
        return a[chosen(a, b)].sum()


@audit(505, as_published=True)
class SumOfTheOthers:
    """An N x M x T array of integers or floats, and an N x M array of indices from 0 to T - 1."""

    def cases(rng):
        yield from stacks_of_any_depth(rng)

    def also_with_a_mask(a, b):
        return a[~chosen(a, b)].sum()
