"""Turning columns of dates or years into rows."""

import numpy as np
import pandas as pd

from arraygym.suites.ds1000.audit import audit

RENUMBERED = "the checker demands a new index, which is not asked for"
YEARS_AS_TEXT = "the checker demands the years as text"


def users_by_date(rng, dates_of):
    for case, rows in enumerate([3, 2, 4, 5, 3, 6, 4, 7]):
        dates = dates_of(case)
        df = pd.DataFrame(rng.integers(-4, 9, (rows, len(dates))) * 50, columns=dates)
        df.insert(0, "user", [f"u{n}" for n in np.sort(rng.choice(9, rows, replace=False)) + 1])
        yield df.assign(someBool=rng.permutation(np.resize([True, False], rows)))


def users_by_any_dates(rng):
    """The labels are in order as text, and as dates whether the day or the month is first."""
    return users_by_date(
        rng, lambda case: [f"{n + 1:02}/{12 - case:02}/{15 + case}" for n in range(2 + case % 3)]
    )


def countries_by_year(rng):
    for case, (count, variables, years) in enumerate(
        [(1, 2, 3), (2, 2, 2), (2, 3, 4), (3, 2, 6), (3, 3, 2), (2, 4, 3), (4, 2, 3), (2, 2, 7)]
    ):
        countries = np.sort(rng.permutation(["Argentina", "Brazil", "Chile", "Peru"])[:count])
        names = [f"var{n + 1}" for n in range(variables)]
        df = pd.DataFrame({"Country": countries.repeat(variables), "Variable": names * count})
        if case % 2:
            df = df.sort_values(["Variable", "Country"], ignore_index=True)
        start = int(rng.integers(1995, 2010))
        labels = [str(year) for year in range(start, start + years)]
        yield df.join(pd.DataFrame(rng.integers(0, 40, (len(df), years)), columns=labels))


def by_country_and_year(df):
    long = df.melt(["Country", "Variable"], var_name="year")
    return long.pivot(index=["Country", "year"], columns="Variable", values="value").reset_index()


def latest_year_first(df):
    return df.sort_values(["Country", "year"], ascending=[True, False], ignore_index=True)


@audit(65, ignore=["index"], reason=RENUMBERED)
class DatesAsRows:
    """Distinct users in sorted order, two or more columns of rising dates, and a flag."""

    def cases(rng):
        yield from users_by_any_dates(rng)

    def also_by_melting(df):
        long = df.melt(["user", "someBool"], var_name="date").sort_values(["user", "date"])
        return long[["user", "date", "value", "someBool"]]


@audit(66)
class OthersAsRows:
    """Distinct users in sorted order, in the question's four columns."""

    def cases(rng):
        yield from users_by_date(rng, lambda case: ["01/12/15", "02/12/15"])

    def also_by_melting(df):
        long = df.melt(["user", "01/12/15"], var_name="others")
        return long.sort_values(["user", "others"], ignore_index=True)


@audit(67, ignore=["index"], reason=f"on pandas 3 the reference keeps the gaps, and {RENUMBERED}")
class KnownDatesAsRows:
    """Distinct users in sorted order, columns of rising dates with gaps and zeros, and a flag."""

    def cases(rng):
        for df in users_by_any_dates(rng):
            dates = df.columns[1:-1]
            df.loc[0, dates[0]] = 0
            gaps = rng.random(df[dates].shape) < 0.3
            gaps[0, 0] = False
            gaps[1] |= len(df) == 4
            yield df.assign(**df[dates].mask(gaps))

    def reference(df):
        long = df.melt(["user", "someBool"], var_name="date").sort_values(["user", "date"])
        return long[["user", "date", "value", "someBool"]].dropna()

    def also_cell_by_cell(df):
        rows = [
            (row["user"], date, value, row["someBool"])
            for _, row in df.iterrows()
            for date, value in row.iloc[1:-1].dropna().items()
        ]
        return pd.DataFrame(rows, columns=["user", "date", "value", "someBool"])


@audit(95, reason=YEARS_AS_TEXT)
class YearsAsRows:
    """Sorted countries, each with the same two or more variables, and columns of rising years."""

    def cases(rng):
        yield from countries_by_year(rng)

    def also_by_pivoting(df):
        return by_country_and_year(df)

    def sound_with_years_as_numbers(df):
        return by_country_and_year(df).astype({"year": int})


@audit(96, reason=YEARS_AS_TEXT)
class YearsAsRowsDescending:
    """Sorted countries, each with the same two or more variables, and columns of rising years."""

    def cases(rng):
        yield from countries_by_year(rng)

    def also_by_pivoting(df):
        return latest_year_first(by_country_and_year(df))

    def sound_with_years_as_numbers(df):
        return latest_year_first(by_country_and_year(df)).astype({"year": int})
