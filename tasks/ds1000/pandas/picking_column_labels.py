"""Picking columns by their label or by how two rows compare, and renaming one of them."""

import numpy as np
import pandas as pd

from arraygym.suites.ds1000.audit import audit

AS_LIST = "the question asks for a list, so no other container passes"
IN_PLACE = "the reference passes inplace to set_axis, which pandas 2 removed"


def labelled_with(rng, words):
    """The word stands at the start, the end or the middle of a label, alone, or broken up."""
    picks = [[0, 1, 2, 3, 4], [1, 4, 5], [3, 2, 6], [0, 3], [4, 5, 3], range(8), [7, 0, 6], [2, 1]]
    for pick, s in zip(picks, words, strict=True):
        labels = [f"{s}-{rng.integers(9)}", f"hey {s}", f"un{s}d", s, "no", f"{s[:2]} {s[2:]}"]
        labels += [s[:-1], s * 2]
        columns = rng.permutation([labels[n] for n in pick]).tolist()
        yield pd.DataFrame(rng.integers(0, 50, (rng.integers(2, 6), len(pick))), columns=columns), s


def longer_labels(df, s):
    return df.filter(like=s).drop(columns=s, errors="ignore")


@audit(248, container="list", reason=AS_LIST)
class LabelsThatContain:
    """Distinct labels in small letters, and a word that any number of them contain or equal."""

    def cases(rng):
        yield from labelled_with(rng, ["spike"] * 5 + ["peak", "dip", "wave"])

    def also_with_filter(df, s):
        return list(longer_labels(df, s))


@audit(249)
class ColumnsThatContain:
    """Distinct labels in small letters, and a word that any number of them contain or equal."""

    def cases(rng):
        yield from labelled_with(rng, ["spike"] * 5 + ["peak", "dip", "wave"])

    def also_with_filter(df, s):
        return longer_labels(df, s)


@audit(250)
class ColumnsThatContainRenumbered:
    """Distinct labels in small letters, any number of which contain or equal "spike"."""

    def cases(rng):
        yield from labelled_with(rng, ["spike"] * 8)

    def also_with_filter(df, s):
        found = longer_labels(df, s)
        return found.rename(columns={old: f"{s}{n}" for n, old in enumerate(found, 1)})


def two_rows_with_gaps(rng):
    """Rows 0 and 8 are made of these pairs, of which the first three are alike."""
    gap = np.nan
    pairs = [(gap, gap), (0, 0), (7, 7), (gap, 0), (0, gap), (gap, -1), (3, gap), (2, 9), (5.5, 5)]
    picks = [range(9), range(9), [0, 1, 2], [3, 4, 6, 7, 8], *rng.integers(0, 9, (4, 10))]
    for i, pick in enumerate(picks):
        values = rng.integers(0, 20, ([10, 9, 12][i % 3], len(pick))).astype(float)
        values[rng.random(values.shape) < 0.4] = gap
        values[[0, 8]] = np.array(pairs)[rng.permutation(pick)].T * rng.integers(1, 3)
        yield pd.DataFrame(values).add_prefix("c")


def differs(df):
    return df.loc[[0, 8]].nunique(dropna=False) > 1


@audit(264)
class WhereRowsDiffer:
    """Nine or more numbered rows of floats with gaps. Rows 0 and 8 differ anywhere or nowhere."""

    def cases(rng):
        yield from two_rows_with_gaps(rng)

    def also_by_counting_values(df):
        return df.columns[differs(df)]

    def mistake_fills_with_zero(df):
        return df.columns[df.loc[0].fillna(0) != df.loc[8].fillna(0)]


@audit(265)
class WhereRowsAgree:
    """Nine or more numbered rows of floats with gaps. Rows 0 and 8 agree anywhere or nowhere."""

    def cases(rng):
        yield from two_rows_with_gaps(rng)

    def also_by_counting_values(df):
        return df.columns[~differs(df)]


@audit(266, container="list", reason=AS_LIST)
class WhereRowsDifferAsList:
    """Nine or more numbered rows of floats with gaps. Rows 0 and 8 differ anywhere or nowhere."""

    def cases(rng):
        yield from two_rows_with_gaps(rng)

    def also_by_counting_values(df):
        return list(df.columns[differs(df)])


@audit(267, container="list", reason="the checker accepts empty pairs, and an array for the list")
class PairsThatDiffer:
    """Nine or more numbered rows of floats with gaps. Rows 0 and 8 differ anywhere or nowhere."""

    def cases(rng):
        yield from two_rows_with_gaps(rng)

    def also_by_counting_values(df):
        return [tuple(df.loc[[0, 8], name]) for name in df.columns[differs(df)]]


def repeated_labels(rng):
    for i, labels in enumerate(["AA", "ABCA", "BBAB", "XYZ", "K", "CCCCC", "ABAB", "BAAC"]):
        shape = rng.integers(2, 6), len(labels)
        values = rng.normal(size=shape) if i % 3 == 2 else rng.integers(0, 50, shape)
        yield pd.DataFrame(values, columns=list(labels))


@audit(282, reason=IN_PLACE)
class RenameLast:
    """One or more columns of numbers, whose labels may repeat."""

    def cases(rng):
        yield from repeated_labels(rng)

    def reference(df):
        return df.set_axis(df.columns[:-1].append(pd.Index(["Test"])), axis=1)

    def also_by_adding_it_anew(df):
        return df.iloc[:, :-1].assign(Test=df.iloc[:, -1])


@audit(283, reason=IN_PLACE)
class RenameFirst:
    """One or more columns of numbers, whose labels may repeat."""

    def cases(rng):
        yield from repeated_labels(rng)

    def reference(df):
        return df.set_axis(df.columns[1:].insert(0, "Test"), axis=1)

    def also_by_adding_it_anew(df):
        return pd.concat([df.iloc[:, 0].rename("Test"), df.iloc[:, 1:]], axis=1)
