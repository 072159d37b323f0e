"""Bands and levels, whose order is not the alphabet's."""

import numpy as np
import pandas as pd

from arraygym.suites.authoring import task

from ..records import SIZES, days, evenly, repeating, serials, some_of

BANDS = [
    ([0, 18, 35, 65, np.inf], ["0-17", "18-34", "35-64", "65+"]),
    ([0, 16, 25, 45, 60, np.inf], ["0-15", "16-24", "25-44", "45-59", "60+"]),
    ([0, 30, 50, np.inf], ["0-29", "30-49", "50+"]),
    ([0, 13, 20, 40, 70, np.inf], ["0-12", "13-19", "20-39", "40-69", "70+"]),
]
SCALES = [
    ("priority", ["low", "normal", "high", "urgent"]),
    ("severity", ["trivial", "minor", "major", "critical", "blocker"]),
    ("plan", ["free", "basic", "pro", "enterprise"]),
]


@task(category="categories", difficulty=2)
class VisitorsByAgeBand:
    knobs = {
        "bins": [bins for bins, _ in BANDS],
        "labels": [labels for _, labels in BANDS],
        "statistic": ["count", "sum", "mean", "share"],
    }
    names = {"visitors": ["df", "customers", "guests"]}

    def allow(bins, labels):
        return (bins, labels) in BANDS

    def ask(labels, statistic):
        what = {
            "count": "the number of people",
            "sum": "the total `spend`",
            "mean": "the mean `spend`",
            "share": "the fraction of all the people",
        }[statistic]
        empty = "NaN" if statistic == "mean" else "0"
        bands = ", ".join(f'"{label}"' for label in labels)
        return [
            f"""I need {what} in each age band of `visitors`, as a Series indexed by {bands}, in
            that order. `age` is in whole years, and a band includes both of its ends. A band with
            nobody in it should still appear, with {empty}.""",
            f"""Our annual report always uses the age groups {bands} (ends included). Using `age` in
            `visitors`, give a Series of {what} per group, with those labels as the index, youngest
            first. Show {empty} for an empty group rather than dropping it.""",
        ]

    def example(bins):
        visitors = pd.DataFrame(
            {"age": [bins[1], 0, 84, bins[1] - 1, 7], "spend": [24, 0, 15, 9, 6]}
        )
        return visitors

    def cases(rng, bins):
        for rows in SIZES:
            ages = rng.integers(0, 95, rows)
            if rows < 20:
                empty = rng.integers(len(bins) - 1)
                ages = rng.choice(np.flatnonzero(np.digitize(range(95), bins) != empty + 1), rows)
            yield pd.DataFrame({"age": ages, "spend": rng.integers(1, 12, rows) * 3})

    def stress(rng, bins):
        edges = np.array(bins[1:-1])
        ages = np.array([0, 104, *edges, *(edges - 1), *(edges + 1)])
        yield pd.DataFrame({"age": ages, "spend": some_of(rng, range(1, 60), len(ages))})
        yield pd.DataFrame({"age": rng.integers(0, 9, 3), "spend": rng.integers(1, 60, 3)})

    def reference(visitors, bins, labels, statistic):
        bands = pd.cut(visitors["age"], bins, right=False, labels=labels, ordered=False)
        return {
            "count": bands.value_counts(sort=False),
            "share": bands.value_counts(sort=False, normalize=True),
            "sum": visitors.groupby(bands, observed=False)["spend"].sum(),
            "mean": visitors.groupby(bands, observed=False)["spend"].mean(),
        }[statistic]

    def also_band_by_band(visitors, bins, labels, statistic):
        places = np.digitize(visitors["age"], bins[1:-1])
        found = {}
        for place, label in enumerate(labels):
            inside = places == place
            found[label] = {
                "count": inside.sum(),
                "share": inside.mean(),
                "sum": visitors["spend"][inside].sum(),
                "mean": visitors["spend"][inside].mean(),
            }[statistic]
        return pd.Series(found)

    def mistake_closes_the_bands_on_the_right(visitors, bins, labels, statistic):
        bands = pd.cut(visitors["age"], bins, labels=labels)
        if statistic == "share":
            return bands.value_counts(sort=False, normalize=True)
        return visitors.groupby(bands, observed=False)["spend"].agg(statistic)


@task(category="categories", difficulty=2, ignore=["index", "column_order"])
class SupportQueueByRank:
    knobs = {
        "column": [column for column, _ in SCALES],
        "levels": [levels for _, levels in SCALES],
        "least": [1, 0, 2],
        "oldest_first": [True, False],
    }
    names = {"tickets": ["df", "queue", "backlog"]}

    def allow(column, levels):
        return (column, levels) in SCALES

    def ask(column, levels, least, oldest_first):
        scale, first = " < ".join(levels), "oldest" if oldest_first else "newest"
        only = f', keep only "{levels[least]}" and above' if least else ""
        below = f' Leave out everything below "{levels[least]}".' if least else ""
        return [
            f"""`{column}` in `tickets` is plain text, so it sorts alphabetically. Make it an
            ordered categorical with all of {scale}{only}, and sort the table with the highest
            {column} on top. Within a level, the {first} `opened` comes first (all dates
            differ).""",
            f"""I want the rows of `tickets` in the order in which we'll work through them: by
            `{column}` from "{levels[-1]}" down, and then {first} first by `opened` (all dates
            differ).{below} In the result, `{column}` should be an ordered categorical with the full
            scale {scale}.""",
        ]

    def example(column, levels):
        tickets = pd.DataFrame(
            {
                "ticket": [71, 72, 73, 74, 75, 76],
                column: np.array(levels)[[2, 0, 3, 2, 1, 3]],
                "opened": days([8, 1, 5, 3, 2, 9]),
            }
        )
        return tickets

    def cases(rng, column, levels):
        for rows in SIZES:
            ranks = repeating(rng, levels[1:], rows) if rows == 3 else evenly(rng, levels, rows)
            opened = days(some_of(rng, 60, rows))
            yield pd.DataFrame({"ticket": serials(rng, rows), column: ranks, "opened": opened})

    def reference(tickets, column, levels, least, oldest_first):
        ranked = tickets.astype({column: pd.CategoricalDtype(levels, ordered=True)})
        if least:
            ranked = ranked[ranked[column] >= levels[least]]
        if oldest_first:
            return ranked.sort_values([column, "opened"], ascending=[False, True])
        return ranked.sort_values([column, "opened"], ascending=False)

    def also_level_by_level(tickets, column, levels, least, oldest_first):
        dated = tickets.sort_values("opened", ascending=oldest_first)
        result = pd.concat([dated[dated[column] == level] for level in levels[least:][::-1]])
        result[column] = pd.Categorical(result[column], levels, ordered=True)
        return result

    def mistake_orders_the_levels_by_alphabet(tickets, column, levels, least, oldest_first):
        rows = tickets[tickets[column].isin(levels[least:])]
        rows = rows.astype({column: pd.CategoricalDtype(ordered=True)})
        return rows.sort_values([column, "opened"], ascending=[False, oldest_first])
