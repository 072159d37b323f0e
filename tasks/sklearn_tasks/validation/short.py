"""Short questions whose functions the training questions never use."""

import numpy as np
from sklearn.impute import MissingIndicator
from sklearn.metrics import (
    average_precision_score,
    jaccard_score,
    mean_squared_log_error,
    root_mean_squared_log_error,
)
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import LeaveOneGroupOut
from sklearn.neighbors import NearestCentroid
from sklearn.preprocessing import KBinsDiscretizer

from arraygym.suites.authoring import task

from ..short_inputs import (
    LABEL_NAMES,
    NEW_NAMES,
    TABLE_NAMES,
    awkward_classifications,
    awkward_gappy_tables,
    awkward_label_pairs,
    awkward_scored_labels,
    awkward_target_pairs,
    classes,
    classifications,
    gappy_tables,
    has_clear_neighbours,
    label_pairs,
    scored_labels,
    squared_distances,
    table,
    target_pairs,
)


@task(category="metrics", difficulty=0, validation=True)
class JaccardOfLabels:
    knobs = {"positive": [1, 0]}
    names = LABEL_NAMES

    def ask(positive):
        return [
            f"""`y_true` and `y_pred` each mark some samples with {positive}. Measure how far they
            overlap by scikit-learn's Jaccard score.""",
            f"""What is scikit-learn's Jaccard score between the samples that `y_true` and `y_pred`
            mark with {positive}?""",
        ]

    def example():
        return np.array([1, 0, 1, 1, 0, 1]), np.array([1, 0, 0, 1, 1, 0])

    def cases(rng):
        yield from label_pairs(rng)

    def stress(rng):
        yield from awkward_label_pairs(rng)

    def reference(y_true, y_pred, positive):
        return (
            jaccard_score(y_true, y_pred)
            if positive
            else jaccard_score(y_true, y_pred, pos_label=0)
        )

    def also_from_sets(y_true, y_pred, positive):
        real, claimed = y_true == positive, y_pred == positive
        return np.sum(real & claimed) / np.sum(real | claimed)

    def mistake_gives_plain_accuracy(y_true, y_pred):
        return np.mean(y_true == y_pred)


@task(category="metrics", difficulty=0, validation=True)
class AveragePrecisionOfScores:
    names = {"y_true": ["y_test", "labels"], "y_prob": ["probs", "y_score"]}

    def ask():
        return [
            """`y_prob` ranks my samples, and `y_true` marks the relevant ones with 1. What is
            scikit-learn's average precision score for them?""",
            """Summarize the precision-recall curve of the scores `y_prob` and the labels `y_true`
            by scikit-learn's average precision.""",
        ]

    def example():
        return np.array([1, 0, 1, 0, 1]), np.array([0.9, 0.6, 0.4, 0.2, 0.7])

    def cases(rng):
        yield from scored_labels(rng)

    def stress(rng):
        yield from awkward_scored_labels(rng)

    def reference(y_true, y_prob):
        return average_precision_score(y_true, y_prob)

    def also_by_the_definition(y_true, y_prob):
        return np.mean([y_true[y_prob >= score].mean() for score in y_prob[y_true == 1]])

    def mistake_scores_hard_labels(y_true, y_prob):
        return average_precision_score(y_true, y_prob > 0.5)


@task(category="metrics", difficulty=0, validation=True)
class SquaredLogError:
    knobs = {"root": [False, True]}
    names = LABEL_NAMES

    def ask(root):
        what = "root mean squared log error" if root else "mean squared log error"
        return [
            f"""My targets span several magnitudes. Score `y_pred` against `y_true` by
            scikit-learn's {what}.""",
            f"What is the {what} of `y_pred` for the targets `y_true`, as scikit-learn defines it?",
        ]

    def example():
        return np.array([3.0, 5.0, 2.5, 7.0]), np.array([2.5, 5.0, 4.5, 8.0])

    def cases(rng):
        yield from target_pairs(rng)

    def stress(rng):
        yield from awkward_target_pairs(rng)

    def reference(y_true, y_pred, root):
        return (root_mean_squared_log_error if root else mean_squared_log_error)(y_true, y_pred)

    def also_by_the_definition(y_true, y_pred, root):
        error = np.mean((np.log1p(y_true) - np.log1p(y_pred)) ** 2)
        return np.sqrt(error) if root else error

    def mistake_does_not_add_one(y_true, y_pred, root):
        error = np.mean(np.log(y_true / y_pred) ** 2)
        return np.sqrt(error) if root else error


@task(category="metrics", difficulty=0, validation=True)
class RbfKernelMatrix:
    knobs = {"gamma": [0.1, 0.05, 0.2]}
    names = {"X": ["A"], "Y": ["B"]}

    def ask(gamma):
        return [
            f"Compute scikit-learn's RBF kernel between `X` and `Y`, with gamma={gamma}.",
            f"""How do I get the RBF kernel matrix of `X` (rows) and `Y` (columns) for a gamma of
            {gamma} in scikit-learn?""",
        ]

    def example():
        return np.array([[0, 1], [2, 2], [1, 3]]), np.array([[1, 1], [3, 2]])

    def cases(rng):
        for rows, others, columns in [(2, 2, 2), (1, 3, 1), (4, 1, 3), (5, 5, 2), (7, 4, 4)]:
            yield rng.integers(0, 5, (rows, columns)), rng.integers(0, 5, (others, columns))

    def stress(rng):
        yield rng.integers(-1003, -997, (4, 2)), rng.integers(-1003, -997, (6, 2))

    def reference(X, Y, gamma):
        return rbf_kernel(X, Y, gamma=gamma)

    def also_by_the_definition(X, Y, gamma):
        return np.exp(-gamma * squared_distances(X, Y))

    def mistake_keeps_the_default_gamma(X, Y):
        return rbf_kernel(X, Y)


@task(category="preprocessing", difficulty=0, validation=True)
class BinsOfEqualWidth:
    knobs = {"n": [3, 2, 4]}
    names = TABLE_NAMES

    def ask(n):
        return [
            f"""Use scikit-learn's `KBinsDiscretizer` to cut each column of `X` into {n} bins of
            equal width. Give each value's bin number (ordinal encoding).""",
            f"""How do I replace each value of `X` by its ordinal bin number, with a
            `KBinsDiscretizer` and {n} uniform bins for each column?""",
        ]

    def example():
        return np.array([[0, 14], [2, 1], [5, 9], [11, 3]])

    def cases(rng):
        # Each column spans a prime number, so that no value lies on an inner edge.
        for rows, columns, span in [(2, 2, 11), (4, 1, 13), (6, 3, 29), (9, 1, 53), (20, 2, 101)]:
            ends = np.outer([0, span], np.ones(columns, dtype=int))
            X = np.r_[ends, rng.integers(1, span, (rows, columns))]
            yield rng.permutation(X) + rng.integers(0, 9, columns)

    def stress(rng):
        yield rng.permutation(np.outer(np.r_[0:9, 60, 97], [1, -1000]))

    def reference(X, n):
        return KBinsDiscretizer(n_bins=n, encode="ordinal", strategy="uniform").fit_transform(X)

    def also_by_hand(X, n):
        return np.minimum(n * (X - X.min(axis=0)) // np.ptp(X, axis=0), n - 1)

    def mistake_cuts_at_quantiles(X, n):
        return KBinsDiscretizer(n_bins=n, encode="ordinal").fit_transform(X)


@task(category="preprocessing", difficulty=0, validation=True)
class FlagsForColumnsWithGaps:
    knobs = {"every": [True, False]}
    names = TABLE_NAMES

    def ask(every):
        which = "all the columns" if every else "only the columns that have a NaN"
        return [
            f"""Mark where `X` has missing values with scikit-learn's `MissingIndicator`. Include
            {which}.""",
            f"How do I get a mask of the NaNs in `X` from a `MissingIndicator`, for {which}?",
        ]

    def example():
        return np.array([[1.0, 8.0], [np.nan, 2.0], [9.0, np.nan], [2.0, 4.0]])

    def cases(rng):
        yield from gappy_tables(rng)

    def stress(rng):
        yield from awkward_gappy_tables(rng)

    def reference(X, every):
        return (MissingIndicator(features="all") if every else MissingIndicator()).fit_transform(X)

    def also_by_hand(X, every):
        return np.isnan(X) if every else np.isnan(X[:, np.isnan(X).any(axis=0)])

    def mistake_takes_other_columns(X, every):
        return MissingIndicator(features="missing-only" if every else "all").fit_transform(X)


@task(category="classification", difficulty=0, validation=True)
class ClassOfNearestCentroid:
    names = NEW_NAMES

    def ask():
        return [
            """Give each row of `X_new` the class whose mean is closest, with scikit-learn's
            `NearestCentroid`. The labelled data is `X` and `y`.""",
            """Which labels does a `NearestCentroid` classifier assign to `X_new`, after learning
            from `X` and `y`?""",
        ]

    def example():
        X = np.array([[1, 2], [2, 0], [4, 3], [7, 9], [9, 6], [8, 8]])
        return X, np.array([0, 0, 0, 1, 1, 1]), np.array([[8, 5], [3, 1]])

    def cases(rng):
        yield from classifications(rng, 3)

    def stress(rng):
        yield from awkward_classifications(rng, 3)

    def clear(X, y, X_new):
        return has_clear_neighbours(
            np.array([X[y == label].mean(axis=0) for label in np.unique(y)]), X_new, 1
        )

    def reference(X, y, X_new):
        return NearestCentroid().fit(X, y).predict(X_new)

    def also_by_hand(X, y, X_new):
        centroids = np.array([X[y == label].mean(axis=0) for label in sorted(set(y))])
        return squared_distances(X_new, centroids).argmin(axis=1)

    def mistake_takes_the_nearest_row(X, y, X_new):
        return y[squared_distances(X_new, X).argmin(axis=1)]


@task(category="validation", difficulty=0, validation=True)
class LeaveEachGroupOut:
    names = {"groups": ["sites", "patients"]}

    def ask():
        return [
            """Each row of `X` belongs to one of `groups`. With scikit-learn's `LeaveOneGroupOut`,
            give a list of the indices that are held out in each round.""",
            """Which row indices of `X` does `LeaveOneGroupOut` hold out in turn, given `groups`?
            I want them as a list.""",
        ]

    def example():
        return np.array([[4], [9], [1], [7], [3]]), np.array([2, 1, 2, 3, 1])

    def cases(rng):
        for rows, count in [(5, 3), (4, 2), (7, 3), (10, 5), (18, 4)]:
            yield table(rng, rows, 1, 0, 2 * rows), 1 + classes(rng, rows, count)

    def stress(rng):
        yield table(rng, 9, 1), np.array([700, -2, 30])[classes(rng, 9, 3)]

    def reference(X, groups):
        return [test for _, test in LeaveOneGroupOut().split(X, groups=groups)]

    def also_by_hand(groups):
        return [np.flatnonzero(groups == group) for group in sorted(set(groups))]

    def mistake_gives_the_training_rows(X, groups):
        return [train for train, _ in LeaveOneGroupOut().split(X, groups=groups)]
