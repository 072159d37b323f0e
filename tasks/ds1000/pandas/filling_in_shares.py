"""Filling the gaps of a binary column with several values, each in its share."""

import numpy as np
import pandas as pd

from arraygym.suites.ds1000.audit import audit


def binary_with_gaps(rng, counts):
    """`counts` holds how many zeros, ones and gaps each case has. The first is not shuffled."""
    for i, count in enumerate(counts):
        values = np.repeat([0, 1, np.nan], count)
        yield pd.DataFrame({"Column_x": rng.permutation(values) if i else values})


def any_shares(rng):
    counts = [(*rng.integers(1, 4, 2), gaps) for gaps in [5, 0, 1, 2, 3, 4, 6, 7, 10, 13]]
    return binary_with_gaps(rng, counts)


@audit(223)
class HalfOfTheGaps:
    """A column of zeros and ones, with any number of gaps anywhere."""

    def cases(rng):
        yield from any_shares(rng)

    def also_by_counting(df):
        gaps = df.isna()
        return df.mask(gaps & (gaps.cumsum() <= gaps.sum() / 2), 0).fillna(1)


@audit(224)
class ThreeSharesOfTheGaps:
    """A column of zeros and ones, with any number of gaps anywhere."""

    def cases(rng):
        yield from any_shares(rng)

    def also_by_repeating(df):
        gaps = df["Column_x"].isna()
        share = int(0.3 * gaps.sum())
        df.loc[gaps, "Column_x"] = np.repeat([0, 0.5, 1], [share, share, gaps.sum() - 2 * share])
        return df


@audit(225)
class HalfOfTheColumn:
    """Zeros, ones and gaps anywhere, where neither value has more than its half of the rows."""

    def cases(rng):
        counts = [(1, 3, 4), (2, 2, 0), (4, 1, 3), (1, 4, 3), (0, 2, 5), (3, 0, 6), (3, 1, 7)]
        yield from binary_with_gaps(rng, [*counts, (2, 3, 7), (2, 2, 1)])

    def also_by_counting(df):
        lacking = len(df) // 2 - df.eq(0).sum()
        gaps = df.isna()
        return df.mask(gaps & (gaps.cumsum() <= lacking), 0).fillna(1)
