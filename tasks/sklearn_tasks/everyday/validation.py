"""Cross-validation: the splitter, what is fitted in each fold, and summaries of the scores."""

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold, StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline

from arraygym.suites.authoring import task

from ..choices import (
    ACCURACY,
    BALANCED_ACCURACY,
    BRIER,
    F1,
    LOG_LOSS,
    NAIVE_BAYES,
    RECALL,
    ROC_AUC,
    SCALERS,
    SEEDS,
    code,
    logistic,
    neighbours,
    tree,
)
from ..stress import faint, tied
from .data import balanced


@task(category="validation", difficulty=1, data=balanced)
class KFoldScores:
    knobs = {
        "estimator": [
            logistic(1.0),
            logistic(0.1),
            neighbours(5),
            neighbours(9),
            NAIVE_BAYES,
            tree(3),
        ],
        "metric": [ACCURACY, F1, RECALL, ROC_AUC, BRIER],
        "folds": [5, 3, 4],
        "fold_seed": [0, None, 7, 42],
    }

    def ask(estimator, metric, folds, fold_seed):
        how = (
            "without shuffling"
            if fold_seed is None
            else f"shuffled with `random_state={fold_seed}`"
        )
        sign = " (as a positive loss)" if metric.loss else ""
        return [
            f"""Cross-validate {estimator} on the unscaled `X_clf`, `y_clf` with plain (not
            stratified) {folds}-fold cross-validation, {how}. Give the {metric}{sign} of each
            held-out fold: {folds} values, in fold order.""",
            f"""How much does the {metric}{sign} of {estimator} vary from fold to fold? Divide the
            raw `X_clf`, `y_clf` into {folds} folds with `KFold`, {how}. Score each fold with a
            model trained on the others, and list the scores in the order that the folds come.""",
        ]

    def stress(rng, estimator):
        yield tied(rng, balanced) if estimator.local else faint(rng, balanced)

    def reference(X_clf, y_clf, estimator, metric, folds, fold_seed):
        cv = (
            KFold(folds)
            if fold_seed is None
            else KFold(folds, shuffle=True, random_state=fold_seed)
        )
        scores = cross_val_score(estimator, X_clf, y_clf, cv=cv, scoring=metric.scoring)
        return -scores if metric.loss else scores

    def also_with_a_loop(X_clf, y_clf, estimator, metric, folds, fold_seed):
        scores = []
        for train, test in KFold(
            folds, shuffle=fold_seed is not None, random_state=fold_seed
        ).split(X_clf):
            model = estimator.fit(X_clf[train], y_clf[train])
            guess = (
                model.predict_proba(X_clf[test])[:, 1]
                if metric.proba
                else model.predict(X_clf[test])
            )
            scores.append(metric(y_clf[test], guess))
        return scores

    def mistake_uses_stratified_folds(X_clf, y_clf, estimator, metric, folds, fold_seed):
        cv = StratifiedKFold(folds, shuffle=fold_seed is not None, random_state=fold_seed)
        return abs(cross_val_score(estimator, X_clf, y_clf, cv=cv, scoring=metric.scoring))

    def mistake_does_not_shuffle(X_clf, y_clf, estimator, metric, folds, fold_seed):
        if fold_seed is None:
            return NotImplemented
        return abs(
            cross_val_score(estimator, X_clf, y_clf, cv=KFold(folds), scoring=metric.scoring)
        )

    def mistake_leaves_the_loss_negated(X_clf, y_clf, estimator, metric, folds, fold_seed):
        if not metric.loss:
            return NotImplemented
        cv = KFold(folds, shuffle=fold_seed is not None, random_state=fold_seed)
        return cross_val_score(estimator, X_clf, y_clf, cv=cv, scoring=metric.scoring)


@task(category="validation", difficulty=2, data=balanced)
class ScalerInsideEachFold:
    knobs = {
        "scaler": SCALERS,
        "c": [0.1, 0.02, 0.05, 0.5],
        "loss": [LOG_LOSS, BRIER],
        "splitter": [
            code("model_selection", "StratifiedKFold", "stratified folds"),
            code("model_selection", "KFold", "plain (not stratified) folds"),
        ],
        "folds": [4, 3],
        "each": [True, False],
        "fold_seed": SEEDS,
    }

    def ask(scaler, c, loss, splitter, folds, each, fold_seed):
        if each:
            wanted = f"the {loss} of each held-out fold, as {folds} positive values in fold order"
        else:
            wanted = f"the plain mean of the {loss} over the held-out folds, as one positive number"
        return [
            f"""Cross-validate a logistic regression with `C={c}` on `X_clf`, `y_clf`, using {folds}
            {splitter}, shuffled with `random_state={fold_seed}`. The features go through {scaler},
            which must learn nothing from the fold being scored. Give {wanted}.""",
            f"""My model is {scaler} followed by a logistic regression with `C={c}`. I want an
            estimate free of leakage, with both steps fitted anew on the training rows of every
            fold. Cut `X_clf`, `y_clf` into {folds} shuffled {splitter} with
            `random_state={fold_seed}`, and report {wanted}.""",
        ]

    def reference(X_clf, y_clf, scaler, c, loss, splitter, folds, each, fold_seed):
        model = make_pipeline(scaler, LogisticRegression(C=c))
        cv = splitter(folds, shuffle=True, random_state=fold_seed)
        losses = -cross_val_score(model, X_clf, y_clf, cv=cv, scoring=loss.scoring)
        return losses if each else losses.mean()

    def also_with_a_loop(X_clf, y_clf, scaler, c, loss, splitter, folds, each, fold_seed):
        losses = []
        for train, test in splitter(folds, shuffle=True, random_state=fold_seed).split(
            X_clf, y_clf
        ):
            scaled = scaler.fit(X_clf[train]).transform(X_clf)
            model = LogisticRegression(C=c).fit(scaled[train], y_clf[train])
            losses.append(loss(y_clf[test], model.predict_proba(scaled[test])[:, 1]))
        return losses if each else sum(losses) / folds

    def mistake_scales_before_cross_validating(
        X_clf, y_clf, scaler, c, loss, splitter, folds, each, fold_seed
    ):
        scaled = scaler.fit_transform(X_clf)
        cv = splitter(folds, shuffle=True, random_state=fold_seed)
        losses = -cross_val_score(
            LogisticRegression(C=c), scaled, y_clf, cv=cv, scoring=loss.scoring
        )
        return losses if each else losses.mean()

    def mistake_leaves_the_loss_negated(
        X_clf, y_clf, scaler, c, loss, splitter, folds, each, fold_seed
    ):
        model = make_pipeline(scaler, LogisticRegression(C=c))
        cv = splitter(folds, shuffle=True, random_state=fold_seed)
        scores = cross_val_score(model, X_clf, y_clf, cv=cv, scoring=loss.scoring)
        return scores if each else scores.mean()


@task(category="validation", difficulty=2, data=balanced, decimals=4)
class FoldScoreMeanAndStd:
    knobs = {
        "estimator": [tree(4), tree(2), neighbours(5), neighbours(11), NAIVE_BAYES],
        "metric": [ACCURACY, F1, BALANCED_ACCURACY, ROC_AUC],
        "folds": [5, 3, 4],
        "ddof": [0, 1],
        "band": [False, True],
        "fold_seed": SEEDS,
    }

    def ask(estimator, metric, folds, ddof, band, fold_seed):
        spread = f"{'sample' if ddof else 'population'} standard deviation (`ddof={ddof}`)"
        if band:
            wanted = f"their mean minus one {spread}, then their mean plus one such deviation"
        else:
            wanted = f"their mean, then their {spread}"
        return [
            f"""Score {estimator} by {metric} on the unscaled `X_clf`, `y_clf`, with stratified
            {folds}-fold cross-validation, shuffled with `random_state={fold_seed}`. Summarise the
            {folds} fold scores in two numbers: {wanted}.""",
            f"""For a report I need the cross-validated {metric} of {estimator}, with an error bar.
            Use the raw `X_clf`, `y_clf` and {folds} shuffled folds that keep the class proportions
            (`random_state={fold_seed}`). From the per-fold scores give a pair: {wanted}.""",
        ]

    def stress(rng, estimator):
        yield tied(rng, balanced) if estimator.local else faint(rng, balanced)

    def reference(X_clf, y_clf, estimator, metric, folds, ddof, band, fold_seed):
        cv = StratifiedKFold(folds, shuffle=True, random_state=fold_seed)
        scores = cross_val_score(estimator, X_clf, y_clf, cv=cv, scoring=metric.scoring)
        mean, spread = scores.mean(), scores.std(ddof=ddof)
        return [mean - spread, mean + spread] if band else [mean, spread]

    def also_with_a_loop(X_clf, y_clf, estimator, metric, folds, ddof, band, fold_seed):
        scores = []
        for train, test in StratifiedKFold(folds, shuffle=True, random_state=fold_seed).split(
            X_clf, y_clf
        ):
            model = estimator.fit(X_clf[train], y_clf[train])
            guess = (
                model.predict_proba(X_clf[test])[:, 1]
                if metric.proba
                else model.predict(X_clf[test])
            )
            scores.append(metric(y_clf[test], guess))
        mean = sum(scores) / folds
        spread = np.sqrt(sum((score - mean) ** 2 for score in scores) / (folds - ddof))
        return (mean - spread, mean + spread) if band else (mean, spread)

    def mistake_uses_the_other_ddof(X_clf, y_clf, estimator, metric, folds, ddof, band, fold_seed):
        cv = StratifiedKFold(folds, shuffle=True, random_state=fold_seed)
        scores = cross_val_score(estimator, X_clf, y_clf, cv=cv, scoring=metric.scoring)
        mean, spread = scores.mean(), scores.std(ddof=1 - ddof)
        return [mean - spread, mean + spread] if band else [mean, spread]

    def mistake_does_not_shuffle(X_clf, y_clf, estimator, metric, folds, ddof, band):
        scores = cross_val_score(estimator, X_clf, y_clf, cv=folds, scoring=metric.scoring)
        mean, spread = scores.mean(), scores.std(ddof=ddof)
        return [mean - spread, mean + spread] if band else [mean, spread]
