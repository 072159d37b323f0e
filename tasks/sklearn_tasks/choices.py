"""Knob values and phrases that several families share."""

from arraygym.suites.authoring import Code

SHARES = [0.25, 0.2, 0.3, 0.4]
SEEDS = [0, 1, 7, 42]


def code(module, source, say, **facts):
    """A name or call from `sklearn.<module>`, with its import."""
    imports = f"from sklearn.{module} import {source.partition('(')[0]}"
    return Code(source, say=say, imports=imports, **facts)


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

R2 = code("metrics", "r2_score", "R²", key="r2")
MAE = code("metrics", "mean_absolute_error", "mean absolute error", key="mae")
RMSE = code("metrics", "root_mean_squared_error", "root mean squared error", key="rmse")
MSE = code("metrics", "mean_squared_error", "mean squared error", key="mse")
MEDIAN_ERROR = code("metrics", "median_absolute_error", "median absolute error", key="median")
MAX_ERROR = code("metrics", "max_error", "largest absolute error", key="max")
