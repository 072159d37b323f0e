"""Integers, fractions and words in one column, which are to be told apart."""

import numpy as np
import pandas as pd

from arraygym.suites.ds1000.audit import audit

NEGATIVE = "the reference takes a negative integer for no integer"


def mixed_values(rng):
    """No float is whole and no text spells a number, since either may or may not be an integer."""
    counts = [
        (2, 1, 1),
        (3, 0, 2),
        (2, 2, 0),
        (4, 0, 0),
        (0, 2, 2),
        (3, 2, 2),
        (2, 3, 3),
        (5, 1, 2),
    ]
    for whole, fractions, words in counts:
        values = [-int(rng.integers(1, 40)), int(rng.integers(2, 500)), 0, 7, 7][:whole]
        values += ((rng.integers(-9, 30, fractions) * 4 + 1) / 4).tolist()
        values += rng.choice(["or", "x", "n.a.", "b12", "3 kg"], words).tolist()
        yield pd.Series([values[i] for i in rng.permutation(len(values))], dtype=object)


def fields(rng):
    for values in mixed_values(rng):
        yield pd.DataFrame({"ID": np.arange(len(values)) + 1, "Field1": values})


def coloured_values(rng):
    for values in mixed_values(rng):
        yield pd.DataFrame({"A": values, "B": rng.choice(["red", "grey", "pink"], len(values))})


@audit(112, 114, container="list", reason=NEGATIVE)
class NoIntegers:
    """Integers of either sign, floats that are not whole, and text that spells no number."""

    def cases(rng):
        yield from fields(rng)

    def reference(df):
        return [value for value in df["Field1"] if not isinstance(value, int)]

    def also_by_spelling(df):
        return df["Field1"][~df["Field1"].astype(str).str.fullmatch(r"-?\d+")].tolist()

    def mistake_digits_only(df):
        return [value for value in df["Field1"] if not str(value).isdigit()]


@audit(113, container="list", reason=NEGATIVE)
class Integers:
    """Integers of either sign, floats that are not whole, and text that spells no number."""

    def cases(rng):
        yield from fields(rng)

    def reference(df):
        return [value for value in df["Field1"] if isinstance(value, int)]

    def also_by_spelling(df):
        return df["Field1"][df["Field1"].astype(str).str.fullmatch(r"-?\d+")].tolist()


@audit(175)
class RowsWithNumbers:
    """Integers of either sign, floats that are not whole, and text that spells no number."""

    def cases(rng):
        yield from coloured_values(rng)

    def also_by_type(df):
        return df[[isinstance(value, int | float) for value in df["A"]]]

    def mistake_integers_only(df):
        return df[[isinstance(value, int) for value in df["A"]]]


@audit(176)
class RowsWithText:
    """Integers of either sign, floats that are not whole, and text that spells no number."""

    def cases(rng):
        yield from coloured_values(rng)

    def also_by_conversion(df):
        return df[pd.to_numeric(df["A"], errors="coerce").isna()]
