"""Labels made from columns: reversed dummies, numbered values, and a nested dict."""

import numpy as np
import pandas as pd

from arraygym.suites.ds1000.audit import audit

NO_NUMBERS_IN_TEXT = "the reference writes numbers into a column of text, which pandas 3 refuses"
EITHER_ORDER = "the checker rejects IDs in sorted order, which fit the question as well"


def one_hot_frames(rng):
    for rows in [3, 4, 4, 5, 6, 8, 10, 12]:
        places = rng.permutation(np.resize(rng.permutation(4), rows))
        yield pd.DataFrame(np.eye(4, dtype=int)[places], columns=list("ABCD"))


def named_rows(rng):
    """Names and values of `a` come back after others, and do not first appear in sorted order."""
    people = ["Aaron", "Brave", "Clara", "David", "Erin", "Zoe"]
    for rows, distinct in [(3, 1), (4, 4), (5, 2), (6, 3), (8, 3), (9, 4), (10, 2), (12, 5)]:
        names = np.resize(rng.permutation(people)[:distinct], rows)
        values = np.resize(rng.choice(14, min(distinct + 1, 4), replace=False), rows)
        b, c = rng.integers(0, 11, (2, rows))
        yield pd.DataFrame(
            {"name": rng.permutation(names), "a": rng.permutation(values), "b": b, "c": c}
        )


@audit(10)
class NestedDict:
    """Two or more columns of any names. All but the last hold keys, and no path occurs twice."""

    def cases(rng):
        for depth, rows in [(1, 3), (2, 4), (2, 7), (3, 5), (3, 9), (4, 6), (4, 10), (3, 3)]:
            paths = np.unravel_index(rng.choice(3**depth, rows, replace=False), [3] * depth)
            names = rng.permutation(["name", "kind", "v1", "v2", "v3", "size"]).tolist()
            columns = [rng.permutation(["A", "B", "C1", "D12"])[path] for path in paths]
            columns.append(rng.integers(0, 9, rows))
            yield pd.DataFrame(dict(zip(names, columns, strict=False)))

    def also_path_by_path(df):
        tree = {}
        for *path, last, value in df.to_numpy().tolist():
            branch = tree
            for key in path:
                branch = branch.setdefault(key, {})
            branch[last] = value
        return tree


@audit(20)
class ColumnOfTheOne:
    """The columns A to D, with a single 1 in each row."""

    def cases(rng):
        yield from one_hot_frames(rng)

    def also_by_position(df):
        return df.assign(category=df.columns[df.to_numpy().nonzero()[1]])


@audit(21)
class ColumnOfTheZero:
    """The columns A to D, with a single 0 in each row."""

    def cases(rng):
        for df in one_hot_frames(rng):
            yield 1 - df

    def also_by_position(df):
        return df.assign(category=df.columns[np.where(df == 0)[1]])


@audit(22)
class ColumnsOfTheOnes:
    """The columns A to D of zeros and ones, with at least one 1 in each row."""

    def cases(rng):
        for rows in [3, 4, 4, 5, 6, 8, 10, 12]:
            bits = rng.integers(1, 16, (rows, 1)) >> np.arange(4) & 1
            yield pd.DataFrame(bits, columns=list("ABCD"))

    def also_by_masking_the_names(df):
        return df.assign(category=[list(df.columns[row == 1]) for row in df.to_numpy()])


@audit(61, 63, reason=f"{NO_NUMBERS_IN_TEXT}, and {EITHER_ORDER}")
class NumberedNames:
    """Names in any order and without gaps. IDs count from 1, by first appearance or sorted."""

    def cases(rng):
        yield from named_rows(rng)

    def reference(df):
        return df.assign(name=pd.factorize(df["name"])[0] + 1)

    def also_by_grouping(df):
        return df.assign(name=df.groupby("name", sort=False).ngroup() + 1)

    def sound_in_sorted_order(df):
        return df.assign(name=df.groupby("name").ngroup() + 1)

    def mistake_numbers_the_runs(df):
        return df.assign(name=df["name"].ne(df["name"].shift()).cumsum())


@audit(62, reason=EITHER_ORDER)
class NumberedValues:
    """Integers `a` in any order. IDs count from 1, by first appearance or sorted."""

    def cases(rng):
        yield from named_rows(rng)

    def also_by_factorising(df):
        return df.assign(a=pd.factorize(df["a"])[0] + 1)

    def sound_in_sorted_order(df):
        return df.assign(a=df["a"].rank(method="dense"))


@audit(64, reason=NO_NUMBERS_IN_TEXT)
class NumberedPairs:
    """Names and integers `a` in any order. As shown, IDs count from 1 by first appearance."""

    def cases(rng):
        yield from named_rows(rng)

    def reference(df):
        return df.assign(ID=df.groupby(["name", "a"], sort=False).ngroup() + 1)[["ID", "b", "c"]]

    def also_by_factorising(df):
        pairs = df.pop("name") + df.pop("a").map(str)
        df.insert(0, "ID", pd.factorize(pairs)[0] + 1)
        return df
