"""Logarithms, exponentials, cosines and category weights fitted to data."""

import numpy as np
import pandas as pd
from scipy import optimize, stats

from arraygym.suites.ds1000.audit import audit

NO_ARRAY = (
    "the checker accepts other containers than the array that is asked for, and demands more "
    "digits than an iterative solver gives"
)
NATURAL = "The logarithm is the natural one."


def logarithmic_data(rng):
    for size in [2, 3, 5, 6, 8, 12, 7, 9]:
        x = rng.permutation(np.geomspace(0.2, 90, size) * rng.uniform(0.8, 1.2, size))
        slope, offset = rng.uniform(5, 20, 2) * rng.choice([-1, 1], 2)
        if size in (7, 9):
            x = np.ceil(x).astype(int)
        y = slope * np.log(x) + offset + rng.normal(size=size)
        yield x, y.round().astype(int) if size == 9 else y


@audit(711, container="ndarray", rtol=1e-4, atol=1e-6, reason=NO_ARRAY, note=NATURAL)
class SlopeThenOffset:
    """Arrays of coordinates in any order, with two or more distinct and positive `x`."""

    def cases(rng):
        yield from logarithmic_data(rng)

    def also_by_regression(x, y):
        line = stats.linregress(np.log(x), y)
        return np.array([line.slope, line.intercept])


@audit(712, container="ndarray", rtol=1e-4, atol=1e-6, reason=NO_ARRAY, note=NATURAL)
class OffsetThenSlope:
    """Arrays of coordinates in any order, with two or more distinct and positive `x`."""

    def cases(rng):
        yield from logarithmic_data(rng)

    def also_by_iterating(x, y):
        return optimize.curve_fit(lambda t, a, b: a + b * np.log(t), x, y)[0]

    def mistake_puts_the_slope_first(x, y):
        return np.polyfit(np.log(x), y, 1)


@audit(713, container="ndarray", rtol=2e-3, atol=1e-7, reason=NO_ARRAY)
class ExponentialFit:
    """Noisy points on a rising or falling exponential, and a guess near its parameters."""

    def cases(rng):
        for span, growth in [
            (50, 3),
            (5, -3),
            (1, 2),
            (4e3, -4),
            (2e4, 3),
            (9, 4),
            (80, -2),
            (3, 3),
        ]:
            x = rng.permutation(np.linspace(0, span, rng.integers(6, 13)))
            a, c = rng.uniform(3, 9, 2) * rng.choice([-1, 1], 2)
            y = a * np.exp(growth / span * x) + c + rng.normal(0, 0.1, len(x))
            yield x, y, tuple((rng.uniform(0.8, 1.2, 3) * [a, growth / span, c]).tolist())

    def also_from_the_residuals(x, y, p0):
        return optimize.least_squares(lambda p: p[0] * np.exp(p[1] * x) + p[2] - y, p0).x


@audit(748, rtol=1e-3, atol=1e-2, note="The real data have more points than there are harmonics.")
class CosineSeries:
    """Noisy samples over a whole period, a few times as many as the harmonics, of any number."""

    def cases(rng):
        for degree in [1, 2, 3, 5, 8, 15, 4, 6]:
            tau, size = float(rng.uniform(0.02, 3)), 3 * degree + 6
            z = tau * (np.arange(size) + rng.uniform(0, 0.5, size)) * 2 / size
            waves = np.cos(np.outer(z, np.arange(1, degree + 1)) * np.pi / tau)
            yield z, waves @ rng.uniform(40, 200, degree) + rng.normal(0, 15, size), tau, degree

    def also_as_a_linear_problem(z, Ua, tau, degree):
        waves = np.cos(np.outer(z, np.arange(1, degree + 1)) * np.pi / tau)
        popt = np.linalg.pinv(waves) @ Ua
        variance = np.sum((waves @ popt - Ua) ** 2) / (len(z) - degree)
        pcov = variance * np.linalg.inv(waves.T @ waves)
        return popt, pcov


@audit(812, atol=5e-3, reason="the checker rejects weights in a column, as the counts are given")
class MultinomialWeights:
    """How often each of 12 categories occurs. Some never do."""

    def cases(rng):
        for top in [2, 3, 5, 9, 20, 50, 400, 7]:
            counts = rng.integers(0, top, 12)
            counts[rng.integers(12)] = top
            yield pd.DataFrame({"A1": counts})

    def probe(result):
        return np.squeeze(np.asarray(result))

    def also_as_shares(a):
        return a["A1"] / a["A1"].sum()

    def mistake_counts_the_counts(a):
        return a["A1"].map(a["A1"].value_counts(normalize=True))
