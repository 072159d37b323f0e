"""Linear models of a continuous target, and their errors."""

import numpy as np
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline

from arraygym.suites.authoring import task

from ..choices import (
    MAE,
    MAX_ABS,
    MAX_ERROR,
    MEDIAN_ERROR,
    MIN_MAX,
    MSE,
    R2,
    RMSE,
    ROBUST,
    SCALERS,
    SEEDS,
    SHARES,
    STANDARD,
    listed,
)
from .data import regression


def error_by_hand(key, truth, predicted):
    errors = np.abs(truth - predicted)
    mse = np.mean(errors**2)
    return {
        "r2": 1 - mse / truth.var(),
        "mae": errors.mean(),
        "rmse": np.sqrt(mse),
        "mse": mse,
        "median": np.median(errors),
        "max": errors.max(),
    }[key]


def ridge_by_hand(matrix, truth, alpha):
    """The coefficients, and the intercept, which is not penalised."""
    centred = matrix - matrix.mean(axis=0)
    penalty = alpha * np.eye(matrix.shape[1])
    slopes = np.linalg.solve(centred.T @ centred + penalty, centred.T @ truth)
    return slopes, truth.mean() - matrix.mean(axis=0) @ slopes


@task(category="regression", difficulty=1, data=regression, decimals=6)
class LinearRegressionErrors:
    knobs = {
        "first": [R2, MAE, RMSE, MSE],
        "second": [MAE, R2, RMSE, MEDIAN_ERROR],
        "third": [RMSE, R2, MSE, MAX_ERROR],
        "intercept": [True, False],
        "share": SHARES,
        "split_seed": SEEDS,
    }

    def allow(first, second, third):
        return len({first, second, third}) == 3

    def ask(first, second, third, intercept, share, split_seed):
        model = "an ordinary least-squares regression" + ("" if intercept else " with no intercept")
        split = f"`train_test_split` (`test_size={share}`, `random_state={split_seed}`)"
        return [
            f"""Split `X_reg`, `y_reg` with {split} and fit {model} on the training rows. Give three
            numbers for the test rows: the {first}, the {second} and the {third}, in that order.""",
            f"""How well does {model} predict `y_reg` from `X_reg` on rows that it was not trained
            on? Hold those out with {split}. Report a flat list of the held-out {first}, then
            {second}, then {third}.""",
        ]

    def reference(X_reg, y_reg, first, second, third, intercept, share, split_seed):
        X_train, X_test, y_train, y_test = train_test_split(
            X_reg, y_reg, test_size=share, random_state=split_seed
        )
        model = LinearRegression() if intercept else LinearRegression(fit_intercept=False)
        predicted = model.fit(X_train, y_train).predict(X_test)
        return [first(y_test, predicted), second(y_test, predicted), third(y_test, predicted)]

    def also_with_lstsq(X_reg, y_reg, first, second, third, intercept, share, split_seed):
        train, test = train_test_split(
            np.arange(len(y_reg)), test_size=share, random_state=split_seed
        )
        design = np.column_stack([X_reg, np.ones(len(y_reg))]) if intercept else X_reg
        predicted = design[test] @ np.linalg.lstsq(design[train], y_reg[train], rcond=None)[0]
        return [
            error_by_hand(key, y_reg[test], predicted) for key in (first.key, second.key, third.key)
        ]

    def mistake_scores_the_training_rows(
        X_reg, y_reg, first, second, third, intercept, share, split_seed
    ):
        X_train, X_test, y_train, y_test = train_test_split(
            X_reg, y_reg, test_size=share, random_state=split_seed
        )
        fitted = LinearRegression(fit_intercept=intercept).fit(X_train, y_train).predict(X_train)
        return [metric(y_train, fitted) for metric in (first, second, third)]

    def mistake_swaps_truth_and_prediction(
        X_reg, y_reg, first, second, third, intercept, share, split_seed
    ):
        if "r2" not in (first.key, second.key, third.key):
            return NotImplemented
        X_train, X_test, y_train, y_test = train_test_split(
            X_reg, y_reg, test_size=share, random_state=split_seed
        )
        predicted = LinearRegression(fit_intercept=intercept).fit(X_train, y_train).predict(X_test)
        return [metric(predicted, y_test) for metric in (first, second, third)]

    def mistake_omits_the_square_root(
        X_reg, y_reg, first, second, third, intercept, share, split_seed
    ):
        if "rmse" not in (first.key, second.key, third.key):
            return NotImplemented
        X_train, X_test, y_train, y_test = train_test_split(
            X_reg, y_reg, test_size=share, random_state=split_seed
        )
        predicted = LinearRegression(fit_intercept=intercept).fit(X_train, y_train).predict(X_test)
        keys = [key.replace("rmse", "mse") for key in (first.key, second.key, third.key)]
        return [error_by_hand(key, y_test, predicted) for key in keys]


@task(category="regression", difficulty=1, data=regression, decimals=4)
class LinearCoefficients:
    knobs = {
        "scaler": [None, STANDARD, MIN_MAX, ROBUST, MAX_ABS],
        "columns": [
            None,
            [0, 1, 2],
            [1, 2, 3, 4],
            [0, 2, 4],
            [0, 1, 3, 4],
            [2, 3, 4],
            [1, 3],
            [0, 4],
        ],
        "intercept": ["last", "first", "omitted"],
    }

    def ask(scaler, columns, intercept):
        used = f"columns {listed(columns)} (0-based) of `X_reg`" if columns else "`X_reg`"
        prepared = f"rescaled by {scaler}" if scaler else "unscaled"
        n = len(columns) if columns else 5
        wanted = {
            "last": f"the {n} coefficients in column order, followed by the intercept",
            "first": f"the intercept, followed by the {n} coefficients in column order",
            "omitted": f"the {n} coefficients in column order, leaving out the intercept",
        }[intercept]
        return [
            f"""Fit an ordinary least-squares regression, with an intercept, of `y_reg` on {used},
            {prepared}, using every row. Give one flat array: {wanted}.""",
            f"""I want to write down the linear equation (slopes and a constant, with no penalty)
            that has the least squared error over all rows for `y_reg`. Its inputs are the values in
            {used}, {prepared}. As a flat list, report {wanted}.""",
        ]

    def reference(X_reg, y_reg, scaler, columns, intercept):
        design = X_reg[:, columns] if columns else X_reg
        model = LinearRegression().fit(scaler.fit_transform(design) if scaler else design, y_reg)
        return {
            "last": np.r_[model.coef_, model.intercept_],
            "first": np.r_[model.intercept_, model.coef_],
            "omitted": model.coef_,
        }[intercept]

    def also_with_lstsq(X_reg, y_reg, scaler, columns, intercept):
        design = scaler.fit_transform(X_reg) if scaler else X_reg
        design = np.column_stack([np.ones(len(y_reg)), design[:, columns] if columns else design])
        solved = np.linalg.lstsq(design, y_reg, rcond=None)[0]
        return {"last": np.roll(solved, -1), "first": solved, "omitted": solved[1:]}[intercept]

    def mistake_adds_a_ridge_penalty(X_reg, y_reg, scaler, columns, intercept):
        design = X_reg[:, columns] if columns else X_reg
        model = Ridge().fit(scaler.fit_transform(design) if scaler else design, y_reg)
        solved = np.r_[model.intercept_, model.coef_]
        return {"last": np.roll(solved, -1), "first": solved, "omitted": solved[1:]}[intercept]

    def mistake_skips_the_scaling(X_reg, y_reg, scaler, columns, intercept):
        if not scaler:
            return NotImplemented
        model = LinearRegression().fit(X_reg[:, columns] if columns else X_reg, y_reg)
        solved = np.r_[model.intercept_, model.coef_]
        return {"last": np.roll(solved, -1), "first": solved, "omitted": solved[1:]}[intercept]


@task(category="regression", difficulty=1, data=regression)
class RidgeStrengths:
    knobs = {
        "alphas": [
            (0.1, 1.0, 10.0, 100.0),
            (1.0, 10.0, 100.0),
            (0.5, 5.0, 50.0),
            (200.0, 20.0, 2.0),
            (1.0, 30.0),
        ],
        "metric": [R2, RMSE, MAE, MSE, MEDIAN_ERROR],
        "with_norm": [False, True],
        "share": SHARES,
        "split_seed": SEEDS,
    }

    def ask(alphas, metric, with_norm, share, split_seed):
        split = f"`train_test_split` (`test_size={share}`, `random_state={split_seed}`)"
        if with_norm:
            wanted = f"""an array of shape ({len(alphas)}, 2), with a row per model: its test
            {metric}, then the Euclidean norm of its coefficients (without the intercept)"""
        else:
            wanted = f"the test {metric} of each model, as {len(alphas)} values"
        return [
            f"""Split `X_reg`, `y_reg` with {split}. On the unscaled training rows fit one ridge
            regression for each `alpha` of {listed(alphas)}. In that order, give {wanted}.""",
            f"""What does the strength of an L2 penalty do to a linear model of `y_reg`? Train
            `Ridge` on the raw training part of `X_reg`, `y_reg` from {split}, setting `alpha` to
            {listed(alphas)} in turn. Keep that order, and report {wanted}.""",
        ]

    def reference(X_reg, y_reg, alphas, metric, with_norm, share, split_seed):
        X_train, X_test, y_train, y_test = train_test_split(
            X_reg, y_reg, test_size=share, random_state=split_seed
        )
        result = []
        for alpha in alphas:
            model = Ridge(alpha=alpha).fit(X_train, y_train)
            score = metric(y_test, model.predict(X_test))
            result.append([score, np.linalg.norm(model.coef_)] if with_norm else score)
        return result

    def also_in_closed_form(X_reg, y_reg, alphas, metric, with_norm, share, split_seed):
        train, test = train_test_split(
            np.arange(len(y_reg)), test_size=share, random_state=split_seed
        )
        table = []
        for alpha in alphas:
            slopes, offset = ridge_by_hand(X_reg[train], y_reg[train], alpha)
            score = error_by_hand(metric.key, y_reg[test], X_reg[test] @ slopes + offset)
            table.append([score, np.sqrt(slopes @ slopes)])
        return np.array(table) if with_norm else np.array(table)[:, 0]

    def mistake_uses_an_l1_penalty(X_reg, y_reg, alphas, metric, with_norm, share, split_seed):
        X_train, X_test, y_train, y_test = train_test_split(
            X_reg, y_reg, test_size=share, random_state=split_seed
        )
        models = [Lasso(alpha=alpha).fit(X_train, y_train) for alpha in alphas]
        table = np.array(
            [[metric(y_test, m.predict(X_test)), np.linalg.norm(m.coef_)] for m in models]
        )
        return table if with_norm else table[:, 0]

    def mistake_fits_on_all_rows(X_reg, y_reg, alphas, metric, with_norm, share, split_seed):
        X_train, X_test, y_train, y_test = train_test_split(
            X_reg, y_reg, test_size=share, random_state=split_seed
        )
        models = [Ridge(alpha=alpha).fit(X_reg, y_reg) for alpha in alphas]
        table = np.array(
            [[metric(y_test, m.predict(X_test)), np.linalg.norm(m.coef_)] for m in models]
        )
        return table if with_norm else table[:, 0]


@task(category="regression", difficulty=2, data=regression)
class ScaledRidgePipeline:
    knobs = {
        "scaler": SCALERS,
        "alpha": [10.0, 1.0, 3.0, 30.0],
        "metric": [RMSE, MAE, MSE, R2],
        "n": [3, 2, 5],
        "share": SHARES,
        "split_seed": SEEDS,
    }

    def ask(scaler, alpha, metric, n, share, split_seed):
        split = f"`train_test_split` (`test_size={share}`, `random_state={split_seed}`)"
        return [
            f"""Split `X_reg`, `y_reg` with {split}. On the training rows fit a pipeline of {scaler}
            and a ridge regression with `alpha={alpha}`. Give a flat list of {n + 1} numbers: the
            {metric} on the whole test set, then the predictions for its first {n} rows, in the
            order that the split returns them.""",
            f"""A ridge penalty depends on the units of the features, so put {scaler} in front of
            `Ridge(alpha={alpha})`. Both may learn only from the training part of `X_reg`, `y_reg`,
            as {split} makes it. I want one flat array that starts with the test {metric} and, as a
            spot check, goes on with the predictions for the first {n} rows of the test part.""",
        ]

    def reference(X_reg, y_reg, scaler, alpha, metric, n, share, split_seed):
        X_train, X_test, y_train, y_test = train_test_split(
            X_reg, y_reg, test_size=share, random_state=split_seed
        )
        model = make_pipeline(scaler, Ridge(alpha=alpha)).fit(X_train, y_train)
        predicted = model.predict(X_test)
        return [metric(y_test, predicted), *predicted[:n]]

    def also_in_closed_form(X_reg, y_reg, scaler, alpha, metric, n, share, split_seed):
        train, test = train_test_split(
            np.arange(len(y_reg)), test_size=share, random_state=split_seed
        )
        scaled = scaler.fit(X_reg[train]).transform(X_reg)
        slopes, offset = ridge_by_hand(scaled[train], y_reg[train], alpha)
        predicted = scaled[test] @ slopes + offset
        return np.r_[error_by_hand(metric.key, y_reg[test], predicted), predicted[:n]]

    def mistake_scales_before_the_split(X_reg, y_reg, scaler, alpha, metric, n, share, split_seed):
        X_train, X_test, y_train, y_test = train_test_split(
            scaler.fit_transform(X_reg), y_reg, test_size=share, random_state=split_seed
        )
        predicted = Ridge(alpha=alpha).fit(X_train, y_train).predict(X_test)
        return [metric(y_test, predicted), *predicted[:n]]

    def mistake_refits_the_scaler_on_the_test_rows(
        X_reg, y_reg, scaler, alpha, metric, n, share, split_seed
    ):
        X_train, X_test, y_train, y_test = train_test_split(
            X_reg, y_reg, test_size=share, random_state=split_seed
        )
        model = Ridge(alpha=alpha).fit(scaler.fit_transform(X_train), y_train)
        predicted = model.predict(scaler.fit_transform(X_test))
        return [metric(y_test, predicted), *predicted[:n]]
