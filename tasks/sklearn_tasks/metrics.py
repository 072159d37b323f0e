"""Choosing and computing the right score."""

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score, roc_auc_score
from sklearn.model_selection import train_test_split

from arraygym.suites.authoring import Code, task

from .data import imbalanced


@task(category="metrics", difficulty=1, data=imbalanced, decimals=4)
class RocAuc:
    knobs = {
        "metric": [
            Code(
                "roc_auc_score",
                say="area under the ROC curve",
                imports="from sklearn.metrics import roc_auc_score",
                roc=True,
            ),
            Code(
                "average_precision_score",
                say="average precision",
                imports="from sklearn.metrics import average_precision_score",
                roc=False,
            ),
        ],
        "c": [1.0, 0.05, 0.2, 5.0],
        "share": [0.25, 0.2, 0.3, 0.4],
        "split_seed": [0, 1, 7, 42],
    }

    def ask(metric, c, share, split_seed):
        return [
            f"""Hold out {share:.0%} of `X_imb`, `y_imb` with `train_test_split`, stratified by
            class, `random_state={split_seed}`. Fit a logistic regression with `C={c}` on the rest,
            unscaled. How well does it rank the held-out rows? Give the {metric} for class 1, as
            one number.""",
            f"""I need one number: the held-out {metric} (class 1 is positive) of a logistic
            regression with `C={c}` on the raw `X_imb`, `y_imb`. The test set is {share:.0%} of the
            rows, from a stratified `train_test_split` with `random_state={split_seed}`.""",
        ]

    def reference(X_imb, y_imb, metric, c, share, split_seed):
        X_train, X_test, y_train, y_test = train_test_split(
            X_imb, y_imb, test_size=share, stratify=y_imb, random_state=split_seed
        )
        model = LogisticRegression(C=c).fit(X_train, y_train)
        return metric(y_test, model.predict_proba(X_test)[:, 1])

    def also_from_the_decision_function(X_imb, y_imb, metric, c, share, split_seed):
        train, test = train_test_split(
            np.arange(len(y_imb)), test_size=share, stratify=y_imb, random_state=split_seed
        )
        margin = LogisticRegression(C=c).fit(X_imb[train], y_imb[train]).decision_function(X_imb)
        if metric.roc:
            return roc_auc_score(y_imb[test], margin[test])
        return average_precision_score(y_imb[test], margin[test])

    def mistake_scores_hard_labels(X_imb, y_imb, metric, c, share, split_seed):
        X_train, X_test, y_train, y_test = train_test_split(
            X_imb, y_imb, test_size=share, stratify=y_imb, random_state=split_seed
        )
        return metric(y_test, LogisticRegression(C=c).fit(X_train, y_train).predict(X_test))
