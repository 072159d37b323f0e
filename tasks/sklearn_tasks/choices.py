"""Knob values and phrases that several families share."""

from arraygym.suites.authoring import Code

SHARES = [0.25, 0.2, 0.3, 0.4]
SEEDS = [0, 1, 7, 42]


def code(module, source, say="", **facts):
    """A name or call from `sklearn.<module>`. Prompts quote it unless `say` is given."""
    imports = f"from sklearn.{module} import {source.partition('(')[0]}"
    return Code(source, say=say or f"`{source}`", imports=imports, **facts)


def listed(items):
    *most, last = map(str, items)
    return f"{', '.join(most)} and {last}" if most else last


def split_by(share, split_seed, stratified=True):
    how = "stratified by class" if stratified else "not stratified"
    return f"`train_test_split` (`test_size={share}`, `random_state={split_seed}`, {how})"


STANDARD = code("preprocessing", "StandardScaler()", "a `StandardScaler`")
MIN_MAX = code("preprocessing", "MinMaxScaler()", "a `MinMaxScaler`")
ROBUST = code("preprocessing", "RobustScaler()", "a `RobustScaler`")
MAX_ABS = code("preprocessing", "MaxAbsScaler()", "a `MaxAbsScaler`")
SCALERS = [STANDARD, MIN_MAX, ROBUST, MAX_ABS]
SCALER_CLASSES = [
    code("preprocessing", scaler.source.removesuffix("()"), scaler.say)
    for scaler in (STANDARD, MIN_MAX, MAX_ABS)
]


def class_score(function, say, scoring, proba=False):
    """`proba`: it takes the probability of class 1. `loss`: its scorer negates it."""
    return code("metrics", function, say, scoring=scoring, proba=proba, loss=scoring[:4] == "neg_")


ACCURACY = class_score("accuracy_score", "accuracy", "accuracy")
BALANCED_ACCURACY = class_score("balanced_accuracy_score", "balanced accuracy", "balanced_accuracy")
PRECISION = class_score("precision_score", "precision for class 1", "precision")
RECALL = class_score("recall_score", "recall for class 1", "recall")
F1 = class_score("f1_score", "F1 score for class 1", "f1")
ROC_AUC = class_score("roc_auc_score", "ROC AUC", "roc_auc", proba=True)
LOG_LOSS = class_score("log_loss", "log loss", "neg_log_loss", proba=True)
BRIER = class_score("brier_score_loss", "Brier score", "neg_brier_score", proba=True)
PROBABILITY_LOSSES = [LOG_LOSS, BRIER]


def logistic(c):
    say = f"a logistic regression with `C={c}`"
    return code("linear_model", f"LogisticRegression(C={c})", say, local=False)


def neighbours(k):
    """`k` is odd, so that no vote is tied. `local`: one training row can sway a prediction."""
    say = f"a {k}-nearest-neighbours classifier"
    return code("neighbors", f"KNeighborsClassifier(n_neighbors={k})", say, local=True)


def tree(depth):
    source = f"DecisionTreeClassifier(max_depth={depth}, random_state=0)"
    say = f"a decision tree classifier (`max_depth={depth}`, `random_state=0`)"
    return code("tree", source, say, local=True)


NAIVE_BAYES = code("naive_bayes", "GaussianNB()", "a Gaussian naive Bayes classifier", local=False)


def ridge(alpha):
    return code("linear_model", f"Ridge(alpha={alpha})", f"a ridge regression with `alpha={alpha}`")


def neighbours_regressor(k):
    say = f"a {k}-nearest-neighbours regressor"
    return code("neighbors", f"KNeighborsRegressor(n_neighbors={k})", say)


REGRESSORS = [
    ridge(2.0),
    ridge(10.0),
    ridge(25.0),
    neighbours_regressor(3),
    neighbours_regressor(7),
]


def regression_error(function, say, key):
    return code("metrics", function, say, key=key, scoring=f"neg_{function}")


R2 = code("metrics", "r2_score", "R²", key="r2")
MAE = regression_error("mean_absolute_error", "mean absolute error", "mae")
RMSE = regression_error("root_mean_squared_error", "root mean squared error", "rmse")
MSE = regression_error("mean_squared_error", "mean squared error", "mse")
MEDIAN_ERROR = regression_error("median_absolute_error", "median absolute error", "median")
MAX_ERROR = regression_error("max_error", "largest absolute error", "max")
ERRORS = [MSE, MAE, RMSE]


def from_numpy(function, say):
    return Code(f"np.{function}", say=say, imports="import numpy as np")


SUMMARIES = [
    from_numpy("array", "one positive value per split, in the splitter's order"),
    from_numpy("mean", "the plain mean over the splits, as one positive number"),
    from_numpy("max", "the value of the worst split, as one positive number"),
]
