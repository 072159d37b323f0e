"""Dropping rows that repeat a URL, or that follow another too closely in time."""

import numpy as np
import pandas as pd

from arraygym.suites.ds1000.audit import audit

OLD_INDEX = "the checker demands the old index, which is not asked for"
TEXT_DATES = (
    "the checker demands the old index, and rejects dates that are left parsed, as the asker's "
    "own code has them"
)


def flagged_urls(rng, flag):
    """In the first two, every pair of flags occurs for a URL, with other URLs in between."""
    sites = [f"{letter}.com" for letter in "ABCDEFG"]
    flags = ["Yes", "Yes", "No", "No", "Yes", "No", "Yes", "No"]
    for more in [[], ["No"] * 4]:
        urls = np.tile(rng.permutation(sites)[:4], 3)[: 8 + len(more)]
        yield pd.DataFrame({"url": urls, flag: flags + more})
    yield pd.DataFrame({"url": urls, flag: flags + ["Yes"] * 4})
    for rows, choices in [(5, ["Yes"]), (6, ["No"]), (3, flags), (7, flags), (9, flags)]:
        yield pd.DataFrame({"url": rng.choice(sites[:3], rows), flag: rng.choice(choices, rows)})
    yield pd.DataFrame({"url": rng.permutation(sites)[:4], flag: flags[:4]})


def dated_closes(rng, unit, limits):
    """Rows lie a day inside and a day outside the limit from the last kept row, and never on it."""
    for case, limit in enumerate(limits):
        span, kept, days = limit * unit, int(rng.integers(2000)), []
        for followers in np.roll([0, 1, 2, 1], case)[: 3 + case % 2]:
            days += [kept, *[kept + span // 2, kept + span - 1][2 - followers :]]
            kept += span + (1 if case < 4 else int(rng.integers(2, 2 * span)))
        dates = (pd.Timestamp("2005-01-01") + pd.to_timedelta(days, unit="D")).strftime("%m/%d/%y")
        closes = rng.uniform(100, 200, len(days)).round(2)
        yield pd.DataFrame({"ID": range(1, len(days) + 1), "date": dates, "close": closes}), limit


def spaced_rows(df, days):
    dates, kept = pd.to_datetime(df["date"]), []
    while len(dates):
        kept.append(dates.index[0])
        dates = dates[dates > dates.iloc[0] + pd.Timedelta(days=days)]
    return df.loc[kept]


@audit(7, ignore=["index"], reason=OLD_INDEX)
class FirstUnlessKept:
    """URLs in any order, each row with its own flag 'Yes' or 'No'."""

    def cases(rng):
        yield from flagged_urls(rng, "keep_if_dup")

    def also_by_numbering_the_repeats(df):
        return df[df.groupby("url").cumcount().eq(0) | df["keep_if_dup"].eq("Yes")]

    def mistake_seeks_repeats_among_equal_flags(df):
        return df[~df.duplicated() | df["keep_if_dup"].eq("Yes")]


@audit(8, ignore=["index"], reason=OLD_INDEX)
class FirstUnlessNotDropped:
    """URLs in any order, each row with its own flag 'Yes' or 'No'."""

    def cases(rng):
        yield from flagged_urls(rng, "drop_if_dup")

    def also_by_numbering_the_repeats(df):
        return df[df.groupby("url").cumcount().eq(0) | df["drop_if_dup"].eq("No")]

    def mistake_seeks_repeats_among_equal_flags(df):
        return df[~df.duplicated() | df["drop_if_dup"].eq("No")]


@audit(9, ignore=["index"], reason=OLD_INDEX)
class LastUnlessKept:
    """URLs in any order, each row with its own flag 'Yes' or 'No'."""

    def cases(rng):
        yield from flagged_urls(rng, "keep_if_dup")

    def also_by_numbering_the_repeats(df):
        return df[df.groupby("url").cumcount(ascending=False).eq(0) | df["keep_if_dup"].eq("Yes")]

    def mistake_seeks_repeats_among_equal_flags(df):
        return df[~df.duplicated(keep="last") | df["keep_if_dup"].eq("Yes")]


@audit(73, ignore=["index"], reason=TEXT_DATES)
class DaysApart:
    """Rising dates as text, none of which lies exactly `X` days after a kept one."""

    def cases(rng):
        yield from dated_closes(rng, 1, [365, 50, 4, 120, 10, 30, 200, 75])

    def also_by_skipping_ahead(df, X):
        return spaced_rows(df, X)

    def sound_with_parsed_dates(df, X):
        return spaced_rows(df, X).astype({"date": "datetime64[ns]"})

    def mistake_measures_from_the_row_before(df, X):
        return df[~(pd.to_datetime(df["date"]).diff().dt.days <= X)]


@audit(74, ignore=["index"], reason=TEXT_DATES)
class WeeksApart:
    """Rising dates as text, none of which lies exactly `X` weeks after a kept one."""

    def cases(rng):
        yield from dated_closes(rng, 7, [52, 7, 1, 17, 2, 4, 30, 10])

    def also_by_skipping_ahead(df, X):
        return spaced_rows(df, 7 * X)

    def sound_with_parsed_dates(df, X):
        return spaced_rows(df, 7 * X).astype({"date": "datetime64[ns]"})

    def mistake_measures_from_the_row_before(df, X):
        return df[~(pd.to_datetime(df["date"]).diff().dt.days <= 7 * X)]


@audit(75, ignore=["index"], reason=OLD_INDEX)
class WeeksApartAndFormatted:
    """Rising dates as text, none of which lies exactly `X` weeks after a kept one."""

    def cases(rng):
        yield from dated_closes(rng, 7, [52, 7, 1, 17, 2, 4, 30, 10])

    def also_by_skipping_ahead(df, X):
        kept = spaced_rows(df, 7 * X)
        return kept.assign(date=[f"{pd.Timestamp(day):%d-%b-%Y}" for day in kept["date"]])
