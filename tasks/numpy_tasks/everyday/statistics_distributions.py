"""Empirical distributions: histograms, quantiles and survival curves."""

import numpy as np

from arraygym.suites.authoring import task

from ..awkward_values import HUGE, TINY, huge


@task(category="statistics", difficulty=2)
class HistogramWithEdgeRules:
    knobs = {
        "right": [True, False],
        "outside": ["ignored", "nearest", "extra"],
        "both_ends": [False, True],
        "form": ["counts", "shares", "running", "per_unit"],
    }
    semantic = {"outside": "nearest"}
    names = {"values": ["observed", "amounts", "data"], "edges": ["bounds", "limits", "breaks"]}

    def allow(outside, both_ends, form):
        return not (outside == "nearest" and both_ends or outside == "extra" and form == "per_unit")

    def ask(right, outside, both_ends, form):
        own, other, end = ("upper", "lower", "first") if right else ("lower", "upper", "last")
        rule = f"includes its {own} edge but not its {other} one"
        if both_ends:
            rule += f", except that the {end} of them includes both"
        rest = {
            "ignored": "Values that fit no bin are not counted in any.",
            "nearest": "A value that fits no bin is counted in the nearest one.",
            "extra": "Values too low for any bin go in an extra bin at the front, and those too "
            "high in an extra one at the back.",
        }[outside]
        wanted = {
            "counts": "the count in each bin",
            "shares": "each bin's count divided by the length of `values`",
            "running": "the cumulative counts, from the lowest bin upwards",
            "per_unit": "each bin's count divided by its width",
        }[form]
        return [
            f"""`values` holds how many minutes late each train was, and the strictly increasing
            `edges` mark off bins for a report. Every bin between two edges {rule}. {rest} I want
            {wanted}.""",
            f"""For a histogram of the temperatures in `values`, I need {wanted}. The bins lie
            between neighbouring entries of `edges` (ascending, no repeats), and each {rule}.
            {rest}""",
        ]

    def example():
        values = np.array([5, 0, 3, 10, 12, 30, 45, -2, 5])
        edges = np.array([0, 5, 10, 30])
        return values, edges

    def cases(rng):
        yield rng.integers(0, 16, 10), np.array([2, 5, 7, 12]) + rng.integers(0, 2)
        for count in [2, 4, 9]:
            edges = np.cumsum(rng.integers(1, 6, count)) - 8
            scattered = rng.integers(edges[0] - 4, edges[-1] + 5, 40)
            yield rng.permutation(np.concatenate([scattered, edges, edges[:1]])), edges
        yield rng.normal(size=60), np.array([-1.5, -0.25, 0, 1, 8, 9])
        yield rng.integers(20, 30, 4), np.array([0, 3, 9])

    def stress(rng):
        # No two values are equally common, so that errors at two edges cannot cancel.
        for cuts, step in [
            (np.array([-2.5, 0, 0.125, 7]), TINY),
            (np.array([-3, 0, 2, 9]), 0.5),
            (30_000_000 + np.array([0, 3, 8, 1000]), 1),
        ]:
            near = cuts[:, None] + step * np.array([-1, 0, 1])
            yield rng.permutation(np.repeat(near, 1 + rng.permutation(12))), cuts
        yield np.array([-HUGE, 0, 1, 1, 2, HUGE, HUGE]), np.array([0.5, 1.5])
        yield rng.integers(-9, 0, 1), np.array([0, 3, 9])

    def reference(values, edges, right, outside, both_ends, form):
        slots = np.searchsorted(edges, values, side="left" if right else "right")
        if both_ends:
            slots[values == edges[0 if right else -1]] = 1 if right else len(edges) - 1
        if outside == "nearest":
            slots = np.clip(slots, 1, len(edges) - 1)
        counts = np.bincount(slots, minlength=len(edges) + 1)
        if outside != "extra":
            counts = counts[1:-1]
        return {
            "counts": counts,
            "shares": counts / len(values),
            "running": counts.cumsum(),
            "per_unit": counts / np.diff(edges),
        }[form]

    def also_from_counts_below_each_edge(values, edges, right, outside, both_ends, form):
        below = [sum(v <= edge if right else v < edge for v in values) for edge in edges]
        if both_ends:
            below[0 if right else -1] = sum(values < edges[0] if right else values <= edges[-1])
        below = {
            "ignored": below,
            "nearest": [0, *below[1:-1], len(values)],
            "extra": [0, *below, len(values)],
        }[outside]
        return {
            "counts": np.diff(below),
            "shares": np.diff(below) / len(values),
            "running": np.array(below[1:]) - below[0],
            "per_unit": np.diff(below) / np.diff(edges),
        }[form]

    def mistake_closes_the_bins_on_the_other_side(values, edges, right, outside, form):
        slots = np.digitize(values, edges, right=not right)
        if outside == "nearest":
            slots = np.clip(slots, 1, len(edges) - 1)
        counts = np.bincount(slots, minlength=len(edges) + 1)
        if outside != "extra":
            counts = counts[1:-1]
        return {
            "counts": counts,
            "shares": counts / len(values),
            "running": counts.cumsum(),
            "per_unit": counts / np.diff(edges),
        }[form]

    def mistake_keeps_the_edge_rules_of_np_histogram(
        values, edges, right, outside, both_ends, form
    ):
        if outside != "ignored" or (both_ends and not right):
            return NotImplemented
        counts = np.histogram(values, edges)[0]
        return {
            "counts": counts,
            "shares": counts / len(values),
            "running": counts.cumsum(),
            "per_unit": counts / np.diff(edges),
        }[form]


@task(category="statistics", difficulty=3, function="weighted_quantile")
class VolumeWeightedQuantile:
    knobs = {
        "share": [0.5, 0.25, 0.75],
        "rule": ["reaches", "exceeds", "midway"],
        "upwards": [True, False],
        "per_row": [True, False],
    }
    semantic = {"rule": "midway"}
    names = {"prices": ["rates", "tariffs"], "units": ["volumes", "sold", "quantities"]}

    def ask(share, rule, upwards, per_row):
        line, across = ("row", "column") if per_row else ("column", "row")
        part = {0.5: "half", 0.25: "a quarter", 0.75: "three quarters"}[share]
        order = "from the lowest price up" if upwards else "from the highest price down"
        first = "the first price at which the running sum is"
        wanted = {
            "reaches": f"{first} at least {part} of the total",
            "exceeds": f"{first} strictly more than {part} of the total",
            "midway": f"the mean of two prices: {first} at least {part} of the total, and the "
            "first at which it is strictly more than that",
        }[rule]
        return [
            f"""`prices` lists price points in no particular order. `units` has a {line} per shop
            and a {across} per price point, with the whole number of items sold there (possibly 0,
            but every shop sold something). I want a weighted quantile for each shop: add up its
            item counts {order}, and take {wanted}.""",
            f"""Each {line} of `units` is one trading day, and holds the non-negative integer volume
            traded at each of the unsorted `prices`. No day is all zeros. Accumulating a day's
            volume {order}, its benchmark is {wanted}. Return the benchmarks of all days as a 1-D
            array.""",
        ]

    def example():
        prices = np.array([30, 10, 40, 20])
        units = np.array([[3, 1, 1, 3], [1, 6, 1, 0], [0, 4, 4, 0]])
        return prices, units

    def cases(rng, per_row):
        # The totals are powers of two or primes, so that no share is a rounding edge.
        for count, lines, total in [(5, 3, 8), (9, 25, 8), (12, 1, 101), (7, 7, 16), (1, 2, 5)]:
            prices = 5 * rng.permutation(20)[:count] + 5
            units = rng.multinomial(total, np.full(count, 1 / count), lines)
            yield prices, (units if per_row else units.T)
        units = np.array([rng.multinomial(n, np.full(8, 1 / 8)) for n in [4, 4, 13, 32, 1, 67]])
        yield rng.integers(2, 9, 8) / 2, (units if per_row else units.T)

    def stress(rng, share, upwards, per_row):
        # The totals stay small enough for a solution that lists every item.
        goal = int(1024 * share)
        rest = 1023 - goal
        close = [[goal - 1, 1, 0, 0, 1, 0, rest], [0, goal - 1, 0, 2, 0, rest, 0]]
        close += [[goal, 0, 1, 0, 0, rest, 0], [9, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 9]]
        few = np.tri(7, dtype=int)[[0, 1, 2, 3, 4, 6]]
        for ascending in [
            HUGE + np.arange(7),
            np.cumsum(huge(rng, 7)),
            np.cumsum(rng.uniform(0.001, 0.004, 7)),
        ]:
            order = rng.permutation(7)
            lines = np.vstack([close, few])[:, order]
            yield (
                (ascending if upwards else ascending[::-1])[order],
                (lines if per_row else lines.T),
            )

    def reference(prices, units, share, rule, upwards, per_row):
        order = np.argsort(prices if upwards else -prices)
        running = (units if per_row else units.T)[:, order].cumsum(axis=1)
        goal = share * running[:, -1:]
        ranked = prices[order]
        if rule == "midway":
            reached = ranked[(running >= goal).argmax(axis=1)]
            return (reached + ranked[(running > goal).argmax(axis=1)]) / 2
        return ranked[(running >= goal if rule == "reaches" else running > goal).argmax(axis=1)]

    def also_by_listing_every_item(prices, units, share, rule, upwards, per_row):
        answers = []
        for line in units if per_row else units.T:
            items = sorted(np.repeat(prices, line), reverse=not upwards)
            pair = [items[int(np.ceil(share * len(items))) - 1], items[int(share * len(items))]]
            answers.append({"reaches": pair[0], "exceeds": pair[1], "midway": sum(pair) / 2}[rule])
        return answers

    def mistake_accumulates_without_sorting(prices, units, share, rule, per_row):
        running = (units if per_row else units.T).cumsum(axis=1)
        goal = share * running[:, -1:]
        return prices[(running > goal if rule == "exceeds" else running >= goal).argmax(axis=1)]

    def mistake_mishandles_an_exact_hit(prices, units, share, rule, upwards, per_row):
        order = np.argsort(prices if upwards else -prices)
        running = (units if per_row else units.T)[:, order].cumsum(axis=1)
        goal = share * running[:, -1:]
        passed = running > goal if rule == "reaches" else running >= goal
        return prices[order][passed.argmax(axis=1)]


@task(category="statistics", difficulty=3)
class CensoredSurvivalCurve:
    knobs = {
        "curve": ["survival", "failure", "hazard"],
        "marks_event": [True, False],
        "inclusive": [True, False],
        "still_at_risk": [True, False],
        "grace": [0, 1, 2],
    }
    semantic = {"curve": "hazard"}
    names = {
        "durations": ["lifetimes", "spans"],
        "flags": ["status", "marks"],
        "times": ["checkpoints", "horizons"],
    }

    def ask(curve, marks_event, inclusive, still_at_risk, grace):
        wanted = {
            "survival": "the Kaplan-Meier survival estimate, the product of (1 - d/n)",
            "failure": "one minus the Kaplan-Meier product of (1 - d/n)",
            "hazard": "the Nelson-Aalen cumulative hazard, the sum of d/n",
        }[curve]
        span = f"{grace} < " if grace else ""
        span += "u <= t" if inclusive else "u < t"
        empty = 1 if curve == "survival" else 0
        tie = "including" if still_at_risk else "but not"
        return [
            f"""Pumps were watched for the positive whole numbers of months in `durations`. The
            boolean `flags` is {marks_event} where the pump then failed, and {not marks_event} where
            it was withdrawn still working. For each t in `times` I want {wanted} over the distinct
            failure times u with {span} (the answer is {empty} if there are none). Here d is the
            number of failures at u, and n counts the pumps with a duration of u or more, {tie}
            those withdrawn at exactly u.""",
            f"""`durations` says for how many weeks (positive integers) we followed each customer.
            Those whose `flags` entry is {marks_event} cancelled at that point, and the rest are
            censored. At a week u with d > 0 cancellations, let n be the number of customers
            followed for at least u weeks, {tie} the ones censored at u itself. Evaluate, at every
            t of `times` in the order given, {wanted} over all such weeks with {span}. With no such
            week the value is {empty}.""",
        ]

    def example():
        durations = np.array([3, 5, 2, 5, 8, 3, 9, 5])
        flags = np.array([True, True, True, False, True, False, False, True])
        times = np.array([1, 3, 6, 12])
        return durations, flags, times

    def cases(rng, marks_event):
        yield rng.integers(1, 9, 8), rng.permutation(8) < 4, np.sort(rng.permutation(9)[:4]) + 2
        yield rng.integers(1, 10, 60), rng.random(60) < 0.5, rng.permutation(12)
        yield rng.integers(1, 40, 25), rng.random(25) < 0.6, rng.integers(0, 45, 9)
        yield rng.integers(1, 7, 9), np.full(9, marks_event), np.arange(9)
        yield rng.integers(1, 7, 5), np.full(5, not marks_event), np.array([4, 0, 9])
        yield np.full(6, 4), rng.permutation(6) < 3, np.array([5, 4, 3, 4])

    def stress(rng, marks_event):
        # At each of these times some fail and some are withdrawn. The curve is read around each.
        for moments in (np.arange(1, 6), np.array([1, 130, 131, 300, 1100])):
            counts = rng.integers(1, 4, 10)
            ended = np.repeat(np.tile(moments, 2), counts)
            failed = np.repeat(np.arange(10) < 5, counts)
            order = rng.permutation(len(ended))
            around = rng.permutation(np.unique(moments + [[-1], [0], [1]]))
            yield ended[order], (failed if marks_event else ~failed)[order], around
        yield np.array([3]), np.array([marks_event]), np.array([2000, 3, 2])
        yield np.array([6, 4, 6]), np.full(3, marks_event), np.array([5])

    def reference(durations, flags, times, curve, marks_event, inclusive, still_at_risk, grace):
        events = durations[flags if marks_event else ~flags]
        u, d = np.unique(events[events > grace] if grace else events, return_counts=True)
        if still_at_risk:
            n = (durations >= u[:, None]).sum(axis=1)
        else:
            n = (durations > u[:, None]).sum(axis=1) + d
        steps = np.r_[0, np.cumsum(d / n)] if curve == "hazard" else np.r_[1, np.cumprod(1 - d / n)]
        reached = np.searchsorted(u, times, side="right" if inclusive else "left")
        return 1 - steps[reached] if curve == "failure" else steps[reached]

    def also_one_step_at_a_time(
        durations, flags, times, curve, marks_event, inclusive, still_at_risk, grace
    ):
        answers = []
        for t in times:
            level = 0 if curve == "hazard" else 1
            passed = durations[durations <= t if inclusive else durations < t]
            for u in set(passed[passed > grace]):
                ended = list(flags[durations == u])
                d = ended.count(marks_event)
                n = sum(durations > u) + (len(ended) if still_at_risk else d)
                if d:
                    level = level + d / n if curve == "hazard" else level * (n - d) / n
            answers.append(1 - level if curve == "failure" else level)
        return answers

    def mistake_drops_the_censored_cases(
        durations, flags, times, curve, marks_event, inclusive, grace
    ):
        events = durations[flags if marks_event else ~flags]
        u, d = np.unique(events[events > grace], return_counts=True)
        n = (events >= u[:, None]).sum(axis=1)
        steps = np.r_[0, np.cumsum(d / n)] if curve == "hazard" else np.r_[1, np.cumprod(1 - d / n)]
        reached = np.searchsorted(u, times, side="right" if inclusive else "left")
        return 1 - steps[reached] if curve == "failure" else steps[reached]
