"""Code to mend whose faults training never shows."""

import numpy as np
import pandas as pd

from arraygym.suites.authoring import task

from ..records import ANY_ARRANGEMENT, PEOPLE, SIZES, days, evenly, minutes, serials, some_of


@task(category="mending", difficulty=2, ignore=ANY_ARRANGEMENT, validation=True)
class PromotionMissesSomeOrders:
    knobs = {"first": ["2024-03-04", "2024-03-11"], "last": ["2024-03-17", "2024-03-31"]}
    names = {"orders": ["df", "sales"]}

    def ask(first, last):
        return [
            f"""Our promotion ran on every day from {first} to {last}. I want the rows of `orders`
            that were placed during it, but some customers say they were left out. Please fix the
            filter.""",
            f"""This should select all the rows of `orders` placed on the days {first} through
            {last}, both included, with their columns unchanged. The count is lower than the shop's.
            What should the code be?""",
        ]

    def example(first, last):
        times = minutes([-30, 0, 2000], first).append(minutes([0, 845, 1440], last))
        orders = pd.DataFrame({"order": [1, 2, 3, 4, 5, 6], "placed_at": times})
        return orders

    def cases(rng, first, last):
        for rows in (3, 2, 4, 8, 12, 16):
            early, late = np.sort(rng.integers(-1500, 2800, (2, rows)))
            times = minutes(early, first).append(minutes(late, last))
            yield pd.DataFrame({"order": serials(rng, 2 * rows), "placed_at": times})

    def stress(rng, first, last):
        second = pd.to_timedelta([-1, 0, 1], unit="s")
        midnights = [days(0, first), days(0, last), days(1, last)]
        times = np.concatenate([midnight + second for midnight in midnights])
        yield pd.DataFrame({"order": serials(rng, 9), "placed_at": times})

    def draft(orders, first, last):
        return orders[orders["placed_at"].between(first, last)]

    def reference(orders, first, last):
        return orders[orders["placed_at"].dt.normalize().between(first, last)]

    def also_up_to_the_next_midnight(orders, first, last):
        end = pd.Timestamp(last) + pd.Timedelta(days=1)
        return orders[(orders["placed_at"] >= first) & (orders["placed_at"] < end)]

    def mistake_includes_the_next_midnight(orders, first, last):
        return orders[orders["placed_at"].between(first, pd.Timestamp(last) + pd.Timedelta(days=1))]


@task(category="mending", difficulty=3, ignore=["order"], validation=True)
class WeeklyTotalsAroundNewYear:
    knobs = {"fault": ["calendar year", "sunday weeks"], "value": ["parcels", "calls"]}
    names = {"daily": ["df", "depot"]}

    def ask(value):
        return [
            f"""I need the total `{value}` in `daily` per ISO week, as a Series indexed by labels
            like "2024-W07", for the weeks that have rows. The planners say that some of our weeks
            don't exist or have the wrong totals. Can you fix it?""",
            f"""This is meant to add up `{value}` by ISO 8601 week, giving a Series whose index is
            text such as "2024-W07", with no entry for a week without data in `daily`. It doesn't
            match the wall calendar. Please mend it.""",
        ]

    def example(value):
        daily = pd.DataFrame(
            {"date": days([0, 2, 3, 4, 6, 10], "2024-12-27"), value: [40, 15, 30, 25, 50, 45]}
        )
        return daily

    def cases(rng, value):
        for rows, year in zip(SIZES, [2025, 2023, 2021, 2020, 2022, 2027], strict=True):
            offsets = np.sort(some_of(rng, rows + 6, rows)) - (rows + 6) // 2
            counts = rng.integers(2, 20, rows) * 5
            yield pd.DataFrame({"date": days(offsets, f"{year}-01-01"), value: counts})

    def draft(daily, fault, value):
        dates = daily["date"].dt
        if fault == "sunday weeks":
            week = dates.strftime("%Y-W%U")
        else:
            week = dates.strftime("%Y-W") + dates.isocalendar()["week"].astype(str).str.zfill(2)
        return daily.groupby(week)[value].sum()

    def reference(daily, value):
        return daily.groupby(daily["date"].dt.strftime("%G-W%V"))[value].sum()

    def also_by_the_iso_calendar(daily, value):
        weeks = [f"{day.isocalendar().year}-W{day.week:02}" for day in daily["date"]]
        return daily.assign(week=weeks).groupby("week")[value].sum()

    def mistake_counts_mondays_from_new_year(daily, value):
        return daily.groupby(daily["date"].dt.strftime("%Y-W%W"))[value].sum()


@task(category="mending", difficulty=2, ignore=ANY_ARRANGEMENT, validation=True)
class CountryNamesGoAstray:
    knobs = {"fault": ["map", "substring"]}
    names = {"customers": ["df", "users"], "spellings": ["aliases", "corrections"]}

    def ask():
        return [
            """`spellings` lists ways in which people write a country, and what we want instead. I
            need `customers` with every `country` that is listed as `typed` changed to its
            `standard` form, and nothing else touched. This code damages the column. Please fix
            it.""",
            """This should standardise `country` in `customers`: a value that equals one of the
            `typed` entries of `spellings` becomes the matching `standard`, and any other stays as
            it is. Some countries come out wrong. Can you repair it?""",
        ]

    def example():
        customers = pd.DataFrame(
            {
                "name": ["Ada", "Ben", "Chen", "Dana", "Emma"],
                "country": ["US", "France", "USA", None, "Holland"],
            }
        )
        spellings = pd.DataFrame({"typed": ["US", "Holland"], "standard": ["USA", "Netherlands"]})
        return customers, spellings

    def cases(rng):
        known = {"Holland": "Netherlands", "Britain": "UK", "Brasil": "Brazil", "Eire": "Ireland"}
        for rows in (6, 4, 8, 12, 20, 24):
            typed = ["US", *some_of(rng, list(known), 2)]
            seen = [typed[1], "USA", "US", None, "France", *known, "Great Britain", "UK"]
            customers = {
                "name": some_of(rng, PEOPLE, rows),
                "country": list(evenly(rng, seen, rows)),
            }
            spellings = {"typed": typed, "standard": [known.get(name, "USA") for name in typed]}
            yield pd.DataFrame(customers), pd.DataFrame(spellings)

    def draft(customers, spellings, fault):
        standard = spellings.set_index("typed")["standard"].to_dict()
        if fault == "map":
            return customers.assign(country=customers["country"].map(standard))
        return customers.assign(country=customers["country"].replace(standard, regex=True))

    def reference(customers, spellings):
        standard = spellings.set_index("typed")["standard"].to_dict()
        return customers.assign(country=customers["country"].replace(standard))

    def also_name_by_name(customers, spellings):
        standard = dict(spellings.to_numpy())
        return customers.assign(country=[standard.get(name, name) for name in customers["country"]])

    def mistake_fills_the_gaps_with_text(customers, spellings):
        found = customers["country"].map(dict(spellings.to_numpy()))
        return customers.assign(country=found.fillna("unknown"))
