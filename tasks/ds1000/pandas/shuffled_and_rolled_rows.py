"""Rows in a given order, and columns that are rolled around."""

import numpy as np
import pandas as pd

from arraygym.suites.ds1000.audit import audit


def typed_rows_and_orders(rng):
    for case, rows in enumerate([3, 4, 5, 6, 7, 8, 10, 12]):
        df = pd.DataFrame(rng.integers(0, 30, (rows, 3)), columns=["Col1", "Col2", "Col3"])
        df["Type"] = np.sort(rng.integers(1, 2 + case, rows))
        yield df, np.arange(rows) if case == 1 else rng.permutation(rows)


def daily_pairs(rng):
    for rows in [3, 4, 5, 6, 7, 8, 10, 12]:
        start = pd.Timestamp("1980-01-01") + pd.Timedelta(days=int(rng.integers(900)))
        first, second = rng.uniform(-20, 150, rows).round(4), rng.uniform(0, 140, rows).round(1)
        days = pd.date_range(start, periods=rows).strftime("%Y-%m-%d")
        yield pd.DataFrame({"#1": first, "#2": second}, index=days)


@audit(0)
class RowsInGivenOrder:
    """A frame with the default index, sorted by `Type`, and a permutation of its rows."""

    def cases(rng):
        yield from typed_rows_and_orders(rng)

    def also_by_label(df, List):
        return df.reindex(List)

    def mistake_inverts_the_permutation(df, List):
        return df.iloc[np.argsort(List)]


@audit(1)
class RowsOfAnotherType:
    """A frame with the default index, sorted by `Type`, and a permutation of its rows."""

    def cases(rng):
        yield from typed_rows_and_orders(rng)

    def also_place_by_place(df, List):
        return sum(df["Type"][new] != df["Type"][old] for new, old in enumerate(List))

    def mistake_counts_the_moved_rows(df, List):
        return (df.index != List).sum()


@audit(26)
class RollDown:
    """Two columns of numbers without gaps, labelled by days."""

    def cases(rng):
        yield from daily_pairs(rng)

    def also_by_shifting(df):
        df["#1"] = df["#1"].shift(fill_value=df["#1"].iloc[-1])
        return df


@audit(27)
class RollUp:
    """Two columns of numbers without gaps, labelled by days."""

    def cases(rng):
        yield from daily_pairs(rng)

    def also_by_shifting(df):
        df["#1"] = df["#1"].shift(-1, fill_value=df["#1"].iloc[0])
        return df


@audit(28)
class RollBothWays:
    """Two columns of numbers without gaps, labelled by days."""

    def cases(rng):
        yield from daily_pairs(rng)

    def also_by_shifting(df):
        df["#1"] = df["#1"].shift(fill_value=df["#1"].iloc[-1])
        df["#2"] = df["#2"].shift(-1, fill_value=df["#2"].iloc[0])
        return df


@audit(29, note="Here R^2 means the sum of the squared differences between the two columns.")
class RollToTheClosestFit:
    """Two columns of numbers, labelled by days. One shift is the best, and it may be none."""

    def cases(rng):
        for df, best in zip(daily_pairs(rng), [0, 1, -1, 2, 0, -2, 1, -1], strict=True):
            products = [np.roll(df["#1"], shift) @ df["#2"] for shift in range(len(df))]
            df["#1"] = np.roll(df["#1"], np.argmax(products) - best)
            yield df
        # Here the least absolute differences are at another shift than the least squared ones.
        df = df.iloc[:4]
        yield df.assign(**{"#1": [0.0, 2, 9, 3], "#2": np.array([5, 2, 9, 9]) + rng.random() / 9})

    def also_as_the_least_of_all_shifts(df):
        shifted = [np.roll(df["#1"], shift) for shift in range(len(df))]
        df["#1"] = min(shifted, key=lambda values: np.linalg.norm(values - df["#2"]))
        return df

    def mistake_minimises_the_correlation(df):
        shifted = [np.roll(df["#1"], shift) for shift in range(len(df))]
        df["#1"] = min(shifted, key=lambda values: np.corrcoef(values, df["#2"])[0, 1] ** 2)
        return df
