"""Steps that divide the positions into groups."""

import numpy as np

from arraygym.suites.numpy_tasks.steps import step


@step("stretches", m="mask", terms="period, cycle")
class SplitAtMask:
    knobs = {"after": {False: ("begins", "before"), True: ("ends", "after")}}
    says = [
        "The {day}s fall into consecutive {it}s: each {m} {day} {after[0]} one, and there are no "
        "other breaks.",
        "Cutting the record just {after[1]} every {m} {day} divides it into {it}s (an empty piece "
        "is not one).",
    ]

    def reference(m, after):
        return np.cumsum(m) - m if after else np.cumsum(m)

    def plain(m, after):
        return [sum(m[: j if after else j + 1]) for j in range(len(m))]

    def mistake_cuts_on_the_other_side(m, after):
        return np.cumsum(m) if after else np.cumsum(m) - m


@step("stretches", x="series", terms="phase, wave")
class SplitAtFalls:
    knobs = {"fall": {True: "lower", False: "higher"}}
    says = [
        "The {day}s fall into consecutive {it}s, and a new one begins with each {day} whose {x} is "
        "strictly {fall} than the previous {day}'s.",
        "A {it} is a block of consecutive {day}s that goes on until a {day} has a strictly {fall} "
        "{x} than the one before it; that {day} opens the next {it}.",
    ]

    def reference(x, fall):
        return np.cumsum(np.r_[False, x[1:] < x[:-1] if fall else x[1:] > x[:-1]])

    def plain(x, fall):
        out = [0]
        for old, new in zip(x, x[1:], strict=False):
            out.append(out[-1] + (new < old if fall else new > old))
        return out

    def mistake_cuts_at_ties(x, fall):
        return np.r_[0, np.cumsum(x[1:] <= x[:-1] if fall else x[1:] >= x[:-1])]


@step("stretches", x="count", terms="bundle, instalment")
class PackedGreedily:
    knobs = {"cap": [8, 10, 12, 15]}
    says = [
        "The {day}s are packed in order into {it}s. A {day} joins the current {it} if the total "
        "{x} of that {it} would then be at most {cap}, and otherwise opens a new one, even if its "
        "own {x} is over {cap}.",
        "The first {day} opens a {it}. Each later {day} opens a new {it} if its {x} and that of "
        "the {day}s already in the current one come to more than {cap}, and else it joins the "
        "current one.",
    ]

    def reference(x, cap):
        out = np.ones(len(x), dtype=int)
        packed = x[0]
        for i in range(1, len(x)):
            if packed + x[i] <= cap:
                out[i] = out[i - 1]
                packed += x[i]
            else:
                out[i] = out[i - 1] + 1
                packed = x[i]
        return out

    def after_a_fault(x, i, cap):
        total = np.cumsum(x)
        fitting = (total <= (total - x + cap)[:, None]).sum(axis=1)
        hops = np.maximum(fitting, i + 1)[:, None] == i
        return np.cumsum(np.linalg.inv(np.eye(len(i)) - hops)[0] > 0)

    def plain(x, cap):
        out, load = [1], x[0]
        for v in x[1:]:
            out.append(out[-1] + (load + v > cap))
            load = v if load + v > cap else load + v
        return out

    def mistake_divides_the_running_total(x, cap):
        return np.cumsum(x) // cap


@step("stretches", m="mask", terms="segment, chapter")
class SplitAtMaskOrLength:
    knobs = {"k": [3, 4]}
    says = [
        "The {day}s fall into consecutive {it}s. One ends with a {m} {day}, or as soon as it has "
        "{k} {day}s, whichever comes first; the last may be cut short by the end of the record.",
        "The first {day} opens a {it}. A later {day} opens a new one if the previous {day} is {m} "
        "or the current {it} already has {k} {day}s, and otherwise it joins the current one.",
    ]

    def reference(m, k):
        opens = np.zeros(len(m), dtype=bool)
        room = 0
        for i, flag in enumerate(m):
            if not room:
                opens[i] = True
                room = k
            room = 0 if flag else room - 1
        return np.cumsum(opens)

    def plain(m, k):
        out = [1]
        for ends in m[:-1]:
            out.append(out[-1] + (ends or out.count(out[-1]) == k))
        return out

    def mistake_keeps_a_fixed_grid(m, i, k):
        return np.cumsum(np.roll(m, 1) | (i % k == 0))


@step("stretches", t="times", terms="burst, cluster")
class SplitAtPauses:
    knobs = {"k": [2, 3]}
    says = [
        "The {day}s fall into consecutive {it}s, and a new one begins with each {day} that comes "
        "more than {k} {t.unit}s after the previous one.",
        "Two neighbouring {day}s belong to the same {it} just if they are at most {k} {t.unit}s "
        "apart.",
    ]

    def reference(t, k):
        return np.cumsum(np.r_[False, np.diff(t) > k])

    def plain(t, k):
        return [sum(t[s + 1] > t[s] + k for s in range(j)) for j in range(len(t))]

    def mistake_cuts_at_the_boundary(t, k):
        return np.r_[0, np.cumsum(np.diff(t) >= k)]


@step("labels", x="count", terms="band, bracket")
class Banded:
    knobs = {"k": [2, 3, 4]}
    says = [
        "A {day}'s {it} is numbered by its {x} divided by {k}, rounded down.",
        "The {day}s are sorted into {it}s, whose number is how many whole times {k} goes into the "
        "{x}.",
    ]

    def reference(x, k):
        return x // k

    def plain(x, k):
        return [len(range(k, v + 1, k)) for v in x]

    def mistake_rounds_up(x, k):
        return -(-x // k)


@step("labels", x="count", g="labels", terms="leader, front runner")
class Leader:
    says = [
        "A {day}'s {it} is the {g} with the largest total {x} up to and including that {day}, "
        "among those that have appeared. In a tie it is the one that reached that total first.",
        "The first {day}'s {g} is its {it}. After that, a {day}'s own {g} takes over as {it} only "
        "if its total {x}, that {day} included, is strictly above the total of the {it} so far; "
        "otherwise the {day} has the same {it} as the previous one.",
    ]

    def reference(x, g):
        out = np.zeros(len(x), dtype=int)
        totals = {}
        ahead = g[0]
        for i, key in enumerate(g):
            totals[key] = totals.get(key, 0) + x[i]
            if totals[key] > totals[ahead]:
                ahead = key
            out[i] = ahead
        return out

    def after_a_fault(x, g):
        total = np.tril(g[:, None] == g) @ x
        return g[np.tril(total[None].repeat(len(x), axis=0)).argmax(axis=1)]

    def plain(x, g):
        out, totals = g[:1], dict.fromkeys(g, 0)
        for v, key in zip(x, g, strict=True):
            totals[key] += v
            out.append(key if totals[key] > totals[out[-1]] else out[-1])
        return out[1:]

    def mistake_lets_a_tie_take_over(x, g, i):
        total = np.tril(g[:, None] == g) @ x
        return g[np.maximum.accumulate(i * (total == np.maximum.accumulate(total)))]
