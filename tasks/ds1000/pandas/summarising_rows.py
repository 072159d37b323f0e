"""Sums and means of groups, of listed rows, of rows beyond a limit, and of runs of rows."""

import numpy as np
import pandas as pd

from arraygym.suites.ds1000.audit import audit

COLOURS_AS_NUMBERS = (
    "on pandas 3 the reference treats the colours as numbers, and the checker demands an order of "
    "columns that is not asked for"
)
NO_APPEND = "the reference uses `DataFrame.append`, which pandas 2 removed"
SPURIOUS_BIN = "the reference adds a row of 0 where the last bin is full"


def coloured_groups(rng, names):
    """The groups are mixed, and two of them may have the same colour."""
    for case, (rows, groups) in enumerate(
        [(3, 1), (4, 4), (5, 2), (7, 2), (8, 3), (9, 3), (10, 4), (12, 3)]
    ):
        members = rng.permutation(np.arange(rows) % groups)
        df = pd.DataFrame(
            {
                "group": rng.permutation(list("ABCDE"))[members],
                "group_color": rng.choice(["green", "blue", "red"], groups)[members],
            }
        )
        for place in np.sort(rng.choice(len(names), 1 + (case + 2) % len(names), replace=False)):
            df[names[place]] = rng.normal(5, 9, rows) if place == 3 else rng.integers(-5, 30, rows)
        yield df


def listed_rows_and_columns(rng):
    """One listed column has the largest sum. It may be any of them, and may be negative."""
    for case, (rows, some, width) in enumerate(
        [(3, 1, 2), (4, 4, 3), (5, 3, 5), (6, 2, 2), (7, 4, 3), (8, 3, 4), (10, 5, 3), (12, 6, 4)]
    ):
        values = rng.integers(-9, 10, (rows, 5)) - 20 * (case == 4)
        df = pd.DataFrame(values / 4 if case == 5 else values, columns=list("abcdq"))
        row_list = rng.choice(rows, some, replace=False).tolist()
        column_list = sorted(rng.choice(df.columns, width, replace=False).tolist())
        sums, largest = df.loc[row_list, column_list].sum(), column_list[case % width]
        df.loc[row_list[0], largest] += sums.max() - sums[largest] + 1
        yield df, row_list, column_list


def labelled_values(rng, values):
    labels = pd.Index(sorted(rng.permutation(list("ABCDEFGHIJKL")).tolist()[: len(values)]))
    return pd.DataFrame({"value": rng.permutation(values)}, index=labels.rename("lab"))


def values_around_a_threshold(rng):
    for more in range(8):
        thresh = int(rng.integers(5, 40))
        values = [thresh - 1, thresh, thresh + 1, *rng.integers(1, 2 * thresh, more)]
        yield labelled_values(rng, values + values[: 3 * (more == 2)]), thresh


def single_columns(rng):
    """Every remainder by 3, 4 and 5 occurs."""
    for rows in [3, 4, 5, 6, 7, 8, 10, 11, 12, 14]:
        values = rng.normal(0, 9, rows) if rows == 11 else rng.integers(-9, 40, rows)
        yield pd.DataFrame({"col1": values})


def sums_and_means_in_turn(column):
    bins = []
    while len(column):
        size, summary = (2, np.mean) if len(bins) % 2 else (3, np.sum)
        bins.append(summary(column[:size]))
        column = column[size:]
    return pd.DataFrame({"col1": bins})


@audit(33, ignore=["column_order"], reason=COLOURS_AS_NUMBERS)
class MeansOfValueColumns:
    """Groups in any order, each of one colour, and one or more numeric columns `val...`."""

    def cases(rng):
        yield from coloured_groups(rng, ["val1", "val2", "val3", "val4", "val5", "val6"])

    def reference(df):
        means = dict.fromkeys(df.filter(like="val"), "mean")
        return df.groupby("group").agg({"group_color": "first", **means})

    def also_with_the_colour_as_a_key(df):
        return df.groupby(["group", "group_color"]).mean().reset_index("group_color")


@audit(34, ignore=["column_order"], reason=COLOURS_AS_NUMBERS)
class SumsOfValueColumns:
    """Groups in any order, each of one colour, and one or more numeric columns `val...`."""

    def cases(rng):
        yield from coloured_groups(rng, ["val1", "val2", "val3", "val4", "val5", "val6"])

    def reference(df):
        sums = dict.fromkeys(df.filter(like="val"), "sum")
        return df.groupby("group").agg({"group_color": "first", **sums})

    def also_with_the_colour_as_a_key(df):
        return df.groupby(["group", "group_color"]).sum().reset_index("group_color")


@audit(35, ignore=["column_order"], reason=COLOURS_AS_NUMBERS)
class MeansOrSumsByName:
    """Groups in any order, each of one colour, and columns `val...` with a 2 in any place."""

    def cases(rng):
        yield from coloured_groups(rng, ["val1", "val2", "val21", "val32", "val4", "val123"])

    def reference(df):
        ways = {name: "mean" if name.endswith("2") else "sum" for name in df.filter(like="val")}
        return df.groupby("group").agg({"group_color": "first", **ways})

    def also_with_the_colour_as_a_key(df):
        groups = df.groupby(["group", "group_color"])
        means = groups.mean().filter(regex="2$")
        return groups.sum().assign(**means).reset_index("group_color")


@audit(36)
class MeansOfListedCells:
    """Numbers with the default index, distinct rows in any order, and columns in their order."""

    def cases(rng):
        yield from listed_rows_and_columns(rng)

    def also_by_label(df, row_list, column_list):
        return df.loc[row_list, column_list].sum() / len(row_list)


@audit(37)
class SumsOfListedCells:
    """Numbers with the default index, distinct rows in any order, and columns in their order."""

    def cases(rng):
        yield from listed_rows_and_columns(rng)

    def also_as_a_product(df, row_list, column_list):
        return df[column_list].T.dot(df.index.isin(row_list))


@audit(38)
class SumsWithoutTheLargest:
    """Numbers, distinct rows, and two or more columns in their order. One sum is the largest."""

    def cases(rng):
        yield from listed_rows_and_columns(rng)

    def also_by_comparing(df, row_list, column_list):
        sums = df.loc[row_list, column_list].sum()
        return sums[sums < sums.max()]


@audit(47, reason=NO_APPEND)
class SmallRowsSummed:
    """Integers under sorted labels, and a threshold that some may equal and one is below."""

    def cases(rng):
        yield from values_around_a_threshold(rng)

    def reference(df, thresh):
        small = df["value"] < thresh
        return pd.concat([df[~small], df[small].sum().to_frame("X").T])

    def also_by_relabelling(df, thresh):
        return df.groupby(df.index.where(df["value"] >= thresh, "X")).sum()


@audit(48, reason=NO_APPEND)
class LargeRowsAveraged:
    """Integers under sorted labels, and a threshold that some may equal and one is above."""

    def cases(rng):
        yield from values_around_a_threshold(rng)

    def reference(df, thresh):
        large = df["value"] > thresh
        return pd.concat([df[~large], df[large].mean().to_frame("X").T])

    def also_by_relabelling(df, thresh):
        return df.groupby(df.index.where(df["value"] <= thresh, "X")).mean()


@audit(49, reason=NO_APPEND)
class OuterRowsAveraged:
    """Integers under sorted labels, and a closed interval outside which at least one lies."""

    def cases(rng):
        for more in range(8):
            left, right = int(rng.integers(3, 12)), int(rng.integers(20, 45))
            outer = [[left - 1, right + 1], [left - 1], [right + 1]][more % 3]
            yield (
                labelled_values(rng, [left, right, *outer, *rng.integers(1, 70, more)]),
                left,
                right,
            )

    def reference(df, section_left, section_right):
        inside = df["value"].between(section_left, section_right)
        return pd.concat([df[inside], df[~inside].mean().to_frame("X").T])

    def also_by_relabelling(df, section_left, section_right):
        inside = df["value"].clip(section_left, section_right) == df["value"]
        return df.groupby(df.index.where(inside, "X")).mean()


@audit(76, 77)
class MeansOfThree:
    """One column of numbers with the default index. The last bin may be short."""

    def cases(rng):
        yield from single_columns(rng)

    def also_by_slicing(df):
        return pd.DataFrame([df[start : start + 3].mean() for start in range(0, len(df), 3)])


@audit(78)
class SumsOfFour:
    """One column of numbers with the default index. The last bin may be short."""

    def cases(rng):
        yield from single_columns(rng)

    def also_by_slicing(df):
        return pd.DataFrame([df[start : start + 4].sum() for start in range(0, len(df), 4)])


@audit(79)
class MeansOfThreeFromTheEnd:
    """One column of numbers with the default index. The first bin may be short."""

    def cases(rng):
        yield from single_columns(rng)

    def also_by_slicing(df):
        return pd.DataFrame([df[:end].tail(3).mean() for end in range(len(df), 0, -3)][::-1])


@audit(80, reason=SPURIOUS_BIN)
class SumsAndMeansInTurn:
    """One column of numbers with the default index. The last bin may be short or full."""

    def cases(rng):
        yield from single_columns(rng)

    def reference(df):
        return sums_and_means_in_turn(df["col1"].tolist())

    def also_by_numbering_the_bins(df):
        bins = df["col1"].groupby(2 * df.index // 5)
        return bins.apply(lambda part: part.mean() if part.name % 2 else part.sum()).to_frame()


@audit(81, reason=SPURIOUS_BIN)
class SumsAndMeansFromTheEnd:
    """One column of numbers with the default index. The bin at the top may be short or full."""

    def cases(rng):
        yield from single_columns(rng)

    def reference(df):
        return sums_and_means_in_turn(df["col1"].tolist()[::-1])

    def also_by_numbering_the_bins(df):
        bins = df["col1"].groupby(2 * df.index[::-1] // 5)
        return bins.apply(lambda part: part.mean() if part.name % 2 else part.sum()).to_frame()
