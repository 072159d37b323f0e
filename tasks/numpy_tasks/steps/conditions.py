"""Steps that make a mask."""

import numpy as np

from arraygym.suites.numpy_tasks.steps import step


@step("mask", x="series", terms="notable, marked")
class Threshold:
    knobs = {"k": [2, 3, 4, 5], "high": {True: ("least", "more"), False: ("most", "less")}}
    says = [
        "A {day} is {it} if its {x} is at {high[0]} {k}.",
        "The {it} {day}s are those with a {x} of {k} or {high[1]}.",
    ]

    def reference(x, k, high):
        return x >= k if high else x <= k

    def plain(x, k, high):
        return [v == k or (v > k) == high for v in x]

    def mistake_excludes_the_boundary(x, k, high):
        return x > k if high else x < k


@step("mask", x="series", terms="eventful, significant")
class Moved:
    knobs = {"up": {True: "higher", False: "lower"}}
    says = [
        "A {day} is {it} if its {x} is strictly {up} than the previous {day}'s; the first {day} is "
        "not.",
        "The {it} {day}s are those, after the first, with a strictly {up} {x} than the {day} just "
        "before.",
    ]

    def reference(x, up):
        return np.r_[False, x[1:] > x[:-1] if up else x[1:] < x[:-1]]

    def plain(x, up):
        return [j > 0 and v != x[j - 1] and (v > x[j - 1]) == up for j, v in enumerate(x)]

    def mistake_counts_ties(x, up):
        return np.r_[False, x[1:] >= x[:-1] if up else x[1:] <= x[:-1]]


@step("mask", x="series", y="series", terms="favourable, dominant")
class Exceeds:
    says = [
        "A {day} is {it} if its {x} is strictly greater than its {y}.",
        "The {it} {day}s are those whose {x} exceeds their {y}; being equal is not enough.",
    ]

    def reference(x, y):
        return x > y

    def plain(x, y):
        return [v < u for u, v in zip(x, y, strict=True)]

    def mistake_counts_ties(x, y):
        return x >= y


@step("mask", x="series", terms="strong, buoyant")
class AboveRecentMean:
    knobs = {"k": [2, 3, 4]}
    says = [
        "A {day} is {it} if its {x} is strictly above the mean {x} of the {k} {day}s before it (of "
        "fewer near the start); the first {day} is not.",
        "The {it} {day}s are those, after the first, whose {x} strictly exceeds the average over "
        "the previous {k} {day}s, or over as many as there are.",
    ]

    def reference(x, k):
        ends = np.arange(len(x))
        starts = np.maximum(ends - k, 0)
        sums_before = np.cumsum(x) - x
        return x * (ends - starts) > sums_before - sums_before[starts]

    def plain(x, k):
        windows = [x[max(0, j - k) : j] for j in range(len(x))]
        return [v * len(window) > sum(window) for v, window in zip(x, windows, strict=True)]

    def mistake_counts_itself_in_the_window(x, i, k):
        return (np.tril(i[:, None] - i < k) * (x[:, None] - x)).sum(axis=1) > 0


@step("mask", x="series", terms="alerted, heightened")
class Hysteresis:
    knobs = {"low": [1, 2], "high": [4, 5]}
    says = [
        "A {day} is {it} if its {x} is {high} or more, and is not if its {x} is {low} or less. In "
        "between, it is {it} just if the previous {day} was (the first {day} is then not).",
        "The {day}s become {it} with one whose {x} reaches {high}, and stay so up to but not "
        "including the next one whose {x} is at most {low}. Until the {x} first reaches {high}, "
        "none is {it}.",
    ]

    def reference(x, low, high):
        out = np.zeros(len(x), dtype=bool)
        on = False
        for i, value in enumerate(x):
            if value >= high:
                on = True
            elif value <= low:
                on = False
            out[i] = on
        return out

    def plain(x, low, high):
        out = [False]
        for v in x:
            out.append(v > low if out[-1] else v >= high)
        return out[1:]

    def mistake_has_no_memory(x, high):
        return x >= high


@step("mask", x="series", terms="prominent, extreme")
class PlateauPeak:
    knobs = {"high": {True: "lower", False: "higher"}}
    says = [
        "A {day} is {it} if the nearest {x} that differs from its own is {high} both before and "
        "after it. A side on which no {x} differs counts as {high}.",
        "Take each longest run of consecutive {day}s with equal {x}, even a run of one. All its "
        "{day}s are {it} if every {day} that borders on the run (there may be two, one or none) "
        "has a {high} {x}.",
    ]

    def reference(x, high):
        changes = np.diff(x)
        run_of = np.r_[0, np.cumsum(changes != 0)]
        if high:
            rises = changes[changes != 0] > 0
            is_peak = np.r_[True, rises] & np.r_[~rises, True]
            return is_peak[run_of]
        falls = changes[changes != 0] < 0
        is_trough = np.r_[True, falls] & np.r_[~falls, True]
        return is_trough[run_of]

    def plain(x, high):
        out = []
        for j, v in enumerate(x):
            sides = [next((u for u in side if u != v), None) for side in (x[j::-1], x[j:])]
            out.append(all(u is None or (u < v) == high for u in sides))
        return out

    def mistake_misses_plateaus(x, high):
        move = np.diff(x if high else -x)
        return np.r_[True, move > 0] & np.r_[move < 0, True]


@step("mask", m="mask", w="mask", terms="eligible, qualifying")
class ButNot:
    says = [
        "A {day} is {it} if it is {m} but not {w}.",
        "The {it} {day}s are the {m} ones that are not also {w}.",
    ]

    def reference(m, w):
        return m & ~w

    def plain(m, w):
        return [a and not b for a, b in zip(m, w, strict=True)]

    def mistake_takes_either_alone(m, w):
        return m ^ w


@step("mask", m="mask", terms="sustained, established")
class LongRuns:
    knobs = {"k": [2, 3]}
    says = [
        "A {day} is {it} if it belongs to an unbroken run of at least {k} {m} {day}s, wherever in "
        "the run it stands.",
        "Where {k} or more {m} {day}s follow one another, all of them are {it}, and no other {day} "
        "is.",
    ]

    def reference(m, k):
        run_of = np.cumsum(~m)
        run_lengths = np.bincount(run_of, weights=m)
        return m & (run_lengths[run_of] >= k)

    def plain(m, k):
        out = [False] * len(m)
        for j in range(len(m) - k + 1):
            if all(m[j : j + k]):
                out[j : j + k] = [True] * k
        return out

    def mistake_misses_the_start_of_a_row(m, i, k):
        return i - np.maximum.accumulate(np.where(m, -1, i)) >= k


@step("mask", m="mask", terms="enclosed, affected")
class BridgedGaps:
    knobs = {"k": {1: "a single {day}", 2: "one or two {day}s"}}
    says = [
        "A {day} is {it} if it is {m}, or lies in a gap of just {k} between two {m} {day}s.",
        "All {m} {day}s are {it}, and so is any break of only {k} that has a {m} {day} directly on "
        "both sides.",
    ]

    def reference(m, k):
        seen = np.cumsum(m)
        gap_lengths = np.bincount(seen, weights=~m)
        between = (seen > 0) & (seen < seen[-1])
        return m | (between & (gap_lengths[seen] <= k))

    def plain(m, k):
        out, marks = list(m), [j for j in range(len(m)) if m[j]]
        for a, b in zip(marks, marks[1:], strict=False):
            if b - a - 1 <= k:
                out[a:b] = [True] * (b - a)
        return out

    def mistake_fills_the_ends_too(m, k):
        seen = np.cumsum(m)
        return m | (((seen[:, None] == seen) & ~m).sum(axis=1) <= k)


@step("mask", m="mask", terms="reported, audited")
class Cooldown:
    knobs = {"k": {1: "the previous {day}", 2: "either of the two {day}s before it"}}
    says = [
        "A {day} is {it} if it is {m}, unless {k} was itself {it}.",
        "Going through the {day}s in order, each {m} one gets {it}, except when {k} got {it}. No "
        "other {day} does.",
    ]

    def reference(m, k):
        out = np.zeros(len(m), dtype=bool)
        next_allowed = 0
        for i in np.flatnonzero(m):
            if i >= next_allowed:
                out[i] = True
                next_allowed = i + (k + 1)
        return out

    def plain(m, k):
        out = []
        for holds in m:
            out.append(holds and not any(out[-k:]))
        return out

    def mistake_lets_skipped_ones_block(m, i, k):
        return m & ~(np.tril(i[:, None] - i <= k, -1) @ m)


@step("mask", m="mask", w="mask", terms="active, engaged")
class Latch:
    says = [
        "A switch starts off. A {day} that is {m} but not {w} turns it on, one that is {w} but not "
        "{m} turns it off, one that is both flips it, and any other leaves it. A {day} is {it} if "
        "the switch is on after it.",
        "A {day} that is {m} and not {w} is {it}, and one that is {w} and not {m} is not. One that "
        "is neither does as the previous {day} did, and one that is both does the opposite; the "
        "time before the first {day} counts as not {it}.",
    ]

    def reference(m, w):
        out = np.zeros(len(m), dtype=bool)
        on = False
        for i in range(len(m)):
            if m[i] and w[i]:
                on = not on
            elif m[i]:
                on = True
            elif w[i]:
                on = False
            out[i] = on
        return out

    def plain(m, w):
        out = [False]
        for on, off in zip(m, w, strict=True):
            out.append(not off if out[-1] else on)
        return out[1:]

    def mistake_never_flips(m, w):
        return np.r_[False, m[m ^ w]][np.cumsum(m ^ w)]


@step("mask", x="series", g="groups", terms="shortlisted, featured")
class TopOfGroup:
    knobs = {"k": [2, 3], "late": {False: "earlier", True: "later"}}
    says = [
        "Of each {g}'s {day}s, the {k} with the highest {x} are {it} (all of them if it has "
        "fewer), and a tie goes to the {late} {day}.",
        "A {day} is {it} if fewer than {k} {day}s with the same {g} beat it, where a higher {x} "
        "wins, and with equal {x} the {late} {day} does.",
    ]

    def reference(x, g, k, late):
        out = np.zeros(len(x), dtype=bool)
        best_first = np.argsort(x, kind="stable")[::-1] if late else np.argsort(-x, kind="stable")
        counts = {}
        for i in best_first:
            counts[g[i]] = counts.get(g[i], 0) + 1
            out[i] = counts[g[i]] <= k
        return out

    def plain(x, g, k, late):
        out, taken = [False] * len(x), []
        for j in sorted(range(len(x)), key=lambda j: (-x[j], -j if late else j)):
            out[j] = taken.count(g[j]) < k
            taken.append(g[j])
        return out

    def mistake_keeps_all_ties(x, g, k):
        return ((x > x[:, None]) & (g[:, None] == g)).sum(axis=1) < k


@step("mask", x="series", g="groups", terms="record-setting, historic")
class GroupRecord:
    knobs = {"high": {True: "higher", False: "lower"}}
    says = [
        "A {day} is {it} if its {x} is strictly {high} than that of every earlier {day} with the "
        "same {g}, so each {g}'s first {day} is.",
        "The {it} {day}s are each {g}'s first, and any that has a strictly {high} {x} than all of "
        "that {g}'s earlier {day}s.",
    ]

    def reference(x, g, high):
        out = np.zeros(len(x), dtype=bool)
        records = {}
        for i, key in enumerate(g):
            if key not in records or (x[i] > records[key] if high else x[i] < records[key]):
                records[key] = x[i]
                out[i] = True
        return out

    def plain(x, g, high):
        out, best = [], {}
        for v, key in zip(x, g, strict=True):
            out.append(key not in best or (v > best[key] if high else v < best[key]))
            if out[-1]:
                best[key] = v
        return out

    def mistake_counts_ties(x, g, high):
        beaten = x > x[:, None] if high else x < x[:, None]
        return ~np.tril(beaten & (g[:, None] == g)).any(axis=1)
