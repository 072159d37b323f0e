"""How many rows share a day, a month or a year, and how many values of a kind a day has."""

from datetime import datetime

import numpy as np
import pandas as pd

from arraygym.suites.ds1000.audit import audit

from .interleaved_keys import interleaved_keys


def dated_values(rng):
    """Dates that differ from one date only in the day, only in the month and only in the year."""
    for case in range(8):
        day, month, year = rng.integers(1, 13), 3 * rng.integers(4) + 1, rng.integers(15, 22)
        dates = [(year, month, day)] * 3
        dates += [(year, month, day + 14), (year, month + 1, day), (year + 1, month, day)]
        dates += [(year, rng.integers(1, 13), rng.integers(1, 29)) for _ in range(case % 4)]
        values = ["A", "A", "B", *rng.choice(list("ABC"), len(dates) - 3).tolist()]
        rows = sorted(zip(dates, values, strict=True))
        rows = [rows[i] for i in rng.permutation(len(rows))] if case % 2 else rows
        texts = [(f"{d}/{m}/{y}", value) for (y, m, d), value in rows]
        yield pd.DataFrame(texts, columns=["Date", "Val"])


def frequencies(keys):
    return keys.map(keys.value_counts())


def counted_by_period(df):
    df["Date"] = [datetime.strptime(text, "%d/%m/%y") for text in df["Date"]]
    for name, period in [("Count_d", "%Y%m%d"), ("Count_m", "%Y%m"), ("Count_y", "%Y")]:
        df[name] = frequencies(df["Date"].dt.strftime(period))
    return df


def daily_numbers(rng):
    for sizes in [[4], [2, 2], [3, 1], [3, 4], [2, 3, 2], [5, 4], [1, 4, 3], [3, 3, 3]]:
        days = [f"{day}.07.2018" for day in np.sort(rng.choice(19, len(sizes), replace=False)) + 10]
        rows = sum(sizes)
        columns = {
            name: rng.permutation([0, -3, *rng.choice([0, 0, 1, 2, -4, 5, 7, 12], rows - 2)])
            for name in "BC"
        }
        yield pd.DataFrame({"Date": interleaved_keys(rng, days, sizes), **columns})


@audit(185)
class PerDayMonthAndYear:
    """Dates as day/month/year, in any order and over several years, each with a letter."""

    def cases(rng):
        yield from dated_values(rng)

    def also_by_value_counts(df):
        return counted_by_period(df)


@audit(186)
class AndPerValue:
    """Dates as day/month/year, in any order and over several years, each with a letter."""

    def cases(rng):
        yield from dated_values(rng)

    def also_by_value_counts(df):
        per_value = frequencies(df["Date"] + df["Val"])
        return counted_by_period(df).assign(Count_Val=per_value)


@audit(187)
class AndPerWeekday:
    """Dates as day/month/year, in any order and over several years, each with a letter."""

    def cases(rng):
        yield from dated_values(rng)

    def also_by_value_counts(df):
        per_value = frequencies(df["Date"] + df["Val"])
        df = counted_by_period(df)
        return df.assign(Count_w=frequencies(df["Date"].dt.day_name()), Count_Val=per_value)


@audit(188)
class ZerosAndOthers:
    """Days of one month as text, whose rows may be mixed, and whole numbers of either sign."""

    def cases(rng):
        yield from daily_numbers(rng)

    def also_by_summing_a_mask(df):
        zeros = df.set_index("Date") == 0
        result1 = zeros.groupby("Date").sum()
        result2 = (~zeros).groupby("Date").sum()
        return result1, result2


@audit(189)
class EvenAndOdd:
    """Days of one month as text, whose rows may be mixed, and whole numbers of either sign."""

    def cases(rng):
        yield from daily_numbers(rng)

    def also_by_summing_remainders(df):
        odd = df.set_index("Date") % 2
        result1 = (1 - odd).groupby("Date").sum()
        result2 = odd.groupby("Date").sum()
        return result1, result2

    def mistake_counts_ones(df):
        values = df.set_index("Date")
        result1 = (values % 2 == 0).groupby("Date").sum()
        result2 = (values == 1).groupby("Date").sum()
        return result1, result2
