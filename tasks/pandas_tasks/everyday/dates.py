"""Calendars and time zones."""

import numpy as np
import pandas as pd

from arraygym.suites.authoring import task

from ..records import (
    ANY_ARRANGEMENT,
    PEOPLE,
    SIZES,
    TOWNS,
    days,
    minutes,
    shuffled,
    some_of,
)


@task(category="dates", difficulty=3, ignore=["index", "column_order"])
class DailyTakingsInLocalTime:
    knobs = {
        "zone": [
            "America/New_York",
            "Europe/Berlin",
            "Australia/Sydney",
            "America/Los_Angeles",
            "Asia/Kolkata",
        ],
        "column": ["revenue", "orders"],
        "quiet_days": [True, False],
    }
    names = {"sales": ["df", "checkouts"]}

    def ask(zone, column, quiet_days):
        what = "the total `amount`" if column == "revenue" else "the number of rows"
        which = (
            "Include every day from the first sale's to the last sale's, with 0 on days without any"
            if quiet_days
            else "List only days that had a sale"
        )
        return [
            f"""`paid_at` in `sales` is in UTC, but the shop's days run from midnight to midnight in
            {zone}. I need a DataFrame with `day` (the local date, as text like "2024-03-31") and
            `{column}` ({what}), oldest day first. {which}.""",
            f"""Our daily figures don't match the shop's own, because we cut the days in UTC and
            they go by the clock in {zone}. Redo them their way from `sales`: a column `day` with
            YYYY-MM-DD strings in ascending order, and a column `{column}` with {what} of that day.
            {which}.""",
        ]

    def example():
        times = minutes([150, 900, 1420, 1610, 6700], "2024-03-01")
        sales = pd.DataFrame({"paid_at": times.tz_localize("UTC"), "amount": [20, 35, 10, 50, 15]})
        return sales

    def cases(rng):
        starts = [
            "2024-05-06",
            "2024-12-30",
            "2024-03-08",
            "2024-10-24",
            "2024-01-15",
            "2024-07-01",
        ]
        for rows, start in zip(SIZES, starts, strict=True):
            day = rng.choice([0, 1, 4] if rows < 12 else [0, 1, 2, 3, 4, 8], rows)
            times = minutes(np.sort(day * 1440 + rng.integers(0, 1440, rows)), start)
            amounts = rng.integers(1, 20, rows) * 5
            yield pd.DataFrame({"paid_at": times.tz_localize("UTC"), "amount": amounts})

    def stress(rng, zone):
        # Around midnight, in winter and in summer.
        for start in ("2025-01-20", "2025-07-20"):
            times = minutes([-1, 0, 0, 1439, 1440], start).tz_localize(zone).tz_convert("UTC")
            yield pd.DataFrame({"paid_at": times, "amount": rng.integers(1, 20, 5) * 5})

    def reference(sales, zone, column, quiet_days):
        if quiet_days:
            groups = sales.set_index("paid_at").tz_convert(zone).resample("D")
            daily = groups["amount"].sum() if column == "revenue" else groups.size()
            return pd.DataFrame({"day": daily.index.strftime("%Y-%m-%d"), column: daily.to_numpy()})
        day = sales["paid_at"].dt.tz_convert(zone).dt.strftime("%Y-%m-%d")
        groups = sales.groupby(day.rename("day"))
        daily = groups["amount"].sum() if column == "revenue" else groups.size()
        return daily.reset_index(name=column)

    def also_sale_by_sale(sales, zone, column, quiet_days):
        totals = {}
        for time, amount in sales.itertuples(index=False):
            day = time.tz_convert(zone).date()
            totals[day] = totals.get(day, 0) + (amount if column == "revenue" else 1)
        listed = pd.date_range(min(totals), max(totals)).date if quiet_days else totals
        return pd.DataFrame([{"day": str(day), column: totals.get(day, 0)} for day in listed])

    def mistake_cuts_the_days_in_utc(sales, column, quiet_days):
        groups = sales.resample("D", on="paid_at")["amount"]
        daily = groups.sum() if column == "revenue" else groups.size()
        daily = daily if quiet_days else daily[daily > 0]
        return pd.DataFrame({"day": daily.index.strftime("%Y-%m-%d"), column: daily.to_numpy()})


@task(category="dates", difficulty=2, ignore=ANY_ARRANGEMENT)
class CompletedYearsOnTheDay:
    knobs = {
        "start": ["born", "hired", "joined"],
        "end": ["admitted", "left", "cancelled"],
        "column": ["age", "service", "tenure"],
        "unit": ["years", "months"],
    }
    names = {"df": ["people", "records"]}

    def allow(start, end, column):
        return (start, end, column) in [
            ("born", "admitted", "age"),
            ("hired", "left", "service"),
            ("joined", "cancelled", "tenure"),
        ]

    def ask(start, end, column, unit):
        turns = "on the anniversary itself" if unit == "years" else "on the same day of the month"
        return [
            f"""Add a column `{column}` to `df` with the number of full calendar {unit} from
            `{start}` to `{end}`. The count goes up {turns}, and not a day earlier. No `{start}`
            date is after the 28th of its month.""",
            f"""Dividing the days between `{start}` and `{end}` by an average length is sometimes
            off by one, and this goes into official records. Return `df` with `{column}`, the
            completed {unit} between the two dates as a whole number. Another one is completed
            {turns}. You can rely on `{start}` never falling on the 29th, 30th or 31st.""",
        ]

    def example(start, end):
        df = pd.DataFrame(
            {
                "name": ["Ada", "Ben", "Chen", "Dana"],
                start: pd.to_datetime(["2001-06-15", "2015-03-10", "2019-11-02", "2022-01-20"]),
                end: pd.to_datetime(["2024-06-14", "2024-03-10", "2024-02-25", "2023-01-20"]),
            }
        )
        return df

    def cases(rng, start, end):
        for rows in (5, *SIZES[1:4], 20, 20):
            began = days(rng.integers(0, 8000, rows), "1998-01-01")
            began = [date.replace(day=min(date.day, 28)) for date in began]
            ended = [
                date.replace(year=rng.integers(2021, 2025)) + pd.Timedelta(days=int(off))
                for date, off in zip(began, np.resize([0, -1, 100, 1, -45, -20], rows), strict=True)
            ]
            table = pd.DataFrame({"name": some_of(rng, PEOPLE, rows), start: began, end: ended})
            yield shuffled(rng, table)

    def stress(rng, start, end):
        began = days([0, 0, 0, 0, 0, 0], f"2020-01-{rng.integers(2, 29):02}")
        ended = began + pd.to_timedelta([0, 30, 31, 365, 366, 1461], unit="D")
        yield pd.DataFrame({"name": PEOPLE[:6], start: began, end: ended})

    def reference(df, start, end, column, unit):
        first = df[start].dt
        last = df[end].dt
        months = 12 * (last.year - first.year) + last.month - first.month - (last.day < first.day)
        result = df.copy()
        result[column] = months // 12 if unit == "years" else months
        return result

    def also_date_by_date(df, start, end, column, unit):
        counts = []
        for a, b in df[[start, end]].itertuples(index=False):
            if unit == "years":
                counts.append(b.year - a.year - ((b.month, b.day) < (a.month, a.day)))
            else:
                counts.append((b.to_period("M") - a.to_period("M")).n - (b.day < a.day))
        return df.assign(**{column: counts})

    def mistake_divides_the_days(df, start, end, column, unit):
        length = 365.25 if unit == "years" else 30.44
        return df.assign(**{column: (df[end] - df[start]).dt.days // length})

    def mistake_ignores_leap_days(df, start, end, column, unit):
        length = 365 if unit == "years" else 30
        return df.assign(**{column: (df[end] - df[start]).dt.days // length})


@task(category="dates", difficulty=3, ignore=ANY_ARRANGEMENT)
class GrowthWhenMonthsAreMissing:
    knobs = {
        "lag": [12, 1, 3, 6],
        "change": ["percent", "difference", "earlier"],
        "value": ["sales", "visitors"],
    }
    names = {"monthly": ["df", "figures"]}

    def ask(lag, change, value):
        then = {12: "the same month a year earlier", 1: "the calendar month before"}.get(
            lag, f"the month {lag} months earlier"
        )
        added = {
            "percent": f"`growth`, the change in `{value}` since {then} in percent (unrounded)",
            "difference": f"`change`, the `{value}` minus those of {then}",
            "earlier": f"`earlier`, the `{value}` of {then}",
        }[change]
        return [
            f"""`monthly` has at most one row per `shop` and `month` (dated the 1st), but shops skip
            months when they are closed. Add a column {added}, for the same shop. If the shop has no
            row for that month, it should be NaN. Add no rows.""",
            f"""For each row of `monthly` I'd like one more column: {added}, comparing each `shop`
            with itself. Careful, the series have holes, and I want NaN whenever that exact `month`
            isn't there. Return the same rows with the new column.""",
        ]

    def example(lag, value):
        months = np.datetime64("2023-02") + np.array([0, lag, 2 * lag + 1, lag, 2 * lag])
        monthly = pd.DataFrame(
            {
                "shop": ["Bath", "Bath", "Bath", "York", "York"],
                "month": months.astype("datetime64[us]"),
                value: [200, 250, 240, 400, 360],
            }
        )
        return monthly

    def cases(rng, lag, value):
        spans = [(2, 3, 4), (3, 2, 4), (2, 6, 8), (3, 8, 12), (2, 20, 26), (2, 20, 26)]
        for shops, known, span in spans:
            step = lag if span < 12 else 1
            offsets = np.concatenate([np.sort(some_of(rng, span, known)) for _ in range(shops)])
            if span == 4:  # So few rows need not have both a hole and a match by chance.
                offsets[:known] = [0, 1, 3][:known]
            months = np.datetime64("2021-01") + rng.integers(12) + offsets * step
            yield pd.DataFrame(
                {
                    "shop": np.repeat(np.sort(some_of(rng, TOWNS, shops)), known),
                    "month": months.astype("datetime64[us]"),
                    value: rng.integers(10, 60, len(months)) * 10,
                }
            )

    def reference(monthly, lag, change, value):
        moved = monthly.rename(columns={value: "earlier"})
        moved["month"] += pd.DateOffset(years=1) if lag == 12 else pd.DateOffset(months=lag)
        result = monthly.merge(moved, on=["shop", "month"], how="left")
        if change == "percent":
            result["growth"] = (result[value] / result.pop("earlier") - 1) * 100
        elif change == "difference":
            result["change"] = result[value] - result.pop("earlier")
        return result

    def also_by_looking_up_periods(monthly, lag, change, value):
        periods = monthly["month"].dt.to_period("M")
        known = monthly.set_index(["shop", periods])[value]
        earlier = known.reindex([monthly["shop"], periods - lag]).to_numpy()
        return {
            "percent": monthly.assign(growth=100 * (monthly[value] - earlier) / earlier),
            "difference": monthly.assign(change=monthly[value] - earlier),
            "earlier": monthly.assign(earlier=earlier),
        }[change]

    def mistake_counts_rows_as_months(monthly, lag, change, value):
        earlier = monthly.groupby("shop")[value].shift(lag)
        return {
            "percent": monthly.assign(growth=100 * (monthly[value] - earlier) / earlier),
            "difference": monthly.assign(change=monthly[value] - earlier),
            "earlier": monthly.assign(earlier=earlier),
        }[change]
