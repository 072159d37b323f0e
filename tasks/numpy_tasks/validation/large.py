"""Validation families whose inputs are too large for the plain way."""

from bisect import bisect_left
from functools import cache
from itertools import repeat

import numpy as np

from arraygym.suites.authoring import task

from ..large_draws import SIZES, whole


@task(category="efficiency", difficulty=4, whole_arrays=True, validation=True)
class StretchesThatShareOut:
    knobs = {"kept": [1, 0, 2], "detail": ["length", "start"]}
    names = {"boxes": ["batches", "trays"], "people": ["crew", "members"]}

    def ask(kept, detail):
        spare = f", after {kept} from each of its boxes went to the inspector," if kept else ""
        second = {
            "length": "length of the longest, or 0 if there is none",
            "start": "start index of the longest, the earliest on a tie, or -1 if there is none",
        }[detail]
        rules = f"""A stretch is one or more consecutive boxes. It is fair if its items{spare} can
            be shared equally among `people` with none left over. Sharing no items is fair too."""
        wanted = f"the tuple (number of fair stretches, overlapping ones included, {second})"
        sizes = """There are 1 to 700,000 boxes of 2 to 100 items, and `people` is from 1 to
            100,000. Trying every stretch is far too slow."""
        return [
            f"""`boxes` has the number of apples in each box on a belt. {rules} I need {wanted}.
            {sizes}""",
            f"""A food bank lines up donations, with item counts `boxes`. {rules} {sizes} Find
            {wanted}.""",
        ]

    def example():
        boxes = np.array([4, 3, 6, 2, 5, 9, 3])
        people = 5
        return boxes, people

    def cases(rng):
        for n in SIZES:
            yield rng.integers(2, 12, n), whole(rng, 2, 2 * n + 1)

    def stress(rng, kept):
        yield np.array([100]), 1
        yield np.array([7, 7]), 100_000
        for boxes in ([7, 2, 7], [2, 7, 2, 7], [2, 3, 7], [7], [3, 4, 2, 4, 3]):
            yield np.array(boxes) + kept, 7

    def large(rng):
        yield rng.integers(2, 101, 700_000), whole(rng, 50_000, 100_000)

    def reference(boxes, people, kept, detail):
        rests = np.r_[0, np.cumsum(boxes - kept if kept else boxes)] % people
        index, tally, first = np.arange(len(rests)), np.bincount(rests), np.full(people, len(rests))
        np.minimum.at(first, rests, index)
        spans = index - first[rests]
        count = (tally * (tally - 1) // 2).sum()
        if detail == "length":
            return count, spans.max()
        return count, spans.argmax() - spans.max() if count else -1

    def also_by_sorting_the_remainders(boxes, people, kept, detail):
        index = np.arange(len(boxes) + 1)
        keys = np.sort((np.r_[0, np.cumsum(boxes)] - kept * index) % people * len(index) + index)
        rests, place = np.divmod(keys, len(index))
        begins = np.maximum.accumulate(index * (np.diff(rests, prepend=0) > 0))
        spans, count = place - place[begins], (index - begins).sum()
        if detail == "length":
            return count, spans.max()
        return count, place[begins][spans == spans.max()].min() if count else -1

    def slow_start_by_start(boxes, people, kept, detail):
        rests, count, longest, start = np.r_[0, np.cumsum(boxes - kept)] % people, 0, 0, -1
        for i in range(len(boxes)):
            lengths = np.flatnonzero(rests[i + 1 :] == rests[i]) + 1
            count += len(lengths)
            if len(lengths) and lengths[-1] > longest:
                longest, start = lengths[-1], i
        return count, longest if detail == "length" else start

    def mistake_misses_stretches_from_the_first_box(boxes, people, kept, detail):
        rests = np.cumsum(boxes - kept) % people
        index, tally, first = np.arange(len(rests)), np.bincount(rests), np.full(people, len(rests))
        np.minimum.at(first, rests, index)
        spans, count = index - first[rests], (tally * (tally - 1) // 2).sum()
        start = spans.argmax() - spans.max() + 1 if count else -1
        return count, spans.max() if detail == "length" else start


def gaps_within(groups, values):
    """The sum of the absolute differences of all pairs of one group."""
    keys = np.sort((groups << 20) + values - values.min())
    members = np.bincount(keys >> 20)
    weights = 2 * np.arange(len(keys)) + 1 - np.repeat(2 * np.cumsum(members) - members, members)
    return weights @ (keys & (2**20 - 1))


@task(category="efficiency", difficulty=5, whole_arrays=True, validation=True)
class MovesBetweenAllUnits:
    knobs = {"board": ["odd", "even", "square"], "rivals": [True, False]}
    names = {"cells": ["units", "pieces"], "sides": ["teams", "owners"]}

    def ask(board, rivals):
        moves = (
            "A move leads to any of the eight cells that touch by a side or a corner."
            if board == "square"
            else f"""The cells are hexagons, with each {board} row shifted half a cell to the right.
            A move leads to one of six neighbours: the next column either way in the same row, or,
            in the row above or below, column c or c + 1 from an {board} row and column c - 1 or c
            from any other, where c is the current column."""
        )
        rules = f"""Each row of `cells` is the (row, column) of a unit, and `sides` has its player.
            {moves} The board is unbounded, units block nothing, and several may share a cell."""
        wanted = f"""the exact sum, over all unordered pairs of units of
            {"different players" if rivals else "the same player"}, of the fewest moves between the
            two"""
        sizes = """There are 1 to 200,000 units, with rows and columns from 0 to 30,000 and players
            from 0 to 99. Going through all pairs is far too slow."""
        return [
            f"I am rating maps for a strategy game. {rules} I need {wanted}. {sizes}",
            f"""A board-game engine measures how spread out a position is. {rules} {sizes} Find
            {wanted}.""",
        ]

    def example():
        cells = np.array([[0, 0], [1, 2], [3, 1], [2, 4], [3, 3]])
        sides = np.array([0, 1, 0, 1, 2])
        return cells, sides

    def cases(rng):
        for n in SIZES:
            yield rng.integers(0, 8, (n, 2)), rng.integers(0, 3, n)

    def stress(rng):
        corners = np.array([[0, 0], [0, 30_000], [30_000, 0], [29_999, 30_000], [0, 0]])
        for sides in ([0] * 5, [99, 0, 99, 0, 98], [0, 1, 2, 3, 4]):
            yield corners, np.array(sides)

    def large(rng):
        yield (
            rng.integers(0, 30_001, (200_000, 2)),
            rng.integers(0, 100, 200_000) * (rng.random(200_000) < 0.1),
        )

    def reference(cells, sides, board, rivals):
        # The distance is half the sum of the differences along these axes.
        row, column = cells.T
        if board == "square":
            axes = row + column, row - column
        else:
            slant = column - (row if board == "odd" else row + 1) // 2
            axes = row, slant, row + slant
        own = sum(map(gaps_within, repeat(sides), axes))
        if not rivals:
            return own // 2
        return (sum(map(gaps_within, repeat(0), axes)) - own) // 2

    def also_by_the_pairs_across_each_gap(cells, sides, board, rivals):
        def crossings(axis):
            def within(groups):
                group, value = np.divmod(np.sort(groups * 10**6 + axis + 10**5), 10**6)
                ends = np.cumsum(np.bincount(group))[group[1:]]
                index = np.arange(len(group))[1:]
                return np.diff(value) @ (
                    (index - ends + np.bincount(group)[group[1:]]) * (ends - index)
                )

            return within(0) - within(sides) if rivals else within(sides)

        row, column = cells.T
        if board == "square":
            return (crossings(column + row) + crossings(column - row)) // 2
        across = 2 * column + row % 2 if board == "odd" else 2 * column - row % 2
        return (2 * crossings(row) + crossings(across + row) + crossings(across - row)) // 4

    def slow_unit_by_unit(cells, sides, board, rivals):
        (row, column), total = cells.T.copy(), 0
        across = column if board == "square" else 2 * column + (row % 2 == (board == "odd"))
        for i in range(len(row)):
            down, over = np.abs(row[:i] - row[i]), np.abs(across[:i] - across[i])
            moves = np.maximum(down, over if board == "square" else (down + over) // 2)
            total += moves @ ((sides[:i] != sides[i]) == rivals)
        return total

    def mistake_adds_rows_and_columns(cells, sides, rivals):
        own = gaps_within(sides, cells[:, 0]) + gaps_within(sides, cells[:, 1])
        return gaps_within(0, cells[:, 0]) + gaps_within(0, cells[:, 1]) - own if rivals else own


def equal_pairs(values):
    edges = np.flatnonzero(np.r_[True, np.diff(np.sort(values)) > 0, True])
    return np.diff(edges) @ (np.diff(edges) - 1) // 2


@task(category="efficiency", difficulty=5, whole_arrays=True, validation=True)
class OneSlipApart:
    knobs = {"digits": [8, 7], "apart": [1, 2], "distinct": [False, True]}
    names = {"codes": ["accounts", "numbers", "serials"]}

    def ask(digits, apart, distinct):
        repeats = (
            "A number that is listed several times counts only once."
            if distinct
            else "Equal numbers are separate entries, but make no pair with each other."
        )
        swapped = "neighbouring digits" if apart == 1 else "digits that have one digit between them"
        rules = (
            f"""as integers, each written with {digits} digits, leading zeros included. {repeats}"""
        )
        wanted = f"""the tuple (number of unordered pairs that differ in exactly one digit position,
            number of unordered pairs in which exchanging two unequal {swapped} turns one into the
            other)"""
        sizes = "There are 1 to 120,000 entries, so comparing all pairs is far too slow."
        return [
            f"""To judge the risk of typing errors, I listed our account numbers in `codes` {rules}
            I need {wanted}. {sizes}""",
            f"`codes` holds a catalogue's part numbers {rules} {sizes} Find {wanted}.",
        ]

    def example():
        codes = np.array([1234, 1243, 1294, 1234, 10234, 3214])
        return codes

    def cases(rng, digits):
        yield 1000 + rng.integers(1, 3, (7, 3)) @ [100, 10, 1]
        for n in [*SIZES[:19], 40, 40, 60, 60]:
            written = np.tile(rng.integers(0, 10, digits), (n, 1))
            at = whole(rng, 0, digits - 3)
            written[:, at : at + 3] = rng.choice(rng.choice(10, 3, replace=False), (n, 3))
            yield written @ 10 ** np.arange(digits)

    def stress(rng, digits):
        powers = 10 ** np.arange(digits)
        yield np.r_[0, 0, powers, powers, 9 * powers, 10**digits - 1 - powers, 10**digits - 1]

    def large(rng, digits):
        yield rng.integers(0, 10**digits, 120_000)

    def reference(codes, digits, apart, distinct):
        values, often = np.unique(codes, return_counts=True)
        listed, powers = values if distinct else codes, 10 ** np.arange(digits)
        blanked = listed - listed // powers[:, None] % 10 * powers[:, None]
        changed = sum(map(equal_pairs, blanked)) - digits * equal_pairs(listed)
        written = values // powers[:, None] % 10
        rise = written[:-apart] - written[apart:]
        place, which = np.nonzero(rise > 0)
        other = values[which] + rise[place, which] * (powers[apart:] - powers[:-apart])[place]
        at = np.minimum(np.searchsorted(values, other), len(values) - 1)
        found = values[at] == other
        return changed, found.sum() if distinct else often[which[found]] @ often[at[found]]

    def also_by_sorting_the_swapped_digits(codes, digits, apart, distinct):
        listed = np.unique(codes, return_counts=True)[0] if distinct else codes
        same = equal_pairs(listed)

        def changed(power):
            return equal_pairs(listed // (10 * power) * power + listed % power) - same

        def swapped(low):
            high = low * 10**apart
            rise = np.maximum(listed // high % 10 - listed // low % 10, 0)
            return equal_pairs(listed - rise * (high - low)) - same

        powers = 10 ** np.arange(digits)
        return sum(map(changed, powers)), sum(map(swapped, powers[:-apart]))

    def slow_code_by_code(codes, digits, apart, distinct):
        listed = np.unique(codes) if distinct else codes
        written, changed, swapped = (listed // 10 ** np.arange(digits)[:, None] % 10), 0, 0
        for i in range(len(listed)):
            unlike = (written[:, :i] != written[:, [i]]).sum(axis=0)
            changed += np.count_nonzero(unlike == 1)
            for j in np.flatnonzero(unlike == 2):
                a, b = np.flatnonzero(written[:, j] != written[:, i])
                swapped += b - a == apart and (written[[a, b], i] == written[[b, a], j]).all()
        return changed, swapped

    def mistake_counts_equal_numbers_and_no_swaps(codes, digits):
        powers = 10 ** np.arange(digits)[:, None]
        return sum(map(equal_pairs, codes - codes // powers % 10 * powers)), 0


def last_door_and_digits(count, unlucky, banned):
    usable = (np.arange(10) != banned).astype(int)
    follows = np.outer(usable, usable)
    follows[unlucky // 10, unlucky % 10] = 0
    # By length and first digit: how many endings there are, and the digits in them all.
    ways, used = [usable], [np.diag(usable)]
    options, total, number = usable * (np.arange(10) > 0), np.zeros(10, dtype=int), 0
    while options @ ways[-1] < count:
        count, total = count - options @ ways[-1], total + options @ used[-1]
        ways.append(follows @ ways[-1])
        used.append(follows @ used[-1] + np.diag(ways[-1]))
    for endings, within in zip(ways[::-1], used[::-1], strict=True):
        digit = np.searchsorted(np.cumsum(options * endings), count)
        count -= options[:digit] @ endings[:digit]
        total += options[:digit] @ within[:digit]
        total[digit] += count
        options, number = follows[digit], 10 * number + digit
    return number, total


@task(category="efficiency", difficulty=5, validation=True)
class DigitsForLuckyDoors:
    knobs = {"banned": [4, 7, 9, 0]}
    names = {"count": ["doors", "issued"], "unlucky": ["avoided", "shunned"]}

    def ask(banned):
        rules = f"""get the positive integers in rising order, written without leading zeros. But
            every number is skipped that contains the digit {banned}, or that contains, as two
            neighbouring digits in that order, one of the 1 to 5 numbers in `unlucky`, each of which
            is from 10 to 99."""
        wanted = """the tuple (the last number given out, an array of how often each digit from 0 to
            9 occurs in all the numbers given out), as exact integers"""
        sizes = "`count` is from 1 to 10**14, so going through the numbers is far too slow."
        return [
            f"The `count` doors of a superstitious hotel chain {rules} I need {wanted}. {sizes}",
            f"A lottery prints `count` tickets, which {rules} {sizes} Find {wanted}.",
        ]

    def example():
        count = 14
        unlucky = np.array([13, 17])
        return count, unlucky

    def cases(rng):
        for top in [30] + [9, 80, 80, 700, 700, 2000] * 2:
            yield (
                whole(rng, top // 3, top),
                rng.integers(10, rng.choice([30, 100]), whole(rng, 1, 5)),
            )

    def stress(rng, banned):
        digits = 9 if banned == 0 else 8
        for count in (1, 2, digits, digits + 1, digits * 10 - 1, digits * 10):
            yield count, np.array([11, 11])
        yield 900, np.array([10, 11, 12, 99, 20])

    def large(rng):
        yield whole(rng, 10**13, 10**14), rng.integers(10, 100, 5)

    def reference(count, unlucky, banned):
        return last_door_and_digits(count, unlucky, banned)

    def also_by_peeling_off_the_last_digit(count, unlucky, banned):
        pairs = set(unlucky.tolist())

        @cache
        def tally(limit, after):
            numbers = digits = 0
            for d in range(min(limit + 1, 10) if limit else 0):
                if d != banned and (after is None or 10 * d + after not in pairs):
                    more, within = tally((limit - d) // 10, d)
                    more += d > 0
                    numbers, digits = numbers + more, digits + within + (more << 64 * d)
            return numbers, digits

        last = bisect_left(range(64 * count), count, key=lambda limit: tally(limit, None)[0])
        return last, np.frombuffer(tally(last, None)[1].to_bytes(80, "little"), "<i8")

    def slow_number_by_number(count, unlucky, banned):
        parts, number, written = [str(part) for part in [banned, *unlucky]], 0, ""
        for _ in range(count):
            number += 1
            while any(part in str(number) for part in parts):
                number += 1
            written += str(number)
        return number, np.array([written.count(digit) for digit in "0123456789"])

    def mistake_skips_only_the_digit(count, unlucky, banned):
        return last_door_and_digits(count, unlucky[:0], banned)
