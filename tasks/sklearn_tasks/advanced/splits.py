"""Cross-validation that is nested, keeps groups together or respects time."""

import numpy as np
from sklearn.model_selection import (
    GridSearchCV,
    GroupKFold,
    GroupShuffleSplit,
    KFold,
    ShuffleSplit,
    TimeSeriesSplit,
    cross_val_score,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from arraygym.suites.authoring import task

from ..choices import ERRORS, REGRESSORS, SCALER_CLASSES, SEEDS, SUMMARIES, code
from ..stress import drawn, with_signal
from .data import noisy_wide, repeated_visits, unordered_log


@task(category="validation", difficulty=3, data=noisy_wide, train_only=True)
class NestedSearchError:
    knobs = {
        "model": [
            code("linear_model", "Ridge", parameter="alpha", grid=[15.0, 22.0, 30.0]),
            code("linear_model", "Ridge", parameter="alpha", grid=[18.0, 25.0, 35.0]),
            code("linear_model", "Lasso", parameter="alpha", grid=[0.4, 0.6, 0.9]),
            code("linear_model", "ElasticNet", parameter="alpha", grid=[0.3, 0.5, 0.8]),
            code("neighbors", "KNeighborsRegressor", parameter="n_neighbors", grid=[6, 9, 14]),
        ],
        "outer": [3, 4],
        "inner": [2, 3],
        "metric": ERRORS,
        "summary": SUMMARIES[:2],
        "split_seed": SEEDS,
    }

    def ask(model, outer, inner, metric, summary, split_seed):
        return [
            f"""I tune `{model.parameter}` of {model} over {model.grid} on the unscaled `X_wide`,
            `y_wide`: the value with the lowest {metric}, averaged over an unshuffled
            {inner}-fold `KFold`, wins and is refitted. I want an honest estimate for this whole
            procedure, tuning included, from an outer {outer}-fold `KFold` (shuffled,
            `random_state={split_seed}`; the training rows of a split keep their original order).
            Give the {metric} on the outer test rows: {summary}.""",
            f"""Run nested cross-validation of {model} on `X_wide`, `y_wide`, without scaling. The
            outer loop is a shuffled `KFold` with {outer} folds and `random_state={split_seed}`.
            The inner loop cuts the outer training rows, in their original order, into {inner}
            folds with an unshuffled `KFold`, and picks `{model.parameter}` from {model.grid} by
            the lowest average of the folds' {metric}. The pick is refitted on the outer training
            rows. Report its {metric} on the outer test rows: {summary}.""",
        ]

    def stress(rng):
        table, _ = drawn(rng, noisy_wide, 90, 160)
        # Where the folds differ in spread, each metric has its own winner.
        spread = np.geomspace(0.4, 2.5, len(table))
        yield table, 4 * spread * with_signal(rng, table, rng.uniform(0.3, 2.5))

    def reference(X_wide, y_wide, model, outer, inner, metric, summary, split_seed):
        def error(value, fit, held):
            fitted = model(**{model.parameter: value}).fit(X_wide[fit], y_wide[fit])
            return metric(y_wide[held], fitted.predict(X_wide[held]))

        errors = []
        for train, test in KFold(outer, shuffle=True, random_state=split_seed).split(X_wide):
            parts = np.array_split(train, inner)
            totals = {
                value: sum(error(value, np.setdiff1d(train, part), part) for part in parts)
                for value in model.grid
            }
            errors.append(error(min(totals, key=totals.get), train, test))
        return summary(errors)

    def also_with_a_grid_search(X_wide, y_wide, model, outer, inner, metric, summary, split_seed):
        search = GridSearchCV(
            model(), {model.parameter: model.grid}, cv=KFold(inner), scoring=metric.scoring
        )
        cv = KFold(outer, shuffle=True, random_state=split_seed)
        return summary(-cross_val_score(search, X_wide, y_wide, cv=cv, scoring=metric.scoring))

    def mistake_tunes_once_on_all_rows(
        X_wide, y_wide, model, outer, inner, metric, summary, split_seed
    ):
        search = GridSearchCV(
            model(), {model.parameter: model.grid}, cv=KFold(inner), scoring=metric.scoring
        )
        best = search.fit(X_wide, y_wide).best_estimator_
        cv = KFold(outer, shuffle=True, random_state=split_seed)
        return summary(-cross_val_score(best, X_wide, y_wide, cv=cv, scoring=metric.scoring))

    def mistake_reports_the_inner_score(
        X_wide, y_wide, model, outer, inner, metric, summary, split_seed
    ):
        search = GridSearchCV(
            model(), {model.parameter: model.grid}, cv=KFold(inner), scoring=metric.scoring
        )
        splits = KFold(outer, shuffle=True, random_state=split_seed).split(X_wide)
        return summary([-search.fit(X_wide[fit], y_wide[fit]).best_score_ for fit, _ in splits])

    def lazy_tunes_by_r2(X_wide, y_wide, model, outer, inner, metric, summary, split_seed):
        search = GridSearchCV(model(), {model.parameter: model.grid}, cv=KFold(inner))
        cv = KFold(outer, shuffle=True, random_state=split_seed)
        return summary(-cross_val_score(search, X_wide, y_wide, cv=cv, scoring=metric.scoring))

    def lazy_tunes_on_five_folds(X_wide, y_wide, model, outer, inner, metric, summary, split_seed):
        if inner == 5:
            return NotImplemented
        search = GridSearchCV(model(), {model.parameter: model.grid}, scoring=metric.scoring)
        cv = KFold(outer, shuffle=True, random_state=split_seed)
        return summary(-cross_val_score(search, X_wide, y_wide, cv=cv, scoring=metric.scoring))


def mean_by_group(values, groups):
    return np.mean([values[groups == group].mean() for group in np.unique(groups)])


@task(category="validation", difficulty=3, data=repeated_visits, train_only=True)
class ErrorOnUnseenPatients:
    knobs = {
        "model": REGRESSORS,
        "scaler": SCALER_CLASSES,
        "splits": [4, 3, 5],
        "share": [None, 0.25],
        "power": [1, 2],
        "per_patient": [True, False],
        "summary": SUMMARIES,
    }

    def ask(model, scaler, splits, share, power, per_patient, summary):
        splitter = f"`GroupKFold` with {splits} folds"
        if share:
            splitter = f"""`GroupShuffleSplit` with {splits} splits, `test_size={share}` and
            `random_state=0`"""
        error = "absolute error" if power == 1 else "squared error"
        counting = "every test row counts equally, however many visits its patient has"
        if per_patient:
            counting = "every test patient counts equally, however many visits they have"
        averaging = "within each test patient first, then over those patients"
        if not per_patient:
            averaging = "over all its test rows"
        return [
            f"""Each row of `X_visit`, `y_visit` is one visit, and `patient` says whose. How well
            does {scaler} followed by {model} predict for people that neither step has seen? Use
            {splitter}. Measure each split by its mean {error}, where {counting} (this affects the
            scoring only). Give {summary}.""",
            f"""`patient` identifies the person behind each row of `X_visit`, `y_visit`, and nobody
            may be on both sides of a split: use {splitter}. In each split, fit {scaler} and then
            {model} on the training rows, unweighted. Score the split by averaging the rows'
            {error} {averaging}. I need {summary}.""",
        ]

    def reference(
        X_visit, y_visit, patient, model, scaler, splits, share, power, per_patient, summary
    ):
        cv = (
            GroupShuffleSplit(splits, test_size=share, random_state=0)
            if share
            else GroupKFold(splits)
        )
        errors = []
        for train, test in cv.split(X_visit, groups=patient):
            fitted = make_pipeline(scaler(), model).fit(X_visit[train], y_visit[train])
            miss = fitted.predict(X_visit[test]) - y_visit[test]
            losses = np.abs(miss) if power == 1 else miss**2
            errors.append(mean_by_group(losses, patient[test]) if per_patient else losses.mean())
        return summary(errors)

    def also_with_row_weights(
        X_visit, y_visit, patient, model, scaler, splits, share, power, per_patient, summary
    ):
        cv = (
            GroupShuffleSplit(splits, test_size=share, random_state=0)
            if share
            else GroupKFold(splits)
        )
        weights = 1 / np.bincount(patient)[patient] if per_patient else np.ones(len(patient))
        errors = []
        for train, test in cv.split(X_visit, y_visit, patient):
            scaled = scaler().fit(X_visit[train]).transform(X_visit)
            miss = model.fit(scaled[train], y_visit[train]).predict(scaled) - y_visit
            errors.append(np.average(np.abs(miss[test]) ** power, weights=weights[test]))
        return summary(errors)

    def mistake_lets_a_patient_cross_the_split(
        X_visit, y_visit, patient, model, scaler, splits, share, power, per_patient, summary
    ):
        cv = ShuffleSplit(splits, test_size=share, random_state=0) if share else KFold(splits)
        errors = []
        for train, test in cv.split(X_visit):
            fitted = make_pipeline(scaler(), model).fit(X_visit[train], y_visit[train])
            losses = np.abs(fitted.predict(X_visit[test]) - y_visit[test]) ** power
            errors.append(mean_by_group(losses, patient[test]) if per_patient else losses.mean())
        return summary(errors)

    def mistake_scales_before_the_split(
        X_visit, y_visit, patient, model, scaler, splits, share, power, per_patient, summary
    ):
        cv = (
            GroupShuffleSplit(splits, test_size=share, random_state=0)
            if share
            else GroupKFold(splits)
        )
        scaled = scaler().fit_transform(X_visit)
        errors = []
        for train, test in cv.split(scaled, groups=patient):
            fitted = model.fit(scaled[train], y_visit[train])
            losses = np.abs(fitted.predict(scaled[test]) - y_visit[test]) ** power
            errors.append(mean_by_group(losses, patient[test]) if per_patient else losses.mean())
        return summary(errors)

    def mistake_counts_visits_instead_of_patients(
        X_visit, y_visit, patient, model, scaler, splits, share, power, per_patient, summary
    ):
        if not per_patient:
            return NotImplemented
        cv = (
            GroupShuffleSplit(splits, test_size=share, random_state=0)
            if share
            else GroupKFold(splits)
        )
        scoring = "neg_mean_absolute_error" if power == 1 else "neg_mean_squared_error"
        pipeline = make_pipeline(scaler(), model)
        return summary(
            -cross_val_score(pipeline, X_visit, y_visit, groups=patient, cv=cv, scoring=scoring)
        )


@task(category="validation", difficulty=3, data=unordered_log, train_only=True)
class BacktestUnsortedLog:
    knobs = {
        "model": REGRESSORS,
        "splits": [4, 3],
        "gap": [5, 2, 10],
        "window": [None, 50, 80],
        "block": [None, 20],
        "metric": ERRORS,
        "summary": SUMMARIES,
    }

    def ask(model, splits, gap, window, block, metric, summary):
        size = f"{block} rows each" if block else "the splitter's default size"
        history = "all the rows before those"
        if window:
            history = f"the latest {window} rows before those (or all, if there are fewer)"
        limit = f"at most {window} rows, the most recent" if window else "all the earlier rows"
        return [
            f"""The rows of `X_log`, `y_log` were stored in no particular order; `stamp` gives the
            time of each, and is not a feature. Backtest standardisation followed by {model}. Use a
            `TimeSeriesSplit` with {splits} test blocks of {size}. Labels arrive late, so the {gap}
            rows just before a test block are unusable: both steps learn from {history}. Score
            with the {metric} and give {summary}.""",
            f"""Estimate how well {model} forecasts `y_log` from `X_log` alone, using only the past
            to predict the future. Row i was recorded at time `stamp[i]`. Use `TimeSeriesSplit`
            with {splits} splits and test sets of {size}, leaving {gap} rows out between training
            and test. A training set holds {limit}, and the columns are standardised by its
            statistics. I want the test {metric}: {summary}.""",
        ]

    def reference(X_log, y_log, stamp, model, splits, gap, window, block, metric, summary):
        order = np.argsort(stamp)
        if window and block:
            cv = TimeSeriesSplit(splits, gap=gap, max_train_size=window, test_size=block)
        elif window:
            cv = TimeSeriesSplit(splits, gap=gap, max_train_size=window)
        elif block:
            cv = TimeSeriesSplit(splits, gap=gap, test_size=block)
        else:
            cv = TimeSeriesSplit(splits, gap=gap)
        pipeline = make_pipeline(StandardScaler(), model)
        losses = -cross_val_score(
            pipeline, X_log[order], y_log[order], cv=cv, scoring=metric.scoring
        )
        return losses if summary.source == "np.array" else summary(losses)

    def also_from_time_ranks(
        X_log, y_log, stamp, model, splits, gap, window, block, metric, summary
    ):
        rank = (stamp[:, None] > stamp).sum(axis=1)
        size = block if block else len(rank) // (splits + 1)
        errors = []
        for start in range(len(rank) - splits * size, len(rank), size):
            train = rank < start - gap
            if window:
                train &= rank >= start - gap - window
            test = (start <= rank) & (rank < start + size)
            scaled = (X_log - X_log[train].mean(axis=0)) / X_log[train].std(axis=0)
            fitted = model.fit(scaled[train], y_log[train])
            errors.append(metric(y_log[test], fitted.predict(scaled[test])))
        return summary(errors)

    def mistake_does_not_sort_by_time(
        X_log, y_log, model, splits, gap, window, block, metric, summary
    ):
        cv = TimeSeriesSplit(splits, gap=gap, max_train_size=window, test_size=block)
        pipeline = make_pipeline(StandardScaler(), model)
        return summary(-cross_val_score(pipeline, X_log, y_log, cv=cv, scoring=metric.scoring))

    def mistake_leaves_no_gap(X_log, y_log, stamp, model, splits, window, block, metric, summary):
        order = np.argsort(stamp)
        cv = TimeSeriesSplit(splits, max_train_size=window, test_size=block)
        pipeline = make_pipeline(StandardScaler(), model)
        return summary(
            -cross_val_score(pipeline, X_log[order], y_log[order], cv=cv, scoring=metric.scoring)
        )

    def mistake_scales_with_future_rows(
        X_log, y_log, stamp, model, splits, gap, window, block, metric, summary
    ):
        order = np.argsort(stamp)
        cv = TimeSeriesSplit(splits, gap=gap, max_train_size=window, test_size=block)
        scaled = StandardScaler().fit_transform(X_log[order])
        return summary(-cross_val_score(model, scaled, y_log[order], cv=cv, scoring=metric.scoring))

    def lazy_leaves_out_the_earliest_block(
        X_log, y_log, stamp, model, splits, gap, window, block, metric, summary
    ):
        rows, known = X_log[np.argsort(stamp)], y_log[np.argsort(stamp)]
        size = block if block else len(known) // (splits + 1)
        cv = TimeSeriesSplit(splits - 1, gap=gap, max_train_size=window, test_size=size)
        pipeline = make_pipeline(StandardScaler(), model)
        return summary(-cross_val_score(pipeline, rows, known, cv=cv, scoring=metric.scoring))

    def lazy_adds_an_earlier_block(
        X_log, y_log, stamp, model, splits, gap, window, block, metric, summary
    ):
        rows, known = X_log[np.argsort(stamp)], y_log[np.argsort(stamp)]
        size = block if block else len(known) // (splits + 1)
        cv = TimeSeriesSplit(splits + 1, gap=gap, max_train_size=window, test_size=size)
        pipeline = make_pipeline(StandardScaler(), model)
        return summary(-cross_val_score(pipeline, rows, known, cv=cv, scoring=metric.scoring))
