"""Tables with several levels of labels, on either axis."""

import pandas as pd

from arraygym.suites.authoring import task

from ..records import PRODUCTS, REGIONS, some_of

DEPARTMENTS = ["design", "finance", "legal", "sales", "support", "travel"]
MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug"]


@task(category="multiindex", difficulty=3, ignore=["order"])
class BestSellerOfEachRegion:
    knobs = {
        "each": ["region", "product"],
        "best": [True, False],
        "since": [2023, None, 2022],
    }
    names = {"units": ["sold", "s"]}

    def ask(each, best, since):
        other = "product" if each == "region" else "region"
        years = f"the years from {since} on" if since else "all years"
        end = "highest" if best else "lowest"
        return [
            f"""`units` is a Series indexed by `year`, `region` and `product`. For each {each},
            which {other} has the {end} total over {years}? I want a Series indexed by {each} whose
            values are just the {other} names. Only pairs with an entry in those years take part,
            and there are no ties.""",
            f"""A groupby left me with `units`, which has the three index levels `year`, `region`
            and `product`. Add up {years}, and name the {other} with the {end} sum for each {each}.
            Pairs with no entry in those years take no part. Ties don't occur. Return a Series from
            {each} to that name, as a plain string.""",
        ]

    def example():
        index = pd.MultiIndex.from_arrays(
            [
                [2021, 2022, 2023, 2023, 2023, 2023, 2024, 2024],
                ["north", "south", "north", "north", "south", "south", "north", "south"],
                ["desk", "lamp", "desk", "lamp", "desk", "lamp", "lamp", "desk"],
            ],
            names=["year", "region", "product"],
        )
        units = pd.Series([90, 35, 50, 30, 12, 45, 40, 20], index=index)
        return units

    def cases(rng):
        for width, rows in [(2, 9), (2, 6), (3, 14), (3, 24), (4, 40), (4, 40)]:
            levels = [
                range(2021, 2025),
                some_of(rng, REGIONS, width),
                some_of(rng, PRODUCTS, width),
            ]
            full = pd.MultiIndex.from_product(levels, names=["year", "region", "product"])
            # The last entry is of the last year, so that no choice of years is empty.
            index = full[[*some_of(rng, len(full) - 1, rows - 1), -1]].sort_values()
            yield pd.Series(some_of(rng, range(5, 900), rows), index=index)

    def stress(rng):
        # In each region and for each product, another year decides.
        years = [2021, 2022, 2023, 2024]
        entries = {}
        for year, region, product in zip(years, REGIONS, PRODUCTS, strict=False):
            entries[2024, region, "rug"] = entries[2024, "west", product] = rng.integers(200, 300)
            entries[2024, region, "vase"] = entries[2024, "coast", product] = rng.integers(400, 500)
            entries[2023, region, product] = 1
            entries[year, region, product] = rng.integers(800, 900)
        yield pd.Series(entries).rename_axis(["year", "region", "product"]).sort_index()

    def clear(units, each, since):
        recent = units[units.index.get_level_values("year") >= (since or 0)]
        totals = recent.groupby(level=["region", "product"]).sum().reset_index(name="total")
        return not totals.duplicated([each, "total"]).any()

    def reference(units, each, best, since):
        if since:
            recent = units[units.index.get_level_values("year") >= since]
            totals = recent.groupby(level=["region", "product"]).sum()
        else:
            totals = units.groupby(level=["region", "product"]).sum()
        grid = totals.unstack("product" if each == "region" else "region")
        return grid.idxmax(axis=1) if best else grid.idxmin(axis=1)

    def also_from_a_flat_table(units, each, best, since):
        rows = (units.loc[since:] if since else units).reset_index(name="n")
        totals = rows.groupby(["region", "product"])["n"].sum()
        ranked = totals.sort_values() if best else totals.sort_values(ascending=False)
        return pd.Series(dict(ranked.index if each == "region" else ranked.swaplevel().index))

    def mistake_gives_whole_labels(units, each, best, since):
        totals = units.loc[since:].groupby(level=["region", "product"]).sum().groupby(level=each)
        return totals.idxmax() if best else totals.idxmin()

    def mistake_picks_a_single_year(units, each, best, since):
        groups = units.loc[since:].groupby(level=each)
        return (groups.idxmax() if best else groups.idxmin()).str[2 if each == "region" else 1]


@task(category="multiindex", difficulty=2, ignore=["order"])
class SpendAgainstBudgetByMonth:
    knobs = {
        "plan": ["budget", "forecast"],
        "gap": ["over", "left", "percent"],
        "running": [False, True],
    }
    names = {"costs": ["df", "sheet"]}

    def ask(plan, gap, running):
        what = {
            "over": f"actual minus {plan}",
            "left": f"{plan} minus actual",
            "percent": f"actual as a percentage of {plan} (unrounded)",
        }[gap]
        if running:
            what += ", both accumulated from the first month up to and including that one"
        return [
            f"""`costs` came from a spreadsheet with two header rows: the month on top, and "{plan}"
            and "actual" under each. I want a DataFrame with the same index and one plain column per
            month, in the same order as now, holding {what}. The months vary.""",
            f"""The columns of `costs` are a MultiIndex of (month, "{plan}" or "actual"). For every
            department and month, work out {what}. The result keeps the departments as its index,
            and has only the months as column labels, in their present order.""",
        ]

    def example(plan):
        costs = pd.DataFrame(
            {
                ("Jan", plan): [100, 40],
                ("Jan", "actual"): [120, 30],
                ("Feb", plan): [100, 50],
                ("Feb", "actual"): [90, 55],
            },
            index=["sales", "legal"],
        )
        return costs

    def cases(rng, plan):
        for rows, count in [(3, 2), (1, 3), (2, 1), (4, 4), (6, 6), (5, 3)]:
            months = MONTHS[rng.integers(3) :][:count]
            yield pd.DataFrame(
                rng.integers(2, 30, (rows, 2 * count)) * 10,
                index=some_of(rng, DEPARTMENTS, rows),
                columns=pd.MultiIndex.from_product([months, [plan, "actual"]]),
            )

    def reference(costs, plan, gap, running):
        if running:
            actual = costs.xs("actual", axis=1, level=1).cumsum(axis=1)
            planned = costs.xs(plan, axis=1, level=1).cumsum(axis=1)
        else:
            actual = costs.xs("actual", axis=1, level=1)
            planned = costs.xs(plan, axis=1, level=1)
        return {
            "over": actual - planned,
            "left": planned - actual,
            "percent": actual / planned * 100,
        }[gap]

    def also_month_by_month(costs, plan, gap, running):
        found, so_far = {}, []
        for month in dict.fromkeys(month for month, _ in costs):
            so_far.append(costs[month])
            pair = sum(so_far) if running else so_far.pop()
            found[month] = {
                "over": pair["actual"] - pair[plan],
                "left": pair[plan] - pair["actual"],
                "percent": 100 * pair["actual"] / pair[plan],
            }[gap]
        return pd.DataFrame(found)

    def mistake_keeps_both_levels(costs, plan):
        return costs.loc[:, (slice(None), "actual")] - costs.loc[:, (slice(None), plan)]
