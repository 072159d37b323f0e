"""Steps that make or use a scalar, or indices that point from one position to another."""

import numpy as np

from arraygym.suites.numpy_tasks.steps import step


@step("scalar", x="series", terms="norm, par value")
class Median:
    knobs = {"upper": {False: "lower", True: "higher"}}
    says = [
        "The {it} is the median {x} of all {day}s, taking the {upper} of two middle values.",
        "Sort all {day}s by {x}: the {it} is the {x} in the middle, or the {upper} of the two "
        "there if the count is even.",
    ]

    def reference(x, upper):
        return np.sort(x)[len(x) // 2 if upper else (len(x) - 1) // 2]

    def plain(x, upper):
        return sorted(x, reverse=not upper)[len(x) // 2]

    def mistake_takes_the_mean(x):
        return x.sum() // len(x)


@step("scalar", x="series", terms="usual level, standard")
class Mode:
    says = [
        "The {it} is the most frequent {x} in the whole record; in a tie, the one that occurs "
        "first.",
        "The {it} is the value that the {x} takes on the most {day}s, and of several such values "
        "the one seen earliest.",
    ]

    def reference(x):
        _, value_of, counts = np.unique(x, return_inverse=True, return_counts=True)
        return x[counts[value_of].argmax()]

    def plain(x):
        return max(x, key=x.count)

    def mistake_takes_the_smallest_in_a_tie(x):
        return np.sort(x)[(np.sort(x)[:, None] == x).sum(axis=1).argmax()]


@step("count", x="series", s="scalar", terms="discrepancy, miss")
class DistanceFromLevel:
    says = [
        "A {day}'s {it} is how far its {x} is from the {s}, in either direction.",
        "The {it} of a {day} is the absolute difference between its {x} and the {s}.",
    ]

    def reference(x, s):
        return np.abs(x - s)

    def plain(x, s):
        return [max(v, s) - min(v, s) for v in x]

    def mistake_counts_one_direction(x, s):
        return np.maximum(x - s, 0)


@step("mask", x="series", s="scalar", terms="elevated, bullish")
class LastSeenAbove:
    says = [
        "A {day} is {it} if its {x} is above the {s}, and is not if it is below. If the two are "
        "equal, it is {it} just if the previous {day} was (the first {day} is then not).",
        "A {day} is {it} if the latest {x} that differs from the {s}, up to and including that "
        "{day}, is above the {s}. While none has differed, no {day} is.",
    ]

    def reference(x, s):
        out = np.zeros(len(x), dtype=bool)
        above = False
        for i, value in enumerate(x):
            if value != s:
                above = value > s
            out[i] = above
        return out

    def plain(x, s):
        out = [False]
        for v in x:
            out.append(out[-1] if v == s else v > s)
        return out[1:]

    def mistake_has_no_memory(x, s):
        return x > s


@step("indices", x="series", terms="anchor, pacesetter")
class BestInWindow:
    knobs = {"k": [3, 4], "high": {True: "highest", False: "lowest"}}
    says = [
        "A {day}'s {it} is the {day} with the {high} {x} among the last {k}, itself included "
        "(fewer at the start); in a tie, the latest of them.",
        "Among the {k} {day}s that end with a given one, or as many as exist, the most recent of "
        "those with the {high} {x} is its {it}.",
    ]

    def reference(x, k, high):
        positions = np.arange(len(x))
        latest_first = x[np.maximum(positions[:, None] - np.arange(k), 0)]
        return positions - (latest_first.argmax(axis=1) if high else latest_first.argmin(axis=1))

    def plain(x, k, high):
        windows = [range(max(0, j - k + 1), j + 1) for j in range(len(x))]
        return [max(window, key=lambda s: (x[s] if high else -x[s], s)) for window in windows]

    def mistake_takes_the_earliest_in_a_tie(x, i, k, high):
        window = np.maximum(i[:, None] - np.arange(k)[::-1], 0)
        return window[i, x[window].argmax(axis=1) if high else x[window].argmin(axis=1)]


@step("indices", x="series", terms="precursor, forerunner")
class ClosestEarlier:
    says = [
        "A {day}'s {it} is the earlier {day} whose {x} is closest to its own, and the most recent "
        "of them in a tie. The first {day} is its own {it}.",
        "The first {day} is its own {it}. For any other, it is the latest of those earlier {day}s "
        "whose {x} differs least from its own.",
    ]

    def reference(x):
        out = np.zeros(len(x), dtype=int)
        for i in range(1, len(x)):
            latest_first = x[:i][::-1]
            out[i] = i - 1 - np.abs(latest_first - x[i]).argmin()
        return out

    def plain(x):
        return [
            min(range(j), key=lambda s: (abs(x[s] - x[j]), -s), default=0) for j in range(len(x))
        ]

    def mistake_takes_the_earliest_in_a_tie(x, i):
        return np.where(i < i[:, None], abs(x - x[:, None]), np.inf).argmin(axis=1)


@step("indices", m="mask", terms="checkpoint, landmark")
class NearestFlagged:
    says = [
        "A {day}'s {it} is the {m} {day} nearest to it by position, which may be itself, and the "
        "earlier of two equally near. If no {day} is {m}, each is its own {it}.",
        "The {it} of a {day} is the {m} {day} that the fewest steps forward or back lead to (none, "
        "if it is {m} itself), going back in a tie. Without any {m} {day}, it is the {day} itself.",
    ]

    def reference(m):
        out = np.arange(len(m))
        flagged = np.flatnonzero(m)
        if len(flagged) > 0:
            midpoints = (flagged[:-1] + flagged[1:]) / 2
            out = flagged[np.searchsorted(midpoints, out)]
        return out

    def plain(m):
        marks = [j for j in range(len(m)) if m[j]]
        return [min(marks, key=lambda s: abs(s - j), default=j) for j in range(len(m))]

    def mistake_takes_the_later_in_a_tie(m, i):
        return i[-1] - (abs(i[:, None] - i) + len(i) * ~m)[:, ::-1].argmin(axis=1)


@step("series", x="series", p="indices", terms="contrast, relative value")
class MinusPointed:
    says = [
        "A {day}'s {it} is its {x} minus the {x} of its {p}.",
        "The {it} of a {day} is how far its {x} is above that of its {p}, negative if below.",
    ]

    def reference(x, p):
        return x - x[p]

    def plain(x, p):
        return [v - x[s] for v, s in zip(x, p, strict=True)]

    def mistake_has_the_sign_reversed(x, p):
        return x[p] - x


@step("like x", x="series", p="indices", terms="intake, catchment")
class Gathered:
    says = [
        "A {day}'s {it} is the total {x} of all {day}s whose {p} it is (itself too, if it is its "
        "own), or 0 if there is none.",
        "Every {day} hands its {x} to its {p}, which may be itself, and nothing is handed on "
        "further. The total that a {day} receives, possibly 0, is its {it}.",
    ]

    def reference(x, p):
        out = np.zeros(len(x), dtype=int)
        np.add.at(out, p, x)
        return out

    def plain(x, p):
        out = [0] * len(x)
        for v, s in zip(x, p, strict=True):
            out[s] += v
        return out

    def mistake_reads_instead_of_collecting(x, p):
        return x[p]


@step("like x", x="series", p="indices", terms="legacy, lineage total")
class AlongTheChain:
    says = [
        "A {day}'s {it} is its {x} plus the {it} of its {p}, or just its {x} if it is its own {p}.",
        "For the {it} of a {day}, go from it to its {p}, from there to that one's {p}, and so on "
        "until a {day} is its own {p}, and add up the {x} of every {day} visited, each once and "
        "the starting one included.",
    ]

    def reference(x, p):
        out = np.zeros(len(x), dtype=int)
        for i in range(len(x)):
            at = i
            out[i] = x[at]
            while p[at] != at:
                at = p[at]
                out[i] += x[at]
        return out

    def plain(x, p):
        out = []
        for j, total in enumerate(x):
            while p[j] != j:
                j = p[j]
                total += x[j]
            out.append(total)
        return out

    def mistake_goes_one_step_only(x, p, i):
        return x + x[p] * (p != i)
