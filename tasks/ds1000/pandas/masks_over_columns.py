"""Conditions on columns: rows above a limit, rows that two frames share, peaks beside a minimum."""

import numpy as np
import pandas as pd

from arraygym.suites.ds1000.audit import audit

OR_AN_ARRAY = "the checker rejects the array that the asker names as the final goal"


def rows_around(rng, limit, sizes):
    """One frame has no row above the limit, and one has no other."""
    for case, rows in enumerate([4, 3, 3, 5, 6, 7, 8, 10]):
        df = pd.DataFrame(rng.random((rows, 5)), columns=list("abcde"))
        near = [limit, limit + 0.001, limit - 0.001, *rng.random(rows - 3)]
        df["c"] = {1: df["c"] * limit, 2: df["c"] / 3 + 0.6}.get(case, rng.permutation(near))
        yield df, rng.permutation(list("abcde"))[: sizes[case % len(sizes)]].tolist()


def nearly_equal_frames(rng):
    """Rows differ nowhere, everywhere, in one checked cell either way, or in unchecked ones."""
    for count in [6, 2, 3, 1, 4, 5, 3, 6]:
        checked = rng.permutation(6)[:count]
        changes = np.zeros((7, 6), int)
        changes[1] = rng.choice([-1, 1], 6)
        changes[2, checked[0]], changes[3, checked[-1]] = 1, -1
        changes[4], changes[4, checked] = 2, 0
        changes[5], changes[5, rng.choice(checked)] = 3, 0
        changes[6, checked[:2]] = [1, -1][:count]
        changes = rng.permutation(np.vstack([changes, changes[: count % 3]]))
        df1 = pd.DataFrame(rng.integers(1, 9, changes.shape), columns=list("ABCDEF"))
        post, pre = rng.choice(["yes", "no"], (2, len(df1)))
        names = df1.columns[checked].tolist()
        yield df1.assign(Postset=post), (df1 + changes).assign(Preset=pre), names


def peaks_around_a_minimum(rng):
    """In a pattern, H is the column's maximum, L its minimum, and a dot any value in between."""
    patterns = {
        3: ["HLH"] * 3,
        6: ["H.L..H", "HHLHH.", ".HL.HH"],
        9: ["H.H.L.H.H", ".HLHLH.H.", "HH.H..LH."],
        12: [".H.L.H.HL.H.", "H..HH.L...HH", "HL..H..H..L."],
    }
    for rows in [3, 6, 6, 9, 9, 9, 12, 12]:
        columns = {}
        for name, pattern in zip("abc", rng.permutation(patterns[rows]), strict=True):
            tenths = [{"H": 9, "L": 0}.get(mark, rng.integers(1, 9)) for mark in pattern]
            columns[name] = (np.array(tenths) + rng.integers(-12, 9)) / 10
        start = pd.Timestamp("2017-01-01") + pd.Timedelta(days=int(rng.integers(900)))
        yield pd.DataFrame(columns, index=pd.date_range(start, periods=rows))


@audit(54)
class LastPeakBeforeTheMinimum:
    """Daily columns, each with its maximum on both sides of the first of its minima."""

    def cases(rng):
        yield from peaks_around_a_minimum(rng)

    def also_column_by_column(df):
        return df.apply(lambda column: column[: column.idxmin()][::-1].idxmax())


@audit(55)
class FirstPeakAfterTheMinimum:
    """Daily columns, each with its maximum on both sides of the first of its minima."""

    def cases(rng):
        yield from peaks_around_a_minimum(rng)

    def also_column_by_column(df):
        return df.apply(lambda column: column[column.idxmin() :].idxmax())


@audit(68, reason=OR_AN_ARRAY)
class ColumnsAboveAHalf:
    """Floats in the columns a to e, where `c` may equal the limit, and some of these names."""

    def cases(rng):
        yield from rows_around(rng, 0.5, [2, 2, 3])

    def also_by_a_query(df, columns):
        return df.query("c > 0.5")[columns]

    def sound_as_an_array(df, columns):
        return df.loc[df["c"] > 0.5, columns].to_numpy()


@audit(69, reason=OR_AN_ARRAY)
class ColumnsAboveALimit:
    """Floats in the columns a to e, where `c` may equal the limit, and some of these names."""

    def cases(rng):
        yield from rows_around(rng, 0.45, [3, 3, 2])

    def also_by_a_query(df, columns):
        return df.query("c > 0.45")[columns]

    def sound_as_an_array(df, columns):
        return df.loc[df["c"] > 0.45, columns].to_numpy()


@audit(70, container="ndarray", reason="the checker demands an array, as the question does")
class ColumnsAsAnArray:
    """Floats in the columns a to e, where `c` may equal the limit, and some of these names."""

    def cases(rng):
        yield from rows_around(rng, 0.5, [2, 2, 3])

    def also_in_numpy(df, columns):
        return df[columns].to_numpy()[df["c"] > 0.5]


@audit(71)
class ColumnsAndTheirSum:
    """Floats in the columns a to e, where `c` may equal the limit, and two of these names."""

    def cases(rng):
        yield from rows_around(rng, 0.5, [2])

    def also_by_adding(df, columns):
        first, second = columns
        return df[columns].assign(sum=df[first] + df[second])[df["c"] > 0.5]


@audit(72, reason="the checker accepts a frame or its values, and so both stay right")
class ColumnsWithoutIx:
    """Floats in the columns a to e, where `c` may equal the limit, and some of these names."""

    def cases(rng):
        yield from rows_around(rng, 0.5, [2, 2, 3])

    def also_by_a_query(df, columns):
        return df.query("c > 0.5")[columns]

    def sound_as_an_array(df, columns):
        return df.loc[df["c"] > 0.5, columns].to_numpy()


@audit(89)
class RowsThatDiffer:
    """Two frames of one length with integers in A to F, and one or more of these names."""

    def cases(rng):
        yield from nearly_equal_frames(rng)

    def also_row_by_row(df1, df2, columns_check_list):
        first, second = (df[columns_check_list].to_numpy().tolist() for df in (df1, df2))
        return [one != other for one, other in zip(first, second, strict=True)]


@audit(
    90,
    reason="the question's words ask whether all columns are equal and its code whether any is, "
    "and the checker accepts only the second",
)
class RowsThatAgree:
    """Two frames of one length with integers in A to F, and one or more of these names."""

    def cases(rng):
        yield from nearly_equal_frames(rng)

    def also_column_by_column(df1, df2, columns_check_list):
        return np.logical_or.reduce([df1[name] == df2[name] for name in columns_check_list])

    def sound_in_all_columns(df1, df2, columns_check_list):
        return (df1[columns_check_list] == df2[columns_check_list]).all(axis=1).tolist()
