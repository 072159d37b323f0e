"""Short questions on scaling numbers, and on making features of them."""

from itertools import combinations_with_replacement

import numpy as np
from sklearn.decomposition import PCA
from sklearn.feature_selection import VarianceThreshold
from sklearn.preprocessing import (
    Binarizer,
    MaxAbsScaler,
    MinMaxScaler,
    PolynomialFeatures,
    RobustScaler,
    StandardScaler,
)

from arraygym.suites.authoring import task

from ..short_inputs import (
    TABLE_NAMES,
    awkward_table_pairs,
    awkward_tables,
    table,
    table_pairs,
    tables,
)


@task(category="preprocessing", difficulty=0, train_only=True)
class StandardizeLikeTheTrainingRows:
    knobs = {"with_std": [True, False]}

    def ask(with_std):
        only = "" if with_std else " It should only subtract the mean, and not scale."
        return [
            f"""Fit scikit-learn's `StandardScaler` on `X_train`, and use it to transform
            `X_test`.{only}""",
            f"""How do I transform `X_test` with a `StandardScaler` that was fitted on
            `X_train`?{only}""",
        ]

    def example():
        return np.array([[1, 8], [3, 2], [9, 4]]), np.array([[5, 0], [2, 6]])

    def cases(rng):
        yield from table_pairs(rng)

    def stress(rng):
        yield from awkward_table_pairs(rng)

    def reference(X_train, X_test, with_std):
        scaler = StandardScaler() if with_std else StandardScaler(with_std=False)
        return scaler.fit(X_train).transform(X_test)

    def also_by_hand(X_train, X_test, with_std):
        centred = X_test - X_train.mean(axis=0)
        return centred / X_train.std(axis=0) if with_std else centred

    def mistake_fits_on_the_test_rows(X_test, with_std):
        return StandardScaler(with_std=with_std).fit_transform(X_test)


@task(category="preprocessing", difficulty=0, train_only=True)
class ScaleColumnsToARange:
    knobs = {"low": [0, -1], "high": [1, 5, 10]}
    names = TABLE_NAMES

    def allow(low, high):
        return low == 0 or high == 1

    def ask(low, high):
        return [
            f"""Scale each column of `X` to the range from {low} to {high} with scikit-learn's
            `MinMaxScaler`.""",
            f"""How do I min-max scale the features in `X` with scikit-learn, so that each column
            runs from {low} to {high}?""",
        ]

    def example():
        return np.array([[1, 8], [3, -2], [9, 4]])

    def cases(rng):
        yield from tables(rng)

    def stress(rng):
        yield from awkward_tables(rng)

    def reference(X, low, high):
        if (low, high) == (0, 1):
            return MinMaxScaler().fit_transform(X)
        return MinMaxScaler(feature_range=(low, high)).fit_transform(X)

    def also_by_hand(X, low, high):
        return low + (high - low) * (X - X.min(axis=0)) / np.ptp(X, axis=0)

    def mistake_scales_the_whole_table(X, low, high):
        return low + (high - low) * (X - X.min()) / np.ptp(X)


@task(category="preprocessing", difficulty=0, train_only=True)
class ScaleByLargestMagnitude:
    names = TABLE_NAMES

    def ask():
        return [
            "Scale the columns of `X` with scikit-learn's `MaxAbsScaler`.",
            "How do I scale each column of `X` by its maximum absolute value with scikit-learn?",
        ]

    def example():
        return np.array([[1, 8], [3, -2], [9, 4]])

    def cases(rng):
        yield from tables(rng)

    def stress(rng):
        yield from awkward_tables(rng)

    def reference(X):
        return MaxAbsScaler().fit_transform(X)

    def also_by_hand(X):
        return X / np.abs(X).max(axis=0)

    def mistake_ignores_negative_values(X):
        return X / X.max(axis=0)


@task(category="preprocessing", difficulty=0, train_only=True)
class ScaleDespiteOutliers:
    knobs = {"centre": [True, False]}
    names = TABLE_NAMES

    def ask(centre):
        how = "" if centre else ", without centering them"
        return [
            f"Scale the columns of `X` with scikit-learn's `RobustScaler`{how}.",
            f"My data has outliers. How do I apply a `RobustScaler` to the features in `X`{how}?",
        ]

    def example():
        return np.array([[1, 8], [3, -2], [9, 4]])

    def cases(rng):
        yield from tables(rng)

    def stress(rng):
        yield from awkward_tables(rng)

    def reference(X, centre):
        return (RobustScaler() if centre else RobustScaler(with_centering=False)).fit_transform(X)

    def also_by_hand(X, centre):
        lower, upper = np.percentile(X, [25, 75], axis=0)
        return (X - np.median(X, axis=0) if centre else X) / (upper - lower)

    def mistake_uses_mean_and_deviation(X, centre):
        return StandardScaler(with_mean=centre).fit_transform(X)


@task(category="preprocessing", difficulty=0, train_only=True)
class BinarizeAtAThreshold:
    knobs = {"k": [3, 0, 1, 2, 4, 5]}
    names = TABLE_NAMES

    def ask(k):
        return [
            f"""Use scikit-learn's `Binarizer` to turn the values of `X` above {k} into 1, and the
            others into 0.""",
            f"""How do I binarize `X` with a threshold of {k} in scikit-learn? Only values greater
            than {k} become 1.""",
        ]

    def example():
        return np.array([[1, 8], [3, -2], [9, 4]])

    def cases(rng):
        yield from tables(rng)

    def stress(rng, k):
        yield k + rng.permutation(np.arange(-6, 6)).reshape(4, 3)
        yield from awkward_tables(rng)

    def reference(X, k):
        return Binarizer(threshold=k).fit_transform(X)

    def also_by_comparing(X, k):
        return (X - k > 0).astype(int)

    def mistake_includes_the_threshold(X, k):
        return (X - k >= 0).astype(int)


@task(category="preprocessing", difficulty=0, train_only=True)
class PolynomialColumns:
    knobs = {"degree": [2, 3], "bias": [True, False]}
    names = TABLE_NAMES

    def ask(degree, bias):
        column = "with" if bias else "without"
        return [
            f"""Expand `X` with scikit-learn's `PolynomialFeatures` of degree {degree}, {column}
            the bias column.""",
            f"""How do I get scikit-learn's polynomial features of `X` up to degree {degree},
            {column} the column of ones?""",
        ]

    def example():
        return np.array([[1, 8], [3, -2], [9, 4]])

    def cases(rng, degree):
        yield table(rng, 2 if degree == 2 else 1, 2, 1, 6)
        yield from tables(rng)

    def stress(rng):
        yield table(rng, 1, 4)

    def reference(X, degree, bias):
        if bias:
            return PolynomialFeatures(degree=degree).fit_transform(X)
        return PolynomialFeatures(degree=degree, include_bias=False).fit_transform(X)

    def also_by_multiplying(X, degree, bias):
        powers = range(0 if bias else 1, degree + 1)
        terms = [
            list(t) for n in powers for t in combinations_with_replacement(range(X.shape[1]), n)
        ]
        return np.transpose([X[:, term].prod(axis=1) for term in terms])

    def mistake_leaves_out_the_powers(X, degree, bias):
        return PolynomialFeatures(degree, include_bias=bias, interaction_only=True).fit_transform(X)


@task(category="preprocessing", difficulty=0, train_only=True)
class DropColumnsThatBarelyVary:
    knobs = {"limit": [0, 1, 2]}
    names = TABLE_NAMES

    def ask(limit):
        which = f"whose variance is below {limit}" if limit else "that are constant"
        return [
            f"Use scikit-learn's `VarianceThreshold` to remove the columns of `X` {which}.",
            f"How do I drop the features {which} from `X` with a `VarianceThreshold`?",
        ]

    def example():
        return np.array([[1, 5, 8], [3, 5, 2], [9, 5, 4]])

    def cases(rng):
        for rows, spreads in [
            (3, [0, 1]),
            (4, [0, 1]),
            (7, [0, 1, 3]),
            (7, [0, 0, 2, 4]),
            (11, [1, 3, 5]),
        ]:
            quiet = rng.integers(1, 5) + rng.integers(0, np.add(spreads, 1), (rows, len(spreads)))
            yield rng.permutation(np.c_[quiet, 3 * table(rng, rows, 1, 0, rows)], axis=1)

    def stress(rng):
        # One value stands out by n, which gives a variance of n * n * 6 / 49.
        yield rng.permutation(np.outer(np.arange(7) == 3, np.arange(8)), axis=1)

    def clear(X, limit):
        return not limit or not np.isclose(X.var(axis=0), limit).any()

    def reference(X, limit):
        return (VarianceThreshold(threshold=limit) if limit else VarianceThreshold()).fit_transform(
            X
        )

    def also_by_masking(X, limit):
        return X[:, X.var(axis=0) > limit]

    def mistake_gives_the_mask(X, limit):
        return VarianceThreshold(limit).fit(X).get_support()


@task(category="preprocessing", difficulty=0, train_only=True)
class VarianceOfComponents:
    knobs = {"n": [2, 1], "ratio": [True, False]}
    names = TABLE_NAMES

    def ask(n, ratio):
        what = "explained variance ratio" if ratio else "explained variance"
        size = "1 component" if n == 1 else f"{n} components"
        return [
            f"Fit scikit-learn's `PCA` with {size} on `X`, and give the array with its {what}.",
            f"""How do I get the {what} of a scikit-learn `PCA` with {size}, fitted on `X`? I want
            an array.""",
        ]

    def example():
        return np.array([[1, 8], [3, 2], [9, 4], [5, 7]])

    def cases(rng):
        yield table(rng, 4, 2, 0, 10)
        for shape in [(3, 2), (5, 3), (8, 5), (20, 4)]:
            yield table(rng, *shape)

    def stress(rng):
        yield table(rng, 9, 3) * [1, 3, 10] + 1000

    def reference(X, n, ratio):
        pca = PCA(n_components=n).fit(X)
        return pca.explained_variance_ratio_ if ratio else pca.explained_variance_

    def also_from_eigenvalues(X, n, ratio):
        variances = np.linalg.eigvalsh(np.cov(X.T))[::-1]
        return variances[:n] / variances.sum() if ratio else variances[:n]

    def mistake_confuses_variance_and_ratio(X, n, ratio):
        pca = PCA(n).fit(X)
        return pca.explained_variance_ if ratio else pca.explained_variance_ratio_
