"""Short questions on statistics and counts, of a whole column or by group."""

from collections import Counter

import pandas as pd

from arraygym.suites.authoring import task

from ..small_tables import NAMES, STATISTICS, TABLES, sample, tables, with_lookalike


@task(category="grouping", difficulty=0)
class StatisticOfAColumn:
    knobs = {"t": TABLES, "stat": list(STATISTICS)}
    names = NAMES

    def ask(t, stat):
        return [
            f"What is the {STATISTICS[stat]} of the column `{t.value}`?",
            f"Compute the {STATISTICS[stat]} of `{t.value}` in `df`, as one number.",
        ]

    def example(t):
        return sample(t, "name value other")

    def cases(rng, t):
        yield from tables(rng, t, "name value other", ties=True)

    def reference(df, t, stat):
        return {
            "sum": df[t.value].sum(),
            "mean": df[t.value].mean(),
            "max": df[t.value].max(),
            "min": df[t.value].min(),
            "median": df[t.value].median(),
        }[stat]

    def also_by_agg(df, t, stat):
        return df.agg({t.value: stat}).item()

    def mistake_takes_the_other_column(df, t, stat):
        return df[t.other].agg(stat)


@task(category="grouping", difficulty=0, ignore=["order"])
class StatisticPerGroup:
    knobs = {"t": TABLES, "stat": list(STATISTICS)}
    names = NAMES

    def ask(t, stat):
        return [
            f"Get the {STATISTICS[stat]} of `{t.value}` for each `{t.group}`, as a Series.",
            f"""What is the {STATISTICS[stat]} of `{t.value}` per `{t.group}`? I want a Series
            indexed by `{t.group}`.""",
        ]

    def example(t):
        return sample(t, "group value")

    def cases(rng, t):
        yield from tables(rng, t, "group value", ties=True)

    def reference(df, t, stat):
        return {
            "sum": df.groupby(t.group)[t.value].sum(),
            "mean": df.groupby(t.group)[t.value].mean(),
            "max": df.groupby(t.group)[t.value].max(),
            "min": df.groupby(t.group)[t.value].min(),
            "median": df.groupby(t.group)[t.value].median(),
        }[stat]

    def also_by_a_loop(df, t, stat):
        return pd.Series({g: df[t.value][df[t.group] == g].agg(stat) for g in set(df[t.group])})

    def mistake_gives_a_value_for_each_row(df, t, stat):
        return df.groupby(t.group)[t.value].transform(stat)


@task(category="grouping", difficulty=0, ignore=["order"])
class CountEachLabel:
    knobs = {"t": TABLES, "share": [False, True]}
    names = NAMES

    def ask(t, share):
        if share:
            return [
                f"Get the proportion (0 to 1) of the rows that each `{t.group}` has, as a Series.",
                f"""What fraction of the rows belongs to each `{t.group}`? I want a Series indexed
                by `{t.group}`.""",
            ]
        return [
            f"Count how many times each value occurs in the column `{t.group}`, as a Series.",
            f"How many rows does each `{t.group}` have? I want a Series indexed by `{t.group}`.",
        ]

    def example(t):
        return sample(t, "name group")

    def cases(rng, t):
        for df in tables(rng, t, "name group"):
            # A row that occurs twice counts twice.
            yield pd.concat([df, df.head(2)], ignore_index=True) if len(df) > 8 else df

    def reference(df, t, share):
        return df[t.group].value_counts(normalize=True) if share else df[t.group].value_counts()

    def also_by_a_counter(df, t, share):
        counts = pd.Series(Counter(df[t.group]))
        return counts / len(df) if share else counts

    def mistake_counts_the_labels(df, t):
        return df[t.group].nunique()


@task(category="grouping", difficulty=1)
class StatisticOfMatchingRows:
    knobs = {"t": TABLES, "g": [0, 1, 2], "stat": ["mean", "sum", "max", "min"]}
    names = NAMES

    def ask(t, g, stat):
        wanted = f"the {STATISTICS[stat]} of `{t.value}`"
        return [
            f"What is {wanted} in the rows where `{t.group}` is {t.labels[g]!r}?",
            f"For the `{t.group}` {t.labels[g]!r} only, I need {wanted}, as one number.",
        ]

    def example(t):
        return sample(t, "group value")

    def cases(rng, t, g):
        for df in tables(rng, t, "group value", least=5):
            # The label gets the most rows, since one or two tell few statistics apart.
            common = df[t.group].mode()[0]
            yield with_lookalike(df.replace({common: t.labels[g], t.labels[g]: common}), t, g)

    def reference(df, t, g, stat):
        return {
            "mean": df.loc[df[t.group] == t.labels[g], t.value].mean(),
            "sum": df.loc[df[t.group] == t.labels[g], t.value].sum(),
            "max": df.loc[df[t.group] == t.labels[g], t.value].max(),
            "min": df.loc[df[t.group] == t.labels[g], t.value].min(),
        }[stat]

    def also_by_grouping(df, t, g, stat):
        return df.groupby(t.group)[t.value].agg(stat)[t.labels[g]]

    def mistake_uses_every_row(df, t, stat):
        return df[t.value].agg(stat)


@task(category="grouping", difficulty=1, ignore=["column_order"])
class GroupStatisticOnEachRow:
    knobs = {"t": TABLES, "stat": ["mean", "sum", "max", "min", "median"]}
    names = NAMES

    def ask(t, stat):
        new, wanted = f"`{t.group}_{stat}`", f"the {STATISTICS[stat]} of `{t.value}`"
        return [
            f"""Add a column {new} to `df` with {wanted} in each row's `{t.group}`. Give the
            whole table.""",
            f"""Next to every row I want {wanted} for its `{t.group}`. Give the same table with
            that as a new column, {new}.""",
        ]

    def example(t):
        return sample(t, "group value")

    def cases(rng, t):
        yield from tables(rng, t, "group value", ties=True)

    def reference(df, t, stat):
        result = df.copy()
        result[f"{t.group}_{stat}"] = df.groupby(t.group)[t.value].transform(stat)
        return result

    def also_by_mapping(df, t, stat):
        df[f"{t.group}_{stat}"] = df[t.group].map(df.groupby(t.group)[t.value].agg(stat))
        return df

    def mistake_assigns_the_grouped_result(df, t, stat):
        df[f"{t.group}_{stat}"] = df.groupby(t.group)[t.value].agg(stat)
        return df


@task(category="grouping", difficulty=1, ignore=["order", "column_order"])
class TwoStatisticsPerGroup:
    knobs = {"t": TABLES, "a": ["min", "sum", "mean", "median"], "b": ["max", "count", "mean"]}
    names = NAMES

    def allow(a, b):
        return a != b

    def ask(t, a, b):
        return [
            f"""Get the {a} and the {b} of `{t.value}` for each `{t.group}`, as a DataFrame indexed
            by `{t.group}` with the columns `{a}` and `{b}`.""",
            f"""I want a summary of `{t.value}` with one row per `{t.group}` (as the index) and two
            columns, `{a}` and `{b}`, that hold those statistics.""",
        ]

    def example(t):
        return sample(t, "group value")

    def cases(rng, t):
        yield from tables(rng, t, "group value", ties=True)

    def reference(df, t, a, b):
        return df.groupby(t.group)[t.value].agg([a, b])

    def also_one_at_a_time(df, t, a, b):
        grouped = df[t.value].groupby(df[t.group])
        return pd.DataFrame({a: grouped.agg(a), b: grouped.agg(b)})

    def mistake_leaves_two_levels_of_columns(df, t, a, b):
        return df.groupby(t.group).agg({t.value: [a, b]})
