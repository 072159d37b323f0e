"""A seeded sample of a fifth of the rows, in which one column is set to zero."""

import math

import numpy as np
import pandas as pd

from arraygym.suites.ds1000.audit import audit

ROUNDING = "the question does not say how a fifth of the rows is rounded, and shows two of six"


def orders_of(rng, users):
    values = rng.integers(1, 10, (2, len(users)))
    return pd.DataFrame({"UserId": users, "ProductId": values[0], "Quantity": values[1]})


def orders(rng):
    for case, rows in enumerate([5, 10, 10, 5, 15, 10, 20, 15]):
        df = orders_of(rng, np.sort(rng.integers(1, 5, rows)))
        yield df.set_axis(3 * np.arange(rows) + 2) if case % 3 == 2 else df


def zeroed(df, column, count):
    df.loc[df.sample(count, random_state=0).index, column] = 0
    return df


@audit(127, reason=ROUNDING)
class Quantities:
    """Five or more rows with distinct labels and without zeros."""

    def cases(rng):
        yield from orders(rng)

    def also_by_labels(df):
        return zeroed(df, "Quantity", len(df) // 5)

    def sound_to_the_nearest(df):
        return zeroed(df, "Quantity", round(len(df) / 5))

    def sound_rounded_up(df):
        return zeroed(df, "Quantity", math.ceil(len(df) / 5))


@audit(128, reason=ROUNDING)
class Products:
    """Five or more rows with distinct labels and without zeros."""

    def cases(rng):
        yield from orders(rng)

    def also_by_labels(df):
        return zeroed(df, "ProductId", len(df) // 5)

    def sound_to_the_nearest(df):
        return zeroed(df, "ProductId", round(len(df) / 5))

    def sound_rounded_up(df):
        return zeroed(df, "ProductId", math.ceil(len(df) / 5))


@audit(129)
class QuantitiesOfEachUser:
    """Rows in order of their users, without zeros. Each user has a multiple of five rows."""

    def cases(rng):
        for sizes in [[5], [10], [5, 5], [5, 10], [10, 5], [15, 5], [5, 5, 5, 5], [5, 10, 5]]:
            users = np.sort(rng.choice(np.arange(1, 9), len(sizes), replace=False))
            yield orders_of(rng, np.repeat(users, sizes))

    def also_user_by_user(df):
        for _, rows in df.groupby("UserId"):
            df.loc[rows.sample(frac=0.2, random_state=0).index, "Quantity"] = 0
        return df

    def mistake_one_row_each(df):
        for _, rows in df.groupby("UserId"):
            df.loc[rows.sample(1, random_state=0).index, "Quantity"] = 0
        return df
