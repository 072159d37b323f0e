"""Lists of labels, which become one column of zeros and ones for each label."""

import numpy as np
import pandas as pd

from arraygym.suites.ds1000.audit import audit

FRUITS = ["Apple", "Orange", "Banana", "Grape", "Pineapple", "Blood Orange", "Kiwi", "Fig"]
SWAPPED = "the checker also accepts the encoding with 0 and 1 swapped"
TWO_ORDERS = "the example's columns are both sorted and in order of appearance"
EXAMPLE = "features = [['f1', 'f2', 'f3'], ['f2', 'f4', 'f5', 'f6'], ['f1', 'f2']]"


def baskets(rng, widths):
    """Some labels contain others, and some rows are alike in all but their list."""
    for rows in range(3, 11):
        width = widths[rows % len(widths)]
        df = pd.DataFrame({"Col1": rng.choice(list("ABCD"), rows)})
        for number in range(2, width):
            df[f"Col{number}"] = rng.choice([2.5, 11.0, 33.0, 42.0], rows)
        df[f"Col{width}"] = [
            rng.choice(FRUITS[:rows], rng.integers(1, 4), replace=False).tolist()
            for _ in range(rows)
        ]
        yield df


@audit(821, 822, ignore=["column_order"], reason=SWAPPED)
class ThirdColumnEncoded:
    """Three columns and the default index. `Col3` holds lists of one or more distinct names."""

    def cases(rng):
        yield from baskets(rng, [3])

    def also_through_text(df):
        return df.drop(columns="Col3").join(df["Col3"].str.join("|").str.get_dummies())


@audit(823, ignore=["column_order"], reason=SWAPPED)
class FourthColumnEncoded:
    """Four columns and the default index. `Col4` holds lists of one or more distinct names."""

    def cases(rng):
        yield from baskets(rng, [4])

    def also_through_text(df):
        return df.drop(columns="Col4").join(df["Col4"].str.join("|").str.get_dummies())


@audit(824, ignore=["column_order"], reason=SWAPPED)
class LastColumnEncoded:
    """Three to five columns and the default index. The last holds lists of distinct names."""

    def cases(rng):
        yield from baskets(rng, [3, 4, 5])

    def also_through_text(df):
        return df.iloc[:, :-1].join(df.iloc[:, -1].str.join("|").str.get_dummies())


@audit(825, ignore=["column_order"], reason=SWAPPED)
class LastColumnEncodedByAbsence:
    """Three to five columns and the default index. The last holds lists of distinct names."""

    def cases(rng):
        yield from baskets(rng, [3, 4, 5])

    def also_through_text(df):
        return df.iloc[:, :-1].join(1 - df.iloc[:, -1].str.join("|").str.get_dummies())

    def mistake_marks_presence(df):
        return df.iloc[:, :-1].join(df.iloc[:, -1].str.join("|").str.get_dummies())


def feature_lists(rng, letter):
    """Every number up to the highest occurs, and none has two digits."""
    for count in range(2, 10):
        present = rng.random((int(rng.integers(3, 8)), count)) < 0.35
        present[rng.integers(0, len(present), count), np.arange(count)] = True
        present[np.arange(len(present)), rng.integers(0, count, len(present))] = True
        yield [[f"{letter}{i + 1}" for i in np.flatnonzero(row)] for row in present]


@audit(875, 878, reason=TWO_ORDERS, more_setup=EXAMPLE)
class FeaturesPresent:
    """Lists of one or more distinct names, from `f1` up to at most `f9`, with none skipped."""

    def cases(rng):
        yield from feature_lists(rng, "f")

    def also_by_membership(features):
        return np.array([np.isin(np.unique(np.concatenate(features)), row) for row in features])

    def sound_in_order_of_appearance(features):
        return np.array([np.isin(pd.unique(np.concatenate(features)), row) for row in features])


@audit(877, reason=TWO_ORDERS, more_setup=EXAMPLE)
class FeaturesAbsent:
    """Lists of one or more distinct names, from `f1` up to at most `f9`, with none skipped."""

    def cases(rng):
        yield from feature_lists(rng, "f")

    def also_by_membership(features):
        return np.array([~np.isin(np.unique(np.concatenate(features)), row) for row in features])

    def sound_in_order_of_appearance(features):
        return np.array([~np.isin(pd.unique(np.concatenate(features)), row) for row in features])


@audit(
    876,
    more_setup="f = [['t1'], ['t2', 't5', 't7'], ['t1', 't2', 't3', 't4', 't5'], "
    "['t4', 't5', 't6']]",
)
class SortedFeaturesPresent:
    """Lists of one or more distinct names, from `t1` up to at most `t9`, with none skipped."""

    def cases(rng):
        yield from feature_lists(rng, "t")

    def also_by_membership(f):
        return np.array([np.isin(np.unique(np.concatenate(f)), row) for row in f])


@audit(879)
class SortedFeaturesAbsent:
    """Lists of one or more distinct names, from `t1` up to at most `t9`, with none skipped."""

    def cases(rng):
        yield from feature_lists(rng, "t")

    def also_by_membership(features):
        return np.array([~np.isin(np.unique(np.concatenate(features)), row) for row in features])
