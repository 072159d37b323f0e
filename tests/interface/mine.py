"""A user's file with every documented member and option of `@task`."""

import numpy as np
import pandas as pd

from arraygym import Code, task


@task(category="reductions", difficulty=1, no_loops=True, rtol=1e-3, atol=1e-3)
class ClipAndTotal:
    knobs = {"cap": [5, 3, 4, 6], "axis": [1, 0]}
    semantic = {"axis": 0}
    names = {"hours": ["shifts"]}

    def allow(cap, axis):
        return (cap, axis) != (6, 0)

    def ask(cap, axis):
        line = "row" if axis else "column"
        return [
            f"At most {cap} of the `hours` in a cell are paid. I want each {line}'s paid total.",
            f"Cap `hours` at {cap}, and total each {line}.",
        ]

    def example():
        hours = np.array([[2.5, 9, 4], [7, 1, 1]])
        return hours

    def cases(rng):
        for shape in [(2, 3), (1, 6), (6, 1), (7, 7), (4, 9)]:
            yield rng.uniform(0, 12, shape).round(1)

    def stress(rng):
        yield np.array([[1000.0, 0.0]])

    def reference(hours, cap, axis):
        return np.minimum(hours, cap).sum(axis=axis)

    def also_by_subtracting(hours, cap, axis):
        return hours.sum(axis=axis) - np.maximum(hours - cap, 0).sum(axis=axis)

    def mistake_caps_the_total(hours, cap, axis):
        return np.minimum(hours.sum(axis=axis), cap)

    def mistake_totals_the_rows(hours, cap, axis):
        if axis == 1:
            return NotImplemented
        return np.minimum(hours, cap).sum(axis=1)


@task(validation=True)
class AboveTheRest:
    names_type = {"boolean array": "boolean"}

    def ask():
        return "Give a boolean array that marks the high values of `a`."

    def example():
        a = np.array([1, 2, 3, 10])
        return a

    def cases(rng):
        for size in range(4, 12):
            yield rng.integers(0, 50, size) ** 2

    def clear(a):
        return a.mean() not in a

    def reference(a):
        return a > a.mean()

    def sound_median(a):
        return a > np.median(a)


@task(function="running_peak", typed=True)
class RunningPeak:
    def ask():
        return "For up to 100,000 values in `a`, give the highest so far at each, in a's dtype."

    def example():
        a = np.array([1, 3, 2], dtype=np.int32)
        return a

    def cases(rng):
        for size in range(3, 8):
            yield rng.integers(0, 50, size, dtype=np.int32)

    def large(rng):
        yield rng.integers(0, 50, 100_000, dtype=np.int32)

    def reference(a):
        return np.maximum.accumulate(a)

    def slow_each_prefix(a):
        return np.array([max(a[: i + 1]) for i in range(len(a))])


def measurements(rows=40, seed=0):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=rows)
    return x


@task(data=measurements, decimals=2)
class Centre:
    knobs = {
        "centre": [Code("fmean", say="the mean", imports="from statistics import fmean")],
        "flaw": ["takes the highest", None],
    }

    def ask(centre):
        return f"Give {centre} of `x`."

    def stress(rng):
        yield rng.normal(size=30) * 100

    def watch():
        return ["x -> its example value"]

    def idle():
        return ["fmean"]

    def reference(x, centre):
        return centre(x)

    def draft(x, centre, flaw):
        return x.max() if flaw else centre(x)


def sales(column, rows=30, seed=0):
    rng = np.random.default_rng(seed)
    df = pd.DataFrame({column: rng.integers(0, 99, rows)})
    return df


@task(data=sales, preview=True, train_only=True)
class Total:
    knobs = {"column": ["sold", "bought"]}

    def ask(column):
        return f"Total the column `{column}` of `df`."

    def reference(df, column):
        return df[column].sum()
