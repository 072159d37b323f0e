"""A window around every cell of a grid, cut off at the grid's edges."""

import numpy as np

from arraygym.suites.ds1000.audit import audit


def grids_and_windows(rng):
    for shape, size in [
        ((3, 5), (3, 3)),
        ((4, 2), (3, 3)),
        ((1, 4), (3, 3)),
        ((4, 1), (3, 3)),
        ((5, 3), (5, 3)),
        ((2, 6), (1, 5)),
        ((5, 2), (7, 1)),
        ((2, 5), (5, 7)),
    ]:
        # Zeros and negative values show up padding that is told from the data by its value.
        yield rng.permutation(np.prod(shape)).reshape(shape) - rng.integers(1, 4), size
    yield rng.normal(size=(3, 3)), (3, 3)


def window_around(a, size, row, column):
    near_rows = 2 * np.abs(np.arange(a.shape[0]) - row) < size[0]
    near_columns = 2 * np.abs(np.arange(a.shape[1]) - column) < size[1]
    return a[near_rows][:, near_columns]


@audit(467, as_published=True)
class RowByRow:
    """An integer or float matrix, and a window with odd sides that may be longer than its own."""

    def cases(rng):
        yield from grids_and_windows(rng)

    def also_by_distance_from_the_centre(a, size):
        return [window_around(a, size, row, column) for row, column in np.ndindex(a.shape)]


@audit(468, as_published=True)
class ColumnByColumn:
    """An integer or float matrix, and a window with odd sides that may be longer than its own."""

    def cases(rng):
        yield from grids_and_windows(rng)

    def also_by_distance_from_the_centre(a, size):
        return [window_around(a, size, row, column) for column, row in np.ndindex(a.T.shape)]
