"""Choosing a threshold or a parameter on some rows, and scoring the choice on others."""

import numpy as np
from sklearn.metrics import (
    balanced_accuracy_score,
    confusion_matrix,
    f1_score,
    precision_recall_curve,
    recall_score,
)
from sklearn.model_selection import GridSearchCV, StratifiedKFold, train_test_split
from sklearn.pipeline import Pipeline

from arraygym.suites.authoring import task

from ..choices import PROBABILITY_LOSSES, SCALER_CLASSES, SEEDS, code, logistic
from ..stress import drawn, noisy, with_signal
from .data import rare_events, uneven_scales


def three_way_split(labels, share, state):
    rest, test = train_test_split(
        np.arange(len(labels)), test_size=0.25, stratify=labels, random_state=state
    )
    train, valid = train_test_split(
        rest, test_size=share, stratify=labels[rest], random_state=state
    )
    return train, valid, test


def outcomes_by_threshold(labels, scores):
    """The thresholds, highest first, with their true positives, false positives and misses."""
    cuts = np.unique(scores)[::-1]
    flagged = scores >= cuts[:, None]
    tp = flagged[:, labels == 1].sum(axis=1)
    return cuts, tp, flagged.sum(axis=1) - tp, labels.sum() - tp


def with_tilted_merit(
    table,
    labels,
    model,
    goal,
    level,
    share,
    report,
    state,
    tilt,
    step=1,
    extra=0,
    meets=np.greater_equal,
    by_rows=0,
):
    """A false alarm counts `tilt` times what it should, and one threshold in `step` is tried.

    In the F-beta score, `extra` is added to the hits. With `by_rows`, 1 or -1, the thresholds are
    tried in the order of their rows or against it, and the first of the best is kept.
    """
    train, valid, test = three_way_split(labels, share, state)
    chance = model.fit(table[train], labels[train]).predict_proba(table)[:, 1]
    cuts, tp, fp, fn = outcomes_by_threshold(labels[valid], chance[valid])
    if goal == "f":
        merit = (tp + extra) / ((1, 4, 0.25)[level] * (tp + fn) + tp + tilt * fp)
    elif goal == "cost":
        merit = -(tilt * fp + (5, 3, 8)[level] * fn)
    else:
        merit = meets(tp / (tp + fn), (0.8, 0.7, 0.9)[level])
    tried = np.searchsorted(-cuts, -chance[valid])[::by_rows] if by_rows else slice(0, None, step)
    cut = cuts[tried][np.argmax(merit[tried])]
    flagged = chance[test] >= cut
    hits, alarms = flagged[labels[test] == 1], flagged[labels[test] == 0]
    return {
        "counts": [cut, alarms.sum(), (~hits).sum()],
        "f1": [cut, 2 * hits.sum() / (flagged.sum() + len(hits))],
        "recall": [cut, hits.mean()],
        "balanced": [cut, (hits.mean() + 1 - alarms.mean()) / 2],
    }[report]


@task(category="classification", difficulty=3, data=rare_events, train_only=True)
class ThresholdFromValidationRows:
    knobs = {
        "model": [
            logistic(1.0),
            logistic(0.1),
            code("naive_bayes", "GaussianNB()", "Gaussian naive Bayes"),
            code(
                "discriminant_analysis",
                "LinearDiscriminantAnalysis()",
                "a linear discriminant analysis",
            ),
        ],
        "goal": ["f", "cost", "recall"],
        "level": [0, 1, 2],
        "share": [0.3, 0.25, 0.4],
        "report": ["counts", "f1", "recall", "balanced"],
        "split_seed": SEEDS,
    }

    def ask(model, goal, level, share, report, split_seed):
        aim = {
            "f": f"maximises the F-beta score with beta = {(1, 2, 0.5)[level]}",
            "cost": f"""minimises the total cost, where a false alarm costs 1 and a missed positive
            costs {(5, 3, 8)[level]}""",
            "recall": f"reaches a recall of at least {(0.8, 0.7, 0.9)[level]}",
        }[goal]
        scores = {
            "counts": "number of false positives, number of false negatives",
            "f1": "F1 score",
            "recall": "recall",
            "balanced": "balanced accuracy",
        }[report]
        return [
            f"""Class 1 of `y_rare` is the rare, positive one, so a cut-off of 0.5 will not do. Set
            25% of `X_rare`, `y_rare` aside for testing, then {share:.0%} of the remainder (in the
            order returned) for validation, each time with a stratified `train_test_split` and
            `random_state={split_seed}`. Fit {model} on the unscaled training part only. A row is
            flagged when its probability of class 1 is at least the threshold. Among the
            validation rows' probabilities, take the highest threshold that, on those rows, {aim}.
            Without refitting, apply it to the test part and give [threshold, {scores}].""",
            f"""Tune the decision threshold of {model} on the raw `X_rare`, `y_rare` (1 is
            positive). Call `train_test_split` twice, stratified and with
            `random_state={split_seed}`: `test_size=0.25` takes off the test set, and
            `test_size={share}`, on what that call leaves, takes off the validation set. The model
            is fitted once, on the rest. Try each validation row's class 1 probability as the
            threshold, predicting 1 at or above it, and keep the one that {aim} (judged on the
            validation set; the highest if several do). Return [threshold, {scores}], measured on
            the test set.""",
        ]

    def clear(X_rare, y_rare, model, goal, level, share, split_seed):
        if goal != "f":
            return True
        train, valid, _ = three_way_split(y_rare, share, split_seed)
        chance = model.fit(X_rare[train], y_rare[train]).predict_proba(X_rare[valid])[:, 1]
        _, tp, fp, fn = outcomes_by_threshold(y_rare[valid], chance)
        merit = np.sort(tp / ((1 + (1, 4, 0.25)[level]) * tp + (1, 4, 0.25)[level] * fn + fp))
        return merit[-1] - merit[-2] > 1e-9

    def stress(rng):
        yield noisy(rng, rare_events, 600, 1000, share=rng.uniform(0.3, 1))
        # With a handful of positives, a term that is added to their count moves the winner.
        yield noisy(rng, rare_events, 120, 240, share=rng.uniform(0.5, 1))

    def reference(X_rare, y_rare, model, goal, level, share, report, split_seed):
        train, valid, test = three_way_split(y_rare, share, split_seed)
        chance = model.fit(X_rare[train], y_rare[train]).predict_proba(X_rare)[:, 1]
        cuts, tp, fp, fn = outcomes_by_threshold(y_rare[valid], chance[valid])
        merit = {
            "f": (2, 5, 1.25)[level]
            * tp
            / ((2, 5, 1.25)[level] * tp + ((1, 4, 0.25)[level] * fn if level else fn) + fp),
            "cost": -(fp + (5, 3, 8)[level] * fn),
            "recall": tp / (tp + fn) >= (0.8, 0.7, 0.9)[level],
        }[goal]
        cut = cuts[np.argmax(merit)]
        flagged = (chance[test] >= cut).astype(int)
        return {
            "counts": [cut, *confusion_matrix(y_rare[test], flagged).ravel()[1:3]],
            "f1": [cut, f1_score(y_rare[test], flagged)],
            "recall": [cut, recall_score(y_rare[test], flagged)],
            "balanced": [cut, balanced_accuracy_score(y_rare[test], flagged)],
        }[report]

    def also_from_the_precision_recall_curve(
        X_rare, y_rare, model, goal, level, share, report, split_seed
    ):
        X_rest, X_test, y_rest, y_test = train_test_split(
            X_rare, y_rare, test_size=0.25, stratify=y_rare, random_state=split_seed
        )
        X_train, X_valid, y_train, y_valid = train_test_split(
            X_rest, y_rest, test_size=share, stratify=y_rest, random_state=split_seed
        )
        fitted = model.fit(X_train, y_train)
        chance = fitted.predict_proba(X_valid)[:, 1]
        precision, recall, cuts = precision_recall_curve(y_valid, chance)
        if goal == "f":
            merit = precision * recall / ((1, 4, 0.25)[level] * precision + recall + 1e-300)
        elif goal == "cost":
            price = np.where(y_valid == 1, (5, 3, 8)[level], 1)
            merit = [-price[(chance >= cut) != y_valid].sum() for cut in cuts]
        else:
            merit = recall >= (0.8, 0.7, 0.9)[level]
        _, cut = max(zip(merit, cuts, strict=False))
        flagged = fitted.predict_proba(X_test)[:, 1] >= cut
        hits, alarms = flagged[y_test == 1], flagged[y_test == 0]
        return {
            "counts": [cut, alarms.sum(), (~hits).sum()],
            "f1": [cut, 2 * hits.sum() / (flagged.sum() + len(hits))],
            "recall": [cut, hits.mean()],
            "balanced": [cut, (hits.mean() + 1 - alarms.mean()) / 2],
        }[report]

    def mistake_picks_the_threshold_on_the_test_rows(
        X_rare, y_rare, model, goal, level, share, report, split_seed
    ):
        train, _, test = three_way_split(y_rare, share, split_seed)
        chance = model.fit(X_rare[train], y_rare[train]).predict_proba(X_rare[test])[:, 1]
        cuts, tp, fp, fn = outcomes_by_threshold(y_rare[test], chance)
        merit = {
            "f": tp / ((1, 4, 0.25)[level] * (tp + fn) + tp + fp),
            "cost": -(fp + (5, 3, 8)[level] * fn),
            "recall": tp / (tp + fn) >= (0.8, 0.7, 0.9)[level],
        }[goal]
        cut = cuts[np.argmax(merit)]
        flagged = (chance >= cut).astype(int)
        return {
            "counts": [cut, *confusion_matrix(y_rare[test], flagged).ravel()[1:3]],
            "f1": [cut, f1_score(y_rare[test], flagged)],
            "recall": [cut, recall_score(y_rare[test], flagged)],
            "balanced": [cut, balanced_accuracy_score(y_rare[test], flagged)],
        }[report]

    def mistake_trains_on_the_validation_rows_too(
        X_rare, y_rare, model, goal, level, share, report, split_seed
    ):
        train, valid, test = three_way_split(y_rare, share, split_seed)
        rest = np.concatenate([train, valid])
        chance = model.fit(X_rare[rest], y_rare[rest]).predict_proba(X_rare)[:, 1]
        cuts, tp, fp, fn = outcomes_by_threshold(y_rare[valid], chance[valid])
        merit = {
            "f": tp / ((1, 4, 0.25)[level] * (tp + fn) + tp + fp),
            "cost": -(fp + (5, 3, 8)[level] * fn),
            "recall": tp / (tp + fn) >= (0.8, 0.7, 0.9)[level],
        }[goal]
        cut = cuts[np.argmax(merit)]
        flagged = (chance[test] >= cut).astype(int)
        return {
            "counts": [cut, *confusion_matrix(y_rare[test], flagged).ravel()[1:3]],
            "f1": [cut, f1_score(y_rare[test], flagged)],
            "recall": [cut, recall_score(y_rare[test], flagged)],
            "balanced": [cut, balanced_accuracy_score(y_rare[test], flagged)],
        }[report]

    def lazy_leans_to_high_thresholds(
        X_rare, y_rare, model, goal, level, share, report, split_seed
    ):
        """A winner that so slight a tilt unseats is unseated by most slips in the formula too."""
        if goal == "recall":
            return NotImplemented
        return with_tilted_merit(X_rare, y_rare, model, goal, level, share, report, split_seed, 1.1)

    def lazy_leans_to_low_thresholds(X_rare, y_rare, model, goal, level, share, report, split_seed):
        if goal == "recall":
            return NotImplemented
        return with_tilted_merit(X_rare, y_rare, model, goal, level, share, report, split_seed, 0.9)

    def lazy_adds_to_the_hits(X_rare, y_rare, model, goal, level, share, report, split_seed):
        if goal != "f":
            return NotImplemented
        return with_tilted_merit(
            X_rare, y_rare, model, goal, level, share, report, split_seed, 1, extra=0.5
        )

    def lazy_needs_the_exact_recall(X_rare, y_rare, model, goal, level, share, report, split_seed):
        if goal != "recall":
            return NotImplemented
        return with_tilted_merit(
            X_rare, y_rare, model, goal, level, share, report, split_seed, 1, meets=np.equal
        )

    def lazy_skips_thresholds(X_rare, y_rare, model, goal, level, share, report, split_seed):
        return with_tilted_merit(
            X_rare, y_rare, model, goal, level, share, report, split_seed, 1, step=2
        )

    def lazy_keeps_the_first_best_row(
        X_rare, y_rare, model, goal, level, share, report, split_seed
    ):
        if goal != "cost":
            return NotImplemented
        return with_tilted_merit(
            X_rare, y_rare, model, goal, level, share, report, split_seed, 1, by_rows=1
        )

    def lazy_keeps_the_last_best_row(X_rare, y_rare, model, goal, level, share, report, split_seed):
        if goal != "cost":
            return NotImplemented
        return with_tilted_merit(
            X_rare, y_rare, model, goal, level, share, report, split_seed, 1, by_rows=-1
        )

    def lazy_misses_a_narrow_winner(X_rare, y_rare, model, goal, level, share, report, split_seed):
        """An exactly met recall, the higher of two equal costs, or a product in place of F."""
        train, valid, test = three_way_split(y_rare, share, split_seed)
        chance = model.fit(X_rare[train], y_rare[train]).predict_proba(X_rare)[:, 1]
        cuts, tp, fp, fn = outcomes_by_threshold(y_rare[valid], chance[valid])
        if goal == "cost":
            cut = cuts[::-1][np.argmin((fp + (5, 3, 8)[level] * fn)[::-1])]
        elif goal == "f":
            cut = cuts[np.argmax(tp * tp / (tp + fp))]
        else:
            cut = cuts[np.argmax(tp / (tp + fn) > (0.8, 0.7, 0.9)[level])]
        flagged = (chance[test] >= cut).astype(int)
        return {
            "counts": [cut, *confusion_matrix(y_rare[test], flagged).ravel()[1:3]],
            "f1": [cut, f1_score(y_rare[test], flagged)],
            "recall": [cut, recall_score(y_rare[test], flagged)],
            "balanced": [cut, balanced_accuracy_score(y_rare[test], flagged)],
        }[report]


def tunable(module, source, parameter, grid):
    return code(module, source, parameter=parameter, grid=grid, key=f"model__{parameter}")


@task(category="classification", difficulty=3, data=uneven_scales, train_only=True)
class SearchThenHeldOutLoss:
    knobs = {
        "model": [
            tunable("linear_model", "LogisticRegression()", "C", [0.05, 0.3, 2.0]),
            tunable("linear_model", "LogisticRegression()", "C", [0.1, 1.0, 10.0]),
            tunable("naive_bayes", "GaussianNB()", "var_smoothing", [0.01, 0.1, 0.5]),
            tunable(
                "discriminant_analysis",
                "LinearDiscriminantAnalysis(solver='lsqr')",
                "shrinkage",
                [0.1, 0.4, 0.8],
            ),
            tunable(
                "discriminant_analysis",
                "QuadraticDiscriminantAnalysis()",
                "reg_param",
                [0.02, 0.1, 0.4],
            ),
        ],
        "scaler": SCALER_CLASSES,
        "share": [0.25, 0.2, 0.3],
        "metric": PROBABILITY_LOSSES,
        "with_value": [True, False],
        "split_seed": SEEDS,
    }

    def ask(model, scaler, share, metric, with_value, split_seed):
        value = f"chosen `{model.parameter}`, " * with_value
        layout = f"[{value}the winner's cross-validated {metric}, its test {metric}]"
        return [
            f"""Hold out {share:.0%} of `X_raw`, `y_raw` with a stratified `train_test_split`,
            `random_state={split_seed}`. The model is {scaler} followed by {model}. On the other
            rows, in the order returned, choose `{model.parameter}` from {model.grid} by the lowest
            mean {metric} over an unshuffled 3-fold `StratifiedKFold`; no fold may be scaled with
            its own validation rows. Refit the winner on all of the training rows. Give {layout},
            with class 1 as the positive class and the losses as positive numbers.""",
            f"""Which `{model.parameter}` in {model.grid} suits {model} on `X_raw`, `y_raw`, and
            how does it then do on untouched rows? The test set is {share:.0%} of the rows
            (`train_test_split`, stratified, `random_state={split_seed}`). Search on the training
            set as returned, with 3 stratified, unshuffled folds, minimising the folds' average
            {metric}, with class 1 as positive.
            Each fit, including the last one on the whole training set,
            starts by fitting {scaler} to its own rows. Return {layout}. Do not negate the
            losses.""",
        ]

    def stress(rng):
        for strength in (0, 5, 0.4, 1.2):
            table, _ = drawn(rng, uneven_scales, 100, 250)
            yield table, (with_signal(rng, table, strength * rng.uniform(0.5, 1.5)) > 0).astype(int)

    def reference(X_raw, y_raw, model, scaler, share, metric, with_value, split_seed):
        def held_loss(value, fit, held):
            scaled = scaler().fit(X_raw[fit]).transform(X_raw)
            fitted = model.set_params(**{model.parameter: value}).fit(scaled[fit], y_raw[fit])
            return metric(y_raw[held], fitted.predict_proba(scaled[held])[:, 1])

        train, test = train_test_split(
            np.arange(len(y_raw)), test_size=share, stratify=y_raw, random_state=split_seed
        )
        splits = list(StratifiedKFold(3).split(train, y_raw[train]))
        lowest, best = min(
            (np.mean([held_loss(value, train[a], train[b]) for a, b in splits]), value)
            for value in model.grid
        )
        final = held_loss(best, train, test)
        return [best, lowest, final] if with_value else [lowest, final]

    def also_with_a_grid_search(X_raw, y_raw, model, scaler, share, metric, with_value, split_seed):
        X_train, X_test, y_train, y_test = train_test_split(
            X_raw, y_raw, test_size=share, stratify=y_raw, random_state=split_seed
        )
        pipeline = Pipeline([("scale", scaler()), ("model", model)])
        search = GridSearchCV(pipeline, {model.key: model.grid}, cv=3, scoring=metric.scoring)
        search.fit(X_train, y_train)
        losses = [-search.best_score_, -search.score(X_test, y_test)]
        return [search.best_params_[model.key], *losses] if with_value else losses

    def mistake_searches_on_the_test_rows_too(
        X_raw, y_raw, model, scaler, share, metric, with_value, split_seed
    ):
        _, X_test, _, y_test = train_test_split(
            X_raw, y_raw, test_size=share, stratify=y_raw, random_state=split_seed
        )
        pipeline = Pipeline([("scale", scaler()), ("model", model)])
        search = GridSearchCV(pipeline, {model.key: model.grid}, cv=3, scoring=metric.scoring)
        search.fit(X_raw, y_raw)
        losses = [-search.best_score_, -search.score(X_test, y_test)]
        return [search.best_params_[model.key], *losses] if with_value else losses

    def mistake_scales_outside_the_search(
        X_raw, y_raw, model, scaler, share, metric, with_value, split_seed
    ):
        X_train, X_test, y_train, y_test = train_test_split(
            X_raw, y_raw, test_size=share, stratify=y_raw, random_state=split_seed
        )
        scale = scaler().fit(X_train)
        search = GridSearchCV(model, {model.parameter: model.grid}, cv=3, scoring=metric.scoring)
        search.fit(scale.transform(X_train), y_train)
        losses = [-search.best_score_, -search.score(scale.transform(X_test), y_test)]
        return [search.best_params_[model.parameter], *losses] if with_value else losses
