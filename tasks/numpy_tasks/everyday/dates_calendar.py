"""Calendar arithmetic on whole days."""

import calendar
import datetime

import numpy as np

from arraygym.suites.authoring import Code, task


def random_days(rng, count, first="2019-01-01", span=2900):
    return np.datetime64(first) + rng.integers(0, span, count).astype("timedelta64[D]")


@task(category="dates", difficulty=1)
class WorkingDayDeadline:
    knobs = {
        "count": [3, 1, 2, 5, 10],
        "week": [
            Code("'1111100'", say="Monday to Friday", days=(0, 1, 2, 3, 4)),
            Code("'1111110'", say="Monday to Saturday", days=(0, 1, 2, 3, 4, 5)),
            Code("'1111001'", say="Sunday to Thursday", days=(6, 0, 1, 2, 3)),
            Code("'0111110'", say="Tuesday to Saturday", days=(1, 2, 3, 4, 5)),
        ],
        "later": [True, False],
        "move_first": [True, False],
    }
    semantic = {"move_first": False}
    names = {"dates": ["days", "booked", "entered"], "holidays": ["closures", "days_off"]}

    def ask(count, week, later, move_first):
        span = f"{count} working day{'' if count == 1 else 's'} {'after' if later else 'before'}"
        neighbour = "next" if later else "previous"
        rule = (
            f"first move it to the {neighbour} working day, and count from there with that as day 0"
            if move_first
            else f"the {neighbour} working day already counts as day 1"
        )
        event = "an order came in" if later else "an order must arrive"
        return [
            f"""`dates` (datetime64[D]) gives the days on which {event}. We work {week}, except on
            the days in `holidays`. For each order I need the date {span} its own. If its own date
            is not a working day, {rule}.""",
            f"""A court office is open {week} and shut on the `holidays`; only open days are working
            days. Papers are due {span} each hearing in the datetime64[D] array `dates`. When a
            hearing's date is not a working day, {rule}. What are the due dates?""",
        ]

    def example():
        dates = np.array(["2024-04-22", "2024-04-27", "2024-05-01", "2024-05-03"], "datetime64[D]")
        holidays = np.array(["2024-05-01", "2024-05-09"], dtype="datetime64[D]")
        return dates, holidays

    def cases(rng):
        for size, closed, span in [(4, 2, 14), (40, 8, 45), (1, 3, 9), (20, 1, 400), (25, 12, 25)]:
            first = random_days(rng, 1)[0]
            holidays = np.unique(random_days(rng, closed, first, span))
            yield random_days(rng, size, first, span), holidays

    def stress(rng, later):
        def after(first, offsets):
            return first + np.asarray(offsets).astype("timedelta64[D]")

        # Holidays out of order and listed twice, on every day of the week and around 1970.
        first = np.datetime64("1969-12-10")
        yield after(first, rng.permutation(52)), after(first, [33, 9, 41, 17, 1, 25, 49, 17, 18])
        # A closure that runs on for months beyond all the dates.
        first = random_days(rng, 1)[0]
        offsets = [-1, 0, 3, 3] if later else [110, 109, 106, 106]
        yield after(first, offsets), after(first, rng.permutation(110))
        first = np.datetime64("2100-02-22")
        yield after(first, np.arange(14)), after(first, [-400])
        yield after(first, [2]), after(first, [2])

    def reference(dates, holidays, count, week, later, move_first):
        return np.busday_offset(
            dates,
            count if later else -count,
            roll="forward" if later == move_first else "backward",
            weekmask=week,
            holidays=holidays,
        )

    def also_day_by_day(dates, holidays, count, week, later, move_first):
        def works(day):
            return day.weekday() in week.days and day not in holidays.tolist()

        due = []
        for day in dates.tolist():
            left = count + (not works(day)) if move_first else count
            while left:
                day += datetime.timedelta(days=1 if later else -1)
                left -= works(day)
            due.append(day)
        return due

    def mistake_rolls_the_wrong_way(dates, holidays, count, week, later, move_first):
        roll = "backward" if later == move_first else "forward"
        return np.busday_offset(dates, count if later else -count, roll, week, holidays)

    def mistake_forgets_the_holidays(dates, count, week, later, move_first):
        roll = "forward" if later == move_first else "backward"
        return np.busday_offset(dates, count if later else -count, roll, week)


@task(category="dates", difficulty=2)
class FiscalYearAndPeriod:
    knobs = {
        "start": [4, 2, 7, 9, 10],
        "named_by_end": [True, False],
        "part": ["quarter", "month", "day", "week"],
    }
    semantic = {"part": "day"}
    names = {"dates": ["posted", "days", "issued"]}
    names_type = {"an integer array": "integer", "into integers": "integer"}

    def ask(start, named_by_end, part):
        month = {2: "February", 4: "April", 7: "July", 9: "September", 10: "October"}[start]
        label = "ends" if named_by_end else "begins"
        period = {
            "quarter": "the quarter of that year (1 to 4)",
            "month": f"the month of that year (1 to 12, where {month} is 1)",
            "day": f"the day of that year (1 {month} is day 1)",
            "week": "the week of that year (its first seven days are week 1, whatever the weekday)",
        }[part]
        return [
            f"""Our fiscal year starts on 1 {month} and is named after the calendar year in which it
            {label}. For each invoice date in `dates` (datetime64[D]) I need the fiscal year and
            {period}, as the two columns of an integer array.""",
            f"""A hydrological year here runs for twelve months from 1 {month}. Turn the
            datetime64[D] array `dates` into integers of shape (n, 2): first the calendar year in
            which the date's hydrological year {label}, then {period}.""",
        ]

    def example():
        dates = np.array(["2023-03-31", "2023-04-01", "2023-12-25", "2024-02-29"], "datetime64[D]")
        return dates

    def cases(rng):
        yield random_days(rng, 4)
        yield random_days(rng, 50, "1955-01-01", 30000)
        yield random_days(rng, 1)
        firsts = np.arange("2023-01", "2025-02", dtype="datetime64[M]").astype("datetime64[D]")
        yield rng.permutation(firsts)
        yield firsts - np.timedelta64(1, "D")

    def stress(rng, start):
        # 2000 is a leap year, and 1900 and 2100 are not.
        years = np.array(["1899", "1900", "1969", "1970", "1999", "2000", "2099", "2100"], "M8[Y]")
        openings = (years + np.timedelta64(start - 1, "M")).astype("datetime64[D]")
        offsets = np.array([-2, -1, 0, 1, 6, 7, 13, 14, 200], dtype="timedelta64[D]")
        yield rng.permutation((openings[:, None] + offsets).ravel())
        yield np.array(["1970-01-01", "1969-12-31", "2000-02-29", "1970-01-01"], "datetime64[D]")
        yield rng.choice(openings, 2)

    def reference(dates, start, named_by_end, part):
        months = dates.astype("datetime64[M]").astype(np.int64)
        years, month = np.divmod(months - (start - 1), 12)
        if part in ("day", "week"):
            opening = (months - month).astype("datetime64[M]").astype("datetime64[D]")
            elapsed = (dates - opening).astype(np.int64)
        period = {"quarter": month // 3, "month": month, "day": elapsed, "week": elapsed // 7}[part]
        return np.column_stack([years + (1971 if named_by_end else 1970), period + 1])

    def also_with_date_objects(dates, start, named_by_end, part):
        rows = []
        for day in dates.tolist():
            opening = datetime.date(day.year - (day.month < start), start, 1)
            period = {
                "quarter": (day.month - start) % 12 // 3,
                "month": (day.month - start) % 12,
                "day": (day - opening).days,
                "week": (day - opening).days // 7,
            }[part]
            rows.append([opening.year + 1 if named_by_end else opening.year, period + 1])
        return rows

    def mistake_counts_periods_from_january(dates, start, named_by_end, part):
        months = dates.astype("datetime64[M]").astype(np.int64)
        years = (months - (start - 1)) // 12 + (1971 if named_by_end else 1970)
        if part in ("day", "week"):
            elapsed = (dates - dates.astype("datetime64[Y]")).astype(np.int64)
            return np.column_stack([years, (elapsed // 7 if part == "week" else elapsed) + 1])
        return np.column_stack(
            [years, (months % 12 // 3 if part == "quarter" else months % 12) + 1]
        )


@task(category="dates", difficulty=2)
class MonthlyMeetingDate:
    knobs = {
        "weekday": [
            Code("'Tue'", say="Tuesday", number=1),
            Code("'Mon'", say="Monday", number=0),
            Code("'Wed'", say="Wednesday", number=2),
            Code("'Fri'", say="Friday", number=4),
            Code("'Sun'", say="Sunday", number=6),
        ],
        "nth": [2, 1, 3, 4, -1],
        "upcoming": [True, False],
        "same_day": [True, False],
        "as_days": [False, True],
    }
    semantic = {"upcoming": False}
    names = {"dates": ["days", "reported", "logged"]}
    names_type = {"non-negative integers": "integer"}

    def ask(weekday, nth, upcoming, same_day, as_days):
        which = {1: "first", 2: "second", 3: "third", 4: "fourth", -1: "last"}[nth]
        side = ("on or " if same_day else "strictly ") + ("after" if upcoming else "before")
        nearest = "earliest" if upcoming else "latest"
        form = (
            "the number of days between the two, as non-negative integers"
            if as_days
            else "those dates as a datetime64[D] array"
        )
        return [
            f"""Our committee meets on the {which} {weekday} of every month. For each day in `dates`
            (datetime64[D]), find the {nearest} meeting {side} that day. Give me {form}.""",
            f"""Servers are patched once a month, always on its {which} {weekday}. `dates` is a
            datetime64[D] array of incidents, and I want to match each with the {nearest} patch day
            that falls {side} it. The result should be {form}.""",
        ]

    def example():
        dates = np.array(["2024-10-01", "2024-10-08", "2024-10-09", "2024-12-30"], "datetime64[D]")
        return dates

    def cases(rng):
        yield random_days(rng, 4)
        yield random_days(rng, 40, "1960-01-01", 27000)
        yield random_days(rng, 1)
        yield np.arange("2023-12-01", "2024-04-05", dtype="datetime64[D]")
        yield random_days(rng, 1) + rng.permutation(220).astype("timedelta64[D]")

    def stress(rng, weekday, nth):
        # 2000 is a leap year, and 1900 and 2100 are not.
        months = np.array(["1900-02", "1969-12", "2000-02", "2100-02"], dtype="datetime64[M]")
        months = np.concatenate([months, months + np.timedelta64(1, "M")])
        # A month starts on each day of the week in any year.
        months = np.concatenate([months, np.arange("2031-01", "2032-01", dtype="datetime64[M]")])
        if nth < 0:
            months = months + np.timedelta64(1, "M")
        meetings = np.busday_offset(months, -1 if nth < 0 else nth - 1, "forward", weekday)
        around = np.array([-1, 0, 1], dtype="timedelta64[D]")
        yield rng.permutation((meetings[:, None] + around).ravel())
        yield np.repeat(rng.choice(meetings), 2)
        yield np.array(["2000-02-29", "1999-12-31", "2000-01-01"], dtype="datetime64[D]")

    def reference(dates, weekday, nth, upcoming, same_day, as_days):
        def meeting(months):
            if nth < 0:
                return np.busday_offset(months + np.timedelta64(1, "M"), -1, "forward", weekday)
            return np.busday_offset(months, nth - 1, "forward", weekday)

        month = dates.astype("datetime64[M]")
        own = meeting(month)
        if upcoming:
            usable = own >= dates if same_day else own > dates
        else:
            usable = own <= dates if same_day else own < dates
        found = np.where(usable, own, meeting(month + np.timedelta64(1 if upcoming else -1, "M")))
        return np.abs(found - dates).astype(np.int64) if as_days else found

    def also_day_by_day(dates, weekday, nth, upcoming, same_day, as_days):
        def meets(day):
            if nth < 0:
                return day.day + 7 > calendar.monthrange(day.year, day.month)[1]
            return (day.day + 6) // 7 == nth

        step = datetime.timedelta(days=1 if upcoming else -1)
        found = []
        for origin in dates.tolist():
            day = origin if same_day else origin + step
            while day.weekday() != weekday.number or not meets(day):
                day += step
            found.append(abs((day - origin).days) if as_days else day)
        return found

    def mistake_never_leaves_the_month(dates, weekday, nth, as_days):
        month = dates.astype("datetime64[M]")
        if nth < 0:
            month = month + np.timedelta64(1, "M")
        found = np.busday_offset(month, -1 if nth < 0 else nth - 1, "forward", weekday)
        return np.abs(found - dates).astype(np.int64) if as_days else found


@task(category="dates", difficulty=3, whole_arrays=True)
class ShiftByCalendarMonths:
    knobs = {
        "months": [1, 2, 3, 6, 18, -1, -3, -6],
        "overflow": ["last", "first", "spill"],
        "keep_end": [False, True],
    }
    semantic = {"keep_end": True}
    names = {"dates": ["days", "anchors", "agreed"]}

    def ask(months, overflow, keep_end):
        span = f"{abs(months)} calendar month{'' if abs(months) == 1 else 's'}"
        rule = {
            "last": "use that month's last day",
            "first": "use the first day of the month after it",
            "spill": "let the surplus days run on into the month after it (30 February 2023 "
            "would be 2 March)",
        }[overflow]
        end = (
            "One rule overrides all this: the last day of a month always maps to the last day of "
            "the target month."
            if keep_end
            else ""
        )
        return [
            f"""For every contract date in `dates` (datetime64[D]) I need the date {span}
            {"later" if months > 0 else "earlier"}, on the same day of the month. If the target
            month is too short for that, {rule}. {end}""",
            f"""A reminder goes out {span} {"after" if months > 0 else "before"} each appointment in
            the datetime64[D] array `dates`, keeping the day number. Where the target month has no
            such day, {rule}. {end} How do I compute the reminder dates?""",
        ]

    def example():
        dates = np.array(["2024-01-31", "2023-01-30", "2024-04-30", "2024-12-15"], "datetime64[D]")
        return dates

    def cases(rng):
        firsts = np.arange("2022-02", "2026-02", dtype="datetime64[M]").astype("datetime64[D]")
        yield rng.choice(firsts, 5) - np.array([1, 2, 17, 1, 9], dtype="timedelta64[D]")
        yield random_days(rng, 40, "1950-01-01", 35000)
        yield random_days(rng, 1)
        yield rng.permutation(firsts) - np.timedelta64(1, "D")
        yield (firsts[:, None] - np.array([0, 2, 3], dtype="timedelta64[D]")).ravel()

    def stress(rng, months):
        # Days into and out of February. 2000 is a leap year, and 1900 and 2100 are not.
        short = np.array(["1900-02", "2000-02", "2100-02", "1968-02"], dtype="datetime64[M]")
        days = np.array([0, 26, 27, 28, 29, 30], dtype="timedelta64[D]")
        for month in [short - np.timedelta64(months, "M"), short]:
            yield rng.permutation((month[:, None] + days).ravel())
        yield np.array(["1970-01-01", "1969-12-31", "1970-01-31", "1969-12-31"], "datetime64[D]")

    def reference(dates, months, overflow, keep_end):
        if keep_end or overflow == "last":
            one_day = np.timedelta64(1, "D")
        if keep_end or overflow != "spill":
            one_month = np.timedelta64(1, "M")
        month = dates.astype("datetime64[M]")
        target = month + np.timedelta64(months, "M")
        moved = target + (dates - month)
        if keep_end or overflow != "spill":
            following = (target + one_month).astype("datetime64[D]")
        if overflow != "spill":
            moved = np.minimum(moved, following - one_day if overflow == "last" else following)
        if keep_end:
            moved = np.where(dates + one_day == month + one_month, following - one_day, moved)
        return moved

    def also_with_a_table_of_months(dates, months, overflow, keep_end):
        firsts = np.arange("1890-01", "2110-01", dtype="datetime64[M]").astype("datetime64[D]")
        lengths = np.diff(firsts).astype(int)
        slot = np.searchsorted(firsts, dates, side="right") - 1
        number = (dates - firsts[slot]).astype(int) + 1
        room = lengths[slot + months]
        day = np.where(
            number <= room, number, {"last": room, "first": room + 1, "spill": number}[overflow]
        )
        if keep_end:
            day = np.where(number == lengths[slot], room, day)
        return firsts[slot + months] + (day - 1).astype("timedelta64[D]")

    def mistake_takes_a_month_for_thirty_days(dates, months):
        return dates + np.timedelta64(30 * months, "D")

    def mistake_ignores_the_ends_of_months(dates, months, overflow, keep_end):
        if overflow == "spill" and not keep_end:
            return NotImplemented
        month = dates.astype("datetime64[M]")
        return month + np.timedelta64(months, "M") + (dates - month)
