"""Deleting, slicing and inserting rows, columns and elements."""

import numpy as np

from arraygym.suites.ds1000.audit import audit


def distinct_values(rng, shape, kind):
    """No value occurs twice. `kind` picks small integers, floats, large integers or tiny floats."""
    order = rng.permutation(int(np.prod(shape))).reshape(shape)
    centred = order - order.size // 2
    floats = centred + rng.uniform(0.1, 0.9, shape)
    return [3 * centred + rng.integers(-5, 6), floats, order + 10**12, floats * 1e-12][kind % 4]


def tables_with_three_columns_or_more(rng):
    shapes = [(1, 3), (4, 3), (1, 6), (4, 4), (2, 7), (8, 5), (3, 12)]
    shapes += [(rng.integers(2, 7), rng.integers(5, 9)) for _ in range(2)]
    for kind, shape in enumerate(shapes):
        yield distinct_values(rng, shape, kind)
    yield np.repeat(rng.integers(0, 9, (3, 1)), 5, axis=1)


def column_ranges(rng):
    for kind, (rows, columns) in enumerate([(1, 6), (9, 4), (2, 14), (5, 5)]):
        low = int(rng.integers(1, columns - 2))
        yield distinct_values(rng, (rows, columns), kind), low, int(rng.integers(low + 1, columns))
        low, high = [(0, columns), (columns - 1, columns), (2, columns - 1), (0, 1)][kind]
        yield distinct_values(rng, (rows, columns), kind + 1), low, high
    yield distinct_values(rng, (4, 1), 0), 0, 1


@audit(359, as_published=True)
class DeleteThirdColumn:
    """A 2-D integer or float array of three or more columns."""

    def cases(rng):
        yield from tables_with_three_columns_or_more(rng)

    def also_by_joining_both_sides(a):
        return np.hstack([a[:, :2], a[:, 3:]])


@audit(360, as_published=True)
class DeleteThirdRow:
    """A 2-D integer or float array of three or more rows."""

    def cases(rng):
        for a in tables_with_three_columns_or_more(rng):
            yield a.T.copy()

    def also_by_joining_both_sides(a):
        return np.vstack([a[:2], a[3:]])


@audit(361, as_published=True)
class DeleteFirstAndThirdColumn:
    """A 2-D integer or float array of three or more columns."""

    def cases(rng):
        yield from tables_with_three_columns_or_more(rng)

    def also_by_joining_the_rest(a):
        return np.hstack([a[:, 1:2], a[:, 3:]])


@audit(
    362,
    reason="the reference deletes the last column for 0, which is out of bounds",
    as_published=True,
)
class DeleteListedColumns:
    """A 2-D array, and column numbers counted from 1, in any order and perhaps repeated. Some
    may be 0 or lie past the last column, and none is negative."""

    def cases(rng):
        for kind, (rows, columns) in enumerate([(1, 6), (9, 4), (2, 11), (5, 5)]):
            inner = rng.permutation(np.arange(2, columns))[:2]
            listed = [[1, *inner], [columns, columns + 1], [40, *inner, *inner], [0, *inner]][kind]
            yield distinct_values(rng, (rows, columns), kind), np.array(listed)
            yield distinct_values(rng, (rows, columns), kind + 1), rng.integers(1, columns + 3, 3)
        yield distinct_values(rng, (7, 3), 0), rng.integers(4, 8, 2)
        yield distinct_values(rng, (2, 3), 1), rng.permutation(4) + 1
        yield distinct_values(rng, (2, 7), 0), rng.integers(3, 8, 1)

    def reference(a, del_col):
        return np.delete(a, del_col[(del_col >= 1) & (del_col <= a.shape[1])] - 1, axis=1)

    def also_by_listing_what_stays(a, del_col):
        return a[:, [i for i in range(a.shape[1]) if i + 1 not in del_col]]

    def mistake_takes_zero_for_the_last_column(a, del_col):
        return np.delete(a, del_col[del_col <= a.shape[1]] - 1, axis=1)


@audit(363, 365, as_published=True)
class InsertElement:
    """A 1-D array, a position in it or at its end, perhaps negative, and a value of its type."""

    def cases(rng):
        sizes = [1, 1, *rng.integers(4, 30, 8).tolist()]
        for kind, size in enumerate(sizes):
            values = distinct_values(rng, size + 1, kind)
            ends = [0, 1, 0, size, -1, -size]
            pos = ends[kind] if kind < len(ends) else int(rng.integers(1, size))
            yield values[1:].copy(), pos, values[0].item()
        yield rng.integers(0, 3, 12), int(rng.integers(3, 10)), 0

    def also_through_a_list(a, pos, element):
        items = list(a)
        items.insert(pos, element)
        return np.array(items)


@audit(364, as_published=True)
class InsertRow:
    """A 2-D array, a position among its rows or at their end, and a list that fits as a row."""

    def cases(rng):
        placed = [(1, 3, 0), (1, 4, 1), (4, 1, 2), (3, 3, 3), (5, 2, 0), (4, 3, -1)]
        for rows, columns in rng.integers(3, 8, (4, 2)).tolist():
            placed.append((rows, columns, int(rng.integers(2, rows))))
        for kind, (rows, columns, pos) in enumerate(placed):
            values = distinct_values(rng, (rows + 1, columns), kind)
            yield values[1:].copy(), pos, values[0].tolist()

    def also_through_a_list(a, pos, element):
        rows = a.tolist()
        rows.insert(pos, element)
        return np.array(rows)


@audit(366, as_published=True)
class InsertRows:
    """A 2-D array, one or more rows of its type, and the rising positions that they end up at."""

    def cases(rng):
        placed = [(1, 3, [0]), (3, 1, [0, 4]), (2, 4, [2, 3, 4]), (4, 2, [0, 1, 2]), (3, 3, [2])]
        placed.append((1, 2, [0, 1, 3, 4]))
        for rows, columns, count in rng.integers(2, 7, (4, 3)).tolist():
            placed.append((rows, columns, sorted(rng.permutation(rows + count)[:count].tolist())))
        for kind, (rows, columns, pos) in enumerate(placed):
            values = distinct_values(rng, (rows + len(pos), columns), kind)
            yield values[:rows].copy(), pos, values[rows:].copy()

    def also_one_row_at_a_time(a, pos, element):
        rows = list(a)
        for i, place in enumerate(pos):
            rows.insert(place, element[i])
        return np.array(rows)


@audit(391, as_published=True)
class RangeOfColumns:
    """A 2-D array, and a range of at least one of its columns, without its upper end."""

    def cases(rng):
        yield from column_ranges(rng)

    def also_by_taking(a, low, high):
        return np.take(a, np.arange(low, high), axis=1)


@audit(392, as_published=True)
class RangeOfRows:
    """A 2-D array, and a range of at least one of its rows, without its upper end."""

    def cases(rng):
        for a, low, high in column_ranges(rng):
            yield a.T.copy(), low, high

    def also_by_taking(a, low, high):
        return np.take(a, np.arange(low, high), axis=0)


@audit(393, as_published=True)
class RangeOfColumnsPastTheEnd:
    """A 2-D array, and a range that starts at one of its columns and may end past the last."""

    def cases(rng):
        yield from column_ranges(rng)
        for kind, (rows, columns, excess) in enumerate([(2, 13, 1), (8, 3, 2), (1, 5, 1000)]):
            a = distinct_values(rng, (rows, columns), kind)
            yield a, int(rng.integers(0, columns)), columns + excess

    def also_by_a_mask(a, low, high):
        columns = np.arange(a.shape[1])
        return a[:, (columns >= low) & (columns < high)]
