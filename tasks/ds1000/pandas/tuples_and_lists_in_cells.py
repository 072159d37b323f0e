"""Cells that hold several values: making them, spreading them over columns, and joining them."""

import numpy as np
import pandas as pd

from arraygym.suites.ds1000.audit import audit

LISTS_FOR_TUPLES = "the question asks for tuples, and the checker also accepts lists"
USER_ORDER = "the checker demands sorted users, which the question does not"
LISTS_AS_SHOWN = "The order within each list counts, and follows the shown result."
TEXT_LABELS = "the checker demands integer labels, which look like text in the question"
ROWS_FROM_ONE = "the question shows rows numbered from 1, and the checker demands them from 0"


def two_columns(rng, rows):
    return pd.DataFrame(rng.integers(-9, 50, (rows, 2)), columns=["one", "two"])


def equal_frames(rng, count):
    for rows in [1, 2, 2, 3, 4, 5, 7]:
        yield tuple(two_columns(rng, rows) for _ in range(count))
    yield tuple(two_columns(rng, 3) / 4 for _ in range(count))


def with_kind_of_cells(result):
    tuples = all(isinstance(cell, tuple) for cell in result.to_numpy().flat)
    return {"table": result, "holds tuples": tuples}


@audit(226, reason=LISTS_FOR_TUPLES)
class PairsOfCells:
    """Two numeric frames with the columns `one` and `two`, and equally many numbered rows."""

    def cases(rng):
        yield from equal_frames(rng, 2)

    def probe(result):
        return with_kind_of_cells(result)

    def also_by_grouping(a, b):
        return pd.concat([a, b]).groupby(level=0).agg(tuple)


@audit(227, reason=LISTS_FOR_TUPLES)
class TriplesOfCells:
    """Three numeric frames with the columns `one` and `two`, and equally many numbered rows."""

    def cases(rng):
        yield from equal_frames(rng, 3)

    def probe(result):
        return with_kind_of_cells(result)

    def also_by_grouping(a, b, c):
        return pd.concat([a, b, c]).groupby(level=0).agg(tuple)


@audit(228, reason="the reference uses append, which pandas 2 removed, and pads only a single row")
class PaddedPairsOfCells:
    """Two frames with the columns `one` and `two` and numbered rows. Either may be the longer."""

    def cases(rng):
        for lengths in [(1, 2), (3, 2), (2, 2), (2, 5), (6, 3), (1, 4), (4, 4), (5, 1)]:
            yield tuple(two_columns(rng, rows) for rows in lengths)

    def probe(result):
        return with_kind_of_cells(result)

    def reference(a, b):
        return pd.concat(a.align(b)).groupby(level=0).agg(tuple)

    def also_by_zipping(a, b):
        rows = a.index.union(b.index)
        a, b = a.reindex(rows), b.reindex(rows)
        return a.apply(lambda column: pd.Series(zip(column, b[column.name], strict=True)))


def transactions(rng):
    for i, sizes in enumerate([[3], [1, 1, 1], [2, 2], [2, 4, 1], *rng.integers(1, 5, (4, 3))]):
        users = np.sort(rng.choice(np.arange(1, 15), len(sizes), replace=False)).repeat(sizes)
        users = rng.permutation(users) if i % 2 else users
        times, cents = rng.integers(8, 24, len(users)), rng.integers(1, 30, len(users)) * 100 - 1
        df = pd.DataFrame({"user": users, "time": times, "amount": cents / 100})
        yield pd.concat([df, df.head(1)], ignore_index=True) if i == 6 else df


def pairs_by_user(df):
    pairs = {}
    for user, time, amount in df.itertuples(index=False):
        pairs.setdefault(user, []).append([time, amount])
    return pd.Series(pairs)


@audit(243, ignore=["order"], reason=USER_ORDER, note=LISTS_AS_SHOWN)
class TransactionsAsSeries:
    """Users and times in any order, with repeats. As shown, a list keeps the order of the rows."""

    def cases(rng):
        yield from transactions(rng)

    def also_row_by_row(df):
        return pairs_by_user(df)


@audit(244, ignore=["order"], reason=USER_ORDER, note=LISTS_AS_SHOWN)
class TransactionsAsFrame:
    """Users and times in any order, with repeats. As shown, a list keeps the order of the rows."""

    def cases(rng):
        yield from transactions(rng)

    def also_row_by_row(df):
        return pairs_by_user(df).to_frame("amount-time-tuple")


@audit(245, ignore=["order"], reason=USER_ORDER, note=LISTS_AS_SHOWN)
class TransactionsReversed:
    """Users and times in any order, with repeats. As shown, a list has the last row first."""

    def cases(rng):
        yield from transactions(rng)

    def also_row_by_row(df):
        return pairs_by_user(df[::-1]).to_frame("amount-time-tuple")


def arrays_by_file(rng):
    for i, shape in enumerate([(3, 4), (1, 4), (4, 4), (5, 2), (2, 6), (3, 1), (6, 4), (2, 3)]):
        values = rng.normal(size=shape) if i % 3 == 2 else rng.integers(-9, 40, shape)
        yield pd.Series(list(values), index=[f"file{n}" for n in rng.permutation(12)[: shape[0]]])


@audit(246, reason=TEXT_LABELS)
class ArraysAsRows:
    """Numeric arrays of one length, under distinct names in any order."""

    def cases(rng):
        yield from arrays_by_file(rng)

    def also_by_applying(series):
        return series.apply(pd.Series)

    def sound_labels_as_text(series):
        return series.apply(pd.Series).rename(columns=str)


@audit(247, reason=TEXT_LABELS)
class ArraysAsNamedRows:
    """Numeric arrays of one length, under distinct names in any order."""

    def cases(rng):
        yield from arrays_by_file(rng)

    def also_row_by_row(series):
        return pd.DataFrame([{"name": name, **dict(enumerate(a))} for name, a in series.items()])

    def sound_labels_as_text(series):
        return series.apply(pd.Series).rename(columns=str).rename_axis("name").reset_index()


def ragged_lists(rng, name, values):
    """Unsorted, and with repeats."""
    for lengths in [[3], [1, 1], [2, 2, 2], [4, 1, 2], [1, 11, 3], *rng.integers(1, 6, (3, 5))]:
        pool = rng.choice(values, 6)
        yield pd.DataFrame({name: [rng.choice(pool, n).tolist() for n in lengths]})


def code_lists(rng):
    return ragged_lists(rng, "codes", np.arange(5000, 100_000, 37))


def spread(lists, first):
    return pd.DataFrame([{f"code_{n}": c for n, c in enumerate(codes, first)} for codes in lists])


@audit(251, ignore=["index"], reason=ROWS_FROM_ONE)
class CodesFromZero:
    """Lists of one or more integers, of any lengths."""

    def cases(rng):
        yield from code_lists(rng)

    def also_through_dicts(df):
        return spread(df["codes"], 0)


@audit(252, ignore=["index"], reason=ROWS_FROM_ONE)
class CodesFromOne:
    """Lists of one or more integers, of any lengths."""

    def cases(rng):
        yield from code_lists(rng)

    def also_through_dicts(df):
        return spread(df["codes"], 1)


@audit(253, ignore=["index"], reason=ROWS_FROM_ONE)
class SortedCodesFromOne:
    """Lists of one or more integers, of any lengths and in any order, with repeats."""

    def cases(rng):
        yield from code_lists(rng)

    def also_through_dicts(df):
        return spread(map(sorted, df["codes"]), 1)


@audit(254, container="list", reason="the question asks for a list, so no other container passes")
class OneList:
    """A column of lists of one or more integers."""

    def cases(rng):
        yield from ragged_lists(rng, "col1", 130)

    def also_by_comprehension(df):
        return [number for numbers in df["col1"] for number in numbers]


@audit(255)
class OneTextOfReversedLists:
    """A column of unsorted lists of one or more integers, some of several digits."""

    def cases(rng):
        yield from ragged_lists(rng, "col1", 130)

    def also_by_comprehension(df):
        return ",".join(str(number) for numbers in df["col1"] for number in reversed(numbers))


@audit(256)
class OneTextOfLists:
    """A column of lists of one or more integers."""

    def cases(rng):
        yield from ragged_lists(rng, "col1", 130)

    def also_by_comprehension(df):
        return ",".join(str(number) for numbers in df["col1"] for number in numbers)
