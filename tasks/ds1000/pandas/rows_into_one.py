"""Merging all rows of a frame into a single one."""

import numpy as np
import pandas as pd

from arraygym.suites.ds1000.audit import audit

SHOWN_AS_ONE = "the question labels the row 1, and the checker demands 0"
NAMED = "the question shows the name of the Series, so that is compared too"
NAMED_NOTE = "The result is a Series with the shown name and index."
ROW_LABEL = "the checker demands the row label 0, which the question does not show"


def short_texts(rng):
    words = ["fox", "Ant", "elk", "sea lion", "b", "yak7", "owl", "gnu"]
    for rows in [1, 2, 3, 4, 4, 5, 7, 9]:
        yield pd.DataFrame({"text": rng.choice(words, rows).tolist()})


@audit(232, ignore=["index"], reason=SHOWN_AS_ONE)
class JoinedByCommas:
    """One or more texts without quotes, in any order and with repeats."""

    def cases(rng):
        yield from short_texts(rng)

    def also_with_cat(df):
        return pd.DataFrame({"text": [df["text"].str.cat(sep=", ")]})


@audit(233, ignore=["index"], reason=SHOWN_AS_ONE)
class JoinedByHyphens:
    """One or more texts without quotes, in any order and with repeats."""

    def cases(rng):
        yield from short_texts(rng)

    def also_with_cat(df):
        return pd.DataFrame({"text": [df["text"].str.cat(sep="-")]})


@audit(234, ignore=["index"], reason=SHOWN_AS_ONE)
class JoinedBackwards:
    """One or more texts without quotes, in any order and with repeats."""

    def cases(rng):
        yield from short_texts(rng)

    def also_with_cat(df):
        return pd.DataFrame({"text": [df["text"][::-1].str.cat(sep=", ")]})


@audit(235, reason=NAMED, note=NAMED_NOTE)
class JoinedAsSeries:
    """One or more texts without quotes, in any order and with repeats."""

    def cases(rng):
        yield from short_texts(rng)

    def probe(result):
        return {"name": result.name, "series": result}

    def also_with_cat(df):
        return pd.Series([df["text"].str.cat(sep=", ")], name="text")


@audit(236, reason=NAMED, note=NAMED_NOTE)
class JoinedBackwardsAsSeries:
    """One or more texts without quotes, in any order and with repeats."""

    def cases(rng):
        yield from short_texts(rng)

    def probe(result):
        return {"name": result.name, "series": result}

    def also_with_cat(df):
        return pd.Series([df["text"][::-1].str.cat(sep="-")], name="text")


def lettered_frames(rng):
    """One has so many rows that their numbers sort otherwise as text."""
    shapes = [(1, "ABCDE"), (4, "ABCDE"), (5, "ABCDE"), (11, "AB"), (3, "CAB"), (2, "ABCDEF")]
    for rows, letters in [*shapes, (3, "A")]:
        yield pd.DataFrame(rng.integers(-9, 30, (rows, len(letters))), columns=list(letters))
    yield pd.DataFrame(rng.normal(size=(3, 5)), columns=list("ABCDE"))


def as_one_row(df, numbers):
    labels = np.tile(df.columns + "_", len(df)) + numbers.astype(str).repeat(df.shape[1])
    return pd.DataFrame([df.to_numpy().ravel()], columns=labels)


@audit(269, ignore=["index"], reason=ROW_LABEL)
class SuffixesFromOne:
    """A few numbered rows of numbers, under any letters."""

    def cases(rng):
        yield from lettered_frames(rng)

    def also_by_flattening(df):
        return as_one_row(df, df.index + 1)


@audit(270, ignore=["index"], reason=ROW_LABEL)
class SuffixesFromZero:
    """A few numbered rows of numbers, under any letters."""

    def cases(rng):
        yield from lettered_frames(rng)

    def also_by_flattening(df):
        return as_one_row(df, df.index)
