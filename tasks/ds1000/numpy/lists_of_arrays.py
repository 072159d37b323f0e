"""Yes-or-no questions about a list of arrays."""

import numpy as np

from arraygym.suites.ds1000.audit import audit

ANY_SHAPES = "The arrays may have any shape, and need not all have the same."


def contour(rng, points):
    return rng.permutation(2000)[: 2 * points].reshape(points, 1, 2) + 1


def changed(array, position, value):
    other = array.astype(np.result_type(array, value))
    other.flat[position] = value
    return other


def contours_and_lists(rng, c):
    """Lists that hold `c`, and lists that hold only something like it."""
    others = [contour(rng, points).astype(c.dtype) for points in (len(c), len(c) + 2, 1)]
    yield c, [c.copy()]
    yield c, [*others, c.copy()]
    yield c, [others[1], c.copy(), others[0], c.copy(), others[2]]
    yield c, []
    yield c, [changed(c, 0, c.flat[0] + 1), *others, changed(c, -1, c.flat[-1] - 1)]
    yield c, [c[::-1].copy(), c[:, :, ::-1].copy(), c.reshape(2, 1, -1).copy()]
    yield c, [c[:-1].copy(), np.concatenate([c, others[2]])]
    yield c[:1].copy(), [c[:1].repeat(3, axis=0), c.copy()]
    far = c + 10**7
    yield far, [changed(far, 0, far.flat[0] + 1)]


@audit(473, as_published=True)
class Membership:
    """An integer array and a list of such arrays, which may differ in shape or be none at all."""

    def cases(rng):
        yield from contours_and_lists(rng, contour(rng, rng.integers(3, 8)))

    def also_as_lists(c, CNTS):
        return c.tolist() in [other.tolist() for other in CNTS]


@audit(474, as_published=True)
class MembershipWithNan:
    """A float array and a list of such arrays of any shapes. A NaN equals only a NaN."""

    def cases(rng):
        whole = contour(rng, rng.integers(3, 8)).astype(float)
        c = changed(whole, [2, 3], np.nan)
        yield from contours_and_lists(rng, c)
        yield whole, [c, whole.copy()]
        yield c, [changed(c, 2, value) for value in (0, -1, 1, whole.flat[2], np.inf)]
        yield changed(whole, 1, 0), [changed(whole, 1, np.nan)]
        yield (
            changed(whole, [1, 2], np.array([0, np.nan])),
            [changed(whole, [1, 2], np.array([np.nan, 0]))],
        )

    def also_with_equal_nan(c, CNTS):
        return any(np.array_equal(c, other, equal_nan=True) for other in CNTS)


@audit(493, note=ANY_SHAPES, as_published=True)
class AllEqual:
    """A list of one or more integer or float arrays of any shapes, without NaN."""

    def cases(rng):
        row = rng.permutation(50)[: rng.integers(4, 9)] - 20
        grid = rng.normal(size=(2, 3))
        for arrays in [
            [row],
            [row, row],
            [grid] * 5,
            [row, row[::-1]],
            [changed(row, 0, 99), row, row, row],
            [row, row, changed(row, 1, -99), row, row],
            [row, row + 1, row - 1, row],
            [grid] * 5 + [changed(grid, -1, grid.flat[-1] + 1e-10)],
            [row, row, row[:-1]],
            [row[:1].repeat(3), row[:1]],
            [grid, grid.reshape(3, 2)],
        ]:
            yield [array.copy() for array in arrays]

    def also_by_counting_distinct_arrays(a):
        return len({(array.shape, tuple(array.flat)) for array in a}) == 1


@audit(
    494,
    note=ANY_SHAPES,
    reason="the reference fails on arrays of more than one dimension",
    as_published=True,
)
class AllHoldNan:
    """A list of one or more non-empty numeric arrays of any shapes, with any number of NaNs."""

    def cases(rng):
        def holed(shape):
            array = rng.normal(size=shape)
            return changed(array, rng.integers(array.size), np.nan)

        yield [holed(4)]
        yield [rng.normal(size=3)]
        yield [changed(rng.normal(size=5), 2, np.nan) for _ in range(4)]
        yield [holed(size) for size in (1, 6, 2, 9, 3)]
        yield [holed((2, 3)), holed((2, 3))]
        yield [rng.integers(0, 9, 4), holed(4), holed(4)]
        yield [np.full(3, np.nan), rng.normal(size=3), holed(3)]
        yield [*(holed(2) for _ in range(5)), rng.normal(size=2)]
        yield [holed(3), np.array([np.inf, -np.inf, rng.normal()])]
        yield [holed((3, 2)), rng.normal(size=(2, 2))]

    def reference(a):
        return all(np.isnan(array).any() for array in a)

    def also_by_comparing_each_with_itself(a):
        return not any(np.array_equal(array, array) for array in a)
