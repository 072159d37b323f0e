"""Short questions on a series: running totals, differences, gaps, smoothing and spectra."""

import itertools

import numpy as np

from arraygym.suites.authoring import task

from ..number_cases import ARRAY_NAMES, PAIR_NAMES, arrays, direction, extremes, factors


def with_nan(rng):
    for series in arrays(rng, least=2):
        places = rng.choice(len(series), max(1, len(series) // 3), replace=False)
        yield np.where(np.isin(np.arange(len(series)), places), np.nan, series)


def extremes_with_nan(rng):
    large, small, whole = extremes(rng)
    yield np.r_[np.nan, large]
    yield np.r_[small, np.nan, np.nan]
    yield whole.astype(float)


@task(category="reductions", difficulty=0, train_only=True)
class RunningTotalOfValues:
    knobs = {"axis": [0, None, 1, None]}
    names = ARRAY_NAMES

    def ask(axis):
        return [
            f"How do I get the cumulative sum of `a`{direction(axis)}?",
            f"I want the running total of the numbers in `a`{direction(axis)}.",
        ]

    def example():
        return np.array([[3, 1, 4], [2, 7, 5]])

    def cases(rng, axis):
        yield from arrays(rng, 1 if axis is None else 2, low=-3)

    def stress(rng, axis):
        yield from extremes(rng, 1 if axis is None else 2)

    def reference(a, axis):
        return np.cumsum(a) if axis is None else np.cumsum(a, axis=axis)

    def also_with_a_triangle(a, axis):
        return a @ np.tri(a.shape[1]).T if axis else np.tri(len(a)) @ a

    def mistake_gives_only_the_total(a, axis):
        return np.sum(a, axis=axis)


@task(category="reductions", difficulty=0, train_only=True)
class RunningProductOfValues:
    knobs = {"axis": [0, None, 1, None]}
    names = ARRAY_NAMES

    def ask(axis):
        return [
            f"How do I get the cumulative product of `a`{direction(axis)}?",
            f"I want the running product of the numbers in `a`{direction(axis)}.",
        ]

    def example():
        return np.array([[3, 1, 4], [2, 6, 5]])

    def cases(rng, axis):
        yield from arrays(rng, 1 if axis is None else 2, low=1, high=6)

    def stress(rng, axis):
        yield from factors(rng, 1 if axis is None else 2)

    def reference(a, axis):
        return np.cumprod(a) if axis is None else np.cumprod(a, axis=axis)

    def also_one_by_one(a, axis):
        products = np.array(list(itertools.accumulate(a.T if axis else a, np.multiply)))
        return products.T if axis else products

    def mistake_gives_only_the_product(a, axis):
        return np.prod(a, axis=axis)


@task(category="reductions", difficulty=0, train_only=True)
class RunningExtremeOfValues:
    knobs = {"largest": [False, True], "axis": [0, None, 1, None]}
    names = ARRAY_NAMES

    def ask(largest, axis):
        noun, adjective = ("maximum", "largest") if largest else ("minimum", "smallest")
        return [
            f"How do I get the running {noun} of `a`{direction(axis)}?",
            f"At each position of `a`, I want the {adjective} value so far{direction(axis)}.",
        ]

    def example():
        return np.array([[3, 1, 4], [2, 7, 5]])

    def cases(rng, axis):
        yield from arrays(rng, 1 if axis is None else 2)

    def stress(rng, axis):
        yield from extremes(rng, 1 if axis is None else 2)

    def reference(a, largest, axis):
        if axis is None:
            return (np.maximum if largest else np.minimum).accumulate(a)
        return (np.maximum if largest else np.minimum).accumulate(a, axis=axis)

    def also_from_each_prefix(a, largest, axis):
        lines = a.T if axis else a
        found = [(np.max if largest else np.min)(lines[: i + 1], axis=0) for i in range(len(lines))]
        return np.transpose(found) if axis else found

    def mistake_gives_only_the_last(a, largest, axis):
        return (np.max if largest else np.min)(a, axis=axis)


@task(category="windows", difficulty=0, train_only=True)
class ConsecutiveDifferences:
    knobs = {"axis": [0, None, 1, None]}
    names = ARRAY_NAMES

    def ask(axis):
        return [
            f"""How do I get the differences between consecutive elements of `a`{direction(axis)}
            (the later minus the earlier)?""",
            f"I want the change from each number in `a` to the next{direction(axis)}.",
        ]

    def example():
        return np.array([[3, 1, 4], [2, 7, 5]])

    def cases(rng, axis):
        yield from arrays(rng, 1 if axis is None else 2, least=2)

    def stress(rng, axis):
        yield from extremes(rng, 1 if axis is None else 2)

    def reference(a, axis):
        return np.diff(a) if axis is None else np.diff(a, axis=axis)

    def also_by_slicing(a, axis):
        return a[:, 1:] - a[:, :-1] if axis else a[1:] - a[:-1]

    def mistake_drops_the_sign(a, axis):
        return np.abs(np.diff(a, axis=axis or 0))


@task(category="missing-values", difficulty=0, train_only=True)
class SummaryIgnoringNan:
    knobs = {"summary": ["median", "sum", "mean", "maximum", "minimum"]}
    names = ARRAY_NAMES

    def ask(summary):
        return [
            f"How do I get the {summary} of `a`, ignoring NaN values?",
            f"Some entries of `a` may be NaN. What is the {summary} of the others?",
        ]

    def example():
        return np.array([4.0, np.nan, 1.0, 9.0])

    def cases(rng):
        yield from with_nan(rng)

    def stress(rng):
        yield from extremes_with_nan(rng)

    def reference(a, summary):
        return {
            "median": np.nanmedian,
            "sum": np.nansum,
            "mean": np.nanmean,
            "maximum": np.nanmax,
            "minimum": np.nanmin,
        }[summary](a)

    def also_with_a_mask(a, summary):
        known = a[~np.isnan(a)]
        return {
            "median": np.median(known),
            "sum": known.sum(),
            "mean": known.mean(),
            "maximum": known.max(),
            "minimum": known.min(),
        }[summary]

    def mistake_lets_nan_spread(a):
        return np.sum(a)

    def mistake_counts_nan_as_zero(a, summary):
        if summary == "sum":
            return NotImplemented
        return {"median": np.median, "mean": np.mean, "maximum": np.max, "minimum": np.min}[
            summary
        ](np.nan_to_num(a))


@task(category="windows", difficulty=0, train_only=True)
class InterpolateAtOnePoint:
    knobs = {"at": [6.5, 1.5, 2.5, 3, 4.5, 5, 7]}
    names = {"xs": ["x", "xp", "times"], "ys": ["y", "fp", "values"]}

    def ask(at):
        return [
            f"""`ys` was measured at the increasing positions `xs`. What is its value at {at}, by
            linear interpolation?""",
            f"""Straight lines join the points (`xs`, `ys`), with `xs` increasing. How high is the
            line at the position {at}?""",
        ]

    def example():
        return np.array([0, 4, 8]), np.array([1, 9, 5])

    def cases(rng):
        yield np.array([0, rng.choice([2, 4, 6]), 8]), rng.choice(10, 3, replace=False)
        for inner in [0, 2, 5, 9]:
            places = np.r_[
                rng.uniform(-3, 1), np.sort(rng.uniform(1, 8, inner)), rng.uniform(8, 12)
            ]
            yield places, rng.uniform(-9, 9, inner + 2)

    def stress(rng):
        yield np.arange(-1, 9, 0.5), rng.uniform(-9, 9, 20) * 1e6
        yield np.arange(0.1, 9, 0.35), rng.uniform(-9, 9, 26)

    def reference(xs, ys, at):
        return np.interp(at, xs, ys)

    def also_from_the_two_neighbours(xs, ys, at):
        i = np.searchsorted(xs, at)
        return ys[i] + (at - xs[i]) * (np.diff(ys) / np.diff(xs))[i - 1]

    def mistake_takes_the_nearest_point(xs, ys, at):
        return ys[np.abs(xs - at).argmin()]


@task(category="windows", difficulty=0, train_only=True)
class PlainMovingAverage:
    knobs = {"width": [5, 2, 3, 4], "summary": ["sum", "average"]}
    names = ARRAY_NAMES

    def ask(width, summary):
        return [
            f"""How do I get the moving {summary} of `a` with a window of {width}? Only full windows
            count.""",
            f"""I need the {summary} of every {width} consecutive numbers in `a`, sliding one step
            at a time.""",
        ]

    def example():
        return np.array([1, 4, 2, 8, 5, 7])

    def cases(rng, width):
        yield from arrays(rng, low=0, least=width)

    def stress(rng):
        yield from extremes(rng)

    def reference(a, width, summary):
        if summary == "sum":
            return np.convolve(a, np.ones(width), mode="valid")
        return np.convolve(a, np.ones(width), mode="valid") / width

    def also_with_a_view(a, width, summary):
        windows = np.lib.stride_tricks.sliding_window_view(a, width)
        return windows.sum(axis=1) if summary == "sum" else windows.mean(axis=1)

    def mistake_pads_the_ends(a, width, summary):
        return np.convolve(a, np.ones(width), mode="same") / (1 if summary == "sum" else width)


@task(category="windows", difficulty=0, train_only=True)
class FullConvolution:
    names = PAIR_NAMES

    def ask():
        return [
            "How do I compute the full discrete convolution of `a` and `b`?",
            "I need the linear convolution of `a` with `b`, of length `len(a) + len(b) - 1`.",
        ]

    def example():
        return np.array([1, 2, 3]), np.array([2, 1])

    def cases(rng):
        yield rng.integers(1, 6, 3), rng.choice([1, 2, 3], 2, replace=False)
        for first, second in [(8, 3), (1, 4), (5, 5), (6, 1)]:
            yield rng.uniform(-9, 9, first), rng.uniform(-9, 9, second)

    def stress(rng):
        yield np.array([0, 0, 3, -1, 0]), np.array([0, 2, -5, 0])
        yield rng.uniform(1, 9, 3) * 1e6, rng.uniform(1, 9, 20)

    def reference(a, b):
        return np.convolve(a, b)

    def also_from_all_products(a, b):
        lags = np.add.outer(np.arange(len(a)), np.arange(len(b)))
        return np.bincount(lags.ravel(), np.outer(a, b).ravel())

    def mistake_does_not_flip_the_kernel(a, b):
        return np.correlate(a, b, mode="full")


@task(category="windows", difficulty=0, train_only=True)
class FourierTransformOfSignal:
    knobs = {"wanted": ["real parts", "magnitudes", "complex values"]}
    names = {"a": ["x", "signal", "samples", "data"]}

    def ask(wanted):
        return [
            f"How do I get the {wanted} of the full, unscaled discrete Fourier transform of `a`?",
            f"I need the {wanted} of the FFT of `a`: all of them, with no scaling or shifting.",
        ]

    def example():
        return np.array([1, 3, 0, 2])

    def cases(rng):
        yield from arrays(rng, low=-2, high=5)

    def stress(rng):
        yield np.full(5, rng.integers(2, 9))
        yield rng.uniform(-9, 9, 17) / 1000

    def reference(a, wanted):
        return {
            "real parts": np.fft.fft(a).real,
            "magnitudes": np.abs(np.fft.fft(a)),
            "complex values": np.fft.fft(a),
        }[wanted]

    def also_with_the_matrix(a, wanted):
        k = np.arange(len(a))
        sums = np.exp(-2j * np.pi * np.outer(k, k) / len(a)) @ a
        return {"real parts": sums.real, "magnitudes": abs(sums), "complex values": sums}[wanted]

    def mistake_keeps_half_of_the_spectrum(a, wanted):
        half = np.fft.rfft(a)
        return {"real parts": half.real, "magnitudes": abs(half), "complex values": half}[wanted]
