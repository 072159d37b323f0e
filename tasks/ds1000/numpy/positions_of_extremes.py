"""Where the smallest or largest values of an array lie."""

import numpy as np

from arraygym.suites.ds1000.audit import audit

from .assorted import assorted_shapes, assorted_values


def single_peaks(rng, *, matrices_only=False):
    """Arrays whose largest value occurs once: first, last, anywhere, and by a narrow margin."""
    shapes = assorted_shapes(rng)
    if not matrices_only:
        shapes += [tuple(rng.permutation([2, 3, 4])), (3, 1, 2, 2)]
    for turn, shape in enumerate(shapes):
        a = assorted_values(rng, shape, turn)
        margin = 1 if a.dtype.kind == "i" else abs(a.max()) * 1e-9
        a.flat[{2: -1, 5: -2, 8: 0}.get(turn, rng.integers(1, a.size - 1))] = a.max() + margin
        yield a


def same_position(result, expected):
    """`np.where` and `np.argwhere` give one position with an extra axis."""
    given, wanted = np.ravel(result).tolist(), np.ravel(expected).tolist()
    assert given == wanted, f"position {given}, expected {wanted}"
    return True


@audit(309, 313, as_published=True)
class LargestAsFlatIndex:
    """An integer or float array of two or more dimensions, whose largest value occurs once."""

    def cases(rng):
        yield from single_peaks(rng)

    def also_by_searching_a_list(a):
        cells = a.ravel().tolist()
        return cells.index(max(cells))


@audit(310, as_published=True)
class SmallestAsFlatIndex:
    """An integer or float array of two or more dimensions, whose smallest value occurs once."""

    def cases(rng):
        for a in single_peaks(rng):
            yield -a

    def also_by_searching_a_list(a):
        cells = a.ravel().tolist()
        return cells.index(min(cells))


@audit(
    311,
    reason="the reference gives a position that does not hold the maximum, and the checker "
    "rejects a position in the form that `np.where` gives",
)
class LargestInFortranOrder:
    """An integer or float array of two or more dimensions, whose largest value occurs once."""

    def cases(rng):
        yield from single_peaks(rng)

    def reference(a):
        return np.unravel_index(a.ravel(order="F").argmax(), a.shape, order="F")

    def checker(result, expected):
        return same_position(result, expected)

    def also_by_comparing_with_the_maximum(a):
        return np.where(a == a.max())

    def mistake_unravels_a_c_order_index(a):
        return np.unravel_index(a.argmax(), a.shape, order="F")


@audit(312, reason="the checker rejects a position in the form that `np.where` gives")
class LargestInCOrder:
    """An integer or float array of two or more dimensions, whose largest value occurs once."""

    def cases(rng):
        yield from single_peaks(rng)

    def checker(result, expected):
        return same_position(result, expected)

    def also_by_comparing_with_the_maximum(a):
        return np.where(a == a.max())


@audit(
    314,
    reason="the reference can give the largest of two values, and the checker rejects a position "
    "in the form that `np.where` gives",
)
class SecondLargest:
    """A positive array of two or more dimensions, whose two largest values occur once each."""

    def cases(rng):
        for turn, shape in enumerate([*assorted_shapes(rng), (2, 4, 3), (3, 1, 2, 2)]):
            a = rng.integers(1, 30, shape)
            places = {0: [0, -1], 1: [-1, 0]}.get(turn, rng.choice(a.size, 2, replace=False))
            a.flat[places] = [31, 30]
            yield [a, a * 1e-12, a + 10**12, a / 7][turn % 4]
        pair = np.cumsum(rng.integers(1, 50, 2))
        yield pair[None, ::-1]
        yield pair[:, None]

    def reference(a):
        return np.unravel_index(np.argsort(a, axis=None)[-2], a.shape)

    def checker(result, expected):
        return same_position(result, expected)

    def also_the_largest_below_the_maximum(a):
        return np.where(a == a[a < a.max()].max())

    def mistake_overwrites_the_maximum_with_the_minimum(a):
        return np.unravel_index(np.where(a == a.max(), a.min(), a).argmax(), a.shape)


@audit(320, as_published=True)
class RowAndColumnOfSmallest:
    """An integer or float matrix whose smallest value occurs once."""

    def cases(rng):
        for a in single_peaks(rng, matrices_only=True):
            yield -a

    def also_row_first(a):
        row = a.min(axis=1).argmin()
        return row, a[row].argmin()


@audit(321, as_published=True)
class RowAndColumnOfLargest:
    """An integer or float matrix whose largest value occurs once."""

    def cases(rng):
        yield from single_peaks(rng, matrices_only=True)

    def also_row_first(a):
        row = a.max(axis=1).argmax()
        return row, a[row].argmax()


@audit(322, as_published=True)
class EveryPositionOfSmallest:
    """An integer or float matrix, whose smallest value occurs once, several times or everywhere."""

    def cases(rng):
        for turn, peak in enumerate(single_peaks(rng, matrices_only=True)):
            a = -peak
            a.flat[rng.choice(a.size, turn % 4, replace=False)] = a.min()
            yield a
        yield np.full((2, rng.integers(3, 6)), rng.integers(1, 9))

    def also_by_listing_the_cells(a):
        smallest = min(a.flat)
        return [list(place) for place, value in np.ndenumerate(a) if value == smallest]
