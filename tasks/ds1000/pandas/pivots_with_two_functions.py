"""A pivot table that aggregates each of two columns by a function of its own."""

import pandas as pd

from arraygym.suites.ds1000.audit import audit

from .interleaved_keys import interleaved_keys


def pivot_inputs(rng):
    for sizes in [[4], [2, 3], [3, 1], [3, 3, 3], [1, 4, 2], [5, 3], [2, 3, 4, 1], [4, 4, 3]]:
        rows = sum(sizes)
        yield pd.DataFrame(
            {
                "A": rng.choice(["one", "two", "three"], rows),
                "B": interleaved_keys(rng, "ABCD", sizes),
                "C": rng.choice(["foo", "bar"], rows),
                "D": rng.normal(size=rows),
                "E": rng.normal(size=rows),
            }
        )


@audit(190, 191)
class SumAndMean:
    """Keys, and two columns of floats without gaps. The groups may differ in size."""

    def cases(rng):
        yield from pivot_inputs(rng)

    def also_by_grouping(df):
        return df.groupby("B").agg(D=("D", "sum"), E=("E", "mean"))


@audit(192)
class SumAndMeanOfFourColumns:
    """Keys, and two columns of floats without gaps. The groups may differ in size."""

    def cases(rng):
        for df in pivot_inputs(rng):
            yield df.drop(columns="C")

    def also_by_grouping(df):
        return df.groupby("B").agg(D=("D", "sum"), E=("E", "mean"))


@audit(193)
class MaximumAndMinimum:
    """Keys, and two columns of floats without gaps. The groups may differ in size."""

    def cases(rng):
        yield from pivot_inputs(rng)

    def also_by_grouping(df):
        return df.groupby("B").agg(D=("D", "max"), E=("E", "min"))
