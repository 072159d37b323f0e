"""Two-sample t-tests, and a sample's empirical distribution function."""

import numpy as np
import scipy.special
import scipy.stats

from arraygym.suites.ds1000.audit import audit

EITHER_TEST = "the question does not choose between Student's test and Welch's"


def two_samples(rng):
    """The means lie about a standard error apart, so that no p-value is lost in the tolerance."""
    sizes = [(2, 5), (7, 3), (12, 30), (45, 8), (6, 5), (20, 90), rng.permutation(20)[:2] + 4]
    for i, (n, m) in enumerate(sizes):
        a, b = rng.normal(0, rng.uniform(0.5, 5), n), rng.normal(0, rng.uniform(0.5, 5), m)
        error = np.sqrt(a.var(ddof=1) / n + b.var(ddof=1) / m)
        b += a.mean() - b.mean() + (-1) ** i * rng.uniform(0.5, 2.5) * error
        scale, shift = [(1, 0), (1e-6, 0), (1e4, -1e6)][i % 3]
        yield a * scale + shift, b * scale + shift
    yield rng.permutation([0, 20, *rng.integers(0, 20, 7)]), rng.integers(3, 25, 14)
    yield rng.permutation([0.0, 0.0, 1.5, *rng.normal(size=8)]), rng.normal(0.5, 2, 6)


def samples_of_grades(rng):
    """Each length is a power of two, so that every share of a sample is an exact float."""
    yield rng.permutation(8) * 7.5 + rng.integers(20, 40)
    yield rng.permutation([40, 100, *rng.integers(41, 100, 30)])
    yield rng.permutation(np.repeat(np.sort(rng.uniform(50, 100, 5)), [3, 1, 6, 2, 4]))
    yield rng.normal(-5, 20, 16)
    yield rng.permutation(8) + 10.0**9
    yield rng.normal(size=4) * 1e-10
    yield rng.permutation([-3, 3, *rng.integers(-2, 3, 14)])
    yield rng.uniform(0, 100, 128)


@audit(350, reason=EITHER_TEST, as_published=True)
class TTest:
    """Two finite samples that differ in size, each of two or more values, and not both constant."""

    def cases(rng):
        yield from two_samples(rng)

    def also_from_the_formula(a, b):
        first, second = a.var(ddof=1) / len(a), b.var(ddof=1) / len(b)
        freedom = (first + second) ** 2 / (first**2 / (len(a) - 1) + second**2 / (len(b) - 1))
        t = abs(a.mean() - b.mean()) / np.sqrt(first + second)
        return 2 * scipy.special.stdtr(freedom, -t)

    def sound_pooled_variance(a, b):
        return scipy.stats.ttest_ind(a, b).pvalue


@audit(351, reason=EITHER_TEST, as_published=True)
class TTestWithoutNan:
    """Two samples that differ in size, each of two or more finite values and any number of NaN."""

    def cases(rng):
        gaps = [(1, 0), (0, 2), (3, 5), (0, 0), (4, 1), (9, 2), (30, 0), (0, 1), (2, 2)]
        for (a, b), (first, second) in zip(two_samples(rng), gaps, strict=True):
            yield (
                rng.permutation([*a, *[np.nan] * first]),
                rng.permutation([*b, *[np.nan] * second]),
            )

    def also_from_the_formula(a, b):
        n, m = np.isfinite(a).sum(), np.isfinite(b).sum()
        first, second = np.nanvar(a, ddof=1) / n, np.nanvar(b, ddof=1) / m
        freedom = (first + second) ** 2 / (first**2 / (n - 1) + second**2 / (m - 1))
        t = abs(np.nanmean(a) - np.nanmean(b)) / np.sqrt(first + second)
        return 2 * scipy.special.stdtr(freedom, -t)

    def sound_pooled_variance(a, b):
        return scipy.stats.ttest_ind(a[~np.isnan(a)], b[~np.isnan(b)]).pvalue


@audit(352, reason=EITHER_TEST, as_published=True)
class TTestFromSummaries:
    """The mean, the positive sample variance and the size, two or more, of each of two samples."""

    def cases(rng):
        for samples in [*two_samples(rng), rng.normal(size=(2, 10))]:
            a, b = ((float(x.mean()), float(x.var(ddof=1)), len(x)) for x in samples)
            yield *a, *b

    def also_from_the_formula(amean, avar, anobs, bmean, bvar, bnobs):
        first, second = avar / anobs, bvar / bnobs
        freedom = (first + second) ** 2 / (first**2 / (anobs - 1) + second**2 / (bnobs - 1))
        return 2 * scipy.special.stdtr(freedom, -abs(amean - bmean) / np.sqrt(first + second))

    def sound_pooled_variance(amean, avar, anobs, bmean, bvar, bnobs):
        test = scipy.stats.ttest_ind_from_stats(amean, avar**0.5, anobs, bmean, bvar**0.5, bnobs)
        return test.pvalue


@audit(373, reason="the reference gives equal grades different values", as_published=True)
class EcdfOfTheSample:
    """A 1-D array of one or more finite integers or floats, with or without ties."""

    def cases(rng):
        yield from samples_of_grades(rng)
        yield rng.uniform(0, 100, 1)
        yield np.full(rng.integers(3, 8), 75.0)

    def reference(grades):
        ordered = np.sort(grades)
        return np.searchsorted(ordered, ordered, side="right") / len(grades)

    def also_by_comparing_all_pairs(grades):
        return np.sort((grades <= grades[:, None]).mean(axis=1))

    def mistake_ignores_ties(grades):
        return np.arange(1, len(grades) + 1) / len(grades)


@audit(374, as_published=True)
class EcdfAtPoints:
    """A 1-D array of finite numbers, and points in any order: on, between and outside them."""

    def cases(rng):
        for grades in samples_of_grades(rng):
            levels = np.unique(grades)
            span, between = np.ptp(levels), (levels[1:] + levels[:-1]) / 2
            points = [levels[0] - span, levels[-1] + span, *levels[[0, 1, -2, -1, 1]]]
            yield grades, rng.permutation([*points, *between[[0, -1]], *rng.choice(between, 2)])
        yield rng.uniform(0, 100, 11), rng.integers(30, 70, 1)
        yield np.array([70.0]), rng.permutation([69, 70, 71])

    def also_by_comparing_all_pairs(grades, eval):
        return (grades <= eval[:, None]).mean(axis=1)


@audit(
    375,
    reason="the reference lets the ECDF equal the threshold inside the interval",
    as_published=True,
)
class IntervalBelowThreshold:
    """A 1-D array of finite numbers, and a threshold above the ECDF's first step and at most 1."""

    def cases(rng):
        for i, grades in enumerate(samples_of_grades(rng)):
            steps = np.unique(grades, return_counts=True)[1].cumsum() / len(grades)
            step = float(rng.choice(steps[1:-1]))
            yield grades, step if i % 2 else step - 0.4 / len(grades)
            if i < 3:
                yield grades[::-1].copy(), [1.0, float(steps[0]) + 0.001, 0.999][i]
        yield rng.uniform(0, 100, 11), float(rng.integers(2, 10) + 0.2) / 11
        yield rng.uniform(0, 100, 2), 0.75

    def reference(grades, threshold):
        ordered = np.sort(grades)
        shares = np.searchsorted(ordered, ordered, side="right") / len(grades)
        low, high = ordered[0], ordered[np.argmax(shares >= threshold)]
        return low, high

    def also_from_the_definition(grades, threshold):
        low = min(grades)
        high = min(grade for grade in grades if np.mean(grades <= grade) >= threshold)
        return low, high

    def mistake_allows_the_threshold_itself(grades, threshold):
        ordered = np.sort(grades)
        shares = np.arange(1, len(grades) + 1) / len(grades)
        low, high = ordered[0], ordered[np.argmax(shares > threshold)]
        return low, high
