"""Filling in missing values."""

import numpy as np

from arraygym.suites.authoring import Code, task

from ..awkward_values import HUGE, every_row, huge, lookalike_ids
from .missing_values import with_gaps


@task(category="missing-values", difficulty=2)
class ImputeWithinGroups:
    knobs = {
        "statistic": [
            Code("np.median", say="median"),
            Code("np.mean", say="mean"),
            Code("np.min", say="minimum"),
            Code("np.max", say="maximum"),
        ],
        "least": [1, 2, 3],
        "fallback": ["overall", "nan", "zero"],
    }
    semantic = {"fallback": "nan"}
    names = {"values": ["amounts", "figures", "reported"], "groups": ["labels", "codes", "keys"]}

    def ask(statistic, least, fallback):
        few = "no known value" if least == 1 else f"fewer than {least} known values"
        instead = {
            "overall": f"get the {statistic} of all the originally known values in the array",
            "nan": "stay NaN",
            "zero": "become 0",
        }[fallback]
        return [
            f"""`values` holds rents, some of them NaN (never all), and `groups` the integer code of
            each flat's district. Replace each NaN with the {statistic} of the known rents in the
            same district. Where a district has {few}, its gaps {instead}. Known rents and the
            order stay as they are.""",
            f"""Some animals were not weighed, so `values` has NaN for them, though at least one
            weight is known. `groups` gives every animal's herd as an arbitrary integer. I want a
            copy of `values` whose gaps are filled with the {statistic} of the herd's known weights,
            except that the gaps of a herd with {few} {instead}.""",
        ]

    def example():
        values = np.array([500, np.nan, 900, 700, np.nan, 1100, np.nan, 520])
        groups = np.array([4, 4, 12, 4, 12, 12, 7, 4])
        return values, groups

    def cases(rng):
        values = rng.integers(10, 60, 9).astype(float)
        values[rng.permutation(9)[:3]] = np.nan
        yield values, rng.permutation([1, 1, 1, 1, 4, 4, 4, 4, 6])
        yield with_gaps(rng, 60, 0.4), rng.choice([-3, 0, 8, 21, 500], 60)
        yield with_gaps(rng, 12, 0.3), np.full(12, 2)
        yield rng.normal(size=5), rng.integers(0, 3, 5)
        for _ in range(2):
            groups = np.repeat([9, 2, 30, 5, 11], [2, 3, 4, 5, 6])
            values = rng.normal(10, 20, 20).round(1)
            values[[0, 1, 2, 3, 5, 6, 9, 10, 14, 15]] = np.nan  # leaves 0 to 4 known per group
            order = rng.permutation(20)
            yield values[order], groups[order]

    def stress(rng):
        ids = lookalike_ids(rng)
        counts = np.array([1, 2, 3, 4, 5, 6, 4, 4])
        for codes, known in [(ids, huge(rng, 29)), (-ids[::-1], rng.uniform(0, 0.01, 29))]:
            values = known.astype(float)
            values[counts.cumsum() - 1] = np.nan
            order = rng.permutation(29)
            yield values[order], np.repeat(codes, counts)[order]
        yield np.array([np.nan, 0, 0, 0, 7, 8, 12, np.nan]), np.repeat([0, -1], 4)
        yield np.array([np.nan, rng.integers(1, 99), np.nan]), np.array([1, 1, 0])

    def clear(values):
        return not np.isnan(values).all()

    def reference(values, groups, statistic, least, fallback):
        missing = np.isnan(values)
        filled = values.copy()
        if fallback != "nan":
            filled[missing] = statistic(values[~missing]) if fallback == "overall" else 0
        for group in np.unique(groups):
            known = values[(groups == group) & ~missing]
            if len(known) >= least:
                filled[(groups == group) & missing] = statistic(known)
        return filled

    def also_entry_by_entry(values, groups, statistic, least, fallback):
        known = [(g, x) for g, x in zip(groups, values, strict=True) if x == x]
        spare = {"overall": statistic([x for _, x in known]), "nan": np.nan, "zero": 0}[fallback]
        filled = []
        for group, value in zip(groups, values, strict=True):
            peers = [x for g, x in known if g == group]
            guess = statistic(peers) if len(peers) >= least else spare
            filled.append(value if value == value else guess)
        return filled

    def mistake_ignores_the_groups(values, statistic):
        missing = np.isnan(values)
        return np.where(missing, statistic(values[~missing]), values)

    def mistake_takes_the_fallback_from_filled_values(values, groups, statistic, least, fallback):
        if fallback != "overall" or statistic.say != "mean":
            return NotImplemented
        filled = values.copy()
        for group in np.unique(groups):
            known = values[(groups == group) & ~np.isnan(values)]
            if len(known) >= least:
                filled[(groups == group) & np.isnan(values)] = known.mean()
        return np.where(np.isnan(filled), np.nanmean(filled), filled)


@task(category="missing-values", difficulty=3, whole_arrays=True)
class CarryOverWithLimit:
    knobs = {
        "limit": [2, 1, 3, 4, None],
        "forward": [True, False],
        "down": [True, False],
        "rest_zero": [False, True],
    }
    semantic = {"forward": False}
    names = {"quotes": ["panel", "levels", "feed"]}

    def ask(limit, forward, down, rest_zero):
        line, across = ("column", "row") if down else ("row", "column")
        source = "nearest earlier" if forward else "nearest later"
        distance = f"{limit} {across}{'' if limit == 1 else 's'}"
        reach = (
            f"provided that this value is at most {distance} away in the original array"
            if limit
            else "however far away it is"
        )
        rest = "become 0" if rest_zero else "stay NaN"
        return [
            f"""Each {line} of `quotes` is the price of one share, with a {across} per day, oldest
            first, and NaN on days without a trade. Fill each NaN with the {source} known value in
            its {line}, {reach}. Entries that cannot be filled this way {rest}.""",
            f"""My tank gauges drop out at times, which leaves NaN in `quotes` (a {line} per tank;
            time increases with the {across} index). I want an array of the same shape in which a
            missing level is copied from the same tank's {source} real reading, {reach}. All other
            missing levels {rest}.""",
        ]

    def example():
        quotes = np.array([[5, np.nan], [np.nan, 8], [np.nan, np.nan], [np.nan, 9], [6, np.nan]])
        return quotes

    def cases(rng, down):
        for shape, share in [((6, 3), 0.5), ((40, 5), 0.7), ((15, 1), 0.5), ((1, 6), 0.5)]:
            quotes = with_gaps(rng, shape, share)
            yield quotes if down else quotes.T
        quotes = with_gaps(rng, (9, 9), 0.4)
        quotes[:, :3] = np.nan
        quotes[0, 1], quotes[-1, 2] = rng.integers(1, 9, 2)
        yield quotes if down else quotes.T

    def stress(rng, down):
        far_apart = np.isin(np.arange(280), [3, 276])[None]
        for known, values in [
            (every_row([False, True], 6), rng.uniform(1, 99, (64, 6))),
            (every_row([False, True], 3), [HUGE, 0, 999]),
            (far_apart, huge(rng, 280)),
            ([[False]], 1),
        ]:
            quotes = np.where(known, values, np.nan)
            yield quotes.T if down else quotes

    def reference(quotes, limit, forward, down, rest_zero):
        lines = quotes if down else quotes.T
        if not forward:
            lines = lines[::-1]
        step = np.arange(len(lines))[:, None]
        source = np.maximum.accumulate(np.where(np.isnan(lines), 0, step), axis=0)
        filled = np.take_along_axis(lines, source, axis=0)
        if limit:
            filled[step - source > limit] = np.nan
        if rest_zero:
            filled = np.nan_to_num(filled)
        if not forward:
            filled = filled[::-1]
        return filled if down else filled.T

    def also_from_all_distances(quotes, limit, forward, down, rest_zero):
        lines = quotes.T if down else quotes
        step = np.arange(lines.shape[1])
        away = step[:, None] - step if forward else step - step[:, None]
        usable = (away >= 0) & ~np.isnan(lines)[:, None, :]
        if limit:
            usable &= away <= limit
        nearest = np.where(usable, away, np.inf).argmin(axis=2)
        copied = lines[np.arange(len(lines))[:, None], nearest]
        filled = np.where(usable.any(axis=2), copied, 0 if rest_zero else np.nan)
        return filled.T if down else filled

    def mistake_ignores_the_limit(quotes, limit, forward, down, rest_zero):
        if not limit:
            return NotImplemented
        lines = (quotes if down else quotes.T)[:: 1 if forward else -1]
        step = np.arange(len(lines))[:, None]
        source = np.maximum.accumulate(np.where(np.isnan(lines), 0, step), axis=0)
        filled = np.take_along_axis(lines, source, axis=0)[:: 1 if forward else -1]
        if rest_zero:
            filled = np.nan_to_num(filled)
        return filled if down else filled.T

    def mistake_wraps_around_to_the_other_end(quotes, limit, forward, down, rest_zero):
        lines = (quotes if down else quotes.T)[:: 1 if forward else -1]
        step = np.arange(len(lines))[:, None]
        source = np.maximum.accumulate(np.where(np.isnan(lines), -1, step), axis=0)
        filled = np.take_along_axis(lines, source, axis=0)
        if limit:
            filled[step - source > limit] = np.nan
        if rest_zero:
            filled = np.nan_to_num(filled)
        filled = filled[:: 1 if forward else -1]
        return filled if down else filled.T


@task(category="missing-values", difficulty=3, function="bridge_gaps")
class BridgeShortGaps:
    knobs = {
        "size": [2, 1, 3, 4],
        "by_count": [True, False],
        "method": ["linear", "nearest", "mean"],
        "hold_ends": [False, True],
    }
    semantic = {"method": "nearest"}
    names = {"times": ["minutes", "clock", "stamps"], "values": ["readings", "signal", "track"]}

    def ask(size, by_count, method, hold_ends):
        short = (
            f"it is at most {size} {'entry' if size == 1 else 'entries'} long"
            if by_count
            else f"the known values on its two sides are at most {3 * size + 1} minutes apart"
        )
        how = {
            "linear": "by linear interpolation in time between the two known values around it",
            "nearest": "entry by entry with whichever of the two known values around it is nearer "
            "in time (the earlier one on a tie)",
            "mean": "with the plain mean of the two known values around it",
        }[method]
        ends = (
            "take the first or last known value respectively, however many they are"
            if hold_ends
            else "stay NaN"
        )
        return [
            f"""A thermometer was read at the strictly increasing, unevenly spaced `times` (whole
            minutes). `values` has NaN where that failed, and at least one known value. Fill an
            inner run of consecutive NaNs {how}, but only if {short}. Otherwise the whole run stays
            NaN. NaNs at the very start or end {ends}.""",
            f"""`values` is a balloon's altitude at the irregular integer minutes in `times`
            (ascending, no repeats), with dropouts stored as NaN; it is never all NaN. Return a
            repaired copy. An inner dropout, meaning a whole stretch of NaNs, is left completely
            alone unless {short}, in which case it is filled {how}. Leading and trailing NaNs
            {ends}.""",
        ]

    def example():
        times = np.array([0, 2, 3, 6, 7, 8, 10, 11, 15])
        values = np.array([np.nan, 10, np.nan, np.nan, 20, np.nan, np.nan, np.nan, 4])
        return times, values

    def cases(rng):
        values = rng.integers(0, 40, 10).astype(float)
        values[[0, 2, 5, 6, 7] if rng.random() < 0.5 else [1, 2, 4, 7, 9]] = np.nan
        yield np.cumsum(rng.integers(1, 4, 10)), values
        for ends in [0, 1, 6]:
            runs = rng.permutation([0, 0, 9, 14, *[1, 1, 2, 3, 4, 5] * 4])
            known = ends + np.cumsum([0, *(runs + 1)])
            values = np.full(known[-1] + ends + 1, np.nan)
            values[known] = rng.integers(-20, 60, len(known))
            yield np.cumsum(rng.integers(1, 5, len(values))), values
        yield np.array([1, 4, 5, 9]), np.array([np.nan, rng.integers(1, 9), np.nan, np.nan])
        yield np.arange(5) * 3, rng.normal(size=5)

    def stress(rng, size):
        reach = 3 * size + 1
        # Each list holds the minutes between the readings from one known value to the next.
        gaps = [[1, reach - 1], [reach - 1, 1], [1, reach], [1, reach - 2], [2, 2], [1]]
        gaps += [[1] * (size + 1), [1] * (size + 2), [1] * reach, [5000, 5001], [5001, 5000]]
        steps = np.concatenate(gaps)
        for start, ends, scale in [(0, 0, 0.01), (29_000_000, 20, HUGE)]:
            known = ends + np.cumsum([0, *map(len, gaps)])
            values = np.full(known[-1] + ends + 1, np.nan)
            values[known] = scale * rng.uniform(1, 9, len(known))
            yield start + np.cumsum([0, *[3] * ends, *steps, *[2] * ends]), values
        yield np.arange(5), np.array([np.nan, 0, np.nan, -999, np.nan])
        yield np.array([2, 3]), np.array([rng.normal(), np.nan])
        yield np.array([2, 3]), np.array([np.nan, rng.normal()])
        yield np.array([7]), rng.normal(size=1)

    def reference(times, values, size, by_count, method, hold_ends):
        known = np.flatnonzero(~np.isnan(values))
        filled = values.copy()
        for left, right in zip(known[:-1], known[1:], strict=True):
            span = right - left - 1 if by_count else times[right] - times[left]
            if span <= (size if by_count else 3 * size + 1):
                gap = slice(left + 1, right)
                if method == "linear":
                    filled[gap] = np.interp(times[gap], times[known], values[known])
                elif method == "nearest":
                    earlier = times[gap] - times[left] <= times[right] - times[gap]
                    filled[gap] = np.where(earlier, values[left], values[right])
                else:
                    filled[gap] = (values[left] + values[right]) / 2
        if hold_ends:
            filled[: known[0]] = values[known[0]]
            filled[known[-1] :] = values[known[-1]]
        return filled

    def also_without_a_loop(times, values, size, by_count, method, hold_ends):
        known = np.flatnonzero(values == values)
        step = np.arange(len(values))
        left = known[np.maximum(np.searchsorted(known, step, side="right") - 1, 0)]
        right = known[np.minimum(np.searchsorted(known, step), len(known) - 1)]
        if method == "mean":
            weight = 0.5
        else:
            weight = (times - times[left]) / np.maximum(times[right] - times[left], 1)
        if method == "nearest":
            weight = weight > 0.5
        short = right - left <= size + 1 if by_count else times[right] - times[left] <= 3 * size + 1
        if not hold_ends:
            short &= (left <= step) & (step <= right)
        return np.where(short, values[left] + weight * (values[right] - values[left]), np.nan)

    def mistake_fills_long_gaps_too(times, values, method, hold_ends):
        known = ~np.isnan(values)
        outer = None if hold_ends else np.nan
        place = np.interp(times, times[known], np.arange(known.sum()), left=outer, right=outer)
        if method != "linear":
            place = (
                (np.floor(place) + np.ceil(place)) / 2 if method == "mean" else np.ceil(place - 0.5)
            )
        return np.interp(place, np.arange(known.sum()), values[known])

    def mistake_assumes_even_spacing(times, values, size, by_count, method, hold_ends):
        if method != "linear":
            return NotImplemented
        known = np.flatnonzero(~np.isnan(values))
        outer = None if hold_ends else np.nan
        filled = np.interp(np.arange(len(values)), known, values[known], left=outer, right=outer)
        for left, right in zip(known[:-1], known[1:], strict=True):
            span = right - left - 1 if by_count else times[right] - times[left]
            if span > (size if by_count else 3 * size + 1):
                filled[left + 1 : right] = np.nan
        return filled
