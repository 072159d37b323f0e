"""Large inputs in which sorting replaces the comparison of all pairs."""

import numpy as np

from arraygym.suites.authoring import task

from ..large_draws import SIZES, ascending, whole


def count_near(values, centres, slack):
    below = np.r_[0, np.cumsum(np.bincount(values))]
    return below.take(centres + slack + 1, mode="clip") - below.take(centres - slack, mode="clip")


@task(category="efficiency", difficulty=4, whole_arrays=True, train_only=True)
class PartsThatFitTogether:
    knobs = {"added": [True, False], "choices": [1, 2, 3], "few": [True, False]}
    names = {"lengths": ["parts", "pieces"], "target": ["nominal"], "slack": ["tolerance", "play"]}

    def ask(added, choices, few):
        rules = f"""Two parts fit together if the {"sum" if added else "absolute difference"} of
            their lengths is within `slack` of `target`, the limits included. A part never pairs
            with itself, but parts of equal length are separate parts."""
        wanted = f"""the tuple (number of unordered pairs that fit, number of parts that fit with
            {"at most" if few else "at least"} {choices} of the others)"""
        sizes = """There are 1 to 300,000 parts. All values are integers of at most 1,000,000, with
            positive lengths and `0 <= slack < target`. Comparing all pairs is far too slow."""
        return [
            f"`lengths` lists the spacers in a warehouse. {rules} I need {wanted}. {sizes}",
            f"A gauge has measured a batch of pins, as `lengths`. {rules} {sizes} Find {wanted}.",
        ]

    def example():
        lengths = np.array([3, 9, 4, 4, 12, 1])
        target = 8
        slack = 1
        return lengths, target, slack

    def cases(rng):
        for n in SIZES:
            slack = whole(rng, 0, 2)
            yield rng.integers(1, 2 * n + 4, n), slack + whole(rng, 1, 2 * n), slack

    def stress(rng):
        yield np.full(300, 4), 8, 0
        yield np.arange(1, 13), 6, 1
        yield np.array([1, 1, 2]), 1, 0
        yield np.array([1, 2]), 1000, 999

    def large(rng):
        lengths = ascending(rng, 1, 1_000_000, 300_000)
        yield lengths, whole(rng, 400_000, 900_000), whole(rng, 50_000, 200_000)

    def reference(lengths, target, slack, added, choices, few):
        if added:
            itself = np.abs(2 * lengths - target) <= slack
            partners = count_near(lengths, target - lengths, slack) - itself
        else:
            partners = count_near(lengths, lengths + [[target], [-target]], slack).sum(axis=0)
        return partners.sum() // 2, (partners <= choices if few else partners >= choices).sum()

    def also_by_searching(lengths, target, slack, added, choices, few):
        rising = np.sort(lengths)
        ideal = target - rising if added else target + rising
        low = np.maximum(np.searchsorted(rising, ideal - slack), np.arange(len(rising)) + 1)
        high = np.maximum(np.searchsorted(rising, ideal + slack, side="right"), low)
        marks = np.bincount(low, minlength=len(low) + 1) - np.bincount(high, minlength=len(low) + 1)
        partners = high - low + np.cumsum(marks)[:-1]
        return (high - low).sum(), (partners <= choices if few else partners >= choices).sum()

    def slow_part_by_part(lengths, target, slack, added, choices, few):
        partners = np.zeros_like(lengths)
        for i in range(len(lengths)):
            both = lengths + lengths[i] if added else np.abs(lengths - lengths[i])
            fits = (both >= target - slack) & (both <= target + slack)
            partners[i] = np.count_nonzero(fits) - fits[i]
        return partners.sum() // 2, (partners <= choices if few else partners >= choices).sum()

    def mistake_pairs_a_part_with_itself(lengths, target, slack, added, choices, few):
        if not added:
            return NotImplemented
        partners = count_near(lengths, target - lengths, slack)
        return partners.sum() // 2, (partners <= choices if few else partners >= choices).sum()

    def mistake_only_sees_longer_partners(lengths, target, slack, added, choices, few):
        if added:
            return NotImplemented
        partners = count_near(lengths, lengths + target, slack)
        return partners.sum(), (partners <= choices if few else partners >= choices).sum()


def units_up_to(orders, prices, side):
    rising = orders[np.argsort(orders[:, 0])]
    return np.r_[0, np.cumsum(rising[:, 1])][np.searchsorted(rising[:, 0], prices, side)]


@task(category="efficiency", difficulty=4, whole_arrays=True, train_only=True)
class AuctionClearingPrice:
    knobs = {"lowest": [True, False], "balanced": [True, False], "quoted": ["both", "bids", "asks"]}
    names = {"bids": ["buys", "buyers"], "asks": ["sells", "offers"]}

    def ask(lowest, balanced, quoted):
        source = {"both": "`bids` or `asks`", "bids": "`bids`", "asks": "`asks`"}[quoted]
        closest = "the smallest absolute difference between demand and supply, and then "
        rules = f"""Each row of `bids` and of `asks` is (limit price, units), in no order. At a
            price p, demand is the units of all bids with a limit of p or more, supply is the units
            of all asks with a limit of p or less, and the volume is the smaller of the two. Among
            the limit prices that occur in {source}, choose the one with the largest volume, even if
            that is 0. Ties go to {closest if balanced else ""}the
            {"lowest" if lowest else "highest"} price."""
        sizes = """Each side has 1 to 170,000 rows, with integer prices from 1 to 10**9 and 1 to 100
            units, so going through all orders for each price is far too slow."""
        wanted = "the tuple (price, demand, supply) for the chosen price"
        return [
            f"I am computing the opening auction of an exchange. {rules} I need {wanted}. {sizes}",
            f"A power market clears once a day. {rules} {sizes} Find {wanted}.",
        ]

    def example():
        bids = np.array([[12, 5], [10, 4], [15, 2]])
        asks = np.array([[9, 3], [12, 6], [11, 1]])
        return bids, asks

    def cases(rng):
        for n in [3, *SIZES]:
            top = (whole(rng, 5, 20), 4)
            yield rng.integers(1, top, (n, 2)), rng.integers(1, top, (whole(rng, 1, n + 1), 2))

    def stress(rng):
        for bids, asks in [
            ([[2, 5], [1, 1], [3, 2]], [[7, 1], [9, 4], [8, 2]]),
            ([[9, 4], [8, 1], [7, 2]], [[2, 3], [1, 2], [3, 2]]),
            ([[10**9, 100]], [[10**9, 100]]),
            ([[5, 1], [6, 1], [7, 1], [9, 2]], [[1, 2], [20, 1]]),
            ([[9, 2], [1, 9]], [[2, 2], [4, 1], [5, 1], [6, 1]]),
        ]:
            yield np.array(bids), np.array(asks)
        for unserved, unsold in [(2, 2), (1, 2), (2, 1)]:
            # Both prices occur on both sides, and have the same volume.
            bids, asks = np.array([[3, 2], [2, unserved]]), np.array([[3, unsold], [2, 2]])
            yield from [(bids, asks), (bids[::-1].copy(), asks[::-1].copy())]

    def large(rng):
        yield tuple(rng.integers(1, (10**9, 101), (2, 170_000, 2)))

    def reference(bids, asks, lowest, balanced, quoted):
        limits = {"both": np.r_[bids, asks], "bids": bids, "asks": asks}[quoted]
        prices = np.sort(limits[:, 0])
        demand = bids[:, 1].sum() - units_up_to(bids, prices, "left")
        supply = units_up_to(asks, prices, "right")
        volume = np.minimum(demand, supply)
        tied = np.flatnonzero(volume == volume.max())
        if balanced:
            gaps = np.abs(demand - supply)[tied]
            tied = tied[gaps == gaps.min()]
        best = tied[0] if lowest else tied[-1]
        return prices[best], demand[best], supply[best]

    def also_by_price_levels(bids, asks, lowest, balanced, quoted):
        prices, level = np.unique(np.r_[bids[:, 0], asks[:, 0]], return_inverse=True)
        bought = np.bincount(level[: len(bids)], bids[:, 1], len(prices))
        sold = np.bincount(level[len(bids) :], asks[:, 1], len(prices))
        table = np.array([prices, np.cumsum(bought[::-1])[::-1], np.cumsum(sold)], dtype=int)
        if quoted != "both":
            table = table[:, (bought if quoted == "bids" else sold) > 0]
        table = table[:, table[1:].min(axis=0) == table[1:].min(axis=0).max()]
        keys = [table[0] if lowest else -table[0]]
        if balanced:
            keys.append(table[1] + table[2])
        return tuple(table[:, np.lexsort(keys)[0]])

    def slow_price_by_price(bids, asks, lowest, balanced, quoted):
        prices = {"both": np.r_[bids, asks], "bids": bids, "asks": asks}[quoted][:, 0]
        (highs, wanted), (lows, offered), rows = bids.T.copy(), asks.T.copy(), []
        for i in range(len(prices)):
            p = prices[i]
            d, s = wanted @ (highs >= p), offered @ (lows <= p)
            rows.append((-min(d, s), abs(d - s) * balanced, p if lowest else -p, p, d, s))
        return min(rows)[3:]

    def mistake_leaves_out_bids_at_the_price(bids, asks, lowest, quoted):
        prices = np.sort({"both": np.r_[bids, asks], "bids": bids, "asks": asks}[quoted][:, 0])
        demand = bids[:, 1].sum() - units_up_to(bids, prices, "right")
        supply = units_up_to(asks, prices, "right")
        volume = np.minimum(demand, supply)
        best = np.flatnonzero(volume == volume.max())[0 if lowest else -1]
        return prices[best], demand[best], supply[best]


ROOM = 40_000_000
TEAM = 100_000


def clashes_within(groups, rooms, count, starts, ends, least, minutes):
    """Per room, the pairs of one group that share `least` minutes, or the minutes of those."""
    base = rooms * ROOM + groups * TEAM
    events = np.sort(np.r_[(base + starts) * 2, (base + ends - least) * 2 + 1])
    opening = 1 - (events & 1)
    running = np.cumsum(2 * opening - 1)
    found = opening * (running - 1)
    if minutes:
        found = found * least + running * (running - 1) // 2 * np.diff(events >> 1, append=0)
    return np.diff(
        np.r_[0, np.cumsum(found)][np.searchsorted(events, np.arange(count + 1) * ROOM * 2)]
    )


@task(category="efficiency", difficulty=5, whole_arrays=True, train_only=True)
class ClashingBookings:
    knobs = {"minutes": [False, True], "rivals": [True, False], "closed": [False, True]}
    names = {"bookings": ["diary", "requests", "slots"], "least": ["grace", "threshold"]}

    def ask(minutes, rivals, closed):
        rules = f"""Each row of `bookings` is (room, team, start, end), and holds the room in the
            minutes from start
            {"to end, both included" if closed else "up to but not including end"}, with start <
            end. Two bookings clash if they are for the same room, belong to
            {"different teams" if rivals else "the same team"}, and have at least `least` minutes in
            common, where `least` is 1 or more."""
        what = (
            "the sum, over its unordered clashing pairs, of all the minutes that the two share"
            if minutes
            else "the number of its unordered clashing pairs"
        )
        wanted = f"an array that has, for each room from 0 to the highest that occurs, {what}"
        sizes = """There are 1 to 200,000 rows in no order, with rooms and teams from 0 to 99 and
            times from 0 to 30,000. A room can have billions of clashes, so going through
            pairs is far too slow. The figures must be exact."""
        return [
            f"""I am auditing a booking system that never refused a request. {rules} I need
            {wanted}. {sizes}""",
            f"""Teams have sent in their wishes for shared laboratories. {rules} {sizes} Make
            {wanted}.""",
        ]

    def example():
        bookings = np.array([[0, 1, 0, 9], [0, 2, 4, 12], [2, 1, 3, 8], [0, 1, 5, 7], [2, 0, 7, 9]])
        least = 2
        return bookings, least

    def cases(rng):
        for n in [7, *SIZES, 60, 60]:
            starts, (rooms, teams) = rng.integers(0, 7, n), rng.integers(0, 2 + n // 9, (2, n))
            yield np.c_[rooms, teams, starts, starts + rng.integers(1, 9, n)], whole(rng, 1, 4)

    def stress(rng):
        yield np.array([[3, 0, 0, 2], [3, 1, 0, 2], [3, 1, 0, 2]]), 5
        yield np.array([[room, team, 0, 9] for room in (0, 1, 2) for team in (0, 0, 1)]), 3
        ends = [[room, team, 0, 30_000] for room in (0, 98, 99) for team in (0, 0, 1, 99, 99)]
        yield np.array(ends), 30_000

    def large(rng):
        rooms, teams = rng.integers(0, 100, (2, 200_000)) * (
            rng.random((2, 200_000)) < [[0.03], [0.3]]
        )
        times = np.sort(rng.integers(0, 30_000, (200_000, 2))) + [0, 1]
        yield np.c_[rooms, teams, times], whole(rng, 100, 900)

    def reference(bookings, least, minutes, rivals, closed):
        count = bookings[:, 0].max() + 1
        spans = bookings + [0, 0, 0, 1] if closed else bookings
        rooms, teams, starts, ends = spans[spans[:, 3] - spans[:, 2] >= least].T
        own = clashes_within(teams, rooms, count, starts, ends, least, minutes)
        if not rivals:
            return own
        return clashes_within(0, rooms, count, starts, ends, least, minutes) - own

    def also_by_searching_starts_and_ends(bookings, least, minutes, rivals, closed):
        rooms, teams, starts, ends = bookings.T
        latest = ends - least + 1 if closed else ends - least
        kept = latest >= starts

        def within(groups):
            base = rooms * ROOM + groups * TEAM
            opens, shuts = np.sort((base + starts)[kept]), np.sort((base + latest)[kept])
            found = np.arange(len(opens)) - np.searchsorted(shuts, opens)
            if minutes:
                left = np.searchsorted(opens, shuts, "right") - np.arange(len(opens)) - 1
                found = found * (least - opens) + left * shuts
            totals = np.zeros(rooms.max() + 1, dtype=int)
            np.add.at(totals, opens // ROOM, found)
            return totals

        return within(0) - within(teams) if rivals else within(teams)

    def slow_booking_by_booking(bookings, least, minutes, rivals, closed):
        rooms, teams, starts, ends = bookings.T.copy()
        totals = np.zeros(rooms.max() + 1, dtype=int)
        for i in range(len(rooms)):
            shared = np.minimum(ends[:i], ends[i]) - np.maximum(starts[:i], starts[i]) + closed
            clash = (
                (rooms[:i] == rooms[i]) & ((teams[:i] != teams[i]) == rivals) & (shared >= least)
            )
            totals[rooms[i]] += shared @ clash if minutes else np.count_nonzero(clash)
        return totals

    def mistake_ignores_the_teams(bookings, least, minutes, closed):
        spans = bookings + [0, 0, 0, 1] if closed else bookings
        rooms, _, starts, ends = spans[spans[:, 3] - spans[:, 2] >= least].T
        return clashes_within(0, rooms, bookings[:, 0].max() + 1, starts, ends, least, minutes)
