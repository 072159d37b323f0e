"""Rows that are chosen by the size of their values in all columns with one prefix."""

import numpy as np
import pandas as pd

from arraygym.suites.ds1000.audit import audit


def measurements(rng):
    """Most rows are small but for one value, which lies on or beyond either limit."""
    for case, width in enumerate([1, 2, 3, 3, 4, 5, 2, 4]):
        deciding = rng.permutation([0.99, -0.99, 1.0, -1.0, 1.01, -1.01, 2.6, -3.4])
        values = rng.integers(-95, 96, (9, width)) / 100
        values[np.arange(8), rng.permutation(8) % width] = deciding
        values[8] = rng.choice([-1.7, 1.4], width)
        df = pd.DataFrame(
            {
                "A_Name": [letter * 2 for letter in rng.permutation(list("ABCDEFGHJ"))],
                "B_Detail": [f"{letter}1" for letter in rng.choice(list("KLMXYZ"), 9)],
            }
        )
        letters = sorted(rng.choice(list("ABCDEFGHN"), width, replace=False))
        df[[f"Value_{letter}" for letter in letters]] = rng.permutation(values)
        if case % 3 == 2:
            df["C_Total"] = rng.integers(2, 40, 9)
        yield df


@audit(97)
class AllBelowOne:
    """One or more columns of numbers with the prefix, without gaps, beside any other columns."""

    def cases(rng):
        yield from measurements(rng)

    def also_by_the_largest(df):
        values = df.loc[:, df.columns.str.startswith("Value")]
        return df[values.abs().max(axis=1) < 1]

    def mistake_takes_every_number(df):
        return df[(df.select_dtypes("number").abs() < 1).all(axis=1)]


@audit(98)
class AnyAboveOne:
    """One or more columns of numbers with the prefix, without gaps, beside any other columns."""

    def cases(rng):
        yield from measurements(rng)

    def also_by_the_largest(df):
        values = df.loc[:, df.columns.str.startswith("Value")]
        return df[values.abs().max(axis=1) > 1]


@audit(99)
class AnyAboveOneWithoutThePrefix:
    """One or more columns of numbers with the prefix, without gaps, beside any other columns."""

    def cases(rng):
        yield from measurements(rng)

    def also_by_the_largest(df):
        values = df.loc[:, df.columns.str.startswith("Value")]
        kept = df[values.abs().max(axis=1) > 1]
        return kept.rename(columns=lambda name: name.removeprefix("Value_"))
