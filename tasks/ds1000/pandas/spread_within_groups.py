"""The mean and deviation of each group, and values that are scaled within theirs."""

import statistics

import numpy as np
import pandas as pd

from arraygym.suites.ds1000.audit import audit

from .interleaved_keys import interleaved_keys

OTHER_DDOF = "on pandas 3, the reference divides by n, and the deviations that are shown by n - 1"


def grouped_numbers(rng):
    for sizes in [[3], [2, 2], [3, 4], [2, 3, 4], [5, 2], [3, 3, 3], [2, 2, 3, 4], [6, 4]]:
        labels = np.sort(rng.choice(12, len(sizes), replace=False))
        keys = np.array(interleaved_keys(rng, labels, sizes))
        values = np.zeros(len(keys), dtype=int)
        for label in labels:
            steps = [0, *rng.integers(1, 7, (keys == label).sum() - 1)]
            values[keys == label] = rng.integers(-20, 50) + rng.permutation(steps)
        yield pd.DataFrame({"a": keys, "b": values})


def means_and_deviations(df, key, column):
    groups = {label: values.tolist() for label, values in df.groupby(key)[column]}
    rows = [(statistics.mean(values), statistics.stdev(values)) for values in groups.values()]
    return pd.DataFrame(rows, index=list(groups), columns=["mean", "std"])


@audit(166, reason=OTHER_DDOF)
class OfTheSecondColumn:
    """Whole numbers without gaps, in groups of two or more rows that may be mixed."""

    def cases(rng):
        yield from grouped_numbers(rng)

    def reference(df):
        return df.groupby("a")["b"].agg(["mean", "std"])

    def also_through_python(df):
        return means_and_deviations(df, "a", "b")


@audit(167, reason=OTHER_DDOF)
class OfTheFirstColumn:
    """Whole numbers without gaps, in groups of two or more rows that may be mixed."""

    def cases(rng):
        for df in grouped_numbers(rng):
            yield pd.DataFrame({"a": df["b"], "b": df["a"]})

    def reference(df):
        return df.groupby("b")["a"].agg(["mean", "std"])

    def also_through_python(df):
        return means_and_deviations(df, "b", "a")


@audit(168)
class SoftmaxAndMinMax:
    """Small whole numbers without gaps, in groups that may be mixed. No group is constant."""

    def cases(rng):
        yield from grouped_numbers(rng)

    def also_by_transforms(df):
        groups = df.groupby("a")["b"]
        df["softmax"] = groups.transform(lambda b: np.exp(b) / np.exp(b).sum())
        df["min-max"] = groups.transform(lambda b: (b - b.min()) / (b.max() - b.min()))
        return df
