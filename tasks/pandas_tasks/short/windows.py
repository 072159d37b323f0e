"""Short questions that compare a row with the rows around it."""

import numpy as np
import pandas as pd

from arraygym.suites.authoring import task

from ..small_tables import MEASURES, NAMES, STATISTICS, TABLES, by_day, daily_tables, sample, tables


@task(category="windows", difficulty=0)
class RunningStatistic:
    knobs = {"column": MEASURES, "stat": ["sum", "max", "min"]}
    names = NAMES

    def ask(column, stat):
        so_far = {"sum": "total", "max": "highest value", "min": "lowest value"}[stat]
        return [
            f"Get the cumulative {STATISTICS[stat]} of the column `{column}`, as a Series.",
            f"I want a Series with the {so_far} of `{column}` up to and including each row.",
        ]

    def example(column):
        return by_day(column, [30, 12, 45, 20, 51])

    def cases(rng, column):
        yield from daily_tables(rng, column)

    def reference(df, column, stat):
        return {"sum": df[column].cumsum(), "max": df[column].cummax(), "min": df[column].cummin()}[
            stat
        ]

    def also_by_a_growing_window(df, column, stat):
        return df[column].expanding().agg(stat)

    def mistake_gives_one_number(df, column, stat):
        return df[column].agg(stat)


@task(category="windows", difficulty=0)
class LookAtAnEarlierRow:
    knobs = {"column": MEASURES, "change": [True, False], "n": [1, 2]}
    names = NAMES

    def ask(column, change, n):
        earlier = "in the previous row" if n == 1 else f"{n} rows earlier"
        start = "The first value is NaN." if n == 1 else f"The first {n} values are NaN."
        if change:
            return [
                f"Get a Series of each `{column}` value minus the one {earlier}. {start}",
                f"I want the change in `{column}` from its value {earlier}, as a Series. {start}",
            ]
        return [
            f"Shift the column `{column}` down by {n}, and give it as a Series. {start}",
            f"For each row, what was `{column}` {earlier}? I want a Series. {start}",
        ]

    def example(column):
        return by_day(column, [30, 12, 45, 20, 51])

    def cases(rng, column):
        yield from daily_tables(rng, column)

    def reference(df, column, change, n):
        if n == 1:
            return df[column].diff() if change else df[column].shift()
        return df[column].diff(n) if change else df[column].shift(n)

    def also_by_the_other_method(df, column, change, n):
        return df[column] - (df[column].shift(n) if change else df[column].diff(n))

    def mistake_looks_ahead(df, column, change, n):
        return df[column].diff(-n) if change else df[column].shift(-n)


@task(category="windows", difficulty=0)
class RollingStatistic:
    knobs = {"column": MEASURES, "stat": ["mean", "sum", "max", "min"], "n": [3, 2, 4]}
    names = NAMES

    def ask(column, stat, n):
        return [
            f"""Get the rolling {STATISTICS[stat]} of `{column}` over the last {n} rows, as a
            Series. It is NaN until the window is full.""",
            f"""I want a Series with the moving {STATISTICS[stat]} of `{column}`, in windows of {n}
            rows that end at each row. Incomplete windows give NaN.""",
        ]

    def example(column):
        return by_day(column, [30, 12, 45, 21, 51])

    def cases(rng, column):
        yield from daily_tables(rng, column)

    def reference(df, column, stat, n):
        return {
            "mean": df[column].rolling(n).mean(),
            "sum": df[column].rolling(n).sum(),
            "max": df[column].rolling(n).max(),
            "min": df[column].rolling(n).min(),
        }[stat]

    def also_by_shifted_copies(df, column, stat, n):
        return pd.DataFrame([df[column].shift(i) for i in range(n)]).agg(stat, skipna=False)

    def mistake_uses_incomplete_windows(df, column, stat, n):
        return df[column].rolling(n, min_periods=1).agg(stat)


@task(category="windows", difficulty=1)
class RankWithTies:
    knobs = {"t": TABLES, "first": ["highest", "lowest"], "method": ["min", "dense", "average"]}
    names = NAMES

    def ask(t, first, method):
        ties = {
            "min": "Ties share the best rank, as in 1, 2, 2, 4.",
            "dense": "Ties share a rank and no rank is skipped, as in 1, 2, 2, 3.",
            "average": "Ties share the mean of their ranks, as in 1, 2.5, 2.5, 4.",
        }[method]
        return [
            f"Rank the rows by `{t.value}`, with 1 for the {first}, and give a Series. {ties}",
            f"""What place does each row take by `{t.value}`, if the {first} is number 1? I want a
            Series in the order of the rows. {ties}""",
        ]

    def example(t):
        return sample(t, "name value", value=[50, 72, 35, 50, 28])

    def cases(rng, t):
        yield from tables(rng, t, "name value", ties=True)

    def reference(df, t, first, method):
        if method == "average":
            return df[t.value].rank(ascending=False) if first == "highest" else df[t.value].rank()
        if first == "highest":
            return df[t.value].rank(method=method, ascending=False)
        return df[t.value].rank(method=method)

    def also_by_searching(df, t, first, method):
        values = -df[t.value] if first == "highest" else df[t.value]
        ordered = np.unique(values) if method == "dense" else np.sort(values)
        ranks = ordered.searchsorted(values) + 1
        if method == "average":
            ranks = (ranks + ordered.searchsorted(values, "right")) / 2
        return pd.Series(ranks)

    def mistake_breaks_ties(df, t, first):
        return df[t.value].rank(method="first", ascending=first == "lowest")

    def mistake_ranks_from_the_other_end(df, t, first, method):
        return df[t.value].rank(method=method, ascending=first == "highest")
