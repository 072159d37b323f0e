"""Imputation, selection and encoding that must be learned inside each fold."""

import numpy as np
from sklearn.compose import ColumnTransformer
from sklearn.feature_selection import RFE, SelectFromModel, SelectKBest, f_regression
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

from arraygym.suites.authoring import Code, task

from ..choices import (
    ERRORS,
    PROBABILITY_LOSSES,
    REGRESSORS,
    SCALER_CLASSES,
    SEEDS,
    SUMMARIES,
    logistic,
    ridge,
)
from ..stress import drawn, with_signal
from .data import listings, noisy_wide, with_gaps


@task(category="preprocessing", difficulty=2, data=with_gaps, train_only=True)
class ImputeWithinFolds:
    knobs = {
        "fill": ["median", "mean"],
        "flags": [True, False],
        "scaler": SCALER_CLASSES,
        "model": [logistic(1.0), logistic(0.2), logistic(3.0)],
        "folds": [3, 4],
        "metric": PROBABILITY_LOSSES,
        "summary": SUMMARIES,
        "split_seed": SEEDS,
    }

    def ask(fill, flags, scaler, model, folds, metric, summary, split_seed):
        append = " appends a 0/1 column for each feature that marks where it was missing,"
        marked = """ Missingness is informative, so also add one 0/1 missing-value indicator per
        column, before the scaling."""
        return [
            f"""`X_gaps` has NaNs. My model replaces each with its column's {fill},{append * flags}
            passes all columns through {scaler} and ends in {model}. Cross-validate it against
            `y_gaps` so that no step learns anything from test rows, with a shuffled
            `StratifiedKFold` of {folds} folds and `random_state={split_seed}`. Use the {metric}
            of the probability of class 1, and give {summary}.""",
            f"""Find the cross-validated {metric} (class 1 is positive) of {model} on `X_gaps`,
            `y_gaps`: {summary}. The {folds} folds are stratified and shuffled, with
            `random_state={split_seed}`. Keep every row: fill NaNs with the column {fill}, then
            scale every column with {scaler}.{marked * flags} All statistics must come from the
            training rows of the split.""",
        ]

    def reference(X_gaps, y_gaps, fill, flags, scaler, model, folds, metric, summary, split_seed):
        pipeline = make_pipeline(SimpleImputer(strategy=fill, add_indicator=flags), scaler(), model)
        cv = StratifiedKFold(folds, shuffle=True, random_state=split_seed)
        losses = -cross_val_score(pipeline, X_gaps, y_gaps, cv=cv, scoring=metric.scoring)
        return losses if summary.source == "np.array" else summary(losses)

    def also_by_hand(
        X_gaps, y_gaps, fill, flags, scaler, model, folds, metric, summary, split_seed
    ):
        cv = StratifiedKFold(folds, shuffle=True, random_state=split_seed)
        losses = []
        for train, test in cv.split(X_gaps, y_gaps):
            typical = {"median": np.nanmedian, "mean": np.nanmean}[fill](X_gaps[train], axis=0)
            full = np.where(np.isnan(X_gaps), typical, X_gaps)
            if flags:
                full = np.hstack([np.isnan(X_gaps), full])
            full = scaler().fit(full[train]).transform(full)
            fitted = model.fit(full[train], y_gaps[train])
            losses.append(metric(y_gaps[test], fitted.predict_proba(full[test])[:, 1]))
        return summary(losses)

    def mistake_imputes_before_the_split(
        X_gaps, y_gaps, fill, flags, scaler, model, folds, metric, summary, split_seed
    ):
        full = SimpleImputer(strategy=fill, add_indicator=flags).fit_transform(X_gaps)
        pipeline = make_pipeline(scaler(), model)
        cv = StratifiedKFold(folds, shuffle=True, random_state=split_seed)
        return summary(-cross_val_score(pipeline, full, y_gaps, cv=cv, scoring=metric.scoring))

    def mistake_omits_the_missing_value_indicators(
        X_gaps, y_gaps, fill, flags, scaler, model, folds, metric, summary, split_seed
    ):
        if not flags:
            return NotImplemented
        pipeline = make_pipeline(SimpleImputer(strategy=fill), scaler(), model)
        cv = StratifiedKFold(folds, shuffle=True, random_state=split_seed)
        return summary(-cross_val_score(pipeline, X_gaps, y_gaps, cv=cv, scoring=metric.scoring))


@task(category="preprocessing", difficulty=3, data=noisy_wide, train_only=True)
class SelectColumnsWithinFolds:
    knobs = {
        "how": ["f test", "coefficients", "elimination"],
        "k": [6, 8, 10],
        "model": REGRESSORS,
        "folds": [4, 3],
        "metric": ERRORS,
        "summary": SUMMARIES,
        "split_seed": SEEDS,
    }

    def ask(how, k, model, folds, metric, summary, split_seed):
        kept = {
            "f test": "with the highest univariate F statistic for regression",
            "coefficients": """whose coefficients are largest in magnitude in one ordinary linear
            regression on all the columns""",
            "elimination": """that survive recursive feature elimination with an ordinary linear
            regression and `step=8`""",
        }[how]
        return [
            f"""Most columns of `X_wide` are noise. I keep the {k} columns {kept}, and fit {model}
            on them to predict `y_wide`, with no scaling. Estimate the {metric} of this recipe on
            new rows, free of selection bias, using a shuffled {folds}-fold `KFold` with
            `random_state={split_seed}`. Give {summary}.""",
            f"""Split the unscaled `X_wide`, `y_wide` with `KFold` ({folds} folds, shuffled,
            `random_state={split_seed}`) and evaluate {model} that sees only {k} columns: those
            {kept}. The test rows of a split must have no say in which columns it uses. Report
            the test {metric}: {summary}.""",
        ]

    def stress(rng):
        table, _ = drawn(rng, noisy_wide, 90, 160)
        yield table + rng.normal(size=30), with_signal(rng, table, rng.uniform(1, 8)) / 10

    def reference(X_wide, y_wide, how, k, model, folds, metric, summary, split_seed):
        selector = {
            "f test": SelectKBest(f_regression, k=k),
            "coefficients": SelectFromModel(LinearRegression(), max_features=k, threshold=-np.inf),
            "elimination": RFE(LinearRegression(), n_features_to_select=k, step=8),
        }[how]
        pipeline = make_pipeline(selector, model)
        cv = KFold(folds, shuffle=True, random_state=split_seed)
        losses = -cross_val_score(pipeline, X_wide, y_wide, cv=cv, scoring=metric.scoring)
        return losses if summary.source == "np.array" else summary(losses)

    def also_by_hand(X_wide, y_wide, how, k, model, folds, metric, summary, split_seed):
        errors = []
        for train, test in KFold(folds, shuffle=True, random_state=split_seed).split(X_wide):
            centred = X_wide[train] - X_wide[train].mean(axis=0)
            kept = np.arange(X_wide.shape[1])
            while len(kept) > k:
                if how == "f test":
                    strength = y_wide[train] @ centred / centred.std(axis=0)
                else:
                    strength = np.linalg.lstsq(centred[:, kept], y_wide[train], rcond=None)[0]
                count = max(k, len(kept) - 8) if how == "elimination" else k
                kept = kept[np.argsort(-np.abs(strength))[:count]]
            fitted = model.fit(X_wide[train][:, kept], y_wide[train])
            errors.append(metric(y_wide[test], fitted.predict(X_wide[test][:, kept])))
        return summary(errors)

    def mistake_selects_on_all_rows(
        X_wide, y_wide, how, k, model, folds, metric, summary, split_seed
    ):
        narrow = {
            "f test": SelectKBest(f_regression, k=k),
            "coefficients": SelectFromModel(LinearRegression(), max_features=k, threshold=-np.inf),
            "elimination": RFE(LinearRegression(), n_features_to_select=k, step=8),
        }[how].fit_transform(X_wide, y_wide)
        cv = KFold(folds, shuffle=True, random_state=split_seed)
        return summary(-cross_val_score(model, narrow, y_wide, cv=cv, scoring=metric.scoring))

    def mistake_ranks_by_signed_coefficients(
        X_wide, y_wide, how, k, model, folds, metric, summary, split_seed
    ):
        if how != "coefficients":
            return NotImplemented
        selector = SelectKBest(lambda a, b: LinearRegression().fit(a, b).coef_, k=k)
        pipeline = make_pipeline(selector, model)
        cv = KFold(folds, shuffle=True, random_state=split_seed)
        return summary(-cross_val_score(pipeline, X_wide, y_wide, cv=cv, scoring=metric.scoring))

    def lazy_scores_columns_that_are_not_centred(
        X_wide, y_wide, how, k, model, folds, metric, summary, split_seed
    ):
        errors = []
        for train, test in KFold(folds, shuffle=True, random_state=split_seed).split(X_wide):
            rows, known, kept = X_wide[train], y_wide[train], np.arange(X_wide.shape[1])
            while len(kept) > k:
                if how == "f test":
                    strength = known @ rows / rows.std(axis=0)
                else:
                    strength = np.linalg.lstsq(rows[:, kept], known, rcond=None)[0]
                count = max(k, len(kept) - 8) if how == "elimination" else k
                kept = kept[np.argsort(-np.abs(strength))[:count]]
            fitted = model.fit(rows[:, kept], known)
            errors.append(metric(y_wide[test], fitted.predict(X_wide[test][:, kept])))
        return summary(errors)


def one_hot(arguments, say, **facts):
    source = f"OneHotEncoder({arguments}, sparse_output=False)"
    imports = "from sklearn.preprocessing import OneHotEncoder"
    return Code(source, say=say, imports=imports, **facts)


@task(category="preprocessing", difficulty=3, data=listings, train_only=True)
class NumbersAndCategoryCodes:
    knobs = {
        "encoder": [
            one_hot(
                "handle_unknown='ignore'",
                "Every level gets a column, and a level unseen in training becomes all zeros",
                rule="all",
            ),
            one_hot(
                "drop='first', handle_unknown='ignore'",
                """The lowest training level of each variable gets no column, and a level unseen
                in training becomes all zeros""",
                rule="drop",
            ),
            one_hot(
                "min_frequency=6, handle_unknown='infrequent_if_exist'",
                """Within a variable, the levels with fewer than 6 training rows share one column,
                which unseen levels also use (they are all zeros if there is no such column)""",
                rule="pool",
            ),
        ],
        "scaler": SCALER_CLASSES,
        "model": [ridge(1.0), ridge(0.3), ridge(5.0), ridge(12.0)],
        "folds": [3, 4],
        "metric": ERRORS,
        "summary": SUMMARIES,
        "split_seed": SEEDS,
    }

    def ask(encoder, scaler, model, folds, metric, summary, split_seed):
        return [
            f"""Predict `y_price` with {model} from the measurements in `X_num` and the two
            categorical variables in `codes`. The measurements go through {scaler}; the categorical
            variables are one-hot encoded, as a dense matrix, and not scaled. {encoder}.
            Cross-validate with a shuffled {folds}-fold `KFold`, `random_state={split_seed}`,
            learning all preprocessing from training rows only. Give the {metric}: {summary}.""",
            f"""Each listing has numeric columns (`X_num`), two categorical variables whose labels
            mean nothing as numbers (`codes`), and a price (`y_price`). In each split of a `KFold`
            with {folds} folds (shuffled, `random_state={split_seed}`), use the training rows to
            fit {scaler} for the numeric columns only, a dense one-hot encoding of `codes`,
            and {model} on both together. {encoder}. I need the test {metric}: {summary}.""",
        ]

    def reference(
        X_num, y_price, codes, encoder, scaler, model, folds, metric, summary, split_seed
    ):
        table = np.hstack([codes, X_num])
        prepare = ColumnTransformer([("categories", encoder, [0, 1])], remainder=scaler())
        pipeline = make_pipeline(prepare, model)
        cv = KFold(folds, shuffle=True, random_state=split_seed)
        losses = -cross_val_score(pipeline, table, y_price, cv=cv, scoring=metric.scoring)
        return losses if summary.source == "np.array" else summary(losses)

    def also_by_hand(
        X_num, y_price, codes, encoder, scaler, model, folds, metric, summary, split_seed
    ):
        errors = []
        for train, test in KFold(folds, shuffle=True, random_state=split_seed).split(X_num):
            blocks = [scaler().fit(X_num[train]).transform(X_num)]
            for column in codes.T:
                levels, counts = np.unique(column[train], return_counts=True)
                own = {"all": levels, "drop": levels[1:], "pool": levels[counts >= 6]}[encoder.rule]
                blocks.append(column[:, None] == own)
                if encoder.rule == "pool":
                    blocks.append(~np.isin(column, own) & (counts < 6).any())
            table = np.column_stack(blocks)
            fitted = model.fit(table[train], y_price[train])
            errors.append(metric(y_price[test], fitted.predict(table[test])))
        return summary(errors)

    def mistake_treats_the_codes_as_numbers(
        X_num, y_price, codes, scaler, model, folds, metric, summary, split_seed
    ):
        table = np.hstack([codes, X_num])
        pipeline = make_pipeline(scaler(), model)
        cv = KFold(folds, shuffle=True, random_state=split_seed)
        return summary(-cross_val_score(pipeline, table, y_price, cv=cv, scoring=metric.scoring))

    def mistake_preprocesses_before_the_split(
        X_num, y_price, codes, encoder, scaler, model, folds, metric, summary, split_seed
    ):
        table = np.hstack([encoder.fit_transform(codes), scaler().fit_transform(X_num)])
        cv = KFold(folds, shuffle=True, random_state=split_seed)
        return summary(-cross_val_score(model, table, y_price, cv=cv, scoring=metric.scoring))

    def mistake_gives_every_level_a_column(
        X_num, y_price, codes, encoder, scaler, model, folds, metric, summary, split_seed
    ):
        if encoder.rule == "all":
            return NotImplemented
        table = np.hstack([codes, X_num])
        plain = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
        prepare = ColumnTransformer([("categories", plain, [0, 1])], remainder=scaler())
        pipeline = make_pipeline(prepare, model)
        cv = KFold(folds, shuffle=True, random_state=split_seed)
        return summary(-cross_val_score(pipeline, table, y_price, cv=cv, scoring=metric.scoring))
