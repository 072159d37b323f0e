"""Summaries of groups that one plain aggregate does not give."""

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
    repeating,
    some_of,
    with_gaps,
    with_gaps_by,
)

KEYS = {"supplier": FIRMS, "student": PEOPLE, "product": PRODUCTS, "store": TOWNS}
WEIGHTED = [
    ("supplier", "unit_price", "quantity"),
    ("student", "mark", "credits"),
    ("store", "satisfaction", "responses"),
]
REASONS = ["damaged", "late", "unwanted", "wrong size"]


@task(category="grouping", difficulty=2, ignore=["order"])
class WeightedAverageWithBlanks:
    knobs = {
        "key": ["supplier", "student", "store"],
        "value": ["unit_price", "mark", "satisfaction"],
        "weight": ["quantity", "credits", "responses"],
        "blank": ["value", "weight"],
    }
    names = {"df": ["data", "records"]}

    def allow(key, value, weight):
        return (key, value, weight) in WEIGHTED

    def ask(key, value, weight, blank):
        gaps = {
            "value": f"""Rows with no `{value}` shouldn't count at all (every {key} has at least one
            row with it)""",
            "weight": f"Where `{weight}` is blank, take it to be 1",
        }[blank]
        return [
            f"""I need the average `{value}` per `{key}` in `df`, weighted by `{weight}`. {gaps}. A
            Series indexed by {key}, please.""",
            f"""A plain mean of `{value}` is misleading here, because the rows of `df` differ so
            much in `{weight}`. Give me a Series with each {key}'s mean weighted by that column,
            with the {key}s as its index. {gaps}.""",
        ]

    def example(key, value, weight, blank):
        df = pd.DataFrame(
            {
                key: np.array(KEYS[key])[[1, 0, 1, 0, 1]],
                value: [40, 55, np.nan if blank == "value" else 70, 65, 60],
                weight: [30, 10, np.nan if blank == "weight" else 20, 40, 10],
            }
        )
        return df

    def cases(rng, key, value, weight, blank):
        for rows in SIZES:
            keys = repeating(rng, KEYS[key], rows)
            values, weights = rng.integers(30, 99, rows), rng.integers(2, 30, rows)
            if blank == "value":
                values = with_gaps_by(rng, values, keys)
            else:
                weights = with_gaps(rng, weights)
            yield pd.DataFrame({key: keys, value: values, weight: weights})

    def reference(df, key, value, weight, blank):
        rows = df.dropna(subset=value) if blank == "value" else df.fillna({weight: 1})
        weighted = (rows[value] * rows[weight]).groupby(rows[key]).sum()
        return weighted / rows.groupby(key)[weight].sum()

    def also_group_by_group(df, key, value, weight, blank):
        rows = df.dropna() if blank == "value" else df.fillna(1)
        return pd.Series({k: np.average(g[value], weights=g[weight]) for k, g in rows.groupby(key)})

    def mistake_leaves_the_blanks_to_pandas(df, key, value, weight):
        return (df[value] * df[weight]).groupby(df[key]).sum() / df.groupby(key)[weight].sum()

    def mistake_does_not_weigh(df, key, value):
        return df.groupby(key)[value].mean()


@task(category="grouping", difficulty=2, ignore=ANY_ARRANGEMENT)
class ProductMixOfRegions:
    knobs = {
        "within": ["region", "product"],
        "measure": ["revenue", "units"],
        "percent": [True, False],
    }
    names = {"sales": ["df", "orders"]}

    def ask(within, measure, percent):
        other = "product" if within == "region" else "region"
        scale, whole = ("a percentage", 100) if percent else ("a fraction", 1)
        return [
            f"""What share of each {within}'s `{measure}` comes from each {other}? `sales` has one
            row per sale. I'd like a DataFrame with the columns `region`, `product` and `share`
            ({scale}, unrounded), and one row for each pair that occurs.""",
            f"""Break the `{measure}` of every {within} in `sales` down by {other}, so that the
            shares of a {within} add up to {whole}. Give one row per region and product that
            occur together, with the columns `region`, `product` and `share`. Don't round.""",
        ]

    def example():
        sales = pd.DataFrame(
            {
                "region": ["north", "south", "north", "north", "south", "west"],
                "product": ["lamp", "lamp", "desk", "lamp", "rug", "desk"],
                "units": [2, 1, 1, 5, 3, 3],
                "revenue": [60, 30, 200, 140, 120, 600],
            }
        )
        return sales

    def cases(rng):
        for rows in SIZES:
            yield pd.DataFrame(
                {
                    "region": repeating(rng, REGIONS, rows, 6),
                    "product": repeating(rng, PRODUCTS, rows, 6),
                    "units": rng.integers(1, 9, rows),
                    "revenue": rng.integers(2, 60, rows) * 10,
                }
            )

    def reference(sales, within, measure, percent):
        totals = sales.groupby(["region", "product"])[measure].sum()
        share = totals / totals.groupby(level=within).transform("sum")
        return (share * 100 if percent else share).reset_index(name="share")

    def also_by_adding_up_the_shares_of_rows(sales, within, measure, percent):
        part = sales[measure] / sales[within].map(sales.groupby(within)[measure].sum())
        rows = sales.assign(share=100 * part if percent else part)
        return rows.groupby(["region", "product"], as_index=False)["share"].sum()

    def mistake_divides_by_the_grand_total(sales, measure, percent):
        totals = sales.groupby(["region", "product"])[measure].sum()
        return (totals / totals.sum() * (100 if percent else 1)).reset_index(name="share")

    def mistake_keeps_a_row_for_each_sale(sales, within, measure, percent):
        share = sales[measure] / sales.groupby(within)[measure].transform("sum")
        return sales[["region", "product"]].assign(share=share * (100 if percent else 1))


@task(category="grouping", difficulty=3, ignore=["order", "column_order"])
class SupplierPunctuality:
    knobs = {
        "grace": [0, 1, 2, 3, 5],
        "pending": ["late", "left out", "not late"],
        "share": [False, True],
    }
    names = {"purchases": ["df", "deliveries"]}

    def ask(grace, pending, share):
        after = "after" if not grace else f"more than {grace} day{'s' if grace > 1 else ''} after"
        late = "the fraction of those that were late" if share else "how many of those were late"
        blank = {
            "late": "counts as a late order",
            "left out": "is left out of both columns",
            "not late": "counts as an order, but not as a late one",
        }[pending]
        return [
            f"""I'm reviewing our suppliers. From `purchases`, build a DataFrame indexed by
            `supplier` with two columns: `orders`, the number of orders, and `late`, {late}. Late
            means `delivered` {after} the `promised` date. An order with no delivery date {blank}.
            Every supplier has delivered something, and all should be listed.""",
            f"""An order in `purchases` is late if it was `delivered` {after} the day `promised`.
            One that has no `delivered` date {blank}. For every supplier (each has made at least one
            delivery) I want `orders`, its number of orders, and `late`, {late}, as the columns of a
            table with the suppliers as its index.""",
        ]

    def example():
        purchases = pd.DataFrame(
            {
                "supplier": ["Borg", "Acme", "Borg", "Hale", "Borg", "Acme"],
                "promised": days([3, 4, 7, 7, 10, 12]),
                "delivered": days([9, 4, 7, 6, np.nan, 13]),
            }
        )
        return purchases

    def cases(rng, grace):
        for rows in SIZES:
            suppliers, due = repeating(rng, FIRMS, rows), np.sort(rng.integers(0, 60, rows))
            delays = rng.choice([-9, -1, 0, grace, grace + 1, grace + 2, 12], rows)
            delivered = with_gaps_by(rng, days(due + delays), suppliers)
            yield pd.DataFrame(
                {"supplier": suppliers, "promised": days(due), "delivered": delivered}
            )

    def reference(purchases, grace, pending, share):
        if pending == "left out":
            done = purchases.dropna(subset="delivered")
            late = (done["delivered"] - done["promised"]).dt.days > grace
            groups = late.groupby(done["supplier"])
        else:
            delay = (purchases["delivered"] - purchases["promised"]).dt.days
            late = (delay > grace) | delay.isna() if pending == "late" else delay > grace
            groups = late.groupby(purchases["supplier"])
        return groups.agg(orders="size", late="mean" if share else "sum")

    def also_by_counting_twice(purchases, grace, pending, share):
        rows = purchases.dropna() if pending == "left out" else purchases
        limit = rows["promised"] + pd.Timedelta(days=grace)
        slow = ~(rows["delivered"] <= limit) if pending == "late" else rows["delivered"] > limit
        orders = rows["supplier"].value_counts()
        late = rows["supplier"][slow].value_counts().reindex(orders.index, fill_value=0)
        return pd.DataFrame({"orders": orders, "late": late / orders if share else late})

    def mistake_mishandles_what_has_not_arrived(purchases, grace, pending, share):
        rows = purchases.dropna() if pending == "not late" else purchases
        late = (rows["delivered"] - rows["promised"]).dt.days > grace
        return late.groupby(rows["supplier"]).agg(orders="size", late="mean" if share else "sum")


@task(category="grouping", difficulty=3, ignore=["order"])
class CommonestReasonForReturns:
    knobs = {
        "key": ["product", "store", "supplier"],
        "by_units": [False, True],
        "all_tied": [False, True],
        "blank": [None, "not given"],
    }
    names = {"returns": ["df", "refunds"]}

    def ask(key, by_units, all_tied, blank):
        top = "that accounts for the most `units`" if by_units else "that is given in the most rows"
        tie = (
            'list all the tied reasons alphabetically in one string, joined by ", "'
            if all_tied
            else "take the one that comes first alphabetically"
        )
        gaps = (
            f'A blank reason counts as the reason "{blank}"'
            if blank
            else f"Ignore rows without a reason (no {key} has only those)"
        )
        return [
            f"""Why do things come back? For each `{key}` in `returns`, find the `reason` {top}. In
            a tie, {tie}. {gaps}. The answer is a Series of text indexed by {key}.""",
            f"""I want a Series that maps every `{key}` of `returns` to its main `reason`, meaning
            the one {top}. {gaps}. If several are level, {tie}.""",
        ]

    def example(key):
        returns = pd.DataFrame(
            {
                key: np.array(KEYS[key])[[1, 0, 1, 1, 0, 0, 0]],
                "reason": ["late", "unwanted", "damaged", "late", "damaged", None, None],
                "units": [1, 2, 4, 1, 2, 1, 2],
            }
        )
        return returns

    def cases(rng, key):
        for rows in SIZES:
            keys = repeating(rng, KEYS[key], rows, 4)
            reasons = with_gaps_by(rng, rng.choice(REASONS, rows), keys)
            yield pd.DataFrame({key: keys, "reason": reasons, "units": rng.integers(1, 4, rows)})

    def stress(rng, key):
        keys = np.repeat(some_of(rng, KEYS[key], 4), [3, 3, 4, 2])
        reasons = [*REASONS[:0:-1], None, None, "late", *["unwanted"] * 3, "late", "unwanted", None]
        yield pd.DataFrame({key: keys, "reason": reasons, "units": [2] * 6 + [1, 1, 1, 4, 3, 3]})

    def reference(returns, key, by_units, all_tied, blank):
        if blank:
            groups = returns.fillna({"reason": blank}).groupby([key, "reason"])
        else:
            groups = returns.groupby([key, "reason"])
        counts = (groups["units"].sum() if by_units else groups.size()).reset_index(name="n")
        top = counts[counts["n"] == counts.groupby(key)["n"].transform("max")]
        if all_tied:
            return top.groupby(key)["reason"].agg(", ".join)
        return top.groupby(key)["reason"].min()

    def also_by_the_mode(returns, key, by_units, all_tied, blank):
        rows = returns.loc[returns.index.repeat(returns["units"])] if by_units else returns
        reasons = (rows.fillna(blank) if blank else rows).groupby(key)["reason"]
        return reasons.agg(lambda given: ", ".join(given.mode()) if all_tied else given.mode()[0])

    def mistake_takes_the_first_of_a_tie_by_row(returns, key, by_units, blank):
        rows = returns.fillna(blank) if blank else returns
        groups = rows.groupby([key, "reason"], sort=False)
        counts = groups["units"].sum() if by_units else groups.size()
        return counts.groupby(level=key).idxmax().str[1]
