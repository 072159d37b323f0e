"""Short questions on averages, spread, association and histograms."""

import numpy as np

from arraygym.suites.authoring import task

from ..number_cases import (
    ARRAY_NAMES,
    LAYOUTS,
    arrays,
    extreme_pairs,
    extremes,
    pairs,
    part,
)


@task(category="statistics", difficulty=0, train_only=True)
class MedianOfValues:
    knobs = LAYOUTS
    names = ARRAY_NAMES

    def allow(ndim, axis):
        return ndim == 2 or axis is None

    def ask(axis):
        return [
            f"What is the median of {part(axis)}?",
            f"How do I find the median of {part(axis)}?",
        ]

    def example():
        return np.array([[3, 1, 4], [2, 7, 5]])

    def cases(rng, ndim):
        yield from arrays(rng, ndim)

    def stress(rng, ndim):
        yield from extremes(rng, ndim)

    def reference(a, ndim, axis):
        return np.median(a) if ndim == 1 else np.median(a, axis=axis)

    def also_as_a_percentile(a, axis):
        return np.percentile(a, 50, axis=axis)

    def mistake_takes_the_mean(a, axis):
        return np.mean(a, axis=axis)

    def mistake_takes_the_other_axis(a, axis):
        return NotImplemented if axis is None else np.median(a, axis=1 - axis)


@task(category="statistics", difficulty=0, train_only=True)
class SpreadOfValues:
    knobs = {
        "measure": ["variance", "standard deviation"],
        "ddof": [1, 0],
        "axis": [0, None, 1, None],
    }
    names = ARRAY_NAMES

    def ask(measure, ddof, axis):
        kind, divisor = ("sample", "n - 1") if ddof else ("population", "n")
        return [
            f"What is the {kind} {measure} of {part(axis)}?",
            f"""How do I get the {measure} of {part(axis)}? I mean the one that divides by
            {divisor}.""",
        ]

    def example():
        return np.array([[2, 4, 9], [6, 5, 1]])

    def cases(rng, axis):
        yield from arrays(rng, 1 if axis is None else 2, least=2)

    def stress(rng, axis):
        yield from extremes(rng, 1 if axis is None else 2)

    def reference(a, measure, ddof, axis):
        if axis is None and not ddof:
            return (np.var if measure == "variance" else np.std)(a)
        if axis is None:
            return (np.var if measure == "variance" else np.std)(a, ddof=1)
        return (np.var if measure == "variance" else np.std)(a, axis=axis, ddof=ddof)

    def also_from_the_deviations(a, measure, ddof, axis):
        squares = ((a - a.mean(axis=axis, keepdims=True)) ** 2).sum(axis=axis)
        variance = squares / ((a.shape[1] if axis else len(a)) - ddof)
        return variance if measure == "variance" else np.sqrt(variance)

    def mistake_takes_the_other_divisor(a, measure, ddof, axis):
        return (np.var if measure == "variance" else np.std)(a, axis=axis, ddof=1 - ddof)


@task(category="statistics", difficulty=0, train_only=True)
class AverageWithWeights:
    names = {"a": ["x", "values", "scores", "prices"], "weights": ["w", "amounts"]}

    def ask():
        return [
            "What is the weighted average of `a`, with the weights in `weights`?",
            "How do I get the mean of `a`, weighted by `weights`?",
        ]

    def example():
        return np.array([4, 8, 1]), np.array([1, 2, 1])

    def cases(rng):
        yield from pairs(rng, low=1)

    def stress(rng):
        for first, second in extreme_pairs(rng):
            yield first, np.abs(second)

    def reference(a, weights):
        return np.average(a, weights=weights)

    def also_as_a_dot_product(a, weights):
        return a @ weights / weights.sum()

    def mistake_divides_by_the_count(a, weights):
        return np.mean(a * weights)


@task(category="statistics", difficulty=0, train_only=True)
class CentreOrRescale:
    knobs = {"way": ["peak", "centre", "standardise", "min-max"]}
    names = ARRAY_NAMES

    def ask(way):
        action = {
            "peak": "divide `a` by its largest absolute value",
            "centre": "subtract the mean of `a` from each of its elements",
            "standardise": "turn `a` into z-scores, using the population standard deviation",
            "min-max": "rescale `a` linearly, so that its minimum becomes 0 and its maximum 1",
        }[way]
        return [f"How do I {action}?", f"I want to {action}."]

    def example():
        return np.array([2, -8, 4, 6])

    def cases(rng):
        yield from arrays(rng, least=2)

    def stress(rng):
        yield from extremes(rng)

    def reference(a, way):
        return {
            "peak": a / np.abs(a).max(),
            "centre": a - a.mean(),
            "standardise": (a - a.mean()) / a.std(),
            "min-max": (a - a.min()) / (a.max() - a.min()),
        }[way]

    def also_by_another_formula(a, way):
        if way == "peak":
            return a / np.linalg.norm(a, np.inf)
        if way == "min-max":
            return np.interp(a, [min(a), max(a)], [0, 1])
        gaps = np.subtract.outer(a, a).mean(axis=1)
        return gaps if way == "centre" else gaps / np.sqrt(np.mean(gaps**2))

    def mistake_takes_a_similar_statistic(a, way):
        return {
            "peak": a / a.max(),
            "centre": a - np.median(a),
            "standardise": (a - a.mean()) / a.std(ddof=1),
            "min-max": (a - a.min()) / a.max(),
        }[way]


@task(category="statistics", difficulty=0, train_only=True)
class HistogramOfGivenEdges:
    knobs = {"edges": [[0, 4, 8], [0, 3, 6, 9], [0, 5, 10], [1, 2, 5, 10], [0, 2, 4, 6, 8]]}
    names = ARRAY_NAMES

    def ask(edges):
        return [
            f"""How do I get the histogram counts of `a` for the bin edges {edges}, as NumPy bins
            them?""",
            f"""How many values of `a` fall into each bin, with the edges {edges}? A bin includes
            its left edge, and the last one its right edge too.""",
        ]

    def example():
        return np.array([1, 5, 2, 7, 3])

    def cases(rng):
        yield rng.integers(1, 9, 6)
        yield from arrays(rng, low=-1, high=11)

    def stress(rng):
        yield rng.permutation(np.arange(-2, 12.5, 0.5))
        yield np.array([-3, 1, 1, 40])

    def reference(a, edges):
        return np.histogram(a, bins=edges)[0]

    def also_from_the_counts_above(a, edges):
        return -np.diff([np.sum(a >= edge) for edge in edges[:-1]] + [np.sum(a > edges[-1])])

    def mistake_leaves_out_the_last_edge(a, edges):
        return np.diff([np.sum(a < edge) for edge in edges])


@task(category="statistics", difficulty=0, train_only=True)
class ErrorOfPredictions:
    knobs = {"error": ["largest absolute", "mean squared", "mean absolute", "root mean squared"]}
    names = {"actual": ["y_true", "y", "target"], "predicted": ["y_pred", "pred", "estimate"]}

    def ask(error):
        return [
            f"What is the {error} error between `actual` and `predicted`?",
            f"`predicted` holds my predictions of `actual`. How do I compute the {error} error?",
        ]

    def example():
        return np.array([3, 5, 2]), np.array([2, 5, 4])

    def cases(rng):
        yield from pairs(rng, low=0)

    def stress(rng):
        yield from extreme_pairs(rng)
        yield np.array([1, 2, 3]), np.array([0, 9, 3])
        yield np.array([9, 2, 3]), np.array([0, 3, 3])

    def reference(actual, predicted, error):
        return {
            "largest absolute": np.max(np.abs(actual - predicted)),
            "mean squared": np.mean((actual - predicted) ** 2),
            "mean absolute": np.mean(np.abs(actual - predicted)),
            "root mean squared": np.sqrt(np.mean((actual - predicted) ** 2)),
        }[error]

    def also_with_norms(actual, predicted, error):
        gaps = actual - predicted
        return {
            "largest absolute": np.linalg.norm(gaps, np.inf),
            "mean squared": gaps @ gaps / len(gaps),
            "mean absolute": np.linalg.norm(gaps, 1) / len(gaps),
            "root mean squared": np.linalg.norm(gaps) / len(gaps) ** 0.5,
        }[error]

    def mistake_lets_the_errors_cancel(actual, predicted, error):
        gap = np.mean(actual - predicted)
        return gap**2 if error == "mean squared" else abs(gap)
