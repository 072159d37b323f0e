"""Gaps that are pushed aside, zeros that are filled, and missing days that are added."""

import numpy as np
import pandas as pd

from arraygym.suites.ds1000.audit import audit

INTEGER_LABELS = "the checker demands integers in place of the frame's own column labels"
NO_METHOD = "the reference passes `method` to `replace`, which pandas 3 removed"


def frames_with_gaps(rng):
    """The last two are long enough that a sort which is not stable reorders their values."""
    for shape in [(3, 3), (3, 5), (5, 2), (4, 4), (6, 3), (4, 6), (3, 40), (40, 3)]:
        values = rng.integers(-9, 10, shape) / 2
        values[rng.random(shape) < 0.35] = np.nan
        values[0, :2] = 0, np.nan
        if shape == (4, 4):
            values[2] = values[:, 2] = np.nan
        yield pd.DataFrame(values, columns=list(map(str, range(shape[1]))))


def to_the_left(values):
    return np.take_along_axis(values, np.isnan(values).argsort(kind="stable"), axis=1)


def to_the_right(values):
    return np.take_along_axis(values, pd.notna(values).argsort(kind="stable"), axis=1)


def runs_of_zeros(rng):
    for pattern in "101 1001 1111 10101 1100011 100101001 101100001 101010010101".split():
        values = rng.choice([-7, -4, -2, -1, 1, 2, 3, 5, 8, 9, 12, 40], len(pattern), replace=False)
        yield pd.DataFrame({"A": values * list(map(int, pattern))})
    yield pd.DataFrame({"A": [-3, 0, -1, 0, 0, -int(rng.integers(2, 9)), 1, 0, 6]})


def sparse_days(rng):
    """The days may cross into a new month or year. One user's values are all negative."""
    starts = ["2016-02-26", "2019-12-29", "2021-06-10", "2022-10-30"]
    for case, (users, span) in enumerate(
        [(1, 6), (2, 6), (2, 3), (3, 5), (2, 7), (3, 6), (4, 4), (2, 5)]
    ):
        rows = []
        for place, user in enumerate(sorted(rng.permutation(["a", "b", "cd", "e", "fg"])[:users])):
            days = rng.choice(span, 3 - (place + case) % 3, replace=False)
            values = rng.choice(40, len(days), replace=False) - 50 * (place == case % 4 == 1)
            values[0] *= case % 3 != 0
            for day, value in zip(days if case % 2 else np.sort(days), values, strict=True):
                rows.append(
                    (str(user), pd.Timestamp(starts[case % 4]) + pd.Timedelta(days=day), value)
                )
        yield pd.DataFrame(rows, columns=["user", "dt", "val"])


def all_days(df):
    days = pd.DataFrame({"dt": pd.date_range(df["dt"].min(), df["dt"].max())})
    grid = df[["user"]].drop_duplicates().merge(days, how="cross")
    return grid.merge(df, how="left")[["dt", "user", "val"]]


@audit(44, reason=INTEGER_LABELS)
class ValuesToTheLeft:
    """Floats of any shape with gaps anywhere, in columns that are numbered as text."""

    def cases(rng):
        yield from frames_with_gaps(rng)

    def reference(df):
        return pd.DataFrame(to_the_left(df.to_numpy()), columns=df.columns)

    def also_through_a_mask(df):
        values = np.full(df.shape, np.nan)
        values[np.sort(df.notna())[:, ::-1]] = df.to_numpy()[df.notna()]
        return pd.DataFrame(values, columns=df.columns)

    def sound_with_integer_labels(df):
        return pd.DataFrame(to_the_left(df.to_numpy()))

    def mistake_sorts_the_values(df):
        return pd.DataFrame(np.sort(df), columns=df.columns)


@audit(45, reason=INTEGER_LABELS)
class ValuesToTheRight:
    """Floats of any shape with gaps anywhere, in columns that are numbered as text."""

    def cases(rng):
        yield from frames_with_gaps(rng)

    def reference(df):
        return pd.DataFrame(to_the_right(df.to_numpy()), columns=df.columns)

    def also_through_a_mask(df):
        values = np.full(df.shape, np.nan)
        values[np.sort(df.notna())] = df.to_numpy()[df.notna()]
        return pd.DataFrame(values, columns=df.columns)

    def sound_with_integer_labels(df):
        return pd.DataFrame(to_the_right(df.to_numpy()))


@audit(46, reason=INTEGER_LABELS)
class ValuesToTheBottom:
    """Floats of any shape with gaps anywhere, in columns that are numbered as text."""

    def cases(rng):
        yield from frames_with_gaps(rng)

    def reference(df):
        return pd.DataFrame(to_the_right(df.to_numpy().T).T, columns=df.columns)

    def also_through_a_mask(df):
        values, known = np.full(df.shape, np.nan), df.notna().T
        values.T[np.sort(known)] = df.to_numpy().T[known]
        return pd.DataFrame(values, columns=df.columns)

    def sound_with_integer_labels(df):
        return pd.DataFrame(to_the_right(df.to_numpy().T).T)


@audit(56, 57)
class MissingDaysAsZero:
    """Users in sorted order, each with integers for some distinct days in any order."""

    def cases(rng):
        yield from sparse_days(rng)

    def also_by_merging(df):
        return all_days(df).fillna(0)


@audit(58)
class MissingDaysAsAConstant:
    """Users in sorted order, each with integers, perhaps 0, for some distinct days in any order."""

    def cases(rng):
        yield from sparse_days(rng)

    def also_by_merging(df):
        return all_days(df).fillna(233)


@audit(59)
class MissingDaysAsTheMaximum:
    """Users in sorted order, each with integers of either sign for some distinct days."""

    def cases(rng):
        yield from sparse_days(rng)

    def also_by_merging(df):
        full = all_days(df)
        return full.fillna({"val": full.groupby("user")["val"].transform("max")})


@audit(60)
class MissingDaysFormatted:
    """Users in sorted order, each with integers of either sign for some distinct days."""

    def cases(rng):
        yield from sparse_days(rng)

    def also_by_merging(df):
        full = all_days(df)
        full["dt"] = full["dt"].dt.strftime("%d-%b-%Y")
        return full.fillna({"val": full.groupby("user")["val"].transform("max")})


@audit(82, reason=NO_METHOD)
class ZerosFromAbove:
    """One column of integers of either sign, which neither starts nor ends with a zero."""

    def cases(rng):
        yield from runs_of_zeros(rng)

    def reference(df):
        return df.mask(df == 0).ffill()

    def also_by_runs(df):
        return df.groupby(df["A"].ne(0).cumsum()).transform("first")


@audit(83, reason=NO_METHOD)
class ZerosFromBelow:
    """One column of integers of either sign, which neither starts nor ends with a zero."""

    def cases(rng):
        yield from runs_of_zeros(rng)

    def reference(df):
        return df.mask(df == 0).bfill()

    def also_by_runs(df):
        return df.groupby(df["A"][::-1].ne(0).cumsum()).transform("last")


@audit(84, reason=NO_METHOD)
class ZerosFromTheLargerSide:
    """One column of integers of either sign, which neither starts nor ends with a zero."""

    def cases(rng):
        yield from runs_of_zeros(rng)

    def reference(df):
        gaps = df.mask(df == 0)
        return np.maximum(gaps.ffill(), gaps.bfill())

    def also_from_the_neighbours(df):
        known = df["A"][df["A"] != 0]
        return df.assign(A=[max(known.loc[:i].iloc[-1], known.loc[i:].iloc[0]) for i in df.index])
