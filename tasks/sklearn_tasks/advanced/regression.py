"""Regression on out-of-fold predictions, and on a transformed target."""

import numpy as np
from sklearn.compose import TransformedTargetRegressor
from sklearn.ensemble import StackingRegressor
from sklearn.model_selection import KFold, cross_val_predict, cross_val_score, train_test_split

from arraygym.suites.authoring import task

from ..choices import ERRORS, REGRESSORS, SEEDS, SUMMARIES, code, neighbours_regressor, ridge
from .data import curved, skewed_costs


@task(category="regression", difficulty=3, data=curved, train_only=True, search_runs=30)
class BlendOutOfFoldPredictions:
    knobs = {
        "first": [ridge(1.0), ridge(20.0)],
        "second": [neighbours_regressor(5), neighbours_regressor(3), neighbours_regressor(10)],
        "blender": [
            code("linear_model", "LinearRegression()", "an ordinary linear regression"),
            code(
                "linear_model",
                "LinearRegression(fit_intercept=False)",
                "a linear regression without an intercept",
            ),
            ridge(50.0),
        ],
        "folds": [4, 3, 5],
        "metric": ERRORS,
        "with_weights": [True, False],
        "split_seed": SEEDS,
    }

    def ask(first, second, blender, folds, metric, with_weights, split_seed):
        wanted = f"the blend's test {metric}, as one number"
        if with_weights:
            wanted = f"""[the blender's coefficient for the first model, its coefficient for the
            second, the blend's test {metric}]"""
        return [
            f"""Stack two models on the unscaled `X_curve`, `y_curve`: first {first}, second
            {second}. Keep 25% of the rows for testing (`train_test_split`,
            `random_state={split_seed}`). The blender, {blender}, learns from just the two models'
            out-of-fold predictions on the training rows, which an unshuffled {folds}-fold `KFold`
            cuts in the order returned. For the test rows, it is fed by the two models refitted on
            all the training rows. Give {wanted}.""",
            f"""Split `X_curve`, `y_curve` with `train_test_split` (`test_size=0.25`,
            `random_state={split_seed}`); do not scale or reorder the parts. Using `KFold` with
            {folds} unshuffled folds on the training part, predict every training row with models
            that did not see it: {first} (the first model) and {second} (the second). Fit
            {blender} to these two columns alone, as the blender. To predict the test part, blend
            the two models trained on the entire training part. I want {wanted}.""",
        ]

    def reference(
        X_curve, y_curve, first, second, blender, folds, metric, with_weights, split_seed
    ):
        X_train, X_test, y_train, y_test = train_test_split(
            X_curve, y_curve, test_size=0.25, random_state=split_seed
        )
        models = [first, second]
        unseen = [cross_val_predict(model, X_train, y_train, cv=KFold(folds)) for model in models]
        blend = blender.fit(np.column_stack(unseen), y_train)
        columns = [model.fit(X_train, y_train).predict(X_test) for model in models]
        error = metric(y_test, blend.predict(np.column_stack(columns)))
        return [*blend.coef_, error] if with_weights else error

    def also_with_a_stacking_regressor(
        X_curve, y_curve, first, second, blender, folds, metric, with_weights, split_seed
    ):
        train, test = train_test_split(
            np.arange(len(y_curve)), test_size=0.25, random_state=split_seed
        )
        stack = StackingRegressor([("a", first), ("b", second)], blender, cv=folds)
        stack.fit(X_curve[train], y_curve[train])
        error = metric(y_curve[test], stack.predict(X_curve[test]))
        return np.append(stack.final_estimator_.coef_, error) if with_weights else error

    def mistake_blends_in_sample_predictions(
        X_curve, y_curve, first, second, blender, metric, with_weights, split_seed
    ):
        X_train, X_test, y_train, y_test = train_test_split(
            X_curve, y_curve, test_size=0.25, random_state=split_seed
        )
        models = [model.fit(X_train, y_train) for model in (first, second)]
        blend = blender.fit(np.column_stack([model.predict(X_train) for model in models]), y_train)
        columns = [model.predict(X_test) for model in models]
        error = metric(y_test, blend.predict(np.column_stack(columns)))
        return [*blend.coef_, error] if with_weights else error

    def mistake_makes_out_of_fold_predictions_before_the_split(
        X_curve, y_curve, first, second, blender, folds, metric, with_weights, split_seed
    ):
        unseen = [cross_val_predict(model, X_curve, y_curve, cv=folds) for model in (first, second)]
        X_train, X_test, y_train, y_test = train_test_split(
            np.column_stack(unseen), y_curve, test_size=0.25, random_state=split_seed
        )
        blend = blender.fit(X_train, y_train)
        error = metric(y_test, blend.predict(X_test))
        return [*blend.coef_, error] if with_weights else error


@task(category="regression", difficulty=2, data=skewed_costs, train_only=True)
class SkewedTargetInOriginalUnits:
    knobs = {
        "scale": ["log", "log1p", "sqrt", "smeared"],
        "model": REGRESSORS,
        "folds": [4, 3, 5],
        "metric": ERRORS,
        "summary": SUMMARIES,
        "split_seed": SEEDS,
    }

    def ask(scale, model, folds, metric, summary, split_seed):
        names = {"log1p": "natural logarithm of one plus", "sqrt": "square root of"}
        name = names.get(scale, "natural logarithm of")
        back = "Simply invert the transformation to predict a cost, with no bias correction."
        if scale == "smeared":
            back = """Exponentiating alone would predict too low a cost, so also multiply by the
            mean of exp(r) over the split's training rows, where r is the true log cost minus the
            fitted model's prediction."""
        return [
            f"""The claim costs `y_claim` are heavily skewed, so I train {model} on the unscaled
            `X_claim` to predict the {name} the cost. {back} What is the {metric} of the
            predicted costs under a shuffled {folds}-fold `KFold` with
            `random_state={split_seed}`? Give {summary}.""",
            f"""Cross-validate {model} on the raw `X_claim` (`KFold`, {folds} folds, shuffled,
            `random_state={split_seed}`). It should be fitted to the {name} the cost `y_claim`,
            but judged against the costs themselves. {back} Report the test {metric}:
            {summary}.""",
        ]

    def reference(X_claim, y_claim, scale, model, folds, metric, summary, split_seed):
        cv = KFold(folds, shuffle=True, random_state=split_seed)
        if scale == "smeared":
            logs, errors = np.log(y_claim), []
            for train, test in cv.split(X_claim):
                guess = model.fit(X_claim[train], logs[train]).predict(X_claim)
                factor = np.exp(logs[train] - guess[train]).mean()
                errors.append(metric(y_claim[test], factor * np.exp(guess[test])))
            return summary(errors)
        wrapped = TransformedTargetRegressor(
            model,
            func={"log": np.log, "log1p": np.log1p, "sqrt": np.sqrt}[scale],
            inverse_func={"log": np.exp, "log1p": np.expm1, "sqrt": np.square}[scale],
        )
        losses = -cross_val_score(wrapped, X_claim, y_claim, cv=cv, scoring=metric.scoring)
        return losses if summary.source == "np.array" else summary(losses)

    def also_another_way(X_claim, y_claim, scale, model, folds, metric, summary, split_seed):
        splits = list(KFold(folds, shuffle=True, random_state=split_seed).split(X_claim))
        if scale == "smeared":
            wrapped = TransformedTargetRegressor(model, func=np.log, inverse_func=np.exp)
            costs = np.zeros(len(y_claim))
            for train, test in splits:
                seen = wrapped.fit(X_claim[train], y_claim[train]).predict(X_claim[train])
                costs[test] = wrapped.predict(X_claim[test]) * np.mean(y_claim[train] / seen)
        else:
            tame = {"log": np.log, "log1p": np.log1p, "sqrt": np.sqrt}[scale]
            guess = cross_val_predict(model, X_claim, tame(y_claim), cv=splits)
            costs = {"log": np.exp(guess), "log1p": np.exp(guess) - 1, "sqrt": guess**2}[scale]
        return summary([metric(y_claim[test], costs[test]) for _, test in splits])

    def mistake_scores_on_the_transformed_scale(
        X_claim, y_claim, scale, model, folds, metric, summary, split_seed
    ):
        tame = {"log": np.log, "log1p": np.log1p, "sqrt": np.sqrt, "smeared": np.log}[scale]
        cv = KFold(folds, shuffle=True, random_state=split_seed)
        return summary(
            -cross_val_score(model, X_claim, tame(y_claim), cv=cv, scoring=metric.scoring)
        )

    def mistake_only_exponentiates(
        X_claim, y_claim, scale, model, folds, metric, summary, split_seed
    ):
        if scale in ("log", "sqrt"):
            return NotImplemented
        splits = list(KFold(folds, shuffle=True, random_state=split_seed).split(X_claim))
        tamed = np.log1p(y_claim) if scale == "log1p" else np.log(y_claim)
        costs = np.exp(cross_val_predict(model, X_claim, tamed, cv=splits))
        return summary([metric(y_claim[test], costs[test]) for _, test in splits])
