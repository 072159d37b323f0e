"""Dates that a dict has for some of a table's members."""

from datetime import datetime

import numpy as np
import pandas as pd

from arraygym.suites.ds1000.audit import audit

NO_NAN = "the reference uses np.NAN, which NumPy 2 removed"


def members_and_dates(rng):
    """Members repeat, and either side has names that the other lacks. Months come first."""
    for known, unknown in [(2, 1), (3, 0), (1, 3), (2, 2), (4, 1), (3, 2), (1, 1), (3, 3)]:
        names = rng.permutation(["abc", "abcd", "def", "jkl", "mno", "pq", "rst", "xyz"]).tolist()
        dates = {
            name: f"{rng.integers(1, 13)}/{rng.integers(1, 29)}/{rng.integers(1990, 2025)}"
            for name in names[: known + 1]
        }
        members = rng.permutation([names[0], *names[:known], *names[::-1][:unknown]])
        groups = rng.choice(["A", "B"], len(members))
        yield dates, pd.DataFrame({"Member": members, "Group": groups, "Date": np.nan})


@audit(181, 183, reason=NO_NAN)
class GapsForTheOthers:
    """A dict of dates as text, and members that it need not have. No row has a date yet."""

    def cases(rng):
        yield from members_and_dates(rng)

    def reference(dict, df):
        return df.assign(Date=df["Member"].map(dict))

    def also_member_by_member(dict, df):
        return df.assign(Date=[dict.get(member) for member in df["Member"]])


@audit(182, reason=NO_NAN)
class ADefaultForTheOthers:
    """A dict of dates as text, and members that it need not have. No row has a date yet."""

    def cases(rng):
        yield from members_and_dates(rng)

    def reference(dict, df):
        return df.assign(Date=df["Member"].map(dict).fillna("17/8/1926"))

    def also_member_by_member(dict, df):
        return df.assign(Date=[dict.get(member, "17/8/1926") for member in df["Member"]])


@audit(184, reason=NO_NAN)
class WithTheMonthInLetters:
    """A dict of dates as month/day/year, and members that it need not have. No row has a date."""

    def cases(rng):
        yield from members_and_dates(rng)

    def reference(dict, df):
        dates = pd.to_datetime(df["Member"].map(dict), format="%m/%d/%Y")
        return df.assign(Date=dates.dt.strftime("%d-%b-%Y").fillna("17-Aug-1926"))

    def also_member_by_member(dict, df):
        texts = [dict.get(member, "8/17/1926") for member in df["Member"]]
        return df.assign(Date=[f"{datetime.strptime(text, '%m/%d/%Y'):%d-%b-%Y}" for text in texts])
