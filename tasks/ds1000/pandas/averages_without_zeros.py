"""Running averages along each row, which pass over zeros."""

import numpy as np
import pandas as pd

from arraygym.suites.ds1000.audit import audit

FLOATS_IN_INTEGERS = "the reference writes floats into integer columns, which pandas 3 refuses"


def yearly_amounts(rng):
    """The first case has zeros at either end, nothing but zeros, and no zero."""
    patterns = [np.array([[0, 0, 1, 1, 0, 1], [1, 1, 0, 1, 0, 0], [0] * 6, [1] * 6])]
    shapes = [(3, 6), (5, 6), (1, 6), (4, 2), (3, 8), (4, 4), (3, 6)]
    patterns += [rng.random(shape) < 0.65 for shape in shapes]
    for i, pattern in enumerate(patterns):
        amounts = pattern * rng.integers(1, 12, pattern.shape)
        first = 2001 if i < 4 else rng.integers(1990, 2020)
        years = [str(first + n) for n in range(pattern.shape[1])]
        df = pd.DataFrame(amounts / 8 if i in (2, 7) else amounts, columns=years)
        df.insert(0, "Name", [f"Name{n}" for n in rng.permutation(len(df)) + 1])
        yield df


def halfway_to_each(amounts):
    averages, last = [], 0
    for amount in amounts:
        if amount:
            last = (last + amount) / 2 if last else amount
        averages.append(last)
    return averages


def years_as_rows(df):
    """Zeros become gaps."""
    return df.set_index("Name").T.replace(0, np.nan)


@audit(202, 204, reason=FLOATS_IN_INTEGERS)
class HalfwayForwards:
    """Names and years of amounts from 0. As shown, each is averaged with the average before it."""

    def cases(rng):
        yield from yearly_amounts(rng)

    def reference(df):
        averages = years_as_rows(df).ewm(alpha=0.5, adjust=False, ignore_na=True).mean()
        return averages.fillna(0).T.reset_index()

    def also_row_by_row(df):
        rows = [[name, *halfway_to_each(amounts)] for name, *amounts in df.to_numpy()]
        return pd.DataFrame(rows, columns=df.columns)

    def mistake_takes_the_plain_mean(df):
        return years_as_rows(df).expanding().mean().fillna(0).T.reset_index()


@audit(203, reason=FLOATS_IN_INTEGERS)
class HalfwayBackwards:
    """Names and years of amounts from 0. As shown, each is averaged with the average after it."""

    def cases(rng):
        yield from yearly_amounts(rng)

    def reference(df):
        averages = years_as_rows(df)[::-1].ewm(alpha=0.5, adjust=False, ignore_na=True).mean()
        return averages[::-1].fillna(0).T.reset_index()

    def also_row_by_row(df):
        rows = [[name, *halfway_to_each(amounts[::-1])[::-1]] for name, *amounts in df.to_numpy()]
        return pd.DataFrame(rows, columns=df.columns)


@audit(205, reason=FLOATS_IN_INTEGERS)
class MeanBackwards:
    """A column of names, and any years with amounts from 0. A row may have only zeros."""

    def cases(rng):
        yield from yearly_amounts(rng)

    def reference(df):
        return years_as_rows(df)[::-1].expanding().mean()[::-1].fillna(0).T.reset_index()

    def also_from_sums_and_counts(df):
        backwards = df[df.columns[:0:-1]]
        means = backwards.cumsum(axis=1) / backwards.ne(0).cumsum(axis=1)
        return df.assign(**means.fillna(0))
