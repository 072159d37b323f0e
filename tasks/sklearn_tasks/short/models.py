"""Short questions on fitting a model, and on what it then predicts."""

import numpy as np
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.tree import DecisionTreeClassifier

from arraygym.suites.authoring import task

from ..short_inputs import (
    NEW_NAMES,
    awkward_classifications,
    awkward_regressions,
    classes,
    classifications,
    has_clear_neighbours,
    regressions,
    squared_distances,
    table,
)


@task(category="regression", difficulty=0, train_only=True)
class PredictWithALinearModel:
    knobs = {"intercept": [True, False]}
    names = NEW_NAMES

    def ask(intercept):
        how = "" if intercept else " without an intercept"
        return [
            f"Fit scikit-learn's `LinearRegression`{how} on `X` and `y`, and predict for `X_new`.",
            f"""How do I train a linear regression{how} on `X` and `y` with scikit-learn, and get
            its predictions for `X_new`?""",
        ]

    def example():
        return (
            np.array([[1, 0], [2, 3], [4, 1], [7, 2]]),
            np.array([3, 4, 9, 14]),
            np.array([[0, 5]]),
        )

    def cases(rng):
        yield from regressions(rng)

    def stress(rng):
        yield from awkward_regressions(rng)

    def reference(X, y, X_new, intercept):
        model = LinearRegression() if intercept else LinearRegression(fit_intercept=False)
        return model.fit(X, y).predict(X_new)

    def also_by_least_squares(X, y, X_new, intercept):
        if intercept:
            return y.mean() + (X_new - X.mean(axis=0)) @ np.linalg.pinv(X - X.mean(axis=0)) @ y
        return X_new @ np.linalg.pinv(X) @ y

    def mistake_predicts_the_training_rows(X, y, intercept):
        return LinearRegression(fit_intercept=intercept).fit(X, y).predict(X)


@task(category="regression", difficulty=0, train_only=True)
class PartsOfALinearModel:
    knobs = {"part": ["array of coefficients", "intercept", "R2 score on the same data"]}
    names = {"y": ["target"]}

    def ask(part):
        return [
            f"Fit scikit-learn's `LinearRegression` on `X` and `y`, and give its {part}.",
            f"""I want to fit a linear regression of `y` on `X` with scikit-learn. How do I get its
            {part}?""",
        ]

    def example():
        return np.array([[1, 0], [2, 3], [4, 1], [7, 2]]), np.array([3, 4, 9, 14])

    def cases(rng):
        for X, y, _ in regressions(rng):
            yield X, y

    def stress(rng):
        for X, y, _ in awkward_regressions(rng):
            yield X, y

    def reference(X, y, part):
        model = LinearRegression().fit(X, y)
        if part == "array of coefficients":
            return model.coef_
        return model.intercept_ if part == "intercept" else model.score(X, y)

    def also_by_least_squares(X, y, part):
        slopes = np.linalg.pinv(X - X.mean(axis=0)) @ y
        if part == "array of coefficients":
            return slopes
        return np.mean(y - X @ slopes) if part == "intercept" else np.var(X @ slopes) / y.var()

    def mistake_fits_no_intercept(X, y, part):
        model = LinearRegression(fit_intercept=False).fit(X, y)
        if part == "array of coefficients":
            return model.coef_
        return model.intercept_ if part == "intercept" else model.score(X, y)


@task(category="regression", difficulty=0, train_only=True)
class PredictWithRidge:
    knobs = {"alpha": [2, 0.5, 5, 10]}
    names = NEW_NAMES

    def ask(alpha):
        return [
            f"""Fit scikit-learn's `Ridge` with alpha={alpha} on `X` and `y`, and predict for
            `X_new`.""",
            f"""How do I train a ridge regression with an alpha of {alpha} on `X` and `y` in
            scikit-learn, and get its predictions for `X_new`?""",
        ]

    def example():
        return (
            np.array([[1, 0], [2, 3], [4, 1], [7, 2]]),
            np.array([3, 4, 9, 14]),
            np.array([[0, 5]]),
        )

    def cases(rng):
        yield from regressions(rng)

    def stress(rng):
        yield from awkward_regressions(rng)

    def reference(X, y, X_new, alpha):
        return Ridge(alpha=alpha).fit(X, y).predict(X_new)

    def also_by_solving(X, y, X_new, alpha):
        centred = X - X.mean(axis=0)
        slopes = np.linalg.solve(centred.T @ centred + alpha * np.eye(X.shape[1]), centred.T @ y)
        return y.mean() + (X_new - X.mean(axis=0)) @ slopes

    def mistake_keeps_the_default_alpha(X, y, X_new):
        return Ridge().fit(X, y).predict(X_new)


@task(category="regression", difficulty=0, train_only=True)
class AverageOfNearestRows:
    knobs = {"k": [2, 3]}
    names = NEW_NAMES

    def ask(k):
        return [
            f"""Fit scikit-learn's `KNeighborsRegressor` with {k} neighbors on `X` and `y`, and
            predict for `X_new`.""",
            f"""How do I predict `X_new` by k-nearest-neighbors regression with k={k} in
            scikit-learn? The training data is `X` and `y`.""",
        ]

    def example():
        return (
            np.array([[1, 0], [2, 3], [4, 1], [7, 2]]),
            np.array([3, 4, 9, 14]),
            np.array([[0, 5]]),
        )

    def cases(rng):
        yield from regressions(rng)

    def stress(rng):
        yield from awkward_regressions(rng)

    def clear(X, X_new, k):
        return has_clear_neighbours(X, X_new, k)

    def reference(X, y, X_new, k):
        return KNeighborsRegressor(n_neighbors=k).fit(X, y).predict(X_new)

    def also_by_sorting(X, y, X_new, k):
        return y[squared_distances(X_new, X).argsort(axis=1)[:, :k]].mean(axis=1)

    def mistake_takes_only_the_nearest(X, y, X_new):
        return KNeighborsRegressor(1).fit(X, y).predict(X_new)


@task(category="regression", difficulty=0, train_only=True)
class PredictABaseline:
    knobs = {"strategy": ["mean", "median"]}
    names = NEW_NAMES

    def ask(strategy):
        return [
            f"""As a baseline, fit scikit-learn's `DummyRegressor` with the {strategy} strategy on
            `X` and `y`, and predict for `X_new`.""",
            f"""How do I get the predictions for `X_new` of a `DummyRegressor` that is fitted on
            `X` and `y` and always predicts the {strategy}?""",
        ]

    def example():
        return (
            np.array([[1, 0], [2, 3], [4, 1], [7, 2]]),
            np.array([3, 4, 9, 14]),
            np.array([[0, 5]]),
        )

    def cases(rng):
        yield from regressions(rng)

    def stress(rng):
        yield from awkward_regressions(rng)

    def reference(X, y, X_new, strategy):
        return DummyRegressor(strategy=strategy).fit(X, y).predict(X_new)

    def also_by_hand(y, X_new, strategy):
        return np.full(len(X_new), y.mean() if strategy == "mean" else np.median(y))

    def mistake_gives_one_number(y, strategy):
        return y.mean() if strategy == "mean" else np.median(y)


@task(category="classification", difficulty=0, train_only=True)
class VoteOfNearestRows:
    knobs = {"k": [3, 1]}
    names = NEW_NAMES

    def ask(k):
        count = "1 neighbor" if k == 1 else f"{k} neighbors"
        return [
            f"""Fit scikit-learn's `KNeighborsClassifier` with {count} on `X` and `y`, and predict
            the classes of `X_new`.""",
            f"""How do I classify `X_new` by k-nearest neighbors with k={k} in scikit-learn? The
            training data is `X` and `y`.""",
        ]

    def example():
        X = np.array([[1, 2], [2, 0], [4, 3], [7, 9], [9, 6], [8, 8]])
        return X, np.array([0, 0, 0, 1, 1, 1]), np.array([[8, 5], [3, 1]])

    def cases(rng):
        yield from classifications(rng)

    def stress(rng):
        yield from awkward_classifications(rng)

    def clear(X, X_new, k):
        return has_clear_neighbours(X, X_new, k)

    def reference(X, y, X_new, k):
        return KNeighborsClassifier(n_neighbors=k).fit(X, y).predict(X_new)

    def also_by_sorting(X, y, X_new, k):
        return np.median(y[squared_distances(X_new, X).argsort(axis=1)[:, :k]], axis=1)

    def mistake_keeps_the_default_of_five(X, y, X_new):
        return KNeighborsClassifier().fit(X, y).predict(X_new)


@task(category="classification", difficulty=0, train_only=True)
class PredictWithLogisticRegression:
    names = NEW_NAMES

    def ask():
        return [
            """Fit scikit-learn's `LogisticRegression` with its default settings on `X` and `y`,
            and predict the classes of `X_new`.""",
            """How do I train a default logistic regression on `X` and `y` with scikit-learn, and
            get its predicted labels for `X_new`?""",
        ]

    def example():
        X = np.array([[1, 2], [2, 0], [4, 3], [7, 9], [9, 6], [8, 8]])
        return X, np.array([0, 0, 0, 1, 1, 1]), np.array([[8, 5], [3, 1]])

    def cases(rng):
        yield from classifications(rng)

    def stress(rng):
        yield from awkward_classifications(rng)

    def clear(X, y, X_new):
        # Solvers stop at slightly different places, which must not decide a class.
        return np.abs(LogisticRegression().fit(X, y).decision_function(X_new)).min() > 0.002

    def reference(X, y, X_new):
        return LogisticRegression().fit(X, y).predict(X_new)

    def also_with_another_solver(X, y, X_new):
        return (
            LogisticRegression(solver="newton-cholesky")
            .fit(X, y)
            .predict_proba(X_new)
            .argmax(axis=1)
        )

    def mistake_gives_probabilities(X, y, X_new):
        return LogisticRegression().fit(X, y).predict_proba(X_new)[:, 1]


@task(category="classification", difficulty=0, train_only=True)
class PredictWithNaiveBayes:
    names = NEW_NAMES

    def ask():
        return [
            "Fit scikit-learn's `GaussianNB` on `X` and `y`, and predict the classes of `X_new`.",
            """How do I train a Gaussian naive Bayes classifier on `X` and `y` with scikit-learn,
            and get its predicted labels for `X_new`?""",
        ]

    def example():
        X = np.array([[1, 2], [2, 0], [4, 3], [7, 9], [9, 6], [8, 8]])
        return X, np.array([0, 0, 0, 1, 1, 1]), np.array([[8, 5], [3, 1]])

    def cases(rng):
        yield from classifications(rng, 3)

    def stress(rng):
        yield from awkward_classifications(rng, 3)

    def clear(X, y, X_new):
        likeliest = np.sort(GaussianNB().fit(X, y).predict_proba(X_new), axis=1)
        return (likeliest[:, -1] - likeliest[:, -2]).min() > 1e-6

    def reference(X, y, X_new):
        return GaussianNB().fit(X, y).predict(X_new)

    def also_from_probabilities(X, y, X_new):
        return GaussianNB().fit(X, y).predict_proba(X_new).argmax(axis=1)

    def mistake_predicts_the_training_rows(X, y):
        return GaussianNB().fit(X, y).predict(X)


@task(category="classification", difficulty=0, train_only=True)
class PredictWithATree:
    names = NEW_NAMES

    def ask():
        return [
            """Fit scikit-learn's `DecisionTreeClassifier` with its default settings on `X` and
            `y`, and predict the classes of `X_new`.""",
            """How do I train a default decision tree classifier on `X` and `y` with scikit-learn,
            and get its predicted labels for `X_new`?""",
        ]

    def example():
        return np.array([[1], [2], [4], [7], [9]]), np.array([0, 0, 1, 2, 2]), np.array([[10], [0]])

    def cases(rng):
        # With several columns, equally good splits would be chosen at random.
        for X, y, X_new in classifications(rng, 3):
            yield X[:, :1], y, X_new[:, :1]

    def stress(rng):
        yield 2 * table(rng, 30, 1), classes(rng, 30, 4), 2 * table(rng, 12, 1) + 1

    def clear(X, X_new):
        return len(np.unique(X)) == len(X) and has_clear_neighbours(X, X_new, 1)

    def reference(X, y, X_new):
        return DecisionTreeClassifier().fit(X, y).predict(X_new)

    def also_from_the_nearest_row(X, y, X_new):
        return y[np.abs(X_new - X.T).argmin(axis=1)]

    def mistake_splits_only_once(X, y, X_new):
        return DecisionTreeClassifier(max_depth=1).fit(X, y).predict(X_new)
