"""Short questions on wide and long tables, and on indexes of one or two levels."""

import pandas as pd

from arraygym.suites.authoring import task

from ..small_tables import NAMES, TABLES, drawn, sample, tables, yearly_sample, yearly_tables


@task(category="reshaping", difficulty=0)
class ColumnAsIndex:
    knobs = {"t": TABLES}
    names = NAMES

    def ask(t):
        return [
            f"Make `{t.name}` the index of `df`, instead of a column.",
            f"I want the same table with `{t.name}` as its row labels, and no longer as a column.",
        ]

    def example(t):
        return sample(t, "name value other")

    def cases(rng, t):
        yield from tables(rng, t, "name value other")

    def reference(df, t):
        return df.set_index(t.name)

    def also_by_assigning(df, t):
        df.index = df.pop(t.name)
        return df

    def mistake_keeps_the_column_too(df, t):
        return df.set_axis(df[t.name])


@task(category="reshaping", difficulty=0, ignore=["order", "column_order"])
class PivotToWide:
    knobs = {"t": TABLES, "years_across": [True, False]}
    names = NAMES

    def ask(t, years_across):
        down, across = (t.group, "year") if years_across else ("year", t.group)
        return [
            f"""Pivot `df` with `{down}` as the index, `{across}` as the columns and `{t.value}` as
            the values. Missing cells are NaN.""",
            f"""I want `{t.value}` in a wide table: a row per `{down}` (the index) and a column per
            `{across}`, with NaN where there is no figure.""",
        ]

    def example(t):
        return yearly_sample(t)

    def cases(rng, t):
        yield from yearly_tables(rng, t)

    def reference(df, t, years_across):
        if years_across:
            return df.pivot(index=t.group, columns="year", values=t.value)
        return df.pivot(index="year", columns=t.group, values=t.value)

    def also_by_unstacking(df, t, years_across):
        return df.set_index([t.group, "year"])[t.value].unstack("year" if years_across else t.group)

    def mistake_swaps_rows_and_columns(df, t, years_across):
        return df.set_index([t.group, "year"])[t.value].unstack(t.group if years_across else "year")


@task(category="reshaping", difficulty=1, ignore=["index", "order", "column_order"])
class MeltToLong:
    knobs = {"t": TABLES, "kind": ["measure", "field", "metric"], "number": ["amount", "value"]}
    names = NAMES

    def ask(t, kind, number):
        return [
            f"""Reshape `df` from wide to long, with the columns `{t.name}`, `{kind}` ({t.value!r}
            or {t.other!r}) and `{number}`.""",
            f"""I need two rows per `{t.name}`, one for `{t.value}` and one for `{t.other}`. The
            columns should be `{t.name}`, `{kind}` (the old column's name) and `{number}`.""",
        ]

    def example(t):
        return sample(t, "name value other").head(4)

    def cases(rng, t):
        for rows in (4, 1, 2, 3, 6, 9):
            yield drawn(rng, t, "name value other", rows)

    def reference(df, t, kind, number):
        if number == "value":
            return df.melt(id_vars=t.name, var_name=kind)
        return df.melt(id_vars=t.name, var_name=kind, value_name=number)

    def also_by_stacking(df, t, kind, number):
        return df.set_index(t.name).rename_axis(columns=kind).stack().reset_index(name=number)

    def mistake_leaves_the_default_names(df, t):
        return df.melt(id_vars=t.name)


@task(category="reshaping", difficulty=1, ignore=["order", "column_order"])
class CountPairsOfLabels:
    knobs = {
        "t": TABLES,
        "second": [
            ("status", "active", "paused"),
            ("type", "new", "old"),
            ("tier", "gold", "basic"),
        ],
        "groups_down": [True, False],
    }
    names = NAMES

    def ask(t, second, groups_down):
        down, across = (t.group, second[0]) if groups_down else (second[0], t.group)
        return [
            f"""Count the rows for each pair of `{down}` and `{across}`, in a table with `{down}` as
            the index and `{across}` as the columns. Use 0 where there are none.""",
            f"""How often does each `{across}` occur with each `{down}`? I want a row per `{down}`
            (the index), a column per `{across}`, 0 for never, and no totals.""",
        ]

    def example(t, second):
        df = sample(t, "group")
        df[second[0]] = [second[1], second[1], second[1], second[2], second[2]]
        return df

    def cases(rng, t, second):
        for df in tables(rng, t, "group", least=5):
            df[second[0]] = rng.permutation([second[1 + i % 2] for i in range(len(df))]).tolist()
            yield df

    def reference(df, t, second, groups_down):
        if groups_down:
            return pd.crosstab(df[t.group], df[second[0]])
        return pd.crosstab(df[second[0]], df[t.group])

    def also_by_unstacking(df, t, second, groups_down):
        return df.value_counts().unstack(second[0] if groups_down else t.group, fill_value=0)

    def mistake_leaves_gaps(df, t, second, groups_down):
        return df.value_counts().unstack(second[0] if groups_down else t.group)


@task(category="multiindex", difficulty=0, ignore=["order"])
class RowsOfOneIndexLabel:
    knobs = {"t": TABLES, "g": [0, 1, 2], "year": [None, 2022, 2023]}
    names = NAMES

    def ask(t, g, year):
        label, left = (year, t.group) if year else (t.labels[g], "year")
        return [
            f"`df` has a MultiIndex. Select the rows for {label!r}, indexed by `{left}` only.",
            f"""The index has the levels `{t.group}` and `year`. How do I get a DataFrame of just
            the rows of {label!r}, with only `{left}` left in the index?""",
        ]

    def example(t):
        return yearly_sample(t).set_index([t.group, "year"])

    def cases(rng, t):
        for df in yearly_tables(rng, t):
            yield df.set_index([t.group, "year"])

    def reference(df, t, g, year):
        return df.xs(year, level="year") if year else df.loc[t.labels[g]]

    def also_by_a_query(df, t, g, year):
        if year:
            return df.query(f"year == {year}").droplevel("year")
        return df.query(f"{t.group} == {t.labels[g]!r}").droplevel(t.group)

    def mistake_keeps_both_levels(df, t, g, year):
        return df.xs(year, level="year", drop_level=False) if year else df.loc[[t.labels[g]]]


@task(category="multiindex", difficulty=1, ignore=["order", "column_order"])
class UnstackALevel:
    knobs = {"t": TABLES, "years_across": [True, False], "zeros": [True, False]}
    names = {"s": ["series", "figures"]}

    def ask(t, years_across, zeros):
        down, across = (t.group, "year") if years_across else ("year", t.group)
        gap = 0 if zeros else "NaN"
        return [
            f"""Move the index level `{across}` of the Series `s` to the columns. Missing
            cells get {gap}.""",
            f"""`s` is indexed by `{t.group}` and `year`. I want a DataFrame with `{down}` as the
            index and a column per `{across}`, with {gap} where there is no figure.""",
        ]

    def example(t):
        return yearly_sample(t).set_index([t.group, "year"])[t.value]

    def cases(rng, t):
        for df in yearly_tables(rng, t):
            yield df.set_index([t.group, "year"])[t.value]

    def reference(s, t, years_across, zeros):
        if zeros:
            return s.unstack("year" if years_across else t.group, fill_value=0)
        return s.unstack("year" if years_across else t.group)

    def also_by_pivoting(s, t, years_across, zeros):
        wide = s.reset_index().pivot(index=t.group, columns="year", values=t.value)
        if zeros:
            wide = wide.fillna(0)
        return wide if years_across else wide.T

    def mistake_moves_the_other_level(s, t, years_across, zeros):
        return s.unstack(t.group if years_across else "year", fill_value=0 if zeros else None)


@task(category="reshaping", difficulty=0)
class TransposeATable:
    knobs = {"t": TABLES}
    names = NAMES

    def ask(t):
        return [
            "Swap the rows and the columns of `df`.",
            f"How do I flip this table, so that each `{t.name}` is a column and each column a row?",
        ]

    def example(t):
        return sample(t, "name value other").head(4).set_index(t.name)

    def cases(rng, t):
        for df in tables(rng, t, "name value other"):
            yield df.set_index(t.name)

    def reference(df):
        return df.T

    def also_from_the_rows(df):
        return pd.DataFrame(dict(df.iterrows()))

    def mistake_loses_the_labels(df):
        return pd.DataFrame(df.to_numpy().T)
