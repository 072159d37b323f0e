"""Broadcasting quantities against price bands and recipes."""

import math

import numpy as np

from arraygym.suites.authoring import task


@task(category="broadcasting", difficulty=2, function="apply_bands")
class TieredTariff:
    knobs = {
        "given": ["starts", "limits", "widths"],
        "free": [0, 2, 5, 10],
        "wanted": ["bills", "takings", "table"],
    }
    semantic = {"wanted": "takings"}
    names = {
        "usage": ["consumed", "units"],
        "bands": ["tiers", "steps"],
        "prices": ["tariff", "unit_costs"],
    }

    def ask(given, free, wanted):
        bands = {
            "starts": "`bands` gives the quantity at which each band starts (the first is 0)",
            "limits": "`bands` gives the quantity at which each band but the last ends",
            "widths": "`bands` gives how many units fit in each band but the last",
        }[given]
        allowance = (
            f"""Up to {free} units per customer are free: take them off before filling the bands
            from the bottom."""
            if free
            else ""
        )
        what = {
            "bills": "each customer's total charge",
            "takings": "the money raised by each band, summed over the customers",
            "table": "the charges as a table with a row per customer and a column per band",
        }[wanted]
        return [
            f"""Water is billed in bands, like income tax: a band's unit price in `prices` applies
            only to the part of the consumption that lies in that band. {bands}, and the last band
            has no upper end. `usage` holds the non-negative consumption of each customer.
            {allowance} Return {what}.""",
            f"""Our customers stored the quantities of data in `usage` (zero or more). Pricing is
            graduated: units fill the first band, the overflow goes into the second, and so on up
            to an unlimited last band, and each unit costs its own band's entry in `prices`.
            {bands}. {allowance} I need {what}.""",
        ]

    def example():
        usage = np.array([4, 10, 25, 42])
        bands = np.array([0, 10, 30])
        prices = np.array([1.0, 1.5, 3.0])
        return usage, bands, prices

    def cases(rng, given):
        for n, m in [(4, 3), (5, 5), (30, 4), (1, 2), (12, 6)]:
            sizes = rng.integers(4, 15, m - 1)
            ends = np.cumsum(sizes)
            usage = rng.integers(0, ends[-1] + 25, n)
            if n == 30:
                usage[:4] = 0, 1, ends[0], ends[-1] + 200
            if n == 12:
                usage = usage + rng.random(n)
            bands = {"starts": np.append(0, ends), "limits": ends, "widths": sizes}[given]
            yield usage, bands, rng.choice(np.arange(1, 10), m, replace=False) / 2

    def stress(rng, given, free):
        def priced(usage, sizes):
            ends = np.cumsum(sizes)
            bands = {"starts": np.append(0, ends), "limits": ends, "widths": sizes}[given]
            return usage, bands, rng.uniform(0.001, 3, len(sizes) + 1)

        sizes = rng.permutation([1, 3, 3, 8])
        marks = free + np.append(0, np.cumsum(sizes))
        yield priced(rng.permutation(np.add.outer(marks, [-1, 0, 1]).ravel().clip(0)), sizes)
        yield priced(np.add.outer(marks, [-1 / 1024, 1 / 1024]).ravel().clip(0), sizes)
        yield priced(rng.integers(10**11, 10**12, 2), rng.integers(5, 50, 1))
        sizes = rng.integers(10**7, 10**8, 11)
        yield priced(free + 1 + np.cumsum(sizes)[[4, 0, 10]], sizes)
        yield priced(np.array([0, free]), rng.integers(2, 9, 2))
        usage, bands, prices = priced(rng.integers(30, 60, 3), rng.integers(2, 6, 3))
        yield usage, bands, prices * [0, 1, 0, 1]

    def reference(usage, bands, prices, given, free, wanted):
        low = {
            "starts": bands,
            "limits": np.append(0, bands),
            "widths": np.append(0, np.cumsum(bands)),
        }[given]
        billed = usage - free if free else usage
        charges = np.clip(billed[:, None] - low, 0, np.diff(low, append=np.inf)) * prices
        return {"bills": charges.sum(axis=1), "takings": charges.sum(axis=0), "table": charges}[
            wanted
        ]

    def also_by_filling_band_after_band(usage, bands, prices, given, free, wanted):
        sizes = {"starts": np.diff(bands), "limits": np.diff([0, *bands]), "widths": bands}[given]
        charges = np.zeros((len(usage), len(prices)))
        for i, used in enumerate(usage):
            left = max(used - free, 0) if free else used
            for j, size in enumerate([*sizes, math.inf]):
                charges[i, j] = min(left, size) * prices[j]
                left -= min(left, size)
        if wanted == "table":
            return charges
        return charges.sum(axis=1 if wanted == "bills" else 0)

    def mistake_charges_everything_at_the_top_band_reached(
        usage, bands, prices, given, free, wanted
    ):
        ends = {"starts": bands[1:], "limits": bands, "widths": np.cumsum(bands)}[given]
        billed = np.maximum(usage - free, 0) if free else usage
        reached = np.searchsorted(ends, billed)[:, None] == np.arange(len(prices))
        charges = reached * billed[:, None] * prices
        if wanted == "table":
            return charges
        return charges.sum(axis=1 if wanted == "bills" else 0)


@task(category="broadcasting", difficulty=2)
class BatchesFromStock:
    knobs = {
        "recipe_rows": [True, False],
        "reserve": [0, 1, 2, 3, 5],
        "wanted": ["table", "best", "total", "choice"],
    }
    semantic = {"wanted": "total"}
    names = {"stock": ["on_hand", "supplies"], "needs": ["required", "per_batch"]}

    def ask(recipe_rows, reserve, wanted):
        line, across = ("row", "column") if recipe_rows else ("column", "row")

        def goal(site, product):
            return {
                "table": f"these counts, with a row per {site} and a column per {product}",
                "best": f"the largest of these counts for each {site}",
                "total": f"each {product}'s count summed over all the {site}s",
                "choice": f"each {site}'s number of {product}s with a count of 1 or more",
            }[wanted]

        def kept(item):
            if not reserve:
                return ""
            return f"""Only stock beyond a reserve of {reserve} per {item} may be used (none, if
            there is less than that)."""

        return [
            f"""`stock[k, i]` is how much of ingredient i kitchen k has. `needs` has a {line} per
            recipe and a {across} per ingredient, giving what one batch takes; 0 means that the
            ingredient is not used, and every recipe uses something. All are non-negative integers.
            {kept("ingredient")} Count the whole batches of each recipe that each kitchen could make
            if it made nothing else. How do I get {goal("kitchen", "recipe")}?""",
            f"""Each row of `stock` counts the parts in one workshop, a column per part type. Each
            {line} of `needs` lists how many of those parts go into one unit of a model (at least
            one part, but often none of a given type). {kept("part type")} Taking every model on its
            own, count the complete units that each workshop can build. Then give me
            {goal("workshop", "model")}.""",
        ]

    def example():
        stock = np.array([[10, 7, 0], [4, 9, 6]])
        needs = np.array([[2, 3, 0], [1, 0, 2], [0, 4, 1], [5, 0, 0]])
        return stock, needs

    def cases(rng, recipe_rows):
        for sites, n, parts in [(2, 4, 3), (4, 4, 4), (1, 5, 3), (6, 1, 4), (15, 9, 5)]:
            needs = rng.integers(1, 6, (n, parts)) * (rng.random((n, parts)) < 0.5)
            needs[np.arange(n), rng.integers(0, parts, n)] += 1
            stock = rng.integers(0, 25, (sites, parts))
            stock[0, rng.integers(parts)] = 0
            yield stock, needs if recipe_rows else needs.T.copy()

    def stress(rng, recipe_rows, reserve):
        recipes = np.array([[3, 0, 0], [0, 1, 0], [3, 1, 2], [0, 0, 7]])
        # Stock for exactly no, one and two batches of the third recipe, and one part more and less.
        exact = reserve + np.outer([0, 1, 2], recipes[2])
        large = rng.integers(10**8, 10**9, 3)
        for stock, needs in [
            (np.vstack([exact - 1, exact, exact + 1]).clip(0), recipes),
            (rng.integers(10**11, 10**12, (2, 3)), recipes),
            (np.array([[10**5, 0, 0], [0, 5000, 0], [0, 0, 0]]), recipes),
            (reserve + 7 * large - np.array([[0], [1]]), np.diag(large)),
            (reserve + rng.integers(4, 30, (1, 1)), rng.integers(1, 4, (1, 1))),
            (np.zeros((2, 3), dtype=int), recipes),
        ]:
            yield stock, needs if recipe_rows else needs.T.copy()

    def reference(stock, needs, recipe_rows, reserve, wanted):
        usable = np.maximum(stock - reserve, 0) if reserve else stock
        recipes = needs if recipe_rows else needs.T
        enough_for = usable[:, None, :] // np.maximum(recipes, 1)
        counts = enough_for.min(axis=2, where=recipes > 0, initial=usable.max())
        return {
            "table": counts,
            "best": counts.max(axis=1),
            "total": counts.sum(axis=0),
            "choice": (counts > 0).sum(axis=1),
        }[wanted]

    def also_recipe_by_recipe(stock, needs, recipe_rows, reserve, wanted):
        counts = []
        for shelf in stock:
            counts.append([])
            for recipe in needs if recipe_rows else needs.T:
                used = recipe > 0
                counts[-1].append(max(min((shelf[used] - reserve) // recipe[used]), 0))
        return {
            "table": counts,
            "best": [max(row) for row in counts],
            "total": np.sum(counts, axis=0),
            "choice": [len(row) - row.count(0) for row in counts],
        }[wanted]

    def mistake_lets_unused_items_limit_the_count(stock, needs, recipe_rows, reserve, wanted):
        usable = np.maximum(stock - reserve, 0) if reserve else stock
        counts = (usable[:, None] // np.maximum(needs if recipe_rows else needs.T, 1)).min(axis=2)
        return {
            "table": counts,
            "best": counts.max(axis=1),
            "total": counts.sum(axis=0),
            "choice": (counts > 0).sum(axis=1),
        }[wanted]
