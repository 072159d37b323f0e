"""Choosing and computing the right score."""

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import (
    average_precision_score,
    confusion_matrix,
    f1_score,
    precision_score,
    recall_score,
    roc_auc_score,
)
from sklearn.model_selection import train_test_split

from arraygym.suites.authoring import task

from ..choices import (
    ACCURACY,
    BALANCED_ACCURACY,
    NAIVE_BAYES,
    SEEDS,
    SHARES,
    code,
    listed,
    logistic,
    neighbours,
    split_by,
    tree,
)
from ..stress import faint, noisy, tied
from .data import imbalanced

SCORES = {
    "P": code("metrics", "precision_score", "precision"),
    "R": code("metrics", "recall_score", "recall"),
    "F": code("metrics", "f1_score", "F1"),
}


@task(category="metrics", difficulty=1, data=imbalanced, decimals=4)
class RocAuc:
    knobs = {
        "metric": [
            code("metrics", "roc_auc_score", "area under the ROC curve", roc=True),
            code("metrics", "average_precision_score", "average precision", roc=False),
        ],
        "c": [1.0, 0.01, 0.05, 0.1, 0.2, 0.5, 2.0, 5.0],
        "weighted": [False, True],
        "share": SHARES,
        "split_seed": SEEDS,
    }

    def ask(metric, c, weighted, share, split_seed):
        settings = f"`C={c}` and balanced class weights" if weighted else f"`C={c}`"
        return [
            f"""Hold out {share:.0%} of `X_imb`, `y_imb` with `train_test_split`, stratified by
            class, `random_state={split_seed}`. Fit a logistic regression with {settings} on the
            rest, unscaled. How well does it rank the held-out rows? Give the {metric} for class 1,
            as one number.""",
            f"""I need one number: the held-out {metric} (class 1 is positive) of a logistic
            regression with {settings} on the raw `X_imb`, `y_imb`. The test set is {share:.0%} of
            the rows, from a stratified `train_test_split` with `random_state={split_seed}`.""",
        ]

    def stress(rng):
        yield faint(rng, imbalanced)

    def reference(X_imb, y_imb, metric, c, weighted, share, split_seed):
        X_train, X_test, y_train, y_test = train_test_split(
            X_imb, y_imb, test_size=share, stratify=y_imb, random_state=split_seed
        )
        if weighted:
            model = LogisticRegression(C=c, class_weight="balanced").fit(X_train, y_train)
        else:
            model = LogisticRegression(C=c).fit(X_train, y_train)
        return metric(y_test, model.predict_proba(X_test)[:, 1])

    def also_from_the_decision_function(X_imb, y_imb, metric, c, weighted, share, split_seed):
        train, test = train_test_split(
            np.arange(len(y_imb)), test_size=share, stratify=y_imb, random_state=split_seed
        )
        model = LogisticRegression(C=c, class_weight="balanced" if weighted else None)
        margin = model.fit(X_imb[train], y_imb[train]).decision_function(X_imb)
        if metric.roc:
            return roc_auc_score(y_imb[test], margin[test])
        return average_precision_score(y_imb[test], margin[test])

    def mistake_scores_hard_labels(X_imb, y_imb, metric, c, weighted, share, split_seed):
        X_train, X_test, y_train, y_test = train_test_split(
            X_imb, y_imb, test_size=share, stratify=y_imb, random_state=split_seed
        )
        model = LogisticRegression(C=c, class_weight="balanced" if weighted else None)
        return metric(y_test, model.fit(X_train, y_train).predict(X_test))

    def mistake_ranks_by_the_probability_of_class_0(
        X_imb, y_imb, metric, c, weighted, share, split_seed
    ):
        X_train, X_test, y_train, y_test = train_test_split(
            X_imb, y_imb, test_size=share, stratify=y_imb, random_state=split_seed
        )
        model = LogisticRegression(C=c, class_weight="balanced" if weighted else None)
        return metric(y_test, model.fit(X_train, y_train).predict_proba(X_test)[:, 0])


def with_rounded(at, table, labels, estimator, overall, scores, view, share, state):
    """It passes where this score is 0 or 1 on every data set, and so tests nothing."""
    X_train, X_test, y_train, y_test = train_test_split(
        table, labels, test_size=share, stratify=labels, random_state=state
    )
    predicted = estimator.fit(X_train, y_train).predict(X_test)
    parts = [score(y_test, predicted, average=None, zero_division=0) for score in scores]
    parts[at] = parts[at].round()
    rest = [part.mean() if view == "macro" else part[view] for part in parts]
    return [overall(y_test, predicted), *rest]


@task(category="metrics", difficulty=2, data=imbalanced, decimals=4)
class AccuracyAgainstPrecisionRecall:
    knobs = {
        "estimator": [
            logistic(1.0),
            logistic(5.0),
            neighbours(3),
            neighbours(5),
            NAIVE_BAYES,
            tree(4),
        ],
        "overall": [ACCURACY, BALANCED_ACCURACY],
        "scores": [
            tuple(SCORES[key] for key in keys) for keys in ["PRF", "RPF", "FPR", "PR", "RF"]
        ],
        "view": [1, 0, "macro"],
        "share": [0.3, 0.2, 0.25, 0.4],
        "split_seed": SEEDS,
    }

    def ask(estimator, overall, scores, view, share, split_seed):
        whose = {
            1: "with class 1 as the positive class",
            0: "with class 0 as the positive class",
            "macro": "each as the unweighted mean of its values for the two classes",
        }[view]
        return [
            f"""Class 1 is rare in `y_imb`, so accuracy alone can mislead. Split `X_imb`, `y_imb`
            with {split_by(share, split_seed)} and fit {estimator} on the unscaled training rows.
            For the test rows give {len(scores) + 1} numbers: the {overall}, then {listed(scores)},
            {whose}. An undefined score counts as 0.""",
            f"""Train {estimator} on the raw training part of `X_imb`, `y_imb`, taken from
            {split_by(share, split_seed)}. I want a flat scorecard of its test predictions. It
            starts with the {overall} and goes on with {listed(scores)}, in that order, {whose}. Use
            0 wherever a score would divide by zero.""",
        ]

    def stress(rng, estimator):
        yield tied(rng, imbalanced, 100, 200) if estimator.local else faint(rng, imbalanced)
        yield noisy(rng, imbalanced, 60, 100, share=rng.choice([0, 1]))

    def reference(X_imb, y_imb, estimator, overall, scores, view, share, split_seed):
        X_train, X_test, y_train, y_test = train_test_split(
            X_imb, y_imb, test_size=share, stratify=y_imb, random_state=split_seed
        )
        predicted = estimator.fit(X_train, y_train).predict(X_test)
        result = [overall(y_test, predicted)]
        for score in scores:
            if view == "macro":
                result.append(score(y_test, predicted, average="macro", zero_division=0))
            else:
                result.append(score(y_test, predicted, pos_label=view, zero_division=0))
        return result

    def also_from_the_confusion_matrix(
        X_imb, y_imb, estimator, overall, scores, view, share, split_seed
    ):
        train, test = train_test_split(
            np.arange(len(y_imb)), test_size=share, stratify=y_imb, random_state=split_seed
        )
        predicted = estimator.fit(X_imb[train], y_imb[train]).predict(X_imb[test])
        matrix = confusion_matrix(y_imb[test], predicted)
        hits, called, actual = matrix.diagonal(), matrix.sum(axis=0), matrix.sum(axis=1)
        by_class = {
            precision_score: hits / np.maximum(called, 1),
            recall_score: hits / actual,
            f1_score: 2 * hits / (called + actual),
        }
        first = hits.sum() / len(test) if overall.scoring == "accuracy" else np.mean(hits / actual)
        return [
            first,
            *(by_class[s].mean() if view == "macro" else by_class[s][view] for s in scores),
        ]

    def mistake_weights_the_classes_by_their_size(
        X_imb, y_imb, estimator, overall, scores, share, split_seed
    ):
        X_train, X_test, y_train, y_test = train_test_split(
            X_imb, y_imb, test_size=share, stratify=y_imb, random_state=split_seed
        )
        predicted = estimator.fit(X_train, y_train).predict(X_test)
        rest = [score(y_test, predicted, average="weighted", zero_division=0) for score in scores]
        return [overall(y_test, predicted), *rest]

    def mistake_swaps_truth_and_prediction(
        X_imb, y_imb, estimator, overall, scores, view, share, split_seed
    ):
        X_train, X_test, y_train, y_test = train_test_split(
            X_imb, y_imb, test_size=share, stratify=y_imb, random_state=split_seed
        )
        predicted = estimator.fit(X_train, y_train).predict(X_test)
        both = np.array(
            [score(predicted, y_test, average=None, zero_division=0) for score in scores]
        )
        return [
            overall(y_test, predicted),
            *(both.mean(axis=1) if view == "macro" else both[:, view]),
        ]

    def lazy_rounds_the_first_score(
        X_imb, y_imb, estimator, overall, scores, view, share, split_seed
    ):
        return with_rounded(0, X_imb, y_imb, estimator, overall, scores, view, share, split_seed)

    def lazy_rounds_the_second_score(
        X_imb, y_imb, estimator, overall, scores, view, share, split_seed
    ):
        return with_rounded(1, X_imb, y_imb, estimator, overall, scores, view, share, split_seed)

    def lazy_rounds_the_last_score(
        X_imb, y_imb, estimator, overall, scores, view, share, split_seed
    ):
        return with_rounded(-1, X_imb, y_imb, estimator, overall, scores, view, share, split_seed)

    def lazy_halves_the_precision_of_a_single_call(
        X_imb, y_imb, estimator, overall, scores, view, share, split_seed
    ):
        if view == 0:
            return NotImplemented
        X_train, X_test, y_train, y_test = train_test_split(
            X_imb, y_imb, test_size=share, stratify=y_imb, random_state=split_seed
        )
        predicted = estimator.fit(X_train, y_train).predict(X_test)
        parts = [s(y_test, predicted, average=None, zero_division=0) for s in scores]
        for score, part in zip(scores, parts, strict=True):
            part[1] /= 2 if score is precision_score and predicted.sum() == 1 else 1
        parts = [part.mean() if view == "macro" else part[view] for part in parts]
        return [overall(y_test, predicted), *parts]


@task(category="metrics", difficulty=1, data=imbalanced)
class ConfusionCounts:
    knobs = {
        "estimator": [
            logistic(1.0),
            logistic(0.3),
            logistic(5.0),
            neighbours(5),
            neighbours(7),
            NAIVE_BAYES,
        ],
        "threshold": [None, 0.15, 0.25, 0.35],
        "layout": ["flat", "positives", "matrix", "errors"],
        "share": [0.4, 0.2, 0.25, 0.3],
        "split_seed": SEEDS,
    }

    def ask(estimator, threshold, layout, share, split_seed):
        rule = "Take the model's own predicted labels."
        if threshold:
            rule = f"Predict class 1 wherever its probability is at least {threshold}."
        wanted = {
            "flat": "four counts: true negatives, false positives, false negatives, true positives",
            "positives": """four counts: true positives, false positives, false negatives, true
            negatives""",
            "matrix": """a 2 by 2 table of counts, with a row per true class and a column per
            predicted class, class 0 first in both""",
            "errors": "two counts: false positives, then false negatives",
        }[layout]
        return [
            f"""Split `X_imb`, `y_imb` with {split_by(share, split_seed)} and fit {estimator} on the
            unscaled training rows. {rule} With class 1 as positive, summarise the test rows in
            {wanted}.""",
            f"""Class 1 (positive) in `y_imb` marks faulty parts, and I want to know what kinds of
            error {estimator} makes. Train it on the raw training part of `X_imb`, `y_imb` from
            {split_by(share, split_seed)}, and apply it to the test part. {rule} Report
            {wanted}.""",
        ]

    def stress(rng):
        yield faint(rng, imbalanced)

    def reference(X_imb, y_imb, estimator, threshold, layout, share, split_seed):
        X_train, X_test, y_train, y_test = train_test_split(
            X_imb, y_imb, test_size=share, stratify=y_imb, random_state=split_seed
        )
        model = estimator.fit(X_train, y_train)
        predicted = (
            model.predict_proba(X_test)[:, 1] >= threshold if threshold else model.predict(X_test)
        )
        if layout == "matrix":
            return confusion_matrix(y_test, predicted)
        tn, fp, fn, tp = confusion_matrix(y_test, predicted).ravel()
        return {"flat": [tn, fp, fn, tp], "positives": [tp, fp, fn, tn], "errors": [fp, fn]}[layout]

    def also_by_counting(X_imb, y_imb, estimator, threshold, layout, share, split_seed):
        train, test = train_test_split(
            np.arange(len(y_imb)), test_size=share, stratify=y_imb, random_state=split_seed
        )
        chance = estimator.fit(X_imb[train], y_imb[train]).predict_proba(X_imb[test])[:, 1]
        flagged, faulty = chance >= (threshold or 0.5), y_imb[test] == 1
        tp, fp = np.sum(flagged & faulty), np.sum(flagged & ~faulty)
        fn, tn = faulty.sum() - tp, (~faulty).sum() - fp
        return {
            "flat": [tn, fp, fn, tp],
            "positives": [tp, fp, fn, tn],
            "matrix": [[tn, fp], [fn, tp]],
            "errors": [fp, fn],
        }[layout]

    def mistake_swaps_truth_and_prediction(
        X_imb, y_imb, estimator, threshold, layout, share, split_seed
    ):
        X_train, X_test, y_train, y_test = train_test_split(
            X_imb, y_imb, test_size=share, stratify=y_imb, random_state=split_seed
        )
        chance = estimator.fit(X_train, y_train).predict_proba(X_test)[:, 1]
        matrix = confusion_matrix(chance >= (threshold or 0.5), y_test)
        tn, fp, fn, tp = matrix.ravel()
        return {
            "flat": [tn, fp, fn, tp],
            "positives": [tp, fp, fn, tn],
            "matrix": matrix,
            "errors": [fp, fn],
        }[layout]

    def mistake_ignores_the_threshold(
        X_imb, y_imb, estimator, threshold, layout, share, split_seed
    ):
        if not threshold:
            return NotImplemented
        X_train, X_test, y_train, y_test = train_test_split(
            X_imb, y_imb, test_size=share, stratify=y_imb, random_state=split_seed
        )
        matrix = confusion_matrix(y_test, estimator.fit(X_train, y_train).predict(X_test))
        tn, fp, fn, tp = matrix.ravel()
        return {
            "flat": [tn, fp, fn, tp],
            "positives": [tp, fp, fn, tn],
            "matrix": matrix,
            "errors": [fp, fn],
        }[layout]
