"""Ranks, and selections made by rank."""

from fractions import Fraction

import numpy as np

from arraygym.suites.authoring import task

from ..awkward_values import HUGE, TINY, lookalike_ids


@task(category="sorting", difficulty=2, function="rank")
class RanksWithTies:
    knobs = {
        "ties": ["best", "dense", "mean", "worst", "position"],
        "highest": [True, False],
        "scope": ["row", "column"],
        "base": [1, 0],
    }
    semantic = {"ties": "dense"}
    names = {"marks": ["ratings", "grades", "table"]}

    def ask(ties, highest, scope, base):
        top = "highest" if highest else "lowest"
        rule = {
            "best": "Equal values all get the smallest of the ranks that they occupy together",
            "worst": "Equal values all get the largest of the ranks that they occupy together",
            "mean": "Equal values all get the mean of the ranks that they occupy together",
            "dense": "Equal values share a rank, and the next value gets the very next integer",
            "position": "Equal values get successive ranks, in the order in which they appear",
        }[ties]
        pattern = {
            "best": (0, 1, 1, 3),
            "worst": (0, 2, 2, 3),
            "mean": (0, 1.5, 1.5, 3),
            "dense": (0, 1, 1, 2),
            "position": (0, 1, 2, 3),
        }[ties]
        shown = ", ".join(str(rank + base) for rank in pattern)
        return [
            f"""Each {scope} of the 2-D array `marks` holds the marks that one judge gave to the
            skaters. Replace every mark by its rank within its {scope}, where ranks count up from
            {base}, beginning with the {top} mark. {rule}: four skaters with the middle two tied
            would rank {shown}. Return an array of the same shape.""",
            f"""`marks` is a matrix of test results for some materials, a {scope} per test. I want a
            matrix of the same shape that ranks the materials in each test separately, {top} value
            first, with ranks numbered from {base}. {rule} (as in {shown}, where the second and
            third values are equal).""",
        ]

    def example():
        marks = np.array([[7, 9, 7, 4, 8], [5, 5, 5, 6, 2]])
        return marks

    def cases(rng):
        yield rng.integers(1, 6, (4, 4))
        yield rng.integers(-4, 4, (22, 25))
        yield rng.integers(0, 9, (5, 7)) / 4
        yield rng.normal(size=(6, 3))
        yield rng.integers(0, 3, (1, 6))
        yield rng.integers(0, 3, (6, 1))

    def stress(rng, scope):
        levels = rng.permuted(np.tile([0, 0, 1, 2, 2, 2, 3, 4, 4], (3, 1)), axis=1)
        for lines in [
            9 + TINY * levels,
            HUGE + levels,
            HUGE * (levels - 2),
            rng.permutation(280)[None] // 2,
            np.full((2, 20), 3),
        ]:
            yield lines if scope == "row" else lines.T

    def reference(marks, ties, highest, scope, base):
        lines = marks if scope == "row" else marks.T
        key = -lines if highest else lines
        if ties == "position":
            ranks = np.argsort(np.argsort(key, axis=1, kind="stable"), axis=1)
        elif ties == "dense":
            ranks = np.array([np.unique(line, return_inverse=True)[1] for line in key])
        else:
            if ties != "worst":
                ahead = (key[:, None, :] < key[:, :, None]).sum(axis=2)
            if ties != "best":
                last = (key[:, None, :] <= key[:, :, None]).sum(axis=2) - 1
            ranks = {"best": ahead, "worst": last, "mean": (ahead + last) / 2}[ties]
        if base:
            ranks = ranks + 1
        return ranks if scope == "row" else ranks.T

    def also_with_sorted_lists(marks, ties, highest, scope, base):
        ranks = []
        for line in (marks if scope == "row" else marks.T).tolist():
            ordered = sorted(set(line) if ties == "dense" else line, reverse=highest)
            ranks.append([])
            for i, x in enumerate(line):
                extra = {
                    "best": 0,
                    "dense": 0,
                    "worst": line.count(x) - 1,
                    "mean": (line.count(x) - 1) / 2,
                    "position": line[:i].count(x),
                }[ties]
                ranks[-1].append(base + ordered.index(x) + extra)
        return ranks if scope == "row" else np.transpose(ranks)

    def mistake_takes_the_sort_order_for_the_ranks(marks, highest, scope, base):
        key = -marks if highest else marks
        return np.argsort(key, axis=1 if scope == "row" else 0, kind="stable") + base

    def mistake_gives_equal_values_different_ranks(marks, ties, highest, scope, base):
        if ties == "position":
            return NotImplemented
        axis = 1 if scope == "row" else 0
        return (-marks if highest else marks).argsort(axis, kind="stable").argsort(axis) + base


@task(category="sorting", difficulty=3)
class QualifiersPerGroup:
    knobs = {
        "k": [2, 1, 3, 4],
        "highest": [True, False],
        "ties": ["earlier", "later", "all"],
        "wanted": ["mask", "indices", "listed"],
    }
    semantic = {"ties": "all"}
    names = {"groups": ["pools", "classes"], "scores": ["ratings", "figures"]}
    names_type = {"a boolean array": "boolean"}

    def ask(k, highest, ties, wanted):
        best = "highest" if highest else "lowest"
        small = "" if k == 1 else f" (all of them, if it has fewer than {k})"
        rule = {
            "earlier": "Between equal scores, the smaller index is preferred",
            "later": "Between equal scores, the larger index is preferred",
            "all": "Any others in the group that tie with the last qualifier also qualify",
        }[ties]
        if wanted == "listed":
            among = "larger" if ties == "later" else "smaller"
            what = f"""one flat array of the qualifiers' indices, ordered by ascending group number,
            then {best} score first, then {among} index first"""
        elif wanted == "mask":
            what = "a boolean array, lined up with `scores`, that is True for the qualifiers"
        else:
            what = "the indices of all the qualifiers as one ascending array"
        number, plural = ("", "") if k == 1 else (f"{k} ", "s")
        return [
            f"""Athlete i competed in the group numbered `groups[i]` and scored `scores[i]`. The
            group numbers are arbitrary integers in no order. Each group sends to the final its
            {number}{best}-scoring athlete{plural}{small}. {rule}. How do I get {what}?""",
            f"""For a photo exhibition, `scores` rates every picture and `groups` gives the integer
            number of its subject group, unsorted and with gaps. Every group gets to show its
            {number}{best}-scoring picture{plural}{small}; call those the qualifiers. {rule}. I need
            {what}.""",
        ]

    def example():
        groups = np.array([4, 1, 4, 4, 1, 9, 4, 1])
        scores = np.array([6, 3, 8, 6, 7, 2, 5, 4])
        return groups, scores

    def cases(rng):
        yield rng.permutation(np.repeat(rng.permutation(9)[:2], [6, 3])), rng.integers(1, 8, 9)
        yield rng.integers(-2, 4, 80) * 7, rng.integers(-3, 3, 80)
        yield rng.integers(0, 9, 30) * 100, rng.normal(size=30)
        yield np.full(7, 2), np.full(7, rng.integers(1, 9))
        yield rng.permutation(5), rng.integers(0, 9, 5)
        yield rng.integers(0, 3, 24), rng.integers(0, 8, 24)

    def stress(rng, k, highest):
        # How far each member is behind its group's best: ties before, across and after the cut.
        behind = [[0] * (k + 2), [0] * (k - 1) + [1, 1, 1, 2], [0] * k + [1, 1], [5]]
        behind += [range(k + 2), range(k), range(k + 1), [2] * max(k - 1, 1)]
        worse = np.concatenate(behind) * (-1 if highest else 1)
        for ids, values in [
            (lookalike_ids(rng), 9 + worse),
            (-lookalike_ids(rng), worse),
            (rng.permutation(8), HUGE * worse),
            (rng.permutation(8), HUGE + worse),
            (rng.permutation(8), 9 + TINY * worse),
        ]:
            order = rng.permutation(len(worse))
            yield np.repeat(ids, list(map(len, behind)))[order], values[order]
        yield np.array([3]), rng.integers(1, 9, 1)

    def reference(groups, scores, k, highest, ties, wanted):
        key = -scores if highest else scores
        if ties == "later":
            order = np.lexsort((-np.arange(len(key)), key, groups))
        else:
            order = np.lexsort((key, groups))
        begin = np.searchsorted(groups[order], groups[order])
        if ties == "all":
            end = np.searchsorted(groups[order], groups[order], side="right")
            chosen = order[key[order] <= key[order[np.minimum(begin + k, end) - 1]]]
        else:
            chosen = order[np.arange(len(order)) - begin < k]
        return {
            "mask": np.isin(np.arange(len(order)), chosen),
            "indices": np.sort(chosen),
            "listed": chosen,
        }[wanted]

    def also_group_by_group(groups, scores, k, highest, ties, wanted):
        chosen = []
        for group in sorted(set(groups)):
            members = [i for i in range(len(groups)) if groups[i] == group]
            if ties == "later":
                members.reverse()
            members.sort(key=lambda i: scores[i], reverse=highest)
            if ties == "all":
                chosen += [i for i in members if scores[i] in scores[members[:k]]]
            else:
                chosen += members[:k]
        return {
            "mask": [i in chosen for i in range(len(groups))],
            "indices": sorted(chosen),
            "listed": chosen,
        }[wanted]

    def mistake_mishandles_ties_at_the_cut(groups, scores, k, highest, ties, wanted):
        key = -scores if highest else scores
        order = np.lexsort((key, groups))
        if ties == "earlier":
            ahead = ((groups[:, None] == groups) & (key[:, None] > key)).sum(axis=1)[order]
        else:
            ahead = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
        chosen = order[ahead < k]
        return {
            "mask": np.isin(np.arange(len(order)), chosen),
            "indices": np.sort(chosen),
            "listed": chosen,
        }[wanted]


@task(category="sorting", difficulty=3, function="allocate")
class HighestQuotientSeats:
    knobs = {
        "step": [1, 2, 3],
        "tie": ["larger", "smaller", "index"],
        "threshold": [0, 5, 10],
        "as_sequence": [False, True],
    }
    semantic = {"step": 2}
    names = {"votes": ["support", "tallies"], "seats": ["places", "available"]}

    def ask(step, tie, threshold, as_sequence):
        divisors = ", ".join(str(1 + step * i) for i in range(4))
        held = "n + 1" if step == 1 else f"{step}n + 1"
        rule = {
            "larger": "the one with more votes, and then to the smaller index",
            "smaller": "the one with fewer votes, and then to the smaller index",
            "index": "the one with the smaller index",
        }[tie]

        def barred(item):
            if not threshold:
                return ""
            return f"A {item} with less than {threshold}% of all the votes takes no part."

        def goal(item, prize):
            if as_sequence:
                return f"the index of the winning {item} for each {prize}, in the order awarded"
            return f"the number of {prize}s for each {item}, zeros included, lined up with `votes`"

        return [
            f"""`votes` holds the positive vote counts of up to nine parties, and `seats` (at least
            1) is the size of the council. {barred("party")} Each party's votes are divided by
            {divisors} and so on, and the seats go to the largest of all these quotients, largest
            first. When parties have equal quotients, priority goes to {rule}. Return
            {goal("party", "seat")}.""",
            f"""A radio station shares out `seats` slots (one or more) among fewer than ten genres,
            whose listener votes are the positive integers in `votes`. {barred("genre")} Slots are
            awarded one at a time to the genre with the highest votes / ({held}), where n is how
            many it already has. A tie between genres goes to {rule}. I need
            {goal("genre", "slot")}.""",
        ]

    def example():
        votes = np.array([30, 120, 14, 60])
        seats = 6
        return votes, seats

    def cases(rng, step):
        yield rng.integers(5, 99, 4), int(rng.integers(4, 9))
        yield np.append(rng.integers(200, 400, 3), [29, 61]), int(rng.integers(40, 70))
        yield rng.integers(1, 500, 9), 3
        yield rng.integers(1, 50, 1), 4
        yield np.full(3, rng.integers(5, 50)), 7
        tied = int(rng.integers(2, 30)) * np.array([1 + step, 1, 1 + 2 * step])
        for seats in (2, 4, 5):
            yield tied, seats
            yield tied[::-1].copy(), seats

    def stress(rng, step, threshold):
        if threshold:
            edge = 1280 * threshold // 100
            yield rng.permutation([edge - 1, edge, edge + 1, 1280 - 3 * edge]), 40
            yield np.array([1000 * edge - 1, 1000 * (1280 - edge) + 1]), 40
        many = int(rng.integers(30_000_000, 90_000_000))
        # One vote decides the second seat, and then none does.
        yield np.array([many, (1 + step) * many + 1]), 2
        yield np.array([(1 + step) * many - 1, many]), 2
        yield many * rng.permutation([1, 1 + step, 1 + step]), 3
        yield np.array([8, 1000]), 130
        yield np.array([1, 2, 1]), 9
        yield np.array([5, 8, 8]), 1

    def clear(votes, threshold):
        # Rounding can decide a share that is on the threshold, but not of 1280 votes.
        return votes.sum() == 1280 or not np.any(100 * votes == threshold * votes.sum())

    def reference(votes, seats, step, tie, threshold, as_sequence):
        if threshold:
            running = np.flatnonzero(100 * votes >= threshold * votes.sum())
        party = np.repeat(running if threshold else np.arange(len(votes)), seats)
        divisors = np.arange(1, seats + 1) if step == 1 else 1 + step * np.arange(seats)
        quotients = ((votes[running, None] if threshold else votes[:, None]) / divisors).ravel()
        if tie == "index":
            order = np.argsort(-quotients, kind="stable")
        else:
            order = np.lexsort((-votes[party] if tie == "larger" else votes[party], -quotients))
        winners = party[order[:seats]]
        return winners if as_sequence else np.bincount(winners, minlength=len(votes))

    def also_seat_by_seat(votes, seats, step, tie, threshold, as_sequence):
        counts, held, winners = votes.tolist(), [0] * len(votes), []

        def claim(i):
            second = {"larger": counts[i], "smaller": -counts[i], "index": 0}[tie]
            return Fraction(counts[i], step * held[i] + 1), second, -i

        running = [i for i, n in enumerate(counts) if 100 * n >= threshold * sum(counts)]
        for _ in range(seats):
            winners.append(max(running, key=claim))
            held[winners[-1]] += 1
        return winners if as_sequence else held

    def mistake_breaks_ties_by_another_rule(votes, seats, step, tie, threshold, as_sequence):
        valid = np.where(100 * votes >= threshold * votes.sum(), votes, 0) if threshold else votes
        quotients = (valid[:, None] / (1 + step * np.arange(seats))).ravel()
        if tie == "index":
            order = np.argsort(quotients, kind="stable")[::-1]
        else:
            order = np.argsort(-quotients, kind="stable")
        winners = order[:seats] // seats
        return winners if as_sequence else np.bincount(winners, minlength=len(votes))

    def mistake_rounds_the_proportional_shares(votes, seats, threshold, as_sequence):
        if as_sequence:
            return NotImplemented
        valid = np.where(100 * votes >= threshold * votes.sum(), votes, 0) if threshold else votes
        return np.round(seats * valid / valid.sum()).astype(int)
