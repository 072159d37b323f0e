"""Values between scattered points, on a mesh and along an axis, and splines beyond their data."""

import numpy as np
from scipy import interpolate

from arraygym.suites.ds1000.audit import audit

LINEAR = "Interpolate linearly."
ONE_NUMBER = "the one value may be given with or without an array around it"


def moisture(rng, requests):
    for count in [4, 5, 6, 8, 10, 10, 12, 12]:
        points = rng.normal([25, 20, -30], [4, 3, 6], (count, 3))
        inside = rng.dirichlet(np.ones(count), requests) @ points
        yield points, rng.uniform(0.1, 0.6, count), inside


@audit(724, note=LINEAR, reason=f"the checker allows 5% of the values' range, and {ONE_NUMBER}")
class MoistureAtAPoint:
    """Four or more scattered points in space, and one request inside their hull."""

    def cases(rng):
        yield from moisture(rng, 1)

    def probe(result):
        return np.squeeze(result)

    def also_by_an_interpolator(points, V, request):
        return interpolate.LinearNDInterpolator(points, V)(request)

    def mistake_takes_the_nearest_point(points, V, request):
        return interpolate.NearestNDInterpolator(points, V)(request)


@audit(
    725,
    container="list",
    note=LINEAR,
    reason="the checker allows 5% of the values' range, and an array where a list is asked for",
)
class MoistureAtTwoPoints:
    """Four or more scattered points in space, and two requests inside their hull."""

    def cases(rng):
        yield from moisture(rng, 2)

    def also_by_an_interpolator(points, V, request):
        return list(interpolate.LinearNDInterpolator(points, V)(request))


@audit(811, reason=ONE_NUMBER)
class ValueBetweenPixels:
    """A pixel and its four neighbours in any order, and one point that lies between them."""

    def cases(rng):
        for signs in [(1, 1), (1, -1), (-1, 1), (-1, -1)] * 2:
            centre = rng.integers(1, 20, 2)
            pixels = centre + rng.permutation([(0, 0), (-1, 0), (0, 1), (1, 0), (0, -1)])
            point = centre + signs * rng.uniform(0.1, 0.45, 2)
            values = rng.permutation(30)[:5].tolist()
            yield list(map(tuple, pixels.tolist())), values, [tuple(point.tolist())]

    def probe(result):
        return np.squeeze(result)

    def also_through_weights(x, y, eval):
        return interpolate.griddata(x, np.eye(len(x)), eval) @ y


@audit(752)
class ExtrapolatedSplines:
    """Five columns of noisy curves over rising `x`, and 100 places within and beyond them."""

    def cases(rng):
        for rows, noise in [(5, 0.1), (6, 2), (7, 1), (9, 0.3), (9, 2), (10, 1), (8, 3), (12, 1)]:
            x = rng.uniform(0.01, 0.04, (rows, 5)).cumsum(axis=0)
            y = 60 + 900 * (x - 0.12) ** 2 + rng.normal(0, noise, x.shape)
            yield x, y, np.linspace(rng.uniform(-1, 0), rng.uniform(0.5, 1), 100)

    def also_as_in_the_question(x, y, x_val):
        splines = [interpolate.splrep(*curve, k=2, s=4) for curve in zip(x.T, y.T, strict=True)]
        return np.array([interpolate.splev(x_val, spline) for spline in splines])


BICUBIC = (
    "`interp2d` has been removed from SciPy, so get its cubic spline by other means. The rows of "
    "`z` belong to `x` and `s`."
)
TOO_PRECISE = "the checker demands more digits than the spline of `RegularGridInterpolator` has"


def points_on_the_mesh(rng):
    for count in [2, 3, 4, 5, 7, 9, 10, 12]:
        yield rng.uniform(-1, 1, count), -2 * rng.random(count) ** 2


def spline_by_axes(x, y, z, s, t):
    at_s = interpolate.CubicSpline(x.ravel(), z)(s)
    return interpolate.CubicSpline(y.ravel(), at_s.T)(t).diagonal()


@audit(
    763,
    atol=1e-4,
    note=BICUBIC,
    before="import numpy as np\nimport scipy.interpolate\ns, t, x, y, z = test_input",
    reason=f"the table of values never varies, and {TOO_PRECISE}",
)
class PairsOnAMesh:
    """A smooth table over an open mesh of any size, and pairs inside it, in any order."""

    def cases(rng):
        for s, t in points_on_the_mesh(rng):
            x, y = np.ix_(np.linspace(-1, 1, rng.integers(6, 12)), np.linspace(-2, 0, len(s) + 4))
            yield s, t, x, y, np.sin(rng.uniform(1, 3) * x + y * y) + rng.normal() * y

    def published(test_input):
        x, y = np.ix_(np.linspace(-1, 1, 10), np.linspace(-2, 0, 10))
        return *test_input, x, y, (x + y) / np.exp(6 * (x**2 + y**2))

    def also_one_axis_at_a_time(s, t, x, y, z):
        return spline_by_axes(x, y, z, s, t)


@audit(
    764,
    atol=1e-4,
    note=BICUBIC,
    patch=[("exampls_s", "example_s")],
    reason=f"the set-up misspells a name, and {TOO_PRECISE}",
)
class PairsOnAFixedMesh:
    """Two or more pairs inside the function's mesh, in any order."""

    def cases(rng):
        yield from points_on_the_mesh(rng)

    def also_one_axis_at_a_time(s, t, x, y, z):
        return spline_by_axes(x, y, z, s, t)


@audit(771, container="ndarray", reason="a literal passes the only case")
class AlongTheFirstAxis:
    """A 3-D array, rising places for its first axis, and new places within their range."""

    def cases(rng):
        for shape in [(2, 2, 2), (4, 4, 4), (5, 2, 3), (3, 1, 4), (7, 3, 2), (6, 2, 1), (3, 3, 3)]:
            x = rng.uniform(0.5, 3, shape[0]).cumsum()
            yield x, rng.integers(0, 9, shape), np.linspace(x[0], x[-1], rng.integers(4, 12))
        yield np.arange(5), rng.normal(size=(5, 3, 2)), np.sort(rng.uniform(0, 4, 9))

    def also_line_by_line(x, array, x_new):
        return np.apply_along_axis(lambda line: np.interp(x_new, x, line), 0, array)
