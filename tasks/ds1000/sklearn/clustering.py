"""K-means, and hierarchical clustering from a matrix of distances."""

import numpy as np
import pandas as pd
from scipy.cluster import hierarchy, vq
from scipy.spatial.distance import squareform
from sklearn.cluster import AgglomerativeClustering

from arraygym.suites.ds1000.audit import audit

NEAREST = "the checker demands an order, and that centres count from 0, which is not asked for"
USE_KM = "Fit `km` with the settings that it has."
ANY_LABELS = "the checker accepts only the labels 0 and 1"
AS_POINTS = f"the reference takes the rows of the distance matrix for points, and {ANY_LABELS}"
PROFESSORS = "data_matrix = [[0, 0.8, 0.9], [0.8, 0, 0.2], [0.9, 0.2, 0]]"
FRUITS = "simM = [[0, 0.6, 0.8], [0.6, 0, 0.111], [0.8, 0.111, 0]]"
LINKAGES = ["single", "complete", "average", "weighted", "ward", "centroid", "median"]
MISLEADING = [[0.2, 0.9, 0.3, 0.3, 0.3, 0.2], [0.1, 0.9, 0.4, 0.3, 0.3, 0.2]]
"""Every linkage finds the same two clusters in these, and others in their rows taken as points.

As in the question on fruits, the triangle inequality does not hold.
"""


def clouds(rng, rows):
    for p in [1, 2, 3, 4, 5, 6, 7, 2]:
        yield p, rng.normal(0, 3, (rows + int(rng.integers(20)), 2 + p % 2))


@audit(862, 863, 865, ignore=["order"], reason=NEAREST, note=USE_KM)
class FiftyNearestToACentre:
    """More than 50 points without ties, and the number of one of the eight centres, from 1 to 7."""

    def cases(rng):
        yield from clouds(rng, 70)

    def also_by_distances(p, X, km):
        distances = np.linalg.norm(X - km.fit(X).cluster_centers_[p], axis=1)
        return X[np.argpartition(distances, 50)[:50]]

    def sound_counting_from_one(p, X, km):
        return X[km.fit_transform(X)[:, p - 1].argsort()[:50]]


@audit(864, ignore=["order"], reason=NEAREST, note=USE_KM)
class HundredNearestToACentre:
    """Over 100 points without ties, and the number of one of the eight centres, from 1 to 7."""

    def cases(rng):
        yield from clouds(rng, 130)

    def also_by_distances(p, X, km):
        distances = np.linalg.norm(X - km.fit(X).cluster_centers_[p], axis=1)
        return X[np.argpartition(distances, 100)[:100]]

    def sound_counting_from_one(p, X, km):
        return X[km.fit_transform(X)[:, p - 1].argsort()[:100]]


def in_order_of_appearance(labels):
    return pd.factorize(np.asarray(labels))[0]


def below_the_last_merge(tree):
    """SciPy 1.12's criterion `maxclust` makes only one cluster of three items."""
    return hierarchy.fcluster(tree, tree[-2, 2], "distance")


def finds(groups, distances, method):
    labels = below_the_last_merge(hierarchy.linkage(distances, method))
    return np.array_equal(labels == labels[0], groups == groups[0])


def two_groups(rng, size):
    """Every linkage finds them."""
    while True:
        groups = rng.permutation(size) < rng.integers(1, size)
        within = squareform(groups[:, None] == groups, checks=False)
        near, far = rng.uniform(0.1, 0.5, len(within)), rng.uniform(0.6, 1, len(within))
        distances = np.where(within, near, far).round(3)
        if all(finds(groups, distances, method) for method in LINKAGES):
            return squareform(distances)


def distance_matrices(rng):
    for size in [3, 4, 4, 5, 6, 7]:
        yield two_groups(rng, size).tolist()
    for distances in MISLEADING:
        matrix = squareform((distances + rng.uniform(0, 0.005, len(distances))).round(4))
        order = rng.permutation(len(matrix))
        yield matrix[order][:, order].tolist()


@audit(880, 881, reason=ANY_LABELS, more_setup=PROFESSORS)
class AgglomeratedProfessors:
    """Distances among three to seven items, as lists. Every linkage gives the same two clusters."""

    def cases(rng):
        yield from distance_matrices(rng)

    def probe(result):
        return in_order_of_appearance(result)

    def also_by_average_linkage(data_matrix):
        model = AgglomerativeClustering(metric="precomputed", linkage="average")
        return model.fit_predict(data_matrix)

    def mistake_takes_the_rows_for_points(data_matrix):
        return AgglomerativeClustering().fit_predict(data_matrix)


@audit(882, reason=ANY_LABELS, more_setup=FRUITS)
class AgglomeratedFruits:
    """Distances among three to seven items, as lists. Every linkage gives the same two clusters."""

    def cases(rng):
        yield from distance_matrices(rng)

    def probe(result):
        return in_order_of_appearance(result)

    def also_by_average_linkage(simM):
        return AgglomerativeClustering(metric="precomputed", linkage="average").fit_predict(simM)

    def mistake_takes_the_rows_for_points(simM):
        return AgglomerativeClustering().fit_predict(simM)


@audit(883, 884, reason=AS_POINTS, more_setup=PROFESSORS)
class LinkedProfessors:
    """Distances among three to seven items, as lists. Every linkage gives the same two clusters."""

    def cases(rng):
        yield from distance_matrices(rng)

    def probe(result):
        return in_order_of_appearance(result)

    def reference(data_matrix):
        return hierarchy.cut_tree(hierarchy.average(squareform(data_matrix)), 2).ravel()

    def also_by_a_height(data_matrix):
        return below_the_last_merge(hierarchy.complete(squareform(data_matrix)))

    def mistake_takes_the_rows_for_points(data_matrix):
        return hierarchy.cut_tree(hierarchy.ward(data_matrix), 2).ravel()


@audit(885, reason=AS_POINTS, more_setup=FRUITS)
class LinkedFruits:
    """Distances among three to seven items, as lists. Every linkage gives the same two clusters."""

    def cases(rng):
        yield from distance_matrices(rng)

    def probe(result):
        return in_order_of_appearance(result)

    def reference(simM):
        return hierarchy.cut_tree(hierarchy.average(squareform(simM)), 2).ravel()

    def also_by_a_height(simM):
        return below_the_last_merge(hierarchy.complete(squareform(simM)))

    def mistake_takes_the_rows_for_points(simM):
        return hierarchy.cut_tree(hierarchy.ward(simM), 2).ravel()


@audit(897, 898, reason="k-means has several outcomes on its case, and the checker accepts one")
class TwoClustersOfErrors:
    """Dates and positive errors, which form two groups of any sizes, in any order."""

    def cases(rng):
        for rows in range(5, 13):
            high = rng.permutation(rows) < (1 if rows > 10 else rng.integers(1, rows))
            mse = (rng.uniform(1, 5, rows) + 9 * high) * (0.1 if rows % 2 else 6)
            dates = pd.date_range("2018-02-11", periods=rows).strftime("%Y-%m-%d")
            yield pd.DataFrame({"date": dates, "mse": mse.round(2)})

    def checker(result, expected, df):
        """Any start is sound, so it passes each outcome at which the algorithm would stop."""
        names, labels = np.unique(np.ravel(result), return_inverse=True)
        assert len(names) == 2, f"{len(names)} clusters, expected 2"
        mse = df["mse"].to_numpy()
        means = np.array([mse[labels == 0].mean(), mse[labels == 1].mean()])
        nearest = np.abs(mse[:, None] - means).argmin(axis=1)
        assert (nearest == labels).all(), "a value is nearer to the other cluster's mean"
        return True

    def also_through_scipy(df):
        mse = df["mse"].to_numpy()
        return vq.vq(mse, vq.kmeans(mse, 2)[0])[0]

    def mistake_splits_at_the_mean(df):
        return (df["mse"] > df["mse"].mean()).astype(int)
