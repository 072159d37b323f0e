"""Probabilities of classes, from a calibrated SVM and from cross-validation."""

import numpy as np
from sklearn.calibration import CalibratedClassifierCV

from arraygym.suites.ds1000.audit import audit

from .samples import classified

CALIBRATED = (
    "the checker accepts other arguments than the defaults, and rejects the positive class alone"
)


def training_and_new_rows(rng):
    for features in [2, 3, 4, 2] * 2:
        X, y = classified(rng, 20, features)
        yield X, y, rng.normal(size=(int(rng.integers(3, 8)), features)).round(2)


@audit(826, atol=1e-3, reason=CALIBRATED)
class CalibratedSvm:
    """Numeric features, two classes of five or more rows each, and other rows to predict."""

    def cases(rng):
        yield from training_and_new_rows(rng)

    def also_as_the_mean_of_the_folds(svmmodel, X, y, x_test):
        folds = CalibratedClassifierCV(svmmodel).fit(X, y).calibrated_classifiers_
        return np.mean([fold.predict_proba(x_test) for fold in folds], axis=0)

    def sound_of_the_positive_class(svmmodel, X, y, x_test):
        return CalibratedClassifierCV(svmmodel).fit(X, y).predict_proba(x_test)[:, 1]


@audit(827, atol=1e-3, reason=CALIBRATED)
class CalibratedSvmUnderOtherNames:
    """Numeric features, two classes of five or more rows each, and other rows to predict."""

    def cases(rng):
        yield from training_and_new_rows(rng)

    def also_as_the_mean_of_the_folds(model, X, y, x_predict):
        folds = CalibratedClassifierCV(model).fit(X, y).calibrated_classifiers_
        return np.mean([fold.predict_proba(x_predict) for fold in folds], axis=0)

    def sound_of_the_positive_class(model, X, y, x_predict):
        return CalibratedClassifierCV(model).fit(X, y).predict_proba(x_predict)[:, 1]


@audit(
    839,
    840,
    rtol=1e-3,
    atol=1e-6,
    reason="the problem accepts its probabilities in the order of the rows or fold by fold, but "
    "not the folds joined",
)
class CrossValidatedProbabilities:
    """Numeric features, and two or three classes in any order, which make five equal folds."""

    def cases(rng):
        for features in [2, 3, 4, 5] * 2:
            classes = 2 + features % 2
            yield classified(rng, 5 * classes * int(rng.integers(1, 3)), features, classes)

    def also_row_by_row(logreg, cv, X, y):
        found = {}
        for train, test in cv:
            rows = logreg.fit(X[train], y[train]).predict_proba(X[test])
            found.update(zip(test, rows, strict=True))
        return [found[row] for row in range(len(X))]

    def sound_fold_by_fold(logreg, cv, X, y):
        return [logreg.fit(X[train], y[train]).predict_proba(X[test]) for train, test in cv]

    def sound_with_the_folds_joined(logreg, cv, X, y):
        folds = [logreg.fit(X[train], y[train]).predict_proba(X[test]) for train, test in cv]
        return np.concatenate(folds)

    def mistake_fits_on_all_rows(logreg, X, y):
        return logreg.fit(X, y).predict_proba(X)
