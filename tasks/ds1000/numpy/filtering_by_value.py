"""Keeping, dropping and finding the elements of a vector by their values."""

import numpy as np

from arraygym.suites.ds1000.audit import audit


def vectors_and_members(rng):
    yield rng.integers(0, 10, 25), rng.permutation(12)[:4]
    yield rng.integers(-8, 8, 30), rng.integers(-8, 8, 9)
    yield rng.permutation(np.arange(18) % 6), rng.integers(0, 6, 1)
    yield rng.integers(0, 9, 8), rng.integers(10, 20, 3)
    yield rng.integers(2, 6, 7), rng.permutation(9)
    yield np.array([5]), rng.permutation([7, 5, 5, 1])
    yield rng.permutation(np.arange(-6, 7)), np.array([2, -3, 0])
    yield 10**12 + rng.permutation(np.arange(20) % 8), 10**12 + rng.permutation(8)[:3]
    yield rng.permutation(np.arange(-10, 10)) / 4, rng.permutation([0.25, -1.0, 1.5, 2 + 1e-9])
    # With many scattered members NumPy sorts, and only then does `assume_unique` go wrong.
    scattered = rng.integers(-(10**9), 10**9, 70)
    yield rng.choice(scattered[30:], 90), scattered[:50]


@audit(412, as_published=True)
class DropNegatives:
    """A vector of integers or floats in any order, without NaN."""

    def cases(rng):
        yield rng.normal(size=rng.integers(10, 30))
        yield rng.permutation(np.arange(21) % 7 - 3)
        yield rng.permutation(np.r_[rng.normal(size=6), 0, 0, -1e-12, 1e-12, -0.5, 0.5])
        yield rng.permutation(np.r_[rng.normal(0, 1e12, 8), np.inf, -np.inf])
        yield rng.uniform(1, 9, 7)
        yield -rng.uniform(1, 9, 5)
        yield np.zeros(1)
        yield np.sort(rng.normal(size=12))[::-1].copy()
        yield rng.integers(-1000, 1000, 150)

    def also_by_deleting(x):
        return np.delete(x, np.flatnonzero(np.sign(x) == -1))


@audit(413, as_published=True)
class DropRealNumbers:
    """A vector of finite complex numbers, any share of which have no imaginary part."""

    def cases(rng):
        for size in (6, 13, 40):
            yield rng.normal(size=size) + 1j * rng.normal(size=size) * (rng.random(size) < 0.5)
        yield rng.permutation(np.array([2j, -3j, 0, 1 - 2j, 1 - 2j, -4, 5 + 1j, 5 + 1j, 5]))
        yield rng.permutation(rng.uniform(1, 9, 6) + np.array([1e-12j, -1e-12j, 0, 0, 0.5j, -1j]))
        yield rng.normal(0, 1e12, 9) + 1j * rng.permutation(np.arange(9) % 3 - 1)
        yield rng.normal(size=5).astype(complex)
        yield rng.normal(size=7) - 1j * rng.uniform(1, 9, 7)
        yield 1j * rng.uniform(1, 9, 1)

    def also_by_comparing_with_the_conjugate(x):
        return np.compress(x != x.conj(), x)


@audit(441, as_published=True)
class ContainsANumber:
    """A vector of finite integers or floats, and a number that is in it or just misses."""

    def cases(rng):
        even = 2 * rng.permutation(np.arange(1, 20))[: rng.integers(5, 12)]
        floats = rng.normal(size=7)
        yield even, int(even[0])
        yield -even, -int(even[-1])
        yield np.r_[even, even], int(even[2])
        yield even, 0
        yield even, int(even.min()) + 1
        yield even, -int(even[1])
        yield even, int(even[3]) + 0.25
        yield np.r_[even, 0], int(even.max()) + 2
        yield 10**12 + even, 10**12 + int(even[1]) + 1
        yield floats, float(floats[3])
        yield floats, float(floats[3]) + 1e-10
        yield even.astype(float), int(even[1])
        yield np.zeros(1, int), 0

    def also_by_counting(a, number):
        return a.tolist().count(number) > 0


@audit(442, as_published=True)
class DropMembers:
    """Two vectors of integers or finite floats, in any order and with any repeats."""

    def cases(rng):
        yield from vectors_and_members(rng)

    def also_by_comparing_all_pairs(A, B):
        return A[np.not_equal.outer(A, B).all(axis=1)]


@audit(443, as_published=True)
class KeepMembers:
    """Two vectors of integers or finite floats, in any order and with any repeats."""

    def cases(rng):
        yield from vectors_and_members(rng)

    def also_by_comparing_all_pairs(A, B):
        return A[np.equal.outer(A, B).any(axis=1)]


@audit(444, as_published=True)
class KeepInsideTwoIntervals:
    """A vector of integers or finite floats in any order, and three rising bounds."""

    def cases(rng):
        for start in (0, -30, -5, 10**12):
            bounds = start + np.cumsum(rng.integers(2, 7, 3))
            around = np.r_[bounds - 1, bounds, bounds + 1, start + rng.integers(-3, 22, 12)]
            yield rng.permutation(around), bounds
        for bounds in (np.sort(rng.normal(size=3)), np.cumsum(rng.integers(1, 4, 3))):
            around = np.r_[bounds - 1e-9, bounds, bounds + 1e-9, rng.normal(bounds[1], 2, 10)]
            yield rng.permutation(around), bounds
        yield rng.permutation(12), np.array([1.5, 4.5, 9.25])
        yield rng.integers(0, 9, 10), np.array([3, 4, 5])
        yield rng.integers(0, 9, 10), np.array([-1, 20, 30])
        yield np.array([7]), np.array([0, 3, 9])

    def also_by_leaving_out_the_bounds(A, B):
        return A[(B.min() <= A) & (B.max() >= A) & ~np.isin(A, B)]
