"""Running totals and running records."""

import numpy as np

from arraygym.suites.authoring import task

from ..awkward_values import HUGE, every_row, huge


@task(category="reductions", difficulty=1)
class GapFromRunningRecord:
    knobs = {
        "per_row": [True, False],
        "peak": [True, False],
        "unit": ["fraction", "plain", "percent"],
        "wanted": ["all", "largest", "mean"],
    }
    semantic = {"peak": False}
    names = {"series": ["tracks", "history", "curves"]}

    def ask(per_row, peak, unit, wanted):
        line = "row" if per_row else "column"
        side, record = ("below", "highest") if peak else ("above", "lowest")
        scale = {
            "fraction": f"as a fraction of that {record} value",
            "percent": f"as a percentage of that {record} value",
            "plain": "as a plain difference",
        }[unit]

        def goal(item):
            return {
                "all": "all these gaps, in the shape of `series`",
                "largest": f"the largest such gap for each {item}",
                "mean": f"each {item}'s mean gap over all its entries, zeros included",
            }[wanted]

        return [
            f"""Each {line} of `series` is the daily value of a fund, always positive and oldest
            first. On every day I measure how far the fund is {side} the {record} value it has had
            up to and including that day, {scale}, so the gap is never negative. How do I get
            {goal("fund")}?""",
            f"""`series` tracks the depth of some reservoirs (above zero) in time order, one {line}
            each. The gap at a reading is the amount by which it lies {side} that reservoir's
            {record} value so far, {scale}; a reading that sets the record, such as the first, has
            a gap of 0. I need {goal("reservoir")}.""",
        ]

    def example():
        series = np.array([[10, 8, 16, 12, 20], [50, 40, 25, 30, 45]])
        return series

    def cases(rng, per_row):
        yield rng.integers(1, 21, (3, 4))
        yield rng.integers(1, 40, (6, 6))
        yield np.exp(rng.normal(0, 0.2, (9, 14)).cumsum(axis=1 if per_row else 0))
        yield rng.integers(1, 9, (1, 8))
        yield rng.integers(1, 9, (8, 1))

    def stress(rng, per_row):
        rising = np.cumsum(rng.integers(1, 9, 130))
        for lines in [
            huge(rng, (3, 7)),
            2**25 + rng.integers(0, 9, (2, 6)),
            rng.uniform(1e-4, 9e-4, (3, 5)),
            np.array([rising, rising[::-1]]),
            np.array([[5, 5, 9, 9, 2, 2, 9, 5]]),
        ]:
            yield lines if per_row else lines.T

    def reference(series, per_row, peak, unit, wanted):
        record = (np.maximum if peak else np.minimum).accumulate(series, axis=1 if per_row else 0)
        gap = record - series if peak else series - record
        if unit != "plain":
            gap = gap / record if unit == "fraction" else 100 * gap / record
        if wanted == "all":
            return gap
        return (np.max if wanted == "largest" else np.mean)(gap, axis=1 if per_row else 0)

    def also_with_prefixes(series, per_row, peak, unit, wanted):
        gaps = []
        for line in (series if per_row else series.T).tolist():
            gaps.append([])
            for i, x in enumerate(line):
                record = (max if peak else min)(line[: i + 1])
                one = {"plain": 1, "fraction": record, "percent": record / 100}[unit]
                gaps[-1].append(abs(x - record) / one)
        if wanted == "all":
            return gaps if per_row else np.transpose(gaps)
        return [max(row) if wanted == "largest" else sum(row) / len(row) for row in gaps]

    def mistake_uses_the_record_of_the_whole_series(series, per_row, peak, unit, wanted):
        record = (np.max if peak else np.min)(series, axis=1 if per_row else 0, keepdims=True)
        gap = np.abs(series - record)
        if unit != "plain":
            gap = gap / record if unit == "fraction" else 100 * gap / record
        if wanted == "all":
            return gap
        return (np.max if wanted == "largest" else np.mean)(gap, axis=1 if per_row else 0)


@task(category="reductions", difficulty=2, whole_arrays=True)
class WhenTotalReachesTarget:
    knobs = {
        "per_row": [True, False],
        "strict": [False, True],
        "for_good": [False, True],
        "start": [0, 1],
        "never": [-1, -9, 999],
    }
    semantic = {"for_good": True}
    names = {"changes": ["flows", "daily"], "targets": ["goals", "marks"]}

    def ask(per_row, strict, for_good, start, never):
        line = "row" if per_row else "column"
        test = "strictly above" if strict else "at or above"

        def moment(step):
            if for_good:
                return f"""the earliest {step} from which the running total is {test} the target
                and remains so through the last {step}"""
            return f"the first {step} on which the running total is {test} the target"

        return [
            f"""Each {line} of `changes` is one fundraiser's net takings per day, as integers that
            refunds can make negative. `targets` has a positive target for each fundraiser. For each
            one I want {moment("day")}, where a day's total includes that day and days are numbered
            from {start}. Use {never} if there is no such day.""",
            f"""In a dice game, players win or lose whole points on every turn. `changes` has a
            {line} per player, and `targets` gives each player's own positive target. Totals begin
            at zero and are checked after each turn. Numbering the turns from {start}, find for
            every player {moment("turn")}, or {never} where no turn qualifies.""",
        ]

    def example():
        changes = np.array([[4, 6, -3, 5, 1], [2, 1, 0, 3, 1], [9, -2, 1, 1, 4]])
        targets = np.array([10, 8, 6])
        return changes, targets

    def cases(rng, per_row):
        for n, steps in [(3, 5), (40, 9), (6, 6), (1, 12), (12, 1), (25, 20)]:
            changes = rng.integers(-4, 8, (n, steps) if per_row else (steps, n))
            yield changes, rng.integers(1, 2 * steps + 2, n)

    def stress(rng, per_row):
        late = np.where(np.arange(280) < 270, -1, 1)[None]
        for excess, level in [
            (every_row([-1, 0, 1], 4), np.arange(81) % 5 + 1),
            (every_row([-1, 0, 1], 2), huge(rng, 9)),
            (every_row([-HUGE, HUGE], 3), rng.integers(1, 9, 8)),
            (every_row([-1, 0, 1], 1), rng.integers(1, 9, 3)),
            (late, rng.integers(1, 9, 1)),
        ]:
            lines = np.diff(level[:, None] + excess, prepend=0)
            yield (lines if per_row else lines.T), level

    def reference(changes, targets, per_row, strict, for_good, start, never):
        totals = np.cumsum(changes if per_row else changes.T, axis=1)
        met = totals > targets[:, None] if strict else totals >= targets[:, None]
        if for_good:
            met = np.logical_and.accumulate(met[:, ::-1], axis=1)[:, ::-1]
        step = met.argmax(axis=1)
        return np.where(met.any(axis=1), step + 1 if start else step, never)

    def also_by_counting_the_wait(changes, targets, per_row, strict, for_good, start, never):
        totals = np.cumsum(changes.T if per_row else changes, axis=0)
        short = totals <= targets if strict else totals < targets
        if for_good:
            wait = (short * np.arange(1, len(short) + 1)[:, None]).max(axis=0)
        else:
            wait = short.cumprod(axis=0).sum(axis=0)
        return np.where(wait == len(short), never, wait + start)

    def mistake_gives_the_first_step_where_none_qualifies(
        changes, targets, per_row, strict, for_good, start
    ):
        totals = np.cumsum(changes.T if per_row else changes, axis=0)
        met = totals > targets if strict else totals >= targets
        if for_good:
            met = np.logical_and.accumulate(met[::-1])[::-1]
        return met.argmax(axis=0) + start

    def mistake_assumes_that_totals_never_fall(changes, targets, per_row, strict, start, never):
        totals = np.cumsum(changes.T if per_row else changes, axis=0)
        wait = (totals <= targets if strict else totals < targets).sum(axis=0)
        return np.where(wait == len(totals), never, wait + start)


@task(category="reductions", difficulty=3, whole_arrays=True)
class RunningLevelWithBarrier:
    knobs = {
        "floor": [True, False],
        "barrier": [0, 2, 5, 10, 12],
        "wanted": ["levels", "cuts", "total", "times"],
    }
    semantic = {"wanted": "cuts"}
    names = {"moves": ["deltas", "net"], "opening": ["initial", "at_start"]}

    def allow(floor, barrier):
        return floor or barrier > 0

    def ask(floor, barrier, wanted):
        past, bound, free = ("below", "least", "upper") if floor else ("above", "most", "lower")

        def goal(level, step):
            return {
                "levels": f"the {level} after each {step}",
                "cuts": f"the size of each {step}'s correction (positive, or 0 if there was none)",
                "total": "the total size of all the corrections, as one non-negative number",
                "times": f"the number of {step}s on which a non-zero correction was needed",
            }[wanted]

        return [
            f"""A tank's gauge starts at the integer `opening` (at {bound} {barrier}), and `moves`
            lists each day's net change as integers. Whenever a day's change would leave the level
            {past} {barrier}, a valve corrects it to exactly {barrier}, and the next day goes on
            from there. There is no {free} limit at all. How do I get {goal("level", "day")}?""",
            f"""In a card game my score begins at `opening`, a whole number that is at {bound}
            {barrier}. Each round adds the next integer in `moves`, of either sign. A score that
            ends a round {past} {barrier} is at once corrected to {barrier}, and the difference is
            never made up later. No {free} limit applies. I want {goal("score", "round")}.""",
        ]

    def example():
        moves = np.array([-2, -4, 5, -1, -6, -2, 3])
        opening = 3
        return moves, opening

    def cases(rng, floor, barrier):
        for n, room in [(8, 2), (60, 0), (25, 7), (1, 1), (10, 90), (120, 4)]:
            moves = rng.integers(-7, 6, n) if floor else rng.integers(-5, 8, n)
            room += int(rng.integers(0, 3)) if room else 0
            yield moves, barrier + room if floor else barrier - room

    def stress(rng, floor, barrier):
        away = 1 if floor else -1
        for steps, room in [
            ([-3, 0, -1, 1, -2, 4, -3, -1, -1, 2], 3),
            ([-1, 2, -5], 0),
            ([2, 1, -1], 1),
            ([0], 0),
            (huge(rng, 9) * [1, 1, -5, -1, 1, -3, 1, 1, -1], HUGE),
            (np.tile([-3, 1], 140), 0),
        ]:
            yield away * np.array(steps), barrier + away * room

    def reference(moves, opening, floor, barrier, wanted):
        unchecked = opening + np.cumsum(moves)
        beyond = (barrier - unchecked if barrier else -unchecked) if floor else unchecked - barrier
        corrected = np.maximum.accumulate(np.maximum(beyond, 0))
        return {
            "levels": unchecked + corrected if floor else unchecked - corrected,
            "cuts": np.diff(corrected, prepend=0),
            "total": corrected[-1],
            "times": np.count_nonzero(np.diff(corrected, prepend=0)),
        }[wanted]

    def also_from_every_possible_restart(moves, opening, floor, barrier, wanted):
        path = np.cumsum(moves)
        since = np.tril(path[:, None] - path)
        if floor:
            level = np.maximum(opening + path, barrier + since.max(axis=1))
        else:
            level = np.minimum(opening + path, barrier + since.min(axis=1))
        if wanted == "levels":
            return level
        cuts = np.abs(np.diff(level, prepend=opening) - moves)
        return {"cuts": cuts, "total": cuts.sum(), "times": (cuts > 0).sum()}[wanted]

    def mistake_clips_the_plain_running_total(moves, opening, floor, barrier, wanted):
        unchecked = opening + np.cumsum(moves)
        level = (np.maximum if floor else np.minimum)(unchecked, barrier)
        if wanted == "levels":
            return level
        cuts = np.abs(level - unchecked)
        return {"cuts": cuts, "total": cuts.sum(), "times": (cuts > 0).sum()}[wanted]
