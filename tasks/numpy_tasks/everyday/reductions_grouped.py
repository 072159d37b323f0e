"""Reductions within groups."""

import numpy as np

from arraygym.suites.authoring import Code, task

from ..awkward_values import HUGE, huge, lookalike_ids


@task(category="reductions", difficulty=2, function="per_segment")
class RaggedSegmentSummary:
    knobs = {
        "given": ["lengths", "starts", "ends"],
        "stat": [
            Code("np.max", say="maximum"),
            Code("np.min", say="minimum"),
            Code("np.sum", say="sum"),
            Code("np.mean", say="mean"),
            Code("np.ptp", say="range (maximum minus minimum)"),
        ],
        "fill": [0, -1, np.nan],
    }
    semantic = {"stat": knobs["stat"][4]}
    names = {"flat": ["packed", "stream"], "layout": ["segments", "parts"]}

    def ask(given, stat, fill):
        empty = "NaN" if np.isnan(fill) else fill

        def told(item):
            return {
                "lengths": f"how many entries each {item} has",
                "starts": f"""the index at which each {item} starts (it runs up to the next start,
                and the last one to the end of `flat`)""",
                "ends": f"the index just past the end of each {item} (the first starts at 0)",
            }[given]

        return [
            f"""I stored the temperature logs of several trips back to back in the non-empty 1-D
            array `flat`, and `layout` gives {told("trip")}. Together they cover the whole array.
            Return the {stat} of each trip, in order. Any trip, the first and last included, may
            have no entries, and it then gets {empty}.""",
            f"""`flat` is one long vector of signed payments (at least one), divided without gaps
            into consecutive statements. `layout` lists {told("statement")}. I need one number per
            statement: the {stat} of its payments, or {empty} for an empty statement, which can
            occur anywhere.""",
        ]

    def example():
        flat = np.array([4, 9, 2, -3, -8, 6])
        layout = np.array([3, 0, 2, 1])
        return flat, layout

    def cases(rng, given):
        for lengths in [
            rng.permutation([3, 0, 2, 2]),
            [0, 0, 4, 1, 0, 3],
            [2, 5, 0, 0],
            [6],
            rng.integers(1, 6, 9),
            [1, *rng.integers(0, 5, 30)],
        ]:
            ends = np.cumsum(lengths)
            flat = rng.integers(-9, 10, ends[-1]) if len(ends) != 9 else rng.normal(size=ends[-1])
            yield (
                flat,
                {"lengths": np.array(lengths), "starts": ends - lengths, "ends": ends}[given],
            )

    def stress(rng, given):
        for flat, counts in [
            (huge(rng, 9), [0, 3, 0, 0, 1, 5, 0]),
            (-huge(rng, 9), [4, 0, 3, 2]),
            (HUGE + rng.integers(0, 9, 7), [3, 3, 1]),
            (rng.uniform(-900, -200, 150), [2, 140, 0, 8]),
            (np.array([0, 0, 3, -3, -1, 0]), [2, 2, 0, 1, 1]),
            (rng.integers(1, 9, 1), [0, 1, 0]),
        ]:
            lengths = np.array(counts)
            ends = lengths.cumsum()
            yield flat, {"lengths": lengths, "starts": ends - lengths, "ends": ends}[given]

    def reference(flat, layout, given, stat, fill):
        cuts = {"lengths": np.cumsum(layout)[:-1], "starts": layout[1:], "ends": layout[:-1]}[given]
        return np.array([stat(piece) if piece.size else fill for piece in np.split(flat, cuts)])

    def also_with_reduceat(flat, layout, given, stat, fill):
        lengths = {
            "lengths": layout,
            "starts": np.diff(layout, append=len(flat)),
            "ends": np.diff(layout, prepend=0),
        }[given]
        used = lengths > 0
        at = (np.cumsum(lengths) - lengths)[used]
        summary = np.full(len(lengths), fill, dtype=float)
        summary[used] = {
            "np.max": np.maximum.reduceat(flat, at),
            "np.min": np.minimum.reduceat(flat, at),
            "np.sum": np.add.reduceat(flat, at),
            "np.mean": np.add.reduceat(flat, at) / lengths[used],
            "np.ptp": np.maximum.reduceat(flat, at) - np.minimum.reduceat(flat, at),
        }[stat.source]
        return summary

    def mistake_leaves_out_empty_segments(flat, layout, given, stat):
        cuts = {"lengths": np.cumsum(layout)[:-1], "starts": layout[1:], "ends": layout[:-1]}[given]
        return np.array([stat(piece) for piece in np.split(flat, cuts) if piece.size])

    def mistake_trusts_reduceat_with_empty_segments(flat, layout, given, stat):
        if stat.source in ("np.mean", "np.ptp"):
            return NotImplemented
        at = {
            "lengths": np.cumsum(layout) - layout,
            "starts": layout,
            "ends": np.append(0, layout[:-1]),
        }[given]
        combine = {"np.max": np.maximum, "np.min": np.minimum, "np.sum": np.add}[stat.source]
        return combine.reduceat(flat, np.minimum(at, len(flat) - 1))


@task(category="reductions", difficulty=2)
class PivotRecords:
    knobs = {
        "stat": [
            Code("np.mean", say="mean"),
            Code("np.sum", say="sum"),
            Code("np.max", say="maximum"),
            Code("np.min", say="minimum"),
        ],
        "fill": [0, -1, np.nan],
        "base": [0, 1],
        "least": [1, 2, 3],
    }
    semantic = {"stat": knobs["stat"][2]}
    names = {"cells": ["codes", "pairs"], "amounts": ["figures", "outcomes"], "shape": ["dims"]}

    def ask(stat, fill, base, least):
        empty = "NaN" if np.isnan(fill) else fill
        few = "no" if least == 1 else f"fewer than {least}"
        return [
            f"""Each row of `cells` is the (region, product) of one deal, both numbered from {base},
            and `amounts` holds the deals' profits, which can be negative. I want a pivot table of
            size `shape` = (regions, products), in number order, with the {stat} of the profits for
            each combination. A combination with {few} deals should show {empty}.""",
            f"""Thermometers report from the squares of a grid whose dimensions are the tuple
            `shape`. Report i has the value `amounts[i]` (of either sign) and comes from the square
            `cells[i]`, given as (row, column) counting from {base}. Squares can report many times.
            Build the grid holding each square's {stat}, with {empty} wherever there were {few}
            reports.""",
        ]

    def example():
        cells = np.array([[0, 0], [1, 1], [0, 0], [0, 1], [1, 1], [1, 1]])
        amounts = np.array([4, -2, 7, 5, -6, -1])
        shape = (2, 3)
        return cells, amounts, shape

    def cases(rng, base):
        for n, shape in [(8, (2, 2)), (30, (4, 3)), (9, (1, 4)), (2, (3, 3)), (70, (5, 6))]:
            yield rng.integers(0, shape, (n, 2)) + base, rng.integers(-9, 10, n), shape
        yield rng.integers(0, 2, (14, 2)) + base, rng.normal(-3, 1, 14), (3, 4)

    def stress(rng, base):
        for size, places, values in [
            ((2, 3), [0, 1, 2, 4, 5], huge(rng, 15)),
            ((3, 2), [5, 4, 2, 1, 0], -huge(rng, 15)),
            ((2, 140), [0, 279, 105, 145, 135], rng.normal(size=15)),
            ((140, 2), [1, 278, 210, 11, 270], rng.integers(-999, 999, 15)),
        ]:
            at = rng.permutation(np.repeat(places, [1, 2, 3, 4, 5]))
            yield np.column_stack(np.unravel_index(at, size)) + base, values, size
        at = np.repeat([[0, 0], [1, 0], [2, 0]], 3, axis=0)
        yield at + base, np.array([3, -3, 0, -1, -1, -1, 0, 0, 0]), (4, 1)
        yield np.full((1, 2), base), rng.integers(1, 9, 1), (1, 1)

    def reference(cells, amounts, shape, stat, fill, base, least):
        where = tuple((cells - 1 if base else cells).T)
        seen = np.zeros(shape, dtype=int)
        np.add.at(seen, where, 1)
        if stat.say == "maximum":
            table = np.full(shape, -np.inf)
            np.maximum.at(table, where, amounts)
        elif stat.say == "minimum":
            table = np.full(shape, np.inf)
            np.minimum.at(table, where, amounts)
        else:
            table = np.zeros(shape)
            np.add.at(table, where, amounts)
        if stat.say == "mean":
            table /= np.maximum(seen, 1)
        return np.where(seen >= least, table, fill)

    def also_cell_by_cell(cells, amounts, shape, stat, fill, base, least):
        table = np.empty(shape)
        for i, j in np.ndindex(shape):
            found = amounts[(cells == (i + base, j + base)).all(axis=1)]
            table[i, j] = fill if len(found) < least else stat(found)
        return table

    def mistake_keeps_one_record_per_cell(cells, amounts, shape, fill, base, least):
        where = tuple((cells - 1 if base else cells).T)
        seen, table = np.zeros(shape), np.zeros(shape)
        np.add.at(seen, where, 1)
        table[where] = amounts
        return np.where(seen >= least, table, fill)


@task(category="reductions", difficulty=3)
class RestOfTheGroup:
    knobs = {
        "stat": [
            Code("np.mean", say="mean"),
            Code("np.max", say="maximum"),
            Code("np.min", say="minimum"),
            Code("np.sum", say="sum"),
        ],
        "least": [1, 2, 3],
        "fallback": ["overall", "nan", "own"],
        "margin": [False, True],
    }
    semantic = {"stat": knobs["stat"][1]}
    names = {"groups": ["labels", "owners"], "values": ["figures", "measures"]}

    def ask(stat, least, fallback, margin):
        few = "no" if least == 1 else f"fewer than {least}"

        def instead(item):
            return {
                "overall": f"the {stat} of the whole of `values` (that {item} included)",
                "nan": "NaN",
                "own": f"the {item}'s own value",
            }[fallback]

        def goal(item):
            return f"each {item}'s " + ("value minus its benchmark" if margin else "benchmark")

        return [
            f"""`values` holds the profit of each shop and `groups` the integer code of its chain;
            the codes are arbitrary and unsorted. A shop's benchmark is the {stat} of the profits of
            the other shops in its chain, leaving out only the shop itself. If there are {few} such
            shops, the benchmark is {instead("shop")}. How do I get {goal("shop")}, in the original
            order?""",
            f"""Player i scored `values[i]` and belongs to the team with the integer id `groups[i]`
            (in no order, with gaps). I benchmark a player by the {stat} of the teammates' scores:
            not the player's own, though a teammate's equal score does count. With {few} teammates,
            use {instead("player")} as the benchmark. I need {goal("player")}, lined up with
            `values`.""",
        ]

    def example():
        groups = np.array([7, 2, 7, 5, 2, 7])
        values = np.array([8, 3, 2, 10, 5, 8])
        return groups, values

    def cases(rng):
        yield rng.permutation(rng.permutation(9)[[0, 0, 0, 0, 1, 1, 2]]), rng.integers(0, 10, 7)
        sized = np.repeat(rng.choice(900, 7, replace=False) - 300, [1, 2, 3, 4, 5, 9, 1])
        yield rng.permutation(sized), rng.integers(-4, 3, 25)
        yield rng.permutation(sized), rng.normal(size=25)
        yield np.full(6, 3), rng.integers(-20, -1, 6)
        yield rng.permutation(5), rng.integers(0, 30, 5)
        yield rng.integers(0, 8, 40) * 11, rng.integers(0, 5, 40)

    def stress(rng):
        for sign in (1, -1):
            teams = np.repeat(sign * lookalike_ids(rng), [1, 2, 3, 4, 5, 1, 2, 4])
            yield rng.permutation(teams), sign * huge(rng, 22)
        # The best and the worst are shared in one group and single in another. The last sums to 0.
        scored = np.array([5, 5, 1, 1, 3, 9, 4, 2, -7, 0, 0, 0, 0])
        order = rng.permutation(13)
        yield np.repeat([0, -1, 1], [5, 4, 4])[order], scored[order]
        yield np.array([4]), rng.integers(1, 9, 1)

    def reference(groups, values, stat, least, fallback, margin):
        peers = groups[:, None] == groups
        np.fill_diagonal(peers, False)
        count = peers.sum(axis=1)
        of_peers = {
            "mean": peers @ values / np.maximum(count, 1),
            "sum": peers @ values,
            "maximum": np.where(peers, values, -np.inf).max(axis=1),
            "minimum": np.where(peers, values, np.inf).min(axis=1),
        }[stat.say]
        default = {"overall": stat(values), "nan": np.nan, "own": values}[fallback]
        benchmark = np.where(count >= least, of_peers, default)
        return values - benchmark if margin else benchmark

    def also_item_by_item(groups, values, stat, least, fallback, margin):
        answer = []
        for i, own in enumerate(values):
            rest = [x for j, x in enumerate(values) if j != i and groups[j] == groups[i]]
            if len(rest) < least:
                rest = {"overall": values, "nan": [np.nan], "own": [own]}[fallback]
            answer.append(own - stat(rest) if margin else stat(rest))
        return answer

    def mistake_includes_the_item_itself(groups, values, stat, least, fallback, margin):
        count = (groups[:, None] == groups).sum(axis=1)
        of_group = [stat(values[groups == group]) for group in groups]
        default = {"overall": stat(values), "nan": np.nan, "own": values}[fallback]
        benchmark = np.where(count > least, of_group, default)
        return values - benchmark if margin else benchmark

    def mistake_also_leaves_out_equal_values(groups, values, stat, least, fallback, margin):
        answer = []
        for i, own in enumerate(values):
            rest = values[(groups == groups[i]) & (values != own)]
            if len(rest) < least:
                rest = {"overall": values, "nan": [np.nan], "own": [own]}[fallback]
            answer.append(own - stat(rest) if margin else stat(rest))
        return answer


@task(category="reductions", difficulty=3, whole_arrays=True)
class InterleavedRunningTotals:
    knobs = {
        "inclusive": [True, False],
        "forward": [True, False],
        "counted": ["all", "positive", "size"],
        "opening": [0, 10, 50, 100],
    }
    semantic = {"inclusive": False}
    names = {"keys": ["ids", "owners"], "amounts": ["entries", "deltas"]}

    def ask(inclusive, forward, counted, opening):
        what = {
            "all": "the sum of the amounts",
            "positive": "the sum of only the positive amounts",
            "size": "the sum of the absolute amounts",
        }[counted]
        side = "earlier" if forward else "later"
        plus = f"{opening} plus " if opening else ""

        def span(item, owner):
            if inclusive:
                return f"that {item} and all {side} {item}s of the same {owner}"
            return f"all {side} {item}s of the same {owner}, not counting that {item} itself"

        return [
            f"""My ledger is in time order, with the accounts mixed together: `keys` has each
            transaction's integer account number and `amounts` its signed integer amount. Next to
            every transaction I want {plus}{what} in {span("transaction", "account")}. A sum of
            nothing is 0, and the result stays in ledger order.""",
            f"""A game log lists events as they happened. Event i belongs to the player with the
            integer id `keys[i]` and carries the amount `amounts[i]`, an integer of either sign. For
            each event, in log order, compute {plus}{what} in {span("event", "player")} (an empty
            sum being 0).""",
        ]

    def example():
        keys = np.array([12, 5, 12, 12, 5, 30])
        amounts = np.array([10, 4, -3, 6, -1, 8])
        return keys, amounts

    def cases(rng):
        yield rng.permutation(rng.permutation(9)[[0, 0, 0, 1, 1, 1, 2]]), rng.integers(-5, 10, 7)
        yield rng.integers(0, 5, 90) * 1001, rng.integers(-50, 50, 90)  # shows an unstable sort
        yield np.full(8, 4), rng.integers(-9, 9, 8)
        yield rng.permutation(6), rng.integers(-9, 9, 6)
        yield rng.integers(-3, 3, 20), rng.integers(-9, 4, 20)
        yield np.array([7]), rng.integers(1, 9, 1)

    def stress(rng):
        for sign in (1, -1):
            accounts = rng.permutation(np.repeat(sign * lookalike_ids(rng), 3))
            yield accounts, huge(rng, 24) * rng.choice([sign, sign, -sign], 24)
        yield rng.integers(0, 3, 280), rng.integers(-99, 999, 280)
        yield np.tile([1, 0], 5), np.array([1, -1, 0, 1, -1, 0, 2, -2, 1, 1])

    def reference(keys, amounts, inclusive, forward, counted, opening):
        order = np.argsort(keys, kind="stable")
        terms = {"all": amounts, "positive": np.maximum(amounts, 0), "size": np.abs(amounts)}[
            counted
        ]
        running = np.append(0, np.cumsum(terms[order]))
        place = np.argsort(order)
        if forward:
            begin = np.searchsorted(keys[order], keys)
            totals = running[place + 1 if inclusive else place] - running[begin]
        else:
            end = np.searchsorted(keys[order], keys, side="right")
            totals = running[end] - running[place if inclusive else place + 1]
        return opening + totals if opening else totals

    def also_with_a_triangular_mask(keys, amounts, inclusive, forward, counted, opening):
        same = keys[:, None] == keys
        within = np.tril(same, inclusive - 1) if forward else np.triu(same, 1 - inclusive)
        factor = {"all": 1, "positive": amounts > 0, "size": np.sign(amounts)}[counted]
        return within @ (amounts * factor) + opening

    def mistake_leaves_the_totals_sorted_by_key(
        keys, amounts, inclusive, forward, counted, opening
    ):
        order = np.argsort(keys, kind="stable")
        same = keys[order, None] == keys[order]
        within = np.tril(same, inclusive - 1) if forward else np.triu(same, 1 - inclusive)
        factor = {"all": 1, "positive": amounts > 0, "size": np.sign(amounts)}[counted]
        return within @ (amounts * factor)[order] + opening

    def mistake_restarts_whenever_the_key_changes(
        keys, amounts, inclusive, forward, counted, opening
    ):
        run = np.cumsum(np.diff(keys, prepend=keys[0]) != 0)
        same = run[:, None] == run
        within = np.tril(same, inclusive - 1) if forward else np.triu(same, 1 - inclusive)
        factor = {"all": 1, "positive": amounts > 0, "size": np.sign(amounts)}[counted]
        return within @ (amounts * factor) + opening
