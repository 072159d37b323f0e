"""Short questions on regression errors, clusterings and distances."""

import numpy as np
from sklearn.metrics import (
    adjusted_rand_score,
    cohen_kappa_score,
    explained_variance_score,
    max_error,
    mean_absolute_error,
    mean_absolute_percentage_error,
    mean_squared_error,
    median_absolute_error,
    pairwise_distances,
    r2_score,
    rand_score,
    root_mean_squared_error,
    silhouette_samples,
    silhouette_score,
)
from sklearn.metrics.pairwise import euclidean_distances, manhattan_distances

from arraygym.suites.authoring import task

from ..short_inputs import (
    LABEL_NAMES,
    awkward_classifications,
    awkward_label_pairs,
    awkward_table_pairs,
    awkward_target_pairs,
    classifications,
    label_pairs,
    table_pairs,
    target_pairs,
)


@task(category="metrics", difficulty=0, train_only=True)
class MeanErrorOfRegression:
    knobs = {"kind": ["mean absolute error", "mean squared error", "root mean squared error"]}
    names = LABEL_NAMES

    def ask(kind):
        return [
            f"How do I get the {kind} between `y_true` and `y_pred` with scikit-learn?",
            f"""My regressor predicted `y_pred`, and the true values are `y_true`. Compute the
            {kind}.""",
        ]

    def example():
        return np.array([3.0, 5.0, 2.5, 7.0]), np.array([2.5, 5.0, 4.5, 8.0])

    def cases(rng):
        yield from target_pairs(rng)

    def stress(rng):
        yield from awkward_target_pairs(rng)

    def reference(y_true, y_pred, kind):
        return {
            "mean absolute error": mean_absolute_error,
            "mean squared error": mean_squared_error,
            "root mean squared error": root_mean_squared_error,
        }[kind](y_true, y_pred)

    def also_by_the_definition(y_true, y_pred, kind):
        errors = y_pred - y_true
        if kind == "mean absolute error":
            return np.abs(errors).mean()
        return np.mean(errors**2) if kind == "mean squared error" else np.sqrt(np.mean(errors**2))

    def mistake_takes_another_error(y_true, y_pred, kind):
        return (mean_absolute_error if kind == "mean squared error" else mean_squared_error)(
            y_true, y_pred
        )


@task(category="metrics", difficulty=0, train_only=True)
class ShareOfVarianceExplained:
    knobs = {"r2": [True, False]}
    names = LABEL_NAMES

    def ask(r2):
        what = "R2 score" if r2 else "explained variance score"
        return [
            f"""How do I get the {what} of the predictions `y_pred` against `y_true` with
            scikit-learn?""",
            f"""The true values are `y_true`, and my model predicted `y_pred`. Use scikit-learn to
            compute the {what}.""",
        ]

    def example():
        return np.array([3.0, 5.0, 2.5, 7.0]), np.array([2.5, 5.0, 4.5, 8.0])

    def cases(rng):
        yield from target_pairs(rng)

    def stress(rng):
        yield from awkward_target_pairs(rng)

    def reference(y_true, y_pred, r2):
        return (r2_score if r2 else explained_variance_score)(y_true, y_pred)

    def also_by_the_definition(y_true, y_pred, r2):
        errors = y_true - y_pred
        return 1 - (np.mean(errors**2) if r2 else errors.var()) / y_true.var()

    def mistake_swaps_truth_and_prediction(y_true, y_pred, r2):
        return (r2_score if r2 else explained_variance_score)(y_pred, y_true)


@task(category="metrics", difficulty=0, train_only=True)
class TypicalOrWorstError:
    knobs = {"worst": [False, True]}
    names = LABEL_NAMES

    def ask(worst):
        what = "max error (the largest absolute error)" if worst else "median absolute error"
        return [
            f"How do I get the {what} between `y_true` and `y_pred` with scikit-learn?",
            f"Compute the {what} of the predictions `y_pred`, given the true values `y_true`.",
        ]

    def example():
        return np.array([3.0, 5.0, 2.5, 7.0]), np.array([2.5, 5.0, 4.5, 8.0])

    def cases(rng):
        yield from target_pairs(rng)

    def stress(rng):
        yield from awkward_target_pairs(rng)

    def reference(y_true, y_pred, worst):
        return (max_error if worst else median_absolute_error)(y_true, y_pred)

    def also_by_the_definition(y_true, y_pred, worst):
        return (np.max if worst else np.median)(np.abs(y_pred - y_true))

    def mistake_keeps_the_signs(y_true, y_pred, worst):
        return (np.max if worst else np.median)(y_pred - y_true)


@task(category="metrics", difficulty=0, train_only=True)
class RelativeErrorOfRegression:
    knobs = {"percent": [False, True]}
    names = LABEL_NAMES

    def ask(percent):
        unit = "in percent" if percent else "as a fraction and not in percent"
        return [
            f"""How do I get the mean absolute percentage error of `y_pred` against `y_true` with
            scikit-learn? I want it {unit}.""",
            f"""Compute the mean absolute percentage error of the predictions `y_pred` for the true
            values `y_true`, {unit}.""",
        ]

    def example():
        return np.array([3.0, 5.0, 2.5, 7.0]), np.array([2.5, 5.0, 4.5, 8.0])

    def cases(rng):
        yield from target_pairs(rng)

    def stress(rng):
        yield from awkward_target_pairs(rng)

    def reference(y_true, y_pred, percent):
        if percent:
            return 100 * mean_absolute_percentage_error(y_true, y_pred)
        return mean_absolute_percentage_error(y_true, y_pred)

    def also_by_the_definition(y_true, y_pred, percent):
        error = np.abs(y_pred / y_true - 1).mean()
        return 100 * error if percent else error

    def mistake_divides_by_the_prediction(y_true, y_pred, percent):
        return (100 if percent else 1) * mean_absolute_percentage_error(y_pred, y_true)


@task(category="metrics", difficulty=0, train_only=True)
class AgreementOfClusterings:
    knobs = {"adjusted": [True, False]}
    names = {"labels_true": ["species"], "labels_pred": ["clusters"]}

    def ask(adjusted):
        what = "adjusted Rand score" if adjusted else "Rand score (not adjusted)"
        return [
            f"""How do I get the {what} between the clusterings `labels_true` and `labels_pred`
            with scikit-learn?""",
            f"""Use scikit-learn to compare the cluster labels `labels_pred` with the true groups
            `labels_true` by the {what}.""",
        ]

    def example():
        return np.array([0, 1, 2, 2, 1, 2]), np.array([0, 2, 2, 1, 1, 2])

    def cases(rng):
        yield from label_pairs(rng, 3)

    def stress(rng):
        yield from awkward_label_pairs(rng, 4)

    def reference(labels_true, labels_pred, adjusted):
        return (adjusted_rand_score if adjusted else rand_score)(labels_true, labels_pred)

    def also_from_pairs(labels_true, labels_pred, adjusted):
        i, j = np.triu_indices(len(labels_true), 1)
        first, second = labels_true[i] == labels_true[j], labels_pred[i] == labels_pred[j]
        return cohen_kappa_score(first, second) if adjusted else np.mean(first == second)

    def mistake_compares_the_labels_themselves(labels_true, labels_pred):
        return np.mean(labels_true == labels_pred)


@task(category="metrics", difficulty=0, train_only=True)
class SilhouetteOfClusters:
    knobs = {"each": [False, True]}
    names = {"labels": ["clusters"]}

    def ask(each):
        what = "silhouette value of each sample" if each else "mean silhouette score"
        return [
            f"""How do I get the {what} for the points `X` and their cluster labels `labels` with
            scikit-learn?""",
            f"""I clustered the rows of `X` and got `labels`. Use scikit-learn to compute the
            {what}.""",
        ]

    def example():
        return np.array([[1, 2], [2, 0], [7, 9], [9, 6]]), np.array([0, 0, 1, 1])

    def cases(rng):
        for X, labels, _ in classifications(rng, 3):
            yield X, labels

    def stress(rng):
        for X, labels, _ in awkward_classifications(rng):
            yield X, labels

    def reference(X, labels, each):
        return (silhouette_samples if each else silhouette_score)(X, labels)

    def also_from_distances(X, labels, each):
        values = silhouette_samples(pairwise_distances(X), labels, metric="precomputed")
        return values if each else values.mean()

    def mistake_squares_the_distances(X, labels, each):
        return (silhouette_samples if each else silhouette_score)(X, labels, metric="sqeuclidean")


@task(category="metrics", difficulty=0, train_only=True)
class DistancesBetweenTwoTables:
    knobs = {"manhattan": [False, True]}
    names = {"X": ["A"], "Y": ["B"]}

    def ask(manhattan):
        kind = "Manhattan" if manhattan else "Euclidean"
        return [
            f"""How do I get the pairwise {kind} distances between the rows of `X` and the rows of
            `Y` with scikit-learn?""",
            f"""Use scikit-learn to make a matrix whose cell (i, j) is the {kind} distance from row
            i of `X` to row j of `Y`.""",
        ]

    def example():
        return np.array([[0, 1], [2, 2], [1, 3]]), np.array([[1, 1], [3, 2]])

    def cases(rng):
        yield from table_pairs(rng)

    def stress(rng):
        yield from awkward_table_pairs(rng)

    def reference(X, Y, manhattan):
        return (manhattan_distances if manhattan else euclidean_distances)(X, Y)

    def also_by_broadcasting(X, Y, manhattan):
        gaps = X[:, None] - Y
        return np.abs(gaps).sum(axis=2) if manhattan else np.linalg.norm(gaps, axis=2)

    def mistake_swaps_the_tables(X, Y, manhattan):
        return (manhattan_distances if manhattan else euclidean_distances)(Y, X)
