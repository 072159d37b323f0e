"""Random bits and log-uniform samples.

Each bound in a checker is passed by an honest draw in all but about one of ten million cases.
"""

import numpy as np

from arraygym.suites.ds1000.audit import audit

NEAR_ENOUGH = "the checker accepts an evenly spaced grid, and distributions that are only near"


def ranges_of_logarithms(rng):
    yield 0, int(rng.integers(2, 6)), 2000
    yield int(rng.integers(-9, -4)), -2, 1000
    yield rng.uniform(-12, -8), rng.uniform(8, 20), 3000
    yield rng.uniform(1, 2), rng.uniform(3, 4), 2500
    yield rng.uniform(5, 5.1), rng.uniform(5.2, 5.3), 1000
    for n in [2, 7, int(rng.integers(20, 99))]:
        low = rng.uniform(-5, 5)
        yield low, low + rng.uniform(0.5, 4), n


def is_log_uniform(result, low, high, n):
    """`low` and `high` bound the sample's logarithms."""
    sample = np.asarray(result, dtype=float)
    assert sample.shape == (n,), f"shape {sample.shape}, expected {(n,)}"
    assert (sample > 0).all(), "values that are not positive"
    shares = np.sort(np.log(sample) - low) / (high - low)
    assert shares[0] > -1e-5 and shares[-1] < 1 + 1e-5, "values outside the range"
    distance = np.abs(shares - (np.arange(n) + 0.5) / n).max() + 0.5 / n
    # The bound is Dvoretzky, Kiefer and Wolfowitz's, which holds for a sample of any size.
    assert distance <= 2.9 / n**0.5, f"another distribution (KS distance {distance:.3f})"
    gaps = np.diff(shares)
    assert n < 1000 or gaps.std() > gaps.mean() / 2, "the values are evenly spaced, not drawn"
    return True


@audit(376, reason="the checker accepts unshuffled and other values, and rejects many honest draws")
class RandomBits:
    """A positive size, and a share of ones from 0 to 1, which holds exactly or on average."""

    def cases(rng):
        yield 20000, rng.uniform(0.23, 0.27)
        yield int(rng.integers(2000, 3000)), 0.5
        yield int(rng.integers(2000, 3000)), rng.uniform(0.6, 0.8)
        yield 4000, rng.uniform(0.01, 0.03)
        yield int(rng.integers(200, 300)), 0.0
        yield int(rng.integers(200, 300)), 1.0
        for size in [1, 7, int(rng.integers(20, 99))]:
            yield size, rng.uniform(0.1, 0.9)

    def checker(result, expected, size, one_ratio):
        bits = np.asarray(result)
        assert bits.shape == (size,), f"shape {bits.shape}, expected {(size,)}"
        assert np.isin(bits, [0, 1]).all(), "values other than 0 and 1"
        bits, variance = bits.astype(float), size * one_ratio * (1 - one_ratio)
        share = bits.mean()
        # The bound is Bernstein's, which also holds where ones or zeros are few.
        allowed = 5.6 + (32 + 34 * variance) ** 0.5 if variance else 0
        assert abs(share - one_ratio) * size <= allowed, (
            f"{share:.3f} are ones, expected {one_ratio:.3f}"
        )
        if variance >= 200:
            changes = np.count_nonzero(np.diff(bits))
            runs = abs(changes - 2 * size * share * (1 - share)) <= 7 * variance**0.5
            # A trend or a repeating pattern puts its power into a few frequencies.
            power = np.abs(np.fft.rfft(bits - share)).max() ** 2
            assert runs and power <= 45 * variance, "the order is not random"
        return True

    def also_by_independent_draws(one_ratio, size):
        return (np.random.random(size) < one_ratio).astype(int)

    def mistake_leaves_the_ones_in_front(one_ratio, size):
        return np.sort(np.random.binomial(1, one_ratio, size))[::-1]

    def mistake_repeats_one_block(one_ratio, size):
        return np.resize(np.random.permutation(100) < round(100 * one_ratio), size).astype(int)


@audit(395, 397, reason=NEAR_ENOUGH)
class LogUniform:
    """Two positive bounds, integer or float, the lower first, and a count of two or more."""

    def cases(rng):
        for low, high, n in ranges_of_logarithms(rng):
            yield float(np.exp(low)), float(np.exp(high)), n
        yield int(rng.integers(2, 9)), 1000, 1500

    def checker(result, expected, min, max, n):
        return is_log_uniform(result, np.log(min), np.log(max), n)

    def also_as_a_random_power(min, max, n):
        return min * (max / min) ** np.random.random(n)

    def mistake_spaces_the_values_evenly(min, max, n):
        return np.random.permutation(np.geomspace(min, max, n))


@audit(396, reason=NEAR_ENOUGH)
class LogUniformFromLogarithms:
    """The natural logarithms of two bounds, the lower first, and a count of two or more."""

    def cases(rng):
        yield from ranges_of_logarithms(rng)

    def checker(result, expected, min, max, n):
        return is_log_uniform(result, min, max, n)

    def also_from_uniform_draws(min, max, n):
        return np.exp(np.random.uniform(min, max, n))

    def mistake_spaces_the_values_evenly(min, max, n):
        return np.random.permutation(np.exp(np.linspace(min, max, n)))
