"""Steps that only the validation split uses."""

import numpy as np

from arraygym.suites.numpy_tasks.steps import step


@step("mask", m="mask", terms="confirmed, settled")
class Debounced:
    knobs = {"k": [2, 3]}
    says = [
        "The {day}s start out not {it}. They become {it} with the {day} that completes {k} {m} "
        "ones in a row, and stay so up to but not including the {day} that completes {k} in a row "
        "that are not {m}; and so on.",
        "A {day} that ends a run of at least {k} {m} {day}s is {it}, and one that ends a run of at "
        "least {k} that are not {m} is not. Any other {day} is {it} just if the previous one was "
        "(the first is not).",
    ]

    def reference(m, k):
        out = np.zeros(len(m), dtype=bool)
        on = False
        against = 0
        for i, flag in enumerate(m):
            against = against + 1 if flag != on else 0
            if against == k:
                on = flag
                against = 0
            out[i] = on
        return out

    def plain(m, k):
        out = [False]
        for j, holds in enumerate(m):
            out.append(holds if m[: j + 1][-k:] == [holds] * k else out[-1])
        return out[1:]

    def mistake_switches_off_at_once(m, i, k):
        return i - np.maximum.accumulate(np.where(m, -1, i)) >= k


@step("like x", x="series", g="groups", terms="runner-up value, fallback")
class SecondBestSoFar:
    says = [
        "A {day}'s {it} is the second highest {x} among its {g}'s {day}s so far, itself included, "
        "where equal values count separately. On a {g}'s first {day} it is that {day}'s own {x}.",
        "For the {it} of a {day}, list the {x} of that {day} and of all earlier ones with the same "
        "{g} from high to low, keeping repeats, and take the second entry, or the only one.",
    ]

    def reference(x, g):
        out = np.zeros(len(x), dtype=int)
        top_two = {}
        for i, key in enumerate(g):
            top_two[key] = sorted([*top_two.get(key, []), x[i]])[-2:]
            out[i] = top_two[key][0]
        return out

    def plain(x, g):
        out, best = [], {}
        for v, key in zip(x, g, strict=True):
            best[key] = sorted([*best.get(key, []), v])[-2:]
            out.append(best[key][0])
        return out

    def mistake_takes_the_highest(x, g):
        return np.where(np.tril(g[:, None] == g), x, x.min()).max(axis=1)


@step("like x", x="series", g="groups", terms="mirror value, counterpart")
class MirroredInGroup:
    says = [
        "The {it} is the {x} reversed within each {g}: its first {day} gets the {x} of its last, "
        "its second that of its last but one, and so on.",
        "If a {day} is the j-th of its {g}'s {day}s from the start, its {it} is the {x} of that "
        "{g}'s j-th {day} from the end.",
    ]

    def reference(x, g):
        out = np.zeros(len(x), dtype=int)
        for key in np.unique(g):
            members = g == key
            out[members] = x[members][::-1]
        return out

    def plain(x, g):
        stacks = {key: [v for v, of in zip(x, g, strict=True) if of == key] for key in set(g)}
        return [stacks[key].pop() for key in g]

    def mistake_reverses_everything(x):
        return x[::-1]


@step("count", x="series", terms="h-index, depth score")
class RecentHIndex:
    knobs = {"k": [5, 6]}
    says = [
        "A {day}'s {it} is the largest h, possibly 0, such that at least h of the last {k} {day}s "
        "(itself included, fewer at the start) have a {x} of h or more.",
        "For the {it} of a {day}, sort the {x} of the up to {k} {day}s that end with it from high "
        "to low, and count the entries that are at least their own place in that list, from 1.",
    ]

    def reference(x, k):
        out = np.zeros(len(x), dtype=int)
        for i in range(len(x)):
            window = sorted(x[max(i - (k - 1), 0) : i + 1], reverse=True)
            out[i] = sum(value >= place for place, value in enumerate(window, start=1))
        return out

    def plain(x, k):
        windows = [x[max(0, j - k + 1) : j + 1] for j in range(len(x))]
        return [max(h for h in range(k + 1) if sum(v >= h for v in w) >= h) for w in windows]

    def mistake_demands_more_than_h(x, i, k):
        return (-np.sort(-x * np.tril(i[:, None] - i < k)) > i + 1).sum(axis=1)


@step("count", x="count", terms="look-back, recovery span")
class LookBackForTotal:
    knobs = {"k": [6, 8, 10]}
    says = [
        "A {day}'s {it} is the least number of consecutive {day}s, ending with it, whose {x} adds "
        "up to at least {k}, or 0 if even all of them so far fall short.",
        "For the {it} of a {day}, add up the {x} backwards, starting with its own, and count the "
        "{day}s taken when the sum first reaches {k} or more. It is 0 if that never happens.",
    ]

    def reference(x, k):
        totals = np.cumsum(x)
        starts = np.searchsorted(totals - x, totals - k, side="right") - 1
        return np.where(totals >= k, np.arange(len(x)) - starts + 1, 0)

    def after_a_fault(x, i, k):
        total = np.cumsum(x)
        starts = (total[:, None] - total + x >= k) & (i <= i[:, None])
        return (i + 2 - starts.sum(axis=1)) * starts.any(axis=1)

    def plain(x, k):
        return [
            next((d for d in range(1, j + 2) if sum(x[j + 1 - d : j + 1]) >= k), 0)
            for j in range(len(x))
        ]

    def mistake_demands_more(x, i, k):
        total = np.cumsum(x)
        starts = (total[:, None] - total + x > k) & (i <= i[:, None])
        return (i + 2 - starts.sum(axis=1)) * starts.any(axis=1)


@step("count", g="labels", terms="staleness, rotation")
class OthersSinceLastTurn:
    says = [
        "A {day}'s {it} is the number of different other {g}s that have appeared since the latest "
        "earlier {day} with the same {g}, or since the start if there is none.",
        "For the {it} of a {day}, go back until just short of a {day} with the same {g}, or to the "
        "start, and count the different {g}s on the {day}s passed, not counting its own.",
    ]

    def reference(g):
        out = np.zeros(len(g), dtype=int)
        last_seen = {}
        for i, key in enumerate(g):
            since = last_seen.get(key, -1)
            out[i] = sum(position > since for position in last_seen.values())
            last_seen[key] = i
        return out

    def plain(g):
        out, recent = [], []
        for key in g:
            out.append([*recent, key].index(key))
            recent = [key, *(other for other in recent if other != key)]
        return out

    def mistake_counts_repeats(g, i):
        return i - 1 - np.where(np.tril(g[:, None] == g, -1), i, -1).max(axis=1)


@step("like x", x="series", terms="envelope, ramped value")
class SlopeLimited:
    knobs = {"k": [1, 2]}
    says = [
        "The {it} is the lowest series that is nowhere below the {x} and never changes by more "
        "than {k} from one {day} to the next.",
        "A {day}'s {it} is the largest value got by taking the {x} of any {day}, itself included, "
        "and subtracting {k} for each step between the two, forward or back.",
    ]

    def reference(x, k):
        out = x.copy()
        for i in range(1, len(x)):
            out[i] = max(out[i], out[i - 1] - k)
        for i in reversed(range(len(x) - 1)):
            out[i] = max(out[i], out[i + 1] - k)
        return out

    def plain(x, k):
        out = list(x)
        for _ in range(2):
            for j in range(1, len(out)):
                out[j] = max(out[j], out[j - 1] - k)
            out.reverse()
        return out

    def mistake_looks_only_back(x, i, k):
        return np.maximum.accumulate(x + k * i) - k * i


@step("count", x="series", m="mask", terms="nesting value, stack total")
class UndoStack:
    says = [
        "A stack starts empty. A {m} {day} removes the top entry, if there is one, and any other "
        "{day} puts the absolute value of its {x} on top. A {day}'s {it} is the sum of the stack "
        "after that.",
        "Each {m} {day} cancels the latest earlier {day} that is neither {m} nor cancelled "
        "already, if any. The {it} of a {day} is the total absolute {x} of the {day}s up to and "
        "including it that are not {m} and, at that point, not cancelled.",
    ]

    def reference(x, m):
        out = np.zeros(len(x), dtype=int)
        stack = []
        total = 0
        for i, value in enumerate(np.abs(x)):
            if not m[i]:
                stack.append(value)
                total += value
            elif stack:
                total -= stack.pop()
            out[i] = total
        return out

    def plain(x, m):
        out, stack = [], []
        for v, removes in zip(x, m, strict=True):
            stack = stack[:-1] if removes else [*stack, abs(v)]
            out.append(sum(stack))
        return out

    def mistake_cancels_only_a_neighbour(x, m):
        return np.cumsum(np.where(m, -np.r_[0, (abs(x) * ~m)[:-1]], abs(x)))


@step("count", x="series", terms="zigzag length, choppiness")
class Zigzag:
    says = [
        "A {day}'s {it} is the length of the longest run of {day}s ending with it in which the {x} "
        "strictly rises and falls by turns, beginning with either. One {day} alone has length 1, "
        "and two with different {x} have length 2.",
        "The {it} is 1 on the first {day} and whenever the {x} equals the previous {day}'s. It is "
        "1 more than on the previous {day} if the {x} has just risen and then fallen, or fallen "
        "and then risen, over the last three {day}s, and otherwise it is 2.",
    ]

    def reference(x):
        out = np.ones(len(x), dtype=int)
        changes = np.diff(x, prepend=x[0])
        for i in range(1, len(x)):
            if changes[i] * changes[i - 1] < 0:
                out[i] = out[i - 1] + 1
            elif changes[i] != 0:
                out[i] = 2
        return out

    def plain(x):
        out = [1]
        for j in range(1, len(x)):
            turned = j > 1 and (x[j] - x[j - 1]) * (x[j - 1] - x[j - 2]) < 0
            out.append(out[-1] + 1 if turned else 1 if x[j] == x[j - 1] else 2)
        return out

    def mistake_takes_a_tie_for_a_move(x, i):
        move = np.diff(x, prepend=x[0])
        return i - np.maximum.accumulate(i * (move * np.roll(move, 1) >= 0)) + 1 + (i > 0)


@step("count", x="series", y="series", terms="rival count, inferiority")
class Dominated:
    says = [
        "A {day}'s {it} is the number of {day}s in the whole record that are at least as high in "
        "both {x} and {y}, and strictly higher in at least one.",
        "The {it} of a {day} counts the {day}s, earlier or later, with neither a lower {x} nor a "
        "lower {y}, leaving out those that equal it in both.",
    ]

    def reference(x, y):
        out = np.zeros(len(x), dtype=int)
        for i in range(len(x)):
            no_lower = (x >= x[i]) & (y >= y[i])
            equal = (x == x[i]) & (y == y[i])
            out[i] = np.count_nonzero(no_lower & ~equal)
        return out

    def plain(x, y):
        pairs = list(zip(x, y, strict=True))
        return [sum(a >= u and b >= v and (a, b) != (u, v) for a, b in pairs) for u, v in pairs]

    def mistake_demands_both_strictly(x, y):
        return ((x > x[:, None]) & (y > y[:, None])).sum(axis=1)
