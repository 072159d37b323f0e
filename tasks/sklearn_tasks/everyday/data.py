"""The data sets. The defaults of `rows` and `seed` give the data of the test split."""

from sklearn.datasets import make_classification, make_regression


def balanced(rows=300, seed=20260806):
    X_clf, y_clf = make_classification(
        n_samples=rows, n_features=8, n_informative=5, n_redundant=1, n_classes=2, random_state=seed
    )
    return X_clf, y_clf


def imbalanced(rows=400, seed=20260806):
    X_imb, y_imb = make_classification(
        n_samples=rows,
        n_features=6,
        n_informative=4,
        n_redundant=0,
        n_classes=2,
        weights=[0.9, 0.1],
        random_state=seed,
    )
    return X_imb, y_imb


def regression(rows=200, seed=20260806):
    X_reg, y_reg = make_regression(
        n_samples=rows, n_features=5, n_informative=3, noise=8.0, random_state=seed
    )
    return X_reg, y_reg
