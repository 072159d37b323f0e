"""Knob values that the multi-step families share."""

from arraygym.suites.authoring import Code


def imported(module, source, say="", **facts):
    """A name from `sklearn.<module>`, or a call of one. Prompts quote it unless `say` is given."""
    imports = f"from sklearn.{module} import {source.partition('(')[0]}"
    return Code(source, say=say or f"`{source}`", imports=imports, **facts)


def ridge(alpha):
    say = f"a ridge regression with `alpha={alpha}`"
    return imported("linear_model", f"Ridge(alpha={alpha})", say)


def neighbours(k):
    say = f"a {k}-nearest-neighbours regressor"
    return imported("neighbors", f"KNeighborsRegressor(n_neighbors={k})", say)


def logistic(c):
    say = f"a logistic regression with `C={c}`"
    return imported("linear_model", f"LogisticRegression(C={c})", say)


def loss(name, say, scoring=""):
    return imported("metrics", name, say, scoring=scoring or f"neg_{name}")


def fold_summary(name, say):
    return Code(f"np.{name}", say=say, imports="import numpy as np")


SEEDS = [0, 1, 7, 42]
SCALERS = [
    imported("preprocessing", "StandardScaler", "a `StandardScaler`"),
    imported("preprocessing", "MinMaxScaler", "a `MinMaxScaler`"),
    imported("preprocessing", "MaxAbsScaler", "a `MaxAbsScaler`"),
]
REGRESSORS = [ridge(2.0), ridge(10.0), ridge(25.0), neighbours(3), neighbours(7)]
ERRORS = [
    loss("mean_squared_error", "mean squared error"),
    loss("mean_absolute_error", "mean absolute error"),
    loss("root_mean_squared_error", "root mean squared error"),
]
PROBABILITY_LOSSES = [
    loss("log_loss", "log loss"),
    loss("brier_score_loss", "Brier score", "neg_brier_score"),
]
SUMMARIES = [
    fold_summary("array", "one positive value per split, in the splitter's order"),
    fold_summary("mean", "the plain mean over the splits, as one positive number"),
    fold_summary("max", "the value of the worst split, as one positive number"),
]
