"""Probabilities, quantiles and moments of named distributions, and the kurtosis of a sample."""

import statistics

import numpy as np
from scipy import special, stats

from arraygym.suites.ds1000.audit import audit


def scores(rng):
    for size in [1, 2, 3, 5, 6, 8, 12]:
        yield rng.normal(0, 2, size).round(2)
    yield rng.permutation([-4, -1, 0, 0, 1, 3, 5])


@audit(717)
class LeftTails:
    """An array of one or more z-scores of either sign, in any order."""

    def cases(rng):
        yield from scores(rng)

    def also_by_the_error_function(z_scores):
        return special.erfc(-z_scores / np.sqrt(2)) / 2


@audit(718)
class LeftTailsOfAnyNormal:
    """A list of z-scores, and the mean and positive deviation that they were made with."""

    def cases(rng):
        for z_scores in scores(rng):
            yield z_scores.tolist(), int(rng.integers(-9, 10)), float(rng.uniform(0.5, 6))

    def also_from_the_original_values(z_scores, mu, sigma):
        return [statistics.NormalDist(mu, sigma).cdf(mu + sigma * z) for z in z_scores]

    def mistake_standardises_again(z_scores, mu, sigma):
        return stats.norm.cdf(z_scores, mu, sigma)


@audit(719)
class ScoresFromLeftTails:
    """A list of one or more probabilities strictly between 0 and 1, in any order."""

    def cases(rng):
        for size in [1, 2, 3, 5, 6, 8, 12]:
            yield rng.uniform(0.001, 0.999, size).tolist()
        yield rng.permutation([1e-6, 0.025, 0.5, 0.5, 0.975, 0.9999]).tolist()

    def also_by_the_standard_library(p_values):
        return list(map(statistics.NormalDist().inv_cdf, p_values))


def lognormal_parameters(rng):
    for mu in [-2, -0.5, 0, 0.4, 1, 2, 3, 5]:
        yield mu * float(rng.uniform(0.8, 1.2)), float(rng.uniform(0.2, 2.5))


@audit(720, note="The 0.7434 in the question is not the right value for its parameters.")
class LognormalProbability:
    """A positive position, and the mean and the positive deviation of the logarithm."""

    def cases(rng):
        for mu, stddev in lognormal_parameters(rng):
            yield float(np.exp(mu + stddev * rng.uniform(-2, 2))), mu, stddev

    def also_through_the_logarithm(x, mu, stddev):
        return special.ndtr((np.log(x) - mu) / stddev)

    def mistake_exchanges_the_parameters(x, mu, stddev):
        return stats.lognorm.cdf(x, mu, scale=np.exp(stddev))


@audit(721)
class LognormalMeanAndMedian:
    """The mean and the positive deviation of the logarithm."""

    def cases(rng):
        yield from lognormal_parameters(rng)

    def also_from_the_distribution(mu, stddev):
        expected_value = stats.lognorm.mean(stddev, scale=np.exp(mu))
        median = stats.lognorm.median(stddev, scale=np.exp(mu))
        return expected_value, median


def uneven_samples(rng):
    for size in [3, 4, 7, 12]:
        yield rng.normal(rng.uniform(-20, 20), rng.uniform(0.1, 9), size)
        yield rng.permutation(np.append(rng.integers(-3, 4, size), 15.0))


@audit(761)
class PearsonKurtosis:
    """An array of finite floats that are not all equal."""

    def cases(rng):
        yield from uneven_samples(rng)

    def also_by_scipy(a):
        return stats.kurtosis(a, fisher=False)


@audit(762)
class FisherKurtosis:
    """An array of finite floats that are not all equal."""

    def cases(rng):
        yield from uneven_samples(rng)

    def also_from_the_moments(a):
        return np.mean((a - a.mean()) ** 4) / a.var() ** 2 - 3

    def mistake_corrects_the_bias(a):
        return stats.kurtosis(a, bias=False)


@audit(776)
class BinomialTable:
    """A whole `N` from 1, also beyond where factorials overflow, and 0 < `p` < 1."""

    def cases(rng):
        for N in [1, 2, 3, 5, 8, 12, 25, 175]:
            yield N, float(rng.uniform(0.05, 0.95))

    def also_by_the_formula(N, p):
        i, j = np.indices((N + 1, N + 1))
        return special.comb(i, j) * p**j * (1 - p) ** (i - j)
