"""Images that are rotated, resized or filtered, and the local minima of a signal."""

import numpy as np
from scipy import ndimage, signal

from arraygym.suites.ds1000.audit import audit


@audit(
    726,
    atol=0.75,
    patch=[
        ("from scipy import misc\n", ""),
        # With its margin, this matches only the code that makes the published input.
        (" data_orig = misc.face()", " data_orig = None"),
    ],
    reason="SciPy has removed the example's picture, and the checker rejects a point that is "
    "rounded to its pixel",
    note="`misc.face` has been removed from SciPy, so `data_orig` is another colour picture.",
)
class PointInARotatedImage:
    """A colour picture of any shape, a pixel off its edge, and a whole angle from 1 to 359."""

    def cases(rng):
        for angle in [90, 180, *(rng.integers(10, 55, 6) + 60 * np.arange(6)).tolist()]:
            height, width = rng.permutation([rng.integers(9, 13), rng.integers(16, 21)])
            picture = rng.integers(0, 256, (height, width, 3), dtype=np.uint8)
            yield picture, int(rng.choice([2, width - 3])), int(rng.choice([2, height - 3])), angle

    def published(test_input):
        _, x0, y0, angle = test_input
        picture = (np.arange(24 * 32 * 3) * 37 % 256).astype(np.uint8).reshape(24, 32, 3)
        return picture, x0 // 32, y0 // 32, angle

    def also_by_rotating_a_mark(data_orig, x0, y0, angle):
        mark = np.zeros(data_orig.shape[:2])
        mark[y0, x0] = 1
        data_rot = ndimage.rotate(data_orig, angle)
        yrot, xrot = ndimage.center_of_mass(ndimage.rotate(mark, angle))
        return data_rot, xrot, yrot


def resampled(x, shape):
    rows, columns = (np.linspace(0, old - 1, new) for old, new in zip(x.shape, shape, strict=True))
    return ndimage.map_coordinates(x, np.meshgrid(rows, columns, indexing="ij"), order=1)


@audit(
    785,
    reason="the checker demands that integers stay rounded, though floats approximate better",
    note="Interpolate as the question's call does.",
)
class ResizedToAShape:
    """A matrix of integers or floats, and a larger or smaller shape."""

    def cases(rng):
        # With even sizes, no interpolated integer lies half-way between two others.
        for old, new in [((3, 3), (4, 10)), ((2, 5), (6, 8)), ((4, 3), (8, 4)), ((5, 5), (4, 2))]:
            yield rng.integers(0, 50, old), new
        for old, new in [((3, 4), (5, 7)), ((5, 2), (3, 9)), ((4, 4), (4, 7)), ((3, 5), (9, 5))]:
            yield rng.normal(size=old), new

    def also_at_even_places(x, shape):
        return resampled(x, shape)

    def sound_without_rounding(x, shape):
        return ndimage.zoom(x.astype(float), np.divide(shape, x.shape), order=1)


@audit(
    768,
    reason="the reference moves the filtered picture to the right, and so the window to the left",
    note="Keep the rest of the question's call as it is.",
)
class ShiftedMedianFilter:
    """A binary or numeric image of any shape from 3 x 3, which need not be zero at its edge."""

    def cases(rng):
        for shape in [(3, 3), (5, 5), (4, 7), (9, 9)]:
            yield rng.integers(0, 2, shape)
            yield rng.integers(0, 30, shape[::-1]).astype(float)

    def also_from_windows(a):
        padded = np.pad(a, [(1, 1), (2, 0)], mode="symmetric")
        return np.median(np.lib.stride_tricks.sliding_window_view(padded, (3, 3)), axis=(2, 3))

    def sound_the_window_moves_right(a):
        return ndimage.median_filter(a, 3, origin=(0, -1))

    def mistake_shifts_along_both_axes(a):
        return ndimage.median_filter(a, 3, origin=1)


def signals(rng, *rows):
    """With and without plateaus. In the last, the neighbours reach beyond both ends."""
    for size, n in [(12, 1), (12, 2), (14, 3), (9, 1), (15, 4), (10, 2), (15, 3), (4, 5)]:
        shape = (*rows, size)
        yield (rng.normal(size=shape) if size % 3 else rng.integers(-2, 3, shape) / 2), n


@audit(814, kinds=["integer"])
class LocalMinima:
    """Floats with or without ties, and a reach from 1. At an end, fewer neighbours count."""

    def cases(rng):
        yield from signals(rng)

    def also_by_a_minimum_filter(arr, n):
        return np.flatnonzero(arr == ndimage.minimum_filter1d(arr, 2 * n + 1))


@audit(
    815,
    kinds=["integer"],
    container="list",
    reason="the reference gives an array where a list is asked for",
)
class LocalMinimaOfRows:
    """Rows with or without ties, and a reach from 1. At an end, fewer neighbours count."""

    def cases(rng):
        yield from signals(rng, rng.integers(2, 5))

    def reference(arr, n):
        return np.column_stack(signal.argrelextrema(arr, np.less_equal, 1, n)).tolist()

    def also_by_a_minimum_filter(arr, n):
        return np.argwhere(arr == ndimage.minimum_filter1d(arr, 2 * n + 1)).tolist()
