"""Z-scores, outliers and rolling rank correlations of a table."""

import numpy as np
import pandas as pd
from scipy import stats

from arraygym.suites.ds1000.audit import audit

FIXED_LABELS = "the reference spells out the example's labels"


def probe_tables(rng):
    """The labels are sorted. No row is constant, and a column only where it holds zeros."""
    for rows, columns in [(3, 3), (2, 4), (5, 3), (4, 4), (6, 2), (3, 5), (8, 3), (4, 3)]:
        values = rng.permutation(200)[: rows * columns].reshape(rows, columns) + 1
        numbers = np.sort(rng.choice(9000, rows, replace=False)) + 1410000
        labels = pd.Index([f"{n}_at Gene{n % 97}" for n in numbers], name="probegenes")
        table = pd.DataFrame(values, labels, [f"sample{i + 1}" for i in range(columns)])
        table["sample2"] = 0.0 if rows == 4 else rng.normal(0, 30, rows)
        yield table


def shuffled_probe_tables(rng):
    for table in probe_tables(rng):
        yield table.take(rng.permutation(len(table)))


@audit(777)
class RowScores:
    """Labelled rows of two or more numbers that are not all equal, in any order."""

    def cases(rng):
        yield from shuffled_probe_tables(rng)

    def also_by_pandas(df):
        return df.sub(df.mean(axis=1), axis=0).div(df.std(axis=1, ddof=0), axis=0)


@audit(778)
class ColumnScores:
    """Two or more labelled rows of numbers, in any order. A column of zeros has no z-scores."""

    def cases(rng):
        yield from shuffled_probe_tables(rng)

    def also_by_pandas(df):
        return (df - df.mean()) / df.std(ddof=0)

    def mistake_takes_the_sample_deviation(df):
        return (df - df.mean()) / df.std()


def interleaved(df, scores):
    index = pd.MultiIndex.from_product([df.index, ["data", "zscore"]])
    return pd.DataFrame(np.hstack([df, scores]).reshape(len(index), -1), index, df.columns)


@audit(779, reason=FIXED_LABELS)
class RowScoresBesideTheData:
    """Rows of two or more numbers that are not all equal, under distinct and sorted labels."""

    def cases(rng):
        yield from probe_tables(rng)

    def reference(df):
        return interleaved(df, stats.zscore(df.to_numpy(), axis=1))

    def also_by_joining(df):
        scores = df.sub(df.mean(axis=1), axis=0).div(df.std(axis=1, ddof=0), axis=0)
        return pd.concat({"data": df, "zscore": scores}).swaplevel().sort_index()


@audit(780, reason=f"{FIXED_LABELS}, and the checker demands no rounding")
class ColumnScoresBesideTheData:
    """Two or more rows under distinct and sorted labels. A column of zeros has no z-scores."""

    def cases(rng):
        yield from probe_tables(rng)

    def reference(df):
        return interleaved(df, stats.zscore(df.to_numpy())).round(3)

    def also_by_joining(df):
        scores = (df - df.mean()) / df.std(ddof=0)
        return pd.concat({"data": df, "zscore": scores}).swaplevel().sort_index().round(3)

    def mistake_does_not_round(df):
        return interleaved(df, stats.zscore(df.to_numpy()))


@audit(755, atol=1e-3)
class RollingKendall:
    """Three or more rows of the columns A, B and C, with or without ties, under a rising index."""

    def cases(rng):
        for rows, top in [(3, 50), (4, 4), (5, 50), (6, 3), (7, 5), (5, 9), (6, 50), (8, 4)]:
            index = {4: range(4), 7: range(10, 80, 10)}.get(rows, range(1, rows + 1))
            yield pd.DataFrame(rng.integers(0, top, (rows, 3)), list(index), list("ABC"))

    def also_from_the_signs(df):
        for pair in ["AB", "AC", "BC"]:
            windows = np.lib.stride_tricks.sliding_window_view(df[list(pair)], 3, axis=0)
            first, second = np.sign(windows - np.roll(windows, 1, axis=2)).swapaxes(0, 1)
            untied = np.count_nonzero(first, axis=1) * np.count_nonzero(second, axis=1)
            df[pair] = [np.nan, np.nan, *((first * second).sum(axis=1) / np.sqrt(untied))]
        return df


@audit(816)
class WithoutOutliers:
    """The example's columns. Any of the numeric ones may have a value that is far out."""

    def cases(rng):
        # In deviations of the other values. Among 50, a z-score of 3 takes about 3.3 of them.
        far = [(0, 0, 0), (3.6, 0, 0), (0, -3.6, 0), (0, 0, 3.6), (-3.1, 3.1, -3.1), (9, 6, -7)]
        for distances in [*far, (-5, 3.1, 0), (3.1, 8, -3.6)]:
            numbers = rng.random((50, 3)) ** 1.7 * [-400, 1, 100]
            for column, row in enumerate(rng.choice(50, 3, replace=False)):
                others = np.delete(numbers[:, column], row)
                numbers[row, column] = others.mean() + distances[column] * others.std()
            table = pd.DataFrame(numbers, columns=["NUM1", "NUM2", "NUM3"]).astype({"NUM3": int})
            for name in ["CAT1", "CAT2", "CAT3"]:
                table[name] = rng.choice(list("ABCDEF"), 50).tolist()
            yield table

    def also_by_pandas(df):
        numbers = df.select_dtypes("number")
        return df[((numbers - numbers.mean()).abs() < 3 * numbers.std(ddof=0)).all(axis=1)]

    def mistake_keeps_low_outliers(df):
        return df[(stats.zscore(df.select_dtypes("number")) < 3).all(axis=1)]
