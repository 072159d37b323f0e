"""Keeping rows by a range, a threshold or a level of the index, and sorting them stably."""

import numpy as np
import pandas as pd

from arraygym.suites.ds1000.audit import audit

FILTER_ORDER = "the checker demands the order of df, although that of filt is as sound"


def prices_around_the_range(rng):
    columns = [rng.permutation(np.arange(96, 105)), rng.integers(99, 102, 4), [90, 102, 98, 250]]
    columns += [rng.permutation([98.99, 99, 99.01, 100.5, 100.99, 101, 101.01, 98.5, 101.5])]
    columns += [rng.integers(97, 104, 12), rng.uniform(97, 103, 10).round(2), [101, 99, 99, 3]]
    for prices in columns:
        yield pd.DataFrame({"closing_price": prices})
    yield pd.DataFrame({"volume": rng.integers(95, 105, 9), "closing_price": columns[0]})


@audit(217)
class PricesInRange:
    """Prices without gaps, also on and just beside the bounds. There may be other columns."""

    def cases(rng):
        yield from prices_around_the_range(rng)

    def also_with_between(df):
        return df[df["closing_price"].between(99, 101)]


@audit(218)
class PricesOutOfRange:
    """Prices without gaps, also on and just beside the bounds. There may be other columns."""

    def cases(rng):
        yield from prices_around_the_range(rng)

    def also_with_between(df):
        return df[~df["closing_price"].between(99, 101)]


def levels_and_filter(rng):
    """Every other filter has labels that are unsorted, and do not count from 1."""
    flags = [[0, 1, 1], [1, 0, 1], [1, 1, 1], [0, 1, 0, 1], [1, 0, 0, 1], [1, 1, 0], [0, 1]]
    for i, keep in enumerate([*flags, [1, 0, 1, 1]]):
        labels = rng.choice(12, len(keep), replace=False) if i % 2 else 1 + np.arange(len(keep))
        index = pd.MultiIndex.from_product([np.sort(labels)] * 2, names=["a", "b"])
        if i > 2:
            index = index.delete(rng.choice(len(index), len(index) // 4, replace=False))
        df = pd.DataFrame({"c": rng.integers(0, 30, len(index))}, index=index)
        yield df, pd.Series(keep, index=labels, dtype=bool)


@audit(262, ignore=["order"], reason=FILTER_ORDER)
class FilterOnFirstLevel:
    """A sorted index of two integer levels, and a flag for each of their labels, in any order."""

    def cases(rng):
        yield from levels_and_filter(rng)

    def also_with_isin(df, filt):
        return df[df.index.isin(filt.index[filt], level="a")]


@audit(263, ignore=["order"], reason=FILTER_ORDER)
class FilterOnBothLevels:
    """A sorted index of two integer levels, and a flag for each of their labels, in any order."""

    def cases(rng):
        yield from levels_and_filter(rng)

    def also_row_by_row(df, filt):
        return df[[filt[a] and filt[b] for a, b in df.index]]


def experiments(rng):
    """The last two are long, since an unstable sort keeps the ties of a short column in order."""
    grid = [["TGFb", "EGF", "none"], [0.1, 1, 5, 10], [2, 6, 24, 48]]
    index = pd.MultiIndex.from_product(grid, names=["treatment", "dose", "time"])
    for rows, among in [(3, 16), (6, 16), (9, 16), (12, 16), (8, 48), (12, 48), (30, 48), (40, 48)]:
        values = rng.choice(rng.normal(0, 0.15, 4).round(6), rows)
        yield pd.DataFrame({"VIM": values}, index=index[rng.permutation(among)[:rows]])


@audit(276, reason="the reference sorts equal times by the other levels, and must keep their order")
class StablyByTime:
    """Distinct triples of treatment, dose and time in any order, many of which share a time."""

    def cases(rng):
        yield from experiments(rng)

    def reference(df):
        return df.sort_values("time", kind="stable")

    def also_time_by_time(df):
        return pd.concat([rows for _, rows in df.groupby(level="time")])

    def mistake_sorts_all_levels(df):
        return df.sort_index(level="time")


@audit(277, reason="the reference's sort is not stable, although ties must keep their order")
class StablyByValue:
    """Distinct triples of treatment, dose and time in any order, many of which share a value."""

    def cases(rng):
        yield from experiments(rng)

    def reference(df):
        return df.sort_values("VIM", kind="stable")

    def also_value_by_value(df):
        return pd.concat([rows for _, rows in df.groupby("VIM")])

    def mistake_sorts_unstably(df):
        return df.sort_values("VIM")


def correlations(rng):
    """Products of loadings. Beside the diagonal they give 1, exactly 0.3, and equal values."""
    loadings = [[1, 0.3, 1, -0.8, 0.301], [0.9, 0.8], [1, 0.299, 0.7, 0.7], [0.9, 0.8, 0.7, 0.6]]
    loadings += [[0.95, 0.6, *rng.uniform(-1, 1, size)] for size in [1, 3, 3, 4]]
    for loading in map(rng.permutation, loadings):
        corr = np.outer(loading, loading)
        np.fill_diagonal(corr, 1)
        yield pd.DataFrame(corr)


def strong_pairs(corr):
    pairs = [(i, j) for i in corr.index for j in corr.columns if i < j]
    return pd.Series({pair: corr.loc[pair] for pair in pairs if corr.loc[pair] > 0.3})


@audit(
    280,
    reason="the question shows the names of the levels, so these are compared too",
    note="The labels, their names and the order of the rows are as shown.",
)
class StrongPairsAsFrame:
    """A correlation matrix with numbered labels, in which at least one pair is above 0.3."""

    def cases(rng):
        yield from correlations(rng)

    def probe(result):
        return {"table": result, "names of the levels": list(result.index.names)}

    def also_pair_by_pair(corr):
        pairs = strong_pairs(corr).rename_axis(["Col1", "Col2"])
        return pairs.to_frame("Pearson Correlation Coefficient")


@audit(281)
class StrongPairsAsSeries:
    """A correlation matrix with numbered labels, in which at least one pair is above 0.3."""

    def cases(rng):
        yield from correlations(rng)

    def also_pair_by_pair(corr):
        return strong_pairs(corr)

    def mistake_drops_every_one(corr):
        pairs = strong_pairs(corr)
        return pairs[pairs < 1]
