"""Steps that make a series from the values or the neighbours in other series."""

import numpy as np

from arraygym.suites.numpy_tasks.steps import step


@step("series", x="series", terms="delta, drift")
class Change:
    knobs = {"k": {1: "of the previous {day}", 2: "two {day}s earlier", 3: "three {day}s earlier"}}
    says = [
        "A {day}'s {it} is its {x} minus the {x} {k}, or 0 if there is no such {day}.",
        "Subtracting the {x} {k} from a {day}'s own {x} gives its {it}, which is 0 where the "
        "record does not go back that far.",
    ]

    def reference(x, k):
        out = np.zeros(len(x), dtype=int)
        out[k:] = x[k:] - x[:-k]
        return out

    def plain(x, k):
        return [x[j] - x[j - k] if j >= k else 0 for j in range(len(x))]

    def mistake_wraps_around(x, k):
        return x - np.roll(x, k)


@step("like x", x="series", terms="rolling sum, bulk")
class TrailingSum:
    knobs = {"k": [2, 3, 4]}
    says = [
        "A {day}'s {it} is the total {x} of the last {k} {day}s, itself included (fewer at the "
        "start).",
        "The {it} of a {day} adds up the {x} over the {k} {day}s that end with it, or over as many "
        "of them as exist.",
    ]

    def reference(x, k):
        return np.convolve(x, np.ones(k, dtype=int))[: len(x)]

    def plain(x, k):
        return [sum(x[max(0, j - k + 1) : j + 1]) for j in range(len(x))]

    def mistake_looks_ahead(x, k):
        return np.convolve(x, [1] * k)[k - 1 :]


@step("count", x="series", terms="swing, volatility")
class TrailingRange:
    knobs = {"k": [3, 4, 5]}
    says = [
        "A {day}'s {it} is the highest minus the lowest {x} among the last {k} {day}s, itself "
        "included (fewer at the start).",
        "The {it} of a {day} is how far apart the highest and the lowest {x} are in the {k} "
        "{day}s that end with it, or in as many of them as exist.",
    ]

    def reference(x, k):
        positions = np.arange(len(x))
        windows = x[np.maximum(positions[:, None] - np.arange(k), 0)]
        return np.ptp(windows, axis=1)

    def plain(x, k):
        windows = [x[max(0, j - k + 1) : j + 1] for j in range(len(x))]
        return [max(window) - min(window) for window in windows]

    def mistake_takes_one_too_many(x, i, k):
        return np.ptp(x[np.maximum(i[:, None] - np.arange(k + 1), 0)], axis=1)


@step("count", x="series", terms="slack, offset")
class Drawdown:
    knobs = {"high": {True: "below the highest", False: "above the lowest"}}
    says = [
        "A {day}'s {it} is how far its {x} is {high} {x} so far, its own included.",
        "The {it} of a {day} is the amount by which its {x} lies {high} {x} up to and including "
        "that {day}.",
    ]

    def reference(x, high):
        return np.maximum.accumulate(x) - x if high else x - np.minimum.accumulate(x)

    def plain(x, high):
        return [abs(v - (max if high else min)(x[: j + 1])) for j, v in enumerate(x)]

    def mistake_uses_the_whole_record(x, high):
        return x.max() - x if high else x - x.min()


@step("count", x="series", terms="excess, overshoot")
class Excess:
    knobs = {"k": [1, 2, 3]}
    says = [
        "A {day}'s {it} is the amount by which its {x} exceeds {k}, or 0 if it does not.",
        "The {it} of a {day} is its {x} less {k}, but never below 0.",
    ]

    def reference(x, k):
        return np.maximum(x - k, 0)

    def plain(x, k):
        return [v - k if v > k else 0 for v in x]

    def mistake_keeps_the_whole_value(x, k):
        return x * (x > k)


@step("count", x="series", terms="tier, grade")
class DenseRank:
    knobs = {"high": {True: ("highest", "higher"), False: ("lowest", "lower")}}
    says = [
        "The {day}s with the {high[0]} {x} have {it} 1, those with the next {high[0]} have {it} 2, "
        "and so on without skipping a number.",
        "A {day}'s {it} is 1 plus the number of different values of the {x}, in the whole record, "
        "that are {high[1]} than its own.",
    ]

    def reference(x, high):
        _, places = np.unique(-x if high else x, return_inverse=True)
        return places + 1

    def plain(x, high):
        return [1 + len({u for u in x if (u > v if high else u < v)}) for v in x]

    def mistake_skips_numbers_after_ties(x, high):
        return (x > x[:, None] if high else x < x[:, None]).sum(axis=1) + 1


@step("count", x="series", terms="standing, seniority")
class EarlierBeaten:
    knobs = {"high": {True: "lower", False: "higher"}}
    says = [
        "A {day}'s {it} is the number of earlier {day}s with a strictly {high} {x}.",
        "The {it} of a {day} counts the {day}s before it whose {x} is strictly {high} than its "
        "own.",
    ]

    def reference(x, high):
        out = np.zeros(len(x), dtype=int)
        for i, value in enumerate(x):
            out[i] = np.count_nonzero(x[:i] < value if high else x[:i] > value)
        return out

    def plain(x, high):
        return [sum(u < v if high else u > v for u in x[:j]) for j, v in enumerate(x)]

    def mistake_counts_ties(x, high):
        return np.tril(x <= x[:, None] if high else x >= x[:, None], -1).sum(axis=1)


@step("like x", x="series", terms="trend, smoothed value")
class MedianOfThree:
    says = [
        "A {day}'s {it} is the median {x} of itself and its two neighbours; the first and the last "
        "{day} just keep their own {x}.",
        "The {it} is the middle one, by size, of the {x} on the previous, the same and the next "
        "{day}. At either end of the record it is the {day}'s own {x}.",
    ]

    def reference(x):
        out = x.copy()
        out[1:-1] = np.sort([x[:-2], x[1:-1], x[2:]], axis=0)[1]
        return out

    def plain(x):
        ends = (0, len(x) - 1)
        return [v if j in ends else sorted(x[j - 1 : j + 2])[1] for j, v in enumerate(x)]

    def mistake_wraps_around(x):
        return np.sort([np.roll(x, 1), x, np.roll(x, -1)], axis=0)[1]


@step("count", x="count", terms="pack count, load factor")
class RoundedUp:
    knobs = {"k": [2, 3]}
    says = [
        "A {day}'s {it} is its {x} divided by {k}, rounded up.",
        "The {it} of a {day} is the least whole number of packs of {k} that covers its {x}.",
    ]

    def reference(x, k):
        return (x + (k - 1)) // k

    def plain(x, k):
        return [v // k + (v % k > 0) for v in x]

    def mistake_adds_one_to_exact_multiples(x, k):
        return x // k + 1


@step("count", x="series", terms="depth, hollow")
class TrappedDepth:
    says = [
        "A {day}'s {it} is how far its {x} lies below the lower of two marks: the highest {x} up "
        "to that {day}, and the highest from that {day} on (both include the {day} itself).",
        "For the {it} of a {day}, take the highest {x} on or before it and the highest on or after "
        "it, and subtract its own {x} from the smaller of the two.",
    ]

    def reference(x):
        highest_before = np.maximum.accumulate(x)
        highest_after = np.maximum.accumulate(x[::-1])[::-1]
        return np.minimum(highest_before, highest_after) - x

    def plain(x):
        return [min(max(x[: j + 1]), max(x[j:])) - v for j, v in enumerate(x)]

    def mistake_looks_only_back(x):
        return np.maximum.accumulate(x) - x


@step("series", x="series", y="series", terms="margin, surplus")
class Margin:
    says = [
        "A {day}'s {it} is its {x} minus its {y}.",
        "The {it} of a {day} is what remains when its {y} is taken from its {x}, and may be "
        "negative.",
    ]

    def reference(x, y):
        return x - y

    def plain(x, y):
        return [u - v for u, v in zip(x, y, strict=True)]

    def mistake_drops_the_sign(x, y):
        return abs(x - y)


@step("count", x="series", terms="waiting span, lull")
class WaitForHigher:
    knobs = {"high": {True: "higher", False: "lower"}}
    says = [
        "A {day}'s {it} is how many {day}s later a strictly {high} {x} first comes (1 for the very "
        "next {day}), or 0 if none ever does.",
        "The {it} of a {day} is the number of steps forward to the nearest later {day} whose {x} "
        "is strictly {high}, and 0 if there is none.",
    ]

    def reference(x, high):
        out = np.zeros(len(x), dtype=int)
        pending = []
        for i, value in enumerate(x):
            while pending and (x[pending[-1]] < value if high else x[pending[-1]] > value):
                earlier = pending.pop()
                out[earlier] = i - earlier
            pending.append(i)
        return out

    def plain(x, high):
        out = []
        for j, v in enumerate(x):
            steps = (d for d, u in enumerate(x[j:]) if (u > v if high else u < v))
            out.append(next(steps, 0))
        return out

    def mistake_stops_at_a_tie(x, i, high):
        later = np.triu(x >= x[:, None] if high else x <= x[:, None], 1)
        return np.maximum(later.argmax(axis=1) - i, 0)


@step("count", x="series", terms="reign, territory")
class Territory:
    knobs = {"high": {True: "higher", False: "lower"}}
    says = [
        "A {day}'s {it} is the length of the longest block of consecutive {day}s that contains it "
        "and in which no earlier {day} has a {high} or equal {x}, and no later one a strictly "
        "{high} {x}, than that {day}.",
        "For the {it} of a {day}, extend it backwards until just short of a {day} whose {x} is "
        "{high} or equal, and forwards until just short of one whose {x} is strictly {high} (or to "
        "the ends of the record), and count the {day}s covered, itself included.",
    ]

    def reference(x, high):
        starts = np.zeros(len(x), dtype=int)
        ends = np.full(len(x), len(x))
        pending = []
        for i, value in enumerate(x):
            while pending and (x[pending[-1]] < value if high else x[pending[-1]] > value):
                ends[pending[-1]] = i
                pending.pop()
            if pending:
                starts[i] = pending[-1] + 1
            pending.append(i)
        return ends - starts

    def plain(x, high):
        x, out = [v if high else -v for v in x], []
        for j, v in enumerate(x):
            first = last = j
            while first > 0 and x[first - 1] < v:
                first -= 1
            while last + 1 < len(x) and x[last + 1] <= v:
                last += 1
            out.append(last - first + 1)
        return out

    def mistake_passes_ties_on_both_sides(x, i, high):
        above = x > x[:, None] if high else x < x[:, None]
        left = np.where(np.tril(above), i, -1).max(axis=1)
        return np.where(np.triu(above), i, len(i)).min(axis=1) - left - 1


@step("count", x="series", terms="variety, diversity")
class DistinctInWindow:
    knobs = {"k": [4, 5, 6]}
    says = [
        "A {day}'s {it} is the number of values of the {x} that occur exactly once in the last {k} "
        "{day}s, itself included (fewer at the start).",
        "The {it} of a {day} looks at the {k} {day}s that end with it, or as many as exist, and "
        "counts those whose {x} is shared by no other of them.",
    ]

    def reference(x, k):
        out = np.zeros(len(x), dtype=int)
        for i in range(len(x)):
            window = x[max(i - (k - 1), 0) : i + 1].tolist()
            out[i] = sum(window.count(value) == 1 for value in window)
        return out

    def plain(x, k):
        windows = [x[max(0, j - k + 1) : j + 1] for j in range(len(x))]
        return [sum(window.count(v) == 1 for v in window) for window in windows]

    def mistake_counts_repeated_values_once(x, i, k):
        return (np.tril(i[:, None] - i < k) @ (x[:, None] == np.unique(x))).sum(axis=1)


@step("count", x="series", y="series", terms="placing, league place")
class PlaceWithTieBreak:
    knobs = {"high": {True: "higher", False: "lower"}}
    says = [
        "The {day}s are ranked by {x}, highest first, then by {high} {y}; a {day}'s {it} is 1 plus "
        "the number ranked strictly ahead of it, so {day}s equal in both share a {it}.",
        "A {day}'s {it} is 1 plus the number of {day}s in the whole record that have a higher {x}, "
        "or the same {x} and a strictly {high} {y}.",
    ]

    def reference(x, y, high):
        out = np.zeros(len(x), dtype=int)
        first_place = {}
        for place, i in enumerate(np.lexsort((-y if high else y, -x)), start=1):
            out[i] = first_place.setdefault((x[i], y[i]), place)
        return out

    def plain(x, y, high):
        keys = [(-u, -v if high else v) for u, v in zip(x, y, strict=True)]
        ordered = sorted(keys)
        return [ordered.index(key) + 1 for key in keys]

    def mistake_ignores_the_tie_break(x):
        return (x > x[:, None]).sum(axis=1) + 1
