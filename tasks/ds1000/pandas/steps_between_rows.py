"""How a price or a time differs from that of the neighbouring row."""

import numpy as np
import pandas as pd

from arraygym.suites.ds1000.audit import audit

STRAY_SPACE = "the reference fails from pandas 2 on, since one of the times starts with a space"


def closing_prices(rng, flat):
    """Steps of all sizes from a cent on. With `flat`, a price may also stay."""
    sizes = [-20, -1, 1, 15, *([0] if flat else [])]
    runs = [[1, -1, 1], [-5, -1, -9], [3, 1], sizes, sizes[::-1]]
    runs += [rng.permutation(sizes * 2) / 100, rng.choice(sizes, 6), rng.choice(sizes, 8) / 4]
    for steps in runs:
        start = pd.Timestamp("1999-12-20") + pd.Timedelta(days=rng.integers(0, 4000))
        days = start + pd.to_timedelta(rng.integers(1, 12, len(steps) + 1).cumsum(), unit="D")
        prices = (rng.integers(900, 1600) + np.cumsum([0, *steps])).round(2)
        yield pd.DataFrame({"DateTime": days.strftime("%Y-%m-%d"), "Close": prices})


@audit(
    206,
    reason="the checker accepts True and False, which the asker wants to be rid of",
    note="The result keeps the index and the columns of `df`, and adds the shown column last.",
)
class RiseOrFall:
    """Rising dates as text, and prices of which no two neighbours are equal."""

    def cases(rng):
        yield from closing_prices(rng, flat=False)

    def probe(result):
        booleans = any(isinstance(label, bool | np.bool_) for label in result["label"])
        return {"table": result, "has booleans": booleans}

    def also_by_shifting(df):
        return df.assign(label=np.where(df["Close"] < df["Close"].shift(), 0, 1))

    def mistake_leaves_booleans(df):
        return df.assign(label=~(df["Close"].diff() < 0))


@audit(207)
class SignOfLastStep:
    """Rising dates as text, and prices that rise, stay or fall."""

    def cases(rng):
        yield from closing_prices(rng, flat=True)

    def also_with_sign(df):
        return df.assign(label=np.sign(df["Close"].diff()).fillna(1))


@audit(208, note="As in the shown result, it is the last row whose label is always 1.")
class SignAgainstNextRow:
    """Rising dates, and prices that rise, stay or fall."""

    def cases(rng):
        for df in closing_prices(rng, flat=True):
            yield df.assign(DateTime=pd.to_datetime(df["DateTime"]))

    def also_with_sign(df):
        label = np.sign(df["Close"].diff(-1)).fillna(1)
        return df.assign(DateTime=df["DateTime"].dt.strftime("%d-%b-%Y"), label=label)


def timetables(rng):
    """Some journeys take more than a day."""
    for stops in [[3], [2, 2], [1, 3], [4, 1, 2], [2, 5], [3, 3, 3], [2, 1], [4, 4]]:
        rows = []
        for letter, count in zip(rng.permutation(list("ABCDE")), stops, strict=False):
            seconds = rng.integers(0, 2 * 10**7) + rng.integers(60, 170_000, 2 * count).cumsum()
            times = pd.Timestamp("2016-01-01") + pd.to_timedelta(seconds, unit="s")
            texts = ["0", *map(str, times[1:])]
            rows += [(f"Train {letter}", *texts[2 * n : 2 * n + 2]) for n in range(count)]
        yield pd.DataFrame(rows, columns=["id", "arrival_time", "departure_time"])


def with_durations(df):
    arrival = pd.to_datetime(df["arrival_time"].str.strip().mask(df["arrival_time"] == "0"))
    df = df.assign(arrival_time=arrival, departure_time=pd.to_datetime(df["departure_time"]))
    return df.assign(Duration=arrival - df.groupby("id")["departure_time"].shift())


def journeys(df):
    rows, left = [], pd.NaT
    for train, arrival, departure in df.to_numpy():
        arrived = pd.NaT if arrival == "0" else pd.Timestamp(arrival)
        rows.append((train, arrived, pd.Timestamp(departure), arrived - left))
        left = pd.Timestamp(departure)
    return pd.DataFrame(rows, columns=[*df.columns, "Duration"])


@audit(209, reason=STRAY_SPACE)
class TimeUnderWay:
    """The stops of each train together and in order, as text. Its first arrival is "0"."""

    def cases(rng):
        yield from timetables(rng)

    def reference(df):
        return with_durations(df)

    def also_row_by_row(df):
        return journeys(df)


@audit(210, reason=STRAY_SPACE)
class SecondsUnderWay:
    """The stops of each train together and in order, as text. Its first arrival is "0"."""

    def cases(rng):
        yield from timetables(rng)

    def reference(df):
        df = with_durations(df)
        return df.assign(Duration=df["Duration"].dt.total_seconds())

    def also_row_by_row(df):
        df = journeys(df)
        return df.assign(Duration=df["Duration"] / pd.Timedelta("1s"))

    def mistake_drops_the_days(df):
        df = with_durations(df)
        return df.assign(Duration=df["Duration"].dt.seconds)


@audit(211, reason=STRAY_SPACE)
class SecondsUnderWayFormatted:
    """The stops of each train together and in order, as text. Its first arrival is "0"."""

    def cases(rng):
        yield from timetables(rng)

    def reference(df):
        df = with_durations(df)
        for name in ["arrival_time", "departure_time"]:
            df[name] = df[name].dt.strftime("%d-%b-%Y %H:%M:%S")
        return df.assign(Duration=df["Duration"].dt.total_seconds())

    def also_row_by_row(df):
        df = journeys(df)
        times = df.select_dtypes("datetime").apply(lambda t: t.dt.strftime("%d-%b-%Y %H:%M:%S"))
        return df.assign(**times, Duration=df["Duration"] / pd.Timedelta("1s"))
