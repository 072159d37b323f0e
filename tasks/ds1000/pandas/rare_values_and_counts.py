"""How often each value stands in its column: replacing the rare ones, and reporting the counts."""

import numpy as np
import pandas as pd

from arraygym.suites.ds1000.audit import audit

UNSORTABLE = "the reference fails on pandas 3, which cannot sort its labels of numbers and text"
FOODS = ["apple", "potato", "cheese", "banana", "egg", "sausage", "rice"]


def answers_of_known_counts(rng):
    """In each column, 'apple' takes every count from 1 to 4 in turn."""
    for case, counts in enumerate([[1, 2, 3, 4]] * 4 + [[1, 1, 1], [5], [2, 2, 1], [3, 1, 2, 1]]):
        columns = {}
        for place, name in enumerate(["Qu1", "Qu2", "Qu3"]):
            foods = ["apple", *rng.choice(FOODS[1:], len(counts) - 1, replace=False)]
            columns[name] = rng.permutation(np.repeat(foods, np.roll(counts, case + place)))
        yield pd.DataFrame(columns)


def columns_with_nulls(rng):
    """No two values of a column are equally frequent. Columns of text share their values."""
    splits = {3: [[3], [1, 2]], 6: [[6], [1, 2, 3], [2, 4]], 11: [[11], [1, 10], [2, 4, 5]]}
    for case, rows in enumerate([3, 6, 6, 11, 3, 6, 11, 6]):
        counts = splits[rows][-1]
        ids = rng.choice(np.arange(5, 130), len(counts), replace=False)
        columns = {"id": rng.permutation(ids.repeat(counts))}
        for place, name in enumerate(["temp", "name", "city", "boss"][: 1 + case % 4]):
            counts = splits[rows][(case + place) % len(splits[rows])]
            words = rng.permutation(["mark", "jo", "annulled"]).tolist()
            words = words if place == 2 else ["null", *words]
            columns[name] = rng.permutation(np.repeat(words[: len(counts)], counts))
        yield pd.DataFrame(columns, index=range(1, rows + 1))


@audit(2, 4)
class OtherBelowTwo:
    """Three columns of words without gaps, each of which is counted by itself."""

    def cases(rng):
        yield from answers_of_known_counts(rng)

    def also_by_finding_duplicates(df):
        return df.apply(lambda column: column.where(column.duplicated(keep=False), "other"))


@audit(3)
class OtherBelowThree:
    """Three columns of words without gaps, each of which is counted by itself."""

    def cases(rng):
        yield from answers_of_known_counts(rng)

    def also_by_grouping(df):
        return df.apply(lambda c: c.mask(c.groupby(c).transform("size") < 3, "other"))


@audit(5)
class OtherBelowEachLimit:
    """Three columns of words without gaps, each of which is counted by itself."""

    def cases(rng):
        yield from answers_of_known_counts(rng)

    def also_with_a_row_of_limits(df):
        counts = df.apply(lambda column: column.map(column.value_counts()))
        return df.mask(counts < [3, 2, 2], "other")


@audit(6)
class OtherExceptApple:
    """Three columns of words without gaps, in any of which 'apple' may be rare."""

    def cases(rng):
        yield from answers_of_known_counts(rng)

    def also_with_a_row_of_limits(df):
        counts = df.apply(lambda column: column.map(column.value_counts()))
        return df.mask((counts < [3, 2, 2]) & (df != "apple"), "other")


@audit(
    39,
    ignore=["order"],
    reason=f"{UNSORTABLE}, and the checker demands an order and floats that are not asked for",
)
class CountsOfEveryColumn:
    """Any columns of integers or words, in which a missing value is the text 'null'."""

    def cases(rng):
        yield from columns_with_nulls(rng)

    def reference(df):
        return pd.concat({name: df[name].value_counts() for name in df})

    def also_in_long_form(df):
        return df.melt().groupby(["variable", "value"]).size()


@audit(40, reason=UNSORTABLE)
class NullsOfEveryColumn:
    """Any columns of integers or words, with the text 'null' in at least one of them."""

    def cases(rng):
        yield from columns_with_nulls(rng)

    def reference(df):
        return df.apply(lambda column: column.value_counts().get("null", np.nan))

    def also_by_comparing(df):
        return df.eq("null").sum().replace(0, np.nan)


@audit(
    41,
    reason="since pandas 2 the checker rejects the lines that the question shows, and it demands "
    "a last line break that the question cannot show",
    note="Give the counts as they are shown, or as the installed pandas prints them.",
)
class CountsAsText:
    """Any columns of integers or words. Equally frequent values first appear in rising order."""

    def cases(rng):
        yield from columns_with_nulls(rng)

    def reference(df):
        counts = {name: df[name].value_counts().rename(name).rename_axis(None) for name in df}
        return "\n".join(f"---- {name} ---\n{each}" for name, each in counts.items())

    def also_line_by_line(df):
        lines = []
        for name in df:
            lines.append(f"---- {name} ---")
            lines += [f"{value}    {count}" for value, count in df[name].value_counts().items()]
            lines.append(f"Name: {name}, dtype: int64")
        return "\n".join(lines)

    def sound_as_pandas_prints_it(df):
        return "\n".join(f"---- {name} ---\n{df[name].value_counts()}" for name in df)

    def probe(result):
        return [" ".join(line.split()) for line in result.splitlines() if line.strip()]
