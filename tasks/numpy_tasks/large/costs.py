"""A cost or a best choice for each of many options, where each depends on all of a large input."""

import numpy as np

from arraygym.suites.authoring import task

from ..large_draws import SIZES, ascending, whole


def ring_costs(places, loads, sites, length, toll, up, down):
    weight, moment = np.r_[0, np.cumsum(loads)], np.r_[0, np.cumsum(loads * places)]
    # Shops before the first cut and after the last are cheaper to reach through the gate.
    cuts = np.searchsorted(
        places,
        [
            sites - (up * length + toll) // (up + down),
            sites,
            sites + (down * length + toll) // (up + down) + 1,
        ],
    )
    cuts = np.vstack([np.zeros_like(sites), cuts, np.full_like(sites, len(places))])
    carried = np.diff(weight[cuts], axis=0)
    ahead = np.diff(moment[cuts], axis=0) - sites * carried
    through = (up * length + toll) * carried[0] + (down * length + toll) * carried[3]
    return up * (ahead[0] + ahead[2]) - down * (ahead[1] + ahead[3]) + through


@task(category="efficiency", difficulty=5, whole_arrays=True, train_only=True)
class DepotOnRingRoad:
    knobs = {"up": [2, 1, 3, 5], "down": [3, 1, 2, 4]}
    names = {"places": ["shops", "stops"], "loads": ["pallets"], "sites": ["depots", "options"]}

    def ask(up, down):
        rules = f"""Positions on it are the integers from 0 to `length - 1`, and after the last
            comes 0 again. Customer i is at `places[i]`, which is sorted and may repeat, and gets
            `loads[i]` deliveries. A delivery costs {up} per step towards higher positions or {down}
            per step towards lower ones, plus `toll` if it takes the step between `length - 1` and 0
            in either direction. Each goes from the depot to the customer by the cheaper way round,
            and costs nothing if both are at the same position. The way back is free."""
        wanted = """an array with the exact total cost of all deliveries for each depot position in
            `sites`, in the order given"""
        sizes = """There are 1 to 300,000 customers with 1 to 100 deliveries, and 1 to 50,000 sites.
            `length` is from 2 to 10**7, and `toll` from 0 to 10**8. Pricing every pair of a site
            and a customer is far too slow."""
        return [
            f"""I am choosing where to build a depot on a ring road. {rules} I need {wanted}.
            {sizes}""",
            f"A canal forms a closed loop with one lock. {rules} {sizes} Work out {wanted}.",
        ]

    def example():
        places = np.array([1, 4, 4, 9])
        loads = np.array([2, 1, 3, 1])
        sites = np.array([8, 0, 4])
        length = 10
        toll = 3
        return places, loads, sites, length, toll

    def cases(rng):
        yield ascending(rng, 0, 11, 4), rng.integers(1, 4, 4), rng.integers(0, 12, 3), 12, 3
        for n in SIZES:
            length = whole(rng, 2, 30)
            places, sites = ascending(rng, 0, length - 1, n), rng.integers(0, length, 12)
            yield places, rng.integers(1, 9, n), sites, length, whole(rng, 0, 2 * length)

    def stress(rng):
        for toll in (*range(9), 10**8):
            yield np.arange(13), rng.integers(1, 101, 13), rng.permutation(13), 13, toll
        yield np.array([0]), np.array([1]), np.array([1]), 2, 0

    def large(rng):
        length = whole(rng, 9 * 10**6, 10**7)
        places, sites = ascending(rng, 0, length - 1, 300_000), rng.integers(0, length, 50_000)
        yield places, rng.integers(1, 101, 300_000), sites, length, whole(rng, 10**5, 10**6)

    def reference(places, loads, sites, length, toll, up, down):
        return ring_costs(places, loads, sites, length, toll, up, down)

    def also_by_subtracting_what_the_gate_saves(places, loads, sites, length, toll, up, down):
        def excess(values, weights, cuts):
            first = np.searchsorted(values, cuts)
            count, total = np.r_[0, np.cumsum(weights)], np.r_[0, np.cumsum(weights * values)]
            return total[-1] - total[first] - cuts * (count[-1] - count[first])

        def one_side(values, weights, origins, direct, around):
            both = direct + around
            straight = direct * excess(values, weights, origins)
            return straight - excess(
                both * values, weights, both * origins + around * length + toll
            )

        higher = one_side(places, loads, sites, up, down)
        return higher + one_side(-places[::-1], loads[::-1], -sites, down, up)

    def slow_site_by_site(places, loads, sites, length, toll, up, down):
        costs = np.zeros_like(sites)
        for i in range(len(sites)):
            ahead = places - sites[i]
            rising = up * ahead + (ahead < 0) * (up * length + toll)
            falling = (ahead > 0) * (down * length + toll) - down * ahead
            costs[i] = np.minimum(rising, falling) @ loads
        return costs

    def mistake_forgets_the_toll(places, loads, sites, length, up, down):
        return ring_costs(places, loads, sites, length, 0, up, down)


def strongest(spots, power, homes, ranks):
    """For each home, the best of `power - distance` times the count, plus that mast's rank."""
    order, count = np.argsort(spots), len(spots)
    spots, keys = spots[order], (power * count + ranks)[order]
    none = -(2**62)
    from_left = np.maximum.accumulate(np.r_[none, keys + spots * count])
    from_right = np.maximum.accumulate(np.r_[keys - spots * count, none][::-1])[::-1]
    at = np.searchsorted(spots, homes)
    return np.maximum(from_left[at] - homes * count, from_right[at] + homes * count)


@task(category="efficiency", difficulty=5, whole_arrays=True, train_only=True)
class StrongestMast:
    knobs = {"fade": [1, 2, 3], "loss": [4, 2, 7], "first": [True, False], "floor": [1, 0, 3]}
    names = {"masts": ["senders", "beacons"], "power": ["output"], "walls": ["barriers", "doors"]}

    def ask(fade, loss, first, floor):
        rules = f"""Transmitter i stands at position `masts[i]`. Its signal at a position is
            `power[i]`, less {fade} for each unit of distance, less {loss} for each wall in between.
            An entry w of `walls` is a wall between the positions w and w + 1, and repeated entries
            are separate walls. A receiver takes the transmitter with the strongest signal, on a tie
            the one with the {"lowest" if first else "highest"} index, but none if that signal is
            below {floor}."""
        wanted = """an array with the index of the chosen transmitter for each receiver position in
            `homes`, or -1 for none"""
        sizes = """No array is sorted, positions may repeat, and all values are integers from 0 to
            10**9. There are 1 to 250,000 transmitters, 1 to 60,000 receivers and 1 to 1,000 walls.
            Signals carry far, and trying every pair is far too slow."""
        return [
            f"""I am planning radio coverage along a straight tunnel. {rules} I need {wanted}.
            {sizes}""",
            f"Sensors along a pipeline listen for beacons. {rules} {sizes} Make {wanted}.",
        ]

    def example():
        masts = np.array([9, 2, 14])
        power = np.array([8, 11, 6])
        walls = np.array([5, 11])
        homes = np.array([5, 6, 12, 30])
        return masts, power, walls, homes

    def cases(rng):
        for n in [4, *SIZES]:
            masts, homes = (
                rng.integers(0, 4 * n, n),
                rng.integers(0, 4 * n + 9, 5 if n == 4 else 40),
            )
            yield masts, rng.integers(0, 14, n), rng.integers(0, 4 * n, 1 + n // 3), homes

    def stress(rng):
        for power in (0, 1, 3, 30):
            yield np.array([4, 8, 4, 8]), np.full(4, power), np.array([0, 9, 9]), np.arange(14)
        yield np.array([10**9]), np.array([10**9]), np.array([0]), np.array([0, 10**9])
        yield np.array([0]), np.array([30]), np.array([1, 1, 1]), np.arange(32)

    def large(rng):
        masts, homes = rng.integers(0, 10**8, 250_000), rng.integers(0, 10**8, 60_000)
        power = 10**9 - rng.integers(0, 3000, 250_000)
        power[::1000] = rng.integers(0, 10**9, 250)
        yield masts, power, rng.integers(0, 10**8, 1000), homes

    def reference(masts, power, walls, homes, fade, loss, first, floor):
        rising, count = np.sort(walls), len(masts)
        spots = (masts if fade == 1 else fade * masts) + loss * np.searchsorted(rising, masts)
        places = (homes if fade == 1 else fade * homes) + loss * np.searchsorted(rising, homes)
        ranks = np.arange(count)[::-1] if first else np.arange(count)
        signal, rank = np.divmod(strongest(spots, power, places, ranks), count)
        return np.where(signal >= floor, ranks[rank] if first else rank, -1)

    def also_by_passing_signals_from_home_to_home(
        masts, power, walls, homes, fade, loss, first, floor
    ):
        def stretched(positions):
            return (fade * positions + loss * np.digitize(positions, np.sort(walls), True)) << 20

        places, which = np.unique(stretched(homes), return_inverse=True)
        spots, index = stretched(masts), np.arange(len(masts))
        keys = (power << 20) + (2**20 - 1 - index if first else index)
        left, right = np.full((2, len(places) + 1), -(2**62))
        slot = np.searchsorted(places, spots)
        np.maximum.at(left, slot, keys + spots)
        np.maximum.at(right, slot, keys - spots)
        left = np.maximum.accumulate(left)[:-1] - places
        best = np.maximum(left, np.maximum.accumulate(right[:0:-1])[::-1] + places)[which]
        return np.where(best >> 20 < floor, -1, (~best if first else best) % 2**20)

    def slow_home_by_home(masts, power, walls, homes, fade, loss, first, floor):
        behind, chosen = np.searchsorted(np.sort(walls), masts), np.full(len(homes), -1)
        for i in range(len(homes)):
            between = np.abs(behind - (walls < homes[i]).sum())
            signal = power - fade * np.abs(masts - homes[i]) - loss * between
            if signal.max() >= floor:
                chosen[i] = np.flatnonzero(signal == signal.max())[0 if first else -1]
        return chosen

    def mistake_puts_each_wall_before_its_position(
        masts, power, walls, homes, fade, loss, first, floor
    ):
        rising, count = np.sort(walls), len(masts)
        spots = fade * masts + loss * np.searchsorted(rising, masts, "right")
        places = fade * homes + loss * np.searchsorted(rising, homes, "right")
        ranks = np.arange(count)[::-1] if first else np.arange(count)
        signal, rank = np.divmod(strongest(spots, power, places, ranks), count)
        return np.where(signal >= floor, ranks[rank], -1)


def multiples(steps, top):
    """Each step's multiples from 0 to `top`, whose they are, and where each step's begin."""
    counts = top // steps + 1
    begins, owner = np.cumsum(counts) - counts, np.repeat(np.arange(len(steps)), counts)
    return (np.arange(len(owner)) - begins[owner]) * steps[owner], owner, begins


def crates_and_loose(orders, steps, enough):
    """The totals for each crate size, where a rest of `enough` or more gets a crate."""
    tally = np.bincount(orders)
    count, total = np.r_[0, np.cumsum(tally)], np.r_[0, np.cumsum(tally * np.arange(len(tally)))]
    low, owner, begins = multiples(steps, orders.max())
    high = np.minimum(low + enough[owner], len(tally))
    rests = total[high] - total[low] - low * (count[high] - count[low])
    return np.add.reduceat(len(orders) - count[high], begins), np.add.reduceat(rests, begins)


@task(category="efficiency", difficulty=5, whole_arrays=True, train_only=True)
class CostByCrateSize:
    knobs = {"single": [3, 2, 5], "per_slot": [1, 0], "by_half": [False, True]}
    names = {"orders": ["demands", "amounts"], "sizes": ["formats", "options"], "fee": ["base"]}

    def ask(single, per_slot, by_half):
        rest = (
            "in one more crate if they fill at least half of it, and otherwise loose"
            if by_half
            else "either all loose or in one more crate, whichever is cheaper"
        )
        rules = f"""`orders` has the number of items in each order. Only one crate size will be
            used, and orders never share a crate. An order fills as many whole crates as it can, and
            any items left over go {rest}. A crate costs
            `fee`{" plus its size" if per_slot else ""}, full or not, and a loose item costs
            {single}."""
        wanted = "an array with the exact total cost of all orders for each entry of `sizes`"
        sizes = """There are 1 to 500,000 orders and 1 to 40,000 sizes, unsorted and possibly
            repeated many times. Orders, sizes and `fee` are integers from 1 to 600,000. Trying
            every order with every size is far too slow."""
        return [
            f"A wholesaler is choosing its shipping crate. {rules} I need {wanted}. {sizes}",
            f"I am comparing crates for a screw factory. {rules} {sizes} Work out {wanted}.",
        ]

    def example():
        orders = np.array([7, 12, 3, 9])
        sizes = np.array([4, 10, 1])
        fee = 5
        return orders, sizes, fee

    def cases(rng):
        yield rng.integers(1, 20, 4), rng.integers(2, 12, 3), whole(rng, 2, 9)
        for n in SIZES[:28]:
            yield rng.integers(1, 3 * n + 4, n), rng.integers(1, 2 * n + 8, 12), whole(rng, 1, 14)

    def stress(rng):
        for fee in (1, 2, 3, 4, 5, 600_000):
            yield np.arange(1, 21), np.r_[rng.permutation(23) + 1, 600_000], fee
        yield np.array([1]), np.array([1]), 1

    def large(rng):
        sizes = rng.permutation(np.r_[rng.integers(2000, 600_001, 35_000), np.full(5000, 9)])
        yield ascending(rng, 1, 600_000, 500_000), sizes, whole(rng, 1000, 100_000)

    def reference(orders, sizes, fee, single, per_slot, by_half):
        steps, which = np.unique(sizes, return_inverse=True)
        price = fee + steps if per_slot else fee
        enough = (steps + 1) // 2 if by_half else np.minimum(price // single + 1, steps)
        crates, loose = crates_and_loose(orders, steps, enough)
        return (price * crates + single * loose)[which]

    def also_by_pricing_each_band_of_orders(orders, sizes, fee, single, per_slot, by_half):
        rising, steps = np.sort(orders), np.unique(sizes)
        low, owner, begins = multiples(steps, rising[-1])
        size, total = steps[owner], np.r_[0, np.cumsum(rising)]
        price = fee + size if per_slot else fee
        cut = size - size // 2 if by_half else np.minimum(-(-price // single), size)
        a, b, c = np.searchsorted(rising, [low, low + cut, low + size])
        costs = price * (low // size * (c - a) + c - b) + single * (
            total[b] - total[a] - low * (b - a)
        )
        return np.add.reduceat(costs, begins)[np.searchsorted(steps, sizes)]

    def slow_size_by_size(orders, sizes, fee, single, per_slot, by_half):
        (amount, often), costs = np.unique(orders, return_counts=True), np.zeros_like(sizes)
        for i in range(len(sizes)):
            price, full = fee + per_slot * sizes[i], amount // sizes[i]
            rest = amount - full * sizes[i]
            crated = 2 * rest >= sizes[i] if by_half else single * rest > price
            costs[i] = (price * full + np.where(crated, price, single * rest)) @ often
        return costs

    def mistake_always_crates_the_rest(orders, sizes, fee, per_slot):
        steps, which = np.unique(sizes, return_inverse=True)
        crates = crates_and_loose(orders, steps, np.ones_like(steps))[0]
        return ((fee + steps if per_slot else fee) * crates)[which]
