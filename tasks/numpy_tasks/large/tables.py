"""Large inputs that a table of running totals tames: prefix sums, differences and summed areas."""

import numpy as np

from arraygym.suites.authoring import task

from ..large_draws import SIZES, ascending, whole


@task(category="efficiency", difficulty=4, whole_arrays=True, train_only=True)
class RingRoadTolls:
    knobs = {"forward": [True, False], "lap": [True, False], "capped": [True, False]}
    names = {"fees": ["tolls", "charges"], "enter": ["joins", "origins"], "bound": ["limit"]}

    def ask(forward, lap, capped):
        rules = f"""Junctions are numbered from 0, and `fees[j]` is the price of the stretch between
            junction j and the next, the last stretch leading back to junction 0. Trip i runs from
            junction `enter[i]` to `leave[i]`, always towards {"higher" if forward else "lower"}
            numbers and round the ring where needed. If the two are equal, it
            {"is one full lap" if lap else "uses no stretch"}. A trip pays the sum of its stretches,
            but {"at most" if capped else "in any case at least"} `bound`."""
        wanted = f"""the tuple (total paid by all trips, number of trips whose sum is strictly
            {"above" if capped else "below"} `bound`)"""
        sizes = """There are 1 to 2,000,000 fees, whole numbers from 0 to 99, and 1 to 300,000
            trips, so adding up each trip's stretches separately is far too slow."""
        return [
            f"""I am billing a day's traffic on a one-way ring road. {rules} I need {wanted}.
            {sizes}""",
            f"""A parcel hub charges for the use of its conveyor loop. {rules} {sizes} Work out
            {wanted}.""",
        ]

    def example():
        fees = np.array([4, 1, 7, 2, 5])
        enter = np.array([0, 3, 2, 4])
        leave = np.array([2, 1, 2, 3])
        bound = 11
        return fees, enter, leave, bound

    def cases(rng):
        for n in SIZES:
            enter, leave = rng.integers(0, n, (2, rng.choice(SIZES) if n != 6 else 4))
            yield rng.integers(0, 6, n), enter, leave, whole(rng, 0, 2 * n)

    def stress(rng):
        for bound in (0, 5, 12, 10**9):
            yield np.array([5, 0, 3, 4]), *np.indices((4, 4)).reshape(2, -1), bound

    def large(rng, forward):
        enter = ascending(rng, 0, 1_999_999, 300_000)
        length = rng.integers(1_000_000, 2_000_000, 300_000)
        leave = (enter + (length if forward else -length)) % 2_000_000
        yield rng.integers(0, 100, 2_000_000), enter, leave, whole(rng, 6 * 10**7, 9 * 10**7)

    def reference(fees, enter, leave, bound, forward, lap, capped):
        before = np.r_[0, np.cumsum(fees)]
        start, stop = (enter, leave) if forward else (leave, enter)
        wraps = stop <= start if lap else stop < start
        sums = before[stop] - before[start] + wraps * before[-1]
        if capped:
            return np.minimum(sums, bound).sum(), (sums > bound).sum()
        return np.maximum(sums, bound).sum(), (sums < bound).sum()

    def also_by_what_remains_of_the_lap(fees, enter, leave, bound, forward, lap, capped):
        ahead = np.cumsum(fees[::-1])[::-1]
        change = ahead[enter] - ahead[leave] if forward else ahead[leave] - ahead[enter]
        direct = enter < leave if forward else enter > leave
        sums = np.where(direct if lap else direct | (enter == leave), change, ahead[0] + change)
        changed = sums > bound if capped else sums < bound
        return sums[~changed].sum() + bound * changed.sum(), changed.sum()

    def slow_trip_by_trip(fees, enter, leave, bound, forward, lap, capped):
        twice, sums = np.r_[fees, fees], np.zeros_like(enter)
        for i in range(len(enter)):
            start, stop = (enter[i], leave[i]) if forward else (leave[i], enter[i])
            length = (stop - start) % len(fees) or (len(fees) if lap else 0)
            sums[i] = twice[start : start + length].sum()
        paid = sums.clip(max=bound) if capped else sums.clip(min=bound)
        return paid.sum(), (paid != sums).sum()

    def mistake_never_goes_round_the_ring(fees, enter, leave, bound, capped):
        before = np.r_[0, np.cumsum(fees)]
        sums = np.abs(before[leave] - before[enter])
        paid = sums.clip(max=bound) if capped else sums.clip(min=bound)
        return paid.sum(), (paid != sums).sum()


def demand_by_second(begin, stop, power):
    change = np.zeros(stop.max() + 1, dtype=int)
    np.add.at(change, begin, power)
    np.subtract.at(change, stop, power)
    return np.cumsum(change)


@task(category="efficiency", difficulty=4, whole_arrays=True, train_only=True)
class OverloadedSeconds:
    knobs = {"tail": [0, 1, 2, 5], "strict": [True, False], "earliest": [True, False]}
    names = {"begin": ["opens", "since"], "power": ["watts", "loads"], "supply": ["rating"]}

    def ask(tail, strict, earliest):
        until = {
            0: "up to but not including second `end[i]`",
            1: "up to and including second `end[i]`",
        }.get(tail, f"up to and including second `end[i] + {tail - 1}`, as it has to cool down")
        rules = f"""draws `power[i]` in every second from `begin[i]` {until}. Always
            `begin[i] < end[i]`, and the order is arbitrary."""
        wanted = f"""the tuple (highest total draw, {"first" if earliest else "last"} second in
            which it occurs, number of seconds in which the total is
            {"above" if strict else "at least"} the positive number `supply`)"""
        sizes = """All are integers: times from 0 to 1,200,000 and draws from 1 to 100. With 1 to
            300,000 entries, most of them long, adding each to its seconds is far too slow."""
        return [
            f"In the log of a data centre, job i {rules} Find {wanted}. {sizes}",
            f"I am sizing a substation. Machine i {rules} {sizes} I want {wanted}.",
        ]

    def example():
        begin = np.array([2, 0, 5, 3])
        end = np.array([5, 3, 9, 4])
        power = np.array([4, 3, 6, 2])
        supply = 6
        return begin, end, power, supply

    def cases(rng):
        for n in SIZES:
            begin = rng.integers(0, 2 * n, n)
            yield begin, begin + rng.integers(1, 5, n), rng.integers(1, 4, n), whole(rng, 1, 5)

    def stress(rng, tail):
        # Before and after the peak, each job takes over in the second in which the last is done.
        begin = np.r_[0:4, 6, 9:13] * (2 + tail)
        yield begin, begin + 2, np.array([1, 1, 1, 1, 2, 1, 1, 1, 1]), 2
        yield np.array([0]), np.array([1]), np.array([1]), 1
        yield np.array([20, 0, 40]), np.array([22, 2, 42]), np.array([100, 100, 99]), 99
        yield np.array([3, 0, 6]), np.array([6, 3, 9]), np.array([2, 2, 2]), 2

    def large(rng):
        # At no time are all on, or the highest draw would be the sum of them all.
        begin = ascending(rng, 0, 620_000, 300_000)
        end = begin + rng.integers(550_000, 580_000, 300_000)
        yield begin, end, rng.integers(1, 101, 300_000), whole(rng, 5 * 10**6, 12 * 10**6)

    def reference(begin, end, power, supply, tail, strict, earliest):
        total = demand_by_second(begin, end + tail if tail else end, power)
        peaks = np.flatnonzero(total == total.max())
        over = total > supply if strict else total >= supply
        return total.max(), peaks[0] if earliest else peaks[-1], np.count_nonzero(over)

    def also_by_sorting_the_changes(begin, end, power, supply, tail, strict, earliest):
        times = np.r_[begin, end + tail if tail else end]
        order = np.argsort(times)
        times, total = times[order], np.cumsum(np.r_[power, -power][order])[:-1]
        spans = np.diff(times)
        peak = total[spans > 0].max()
        at = np.flatnonzero((total == peak) & (spans > 0))
        over = total > supply if strict else total >= supply
        return peak, times[at[0]] if earliest else times[at[-1] + 1] - 1, spans[over].sum()

    def slow_entry_by_entry(begin, end, power, supply, tail, strict, earliest):
        total = np.zeros(end.max() + tail, dtype=int)
        for i in range(len(begin)):
            total[begin[i] : end[i] + tail] += power[i]
        peaks = np.flatnonzero(total == total.max())
        return total.max(), peaks[0 if earliest else -1], (total >= supply + strict).sum()

    def mistake_runs_a_second_too_long(begin, end, power, supply, tail, strict, earliest):
        total = demand_by_second(begin, end + (tail + 1), power)
        peaks = np.flatnonzero(total == total.max())
        return total.max(), peaks[0 if earliest else -1], (total >= supply + strict).sum()


def plot_totals(cells, top, left, bottom, right):
    table = np.pad(cells.cumsum(axis=0).cumsum(axis=1), (1, 0))
    return table[bottom, right] - table[top, right] - table[bottom, left] + table[top, left]


@task(category="efficiency", difficulty=4, whole_arrays=True, train_only=True)
class PlotsAgainstQuota:
    knobs = {"above": [True, False], "corners": [True, False], "rock": [-1, -9, 0]}
    names = {"field": ["survey", "harvest"], "plots": ["parcels", "lots"], "quota": ["norm"]}
    names_type = {"boolean array": "boolean"}

    def ask(above, corners, rock):
        layout = (
            "(first row, first column, last row, last column), the last ones included"
            if corners
            else "(first row, first column, height, width)"
        )
        rules = f"""Cells hold whole numbers from 1 to 99, or {rock} where nothing was measured.
            Each row of `plots` is a rectangle, given as {layout}. Its first cell lies on the grid,
            but it may reach over the bottom or right edge, and then only the part on the grid
            counts."""
        wanted = f"""a boolean array that says for each rectangle whether the mean of its measured
            cells is strictly {"above" if above else "below"} the integer `quota`, with False where
            it has none"""
        sizes = """The grid is up to 1,000 by 1,000, and there are 1 to 200,000 rectangles, most of
            them large, so visiting the cells of each is far too slow."""
        return [
            f"`field` is a grid of crop yields. {rules} I want {wanted}. {sizes}",
            f"A drone has mapped soil moisture as the grid `field`. {rules} {sizes} Make {wanted}.",
        ]

    def example(rock):
        field = np.array([[3, 8, rock], [5, 2, 9], [rock, 7, 4]])
        plots = np.array([[0, 0, 1, 1], [1, 1, 2, 4], [0, 1, 2, 2]])
        quota = 5
        return field, plots, quota

    def cases(rng, corners, rock):
        for shape, count in [((3, 4), 4)] + [(s, 80) for s in [(1, 6), (7, 1), (4, 4), (5, 8)] * 3]:
            field = np.where(rng.random(shape) < 0.25, rock, rng.integers(1, 8, shape))
            first, extent = rng.integers(0, shape, (count, 2)), rng.integers(1, 5, (count, 2))
            yield field, np.c_[first, first + extent - 1 if corners else extent], whole(rng, 3, 5)

    def stress(rng, corners, rock):
        plots = np.array([[0, 0, 0, 0] if corners else [0, 0, 1, 1], [0, 0, 900, 900]])
        for value in (rock, 1, 2, 99):
            yield np.array([[value]]), plots, 2

    def large(rng, corners, rock):
        # The halves cancel out. Otherwise the middle, which all plots share, would decide them all.
        half, rocky = rng.integers(1, 100, (500, 1000)), rng.random((500, 1000)) < 0.1
        field = np.where(np.r_[rocky, rocky[::-1]], rock, np.r_[half, 100 - half[::-1]])
        first, extent = rng.integers(0, 120, (200_000, 2)), rng.integers(800, 950, (200_000, 2))
        yield field, np.c_[first, first + extent - 1 if corners else extent], 50

    def reference(field, plots, quota, above, corners, rock):
        ends = plots[:, 2:] + (1 if corners else plots[:, :2])
        excess = np.where(field == rock, 0, field - quota)
        totals = plot_totals(excess, *plots[:, :2].T, *np.minimum(ends, field.shape).T)
        return totals > 0 if above else totals < 0

    def also_from_the_far_corner(field, plots, quota, above, corners):
        top, left, down, across = plots.T
        bottom = np.minimum(down + (1 if corners else top), field.shape[0])
        right = np.minimum(across + (1 if corners else left), field.shape[1])
        gain = (field > 0) * (field - quota if above else quota - field)
        rest = np.pad(gain, (0, 1))[::-1, ::-1].cumsum(axis=1).cumsum(axis=0)[::-1, ::-1]
        return rest[top, left] + rest[bottom, right] > rest[top, right] + rest[bottom, left]

    def slow_plot_by_plot(field, plots, quota, above, corners, rock):
        excess, totals = np.where(field == rock, 0, field - quota), np.zeros(len(plots))
        for i in range(len(plots)):
            top, left, down, across = plots[i]
            bottom, right = (down + 1, across + 1) if corners else (top + down, left + across)
            totals[i] = excess[top:bottom, left:right].sum()
        return totals > 0 if above else totals < 0

    def mistake_counts_the_unmeasured_cells(field, plots, quota, above, corners):
        ends = np.minimum(plots[:, 2:] + (1 if corners else plots[:, :2]), field.shape)
        totals = plot_totals(field - quota, *plots[:, :2].T, *ends.T)
        return totals > 0 if above else totals < 0


def layers_between_edges(boxes):
    xs, columns = np.unique(boxes[:, ::2], return_inverse=True)
    ys, rows = np.unique(boxes[:, 1::2], return_inverse=True)
    change = np.zeros((len(xs), len(ys)), dtype=int)
    np.add.at(change, (columns.reshape(-1, 2, 1), rows.reshape(-1, 1, 2)), [[1, -1], [-1, 1]])
    return np.diff(xs), np.diff(ys), change.cumsum(axis=0).cumsum(axis=1)[:-1, :-1]


@task(category="efficiency", difficulty=4, whole_arrays=True, train_only=True)
class GroundUnderLayers:
    knobs = {"times": [2, 1, 3], "exactly": [False, True], "outline": [True, False]}
    names = {"boxes": ["patches", "sheets", "zones"]}

    def ask(times, exactly, outline):
        rules = """is (x0, y0, x1, y1), the lower left and upper right corners of a rectangle, with
            x0 < x1 and y0 < y1."""
        region = f"covered by {'exactly' if exactly else 'at least'} {times} of the rectangles"
        wanted = (
            """the tuple (its area, the total length of its boundary), as exact integers. The
            boundary includes the rims of holes, but no line that has the region on both sides"""
            if outline
            else "its area, as an exact integer"
        )
        sizes = """There are 1 to 100 rectangles, but the coordinates are integers from 0 to 10**9,
            so a grid of unit squares is far too large."""
        return [
            f"""A crop sprayer logs its passes. Each row of `boxes` {rules} Consider the region that
            is {region}. I need {wanted}. {sizes}""",
            f"""In the mask of a chip, each row of `boxes` {rules} {sizes} For the region {region},
            find {wanted}.""",
        ]

    def example():
        boxes = np.array([[0, 0, 4, 3], [2, 1, 6, 5], [3, 0, 5, 2]])
        return boxes

    def cases(rng):
        for n in SIZES:
            corner = rng.integers(0, 3 + n // 2, (n, 2))
            yield np.c_[corner, corner + rng.integers(1, 7, (n, 2))]

    def stress(rng, times):
        frame = np.array([[0, 0, 7, 1], [0, 4, 7, 6], [0, 1, 2, 4], [5, 1, 7, 4], [7, 6, 9, 9]])
        yield np.repeat(frame, times, axis=0)
        yield np.repeat(frame[:1], times, axis=0)
        yield np.repeat(frame[:1], 260, axis=0)

    def large(rng):
        corner = rng.integers(0, 7 * 10**8, (100, 2))
        yield np.c_[corner, corner + rng.integers(1, 3 * 10**8, (100, 2))]

    def reference(boxes, times, exactly, outline):
        widths, heights, layers = layers_between_edges(boxes)
        inside = layers == times if exactly else layers >= times
        if not outline:
            return widths @ inside @ heights
        flat = np.diff(inside, axis=1, prepend=False, append=False)
        upright = np.diff(inside, axis=0, prepend=False, append=False)
        return widths @ inside @ heights, (widths @ flat).sum() + (upright @ heights).sum()

    def also_by_subtracting_shared_sides(boxes, times, exactly, outline):
        x0, y0, x1, y1 = boxes.T
        xs, ys = np.union1d(x0, x1), np.union1d(y0, y1)
        across = (x0 <= xs[:-1, None]) & (xs[:-1, None] < x1)
        along = (y0 <= ys[:-1, None]) & (ys[:-1, None] < y1)
        layers = across.astype(int) @ along.T
        inside = layers == times if exactly else layers >= times
        wide, high = inside * np.diff(xs)[:, None], inside * np.diff(ys)
        if not outline:
            return (wide * high).sum()
        shared = (wide[:, 1:] * inside[:, :-1]).sum() + (high[1:] * inside[:-1]).sum()
        return (wide * high).sum(), 2 * ((wide + high).sum() - shared)

    def slow_square_by_square(boxes, times, exactly, outline):
        def inside(x, y):
            layers = ((boxes[:, :2] <= (x, y)) & (boxes[:, 2:] > (x, y))).all(axis=1).sum()
            return layers == times if exactly else layers >= times

        side, found = int(boxes.max()), set()
        for cell in range(side * side):
            if inside(*divmod(cell, side)):
                found.add(divmod(cell, side))
        beside = [p for x, y in found for p in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]]
        return (len(found), sum(p not in found for p in beside)) if outline else len(found)

    def mistake_counts_the_pieces_between_edges(boxes, times, exactly, outline):
        layers = layers_between_edges(boxes)[2]
        inside = np.pad(layers == times if exactly else layers >= times, 1)
        sides = np.diff(inside, axis=0).sum() + np.diff(inside, axis=1).sum()
        return (inside.sum(), sides) if outline else inside.sum()
