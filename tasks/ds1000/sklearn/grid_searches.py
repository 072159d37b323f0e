"""Running a grid search, and reading what it found."""

import numpy as np
import pandas as pd
from sklearn.model_selection import GridSearchCV
from sklearn.tree import DecisionTreeClassifier

from arraygym.suites.ds1000.audit import audit

from .samples import classified, linear

TIMED = "its input holds measured times, which differ from run to run"


@audit(
    837,
    838,
    reason="XGBoost 2.1 removed the reference's arguments of `fit`, and the checker passes a "
    "search without early stopping",
    note="Leave `gridsearch` fitted on the training data, since the score and the prediction are "
    "taken from it. From version 2.1, XGBoost's `fit` takes only `eval_set` of the three settings.",
    after="result = gridsearch",
    answer=["gridsearch"],
    cpu_factor=3,
)
class StoppedEarly:
    """An unfitted search over a default XGBRegressor, and training and test data as lists."""

    def cases(rng):
        from xgboost import XGBRegressor

        for rows in range(8, 16):
            X, y = linear(rng, rows + 4, 2)
            X, y = X.tolist(), y.tolist()
            grid = {"max_depth": [1, int(rng.integers(2, 4))]}
            yield GridSearchCV(XGBRegressor(), grid, cv=2), X[:4], y[:4], X[4:], y[4:]

    def probe(result, trainX):
        errors = list(result.best_estimator_.evals_result().values())[-1]["mae"]
        return result.predict(trainX), np.array(errors, dtype=np.float32)

    def reference(gridsearch, trainX, trainY, testX, testY):
        gridsearch.estimator.set_params(early_stopping_rounds=42, eval_metric="mae")
        return gridsearch.fit(trainX, trainY, eval_set=[(testX, testY)], verbose=False)

    def also_through_the_search(gridsearch, trainX, trainY, testX, testY):
        gridsearch.set_params(estimator__early_stopping_rounds=42, estimator__eval_metric="mae")
        return gridsearch.fit(trainX, trainY, eval_set=[[testX, testY]], verbose=False)


@audit(
    849,
    reason="the search that it asks for takes about the whole CPU limit, and the shown grid has a "
    "name that scikit-learn 1.4 removed",
    note="In `param_grid`, `base_estimator` is already spelled `estimator`. Keep the defaults of "
    "`GridSearchCV`, and leave `clf` fitted.",
    before="""\
import numpy as np
import pandas as pd
from sklearn.ensemble import BaggingClassifier
from sklearn.model_selection import GridSearchCV
from sklearn.tree import DecisionTreeClassifier
X_train, y_train, param_grid = test_input
X_test = X_train
dt = DecisionTreeClassifier(max_depth=1, random_state=42)
bc = BaggingClassifier(dt, n_estimators=2, max_samples=0.5, max_features=0.5, random_state=42)""",
    after="result = clf",
    more_setup="param_grid = {'estimator__max_depth': [1, 2, 3, 4, 5], "
    "'max_samples': [0.05, 0.1, 0.2, 0.5]}",
    cpu_factor=10,
)
class SearchOverBaggedTrees:
    """Two classes, and a small grid over the trees' depth and the share of samples."""

    def published(test_input):
        return *test_input, {"estimator__max_depth": [1, 3], "max_samples": [0.2, 0.5]}

    def cases(rng):
        for features in [2, 3, 4, 5] * 2:
            depth, share = int(rng.integers(2, 5)), float(rng.choice([0.6, 0.7, 0.9]))
            depths, shares = ([1, depth], [share]) if features % 2 else ([depth], [0.4, share])
            grid = {"estimator__max_depth": depths, "max_samples": shares}
            yield *classified(rng, 20, features), grid

    def probe(result, X_test):
        return result.predict_proba(X_test)

    def also_with_the_defaults_spelled_out(bc, param_grid, X_train, y_train):
        return GridSearchCV(bc, param_grid, scoring="accuracy", cv=5).fit(X_train, y_train)

    def mistake_takes_the_first_candidate(bc, param_grid, X_train, y_train):
        first = {name: values[0] for name, values in param_grid.items()}
        return bc.set_params(**first).fit(X_train, y_train)


@audit(
    856,
    857,
    reason="the checker demands a shape for two classes that differs between versions",
    cpu_factor=2,
)
class CoefficientsOfTheBest:
    """Numeric features, and two or three classes with seven or more rows each."""

    def cases(rng):
        for features in [2, 3, 4, 5] * 2:
            classes = 3 if features == 4 else 2
            X, y = classified(rng, 8 * classes, features, classes, apart=0.6)
            yield X * rng.integers(1, 9, features), y

    def probe(result):
        return np.squeeze(result)

    def also_by_fitting_again(pipe, grid, X, y):
        return pipe.set_params(**grid.fit(X, y).best_params_).fit(X, y)[-1].coef_

    def mistake_skips_the_search(pipe, X, y):
        return pipe.fit(X, y)[-1].coef_


def with_drawn_times(search, rng):
    for name, values in search.cv_results_.items():
        if name.endswith("_time"):
            values[:] = rng.uniform(0.001, 0.1, len(values))
    return search


def fitted_searches(rng):
    for depths in [6, 2, 3, 2, 2, 3, 2, 2]:
        grid = {"max_depth": list(range(1, depths + 1)), "criterion": ["gini", "entropy"]}
        tree = DecisionTreeClassifier(random_state=0)
        search = GridSearchCV(tree, grid, cv=2, return_train_score=depths == 3)
        yield with_drawn_times(search.fit(*classified(rng, 16, 3)), rng)


@audit(928, ignore=["column_order"], reason=TIMED)
class AllResults:
    """A fitted search with four to twelve candidates."""

    def published(test_input):
        return with_drawn_times(test_input, np.random.default_rng(928))

    def cases(rng):
        yield from fitted_searches(rng)

    def also_from_lists(GridSearch_fitted):
        return pd.DataFrame({k: list(v) for k, v in GridSearch_fitted.cv_results_.items()})


@audit(929, ignore=["column_order", "index"], reason=f"{TIMED}, and the old index is demanded")
class AllResultsByTime:
    """A fitted search with four to twelve candidates, whose mean times differ."""

    def published(test_input):
        return with_drawn_times(test_input, np.random.default_rng(929))

    def cases(rng):
        yield from fitted_searches(rng)

    def also_by_positions(GridSearch_fitted):
        results = GridSearch_fitted.cv_results_
        return pd.DataFrame(results).take(np.argsort(results["mean_fit_time"]))

    def sound_slowest_first(GridSearch_fitted):
        results = pd.DataFrame(GridSearch_fitted.cv_results_)
        return results.sort_values("mean_fit_time", ascending=False)
