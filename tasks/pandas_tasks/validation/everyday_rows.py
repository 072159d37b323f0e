"""Everyday questions that training never draws, on how rows relate to one another."""

import itertools

import numpy as np
import pandas as pd

from arraygym.suites.authoring import task

from ..records import (
    ANY_ARRANGEMENT,
    FIRMS,
    PRODUCTS,
    SIZES,
    TOWNS,
    days,
    evenly,
    minutes,
    repeating,
    serials,
    shuffled,
    some_of,
    with_gaps,
)


@task(category="windows", difficulty=3, ignore=["order"], validation=True)
class LongestRunOfDaysOnTarget:
    knobs = {"target": [8000, 6000, 10000], "reached": [True, False]}
    names = {"log": ["df", "tracker"]}

    def ask(target, reached):
        kind = f"at least {target}" if reached else f"fewer than {target}"
        return [
            f"""For each `user` in `log`, what is the longest streak of consecutive calendar days
            with {kind} `steps`? A day with no row breaks a streak. The rows are in date order, with
            at most one per user and day. Give a Series indexed by user, with 0 for no streak.""",
            f"""Our app shows everyone's record number of days in a row with {kind} `steps`. Compute
            it from `log` (sorted by `date`, one row at most for a user's day), as a Series from
            `user` to days. A skipped day ends the run, and a user without such a day gets 0.""",
        ]

    def example(target):
        log = pd.DataFrame(
            {
                "user": ["Mia", "Raj", "Mia", "Raj", "Mia", "Mia"],
                "date": days([0, 0, 1, 1, 3, 4]),
                "steps": np.array([900, -2500, 0, -1, 1200, -400]) + target,
            }
        )
        return log

    def cases(rng, target):
        for count, known in [(2, 4), (2, 3), (4, 2), (3, 8), (4, 10), (5, 8)]:
            dates = np.concatenate([some_of(rng, known + 2, known) for _ in range(count)])
            log = {
                "user": np.repeat(some_of(rng, ["Ada", "Jo", "Mia", "Raj", "Tom"], count), known),
                "date": days(dates),
                "steps": target + evenly(rng, [0, -1, 1400, -2100, 300, -700], count * known),
            }
            yield pd.DataFrame(log).sort_values(["date", "user"], ignore_index=True)

    def stress(rng, target):
        # One user goes on where another stops, and the third skips a day.
        users = np.repeat(["Ada", "Ben", "Chen", "Dev", "Emma", "Finn"], 3)
        dates = days(np.array([0, 1, 2, 3, 4, 5, 6, 8, 9, 10, 11, 12, 13, 14, 15, 16, 18, 19]))
        steps = np.repeat([target, target - 1], 9)
        yield pd.DataFrame({"user": users, "date": dates, "steps": steps})

    def reference(log, target, reached):
        hits = log[log["steps"] >= target] if reached else log[log["steps"] < target]
        breaks = hits.groupby("user")["date"].diff() != pd.Timedelta(days=1)
        streaks = hits.groupby(["user", breaks.groupby(hits["user"]).cumsum()]).size()
        return streaks.groupby(level="user").max().reindex(log["user"].unique(), fill_value=0)

    def also_day_by_day(log, target, reached):
        run, best = {}, dict.fromkeys(log["user"], 0)
        for user, date, steps in log.itertuples(index=False):
            if steps >= target if reached else steps < target:
                run[user, date] = run.get((user, date - pd.Timedelta("1D")), 0) + 1
                best[user] = max(best[user], run[user, date])
        return pd.Series(best)

    def mistake_overlooks_skipped_days(log, target, reached):
        hit = (log["steps"] >= target) == reached
        runs = hit.groupby([log["user"], (~hit).groupby(log["user"]).cumsum()]).sum()
        return runs.groupby(level=0).max()


@task(category="selecting", difficulty=3, ignore=ANY_ARRANGEMENT, validation=True)
class DoubleBookedRooms:
    knobs = {"place": ["room", "court", "studio"], "clashing": [True, False]}
    names = {"bookings": ["df", "diary"]}

    def ask(place, clashing):
        which = "at least one other booking" if clashing else "no other booking"
        return [
            f"""Which rows of `bookings` overlap in time with {which} of the same `{place}`? One
            that starts exactly when another ends does not overlap it. Return those rows, with all
            columns.""",
            f"""Our system let people book a `{place}` that was taken. From `bookings`, I need the
            rows whose time from `start` to `end` is shared with {which} for that {place}.
            Back-to-back bookings are not a clash. Keep the columns as they are.""",
        ]

    def example(place):
        bookings = pd.DataFrame(
            {
                "ref": [1, 2, 3, 4, 5],
                place: ["A", "B", "A", "A", "A"],
                "start": minutes([60, 60, 180, 90, 240]),
                "end": minutes([240, 120, 210, 120, 300]),
            }
        )
        return bookings

    def cases(rng, place):
        for rows in (6, *SIZES[1:4], 30, 30):
            starts = rng.integers(0, 6 + rows // 2, rows) * 30
            yield pd.DataFrame(
                {
                    "ref": serials(rng, rows),
                    place: repeating(rng, list("ABCDE"), rows, 6),
                    "start": minutes(starts),
                    "end": minutes(starts + rng.choice([30, 30, 60, 150], rows)),
                }
            )

    def stress(rng, place):
        # A long booking that covers two others, then two that touch, then two that are equal.
        starts, ends = [0, 30, 120, 300, 360, 600, 600, 0], [240, 60, 150, 360, 420, 660, 660, 90]
        bookings = {
            "ref": serials(rng, 8),
            place: list("AAAAAAAB"),
            "start": minutes(starts),
            "end": minutes(ends),
        }
        yield shuffled(rng, pd.DataFrame(bookings))

    def reference(bookings, place, clashing):
        pairs = bookings.merge(bookings, on=place, suffixes=("", "_other"))
        overlap = (pairs["start"] < pairs["end_other"]) & (pairs["start_other"] < pairs["end"])
        refs = pairs.loc[overlap & (pairs["ref"] != pairs["ref_other"]), "ref"]
        return bookings[bookings["ref"].isin(refs) if clashing else ~bookings["ref"].isin(refs)]

    def also_by_intervals(bookings, place, clashing):
        spans = pd.IntervalIndex.from_arrays(bookings["start"], bookings["end"])
        places = bookings[place].to_numpy()
        met = np.array(
            [sum(spans.overlaps(spans[i]) & (places == p)) for i, p in enumerate(places)]
        )
        return bookings[met > 1 if clashing else met < 2]

    def mistake_looks_only_at_neighbours(bookings, place, clashing):
        rows = bookings.sort_values(["start", "ref"])
        same = rows.groupby(place)
        clash = (rows["start"] < same["end"].shift()) | (rows["end"] > same["start"].shift(-1))
        return rows[clash == clashing]


@task(category="joining", difficulty=2, ignore=ANY_ARRANGEMENT, validation=True)
class CatalogueAfterTheSuppliersUpdate:
    knobs = {"add_new": [True, False], "column": ["stock", "lead_days"]}
    names = {"catalogue": ["current", "master"], "changes": ["updates", "feed"]}

    def ask(add_new, column):
        new = "are added as they come" if add_new else "are ignored"
        return [
            f"""Apply `changes` to `catalogue`, matching on `sku`, which is unique in both. A value
            in `changes` replaces ours, but a blank there means "no change". Products that we don't
            have yet {new}. The result has the columns `sku`, `price` and `{column}`.""",
            f"""The supplier sends `changes`, with at most one row per `sku` and only the changed
            cells filled in. I want `catalogue` brought up to date, with the same three columns.
            Everything that isn't mentioned stays as it is, and unknown skus {new}.""",
        ]

    def example(column):
        catalogue = pd.DataFrame(
            {"sku": ["lamp", "desk", "rug"], "price": [30.0, 210.0, 75.0], column: [12, 4, 7]}
        )
        changes = pd.DataFrame(
            {"sku": ["rug", "vase", "lamp"], "price": [69.0, 18.0, np.nan], column: [np.nan, 5, 0]}
        )
        return catalogue, changes

    def cases(rng, column):
        for rows in (4, 3, 5, 7, 9, 10):
            skus = some_of(rng, PRODUCTS, rows + 1)
            prices, counts = rng.integers(20, 400, (2, rows)) / 2, rng.integers(0, 9, (2, rows))
            catalogue = pd.DataFrame({"sku": skus[:-1], "price": prices[0], column: counts[0] + 9})
            changes = {
                "sku": skus[1:],
                "price": with_gaps(rng, prices[1], 0.4),
                column: with_gaps(rng, counts[1], 0.4),
            }
            yield shuffled(rng, catalogue), shuffled(rng, pd.DataFrame(changes))

    def reference(catalogue, changes, add_new):
        updated = changes.set_index("sku").combine_first(catalogue.set_index("sku"))
        return (updated if add_new else updated.loc[catalogue["sku"]]).reset_index()

    def also_by_the_last_known_value(catalogue, changes, add_new):
        wanted = changes if add_new else changes[changes["sku"].isin(catalogue["sku"])]
        return pd.concat([catalogue, wanted]).groupby("sku", as_index=False).last()

    def mistake_overwrites_with_blanks(catalogue, changes, add_new):
        rows = pd.concat([catalogue, changes]).drop_duplicates("sku", keep="last")
        return rows if add_new else rows[rows["sku"].isin(catalogue["sku"])]


@task(category="reshaping", difficulty=3, ignore=["index", "column_order"], validation=True)
class LeagueTableFromResults:
    knobs = {"win": [3, 2]}
    names = {"results": ["matches", "df"]}

    def ask(win):
        return [
            f"""Build the league table from `results`: a DataFrame with the columns `team`, `points`
            ({win} for a win, 1 for a draw) and `goal_diff` (scored minus conceded), over home and
            away matches. Sort by points and then goal difference, best first, and then by name.""",
            f"""`results` has one row per match. I need one row per `team`, with its `points` and
            its `goal_diff`, which is goals for minus goals against. A win is worth {win} points and
            a draw 1. Most points go on top, with ties settled by the higher goal difference and
            then alphabetically.""",
        ]

    def example():
        results = pd.DataFrame(
            {
                "home": ["York", "Hull", "Bath", "York"],
                "away": ["Hull", "Bath", "York", "Derby"],
                "home_goals": [2, 1, 3, 0],
                "away_goals": [0, 1, 1, 1],
            }
        )
        return results

    def cases(rng):
        for count, rows in [(4, 4), (2, 1), (5, 6), (8, 10), (10, 14), (6, 24)]:
            pairs = some_of(rng, list(itertools.permutations(some_of(rng, TOWNS, count), 2)), rows)
            results = pd.DataFrame(pairs, columns=["home", "away"])
            yield results.assign(home_goals=rng.poisson(1.5, rows), away_goals=rng.poisson(1, rows))

    def stress(rng):
        results = pd.DataFrame(some_of(rng, TOWNS, 12).reshape(6, 2), columns=["home", "away"])
        yield results.assign(home_goals=[1, 2, 3, 0, 0, 1], away_goals=[0, 1, 0, 0, 4, 1])

    def reference(results, win):
        margin = results["home_goals"] - results["away_goals"]
        home = pd.DataFrame({"team": results["home"], "goal_diff": margin})
        away = pd.DataFrame({"team": results["away"], "goal_diff": -margin})
        sides = pd.concat([home, away])
        sides["points"] = win * (sides["goal_diff"] > 0) + (sides["goal_diff"] == 0)
        table = sides.groupby("team", as_index=False).sum()
        return table.sort_values(["points", "goal_diff", "team"], ascending=[False, False, True])

    def also_match_by_match(results, win):
        table = {}
        for home, away, scored, conceded in results.to_numpy():
            for team, margin in [(home, scored - conceded), (away, conceded - scored)]:
                points = {1: win, 0: 1, -1: 0}[np.sign(margin)]
                table[team] = table.get(team, 0) + np.array([points, margin])
        ranked = sorted(table, key=lambda team: (*-table[team], team))
        rows = [(team, *table[team]) for team in ranked]
        return pd.DataFrame(rows, columns=["team", "points", "goal_diff"])

    def mistake_counts_only_home_matches(results, win):
        margin = results["home_goals"] - results["away_goals"]
        sides = pd.DataFrame({"points": win * (margin > 0) + (margin == 0), "goal_diff": margin})
        table = sides.groupby(results["home"].rename("team")).sum().reset_index()
        return table.sort_values(["points", "goal_diff", "team"], ascending=[False, False, True])


@task(category="joining", difficulty=3, ignore=ANY_ARRANGEMENT, validation=True)
class ProductsBoughtTogether:
    knobs = {"least": [2, 1, 3]}
    names = {"lines": ["df", "order_lines"]}

    def ask(least):
        often = "at least one order" if least == 1 else f"at least {least} orders"
        return [
            f"""Which products are bought together? From `lines`, list every pair of different
            products that shares {often}, with the columns `first` and `second` (in alphabetical
            order within the pair) and `orders`, the number of orders that have both. A product can
            be on several lines of one order.""",
            f"""For "customers also bought", I need a DataFrame of product pairs from `lines`:
            `first`, `second` (the later one by alphabet) and `orders`, how many distinct orders
            contain the two. Keep the pairs of different products that occur in {often}.""",
        ]

    def example():
        lines = pd.DataFrame(
            {
                "order": [1, 1, 1, 2, 2, 2, 3, 3],
                "product": ["lamp", "desk", "rug", "desk", "lamp", "lamp", "lamp", "desk"],
            }
        )
        return lines

    def cases(rng):
        for count, kinds in [(3, 3), (4, 3), (5, 4), (7, 5), (9, 6), (9, 7)]:
            products = some_of(rng, PRODUCTS, kinds)
            baskets = [[*products[:2], *rng.choice(products, 1)] for _ in range(3)]
            baskets += [rng.choice(products, rng.integers(1, 6)) for _ in range(count - 3)]
            orders = np.repeat(serials(rng, count), [len(basket) for basket in baskets])
            bought = np.concatenate([rng.permutation(basket) for basket in baskets])
            yield pd.DataFrame({"order": orders, "product": bought})

    def reference(lines, least):
        bought = lines.drop_duplicates()
        first = bought.rename(columns={"product": "first"})
        pairs = first.merge(bought.rename(columns={"product": "second"}), on="order")
        pairs = pairs[pairs["first"] < pairs["second"]]
        counts = pairs.groupby(["first", "second"]).size().reset_index(name="orders")
        return counts[counts["orders"] >= least] if least > 1 else counts

    def also_by_sets_of_orders(lines, least):
        orders = lines.groupby("product")["order"].apply(set).to_dict()
        rows = [(a, b, len(orders[a] & orders[b])) for a in orders for b in orders if a < b]
        return pd.DataFrame(rows, columns=["first", "second", "orders"]).query(f"orders >= {least}")

    def mistake_counts_lines(lines, least):
        pairs = lines.merge(lines, on="order").set_axis(["order", "first", "second"], axis=1)
        counts = pairs[pairs["first"] < pairs["second"]].groupby(["first", "second"]).size()
        return counts[counts >= least].reset_index(name="orders")


@task(category="grouping", difficulty=3, validation=True)
class CustomersWhoMakeUpMostOfRevenue:
    knobs = {"percent": [80, 50, 75]}
    names = {"invoices": ["df", "sales"]}

    def ask(percent):
        return [
            f"""Which are the fewest customers that together bring at least {percent}% of the
            `amount` in `invoices`? Take them from the biggest down. I want their totals as a Series
            indexed by `customer`, largest first. No two customers have the same total.""",
            f"""Rank the customers in `invoices` by their total `amount` (there are no ties), and go
            down the list until {percent}% of all revenue is reached or passed, including the
            customer who gets it there. Return that part of the ranking as a Series of totals
            indexed by customer.""",
        ]

    def example():
        invoices = pd.DataFrame(
            {
                "customer": ["Borg", "Acme", "Hale", "Borg", "Juno", "Acme"],
                "amount": [250, 100, 180, 200, 70, 200],
            }
        )
        return invoices

    def cases(rng):
        for rows in SIZES:
            customers = repeating(rng, FIRMS, rows, 2)
            yield pd.DataFrame({"customer": customers, "amount": rng.integers(5, 99, rows) ** 2})

    def stress(rng, percent):
        # The two largest reach the share exactly, and then fall just short of it.
        for short in (0, 1):
            rest = np.array([4, 3, 2, 1]) * (100 - percent) * 10 + [short, 0, 0, 0]
            amounts = [55 * percent, 45 * percent - short, *rest]
            yield shuffled(
                rng, pd.DataFrame({"customer": some_of(rng, FIRMS, 6), "amount": amounts})
            )

    def clear(invoices):
        return invoices.groupby("customer")["amount"].sum().is_unique

    def reference(invoices, percent):
        totals = invoices.groupby("customer")["amount"].sum().sort_values(ascending=False)
        return totals[(totals.cumsum() - totals) / totals.sum() < percent / 100]

    def also_by_searching(invoices, percent):
        totals = invoices.groupby("customer")["amount"].sum()
        running = np.cumsum(sorted(totals, reverse=True))
        return totals.nlargest(np.searchsorted(100 * running, percent * sum(totals)) + 1)

    def mistake_stops_short_of_the_share(invoices, percent):
        totals = invoices.groupby("customer")["amount"].sum().sort_values(ascending=False)
        return totals[totals.cumsum() / totals.sum() <= percent / 100]
