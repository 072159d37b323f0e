"""Reductions along axes."""

import numpy as np

from arraygym.suites.authoring import Code, task

from ..awkward_values import HUGE, TINY, huge, rows_with_counts


@task(category="reductions", difficulty=1)
class QuotaOfReadings:
    knobs = {
        "per_row": [True, False],
        "test": [
            Code("np.greater", say="strictly above"),
            Code("np.greater_equal", say="at or above"),
            Code("np.less", say="strictly below"),
            Code("np.less_equal", say="at or below"),
        ],
        "quota": ["majority", "every", "any", "two", "one"],
        "as_mask": [True, False],
    }
    semantic = {"quota": "one"}
    names = {"readings": ["samples", "measured"], "limit": ["cutoff", "level"]}
    names_type = {"a boolean vector": "boolean"}

    def ask(per_row, test, quota, as_mask):
        line = "row" if per_row else "column"
        share, verb = {
            "majority": ("more than half", "are"),
            "every": ("all", "are"),
            "any": ("at least one", "is"),
            "two": ("at least two", "are"),
            "one": ("exactly one", "is"),
        }[quota]

        def goal(item):
            if as_mask:
                return f"a boolean vector that says for each {item} whether this holds"
            return f"the number of such {item}s"

        return [
            f"""`readings` has a {line} of water samples for each lake. A lake goes in my report
            if {share} of its samples {verb} {test} the number `limit`. How do I get
            {goal("lake")}?""",
            f"""Every {line} of `readings` holds one runner's lap times. I am after the runners for
            whom {share} of the times {verb} {test} the value `limit`. Give me {goal("runner")}.""",
        ]

    def example():
        readings = np.array([[7, 8, 2, 9], [5, 5, 6, 1], [9, 6, 3, 4], [6, 7, 8, 9], [0, 5, 8, 2]])
        limit = 5
        return readings, limit

    def cases(rng, per_row):
        yield rng.integers(0, 10, (4, 4)), int(rng.integers(3, 7))
        for n, width in [(60, 4), (45, 3), (30, 2), (1, 7), (8, 1)]:
            limit = int(rng.integers(3, 40))
            yield limit + rng.integers(-2, 3, (n, width) if per_row else (width, n)), limit
        yield rng.uniform(1, 4, (6, 5)), 2.25

    def stress(rng, per_row, test):
        # No two counts are equally common, so that errors cannot cancel in the number of lines.
        for limit, step, counts, width in [
            (2.5, TINY, np.repeat(range(5), range(1, 6)), 4),
            (HUGE, 1, np.repeat(range(6), range(6, 0, -1)), 5),
            (0.1, 0.05, [0, 1, 1], 1),
            (int(rng.integers(9, 99)), 1, [1, 20, 21, 21, 40, 41], 41),
        ]:
            near = limit + step * np.array([-1, 0, 1])
            passes = test(near, limit)
            hit = rows_with_counts(rng, counts, width)
            good, bad = rng.choice(near[passes], hit.shape), rng.choice(near[~passes], hit.shape)
            lines = np.where(hit, good, bad)
            yield (lines if per_row else lines.T), limit

    def reference(readings, limit, per_row, test, quota, as_mask):
        hit = {
            "np.greater": readings > limit,
            "np.greater_equal": readings >= limit,
            "np.less": readings < limit,
            "np.less_equal": readings <= limit,
        }[test.source]
        chosen = {
            "majority": hit.mean(axis=1 if per_row else 0) > 0.5,
            "every": hit.all(axis=1 if per_row else 0),
            "any": hit.any(axis=1 if per_row else 0),
            "two": hit.sum(axis=1 if per_row else 0) >= 2,
            "one": hit.sum(axis=1 if per_row else 0) == 1,
        }[quota]
        return chosen if as_mask else chosen.sum()

    def also_with_a_loop(readings, limit, per_row, test, quota, as_mask):
        chosen = []
        for line in readings if per_row else readings.T:
            count = len([x for x in line if test(x, limit)])
            chosen.append(
                {
                    "majority": 2 * count > len(line),
                    "every": count == len(line),
                    "any": count > 0,
                    "two": count > 1,
                    "one": count == 1,
                }[quota]
            )
        return chosen if as_mask else chosen.count(True)

    def mistake_misjudges_values_equal_to_the_limit(readings, limit, per_row, test, quota, as_mask):
        lines = readings if per_row else readings.T
        count = {
            "np.greater": lines >= limit,
            "np.greater_equal": lines > limit,
            "np.less": lines <= limit,
            "np.less_equal": lines < limit,
        }[test.source].sum(axis=1)
        chosen = {
            "majority": 2 * count > lines.shape[1],
            "every": count == lines.shape[1],
            "any": count > 0,
            "two": count >= 2,
            "one": count == 1,
        }[quota]
        return chosen if as_mask else chosen.sum()

    def mistake_takes_exactly_half_for_a_majority(readings, limit, per_row, test, quota, as_mask):
        if quota != "majority":
            return NotImplemented
        chosen = test(readings, limit).mean(axis=1 if per_row else 0) >= 0.5
        return chosen if as_mask else chosen.sum()


@task(category="reductions", difficulty=1)
class PeakOfTotals:
    knobs = {
        "kept": [0, 1, 2],
        "merged": [2, 0, 1],
        "average": [False, True],
        "outer": [
            Code("np.max", say="the largest"),
            Code("np.min", say="the smallest"),
            Code("np.ptp", say="the range (largest minus smallest)"),
        ],
    }
    semantic = {"kept": 1}
    names = {"counts": ["cube", "tally", "figures"]}

    def allow(kept, merged):
        return kept != merged

    def ask(kept, merged, average, outer):
        left = 3 - kept - merged
        shop, road = ("store", "week", "product"), ("junction", "day", "lane")
        verb, noun = ("average", "averages") if average else ("add up", "totals")
        return [
            f"""`counts` holds units sold, with axes (store, week, product). For each {shop[kept]},
            I want to {verb} the sales over the {shop[merged]}s, which leaves one figure per
            {shop[left]}, and then take {outer} of those figures. The answer is 1-D, with one entry
            per {shop[kept]}.""",
            f"""A traffic survey gave me the 3-D array `counts`, indexed by junction, day and lane
            in that order. I need one number per {road[kept]}: {outer} of its per-{road[left]}
            {noun}, where those {noun} are taken across all the {road[merged]}s.""",
        ]

    def example():
        counts = np.array([[[4, 1], [0, 6], [3, 5]], [[9, 0], [2, 2], [1, 7]]])
        return counts

    def cases(rng):
        yield rng.integers(0, 10, (2, 3, 2))
        for shape in [(4, 4, 4), (3, 5, 7), (1, 4, 3), (5, 1, 2), (6, 3, 1)]:
            yield rng.integers(0, 60, shape)

    def stress(rng):
        yield huge(rng, (3, 4, 5))
        yield HUGE + rng.integers(0, 60, (4, 2, 8))  # Means over these lengths are exact.
        yield np.zeros((2, 3, 2), dtype=int)
        yield rng.integers(1, 60, (1, 1, 1))

    def reference(counts, kept, merged, average, outer):
        combined = counts.mean(axis=merged) if average else counts.sum(axis=merged)
        return outer(combined, axis=1 if kept < 3 - kept - merged else 0)

    def also_slice_by_slice(counts, kept, merged, average, outer):
        blocks = counts.transpose(kept, 3 - kept - merged, merged).tolist()
        return [outer([sum(x) / len(x) if average else sum(x) for x in block]) for block in blocks]

    def mistake_reduces_in_the_other_order(counts, kept, merged, average, outer):
        extreme = outer(counts, axis=3 - kept - merged)
        return (np.mean if average else np.sum)(extreme, axis=1 if kept < merged else 0)
