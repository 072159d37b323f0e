"""Padding a matrix to a shape, and cutting the border off an image."""

import numpy as np

from arraygym.suites.ds1000.audit import audit


def matrices_and_larger_shapes(rng):
    margins = [(0, 0), (0, 3), (5, 0), (1, 1), (2, 4), (3, 2), (4, 7), (7, 5)]
    shapes = [(3, 4), (2, 2), (1, 5), (4, 1), (1, 1), (4, 3), (3, 2), rng.integers(2, 6, 2)]
    for i, ((rows, columns), (down, across)) in enumerate(zip(shapes, margins, strict=True)):
        a = rng.normal(size=(rows, columns)) if i % 2 else rng.integers(-9, 10, (rows, columns))
        a.flat[1:2] = 0
        a.flat[0] = rng.integers(2, 9)
        yield a, (int(rows + down), int(columns + across))


@audit(495, 496, as_published=True)
class PadWithZeros:
    """An integer or float matrix, and a shape that is at least as large along both axes."""

    def cases(rng):
        yield from matrices_and_larger_shapes(rng)

    def also_by_copying_into_zeros(a, shape):
        result = np.zeros(shape)
        result[: len(a), : a.shape[1]] = a
        return result


@audit(498, as_published=True)
class PadWithZerosInAFunction:
    """An integer or float matrix, and a shape that is at least as large along both axes."""

    def cases(rng):
        yield from matrices_and_larger_shapes(rng)

    def also_by_copying_into_zeros(arr, shape):
        result = np.zeros(shape)
        result[: len(arr), : arr.shape[1]] = arr
        return result


@audit(497, as_published=True)
class PadWithAnElement:
    """A matrix, a shape that is at least as large, and a number that the matrix's dtype holds."""

    def cases(rng):
        elements = [3, -2.5, 0, 7, -4, 0.25, 1000, int(rng.integers(6, 99))]
        for (a, shape), element in zip(matrices_and_larger_shapes(rng), elements, strict=True):
            yield a, shape, element

    def also_by_copying_into_a_full_matrix(a, shape, element):
        result = np.full(shape, element, dtype=float)
        result[: len(a), : a.shape[1]] = a
        return result


@audit(499, as_published=True)
class PadAllRound:
    """An integer or float matrix, and a shape that is larger by even or odd amounts, or by none."""

    def cases(rng):
        yield from matrices_and_larger_shapes(rng)

    def also_by_copying_into_zeros(a, shape):
        top, left = np.subtract(shape, a.shape) // 2
        result = np.zeros(shape)
        result[top : top + len(a), left : left + a.shape[1]] = a
        return result


def framed_masks(rng):
    """Where the content lies. Its margins vary, and whole rows and columns inside may be blank."""
    gaps = np.array([[1, 0, 0, 1], [0, 0, 0, 0], [0, 0, 1, 1]])
    for content, margins in [
        (np.ones((1, 1)), [(2, 1), (1, 3)]),
        (np.ones((1, 4)), [(0, 2), (2, 0)]),
        (np.ones((3, 1)), [(3, 0), (0, 2)]),
        (np.ones((2, 3)), 0),
        (np.eye(3)[::-1], 1),
        (gaps, [(1, 2), (3, 2)]),
        (gaps.T, rng.integers(0, 4, (2, 2))),
        (np.array([[0, 1, 0], [1, 0, 1], [0, 1, 0]]), [(2, 3), (2, 2)]),
        (rng.permutation(20).reshape(4, 5) < 6, rng.integers(0, 3, (2, 2))),
    ]:
        yield np.pad(content, margins).astype(bool)


def painted(rng, masks):
    """Grey images that are black outside the masks."""
    for i, mask in enumerate(masks):
        levels = (
            rng.uniform(0.001, 0.4, mask.shape) if i % 3 == 1 else rng.integers(1, 256, mask.shape)
        )
        yield levels * mask


def within_outermost(hits):
    return np.logical_or.accumulate(hits) & np.logical_or.accumulate(hits[::-1])[::-1]


def bounding_box(image, content):
    return image[within_outermost(content.any(axis=1))][:, within_outermost(content.any(axis=0))]


@audit(507, as_published=True)
class CropBlackBorder:
    """A grey image of integers or floats from 0, not all black. Inner lines may be black."""

    def cases(rng):
        yield from painted(rng, framed_masks(rng))

    def also_by_sweeping_from_both_ends(im):
        return bounding_box(im, im != 0)

    def mistake_drops_inner_black_lines(im):
        return im[im.any(axis=1)][:, im.any(axis=0)]


@audit(
    508,
    reason="the question asks both for a bounding box and to erase every line of zeros",
    as_published=True,
)
class CropToNonZeroData:
    """A matrix of integers or floats of either sign, not all zero. Inner lines may be zero."""

    def cases(rng):
        yield from painted(rng, framed_masks(rng))
        cancelling = np.array([[1, -1], [-1, 1]]) * rng.integers(1, 9)
        yield np.pad(cancelling, [(1, 2), (2, 1)])
        yield np.pad(-rng.random((2, 3)) * 1e-9, 1)

    def also_by_sweeping_from_both_ends(A):
        return bounding_box(A, A != 0)

    def sound_every_line_of_zeros(A):
        return A[A.any(axis=1)][:, A.any(axis=0)]


@audit(509, reason="the checker takes an empty array only if it has one dimension")
class CropNonBlackBorder:
    """A grey image of integers or floats from 0. Inner lines, or all, may be free of black."""

    def cases(rng):
        yield from painted(rng, [~mask for mask in framed_masks(rng)])
        yield rng.integers(1, 256, (3, 5))

    def checker(result, expected):
        assert result.size == expected.size == 0 or np.array_equal(result, expected), (
            "another part of the image"
        )
        return True

    def also_by_sweeping_from_both_ends(im):
        return bounding_box(im, im == 0)


@audit(510, as_published=True)
class CropBlackBorderOrAll:
    """A grey image of integers or floats from 0. Inner lines, or all of them, may be black."""

    def cases(rng):
        yield from painted(rng, framed_masks(rng))
        yield np.zeros(rng.integers(1, 6, 2), dtype=int)

    def also_by_sweeping_from_both_ends(im):
        return bounding_box(im, im != 0)

    def mistake_drops_inner_black_lines(im):
        return im[im.any(axis=1)][:, im.any(axis=0)]
