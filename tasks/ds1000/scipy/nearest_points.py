"""Points matched to one another, to Voronoi cells and to centroids, and distances to a centre."""

import numpy as np
from scipy import optimize

from arraygym.suites.ds1000.audit import audit


def distances(first, second, order=2):
    """A row for each point of `first`."""
    return np.linalg.norm(np.asarray(first)[:, None] - np.asarray(second), order, axis=2)


def two_sets(rng):
    for count, axes in [(2, 2), (3, 2), (5, 3), (8, 2), (9, 3), (12, 2), (12, 3), (12, 4)]:
        yield rng.uniform(-1, 1, (count, axes)), count, rng.uniform(-1, 1, (count, axes))


@audit(734)
class EuclideanMatching:
    """Two equally large sets of points in two or more dimensions, with one best matching."""

    def cases(rng):
        yield from two_sets(rng)

    def also_from_the_other_side(points1, points2):
        return np.argsort(optimize.linear_sum_assignment(distances(points2, points1))[1])

    def mistake_squares_the_distances(points1, points2):
        return optimize.linear_sum_assignment(distances(points1, points2) ** 2)[1]


@audit(735, reason="the checker demands one matching, where several are equally short")
class ManhattanMatching:
    """Two equally large sets of points in two or more dimensions. Any best matching is right."""

    def cases(rng):
        yield from two_sets(rng)

    def checker(result, expected, points1, points2):
        assert sorted(result) == sorted(expected), "it does not use each point once"
        found, best = (np.abs(points1 - points2[np.int64(m)]).sum() for m in (result, expected))
        assert found <= best + 1e-9, f"its total is {found:.6g}, and the least is {best:.6g}"
        return True

    def also_from_the_other_side(points1, points2):
        return np.argsort(optimize.linear_sum_assignment(distances(points2, points1, 1))[1])

    def mistake_is_euclidean(points1, points2):
        return optimize.linear_sum_assignment(distances(points1, points2))[1]


NO_ARRAY = "the checker accepts other containers than the array that is asked for"


def sites_and_points(rng):
    for sites, points in [(4, 1), (5, 5), (6, 12), (7, 3), (8, 8), (10, 12), (12, 10), (9, 12)]:
        yield rng.uniform(0, 6, (sites, 2)).tolist(), rng.uniform(-1, 7, (points, 2)).tolist()


@audit(765, container="ndarray", reason=NO_ARRAY)
class CellsByTheirSites:
    """Four or more sites in the plane, and points of which none lies on a cell's border."""

    def cases(rng):
        yield from sites_and_points(rng)

    def also_from_all_distances(points, extraPoints):
        return distances(extraPoints, points).argmin(axis=1)


@audit(766, container="ndarray", reason=NO_ARRAY, note="Number the regions as `vor.regions` does.")
class CellsByTheirRegions:
    """Four or more sites in the plane, and points of which none lies on a cell's border."""

    def cases(rng):
        yield from sites_and_points(rng)

    def also_from_all_distances(vor, extraPoints):
        return vor.point_region[distances(extraPoints, vor.points).argmin(axis=1)]


def clusters(rng):
    """They lie far apart, so the points nearest to a centroid are of its own cluster."""
    for count, axes in [(1, 3), (2, 2), (3, 3), (4, 2), (5, 3), (6, 4), (5, 5), (6, 3)]:
        centroids = rng.random((count, axes)) + 6 * rng.permutation(count)[:, None]
        members = centroids.repeat(6, axis=0) + rng.uniform(-1, 1, (6 * count, axes))
        yield centroids, rng.permutation(members)


@audit(803)
class NearestToEachCentroid:
    """One or more centroids, and the points of their clusters in any order, without ties."""

    def cases(rng):
        yield from clusters(rng)

    def also_from_all_distances(centroids, data):
        return distances(centroids, data).argmin(axis=1)


@audit(804)
class VectorNearestToEachCentroid:
    """One or more centroids, and the points of their clusters in any order, without ties."""

    def cases(rng):
        yield from clusters(rng)

    def also_from_all_distances(centroids, data):
        return data[distances(centroids, data).argmin(axis=1)]


@audit(805)
class KthNearestToEachCentroid:
    """Centroids, their clusters without ties, and a `k` from 1 to the size of a cluster."""

    def cases(rng):
        for (centroids, data), k in zip(clusters(rng), [6, 2, 1, 4, 3, 2, 5, 1], strict=True):
            yield centroids, data, k

    def also_from_all_distances(centroids, data, k):
        return distances(centroids, data).argsort(axis=1)[:, k - 1]


def image_shapes(rng):
    yield from [(1, 1), (1, 4), (5, 1), (3, 3), (4, 4), (2, 7), (7, 4)]
    yield tuple(rng.integers(5, 13, 2).tolist())


@audit(782, 784)
class EuclideanDistanceToTheCentre:
    """Two lengths from 1, odd or even."""

    def cases(rng):
        yield from image_shapes(rng)

    def also_by_broadcasting(shape):
        down, across = (np.arange(length) - (length - 1) / 2 for length in shape)
        return np.hypot.outer(down, across)


@audit(783)
class ManhattanDistanceToTheCentre:
    """Two lengths from 1, odd or even."""

    def cases(rng):
        yield from image_shapes(rng)

    def also_by_broadcasting(shape):
        down, across = (np.arange(length) - (length - 1) / 2 for length in shape)
        return np.add.outer(np.abs(down), np.abs(across))
