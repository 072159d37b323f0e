"""Columns that are taken out of text: pairs of key and value, and durations."""

import numpy as np
import pandas as pd

from arraygym.suites.ds1000.audit import audit

DAYS = {"year": 365, "month": 30, "week": 7, "day": 1}
FIELDS = {
    "job": ["cook", "bus driver", "none"],
    "money": ["10000", "25", "none"],
    "wife": ["yes", "none"],
    "group": ["band", "jail"],
    "kids": ["one", "two"],
    "pet": ["cat", "dog"],
}


def durations(rng, form):
    for rows in [3, 4, 4, 5, 6, 7, 8, 10]:
        units = rng.permutation(np.resize(rng.permutation(list(DAYS)), rows))
        numbers = rng.permutation(np.resize([9, 99, 400], rows))
        texts = [
            form.format(number=rng.integers(most // 4, most + 1), space=space, unit=unit)
            for unit, most, space in zip(units, numbers, np.resize([" ", ""], rows), strict=True)
        ]
        yield pd.DataFrame({"duration": texts}, index=range(1, rows + 1))


@audit(
    15,
    ignore=["column_order"],
    patch=[("import yaml\n", "")],
    reason="the reference turns the value 'yes' into True, and the checker demands numbers "
    "where text is as good",
    note="The shown output loses two values by mistake: give 'none' only where a message has "
    "'none', a blank or no such key. Digits may stay text.",
)
class PairsAsColumns:
    """Messages of one or more pairs in any order. A value is words, digits or a blank."""

    def cases(rng):
        for rows in [3, 3, 4, 4, 5, 5, 6, 7]:
            messages = []
            for row in range(rows):
                keys = rng.permutation(list(FIELDS))[: 1 + (row + rows) % 4]
                pairs = [f"{key}: {rng.choice([*FIELDS[key], ' '])}" for key in keys]
                messages.append(f"[{', '.join(pairs)}]")
            yield pd.DataFrame(
                {
                    "name": rng.choice(["matt", "james", "adam", "eve", "zoe"], rows),
                    "status": rng.choice(["active", "inactive"], rows),
                    "number": rng.choice(90_000, rows, replace=False) + 10_000,
                    "message": messages,
                }
            )

    def reference(df):
        pairs = df.pop("message").str.findall(r"(\w+): *([^,\]]*)")
        return df.join(pd.DataFrame(list(map(dict, pairs))).fillna("none").replace("", "none"))

    def also_by_splitting(df):
        rows = []
        for message in df.pop("message"):
            pairs = (pair.split(":") for pair in message[1:-1].split(", "))
            rows.append({key: value.strip() or "none" for key, value in pairs})
        return df.join(pd.DataFrame(rows).fillna("none"))

    def probe(result):
        return result.apply(lambda c: c.map(lambda v: int(v) if str(v).isdigit() else v))


@audit(85, 87, reason="the checker demands the numbers as text")
class NumberThenUnit:
    """A whole number of any length, perhaps a space, and one of the four units in the singular."""

    def cases(rng):
        yield from durations(rng, "{number}{space}{unit}")

    def reference(df):
        df[["number", "time"]] = df["duration"].str.extract(r"(\d+) ?(\w+)")
        return df.assign(number=df["number"].map(int), time_days=df["time"].map(DAYS))

    def also_by_stripping(df):
        df["number"] = df["duration"].str.replace(r"\D", "", regex=True).map(int)
        df["time"] = df["duration"].str.lstrip("0123456789 ")
        return df.assign(time_days=[DAYS[unit] for unit in df["time"]])

    def sound_with_numbers_as_text(df):
        df[["number", "time"]] = df["duration"].str.extract(r"(\d+) ?(\w+)")
        return df.assign(time_days=df["time"].map(DAYS))


MISNAMED = (
    "the reference names the last column otherwise than the question and reads only a number's "
    "last digit, and the checker demands one type for the numbers"
)


@audit(86, reason=MISNAMED)
class UnitThenNumber:
    """One of the four units in the singular, perhaps a space, and a whole number of any length."""

    def cases(rng):
        yield from durations(rng, "{unit}{space}{number}")

    def reference(df):
        df[["time", "number"]] = df["duration"].str.extract(r"([a-z]+) ?(\d+)")
        return df.assign(number=df["number"].map(int), time_day=df["time"].map(DAYS))

    def also_by_stripping(df):
        df["time"] = df["duration"].str.rstrip("0123456789 ")
        df["number"] = df["duration"].str.replace(r"\D", "", regex=True).map(int)
        return df.assign(time_day=[DAYS[unit] for unit in df["time"]])

    def sound_with_numbers_as_text(df):
        df[["time", "number"]] = df["duration"].str.extract(r"([a-z]+) ?(\d+)")
        return df.assign(time_day=df["time"].map(DAYS))


@audit(88, reason=MISNAMED)
class DurationInDays:
    """One of the four units in the singular, perhaps a space, and a whole number of any length."""

    def cases(rng):
        yield from durations(rng, "{unit}{space}{number}")

    def reference(df):
        df[["time", "number"]] = df["duration"].str.extract(r"([a-z]+) ?(\d+)")
        df["number"] = df["number"].map(int)
        return df.assign(time_day=df["time"].map(DAYS) * df["number"])

    def also_by_stripping(df):
        df["time"] = df["duration"].str.rstrip("0123456789 ")
        df["number"] = df["duration"].str.replace(r"\D", "", regex=True).map(int)
        return df.assign(time_day=[DAYS[row.time] * row.number for row in df.itertuples()])

    def sound_with_numbers_as_text(df):
        df[["time", "number"]] = df["duration"].str.extract(r"([a-z]+) ?(\d+)")
        return df.assign(time_day=df["time"].map(DAYS) * df["number"].map(int))
