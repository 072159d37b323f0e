"""Steps that work within groups."""

import numpy as np

from arraygym.suites.numpy_tasks.steps import step


@step("like x", x="series", g="groups", terms="running sum, accrual")
class GroupRunningTotal:
    says = [
        "A {day}'s {it} is the total {x} of its {g}'s {day}s up to and including itself.",
        "The {it} of a {day} is its {x} plus that of all earlier {day}s with the same {g}.",
    ]

    def reference(x, g):
        out = np.zeros(len(x), dtype=int)
        totals = {}
        for i, key in enumerate(g):
            totals[key] = totals.get(key, 0) + x[i]
            out[i] = totals[key]
        return out

    def plain(x, g):
        out, totals = [], {}
        for v, key in zip(x, g, strict=True):
            totals[key] = totals.get(key, 0) + v
            out.append(totals[key])
        return out

    def mistake_leaves_itself_out(x, g):
        return np.tril(g[:, None] == g, -1) @ x


@step("count", x="series", g="groups", terms="shortfall, deficit")
class BelowGroupBest:
    says = [
        "A {day}'s {it} is how far its {x} is below the highest among all {day}s with the same "
        "{g}, itself included.",
        "The {it} of a {day} is the highest {x} that its {g} has in the whole record, minus its "
        "own {x}.",
    ]

    def reference(x, g):
        keys, group_of = np.unique(g, return_inverse=True)
        highest = np.full(len(keys), x.min())
        np.maximum.at(highest, group_of, x)
        return highest[group_of] - x

    def plain(x, g):
        best = dict(sorted(zip(g, x, strict=True)))
        return [best[key] - v for v, key in zip(x, g, strict=True)]

    def mistake_looks_only_back(x, g):
        return (np.tril(g[:, None] == g) * (x - x[:, None])).max(axis=1)


@step("series", x="series", g="labels", terms="progress, improvement")
class ChangeInGroup:
    says = [
        "A {day}'s {it} is its {x} minus that of the latest earlier {day} with the same {g}, or 0 "
        "if there is none.",
        "The {it} is 0 on each {g}'s first {day}. On its later ones it is the signed change in the "
        "{x} since that {g}'s previous {day}.",
    ]

    def reference(x, g):
        out = np.zeros(len(x), dtype=int)
        latest = {}
        for i, key in enumerate(g):
            if key in latest:
                out[i] = x[i] - latest[key]
            latest[key] = x[i]
        return out

    def plain(x, g):
        out, last = [], {}
        for v, key in zip(x, g, strict=True):
            out.append(v - last.get(key, v))
            last[key] = v
        return out

    def mistake_compares_with_the_first(x, g):
        return x - x[(g[:, None] == g).argmax(axis=1)]


@step("like x", x="series", g="groups", terms="handicap, form figure")
class GroupWindowDroppingOne:
    knobs = {"k": [3, 4]}
    says = [
        "A {day}'s {it} is the total {x} of its {g}'s latest {k} {day}s up to and including "
        "itself, less the lowest of those {k} values. While the {g} has had fewer than {k} {day}s, "
        "it is their plain total.",
        "For the {it} of a {day}, take it and the latest earlier {day}s with the same {g}, up to "
        "{k} in all, and add up their {x}, dropping one lowest value only if there are a full {k}.",
    ]

    def reference(x, g, k):
        out = np.zeros(len(x), dtype=int)
        history = {}
        for i, key in enumerate(g):
            history.setdefault(key, []).append(x[i])
            window = history[key][-k:]
            out[i] = sum(window)
            if len(window) == k:
                out[i] -= min(window)
        return out

    def plain(x, g, k):
        out, seen = [], {}
        for v, key in zip(x, g, strict=True):
            seen[key] = [*seen.get(key, []), v][-k:]
            out.append(sum(sorted(seen[key])[1 - k :]))
        return out

    def mistake_always_drops_one(x, g, k):
        own = np.tril(g[:, None] == g)
        turn = own.sum(axis=1)
        window = own & (turn[:, None] - turn < k)
        return window @ x - np.where(window, x, x[:, None]).min(axis=1)


@step("count", x="series", g="groups", terms="rank, seeding")
class DenseRankInGroup:
    knobs = {"high": {True: ("highest", "higher"), False: ("lowest", "lower")}}
    says = [
        "Among each {g}'s {day}s, those with the {high[0]} {x} have {it} 1, those with the next "
        "{high[0]} have {it} 2, and so on without skipping a number.",
        "A {day}'s {it} is 1 plus the number of different values of the {x}, on any {day}s with "
        "the same {g}, that are {high[1]} than its own.",
    ]

    def reference(x, g, high):
        distinct = {}
        for i, key in enumerate(g):
            distinct.setdefault(key, set()).add(x[i])
        out = np.zeros(len(x), dtype=int)
        for i, key in enumerate(g):
            out[i] = 1 + sum(other > x[i] if high else other < x[i] for other in distinct[key])
        return out

    def plain(x, g, high):
        pairs = list(zip(x, g, strict=True))
        values = {key: sorted({v for v, of in pairs if of == key}, reverse=high) for key in set(g)}
        return [values[key].index(v) + 1 for v, key in pairs]

    def mistake_skips_numbers_after_ties(x, g, high):
        return ((g[:, None] == g) & (x > x[:, None] if high else x < x[:, None])).sum(axis=1) + 1


@step("series", x="series", g="groups", terms="deviation, anomaly")
class FromRunningGroupMedian:
    knobs = {"upper": {False: "lower", True: "higher"}}
    says = [
        "A {day}'s {it} is its {x} minus the median {x} of its {g}'s {day}s so far, itself "
        "included; of two middle values the {upper} is the median.",
        "For the {it} of a {day}, sort the {x} of that {day} and of all earlier ones with the same "
        "{g}, and subtract the middle value (the {upper} of the two, for an even count) from the "
        "{day}'s own {x}.",
    ]

    def reference(x, g, upper):
        out = np.zeros(len(x), dtype=int)
        history = {}
        for i, key in enumerate(g):
            values = history.setdefault(key, [])
            values.append(x[i])
            values.sort()
            out[i] = x[i] - values[len(values) // 2 if upper else (len(values) - 1) // 2]
        return out

    def plain(x, g, upper):
        out, seen = [], {}
        for v, key in zip(x, g, strict=True):
            seen[key] = sorted([*seen.get(key, []), v], reverse=not upper)
            out.append(v - seen[key][len(seen[key]) // 2])
        return out

    def mistake_takes_the_other_middle(x, g, i, upper):
        own = np.tril(g[:, None] == g)
        middle = (own.sum(axis=1) - 1) // 2 if upper else own.sum(axis=1) // 2
        return x - np.sort(np.where(own, x, x.max()))[i, middle]


@step("count", x="count", g="groups", terms="overrun, surcharge")
class BeyondAllowance:
    knobs = {"k": [4, 6, 9]}
    says = [
        "Each {g} has an allowance of {k}, which the {x} of its {day}s uses up in order. A {day}'s "
        "{it} is the part of its {x} that the remaining allowance does not cover.",
        "The first {k} units of {x} are free for each {g}, taken in the order of its {day}s. The "
        "{it} of a {day} is how much of its own {x} is not free.",
    ]

    def reference(x, g, k):
        out = np.zeros(len(x), dtype=int)
        used = {}
        for i, key in enumerate(g):
            used[key] = used.get(key, 0) + x[i]
            out[i] = min(max(used[key] - k, 0), x[i])
        return out

    def plain(x, g, k):
        out, left = [], dict.fromkeys(g, k)
        for v, key in zip(x, g, strict=True):
            free = min(v, left[key])
            left[key] -= free
            out.append(v - free)
        return out

    def mistake_charges_all_or_nothing(x, g, k):
        return x * (np.tril(g[:, None] == g) @ x > k)


@step("series", x="count", g="labels", terms="advantage, edge")
class LeadOverRivals:
    says = [
        "A {day}'s {it} is the total {x} of its {g} so far, that {day} included, minus the largest "
        "such total that any other {g} has at that point (0 if no other has appeared).",
        "Every {g} collects the {x} of its {day}s, starting from 0. The {it} of a {day} is how far "
        "its {g} is then ahead of the best other {g}, negative if behind, and the whole total if "
        "there is no other.",
    ]

    def reference(x, g):
        out = np.zeros(len(x), dtype=int)
        totals = {}
        for i, key in enumerate(g):
            totals[key] = totals.get(key, 0) + x[i]
            rivals = [total for other, total in totals.items() if other != key]
            out[i] = totals[key] - max(rivals, default=0)
        return out

    def after_a_fault(x, g):
        total = np.tril(g[:, None] == g) @ x
        return total - (np.tril(g[:, None] != g) * total).max(axis=1)

    def plain(x, g):
        out, totals = [], {}
        for v, key in zip(x, g, strict=True):
            own = totals.pop(key, 0) + v
            out.append(own - max(totals.values(), default=0))
            totals[key] = own
        return out

    def mistake_counts_itself_as_a_rival(x, g):
        total = np.tril(g[:, None] == g) @ x
        return total - np.maximum.accumulate(total)


@step("count", m="mask", g="labels", terms="personal streak, consistency")
class GroupStreak:
    says = [
        "A {day}'s {it} is the number of {m} {day}s in a row that its {g} has had, ending with "
        "this one (0 if it is not {m}). Those with another {g} neither count nor interrupt.",
        "The {it} of a {day} is 0 if it is not {m}, and otherwise 1 more than the {it} of the "
        "latest earlier {day} with the same {g} (1 if there is none).",
    ]

    def reference(m, g):
        out = np.zeros(len(m), dtype=int)
        runs = {}
        for i, key in enumerate(g):
            runs[key] = runs.get(key, 0) + 1 if m[i] else 0
            out[i] = runs[key]
        return out

    def plain(m, g):
        out, streaks = [], {}
        for holds, key in zip(m, g, strict=True):
            streaks[key] = streaks.get(key, 0) + 1 if holds else 0
            out.append(streaks[key])
        return out

    def mistake_lets_others_interrupt(m, g, i):
        broken = np.maximum.accumulate(np.where(m, -1, i))
        return (np.tril(g[:, None] == g) & (i > broken[:, None])).sum(axis=1)


@step("count", x="count", g="labels", terms="heat, burden")
class GroupHeat:
    knobs = {"k": [1, 2]}
    says = [
        "Every {g} has a gauge that starts at 0. Each {day} adds its {x} to the gauge of its own "
        "{g}, and lowers every other gauge by {k}, though not below 0. A {day}'s {it} is its {g}'s "
        "gauge just after that.",
        "A {day}'s {it} is its {x} plus what is left of the {it} of the latest earlier {day} with "
        "the same {g}, if any. That shrinks by {k} for each {day} strictly between the two, but "
        "not below 0.",
    ]

    def reference(x, g, k):
        out = np.zeros(len(x), dtype=int)
        last_seen = {}
        for i, key in enumerate(g):
            out[i] = x[i]
            if key in last_seen:
                between = i - last_seen[key] - 1
                out[i] += max(out[last_seen[key]] - (between if k == 1 else k * between), 0)
            last_seen[key] = i
        return out

    def after_a_fault(x, g, k):
        same = g[:, None] == g
        net = np.cumsum(np.where(same, x, -k), axis=1)
        return (np.tril(same) * (net.diagonal()[:, None] - net + x)).max(axis=1)

    def plain(x, g, k):
        out, gauges = [], dict.fromkeys(g, 0)
        for v, key in zip(x, g, strict=True):
            gauges = {of: h + v if of == key else max(0, h - k) for of, h in gauges.items()}
            out.append(gauges[key])
        return out

    def mistake_lets_a_gauge_go_negative(x, g, k):
        return np.cumsum(np.where(g[:, None] == g, x, -k), axis=1).diagonal()


@step("like x", x="series", g="groups", m="mask", terms="entitlement, bonus")
class GroupTotalWithReset:
    says = [
        "A {day}'s {it} is the running total of the {x} over its {g}'s {day}s, itself included. A "
        "{m} {day} still gets its {it} in this way, but then clears the total of its own {g} only.",
        "The {it} of a {day} is its {x} plus the {it} of the latest earlier {day} with the same "
        "{g}, except that nothing is added if there is no such {day} or if that one is {m}.",
    ]

    def reference(x, g, m):
        out = np.zeros(len(x), dtype=int)
        totals = {}
        for i, key in enumerate(g):
            out[i] = totals.get(key, 0) + x[i]
            totals[key] = 0 if m[i] else out[i]
        return out

    def plain(x, g, m):
        out, totals = [], {}
        for v, key, clears in zip(x, g, m, strict=True):
            out.append(totals.get(key, 0) + v)
            totals[key] = 0 if clears else out[-1]
        return out

    def mistake_clears_before_adding(x, g, m):
        own = np.tril(g[:, None] == g)
        part = (own & m).sum(axis=1)
        return (own & (part[:, None] == part)) @ x


@step("count", x="count", g="groups", terms="fair share, allotment")
class EvenShare:
    knobs = {"late": {False: "earliest", True: "latest"}}
    says = [
        "Each {g}'s total {x} is shared out over its {day}s in whole numbers, as evenly as "
        "possible, with the {late} of them getting 1 more where it does not divide. What a {day} "
        "gets is its {it}.",
        "A {day}'s {it} is the total {x} of all its {g}'s {day}s divided by their number, rounded "
        "down. If that leaves a remainder r, the {late} r of those {day}s each get 1 more.",
    ]

    def reference(x, g, late):
        _, group_of, sizes = np.unique(g, return_inverse=True, return_counts=True)
        totals = np.bincount(group_of, weights=x).astype(int)
        out = (totals // sizes)[group_of]
        left_over = totals % sizes
        for i in reversed(range(len(x))) if late else range(len(x)):
            if left_over[group_of[i]]:
                left_over[group_of[i]] -= 1
                out[i] += 1
        return out

    def plain(x, g, late):
        out = [0] * len(x)
        for key in set(g):
            members = sorted((j for j in range(len(x)) if g[j] == key), reverse=late)
            share, rest = divmod(sum(x[j] for j in members), len(members))
            for turn, j in enumerate(members):
                out[j] = share + (turn < rest)
        return out

    def mistake_drops_the_remainder(x, g):
        same = g[:, None] == g
        return same @ x // same.sum(axis=1)
