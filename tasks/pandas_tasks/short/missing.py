"""Short questions on missing values."""

import numpy as np

from arraygym.suites.authoring import task

from ..small_tables import MEASURES, NAMES, TABLES, by_day, numbers, sample, tables_with_gaps


def gappy_sample(setting):
    value, other = [50, np.nan, 35, np.nan, 29], [31, 18, np.nan, 25, 57]
    return sample(setting, "name value other", value=value, other=other)


@task(category="missing-data", difficulty=0)
class FillGapsInAColumn:
    knobs = {"t": TABLES, "fill": [0, -1, "mean", "median"]}
    names = NAMES

    def ask(t, fill):
        said = f"the column's {fill}" if isinstance(fill, str) else fill
        return [
            f"Fill the missing values in the column `{t.value}` with {said}. Give it as a Series.",
            f"I want `{t.value}` as a Series in which each NaN is replaced by {said}.",
        ]

    def example(t):
        return gappy_sample(t)[[t.name, t.value]]

    def cases(rng, t):
        for df in tables_with_gaps(rng, t):
            yield df[[t.name, t.value]]

    def reference(df, t, fill):
        if fill == "mean":
            return df[t.value].fillna(df[t.value].mean())
        return df[t.value].fillna(df[t.value].median() if fill == "median" else fill)

    def also_by_a_mask(df, t, fill):
        values = df[t.value]
        return values.mask(values.isna(), values.agg(fill) if fill in ("mean", "median") else fill)

    def mistake_drops_the_gaps(df, t):
        return df[t.value].dropna()


@task(category="missing-data", difficulty=0, ignore=["index", "order"])
class DropRowsWithGaps:
    knobs = {"t": TABLES, "rows": ["known value", "complete", "missing value"]}
    names = NAMES

    def ask(t, rows):
        return {
            "known value": [
                f"Drop the rows of `df` where `{t.value}` is missing.",
                f"How do I remove the rows with NaN in `{t.value}`? NaN in other columns is fine.",
            ],
            "complete": [
                "Drop the rows of `df` that have any missing value.",
                "How do I keep only the rows that have no NaN in any column?",
            ],
            "missing value": [
                f"Select the rows of `df` where `{t.value}` is missing.",
                f"How do I keep only the rows that have NaN in `{t.value}`?",
            ],
        }[rows]

    def example(t):
        return gappy_sample(t)

    def cases(rng, t):
        yield from tables_with_gaps(rng, t)

    def reference(df, t, rows):
        return {
            "known value": df.dropna(subset=[t.value]),
            "complete": df.dropna(),
            "missing value": df[df[t.value].isna()],
        }[rows]

    def also_by_a_query(df, t, rows):
        if rows == "complete":
            return df[df.notna().all(axis="columns")]
        return df.query(f"{t.value} {'==' if rows == 'known value' else '!='} {t.value}")

    def mistake_looks_at_the_wrong_columns(df, t, rows):
        return {
            "known value": df.dropna(),
            "complete": df.dropna(how="all"),
            "missing value": df[df.isna().any(axis=1)],
        }[rows]


@task(category="missing-data", difficulty=0)
class CountGaps:
    knobs = {"t": TABLES, "within": ["one column", "each column", "the table"]}
    names = NAMES

    def ask(t, within):
        where, form = {
            "one column": (f"the column `{t.value}`", "one number"),
            "each column": ("each column of `df`", "a Series"),
            "the table": ("the whole of `df`", "one number"),
        }[within]
        return [
            f"Count the missing values in {where}, as {form}.",
            f"How many NaNs are there in {where}? I want {form}.",
        ]

    def example(t):
        return gappy_sample(t)

    def cases(rng, t):
        yield from tables_with_gaps(rng, t)

    def reference(df, t, within):
        return {
            "one column": df[t.value].isna().sum(),
            "each column": df.isna().sum(),
            "the table": df.isna().sum().sum(),
        }[within]

    def also_by_subtracting(df, t, within):
        return {
            "one column": len(df) - df[t.value].count(),
            "each column": len(df) - df.count(),
            "the table": df.size - df.count().sum(),
        }[within]

    def mistake_counts_every_value(df, t, within):
        return {
            "one column": df[t.value].isna().count(),
            "each column": df.isna().count(),
            "the table": df.isna().count().sum(),
        }[within]


@task(category="missing-data", difficulty=1)
class FillGapsFromNeighbours:
    knobs = {"column": MEASURES, "forward": [True, False], "limit": [1, None, 2]}
    names = NAMES

    def ask(column, forward, limit):
        source, side = ("last", "before") if forward else ("next", "after")
        rest = f"A NaN with no value {side} it stays."
        if limit:
            reach = "1 row" if limit == 1 else f"{limit} rows"
            way = "forward" if forward else "back"
            rest = f"Carry a value {way} by at most {reach}; other NaNs stay."
        return [
            f"Fill each NaN in `{column}` with the {source} known value, and give a Series. {rest}",
            f"""Some days have no figure for `{column}`. I want that column as a Series, with each
            gap taking the nearest known value {side} it. {rest}""",
        ]

    def example(column):
        return by_day(column, [np.nan, 12, np.nan, np.nan, 51, 30])

    def cases(rng, column):
        for pattern in ("x...xx", "xx", ".x.x.", "...x..xx", "xx....x.x", "x.xx..x...x."):
            known = np.array(list(pattern)) == "x"
            yield by_day(column, np.where(known, numbers(rng, len(known)), np.nan))

    def reference(df, column, forward, limit):
        if limit:
            return df[column].ffill(limit=limit) if forward else df[column].bfill(limit=limit)
        return df[column].ffill() if forward else df[column].bfill()

    def also_by_reindexing(df, column, forward, limit):
        known = df[column][df[column].notna()]
        return known.reindex(df.index, method="ffill" if forward else "bfill", limit=limit)

    def mistake_fills_from_the_other_side(df, column, forward, limit):
        return df[column].bfill(limit=limit) if forward else df[column].ffill(limit=limit)

    def mistake_fills_without_a_limit(df, column, forward, limit):
        if not limit:
            return NotImplemented
        return df[column].ffill() if forward else df[column].bfill()
