"""Sums by group, which are missing where any value of the group is."""

import numpy as np
import pandas as pd

from arraygym.suites.ds1000.audit import audit

from .interleaved_keys import interleaved_keys


def sides(rng):
    """No group has a gap, or one has, or both have. The two columns of keys are independent."""
    for rows, gaps in [(4, 0), (5, 1), (6, 1), (7, 1), (6, 2), (8, 0), (4, 3), (9, 1)]:
        values = rng.integers(-12, 13, rows) / 2
        values[rng.choice(rows, gaps, replace=False)] = np.nan
        keys = {name: interleaved_keys(rng, ["left", "right"], [2, rows - 2]) for name in "lr"}
        yield pd.DataFrame({**keys, "v": values})


def masked_sums(df, key):
    return df.groupby(key)["v"].sum().mask(df["v"].isna().groupby(df[key]).any())


@audit(148)
class ByTheFirstKey:
    """Two columns of keys without gaps, and floats with any number of gaps."""

    def cases(rng):
        yield from sides(rng)

    def also_by_masking(df):
        return masked_sums(df, "l")


@audit(149)
class ByTheSecondKey:
    """Two columns of keys without gaps, and floats with any number of gaps."""

    def cases(rng):
        yield from sides(rng)

    def also_by_masking(df):
        return masked_sums(df, "r")


@audit(150)
class AsAFrame:
    """Two columns of keys without gaps, and floats with any number of gaps."""

    def cases(rng):
        yield from sides(rng)

    def also_by_masking(df):
        return masked_sums(df, "l").reset_index()
