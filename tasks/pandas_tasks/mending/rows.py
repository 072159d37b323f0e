"""A colleague's filters, updates and groupings that reach the wrong rows."""

import itertools

import numpy as np
import pandas as pd

from arraygym.suites.authoring import task

from ..records import (
    ANY_ARRANGEMENT,
    PEOPLE,
    SIZES,
    TOWNS,
    days,
    evenly,
    repeating,
    serials,
    shuffled,
    with_gaps,
)

RANGES = ["garden", "kitchen", "toys"]
CHANNELS = ["ads", "email", "referral", "search"]


@task(category="mending", difficulty=2, ignore=ANY_ARRANGEMENT)
class MarkdownThatNeverSticks:
    knobs = {
        "fault": ["rows first", "loc twice", "iterrows", "subset"],
        "line": RANGES,
        "stock": [50, 20, 100],
        "change": ["percent", "minus", "flat"],
    }
    names = {"products": ["df", "catalogue"]}

    def ask(line, stock, change):
        new = {"percent": "20% off", "minus": "5 off", "flat": "a flat price of 9.99"}[change]
        return [
            f"""For the sale, "{line}" products with more than {stock} in `stock` get {new}.
            `result` should be the whole of `products` with `price` updated for those, unrounded.
            The script raises no error, yet the prices come out the same as before.""",
            f"""Why does this change nothing? It's supposed to return all of `products`, with {new}
            in the `price` column wherever the `category` is "{line}" and `stock` is above {stock}.
            Please give me a version that works. No rounding is needed.""",
        ]

    def example(line, stock):
        products = pd.DataFrame(
            {
                "sku": [501, 502, 503, 504],
                "category": [line, "office", line, line],
                "stock": [stock + 30, stock + 15, stock, stock + 1],
                "price": [25.0, 12.5, 40.0, 17.5],
            }
        )
        return products

    def cases(rng, line, stock):
        for rows in SIZES:
            products = {
                "category": np.resize([line, "office", line, "bath", "wall art"], rows),
                "stock": stock + np.resize([1, 25, 0, 8, -12, 40, -1], rows),
                "price": rng.integers(24, 120, rows) / 2,
            }
            table = shuffled(rng, pd.DataFrame(products))
            table.insert(0, "sku", serials(rng, rows))
            yield table

    def stress(rng, line, stock):
        pairs = list(itertools.product([line, "bath", "wall art"], [stock - 1, stock, stock + 1]))
        table = pd.DataFrame(pairs, columns=["category", "stock"]).assign(price=30.5)
        table.insert(0, "sku", serials(rng, 9))
        yield table

    def draft(products, fault, line, stock, change):
        result = products.copy()
        if fault == "iterrows":
            for _, row in result.iterrows():
                if row["category"] == line and row["stock"] > stock:
                    row["price"] = {
                        "percent": row["price"] * 0.8,
                        "minus": row["price"] - 5,
                        "flat": 9.99,
                    }[change]
            return result
        on_sale = (result["category"] == line) & (result["stock"] > stock)
        price = {"percent": result["price"] * 0.8, "minus": result["price"] - 5, "flat": 9.99}[
            change
        ]
        if fault == "rows first":
            result[on_sale]["price"] = price
        elif fault == "loc twice":
            result.loc[on_sale].loc[:, "price"] = price
        else:
            reduced = result[on_sale]
            reduced["price"] = price
        return result

    def reference(products, line, stock, change):
        result = products.copy()
        on_sale = (result["category"] == line) & (result["stock"] > stock)
        if change == "percent":
            result.loc[on_sale, "price"] *= 0.8
        elif change == "minus":
            result.loc[on_sale, "price"] -= 5
        else:
            result.loc[on_sale, "price"] = 9.99
        return result

    def also_by_where(products, line, stock, change):
        old = products["price"]
        new = {"percent": old - old / 5, "minus": old - 5, "flat": 9.99}[change]
        return products.assign(
            price=old.where(products["category"].ne(line) | products["stock"].le(stock), new)
        )

    def mistake_returns_only_the_changed_rows(products, line, stock, change):
        rows = products[(products["category"] == line) & (products["stock"] > stock)]
        old = rows["price"]
        return rows.assign(price={"percent": old * 0.8, "minus": old - 5, "flat": 9.99}[change])


@task(category="mending", difficulty=2, ignore=["order"])
class SignupsThatDoNotAddUp:
    knobs = {
        "label": ["direct", "unknown", "other"],
        "fault": ["grouped", "filled late", "unassigned"],
        "measure": ["sum", "size", "mean"],
    }
    names = {"signups": ["df", "accounts"]}

    def ask(label, measure):
        what = {
            "sum": "the total `first_order`",
            "size": "the number of sign-ups",
            "mean": "the mean `first_order`",
        }[measure]
        return [
            f"""Marketing wants {what} per `channel` from `signups`, as a Series indexed by channel.
            Whoever came through no recorded channel is reported under "{label}", along with those
            already marked so. They say that this output can't be right. Please fix the code.""",
            f"""This is meant to give a Series with {what} for each `channel` in `signups`, where
            "{label}" also covers everyone whose channel we never captured. It disagrees with our
            dashboard. Can you mend it?""",
        ]

    def example(label):
        signups = pd.DataFrame(
            {
                "user": ["Ada", "Ben", "Chen", "Dana", "Emma", "Femi"],
                "channel": ["ads", None, "email", "ads", label, None],
                "first_order": [30, 55, 20, 40, 15, 80],
            }
        )
        return signups

    def cases(rng, label):
        for rows in SIZES:
            channels = with_gaps(rng, evenly(rng, [label, *CHANNELS[: 1 + rows // 6]], rows), 0.3)
            yield pd.DataFrame(
                {
                    "user": rng.permutation(PEOPLE)[:rows],
                    "channel": channels,
                    "first_order": rng.permutation(60)[:rows] * 2 + 10,
                }
            )

    def draft(signups, label, fault, measure):
        if fault == "unassigned":
            signups["channel"].fillna(label)
        groups = signups.groupby("channel")["first_order"]
        result = {"sum": groups.sum(), "size": groups.size(), "mean": groups.mean()}[measure]
        if fault == "filled late":
            result.index = result.index.fillna(label)
        return result

    def reference(signups, label, measure):
        groups = signups.groupby(signups["channel"].fillna(label))["first_order"]
        return {"sum": groups.sum(), "size": groups.size(), "mean": groups.mean()}[measure]

    def also_user_by_user(signups, label, measure):
        orders = {}
        for row in signups.itertuples():
            channel = label if pd.isna(row.channel) else row.channel
            orders.setdefault(channel, []).append(row.first_order)
        return pd.Series(orders).map({"sum": sum, "size": len, "mean": np.mean}[measure])

    def mistake_lists_the_label_twice(signups, label, measure):
        result = signups.groupby("channel", dropna=False)["first_order"].agg(measure)
        return result.set_axis(result.index.fillna(label))


@task(category="mending", difficulty=2, ignore=ANY_ARRANGEMENT)
class FlatSearchWithSeveralConditions:
    knobs = {
        "fault": ["keywords", "precedence", "chained", "in"],
        "low": [800, 600, 900],
        "high": [1200, 1000, 1500],
        "first": ["Leeds", "Bath", "Derby"],
        "second": ["York", "Hull", "Perth"],
    }
    names = {"flats": ["df", "listings"]}

    def ask(low, high, first, second):
        return [
            f"""I'm looking for the rows of `flats` that are in {first} or {second} and whose `rent`
            is from {low} to {high}, both included. What's wrong with this filter? I want all the
            columns.""",
            f"""A client will pay at least {low} and at most {high} in `rent`, and will only live in
            {first} or {second}. This should pick out the matching rows of `flats`, but it doesn't.
            Please fix it.""",
        ]

    def example(low, high, first, second):
        flats = pd.DataFrame(
            {
                "ref": [11, 12, 13, 14, 15],
                "town": [first, second, "Luton", first, second],
                "rent": [high + 250, low, low + 50, high, low - 100],
            }
        )
        return flats

    def cases(rng, low, high, first, second):
        for rows in SIZES:
            others = np.setdiff1d(TOWNS, [first, second])
            towns = np.resize([first, second, rng.choice(others)], rows)
            rents = np.array(
                [high + 150, *rng.integers(low // 25 - 4, high // 25 + 4, rows - 1) * 25]
            )
            table = shuffled(rng, pd.DataFrame({"town": towns, "rent": rents}))
            table.insert(0, "ref", serials(rng, rows))
            yield table

    def stress(rng, low, high, first, second):
        towns = [first, second, "Ayr", "Luton", "Zennor"]
        pairs = itertools.product(towns, [low - 1, low, low + 1, high, high + 1])
        table = pd.DataFrame(pairs, columns=["town", "rent"])
        table.insert(0, "ref", serials(rng, len(table)))
        yield table

    def draft(flats, fault, low, high, first, second):
        town = flats["town"]
        rent = flats["rent"]
        return {
            "keywords": flats[town.isin([first, second]) and rent >= low and rent <= high],
            "precedence": flats[(town == first) | (town == second) & rent.between(low, high)],
            "chained": flats[town.isin([first, second]) & (low <= rent <= high)],
            "in": flats[(town in [first, second]) & rent.between(low, high)],
        }[fault]

    def reference(flats, low, high, first, second):
        return flats[flats["town"].isin([first, second]) & flats["rent"].between(low, high)]

    def also_by_query(flats, low, high, first, second):
        return flats.query(f"town in {[first, second]} and {low} <= rent <= {high}")

    def mistake_only_swaps_the_operators(flats, low, high, first, second):
        town, rent = flats["town"], flats["rent"]
        return flats[(town == second) | (town == first) & (rent >= low) & (rent <= high)]


@task(category="mending", difficulty=3, ignore=ANY_ARRANGEMENT)
class UsageBetweenMeterReadings:
    knobs = {
        "fault": ["ungrouped", "unsorted", "ahead"],
        "wanted": ["used", "previous", "per_day"],
        "first": [None, 0],
    }
    names = {"readings": ["df", "log"]}

    def allow(wanted, first):
        return first is None or wanted != "previous"

    def ask(wanted, first):
        what = {
            "used": "how far the meter has advanced since it was last read",
            "previous": "what the meter showed the last time it was read",
            "per_day": "the meter's advance since it was last read, per day of that period",
        }[wanted]
        start = "NaN" if first is None else first
        return [
            f"""Each row of `readings` should get a column `{wanted}`: {what}, or {start} for a
            meter's earliest reading. Some of the values that we get are nonsense. Can you correct
            the code?""",
            f"""Billing needs `readings` with one more column, `{wanted}`, which is {what}. The
            first time that a meter is ever read, it is {start}. Customers have complained about the
            numbers from this script, so please fix it.""",
        ]

    def example():
        readings = pd.DataFrame(
            {
                "meter": ["M2", "M1", "M1", "M2", "M1"],
                "date": days([30, 0, 50, 10, 20]),
                "kwh": [5400, 120, 420, 5100, 200],
            }
        )
        return readings

    def cases(rng):
        for rows in (6, 4, *SIZES[2:]):
            meters = repeating(rng, [f"M{n}" for n in range(1, 10)], rows, 4)
            when = pd.Series(rng.integers(1, 5, rows) * 10).groupby(meters).cumsum()
            kwh = pd.Series(rng.integers(0, 30, rows) * 20 + 20).groupby(meters).cumsum()
            kwh += [int(meter[1:]) * 1000 for meter in meters]
            readings = pd.DataFrame({"meter": meters, "date": days(when.to_numpy()), "kwh": kwh})
            yield shuffled(rng, readings)

    def stress(rng):
        # A meter that stood still, so that its values do not give the order of its dates.
        kwh = np.array([40, 40, 40, 0, 0, 90, 15]) + rng.integers(100, 900)
        dates = days([70, 50, 60, 20, 10, 80, 30])
        yield pd.DataFrame({"meter": ["M3"] * 6 + ["M5"], "date": dates, "kwh": kwh})

    def draft(readings, fault, wanted, first):
        result = readings.copy() if fault == "unsorted" else readings.sort_values(["meter", "date"])
        before = {
            "ungrouped": result.shift(),
            "unsorted": result.groupby("meter").shift(),
            "ahead": result.groupby("meter").shift(-1),
        }[fault]
        result[wanted] = {
            "used": result["kwh"] - before["kwh"],
            "previous": before["kwh"],
            "per_day": (result["kwh"] - before["kwh"]) / (result["date"] - before["date"]).dt.days,
        }[wanted]
        return result if first is None else result.fillna({wanted: first})

    def reference(readings, wanted, first):
        result = readings.sort_values("date")
        meters = result.groupby("meter")
        result[wanted] = {
            "used": meters["kwh"].diff(),
            "previous": meters["kwh"].shift(),
            "per_day": meters["kwh"].diff() / meters["date"].diff().dt.days,
        }[wanted]
        return result if first is None else result.fillna({wanted: first})

    def also_reading_by_reading(readings, wanted, first):
        last, rows = {}, []
        for meter, date, kwh in sorted(readings.itertuples(index=False)):
            found = np.nan if first is None else first
            if meter in last:
                then, shown = last[meter]
                found = {
                    "used": kwh - shown,
                    "previous": shown,
                    "per_day": (kwh - shown) / (date - then).days,
                }[wanted]
            last[meter] = date, kwh
            rows.append({"meter": meter, "date": date, "kwh": kwh, wanted: found})
        return pd.DataFrame(rows)

    def mistake_only_sorts(readings, wanted, first):
        result = readings.sort_values(["meter", "date"])
        result[wanted] = {
            "used": result["kwh"].diff(),
            "previous": result["kwh"].shift(),
            "per_day": result["kwh"].diff() / result["date"].diff().dt.days,
        }[wanted]
        return result if first is None else result.fillna({wanted: first})
