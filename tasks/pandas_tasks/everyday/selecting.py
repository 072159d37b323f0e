"""Choosing rows by what the other rows of their group hold."""

import itertools

import numpy as np
import pandas as pd

from arraygym.suites.authoring import task

from ..records import ANY_ARRANGEMENT, PEOPLE, SIZES, evenly, minutes, repeating, serials, some_of

STATES = {
    "ticket": ["new", "waiting", "solved"],
    "parcel": ["held", "shipped", "returned"],
    "claim": ["queried", "approved", "declined"],
}
AISLES = ["bakery", "dairy", "frozen", "wine"]
GROUPS = {
    "department": ["finance", "legal", "sales", "support", "design"],
    "league": ["junior", "senior", "masters", "novice", "youth"],
    "ward": ["cardiac", "children", "maternity", "stroke", "trauma"],
}
MEASURED = {"department": "hourly_pay", "league": "score", "ward": "hours"}


@task(category="selecting", difficulty=2, ignore=ANY_ARRANGEMENT)
class WhereEachCaseStandsNow:
    knobs = {
        "key": list(STATES),
        "state": ["solved", "waiting", "held", "returned", "queried", "declined"],
        "wanted": [False, True],
        "latest": [True, False],
    }
    names = {"log": ["df", "history", "events"]}

    def allow(key, state):
        return state in STATES[key]

    def ask(key, state, wanted, latest):
        entry = "most recent" if latest else "earliest"
        verb = "is" if wanted else "is not"
        return [
            f"""`log` gets a row whenever a {key}'s `status` is recorded, but the rows aren't in
            time order (no two times are equal). I need each {key}'s {entry} row by `updated_at`,
            and only for the {key}s where the status in that row {verb} "{state}". Keep all the
            columns.""",
            f"""Which are the {key}s whose {entry} status {verb} "{state}"? `log` holds their whole
            history, unsorted, and no two `updated_at` times are equal. Return the {entry} row of
            each such {key}, as a DataFrame with the same columns.""",
        ]

    def example(key):
        log = pd.DataFrame(
            {
                key: [17, 12, 17, 12, 30, 30, 41],
                "status": np.array(STATES[key])[[2, 1, 0, 2, 1, 0, 2]],
                "updated_at": minutes([300, 410, 20, 95, 130, 45, 200]),
            }
        )
        return log

    def cases(rng, key):
        for rows in SIZES:
            yield pd.DataFrame(
                {
                    key: repeating(rng, serials(rng, 20), rows, 2),
                    "status": evenly(rng, STATES[key], rows),
                    "updated_at": minutes(some_of(rng, 4000, rows)),
                }
            )

    def reference(log, key, state, wanted, latest):
        if latest:
            rows = log.sort_values("updated_at").drop_duplicates(key, keep="last")
        else:
            rows = log.sort_values("updated_at").drop_duplicates(key)
        return rows[rows["status"] == state] if wanted else rows[rows["status"] != state]

    def also_by_the_time_of_each_group(log, key, state, wanted, latest):
        times = log.groupby(key)["updated_at"]
        rows = log.loc[times.idxmax() if latest else times.idxmin()]
        return rows[rows["status"].isin([state]) if wanted else ~rows["status"].isin([state])]

    def mistake_filters_before_it_picks(log, key, state, wanted, latest):
        rows = log[(log["status"] == state) == wanted].sort_values("updated_at")
        return rows.drop_duplicates(key, keep="last" if latest else "first")

    def mistake_trusts_the_order_of_rows(log, key, state, wanted, latest):
        rows = log.drop_duplicates(key, keep="last" if latest else "first")
        return rows[(rows["status"] == state) == wanted]


@task(category="selecting", difficulty=2, ignore=ANY_ARRANGEMENT)
class WholeBasketsByWhatTheyHold:
    knobs = {"aisle": ["wine", "bakery", "dairy", "frozen"], "holds": ["some", "none", "only"]}
    names = {"lines": ["df", "sales", "receipts"]}

    def ask(aisle, holds):
        which = {
            "some": f'at least one item from the "{aisle}" aisle',
            "none": f'nothing from the "{aisle}" aisle',
            "only": f'nothing but items from the "{aisle}" aisle',
        }[holds]
        return [
            f"""Each row of `lines` is one item in a shopping `basket`. I want to look at the
            baskets that contain {which}. Give me every row of those baskets, with all columns.""",
            f"""How do I filter `lines` by basket instead of by row? A basket should be kept whole
            if it has {which}, and dropped whole otherwise.""",
        ]

    def example():
        lines = pd.DataFrame(
            {
                "basket": [51, 51, 52, 53, 53, 54, 51],
                "aisle": ["wine", "dairy", "bakery", "dairy", "frozen", "wine", "bakery"],
                "price": [8.5, 1.2, 2.0, 0.9, 3.5, 11.0, 1.5],
            }
        )
        return lines

    def cases(rng, aisle):
        for rows in SIZES:
            yield pd.DataFrame(
                {
                    "basket": repeating(rng, serials(rng, 20), rows, 2),
                    "aisle": evenly(rng, [aisle, *AISLES, aisle], rows),
                    "price": rng.integers(5, 120, rows) / 10,
                }
            )

    def stress(rng):
        pairs = list(itertools.product(AISLES, repeat=2))
        baskets = np.repeat(serials(rng, len(pairs)), 2)
        yield pd.DataFrame({"basket": baskets, "aisle": np.ravel(pairs), "price": 2.5})

    def reference(lines, aisle, holds):
        if holds == "only":
            return lines[lines["aisle"].eq(aisle).groupby(lines["basket"]).transform("all")]
        baskets = lines.loc[lines["aisle"] == aisle, "basket"]
        if holds == "some":
            return lines[lines["basket"].isin(baskets)]
        return lines[~lines["basket"].isin(baskets)]

    def also_by_sets(lines, aisle, holds):
        held = lines["basket"].map(lines.groupby("basket")["aisle"].apply(set))
        if holds == "only":
            return lines[[found == {aisle} for found in held]]
        return lines[[aisle in found if holds == "some" else aisle not in found for found in held]]

    def mistake_filters_single_rows(lines, aisle, holds):
        return lines[lines["aisle"] != aisle] if holds == "none" else lines[lines["aisle"] == aisle]


@task(category="selecting", difficulty=2, ignore=ANY_ARRANGEMENT)
class LeadersOfEachGroupWithTies:
    knobs = {
        "group": list(GROUPS),
        "value": list(MEASURED.values()),
        "n": [2, 3],
        "highest": [True, False],
        "method": ["min", "dense"],
    }
    names = {"df": ["people", "table"]}

    def allow(group, value):
        return MEASURED[group] == value

    def ask(group, value, n, highest, method):
        end = "highest" if highest else "lowest"
        if method == "min":
            who = f"""the {n} people with the {end} `{value}`, plus anyone who is tied with the last
            of them"""
        else:
            who = f"everyone whose `{value}` is one of the {n} {end} distinct values there"
        return [
            f"""For each `{group}` in `df` I need {who}. A {group} that is too small for that is
            kept whole. Return their rows, with the columns unchanged.""",
            f"""I'm making a shortlist from `df`, and cutting it off in the middle of a tie would be
            unfair. Within every `{group}`, keep {who}. A {group} with too few for that keeps
            everyone. The result is those rows of `df`.""",
        ]

    def example(group, value):
        df = pd.DataFrame(
            {
                "name": ["Ada", "Ben", "Chen", "Dana", "Emma", "Femi", "Gus", "Hana"],
                group: np.array(GROUPS[group])[[0, 1, 0, 0, 1, 0, 1, 1]],
                value: [52, 61, 48, 48, 61, 40, 55, 39],
            }
        )
        return df

    def cases(rng, group, value):
        for rows in (9, *SIZES[1:]):
            yield pd.DataFrame(
                {
                    "name": some_of(rng, PEOPLE, rows),
                    group: repeating(rng, GROUPS[group], rows, 5),
                    value: rng.choice(some_of(rng, range(30, 70), 6), rows),
                }
            )

    def stress(rng, group, value):
        # Every way in which four people can be tied.
        values = np.cumsum([(40, *steps) for steps in itertools.product([0, 3], repeat=3)], axis=1)
        groups = np.repeat(list("ABCDEFGH"), 4)
        yield pd.DataFrame({"name": PEOPLE[:32], group: groups, value: values.ravel()})

    def reference(df, group, value, n, highest, method):
        if highest:
            return df[df.groupby(group)[value].rank(method=method, ascending=False) <= n]
        return df[df.groupby(group)[value].rank(method=method) <= n]

    def also_by_counting_those_ahead(df, group, value, n, highest, method):
        kept = []
        for key, own in zip(df[group], df[value], strict=True):
            peers = df[value].to_numpy()[df[group] == key]
            ahead = peers[peers > own if highest else peers < own]
            kept.append(len(ahead if method == "min" else set(ahead)) < n)
        return df[kept]

    def mistake_cuts_through_ties(df, group, value, n, highest):
        return df.sort_values(value, ascending=not highest).groupby(group).head(n)

    def mistake_averages_tied_ranks(df, group, value, n, highest):
        return df[df.groupby(group)[value].rank(ascending=not highest) <= n]
