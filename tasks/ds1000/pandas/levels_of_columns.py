"""Column labels of several parts, which become levels or are melted into columns."""

import itertools

import pandas as pd

from arraygym.suites.ds1000.audit import audit

FOUR_LEVELS = "a published case has four levels of columns, where the question has three"
WITH_TUPLES = "import pandas as pd\nimport numpy as np\ndf = test_input\nl = list(df.columns)"
UNDEFINED = "the program leaves the set-up's list `l` undefined"
NAMES_COUNT = "The names of the column levels count, and so does the order of the columns."


def some_tuples(rng, count, *levels):
    every = list(itertools.product(*levels))
    return [every[i] for i in rng.choice(len(every), count, replace=False)]


def three_level_tables(rng):
    for rows, width in [(3, 6), (1, 3), (2, 4), (4, 2), (3, 3), (2, 9), (3, 5), (2, 7)]:
        df = pd.DataFrame(rng.integers(0, 10, (rows, width)))
        if width % 3 != 1:
            df[0] = rng.choice(list("pqrs"), rows)
        labels = sorted(some_tuples(rng, width, "AK", "BCD", "EFGH"))
        yield df.set_axis(pd.MultiIndex.from_tuples(labels), axis=1)


def melted(df, step):
    rows = [(*label[::step], value) for label, column in df.items() for value in column]
    return pd.DataFrame(rows, columns=["variable_0", "variable_1", "variable_2", "value"])


def tuple_tables(rng, *levels, arrange=list):
    for rows, width in [(3, 4), (2, 2), (5, 3), (4, 5), (3, 6), (2, 4), (4, 7), (3, 5)]:
        labels = arrange(some_tuples(rng, width, *levels))
        yield pd.DataFrame(rng.normal(size=(rows, width)), columns=labels)


def with_levels(df, names):
    levels = [list(level) for level in zip(*df.columns, strict=True)]
    return df.set_axis(levels, axis=1).rename_axis(columns=names)


@audit(141, reason=FOUR_LEVELS)
class Melted:
    """Any number of columns under three unnamed levels, in order and without gaps."""

    def published(test_input):
        return test_input.droplevel(0, axis=1) if test_input.columns.nlevels > 3 else test_input

    def cases(rng):
        yield from three_level_tables(rng)

    def also_cell_by_cell(df):
        return melted(df, 1)


@audit(142, reason=FOUR_LEVELS)
class MeltedFromTheLowestLevel:
    """Any number of columns under three unnamed levels, in order and without gaps."""

    def published(test_input):
        return test_input.droplevel(0, axis=1) if test_input.columns.nlevels > 3 else test_input

    def cases(rng):
        yield from three_level_tables(rng)

    def also_cell_by_cell(df):
        return melted(df, -1)


@audit(162, before=WITH_TUPLES, note=NAMES_COUNT, reason=UNDEFINED)
class TwoLevels:
    """Columns whose labels are distinct pairs in order. Not every combination need occur."""

    def cases(rng):
        yield from tuple_tables(rng, "ABC", "abc", arrange=sorted)

    def also_from_lists(df):
        return with_levels(df, ["Caps", "Lower"])

    def mistake_leaves_the_tuples(df):
        return df

    def probe(result):
        return {"names of the levels": list(result.columns.names), "table": result}


@audit(
    163,
    before=WITH_TUPLES,
    note=NAMES_COUNT,
    reason=f"{UNDEFINED}, and the question does not say whether unsorted columns get sorted",
)
class ThreeLevels:
    """Columns whose labels are distinct triples, in any order."""

    def cases(rng):
        yield from tuple_tables(rng, "ABC", "12", "ab")

    def also_from_lists(df):
        return with_levels(df, ["Caps", "Middle", "Lower"])

    def sound_sorted(df):
        return with_levels(df, ["Caps", "Middle", "Lower"]).sort_index(axis=1)

    def probe(result):
        return {"names of the levels": list(result.columns.names), "table": result}


@audit(164, before=WITH_TUPLES, note=NAMES_COUNT, reason=UNDEFINED)
class ThreeLevelsInOrder:
    """Columns whose labels are distinct triples, in any order."""

    def cases(rng):
        yield from tuple_tables(rng, "ABC", "ab", "12")

    def also_from_lists(df):
        return with_levels(df, ["Caps", "Middle", "Lower"]).sort_index(axis=1)

    def probe(result):
        return {"names of the levels": list(result.columns.names), "table": result}
