"""Runs, streaks and repeated patterns."""

from itertools import groupby

import numpy as np

from arraygym.suites.authoring import task

from ..awkward_values import HUGE, every_row, huge, lookalike_ids, rows_with_counts


@task(category="windows", difficulty=1)
class RunsBetweenJumps:
    knobs = {
        "step": [2, 1, 3, 5],
        "move": ["either", "up", "down"],
        "form": ["lengths", "starts", "labels", "sums"],
    }
    semantic = {"move": "up"}
    names = {"levels": ["track", "series", "trace"]}

    def ask(step, move, form):
        differs = {
            "either": f"differs by more than {step}, in either direction, from",
            "up": f"is more than {step} above",
            "down": f"is more than {step} below",
        }[move]
        moves = {"either": "rises or falls", "up": "rises", "down": "falls"}[move]
        wanted = {
            "lengths": "the length of each run, in order",
            "starts": "the index at which each run starts, in order",
            "labels": "the number of the run that each element is in, counting from 0",
            "sums": "the sum of the values in each run, in order",
        }[form]
        return [
            f"""`levels` holds one or more integer readings of a tank gauge. The first reading
            starts a run, and so does every reading that {differs} the one just before it. I want an
            array with {wanted}.""",
            f"""A melody is stored as the non-empty array of integer pitches `levels`. Cut it into
            runs wherever the pitch {moves} by more than {step} from one note to the next, and
            nowhere else. What is {wanted}?""",
        ]

    def example():
        levels = np.array([10, 11, 13, 20, 19, 12, 12, 15])
        return levels

    def cases(rng, step):
        yield 40 + np.cumsum(rng.integers(-2 * step - 1, 2 * step + 2, 9))
        yield np.cumsum(rng.integers(-step - 2, step + 3, 70))
        yield 50 + np.cumsum(rng.choice([-step - 1, -step, step, step + 1], 20))
        yield np.full(6, rng.integers(1, 9))
        yield rng.integers(1, 30, 1)
        yield np.array([0, 20, 0, 0, 20, 0]) + rng.integers(0, 9)

    def stress(rng, step):
        edges = [step + 1, step, -step, -step - 1, 0, step, step, -step, -step, step + 1]
        yield np.cumsum([0, *edges])
        yield HUGE - np.cumsum([0, *edges])
        yield np.cumsum([HUGE, *rng.permutation([256, -256, 65_536, -65_536, 2**32, -(2**32), 0])])
        yield np.tile([0, step + 1], 140)
        yield np.array([0])

    def reference(levels, step, move, form):
        change = np.diff(levels)
        jump = {"either": np.abs(change) > step, "up": change > step, "down": change < -step}[move]
        return {
            "lengths": np.diff(np.flatnonzero(np.r_[True, jump, True])),
            "starts": np.flatnonzero(np.r_[True, jump]),
            "labels": np.r_[0, np.cumsum(jump)],
            "sums": np.add.reduceat(levels, np.flatnonzero(np.r_[True, jump])),
        }[form]

    def also_by_collecting_the_runs(levels, step, move, form):
        runs = [[0]]
        for i in range(1, len(levels)):
            change = levels[i] - levels[i - 1]
            if {"either": abs(change), "up": change, "down": -change}[move] > step:
                runs.append([])
            runs[-1].append(i)
        return {
            "lengths": [len(run) for run in runs],
            "starts": [run[0] for run in runs],
            "labels": [k for k, run in enumerate(runs) for _ in run],
            "sums": [levels[run].sum() for run in runs],
        }[form]

    def mistake_also_cuts_at_exactly_the_limit(levels, step, move, form):
        change = np.diff(levels)
        jump = {"either": np.abs(change), "up": change, "down": -change}[move] >= step
        return {
            "lengths": np.diff(np.flatnonzero(np.r_[True, jump, True])),
            "starts": np.flatnonzero(np.r_[True, jump]),
            "labels": np.r_[0, np.cumsum(jump)],
            "sums": np.add.reduceat(levels, np.flatnonzero(np.r_[True, jump])),
        }[form]


@task(category="windows", difficulty=3, whole_arrays=True)
class StreakAtEveryCell:
    knobs = {
        "limit": [0, 2, 5, 10],
        "rule": ["above", "at least", "below"],
        "per_row": [True, False],
        "so_far": [True, False],
        "summed": [False, True],
    }
    semantic = {"so_far": False}
    names = {"daily": ["table", "record", "figures"]}

    def ask(limit, rule, per_row, so_far, summed):
        line = "row" if per_row else "column"
        what = "sum of the values in" if summed else "length of"
        walk = {
            (True, True): "left to right",
            (True, False): "right to left",
            (False, True): "top to bottom",
            (False, False): "bottom to top",
        }[per_row, so_far]
        return [
            f"""Each {line} of the integer array `daily` is one shop's profit, day after day. A
            streak is an unbroken stretch of days with profit {rule} {limit}. For every cell I want
            the {what} its streak, counting only that day and the days
            {"before" if so_far else "after"} it, or 0 if the day is not in a streak. The result has
            the shape of `daily`.""",
            f"""`daily` has a {line} of whole-number temperatures for each town. Picture going along
            each {line} from {walk} with a counter that starts at 0. A temperature that is {rule}
            {limit} adds {"its value" if summed else "1"} to the counter, and any other resets it
            to 0. I need an array of the same shape with the counter's value just after each
            cell.""",
        ]

    def example():
        daily = np.array([[3, 1, 0, 4, 2, 6], [5, -2, 7, 1, -1, 2]])
        return daily

    def cases(rng, limit, per_row):
        for lines, days in [(3, 6), (5, 40), (1, 12), (4, 1), (7, 7)]:
            yield limit + rng.integers(-4, 5, (lines, days) if per_row else (days, lines))
        yield limit + rng.integers(1, 4, (3, 4))
        yield limit - rng.integers(1, 15, (4, 3))

    def stress(rng, limit, per_row):
        for excess in [
            every_row([-1, 0, 1], 4),
            every_row([-1, 1], 4) * huge(rng, (16, 4)),
            rng.integers(1, 9, (2, 140)) * [[1], [-1]],
            every_row([-1, 0, 1], 1),
        ]:
            yield limit + (excess if per_row else excess.T)

    def reference(daily, limit, rule, per_row, so_far, summed):
        lines = daily if per_row else daily.T
        if not so_far:
            lines = lines[:, ::-1]
        on = {"above": lines > limit, "at least": lines >= limit, "below": lines < limit}[rule]
        position = np.arange(1, lines.shape[1] + 1)
        reset = np.maximum.accumulate(np.where(on, 0, position), axis=1)
        if summed:
            running = np.pad(np.cumsum(lines, axis=1), ((0, 0), (1, 0)))
            streak = running[:, 1:] - np.take_along_axis(running, reset, axis=1)
        else:
            streak = position - reset
        if not so_far:
            streak = streak[:, ::-1]
        return streak if per_row else streak.T

    def also_by_numbering_the_streaks(daily, limit, rule, per_row, so_far, summed):
        lines = daily if per_row else daily.T
        on = {"above": lines > limit, "at least": lines >= limit, "below": lines < limit}[rule]
        run = np.cumsum(~on, axis=1)
        same = (run[:, :, None] == run[:, None, :]) & on[:, :, None] & on[:, None, :]
        counted = np.tril(same) if so_far else np.triu(same)
        streak = (counted * lines[:, None, :] if summed else counted).sum(axis=2)
        return streak if per_row else streak.T

    def mistake_never_resets_the_count(daily, limit, rule, per_row, so_far, summed):
        lines = daily if per_row else daily.T
        if not so_far:
            lines = lines[:, ::-1]
        on = {"above": lines > limit, "at least": lines >= limit, "below": lines < limit}[rule]
        streak = np.cumsum(lines * on if summed else on, axis=1) * on
        if not so_far:
            streak = streak[:, ::-1]
        return streak if per_row else streak.T


@task(category="windows", difficulty=2, function="find_motif")
class MotifWithMismatches:
    knobs = {
        "slack": [1, 0, 2],
        "overlap": [True, False],
        "wildcard": [None, -1, 9],
        "form": ["starts", "covered", "count"],
    }
    semantic = {"overlap": False}
    names = {"sequence": ["stream", "symbols"], "motif": ["pattern", "probe"]}
    names_type = {"a boolean array": "boolean"}

    def ask(slack, overlap, wildcard, form):
        fit = ["in no position", "in at most one position", "in at most two positions"][slack]
        wild = "" if wildcard is None else f"A {wildcard} in `motif` agrees with any value."
        scan = "Matches may overlap."
        if not overlap:
            scan = "Going from left to right, discard any match that overlaps one already kept."
        wanted = {
            "starts": "the ascending start indices of the matches",
            "covered": "a boolean array as long as `sequence`, True at every element of a match",
            "count": "the number of matches",
        }[form]
        return [
            f"""`sequence` is a strand of DNA coded as integers, and `motif` a piece to search for.
            A match is a contiguous slice of the strand, as long as the motif, that differs from it
            {fit}. {wild} {scan} Return {wanted}. There may be none, as when the motif is longer
            than the strand.""",
            f"""A machine logged the state codes in `sequence`, and a fault shows as the consecutive
            codes in `motif`. Slide the one along the other, never past either end of the log, and
            call it a match where they disagree {fit}. {wild} {scan} I need {wanted}. The log may
            hold no match, and can even be shorter than `motif`.""",
        ]

    def example():
        sequence = np.array([1, 2, 1, 2, 1, 3, 0, 1, 0, 1])
        motif = np.array([1, 2, 1])
        return sequence, motif

    def cases(rng, slack, wildcard):
        for n, m, kinds in [(12, 3 + slack, 3), (90, 3 + slack, 2), (60, 5, 3), (6, 6, 2)]:
            sequence = rng.integers(0, kinds, n)
            motif = sequence[-m:].copy()
            if wildcard is not None:
                motif[rng.integers(m)] = wildcard
            yield sequence, motif
        yield np.full(11, 2), np.full(3, 2)
        yield rng.integers(0, 2, 3), rng.integers(0, 2, 5)
        yield rng.integers(0, 2, 9), rng.integers(2, 4, 4)

    def stress(rng, slack, wildcard):
        ids = lookalike_ids(rng)
        sought, similar = ids[[0, 4, 0, 0, 2]], ids[[3, 5, 1, 5, 0]]
        wrong = rows_with_counts(rng, [0, 1, 2, 3, slack, slack + 1, slack + 1], 5)
        yield np.where(wrong, similar, sought).ravel(), sought
        # Each copy has used up its slack. Only the wildcard, and only in the motif, may differ too.
        sought = np.array([9, -1, 0, 1, 2, 3, 4])
        copies = np.tile(np.where(np.arange(7) < 7 - slack, sought, 8), (7, 1))
        copies[range(1, 7), [0, 1, 1, 2, 3, 3]] = [7, 7, 10, 7, 9, -1]
        yield copies.ravel(), sought
        # Two matches share one element, and the next two touch.
        yield np.array([1, 2, 3, 4] + [1, 2, 3, 4, 1] * 3), np.array([1, 2, 3, 4, 1])
        sought = rng.integers(0, 4, 70)
        yield np.r_[sought + (np.arange(70) <= slack), sought], sought
        yield np.array([1, 2, 3]), np.array([1, 2, 3, 0])
        yield np.array([0, 5, 0, 0]), np.array([0 if wildcard is None else wildcard])

    def reference(sequence, motif, slack, overlap, wildcard, form):
        at = np.arange(len(sequence) - len(motif) + 1)[:, None] + np.arange(len(motif))
        wrong = sequence[at] != motif
        if wildcard is not None:
            wrong &= motif != wildcard
        starts = np.flatnonzero(wrong.sum(axis=1) <= slack if slack else ~wrong.any(axis=1))
        if not overlap:
            kept = []
            for start in starts:
                if not kept or start >= kept[-1] + len(motif):
                    kept.append(start)
            starts = np.array(kept, dtype=int)
        if form == "covered":
            return np.isin(np.arange(len(sequence)), at[starts])
        return len(starts) if form == "count" else starts

    def also_with_a_cursor(sequence, motif, slack, overlap, wildcard, form):
        starts, covered, i = [], np.zeros(len(sequence), dtype=bool), 0
        while i + len(motif) <= len(sequence):
            if sum(x not in (wildcard, sequence[i + j]) for j, x in enumerate(motif)) > slack:
                i += 1
                continue
            starts.append(i)
            covered[i : i + len(motif)] = True
            i += 1 if overlap else len(motif)
        return {"starts": starts, "covered": covered, "count": len(starts)}[form]

    def mistake_misses_a_match_at_the_very_end(sequence, motif, slack, overlap, wildcard, form):
        starts, covered, i = [], np.zeros(len(sequence), dtype=bool), 0
        while i + len(motif) < len(sequence):
            if sum(x not in (wildcard, sequence[i + j]) for j, x in enumerate(motif)) > slack:
                i += 1
                continue
            starts.append(i)
            covered[i : i + len(motif)] = True
            i += 1 if overlap else len(motif)
        return {"starts": starts, "covered": covered, "count": len(starts)}[form]


@task(category="windows", difficulty=3, function="find_episodes")
class EpisodesAcrossShortGaps:
    knobs = {
        "gap": [1, 2, 3],
        "shortest": [3, 2, 4, 5],
        "bridge_first": [True, False],
        "form": ["stop", "last", "length"],
    }
    semantic = {"bridge_first": False}
    names = {"active": ["flags", "detected", "marks"]}

    def ask(gap, shortest, bridge_first, form):
        zeros = "a single 0" if gap == 1 else f"at most {gap} zeros"
        bridge = f"turn every gap of {zeros} that has a 1 on both sides into ones"
        drop = f"turn every run of fewer than {shortest} ones into zeros"
        join = f"merge spells that are separated by {zeros} (the gap becomes part of the spell)"
        forget = f"forget the spells that are shorter than {shortest} hours"
        first, second = (bridge, drop) if bridge_first else (drop, bridge)
        one, two = (join, forget) if bridge_first else (forget, join)
        row = {
            "stop": "(first index, index just past the end)",
            "last": "(first index, last index)",
            "length": "(first index, length)",
        }[form]
        return [
            f"""A voice detector marks each audio frame in `active` with 1 for speech or 0 for
            silence, and it flickers. To clean it up, first {first}, and then {second}. Return the
            runs of ones that remain, in order, as an array with one row {row} per run, of shape
            (0, 2) if there are none.""",
            f"""`active` has a 1 for each hour with rain and a 0 for each dry one, and a spell is a
            maximal stretch of ones. I first {one}. After that I {two}. List the resulting spells
            from first to last as the rows {row} of a two-column array, which may have no rows.""",
        ]

    def example():
        active = np.array([0, 1, 1, 0, 1, 0, 0, 1, 0, 0, 1, 1, 1, 0, 1])
        return active

    def cases(rng, gap, shortest):
        lengths = [rng.integers(1, 3), shortest, gap, rng.integers(1, 4), gap + 1, shortest]
        yield np.repeat(np.arange(6) % 2, np.add(lengths, [0, 0, 0, 0, 0, rng.integers(2)]))
        for start in (0, 1):
            yield np.repeat((np.arange(41) + start) % 2, rng.integers(1, 7, 41))
        yield rng.integers(0, 2, 60)
        yield np.repeat([0, 1, 0, 1, 0], [1, shortest - 1, gap, shortest - 1, 1])
        yield np.zeros(5, dtype=int)
        yield np.ones(rng.integers(5, 9), dtype=int)

    def stress(rng, gap, shortest):
        enough, short = shortest, shortest - 1
        # Each list holds the lengths of the stretches of zeros and of ones in turn.
        for lengths in [
            [0, enough, gap, enough, gap + 1, enough, gap + 1, short, gap + 1, enough],
            [1, short, gap + 1, enough, 1, 1, 1, enough, gap + 1, 1, 1, 1, gap + 1, short, 1],
            [gap, enough, gap, short, gap + 1, 1, gap, max(enough - gap - 1, 1), gap],
            [0, *[enough, 1] * 22, 130],
            [0, short],
            [0, enough],
            [1],
        ]:
            yield np.repeat(np.arange(len(lengths)) % 2, lengths)

    def reference(active, gap, shortest, bridge_first, form):
        runs = np.flatnonzero(np.diff(np.r_[0, active, 0])).reshape(-1, 2)
        if not bridge_first:
            runs = runs[runs[:, 1] - runs[:, 0] >= shortest]
        short = np.flatnonzero(runs[1:, 0] - runs[:-1, 1] <= gap)
        runs = np.column_stack([np.delete(runs[:, 0], short + 1), np.delete(runs[:, 1], short)])
        if bridge_first:
            runs = runs[runs[:, 1] - runs[:, 0] >= shortest]
        if form != "stop":
            runs[:, 1] -= 1 if form == "last" else runs[:, 0]
        return runs

    def also_with_groupby(active, gap, shortest, bridge_first, form):
        spells, stop = [], 0
        for value, group in groupby(active):
            start, stop = stop, stop + len(list(group))
            if value if bridge_first else value and stop - start >= shortest:
                if spells and start - spells[-1][1] <= gap:
                    start = spells.pop()[0]
                spells.append((start, stop))
        return [
            [a, {"stop": b, "last": b - 1, "length": b - a}[form]]
            for a, b in spells
            if b - a >= shortest
        ]

    def mistake_swaps_the_two_steps(active, gap, shortest, bridge_first, form):
        runs = np.flatnonzero(np.diff(np.r_[0, active, 0])).reshape(-1, 2)
        if bridge_first:
            runs = runs[runs[:, 1] - runs[:, 0] >= shortest]
        short = np.flatnonzero(runs[1:, 0] - runs[:-1, 1] <= gap)
        runs = np.column_stack([np.delete(runs[:, 0], short + 1), np.delete(runs[:, 1], short)])
        if not bridge_first:
            runs = runs[runs[:, 1] - runs[:, 0] >= shortest]
        if form != "stop":
            runs[:, 1] -= 1 if form == "last" else runs[:, 0]
        return runs
