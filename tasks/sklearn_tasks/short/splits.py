"""Short questions on weighting and splitting rows, and on cross-validation."""

import numpy as np
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import (
    KFold,
    StratifiedShuffleSplit,
    TimeSeriesSplit,
    cross_val_score,
    train_test_split,
)
from sklearn.utils.class_weight import compute_class_weight, compute_sample_weight

from arraygym.suites.authoring import task

from ..short_inputs import TABLE_NAMES, classes, table


@task(category="classification", difficulty=0, train_only=True)
class WeightsForRareClasses:
    knobs = {"per_sample": [False, True]}
    names = {"y": ["labels", "y_train"]}

    def ask(per_sample):
        what = "sample weights" if per_sample else "class weights"
        each = "one weight per element" if per_sample else "one weight per class, in label order"
        return [
            f"""How do I compute the 'balanced' {what} for `y` with scikit-learn? I want an array,
            with {each}.""",
            f"""My classes differ in size. Use scikit-learn to compute the 'balanced' {what} for
            the labels `y`, as an array with {each}.""",
        ]

    def example():
        return np.array([0, 0, 1, 0, 1, 0])

    def cases(rng):
        for rows, count in [(5, 2), (7, 3), (9, 2), (14, 4), (31, 3)]:
            yield classes(rng, rows, count)

    def stress(rng):
        yield rng.permutation(np.repeat([-1, 3, 10], [20, 1, 4]))

    def reference(y, per_sample):
        if per_sample:
            return compute_sample_weight("balanced", y)
        return compute_class_weight("balanced", classes=np.unique(y), y=y)

    def also_by_counting(y, per_sample):
        _, codes, counts = np.unique(y, return_inverse=True, return_counts=True)
        return counts.mean() / (counts[codes] if per_sample else counts)

    def mistake_leaves_out_the_number_of_classes(y, per_sample):
        _, codes, counts = np.unique(y, return_inverse=True, return_counts=True)
        return len(y) / (counts[codes] if per_sample else counts)


@task(category="validation", difficulty=0, train_only=True)
class OnePartOfAStratifiedSplit:
    knobs = {"seed": [0, 1, 7, 42], "size": [0.5, 0.25], "test": [True, False]}
    names = {"y": ["labels"]}

    def ask(seed, size, test):
        part = "test" if test else "training"
        return [
            f"""Split `X` with scikit-learn's `train_test_split`, stratified by `y`, with a test
            size of {size} and random state {seed}. Give the {part} rows of `X`.""",
            f"""How do I get the {part} part of `X` from a `train_test_split` that keeps the class
            shares of `y`? Use a test size of {size} and random state {seed}.""",
        ]

    def example():
        return np.arange(8).reshape(8, 1), np.array([0, 1, 0, 0, 1, 1, 0, 1])

    def cases(rng):
        yield table(rng, 6, 1, 0, 10), rng.permutation(6) % 2
        for rows in (8, 11, 16, 25):
            yield table(rng, rows, 1), rng.permutation(rows) % 2

    def stress(rng):
        yield table(rng, 40, 1), rng.permutation(np.repeat([0, 1, 2], [28, 8, 4]))

    def reference(X, y, seed, size, test):
        X_train, X_test = train_test_split(X, test_size=size, stratify=y, random_state=seed)
        return X_test if test else X_train

    def also_by_indices(X, y, seed, size, test):
        splitter = StratifiedShuffleSplit(test_size=size, random_state=seed)
        return X[next(splitter.split(X, y))[1 if test else 0]]

    def mistake_does_not_stratify(X, seed, size, test):
        return train_test_split(X, test_size=size, random_state=seed)[1 if test else 0]


@task(category="validation", difficulty=0, train_only=True)
class IndicesOfEachFold:
    knobs = {"n": [3, 2, 4], "test": [True, False]}
    names = TABLE_NAMES

    def ask(n, test):
        part = "test" if test else "training"
        return [
            f"""Split `X` with scikit-learn's `KFold` into {n} folds, without shuffling. Give a
            list with the {part} indices of each split.""",
            f"""How do I list the {part} indices of every split of an unshuffled {n}-fold `KFold`
            on `X`?""",
        ]

    def example():
        return np.array([[4], [9], [1], [7], [3], [8], [2]])

    def cases(rng):
        yield table(rng, 7, 1, 0, 10)
        for rows in (6, 8, 11, 12):
            yield table(rng, rows, 1)

    def stress(rng):
        yield table(rng, 41, 1)
        yield np.zeros((10, 1), dtype=int)

    def reference(X, n, test):
        if test:
            return [test_rows for _, test_rows in KFold(n_splits=n).split(X)]
        return [train_rows for train_rows, _ in KFold(n_splits=n).split(X)]

    def also_by_hand(X, n, test):
        folds = np.array_split(np.arange(len(X)), n)
        return folds if test else [np.delete(np.arange(len(X)), fold) for fold in folds]

    def mistake_takes_the_other_part(X, n, test):
        return [split[0 if test else 1] for split in KFold(n).split(X)]


@task(category="validation", difficulty=0, train_only=True)
class IndicesOfSplitsInTime:
    knobs = {"n": [3, 2, 4], "test": [True, False]}
    names = TABLE_NAMES

    def ask(n, test):
        part = "test" if test else "training"
        return [
            f"""The rows of `X` are in time order. Split them with scikit-learn's `TimeSeriesSplit`
            and {n} splits, and give a list with the {part} indices of each split.""",
            f"""How do I list the {part} indices of each of the {n} splits that a `TimeSeriesSplit`
            makes of `X`?""",
        ]

    def example():
        return np.array([[4], [9], [1], [7], [3], [8], [2]])

    def cases(rng):
        yield table(rng, 7, 1, 0, 10)
        for rows in (6, 8, 11, 12):
            yield table(rng, rows, 1)

    def stress(rng):
        yield table(rng, 41, 1)
        yield np.zeros((10, 1), dtype=int)

    def reference(X, n, test):
        if test:
            return [test_rows for _, test_rows in TimeSeriesSplit(n_splits=n).split(X)]
        return [train_rows for train_rows, _ in TimeSeriesSplit(n_splits=n).split(X)]

    def also_by_hand(X, n, test):
        size = len(X) // (n + 1)
        starts = len(X) - size * np.arange(n, 0, -1)
        return [np.arange(start, start + size) if test else np.arange(start) for start in starts]

    def mistake_uses_plain_folds(X, n, test):
        return [split[1 if test else 0] for split in KFold(n).split(X)]


@task(category="validation", difficulty=0, train_only=True)
class CrossValidatedScores:
    knobs = {"n": [3, 2], "mean": [False, True]}
    names = {"y": ["target"]}

    def ask(n, mean):
        what = "mean of the R2 scores" if mean else "R2 score of each fold"
        return [
            f"""Use scikit-learn's `cross_val_score` to evaluate a `LinearRegression` on `X` and
            `y` with {n} unshuffled folds. Give the {what}.""",
            f"""How do I cross-validate a linear regression on `X` and `y` with scikit-learn, in
            {n} folds without shuffling? I want the {what}.""",
        ]

    def example():
        return np.array([[1], [2], [4], [5], [7], [9]]), np.array([3, 6, 9, 12, 14, 19])

    def cases(rng):
        X = table(rng, 6, 1, 0, 10)
        yield X, 3 * X[:, 0] + rng.integers(0, 3, 6)
        for rows in (8, 12, 17, 30):
            yield table(rng, rows, 1), rng.permutation(rows)

    def stress(rng):
        yield table(rng, 13, 1), 1000 * np.arange(13)

    def reference(X, y, n, mean):
        if mean:
            return cross_val_score(LinearRegression(), X, y, cv=n).mean()
        return cross_val_score(LinearRegression(), X, y, cv=n)

    def also_fold_by_fold(X, y, n, mean):
        scores = [
            LinearRegression().fit(X[train], y[train]).score(X[test], y[test])
            for train, test in KFold(n).split(X)
        ]
        return np.mean(scores) if mean else scores

    def mistake_scores_the_training_rows(X, y):
        return LinearRegression().fit(X, y).score(X, y)
