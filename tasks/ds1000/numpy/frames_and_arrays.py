"""From arrays to a data frame, and from a data frame to arrays."""

import numpy as np
import pandas as pd

from arraygym.suites.ds1000.audit import audit

IN_ORDER = "Keep the categories in the order in which they stand in `df`."


def words(rng, count, letters="abcdefghijklmnopqrstuvwxyz"):
    found = {}
    while len(found) < count:
        found["".join(rng.choice(list(letters), rng.integers(1, 6)))] = None
    return list(found)


def panels(rng):
    """The floats are exact in float32, the type that the question's own panel has."""
    for scale in (1, 1, 1, 10, 2.0**-24, 2.0**-8, 0.5, 1024.0):
        names = words(rng, 15)
        start = pd.Timestamp("2020-03-01") + pd.Timedelta(hours=int(rng.integers(9000)))
        times = list(pd.date_range(start, periods=5, freq="min"))
        index = pd.MultiIndex.from_product([names, times], names=["major", "timestamp"])
        values = rng.integers(-200, 2000, (75, 4)) * scale
        yield names, times, pd.DataFrame(values, index=index, columns=list("colu"))


@audit(
    404,
    reason="the checker demands 32 bits, which the question does not, and the reference "
    "hard-codes the example's labels",
    container="DataFrame",
)
class ZerosOfTwoTypes:
    """A list of one or more row labels, and a list of two or more column names."""

    def cases(rng):
        for rows, columns in [(2, 3), (1, 2), (5, 2), (3, 3), (1, 6), (4, 5), (7, 4)]:
            yield words(rng, rows), words(rng, columns)
        yield words(rng, 3), ["c", "a", "b"]
        yield (rng.permutation(4) + 10).tolist(), words(rng, 3)

    def reference(index, columns):
        return pd.DataFrame(0.0, index=index, columns=columns).astype({columns[0]: "int64"})

    def also_by_records_of_32_bits(index, columns):
        fields = [(columns[0], "int32")] + [(name, "float32") for name in columns[1:]]
        return pd.DataFrame(np.zeros(len(index), fields), index=index)

    def mistake_leaves_all_columns_floats(index, columns):
        return pd.DataFrame(0.0, index=index, columns=columns)

    def mistake_makes_all_columns_integers(index, columns):
        return pd.DataFrame(0, index=index, columns=columns)

    def checker(result, expected):
        assert list(result.index) == list(expected.index), "the rows have other labels"
        assert list(result.columns) == list(expected.columns), "the columns have other names"
        first, *others = (dtype.kind for dtype in result.dtypes)
        assert first in "iu", "the first column does not hold integers"
        assert set(others) == {"f"}, "a later column does not hold floats"
        assert (result.to_numpy(dtype=float) == 0).all(), "values other than zero"
        return True


@audit(
    423,
    note=IN_ORDER,
    as_published=True,
    container="ndarray",
    reason="the question asks for a NumPy array",
)
class PanelByColumn:
    """Integers or floats in 4 columns, for 15 categories of any names at the same 5 times."""

    def cases(rng):
        yield from panels(rng)

    def also_by_splitting_the_rows(names, df):
        return np.stack(np.split(df.to_numpy().T, len(names), axis=1), axis=1)


@audit(
    424,
    note=IN_ORDER,
    as_published=True,
    container="ndarray",
    reason="the question asks for a NumPy array",
)
class PanelByCategory:
    """Integers or floats in 4 columns, for 15 categories of any names at the same 5 times."""

    def cases(rng):
        yield from panels(rng)

    def also_by_splitting_the_rows(names, df):
        return np.stack(np.split(df.to_numpy().T, len(names), axis=1))


@audit(
    455,
    reason="the checker demands the text 'nan', into which only NumPy 1 turned the asked NaN",
    note="Since NumPy 2, `np.select` refuses `default=np.nan` beside choices that are text. "
    "Where nothing matches, give NaN or the text 'nan'.",
)
class LabelWhereALetterOccurs:
    """A column `a` of words, perhaps with numbers and gaps, one letter to find, and one label."""

    def cases(rng):
        # None of these letters is in the way that a number or a gap is spelled.
        for target in rng.permutation(list("bcdghkmprs")).tolist()[:8]:
            one, two, three = words(rng, 3, "uvwxyz")
            found = [target + one, two + target, one + target + three, target, target * 2]
            others = [three, "", one + target.upper(), "f" + two]
            others += [[], [7], [2.5, np.nan], [None, -3]][ord(target) % 4]
            items = found + others + [1] * bool(rng.integers(2))
            items = [items[i] for i in rng.permutation(len(items))]
            yield pd.DataFrame({"a": items}), target, ["_".join(words(rng, ord(target) % 3 + 1))]
        mixed = pd.DataFrame({"a": ["blog", np.nan, 4, "team", None]}, index=rng.permutation(5) + 3)
        yield mixed, "g", ["information_pages"]
        yield mixed, "q", words(rng, 1)
        yield pd.DataFrame({"a": ["sign"]}), "s", ["Y"]

    def also_with_nan_itself(df, target, choices):
        found = np.array([isinstance(item, str) and target in item for item in df["a"]])
        return np.select([found], [np.array(choices, dtype=object)], np.nan)

    def mistake_looks_only_at_the_start(df, target, choices):
        return np.select([df["a"].str.startswith(target, na=False)], choices, "nan")

    def checker(result, expected):
        labels = [str(item) for item in np.asarray(result, dtype=object)]
        assert labels == expected.tolist(), f"{labels}, expected {expected.tolist()}"
        return True
