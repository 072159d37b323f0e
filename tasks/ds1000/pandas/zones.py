"""Times from which the zone's offset is to be removed."""

import pandas as pd

from arraygym.suites.ds1000.audit import audit

OLD_INDEX = "the checker demands the old index, which is not asked for"
OFFSETS = ["-06:00", "+00:00", "+05:30", "-03:00", "+09:00", "-11:00", "+01:00", "+13:00"]


def zoned_times(rng):
    """Unsorted and over several years, so that their text sorts otherwise. Some are equal."""
    for rows, offset in zip([1, 2, 4, 5, 6, 7, 8, 9], rng.permutation(OFFSETS), strict=True):
        seconds = rng.integers(0, 3 * 365 * 86_400, rows)
        seconds[-1] = seconds[0] if rows > 6 else seconds[-1]
        times = pd.Timestamp("2014-01-01") + pd.to_timedelta(seconds, unit="s")
        yield pd.DataFrame({"datetime": pd.to_datetime([f"{time}{offset}" for time in times])})


@audit(11, 12)
class WithoutOffset:
    """One column of times in whole seconds, all with one offset from UTC, in any order."""

    def cases(rng):
        yield from zoned_times(rng)

    def also_time_by_time(df):
        return df.assign(datetime=[time.tz_localize(None) for time in df["datetime"]])

    def mistake_converts_to_utc(df):
        return df.assign(datetime=df["datetime"].dt.tz_convert("UTC").dt.tz_localize(None))


@audit(13, ignore=["index"], reason=OLD_INDEX)
class SortedAndFormatted:
    """One column of times in whole seconds, all with one offset from UTC, in any order."""

    def cases(rng):
        yield from zoned_times(rng)

    def also_through_python(df):
        local = sorted(time.tz_localize(None) for time in df["datetime"])
        return pd.DataFrame({"datetime": [time.strftime("%d-%b-%Y %H:%M:%S") for time in local]})

    def mistake_sorts_the_text(df):
        text = df["datetime"].dt.tz_localize(None).dt.strftime("%d-%b-%Y %H:%M:%S")
        return text.sort_values().to_frame()


@audit(14, ignore=["index"], reason=OLD_INDEX)
class SortedWithoutOffset:
    """One column of times in whole seconds, all with one offset from UTC, in any order."""

    def cases(rng):
        yield from zoned_times(rng)

    def also_through_python(df):
        return pd.DataFrame({"datetime": sorted(time.tz_localize(None) for time in df["datetime"])})
