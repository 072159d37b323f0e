"""Polynomials fitted to points, and values interpolated on a grid or between two times."""

import datetime

import numpy as np
import pandas as pd
from scipy.interpolate import RegularGridInterpolator
from scipy.optimize import curve_fit

from arraygym.suites.ds1000.audit import audit

TOO_PRECISE = "the checker demands more digits than an iterative least-squares solver gives"


def noisy_polynomial(rng, degree, points):
    x = rng.permutation(np.linspace(-3, 4, points) + rng.uniform(-0.2, 0.2, points))
    coefficients = rng.uniform(1, 5, degree + 1) * rng.choice([-1, 1], degree + 1)
    return x.tolist(), (np.polyval(coefficients, x) + rng.normal(size=points)).tolist()


def repeated_integers(rng):
    x = rng.permutation([-6, -3, -3, 0, 1, 2, 2, 2, 5, 9])
    return x.tolist(), (x**3 + 20 * x**2 - 90 * x + rng.integers(300, 400, len(x))).tolist()


@audit(482, rtol=1e-4, atol=1e-6, reason=TOO_PRECISE)
class QuadraticFit:
    """Lists of coordinates in any order, with three or more distinct values of `x`."""

    def cases(rng):
        for degree, points in [(2, 3), (2, 4), (2, 7), (2, 40), (1, 9), (3, 6), (4, 12)]:
            yield noisy_polynomial(rng, degree, points)
        yield repeated_integers(rng)

    def also_with_a_design_matrix(x, y):
        return np.linalg.pinv(np.vander(x, 3)) @ y

    def also_by_iterating(x, y):
        return curve_fit(lambda t, a, b, c: (a * t + b) * t + c, x, y)[0]


@audit(483, rtol=1e-4, atol=1e-6, reason=TOO_PRECISE)
class PolynomialFit:
    """Lists of coordinates, and a degree from 0 that is below the number of distinct `x`."""

    def cases(rng):
        for degree, points in [(0, 5), (1, 2), (1, 8), (2, 30), (3, 4), (4, 11), (5, 14)]:
            yield *noisy_polynomial(rng, degree, points), degree
        yield *repeated_integers(rng), 2

    def also_with_a_design_matrix(x, y, degree):
        return np.linalg.pinv(np.vander(x, degree + 1)) @ y

    def also_by_iterating(x, y, degree):
        return curve_fit(lambda t, *p: np.polyval(p, t), x, y, np.ones(degree + 1))[0]


@audit(
    475,
    reason="the reference calls interp2d, which SciPy 1.14 removed",
    note="`interp2d` has been removed from SciPy, so use other means. `a[i, j]` lies at x = j and "
    "y = i, and the result has a row for each of `y_new` and a column for each of `x_new`.",
)
class BilinearUpsampling:
    """A matrix of 2 x 2 blocks, and increasing coordinates that lie within its indices."""

    def cases(rng):
        for i, blocks in enumerate(
            [(2, 2), (2, 3), (4, 2), (3, 3), (1, 3), (3, 1), (2, 4), (3, 2)]
        ):
            a = rng.integers(-20, 20, blocks) if i % 2 else rng.normal(size=blocks)
            a = a.repeat(2, axis=0).repeat(2, axis=1)
            bottom, right = np.subtract(a.shape, 1)
            if i < 4:
                yield a, np.linspace(0, right, 9 - i), np.linspace(0, bottom, 6 + i % 3)
            else:
                yield a, np.sort(rng.uniform(0, right, i)), np.sort(rng.uniform(0, bottom, 10 - i))

    def reference(a, x_new, y_new):
        grid = np.arange(a.shape[0]), np.arange(a.shape[1])
        return RegularGridInterpolator(grid, a)((y_new[:, None], x_new))

    def also_one_axis_at_a_time(a, x_new, y_new):
        wide = np.array([np.interp(x_new, np.arange(len(row)), row) for row in a])
        return np.array([np.interp(y_new, np.arange(len(a)), column) for column in wide.T]).T

    def mistake_swaps_the_axes(a, x_new, y_new):
        wide = np.array([np.interp(y_new, np.arange(len(row)), row) for row in a])
        return np.array([np.interp(x_new, np.arange(len(a)), column) for column in wide.T]).T


def written_times(rng, span):
    while True:
        start = datetime.datetime(1995, 1, 1) + datetime.timedelta(days=rng.uniform(0, 12_000))
        times = start, start + datetime.timedelta(seconds=span * rng.uniform(1, 2))
        # `pd.to_datetime` misreads this format where a part of the time equals the month's number.
        if all(time.month not in (time.hour, time.minute, time.second) for time in times):
            return [f"{time:%d-%b-%Y %H:%M:%S.%f}".upper() for time in times]


@audit(
    479,
    reason="the checker rejects times that are not in nanoseconds, and accepts times that are "
    "hours off or not in the DatetimeIndex that the question asks for",
    container="DatetimeIndex",
)
class EvenlySpacedTimes:
    """A time and a later one, written as in the example, and a count of two or more."""

    def cases(rng):
        seconds = [0.4, 7, 900, 5e4, 2e5, 4e6, 7e7, 3e3]
        for span, n in zip(seconds, [5, 2, 3, 51, 24, 11, 7, 120], strict=True):
            yield *written_times(rng, span), n

    def checker(result, expected):
        error = abs(pd.DatetimeIndex(result) - expected).max(skipna=False)
        assert error <= pd.Timedelta(milliseconds=1), f"times are off by up to {error}"
        return True

    def also_as_a_date_range(start, end, n):
        return pd.date_range(start, end, periods=n)

    def mistake_drops_fractions_of_a_second(start, end, n):
        return pd.date_range(start, end, periods=n).floor("s")

    def mistake_gives_bare_numbers(start, end, n):
        return np.linspace(pd.Timestamp(start).value, pd.Timestamp(end).value, n)
