"""Writing dates as text, and parsing a level of an index that holds them as text."""

import numpy as np
import pandas as pd

from arraygym.suites.ds1000.audit import audit

SORTED_OR_NOT = (
    "the checker rejects sorted rows, which fit the example, and the comparison of tables does not "
    "see the names of the levels, which must stay"
)
NAMES_COUNT = "The names of the index levels count, and so does the order of the columns."


def days_from(start, offsets):
    return pd.Timestamp(start) + pd.to_timedelta(offsets, unit="D")


def scattered_dates(rng):
    for rows in [3, 4, 5, 6, 7, 8, 10, 12]:
        offsets = rng.integers(0, 9000, rows)
        offsets[-1] = offsets[0] if rows > 6 else offsets[-1]
        yield pd.DataFrame({"Date": days_from("1998-01-01", offsets)})
    yield pd.DataFrame({"Date": pd.to_datetime(["2019-12-30", "2021-01-01", "2020-02-29"])})


def dated_levels(rng, names, columns):
    """Several IDs share dates, which are unsorted. The month stands first, as it is shown."""
    for ids, count in [(1, 3), (1, 5), (2, 2), (2, 3), (3, 2), (3, 3), (2, 5), (4, 2)]:
        days = days_from("1993-01-01", rng.choice(1500, count + 1, replace=False))
        texts = [f"{day.month}/{day.day}/{day.year}" for day in days]
        labels = rng.permutation(["abc", "def", "kl", "xyz"])[:ids].tolist()
        pairs = [(label, text) for label in labels for text in rng.permutation(texts).tolist()[1:]]
        index = pd.MultiIndex.from_tuples(pairs, names=names)
        yield pd.DataFrame(rng.integers(0, 120, (len(pairs), 2)), index=index, columns=columns)


@audit(23)
class MonthAndYear:
    """One column of dates in any order, some of which are equal."""

    def cases(rng):
        yield from scattered_dates(rng)

    def also_from_the_parts(df):
        return df.assign(Date=[f"{day.month_name()[:3]}-{day.year}" for day in df["Date"]])


@audit(24)
class DayMonthAndYear:
    """One column of dates in any order, some of which are equal."""

    def cases(rng):
        yield from scattered_dates(rng)

    def also_from_the_parts(df):
        return df.assign(Date=[f"{d.day:02}-{d.month_name()[:3]}-{d.year}" for d in df["Date"]])


@audit(25, ignore=["index"], reason="the checker demands the old index, which is not asked for")
class DatesWithinASpan:
    """Dates in any order, and the first and last day of a span. No date falls on those two."""

    def cases(rng):
        for length in [3, 9, 20, 34, 60, 167, 400, 800]:
            start = days_from("2016-01-01", int(rng.integers(1500)))
            offsets = [-1, 1, length - 1, length + 1, -370, length + 40]
            offsets += rng.integers(1, length, length % 4).tolist()
            span = days_from(start, [0, length]).strftime("%Y-%m-%d").tolist()
            yield pd.DataFrame({"Date": days_from(start, rng.permutation(offsets))}), span

    def also_through_python(df, List):
        first, last = map(pd.Timestamp, List)
        return pd.DataFrame(
            {"Date": [f"{d:%d-%b-%Y %A}" for d in df["Date"] if first <= d <= last]}
        )


@audit(91, ignore=["order"], note=NAMES_COUNT, reason=SORTED_OR_NOT)
class ParsedDateLevel:
    """An index of IDs and of dates as month/day/year, in any order."""

    def cases(rng):
        yield from dated_levels(rng, ["id", "date"], ["x", "y"])

    def also_as_a_column(df):
        flat = df.reset_index("date")
        return flat.set_index(pd.to_datetime(flat.pop("date")), append=True)

    def mistake_leaves_the_dates_in_a_column(df):
        flat = df.reset_index("date")
        return flat.assign(date=pd.to_datetime(flat["date"]))

    def probe(result):
        return {"levels of the index": result.index.nlevels, "table": result.reset_index()}


@audit(92, ignore=["order"], note=NAMES_COUNT, reason=SORTED_OR_NOT)
class ParsedDatetimeLevel:
    """An index of names and of dates as month/day/year, in any order."""

    def cases(rng):
        yield from dated_levels(rng, ["name", "datetime"], ["fee", "credits"])

    def also_as_a_column(df):
        flat = df.reset_index("datetime")
        return flat.set_index(pd.to_datetime(flat.pop("datetime")), append=True)

    def mistake_leaves_the_dates_in_a_column(df):
        flat = df.reset_index("datetime")
        return flat.assign(datetime=pd.to_datetime(flat["datetime"]))

    def probe(result):
        return {"levels of the index": result.index.nlevels, "table": result.reset_index()}


@audit(
    93,
    container="ndarray",
    reason="the reference sorts the dates apart from their rows, and fails where one repeats",
)
class ParsedDatesAsArray:
    """An index of IDs and of dates as month/day/year, in any order."""

    def cases(rng):
        yield from dated_levels(rng, ["id", "date"], ["x", "y"])

    def reference(df):
        flat = df.reset_index("date")
        return flat.assign(date=pd.to_datetime(flat["date"])).to_numpy()

    def also_row_by_row(df):
        return np.array([[pd.Timestamp(day), x, y] for (_, day), x, y in df.itertuples()])


@audit(94, ignore=["order"], note=NAMES_COUNT, reason=SORTED_OR_NOT)
class ParsedAndSwapped:
    """An index of dates as month/day/year and of IDs, in any order."""

    def cases(rng):
        for df in dated_levels(rng, ["id", "date"], ["x", "y"]):
            yield df.swaplevel()

    def also_as_a_column(df):
        flat = df.reset_index("date")
        return flat.set_index(pd.to_datetime(flat.pop("date")), append=True)

    def mistake_leaves_the_dates_in_a_column(df):
        flat = df.reset_index("date")
        return flat.assign(date=pd.to_datetime(flat["date"]))

    def probe(result):
        return {"levels of the index": result.index.nlevels, "table": result.reset_index()}
