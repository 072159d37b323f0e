"""Membership, distinct values and multisets."""

from collections import Counter

import numpy as np

from arraygym.suites.authoring import task

from ..awkward_values import lookalike_ids, rows_with_counts


@task(category="sets", difficulty=1, whole_arrays=True)
class BasketsWithListedItems:
    knobs = {
        "k": [2, 1, 3],
        "rule": ["at least", "at most", "exactly"],
        "inside": [True, False],
        "form": ["indices", "rows", "count"],
    }
    semantic = {"inside": False}
    names = {"baskets": ["entries", "records"], "listed": ["chosen", "special"]}

    def allow(k, rule):
        return k > 1 or rule != "at least"

    def ask(k, rule, inside, form):
        verb = ("appears" if k == 1 else "appear") if inside else "cannot be found"
        s = "" if k == 1 else "s"
        wanted = {
            "indices": "the indices of those rows in ascending order (empty if there are none)",
            "rows": "those rows as a 2-D array in their original order (it may have no rows)",
            "count": "the number of such rows",
        }[form]
        return [
            f"""Each row of `baskets` holds the product codes of one order, and `listed` holds the
            codes on promotion, some of them more than once. I am after the orders with {rule} {k}
            item{s} that {verb} in `listed`. A product bought twice is two items. Give me
            {wanted}.""",
            f"""In our raffle a ticket is a row of `baskets`, and the numbers drawn (with
            replacement) are in `listed`. A ticket scores one point for each of its cells whose
            number was {"drawn at some time" if inside else "never drawn"}, even if another cell has
            the same number. Which tickets score {rule} {k}? I need {wanted}.""",
        ]

    def example():
        baskets = np.array([[4, 7, 4, 1], [2, 3, 9, 7], [5, 6, 1, 2], [7, 8, 4, 3]])
        listed = np.array([7, 4, 8, 7])
        return baskets, listed

    def cases(rng):
        yield rng.integers(1, 9, (6, 4)), rng.integers(1, 9, 5)
        yield rng.integers(0, 6, (60, 5)), np.array([4, 1, 4, 2])
        yield rng.integers(100, 112, (50, 4)), rng.integers(100, 112, 9)
        yield rng.integers(0, 5, (1, 3)), rng.integers(0, 5, 2)
        yield rng.integers(0, 5, (4, 6)), np.array([17])
        yield rng.integers(0, 3, (3, 4)), np.array([2, 0, 1])
        yield rng.integers(0, 200, (4, 45)), rng.integers(0, 200, 45)

    def stress(rng):
        ids = lookalike_ids(rng)
        # No two counts are equally common, so that errors cannot cancel in the number of rows.
        counts = rng.permutation(np.repeat(range(6), range(1, 7)))
        for on, off in [(ids[::2], ids[1::2]), (ids[1::2], ids[::2]), ([0, 2], [1, 3])]:
            hit = rows_with_counts(rng, counts, 5)
            codes = np.where(hit, rng.choice(on, hit.shape), rng.choice(off, hit.shape))
            yield codes, rng.permutation([*on, *on[:2]])
        yield np.array([[0], [5], [5]]), np.array([5])

    def reference(baskets, listed, k, rule, inside, form):
        hits = np.isin(baskets, listed) if inside else ~np.isin(baskets, listed)
        n = hits.sum(axis=1)
        keep = {"at least": n >= k, "at most": n <= k, "exactly": n == k}[rule]
        return {"indices": np.flatnonzero(keep), "rows": baskets[keep], "count": keep.sum()}[form]

    def also_by_broadcasting(baskets, listed, k, rule, inside, form):
        n = np.count_nonzero((baskets[:, :, None] != listed).all(axis=2), axis=1)
        if inside:
            n = baskets.shape[1] - n
        (at,) = np.where({"at least": n >= k, "at most": n <= k, "exactly": n == k}[rule])
        return {"indices": at, "rows": baskets[at], "count": len(at)}[form]

    def mistake_counts_a_repeated_item_once(baskets, listed, k, rule, inside, form):
        n = (baskets[:, :, None] == np.unique(listed)).any(axis=1).sum(axis=1)
        if not inside:
            n = baskets.shape[1] - n
        keep = {"at least": n >= k, "at most": n <= k, "exactly": n == k}[rule]
        return {"indices": np.flatnonzero(keep), "rows": baskets[keep], "count": keep.sum()}[form]

    def mistake_counts_repeats_in_the_list(baskets, listed, k, rule, inside, form):
        n = (baskets[:, :, None] == listed).sum(axis=(1, 2))
        if not inside:
            n = baskets.shape[1] - n
        keep = {"at least": n >= k, "at most": n <= k, "exactly": n == k}[rule]
        return {"indices": np.flatnonzero(keep), "rows": baskets[keep], "count": keep.sum()}[form]


@task(category="sets", difficulty=1)
class CodesSharedBySites:
    knobs = {
        "k": [2, 1, 3, 4],
        "rule": ["at least", "at most", "exactly"],
        "descending": [False, True],
        "with_counts": [False, True],
    }
    semantic = {"rule": "exactly"}
    names = {"logs": ["batches", "reports", "sources"]}

    def allow(k, rule):
        return k > 1 or rule == "exactly"

    def ask(k, rule, descending, with_counts):
        order = "descending" if descending else "ascending"
        sites = " Return a tuple of that array and the number of sites that saw each species."
        hosts = " The answer is a tuple: those codes, then how many servers raised each of them."
        return [
            f"""`logs` is a list of integer arrays, one per survey site, with the species ID of
            every bird seen there. Their lengths differ, and some may be empty. Of the species that
            were seen, which turned up at {rule} {k} of the sites? I want each such ID once, in an
            array in {order} order, empty if there is none.{sites if with_counts else ""}""",
            f"""Every server sends me an array (possibly empty) of the error codes that it raised,
            repeats included, and I keep these in the list `logs`. Among the codes that occur, find
            those raised by {rule} {k} of the servers, as an array without duplicates in {order}
            order. There may be none.{hosts if with_counts else ""}""",
        ]

    def example():
        logs = [np.array([5, 2, 5, 9]), np.array([2, 7]), np.array([7, 3, 2, 3, 8])]
        return logs

    def cases(rng):
        yield [rng.integers(1, 9, n) for n in (5, 3, 6, 4, 5)]
        yield [rng.integers(0, 40, n) for n in rng.integers(15, 40, 6)]
        yield [rng.integers(0, 25, n) for n in (30, 0, 12, 25, 9, 14)]
        yield [rng.integers(500, 506, 9)]
        yield [rng.integers(0, 12, 10) for _ in range(4)]
        yield [rng.integers(0, 3, 4) + 10 * i for i in range(3)]

    def stress(rng):
        for codes, counts, sites in [
            (lookalike_ids(rng), [1, 2, 3, 4, 5, 1, 2, 3], 5),
            (lookalike_ids(rng), [4, 4, 1, 2, 3, 4, 5, 2], 6),
            (np.arange(7), [rng.integers(1, 5), 12, 5, 4, 3, 2, 1], 12),
        ]:
            seen = rows_with_counts(rng, counts, sites).T
            yield [rng.permutation(np.repeat(codes, row * rng.integers(1, 4))) for row in seen]
        nothing = np.array([], dtype=int)
        yield [nothing, np.full(5, rng.integers(1, 99)), nothing.copy()]

    def reference(logs, k, rule, descending, with_counts):
        codes, n = np.unique(np.concatenate([np.unique(log) for log in logs]), return_counts=True)
        if descending:
            codes, n = codes[::-1], n[::-1]
        keep = {"at least": n >= k, "at most": n <= k, "exactly": n == k}[rule]
        return (codes[keep], n[keep]) if with_counts else codes[keep]

    def also_with_a_counter(logs, k, rule, descending, with_counts):
        seen = Counter(code for log in logs for code in set(log.tolist()))
        codes = [
            code
            for code, n in sorted(seen.items(), reverse=descending)
            if {"at least": n >= k, "at most": n <= k, "exactly": n == k}[rule]
        ]
        return (codes, [seen[code] for code in codes]) if with_counts else codes

    def mistake_counts_repeats_within_one_array(logs, k, rule, descending, with_counts):
        codes, n = np.unique(np.concatenate(logs), return_counts=True)
        if descending:
            codes, n = codes[::-1], n[::-1]
        keep = {"at least": n >= k, "at most": n <= k, "exactly": n == k}[rule]
        return (codes[keep], n[keep]) if with_counts else codes[keep]


@task(category="sets", difficulty=2)
class DistinctInVisitOrder:
    knobs = {
        "by_last": [False, True],
        "newest_first": [False, True],
        "least": [1, 2, 3, 4],
        "form": ["values", "positions", "counts"],
    }
    semantic = {"by_last": True}
    names = {"history": ["stream", "sequence", "trail"]}

    def ask(by_last, newest_first, least, form):
        which = "last" if by_last else "first"
        order = "latest to earliest" if newest_first else "earliest to latest"
        rare = f"Leave out any that occur fewer than {least} times, even if none then remains."
        rare = rare if least > 1 else ""
        wanted = {
            "values": "an array of the IDs",
            "positions": f"an array with the index in `history` of each one's {which} occurrence",
            "counts": "a tuple of two arrays: the IDs, and how often each occurs",
        }[form]
        return [
            f"""`history` lists the IDs of the pages that a user opened, oldest first. I want each
            page only once, ordered by the time of its {which} visit, from {order}. {rare} The
            result is {wanted}.""",
            f"""A jukebox appends a song's ID to `history` whenever it plays it. Make a playlist of
            the distinct songs, running from {order} according to when each was {which} played.
            {rare} Give it as {wanted}.""",
        ]

    def example():
        history = np.array([30, 12, 30, 45, 7, 12, 45, 30])
        return history

    def cases(rng):
        yield rng.choice(rng.permutation(40)[:4], 13)
        yield rng.integers(0, 25, 90)
        yield rng.integers(1000, 1008, 40)
        yield rng.permutation(9)
        yield np.full(5, rng.integers(1, 50))
        yield rng.integers(0, 9, 1)

    def stress(rng):
        yield rng.permutation(np.repeat(lookalike_ids(rng), [1, 2, 3, 4, 5, 4, 4, 5]))
        yield rng.permutation(np.repeat(lookalike_ids(rng), [5, 4, 4, 1, 4, 6, 3, 2]))
        # The order of first visits is not that of last visits, nor its reverse.
        yield rng.permutation(4)[[0, 1, 2, 3, 3, 3, 0, 1, 2, 2, 0, 1, 1, 3, 0, 2]]
        yield np.r_[np.full(260, 7), rng.permutation(np.repeat([0, 3, 9], 4)), 7]

    def reference(history, by_last, newest_first, least, form):
        scanned = history[::-1] if by_last else history
        _, at, n = np.unique(scanned, return_index=True, return_counts=True)
        if by_last:
            at = len(history) - 1 - at
        if least > 1:
            at, n = at[n >= least], n[n >= least]
        order = np.argsort(-at if newest_first else at)
        at = at[order]
        return {"values": history[at], "positions": at, "counts": (history[at], n[order])}[form]

    def also_with_a_list(history, by_last, newest_first, least, form):
        items = history.tolist()
        at = [
            i
            for i, x in enumerate(items)
            if x not in (items[i + 1 :] if by_last else items[:i]) and items.count(x) >= least
        ]
        if newest_first:
            at.reverse()
        ids = [items[i] for i in at]
        return {"values": ids, "positions": at, "counts": (ids, list(map(items.count, ids)))}[form]

    def mistake_leaves_them_sorted_by_value(history, by_last, least, form):
        scanned = history[::-1] if by_last else history
        ids, at, n = np.unique(scanned, return_index=True, return_counts=True)
        if by_last:
            at = len(history) - 1 - at
        keep = n >= least
        return {"values": ids[keep], "positions": at[keep], "counts": (ids[keep], n[keep])}[form]

    def mistake_goes_by_the_first_occurrence(history, by_last, newest_first, least, form):
        if not by_last:
            return NotImplemented
        _, at, n = np.unique(history, return_index=True, return_counts=True)
        order = np.argsort(-at if newest_first else at)
        order = order[n[order] >= least]
        at = at[order]
        return {"values": history[at], "positions": at, "counts": (history[at], n[order])}[form]


@task(category="sets", difficulty=3, whole_arrays=True)
class CancelMatchedEntries:
    knobs = {
        "each": [1, 2, 3],
        "earliest": [True, False],
        "leftover": [True, False],
        "form": ["values", "indices", "mask"],
    }
    semantic = {"earliest": False}
    names = {"queue": ["pending", "waiting"], "claims": ["requests", "calls"]}
    names_type = {"a boolean array": "boolean"}

    def ask(each, earliest, leftover, form):
        end = "first" if earliest else "last"
        amount = end if each == 1 else f"{end} {each}"
        s = "" if each == 1 else "s"
        short = "if there is one" if each == 1 else "or as many as there are"
        fate = "are left at the end" if leftover else "get taken"
        wanted = {
            "values": f"the entries of `queue` that {fate}, in their order in `queue`",
            "indices": f"the ascending indices of the entries of `queue` that {fate}",
            "mask": f"a boolean array as long as `queue`, True for the entries that {fate}",
        }[form]
        return [
            f"""`queue` holds the product code of each crate in a warehouse lane. Every entry of
            `claims` is an order that takes the {amount} remaining crate{s} with that code, {short}.
            Codes repeat in both arrays, and an order may name a code that is not in stock. I need
            {wanted}. There may be no such entries.""",
            f"""Taxis stand in a line, and `queue` gives the company number of each. `claims` has a
            company number for each booking, so a number can come up several times, or match no taxi
            at all. A booking takes the {amount} taxi{s} of its company still in the line, {short}.
            Work out {wanted}, allowing for there being none.""",
        ]

    def example():
        queue = np.array([4, 2, 4, 7, 2, 4, 9, 4])
        claims = np.array([4, 5, 2, 4])
        return queue, claims

    def cases(rng):
        yield rng.integers(1, 4, 12), rng.integers(1, 5, 3)
        yield rng.integers(0, 6, 90), rng.integers(0, 8, 12)
        yield rng.integers(200, 204, 50), rng.integers(199, 204, 7)
        yield rng.integers(0, 3, 6), np.repeat([2, 0, 1], 6)
        yield rng.integers(0, 5, 7), np.array([11, 8])
        yield np.full(9, 3), np.array([3, 3])

    def stress(rng, each):
        stock = [each + 1, each, each - 1, 2 * each + 1, 2 * each - 1, 2, 0, 1]
        orders = [1, 1, 1, 2, 2, 0, 1, 0]
        for ids in (lookalike_ids(rng), np.roll(lookalike_ids(rng), -1)):
            yield rng.permutation(np.repeat(ids, stock)), rng.permutation(np.repeat(ids, orders))
        yield rng.integers(0, 2, 280), rng.permutation(np.repeat([0, 1], [44, 7]))
        yield np.array([0]), np.array([0])

    def reference(queue, claims, each, earliest, leftover, form):
        order = np.argsort(queue, kind="stable")
        ranked = queue[order]
        rank = np.empty(len(queue), dtype=int)
        if earliest:
            rank[order] = np.arange(len(queue)) - np.searchsorted(ranked, ranked)
        else:
            rank[order] = np.searchsorted(ranked, ranked, "right") - 1 - np.arange(len(queue))
        asked = np.sort(claims)
        quota = np.searchsorted(asked, queue, "right") - np.searchsorted(asked, queue)
        if each > 1:
            quota *= each
        keep = rank >= quota if leftover else rank < quota
        return {"values": queue[keep], "indices": np.flatnonzero(keep), "mask": keep}[form]

    def also_with_a_triangle(queue, claims, each, earliest, leftover, form):
        same = queue[:, None] == queue
        turn = (np.tril(same) if earliest else np.triu(same)).sum(axis=1)
        taken = turn <= each * (queue[:, None] == claims).sum(axis=1)
        keep = ~taken if leftover else taken
        return {"values": queue[keep], "indices": np.flatnonzero(keep), "mask": keep}[form]

    def mistake_takes_every_copy(queue, claims, leftover, form):
        keep = np.isin(queue, claims, invert=leftover)
        return {"values": queue[keep], "indices": np.flatnonzero(keep), "mask": keep}[form]

    def mistake_ignores_repeated_claims(queue, claims, each, earliest, leftover, form):
        same = queue[:, None] == queue
        turn = (np.tril(same) if earliest else np.triu(same)).sum(axis=1)
        taken = (turn <= each) & np.isin(queue, claims)
        keep = ~taken if leftover else taken
        return {"values": queue[keep], "indices": np.flatnonzero(keep), "mask": keep}[form]
