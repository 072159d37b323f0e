"""Steps that apply a mask to a series, or measure a mask."""

import numpy as np

from arraygym.suites.numpy_tasks.steps import step


@step("like x", x="series", m="mask", terms="weighted value, rating")
class Weighted:
    knobs = {"k": {2: "twice", 3: "three times"}}
    says = [
        "A {day}'s {it} is {k} its {x} if it is {m}, and otherwise just its {x}.",
        "The {it} equals the {x}, except that on {m} {day}s it is {k} as much.",
    ]

    def reference(x, m, k):
        return np.where(m, k * x, x)

    def plain(x, m, k):
        return [v * k if holds else v for v, holds in zip(x, m, strict=True)]

    def mistake_drops_the_others(x, m, k):
        return k * x * m


@step("like x", x="series", m="mask", terms="baseline, benchmark")
class ForwardFill:
    says = [
        "A {day}'s {it} is the {x} of the latest {m} {day} up to and including itself, or 0 if "
        "there has been none.",
        "The {it} is 0 until the first {m} {day}. Each {m} {day} sets it to its own {x}, and it "
        "stays so until the next one.",
    ]

    def reference(x, m):
        out = np.zeros(len(x), dtype=int)
        latest = 0
        for i, value in enumerate(x):
            if m[i]:
                latest = value
            out[i] = latest
        return out

    def plain(x, m):
        out = [0]
        for v, holds in zip(x, m, strict=True):
            out.append(v if holds else out[-1])
        return out[1:]

    def mistake_lags_by_one(x, m):
        return np.r_[0, x[m]][np.cumsum(m) - m]


@step("like x", x="series", m="mask", terms="spell total, episode size")
class RunTotal:
    says = [
        "A {m} {day}'s {it} is the total {x} over the whole unbroken run of {m} {day}s that it "
        "belongs to, later ones included. Any other {day}'s {it} is its own {x}.",
        "The {it} of a {day} is its own {x}, except that consecutive {m} {day}s pool theirs: each "
        "of them gets the total {x} of their whole unbroken run.",
    ]

    def reference(x, m):
        run_of = np.cumsum(~m)
        run_totals = np.bincount(run_of, weights=np.where(m, x, 0)).astype(int)
        return np.where(m, run_totals[run_of], x)

    def plain(x, m):
        out, row = [], []
        for v, holds in zip([*x, 0], [*m, False], strict=True):
            if holds:
                row.append(v)
            else:
                out += [sum(row)] * len(row) + [v]
                row = []
        return out[:-1]

    def mistake_adds_the_one_before_the_row(x, m):
        part = np.cumsum(~m)
        return np.where(m, (part[:, None] == part) @ x, x)


@step("like x", x="series", m="mask", terms="precedent, track record")
class LastFlagged:
    knobs = {"k": [2, 3]}
    says = [
        "A {day}'s {it} is the total {x} of the last {k} {m} {day}s strictly before it (of fewer "
        "if there are not that many, and 0 if there is none).",
        "The {it} of a {day} adds up the {x} of the up to {k} most recent {m} {day}s, never "
        "counting the {day} itself; with none it is 0.",
    ]

    def reference(x, m, k):
        out = np.zeros(len(x), dtype=int)
        earlier = []
        for i, value in enumerate(x):
            out[i] = sum(earlier[-k:])
            if m[i]:
                earlier.append(value)
        return out

    def plain(x, m, k):
        return [sum([x[s] for s in range(j) if m[s]][-k:]) for j in range(len(x))]

    def mistake_counts_itself(x, m, k):
        totals = np.r_[0, np.cumsum(x[m])]
        seen = np.cumsum(m)
        return totals[seen] - totals[np.maximum(seen - k, 0)]


@step("like x", x="series", m="mask", terms="estimate, patched value")
class Interpolated:
    says = [
        "A {day}'s {it} is its {x}, unless it is {m}. Then it is read off the straight line, by "
        "position, between the {x} of the nearest {day}s before and after it that are not {m}, and "
        "rounded down (towards minus infinity). A {m} {day} that lacks such a {day} on either "
        "side keeps its own {x}.",
        "The {it} is the {x} with each run of {m} {day}s replaced by evenly spaced values between "
        "the {x} of the {day} just before the run and that of the {day} just after it, rounded "
        "towards minus infinity. A run that touches an end of the record is left as it is.",
    ]

    def reference(x, m):
        out = x.copy()
        known = np.flatnonzero(~m)
        for n in range(1, len(known)):
            left, right = known[n - 1], known[n]
            for i in range(left + 1, right):
                out[i] = x[left] + (x[right] - x[left]) * (i - left) // (right - left)
        return out

    def plain(x, m):
        out, known = list(x), [j for j in range(len(x)) if not m[j]]
        for a, b in zip(known, known[1:], strict=False):
            for j in range(a + 1, b):
                out[j] = (x[a] * (b - j) + x[b] * (j - a)) // (b - a)
        return out

    def mistake_takes_the_midpoint(x, m, i):
        left = np.maximum.accumulate(i * ~m)
        right = np.minimum.accumulate(np.where(m, i[-1], i)[::-1])[::-1]
        return np.where(m[left] | m[right], x, (x[left] + x[right]) // 2)


@step("count", m="mask", terms="streak length, persistence")
class Streak:
    says = [
        "A {day}'s {it} is the number of {m} {day}s in a row that end with it, so 0 if it is not "
        "{m}.",
        "The {it} is 0 on a {day} that is not {m}, and on a {m} one it is 1 more than on the "
        "previous {day} (1 on the very first).",
    ]

    def reference(m):
        out = np.zeros(len(m), dtype=int)
        run = 0
        for i, flag in enumerate(m):
            run = run + 1 if flag else 0
            out[i] = run
        return out

    def plain(m):
        out = [0]
        for holds in m:
            out.append(out[-1] + 1 if holds else 0)
        return out[1:]

    def mistake_never_resets(m):
        return np.cumsum(m) * m


@step("count", m="mask", terms="countdown, lead time")
class UntilNext:
    says = [
        "A {day}'s {it} is the number of steps forward to the next {m} {day}: 0 if it is {m} "
        "itself, and counted to one past the last {day} if none follows.",
        "The {it} of a {day} is the number of {day}s in a row, starting with itself, that are not "
        "{m}; the end of the record ends the count.",
    ]

    def reference(m):
        out = np.zeros(len(m), dtype=int)
        ahead = 0
        for i in reversed(range(len(m))):
            ahead = 0 if m[i] else ahead + 1
            out[i] = ahead
        return out

    def plain(m):
        return [[*m[j:], True].index(True) for j in range(len(m))]

    def mistake_stops_at_the_last_one(m, i):
        return np.minimum.accumulate(np.where(m, i, i[-1])[::-1])[::-1] - i


@step("count", m="mask", terms="exposure, density")
class CountNearby:
    knobs = {"k": [2, 3]}
    says = [
        "A {day}'s {it} is the number of {m} {day}s at most {k} positions before or after it, "
        "itself included.",
        "The {it} of a {day} counts the {m} ones among itself, the {k} {day}s before it and the "
        "{k} after it, as far as they exist.",
    ]

    def reference(m, k):
        return np.convolve(m, np.ones(2 * k + 1, dtype=int))[k:-k]

    def plain(m, k):
        return [sum(m[max(0, j - k) : j + k + 1]) for j in range(len(m))]

    def mistake_leaves_itself_out(m, i, k):
        return ((abs(i[:, None] - i) <= k) & m).sum(axis=1) - m


@step("like x", x="series", t="times", terms="recent load, intensity")
class TimeWindowSum:
    knobs = {"k": [3, 4, 6]}
    says = [
        "A {day}'s {it} is the total {x} of itself and of the {day}s less than {k} {t.unit}s "
        "before it.",
        "The {it} of a {day} adds to its own {x} that of every earlier {day} whose {t} is under "
        "{k} {t.unit}s before its own.",
    ]

    def reference(x, t, k):
        totals = np.cumsum(x)
        starts = np.searchsorted(t, t - k, side="right")
        return totals - totals[starts] + x[starts]

    def plain(x, t, k):
        return [sum(x[s] for s in range(j + 1) if t[s] > t[j] - k) for j in range(len(x))]

    def mistake_includes_the_boundary(x, t, k):
        return np.tril(t[:, None] - t <= k) @ x


@step("count", x="count", t="times", terms="delay, queueing time")
class QueueDelay:
    says = [
        "One person writes up the {day}s in order, each taking as many {t.unit}s as its {x}, and "
        "starting at its {t} or when the previous write-up ends, whichever is later. A {day}'s "
        "{it} is the number of {t.unit}s from its {t} to that start.",
        "The first {day} has a {it} of 0. Each later one has the previous {day}'s {it} plus the "
        "previous {day}'s {x}, less the difference between their {t}s, but never below 0.",
    ]

    def reference(x, t):
        out = np.zeros(len(x), dtype=int)
        for i in range(1, len(x)):
            free_at = t[i - 1] + out[i - 1] + x[i - 1]
            out[i] = max(free_at - t[i], 0)
        return out

    def plain(x, t):
        out, free = [], t[0]
        for v, arrives in zip(x, t, strict=True):
            out.append(max(free - arrives, 0))
            free = max(free, arrives) + v
        return out

    def mistake_does_not_pass_delays_on(x, t):
        return np.r_[0, np.maximum(x[:-1] - np.diff(t), 0)]
