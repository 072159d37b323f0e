"""Whether each pair of columns is one-to-one, one-to-many and so on."""

import itertools

import numpy as np
import pandas as pd

from arraygym.suites.ds1000.audit import audit

BY_POSITION = "the reference takes an item of a Series by position, which pandas 3 does not allow"


def related_columns(rng):
    """A column has distinct values, one repeat, many repeats or a single value."""
    for kinds in ["ddomc", "domm", "ddd", "omc", "dodcm", "mmdoo", "dco", "odmdc"]:
        rows, columns = int(rng.integers(4, 10)), {}
        for number, kind in enumerate(rng.permutation(list(kinds)), 1):
            count = {"d": rows, "o": rows - 1, "m": 2, "c": 1}[kind]
            values = rng.choice(20, count, replace=False)
            columns[f"Column{number}"] = rng.permutation(np.resize(values, rows))
        yield pd.DataFrame(columns)


def relationships(df, joint):
    side = {name: "one" if df[name].is_unique else "many" for name in df}
    return {(a, b): f"{side[a]}{joint}{side[b]}" for a, b in itertools.permutations(df, 2)}


def sides_by_counting(df):
    return (df.nunique() < len(df)).map({True: "many", False: "one"})


def listed_by_counting(df, joint):
    sides = sides_by_counting(df)
    return [f"{a} {b} {sides[a]}{joint}{sides[b]}" for a in df for b in df if a != b]


def matrix_by_counting(df, joint):
    sides = sides_by_counting(df)
    return pd.DataFrame({b: sides.drop(b) + joint + sides[b] for b in df}, index=df.columns)


@audit(151, container="list", reason=BY_POSITION)
class Listed:
    """Columns of whole numbers. As the question shows, a side is "one" where no value repeats."""

    def cases(rng):
        yield from related_columns(rng)

    def reference(df):
        return [f"{a} {b} {kind}" for (a, b), kind in relationships(df, "-to-").items()]

    def also_by_counting(df):
        return listed_by_counting(df, "-to-")


@audit(152, container="list", reason=BY_POSITION)
class ListedWithADigit:
    """Columns of whole numbers. As the question shows, a side is "one" where no value repeats."""

    def cases(rng):
        yield from related_columns(rng)

    def reference(df):
        return [f"{a} {b} {kind}" for (a, b), kind in relationships(df, "-2-").items()]

    def also_by_counting(df):
        return listed_by_counting(df, "-2-")


@audit(153, reason=BY_POSITION)
class AsAMatrix:
    """Columns of whole numbers. As the question shows, a side is "one" where no value repeats."""

    def cases(rng):
        yield from related_columns(rng)

    def reference(df):
        return pd.Series(relationships(df, "-to-")).unstack()

    def also_by_counting(df):
        return matrix_by_counting(df, "-to-")


@audit(154, reason=BY_POSITION)
class AsAMatrixWithADigit:
    """Columns of whole numbers. As the question shows, a side is "one" where no value repeats."""

    def cases(rng):
        yield from related_columns(rng)

    def reference(df):
        return pd.Series(relationships(df, "-2-")).unstack()

    def also_by_counting(df):
        return matrix_by_counting(df, "-2-")
