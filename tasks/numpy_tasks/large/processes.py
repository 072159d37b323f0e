"""Processes that run for far too many steps to be simulated: schedules and shared resources."""

from bisect import bisect_left
from functools import reduce

import numpy as np

from arraygym.suites.authoring import task

from ..large_draws import SIZES, whole


def turns_by_each_finish(work, slices):
    """Row i has the turns that each job has had when job i is done."""
    rounds, index = -(-work // slices), np.arange(len(work))
    return np.minimum(rounds, rounds[:, None] - (index > index[:, None]))


@task(category="efficiency", difficulty=5, whole_arrays=True, train_only=True)
class RoundRobinFinish:
    knobs = {"switch": [2, 1, 3, 5], "padded": [False, True], "cold": [False, True]}
    names = {"work": ["needs", "effort"], "slices": ["quanta", "shares"]}

    def ask(switch, padded, cold):
        last = (
            "the job is done when its work is, but the machine idles for the rest of that turn"
            if padded
            else "that turn ends as soon as the work is done"
        )
        rules = f"""Job i needs `work[i]` ticks. From time 0, the unfinished jobs take turns in the
            order of their indices, round and round, starting with job 0. A turn of job i lasts
            `slices[i]` ticks. If less work is left, {last}. A changeover of {switch}
            tick{"s" * (switch > 1)} precedes every turn whose job is not that of the turn before,
            {"and also" if cold else "but not"} the very first turn. There is none between two
            successive turns of one job."""
        sizes = """There are 1 to 300 jobs, with integer work from 1 to 10**12 and turns from 1 to
            100 ticks, so playing through the rounds is far too slow."""
        wanted = "an array with the exact time at which each job is done"
        return [
            f"I am modelling a processor that is shared in turns. {rules} I need {wanted}. {sizes}",
            f"One loom weaves several orders by turns. {rules} {sizes} Work out {wanted}.",
        ]

    def example():
        work = np.array([5, 2, 11])
        slices = np.array([2, 3, 3])
        return work, slices

    def cases(rng):
        for n in [3, *SIZES]:
            yield rng.integers(1, 16, n), rng.integers(1, 6, n)

    def stress(rng):
        for work in ([1], [9], [9, 1], [1, 9], [4, 4, 4], [2, 9, 4], [4, 6, 2], [6, 4, 2]):
            yield np.array(work), np.full(len(work), 2)

    def large(rng):
        yield rng.integers(10**10, 10**12, 300), rng.integers(1, 101, 300)

    def reference(work, slices, switch, padded, cold):
        turns = turns_by_each_finish(work, slices)
        taken = turns.sum(axis=1)
        # One turn after the last job but one is done, the changeovers stop.
        changes = np.minimum(taken, np.sort(np.r_[0, taken])[-2] + 1)
        busy = (
            turns @ slices - -work % slices if padded else np.minimum(turns * slices, work).sum(1)
        )
        if not cold:
            changes -= 1
        return busy + (changes if switch == 1 else switch * changes)

    def also_by_numbering_the_turns(work, slices, switch, padded, cold):
        count, index = len(work), np.arange(len(work))
        further, rest = np.divmod(work - 1, slices)
        final, unused = further * count + index, slices - rest - 1
        turns = (np.minimum.outer(final, final) - index) // count + 1
        done = turns @ (slices + switch) - (
            unused if padded else (final <= final[:, None]) @ unused
        )
        last = final.argmax()
        done[last] -= switch * (further[last] - np.delete(turns[:, last], last).max(initial=0))
        return done if cold else done - switch

    def slow_round_by_round(work, slices, switch, padded, cold):
        left, done, now, previous = work.copy(), np.zeros_like(work), 0, -1 if cold else 0
        for _ in range((work // slices).max() + 1):
            for job in np.flatnonzero(left):
                used = min(left[job], slices[job])
                now += switch * (job != previous)
                left[job], done[job], previous = left[job] - used, now + used, job
                now += slices[job] if padded else used
        return done

    def mistake_charges_the_last_job_for_every_turn(work, slices, switch, padded, cold):
        turns = turns_by_each_finish(work, slices)
        busy = (
            turns @ slices - -work % slices if padded else np.minimum(turns * slices, work).sum(1)
        )
        return busy + switch * (turns.sum(axis=1) - (0 if cold else 1))


def packs_around_the_last(stock, pack, most, count, top):
    """The packs given below the level at which they run out, and who wants one at that level."""

    def given(level):
        return np.clip((level - stock) // pack + 1, 0, most)

    level = bisect_left(range(top), count, key=lambda at: given(at).sum())
    return given(level - 1), given(level) - given(level - 1)


@task(category="efficiency", difficulty=5, whole_arrays=True, train_only=True)
class TopUpTheEmptiest:
    knobs = {"first": [True, False], "whole_packs": [True, False], "levels": [True, False]}
    names = {"stock": ["held", "supplies"], "room": ["capacity", "limits"], "count": ["trips"]}

    def ask(first, whole_packs, levels):
        open_to = (
            "that still have room for a whole delivery of theirs"
            if whole_packs
            else "that are not yet full, and what does not fit is lost"
        )
        rules = f"""Store i holds `stock[i]` units, can hold `room[i]`, which is no less, and gets
            `pack[i]` units per delivery. Up to `count` deliveries are made, one after another. Each
            goes to the store that then holds the fewest units among those {open_to}. A tie goes to
            the {"lowest" if first else "highest"} index. Deliveries stop once no store
            qualifies."""
        wanted = (
            "the units that each store holds in the end"
            if levels
            else "each store's number of deliveries"
        )
        sizes = """All are integers. There are 1 to 1,000 stores with capacities up to 10**12,
            deliveries are of 1 to 1,000 units, and `count` is from 0 to 10**15, so making them one
            by one is far too slow."""
        return [
            f"A relief agency restocks its stores. {rules} I need an array of {wanted}. {sizes}",
            f"I am simulating a grain distributor. {rules} {sizes} Make an array of {wanted}.",
        ]

    def example():
        stock = np.array([4, 0, 4, 9])
        room = np.array([20, 7, 12, 30])
        pack = np.array([3, 2, 1, 5])
        count = 8
        return stock, room, pack, count

    def cases(rng):
        for n in [4, *SIZES]:
            stock = rng.integers(0, 7, n)
            yield (
                stock,
                stock + rng.integers(0, 12, n),
                rng.integers(1, 4, n),
                whole(rng, n // 2, 3 * n),
            )

    def stress(rng):
        for count in (0, 1, 2, 3, 5, 6, 7, 40):
            yield np.zeros(3, dtype=int), np.full(3, 2), np.ones(3, dtype=int), count
            yield np.array([0, 7, 1]), np.array([0, 8, 8]), np.array([1, 1, 3]), count
        yield np.array([0]), np.array([0]), np.array([1]), 2
        yield np.array([0]), np.array([1]), np.array([1]), 1

    def large(rng):
        stock, room = np.sort(rng.integers(0, 10**12, (2, 1000)), axis=0)
        pack = rng.integers(1, 1001, 1000)
        yield stock, room, pack, int(((room - stock) // pack).sum() * rng.uniform(0.4, 0.8))

    def reference(stock, room, pack, count, first, whole_packs, levels):
        most = (room - stock) // pack if whole_packs else -((stock - room) // pack)
        got, waiting = packs_around_the_last(stock, pack, most, count, room.max())
        place = np.cumsum(waiting) if first else np.cumsum(waiting[::-1])[::-1]
        got = got + waiting * (place <= count - got.sum())
        if not levels:
            return got
        return stock + got * pack if whole_packs else np.minimum(stock + got * pack, room)

    def also_by_building_the_last_key_bit_by_bit(
        stock, room, pack, count, first, whole_packs, levels
    ):
        n = len(stock)
        start, step = stock * n + (np.arange(n) if first else np.arange(n)[::-1]), pack * n
        stop = (room - pack + 1 if whole_packs else room) * n

        def before(key):
            return np.maximum(-((start - np.minimum(key, stop)) // step), 0)

        bits = 1 << np.arange(int(room.max() * n).bit_length())[::-1]
        got = before(
            reduce(lambda key, bit: key + bit * (before(key + bit).sum() <= count), bits, 0)
        )
        return np.minimum(stock + got * pack, room) if levels else got

    def slow_one_by_one(stock, room, pack, count, first, whole_packs, levels):
        now, got = stock.copy(), np.zeros_like(stock)
        for _ in range(count):
            fit = np.flatnonzero(now + pack <= room if whole_packs else now < room)
            if len(fit):
                store = fit[now[fit] == now[fit].min()][0 if first else -1]
                now[store] = min(now[store] + pack[store], room[store])
                got[store] += 1
        return now if levels else got

    def mistake_serves_everyone_in_the_last_tie(stock, room, pack, count, whole_packs, levels):
        most = (room - stock) // pack if whole_packs else -((stock - room) // pack)
        got = np.add(*packs_around_the_last(stock, pack, most, count, room.max()))
        return np.minimum(stock + got * pack, room) if levels else got


def floor_sum(count, divisor, step, offset):
    """The sum of `(offset + k * step) // divisor` for k below `count`."""
    total = step // divisor * (count * (count - 1) // 2) + offset // divisor * count
    step, top = step % divisor, step % divisor * count + offset % divisor
    if top < divisor:
        return total
    return total + floor_sum(top // divisor, step, divisor, top % divisor)


def count_early_in_cycle(count, cycle, step, offset, width):
    """How many of `offset + k * step` leave a remainder below `width`."""
    return floor_sum(count, cycle, step, offset) - floor_sum(count, cycle, step, offset - width)


@task(category="efficiency", difficulty=5, train_only=True)
class ReadingsInTheWindow:
    knobs = {"wholly": [True, False], "finished": [True, False], "closed": [False, True]}
    names = {"sensors": ["plans", "loggers"], "cycle": ["period", "orbit"], "until": ["horizon"]}

    def ask(wholly, finished, closed):
        rules = f"""Each row of `sensors` is (first, every, lasts): that sensor starts a reading at
            the ticks first, first + every, first + 2 * every and so on, and a reading occupies
            `lasts` consecutive ticks, the starting one included. The link is up in tick t if `t %
            cycle` lies in the range from `opens` {"up to and" if closed else "up to but not"}
            including `closes`. That range wraps round if `closes < opens`, and never is empty or
            the whole cycle. Only readings {"whose ticks are all" if finished else "that start"}
            before tick `until` count."""
        wanted = f"""an array with each sensor's exact number of readings during which the link is
            up in {"every tick" if wholly else "at least one tick"}"""
        sizes = """All are integers, and none is negative. There are 1 to 200 sensors, `every`,
            `lasts` and `cycle` are from 1 to 2 * 10**9, and `first` and `until` go up to 10**18.
            Going through the readings, the cycles or the ticks of one cycle is far too slow."""
        return [
            f"""A satellite can send only during a part of each orbit. {rules} I need {wanted}.
            {sizes}""",
            f"""Buoys share a radio link that works to a timetable. {rules} {sizes} Work out
            {wanted}.""",
        ]

    def example():
        sensors = np.array([[0, 3, 1], [5, 7, 2], [2, 4, 3]])
        cycle = 10
        opens = 8
        closes = 3
        until = 40
        return sensors, cycle, opens, closes, until

    def cases(rng, closed):
        for n in [3] + [8] * 24:
            cycle = whole(rng, 6 if n == 3 else 2, 17)
            opens, width = whole(rng, 0, cycle - 1), whole(rng, 1, cycle - 1)
            sensors = rng.integers([0, 1, 1], [25, 14, 6], (n, 3))
            yield sensors, cycle, opens, (opens + width - closed) % cycle, whole(rng, 15, 70)

    def stress(rng, closed):
        sensors = np.array([[a, b, c] for a in (0, 9) for b in (1, 5) for c in (1, 2, 5, 12)])
        for opens, width, until in [(0, 1, 0), (0, 1, 1), (4, 1, 10), (1, 4, 30), (3, 2, 9)]:
            yield sensors, 5, opens, (opens + width - closed) % 5, until
        late = np.array([[a, b, c] for a in range(9, 20) for b in (1, 2, 9, 13) for c in (1, 3)])
        for width in (2, 6):
            yield late, 11, 8, (8 + width - closed) % 11, 3

    def large(rng):
        cycle = whole(rng, 10**9, 2 * 10**9)
        sensors = rng.integers([0, 10**6, 1], [10**17, 10**8, 10**8], (200, 3))
        yield sensors, cycle, whole(rng, 8 * 10**8, 9 * 10**8), whole(rng, 1, 10**8), 10**18

    def reference(sensors, cycle, opens, closes, until, wholly, finished, closed):
        up = (closes - opens) % cycle + 1 if closed else (closes - opens) % cycle
        found = []
        for first, every, lasts in sensors.tolist():
            count = max((until - (lasts if finished else 1) - first) // every + 1, 0)
            if wholly:
                offset, width = first - opens, max(up - lasts + 1, 0)
            else:
                offset, width = first + lasts - 1 - opens, min(up + lasts - 1, cycle)
            found.append(count_early_in_cycle(count, cycle, every, offset, width))
        return np.array(found)

    def also_by_counting_the_others(sensors, cycle, opens, closes, until, wholly, finished, closed):
        def under_line(n, m, a, b):
            (p, a), (q, b) = divmod(a, m), divmod(b, m)
            rows = (a * (n - 1) + b) // m if n else 0
            rest = rows and rows * n - under_line(rows, a, m, m - b + a - 1)
            return p * n * (n - 1) // 2 + q * n + rest

        down_from = closes + 1 if closed else closes
        down, found = (opens - down_from) % cycle, []
        for first, every, lasts in sensors.tolist():
            n = len(range(first, until - lasts + 1 if finished else until, every))
            low = down_from - lasts + 1 if wholly else down_from
            width = min(down + lasts - 1, cycle) if wholly else max(down - lasts + 1, 0)
            passed = under_line(n, cycle, every, first - low - width)
            found.append(n - under_line(n, cycle, every, first - low) + passed)
        return np.array(found)

    def slow_reading_by_reading(sensors, cycle, opens, closes, until, wholly, finished, closed):
        found = np.zeros(len(sensors), dtype=int)
        up = (closes - opens) % cycle + closed
        for i, (first, every, lasts) in enumerate(sensors.tolist()):
            for start in range(first, until - lasts + 1 if finished else until, every):
                phase = (start - opens) % cycle
                found[i] += phase + lasts <= up if wholly else phase < up or phase + lasts > cycle
        return found

    def mistake_looks_only_at_the_first_tick(sensors, cycle, opens, closes, until, closed):
        up = (closes - opens) % cycle + closed
        return [
            count_early_in_cycle(len(range(first, until, every)), cycle, every, first - opens, up)
            for first, every, _ in sensors.tolist()
        ]
