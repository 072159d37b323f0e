"""Cutting a time series into bins of one length, and reducing each.

The questions print their means to two decimals, so those keep the published tolerance of 0.01.
"""

import numpy as np

from arraygym.suites.ds1000.audit import audit


def series_and_bin_sizes(rng, tables=False):
    def shape(rows, bins, size, left_over):
        return (rows,) * tables + (bins * size + left_over,)

    some = int(rng.integers(3, 7))
    yield rng.integers(-50, 50, shape(2, some, 2, 0)), 2
    yield rng.integers(0, 100, shape(3, some, 3, 2)), 3
    yield rng.integers(-99, -1, shape(4, 2, 5, 1)), 5
    yield rng.integers(-50, 50, shape(3, some, 1, 0)), 1
    yield rng.integers(-50, 50, shape(2, 1, some, 0)), some
    yield rng.integers(10**8, 10**9, shape(2, 3, 4, 0)), 4
    yield rng.normal(0, 30, shape(1, 4, some, some - 1)), some
    yield rng.normal(0, 30, shape(5, 1, 7, 3)), 7
    yield rng.random(shape(4, 4, 4, 2)), 4
    yield rng.normal(0, 1000, shape(2, some, 12, 5)), 12


@audit(414, as_published=True)
class MeansOfBins:
    """A series of integers or floats, and a bin size from 1 to its length."""

    def cases(rng):
        yield from series_and_bin_sizes(rng)

    def also_by_a_moving_average(data, bin_size):
        return np.convolve(data, np.ones(bin_size), "valid")[::bin_size] / bin_size


@audit(415, reason="the checker passes maxima that are off by up to 0.01")
class MaximaOfBins:
    """A series of integers or floats, and a bin size from 1 to its length."""

    def cases(rng):
        yield from series_and_bin_sizes(rng)

    def also_bin_by_bin(data, bin_size):
        return [max(data[end - bin_size : end]) for end in range(bin_size, len(data) + 1, bin_size)]

    def mistake_rounds_the_maxima(data, bin_size):
        windows = np.lib.stride_tricks.sliding_window_view(data, bin_size)
        return windows[::bin_size].max(axis=1).round(2)


@audit(416, as_published=True)
class MeansOfBinsInRows:
    """One series in each of one or more rows, and a bin size from 1 to their length."""

    def cases(rng):
        yield from series_and_bin_sizes(rng, tables=True)

    def also_by_a_moving_average(data, bin_size):
        return [np.convolve(row, np.ones(bin_size), "valid")[::bin_size] / bin_size for row in data]


@audit(417, as_published=True)
class MeansOfBinsLastFirst:
    """A series of integers or floats, and a bin size from 1 to its length."""

    def cases(rng):
        yield from series_and_bin_sizes(rng)

    def also_by_a_moving_average(data, bin_size):
        return np.convolve(data, np.ones(bin_size), "valid")[::-bin_size] / bin_size


@audit(418, as_published=True)
class MeansOfBinsInRowsLastFirst:
    """One series in each of one or more rows, and a bin size from 1 to their length."""

    def cases(rng):
        yield from series_and_bin_sizes(rng, tables=True)

    def also_by_a_moving_average(data, bin_size):
        weights = np.ones(bin_size) / bin_size
        return [np.convolve(row, weights, "valid")[::-bin_size] for row in data]


@audit(419, as_published=True)
class MeansOfBinsAlignedToTheEnd:
    """One series in each of one or more rows, and a bin size from 1 to their length."""

    def cases(rng):
        yield from series_and_bin_sizes(rng, tables=True)

    def also_by_summing_segments(data, bin_size):
        length = data.shape[1]
        starts = np.arange(length % bin_size, length, bin_size)
        return np.add.reduceat(data, starts, axis=1) / bin_size
