"""Joins by nearest date, by absence, from both sides, and of a table with itself."""

import numpy as np
import pandas as pd

from arraygym.suites.authoring import task

from ..records import (
    ANY_ARRANGEMENT,
    PEOPLE,
    PRODUCTS,
    SIZES,
    TOWNS,
    days,
    evenly,
    repeating,
    serials,
    shuffled,
    some_of,
)

COURSES = ["fire", "first aid", "forklift", "privacy"]


@task(category="joining", difficulty=3, ignore=ANY_ARRANGEMENT)
class ExchangeRateOfEachInvoice:
    knobs = {
        "rule": ["in force", "before", "recent", "next"],
        "oldest": [3, 2, 5, 7],
        "convert": [False, True],
    }
    names = {"invoices": ["bills", "df"], "rates": ["fx", "quotes"]}

    def ask(rule, oldest, convert):
        which = {
            "in force": "the latest rate published on or before the invoice's date",
            "before": "the latest rate published strictly before the invoice's date",
            "recent": f"""the latest rate published on or before the invoice's date, provided that
            it is at most {oldest} days older than the invoice""",
            "next": "the first rate published on or after the invoice's date",
        }[rule]
        added = "two more columns, `rate` and `eur` (`amount` times `rate`)"
        added = added if convert else "one more column, `rate`"
        return [
            f"""`rates` has exchange rates per `currency`, but not for every day. Each row of
            `invoices` should use {which}, for its own currency. Return `invoices` with {added}.
            Invoices without such a rate stay, with NaN. Neither table is sorted.""",
            f"""Merging `invoices` with `rates` on currency and date loses most invoices, as rates
            only come out on some days (at most one per currency and day). Accounting's rule is to
            take, in the invoice's currency, {which}. I need all the invoices back with {added},
            and NaN where the rule finds nothing.""",
        ]

    def example():
        invoices = pd.DataFrame(
            {
                "invoice": [201, 202, 203, 204, 205],
                "currency": ["USD", "GBP", "USD", "GBP", "USD"],
                "date": days([10, 1, 6, 12, 4]),
                "amount": [500, 120, 80, 300, 250],
            }
        )
        rates = pd.DataFrame(
            {
                "currency": ["USD", "USD", "GBP"],
                "date": days([6, 0, 4]),
                "rate": [0.94, 0.92, 1.17],
            }
        )
        return invoices, rates

    def cases(rng):
        for rows in (5, *SIZES[1:]):
            currencies = evenly(rng, ["USD", "GBP", "CHF"][: 3 if rows > 5 else 2], rows)
            dates = rng.integers(5, 15 + rows // 2, rows)
            invoices = {
                "invoice": serials(rng, rows),
                "currency": currencies,
                "date": days(dates),
                "amount": rng.integers(5, 90, rows) * 10,
            }
            # Each rate is from around the day of some invoice.
            near = some_of(rng, rows, 3 + rows // 5)
            published = days(dates[near] + np.resize([0, -2, 1, -5], len(near)))
            rates = pd.DataFrame({"currency": currencies[near], "date": published})
            rates = rates.drop_duplicates(ignore_index=True)
            rates["rate"] = some_of(rng, range(85, 125), len(rates)) / 100
            yield pd.DataFrame(invoices), rates

    def stress(rng):
        currencies = ["CHF", *["USD"] * 22]
        invoices = {
            "invoice": serials(rng, 23),
            "currency": currencies,
            "date": days([12, *range(22)]),
        }
        rates = {
            "currency": ["USD", "GBP", "USD"],
            "date": days([11, 11, 1]),
            "rate": [0.9, 1.2, 1],
        }
        yield shuffled(rng, pd.DataFrame(invoices).assign(amount=40)), pd.DataFrame(rates)

    def reference(invoices, rates, rule, oldest, convert):
        left = invoices.sort_values("date")
        right = rates.sort_values("date")
        result = {
            "in force": pd.merge_asof(left, right, on="date", by="currency"),
            "before": pd.merge_asof(
                left, right, on="date", by="currency", allow_exact_matches=False
            ),
            "recent": pd.merge_asof(
                left, right, on="date", by="currency", tolerance=pd.Timedelta(days=oldest)
            ),
            "next": pd.merge_asof(left, right, on="date", by="currency", direction="forward"),
        }[rule]
        if convert:
            result["eur"] = result["amount"] * result["rate"]
        return result

    def also_from_all_pairs(invoices, rates, rule, oldest, convert):
        pairs = invoices.merge(rates, on="currency")
        age = (pairs["date_x"] - pairs["date_y"]).dt.days
        fits = {
            "in force": age >= 0,
            "before": age > 0,
            "recent": age.between(0, oldest),
            "next": age <= 0,
        }[rule]
        groups = pairs[fits].sort_values("date_y").groupby("invoice")["rate"]
        rate = invoices["invoice"].map(groups.first() if rule == "next" else groups.last())
        if convert:
            return invoices.assign(rate=rate, eur=rate * invoices["amount"])
        return invoices.assign(rate=rate)

    def mistake_matches_the_exact_day(invoices, rates, convert):
        found = invoices.merge(rates, on=["currency", "date"], how="left")
        return found.assign(eur=found["amount"] * found["rate"]) if convert else found

    def mistake_mixes_the_currencies(invoices, rates, convert):
        right = rates[["date", "rate"]].sort_values("date")
        found = pd.merge_asof(invoices.sort_values("date"), right, on="date")
        return found.assign(eur=found["amount"] * found["rate"]) if convert else found


@task(category="joining", difficulty=2, ignore=ANY_ARRANGEMENT)
class TrainingStillOutstanding:
    knobs = {"mark": [60, None, 50, 70, 80], "outstanding": [True, False]}
    names = {"required": ["plan", "assigned"], "attempts": ["exams", "sittings"]}

    def ask(mark, outstanding):
        done = (
            f"attempt with a `score` of {mark} or more" if mark else "attempt, whatever its score"
        )
        has = "no" if outstanding else "at least one"
        return [
            f"""`required` lists which `employee` must take which `course`, and `attempts` has every
            test that anyone sat, retakes included. Give me the rows of `required` for which that
            employee has, in that course, {has} {done}. Each row once, with just its own
            columns.""",
            f"""For a compliance report I need to filter `required` against `attempts`, matching on
            `employee` and `course` together. Keep a row if there is {has} matching {done}. People
            can sit a test several times, but the result should be simply a subset of the rows of
            `required`.""",
        ]

    def example():
        required = pd.DataFrame(
            {
                "employee": ["Ada", "Ada", "Ben", "Ben", "Chen"],
                "course": ["fire", "privacy", "fire", "privacy", "fire"],
                "due": days([10, 30, 10, 30, 20]),
            }
        )
        attempts = pd.DataFrame(
            {
                "employee": ["Ada", "Ben", "Ada", "Chen", "Dana"],
                "course": ["fire", "privacy", "fire", "fire", "fire"],
                "score": [45, 60, 85, 40, 90],
            }
        )
        return required, attempts

    def cases(rng, mark):
        for rows in (6, *SIZES[1:]):
            people = repeating(rng, PEOPLE, rows)
            pairs = pd.DataFrame({"employee": people, "course": evenly(rng, COURSES, rows)})
            required = pairs.drop_duplicates(ignore_index=True)
            required = required.assign(due=days(rng.integers(0, 60, len(required))))
            attempts = pairs.iloc[rng.integers(0, rows, rows)].reset_index(drop=True)
            attempts.loc[0, "course"] = "ladders"
            scores = evenly(rng, [0, -1, 15, -20, 1], rows) + (mark or 65)
            yield required, attempts.assign(score=scores)

    def reference(required, attempts, mark, outstanding):
        if mark:
            done = attempts.loc[attempts["score"] >= mark, ["employee", "course"]].drop_duplicates()
        else:
            done = attempts[["employee", "course"]].drop_duplicates()
        if not outstanding:
            return required.merge(done, on=["employee", "course"])
        merged = required.merge(done, on=["employee", "course"], how="left", indicator=True)
        return merged[merged["_merge"] == "left_only"].drop(columns="_merge")

    def also_by_a_set_of_pairs(required, attempts, mark, outstanding):
        rows = attempts[attempts["score"] >= mark] if mark else attempts
        done = set(rows["employee"] + "/" + rows["course"])
        found = (required["employee"] + "/" + required["course"]).isin(done)
        return required[~found if outstanding else found]

    def mistake_matches_each_key_alone(required, attempts, mark, outstanding):
        rows = attempts[attempts["score"] >= mark] if mark else attempts
        found = required["employee"].isin(rows["employee"]) & required["course"].isin(
            rows["course"]
        )
        return required[~found if outstanding else found]


@task(category="joining", difficulty=3, ignore=["order"])
class StocktakeAgainstTheBooks:
    knobs = {"which": ["differs", "short", "surplus"], "allowed": [0, 1, 2, 5]}
    names = {"books": ["ledger", "inventory"], "counts": ["stocktake", "found"]}

    def ask(which, allowed):
        by = f" by more than {allowed}" if allowed else ""
        off = {
            "differs": f"differs from the books{by}, in either direction",
            "short": f"falls short of the books{by}",
            "surplus": f"exceeds the books{by}",
        }[which]
        return [
            f"""We did a stocktake. `books` says how many of each `item` we should have, and
            `counts` what was found, shelf by shelf. An item that is absent from a table has 0
            there. Give a Series, indexed by item, of the total counted minus the book `qty`, only
            for the items whose total {off}.""",
            f"""Which items have a counted total that {off}? `counts` may have an item on several
            shelves, and `books` has it once. Some items appear in only one of the two, which means
            zero in the other. I want counted minus booked for those items, as a Series with the
            items as its index.""",
        ]

    def example():
        books = pd.DataFrame({"item": ["lamp", "desk", "rug", "vase"], "qty": [12, 4, 7, 9]})
        counts = pd.DataFrame(
            {
                "shelf": ["A", "A", "B", "B", "C"],
                "item": ["lamp", "desk", "lamp", "stool", "vase"],
                "qty": [5, 3, 7, 6, 12],
            }
        )
        return books, counts

    def cases(rng, allowed):
        for size in (4, 3, 6, 9, 12, 12):
            items, booked = some_of(rng, PRODUCTS, size), rng.integers(12, 40, size)
            errors = [0, allowed + 1, -allowed - 1, allowed, -allowed, 1, -1, 8, -8]
            totals = booked + evenly(rng, errors, size)
            counts = pd.DataFrame({"shelf": "A", "item": items, "qty": totals})[1:]
            moved = counts[::2].assign(shelf="B", qty=rng.integers(1, 4))
            counts = counts.assign(qty=counts["qty"].sub(moved["qty"], fill_value=0).astype(int))
            books = pd.DataFrame({"item": items, "qty": booked})[:-1]
            yield shuffled(rng, books), pd.concat([counts, moved], ignore_index=True)

    def stress(rng):
        items = [f"bolt M{size}" for size in range(3, 18)]
        counts = pd.DataFrame({"shelf": "A", "item": items, "qty": range(13, 28)})
        yield pd.DataFrame({"item": items, "qty": 20}), shuffled(rng, counts)

    def reference(books, counts, which, allowed):
        counted = counts.groupby("item")["qty"].sum()
        difference = counted.sub(books.set_index("item")["qty"], fill_value=0)
        if which == "differs":
            return difference[difference.abs() > allowed if allowed else difference != 0]
        return difference[difference < -allowed if which == "short" else difference > allowed]

    def also_by_stacking(books, counts, which, allowed):
        net = pd.concat([counts, books.assign(qty=-books["qty"])]).groupby("item")["qty"].sum()
        return net[{"differs": abs(net), "short": -net, "surplus": net}[which] > allowed]

    def mistake_loses_items_of_one_table(books, counts, which, allowed):
        net = counts.groupby("item")["qty"].sum() - books.set_index("item")["qty"]
        return net[{"differs": abs(net), "short": -net, "surplus": net}[which] > allowed]


@task(category="joining", difficulty=2, ignore=ANY_ARRANGEMENT)
class ManagerOfEachEmployee:
    knobs = {
        "field": ["name", "office"],
        "skip": [False, True],
        "absent": ["gap", "unknown", "drop"],
    }
    names = {"staff": ["df", "employees"]}

    def ask(field, skip, absent):
        whose, column = ("manager's manager", "skip_level") if skip else ("manager", "manager")
        nobody = {
            "gap": "keep the row, with a missing value",
            "unknown": 'put "unknown"',
            "drop": "leave the row out",
        }[absent]
        return [
            f"""In `staff`, `manager_id` is the `id` of another row. Add a column `{column}_{field}`
            with the `{field}` of each person's {whose}, and no other new columns. The boss has no
            manager, and some managers have left and are no longer in the table. Where the {whose}
            can't be found, {nobody}.""",
            f"""HR wants the `{field}` of everyone's {whose} next to them, in one new column called
            `{column}_{field}`. All I have is `staff`, whose `manager_id` points at its own `id`
            column, unless it is blank or out of date. If that leads to nobody, {nobody}. Return
            the table with that column.""",
        ]

    def example():
        staff = pd.DataFrame(
            {
                "id": [14, 11, 20, 17, 23],
                "name": ["Ben", "Ada", "Dana", "Chen", "Emma"],
                "office": ["York", "Leeds", "Hull", "York", "Bath"],
                "manager_id": [11, np.nan, 14, 14, 9],
            }
        )
        return staff

    def cases(rng):
        for rows in (6, 4, *SIZES[2:]):
            ids = serials(rng, rows)
            managers = [np.nan, *ids[:2], *ids[rng.integers(0, np.arange(3, rows))]]
            managers[rng.integers(3, rows)] = ids[0] - 7
            people, offices = some_of(rng, PEOPLE, rows), rng.choice(TOWNS, rows)
            staff = {"id": ids, "name": people, "office": offices, "manager_id": managers}
            yield shuffled(rng, pd.DataFrame(staff))

    def reference(staff, field, skip, absent):
        by_id = staff.set_index("id")
        if skip:
            found = staff["manager_id"].map(by_id["manager_id"]).map(by_id[field])
        else:
            found = staff["manager_id"].map(by_id[field])
        result = staff.copy()
        result[f"{'skip_level' if skip else 'manager'}_{field}"] = (
            found.fillna("unknown") if absent == "unknown" else found
        )
        return result[found.notna()] if absent == "drop" else result

    def also_by_dictionaries(staff, field, skip, absent):
        people = {person["id"]: person for person in staff.to_dict("records")}
        rows = []
        for person in people.values():
            above = people.get(person["manager_id"], {})
            if skip:
                above = people.get(above.get("manager_id"), {})
            found = above.get(field, "unknown") if absent == "unknown" else above.get(field)
            rows.append({**person, f"{'skip_level' if skip else 'manager'}_{field}": found})
        if absent == "drop":
            return pd.DataFrame(rows).dropna(
                subset=f"{'skip_level' if skip else 'manager'}_{field}"
            )
        return pd.DataFrame(rows)

    def mistake_looks_down_the_hierarchy(staff, field, skip):
        below = staff["id"].map(staff.groupby("manager_id")[field].first())
        return staff.assign(**{f"{'skip_level' if skip else 'manager'}_{field}": below})
