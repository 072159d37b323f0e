"""Short questions on one column, about operations that no family of the train split asks for."""

from itertools import accumulate

import numpy as np
import pandas as pd

from arraygym.suites.authoring import task

from ..small_tables import (
    MEASURES,
    NAMES,
    SIZES,
    TABLES,
    by_day,
    daily_tables,
    groups,
    moments,
    with_ids,
)

TIMES = ["2024-03-14 09:37", "2024-03-14 12:00", "2024-03-15 13:14", "2024-03-15 18:05"]


@task(category="text", difficulty=0, validation=True)
class PadTextWithZeros:
    knobs = {"column": ["code", "ticket", "invoice", "badge"], "width": [5, 4, 6]}
    names = NAMES

    def ask(column, width):
        return [
            f"""Pad the strings in `{column}` with zeros on the left to {width} characters,
            as a Series.""",
            f"""The strings in `{column}` lost their leading zeros. I want a Series in which each is
            {width} characters long again.""",
        ]

    def example(column):
        return with_ids(column, ["42", "7", "1305", "980"])

    def cases(rng, column, width):
        for rows in SIZES:
            lengths = rng.permutation(np.arange(rows) % width + 1)
            yield with_ids(column, [str(rng.integers(10 ** (n - 1), 10**n)) for n in lengths])

    def reference(df, column, width):
        return df[column].str.zfill(width)

    def also_by_justifying(df, column, width):
        return df[column].str.rjust(width, "0")

    def mistake_pads_on_the_right(df, column, width):
        return df[column].str.ljust(width, "0")


@task(category="dates", difficulty=1, validation=True)
class RoundTimes:
    knobs = {"way": ["down", "up"], "step": ["15min", "h", "10min", "30min"]}
    names = NAMES

    def ask(way, step):
        said = "a full hour" if step == "h" else f"a multiple of {step[:2]} minutes"
        return [
            f"Round each `time` {way} to {said}, and give a Series of datetimes.",
            f"I want a Series of the datetimes in `time`, each rounded {way} to {said}.",
        ]

    def example():
        return with_ids("time", pd.to_datetime(TIMES))

    def cases(rng):
        for rows in (4, 2, 5, 7, 9, 12):
            times = pd.Series(moments(rng, rows))
            times[1] = times[1].replace(minute=0)
            yield with_ids("time", times)

    def reference(df, way, step):
        return df["time"].dt.floor(step) if way == "down" else df["time"].dt.ceil(step)

    def also_one_by_one(df, way, step):
        return df["time"].map(lambda when: when.floor(step) if way == "down" else when.ceil(step))

    def mistake_rounds_to_the_nearest(df, step):
        return df["time"].dt.round(step)


@task(category="categories", difficulty=0, validation=True, ignore=["order"])
class ListTheCategories:
    knobs = {"t": TABLES}
    names = NAMES

    def ask(t):
        return [
            f"List all the categories of the categorical column `{t.group}`, even unused ones.",
            f"`{t.group}` is categorical. Which values does it allow, used or not? I want a list.",
        ]

    def example(t):
        return with_ids(t.group, pd.Categorical.from_codes([1, 0, 1, 2, 0], t.labels))

    def cases(rng, t):
        for rows, count in [(5, 4), (2, 2), (4, 3), (3, 1), (6, 3), (9, 4)]:
            labels = rng.permutation(t.labels)[:count].tolist()
            codes = groups(rng, rows) % count
            yield with_ids(t.group, pd.Categorical.from_codes(codes, labels))

    def reference(df, t):
        return df[t.group].cat.categories.tolist()

    def also_from_the_dtype(df, t):
        return [*df.dtypes[t.group].categories]

    def mistake_lists_only_those_in_use(df, t):
        return df[t.group].unique().tolist()


@task(category="dates", difficulty=0, validation=True)
class DaysInTheMonth:
    knobs = {"column": ["billed", "due", "paid", "start"]}
    names = NAMES

    def ask(column):
        return [
            f"Get the number of days in the month of each date in `{column}`, as a Series.",
            f"How many days long is the month that each `{column}` date falls in? I want a Series.",
        ]

    def example(column):
        return with_ids(
            column, pd.to_datetime(["2024-02-10", "2023-04-21", "2023-02-03", "2024-07-15"])
        )

    def cases(rng, column):
        for rows in (4, 2, 5, 7, 9, 12):
            dates = pd.Series(moments(rng, rows).normalize())
            dates[1] = pd.Timestamp(2024 - rows % 2, 2, rng.integers(1, 29))
            yield with_ids(column, dates)

    def reference(df, column):
        return df[column].dt.days_in_month

    def also_from_the_last_day(df, column):
        return df[column].dt.to_period("M").dt.end_time.dt.day

    def mistake_gives_the_day(df, column):
        return df[column].dt.day


@task(category="windows", difficulty=1, validation=True)
class SmoothExponentially:
    knobs = {"column": MEASURES, "alpha": [0.3, 0.2, 0.1, 0.4]}
    names = NAMES

    def ask(column, alpha):
        rule = f"""each later one is {alpha} times its row's value plus {1 - alpha:g} times
        the result before"""
        return [
            f"Smooth `{column}` exponentially, as a Series. The first value stays, and {rule}.",
            f"""I want the exponential moving average of `{column}` as a Series. Its first value is
            that of the first row, and {rule}.""",
        ]

    def example(column):
        return by_day(column, [30, 10, 45, 20, 50])

    def cases(rng, column):
        yield from daily_tables(rng, column)

    def reference(df, column, alpha):
        return df[column].ewm(alpha=alpha, adjust=False).mean()

    def also_step_by_step(df, column, alpha):
        return pd.Series(accumulate(df[column], lambda mean, value: mean + alpha * (value - mean)))

    def mistake_keeps_the_adjustment(df, column, alpha):
        return df[column].ewm(alpha=alpha).mean()
