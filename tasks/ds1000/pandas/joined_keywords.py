"""The keywords of each row, joined into one text without the gaps."""

import itertools

import pandas as pd

from arraygym.suites.ds1000.audit import audit

KEYWORDS = ["a", "k", "tea", "banana", "red wine", "nano", "rye"]


def keyword_tables(rng):
    """Each pattern of gaps occurs in the batch, but for a row of nothing else."""
    patterns = rng.permutation(list(itertools.product([True, False], repeat=4))[:-1])
    for case in range(8):
        shown = [*patterns[2 * case : 2 * case + 2], [True] * 4, patterns[rng.integers(15)]]
        words = pd.DataFrame(rng.choice(KEYWORDS, (len(shown), 4)))
        yield words.where(rng.permutation(shown)).add_prefix("keywords_")


def keywords_of_users(rng):
    for df in keyword_tables(rng):
        df.insert(0, "users", rng.permutation(["Ada Lind", "Omar", "Wei", "Costa"])[: len(df)])
        yield df


def words_by_row(keywords):
    return [[word for word in row if isinstance(word, str)] for row in keywords.to_numpy()]


@audit(123)
class WithCommas:
    """Four columns of words and gaps. Each row has a word, and a word may repeat."""

    def cases(rng):
        yield from keyword_tables(rng)

    def also_row_by_row(df):
        return df.assign(keywords_all=[",".join(words) for words in words_by_row(df)])


@audit(124)
class WithHyphens:
    """Four columns of words and gaps. Each row has a word, and a word may repeat."""

    def cases(rng):
        yield from keyword_tables(rng)

    def also_row_by_row(df):
        return df.assign(keywords_all=["-".join(words) for words in words_by_row(df)])


@audit(125)
class BesideTheUsers:
    """Users, and four columns of words and gaps. Each row has a word, and a word may repeat."""

    def cases(rng):
        yield from keywords_of_users(rng)

    def also_row_by_row(df):
        rows = words_by_row(df.drop(columns="users"))
        return df.assign(keywords_all=["-".join(words) for words in rows])


@audit(126, reason="the reference also reverses the letters of each keyword")
class FromEndToFront:
    """Users, and four columns of words and gaps. Each row has a word, and a word may repeat."""

    def cases(rng):
        yield from keywords_of_users(rng)

    def reference(df):
        backwards = df.filter(like="keywords").iloc[:, ::-1]
        return df.assign(keywords_all=backwards.apply(lambda row: "-".join(row.dropna()), axis=1))

    def also_row_by_row(df):
        rows = words_by_row(df.drop(columns="users"))
        return df.assign(keywords_all=["-".join(reversed(words)) for words in rows])

    def mistake_reverses_the_letters(df):
        rows = words_by_row(df.drop(columns="users"))
        return df.assign(keywords_all=["-".join(words)[::-1] for words in rows])
