"""Things that move between barriers for far too many steps to be simulated."""

from bisect import bisect_left
from itertools import accumulate

import numpy as np

from arraygym.suites.authoring import task

from ..large_draws import SIZES, whole


def play(flows, level, floor, capacity):
    """The level after these flows, what overflowed and what was lacking."""
    levels = accumulate(
        flows.tolist(), lambda at, flow: min(max(at + flow, floor), capacity), initial=level
    )
    levels = np.array(list(levels))
    cut = levels[:-1] + flows - levels[1:]
    return int(levels[-1]), cut[cut > 0].sum(), -cut[cut < 0].sum()


@task(category="efficiency", difficulty=5, train_only=True)
class ReservoirAfterAges:
    knobs = {"floor": [0, 1, 2, 3], "report": ["both", "spilled", "lacking"]}
    names = {"flows": ["pattern", "changes"], "start": ["initial"], "steps": ["duration", "ticks"]}

    def ask(floor, report):
        rules = f"""It holds `start` units at first. In step t, counted from 0, the amount changes
            by `flows[t % len(flows)]`. Whatever would take it above `capacity` is spilled, and
            whatever would take it below {floor} is a shortfall that is never made up, so that it
            always stays from {floor} to `capacity`."""
        totals = {
            "both": "total spilled, total shortfall",
            "spilled": "total spilled",
            "lacking": "total shortfall",
        }[report]
        wanted = f"""the tuple (final amount, {totals}) after `steps` steps, as exact non-negative
            integers"""
        sizes = """All are integers. There are 1 to 100 flows from -1,000 to 1,000, `capacity` goes
            up to 10**13 and `steps` from 0 to 10**15. The amount can creep for trillions of rounds
            before it settles, so simulating until it repeats is far too slow."""
        return [
            f"A reservoir follows a repeating plan. {rules} I need {wanted}. {sizes}",
            f"A battery is charged and drained in a fixed rhythm. {rules} {sizes} Find {wanted}.",
        ]

    def example():
        flows = np.array([5, -7, 4])
        start = 4
        capacity = 12
        steps = 16
        return flows, start, capacity, steps

    def cases(rng, floor):
        for n in [3] + [1, 2, 3, 4, 5, 7] * 7:
            capacity, flows = floor + whole(rng, 1, rng.choice([5, 25])), rng.integers(-6, 7, n)
            flows[-1] += whole(rng, -2, 2) - flows.sum()
            yield (
                rng.permutation(flows),
                whole(rng, floor, capacity),
                capacity,
                whole(rng, n, 14 * n),
            )

    def stress(rng, floor):
        for sign in (1, -1):
            for flows in ([-3, 4], [4, -3], [9, -20, 12]):
                for steps in (0, 1, 2, 3, 4, 5, 9, 31):
                    yield sign * np.array(flows), floor + (1 if sign > 0 else 7), floor + 8, steps
            for flows in ([-3, 4], [4, -3], [-5, 7]):
                for steps in (7, 12, 20):
                    yield sign * np.array(flows), floor + 15 + 11 * sign, floor + 30, steps
            # Rounds that end at or beside a barrier, or that hit one twice.
            for flows, start, room, steps in [
                ([0], 0, 3, 7),
                ([6, -4], 2, 4, 10),
                ([4, -4], 0, 5, 5),
                ([-8, 6], 0, 13, 6),
                ([-17, 15], 6, 16, 6),
                ([5, -6, 3], 1, 5, 21),
                ([6, 4, -9], 0, 8, 36),
                ([3, -6, 3], 16, 18, 7),
                ([4, -5, -1], 8, 10, 13),
                ([-3, 5, -1, -3], 8, 16, 28),
                ([4, -13, 5, 3], 0, 4, 18),
                ([-1, -1, -4, 1, 5], 0, 2, 51),
            ]:
                level = floor + (start if sign > 0 else room - start)
                yield sign * np.array(flows), level, floor + room, steps

    def large(rng):
        for net in (1, -2):
            half = rng.integers(-900, 901, 50)
            flows = rng.permutation(np.r_[half, -half]) + net * (np.arange(100) == 0)
            capacity = whole(rng, 4 * 10**12, 8 * 10**12)
            yield flows, 5 if net > 0 else capacity, capacity, 10**15 - whole(rng, 1, 99)

    def reference(flows, start, capacity, steps, floor, report):
        rounds, rest = divmod(steps, len(flows))
        level, spilled, lacking = play(flows if rounds else flows[:0], start, floor, capacity)
        later, net = max(rounds - 1, 0), flows.sum()
        low, high = (
            play(flows, floor, floor, capacity)[0],
            play(flows, capacity, floor, capacity)[0],
        )
        settled = min(max(level + later * net, low), high) if later else level
        # After one round, the barrier that the level drifts away from takes the same each time.
        steady = later * min(play(flows, level, floor, capacity)[1:])
        surplus = level + later * net - settled
        level, over, under = play(flows[:rest], settled, floor, capacity)
        if report != "lacking":
            spilled += steady + max(surplus, 0) + over
        if report != "spilled":
            lacking += steady + max(-surplus, 0) + under
        return {
            "both": (level, spilled, lacking),
            "spilled": (level, spilled),
            "lacking": (level, lacking),
        }[report]

    def also_by_skipping_rounds_that_are_alike(flows, start, capacity, steps, floor, report):
        def run(level, left):
            after, over, under = play(flows[:left], level, floor, capacity)
            rounds, net = range(left // len(flows)), after - level
            if not rounds:
                return np.array([after, over, under])

            def differs(k):
                return play(flows, level + k * net, floor, capacity)[1:] != (over, under)

            times = bisect_left(rounds, True, key=differs)
            return run(level + times * net, left - times * len(flows)) + [
                0,
                times * over,
                times * under,
            ]

        return run(start, steps)[{"both": [0, 1, 2], "spilled": [0, 1], "lacking": [0, 2]}[report]]

    def slow_step_by_step(flows, start, capacity, steps, floor, report):
        level, spilled, lacking, plan = start, 0, 0, flows.tolist()
        for step in range(steps):
            level += plan[step % len(plan)]
            spilled, lacking = spilled + max(level - capacity, 0), lacking + max(floor - level, 0)
            level = min(max(level, floor), capacity)
        totals = {"both": [spilled, lacking], "spilled": [spilled], "lacking": [lacking]}[report]
        return level, *totals

    def mistake_applies_the_limits_only_at_the_end(flows, start, capacity, steps, floor, report):
        level = start + steps // len(flows) * flows.sum() + flows[: steps % len(flows)].sum()
        spilled, lacking = max(level - capacity, 0), max(floor - level, 0)
        totals = {"both": [spilled, lacking], "spilled": [spilled], "lacking": [lacking]}[report]
        return min(max(level, floor), capacity), *totals


def spaced_carts(rng, gaps, size, ring):
    """Shuffled positions with these gaps before, between and after them, headings and a length."""
    length = int(gaps.sum() + size * (len(gaps) - 1))
    places = np.cumsum(gaps[:-1] + size) - size
    places = (places + rng.integers(length)) % length if ring else places
    return rng.permutation(places), rng.choice([-1, 1], len(places)), length


@task(category="efficiency", difficulty=5, whole_arrays=True, train_only=True)
class BouncingCarts:
    knobs = {"ring": [True, False], "size": [2, 1, 3, 4, 0]}
    names = {"places": ["carts", "spots"], "headings": ["ways", "signs"], "time": ["elapsed"]}

    def ask(ring, size):
        track = (
            "is a closed loop of length `length`, with positions taken modulo `length`"
            if ring
            else "runs from 0 to `length`, with a buffer at each end that reverses a cart at once"
        )
        body = (
            f"Cart i reaches from its position `places[i]` to {size} further up"
            if size
            else "Cart i is a point at the position `places[i]`"
        )
        rules = f"""{track}. {body}, and moves steadily at one unit per second, up if `headings[i]`
            is 1 and down if it is -1. When two carts run into each other, which can be between
            whole seconds, both reverse at once. At first each cart is at least 1 clear of
            {"the others" if ring else "the others and of the buffers"}. They are listed in no
            order."""
        bounds = ", from 0 to `length - 1`" if ring else ""
        wanted = f"""an array with each cart's position after `time` seconds, in the order
            given{bounds}"""
        sizes = """All are integers. There are 1 to 20,000 carts, `length` goes up to 10**12 and
            `time` from 0 to 10**14, so following the seconds or the collisions is far too slow."""
        return [
            f"The air track of a physics class {rules} I need {wanted}. {sizes}",
            f"In my game, a mine railway {rules} {sizes} Work out {wanted}.",
        ]

    def example():
        places = np.array([13, 1, 7])
        headings = np.array([-1, 1, 1])
        length = 20
        time = 9
        return places, headings, length, time

    def cases(rng, size, ring):
        for n in [3, *SIZES[:37]]:
            yield *spaced_carts(rng, rng.integers(1, 4, n + 1), size, ring), whole(rng, 2, 30)

    def stress(rng, size):
        for headings in ([1, 1, 1], [-1, -1, -1], [1, -1, 1], [-1, 1, -1]):
            for time in (0, 1, 3, 4, 7, 8):
                yield 1 + np.array([2, 0, 1]) * (size + 1), np.array(headings), 3 * size + 4, time
        for way in (1, -1):
            # Nearly a whole lap there and back, with all carts but one going the same way.
            headings = way * np.array([1, 1, 1, 1, 1, -1])
            places, length = 1 + np.array([5, 2, 1, 4, 0, 3]) * (size + 2), 6 * size + 12
            for time in (11, 23):
                yield places, headings, length, time
            for headings in ([1, 1, -1], [1, -1, 1], [-1, 1, 1]):
                places = 1 + np.array([0, 2, 6]) + np.arange(3) * (size + 1)
                for time in (8, 10, 19, 21):
                    yield places, way * np.array(headings), 3 * size + 11, time

    def large(rng, size, ring):
        gaps = rng.integers(1, 9 * 10**7, 20_001)
        yield *spaced_carts(rng, gaps, size, ring), whole(rng, 10**13, 10**14)

    def reference(places, headings, length, time, ring, size):
        # With their bodies cut out of the track, the carts move like points that pass each other.
        rank, count = np.argsort(np.argsort(places)), len(places)
        bodies = rank if size == 1 else rank * size
        ghosts = (places - bodies if size else places) + headings * time
        free = length - (count if size == 1 else count * size) if size else length
        if not ring:
            points = np.sort(free - np.abs(ghosts % (2 * free) - free))[rank]
            return points + bodies if size else points
        laps, which = np.divmod(rank + (ghosts // free).sum(), count)
        points = np.sort(ghosts % free)[which]
        return (points + laps * free + bodies) % length if size else points

    def also_by_laying_out_copies_of_the_track(places, headings, length, time, ring, size):
        order, index = np.argsort(places), np.arange(len(places))
        points, speeds, free = (
            places[order] - index * size,
            headings[order],
            length - len(index) * size,
        )
        if not ring:
            points, speeds, free = (
                np.r_[points, 2 * free - points],
                np.r_[speeds, -speeds],
                2 * free,
            )
        rounds, rest = divmod(time, free)
        line = np.sort(points + speeds * rest + free * np.arange(-2, 3)[:, None], axis=None)
        ended = np.empty_like(places)
        if ring:
            laps, which = np.divmod(index + rounds * speeds.sum(), len(index))
            ended[order] = (line[2 * len(index) + which] + laps * free + index * size) % length
        else:
            ended[order] = line[2 * len(points) + index] + index * size
        return ended

    def slow_by_half_seconds(places, headings, length, time, ring, size):
        order = np.argsort(places)
        halves, speeds = 2 * places[order], headings[order]
        for _ in range(2 * time):
            halves += speeds
            ahead = np.r_[halves[1:], 2 * length + (halves[0] if ring else 0)]
            touching = ahead - halves == 2 * size
            speeds[touching] = -1
            speeds[np.r_[touching[-1] if ring else halves[0] == 0, touching[:-1]]] = 1
        return (halves // 2 % length if ring else halves // 2)[np.argsort(order)]

    def mistake_lets_the_carts_pass_each_other(places, headings, length, time, ring, size):
        ghosts, free = places + headings * time, length - size
        return ghosts % length if ring else free - np.abs(ghosts % (2 * free) - free)
