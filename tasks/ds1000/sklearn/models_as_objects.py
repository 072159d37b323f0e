"""An estimator's name, and a fitted one in a file."""

import io

import numpy as np
from sklearn.ensemble import BaggingClassifier, IsolationForest
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.neighbors import KNeighborsRegressor
from sklearn.svm import SVC, LinearSVC
from sklearn.tree import DecisionTreeClassifier

from arraygym.suites.ds1000.audit import audit


@audit(843, 844, 845)
class NameOfTheModel:
    """Any estimator, with or without parameters of its own, among which may be another one."""

    def cases(rng):
        size = int(rng.integers(6, 20))
        yield LinearRegression(fit_intercept=False)
        yield LinearSVC(C=size)
        yield Ridge(alpha=size / 10)
        yield LogisticRegression()
        yield SVC(kernel="poly", C=size)
        yield KNeighborsRegressor(size)
        yield DecisionTreeClassifier(max_depth=size)
        yield BaggingClassifier(DecisionTreeClassifier(max_depth=size))

    def also_from_its_text(model):
        return repr(model).partition("(")[0]

    def mistake_strips_empty_brackets(model):
        return str(model).replace("()", "")


@audit(
    930,
    reason="the checker accepts any file of that name, even an empty one",
    note="The file is read back with `joblib.load`, which also reads a pickle.",
    after="with open('sklearn_model', 'rb') as saved:\n    result = saved.read()",
    answer=[],
)
class SavedModel:
    """A fitted estimator of two features, which has a `decision_function`."""

    def cases(rng):
        for trees in [1, 2, 3, 2] * 2:
            forest = IsolationForest(n_estimators=trees, random_state=int(rng.integers(1000)))
            yield forest.fit(rng.uniform(2, 7, (12, 2)))

    def probe(result):
        import joblib

        return joblib.load(io.BytesIO(result)).decision_function(np.linspace([2, 7], [7, 2], 9))

    def also_with_joblib(fitted_model):
        import joblib

        joblib.dump(fitted_model, "sklearn_model")
        return ()
