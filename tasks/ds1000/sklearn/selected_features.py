"""The names of the features that a model selects."""

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.feature_selection import SelectFromModel
from sklearn.svm import LinearSVC

from arraygym.suites.ds1000.audit import audit

from .samples import WORDS, classified

ORDERED = "the checker demands an order of the names, which is not asked for"


def named_features(rng):
    for features in range(3, 11):
        X, y = classified(rng, 12, features, classes=2 + features % 2)
        yield pd.DataFrame(X, columns=rng.choice(WORDS, features, replace=False)), pd.Series(y)


@audit(858, 859, 860, ignore=["order"], reason=ORDERED, cpu_factor=2)
class ImportantColumns:
    """A frame of three to ten named numeric features, and a target of two or three classes."""

    def cases(rng):
        yield from named_features(rng)

    def also_by_positions(clf, X):
        return [X.columns[i] for i in SelectFromModel(clf, prefit=True).get_support(indices=True)]


@audit(861, ignore=["order"], container="list", reason=ORDERED, cpu_factor=2)
class ImportantColumnsAsAList:
    """A frame of three to ten named numeric features, and a target of two or three classes."""

    def cases(rng):
        yield from named_features(rng)

    def also_by_positions(clf, X):
        return [X.columns[i] for i in SelectFromModel(clf, prefit=True).get_support(indices=True)]


def has_a_clear_selection(corpus, y):
    """Whether the words that L1 keeps are the same wherever the solver starts and stops."""
    X, signs = TfidfVectorizer().fit_transform(corpus).toarray(), 2 * np.array(y) - 1
    svc = LinearSVC(penalty="l1", dual=False, tol=1e-6, random_state=0).fit(X, y)
    weights = svc.coef_[0]
    kept = weights != 0
    # A word enters the model once the slope of the loss along it reaches 1.
    slopes = 2 * (signs * np.maximum(0, 1 - signs * svc.decision_function(X))) @ X
    if not ((weights > 0).any() and (weights < 0).any()):
        return False
    independent = np.linalg.matrix_rank(np.c_[X[:, kept], np.ones(len(X))]) > kept.sum()
    return independent and (abs(weights[kept]) > 0.05).all() and (abs(slopes[~kept]) < 0.9).all()


@audit(899, 900, 901, ignore=["order"], reason=ORDERED)
class WordsThatL1Keeps:
    """Short texts of two classes, for which the solver's random order changes no selected word."""

    def cases(rng):
        for rows in [8, 10, 11, 12] * 2:
            y = (rng.permutation(rows) % 2).tolist()
            while True:
                words = rng.choice(WORDS, 8, replace=False)
                corpus = [" ".join(rng.choice(words[2 * c : 2 * c + 6], 3)) for c in y]
                if has_a_clear_selection(corpus, y):
                    break
            yield corpus, y

    def also_by_a_selector(vectorizer, X, y):
        selector = SelectFromModel(LinearSVC(penalty="l1", dual=False)).fit(X, y)
        return selector.get_feature_names_out(vectorizer.get_feature_names_out())

    def mistake_keeps_only_positive_weights(vectorizer, X, y):
        weights = LinearSVC(penalty="l1", dual=False).fit(X, y).coef_[0]
        return vectorizer.get_feature_names_out()[weights > 0]
