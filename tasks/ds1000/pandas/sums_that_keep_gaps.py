"""Sums by group, which are missing where any value of the group is."""

import numpy as np
import pandas as pd

from arraygym.suites.ds1000.audit import audit

from .interleaved_keys import interleaved_keys


def sides(rng):
    """No group has a gap, or one has, or both have. The two columns of keys are independent."""
    sizes, places = [4, 5, 6, 7, 6, 8, 4, 9], [[], [0], [1], [6], [2, 3], [], [0, 1, 3], [8]]
    for rows, gaps in zip(sizes, places, strict=True):
        values = rng.integers(-12, 13, rows) / 2
        values[gaps] = np.nan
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
