"""Short questions on filling gaps, and on turning text into numbers."""

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.impute import SimpleImputer
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder

from arraygym.suites.authoring import task

from ..short_inputs import (
    TABLE_NAMES,
    awkward_gappy_tables,
    awkward_word_tables,
    classes,
    gappy_tables,
    texts,
    word_tables,
)


@task(category="preprocessing", difficulty=0, train_only=True)
class FillGapsFromTheColumn:
    knobs = {"strategy": ["mean", "median"]}
    names = TABLE_NAMES

    def ask(strategy):
        return [
            f"""Use scikit-learn's `SimpleImputer` to replace each NaN in `X` with the {strategy}
            of its column.""",
            f"""How do I impute the missing values of `X` with the column {strategy} in
            scikit-learn?""",
        ]

    def example():
        return np.array([[1.0, 8.0], [np.nan, 2.0], [9.0, np.nan], [2.0, 4.0]])

    def cases(rng):
        yield from gappy_tables(rng)

    def stress(rng):
        yield from awkward_gappy_tables(rng)

    def reference(X, strategy):
        return SimpleImputer(strategy=strategy).fit_transform(X)

    def also_by_hand(X, strategy):
        return np.where(
            np.isnan(X), (np.nanmean if strategy == "mean" else np.nanmedian)(X, axis=0), X
        )

    def mistake_takes_the_other_average(X, strategy):
        return SimpleImputer(strategy="median" if strategy == "mean" else "mean").fit_transform(X)


@task(category="preprocessing", difficulty=0, train_only=True)
class FillGapsWithAConstant:
    knobs = {"value": [0, -1, 99, -999]}
    names = TABLE_NAMES

    def ask(value):
        return [
            f"""Use scikit-learn's `SimpleImputer` to fill the missing values of `X` with the
            constant {value}.""",
            f"How do I impute every NaN in `X` with the constant {value} in scikit-learn?",
        ]

    def example():
        return np.array([[1.0, 8.0], [np.nan, 2.0], [9.0, np.nan], [2.0, 4.0]])

    def cases(rng):
        yield from gappy_tables(rng)

    def stress(rng):
        yield from awkward_gappy_tables(rng)

    def reference(X, value):
        return SimpleImputer(strategy="constant", fill_value=value).fit_transform(X)

    def also_by_hand(X, value):
        return np.where(np.isnan(X), value, X)

    def mistake_keeps_the_default_strategy(X, value):
        return SimpleImputer(fill_value=value).fit_transform(X)


@task(category="preprocessing", difficulty=0, train_only=True)
class OneHotColumnsOfText:
    knobs = {"drop": [False, True]}
    names = TABLE_NAMES

    def ask(drop):
        first = " Drop the first category of each column." if drop else ""
        return [
            f"""Encode the text columns of `X` with scikit-learn's `OneHotEncoder`.{first} The
            result may be dense or sparse.""",
            f"""How do I apply a `OneHotEncoder` to the categorical features in `X`?{first} Dense
            or sparse output is fine.""",
        ]

    def example():
        return np.array([["red", "cat"], ["blue", "dog"], ["green", "cat"]])

    def cases(rng):
        yield from word_tables(rng)

    def stress(rng):
        yield from awkward_word_tables(rng)

    def reference(X, drop):
        if drop:
            return OneHotEncoder(drop="first", sparse_output=False).fit_transform(X)
        return OneHotEncoder(sparse_output=False).fit_transform(X)

    def also_by_comparing(X, drop):
        return np.hstack(
            [
                column[:, None] == (np.unique(column)[1:] if drop else np.unique(column))
                for column in X.T
            ]
        )

    def also_sparse(X, drop):
        return OneHotEncoder(drop="first" if drop else None).fit_transform(X)

    def mistake_gives_integer_codes(X):
        return OrdinalEncoder().fit_transform(X)


@task(category="preprocessing", difficulty=0, train_only=True)
class CodesForTextColumns:
    names = TABLE_NAMES

    def ask():
        return [
            """Turn the text columns of `X` into numeric codes with scikit-learn's
            `OrdinalEncoder`.""",
            """How do I ordinal-encode each column of `X` with scikit-learn? The codes follow
            alphabetical order, from 0.""",
        ]

    def example():
        return np.array([["red", "cat"], ["blue", "dog"], ["green", "cat"]])

    def cases(rng):
        yield from word_tables(rng)

    def stress(rng):
        yield from awkward_word_tables(rng)

    def reference(X):
        return OrdinalEncoder().fit_transform(X)

    def also_by_hand(X):
        return np.transpose([np.unique(column, return_inverse=True)[1] for column in X.T])

    def mistake_codes_all_columns_together(X):
        return np.searchsorted(np.unique(X), X)


@task(category="preprocessing", difficulty=0, train_only=True)
class CodesInAGivenOrder:
    knobs = {
        "levels": [
            ["low", "medium", "high"],
            ["small", "medium", "large"],
            ["cold", "warm", "hot"],
            ["poor", "fair", "good"],
        ]
    }
    names = TABLE_NAMES

    def ask(levels):
        codes = ", ".join(f"'{level}' is {code}" for code, level in enumerate(levels))
        return [
            f"""Encode the single column of `X` with scikit-learn's `OrdinalEncoder`, so that
            {codes}.""",
            f"""How do I give an `OrdinalEncoder` my own order of categories, and encode `X` with
            it? In my order {codes}.""",
        ]

    def example(levels):
        return np.array(levels)[[[2], [0], [1], [0]]]

    def cases(rng, levels):
        for rows in (4, 3, 6, 9, 15):
            yield np.array(levels)[classes(rng, rows, 3)[:, None]]

    def stress(rng, levels):
        yield np.array(levels)[rng.permutation([[2], [1], [2]])]

    def reference(X, levels):
        return OrdinalEncoder(categories=[levels]).fit_transform(X)

    def also_by_looking_up(X, levels):
        return [[list.index(levels, word)] for (word,) in X]

    def mistake_goes_by_the_alphabet(X):
        return OrdinalEncoder().fit_transform(X)


@task(category="preprocessing", difficulty=0, train_only=True)
class WordCountsOfTexts:
    knobs = {"binary": [False, True]}
    names = {"docs": ["corpus", "sentences"]}

    def ask(binary):
        what = (
            "a 1 for each word that a text has, and a 0 otherwise" if binary else "the word counts"
        )
        return [
            f"""Use scikit-learn's `CountVectorizer` on `docs` to get a matrix with {what}. It may
            be dense or sparse.""",
            f"""How do I turn the texts in `docs` into a bag-of-words matrix with a
            `CountVectorizer`? I want {what}, dense or sparse.""",
        ]

    def example():
        return ["red cat red", "old dog", "red dog"]

    def cases(rng):
        yield from texts(rng)

    def stress(rng):
        yield from texts(rng, [(1, 4), (30, 9)])

    def reference(docs, binary):
        return (
            (CountVectorizer(binary=True) if binary else CountVectorizer())
            .fit_transform(docs)
            .toarray()
        )

    def also_by_counting(docs, binary):
        words = sorted({word for text in docs for word in text.split()})
        return [
            [word in text.split() if binary else text.split().count(word) for word in words]
            for text in docs
        ]

    def mistake_confuses_count_and_presence(docs, binary):
        return CountVectorizer(binary=not binary).fit_transform(docs).toarray()
