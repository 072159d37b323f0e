"""Summary statistics: growth, association and spread."""

import numpy as np

from arraygym.suites.authoring import task

from ..awkward_values import HUGE


@task(category="statistics", difficulty=1)
class CompoundGrowthRate:
    knobs = {
        "given": ["percent", "fraction", "factor"],
        "per_row": [True, False],
        "months": [1, 3, 6, 12],
        "as_percent": [True, False],
    }
    semantic = {"as_percent": False}
    names = {"changes": ["monthly", "moves", "history"]}

    def ask(given, per_row, months, as_percent):
        line = "row" if per_row else "column"
        coding = {
            "percent": "in percent (5 is a rise of 5%)",
            "fraction": "as fractions (0.05 is a rise of 5%)",
            "factor": "as factors (1.05 is a rise of 5%)",
        }[given]
        period = {1: "month", 3: "quarter", 6: "half-year", 12: "year"}[months]
        form = "in percent (2 for a rise of 2%)" if as_percent else "as a factor (1.02 for +2%)"
        return [
            f"""Each {line} of `changes` holds one fund's month-on-month returns {coding}. No fund
            ever loses everything. For each fund, what is the constant growth per {period} that,
            compounded over the same stretch of time, would lead to the same final value? Give it
            {form}.""",
            f"""I track subscriber numbers, which never drop to zero, for several newsletters.
            `changes` has a {line} per newsletter with its changes from one month to the next,
            {coding}. I need each newsletter's compound average growth per {period}, {form}.""",
        ]

    def example():
        changes = np.array([[50.0, -50.0, 0.0], [10.0, 10.0, 10.0]])
        return changes

    def cases(rng, given):
        for shape in [(3, 4), (5, 24), (1, 7), (6, 1), (13, 13)]:
            percent = rng.integers(-25, 30, shape)
            yield {
                "percent": percent.astype(float),
                "fraction": percent / 100,
                "factor": (100 + percent) / 100,
            }[given]

    def stress(rng, given, per_row):
        for percent in [
            np.array([[-99, 400, 0], [900, 250, 120], [-60, -95, -80], [0, 0, 0]], dtype=float),
            rng.uniform(-0.01, 0.03, (2, 5)),
            rng.uniform(-4, 9, (1, 240)),
            rng.uniform(1, 9, (1, 1)),
        ]:
            lines = {"percent": percent, "fraction": percent / 100, "factor": 1 + percent / 100}[
                given
            ]
            yield lines if per_row else lines.T

    def reference(changes, given, per_row, months, as_percent):
        factors = {"percent": 1 + changes / 100, "fraction": 1 + changes, "factor": changes}[given]
        exponent = months / changes.shape[1 if per_row else 0]
        growth = factors.prod(axis=1 if per_row else 0) ** exponent
        return 100 * (growth - 1) if as_percent else growth

    def also_with_logarithms(changes, given, per_row, months, as_percent):
        rates = {"percent": changes / 100, "fraction": changes, "factor": changes - 1}[given]
        logs = np.array([np.log1p(line).mean() for line in (rates if per_row else rates.T)])
        return 100 * np.expm1(months * logs) if as_percent else np.exp(months * logs)

    def mistake_takes_the_arithmetic_mean(changes, given, per_row, months, as_percent):
        factors = {"percent": 1 + changes / 100, "fraction": 1 + changes, "factor": changes}[given]
        growth = factors.mean(axis=1 if per_row else 0) ** months
        return 100 * (growth - 1) if as_percent else growth

    def mistake_spreads_the_total_growth_evenly(changes, given, per_row, months, as_percent):
        factors = {"percent": 1 + changes / 100, "fraction": 1 + changes, "factor": changes}[given]
        total = factors.prod(axis=1 if per_row else 0) - 1
        rate = total * months / changes.shape[1 if per_row else 0]
        return 100 * rate if as_percent else 1 + rate


@task(category="statistics", difficulty=1, whole_arrays=True)
class AssociationWithTarget:
    knobs = {
        "measure": ["correlation", "covariance", "slope", "r2"],
        "per_column": [True, False],
        "lag": [0, 1, 2, 3, 4],
    }
    semantic = {"measure": "slope"}
    names = {"series": ["drivers", "signals", "factors"], "target": ["outcome", "response"]}

    def ask(measure, per_column, lag):
        line = "column" if per_column else "row"
        wanted = {
            "correlation": "its Pearson correlation with `target`",
            "covariance": "its sample covariance (ddof=1) with `target`",
            "slope": "the slope of the least-squares line (with intercept) that predicts `target` "
            "from it alone",
            "r2": "the square of its Pearson correlation with `target`",
        }[measure]
        pairing = (
            f"""The effect is delayed, so pair its value at time t with `target` at time t + {lag},
            and leave out the values that have no partner."""
            if lag
            else ""
        )
        return [
            f"""Every {line} of `series` is a weekly indicator, oldest first, and `target` holds our
            sales in the same weeks. For each indicator I want {wanted}. {pairing} The values being
            compared are never constant. The answer is a 1-D array.""",
            f"""`target` is a river's daily level, and `series` has one {line} per weather gauge,
            over the same days in time order. Can I get a vector that gives, for every gauge,
            {wanted}? {pairing} Assume that both sides always vary.""",
        ]

    def example():
        series = np.array([[1, 9, 2], [2, 7, 5], [3, 4, 1], [4, 4, 6], [5, 1, 3]])
        target = np.array([12, 14, 16, 18, 20])
        return series, target

    def cases(rng, per_column, lag):
        for length, count in [(lag + 4, 2), (30, 5), (12, 1), (9, 9), (8, 11), (50, 3), (15, 4)]:
            series = rng.integers(-9, 30, (length, count))
            target = rng.integers(0, 50, length)
            yield (series if per_column else series.T), target
        yield rng.integers(-9, 30, (52, 52)), rng.integers(0, 50, 52)

    def stress(rng, per_column, lag):
        ramp = rng.permutation(lag + 6)
        # Only one side is large at a time, or a product of two sums of squares would overflow.
        for lines, level in [
            (rng.integers(0, 100_000, (3, 10)), rng.permutation(10)),
            (rng.integers(0, 30, (2, 10)), rng.integers(0, 100_000, 10)),
            (np.array([ramp[: lag + 2], -ramp[: lag + 2]]), 3 * rng.permutation(lag + 2)),
            (np.array([5 - 2 * ramp, ramp, ramp == ramp[0]]), np.roll(ramp, lag)),
            (rng.integers(0, 99, (1, 140)), rng.integers(0, 99, 140)),
        ]:
            yield (lines.T if per_column else lines), level

    def clear(series, target, per_column, lag):
        x = (series if per_column else series.T)[: len(target) - lag]
        return bool(x.std(axis=0).all() and target[lag:].std())

    def reference(series, target, measure, per_column, lag):
        if per_column:
            x = series[:-lag].T if lag else series.T
        else:
            x = series[:, :-lag] if lag else series
        y = target[lag:] if lag else target
        return {
            "correlation": np.corrcoef(x, y)[-1, :-1],
            "covariance": np.cov(x, y)[-1, :-1],
            "slope": np.cov(x, y)[-1, :-1] / x.var(axis=1, ddof=1),
            "r2": np.corrcoef(x, y)[-1, :-1] ** 2,
        }[measure]

    def also_from_centred_values(series, target, measure, per_column, lag):
        x = (series if per_column else series.T)[: len(target) - lag]
        x = x - x.mean(axis=0)
        y = target[lag:] - target[lag:].mean()
        return {
            "correlation": y @ x / np.sqrt((x**2).sum(axis=0) * (y @ y)),
            "covariance": y @ x / (len(y) - 1),
            "slope": y @ x / (x**2).sum(axis=0),
            "r2": (y @ x) ** 2 / ((x**2).sum(axis=0) * (y @ y)),
        }[measure]

    def mistake_mixes_up_n_and_n_minus_one(series, target, measure, per_column, lag):
        x = (series.T if per_column else series)[:, : len(target) - lag]
        y = target[lag:]
        return {
            "correlation": np.cov(x, y)[-1, :-1] / (x.std(axis=1) * y.std()),
            "covariance": np.cov(x, y, ddof=0)[-1, :-1],
            "slope": np.cov(x, y)[-1, :-1] / x.var(axis=1),
            "r2": np.cov(x, y)[-1, :-1] ** 2 / (x.var(axis=1) * y.var()),
        }[measure]

    def mistake_regresses_the_series_on_the_target(series, target, measure, per_column, lag):
        if measure != "slope":
            return NotImplemented
        x = (series if per_column else series.T)[: len(target) - lag]
        return np.polyfit(target[lag:], x, 1)[0]


@task(category="statistics", difficulty=2, whole_arrays=True)
class TukeyFenceOutliers:
    knobs = {
        "reach": [1.5, 1, 2, 3],
        "side": ["both", "high", "low"],
        "per_column": [True, False],
        "form": ["mask", "count", "capped"],
    }
    semantic = {"form": "capped"}
    names = {"readings": ["measured", "samples", "table"]}
    names_type = {"a boolean array": "boolean"}

    def ask(reach, side, per_column, form):
        line = "column" if per_column else "row"
        low, high = f"Q1 - {reach} * IQR", f"Q3 + {reach} * IQR"
        rule = {
            "both": f"strictly below {low} or strictly above {high}",
            "high": f"strictly above {high}",
            "low": f"strictly below {low}",
        }[side]
        wanted = {
            "mask": "a boolean array of the same shape that is True at the outliers",
            "count": f"the number of outliers in each {line}",
            "capped": "a float copy in which each outlier is replaced by the limit it crossed",
        }[form]
        return [
            f"""Each {line} of `readings` comes from one sensor. A reading is an outlier if it is
            {rule}, where Q1 and Q3 are the quartiles of its own {line} (with NumPy's default linear
            interpolation) and IQR = Q3 - Q1. I need {wanted}.""",
            f"""I am checking lab results with the box-plot rule, one assay per {line} of
            `readings`. Within each assay, Q1 and Q3 are the 25th and 75th percentiles, linearly
            interpolated as NumPy does by default, and IQR is their distance. Only values {rule}
            count as outliers. How do I get {wanted}?""",
        ]

    def example():
        readings = np.array([[10, 200], [12, 210], [11, 90], [40, 205], [13, 215]])
        return readings

    def cases(rng, reach, per_column):
        for length, count in [(6, 3), (22, 5), (11, 1), (12, 12), (40, 7)]:
            lines = rng.integers(0, 9, (length, count)) + 20 * rng.integers(-1, 4, count)
            lines[rng.integers(0, 3, count), np.arange(count)] += rng.integers(5, 60, count)
            lines[rng.integers(3, 6, count), np.arange(count)] -= rng.integers(5, 60, count)
            yield lines if per_column else lines.T
        on_fences = np.array([-4 * reach, 0, 2, 4, 4 + 4 * reach])
        lines = np.array([rng.permutation(on_fences), [7, 7, 7, 7, 7], [3, -9, 3, 8, 3]])
        yield lines.T if per_column else lines
        yield rng.integers(0, 9, (52, 52)) ** 3

    def stress(rng, reach, per_column):
        # These lengths put the quartiles at each possible place between two values. The extremes
        # are on the fences or just outside, so any other quartile moves a fence past one of them.
        for length in (6, 7, 8, 9, 23):
            inner = 8_000_000 * np.cumsum(rng.integers(3, 6, length - 2))
            q1, q3 = np.percentile([inner[0], *inner, inner[-1]], [25, 75])
            low, high = int(q1 - reach * (q3 - q1)), int(q3 + reach * (q3 - q1))
            ends = [
                (low, high),
                (low - 1, high + 1),
                (low + 1, high + HUGE),
                (low - HUGE, high - 1),
            ]
            lines = rng.permuted([[*pair, *inner] for pair in ends], axis=1)
            yield lines.T if per_column else lines
        lines = np.array([[0, 0, 0, 1], [0, -1, 0, 0], [1, 2, 3, 90]]) / 64
        yield lines.T if per_column else lines

    def reference(readings, reach, side, per_column, form):
        q1, q3 = np.percentile(readings, [25, 75], axis=0 if per_column else 1, keepdims=True)
        margin = q3 - q1 if reach == 1 else reach * (q3 - q1)
        if form == "capped":
            return {
                "both": np.clip(readings, q1 - margin, q3 + margin),
                "high": np.minimum(readings, q3 + margin),
                "low": np.maximum(readings, q1 - margin),
            }[side]
        outliers = {
            "both": (readings < q1 - margin) | (readings > q3 + margin),
            "high": readings > q3 + margin,
            "low": readings < q1 - margin,
        }[side]
        return outliers if form == "mask" else outliers.sum(axis=0 if per_column else 1)

    def also_from_sorted_values(readings, reach, side, per_column, form):
        lines = readings if per_column else readings.T
        ordered = np.sort(lines, axis=0)
        whole, part = np.divmod(np.array([1, 3]) * (len(lines) - 1), 4)
        q1, q3 = ordered[whole] + part[:, None] / 4 * (ordered[whole + 1] - ordered[whole])
        excess = 0 if side == "low" else np.maximum(lines - q3 - reach * (q3 - q1), 0)
        if side != "high":
            excess = excess + np.minimum(lines - q1 + reach * (q3 - q1), 0)
        if form == "count":
            return np.count_nonzero(excess, axis=0)
        answer = excess != 0 if form == "mask" else lines - excess
        return answer if per_column else answer.T

    def mistake_measures_from_the_median(readings, reach, side, per_column, form):
        q1, q2, q3 = np.percentile(readings, [25, 50, 75], 0 if per_column else 1, keepdims=True)
        low = -np.inf if side == "high" else q2 - reach * (q3 - q1)
        high = np.inf if side == "low" else q2 + reach * (q3 - q1)
        if form == "capped":
            return np.clip(readings, low, high)
        outliers = (readings < low) | (readings > high)
        return outliers if form == "mask" else outliers.sum(axis=0 if per_column else 1)

    def mistake_flags_values_on_the_limit(readings, reach, side, per_column, form):
        if form == "capped":
            return NotImplemented
        q1, q3 = np.percentile(readings, [25, 75], axis=0 if per_column else 1, keepdims=True)
        low = -np.inf if side == "high" else q1 - reach * (q3 - q1)
        high = np.inf if side == "low" else q3 + reach * (q3 - q1)
        outliers = (readings <= low) | (readings >= high)
        return outliers if form == "mask" else outliers.sum(axis=0 if per_column else 1)


@task(category="statistics", difficulty=3, function="combined_spread")
class MergeBatchSummaries:
    knobs = {
        "given_std": [True, False],
        "ddof_in": [1, 0],
        "want": ["std", "var", "sem"],
        "ddof_out": [1, 0],
        "scope": ["all", "running", "others"],
    }
    semantic = {"scope": "running"}
    names = {
        "sizes": ["counts", "n_obs"],
        "means": ["averages", "centres"],
        "spreads": ["scatter", "dispersions"],
    }

    def ask(given_std, ddof_in, want, ddof_out, scope):
        given = f"{'standard deviation' if given_std else 'variance'} (ddof={ddof_in})"
        wanted = {
            "std": f"the standard deviation (ddof={ddof_out})",
            "var": f"the variance (ddof={ddof_out})",
            "sem": f"the standard error of the mean (standard deviation with ddof={ddof_out}, over "
            "the square root of the number of values)",
        }[want]

        def over(group):
            return {
                "all": f"all the values of every {group} taken together, as one number",
                "running": f"all the values up to and including {group} i, as entry i of an array",
                "others": f"all the values outside {group} i, as entry i of an array",
            }[scope]

        return [
            f"""We weighed parts in two or more batches and threw the raw values away. For each
            batch I still have the number of parts in `sizes` (at least 2), the mean in `means` and
            the {given} in `spreads`. Recover {wanted} of {over("batch")}.""",
            f"""Every clinic in a study (there are at least two) reports only three figures about
            its patients' values: how many (`sizes`, never under 2), their mean (`means`) and their
            {given} (`spreads`). I want exactly what the raw data would have given for {wanted} of
            {over("clinic")}.""",
        ]

    def example():
        sizes = np.array([3, 5, 2])
        means = np.array([10.0, 14.0, 11.0])
        spreads = np.array([1.0, 2.0, 0.5])
        return sizes, means, spreads

    def cases(rng):
        for count in [3, 2, 12]:
            means = rng.uniform(-5, 20, count).round(1)
            yield rng.integers(2, 12, count), means, rng.uniform(0.5, 4, count).round(1)
        yield rng.integers(2, 500, 6), np.full(6, 7.5), rng.uniform(0.5, 3, 6)
        yield np.full(5, 2), rng.normal(size=5), np.array([1.5, 0, 0, 2, 0])

    def stress(rng):
        # The means are far enough from 0 to spoil float32, but not a sum of squares in float64.
        yield rng.integers(2, 12, 4), rng.uniform(998, 1002, 4), rng.uniform(1, 3, 4)
        yield rng.integers(2, 12, 3), rng.uniform(0, 1e-4, 3), rng.uniform(1e-5, 1e-4, 3)
        yield rng.integers(2, 12, 3), rng.uniform(-HUGE, HUGE, 3), rng.uniform(HUGE, 2 * HUGE, 3)
        yield np.array([2, 40_000, 3]), rng.normal(size=3), rng.uniform(1, 3, 3)
        yield np.full(2, 2), rng.normal(size=2), rng.uniform(1, 3, 2)

    def reference(sizes, means, spreads, given_std, ddof_in, want, ddof_out, scope):
        within = (sizes - 1 if ddof_in else sizes) * (spreads**2 if given_std else spreads)
        sums = np.array([sizes, sizes * means, within + sizes * means**2])
        n, total, squares = {
            "all": sums.sum(axis=1),
            "running": sums.cumsum(axis=1),
            "others": sums.sum(axis=1, keepdims=True) - sums,
        }[scope]
        variance = (squares - total**2 / n) / (n - 1 if ddof_out else n)
        return {"std": np.sqrt(variance), "var": variance, "sem": np.sqrt(variance / n)}[want]

    def also_from_made_up_values(sizes, means, spreads, given_std, ddof_in, want, ddof_out, scope):
        parts = []
        for size, mean, spread in zip(sizes, means, spreads, strict=True):
            ramp = np.arange(size) - (size - 1) / 2
            parts.append(mean + ramp / ramp.std(ddof=ddof_in) * spread ** (1 if given_std else 0.5))
        pools = {
            "all": [parts],
            "running": [parts[: i + 1] for i in range(len(parts))],
            "others": [parts[:i] + parts[i + 1 :] for i in range(len(parts))],
        }[scope]
        answers = []
        for pool in map(np.concatenate, pools):
            std = pool.std(ddof=ddof_out)
            answers.append({"std": std, "var": std**2, "sem": std / len(pool) ** 0.5}[want])
        return answers[0] if scope == "all" else answers

    def mistake_ignores_that_the_means_differ(sizes, spreads, given_std, ddof_in, want, scope):
        freedom = sizes - ddof_in
        sums = np.array([sizes, freedom, freedom * (spreads**2 if given_std else spreads)])
        n, weight, within = {
            "all": sums.sum(axis=1),
            "running": sums.cumsum(axis=1),
            "others": sums.sum(axis=1, keepdims=True) - sums,
        }[scope]
        variance = within / weight
        return {"std": np.sqrt(variance), "var": variance, "sem": np.sqrt(variance / n)}[want]
