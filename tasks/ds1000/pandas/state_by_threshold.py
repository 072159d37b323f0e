"""A new column that depends on whether two others exceed 50."""

import itertools

import numpy as np
import pandas as pd

from arraygym.suites.ds1000.audit import audit


def readings_around_fifty(rng):
    """Over the batch, each pair of levels occurs with a small and with a large first value."""
    levels = [rng.integers(20, 49), 50, 51, rng.integers(52, 100)]
    rows = rng.permutation(list(itertools.product([0, 100], levels, levels)))
    rows[:, 0] += rng.integers(1, 20, len(rows))
    for part in np.split(rows, 8):
        df = pd.DataFrame([*part, rng.integers(1, 120, 3)], columns=["col1", "col2", "col3"])
        hours = pd.to_timedelta(rng.integers(2000) + np.arange(len(df)), unit="h")
        df.insert(0, "datetime", pd.Timestamp("2021-03-01") + hours)
        yield df


@audit(110)
class FirstOrLargest:
    """Times and three columns of whole numbers without gaps, of which any may be the largest."""

    def cases(rng):
        yield from readings_around_fifty(rng)

    def also_row_by_row(df):
        rows = zip(df["col1"], df["col2"], df["col3"], strict=True)
        return df.assign(state=[a if max(b, c) <= 50 else max(a, b, c) for a, b, c in rows])

    def mistake_leaves_the_first_out(df):
        larger = df[["col2", "col3"]].max(axis=1)
        return df.assign(state=df["col1"].where(larger <= 50, larger))


@audit(111)
class FirstOrSum:
    """Times and three columns of whole numbers without gaps."""

    def cases(rng):
        yield from readings_around_fifty(rng)

    def also_row_by_row(df):
        rows = zip(df["col1"], df["col2"], df["col3"], strict=True)
        return df.assign(state=[a if min(b, c) > 50 else a + b + c for a, b, c in rows])
