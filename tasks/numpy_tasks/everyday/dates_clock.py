"""Timestamps and the time of day."""

import numpy as np

from arraygym.suites.authoring import Code, task


@task(category="dates", difficulty=1, whole_arrays=True)
class SnapTimestampsToGrid:
    knobs = {
        "minutes": [15, 5, 10, 20, 30, 60],
        "mode": ["up", "down", "half_up", "half_down"],
        "as_shift": [False, True],
    }
    semantic = {"mode": "half_up"}
    names = {"stamps": ["times", "moments", "logged"]}
    names_type = {"an integer number of seconds": "integer"}

    def ask(minutes, mode, as_shift):
        grid = "full hour" if minutes == 60 else f"multiple of {minutes} minutes past the hour"
        rule = {
            "up": f"up to the next {grid}",
            "down": f"down to the previous {grid}",
            "half_up": f"to the nearest {grid} (the later one if it is exactly halfway)",
            "half_down": f"to the nearest {grid} (the earlier one if it is exactly halfway)",
        }[mode]
        wanted = (
            "each rounded time minus the original, as an integer number of seconds"
            if as_shift
            else "the rounded times as a datetime64 array"
        )
        return [
            f"""`stamps` holds clock-in times as datetime64[s]. Payroll rounds each one {rule}, and
            leaves alone a time that is exactly on such a mark. I need {wanted}.""",
            f"""To line up events with a meter's schedule, every entry of the datetime64[s] array
            `stamps` has to be rounded {rule}. Entries already on the grid do not move. How do I
            get {wanted}?""",
        ]

    def example():
        stamps = np.array(
            ["2024-03-05T08:02:10", "2024-03-05T08:30:00", "2024-03-05T23:52:30"], "datetime64[s]"
        )
        return stamps

    def cases(rng, minutes):
        midnight = np.datetime64("2024-12-31T00:00:00")
        for count, span in [(3, 86400), (40, 10**8), (1, 10**6)]:
            yield midnight - rng.integers(0, span, count).astype("timedelta64[s]")
        near = np.array([0, 1, -1, 59, 30 * minutes, 30 * minutes - 1, 30 * minutes + 1])
        for origin in [midnight, np.datetime64("1968-05-01T00:00:00")]:
            marks = 60 * minutes * (rng.integers(-50, 50) + np.arange(4))
            yield origin + (marks[:, None] + near).ravel().astype("timedelta64[s]")

    def stress(rng, minutes):
        half = 30 * minutes
        near = np.add.outer(half * np.arange(-3, 4), [-1, 0, 1]).ravel().astype("timedelta64[s]")
        # The count of seconds changes sign in 1970, and leaves 32 bits before 1901 and after 2106.
        for midnight in ["1970-01-01", "1900-03-01", "2200-01-01"]:
            yield np.datetime64(midnight, "s") + rng.permutation(near)
        yield np.array(["2024-02-29T23:59:59"] * 2 + ["2024-02-29T00:00:00"], "datetime64[s]")

    def reference(stamps, minutes, mode, as_shift):
        seconds = stamps.astype(np.int64)
        slots = {
            "up": -(-seconds // (60 * minutes)),
            "down": seconds // (60 * minutes),
            "half_up": (seconds + 30 * minutes) // (60 * minutes),
            "half_down": (seconds + (30 * minutes - 1)) // (60 * minutes),
        }[mode]
        rounded = slots * (60 * minutes)
        return rounded - seconds if as_shift else rounded.astype("datetime64[s]")

    def also_from_the_time_past_the_hour(stamps, minutes, mode, as_shift):
        past = (stamps - stamps.astype("datetime64[h]")).astype(int) % (60 * minutes)
        stays = {
            "up": past == 0,
            "down": True,
            "half_up": past < 30 * minutes,
            "half_down": past <= 30 * minutes,
        }[mode]
        shift = np.where(stays, -past, 60 * minutes - past)
        return shift if as_shift else stamps + shift.astype("timedelta64[s]")

    def mistake_moves_times_that_are_on_the_grid(stamps, minutes, mode, as_shift):
        if mode != "up":
            return NotImplemented
        shift = 60 * minutes - stamps.astype(np.int64) % (60 * minutes)
        return shift if as_shift else stamps + shift.astype("timedelta64[s]")

    def mistake_uses_np_round(stamps, minutes, as_shift):
        seconds = stamps.astype(np.int64)
        rounded = np.round(seconds / (60 * minutes)).astype(np.int64) * (60 * minutes)
        return rounded - seconds if as_shift else rounded.astype("datetime64[s]")


@task(category="dates", difficulty=3, function="count_minutes")
class MinutesWithinOpeningHours:
    knobs = {
        "opens": [9, 7, 8],
        "closes": [17, 16, 20],
        "week": [
            Code("'1111100'", say="Monday to Friday", days=5),
            Code("'1111110'", say="Monday to Saturday", days=6),
            Code("'1111000'", say="Monday to Thursday", days=4),
        ],
        "lunch": [False, True],
        "inside": [True, False],
    }
    semantic = {"lunch": True}
    names = {"starts": ["begun", "since"], "ends": ["finished", "until"]}
    names_type = {"Return integers": "integer", "an integer array": "integer"}

    def ask(opens, closes, week, lunch, inside):
        hours = (
            f"from {opens:02}:00 to 12:00 and from 13:00 to {closes}:00"
            if lunch
            else f"from {opens:02}:00 to {closes}:00"
        )
        side = "within" if inside else "outside"
        return [
            f"""Support tickets were raised at `starts` and solved at `ends` (datetime64[m] arrays;
            an end is never before its start). The help desk is open {week}, {hours}, with no
            holidays. For each ticket, how many minutes of its life fell {side} opening hours?
            Tickets can start and end at any time and last for weeks. Return integers.""",
            f"""Parking is charged {hours}, {week}, all year round. Car i arrived at `starts[i]` and
            left at `ends[i]`, which is no earlier and may be many days later. Both arrays are
            datetime64[m]. I need an integer array of the minutes that each car spent {side} the
            charged periods.""",
        ]

    def example():
        starts = np.array(["2024-06-03T10:00", "2024-06-07T16:30", "2024-06-08T11:00"], "M8[m]")
        ends = np.array(["2024-06-03T14:15", "2024-06-10T09:20", "2024-06-08T15:00"], "M8[m]")
        return starts, ends

    def cases(rng):
        origin = np.datetime64("2024-01-01T00:00")
        shapes = [(3, 200, 15), (25, 900, 1), (12, 30000, 1), (1, 5000, 1), (30, 60, 60), (6, 2, 1)]
        for count, longest, unit in shapes:
            starts = origin + (unit * rng.integers(0, 500000 // unit, count)).astype("m8[m]")
            yield starts, starts + (unit * rng.integers(0, longest, count)).astype("m8[m]")

    def stress(rng, opens, closes, week):
        def spans(monday, pairs):
            return tuple(np.datetime64(monday, "m") + np.transpose(pairs).astype("m8[m]"))

        day, last = 1440, 1440 * (week.days - 1)
        marks = np.add.outer(60 * np.array([0, opens, 12, 13, closes, 24]), [-1, 0, 1]).ravel()
        # Spans between those marks, on the first and last open days and on the day after.
        pairs = np.column_stack([marks[:-1], marks[1:]])
        yield spans(
            "2024-02-26", rng.permutation(np.vstack([pairs, pairs + last, pairs + last + day]))
        )
        yield spans("2101-01-03", [[600, 600], [750, 750], [0, day], [last + 900, 7 * day + 600]])
        yield spans("1969-12-08", [[rng.integers(600, 700), 45 * day + rng.integers(800, 900)]])
        yield spans("1969-12-29", [[-600, 700], [2 * day + 800, 3 * day + 600]])

    def reference(starts, ends, opens, closes, week, lunch, inside):
        def so_far_that_day(moments):
            days = moments.astype("datetime64[D]")
            clock = (moments - days).astype(np.int64)
            passed = np.clip(clock, 60 * opens, 60 * closes) - 60 * opens
            if lunch:
                passed -= np.clip(clock - 720, 0, 60)
            return passed * np.is_busday(days, weekmask=week)

        whole = np.busday_count(starts.astype("M8[D]"), ends.astype("M8[D]"), weekmask=week)
        within = (
            whole * (60 * (closes - opens - lunch))
            + so_far_that_day(ends)
            - so_far_that_day(starts)
        )
        return within if inside else (ends - starts).astype(np.int64) - within

    def also_minute_by_minute(starts, ends, opens, closes, week, lunch, inside):
        totals = []
        for start, end in zip(starts.astype(np.int64), ends.astype(np.int64), strict=True):
            day, hour = np.divmod(np.arange(start, end) // 60, 24)
            counted = ((day + 3) % 7 < week.days) & (hour >= opens) & (hour < closes)
            if lunch:
                counted &= hour != 12
            totals.append(np.count_nonzero(counted if inside else ~counted))
        return totals

    def mistake_counts_part_days_on_closed_days(starts, ends, opens, closes, week, lunch, inside):
        moments = np.array([starts, ends])
        days = moments.astype("datetime64[D]")
        clock = (moments - days).astype(np.int64)
        passed = np.clip(clock, 60 * opens, 60 * closes)
        if lunch:
            passed -= np.clip(clock - 720, 0, 60)
        whole = np.busday_count(days[0], days[1], weekmask=week)
        within = whole * (60 * (closes - opens - lunch)) + passed[1] - passed[0]
        return within if inside else (ends - starts).astype(np.int64) - within
