"""The stretches of time that requests name, and the dates that test their ends."""

from __future__ import annotations

import calendar
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta

from .setting import Dice, Setting, Step, recipe


def month_after(start: date, months: int) -> date:
    year, month = divmod(start.year * 12 + start.month - 1 + months, 12)
    return date(year, month + 1, 1)


def any_month(dice: Dice) -> date:
    return date(dice([2023, 2024, 2025]), dice(range(1, 13)), 1)


def month_name(day: date) -> str:
    return f"{calendar.month_name[day.month]} {day.year}"


def day_name(day: date) -> str:
    return f"{day.day} {month_name(day)}"


def inside(s: Setting, start: date, end: date) -> list[str]:
    """Dates from `start` up to but not including `end`. A third lie on the first or last day."""
    days = (end - start).days
    between = [timedelta(days * i // 9, hours=7 + i, minutes=15 * (i % 4)) for i in range(1, 9)]
    last = [timedelta(days, minutes=-15), timedelta(days, hours=-9)]
    return _written(s, start, [timedelta(0), timedelta(hours=8), *between, *last])


def outside(s: Setting, start: date, end: date) -> list[str]:
    """Dates just before and just after, and in the same month of another year."""
    just, other_year = timedelta(minutes=-15), timedelta(-360, hours=10)
    before = _written(s, start, [just, just, other_year, other_year])
    return before + _written(s, end, [timedelta(0), timedelta(0), timedelta(9, hours=10)])


def _written(s: Setting, day: date, offsets: Iterable[timedelta]) -> list[str]:
    form = "%Y-%m-%d %H:%M" if s.timed else "%Y-%m-%d"
    return [f"{datetime.combine(day, time()) + offset:{form}}" for offset in offsets]


def _wrong_ends(s: Setting, start: date, end: date) -> dict[str, str]:
    """The tests that are off at one end of a period."""
    day = timedelta(1)
    ends = {
        "loses the first day": (start + day, end, "left"),
        "runs into the day after": (start, end, "both"),
        "loses the last day": (start, end - day, "both" if s.timed else "left"),
    }
    return {
        name: f'df["{s.date}"].between("{low}", "{high}", inclusive="{included}")'
        for name, (low, high, included) in ends.items()
    }


@recipe
def period(s: Setting, dice: Dice) -> Step:
    start, column, says = any_month(dice), f'df["{s.date}"]', ""
    kind, wrong = dice(["month", "quarter", "days"]), {}
    if kind == "days":
        # Early in the month, where a date that is read month first is another date.
        start += timedelta(dice([1, 4, 7, 9]))
        end = start + timedelta(dice([14, 21, 30, 45]))
        clause = f" from {day_name(start)} to {day_name(end - timedelta(1))} inclusive"
        test = f'({column} >= "{start}") & ({column} < "{end}")'
    else:
        number = start.month if kind == "month" else (start.month + 2) // 3
        if kind == "month":
            end, clause, label = month_after(start, 1), f" in {month_name(start)}", f"{start:%Y-%m}"
        else:
            start = date(start.year, 3 * number - 2, 1)
            end, label = month_after(start, 3), f"{start.year}Q{number}"
            nth = ["first", "second", "third", "fourth"][number - 1]
            clause = dice([f" in Q{number} {start.year}", f" in the {nth} quarter of {start.year}"])
        if dice([True, False, False]):
            today = day_name(end + timedelta(dice(range(3, 20))))
            clause = f" last {kind}"
            says = f"Today is {today}, and I mean the last full calendar {kind}."
        test = f'{column}.dt.to_period("{kind[0].upper()}") == "{label}"'
        wrong["ignores the year"] = f"{column}.dt.{kind} == {number}"
    wrong |= _wrong_ends(s, start, end)
    return Step(
        says=says,
        clause=clause,
        drops=True,
        code=f"df = df[{test}]",
        plain=f'rows = [row for row in rows if "{start}" <= str(row["{s.date}"].date()) < "{end}"]',
        mistakes={name: (test, other) for name, other in wrong.items()},
        needs=[s.date],
        values={s.date: inside(s, start, end)},
        flaws=[("spoil", s.events.name, s.date, outside(s, start, end))],
        claims=["period"],
    )
