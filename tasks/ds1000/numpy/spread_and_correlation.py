"""Intervals about a mean, percentiles, and the correlation of two series."""

import statistics

import numpy as np

from arraygym.suites.ds1000.audit import audit

from .row_norms_and_masks import same_booleans


def measurements(rng):
    yield rng.integers(0, 50, rng.integers(5, 20))
    yield rng.integers(-900, -100, 9)
    yield rng.permutation(20)[:2]
    yield np.full(4, rng.integers(2, 9))
    yield rng.integers(10**6, 10**8, 11)
    yield rng.normal(size=rng.integers(10, 40))
    yield rng.normal(500, 2, 25)
    yield rng.exponential(1e-7, 16)
    yield rng.lognormal(0, 2, 120)


def with_a_value_at(rng, score, values):
    """Add a value that lies `score` standard deviations from the mean of them all."""
    n = len(values)
    offset = score * np.sqrt((n + 1) * values.var() / (n - score**2))
    return rng.permutation(np.append(values, values.mean() + offset))


@audit(428, 430, as_published=True, container="tuple", reason="the question asks for a tuple")
class ThreeSigmaInterval:
    """A vector of two or more integers or floats."""

    def cases(rng):
        yield from measurements(rng)

    def also_with_the_standard_library(a):
        mean, sigma = statistics.fmean(a.tolist()), statistics.pstdev(a.tolist())
        return mean - 3 * sigma, mean + 3 * sigma


@audit(429, as_published=True, container="tuple", reason="the question asks for a tuple")
class TwoSigmaInterval:
    """A vector of two or more integers or floats."""

    def cases(rng):
        yield from measurements(rng)

    def also_with_the_standard_library(a):
        mean, sigma = statistics.fmean(a.tolist()), statistics.pstdev(a.tolist())
        return mean - 2 * sigma, mean + 2 * sigma


@audit(431, reason="the question asks for booleans, and the checker passes any numbers")
class BeyondTwoSigma:
    """A vector of integers or floats, none of which lies exactly on an end of the interval."""

    def cases(rng):
        for score in (2.002, -2.002, 1.998, -1.998):
            for middle, sigma in [(rng.uniform(-900, 900), 40), (rng.uniform(-1, 1), 1e-3)]:
                yield with_a_value_at(rng, score, rng.normal(middle, sigma, rng.integers(8, 30)))
        yield rng.permutation(np.r_[rng.integers(-9, 9, 30), 90, 100, -110])
        yield rng.permutation(np.r_[rng.integers(-60, -50, 12), -3])
        yield rng.permutation(50)[:4]
        yield rng.standard_t(3, 150)

    def also_by_squared_deviations(a):
        squares = (a - np.mean(a)) ** 2
        return squares > 4 * squares.mean()

    def mistake_gives_zeros_and_ones(a):
        return np.where(abs(a - a.mean()) > 2 * a.std(), 1, 0)

    def checker(result, expected):
        return same_booleans(result, expected)


@audit(
    432,
    reason="the checker's tolerance is finer than the float32 of the question's own data",
)
class PercentileOfValidData:
    """A float vector or raster, not all negative, and a percentile from 0 to 100."""

    def cases(rng):
        def data(shape, scale):
            values = rng.uniform(0.1, 1, shape) * scale
            cells = rng.permutation(values.size)
            values.flat[cells[:5]] = [-3.40282347e38, -scale / 2, -scale * 1e-6, 0, 0]
            return values

        yield data(12, 10), 0
        yield data(15, 1e6), 100
        yield data(9, 1e-3), int(rng.integers(30, 49))
        yield data(40, 5), float(rng.uniform(80, 99))
        yield data((4, 6), 100), int(rng.integers(51, 80))
        yield data((1, 14), 1), 50
        yield data((5, 9), 3000).astype(np.float32), 5
        yield data((6, 3), 50).astype(np.float32), int(rng.integers(20, 95))
        yield rng.uniform(1, 9, 30), 0.5
        yield rng.permutation([-2.0, rng.uniform(1, 9), -7.5]), 25
        yield rng.integers(-2, 5, 30).astype(float), 70

    def also_by_interpolating_in_float64(DataArray, percentile):
        valid = np.sort(DataArray[DataArray >= 0])
        return np.interp(percentile, np.linspace(0, 100, len(valid)), valid)


@audit(
    422,
    reason="the question's lag moves `b` to the left, and the reference, like `np.correlate`, "
    "moves it to the right; the checker also allows no rounding error beside a zero",
)
class CircularCorrelation:
    """Two real vectors of the same length, which is at least two."""

    def cases(rng):
        for length in (2, 3, 4, 7, rng.integers(8, 20)):
            yield rng.integers(-20, 20, length), rng.integers(-20, 20, length)
        yield rng.normal(size=9), rng.normal(size=9)
        yield rng.integers(1, 9, 6), rng.random(6)
        yield rng.normal(0, 1000, 32), rng.integers(-9, 9, 32)
        yield rng.permutation(5) // 4, rng.permutation(5)
        signal = rng.random(10) / 50
        yield signal, signal.copy()

    def also_by_fourier_transforms(a, b):
        return np.fft.ifft(np.fft.fft(a) * np.fft.fft(b).conj()).real

    def sound_b_moves_to_the_left(a, b):
        return np.array([a @ np.roll(b, -lag) for lag in range(len(b))])

    def mistake_convolves(a, b):
        return np.fft.ifft(np.fft.fft(a) * np.fft.fft(b)).real


@audit(438, as_published=True)
class PearsonCorrelation:
    """A list of counts that are not all equal, and an equally long list of rising distances."""

    def cases(rng):
        def distances(count, step):
            return np.cumsum(rng.integers(1, step, count)).tolist()

        for count in (3, 4, 5, 9, 30):
            yield rng.permutation(60)[:count].tolist(), distances(count, 500)
        yield distances(6, 20)[::-1], distances(6, 100)
        yield distances(7, 10**4), distances(7, 10**3)
        yield [9, 2], distances(2, 100)
        yield rng.permutation([0, 3, 3, 3, 8, 8]).tolist(), np.cumsum(rng.random(6)).tolist()

    def also_by_standard_scores(post, distance):
        x, y = ((np.array(v) - np.mean(v)) / np.std(v) for v in (post, distance))
        return np.mean(x * y)
