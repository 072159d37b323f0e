"""Short questions on picking, naming and adding columns."""

import numpy as np
import pandas as pd

from arraygym.suites.authoring import Code, task

from ..small_tables import NAMES, SIZES, TABLES, numbers, sample, tables, tables_around

FORMULAS = [
    Code("", new=new, a=a, op=op, b=b)
    for new, a, op, b in map(
        str.split,
        [
            "cost price * quantity",
            "pay rate * hours",
            "area length * width",
            "profit income - costs",
            "left stock - sold",
            "net gross - tax",
            "guests adults + children",
            "total bill + tip",
            "speed km / hours",
            "share bill / people",
        ],
    )
]
OPERATIONS = {"*": "times", "-": "minus", "+": "plus", "/": "divided by"}


@task(category="selecting", difficulty=0, ignore=["column_order"])
class KeepOrDropColumns:
    knobs = {"t": TABLES, "keep": [True, False], "i": [0, 1]}
    names = NAMES

    def ask(t, keep, i):
        kept, dropped = (t.value, t.other)[i], (t.other, t.value)[i]
        if keep:
            return [
                f"Select the columns `{t.name}` and `{kept}` of `df`.",
                f"How do I get a DataFrame with only the `{t.name}` and `{kept}` columns?",
            ]
        return [
            f"Drop the column `{dropped}` from `df`.",
            f"I don't need `{dropped}`. How do I get the table without that column?",
        ]

    def example(t):
        return sample(t, "name value other")

    def cases(rng, t):
        yield from tables(rng, t, "name value other")

    def reference(df, t, keep, i):
        return (
            df[[t.name, (t.value, t.other)[i]]] if keep else df.drop(columns=(t.other, t.value)[i])
        )

    def also_by_a_mask(df, t, i):
        return df.loc[:, df.columns != (t.other, t.value)[i]]

    def mistake_keeps_the_unwanted_column(df, t, i):
        return df[[(t.other, t.value)[i]]]


@task(category="selecting", difficulty=0)
class RenameAColumn:
    knobs = {"t": TABLES, "style": ["{}_2024", "old_{}", "{}_now", "last_{}"]}
    names = NAMES

    def ask(t, style):
        return [
            f"Rename the column `{t.value}` of `df` to `{style.format(t.value)}`.",
            f"How do I get the same table with `{t.value}` renamed to `{style.format(t.value)}`?",
        ]

    def example(t):
        return sample(t, "name value")

    def cases(rng, t):
        yield from tables(rng, t, "name value")

    def reference(df, t, style):
        return df.rename(columns={t.value: style.format(t.value)})

    def also_by_setting_all_names(df, t, style):
        return df.set_axis([t.name, style.format(t.value)], axis="columns")

    def mistake_renames_in_the_index(df, t, style):
        return df.rename({t.value: style.format(t.value)})


@task(category="selecting", difficulty=0, ignore=["column_order"])
class CombineTwoColumns:
    knobs = {"f": FORMULAS}
    names = NAMES

    def ask(f):
        formula = f"`{f.a}` {OPERATIONS[f.op]} `{f.b}`"
        return [
            f"Add a column `{f.new}` to `df` that is {formula}. Give the whole DataFrame.",
            f"I want the same table with one more column, `{f.new}`, which is {formula}.",
        ]

    def example(f):
        return pd.DataFrame({f.a: [20, 35, 12, 48], f.b: [4, 2, 5, 3]})

    def cases(rng, f):
        for rows in SIZES:
            yield pd.DataFrame({f.a: numbers(rng, rows), f.b: rng.integers(2, 10, rows)})

    def reference(df, f):
        result = df.copy()
        result[f.new] = {
            "*": df[f.a] * df[f.b],
            "-": df[f.a] - df[f.b],
            "+": df[f.a] + df[f.b],
            "/": df[f.a] / df[f.b],
        }[f.op]
        return result

    def also_by_eval(df, f):
        return df.eval(f"{f.new} = {f.a} {f.op} {f.b}")

    def mistake_gives_only_the_new_column(df, f):
        return df.eval(f"{f.a} {f.op} {f.b}")


@task(category="selecting", difficulty=0)
class ClipAColumn:
    knobs = {"t": TABLES, "low": [30, 25, 35], "high": [60, 50, 70]}
    names = NAMES

    def ask(t, low, high):
        return [
            f"""Limit the values of `{t.value}` to the range {low} to {high}, by capping
            them. Give a Series.""",
            f"""I want `{t.value}` as a Series in which anything below {low} becomes {low}, and
            anything above {high} becomes {high}.""",
        ]

    def example(t):
        return sample(t, "name value")

    def cases(rng, t, low, high):
        yield from tables_around(rng, t, "name value", low, high)

    def reference(df, t, low, high):
        return df[t.value].clip(low, high)

    def also_by_two_limits(df, t, low, high):
        return np.minimum(np.maximum(df[t.value], low), high)

    def mistake_drops_the_rows(df, t, low, high):
        return df[t.value][df[t.value].between(low, high)]
