"""Validation families on signals, bookings and orderings."""

import numpy as np

from arraygym.suites.authoring import task

from ..awkward_values import HUGE


@task(category="shapes", difficulty=1, validation=True)
class BookletSheets:
    knobs = {"blank": [0, -1], "outer_first": [True, False], "mirrored": [False, True]}
    names = {"pages": ["page_ids", "scans", "content"]}

    def ask(blank, outer_first, mirrored):
        order = "p[2*k], p[n-1-2*k], p[n-2-2*k], p[2*k+1]"
        if not mirrored:
            order = "p[n-1-2*k], p[2*k], p[2*k+1], p[n-2-2*k]"
        rows = (
            "from the outermost to the innermost" if outer_first else "from the innermost outwards"
        )
        return [
            f"""I am printing a folded booklet from the non-empty 1-D array `pages`. Append as few
            {blank}s as make its length n a multiple of 4, and call that p. Sheet k, where 0 is the
            outermost, carries {order}, in this order. I want an array with one row for each of the
            n/4 sheets, {rows}.""",
            f"""`pages` lists the IDs of a leaflet's pages (one or more) in reading order. Blank
            pages, written {blank}, go at the end if they are needed to reach a multiple of four;
            let p be that list and n its length. The printer wants an (n/4, 4) array of the sheets
            {rows}, where the row of the k-th sheet from the outside (k = 0, 1, ...) is {order}.""",
        ]

    def example():
        pages = np.array([11, 12, 13, 14, 15, 16, 17])
        return pages

    def cases(rng):
        for count in [int(rng.integers(5, 9)), 12, 17, 22, 3]:
            yield rng.permutation(60)[:count] + 1

    def stress(rng):
        for count in [1, 4, 135]:
            yield rng.integers(1, 100_000, count)

    def reference(pages, blank, outer_first, mirrored):
        padded = np.append(pages, np.full(-len(pages) % 4, blank))
        count = len(padded) // 4
        front, back = padded.reshape(-1, 2)[:count], padded[::-1].reshape(-1, 2)[:count]
        if mirrored:
            sheets = np.column_stack([front[:, 0], back, front[:, 1]])
        else:
            sheets = np.column_stack([back[:, 0], front, back[:, 1]])
        return sheets if outer_first else sheets[::-1]

    def also_by_peeling_off_both_ends(pages, blank, outer_first, mirrored):
        left, sheets = pages.tolist(), []
        while len(left) % 4:
            left.append(blank)
        while left:
            sheets.append(
                [left.pop(end) for end in ([0, -1, -1, 0] if mirrored else [-1, 0, 0, -1])]
            )
        return sheets if outer_first else list(reversed(sheets))

    def mistake_adds_a_sheet_to_a_full_booklet(pages, blank, outer_first, mirrored):
        p = np.append(pages, np.full(4 - len(pages) % 4, blank))
        k = 2 * np.arange(len(p) // 4)
        places = [k, -1 - k, -2 - k, k + 1] if mirrored else [-1 - k, k, k + 1, -2 - k]
        return p[np.transpose(places)][:: 1 if outer_first else -1]


@task(category="indexing", difficulty=2, whole_arrays=True, validation=True)
class SwitchWithTwoThresholds:
    knobs = {
        "on_when_low": [True, False],
        "strict": [True, False],
        "starts_on": [False, True],
        "wanted": ["states", "changes"],
    }
    names = {"readings": ["signal", "samples", "measured"]}
    names_type = {"boolean array": "boolean"}

    def ask(on_when_low, strict, starts_on, wanted):
        under = "strictly below `low`" if strict else "at or below `low`"
        over = "strictly above `high`" if strict else "at or above `high`"
        on, off = (under, over) if on_when_low else (over, under)
        state = "on" if starts_on else "off"
        goal = {
            "states": "a boolean array that says whether it is on after each reading",
            "changes": "the ascending indices of the readings that change its state (maybe none)",
        }[wanted]
        return [
            f"""A thermostat goes through the 1-D array `readings` in order. A reading {on} leaves
            it on, a reading {off} leaves it off, and any other leaves it as it was (`low` is less
            than `high`). Before the first reading it is {state}. I want {goal}.""",
            f"""A pump is controlled with a dead band between `low` and the larger `high`, so that
            it does not chatter. It is {state} to begin with, is set to on whenever the next value
            in the 1-D array `readings` is {on}, and is set to off whenever that is {off}. Otherwise
            it keeps its state. How do I get {goal}?""",
        ]

    def example():
        readings = np.array([20, 17, 19, 22, 23, 20, 18, 16])
        low = 18
        high = 22
        return readings, low, high

    def cases(rng):
        for count, width in [(8, 3), (80, 4), (25, 1), (1, 2), (40, 8)]:
            low = int(rng.integers(-5, 20))
            yield low + rng.integers(-2, width + 3, count), low, low + width

    def stress(rng):
        low = int(rng.integers(-9, 9))
        for offsets in [[2, 2, 0, 4, 2], [-1, 2, 5], [5, 2, -1], [2, 2, 5], [2, 2, -1], [2]]:
            yield low + np.array(offsets), low, low + 4
        yield low + np.array([-1, 4, 2, 5, 0, 2, 3, -1, 1, 3, 5, 1]), low, low + 4
        yield low + np.repeat([-1, 2, 5, 2], [1, 140, 1, 140]), low, low + 4
        yield rng.uniform(0, 1, 30), 0.25, 0.75

    def reference(readings, low, high, on_when_low, strict, starts_on, wanted):
        under = readings < low if strict else readings <= low
        over = readings > high if strict else readings >= high
        latest = np.maximum.accumulate(np.where(under | over, np.arange(len(readings)), -1))
        states = np.where(latest < 0, starts_on, (under if on_when_low else over)[latest])
        if wanted == "states":
            return states
        return np.flatnonzero(np.diff(states, prepend=starts_on))

    def also_by_counting_commands(readings, low, high, on_when_low, strict, starts_on, wanted):
        if strict:
            acts = (readings < low) | (readings > high)
        else:
            acts = (readings <= low) | (readings >= high)
        orders = readings[acts] < high if on_when_low else readings[acts] > low
        commands = np.append(starts_on, orders)
        if wanted == "states":
            return commands[np.cumsum(acts)]
        return np.flatnonzero(acts)[commands[1:] != commands[:-1]]

    def mistake_uses_one_threshold(readings, low, high, on_when_low, starts_on, wanted):
        states = 2 * readings < low + high if on_when_low else 2 * readings > low + high
        return states if wanted == "states" else np.flatnonzero(np.diff(states, prepend=starts_on))


@task(category="windows", difficulty=2, function="prominences", validation=True)
class ProminenceOfPeaks:
    knobs = {"peaks": [True, False], "nearer_base": [True, False], "with_index": [False, True]}
    names = {"profile": ["altitudes", "trace", "curve"]}

    def ask(peaks, nearer_base, with_index):
        peak, high, low = ("peak", "higher", "lowest") if peaks else ("dip", "lower", "highest")
        base = "higher" if peaks == nearer_base else "lower"
        goal = (
            f"a 2-D array with a row (index, size) for each {peak}"
            if with_index
            else f"a 1-D array of the sizes of the {peak}s"
        )
        return [
            f"""`profile` holds the integer altitudes along a trail. A {peak} is an entry strictly
            {high} than both its neighbours, so never an end; there is at least one. From a {peak},
            walk left until just before a strictly {high} entry or to the end, and note the {low}
            value on the way. Do the same to the right. The {peak}'s size is its absolute difference
            from the {base} of the two noted values. Return {goal}, from left to right.""",
            f"""The 1-D integer signal `profile` has one or more {peak}s: inner samples that are
            strictly {high} than the sample on either side. Take the longest stretch around a {peak}
            in which no sample is strictly {high} than it, and find the {low} sample of the part on
            its left and of the part on its right. Its size is how far it is from the {base} of
            those two. Return {goal}, in order of position.""",
        ]

    def example():
        profile = np.array([1, 5, 3, 8, 2, 4, 4, 0, 6, 3])
        return profile

    def cases(rng):
        for count, top in [(4, 9), (50, 9), (30, 100), (0, 5), (70, 4)]:
            zigzag = rng.integers(-2, 3) + np.array([1, 3, 0, 2])
            yield np.insert(rng.integers(-top, top, count), rng.integers(0, count + 1), zigzag)

    def stress(rng, peaks):
        way = 1 if peaks else -1
        yield way * np.array([0, 5, 3, 5, 4, 5, 1])
        yield way * np.array([2, 7, 1])
        yield way * np.array([9, 2, 5, 1])
        yield way * np.array([1, 5, 2, 9])
        yield way * np.array([9, 2, 4, 4, 1, 6, 3, 9])
        yield way * np.concatenate([np.arange(70), np.arange(68, 2, -1)])
        yield way * (HUGE + np.array([1, 3, 2, 4, 0]) * rng.integers(1, 4))

    def reference(profile, peaks, nearer_base, with_index):
        level = profile if peaks else -profile
        tops = np.flatnonzero((level[1:-1] > level[:-2]) & (level[1:-1] > level[2:])) + 1
        sizes = []
        for top in tops:
            sides = [level[top::-1], level[top:]]
            bases = [side[np.maximum.accumulate(side) == level[top]].min() for side in sides]
            sizes.append(level[top] - (max(bases) if nearer_base else min(bases)))
        return np.column_stack([tops, sizes]) if with_index else np.array(sizes)

    def also_by_walking(profile, peaks, nearer_base, with_index):
        values, found = (profile if peaks else -profile).tolist(), []
        for i in range(1, len(values) - 1):
            if values[i - 1] < values[i] > values[i + 1]:
                drops = []
                for step in (-1, 1):
                    j, drop = i, 0
                    while 0 <= j < len(values) and values[j] <= values[i]:
                        j, drop = j + step, max(drop, values[i] - values[j])
                    drops.append(drop)
                size = min(drops) if nearer_base else max(drops)
                found.append([i, size] if with_index else size)
        return found

    def mistake_walks_past_more_extreme_entries(profile, peaks, nearer_base, with_index):
        level = profile if peaks else -profile
        tops = np.flatnonzero((level[1:-1] > level[:-2]) & (level[1:-1] > level[2:])) + 1
        bases = [np.minimum.accumulate(level), np.minimum.accumulate(level[::-1])[::-1]]
        sizes = (level - (np.max if nearer_base else np.min)(bases, axis=0))[tops]
        return np.column_stack([tops, sizes]) if with_index else sizes


@task(category="sets", difficulty=2, validation=True)
class TimeCoveredByBookings:
    knobs = {"depth": [2, 1, 3], "exactly": [False, True], "inclusive": [False, True]}
    names = {"spans": ["bookings", "intervals", "periods"]}

    def ask(depth, exactly, inclusive):
        many = f"{'exactly' if exactly else 'at least'} {depth}"
        end = "up to and including" if inclusive else "up to but not including"
        return [
            f"""Each row (start, end) of the integer array `spans` books a machine for the seconds
            from start {end} end. No booking is empty, and they are unsorted and may overlap or
            repeat. During how many seconds in all is the number of running bookings {many}?""",
            f"""`spans` has a row (first, last) for each of my DNA reads, in no order. A read covers
            the integer positions from first {end} last, at least one, and identical reads count
            separately. I need the number of positions that are covered by {many} of the reads.""",
        ]

    def example():
        spans = np.array([[5, 12], [0, 7], [6, 9], [20, 23]])
        return spans

    def cases(rng, inclusive):
        for count, room, longest in [
            (4, 12, 9),
            (30, 150, 20),
            (9, 20, 12),
            (1, 9, 9),
            (40, 40, 4),
        ]:
            starts = rng.integers(0, room, count)
            yield np.column_stack([starts, starts + rng.integers(1 - inclusive, longest, count)])

    def stress(rng, depth):
        yield np.array([[0, 4], [4, 9], [9, 10], [4, 5]])
        yield np.tile([[3, 8]], (depth, 1))
        yield np.tile([[3, 8]], (depth + 1, 1))
        yield rng.permutation(np.column_stack([np.arange(140), 300 - np.arange(140)]))
        yield np.sort(rng.choice(200_000, (5, 2), replace=False), axis=1)

    def reference(spans, depth, exactly, inclusive):
        starts, ends = spans[:, 0], spans[:, 1] + 1 if inclusive else spans[:, 1]
        marks = np.union1d(starts, ends)
        running = ((starts <= marks[:-1, None]) & (marks[:-1, None] < ends)).sum(axis=1)
        return np.diff(marks)[running == depth if exactly else running >= depth].sum()

    def also_by_marking_every_step(spans, depth, exactly, inclusive):
        load = np.zeros(spans.max() + 1, dtype=int)
        for start, end in spans:
            load[start : end + 1 if inclusive else end] += 1
        return np.count_nonzero(load == depth if exactly else load >= depth)

    def mistake_loses_repeated_ends(spans, depth, exactly, inclusive):
        change = np.zeros(spans.max() + 2, dtype=int)
        change[spans[:, 0]] += 1
        change[spans[:, 1] + inclusive] -= 1
        load = change.cumsum()
        return np.sum(load == depth if exactly else load >= depth)


def with_cycles(rng, lengths):
    """A permutation whose cycles have these lengths."""
    order = rng.permutation(sum(lengths))
    moves = np.empty_like(order)
    for cycle in np.split(order, np.cumsum(lengths)[:-1]):
        moves[cycle] = np.roll(cycle, 1)
    return moves


@task(category="indexing", difficulty=3, function="analyse_shuffle", validation=True)
class RepeatedShuffle:
    knobs = {"sends": [True, False], "wanted": ["deck", "places"], "undo": [False, True]}
    names = {"moves": ["shuffle", "wiring"], "times": ["repeats", "rounds"]}

    def ask(sends, wanted, undo):
        def rule(item):
            if sends:
                return f"the {item} at position i goes to position `moves[i]`"
            return f"position i receives the {item} that was at position `moves[i]`"

        def goal(item):
            if wanted == "deck":
                return f"the number of the {item} at each position"
            return f"the position of each {item}, in order of their numbers"

        action = "undone (run backwards)" if undo else "carried out"
        return [
            f"""A machine always shuffles a deck in the same way: {rule("card")}, where `moves` is a
            permutation of 0 to n - 1. Card k starts at position k. The shuffle is then {action}
            `times` times, an integer from 0 to 10**15, so stepping through them is too slow, and so
            is waiting for the whole deck to repeat. Return {goal("card")} at the end.""",
            f"""In one figure of a dance, {rule("dancer")}; `moves` holds each position from 0 to
            n - 1 once. The dancers are numbered by where they stand now. Return {goal("dancer")}
            after the figure has been {action} `times` times. That count may be 0 or as large as
            10**15, and it can take billions of figures before everyone is home at once.""",
        ]

    def example():
        moves = np.array([1, 2, 0, 4, 3, 5])
        times = 5
        return moves, times

    def cases(rng):
        yield with_cycles(rng, [3, 4]), int(rng.choice([2, 5, 7, 10]))
        for count, limit in [(30, 100), (12, 10**6), (1, 9), (60, 10**12)]:
            yield rng.permutation(count), int(rng.integers(2, limit))

    def stress(rng):
        primes = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31]
        yield with_cycles(rng, primes), int(rng.integers(10**14, 10**15))
        yield with_cycles(rng, [53, 1, 1]), 10**15
        for times in [0, 1, 2, 15]:
            yield with_cycles(rng, [1, 3, 5, 2]), times

    def reference(moves, times, sends, wanted, undo):
        step = np.argsort(moves) if (sends == (wanted == "deck")) != undo else moves
        total = np.arange(len(moves))
        for bit in f"{times:b}":
            total = total[total]
            if bit == "1":
                total = step[total]
        return total

    def also_cycle_by_cycle(moves, times, sends, wanted, undo):
        found = {}
        for start in range(len(moves)):
            if start not in found:
                cycle = [start]
                while moves[cycle[-1]] != start:
                    cycle.append(moves[cycle[-1]])
                turn = times if (sends == (wanted == "deck")) != undo else -times
                found.update(zip(cycle, np.roll(cycle, turn % len(cycle)), strict=True))
        return [found[place] for place in sorted(found)]

    def mistake_reduces_the_count_by_the_length(moves, times, sends, wanted, undo):
        step = np.argsort(moves) if (sends == (wanted == "deck")) != undo else moves
        total = np.arange(len(moves))
        for _ in range(times % len(moves)):
            total = step[total]
        return total
