"""Rows and columns that are removed or cleared for their sum or their maximum."""

import numpy as np
import pandas as pd

from arraygym.suites.ds1000.audit import audit


def lettered(values):
    return pd.DataFrame(values, columns=list("ABCDEF")[: values.shape[1]])


def shuffled_both_ways(rng, values):
    return lettered(rng.permutation(rng.permutation(values), axis=1))


def maxima_around_two(rng):
    """Some row and some column has a 2 beside a 3, and some has nothing above 1."""
    for case, shape in enumerate([(4, 4), (5, 4), (4, 5), (5, 5), (6, 4), (5, 6), (7, 4), (6, 6)]):
        values = rng.integers(0, 2, shape)
        values[0, :] = values[:, 0] = 1
        values[1, 1] = 2 if case else 1
        if case % 2:
            values[2, 2:4] = values[2:4, 2] = 3, 2
        elif case > 4:
            values[2, 3] = 2
        yield shuffled_both_ways(rng, values)


@audit(169)
class OnlyZeros:
    """Whole numbers that are not negative, so that only zeros sum to 0. Not all are zero."""

    def cases(rng):
        for rows, columns in [(0, 0), (1, 0), (0, 1), (1, 1), (2, 1), (1, 2), (2, 2), (3, 1)]:
            values = rng.integers(0, 4, (rng.integers(3, 6), rng.integers(3, 5)))
            values[0, :] = values[:, 0] = 0
            values[0, 0] = values[1, 1] = 1
            yield shuffled_both_ways(rng, np.pad(values, [(0, rows), (0, columns)]))

    def also_by_any(df):
        return df.loc[df.any(axis=1), df.any()]


@audit(
    170,
    reason="the question does not say whether the second sums are taken before or after the "
    "first removal",
)
class SumsOfZero:
    """Whole numbers of either sign."""

    def cases(rng):
        for case in range(8):
            # Beside a row and a column that cancel, others sum to 1 and to -1.
            values = rng.integers(-3, 4, (rng.integers(5, 8), 5))
            values[:3, -1] -= values[:3].sum(axis=1) - [0 if case else 2, 1, -1]
            values[-1, :3] -= values[:, :3].sum(axis=0) - [0 if case != 1 else 2, 1, -1]
            if case % 2:
                values = np.pad(values, [(0, 1), (0, 1)])
            yield shuffled_both_ways(rng, values)

    def also_by_dropping(df):
        return df.drop(index=df.index[df.sum(axis=1) == 0], columns=df.columns[df.sum() == 0])

    def sound_rows_first(df):
        rest = df[df.sum(axis=1) != 0]
        return rest.loc[:, rest.sum() != 0]

    def sound_columns_first(df):
        rest = df.loc[:, df.sum() != 0]
        return rest[rest.sum(axis=1) != 0]

    def mistake_only_zeros(df):
        return df.loc[df.any(axis=1), df.any()]


@audit(171)
class RemovedForAMaximumOfTwo:
    """Whole numbers from 0 to 3. As the question shows, both maxima are those of the input."""

    def cases(rng):
        yield from maxima_around_two(rng)

    def also_by_dropping(df):
        return df.drop(index=df.index[df.max(axis=1) == 2], columns=df.columns[df.max() == 2])

    def mistake_any_two(df):
        return df.loc[(df != 2).all(axis=1), (df != 2).all()]


@audit(172)
class ClearedForAMaximumOfTwo:
    """Whole numbers from 0 to 3. As the question shows, both maxima are those of the input."""

    def cases(rng):
        yield from maxima_around_two(rng)

    def also_by_multiplying(df):
        return df * np.outer(df.max(axis=1) != 2, df.max() != 2)

    def mistake_any_two(df):
        return df * np.outer((df != 2).all(axis=1), (df != 2).all())
