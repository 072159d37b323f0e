"""All rows whose count is the largest, or the smallest, of their group."""

import numpy as np
import pandas as pd

from arraygym.suites.ds1000.audit import audit

ANY_ORDER = "the checker demands the table's order of rows, and that of the groups is as good"


def counted_rows(rng, key, other):
    """Groups share either of their two keys, and have ties at the top and at the bottom."""
    for case in range(8):
        first, second = rng.permutation(["MM1", "MM2", "MM3"]), rng.permutation(["S1", "S2", "S3"])
        steps = [[0, 2, 2], [0, 0, 3], [0, 1, 2, 5], [0]]
        rows = []
        for (i, j), group in zip([(0, 0), (0, 1), (1, 0), (2, 2)], rng.permutation(4), strict=True):
            lowest = rng.integers(0, 9)
            rows += [
                [str(first[i]), str(second[j]), str(rng.choice(["a", "pq", "xyz"])), lowest + step]
                for step in steps[group]
            ]
        df = pd.DataFrame(rows, columns=["Sp", key, other, "count"])
        df = df.take(rng.permutation(len(df))) if case % 2 else df.sort_values(["Sp", key])
        yield df.set_axis(np.arange(len(df)) + (4 if case % 3 == 2 else 0))


@audit(135, 136, 177, 178, ignore=["order"], reason=ANY_ORDER)
class Largest:
    """Rows without gaps, in any order and with distinct labels. A group may have ties."""

    def cases(rng):
        yield from counted_rows(rng, "Mt", "Value")

    def also_by_rank(df):
        return df[df.groupby(["Sp", "Mt"])["count"].rank(method="min", ascending=False) == 1]

    def mistake_one_row_each(df):
        return df.loc[df.groupby(["Sp", "Mt"])["count"].idxmax()]


@audit(137, 179, ignore=["order"], reason=ANY_ORDER)
class Smallest:
    """Rows without gaps, in any order and with distinct labels. A group may have ties."""

    def cases(rng):
        yield from counted_rows(rng, "Mt", "Value")

    def also_by_rank(df):
        return df[df.groupby(["Sp", "Mt"])["count"].rank(method="min") == 1]


@audit(138, 180, ignore=["order"], reason=ANY_ORDER)
class LargestByValue:
    """Rows without gaps, in any order and with distinct labels. A group may have ties."""

    def cases(rng):
        yield from counted_rows(rng, "Value", "Mt")

    def also_by_rank(df):
        return df[df.groupby(["Sp", "Value"])["count"].rank(method="min", ascending=False) == 1]

    def mistake_one_row_each(df):
        return df.loc[df.groupby(["Sp", "Value"])["count"].idxmax()]
