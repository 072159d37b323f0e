"""A colleague's joins and reshapes that gain rows, lose rows or put values in the wrong ones."""

import numpy as np
import pandas as pd

from arraygym.suites.authoring import task

from ..records import (
    ANY_ARRANGEMENT,
    FIRMS,
    PEOPLE,
    PRODUCTS,
    REGIONS,
    SIZES,
    TOWNS,
    days,
    evenly,
    repeating,
    shuffled,
    some_of,
)


@task(category="mending", difficulty=3, ignore=["order"])
class RegionalTotalsTooHigh:
    knobs = {
        "listed": ["contacts", "history", "years"],
        "value": ["amount", "units"],
        "by": ["region", "territory"],
    }
    names = {"orders": ["sales", "invoices"], "accounts": ["crm", "clients"]}

    def ask(listed, value, by):
        meaning = {
            "contacts": f"its customer's `{by}` in `accounts`",
            "history": f"""the `{by}` that its customer has now, which is the one with the latest
            `since` in `accounts`""",
            "years": f"the `{by}` that `accounts` gives for its customer in the order's `year`",
        }[listed]
        return [
            f"""This should give the total `{value}` of `orders` per {by}, as a Series indexed by
            {by}, where an order belongs to {meaning}. Finance says that the figures are too high.
            Can you fix it? Any {by} without orders is left out.""",
            f"""My colleague's report doesn't add up to the `{value}` in `orders`. Each order is
            meant to count towards {meaning}. Please mend the code, so that `result` is a Series of
            totals with an entry for every {by} that gets an order.""",
        ]

    def example(listed, value, by):
        orders = pd.DataFrame(
            {
                "customer": ["Acme", "Borg", "Acme", "Hale"],
                "year": [2023, 2023, 2024, 2024],
                value: [100, 40, 100, 70],
            }
        )
        if listed == "contacts":
            extra = {"contact": ["Mia", "Raj", "Tom", "Zoe"], by: ["east", "east", "west", "east"]}
        elif listed == "history":
            extra = {"since": days([40, 3, 9, 20]), by: ["east", "west", "west", "east"]}
        else:
            extra = {"year": [2023, 2024, 2023, 2024], by: ["east", "west", "west", "east"]}
        accounts = pd.DataFrame({"customer": ["Acme", "Acme", "Borg", "Hale"], **extra})
        return orders, accounts

    def cases(rng, listed, value, by):
        for rows, count in [(5, 3), (3, 2), (10, 4), (20, 6), (30, 10), (30, 10)]:
            firms = some_of(rng, FIRMS, count)
            places = np.repeat(
                range(count), 2 if listed == "years" else np.resize([2, 1, 3], count)
            )
            size = len(places)
            if listed == "contacts":
                regions = repeating(rng, REGIONS, count, 2)[places]
                extra = {"contact": some_of(rng, PEOPLE, size), by: regions}
            elif listed == "history":
                extra = {"since": days(some_of(rng, 300, size)), by: rng.choice(REGIONS, size)}
            else:
                extra = {"year": np.resize([2023, 2024], size), by: rng.choice(REGIONS, size)}
            orders = {
                "customer": evenly(rng, firms[:8], rows),
                "year": np.sort(evenly(rng, [2023, 2024], rows)),
                value: rng.integers(1, 6, rows) * 20,
            }
            accounts = pd.DataFrame({"customer": firms[places], **extra})
            if count > 8:  # The last customer has no orders, and a region of its own.
                accounts.loc[places == count - 1, by] = "overseas"
            yield pd.DataFrame(orders), accounts

    def draft(orders, accounts, value, by):
        merged = orders.merge(accounts[["customer", by]], on="customer")
        return merged.groupby(by)[value].sum()

    def reference(orders, accounts, listed, value, by):
        if listed == "years":
            merged = orders.merge(accounts, on=["customer", "year"])
        elif listed == "history":
            current = accounts.sort_values("since").drop_duplicates("customer", keep="last")
            merged = orders.merge(current, on="customer")
        else:
            merged = orders.merge(accounts.drop_duplicates("customer"), on="customer")
        return merged.groupby(by)[value].sum()

    def also_by_looking_up(orders, accounts, listed, value, by):
        if listed == "years":
            known = accounts.set_index(["customer", "year"])[by].to_dict()
            found = [known[tuple(key)] for key in orders[["customer", "year"]].to_numpy()]
        else:
            rows = accounts.sort_values("since") if listed == "history" else accounts
            found = orders["customer"].map(rows.set_index("customer")[by].to_dict())
        return orders.assign(found=found).groupby("found")[value].sum()

    def mistake_drops_equal_rows_after_the_join(orders, accounts, value, by):
        merged = orders.merge(accounts[["customer", by]], on="customer")
        return merged.drop_duplicates().groupby(by)[value].sum()

    def mistake_takes_any_row_of_the_customer(orders, accounts, listed, value, by):
        if listed == "contacts":
            return NotImplemented
        merged = orders.merge(accounts.drop_duplicates("customer", keep="last"), on="customer")
        return merged.groupby(by)[value].sum()


@task(category="mending", difficulty=3, ignore=["order"])
class MembersWithNoBookings:
    knobs = {
        "fault": ["filters late", "counts rows", "inner"],
        "status": ["attended", "cancelled", "missed"],
        "measure": ["count", "minutes"],
    }
    names = {"members": ["roster", "clients"], "bookings": ["sessions", "diary"]}

    def allow(fault, measure):
        return fault != "counts rows" or measure == "count"

    def ask(status, measure):
        what = "the number" if measure == "count" else "the total `minutes`"
        return [
            f"""For everyone in `members`, and nobody else, I want {what} of their rows in
            `bookings` with the status "{status}", as a Series indexed by `member`. It's 0 if there
            are none. The code that I inherited isn't right, and I can't see why.""",
            f"""The gym's front desk needs, per member, {what} of the rows in `bookings` whose
            status is "{status}". The Series should have exactly the people in `members` as its
            index, with 0 where that applies. Please correct the code.""",
        ]

    def example():
        members = pd.DataFrame(
            {"member": ["Ada", "Ben", "Chen", "Dana"], "club": ["York", "Hull", "York", "York"]}
        )
        bookings = pd.DataFrame(
            {
                "member": ["Ada", "Ben", "Ada", "Zoe", "Dana", "Ada"],
                "status": ["attended", "cancelled", "attended", "attended", "missed", "missed"],
                "minutes": [45, 30, 60, 45, 90, 30],
            }
        )
        return members, bookings

    def cases(rng, status):
        for rows in SIZES:
            people = some_of(rng, PEOPLE, 3 + rows // 4)
            members = pd.DataFrame({"member": people[1:], "club": rng.choice(TOWNS[:3])})
            bookings = {
                "member": [people[0], *rng.choice(people[1:-1], rows - 1)],
                "status": [
                    status,
                    *evenly(rng, [status, "attended", "cancelled", "missed"], rows - 1),
                ],
                "minutes": rng.integers(2, 7, rows) * 15,
            }
            yield shuffled(rng, members), shuffled(rng, pd.DataFrame(bookings))

    def draft(members, bookings, fault, status, measure):
        if fault == "filters late":
            merged = members.merge(bookings, on="member", how="left")
            merged = merged[merged["status"] == status]
        elif fault == "counts rows":
            merged = members.merge(bookings[bookings["status"] == status], on="member", how="left")
        else:
            merged = members.merge(bookings[bookings["status"] == status], on="member")
        if measure == "count":
            return merged.groupby("member").size()
        return merged.groupby("member")["minutes"].sum()

    def reference(members, bookings, status, measure):
        merged = members.merge(bookings[bookings["status"] == status], on="member", how="left")
        if measure == "count":
            return merged.groupby("member")["status"].count()
        return merged.groupby("member")["minutes"].sum()

    def also_by_reindexing(members, bookings, status, measure):
        rows = bookings.query(f"status == '{status}'")
        if measure == "count":
            return rows["member"].value_counts().reindex(members["member"], fill_value=0)
        return rows.groupby("member")["minutes"].sum().reindex(members["member"], fill_value=0)

    def mistake_starts_from_the_bookings(bookings, status, measure):
        counted = bookings["status"].eq(status) * (1 if measure == "count" else bookings["minutes"])
        return counted.groupby(bookings["member"]).sum()


@task(category="mending", difficulty=2, ignore=ANY_ARRANGEMENT)
class NewColumnInTheWrongRows:
    knobs = {
        "fault": ["aggregate", "values", "renumbered"],
        "statistic": ["mean", "max", "sum", "median"],
        "relative": [False, True],
    }
    names = {"df": ["sales", "takings"]}

    def ask(statistic, relative):
        word = {"mean": "mean", "max": "highest", "sum": "total", "median": "median"}[statistic]
        column = "ratio" if relative else "benchmark"
        what = "that row's `revenue` divided by the" if relative else "the"
        return [
            f"""Every row of `df` should get a new column `{column}`: {what} {word} `revenue` of the
            row's own `store`. The code runs without complaint, but the column is wrong. How should
            it be written?""",
            f"""I want `df` with one extra column, `{column}`, holding in each row {what} {word}
            `revenue` across all rows of the same `store`. That's not what comes out. Please repair
            the code.""",
        ]

    def example():
        df = pd.DataFrame(
            {
                "store": ["York", "Bath", "York", "Bath", "York"],
                "week": [1, 1, 2, 2, 3],
                "revenue": [200, 50, 400, 150, 240],
            }
        )
        return df

    def cases(rng):
        for rows in (6, *SIZES[1:]):
            # The first store is the last by alphabet, so the rows are never grouped already.
            stores = np.resize(np.sort(some_of(rng, TOWNS, 2 + rows // 10))[::-1], rows)
            df = pd.DataFrame({"store": stores})
            revenue = some_of(rng, range(5, 90), rows) * 10
            yield df.assign(week=df.groupby("store").cumcount() + 1, revenue=revenue)

    def draft(df, fault, statistic, relative):
        result = df.copy()
        if fault == "aggregate":
            stores = df.groupby("store")["revenue"]
            benchmark = {
                "mean": stores.mean(),
                "max": stores.max(),
                "sum": stores.sum(),
                "median": stores.median(),
            }[statistic]
            if relative:
                result["ratio"] = df["revenue"] / benchmark.reset_index(drop=True)
            else:
                result["benchmark"] = benchmark
            return result
        if fault == "values":
            ordered = df.sort_values(["store", "week"])
            benchmark = ordered.groupby("store")["revenue"].transform(statistic).to_numpy()
        else:
            ordered = df.sort_values(["store", "week"], ignore_index=True)
            benchmark = ordered.groupby("store")["revenue"].transform(statistic)
        result["ratio" if relative else "benchmark"] = (
            df["revenue"] / benchmark if relative else benchmark
        )
        return result

    def reference(df, statistic, relative):
        benchmark = df.groupby("store")["revenue"].transform(statistic)
        if relative:
            return df.assign(ratio=df["revenue"] / benchmark)
        return df.assign(benchmark=benchmark)

    def also_by_mapping(df, statistic, relative):
        found = df["store"].map(df.groupby("store")["revenue"].agg(statistic))
        return df.assign(ratio=df["revenue"] / found) if relative else df.assign(benchmark=found)

    def mistake_pools_the_stores(df, statistic, relative):
        found = df["revenue"].agg(statistic)
        return df.assign(ratio=df["revenue"] / found) if relative else df.assign(benchmark=found)


@task(category="mending", difficulty=2, ignore=["order", "column_order"])
class PriceGridThatWillNotBuild:
    knobs = {
        "cell": ["latest", "lowest", "highest", "first"],
        "fault": ["pivot", "pivot_table", "unstack"],
        "down": ["product", "supplier"],
    }
    names = {"quotes": ["df", "offers"]}

    def ask(cell, down):
        across = "supplier" if down == "product" else "product"
        which = {
            "latest": "the `price` of the most recent quote (no two have the same `date`)",
            "first": "the `price` of the earliest quote (no two have the same `date`)",
            "lowest": "the lowest `price` quoted",
            "highest": "the highest `price` quoted",
        }[cell]
        return [
            f"""I'm after a comparison table from `quotes`, with `{down}` as the index and a column
            for each `{across}`. A cell should show {which} for that pair, or NaN if there is none.
            Our script worked on last month's data, but not now. What should it be?""",
            f"""Purchasing uses this to lay out `quotes` with one row per `{down}` (the index) and
            one column per `{across}`. They expect {which} in each cell, and NaN where there was no
            quote. Please make it do that.""",
        ]

    def example():
        quotes = pd.DataFrame(
            {
                "product": ["desk", "desk", "lamp", "desk", "rug", "desk"],
                "supplier": ["Acme", "Borg", "Acme", "Acme", "Borg", "Acme"],
                "date": days([12, 3, 5, 2, 8, 6]),
                "price": [210, 195, 30, 180, 75, 240],
            }
        )
        return quotes

    def cases(rng):
        for rows in SIZES:
            products, firms = repeating(rng, PRODUCTS, rows, 8), repeating(rng, FIRMS, rows, 10)
            products[0], firms[0] = products[-1], firms[-1]
            quotes = {
                "product": products,
                "supplier": firms,
                "date": days(some_of(rng, 60, rows)),
                "price": some_of(rng, range(20, 240), rows),
            }
            yield pd.DataFrame(quotes)

    def draft(quotes, fault, down):
        if fault == "unstack":
            prices = quotes.set_index(["product", "supplier"])["price"]
            return prices.unstack("supplier" if down == "product" else "product")
        if fault == "pivot":
            return quotes.pivot(
                index=down, columns="supplier" if down == "product" else "product", values="price"
            )
        return quotes.pivot_table(
            index=down, columns="supplier" if down == "product" else "product", values="price"
        )

    def reference(quotes, cell, down):
        return (quotes.sort_values("date") if cell in ("latest", "first") else quotes).pivot_table(
            index=down,
            columns="supplier" if down == "product" else "product",
            values="price",
            aggfunc={"latest": "last", "first": "first", "lowest": "min", "highest": "max"}[cell],
        )

    def also_by_choosing_rows(quotes, cell, down):
        groups = quotes.groupby(["product", "supplier"])
        ranked = groups["date" if cell in ("latest", "first") else "price"]
        rows = quotes.loc[ranked.idxmax() if cell in ("latest", "highest") else ranked.idxmin()]
        grid = rows.pivot(index="product", columns="supplier", values="price")
        return grid if down == "product" else grid.T

    def mistake_keeps_whichever_row_is_last(quotes, down):
        grid = quotes.pivot_table("price", "product", "supplier", aggfunc="last")
        return grid if down == "product" else grid.T
