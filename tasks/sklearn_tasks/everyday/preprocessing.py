"""Splitting and scaling, with nothing learnt from the held-out rows."""

import math

import numpy as np
from sklearn.model_selection import StratifiedShuffleSplit, train_test_split
from sklearn.preprocessing import MinMaxScaler

from arraygym.suites.authoring import task

from ..choices import SEEDS, SHARES, code, from_numpy, listed, split_by
from .data import balanced, imbalanced

MEAN = from_numpy("mean", "mean")
MEDIAN = from_numpy("median", "median")
LOWEST = from_numpy("min", "minimum")
HIGHEST = from_numpy("max", "maximum")
SPREAD = from_numpy("std", "standard deviation (`ddof=0`)")


@task(category="preprocessing", difficulty=1, data=balanced, decimals=4)
class StandardScalerTestColumns:
    knobs = {
        "scaler": [
            code(
                "preprocessing",
                "StandardScaler()",
                "standardise each feature to zero mean and unit variance",
                centres=True,
                divides=True,
            ),
            code(
                "preprocessing",
                "StandardScaler(with_mean=False)",
                "scale each feature to unit variance without centring it",
                centres=False,
                divides=True,
            ),
            code(
                "preprocessing",
                "StandardScaler(with_std=False)",
                "centre each feature on zero without changing its variance",
                centres=True,
                divides=False,
            ),
        ],
        "statistic": [MEAN, SPREAD, MEDIAN, LOWEST, HIGHEST],
        "stratified": [True, False],
        "share": SHARES,
        "split_seed": SEEDS,
    }

    def allow(scaler, statistic):
        return scaler.divides or statistic is not SPREAD

    def ask(scaler, statistic, stratified, share, split_seed):
        split = split_by(share, split_seed, stratified)
        return [
            f"""Split `X_clf`, `y_clf` with {split}. Use a `StandardScaler` to {scaler}, learning
            from the training rows only. What is the {statistic} of each feature in the transformed
            test rows? Give 8 values, in column order.""",
            f"""I want to see how a `StandardScaler` fitted on my training set carries over to
            unseen rows. It should {scaler}. The test set comes from {split} on `X_clf`, `y_clf`.
            Give the column-wise {statistic} of the test set after the transform, as a flat array of
            8 values.""",
        ]

    def reference(X_clf, y_clf, scaler, statistic, stratified, share, split_seed):
        if stratified:
            X_train, X_test, y_train, y_test = train_test_split(
                X_clf, y_clf, test_size=share, stratify=y_clf, random_state=split_seed
            )
        else:
            X_train, X_test, y_train, y_test = train_test_split(
                X_clf, y_clf, test_size=share, random_state=split_seed
            )
        scaled = scaler.fit(X_train).transform(X_test)
        return statistic(scaled, axis=0)

    def also_by_hand(X_clf, y_clf, scaler, statistic, stratified, share, split_seed):
        train, test = train_test_split(
            np.arange(len(y_clf)),
            test_size=share,
            stratify=y_clf if stratified else None,
            random_state=split_seed,
        )
        scaled = X_clf[test]
        if scaler.centres:
            scaled = scaled - X_clf[train].mean(axis=0)
        if scaler.divides:
            scaled = scaled / X_clf[train].std(axis=0)
        return [statistic(column) for column in scaled.T]

    def mistake_scales_before_the_split(
        X_clf, y_clf, scaler, statistic, stratified, share, split_seed
    ):
        X_train, X_test = train_test_split(
            scaler.fit_transform(X_clf),
            test_size=share,
            stratify=y_clf if stratified else None,
            random_state=split_seed,
        )
        return statistic(X_test, axis=0)

    def mistake_refits_the_scaler_on_the_test_rows(
        X_clf, y_clf, scaler, statistic, stratified, share, split_seed
    ):
        X_train, X_test = train_test_split(
            X_clf, test_size=share, stratify=y_clf if stratified else None, random_state=split_seed
        )
        return statistic(scaler.fit_transform(X_test), axis=0)


@task(category="preprocessing", difficulty=1, data=balanced)
class MinMaxTestRange:
    knobs = {
        "bounds": [(0, 1), (-1, 1), (0, 10), (1, 5), (0, 100)],
        "statistics": [
            (LOWEST, HIGHEST),
            (HIGHEST, LOWEST),
            (LOWEST, MEAN, HIGHEST),
            (LOWEST, MEDIAN, HIGHEST),
        ],
        "by_feature": [False, True],
        "share": SHARES,
        "split_seed": SEEDS,
    }

    def ask(bounds, statistics, by_feature, share, split_seed):
        n = len(statistics)
        if by_feature:
            layout = f"an array of shape (8, {n}), with one row per feature"
        else:
            layout = f"an array of shape ({n}, 8), with one column per feature"
        return [
            f"""Split `X_clf`, `y_clf` with {split_by(share, split_seed)}. Rescale the features
            linearly so that each spans exactly {list(bounds)} on the training rows, and put the
            test rows through the same mapping, without clipping. Give the {listed(statistics)} of
            each rescaled test feature, in that order, as {layout}.""",
            f"""Min-max scaling to {list(bounds)} is learnt on a training set, so new rows can land
            outside that range (do not clip them). Show me where the test rows land when `X_clf`,
            `y_clf` are split with {split_by(share, split_seed)}: I want {layout}, holding the
            {listed(statistics)} after scaling, in that order.""",
        ]

    def reference(X_clf, y_clf, bounds, statistics, by_feature, share, split_seed):
        X_train, X_test, y_train, y_test = train_test_split(
            X_clf, y_clf, test_size=share, stratify=y_clf, random_state=split_seed
        )
        scaled = MinMaxScaler(feature_range=bounds).fit(X_train).transform(X_test)
        summary = np.array([statistic(scaled, axis=0) for statistic in statistics])
        return summary.T if by_feature else summary

    def also_by_hand(X_clf, y_clf, bounds, statistics, by_feature, share, split_seed):
        train, test = train_test_split(
            np.arange(len(y_clf)), test_size=share, stratify=y_clf, random_state=split_seed
        )
        unit = (X_clf[test] - X_clf[train].min(axis=0)) / np.ptp(X_clf[train], axis=0)
        scaled = bounds[0] + unit * (bounds[1] - bounds[0])
        if by_feature:
            return [[statistic(column) for statistic in statistics] for column in scaled.T]
        return [[statistic(column) for column in scaled.T] for statistic in statistics]

    def mistake_scales_before_the_split(
        X_clf, y_clf, bounds, statistics, by_feature, share, split_seed
    ):
        scaled = MinMaxScaler(feature_range=bounds).fit_transform(X_clf)
        X_train, X_test = train_test_split(
            scaled, test_size=share, stratify=y_clf, random_state=split_seed
        )
        summary = np.array([statistic(X_test, axis=0) for statistic in statistics])
        return summary.T if by_feature else summary

    def mistake_refits_the_scaler_on_the_test_rows(
        X_clf, y_clf, bounds, statistics, by_feature, share, split_seed
    ):
        X_train, X_test, y_train, y_test = train_test_split(
            X_clf, y_clf, test_size=share, stratify=y_clf, random_state=split_seed
        )
        scaled = MinMaxScaler(feature_range=bounds).fit_transform(X_test)
        summary = np.array([statistic(scaled, axis=0) for statistic in statistics])
        return summary.T if by_feature else summary


@task(category="preprocessing", difficulty=1, data=imbalanced)
class StratifiedSplitShapes:
    knobs = {
        "share": [0.25, 0.1, 0.15, 0.2, 0.3, 0.35, 0.4, 0.5],
        "validation": [None, 0.25, 0.2, 0.3],
        "with_shape": [True, False],
        "labels": [(0, 1), (1, 0)],
        "split_seed": SEEDS,
    }

    def ask(share, validation, with_shape, labels, split_seed):
        counts = (
            f"its number of rows of class {labels[0]} and its number of rows of class {labels[1]}"
        )
        if with_shape:
            counts = f"the two numbers of its feature matrix's shape, then {counts}"
        again, parts = "", "training, then test"
        if validation:
            again = f"""A validation set is then taken out of the training part by a second such
            split, with `test_size={validation}` and the same seed."""
            parts = "what is left for training, then validation, then test"
        shape = (3 if validation else 2, 4 if with_shape else 2)
        return [
            f"""Split `X_imb`, `y_imb` with `train_test_split` (`test_size={share}`,
            `random_state={split_seed}`) so that both parts keep the class proportions. {again}
            Describe each part ({parts}) by one row of integers: {counts}. The array has shape
            {shape}.""",
            f"""Class 1 is rare in `y_imb`, so I want `X_imb`, `y_imb` divided by
            {split_by(share, split_seed)}. {again} To check the outcome, build an integer table of
            shape {shape}, one row per part ({parts}). For each part list {counts}.""",
        ]

    def stress(rng, share, validation):
        # The seed changes the counts only where a class is owed exactly half a row.
        for _ in range(5000):
            total, rare = int(rng.integers(200, 500)), int(rng.integers(20, 50))
            rows, ones, tied = total, rare, []
            for held in (share, validation) if validation else (share,):
                kept = rows - math.ceil(held * rows)
                tied.append(2 * (ones * kept % rows) == rows)
                rows, ones = kept, round(ones * kept / rows)
            if tied[rng.integers(len(tied))]:
                yield rng.normal(size=(total, 6)), rng.permutation(np.arange(total) < rare) * 1
                return

    def reference(X_imb, y_imb, share, validation, with_shape, labels, split_seed):
        X_train, X_test, y_train, y_test = train_test_split(
            X_imb, y_imb, test_size=share, stratify=y_imb, random_state=split_seed
        )
        if validation:
            X_train, X_val, y_train, y_val = train_test_split(
                X_train, y_train, test_size=validation, stratify=y_train, random_state=split_seed
            )
            parts = [(X_train, y_train), (X_val, y_val), (X_test, y_test)]
        else:
            parts = [(X_train, y_train), (X_test, y_test)]
        table = []
        for X_part, y_part in parts:
            counts = [np.sum(y_part == label) for label in labels]
            table.append([*X_part.shape, *counts] if with_shape else counts)
        return np.array(table)

    def also_with_a_splitter(X_imb, y_imb, share, validation, with_shape, labels, split_seed):
        splitter = StratifiedShuffleSplit(1, test_size=share, random_state=split_seed)
        parts = list(next(splitter.split(X_imb, y_imb)))
        if validation:
            splitter = StratifiedShuffleSplit(1, test_size=validation, random_state=split_seed)
            rest = parts[0]
            parts[:1] = [rest[rows] for rows in next(splitter.split(rest, y_imb[rest]))]
        table = np.array([np.bincount(y_imb[rows])[list(labels)] for rows in parts])
        if with_shape:
            return np.column_stack([table.sum(axis=1), [X_imb.shape[1]] * len(parts), table])
        return table

    def mistake_does_not_stratify(X_imb, y_imb, share, validation, with_shape, labels, split_seed):
        parts = train_test_split(y_imb, test_size=share, random_state=split_seed)
        if validation:
            parts[:1] = train_test_split(parts[0], test_size=validation, random_state=split_seed)
        table = []
        for part in parts:
            counts = [np.sum(part == label) for label in labels]
            table.append([len(part), X_imb.shape[1], *counts] if with_shape else counts)
        return np.array(table)
