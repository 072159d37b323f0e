"""Short questions on whole tables, about operations that no family of the train split asks for."""

import json

import numpy as np
import pandas as pd

from arraygym.suites.authoring import task

from ..small_tables import (
    NAMES,
    TABLES,
    built,
    drawn,
    numbers,
    sample,
    tables,
    yearly_sample,
    yearly_tables,
)


def as_json_lines(df):
    df.to_json("rows.jsonl", orient="records", lines=True)
    return "rows.jsonl"


@task(category="selecting", difficulty=0, validation=True, ignore=["column_order"])
class ColumnsOfAType:
    knobs = {"t": TABLES, "numeric": [True, False]}
    names = NAMES

    def ask(numeric):
        kind = "numeric" if numeric else "non-numeric"
        return [
            f"Keep only the {kind} columns of `df`, whatever they are called.",
            f"My tables have different columns each time. How do I keep just the {kind} ones?",
        ]

    def example(t):
        return sample(t, "name value other", other=[3.5, 1.8, 4.6, 2.5, 5.7])

    def cases(rng, t):
        for rows, parts in [
            (4, "name value other"),
            (2, "value name"),
            (3, "other group"),
            (5, "name group value"),
            (7, "group other name value"),
        ]:
            yield drawn(rng, t, parts, rows, other=numbers(rng, rows) / 4)

    def reference(df, numeric):
        return df.select_dtypes("number") if numeric else df.select_dtypes(exclude="number")

    def also_by_testing_each(df, numeric):
        is_number = df.dtypes.map(pd.api.types.is_numeric_dtype)
        return df.loc[:, is_number if numeric else ~is_number]

    def mistake_overlooks_floats(df, numeric):
        return df.select_dtypes("int") if numeric else df.select_dtypes(exclude="int")


@task(category="selecting", difficulty=1, validation=True)
class InsertAColumn:
    knobs = {"t": TABLES, "place": [1, 0, 2], "year": [2024, 2023, 2025]}
    names = NAMES

    def ask(place, year):
        nth = ["first", "second", "third"][place]
        return [
            f"""Add a column `year`, with {year} in every row, as the {nth} column of `df`.
            Give the whole table.""",
            f"""All these rows are from {year}. I want the same table with that number in a
            new {nth} column, `year`.""",
        ]

    def example(t):
        return sample(t, "name value other")

    def cases(rng, t):
        yield from tables(rng, t, "name value other")

    def reference(df, place, year):
        result = df.copy()
        result.insert(place, "year", year)
        return result

    def also_by_reordering(df, place, year):
        return df.assign(year=year)[[*df.columns[:place], "year", *df.columns[place:]]]

    def mistake_puts_it_last(df, year):
        return df.assign(year=year)


@task(category="grouping", difficulty=0, validation=True)
class CorrelateTwoColumns:
    knobs = {"t": TABLES}
    names = NAMES

    def ask(t):
        return [
            f"Compute the Pearson correlation of `{t.value}` and `{t.other}`, as one number.",
            f"Does `{t.value}` go with `{t.other}`? I want their Pearson correlation, as a float.",
        ]

    def example(t):
        return sample(t, "name value other")

    def cases(rng, t):
        yield from tables(rng, t, "name value other", least=4)

    def reference(df, t):
        return df[t.value].corr(df[t.other])

    def also_from_the_covariance(df, t):
        return df[t.value].cov(df[t.other]) / df[t.value].std() / df[t.other].std()

    def mistake_gives_the_matrix(df, t):
        return df[[t.value, t.other]].corr()


@task(category="multiindex", difficulty=0, validation=True, ignore=["order"])
class SwapIndexLevels:
    knobs = {"t": TABLES}
    names = NAMES

    def ask(t):
        return [
            "Swap the two levels of the index of `df`, so that `year` comes first.",
            f"""I want the same table with `year` as the outer index level and `{t.group}`
            as the inner.""",
        ]

    def example(t):
        return yearly_sample(t).set_index([t.group, "year"])

    def cases(rng, t):
        for df in yearly_tables(rng, t):
            yield df.set_index([t.group, "year"])

    def reference(df):
        return df.swaplevel()

    def also_by_a_new_index(df, t):
        return df.reset_index().set_index(["year", t.group])

    def mistake_only_sorts(df):
        return df.sort_index(level="year")


@task(category="joining", difficulty=1, validation=True, ignore=["index", "order", "column_order"])
class EveryPairOfRows:
    knobs = {"t": TABLES}

    def ask(t):
        return [
            """Pair every row of `df1` with every row of `df2`, in one DataFrame with the
            columns of both.""",
            f"""I need every combination of `{t.name}` in `df1` and `{t.group}` in `df2`, one per
            row, with the columns of both tables.""",
        ]

    def example(t):
        df1 = built(t, "name value", name=[3, 0, 4], value=[50, 72, 35])
        df2 = built(t, "group", group=[0, 1])
        return df1, df2

    def cases(rng, t):
        for left, right in [(3, 2), (1, 3), (2, 1), (3, 3), (5, 4)]:
            labels = built(t, "group", group=rng.permutation(4)[:right])
            yield drawn(rng, t, "name value", left), labels

    def reference(df1, df2):
        return df1.merge(df2, how="cross")

    def also_by_a_loop(df1, df2, t):
        return pd.concat([df1.assign(**{t.group: label}) for label in df2[t.group]])

    def mistake_pairs_rows_by_position(df1, df2):
        return df1.join(df2)


@task(category="missing-data", difficulty=1, validation=True)
class FirstRowWithAValue:
    knobs = {"t": TABLES, "end": ["first", "last"]}
    names = NAMES

    def ask(t, end):
        return [
            f"Get the index label of the {end} row of `df` in which `{t.value}` is not NaN.",
            f"Which is the {end} row that has a figure for `{t.value}`? I want its index label.",
        ]

    def example(t):
        df = sample(t, "name value", value=[np.nan, np.nan, 35, 64, np.nan])
        return df.set_index(t.name)

    def cases(rng, t):
        for pattern in ("..xx.", "x.", ".x", ".x.x..", "x..xxxx", "...xx.xx."):
            known = np.array(list(pattern)) == "x"
            value = np.where(known, numbers(rng, len(known)), np.nan)
            if len(known) > 6:
                value[np.flatnonzero(known)[0 if len(known) == 7 else -1]] = 0
            yield drawn(rng, t, "name value", len(known), value=value).set_index(t.name)

    def reference(df, t, end):
        return df[t.value].first_valid_index() if end == "first" else df[t.value].last_valid_index()

    def also_by_dropping_gaps(df, t, end):
        return df[t.value].dropna().index[0 if end == "first" else -1]

    def mistake_gives_the_value(df, t, end):
        return df[t.value].dropna().iloc[0 if end == "first" else -1]

    def mistake_skips_zeros(df, t, end):
        return df.index[df[t.value] > 0][0 if end == "first" else -1]


@task(category="files", difficulty=1, validation=True, ignore=["column_order"])
class ReadJsonLines:
    knobs = {"t": TABLES}

    def ask():
        return [
            """The file at `path` has one JSON object per line. Read it into a DataFrame, a
            row per line.""",
            """How do I load the JSON Lines file at `path` as a DataFrame, with a column for
            each key?""",
        ]

    def example(t):
        path = "rows.jsonl"
        with open(path, "w") as file:
            file.write(f'{{"{t.name}": "{t.names[3]}", "{t.value}": 50}}\n')
            file.write(f'{{"{t.name}": "{t.names[0]}", "{t.value}": 72}}\n')
            file.write(f'{{"{t.name}": "{t.names[4]}", "{t.value}": 35}}\n')
        return path

    def cases(rng, t):
        for df in tables(rng, t, "name value"):
            yield as_json_lines(df)

    def reference(path):
        return pd.read_json(path, lines=True)

    def also_line_by_line(path):
        with open(path) as file:
            rows = [json.loads(line) for line in file]
        return pd.DataFrame(rows)

    def mistake_reads_it_as_one_document(path):
        return pd.read_json(path)
