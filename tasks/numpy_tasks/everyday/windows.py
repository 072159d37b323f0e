"""Sliding windows and strided frames."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from arraygym.suites.authoring import Code, task

from ..awkward_values import HUGE, huge


@task(category="windows", difficulty=1, whole_arrays=True)
class RollingSummaryKeepsShape:
    knobs = {
        "width": [3, 2, 4, 5],
        "stat": [
            Code("np.ptp", say="range (largest minus smallest)"),
            Code("np.median", say="median"),
            Code("np.max", say="maximum"),
            Code("np.min", say="minimum"),
            Code("np.mean", say="mean"),
        ],
        "down": [True, False],
        "trailing": [True, False],
    }
    semantic = {"trailing": False}
    names = {"readings": ["series", "table", "daily"]}

    def ask(width, stat, down, trailing):
        step, line = ("row", "column") if down else ("column", "row")
        return [
            f"""`readings` has one {step} per day (five or more) and one {line} per weather station.
            For each station and day I want the {stat} over the {width} days that
            {"end" if trailing else "begin"} with that day. The result has the shape of `readings`,
            with NaN where the window would reach outside the data.""",
            f"""Each {line} of `readings` tracks one share price over at least five sessions. Make a
            float array of the same shape, in which every cell is the {stat} of that price and the
            {"one" if width == 2 else width - 1} just {"before" if trailing else "after"} it in its
            {line}. Cells that lack a full set of {width} prices get NaN.""",
        ]

    def example():
        readings = np.array([[4, 10], [7, 12], [5, 19], [6, 11], [1, 13]])
        return readings

    def cases(rng, down):
        for days, stations in [(6, 2), (20, 4), (5, 1), (7, 7)]:
            yield rng.integers(-5, 20, (days, stations) if down else (stations, days))
        yield rng.normal(size=(6, 11))
        yield rng.integers(-9, -6, (9, 5))
        yield rng.integers(-5, 20, (52, 52))

    def stress(rng, down):
        for lines in [
            huge(rng, (2, 8)) * [[1], [-1]],
            HUGE + rng.integers(0, 9, (2, 7)),
            np.array([[0] * 6, [-1] * 6, [-999] * 6]),
            rng.uniform(0, 0.01, (1, 140)),
        ]:
            yield lines.T if down else lines

    def reference(readings, width, stat, down, trailing):
        windows = sliding_window_view(readings.astype(float), width, axis=0 if down else 1)
        margin = (width - 1, 0) if trailing else (0, width - 1)
        padding = (margin, (0, 0)) if down else ((0, 0), margin)
        return np.pad(stat(windows, axis=-1), padding, constant_values=np.nan)

    def also_with_an_index_table(readings, width, stat, down, trailing):
        lines = readings.T if down else readings
        n = lines.shape[1]
        at = np.arange(n)[:, None] + (-1 if trailing else 1) * np.arange(width)
        out = np.where(((at >= 0) & (at < n)).all(axis=1), stat(lines[:, at % n], axis=2), np.nan)
        return out.T if down else out

    def mistake_pads_the_wrong_end(readings, width, stat, down, trailing):
        windows = sliding_window_view(readings.astype(float), width, axis=0 if down else 1)
        margin = (0, width - 1) if trailing else (width - 1, 0)
        padding = (margin, (0, 0)) if down else ((0, 0), margin)
        return np.pad(stat(windows, axis=-1), padding, constant_values=np.nan)


@task(category="windows", difficulty=1)
class BusiestStretch:
    knobs = {
        "width": [3, 2, 4, 5, 6, 7],
        "highest": [True, False],
        "circular": [False, True],
        "earliest": [True, False],
    }
    semantic = {"circular": True}
    names = {"counts": ["loads", "tally", "amounts"]}

    def ask(width, highest, circular, earliest):
        best = "largest" if highest else "smallest"
        tie = "lowest" if earliest else "highest"
        hours = "The timetable repeats, so a stretch may run past the end and go on from index 0."
        road = "The road is a ring, so the last segment is followed by the first."
        return [
            f"""`counts` gives the passengers in each of at least seven time slots. Which stretch of
            {width} consecutive slots has the {best} total?
            {hours if circular else "A stretch must lie wholly inside the array."} If several tie,
            take the one with the {tie} starting index. I want the tuple (starting index,
            total).""",
            f"""A road has seven or more segments, and `counts` is the number of potholes in each.
            {road if circular else "Its two ends do not meet."} I need to pick the {width} adjacent
            segments whose sum is {best}. Give me a tuple of the index at which they start and that
            sum, preferring the {tie} start on a tie.""",
        ]

    def example():
        counts = np.array([9, 1, 2, 6, 5, 3, 6, 0, 8])
        return counts

    def cases(rng, highest):
        yield rng.integers(0, 10, 10)
        yield np.tile(rng.integers(0, 9, 8), 3)
        yield rng.integers(0, 50, 7)
        yield np.full(9, rng.integers(1, 9))
        slope = np.cumsum(rng.integers(1, 5, 14))
        yield slope if highest else slope[::-1].copy()
        yield np.roll(slope, 1 if highest else -1)
        yield rng.integers(0, 3, 80)

    def stress(rng, width, highest):
        # The best stretch wins by 1. It is the first or last that fits, or that wraps round.
        for start in (0, 16 - width, 17 - width, 15):
            best = np.roll(np.arange(16) < width, start)
            yield huge(rng, 1) + (best if highest else ~best)
        twice = np.tile(np.arange(140) >= 140 - width, 2)
        yield 3 * (twice if highest else ~twice)
        yield np.zeros(7, dtype=int)

    def reference(counts, width, highest, circular, earliest):
        line = np.concatenate([counts, counts[: width - 1]]) if circular else counts
        totals = sliding_window_view(line, width).sum(axis=1)
        best = totals.max() if highest else totals.min()
        return np.flatnonzero(totals == best)[0 if earliest else -1], best

    def also_by_trying_each_start(counts, width, highest, circular, earliest):
        n = len(counts)
        starts = range(n if circular else n - width + 1)
        options = [(i, sum(counts[(i + j) % n] for j in range(width))) for i in starts]
        if not earliest:
            options.reverse()
        return (max if highest else min)(options, key=lambda option: option[1])

    def mistake_breaks_ties_the_other_way(counts, width, highest, circular, earliest):
        line = np.concatenate([counts, counts[: width - 1]]) if circular else counts
        totals = sliding_window_view(line, width).sum(axis=1)
        best = totals.max() if highest else totals.min()
        return np.flatnonzero(totals == best)[-1 if earliest else 0], best

    def mistake_never_wraps_round(counts, width, highest, circular, earliest):
        if not circular:
            return NotImplemented
        totals = sliding_window_view(counts, width).sum(axis=1)
        best = totals.max() if highest else totals.min()
        return np.flatnonzero(totals == best)[0 if earliest else -1], best


@task(category="windows", difficulty=2)
class FramesWithHop:
    knobs = {
        "width": [4, 3, 5, 6],
        "hop": [3, 2, 4],
        "tail": ["zeros", "drop", "edge", "wrap"],
        "as_rows": [True, False],
    }
    semantic = {"tail": "edge"}
    names = {"samples": ["stream", "track", "sequence"]}

    def ask(width, hop, tail, as_rows):
        line = "row" if as_rows else "column"
        end = {
            "zeros": "is filled up with zeros",
            "drop": "is left out",
            "edge": "is filled up with copies of the last value",
            "wrap": "carries on from the start of the array",
        }[tail]
        return [
            f"""I am cutting the recording `samples` (six or more values) into frames of {width}
            samples. A frame starts at every index of the array that is a multiple of {hop},
            beginning with 0, and any frame that would run past the end {end}. I want a 2-D array
            with one frame per {line}, in order.""",
            f"""`samples` is a document of at least six token IDs, which my model reads in chunks of
            length {width}. The chunks begin at positions 0, {hop}, {2 * hop} and so on, for as long
            as that position is in the document. Each chunk that comes up short {end}. Stack the
            chunks as the {line}s of one array.""",
        ]

    def example():
        samples = np.array([5, 8, 2, 7, 1, 9, 4, 6])
        return samples

    def cases(rng, width, hop):
        yield rng.integers(1, 20, 10)
        for n in (6, 13, 47, width + 3 * hop, 5 * hop, 4 * hop + 1):
            yield rng.integers(1, 99, n)

    def stress(rng, hop):
        for n in range(7, 7 + hop):
            yield huge(rng, n)
        yield np.r_[0, rng.integers(0, 3, 138), 0]
        yield np.r_[np.zeros(9, dtype=int), 5]

    def reference(samples, width, hop, tail, as_rows):
        padded = {
            "zeros": np.pad(samples, (0, width - 1)),
            "drop": samples,
            "edge": np.pad(samples, (0, width - 1), mode="edge"),
            "wrap": np.pad(samples, (0, width - 1), mode="wrap"),
        }[tail]
        frames = sliding_window_view(padded, width)[::hop]
        return frames if as_rows else frames.T

    def also_with_slices(samples, width, hop, tail, as_rows):
        items = samples.tolist()
        extra = {"zeros": [0] * width, "drop": [], "edge": items[-1:] * width, "wrap": items}[tail]
        frames = [(items[i:] + extra)[:width] for i in range(0, len(items), hop)]
        return np.stack([f for f in frames if len(f) == width], axis=0 if as_rows else 1)

    def mistake_drops_the_short_frames(samples, width, hop, tail, as_rows):
        if tail == "drop":
            return NotImplemented
        frames = sliding_window_view(samples, width)[::hop]
        return frames if as_rows else frames.T

    def mistake_stops_one_frame_early(samples, width, hop, tail, as_rows):
        if tail != "drop":
            return NotImplemented
        frames = samples[np.arange(0, len(samples) - width, hop)[:, None] + np.arange(width)]
        return frames if as_rows else frames.T


@task(category="windows", difficulty=3, whole_arrays=True)
class WindowOverIrregularTimes:
    knobs = {
        "span": [10, 5, 7, 15, 30],
        "stat": ["sum", "mean", "share"],
        "back": [True, False],
        "closed": [False, True],
    }
    semantic = {"closed": True}
    names = {"times": ["stamps", "moments"], "amounts": ["sizes", "quantities"]}

    def ask(span, stat, back, closed):
        sign = "<=" if closed else "<"
        interval = f"t - {span} {sign} s <= t" if back else f"t <= s {sign} t + {span}"
        wanted = {
            "sum": "the sum of the amounts in its window",
            "mean": "the mean of the amounts in its window",
            "share": "its own amount divided by the sum of the amounts in its window",
        }[stat]
        return [
            f"""Card payments were made at the whole minutes in `times`, for the positive `amounts`.
            They are not sorted, and several can share a minute. The window of a payment at time t
            holds all the payments, itself included, at times s with {interval}. For each payment,
            in the order given, I need {wanted}.""",
            f"""A server log, in no particular order, has the integer second of each upload in
            `times` and its positive amount of data in `amounts`. An upload's window consists of all
            uploads in that same second and all those {"at most" if closed else "less than"} {span}
            seconds {"earlier" if back else "later"}. Give me an array, aligned with the log, that
            has for every upload {wanted}.""",
        ]

    def example():
        times = np.array([12, 2, 30, 12, 5, 22])
        amounts = np.array([4, 10, 7, 1, 3, 20])
        return times, amounts

    def cases(rng, span):
        yield rng.integers(0, 3 * span, 7), rng.integers(1, 20, 7)
        yield rng.integers(0, 4 * span, 70), rng.uniform(1, 9, 70)
        yield rng.integers(0, 6, 12) * span, rng.integers(1, 50, 12)
        yield np.full(4, 8), rng.integers(1, 9, 4)
        yield rng.integers(0, 99, 1), rng.integers(1, 9, 1)
        yield 1_700_000_000 + np.cumsum(rng.integers(0, span, 25)), rng.integers(1, 99, 25)

    def stress(rng, span):
        near = np.array([0, 0, 1, span - 1, span, span, span + 1, 2 * span, 2 * span + 1])
        yield rng.permutation(near), 2 ** rng.permutation(9)
        yield HUGE + rng.permutation(near), huge(rng, 9)
        apart = np.r_[near, 65_536, 1_000_000, 1_000_001]
        yield rng.permutation(apart), rng.uniform(1e-4, 9e-4, 12)
        yield rng.integers(0, 2, 140), rng.integers(1, 999, 140)

    def reference(times, amounts, span, stat, back, closed):
        order = np.argsort(times)
        clock = times[order]
        running = np.concatenate([[0], np.cumsum(amounts[order])])
        if back:
            low = np.searchsorted(clock, times - span, side="left" if closed else "right")
            high = np.searchsorted(clock, times, side="right")
        else:
            low = np.searchsorted(clock, times, side="left")
            high = np.searchsorted(clock, times + span, side="right" if closed else "left")
        total = running[high] - running[low]
        return {"sum": total, "mean": total / (high - low), "share": amounts / total}[stat]

    def also_with_all_pairs(times, amounts, span, stat, back, closed):
        lag = times[:, None] - times if back else times - times[:, None]
        inside = (lag >= 0) & (lag <= span if closed else lag < span)
        total = inside @ amounts
        return {"sum": total, "mean": total / inside.sum(axis=1), "share": amounts / total}[stat]

    def mistake_gets_the_far_edge_wrong(times, amounts, span, stat, back, closed):
        lag = times[:, None] - times if back else times - times[:, None]
        inside = (lag >= 0) & (lag < span if closed else lag <= span)
        total = inside @ amounts
        return {"sum": total, "mean": total / inside.sum(axis=1), "share": amounts / total}[stat]

    def mistake_misses_events_at_the_same_time(times, amounts, span, stat, back, closed):
        lag = times[:, None] - times if back else times - times[:, None]
        inside = (lag > 0) & (lag <= span if closed else lag < span)
        np.fill_diagonal(inside, True)
        total = inside @ amounts
        return {"sum": total, "mean": total / inside.sum(axis=1), "share": amounts / total}[stat]


@task(category="windows", difficulty=2, whole_arrays=True)
class GridNeighbourhoodSummary:
    knobs = {
        "stat": [
            Code("np.nanmean", say="mean"),
            Code("np.nansum", say="sum"),
            Code("np.nanmax", say="maximum"),
            Code("np.nanmin", say="minimum"),
        ],
        "radius": [1, 2],
        "diamond": [False, True],
        "wrap": [False, True],
        "with_centre": [False, True],
    }
    semantic = {"wrap": True}
    names = {"grid": ["field", "board", "cells"]}

    def ask(stat, radius, diamond, wrap, with_centre):
        side = 2 * radius + 1
        steps = "one step" if radius == 1 else f"{radius} steps"
        near = f"in the {side} by {side} square centred on it"
        if diamond:
            near = f"at most {steps} away, a step being up, down, left or right"
        centre = "included" if with_centre else "excluded"
        torus = "The map wraps round, top to bottom and left to right."
        tiled = "The texture is tiled, so past any border you go on from the opposite one."
        return [
            f"""`grid` is a map of heights, at least 5 by 5, some of them negative. For each cell I
            want the {stat} of the cells {near}, with the cell itself {centre}.
            {torus if wrap else "Near an edge, use only the cells that exist."} The result has the
            same shape as the map.""",
            f"""I am writing a filter for the signed texture `grid`, whose sides are 5 or longer.
            Each pixel of the same-sized output is the {stat} of the input pixels {near} (the
            centre pixel itself is {centre}).
            {tiled if wrap else "Positions beyond the border are ignored, not taken as zero."}""",
        ]

    def example():
        grid = np.array(
            [[1, 4, 0, 2, 7], [3, -2, 5, 1, 0], [6, 0, 8, -1, 2], [2, 9, 1, 4, 3], [0, 5, -3, 2, 6]]
        )
        return grid

    def cases(rng):
        yield rng.integers(-4, 10, (5, 5))
        yield rng.integers(-30, -1, (5, 9))
        yield rng.integers(1, 30, (11, 6))
        yield rng.normal(size=(7, 8))
        yield rng.integers(0, 2, (6, 5))
        yield rng.integers(-9, 30, (45, 5))
        yield rng.integers(-9, 30, (5, 45))

    def stress(rng):
        # As floats, these leave room for the rounding of a running mean or an FFT.
        yield huge(rng, (5, 6)).astype(float)
        yield -huge(rng, (7, 5)).astype(float)
        yield rng.integers(100, 999, (5, 24))
        yield np.full((5, 5), -1)
        spikes = np.zeros((8, 7), dtype=int)
        spikes[0, 0], spikes[4, 3] = 999, -999
        yield spikes

    def reference(grid, stat, radius, diamond, wrap, with_centre):
        if wrap:
            padded = np.pad(grid, radius, mode="wrap")
        else:
            padded = np.pad(grid.astype(float), radius, constant_values=np.nan)
        if diamond:
            offset = np.abs(np.arange(-radius, radius + 1))
            near = offset[:, None] + offset <= radius
        else:
            near = np.ones((2 * radius + 1, 2 * radius + 1), dtype=bool)
        if not with_centre:
            near[radius, radius] = False
        return stat(sliding_window_view(padded, near.shape)[:, :, near], axis=-1)

    def also_with_all_pairs(grid, stat, radius, diamond, wrap, with_centre):
        at = np.indices(grid.shape).reshape(2, -1).T
        apart = np.abs(at[:, None] - at)
        if wrap:
            apart = np.minimum(apart, np.array(grid.shape) - apart)
        far = apart.sum(axis=2) if diamond else apart.max(axis=2)
        near = far <= radius if with_centre else (far <= radius) & (far > 0)
        return stat(np.where(near, grid.ravel(), np.nan), axis=1).reshape(grid.shape)

    def mistake_pads_with_zeros(grid, stat, radius, diamond, wrap, with_centre):
        if stat.say == "sum" and not wrap:
            return NotImplemented
        offset = np.abs(np.arange(-radius, radius + 1))
        near = (offset[:, None] + offset if diamond else np.maximum.outer(offset, offset)) <= radius
        near[radius, radius] = with_centre
        return stat(sliding_window_view(np.pad(grid, radius), near.shape)[:, :, near], axis=-1)

    def mistake_repeats_the_border(grid, stat, radius, diamond, with_centre):
        if stat.say not in ("sum", "mean"):
            return NotImplemented
        offset = np.abs(np.arange(-radius, radius + 1))
        near = (offset[:, None] + offset if diamond else np.maximum.outer(offset, offset)) <= radius
        near[radius, radius] = with_centre
        padded = np.pad(grid, radius, mode="edge")
        return stat(sliding_window_view(padded, near.shape)[:, :, near], axis=-1)
