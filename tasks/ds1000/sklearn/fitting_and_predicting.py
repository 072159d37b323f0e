"""Fitting one estimator, where the data has to be put into shape or the estimator to be found."""

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import ElasticNet, LogisticRegression
from sklearn.metrics import r2_score
from sklearn.metrics.pairwise import polynomial_kernel, rbf_kernel
from sklearn.svm import SVR, NuSVR

from arraygym.suites.ds1000.audit import audit

from .samples import classified, linear

TWO_MACHINES = "scikit-learn has two support vector regressors, and the checker accepts one"
TRAITS = """teethLength,weight,length,hieght,speed,Calorie Intake,Bite Force,Prey Speed,PreySize,\
EyeSight,Smell""".split(",")


@audit(850, 851, cpu_factor=3)
class ForestOnOneFeature:
    """One feature and a target, each with one axis, and a column of values to predict."""

    def cases(rng):
        # A tree splits only where its sample holds every row, so only few rows make `X` count.
        for rows in [3, 4, 3, 5, 4, 3, 6, 9]:
            X, y = linear(rng, rows, 1)
            yield X.ravel(), y, np.linspace(X.min(), X.max(), 7)[:, None]

    def also_with_a_new_axis(X, y):
        forest = RandomForestRegressor(150, min_samples_split=1.0, random_state=42)
        return forest.fit(X[:, None], y)


def regressions(rng):
    for rows in range(5, 13):
        yield linear(rng, rows, 1 + rows % 4)


@audit(868, 869, atol=5e-3, reason=TWO_MACHINES)
class GaussianKernel:
    """One to four numeric features of any variance, and a numeric target."""

    def cases(rng):
        yield from regressions(rng)

    def also_from_the_kernel_matrix(X, y):
        kernel = rbf_kernel(X, gamma=1 / (X.shape[1] * X.var()))
        return SVR(kernel="precomputed").fit(kernel, y).predict(kernel)

    def sound_by_the_share_of_support_vectors(X, y):
        return NuSVR().fit(X, y).predict(X)


@audit(870, 871, atol=5e-3, reason=TWO_MACHINES)
class QuadraticKernel:
    """One to four numeric features of any variance, and a numeric target."""

    def cases(rng):
        yield from regressions(rng)

    def also_from_the_kernel_matrix(X, y):
        kernel = polynomial_kernel(X, degree=2, gamma=1 / (X.shape[1] * X.var()), coef0=0)
        return SVR(kernel="precomputed").fit(kernel, y).predict(kernel)

    def sound_by_the_share_of_support_vectors(X, y):
        return NuSVR(kernel="poly", degree=2).fit(X, y).predict(X)


@audit(906, 907)
class SlopeOfEachColumn:
    """A rising `Time` without gaps, then columns with gaps and two or more values each."""

    def cases(rng):
        for rows in range(4, 12):
            time = np.cumsum(rng.choice([0.5, 1, 2], rows))
            df1 = pd.DataFrame({"Time": time}, index=np.arange(rows) + rows % 2)
            for name in ["A1", "A2", "A3", "B1", "B2", "B3", "C1", "C2", "C3"][: rows - 2]:
                values = (7 + rng.normal() * time + rng.normal(size=rows)).round(2)
                values[rng.permutation(rows)[: rng.integers(0, rows - 1)]] = np.nan
                df1[name] = values
            yield df1

    def also_by_polyfit(df1):
        columns = [column.dropna() for _, column in df1.set_index("Time").items()]
        return [np.polyfit(column.index, column, 1)[0] for column in columns]


@audit(911, rtol=1e-3)
class ScoresOfAnElasticNet:
    """Training and test rows of the same numeric features, each with a numeric target."""

    def cases(rng):
        for rows in range(5, 13):
            X, y = linear(rng, rows + 5, 2 + rows % 3)
            yield X[:rows], y[:rows], X[rows:], y[rows:]

    def also_from_the_predictions(X_train, y_train, X_test, y_test):
        net = ElasticNet().fit(X_train, y_train)
        training_set_score = r2_score(y_train, net.predict(X_train))
        test_set_score = r2_score(y_test, net.predict(X_test))
        return training_set_score, test_set_score


@audit(
    915,
    reason="scikit-learn now refuses the reference's repeated column names, and the words ask for "
    "the last price where the code has all but the last",
)
class PredictedPrices:
    """Daily prices under sorted dates as text, of which three or more are in the set-up's range."""

    def cases(rng):
        for rows in range(5, 13):
            dates = pd.date_range("2013-02-13", periods=rows).strftime("%Y-%m-%d").rename("Date")
            names = ["High", "Low", "Open", "Close", "Volume", "Adj Close"]
            yield pd.DataFrame(rng.uniform(15, 40, (rows, 6)).round(2), dates, names)

    def reference(clf, close, ma50, ma100, ma200):
        return clf.predict(np.hstack([close, ma50, ma100, ma200])[:-1])

    def also_from_the_joined_table(clf, x):
        return clf.predict(x)[:-1]

    def sound_for_the_last_day(clf, x):
        return clf.predict(x[-1:])


@audit(
    919,
    920,
    reason="pandas 3 no longer makes its input, and the program reads an `X` that is not asked for",
    note="Fit `logReg` with its defaults on all rows, and leave the features unscaled. The "
    "prediction is taken from it.",
    patch=[
        (
            "    dataframe.replace(cleanup, inplace=True)",
            "    dataframe['Class'] = dataframe['Class'].cat.rename_categories(cleanup['Class'])",
        )
    ],
    after="result = logReg",
    answer=["logReg"],
)
class HunterOrScavenger:
    """Eleven columns of numbers as text, then `Class` with both 0 and 1. All are categories."""

    def cases(rng):
        # The classes overlap, so that the right prediction is not the column `Class` itself.
        for rows in range(17, 25):
            X, y = classified(rng, rows, len(TRAITS), apart=0.2)
            traits = pd.DataFrame((2 + X / 3).round(2), columns=TRAITS).astype(str)
            yield traits.assign(Class=y).astype("category")

    def probe(result, dataframe):
        return result.predict(dataframe.iloc[:, :-1].to_numpy().astype(float)).astype(float)

    def also_by_name(dataframe):
        return LogisticRegression().fit(dataframe.drop(columns="Class"), dataframe["Class"])
