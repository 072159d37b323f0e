"""Cutting a matrix into patches, and putting one together from blocks."""

import numpy as np

from arraygym.suites.ds1000.audit import audit

from .cutting_and_inserting import distinct_values


def even_sided_matrices(rng):
    shapes = [(2, 2), (2, 8), (6, 2), (6, 4), (4, 10), (6, 6), (12, 6)]
    shapes.append(tuple(2 * rng.integers(1, 6, 2)))
    for kind, shape in enumerate(shapes):
        yield distinct_values(rng, shape, kind)
    yield np.asfortranarray(distinct_values(rng, (4, 6), 0))


def matrices_and_patch_sizes(rng):
    # The patch's side, the patches down and across, and the rows and columns left over.
    layouts = [(2, 3, 2, 0, 0), (2, 2, 3, 1, 0), (2, 4, 2, 1, 1), (3, 2, 3, 2, 1), (3, 3, 2, 0, 2)]
    layouts += [(1, 3, 4, 0, 0), (4, 1, 1, 0, 0), (3, 1, 3, 1, 0), (5, 2, 1, 3, 4)]
    size = int(rng.integers(2, 5))
    layouts.append((size, *rng.integers(2, 4, 2), *rng.integers(0, size, 2)))
    for kind, (size, down, across, below, beside) in enumerate(layouts):
        yield distinct_values(rng, (size * down + below, size * across + beside), kind), size


@audit(385, as_published=True)
class PatchesDownTheColumns:
    """A 2-D integer or float array whose sides are even."""

    def cases(rng):
        yield from even_sided_matrices(rng)

    def also_by_splitting(a):
        return np.vstack(np.hsplit(a, a.shape[1] // 2)).reshape(-1, 2, 2)


@audit(386, as_published=True)
class SlidingPatches:
    """A 2-D integer or float array of at least two rows and two columns."""

    def cases(rng):
        yield from even_sided_matrices(rng)
        for kind, shape in enumerate([(3, 3), (7, 2), (2, 5), (5, 7)]):
            yield distinct_values(rng, shape, kind)

    def also_from_the_four_corners(a):
        corners = [a[:-1, :-1], a[:-1, 1:], a[1:, :-1], a[1:, 1:]]
        return np.stack(corners, axis=-1).reshape(-1, 2, 2)


@audit(387, as_published=True)
class PatchesAlongTheRows:
    """A 2-D integer or float array whose sides are even."""

    def cases(rng):
        yield from even_sided_matrices(rng)

    def also_from_the_four_corners(a):
        corners = [a[::2, ::2], a[::2, 1::2], a[1::2, ::2], a[1::2, 1::2]]
        return np.stack(corners, axis=-1).reshape(-1, 2, 2)


@audit(388, as_published=True)
class WholePatchesAlongTheRows:
    """A 2-D integer or float array, and the side of a square patch that fits into it."""

    def cases(rng):
        yield from matrices_and_patch_sizes(rng)

    def also_by_skipping_windows(a, patch_size):
        windows = np.lib.stride_tricks.sliding_window_view(a, (patch_size, patch_size))
        return np.concatenate(windows[::patch_size, ::patch_size])


@audit(390, as_published=True)
class WholePatchesDownTheColumns:
    """A 2-D integer or float array, and the side of a square patch that fits into it."""

    def cases(rng):
        yield from matrices_and_patch_sizes(rng)

    def also_by_skipping_windows(a, patch_size):
        windows = np.lib.stride_tricks.sliding_window_view(a, (patch_size, patch_size))
        return np.concatenate(windows[::patch_size, ::patch_size].swapaxes(0, 1))


@audit(389, as_published=True)
class MatrixFromBlocks:
    """A stack of equal blocks, listed row by row, and the sides of the matrix that they fill."""

    def cases(rng):
        # The blocks down and across, and the rows and columns of each.
        layouts = [(1, 1, 3, 2), (1, 4, 2, 3), (3, 1, 2, 4), (3, 2, 1, 4), (2, 3, 4, 1)]
        layouts += [(3, 2, 2, 2), (2, 4, 3, 2), (3, 3, 2, 3), *rng.integers(2, 4, (2, 4)).tolist()]
        for kind, (down, across, rows, columns) in enumerate(layouts):
            a = distinct_values(rng, (down * across, rows, columns), kind)
            yield a, down * rows, across * columns

    def also_strip_by_strip(a, h, w):
        return np.vstack([np.hstack(strip) for strip in np.split(a, h // a.shape[1])])
