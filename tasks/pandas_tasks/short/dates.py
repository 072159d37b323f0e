"""Short questions on dates, times and time zones."""

import numpy as np
import pandas as pd

from arraygym.suites.authoring import task

from ..small_tables import MEASURES, NAMES, SIZES, moments, numbers, with_ids

EVENTS = ["ordered", "created", "shipped", "paid", "arrived", "booked"]
TIMES = ["2023-03-14 09:30", "2024-11-02 18:05", "2022-07-25 13:40", "2024-01-09 07:15"]
DATE_PARTS = {
    "month": "month number",
    "year": "year",
    "day": "day of the month",
    "hour": "hour",
    "quarter": "quarter (1 to 4)",
    "weekday": "name of the weekday (such as 'Monday')",
}
ZONES = ["Europe/Paris", "America/New_York", "Asia/Tokyo", "America/Chicago", "Australia/Sydney"]
PERIODS = {"day": "D", "hour": "h", "month": "MS"}


@task(category="dates", difficulty=0)
class PartOfADate:
    knobs = {"column": EVENTS, "part": list(DATE_PARTS)}
    names = NAMES

    def ask(column, part):
        return [
            f"Get the {DATE_PARTS[part]} from the datetime column `{column}`, as a Series.",
            f"`{column}` holds datetimes. I want a Series with the {DATE_PARTS[part]} of each.",
        ]

    def example(column):
        return with_ids(column, pd.to_datetime(TIMES))

    def cases(rng, column):
        for rows in (4, 2, 5, 7, 9, 12):
            yield with_ids(column, moments(rng, rows))

    def reference(df, column, part):
        return {
            "month": df[column].dt.month,
            "year": df[column].dt.year,
            "day": df[column].dt.day,
            "hour": df[column].dt.hour,
            "quarter": df[column].dt.quarter,
            "weekday": df[column].dt.day_name(),
        }[part]

    def also_one_by_one(df, column, part):
        return df[column].map(
            lambda when: f"{when:%A}" if part == "weekday" else getattr(when, part)
        )

    def mistake_gives_the_number_of_the_weekday(df, column):
        return df[column].dt.dayofweek


@task(category="dates", difficulty=0)
class TextToDates:
    knobs = {"column": EVENTS, "form": ["%Y-%m-%d", "%Y-%m-%d %H:%M", "%Y/%m/%d"]}
    names = NAMES

    def ask(column):
        return [
            f"Convert the column `{column}` from text to datetimes, and give it as a Series.",
            f"`{column}` holds dates as strings, year first. I want a Series of real datetimes.",
        ]

    def example(column, form):
        return with_ids(column, pd.to_datetime(TIMES).strftime(form))

    def cases(rng, column, form):
        for rows in (4, 2, 5, 7, 9, 12):
            yield with_ids(column, moments(rng, rows).strftime(form))

    def reference(df, column):
        return pd.to_datetime(df[column])

    def also_one_by_one(df, column):
        return df[column].map(pd.Timestamp)

    def mistake_leaves_text(df, column, form):
        return pd.to_datetime(df[column]).dt.strftime(form)


@task(category="dates", difficulty=0)
class SetOrConvertATimeZone:
    knobs = {"column": EVENTS, "zone": ZONES, "aware": [True, False]}
    names = NAMES

    def ask(column, zone, aware):
        if aware:
            return [
                f"Convert the UTC times in `{column}` to the time zone {zone!r}, as a Series.",
                f"`{column}` is in UTC. I want a Series of the same moments in the zone {zone!r}.",
            ]
        return [
            f"Localize the naive times in `{column}` to the time zone {zone!r}, as a Series.",
            f"""`{column}` holds local times without a zone. I want a Series with the same clock
            times, marked as {zone!r}.""",
        ]

    def example(column, aware):
        return with_ids(column, pd.to_datetime(TIMES, utc=aware))

    def cases(rng, column, aware):
        for rows in (4, 2, 5, 7, 9, 12):
            yield with_ids(column, moments(rng, rows).tz_localize("UTC" if aware else None))

    def reference(df, column, zone, aware):
        return df[column].dt.tz_convert(zone) if aware else df[column].dt.tz_localize(zone)

    def also_one_by_one(df, column, zone, aware):
        return df[column].map(
            lambda when: when.astimezone(zone) if aware else when.tz_localize(zone)
        )

    def mistake_confuses_converting_with_marking(df, column, zone, aware):
        if aware:
            return df[column].dt.tz_localize(None).dt.tz_localize(zone)
        return df[column].dt.tz_localize("UTC").dt.tz_convert(zone)


@task(category="dates", difficulty=1)
class TimeBetweenTwoColumns:
    knobs = {
        "ends": [
            ("ordered", "delivered"),
            ("start", "end"),
            ("opened", "closed"),
            ("sent", "read"),
        ],
        "unit": ["days", "hours", "minutes"],
    }
    names = NAMES

    def ask(ends, unit):
        kind = "integers" if unit == "days" else "numbers, not rounded"
        return [
            f"""Get the number of {unit} from `{ends[0]}` to `{ends[1]}` in each row, as a
            Series of {kind}.""",
            f"How many {unit} after `{ends[0]}` is `{ends[1]}`? I want a Series of {kind}.",
        ]

    def example(ends):
        first = pd.to_datetime(["2024-03-01", "2024-03-28", "2024-05-10", "2024-12-30"])
        last = pd.to_datetime(["2024-03-04", "2024-04-03", "2024-05-11", "2025-01-08"])
        return pd.DataFrame({ends[0]: first, ends[1]: last})

    def cases(rng, ends, unit):
        for rows in (4, 2, 5, 7, 9, 12):
            first, steps = moments(rng, rows), rng.integers(1, 40, rows)
            if unit == "days":
                first, spans = first.normalize(), pd.to_timedelta(steps, "D")
            else:
                steps[0] += 96  # More than a day, which `.dt.seconds` loses.
                step = pd.Timedelta("15min" if unit == "hours" else "15min 15s")
                spans = pd.to_timedelta(step * rng.permutation(steps))
            yield pd.DataFrame({ends[0]: first, ends[1]: first + spans})

    def reference(df, ends, unit):
        if unit == "days":
            return (df[ends[1]] - df[ends[0]]).dt.days
        return (df[ends[1]] - df[ends[0]]).dt.total_seconds() / {"hours": 3600, "minutes": 60}[unit]

    def also_by_dividing(df, ends, unit):
        return (df[ends[1]] - df[ends[0]]) / pd.Timedelta(f"1 {unit}")

    def mistake_leaves_time_spans(df, ends):
        return df[ends[1]] - df[ends[0]]

    def mistake_loses_whole_days(df, ends, unit):
        if unit == "days":
            return NotImplemented
        return (df[ends[1]] - df[ends[0]]).dt.seconds / {"hours": 3600, "minutes": 60}[unit]


@task(category="dates", difficulty=1)
class TotalsPerPeriod:
    knobs = {"column": MEASURES, "period": list(PERIODS)}
    names = NAMES

    def ask(column, period):
        return [
            f"""Sum `{column}` per {period} of `time`, as a Series indexed by the timestamp at which
            each {period} starts. Any {period} in between that has no rows gets 0.""",
            f"""I want a Series with the total `{column}` of every {period} from the first to the
            last, 0 if it has no rows. Index it by the start of each {period}, as datetimes.""",
        ]

    def example(column):
        times = ["2024-03-01 09:00", "2024-03-01 15:30", "2024-03-02 11:00", "2024-03-04 08:45"]
        return pd.DataFrame({"time": pd.to_datetime(times), column: [30, 12, 45, 20]})

    def cases(rng, column, period):
        for rows in SIZES:
            starts = pd.date_range(moments(rng, 1)[0].normalize(), periods=7, freq=PERIODS[period])
            if period == "hour":
                starts += pd.Timedelta(hours=19 if rows > 5 else 9)
            unit, count = {"day": ("h", 24), "hour": ("min", 60), "month": ("D", 28)}[period]
            within = rng.permutation(count)[:rows]
            picked = starts[np.array([0, 1, 0, 3, 3, 6, 1, 4, 6, 0, 4, 3][:rows])]
            times = (picked + pd.to_timedelta(within, unit)).sort_values()
            yield pd.DataFrame({"time": times, column: numbers(rng, rows)})

    def reference(df, column, period):
        return df.resample({"day": "D", "hour": "h", "month": "MS"}[period], on="time")[
            column
        ].sum()

    def also_by_grouping(df, column, period):
        starts = (
            df["time"].dt.to_period({"day": "D", "hour": "h", "month": "M"}[period]).dt.start_time
        )
        totals = df[column].groupby(starts).sum()
        return totals.asfreq({"day": "D", "hour": "h", "month": "MS"}[period], fill_value=0)

    def mistake_skips_empty_periods(df, column, period):
        starts = (
            df["time"].dt.to_period({"day": "D", "hour": "h", "month": "M"}[period]).dt.start_time
        )
        return df[column].groupby(starts).sum()
