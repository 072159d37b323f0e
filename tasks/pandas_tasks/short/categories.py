"""Short questions on labels, categories and bands."""

import numpy as np
import pandas as pd

from arraygym.suites.authoring import task

from ..small_tables import NAMES, SIZES, TABLES, groups, sample, tables, tables_around, with_ids

SCALES = [
    ("size", ["small", "medium", "large"]),
    ("priority", ["low", "normal", "high"]),
    ("rating", ["poor", "fair", "good"]),
    ("medal", ["bronze", "silver", "gold"]),
    ("spice", ["mild", "medium", "hot"]),
]


@task(category="categories", difficulty=0, typed=True)
class ColumnToCategory:
    knobs = {"t": TABLES}
    names = NAMES

    def ask(t):
        return [
            f"Convert the column `{t.group}` to the category dtype, and give it as a Series.",
            f"`{t.group}` has few different values. How do I get it as a categorical Series?",
        ]

    def example(t):
        return sample(t, "name group")

    def cases(rng, t):
        yield from tables(rng, t, "name group")

    def reference(df, t):
        return df[t.group].astype("category")

    def also_by_the_constructor(df, t):
        return pd.Series(pd.Categorical(df[t.group]))

    def mistake_gives_the_codes(df, t):
        return df[t.group].astype("category").cat.codes


@task(category="categories", difficulty=0)
class MapLabelsToNumbers:
    knobs = {"scale": SCALES, "points": [(1, 2, 3), (0, 1, 2), (1, 5, 10), (10, 20, 50)]}
    names = NAMES

    def ask(scale, points):
        column, labels = scale
        pairs = ", ".join(f"{label!r} to {n}" for label, n in zip(labels, points, strict=True))
        return [
            f"Map the column `{column}` to numbers: {pairs}. Give a Series.",
            f"I need `{column}` as a Series of numbers. Change {pairs}.",
        ]

    def example(scale):
        return with_ids(scale[0], [scale[1][i] for i in (1, 0, 2, 0, 1)])

    def cases(rng, scale):
        for rows in SIZES:
            yield with_ids(scale[0], [scale[1][i % 3] for i in groups(rng, rows)])

    def reference(df, scale, points):
        return df[scale[0]].map(
            {scale[1][0]: points[0], scale[1][1]: points[1], scale[1][2]: points[2]}
        )

    def also_by_position(df, scale, points):
        return df[scale[0]].map(lambda label: points[scale[1].index(label)])

    def mistake_numbers_them_as_they_come(df, scale, points):
        return pd.Series(np.take(points, df[scale[0]].factorize()[0]))


@task(category="categories", difficulty=1)
class BinIntoBands:
    knobs = {
        "t": TABLES,
        "low": [35, 30, 40],
        "high": [60, 50, 70],
        "labels": [["low", "mid", "high"], ["C", "B", "A"], ["bottom", "middle", "top"]],
        "right": [True, False],
    }
    names = NAMES

    def ask(t, low, high, labels, right):
        a, b, c = map(repr, labels)
        if right:
            bands = (
                f"{a} up to and including {low}, {b} up to and including {high}, and {c} above that"
            )
        else:
            bands = f"{a} below {low}, {b} from {low} to below {high}, and {c} from {high} up"
        return [
            f"Put each value of `{t.value}` into a bin: {bands}. Give a Series of the labels.",
            f"I want a Series that labels each row by its `{t.value}`: {bands}.",
        ]

    def example(t):
        return sample(t, "name value")

    def cases(rng, t, low, high):
        yield from tables_around(rng, t, "name value", low, high)

    def reference(df, t, low, high, labels, right):
        if right:
            return pd.cut(df[t.value], [-np.inf, low, high, np.inf], labels=labels)
        return pd.cut(df[t.value], [-np.inf, low, high, np.inf], labels=labels, right=False)

    def also_from_codes(df, t, low, high, labels, right):
        codes = np.digitize(df[t.value], [low, high], right)
        return pd.Series(pd.Categorical.from_codes(codes, labels, ordered=True))

    def sound_as_plain_text(df, t, low, high, labels, right):
        return pd.Series(np.take(labels, np.digitize(df[t.value], [low, high], right)))

    def mistake_is_wrong_at_the_edges(df, t, low, high, labels, right):
        return pd.cut(df[t.value], [-np.inf, low, high, np.inf], labels=labels, right=not right)
