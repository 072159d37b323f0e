"""Rows that are taken or dropped by a list of labels or of values."""

import numpy as np
import pandas as pd

from arraygym.suites.ds1000.audit import audit

SEPARATOR = [("delim_whitespace=True", r"sep=r'\s+'")]
REMOVED = "the set-up uses delim_whitespace, which pandas 3 removed"
EITHER_ORDER = f"{REMOVED}, and the rows may come in the order of the list or of the table"
AS_SHOWN = "the question shows the columns in another order than the set-up has"


def markers(rng):
    """A table, and some of its labels in another order. One label begins with another."""
    for rows, wanted in [(3, 1), (4, 2), (5, 3), (5, 4), (6, 3), (7, 2), (8, 5), (9, 4)]:
        positions = np.sort([1, 12, *rng.choice(np.arange(13, 99), rows - 2, replace=False)])
        positions = rng.permutation(positions) if rows % 2 else positions
        df = pd.DataFrame(
            {
                "alleles": rng.choice(["A/C", "G/T", "T/A"], rows),
                "chrom": rng.integers(0, 3, rows),
                "pos": positions,
                "strand": rng.choice(["+", "-"], rows),
                **dict.fromkeys(["assembly#", "center", "protLSID", "assayLSID"], np.nan),
            },
            index=pd.Index([f"TP{position}" for position in positions], name="rs"),
        )
        yield df, rng.choice(df.index.tolist(), wanted, replace=False).tolist()


def categories_and_filters(rng):
    names = ["Foo", "Bar", "Cho", "Foobar", "foo", "Joe's"]
    filters = [["Foo"], ["Bar", "Cho"], ["Joe's", "Foo"], ["Baz", "Bar"], ["Cho", "Cho"], ["Baz"]]
    for filter_list in [*filters, ["Foobar", "Cho", "Bar"], rng.permutation(names)[:3].tolist()]:
        column = rng.permutation([*names, *rng.choice(names, 3)])
        yield pd.DataFrame({"Category": column, "Index": np.arange(9) + 1}), filter_list


@audit(117, patch=SEPARATOR, reason=EITHER_ORDER)
class NamedRows:
    """A table with distinct labels, and a list of some of them, each once and in any order."""

    def cases(rng):
        yield from markers(rng)

    def also_by_reindexing(df, test):
        return df.reindex(test)

    def sound_in_the_order_of_the_table(df, test):
        return df[df.index.isin(test)]


@audit(118, patch=SEPARATOR, reason=EITHER_ORDER)
class NamedRowsOfThreeColumns:
    """A table with distinct labels, and a list of some of them, each once and in any order."""

    def cases(rng):
        for df, test in markers(rng):
            yield df.iloc[:, :3].set_axis(["alias", "chrome", "poston"], axis=1), test

    def also_by_reindexing(df, test):
        return df.reindex(test)

    def sound_in_the_order_of_the_table(df, test):
        return df[df.index.isin(test)]


@audit(119, patch=SEPARATOR, reason=REMOVED)
class WithoutTheNamedRows:
    """A table with distinct labels, and a list of some of them, each once and in any order."""

    def cases(rng):
        yield from markers(rng)

    def also_by_a_mask(df, test):
        return df[~df.index.isin(test)]


@audit(
    120,
    patch=SEPARATOR,
    reason="the reference ignores the order of the list, and the inputs are read with "
    "delim_whitespace, which pandas 3 removed",
)
class EachNamedRowOnce:
    """A table with distinct labels, and a list of some of them, in any order and with repeats."""

    def cases(rng):
        for df, test in markers(rng):
            if len(df) % 2:  # Two rows that differ only in their labels.
                df.loc[test[-1]] = df.loc[test[0]]
            yield df, [*test, *test[: len(df) % 3]]

    def reference(df, test):
        return df.loc[list(dict.fromkeys(test))]

    def also_by_dropping_repeats(df, test):
        taken = df.loc[test]
        return taken[~taken.index.duplicated()]

    def mistake_in_the_order_of_the_table(df, test):
        return df[df.index.isin(test)]

    def mistake_drops_equal_values(df, test):
        return df.loc[test].drop_duplicates()


@audit(139, ignore=["column_order"], reason=AS_SHOWN)
class CategoryInTheList:
    """Any categories, and a list of one or more, which may repeat or be absent from the table."""

    def cases(rng):
        yield from categories_and_filters(rng)

    def also_by_a_mask(df, filter_list):
        return df[df["Category"].isin(filter_list)]


@audit(140, ignore=["column_order"], reason=AS_SHOWN)
class CategoryNotInTheList:
    """Any categories, and a list of one or more, which may repeat or be absent from the table."""

    def cases(rng):
        yield from categories_and_filters(rng)

    def also_by_a_mask(df, filter_list):
        return df[~df["Category"].isin(filter_list)]
