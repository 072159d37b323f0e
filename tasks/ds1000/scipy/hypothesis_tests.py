"""Kolmogorov-Smirnov, Anderson-Darling and rank-sum tests, and the decisions that they lead to."""

import numpy as np
from scipy import special, stats

from arraygym.suites.ds1000.audit import audit


@audit(714, reason="the checker rejects the asymptotic p-value, which the question leaves open")
class TwoSampleTest:
    """Two arrays of any lengths, which may differ in location or in spread."""

    def cases(rng):
        for shift, spread in [(0, 1), (1, 1), (-1, 1), (0, 4), (0.3, 0.3), (-2, 2), (2, 1), (0, 1)]:
            yield (
                rng.normal(size=rng.integers(8, 30)),
                rng.normal(shift, spread, rng.integers(8, 30)),
            )

    def also_from_the_ranks(x, y):
        ranks = stats.rankdata(np.concatenate([x, y]))
        statistic, p_value = stats.kstest(ranks[: len(x)], ranks[len(x) :])
        return statistic, p_value

    def sound_asymptotic(x, y):
        statistic, p_value = stats.ks_2samp(x, y, method="asymp")
        return statistic, p_value


@audit(715)
class TwoSampleDecision:
    """Two arrays of any lengths, and a level that lies clearly above or below their p-value."""

    def cases(rng):
        kinds = [(0.5, 1, 0.002, 0.006), (0, 2.2, 0.002, 0.006), (-0.4, 1, 0.03, 0.1)]
        for shift, spread, low, high in [*kinds, (0, 0.55, 0.03, 0.1)]:
            while True:
                x, y = rng.normal(size=90), rng.normal(shift, spread, rng.integers(70, 120))
                if low < (p := stats.ks_2samp(x, y).pvalue) < high:
                    break
            yield x, y, round(float(p) * 1.5, 4)
            yield y, x, round(float(p) * 0.65, 4)

    def also_through_kstest(x, y, alpha):
        return bool(stats.kstest(x, y).pvalue < alpha)

    def mistake_compares_the_means(x, y, alpha):
        return stats.ttest_ind(x, y).pvalue < alpha


def poisson_times(rng):
    """As in the question, the last time is the first one beyond the end."""
    for rate, T in [(1, 10), (2, 6.5), (0.1, 90), (5, 2), (0.5, 30), (20, 0.6), (3, 8), (1, 25)]:
        times = rng.exponential(1 / rate, 100).cumsum()
        yield float(rate), float(T), times[: np.searchsorted(times, T) + 1].tolist()


@audit(728, 729)
class UniformityTest:
    """A rate, a length of time, and the list of times that the question's simulation gives."""

    def cases(rng):
        yield from poisson_times(rng)

    def also_from_the_definition(times, T):
        shares, steps = np.minimum(np.divide(times, T), 1), np.linspace(0, 1, len(times) + 1)
        distance = max(np.max(steps[1:] - shares), np.max(shares - steps[:-1]))
        return distance, stats.kstwo.sf(distance, len(times))

    def mistake_ends_at_the_last_time(times):
        return stats.kstest(times, "uniform", (0, max(times)))


def nearly_uniform(rng):
    """Rising numbers between 0 and 1, whose p-values lie on both sides of 0.05, near and far."""
    targets = [0.7, 0.001, 0.056, 0.044, 0.056, 0.044, 0.3, 0.02]
    for p, side in zip(targets, [1, 1, 1, 1, -1, -1, -1, -1], strict=True):
        size = int(rng.integers(40, 50))
        # Stephens's approximation of the statistic that has this p-value.
        distance = np.sqrt(-np.log(p / 2) / 2) / (np.sqrt(size) + 0.12 + 0.11 / np.sqrt(size))
        even = (np.arange(size) + 0.5) / size
        yield even + side * (distance - 0.5 / size) * np.sin(np.pi * even)


@audit(730, reason="the answer is True on every published case")
class UniformityDecision:
    """A rate, a length of time, and a list of rising times, which need not be uniform."""

    def cases(rng):
        for shares in nearly_uniform(rng):
            T = float(rng.choice([5, 20, 300, 1000]))
            yield len(shares) / T, T, (T * shares).tolist()
        yield 2.0, 40.0, np.sort(rng.uniform(0, 26, 50)).tolist()

    def also_by_rescaling(times, T):
        return bool(stats.kstest(np.divide(times, T), "uniform").pvalue > 0.05)

    def mistake_ends_at_the_last_time(times):
        return stats.kstest(times, "uniform", (0, max(times))).pvalue > 0.05


def samples_of_the_density(rng):
    """Under the question's density, the cube root is normal."""
    for shares in nearly_uniform(rng):
        start, end = float(rng.uniform(0.5, 4)), float(rng.uniform(12, 30))
        a, m, d = rng.uniform([0.2, 1.4, 0.3], [4, 2.4, 0.7]).tolist()
        low, high = special.ndtr((np.cbrt([start, end]) - m) / d)
        sample = (m + d * special.ndtri(low + (high - low) * shares)) ** 3
        yield start, end, a, m, d, rng.permutation(sample).tolist()


CONFINED = "The distribution is confined to the range from `range_start` to `range_end`."


@audit(
    808,
    atol=2e-3,
    note=CONFINED,
    reason="the checker demands more digits than an integral over a fine grid gives",
)
class FitToADensity:
    """A positive range, the density's positive parameters, and a list of values in the range."""

    def cases(rng):
        yield from samples_of_the_density(rng)

    def also_in_closed_form(range_start, range_end, estimated_m, estimated_d, sample_data):
        limits = (np.cbrt([range_start, range_end]) - estimated_m) / estimated_d
        return stats.kstest(np.cbrt(sample_data), "truncnorm", (*limits, estimated_m, estimated_d))


@audit(809, note=CONFINED)
class DecisionOnADensity:
    """A positive range, the density's positive parameters, and a list of values in the range."""

    def cases(rng):
        yield from samples_of_the_density(rng)

    def also_in_closed_form(range_start, range_end, estimated_m, estimated_d, sample_data):
        limits = (np.cbrt([range_start, range_end]) - estimated_m) / estimated_d
        test = stats.kstest(np.cbrt(sample_data), "truncnorm", (*limits, estimated_m, estimated_d))
        return test.pvalue < 0.05


@audit(753, atol=1e-5)
class FourSampleTest:
    """Four lists of any lengths, with or without ties."""

    def cases(rng):
        for spread in [0, 0.3, 0.6, 1.5]:
            for decimals in [0, 3]:
                samples = [rng.normal(40 + spread * i, 2, rng.integers(5, 13)) for i in range(4)]
                yield tuple(sample.round(decimals).tolist() for sample in samples)

    def also_from_the_ranks(x1, x2, x3, x4):
        pooled = np.sort(np.concatenate([x1, x2, x3, x4]))
        test = stats.anderson_ksamp([np.searchsorted(pooled, x) for x in (x1, x2, x3, x4)])
        statistic, critical_values, significance_level = test
        return statistic, critical_values, significance_level


@audit(754, note="`True` means that the test finds no difference.")
class SamePopulation:
    """Two lists of any lengths, whose p-value lies clearly above or below 5%."""

    def cases(rng):
        for shift, spread in [(0.9, 1), (0, 4)]:
            wanted = [(0.12, 1), (0.055, 0.075), (0.035, 0.045), (0, 0.02)]
            while wanted:
                x1, x2 = rng.normal(size=14), rng.normal(shift, spread, rng.integers(10, 15))
                p = stats.anderson_ksamp([x1, x2]).pvalue
                if found := [(low, high) for low, high in wanted if low < p < high]:
                    wanted.remove(found[0])
                    yield x1.tolist(), x2.tolist()

    def also_by_the_p_value(x1, x2):
        return stats.anderson_ksamp([x1, x2]).pvalue > 0.05

    def mistake_takes_the_level_of_ten_percent(x1, x2):
        return stats.anderson_ksamp([x1, x2]).pvalue > 0.1


@audit(759, 760)
class RankSumPValue:
    """Two arrays of any lengths, with or without ties."""

    def cases(rng):
        for shift in [-2, -0.5, 0, 3]:
            yield rng.normal(size=rng.integers(4, 13)), rng.normal(shift, 1, rng.integers(4, 13))
            yield rng.integers(60, 70, 12), rng.integers(60, 70, 9) + int(2 * shift)

    def also_from_the_definition(pre_course_scores, during_course_scores):
        n, m = len(pre_course_scores), len(during_course_scores)
        lead = np.sign(np.subtract.outer(pre_course_scores, during_course_scores)).sum() / 2
        return 2 * special.ndtr(-abs(lead) / np.sqrt(n * m * (n + m + 1) / 12))

    def mistake_runs_mann_whitney(pre_course_scores, during_course_scores):
        return stats.mannwhitneyu(pre_course_scores, during_course_scores).pvalue
