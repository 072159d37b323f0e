"""Short questions on putting two tables together."""

import pandas as pd

from arraygym.suites.authoring import task

from ..small_tables import TABLES, built, drawn


def overlapping_sample(setting):
    return (
        built(setting, "name value", name=[3, 0, 4, 1], value=[50, 72, 35, 64]),
        built(setting, "name other", name=[0, 1, 2, 3], other=[31, 18, 46, 25]),
    )


def overlapping_pairs(rng, setting):
    """Two tables with names in common, and mostly with names of their own too."""
    for left, both, right in [(1, 3, 1), (0, 3, 0), (2, 1, 0), (0, 2, 3), (3, 4, 2), (3, 6, 3)]:
        names = rng.permutation(12)[: left + both + right]
        first, second = rng.permutation(names[: left + both]), rng.permutation(names[left:])
        yield (
            drawn(rng, setting, "name value", len(first), name=first),
            drawn(rng, setting, "name other", len(second), name=second),
        )


@task(category="joining", difficulty=0, ignore=["index"])
class ConcatenateTwoTables:
    knobs = {"t": TABLES, "place": ["above", "below", "beside"]}

    def ask(place):
        if place == "beside":
            return [
                "Put `df1` and `df2` side by side in one DataFrame, with `df1` on the left.",
                """The rows of `df1` and `df2` line up. How do I add the columns of `df2`
                after those of `df1`?""",
            ]
        first, second = ("df1", "df2") if place == "below" else ("df2", "df1")
        return [
            f"""Combine the rows of `{first}` and `{second}` in one DataFrame, those of
            `{first}` first.""",
            f"How do I get one table with the rows of `df2` {place} those of `df1`?",
        ]

    def example(t, place):
        df1 = built(t, "name value", name=[3, 0, 4], value=[50, 72, 35])
        if place == "beside":
            df2 = built(t, "other", other=[31, 18, 46])
        else:
            df2 = built(t, "name value", name=[1, 2], value=[64, 28])
        return df1, df2

    def cases(rng, t, place):
        for rows, cut in [(5, 3), (2, 1), (4, 1), (7, 5), (9, 3), (12, 6)]:
            df = drawn(rng, t, "name value other", rows)
            if place == "beside":
                yield df[[t.name, t.value]], df[[t.other]]
            else:
                df = df[[t.name, t.value]]
                shared = 2 if rows > 8 else 0  # Rows that are in both tables stay in both.
                yield df[:cut].copy(), df[cut - shared :].reset_index(drop=True)

    def reference(df1, df2, place):
        if place == "beside":
            return pd.concat([df1, df2], axis=1)
        return pd.concat([df1, df2] if place == "below" else [df2, df1], ignore_index=True)

    def also_by_lists(df1, df2, place):
        if place == "beside":
            return pd.DataFrame({**df1, **df2})
        if place == "below":
            return pd.DataFrame({c: [*df1[c], *df2[c]] for c in df1})
        return pd.DataFrame({c: [*df2[c], *df1[c]] for c in df1})

    def mistake_takes_the_other_axis(df1, df2, place):
        return pd.concat([df1, df2], axis=0 if place == "beside" else 1)


@task(category="joining", difficulty=0, ignore=["index", "order", "column_order"])
class MergeOnAKey:
    knobs = {"t": TABLES}

    def ask(t):
        return [
            f"Merge `df1` and `df2` on `{t.name}`, keeping only the rows that match.",
            f"""How do I join `df1` and `df2` on the column `{t.name}`? Leave out any `{t.name}`
            that is not in both.""",
        ]

    def example(t):
        df1, df2 = overlapping_sample(t)
        return df1, df2

    def cases(rng, t):
        yield from overlapping_pairs(rng, t)

    def reference(df1, df2, t):
        return df1.merge(df2, on=t.name)

    def also_by_the_index(df1, df2, t):
        return df1.join(df2.set_index(t.name), on=t.name, how="inner")

    def mistake_keeps_unmatched_rows(df1, df2, t):
        return df1.merge(df2, on=t.name, how="left")

    def mistake_pairs_rows_by_position(df1, df2, t):
        return df1.join(df2[t.other], how="inner")


@task(category="joining", difficulty=1, ignore=["index", "order", "column_order"])
class MergeKeepingUnmatchedRows:
    knobs = {"t": TABLES, "how": ["left", "right", "outer"]}

    def ask(t, how):
        kept = {"left": "`df1`", "right": "`df2`", "outer": "either table"}[how]
        return [
            f"""Merge `df1` and `df2` on `{t.name}`, with one row for each `{t.name}` in {kept}.
            Where there is no match, leave NaN.""",
            f"""I want `{t.name}`, `{t.value}` and `{t.other}` in one table, with a row for every
            `{t.name}` that is in {kept}. A number that is not known should be NaN.""",
        ]

    def example(t):
        df1, df2 = overlapping_sample(t)
        return df1, df2

    def cases(rng, t):
        yield from overlapping_pairs(rng, t)

    def reference(df1, df2, t, how):
        return df1.merge(df2, on=t.name, how=how)

    def also_by_the_index(df1, df2, t, how):
        return df1.set_index(t.name).join(df2.set_index(t.name), how=how).reset_index()

    def mistake_loses_unmatched_rows(df1, df2, t):
        return df1.merge(df2, on=t.name)
