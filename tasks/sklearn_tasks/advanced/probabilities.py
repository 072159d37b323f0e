"""Weighting and calibrating predicted probabilities."""

import numpy as np
from sklearn.calibration import CalibratedClassifierCV
from sklearn.isotonic import IsotonicRegression
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import brier_score_loss
from sklearn.model_selection import StratifiedKFold, train_test_split
from sklearn.preprocessing import StandardScaler

from arraygym.suites.authoring import task

from ..choices import PROBABILITY_LOSSES, SEEDS, SUMMARIES, code
from .data import rare_events, survey


@task(category="metrics", difficulty=3, data=survey, train_only=True)
class SurveyWeightedLoss:
    knobs = {
        "c": [0.1, 0.03, 0.5],
        "boost": [3, 1, 2],
        "weighted_scaling": [True, False],
        "folds": [3, 4],
        "metric": PROBABILITY_LOSSES,
        "summary": SUMMARIES,
        "split_seed": SEEDS,
    }

    def ask(c, boost, weighted_scaling, folds, metric, summary, split_seed):
        kind = "survey-weighted" if weighted_scaling else "unweighted"
        extra = f""" Class 1 is scarce, so in the regression's fit, and nowhere else, its rows
        count {boost} times their survey weight."""
        classes = f" and, on top of them, class weights of 1 for class 0 and {boost} for class 1"
        return [
            f"""`weight` holds a survey weight for each row of `X_survey`, `y_survey`; use the
            weights as they are, without rescaling. Cross-validate a weighted logistic regression
            with `C={c}` on {folds} stratified folds (shuffled, `random_state={split_seed}`),
            standardising by the {kind} mean and variance (`ddof=0`) of each split's training
            rows.{extra * (boost > 1)} The {metric} over all test rows, with class 1 as positive,
            must be survey-weighted too.
            Give {summary}.""",
            f"""The rows of `X_survey`, `y_survey` stand for different numbers of people, given by
            the survey weights `weight`. For each split of a shuffled `StratifiedKFold` ({folds}
            folds, `random_state={split_seed}`), fit on the training rows a `StandardScaler`
            ({kind}) and then a logistic regression with `C={c}` that takes the raw survey
            weights{classes * (boost > 1)}. Score the class 1 probabilities of the test rows by the
            {metric}, weighted by `weight` alone. Report {summary}.""",
        ]

    def reference(
        X_survey, y_survey, weight, c, boost, weighted_scaling, folds, metric, summary, split_seed
    ):
        cv = StratifiedKFold(folds, shuffle=True, random_state=split_seed)
        losses = []
        for train, test in cv.split(X_survey, y_survey):
            if weighted_scaling:
                scale = StandardScaler().fit(X_survey[train], sample_weight=weight[train])
            else:
                scale = StandardScaler().fit(X_survey[train])
            if boost > 1:
                model = LogisticRegression(C=c, class_weight={0: 1, 1: boost})
            else:
                model = LogisticRegression(C=c)
            scaled = scale.transform(X_survey)
            model.fit(scaled[train], y_survey[train], sample_weight=weight[train])
            chance = model.predict_proba(scaled[test])[:, 1]
            losses.append(metric(y_survey[test], chance, sample_weight=weight[test]))
        return summary(losses)

    def also_with_one_weight_per_row(
        X_survey, y_survey, weight, c, boost, weighted_scaling, folds, metric, summary, split_seed
    ):
        cv = StratifiedKFold(folds, shuffle=True, random_state=split_seed)
        combined = weight * np.where(y_survey == 1, boost, 1)
        losses = []
        for train, test in cv.split(X_survey, y_survey):
            mass = weight[train] if weighted_scaling else None
            centred = X_survey - np.average(X_survey[train], axis=0, weights=mass)
            scaled = centred / np.sqrt(np.average(centred[train] ** 2, axis=0, weights=mass))
            model = LogisticRegression(C=c).fit(scaled[train], y_survey[train], combined[train])
            right = model.predict_proba(scaled)[test, y_survey[test]]
            each = -np.log(right) if metric.scoring == "neg_log_loss" else (1 - right) ** 2
            losses.append(np.average(each, weights=weight[test]))
        return summary(losses)

    def mistake_scores_without_the_weights(
        X_survey, y_survey, weight, c, boost, weighted_scaling, folds, metric, summary, split_seed
    ):
        cv = StratifiedKFold(folds, shuffle=True, random_state=split_seed)
        losses = []
        for train, test in cv.split(X_survey, y_survey):
            mass = weight[train] if weighted_scaling else None
            scaled = StandardScaler().fit(X_survey[train], sample_weight=mass).transform(X_survey)
            model = LogisticRegression(C=c, class_weight={0: 1, 1: boost})
            model.fit(scaled[train], y_survey[train], sample_weight=weight[train])
            losses.append(metric(y_survey[test], model.predict_proba(scaled[test])[:, 1]))
        return summary(losses)

    def mistake_scales_without_the_weights(
        X_survey, y_survey, weight, c, boost, weighted_scaling, folds, metric, summary, split_seed
    ):
        if not weighted_scaling:
            return NotImplemented
        cv = StratifiedKFold(folds, shuffle=True, random_state=split_seed)
        losses = []
        for train, test in cv.split(X_survey, y_survey):
            scaled = StandardScaler().fit(X_survey[train]).transform(X_survey)
            model = LogisticRegression(C=c, class_weight={0: 1, 1: boost})
            model.fit(scaled[train], y_survey[train], sample_weight=weight[train])
            chance = model.predict_proba(scaled[test])[:, 1]
            losses.append(metric(y_survey[test], chance, sample_weight=weight[test]))
        return summary(losses)

    def mistake_scores_with_the_class_weights_too(
        X_survey, y_survey, weight, c, boost, weighted_scaling, folds, metric, summary, split_seed
    ):
        if boost == 1:
            return NotImplemented
        cv = StratifiedKFold(folds, shuffle=True, random_state=split_seed)
        combined = weight * np.where(y_survey == 1, boost, 1)
        losses = []
        for train, test in cv.split(X_survey, y_survey):
            mass = weight[train] if weighted_scaling else None
            scaled = StandardScaler().fit(X_survey[train], sample_weight=mass).transform(X_survey)
            model = LogisticRegression(C=c).fit(scaled[train], y_survey[train], combined[train])
            chance = model.predict_proba(scaled[test])[:, 1]
            losses.append(metric(y_survey[test], chance, sample_weight=combined[test]))
        return summary(losses)


def isotonic_map(margins, labels, new):
    return IsotonicRegression(out_of_bounds="clip").fit(margins, labels).predict(new)


def platt_map(margins, labels, new):
    """A logistic curve fitted to Platt's smoothed labels, by Newton's method."""
    ones = labels.sum()
    soft = np.where(labels == 1, (ones + 1) / (ones + 2), 1 / (len(labels) - ones + 2))
    design = np.column_stack([margins, np.ones(len(margins))])
    line = np.zeros(2)
    for _ in range(30):
        chance = 1 / (1 + np.exp(-design @ line))
        curvature = design.T * (chance * (1 - chance)) @ design
        line += np.linalg.solve(curvature, design.T @ (soft - chance))
    return 1 / (1 + np.exp(-line[0] * new - line[1]))


# The sigmoid is fitted iteratively, so exact solutions differ from it in the sixth decimal.
@task(category="metrics", difficulty=3, data=rare_events, train_only=True, atol=1e-5)
class CrossFittedCalibration:
    knobs = {
        "model": [
            code("linear_model", "LogisticRegression(class_weight='balanced')"),
            code("linear_model", "LogisticRegression(C=0.01)"),
            code("linear_model", "RidgeClassifier(alpha=10.0)"),
            code("discriminant_analysis", "LinearDiscriminantAnalysis()"),
        ],
        "method": ["sigmoid", "isotonic"],
        "averaged": [True, False],
        "folds": [3, 4],
        "share": [0.25, 0.3, 0.4],
        "shown": [3, 5],
        "split_seed": SEEDS,
    }

    def ask(model, method, averaged, folds, share, shown, split_seed):
        name = "Platt's sigmoid" if method == "sigmoid" else "isotonic regression"
        scheme = """Fit a single calibrator to the out-of-fold decision scores, and put it behind
        one classifier refitted on the whole training set"""
        if averaged:
            scheme = """Each split gives a classifier and a calibrator fitted on its held-out
            fold; average the probabilities of these pairs"""
        return [
            f"""I need trustworthy probabilities from {model} on the unscaled `X_rare`, `y_rare`.
            Hold out {share:.0%} with a stratified `train_test_split`,
            `random_state={split_seed}`. On the training set, in the order returned, calibrate with
            {name} as `CalibratedClassifierCV` does, using {folds} stratified, unshuffled folds.
            {scheme}. Give a flat array of {shown + 1} numbers: the test Brier score, then the
            class 1 probabilities of the first {shown} test rows in the order returned.""",
            f"""Split `X_rare`, `y_rare` with `train_test_split` (`test_size={share}`, stratified,
            `random_state={split_seed}`), and neither scale nor reorder either part. Apply
            scikit-learn's cross-validated probability calibration ({name}, an unshuffled
            `StratifiedKFold` of {folds} folds) to {model} on the training part. {scheme}. Return
            one flat list: the Brier score on the whole test part, followed by the calibrated
            probability of class 1 for each of its first {shown} rows.""",
        ]

    def reference(X_rare, y_rare, model, method, averaged, folds, share, shown, split_seed):
        X_train, X_test, y_train, y_test = train_test_split(
            X_rare, y_rare, test_size=share, stratify=y_rare, random_state=split_seed
        )
        calibrated = CalibratedClassifierCV(model, method=method, cv=folds, ensemble=averaged)
        chance = calibrated.fit(X_train, y_train).predict_proba(X_test)[:, 1]
        return [brier_score_loss(y_test, chance), *chance[:shown]]

    def also_by_hand(X_rare, y_rare, model, method, averaged, folds, share, shown, split_seed):
        train, test = train_test_split(
            np.arange(len(y_rare)), test_size=share, stratify=y_rare, random_state=split_seed
        )
        calibrate = platt_map if method == "sigmoid" else isotonic_map
        out_of_fold, members = np.zeros(len(y_rare)), []
        for a, b in StratifiedKFold(folds).split(train, y_rare[train]):
            margin = model.fit(X_rare[train[a]], y_rare[train[a]]).decision_function(X_rare)
            if averaged:
                members.append(calibrate(margin[train[b]], y_rare[train[b]], margin[test]))
            else:
                out_of_fold[train[b]] = margin[train[b]]
        if averaged:
            chance = np.mean(members, axis=0)
        else:
            margin = model.fit(X_rare[train], y_rare[train]).decision_function(X_rare[test])
            chance = calibrate(out_of_fold[train], y_rare[train], margin)
        return np.r_[np.mean((chance - y_rare[test]) ** 2), chance[:shown]]

    def mistake_calibrates_on_the_rows_that_fitted_the_model(
        X_rare, y_rare, model, method, share, shown, split_seed
    ):
        X_train, X_test, y_train, y_test = train_test_split(
            X_rare, y_rare, test_size=share, stratify=y_rare, random_state=split_seed
        )
        calibrate = platt_map if method == "sigmoid" else isotonic_map
        margin = model.fit(X_train, y_train).decision_function
        chance = calibrate(margin(X_train), y_train, margin(X_test))
        return [brier_score_loss(y_test, chance), *chance[:shown]]

    def mistake_confuses_one_refitted_model_with_an_average_over_folds(
        X_rare, y_rare, model, method, averaged, folds, share, shown, split_seed
    ):
        X_train, X_test, y_train, y_test = train_test_split(
            X_rare, y_rare, test_size=share, stratify=y_rare, random_state=split_seed
        )
        calibrated = CalibratedClassifierCV(model, method=method, cv=folds, ensemble=not averaged)
        chance = calibrated.fit(X_train, y_train).predict_proba(X_test)[:, 1]
        return [brier_score_loss(y_test, chance), *chance[:shown]]
