"""Splitting the text of a column into rows or columns, and counting its characters."""

import numpy as np
import pandas as pd

from arraygym.suites.ds1000.audit import audit

WORDS = ["Kent", "OHIO", "north", "Lake,", "St.", "X", "O-K", "42", "Bay", "de"]
POSITIONAL = "the reference passes by position what pandas 2 takes only by keyword"


def delimited(rng, separator):
    for i, counts in enumerate([[1, 1, 1], [2, 2], [4], *rng.integers(1, 5, (5, 4)), [1, 6, 2]]):
        parts = ["Z", "Y", "X", "up", "Q7", "a b", "10"]
        texts = [separator.join(rng.choice(parts, count)) for count in counts]
        ids = rng.permutation(30)[: len(counts)] if i % 2 else 1 + np.arange(len(counts))
        names = rng.choice(list("ABC"), len(counts)).tolist()
        yield pd.DataFrame({"var1": names, "var2": texts}, index=ids)


def row_for_each_part(df, separator):
    rows = df.iloc[np.repeat(np.arange(len(df)), df["var2"].str.count(separator) + 1)]
    return rows.assign(var2=separator.join(df["var2"]).split(separator))


@audit(194, reason="on pandas 3 the reference adds a row for each part that a short list lacks")
class PartsAsRowsUnderTheirId:
    """Distinct ids in any order as the index. `var2` has one or more parts, which may repeat."""

    def cases(rng):
        yield from delimited(rng, ",")

    def reference(df):
        return df.assign(var2=df["var2"].str.split(",")).explode("var2")

    def also_by_repeating(df):
        return row_for_each_part(df, ",")


@audit(195, reason=POSITIONAL)
class PartsAsNumberedRows:
    """Distinct ids in any order as the index. `var2` has one or more parts, which may repeat."""

    def cases(rng):
        yield from delimited(rng, ",")

    def reference(df):
        return df.assign(var2=df["var2"].str.split(",")).explode("var2", ignore_index=True)

    def also_by_repeating(df):
        return row_for_each_part(df, ",").reset_index(drop=True)


@audit(196, reason=POSITIONAL)
class HyphenatedPartsAsRows:
    """Distinct ids in any order as the index. `var2` has one or more parts between hyphens."""

    def cases(rng):
        yield from delimited(rng, "-")

    def reference(df):
        return df.assign(var2=df["var2"].str.split("-")).explode("var2", ignore_index=True)

    def also_by_repeating(df):
        return row_for_each_part(df, "-").reset_index(drop=True)


def mixed_characters(rng):
    for others in ["?#;", "{} ", "_-", "019", "!.,", "*+\\", "$^[]", "7 _%"]:
        pools = ["abzAQZ", others, *[f"abzAQZ{others}"] * rng.integers(1, 5)]
        texts = ["".join(rng.choice(list(pool), rng.integers(1, 9))) for pool in pools]
        texts.append(f"k{others}M")
        yield pd.DataFrame({"str": rng.permutation(texts).tolist()})


@audit(197, reason="the reference uses np.NAN, which NumPy 2 removed")
class CountOfOtherCharacters:
    """ASCII texts. As in the asker's code, all but letters are special, and so are digits."""

    def cases(rng):
        yield from mixed_characters(rng)

    def reference(df):
        counts = df["str"].str.count("[^A-Za-z]")
        return df.assign(new=counts.where(counts > 0))

    def also_letter_by_letter(df):
        return df.assign(new=[sum(not c.isalpha() for c in text) or np.nan for text in df["str"]])


@audit(198)
class CountOfLetters:
    """ASCII texts of letters, digits, spaces and punctuation."""

    def cases(rng):
        yield from mixed_characters(rng)

    def also_with_a_pattern(df):
        return df.assign(new=df["str"].str.count("[A-Za-z]"))


def coded_places(rng, widths, least_words):
    for rows in [1, 2, 3, 4, 5, 5, 6, 8]:
        texts = []
        for row in rng.permutation(rows):
            code = "".join(rng.choice(list("0012789"), rng.choice(widths)))
            texts.append(" ".join([code, *rng.choice(WORDS, least_words + row % 3)]))
        yield pd.DataFrame({"row": texts})


@audit(199, reason=POSITIONAL)
class FiveDigitsAndPlace:
    """Texts of five digits and one or more words, with single spaces between them."""

    def cases(rng):
        yield from coded_places(rng, [5], 1)

    def reference(df):
        return df["row"].str.split(" ", n=1, expand=True).set_axis(["fips", "row"], axis=1)

    def also_by_position(df):
        return pd.DataFrame({"fips": df["row"].str[:5], "row": df["row"].str[6:]})


@audit(200, reason=POSITIONAL)
class DigitsAndPlace:
    """Texts of any number of digits and one or more words, with single spaces between them."""

    def cases(rng):
        yield from coded_places(rng, [1, 3, 4, 9], 1)

    def reference(df):
        return df["row"].str.split(" ", n=1, expand=True).set_axis(["fips", "row"], axis=1)

    def also_with_a_pattern(df):
        return df["row"].str.extract(r"(?P<fips>\d+) (?P<row>.*)")


@audit(201, reason=POSITIONAL)
class DigitsWordAndRest:
    """Texts of five digits and two or more words, with single spaces between them."""

    def cases(rng):
        yield from coded_places(rng, [5], 2)

    def reference(df):
        return df["row"].str.split(" ", n=2, expand=True).set_axis(["fips", "medi", "row"], axis=1)

    def also_with_a_pattern(df):
        return df["row"].str.extract(r"(?P<fips>\d+) (?P<medi>\S+) (?P<row>.*)")


def source_names(rng):
    parts = ["Forum", "wiki", "Q", "2048", "007", "v2", "Big Blog"]
    for counts in [[1, 1], [2, 2, 2], [3], [5, 1, 2], *rng.integers(1, 5, (4, 5))]:
        yield pd.DataFrame({"SOURCE_NAME": ["_".join(rng.choice(parts, n)) for n in counts]})
    word = rng.choice(parts)
    yield pd.DataFrame({"SOURCE_NAME": [f"{word}__9", f"_a_{word}", f"{word}_{word}", "55"]})


@audit(220, 222, reason=POSITIONAL)
class BeforeLastUnderscore:
    """Texts with any number of underscores, the last of which has words or digits on each side."""

    def cases(rng):
        yield from source_names(rng)

    def reference(df):
        return df.assign(SOURCE_NAME=df["SOURCE_NAME"].str.rsplit("_", n=1).str[0])

    def also_with_a_pattern(df):
        return df.replace("_[^_]*$", "", regex=True)


@audit(221, reason=POSITIONAL)
class AfterLastUnderscore:
    """Texts with any number of underscores, the last of which has words or digits on each side."""

    def cases(rng):
        yield from source_names(rng)

    def reference(df):
        return df.assign(SOURCE_NAME=df["SOURCE_NAME"].str.split("_").str[-1])

    def also_with_a_pattern(df):
        return df.replace("^.*_", "", regex=True)
