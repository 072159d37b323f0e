"""Full names that are split into their parts, by the number of spaces."""

import pandas as pd

from arraygym.suites.ds1000.audit import audit

NAME_PARTS = ["Ada", "Omar", "Lind", "van", "J.", "Mary-Ann", "O'Neil", "Wei", "Costa", "der"]


def full_names(rng):
    for lengths in [[2, 2, 2], [1, 2, 2], [2, 3, 3], [1, 2, 5], *[[1, 2, 2, 3, 4]] * 4]:
        names = [" ".join(rng.choice(NAME_PARTS, length)) for length in lengths]
        yield pd.DataFrame({"name": rng.permutation([*names, names[-1]]).tolist()})


def in_two(names, gap):
    return [name.split() if name.count(" ") == 1 else [name, gap] for name in names]


def in_three(names):
    words = names.str.split()
    middle = words.str[1:-1].str.join(" ")
    return pd.DataFrame(
        {
            "first name": words.str[0],
            "middle_name": middle.where(middle != ""),
            "last_name": words.str[1:].str[-1],
        }
    )


@audit(105)
class SplitAtTheOnlySpace:
    """Names of one to five words with single spaces between them. Some name has two words."""

    def cases(rng):
        yield from full_names(rng)

    def also_name_by_name(df):
        return pd.DataFrame(in_two(df["name"], None), columns=["first_name", "last_name"])


@audit(106, reason="the question shows a missing second name as a blank, which may be empty text")
class SplitIntoNumberedColumns:
    """Names of one to five words with single spaces between them. Some name has two words."""

    def cases(rng):
        yield from full_names(rng)

    def also_name_by_name(df):
        return pd.DataFrame(in_two(df["name"], None), columns=["1_name", "2_name"])

    def sound_blanks_are_empty_text(df):
        return pd.DataFrame(in_two(df["name"], ""), columns=["1_name", "2_name"])


@audit(107, reason="the question spells the first column both `first_name` and `first name`")
class SplitWithMiddleNames:
    """Names of one to five words with single spaces between them. Some name has two words."""

    def cases(rng):
        yield from full_names(rng)

    def also_by_slices(df):
        return in_three(df["name"])

    def sound_with_an_underscore(df):
        return in_three(df["name"]).rename(columns={"first name": "first_name"})
