"""A double integral over a grid, the powers of a matrix, and linear recurrences."""

import numpy as np
import pandas as pd
import scipy.interpolate
import scipy.signal

from arraygym.suites.ds1000.audit import audit

EXACT = "the checker demands the last digit of every float in a Series"


def series_and_coefficients(rng):
    for a, b, c in [(1, -1, 0), (-3, 0, 2), (0, 2, -1), (2, 1, 1)]:
        yield pd.Series(rng.normal(size=rng.integers(5, 15))), a, b, c
    for size, scale in [(3, 1), (7, 1e6), (25, 1e-3)]:
        yield pd.Series(rng.normal(size=size) * scale), *rng.uniform(-2, 2, 3).tolist()
    yield pd.Series(rng.normal(size=120)), *rng.uniform(0.2, 0.45, 3).tolist()
    yield pd.Series(rng.integers(-20, 50, 8)), *rng.uniform(0.1, 0.9, 3).tolist()


@audit(
    371,
    372,
    reason="the checker demands SciPy's own treatment of an even number of samples, and rejects "
    "results that lie nearer to the integral",
    note="SciPy has removed `simps` and `trapz`. The result is one number, the integral over the "
    "rectangle that `x` and `y` span, and must be as accurate as Simpson's rule on that grid.",
)
class DoubleIntegral:
    """Two rising, evenly spaced grids, each of an odd or even number of points, nine or more."""

    def cases(rng):
        sizes = [(41, 41), (61, 25), (21, 51), (9, 11), (30, 30), (24, 45), (55, 16), (81, 71)]
        for counts in [*sizes, rng.integers(15, 60, 2)]:
            starts, spans = rng.uniform(-6, 6, 2), rng.uniform(0.5, 2.5, 2)
            yield tuple(map(np.linspace, starts, starts + spans, counts))

    def checker(result, expected, x, y):
        """It must be as near to the exact integral as the bound on Simpson's rule says."""

        def mean_error(grid, second, fourth):
            # With an even number of points one interval is left over, and may be a trapezoid.
            step = grid[1] - grid[0]
            left_over = step**3 * second / 12 / np.ptp(grid) if len(grid) % 2 == 0 else 0
            return step**4 * fourth / 180 + left_over

        along_x = 3 * x / 8 + np.sin(2 * x) / 4 + np.sin(4 * x) / 32
        along_y = y / 2 - np.sin(2 * y) / 4
        exact = (along_x[-1] - along_x[0]) * np.ptp(y) + (along_y[-1] - along_y[0]) * np.ptp(x)
        # The numbers bound the second and fourth derivatives of the two terms.
        allowed = (mean_error(x, 4, 40) + mean_error(y, 2, 8)) * np.ptp(x) * np.ptp(y)
        assert abs(result - exact) <= allowed, f"{result}, expected {exact} within {allowed:.1e}"
        return True

    def also_through_a_spline(x, y):
        samples = np.add.outer(np.cos(x) ** 4, np.sin(y) ** 2)
        spline = scipy.interpolate.RectBivariateSpline(x, y, samples)
        return spline.integral(x[0], x[-1], y[0], y[-1])

    def mistake_uses_the_trapezoid_rule(x, y):
        def integral(values, grid):
            return (values[1:] + values[:-1]) @ np.diff(grid) / 2

        return integral(np.cos(x) ** 4, x) * np.ptp(y) + integral(np.sin(y) ** 2, y) * np.ptp(x)


@audit(384, as_published=True, container="ndarray", reason="the question asks to keep an array")
class MatrixPower:
    """A square integer, float or complex matrix, and a whole power from 0 that cannot overflow."""

    def cases(rng):
        for side, n in [(3, 0), (4, 1), (2, 2), (1, 3), (5, 4), (3, 7)]:
            yield rng.integers(1, 6, (side, side)) * rng.choice([-1, 1], (side, side)), n
        yield rng.normal(size=(6, 6)), int(rng.integers(2, 9))
        yield rng.normal(size=(2, 2)) + 1j * rng.normal(size=(2, 2)), 3
        yield rng.uniform(0.2, 0.6, (3, 3)), int(rng.integers(20, 40))
        # This one has no basis of eigenvectors.
        yield np.triu(rng.integers(1, 4, (3, 3)), 1) + 2 * np.eye(3, dtype=int), 6

    def also_by_repeated_products(A, n):
        result = np.eye(len(A), dtype=A.dtype)
        for _ in range(n):
            result = result @ A
        return result


@audit(398, reason=EXACT)
class FirstOrderRecurrence:
    """A Series of three or more finite numbers under the default index, and two real numbers."""

    def cases(rng):
        for A, a, b, _ in series_and_coefficients(rng):
            yield A, a, b

    def also_as_a_sum_of_powers(A, a, b):
        lags = np.subtract.outer(np.arange(len(A)), np.arange(len(A)))
        return pd.Series(a * np.tril(float(b) ** np.abs(lags)) @ A.to_numpy())


@audit(399, reason=EXACT)
class SecondOrderRecurrence:
    """A Series of three or more finite numbers under the default index, and three real numbers."""

    def cases(rng):
        yield from series_and_coefficients(rng)

    def also_as_a_filter(A, a, b, c):
        return pd.Series(scipy.signal.lfilter([a], [1.0, -b, -c], A))
