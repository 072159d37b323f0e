"""Finding, skipping and dropping missing values."""

import numpy as np

from arraygym.suites.authoring import Code, task

from ..awkward_values import every_row, huge, rows_with_counts


def with_gaps(rng, shape, share):
    values = rng.integers(-5, 30, shape).astype(float)
    values[rng.random(shape) < share] = np.nan
    return values


@task(category="missing-values", difficulty=1)
class SummaryDespiteSentinel:
    knobs = {
        "statistic": [
            Code("np.mean", say="mean", masked=Code("np.ma.mean")),
            Code("np.median", say="median", masked=Code("np.ma.median")),
            Code("np.min", say="minimum", masked=Code("np.ma.min")),
            Code("np.max", say="maximum", masked=Code("np.ma.max")),
        ],
        "code": [-999, -1, 9999, 0],
        "axis": [0, 1],
        "empty_is_nan": [True, False],
    }
    semantic = {"axis": 1}
    names = {"log": ["records", "raw", "table"]}

    def ask(statistic, code, axis, empty_is_nan):
        line = ["column", "row"][axis]
        empty = "NaN" if empty_is_nan else "0"
        return [
            f"""Our old logger writes {code} into the integer array `log` whenever it fails to take
            a reading. Every other number is a real reading. I need the {statistic} of the real
            readings in each {line}, with {empty} for a {line} that has none.""",
            f"""In the integer survey table `log`, the value {code}, and only that, stands for "no
            answer". What is the {statistic} of each {line} once those entries are left out? If
            nothing is left of a {line}, report {empty} for it.""",
        ]

    def example():
        log = np.array([[12, -999, 7, -999], [-999, -999, 9, 4], [15, -999, -2, 6]])
        return log

    def cases(rng, code):
        yield np.where(rng.random((3, 4)) < 0.3, code, rng.integers(1, 30, (3, 4)))
        yield np.where(rng.random((6, 9)) < 0.4, code, rng.integers(-1500, -2, (6, 9)))
        yield np.where(rng.random((1, 7)) < 0.4, code, rng.integers(1, 12000, (1, 7)))
        yield rng.integers(1, 50, (4, 2))
        log = np.where(rng.random((8, 8)) < 0.3, code, rng.integers(-3, 9, (8, 8)))
        log[2] = log[:, 5] = code
        yield log

    def stress(rng, code):
        # Each is alone in its row and its column, so that every statistic shows it.
        real = [code - 1, code + 1, -code, -9999, -999, -1, 0, 999, 9999]
        yield np.where(np.eye(9), real, code)
        for sign in (1, -1):
            yield np.where(np.tri(5, 6, -1), sign * huge(rng, (5, 6)), code)
        yield np.full((2, 3), code)
        yield rng.integers(1, 999, (1, 1))

    def reference(log, statistic, code, axis, empty_is_nan):
        real = np.ma.masked_equal(log.astype(float), code)
        return statistic.masked(real, axis=axis).filled(np.nan if empty_is_nan else 0)

    def also_line_by_line(log, statistic, code, axis, empty_is_nan):
        kept = [line[line != code] for line in (log if axis else log.T)]
        return [statistic(line) if len(line) else (np.nan if empty_is_nan else 0) for line in kept]

    def mistake_counts_missing_entries_as_zero(log, statistic, code, axis):
        return statistic(np.where(log == code, 0, log), axis=axis)

    def mistake_keeps_only_positive_values(log, statistic, code, axis, empty_is_nan):
        if code > 0:
            return NotImplemented
        real = np.ma.masked_less_equal(log.astype(float), 0)
        return statistic.masked(real, axis=axis).filled(np.nan if empty_is_nan else 0)


@task(category="missing-values", difficulty=1)
class DropPatchyLines:
    knobs = {
        "rows": [True, False],
        "most": [1, 0, 2, 0.25, 0.5],
        "inf_too": [True, False],
        "indices": [False, True],
    }
    semantic = {"inf_too": False}
    names = {"table": ["sheet", "data", "grid"]}

    def ask(rows, most, inf_too, indices):
        line = "row" if rows else "column"
        amount = {
            0: "any missing entry",
            1: "more than one missing entry",
            2: "more than two missing entries",
            0.25: "more than a quarter of its entries missing",
            0.5: "more than half of its entries missing",
        }[most]
        missing = (
            "NaN and infinities of either sign count as missing"
            if inf_too
            else "Only NaN counts as missing, and infinities are ordinary values"
        )
        wanted = (
            f"the indices of the {line}s that remain, in ascending order"
            if indices
            else f"the 2-D array of the remaining {line}s, unchanged and in their original order"
        )
        return [
            f"""Before fitting a model I want to drop every {line} of `table` that has {amount}.
            {missing}. Give me {wanted} (possibly none).""",
            f"""`table` came out of a messy spreadsheet export. {missing}. A {line} with {amount} is
            of no use to me and has to go, even if that leaves nothing. How do I get {wanted}?""",
        ]

    def example():
        table = np.array([[1, np.nan, 3], [np.nan, 5, np.inf], [7, 8, 9], [np.nan, np.nan, 2]])
        return table

    def cases(rng, rows, most):
        for shape in [(4, 4), (30, 4), (20, 8), (12, 6), (1, 5)]:
            table = with_gaps(rng, shape, 0.3 if most else 0.1)
            table[rng.random(shape) < 0.1] = np.inf
            if shape != (4, 4):
                table[rng.random(shape) < 0.08] = -np.inf
            yield table if rows else table.T
        yield np.full((3, 4), np.nan)
        yield rng.normal(size=(3, 5))

    def stress(rng, rows):
        for counts, width, marks in [
            (range(5), 4, [np.nan, np.inf, -np.inf]),
            (range(8), 7, [np.nan]),
            ([10, 11, 20, 21], 41, [np.nan]),
            ([0, 1, 0], 1, [np.nan, -np.inf]),
        ]:
            gaps = rows_with_counts(rng, counts, width)
            finite = rng.choice([0, -1, -999, 0.1, 1e300, -1e300], gaps.shape)
            table = np.vstack([np.where(gaps, mark, finite) for mark in marks])
            yield table if rows else table.T
        table = np.array([[np.inf, -np.inf, 1], [np.nan, np.inf, 2], [0, 0, 0], [0, 0, 0]])
        yield table if rows else table.T

    def reference(table, rows, most, inf_too, indices):
        missing = ~np.isfinite(table) if inf_too else np.isnan(table)
        if most == 0:
            keep = ~missing.any(axis=1 if rows else 0)
        elif most < 1:
            keep = missing.mean(axis=1 if rows else 0) <= most
        else:
            keep = missing.sum(axis=1 if rows else 0) <= most
        return np.flatnonzero(keep) if indices else table[keep] if rows else table[:, keep]

    def also_line_by_line(table, rows, most, inf_too, indices):
        kept = []
        for i, line in enumerate(table if rows else table.T):
            bad = [x for x in line if (not abs(x) < np.inf if inf_too else x != x)]
            if len(bad) <= (most * len(line) if 0 < most < 1 else most):
                kept.append(i)
        return kept if indices else table.take(np.array(kept, dtype=int), axis=0 if rows else 1)

    def mistake_misjudges_infinities(table, rows, most, inf_too, indices):
        missing = np.isnan(table) if inf_too else ~np.isfinite(table)
        keep = (np.mean if 0 < most < 1 else np.sum)(missing, axis=1 if rows else 0) <= most
        return np.flatnonzero(keep) if indices else table[keep] if rows else table[:, keep]

    def mistake_also_drops_those_at_the_limit(table, rows, most, inf_too, indices):
        if most == 0:
            return NotImplemented
        missing = ~np.isfinite(table) if inf_too else np.isnan(table)
        keep = (np.mean if most < 1 else np.sum)(missing, axis=1 if rows else 0) < most
        return np.flatnonzero(keep) if indices else table[keep] if rows else table[:, keep]


@task(category="missing-values", difficulty=1, whole_arrays=True)
class RevisedCellsWithGaps:
    knobs = {
        "slack": [0, 0.5, 1, 2],
        "gaps": ["either", "lost", "filled"],
        "form": ["positions", "mask", "per_row", "per_column"],
    }
    semantic = {"gaps": "lost"}
    names = {"before": ["old", "draft", "earlier"], "after": ["new", "revised", "later"]}
    names_type = {"a boolean array": "boolean"}

    def ask(slack, gaps, form):
        differ = f"differ by more than {slack}" if slack else "are not equal"
        rule = {
            "either": "it is NaN in exactly one of the two arrays",
            "lost": "a number in `before` has become NaN in `after` (but not the other way round)",
            "filled": "a NaN in `before` has become a number in `after` (but not the other way "
            "round)",
        }[gaps]
        wanted = {
            "positions": "the (row, column) pairs of the changed cells in row-major order, with "
            "shape (n, 2) even if n is 0",
            "mask": "a boolean array that is True at the changed cells",
            "per_row": "the number of changed cells in each row",
            "per_column": "the number of changed cells in each column",
        }[form]
        return [
            f"""`before` and `after` are two releases of the same table, with NaN for figures that
            are not available. A cell has changed if it holds two numbers that {differ}, or if
            {rule}. NaN in both is no change. I want {wanted}.""",
            f"""I reran a simulation and need to compare its output `after` with the equally shaped
            `before`. Both may contain NaN, and two NaNs agree. Count a cell as changed when {rule},
            and also when both values are numbers and they {differ}. How do I get {wanted}?""",
        ]

    def example():
        before = np.array([[1.0, np.nan, 3.0], [np.nan, 5.0, 6.0]])
        after = np.array([[1.0, np.nan, 4.5], [2.0, 5.0, np.nan]])
        return before, after

    def cases(rng):
        for shape in [(3, 4), (9, 12), (1, 10), (7, 1), (10, 10)]:
            before = with_gaps(rng, shape, 0.3)
            after = before + rng.choice([0, 0, 0, 0.5, -0.5, 1, -1, 2, -2, 3, -4], shape)
            redrawn = rng.random(shape) < 0.35
            yield before, np.where(redrawn, with_gaps(rng, shape, 0.5), after)
        before = with_gaps(rng, (3, 5), 0.4)
        yield before, before.copy()
        yield with_gaps(rng, (45, 3), 0.3), with_gaps(rng, (45, 3), 0.3)
        yield with_gaps(rng, (3, 45), 0.3), with_gaps(rng, (3, 45), 0.3)

    def stress(rng, slack):
        stand_ins = [np.nan, 0, -1, -999, -9999, 1e9, -1e9]
        before, after = np.meshgrid(stand_ins, [np.nan, *stand_ins])
        yield before, after
        steps = slack + np.array([0, 2.0**-30, -(2.0**-30), 0.25])
        before = np.outer([0, rng.integers(1, 9), -(2.0**20)], np.ones(4))
        yield before, before + steps
        yield before, before - steps
        yield np.full((1, 1), np.nan), np.full((1, 1), np.nan)

    def reference(before, after, slack, gaps, form):
        gap = {
            "either": np.isnan(before) != np.isnan(after),
            "lost": ~np.isnan(before) & np.isnan(after),
            "filled": np.isnan(before) & ~np.isnan(after),
        }[gaps]
        changed = (np.abs(after - before) > slack) | gap
        return {
            "positions": np.argwhere(changed),
            "mask": changed,
            "per_row": changed.sum(axis=1),
            "per_column": changed.sum(axis=0),
        }[form]

    def also_with_isclose(before, after, slack, gaps, form):
        changed = ~np.isclose(before, after, rtol=0, atol=slack, equal_nan=True)
        if gaps != "either":
            changed[np.isnan(before if gaps == "lost" else after)] = False
        return {
            "positions": np.transpose(changed.nonzero()),
            "mask": changed,
            "per_row": np.count_nonzero(changed, axis=1),
            "per_column": np.count_nonzero(changed, axis=0),
        }[form]

    def mistake_counts_every_nan_as_a_change(before, after, slack, form):
        changed = ~(np.abs(after - before) <= slack)
        return {
            "positions": np.argwhere(changed),
            "mask": changed,
            "per_row": changed.sum(axis=1),
            "per_column": changed.sum(axis=0),
        }[form]

    def mistake_overlooks_changes_that_involve_nan(before, after, slack, form):
        changed = np.abs(after - before) > slack
        return {
            "positions": np.argwhere(changed),
            "mask": changed,
            "per_row": changed.sum(axis=1),
            "per_column": changed.sum(axis=0),
        }[form]


@task(category="missing-values", difficulty=2, whole_arrays=True)
class NthRecordedValue:
    knobs = {
        "from_end": [True, False],
        "nth": [1, 2, 3],
        "per_row": [True, False],
        "form": ["value", "index", "both"],
    }
    semantic = {"from_end": False}
    names = {"visits": ["panel", "history", "records"]}

    def ask(from_end, nth, per_row, form):
        line, across = ("row", "column") if per_row else ("column", "row")
        which = (
            ["last", "second-to-last", "third-to-last"]
            if from_end
            else ["first", "second", "third"]
        )[nth - 1]
        entry = f"{which} non-NaN entry"
        wanted = {
            "value": f"the value of its {entry}, or NaN if there is no such entry",
            "index": f"the {across} index of its {entry}, or -1 if there is no such entry",
            "both": f"the {across} index and the value of its {entry} (-1 and NaN if there is no "
            "such entry), as a tuple of two arrays: (indices, values)",
        }[form]
        return [
            f"""`visits` has one {line} per patient and one {across} per appointment, with the
            weight measured then, or NaN for a missed appointment. For each patient's {line} I need
            {wanted}.""",
            f"""Inspectors score restaurants only now and then, so most {line}s of `visits` (one for
            each restaurant, running through the months) are full of NaN. Find for every {line}
            {wanted}.""",
        ]

    def example():
        visits = np.array([[70, np.nan, 68, np.nan], [np.nan] * 4, [np.nan, 81, 83, 82]])
        return visits

    def cases(rng, per_row):
        for shape, share in [((4, 5), 0.3), ((20, 7), 0.6), ((1, 9), 0.4), ((6, 1), 0.5)]:
            visits = with_gaps(rng, shape, share)
            yield visits if per_row else visits.T
        visits = with_gaps(rng, (6, 6), 0.3)
        visits[1], visits[4] = np.nan, 0
        yield visits if per_row else visits.T

    def stress(rng, nth, per_row):
        middle = np.abs(np.arange(290) - 145)[None] < 4
        for known, values in [
            (every_row([False, True], 5), rng.uniform(1, 99, (32, 5))),
            (every_row([True, False], 3), huge(rng, (8, 3))),
            (np.arange(4)[None] < nth - 1, 70),
            (np.ones((3, 4)), [[0], [-1], [-999]]),
            (middle, rng.uniform(1, 99, 290)),
        ]:
            visits = np.where(known, values, np.nan)
            yield visits if per_row else visits.T

    def reference(visits, from_end, nth, per_row, form):
        lines = visits if per_row else visits.T
        known = ~np.isnan(lines)
        rank = known[:, ::-1].cumsum(axis=1)[:, ::-1] if from_end else known.cumsum(axis=1)
        hit = known & (rank == nth)
        index = np.where(hit.any(axis=1), hit.argmax(axis=1), -1)
        if form == "index":
            return index
        value = np.where(index >= 0, lines[np.arange(len(lines)), index], np.nan)
        return value if form == "value" else (index, value)

    def also_from_the_list_of_known_cells(visits, from_end, nth, per_row, form):
        lines = visits if per_row else visits.T
        owner, place = np.nonzero(lines == lines)
        counts = np.bincount(owner, minlength=len(lines))
        chosen = counts.cumsum() - nth if from_end else counts.cumsum() - counts + nth - 1
        chosen = chosen[counts >= nth]
        index, value = np.full(len(lines), -1), np.full(len(lines), np.nan)
        index[owner[chosen]] = place[chosen]
        value[owner[chosen]] = lines[owner[chosen], place[chosen]]
        return {"value": value, "index": index, "both": (index, value)}[form]

    def mistake_assumes_that_all_gaps_are_at_the_end(visits, from_end, nth, per_row, form):
        lines = visits if per_row else visits.T
        counts = (~np.isnan(lines)).sum(axis=1)
        index = np.where(counts >= nth, counts - nth if from_end else nth - 1, -1)
        value = np.where(index >= 0, lines[np.arange(len(lines)), index], np.nan)
        return {"value": value, "index": index, "both": (index, value)}[form]

    def mistake_trusts_argmax_when_nothing_is_found(visits, from_end, nth, per_row, form):
        if form == "value" and nth == 1:
            return NotImplemented
        lines = visits if per_row else visits.T
        known = ~np.isnan(lines[:, ::-1] if from_end else lines)
        index = (known.cumsum(axis=1) == nth).argmax(axis=1)
        if from_end:
            index = lines.shape[1] - 1 - index
        value = lines[np.arange(len(lines)), index]
        return {"value": value, "index": index, "both": (index, value)}[form]
