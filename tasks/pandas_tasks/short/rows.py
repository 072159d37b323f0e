"""Short questions on picking rows."""

import numpy as np
import pandas as pd

from arraygym.suites.authoring import task

from ..small_tables import (
    COMPARISONS,
    NAMES,
    TABLES,
    drawn,
    sample,
    tables,
    tables_around,
    with_lookalike,
)


@task(category="selecting", difficulty=0, ignore=["index", "order"])
class RowsAboveOrBelowAValue:
    knobs = {"t": TABLES, "op": list(COMPARISONS), "k": [50, 25, 30, 40, 60, 75]}
    names = NAMES

    def ask(t, op, k):
        return [
            f"Select the rows of `df` where `{t.value}` is {COMPARISONS[op]} {k}.",
            f"How do I keep only the rows whose `{t.value}` is {COMPARISONS[op]} {k}?",
        ]

    def example(t):
        return sample(t, "name value")

    def cases(rng, t, k):
        yield from tables_around(rng, t, "name value", k, k)

    def reference(df, t, op, k):
        return {
            ">": df[df[t.value] > k],
            ">=": df[df[t.value] >= k],
            "<": df[df[t.value] < k],
            "<=": df[df[t.value] <= k],
        }[op]

    def also_by_a_query(df, t, op, k):
        return df.query(f"{t.value} {op} {k}")

    def mistake_is_wrong_at_the_limit(df, t, op, k):
        return df.query(f"{t.value} {op[0] if '=' in op else op + '='} {k}")

    def mistake_gives_the_mask(df, t, op, k):
        return df.eval(f"{t.value} {op} {k}")


@task(category="selecting", difficulty=0, ignore=["index", "order"])
class RowsWithALabel:
    knobs = {"t": TABLES, "g": [0, 1, 2], "how": ["is", "is not", "either"]}
    names = NAMES

    def ask(t, g, how):
        test = f"{how} {t.labels[g]!r}"
        if how == "either":
            test = f"is {t.labels[g]!r} or {t.labels[(g + 1) % 3]!r}"
        return [
            f"Select the rows of `df` where `{t.group}` {test}.",
            f"I need only the rows whose `{t.group}` {test}, with all their columns.",
        ]

    def example(t):
        return sample(t, "name group")

    def cases(rng, t, g):
        for df in tables(rng, t, "name group"):
            yield with_lookalike(df, t, g)

    def reference(df, t, g, how):
        if how == "either":
            return df[df[t.group].isin([t.labels[g], t.labels[(g + 1) % 3]])]
        return df[df[t.group] == t.labels[g]] if how == "is" else df[df[t.group] != t.labels[g]]

    def also_by_a_query(df, t, g, how):
        if how == "either":
            return df.query(f"{t.group} in {[t.labels[g], t.labels[(g + 1) % 3]]}")
        return df.query(f"{t.group} {'==' if how == 'is' else '!='} {t.labels[g]!r}")

    def mistake_keeps_the_wrong_rows(df, t, g, how):
        return df[df[t.group] != t.labels[g]] if how == "is" else df[df[t.group] == t.labels[g]]


@task(category="selecting", difficulty=0, ignore=["index"])
class FirstOrLastRows:
    knobs = {"t": TABLES, "end": ["last", "first"], "n": [4, 2, 3]}
    names = NAMES

    def ask(end, n):
        return [f"Get the {end} {n} rows of `df`.", f"How do I keep just the {end} {n} rows?"]

    def example(t):
        return sample(t, "name value")

    def cases(rng, t, n):
        yield from tables(rng, t, "name value", least=n)

    def reference(df, end, n):
        return df.head(n) if end == "first" else df.tail(n)

    def also_by_a_slice(df, end, n):
        return df[:n] if end == "first" else df[-n:]

    def mistake_takes_one_row_more(df, end, n):
        return df.loc[:n] if end == "first" else df.loc[len(df) - n - 1 :]


@task(category="selecting", difficulty=0, ignore=["index"])
class TopRowsByAColumn:
    knobs = {"t": TABLES, "end": ["highest", "lowest"], "n": [3, 2, 4]}
    names = NAMES

    def ask(t, end, n):
        return [
            f"Get the {n} rows of `df` with the {end} `{t.value}`, {end} first.",
            f"Which {n} rows have the {end} `{t.value}`? I want the whole rows, {end} first.",
        ]

    def example(t):
        return sample(t, "name value")

    def cases(rng, t, n):
        yield from tables(rng, t, "name value", least=n)

    def reference(df, t, end, n):
        return df.nlargest(n, t.value) if end == "highest" else df.nsmallest(n, t.value)

    def also_by_sorting(df, t, end, n):
        return df.sort_values(t.value, ascending=end == "lowest")[:n]

    def mistake_takes_the_other_end(df, t, end, n):
        return df.sort_values(t.value, ascending=end == "highest").head(n)


@task(category="selecting", difficulty=0, ignore=["index", "order"])
class DropRepeatedRows:
    knobs = {"t": TABLES, "keep": ["first", "last", "whole rows"]}
    names = NAMES

    def ask(t, keep):
        if keep == "whole rows":
            return [
                "Remove the duplicate rows from `df`, keeping one of each.",
                "Some rows were entered twice. How do I keep just one copy of each row?",
            ]
        return [
            f"Drop the rows with a duplicate `{t.group}` from `df`, keeping the {keep} of each.",
            f"Each `{t.group}` should appear once. Keep its {keep} row, and drop its other rows.",
        ]

    def example(t):
        return sample(t, "group value", value=[50, 72, 50, 64, 28])

    def cases(rng, t):
        for rows in (4, 2, 5, 7, 9, 12):
            df = drawn(rng, t, "group value", rows, ties=True)
            # The copy is of a group with one row where there is such, so first and last differ.
            copied = df.loc[[df.groupby(t.group)[t.group].transform("size").idxmin()]]
            yield pd.concat([df, copied]).sample(frac=1, random_state=rng).reset_index(drop=True)

    def reference(df, t, keep):
        return {
            "first": df.drop_duplicates(subset=t.group),
            "last": df.drop_duplicates(subset=t.group, keep="last"),
            "whole rows": df.drop_duplicates(),
        }[keep]

    def also_by_a_mask(df, t, keep):
        return df[~df.duplicated()] if keep == "whole rows" else df[~df.duplicated(t.group, keep)]

    def mistake_drops_every_copy(df, t, keep):
        return df.drop_duplicates(None if keep == "whole rows" else t.group, keep=False)


@task(category="selecting", difficulty=0, ignore=["index"])
class SortByAColumn:
    knobs = {"t": TABLES, "by": ["descending", "ascending", "name"]}
    names = NAMES

    def ask(t, by):
        if by == "name":
            return [
                f"Sort `df` by `{t.name}` in alphabetical order.",
                f"How do I put the rows in order of `{t.name}`, from A to Z?",
            ]
        first = "highest" if by == "descending" else "lowest"
        return [
            f"Sort `df` by `{t.value}` in {by} order.",
            f"How do I order the rows by `{t.value}`, with the {first} first?",
        ]

    def example(t):
        return sample(t, "name value")

    def cases(rng, t):
        yield from tables(rng, t, "name value")

    def reference(df, t, by):
        if by == "descending":
            return df.sort_values(t.value, ascending=False)
        return df.sort_values(t.name if by == "name" else t.value)

    def also_by_positions(df, t, by):
        order = df[t.name if by == "name" else t.value].argsort()
        return df.take(order[::-1] if by == "descending" else order)

    def mistake_sorts_the_other_way(df, t, by):
        return df.sort_values(t.name if by == "name" else t.value, ascending=by == "descending")


@task(category="selecting", difficulty=1, ignore=["index"])
class SortByTwoColumns:
    knobs = {"t": TABLES, "first": ["highest", "lowest"]}
    names = NAMES

    def ask(t, first):
        return [
            f"Sort `df` by `{t.group}` from A to Z, and then by `{t.value}`, {first} first.",
            f"""I want the rows in alphabetical order of `{t.group}`. Within each `{t.group}`, the
            {first} `{t.value}` comes first.""",
        ]

    def example(t):
        return sample(t, "name group value", value=[35, 72, 50, 64, 28])

    def cases(rng, t):
        yield from tables(rng, t, "name group value")

    def reference(df, t, first):
        if first == "lowest":
            return df.sort_values([t.group, t.value])
        return df.sort_values([t.group, t.value], ascending=[True, False])

    def also_by_sorting_pairs(df, t, first):
        return df.take(
            np.lexsort((df[t.value] if first == "lowest" else -df[t.value], df[t.group]))
        )

    def mistake_sorts_both_downwards(df, t):
        return df.sort_values([t.group, t.value], ascending=False)

    def mistake_sorts_by_the_number_first(df, t, first):
        return df.sort_values([t.value, t.group], ascending=[first == "lowest", True])


@task(category="selecting", difficulty=1, ignore=["index", "order"])
class RowsMeetingTwoConditions:
    knobs = {
        "t": TABLES,
        "g": [0, 1, 2],
        "link": ["and", "or"],
        "op": [">", "<"],
        "k": [50, 30, 40, 60],
    }
    names = NAMES

    def ask(t, g, link, op, k):
        tests = f"`{t.group}` is {t.labels[g]!r} {link} `{t.value}` is {COMPARISONS[op]} {k}"
        return [f"Select the rows of `df` where {tests}.", f"How do I keep the rows where {tests}?"]

    def example(t):
        return sample(t, "name group value")

    def cases(rng, t, g, k):
        order = rng.permutation(5)
        group = (g + np.array([0, 0, 1, 1, 2])) % 3
        value = k + np.array([1, -1, 1, -1, 0]) * rng.integers(2, 13, 5)
        yield drawn(rng, t, "name group value", 5, group=group[order], value=value[order])
        pairs = rng.permutation(12)  # Every group below, at and above the limit.
        df = drawn(rng, t, "name group value", 12, group=pairs // 3, value=k - 1 + pairs % 3)
        yield with_lookalike(df, t, g)
        for rows in (2, 7, 9, 12):
            yield drawn(rng, t, "name group value", rows)

    def reference(df, t, g, link, op, k):
        if link == "and":
            return df[
                (df[t.group] == t.labels[g]) & (df[t.value] > k if op == ">" else df[t.value] < k)
            ]
        return df[
            (df[t.group] == t.labels[g]) | (df[t.value] > k if op == ">" else df[t.value] < k)
        ]

    def also_by_a_query(df, t, g, link, op, k):
        return df.query(f"{t.group} == {t.labels[g]!r} {link} {t.value} {op} {k}")

    def mistake_confuses_and_with_or(df, t, g, link, op, k):
        return df.query(
            f"{t.group} == {t.labels[g]!r} {'|' if link == 'and' else '&'} {t.value} {op} {k}"
        )

    def mistake_includes_the_limit(df, t, g, link, op, k):
        return df.query(f"{t.group} == {t.labels[g]!r} {link} {t.value} {op}= {k}")


@task(category="selecting", difficulty=1)
class LabelOfTheExtremeRow:
    knobs = {"t": TABLES, "end": ["highest", "lowest"]}
    names = NAMES

    def ask(t, end):
        return [
            f"Get the `{t.name}` in the row of `df` with the {end} `{t.value}`, as a string.",
            f"Which `{t.name}` has the {end} `{t.value}`? I want just that one string.",
        ]

    def example(t):
        return sample(t, "name value other")

    def cases(rng, t):
        yield from tables(rng, t, "name value other")

    def reference(df, t, end):
        return df.loc[df[t.value].idxmax() if end == "highest" else df[t.value].idxmin(), t.name]

    def also_by_sorting(df, t, end):
        return df.sort_values(t.value)[t.name].iloc[-1 if end == "highest" else 0]

    def mistake_gives_the_row_number(df, t, end):
        return df[t.value].idxmax() if end == "highest" else df[t.value].idxmin()

    def mistake_takes_the_extreme_of_the_names(df, t, end):
        return df[t.name].max() if end == "highest" else df[t.name].min()
