"""Rows as members of a set, as sets themselves, and as links between sets."""

import numpy as np

from arraygym.suites.authoring import task

from ..awkward_values import HUGE, lookalike_ids


@task(category="sets", difficulty=2, whole_arrays=True)
class RowsFoundInOtherTable:
    knobs = {
        "present": [False, True],
        "any_order": [False, True],
        "key": [None, 2, 3],
        "form": ["rows", "indices", "mask"],
    }
    semantic = {"any_order": True}
    names = {"fresh": ["incoming", "candidates"], "known": ["archive", "existing"]}
    names_type = {"a boolean array": "boolean"}

    def ask(present, any_order, key, form):
        part = "they hold" if key is None else f"their first {key} columns hold"
        how = "the same number of times, in any order" if any_order else "in the same order"
        has = "at least one match" if present else "no match"
        wanted = {
            "rows": "those whole rows, unchanged and in their original order, as a 2-D array",
            "indices": "their row indices in ascending order",
            "mask": "a boolean array with one entry per row of `fresh`, True for those rows",
        }[form]
        return [
            f"""`fresh` and `known` are integer tables of four columns, with one sensor record per
            row. Two records match when {part} the same values {how}. Which rows of `fresh` have
            {has} in `known`? Repeated rows all count, and there may be no such row. I want
            {wanted}.""",
            f"""Players have sent in the four-number guesses in the rows of `fresh`, and last week's
            guesses are the rows of `known`. I call two guesses a match if {part} the same numbers
            {how}. Find every row of `fresh`, duplicates included, with {has} from last week, and
            return {wanted}. It is possible that no row qualifies.""",
        ]

    def example():
        fresh = np.array([[1, 2, 3, 4], [5, 5, 0, 2], [4, 3, 2, 1], [1, 5, 3, 2], [4, 3, 2, 1]])
        known = np.array([[5, 5, 0, 2], [1, 2, 3, 4], [0, 1, 1, 7]])
        return fresh, known

    def cases(rng):
        known = rng.integers(0, 8, (3, 4))
        fresh = np.vstack([known[:2], known[2, [1, 0, 2, 3]], rng.integers(0, 8, (2, 4))])
        yield rng.permutation(fresh), known
        yield rng.integers(0, 3, (60, 4)), rng.integers(0, 3, (4, 4))
        known = rng.integers(-4, 5, (12, 4))
        fresh = np.vstack([known[:5], known[:2], known[:, [1, 0, 2, 3]], known + [0, 0, 0, 1]])
        yield rng.permutation(np.vstack([fresh, rng.integers(-4, 5, (15, 4))])), known
        yield known[[3]], known
        yield known[:4] + 20, known[:1]
        yield np.array([[1, 1, 2, 2], [1, 2, 2, 2], [2, 1, 1, 2]]), np.array([[1, 2, 1, 2]])
        yield rng.integers(0, 3, (9, 4)), rng.integers(0, 3, (45, 4))

    def stress(rng):
        # Read as digits in one of these bases, from either end, different rows give one number. The
        # values span little enough that a base taken from the data does not overflow.
        bases = np.array([10, 16, 100, 256, 1000, 1024, 10_000])[:, None]
        stored = bases * [0, 2, 3, 4] + rng.integers(0, 2)
        first, second = np.eye(2, 4, dtype=int)
        carried = [stored + bases * first - second, stored + first - bases * second]
        yield rng.permutation(np.vstack([*carried, stored[::2]])), stored
        row = rng.permutation([2, 12, 22, 32])
        swapped = row[[[1, 0, 2, 3], [2, 1, 0, 3], [3, 1, 2, 0], [0, 1, 3, 2], [0, 1, 2, 3]]]
        near = np.vstack([row + np.eye(4, dtype=int), row - np.eye(4, dtype=int), swapped, swapped])
        for offset in (HUGE, -20):
            yield rng.permutation(near) + offset, np.array([row, row + 7, row]) + offset
        # These pairs have the same sums, products, squares, members or digits.
        left = [[1, 5, 6, 0], [1, 6, 6, 0], [3, 3, 4, 4], [1, 23, 45, 67], [0, 0, 0, 0]]
        right = [[2, 3, 7, 0], [2, 2, 9, 0], [3, 4, 4, 4], [12, 3, 45, 67], [-1, 1, 0, 0]]
        yield np.array(left), np.array(right)

    def reference(fresh, known, present, any_order, key, form):
        left, right = (fresh, known) if key is None else (fresh[:, :key], known[:, :key])
        if any_order:
            left, right = np.sort(left, axis=1), np.sort(right, axis=1)
        found = (left[:, None] == right).all(axis=2).any(axis=1)
        keep = found if present else ~found
        return {"rows": fresh[keep], "indices": np.flatnonzero(keep), "mask": keep}[form]

    def also_by_numbering_the_rows(fresh, known, present, any_order, key, form):
        both = np.vstack([fresh, known])[:, :key]
        if any_order:
            both = np.sort(both, axis=1)
        ids = np.unique(both, axis=0, return_inverse=True)[1].ravel()
        keep = np.isin(ids[: len(fresh)], ids[len(fresh) :], invert=not present)
        return {"rows": fresh[keep], "indices": np.flatnonzero(keep), "mask": keep}[form]

    def mistake_looks_up_single_values(fresh, known, present, key, form):
        found = np.isin(fresh[:, :key], known[:, :key]).all(axis=1)
        keep = found if present else ~found
        return {"rows": fresh[keep], "indices": np.flatnonzero(keep), "mask": keep}[form]


@task(category="sets", difficulty=2)
class PaddedTagSimilarity:
    knobs = {
        "measure": ["union", "mean", "smaller", "own"],
        "pad": [-1, 0, 999],
        "undefined": [0.0, 1.0, float("nan")],
        "distance": [False, True],
    }
    semantic = {"measure": "smaller"}
    names = {"tags": ["members", "codes", "padded"]}

    def ask(measure, pad, undefined, distance):
        divisor = {
            "union": "the size of their union",
            "mean": "the mean of their two sizes",
            "smaller": "the size of the smaller set",
            "own": "the size of set i",
        }[measure]
        entry = "one minus this ratio" if distance else "this ratio"
        fallback = {0: "0", 1: "1"}.get(undefined, "NaN")
        return [
            f"""Row i of `tags` holds the tag IDs of article i, with {pad} in the unused slots,
            which can be anywhere. A tag may be entered twice, but I treat each row as a set. For
            sets i and j, divide the number of shared tags by {divisor}. I want the square matrix
            whose entry [i, j] is {entry}. Wherever the divisor is zero, on the diagonal too, the
            entry itself should be {fallback}.""",
            f"""I am comparing recipes. Set i consists of the distinct ingredient numbers in row i
            of `tags`, where {pad} is only a filler, not an ingredient. Take the size of the
            intersection of sets i and j over {divisor}, and put {entry} at [i, j] of a matrix, for
            all i and j including i = j. Write {fallback} into any cell that would need a division
            by zero.""",
        ]

    def example():
        tags = np.array([[3, 8, 3, -1], [8, 5, 3, 6], [-1, -1, -1, -1], [5, -1, 9, -1]])
        return tags

    def cases(rng, pad):
        for n, slots, kinds in [(3, 5, 6), (9, 6, 9), (6, 12, 30), (1, 4, 5), (7, 1, 3), (5, 5, 4)]:
            tags = rng.integers(1, kinds + 1, (n, slots))
            if n > 3 and pad != 0:
                tags -= 1
            tags[rng.random(tags.shape) < 0.3] = pad
            if n > 5:
                tags[rng.permutation(n)[:2]] = pad
            yield tags

    def stress(rng, pad):
        small = np.setdiff1d([0, 1, 2, 63, 64, 65, 998, 999, 1000], [pad])[:8]
        for ids in (lookalike_ids(rng), small):
            # Slot 8 is the filler. There are equal, nested, overlapping, disjoint and empty sets.
            slots = [[0, 1, 2, 4], [4, 2, 1, 0], [0, 0, 8, 8], [3, 5, 6, 7], [1, 5, 5, 8], [8] * 4]
            yield rng.permuted(np.append(ids, pad)[rng.permutation(slots)], axis=1)
        yield rng.permuted(np.arange(1, 141) + [[0], [5]], axis=1)

    def reference(tags, measure, pad, undefined, distance):
        has = (tags[:, :, None] == np.setdiff1d(tags, [pad])).any(axis=1).astype(int)
        shared = has @ has.T
        size = has.sum(axis=1)
        divisor = {
            "union": size[:, None] + size - shared,
            "mean": (size[:, None] + size) / 2,
            "smaller": np.minimum.outer(size, size),
            "own": size[:, None],
        }[measure]
        ratio = shared / np.where(divisor == 0, 1, divisor)
        return np.where(divisor == 0, undefined, 1 - ratio if distance else ratio)

    def also_with_python_sets(tags, measure, pad, undefined, distance):
        sets = [set(row) - {pad} for row in tags.tolist()]
        out = np.full((len(sets), len(sets)), undefined)
        for i, a in enumerate(sets):
            for j, b in enumerate(sets):
                divisor = {
                    "union": len(a | b),
                    "mean": (len(a) + len(b)) / 2,
                    "smaller": min(len(a), len(b)),
                    "own": len(a),
                }[measure]
                if divisor:
                    out[i, j] = 1 - len(a & b) / divisor if distance else len(a & b) / divisor
        return out

    def mistake_treats_the_filler_as_a_member(tags, measure, distance):
        has = (tags[:, :, None] == np.unique(tags)).any(axis=1).astype(int)
        shared = has @ has.T
        size = has.sum(axis=1)
        divisor = {
            "union": size[:, None] + size - shared,
            "mean": (size[:, None] + size) / 2,
            "smaller": np.minimum.outer(size, size),
            "own": size[:, None],
        }[measure]
        return 1 - shared / divisor if distance else shared / divisor


@task(category="sets", difficulty=3, function="find_groups")
class GroupsFromScoredLinks:
    knobs = {
        "label": ["smallest", "largest", "size", "number"],
        "rule": ["at least", "above", "below"],
        "limit": [5, 3, 4, 6, 7],
    }
    semantic = {"label": "number"}
    names = {"links": ["edges", "pairs"], "n": ["total", "n_items"]}

    def ask(label, rule, limit):
        wanted = {
            "smallest": "the smallest index in its group",
            "largest": "the largest index in its group",
            "size": "the number of members of its group, itself included",
            "number": """the number of its group, where the groups are numbered 0, 1, 2, ... in the
            order of their smallest members""",
        }[label]
        return [
            f"""I have `n` customer records, indexed from 0. Each row (i, j, score) of `links`
            compares two of them, and if the score is {rule} {limit} they belong in one group,
            whichever is named first. Groups chain: two that share a record are one. A record with
            no such link is a group on its own. Return an array that gives, for each record,
            {wanted}.""",
            f"""An archipelago has `n` islands, indexed from 0, and each row of `links` describes a
            two-way bridge: one island, another island, and a rating. Only bridges rated {rule}
            {limit} are open. An island's group is itself and all the islands that can be reached
            from it over any number of open bridges. For each island in turn I need {wanted}.""",
        ]

    def example():
        n = 7
        links = np.array([[4, 6, 8], [2, 0, 5], [3, 5, 2], [6, 1, 9], [5, 4, 7]])
        return n, links

    def cases(rng, rule, limit):
        for n, m in [(7, 6), (30, 40), (12, 5), (2, 1), (16, 22)]:
            ends = np.array([rng.permutation(n)[:2] for _ in range(m)])
            yield n, np.column_stack([ends, rng.integers(limit - 2, limit + 3, m)])
        good = limit - 1 if rule == "below" else limit + 1
        path = rng.permutation(40)[:36]
        yield 40, rng.permutation(np.column_stack([path[:-1], path[1:], np.full(35, good)]))
        yield 4, np.array([[3, 1, 2 * limit - good], [0, 2, 2 * limit - good]])

    def stress(rng, rule, limit):
        good, bad = (0, 1000) if rule == "below" else (1000, 0)
        # The smallest and the largest index are at the two ends of one long chain.
        path = np.r_[0, 1 + rng.permutation(108), 109]
        yield 110, rng.permutation(np.column_stack([path[:-1], path[1:], np.full(109, good)]))
        yield 9, np.array([[1, 6, limit - 1], [5, 2, limit], [3, 7, limit + 1]])
        # A pair is listed twice, and only one of its scores joins it.
        twice = [[0, 4, good], [0, 4, bad], [5, 1, bad], [5, 1, good], [2, 6, good], [6, 2, bad]]
        yield 7, np.array(twice)
        # Groups that are already formed merge, and the first and last index each join two others.
        late = [[4, 5], [2, 3], [6, 1], [5, 3], [3, 1], [4, 6], [7, 0], [0, 8], [9, 11], [11, 10]]
        yield 12, np.column_stack([late, np.full(10, good)])

    def reference(n, links, label, rule, limit):
        score = links[:, 2]
        used = {"at least": score >= limit, "above": score > limit, "below": score < limit}[rule]
        group = np.arange(n)
        for i, j in links[used, :2]:
            low, high = sorted((group[i], group[j]))
            if label == "largest":
                group[group == low] = high
            else:
                group[group == high] = low
        if label == "size":
            return np.bincount(group)[group]
        return np.unique(group, return_inverse=True)[1] if label == "number" else group

    def also_by_transitive_closure(n, links, label, rule, limit):
        reach = np.eye(n, dtype=bool)
        for i, j, s in links:
            if {"at least": s >= limit, "above": s > limit, "below": s < limit}[rule]:
                reach[i, j] = reach[j, i] = True
        for via in range(n):
            reach |= np.outer(reach[:, via], reach[via])
        first = reach.argmax(axis=1)
        return {
            "smallest": first,
            "largest": (reach * np.arange(n)).max(axis=1),
            "size": reach.sum(axis=1),
            "number": (np.cumsum(first == np.arange(n)) - 1)[first],
        }[label]

    def mistake_relabels_only_the_two_ends(n, links, label, rule, limit):
        group = np.arange(n)
        for i, j, s in links:
            if {"at least": s >= limit, "above": s > limit, "below": s < limit}[rule]:
                group[[i, j]] = group[[i, j]].max() if label == "largest" else group[[i, j]].min()
        if label == "size":
            return np.bincount(group)[group]
        return np.unique(group, return_inverse=True)[1] if label == "number" else group
