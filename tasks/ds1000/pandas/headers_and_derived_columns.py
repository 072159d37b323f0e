"""Changing a frame's headers, and adding a derived column for each of its own."""

import numpy as np
import pandas as pd

from arraygym.suites.ds1000.audit import audit

RENUMBERED = "the checker demands a new index, which is not asked for"


def odd_headers(rng):
    """Some start with an X, end with one, or have one inside."""
    forms = ["Header{}", "{}X", "X{}", "{}Xb", "max {}x", "{} id", "X{}X"]
    for case, count in enumerate([1, 2, 3, 4, 5, 7, 7, 6]):
        stems = rng.permutation(list("ABCDEFGH"))
        names = [str(form).format(stems[i]) for i, form in enumerate(np.roll(forms, case)[:count])]
        yield pd.DataFrame(rng.integers(0, 5000, (1 + case % 3, count)), columns=names)


def sheets_with_two_headers(rng):
    for rows in [2, 3, 4, 5, 6, 7, 8, 10]:
        values = rng.uniform(0, 99, (rows + 1, 8)).round(3)
        values[0] = np.nan
        if rows % 2:
            values[rng.integers(1, rows + 1), rng.integers(8)] = np.nan
        first = [
            rng.choice(["Sample type", "Sample", "Medium"]),
            *rng.choice(["Water", "Oil"], rows),
        ]
        second = [
            str(rng.choice(["Concentration", "Dose"])),
            *(rng.integers(1, 5, rows) * 2300).tolist(),
        ]
        heads = pd.DataFrame({"Nanonose": list(map(str, first)), "Unnamed: 1": second})
        yield heads.join(pd.DataFrame(values, columns=list("ABCDEFGH")))


def numeric_columns(rng, zeros=False):
    for case, shape in enumerate([(3, 2), (4, 1), (5, 3), (3, 4), (6, 2), (4, 3), (7, 2), (3, 3)]):
        values = rng.uniform(0.1, 9, shape) if case % 3 == 2 else rng.integers(1, 10, shape)
        values *= rng.choice([1, -1], shape) if case else 1
        if zeros and case:
            values[rng.integers(shape[0], size=shape[1]), np.arange(shape[1])] = 0
        names = rng.permutation(["A", "B", "C", "D", "size"])[: shape[1]].tolist()
        yield pd.DataFrame(values, columns=names)


@audit(30)
class SuffixOnAll:
    """Columns with any distinct names of text, which may already end in X."""

    def cases(rng):
        yield from odd_headers(rng)

    def also_by_renaming(df):
        return df.rename(columns="{}X".format)

    def mistake_skips_names_that_have_it(df):
        return df.rename(columns=lambda name: name.removesuffix("X") + "X")


@audit(31)
class PrefixOnAll:
    """Columns with any distinct names of text, which may already start with X."""

    def cases(rng):
        yield from odd_headers(rng)

    def also_by_renaming(df):
        return df.rename(columns="X{}".format)

    def mistake_skips_names_that_have_it(df):
        return df.rename(columns=lambda name: "X" + name.removeprefix("X"))


@audit(32)
class PrefixAndMissingSuffix:
    """Columns with names of text that stay distinct, and may have an X in any place."""

    def cases(rng):
        yield from odd_headers(rng)

    def also_by_renaming(df):
        return df.rename(columns=lambda name: "X" + name.removesuffix("X") + "X")


@audit(42, ignore=["index"], reason=RENUMBERED)
class TwoHeadersFromFirstRow:
    """The question's ten columns. The first row has text in the first two, and nothing else."""

    def cases(rng):
        yield from sheets_with_two_headers(rng)

    def also_by_renaming(df):
        return df.rename(columns=df.iloc[0].dropna()).drop(index=0)


@audit(43, ignore=["index"], reason=RENUMBERED)
class SecondHeaderFromFirstRow:
    """The question's ten columns. The first row has text in the first two, and nothing else."""

    def cases(rng):
        yield from sheets_with_two_headers(rng)

    def also_by_renaming(df):
        return df.rename(columns={"Unnamed: 1": df.at[0, "Unnamed: 1"]}).drop(index=0)


@audit(50)
class Inverses:
    """Any columns of integers or floats of either sign, without zeros."""

    def cases(rng):
        yield from numeric_columns(rng)

    def also_by_concatenating(df):
        return pd.concat([df, df.rdiv(1).rename(columns="inv_{}".format)], axis=1)


@audit(51, reason="the checker rejects the names as they are shown, with a space at the end")
class Exponentials:
    """Any columns of small integers or floats of either sign."""

    def cases(rng):
        yield from numeric_columns(rng, zeros=True)

    def also_by_concatenating(df):
        return pd.concat([df, np.exp(df).rename(columns="exp_{}".format)], axis=1)

    def sound_with_the_shown_space(df):
        return df.join(np.exp(df).rename(columns="exp_{} ".format))


@audit(52)
class InversesExceptOfZero:
    """Any columns of integers or floats of either sign, with zeros in any of them."""

    def cases(rng):
        yield from numeric_columns(rng, zeros=True)

    def also_by_masking(df):
        return pd.concat([df, df.rdiv(1).mask(df == 0, 0).add_prefix("inv_")], axis=1)


@audit(53)
class Sigmoids:
    """Any columns of small integers or floats of either sign."""

    def cases(rng):
        yield from numeric_columns(rng, zeros=True)

    def also_through_tanh(df):
        return pd.concat([df, ((1 + np.tanh(df / 2)) / 2).add_prefix("sigmoid_")], axis=1)
