"""Dates that label or order the rows: extremes, bins, ranks, and days to remove."""

import numpy as np
import pandas as pd

from arraygym.suites.ds1000.audit import audit

AS_TEXT_OR_DATE = "Each date may be text or a timestamp."
OLD_MINUTES = "the reference writes minutes as T, which pandas 3 no longer reads"
KEPT_AS_TEXT = "the checker demands that TIME is converted, which the question does not"


def repeated_days(rng):
    """An odd number of rows and of distinct days, of which one is the most frequent."""
    counts = [[1, 1, 3], [5, 1, 1], [1, 3, 1], [3, 1, 1, 1, 1], [1, 2, 1, 2, 5], [2, 4, 1, 1, 3]]
    for repeats in [*counts, rng.permutation([1, 2, 2, 1, 3]), rng.permutation([2, 3, 4])]:
        steps = pd.to_timedelta(rng.integers(1, 150, len(repeats)).cumsum(), unit="D")
        days = (pd.Timestamp("2013-10-01") + steps).strftime("%Y-%m-%d").repeat(repeats)
        values = rng.integers(1, 9000, len(days)) / 4
        yield pd.DataFrame({"value": values}, index=days[rng.permutation(len(days))])


@audit(215, reason="the checker rejects the right dates as timestamps", note=AS_TEXT_OR_DATE)
class LastAndFirstDay:
    """An index of ISO dates as text, in any order and with repeats."""

    def cases(rng):
        yield from repeated_days(rng)

    def probe(result):
        return [pd.Timestamp(day) for day in result]

    def also_by_sorting(df):
        min_result, *_, max_result = sorted(df.index)
        return max_result, min_result


@audit(
    216,
    reason="the reference gives another median than the question names, the published inputs have "
    "three modes, and the checker rejects timestamps",
    note=AS_TEXT_OR_DATE,
)
class CommonestAndMiddleDay:
    """ISO dates as text in any order, with one mode. Rows and distinct dates are odd in number."""

    def published(test_input):
        return pd.concat([test_input, test_input.iloc[[2]]])

    def cases(rng):
        yield from repeated_days(rng)

    def probe(result):
        return [pd.Timestamp(day) for day in result]

    def reference(df):
        days = sorted(set(df.index))
        mode_result, median_result = df.index.value_counts().idxmax(), days[len(days) // 2]
        return mode_result, median_result

    def also_as_timestamps(df):
        days = pd.Series(pd.to_datetime(df.index))
        mode_result, median_result = days.mode().item(), days.drop_duplicates().median()
        return mode_result, median_result

    def sound_median_of_all_rows(df):
        days = pd.Series(pd.to_datetime(df.index))
        mode_result, median_result = days.mode().item(), days.median()
        return mode_result, median_result


def readings(rng):
    """Some lie on the edge of a bin, some bins are empty, and one case passes midnight."""
    for i, rows in enumerate([3, 4, 6, 7, 8, 9, 10, 12]):
        start = pd.Timestamp("2015-04-24") + pd.Timedelta(minutes=1437 if i == 5 else 61 * i + 300)
        steps = rng.choice([20, 30, 60, 60], rows)
        steps[2] += 420 * (i % 4 > 0)
        times = start + pd.to_timedelta(steps.cumsum() - steps[0] * (i % 2), unit="s")
        values = rng.normal(0.02, 0.5, rows).round(6)
        if i == 3:  # A bin that is not empty, and whose value is 0.
            times = times.insert(0, start - pd.Timedelta("9min"))
            values = np.append(0, values)
        yield pd.DataFrame({"Time": times, "Value": values})


@audit(257, reason=OLD_MINUTES)
class MeanOfTwoMinutes:
    """Distinct rising times with pauses, and floats. As shown, an empty bin has no row."""

    def cases(rng):
        yield from readings(rng)

    def reference(df):
        return df.resample("2min", on="Time")["Value"].mean().dropna().reset_index()

    def also_by_flooring(df):
        return df.groupby(df["Time"].dt.floor("2min"))["Value"].mean().reset_index()


@audit(258, reason=OLD_MINUTES)
class SumOfThreeMinutes:
    """Distinct rising times with pauses, and floats. As shown, an empty bin has the sum 0."""

    def cases(rng):
        yield from readings(rng)

    def reference(df):
        return df.resample("3min", on="Time")["Value"].sum().reset_index()

    def also_by_flooring(df):
        sums = df.groupby(df["Time"].dt.floor("3min"))["Value"].sum()
        return sums.asfreq("3min", fill_value=0).reset_index()


def times_by_id(rng):
    """Over several years or within a day, and unsorted."""
    for i, sizes in enumerate([[4], [1, 1, 1], [3, 3], [2, 4, 1], *rng.integers(2, 5, (4, 3))]):
        ids = np.repeat(["01", "02", "10"][: len(sizes)], sizes)
        seconds = rng.choice(40_000 if i % 3 == 2 else 10**8, len(ids), replace=False)
        times = pd.Timestamp("2017-03-01") + pd.to_timedelta(seconds, unit="s")
        ids = rng.permutation(ids) if i % 2 else ids
        yield pd.DataFrame({"ID": ids.tolist(), "TIME": list(map(str, times))})


def place_by_time(df, ascending):
    """ISO text sorts as its times do."""
    return df.sort_values("TIME", ascending=ascending).groupby("ID").cumcount() + 1


@audit(259, reason=KEPT_AS_TEXT)
class EarliestFirst:
    """Ids and distinct ISO times as text, both in any order."""

    def cases(rng):
        yield from times_by_id(rng)

    def also_by_counting(df):
        return df.assign(RANK=place_by_time(df, True), TIME=pd.to_datetime(df["TIME"]))

    def sound_times_stay_text(df):
        return df.assign(RANK=place_by_time(df, True))


@audit(260, reason=KEPT_AS_TEXT)
class LatestFirst:
    """Ids and distinct ISO times as text, both in any order."""

    def cases(rng):
        yield from times_by_id(rng)

    def also_by_counting(df):
        return df.assign(RANK=place_by_time(df, False), TIME=pd.to_datetime(df["TIME"]))

    def sound_times_stay_text(df):
        return df.assign(RANK=place_by_time(df, False))


@audit(261, reason="the reference ranks the formatted text, which starts with the day of the month")
class LatestFirstFormatted:
    """Ids and distinct ISO times as text, both in any order."""

    def cases(rng):
        yield from times_by_id(rng)

    def reference(df):
        times = pd.to_datetime(df["TIME"])
        ranks = times.groupby(df["ID"]).rank(ascending=False)
        return df.assign(TIME=times.dt.strftime("%d-%b-%Y %a %H:%M:%S"), RANK=ranks)

    def also_by_counting(df):
        texts = [f"{pd.Timestamp(time):%d-%b-%Y %a %H:%M:%S}" for time in df["TIME"]]
        return df.assign(TIME=texts, RANK=place_by_time(df, False))

    def mistake_ranks_the_text(df):
        df["TIME"] = pd.to_datetime(df["TIME"]).dt.strftime("%d-%b-%Y %a %H:%M:%S")
        return df.assign(RANK=df.groupby("ID")["TIME"].rank(ascending=False))


@audit(268, reason="the checker demands a Series without a name, which the question does not")
class ValuesByDate:
    """Distinct dates in any order, each with an integer or a float."""

    def cases(rng):
        for i, rows in enumerate([1, 3, 4, 5, 6, 8, 9, 12]):
            days = pd.to_timedelta(rng.choice(900, rows, replace=False), unit="D")
            values = rng.normal(size=rows) if i % 3 == 2 else rng.integers(-5, 20, rows)
            yield pd.DataFrame({"Date": pd.Timestamp("2015-06-01") + days, "Value": values})

    def also_by_setting_the_index(df):
        return df.set_index("Date")["Value"]


def minute_bars(rng):
    """Both days have rows. Others lie just beside them, or on the same days of another month."""
    edges = ["2020-02-16 23:59", "2020-02-17 00:00", "2020-02-18 23:59", "2020-02-19 00:00"]
    prices = ["Open", "High", "Low", "Last", "OHLC Avg", "HLC Avg", "HL Avg"]
    counts = ["Volume", "# of Trades", "Delta", "HiLodiff", "OCdiff", "div_Bar_Delta"]
    for i in range(8):
        days = ["2020-02-17", "2020-02-18", "2020-01-17", "2020-03-18", "2020-03-18"]
        days += rng.choice(["2020-02-17", "2020-02-18", "2019-12-05", "2020-02-20"], i % 4).tolist()
        minutes = pd.to_timedelta(rng.choice(np.arange(1, 1439), len(days), replace=False), "min")
        times = (pd.to_datetime(days) + minutes).append(pd.to_datetime(edges[: 4 * (i % 2)]))
        columns = {name: rng.integers(11_000, 12_000, len(times)) / 4 for name in prices}
        columns |= {name: rng.integers(1, 900, len(times)) for name in counts}
        df = pd.DataFrame(columns, index=times.sort_values().rename("Date"))
        yield df[[*prices[:4], *counts[:2], *prices[4:], *counts[2:]]]


def other_days(df):
    return df[(df.index < "2020-02-17") | (df.index >= "2020-02-19")]


@audit(278)
class WithoutTwoDays:
    """An index of rising minutes within one year, at any time of day, with rows on both days."""

    def cases(rng):
        yield from minute_bars(rng)

    def also_by_comparing(df):
        return other_days(df)


@audit(279, reason="the question calls Date a column, and the checker demands it as the index")
class WithoutTwoDaysFormatted:
    """An index of rising minutes within one year, at any time of day, with rows on both days."""

    def cases(rng):
        yield from minute_bars(rng)

    def also_by_comparing(df):
        return other_days(df).rename(index=lambda time: f"{time:%d-%b-%Y} {time.day_name()}")

    def sound_date_as_a_column(df):
        kept = other_days(df).reset_index()
        return kept.assign(Date=kept["Date"].dt.strftime("%d-%b-%Y %A"))
