"""Classification with decision trees, forests and boosting."""

import numpy as np
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.metrics import get_scorer
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier

from arraygym.suites.authoring import task

from ..choices import (
    ACCURACY,
    BALANCED_ACCURACY,
    BRIER,
    F1,
    LOG_LOSS,
    ROC_AUC,
    SEEDS,
    SHARES,
    code,
    listed,
    split_by,
)
from ..stress import repeated, tied
from .data import balanced


@task(category="classification", difficulty=1, data=balanced)
class RandomForestTrainAndTest:
    knobs = {
        "forest": [
            code("ensemble", "RandomForestClassifier", "a random forest classifier"),
            code("ensemble", "ExtraTreesClassifier", "an extra-trees ensemble classifier"),
        ],
        "trees": [15, 7, 9, 11],
        "depth": [4, 3, 5],
        "metric": [ACCURACY, F1, BALANCED_ACCURACY, ROC_AUC, BRIER],
        "train_first": [True, False],
        "share": SHARES,
        "split_seed": SEEDS,
    }

    def ask(forest, trees, depth, metric, train_first, share, split_seed):
        first, second = ("training", "test") if train_first else ("test", "training")
        return [
            f"""Split `X_clf`, `y_clf` with {split_by(share, split_seed)}. On the training rows, in
            the order that the split returns them, fit {forest} of {trees} trees with
            `max_depth={depth}` and `random_state={split_seed}`. Give two numbers: its {metric} on
            the {first} rows, then on the {second} rows.""",
            f"""Does {forest} with {trees} trees, limited to depth {depth} and seeded with
            `random_state={split_seed}`, overfit `X_clf`, `y_clf`? Train it on the training part
            just as {split_by(share, split_seed)} returns it, and report the {metric} on both parts
            as a pair, {first} before {second}.""",
        ]

    def reference(X_clf, y_clf, forest, trees, depth, metric, train_first, share, split_seed):
        X_train, X_test, y_train, y_test = train_test_split(
            X_clf, y_clf, test_size=share, stratify=y_clf, random_state=split_seed
        )
        model = forest(n_estimators=trees, max_depth=depth, random_state=split_seed)
        model.fit(X_train, y_train)
        if metric.proba:
            on_train = metric(y_train, model.predict_proba(X_train)[:, 1])
            on_test = metric(y_test, model.predict_proba(X_test)[:, 1])
        else:
            on_train = metric(y_train, model.predict(X_train))
            on_test = metric(y_test, model.predict(X_test))
        return [on_train, on_test] if train_first else [on_test, on_train]

    def also_with_a_scorer(
        X_clf, y_clf, forest, trees, depth, metric, train_first, share, split_seed
    ):
        train, test = train_test_split(
            np.arange(len(y_clf)), test_size=share, stratify=y_clf, random_state=split_seed
        )
        model = forest(trees, max_depth=depth, random_state=split_seed).fit(
            X_clf[train], y_clf[train]
        )
        scorer = get_scorer(metric.scoring)
        parts = (train, test) if train_first else (test, train)
        return [abs(scorer(model, X_clf[rows], y_clf[rows])) for rows in parts]

    def mistake_fits_on_all_rows(
        X_clf, y_clf, forest, trees, depth, metric, train_first, share, split_seed
    ):
        train, test = train_test_split(
            np.arange(len(y_clf)), test_size=share, stratify=y_clf, random_state=split_seed
        )
        model = forest(trees, max_depth=depth, random_state=split_seed).fit(X_clf, y_clf)
        guess = model.predict_proba(X_clf)[:, 1] if metric.proba else model.predict(X_clf)
        parts = (train, test) if train_first else (test, train)
        return [metric(y_clf[rows], guess[rows]) for rows in parts]

    def mistake_does_not_stratify(
        X_clf, y_clf, forest, trees, depth, metric, train_first, share, split_seed
    ):
        train, test = train_test_split(
            np.arange(len(y_clf)), test_size=share, random_state=split_seed
        )
        model = forest(trees, max_depth=depth, random_state=split_seed).fit(
            X_clf[train], y_clf[train]
        )
        guess = model.predict_proba(X_clf)[:, 1] if metric.proba else model.predict(X_clf)
        parts = (train, test) if train_first else (test, train)
        return [metric(y_clf[rows], guess[rows]) for rows in parts]


@task(category="classification", difficulty=1, data=balanced, decimals=4)
class DecisionTreeImportances:
    knobs = {
        "depth": [4, 3, 5, 6],
        "criterion": ["gini", "entropy"],
        "leaf": [5, 3, 8, 12, 20],
        "report": ["all", "top", "best"],
        "tree_seed": SEEDS,
    }

    def ask(depth, criterion, leaf, report, tree_seed):
        impurity = {"gini": "Gini impurity", "entropy": "entropy"}[criterion]
        wanted = {
            "all": "all 8 importances, in column order",
            "top": "the three largest importances, in descending order",
            "best": "a pair: the 0-based column index of the top feature, then its importance",
        }[report]
        return [
            f"""Fit a decision tree classifier on all of `X_clf`, `y_clf`, splitting by {impurity},
            with a depth of at most {depth}, at least {leaf} rows in every leaf and
            `random_state={tree_seed}`. Of its impurity-based feature importances, which sum to 1,
            give {wanted}.""",
            f"""Which features does a single classification tree rely on? Grow it on every row of
            `X_clf`, `y_clf` with {impurity} as the criterion and `random_state={tree_seed}`, stop
            at depth {depth}, and allow no leaf of fewer than {leaf} rows. A feature's importance is
            its fraction of the tree's total weighted decrease in impurity. Report {wanted}.""",
        ]

    def stress(rng):
        yield repeated(rng, balanced)

    def reference(X_clf, y_clf, depth, criterion, leaf, report, tree_seed):
        model = DecisionTreeClassifier(
            criterion=criterion, max_depth=depth, min_samples_leaf=leaf, random_state=tree_seed
        )
        weights = model.fit(X_clf, y_clf).feature_importances_
        return {
            "all": weights,
            "top": np.sort(weights)[::-1][:3],
            "best": [weights.argmax(), weights.max()],
        }[report]

    def also_from_the_nodes(X_clf, y_clf, depth, criterion, leaf, report, tree_seed):
        model = DecisionTreeClassifier(
            criterion=criterion, max_depth=depth, min_samples_leaf=leaf, random_state=tree_seed
        )
        nodes = model.fit(X_clf, y_clf).tree_
        mass = nodes.impurity * nodes.n_node_samples
        gain = mass - mass[nodes.children_left] - mass[nodes.children_right]
        inner = nodes.feature >= 0
        weights = np.bincount(nodes.feature[inner], gain[inner], minlength=8) / gain[inner].sum()
        return {
            "all": weights,
            "top": sorted(weights, reverse=True)[:3],
            "best": max(enumerate(weights), key=lambda pair: pair[1]),
        }[report]

    def mistake_limits_the_split_size_instead_of_the_leaf_size(
        X_clf, y_clf, depth, criterion, leaf, report, tree_seed
    ):
        if leaf < 5:
            return NotImplemented
        model = DecisionTreeClassifier(
            criterion=criterion, max_depth=depth, min_samples_split=leaf, random_state=tree_seed
        )
        weights = model.fit(X_clf, y_clf).feature_importances_
        return {
            "all": weights,
            "top": np.sort(weights)[::-1][:3],
            "best": [weights.argmax(), weights.max()],
        }[report]

    def mistake_grows_the_tree_without_limits(X_clf, y_clf, criterion, report, tree_seed):
        model = DecisionTreeClassifier(criterion=criterion, random_state=tree_seed)
        weights = model.fit(X_clf, y_clf).feature_importances_
        return {
            "all": weights,
            "top": np.sort(weights)[::-1][:3],
            "best": [weights.argmax(), weights.max()],
        }[report]

    def lazy_drops_unused_last_columns(X_clf, y_clf, depth, criterion, leaf, report, tree_seed):
        if report != "all":
            return NotImplemented
        model = DecisionTreeClassifier(
            criterion=criterion, max_depth=depth, min_samples_leaf=leaf, random_state=tree_seed
        )
        return np.trim_zeros(model.fit(X_clf, y_clf).feature_importances_, "b")


@task(category="classification", difficulty=2, data=balanced, decimals=4, search_runs=30)
class GradientBoostingStages:
    knobs = {
        "stages": [(5, 10, 15), (1, 5, 10), (2, 4, 8), (3, 6, 9, 12), (4, 12)],
        "rate": [0.2, 0.1, 0.3, 0.5],
        "depth": [2, 1, 3],
        "metric": [LOG_LOSS, BRIER, ROC_AUC, ACCURACY],
        "share": SHARES,
        "split_seed": SEEDS,
    }

    def ask(stages, rate, depth, metric, share, split_seed):
        settings = f"`learning_rate={rate}`, `max_depth={depth}`, `random_state={split_seed}`"
        return [
            f"""Split `X_clf`, `y_clf` with {split_by(share, split_seed)}. Fit a
            `GradientBoostingClassifier` of {stages[-1]} trees ({settings}) on the training rows.
            Give its {metric} on the test rows after {listed(stages)} trees: {len(stages)} values,
            in that order.""",
            f"""How does the held-out {metric} of a `GradientBoostingClassifier` ({settings}) change
            as trees are added? Train on the training part of {split_by(share, split_seed)} applied
            to `X_clf`, `y_clf`, and list the value on the test part for ensembles of
            {listed(stages)} trees, smallest ensemble first.""",
        ]

    def stress(rng):
        yield tied(rng, balanced)

    def reference(X_clf, y_clf, stages, rate, depth, metric, share, split_seed):
        X_train, X_test, y_train, y_test = train_test_split(
            X_clf, y_clf, test_size=share, stratify=y_clf, random_state=split_seed
        )
        model = GradientBoostingClassifier(
            n_estimators=stages[-1], learning_rate=rate, max_depth=depth, random_state=split_seed
        )
        model.fit(X_train, y_train)
        if metric.proba:
            staged = [chances[:, 1] for chances in model.staged_predict_proba(X_test)]
        else:
            staged = list(model.staged_predict(X_test))
        return [metric(y_test, staged[n - 1]) for n in stages]

    def also_one_model_per_size(X_clf, y_clf, stages, rate, depth, metric, share, split_seed):
        train, test = train_test_split(
            np.arange(len(y_clf)), test_size=share, stratify=y_clf, random_state=split_seed
        )
        scores = []
        for n in stages:
            model = GradientBoostingClassifier(
                n_estimators=n, learning_rate=rate, max_depth=depth, random_state=split_seed
            )
            model.fit(X_clf[train], y_clf[train])
            scores.append(abs(get_scorer(metric.scoring)(model, X_clf[test], y_clf[test])))
        return scores

    def mistake_reads_one_stage_too_late(
        X_clf, y_clf, stages, rate, depth, metric, share, split_seed
    ):
        X_train, X_test, y_train, y_test = train_test_split(
            X_clf, y_clf, test_size=share, stratify=y_clf, random_state=split_seed
        )
        model = GradientBoostingClassifier(
            n_estimators=stages[-1] + 1,
            learning_rate=rate,
            max_depth=depth,
            random_state=split_seed,
        )
        staged = [p[:, 1] for p in model.fit(X_train, y_train).staged_predict_proba(X_test)]
        return [metric(y_test, staged[n] if metric.proba else staged[n] > 0.5) for n in stages]

    def mistake_scores_the_training_rows(
        X_clf, y_clf, stages, rate, depth, metric, share, split_seed
    ):
        X_train, X_test, y_train, y_test = train_test_split(
            X_clf, y_clf, test_size=share, stratify=y_clf, random_state=split_seed
        )
        model = GradientBoostingClassifier(
            n_estimators=stages[-1], learning_rate=rate, max_depth=depth, random_state=split_seed
        )
        staged = [p[:, 1] for p in model.fit(X_train, y_train).staged_predict_proba(X_train)]
        return [
            metric(y_train, staged[n - 1] if metric.proba else staged[n - 1] > 0.5) for n in stages
        ]
