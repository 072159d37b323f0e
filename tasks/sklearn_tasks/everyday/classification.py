"""Fitting a classifier, and using it on rows that it has not seen."""

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import hinge_loss
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

from arraygym.suites.authoring import Code, task

from ..choices import (
    ACCURACY,
    BALANCED_ACCURACY,
    BRIER,
    F1,
    LOG_LOSS,
    MIN_MAX,
    NAIVE_BAYES,
    PRECISION,
    RECALL,
    ROBUST,
    SCALERS,
    SEEDS,
    SHARES,
    STANDARD,
    logistic,
    neighbours,
    split_by,
    tree,
)
from ..stress import noisy, tied
from .data import balanced


@task(category="classification", difficulty=1, data=balanced)
class LogisticHoldout:
    knobs = {
        "scaler": [STANDARD, None, MIN_MAX, ROBUST],
        "c": [1.0, 0.1, 0.5, 3.0],
        "metric": [ACCURACY, F1, BALANCED_ACCURACY, RECALL],
        "loss": [LOG_LOSS, BRIER],
        "share": SHARES,
        "split_seed": SEEDS,
    }

    def ask(scaler, c, metric, loss, share, split_seed):
        prepared = (
            f"features rescaled by {scaler} that is fitted on the training rows"
            if scaler
            else "the unscaled features"
        )
        return [
            f"""Split `X_clf`, `y_clf` with {split_by(share, split_seed)}. Train a logistic
            regression with `C={c}` on {prepared}. Give two numbers for the test rows: the {metric},
            then the {loss}.""",
            f"""I need a baseline for `X_clf`, `y_clf`: logistic regression, `C={c}`, using
            {prepared}. Train it on the training part of {split_by(share, split_seed)}, and report
            the held-out {metric} and {loss} as a pair, in that order.""",
        ]

    def reference(X_clf, y_clf, scaler, c, metric, loss, share, split_seed):
        X_train, X_test, y_train, y_test = train_test_split(
            X_clf, y_clf, test_size=share, stratify=y_clf, random_state=split_seed
        )
        model = (
            make_pipeline(scaler, LogisticRegression(C=c)) if scaler else LogisticRegression(C=c)
        )
        model.fit(X_train, y_train)
        return [
            metric(y_test, model.predict(X_test)),
            loss(y_test, model.predict_proba(X_test)[:, 1]),
        ]

    def also_from_the_coefficients(X_clf, y_clf, scaler, c, metric, loss, share, split_seed):
        train, test = train_test_split(
            np.arange(len(y_clf)), test_size=share, stratify=y_clf, random_state=split_seed
        )
        matrix = scaler.fit(X_clf[train]).transform(X_clf) if scaler else X_clf
        model = LogisticRegression(C=c).fit(matrix[train], y_clf[train])
        margin = matrix[test] @ model.coef_[0] + model.intercept_[0]
        return metric(y_clf[test], margin > 0), loss(y_clf[test], 1 / (1 + np.exp(-margin)))

    def mistake_scales_before_the_split(X_clf, y_clf, scaler, c, metric, loss, share, split_seed):
        if not scaler:
            return NotImplemented
        X_train, X_test, y_train, y_test = train_test_split(
            scaler.fit_transform(X_clf),
            y_clf,
            test_size=share,
            stratify=y_clf,
            random_state=split_seed,
        )
        model = LogisticRegression(C=c).fit(X_train, y_train)
        return [
            metric(y_test, model.predict(X_test)),
            loss(y_test, model.predict_proba(X_test)[:, 1]),
        ]

    def mistake_takes_the_loss_of_hard_labels(
        X_clf, y_clf, scaler, c, metric, loss, share, split_seed
    ):
        X_train, X_test, y_train, y_test = train_test_split(
            X_clf, y_clf, test_size=share, stratify=y_clf, random_state=split_seed
        )
        model = (
            make_pipeline(scaler, LogisticRegression(C=c)) if scaler else LogisticRegression(C=c)
        )
        predicted = model.fit(X_train, y_train).predict(X_test)
        return [metric(y_test, predicted), loss(y_test, predicted)]


@task(category="classification", difficulty=2, data=balanced)
class SvcPipeline:
    knobs = {
        "scaler": SCALERS,
        "kernel": [
            Code("'rbf'", say="an RBF kernel"),
            Code("'linear'", say="a linear kernel"),
        ],
        "c": [1.0, 0.3, 2.0, 4.0],
        "metric": [ACCURACY, F1, BALANCED_ACCURACY, PRECISION],
        "share": SHARES,
        "split_seed": SEEDS,
    }

    def ask(scaler, kernel, c, metric, share, split_seed):
        hinge = "mean hinge loss of the decision values (class 1 counts as +1, class 0 as -1)"
        return [
            f"""Build a pipeline of {scaler} and an `SVC` with {kernel} and `C={c}`. Fit it on the
            training part of `X_clf`, `y_clf` from {split_by(share, split_seed)}. Give two numbers
            for the test part: the {metric}, then the {hinge}.""",
            f"""Hold out test rows from `X_clf`, `y_clf` with {split_by(share, split_seed)}. On the
            other rows train a support vector classifier (`SVC`, `C={c}`) that uses {kernel}, with
            {scaler} in front of it that sees no test row while fitting. From the test rows I want a
            pair: first the {metric}, then the {hinge}.""",
        ]

    def reference(X_clf, y_clf, scaler, kernel, c, metric, share, split_seed):
        X_train, X_test, y_train, y_test = train_test_split(
            X_clf, y_clf, test_size=share, stratify=y_clf, random_state=split_seed
        )
        model = make_pipeline(scaler, SVC(kernel=kernel, C=c)).fit(X_train, y_train)
        return [
            metric(y_test, model.predict(X_test)),
            hinge_loss(y_test, model.decision_function(X_test)),
        ]

    def also_without_a_pipeline(X_clf, y_clf, scaler, kernel, c, metric, share, split_seed):
        train, test = train_test_split(
            np.arange(len(y_clf)), test_size=share, stratify=y_clf, random_state=split_seed
        )
        scaled = scaler.fit(X_clf[train]).transform(X_clf)
        model = SVC(kernel=kernel, C=c).fit(scaled[train], y_clf[train])
        margin = model.decision_function(scaled[test])
        hinge = np.maximum(0, 1 - (2 * y_clf[test] - 1) * margin)
        return metric(y_clf[test], margin > 0), hinge.mean()

    def mistake_scales_before_the_split(X_clf, y_clf, scaler, kernel, c, metric, share, split_seed):
        X_train, X_test, y_train, y_test = train_test_split(
            scaler.fit_transform(X_clf),
            y_clf,
            test_size=share,
            stratify=y_clf,
            random_state=split_seed,
        )
        model = SVC(kernel=kernel, C=c).fit(X_train, y_train)
        return [
            metric(y_test, model.predict(X_test)),
            hinge_loss(y_test, model.decision_function(X_test)),
        ]

    def mistake_leaves_the_test_rows_unscaled(
        X_clf, y_clf, scaler, kernel, c, metric, share, split_seed
    ):
        X_train, X_test, y_train, y_test = train_test_split(
            X_clf, y_clf, test_size=share, stratify=y_clf, random_state=split_seed
        )
        model = SVC(kernel=kernel, C=c).fit(scaler.fit_transform(X_train), y_train)
        return [
            metric(y_test, model.predict(X_test)),
            hinge_loss(y_test, model.decision_function(X_test)),
        ]


@task(category="classification", difficulty=1, data=balanced)
class RawPredictions:
    knobs = {
        "estimator": [
            neighbours(3),
            neighbours(5),
            neighbours(7),
            logistic(1.0),
            logistic(0.1),
            NAIVE_BAYES,
            tree(4),
            tree(6),
        ],
        "n": [32, 20, 25, 30],
        "last": [True, False],
        "output": ["label", 1, 0, "both"],
    }

    def allow(estimator, output):
        # The labels of a smooth model hardly show whether it has seen the rows.
        return output != "label" or estimator.local

    def ask(estimator, n, last, output):
        end = "last" if last else "first"
        wanted = {
            "label": f"the predicted class of each, as {n} integers",
            1: f"the predicted probability of class 1 for each, as {n} values",
            0: f"the predicted probability of class 0 for each, as {n} values",
            "both": f"the predicted probabilities of class 0 and class 1, with shape ({n}, 2)",
        }[output]
        return [
            f"""Treat the {end} {n} rows of `X_clf` as new cases. Fit {estimator} on all the other
            rows of `X_clf`, `y_clf`, unscaled and in their present order. For the new cases, in row
            order, give {wanted}.""",
            f"""Without shuffling or scaling anything, train {estimator} on `X_clf`, `y_clf` minus
            their {end} {n} rows. What does it say about the rows that were left out? Keep their
            order, and report {wanted}.""",
        ]

    def stress(rng):
        yield tied(rng, balanced)
        yield noisy(rng, balanced)

    def reference(X_clf, y_clf, estimator, n, last, output):
        if last:
            model = estimator.fit(X_clf[:-n], y_clf[:-n])
        else:
            model = estimator.fit(X_clf[n:], y_clf[n:])
        new = X_clf[-n:] if last else X_clf[:n]
        if output == "label":
            return model.predict(new)
        return model.predict_proba(new) if output == "both" else model.predict_proba(new)[:, output]

    def also_with_a_mask(X_clf, y_clf, estimator, n, last, output):
        position = np.arange(len(y_clf))
        new = position >= len(y_clf) - n if last else position < n
        chances = estimator.fit(X_clf[~new], y_clf[~new]).predict_proba(X_clf)[new]
        return {"label": chances.argmax(axis=1), "both": chances, 0: chances.T[0], 1: chances.T[1]}[
            output
        ]

    def mistake_trains_on_the_new_rows_too(X_clf, y_clf, estimator, n, last, output):
        chances = estimator.fit(X_clf, y_clf).predict_proba(X_clf[-n:] if last else X_clf[:n])
        return {"label": chances.argmax(axis=1), "both": chances, 0: chances.T[0], 1: chances.T[1]}[
            output
        ]

    def mistake_shuffles_before_holding_out(X_clf, y_clf, estimator, n, output):
        X_train, new, y_train, _ = train_test_split(X_clf, y_clf, test_size=n, random_state=0)
        chances = estimator.fit(X_train, y_train).predict_proba(new)
        return {"label": chances.argmax(axis=1), "both": chances, 0: chances.T[0], 1: chances.T[1]}[
            output
        ]
