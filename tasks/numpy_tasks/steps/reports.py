"""Steps that end a problem. Their wording completes the words "I want"."""

import numpy as np

from arraygym.suites.numpy_tasks.steps import step


@step("report", x="series", g="groups")
class GroupTotals:
    says = [
        "each {g}'s total {x}, as a 1-D array with an entry {g.order}.",
        "a 1-D array with an entry {g.order}, holding the sum of the {x} over that {g}'s {day}s.",
    ]

    def reference(x, g):
        keys, group_of = np.unique(g, return_inverse=True)
        out = np.zeros(len(keys), dtype=int)
        np.add.at(out, group_of, x)
        return out

    def plain(x, g):
        return [sum(x[j] for j in range(len(x)) if g[j] == key) for key in sorted(set(g))]

    def mistake_counts_instead(g):
        return np.unique(g, return_counts=True)[1]


@step("report", x="series", m="mask")
class Selected:
    knobs = {"kept": {True: "{m}", False: "not {m}"}}
    says = [
        "the {x} of each {day} that is {kept}, in order, as a 1-D array (empty if there is none).",
        "a 1-D array of the {x} on just those {day}s that are {kept}, in their order; it may be "
        "empty.",
    ]

    def reference(x, m, kept):
        return x[m] if kept else x[~m]

    def plain(x, m, kept):
        return [v for v, holds in zip(x, m, strict=True) if holds == kept]

    def mistake_leaves_zeros_for_the_others(x, m, kept):
        return x * (m == kept)


@step("report", x="series", y="series")
class Ordered:
    says = [
        "the positions (from 0) of all {day}s as a 1-D array, from the highest {x} to the lowest. "
        "Ties go to the lower {y}, and then to the earlier {day}.",
        "a ranking of the {day}s, as a 1-D array of their positions counted from 0: by falling "
        "{x}, then by rising {y}, and then by position.",
    ]

    def reference(x, y):
        return np.lexsort((y, -x))

    def plain(x, y):
        return sorted(range(len(x)), key=lambda j: (-x[j], y[j], j))

    def mistake_reverses_the_ties_too(x, y):
        return np.lexsort((y, x))[::-1]


@step("report", x="series", m="mask")
class RunTotals:
    says = [
        "the total {x} of each unbroken run of {m} {day}s (a lone one is a run too), in order, as "
        "a 1-D array that is empty if no {day} is {m}.",
        "a 1-D array, possibly empty, with an entry for every longest run of one or more "
        "consecutive {m} {day}s, in order: the sum of the {x} over that run.",
    ]

    def reference(x, m):
        runs, run_of = np.unique(np.cumsum(~m)[m], return_inverse=True)
        out = np.zeros(len(runs), dtype=int)
        np.add.at(out, run_of, x[m])
        return out

    def plain(x, m):
        out = []
        for j, v in enumerate(x):
            if m[j] and j and m[j - 1]:
                out[-1] += v
            elif m[j]:
                out.append(v)
        return out

    def mistake_keeps_empty_rows(x, m):
        part = np.cumsum(~m)
        return (np.unique(part)[:, None] == part) @ (x * m)


@step("report", x="series", g="groups")
class BestOfEachGroup:
    says = [
        "a 2-D array with a row {g.order}. Its three columns are the {g}'s highest {x}, the "
        "position (from 0, in the whole record) of its last {day} with that {x}, and its total "
        "{x}.",
        "a summary as a 2-D array with a row {g.order}: first the highest {x} among its {day}s, "
        "then the position of the latest of them to have it (counted from 0 over all {day}s), and "
        "then the sum of the {x} over its {day}s.",
    ]

    def reference(x, g):
        rows = []
        for key in np.unique(g):
            members = np.flatnonzero(g == key)
            values = x[members]
            highest = values.max()
            rows.append([highest, members[values == highest][-1], values.sum()])
        return np.array(rows)

    def plain(x, g):
        groups = [[(x[j], j) for j in range(len(x)) if g[j] == key] for key in sorted(set(g))]
        return [[*max(pairs), sum(v for v, _ in pairs)] for pairs in groups]

    def mistake_takes_the_first_in_a_tie(x, g):
        member = np.unique(g)[:, None] == g
        best = np.where(member, x, -np.inf).argmax(axis=1)
        return np.c_[x[best], best, member @ x]


@step("report", x="series", g="groups", m="mask")
class TotalsBothWays:
    says = [
        "a 2-D array with a row {g.order}, and two columns: the total {x} of the {g}'s {m} "
        "{day}s, and that of its other {day}s. A total over no {day}s is 0.",
        "each {g}'s total {x} split in two, as a 2-D array with a row {g.order}: the part from "
        "{m} {day}s, and then the part from the rest (0 where there are none).",
    ]

    def reference(x, g, m):
        keys, group_of = np.unique(g, return_inverse=True)
        out = np.zeros((len(keys), 2), dtype=int)
        np.add.at(out, (group_of, np.where(m, 0, 1)), x)
        return out

    def plain(x, g, m):
        totals = {key: [0, 0] for key in sorted(g)}
        for v, key, holds in zip(x, g, m, strict=True):
            totals[key][0 if holds else 1] += v
        return list(totals.values())

    def mistake_gives_the_whole_total_second(x, g, m):
        return (np.unique(g)[:, None] == g) @ np.c_[x * m, x]
