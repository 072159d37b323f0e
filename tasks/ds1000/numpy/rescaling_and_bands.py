"""Mapping an array's values: onto the range from 0 to 1, or by the band in which they lie."""

import numpy as np

from arraygym.suites.ds1000.audit import audit


def uneven_arrays(rng, shapes):
    """No two values of an array are equal, so no part of it has a range of zero."""
    scales = [(1, 0), (1, -500), (1e-6, 0), (1e6, 0), (1, 500), (1, 0)]
    for shape, (scale, offset) in zip(shapes, scales, strict=True):
        yield rng.normal(offset, scale, shape)
    for shape in shapes[:2]:
        yield rng.choice(200, shape, replace=False) - 80


@audit(486, as_published=True)
class RescaleTheWhole:
    """A matrix of finite integers or floats, not all equal."""

    def cases(rng):
        yield from uneven_arrays(rng, [(2, 5), (4, 3), (3, 3), (1, 6), (5, 1), (7, 8)])

    def also_by_the_formula(a):
        return (a - a.min()) / np.ptp(a)


@audit(487, as_published=True)
class RescaleEachRow:
    """A matrix of finite integers or floats, in which no row is constant."""

    def cases(rng):
        yield from uneven_arrays(rng, [(2, 5), (6, 3), (4, 4), (1, 6), (5, 2), (7, 8)])

    def also_by_the_formula(arr):
        return np.array([(row - row.min()) / np.ptp(row) for row in arr])


@audit(
    488,
    reason="the reference truncates its result where the array holds integers",
    as_published=True,
)
class RescaleEachMatrix:
    """A stack of matrices of finite integers or floats, none of them constant."""

    def cases(rng):
        yield from uneven_arrays(
            rng, [(3, 2, 4), (2, 4, 3), (3, 3, 3), (1, 2, 5), (4, 1, 3), (2, 5, 1)]
        )

    def reference(a):
        low = a.min(axis=(1, 2), keepdims=True)
        return (a - low) / (a.max(axis=(1, 2), keepdims=True) - low)

    def also_by_interpolating(a):
        return np.array([np.interp(part, [part.min(), part.max()], [0, 1]) for part in a])

    def mistake_keeps_an_integer_dtype(a):
        return np.array([(part - part.min()) / np.ptp(part) for part in a], dtype=a.dtype)


def around(low, high, step):
    """The bounds, their neighbours, and values that adding five would carry across one."""
    return [low - step, low, low + step, high - step, high, high + step, low - 3, high - 3, 0, 30]


@audit(489, as_published=True)
class FixedBands:
    """A matrix of finite integers or floats, with values on and beside both bounds."""

    def cases(rng):
        for shape in [(1, 1), (1, 9), (8, 1), (6, 7)]:
            yield rng.uniform(-25, 25, shape)
        yield rng.normal(0, 1000, (3, 4))
        yield rng.integers(-30, 40, (5, 5))
        for step in [1, 0.5, 1e-9]:
            yield rng.permutation(around(-10, 15, step)).reshape(2, 5)

    def also_by_selecting(arr):
        return np.select([arr >= 15, arr >= -10], [30, arr + 5])


@audit(490, as_published=True)
class BandsForEachRow:
    """A matrix of finite numbers, and lists of a lower and a higher bound for each of its rows."""

    def cases(rng):
        for rows, columns in [(1, 9), (7, 1), (4, 4), (3, 20)]:
            n1 = rng.uniform(-15, 5, rows)
            n2 = n1 + rng.uniform(1, 15, rows)
            yield rng.uniform(-25, 25, (rows, columns)), n1.tolist(), n2.tolist()
        for step, rows in [(1, 4), (0.5, 3), (1e-9, 5), (1, 10)]:
            # The replacements 0 and 30 fall below, inside and above a row's band.
            n1 = rng.permutation(np.resize([-40, -8, 22, 40], rows) + rng.integers(0, 5, rows))
            n2 = n1 + rng.integers(10, 20, rows)
            arr = [rng.permutation(around(*band, step)) for band in zip(n1, n2, strict=True)]
            yield np.array(arr), n1.tolist(), n2.tolist()

    def also_by_selecting(arr, n1, n2):
        return np.select([n2 <= arr.T, n1 <= arr.T], [30, arr.T + 5]).T
