"""Validation: tables that must be joined, converted or regrouped before a model can use them."""

import numpy as np
import pandas as pd
from scipy.sparse.csgraph import connected_components
from sklearn.linear_model import LinearRegression

from arraygym.suites.authoring import task

from ..choices import ERRORS
from ..table_parts import (
    RIDGES,
    every,
    measured,
    remarks,
    serials,
    shuffled,
    sized,
    with_gaps,
)


def trade_credit(rows=80, seed=0):
    rng = np.random.default_rng(seed)
    firms = rows // 4
    firm, quarter = np.divmod(np.arange(4 * firms), 4)
    names, first = np.array(serials(rng, "F", firms)), np.datetime64("2023-01-02", "ns")
    rating = measured(rng, 60, 6, (firms, 4)).cumsum(axis=1) / np.arange(1, 5)
    # Ratings arrive on even days and invoices on odd ones, so no two share a day.
    arrives = 90 * quarter + 2 * rng.integers(10, 25, len(firm))
    ratings = shuffled(
        rng,
        firm=names[firm],
        period_end=first + (90 * quarter).astype("m8[D]"),
        received=first + arrives.astype("m8[D]"),
        rating=rating.ravel().round(1),
    )
    buyer, day = rng.integers(0, firms, rows), 2 * rng.integers(25, 180, rows) + 1
    amount = sized(rng, 12, rows, 2)
    df = shuffled(
        rng,
        firm=names[buyer],
        issued=first + day.astype("m8[D]"),
        sector=remarks(rng, ["food", "metal", "retail"], rows),
        amount_k=amount,
        days_to_pay=measured(rng, 110 + amount - 1.2 * rating[buyer, day // 90], 4, rows, 0),
        held_out=every(3, rows),
    )
    return df, ratings


@task(category="judgement", difficulty=4, data=trade_credit, preview=True, validation=True)
class RatingOfTheBuyer:
    knobs = {"model": RIDGES, "metric": ERRORS}

    def ask(model, metric):
        return [
            f"""`df` has a row for each invoice. On the day that one is `issued`, we want to predict
            its `days_to_pay` with {model}, from `amount_k` and the firm's current rating. `ratings`
            holds all the agency's reports: each rates the quarter up to `period_end`, and reached
            us on `received`. Fit on the invoices that are not `held_out`, and give a realistic
            {metric} on those that are.""",
            f"""An agency rates each `firm` for every quarter (`period_end`), and `received` is when
            we got the report. As an invoice goes out (`issued`), {model} is to predict
            `days_to_pay` from two inputs, `amount_k` and the firm's newest `rating`. What {metric}
            would it show in use? Score the `held_out` invoices of `df`, and train on all the
            others.""",
        ]

    def reference(df, ratings, model, metric):
        joined = pd.merge_asof(
            df.sort_values("issued"),
            ratings.sort_values("received"),
            left_on="issued",
            right_on="received",
            by="firm",
        )
        X, y = joined[["amount_k", "rating"]].values, joined["days_to_pay"].values
        test = joined["held_out"].values
        return metric(y[test], model.fit(X[~test], y[~test]).predict(X[test]))

    def also_by_the_first_match(df, ratings, model, metric):
        reports = ratings.sort_values("received", ascending=False)
        own = np.equal.outer(df["firm"].values, reports["firm"].values)
        arrived = np.greater.outer(df["issued"].values, reports["received"].values)
        X = np.c_[df["amount_k"], reports["rating"].values[(own & arrived).argmax(axis=1)]]
        y, test = df["days_to_pay"].values, df["held_out"].values
        return metric(y, model.fit(X, y, ~test).predict(X), sample_weight=test)

    def mistake_joins_the_last_rating_on_file(df, ratings, model, metric):
        last = ratings.sort_values("received").groupby("firm")["rating"].last()
        X, y = np.c_[df["amount_k"], df["firm"].map(last)], df["days_to_pay"].values
        test = df["held_out"].values
        return metric(y[test], model.fit(X[~test], y[~test]).predict(X[test]))

    def mistake_joins_by_the_end_of_the_period(df, ratings, model, metric):
        invoices, reports = df.sort_values("issued"), ratings.sort_values("period_end")
        joined = pd.merge_asof(
            invoices, reports, left_on="issued", right_on="period_end", by="firm"
        )
        X, y = joined[["amount_k", "rating"]].values, joined["days_to_pay"].values
        test = joined["held_out"].values
        return metric(y[test], model.fit(X[~test], y[~test]).predict(X[test]))


def warehouse_days(rows=100, seed=0):
    rng = np.random.default_rng(seed)
    site, outside = np.arange(rows) % 4, rng.normal(19, 6, rows)
    pallets = rng.integers(40, 200, rows)
    return shuffled(
        rng,
        site=np.array(["Lille", "Dayton", "Graz", "Fresno"])[site],
        country=np.array(["FR", "US", "AT", "US"])[site],
        outside_temp=np.where(site % 2, outside * 1.8 + 32, outside).round(1),
        pallets=pallets,
        cooling_kwh=with_gaps(measured(rng, 150 + 11 * outside + 0.8 * pallets, 20, rows)),
        held_out=every(3, rows),
    )


@task(category="judgement", difficulty=3, data=warehouse_days, preview=True, validation=True)
class ColdStoresOnTwoContinents:
    knobs = {"metric": ERRORS}

    def ask(metric):
        return [
            f"""Our cold stores are built alike, and each sent in its daily log. `outside_temp` is
            read off the local thermometer, which shows Fahrenheit where `country` is "US" and
            Celsius elsewhere. I want one `LinearRegression()` for all of them, with two inputs, the
            outside temperature and `pallets`, to predict `cooling_kwh`. Skip days without that
            value. Train on the rows that are not `held_out`, and give the {metric} on the rest.""",
            f"""How well do the weather and the load explain `cooling_kwh`? Fit a single
            `LinearRegression()` on just two columns, for temperature and for `pallets`, using the
            rows that are not `held_out`, and give its {metric} on those that are. Days with a blank
            target do not count. The logs of identical stores were pasted together as they came:
            the "US" ones give `outside_temp` in Fahrenheit, and the others in Celsius.""",
        ]

    def reference(df, metric):
        days = df.dropna()
        logged = days["outside_temp"].values
        celsius = np.where(days["country"] == "US", (logged - 32) / 1.8, logged)
        X, y = np.c_[celsius, days["pallets"]], days["cooling_kwh"].values
        test = days["held_out"].values
        return metric(y[test], LinearRegression().fit(X[~test], y[~test]).predict(X[test]))

    def also_in_fahrenheit(df, metric):
        days = df[df["cooling_kwh"].notna()]
        logged = days["outside_temp"]
        X = np.c_[logged.where(days["country"].isin(["US"]), logged * 1.8 + 32), days["pallets"]]
        y, test = days["cooling_kwh"].values, days["held_out"].values
        return metric(y, LinearRegression().fit(X, y, ~test).predict(X), sample_weight=test)

    def mistake_mixes_the_units(df, metric):
        days = df.dropna()
        X, y = days[["outside_temp", "pallets"]].values, days["cooling_kwh"].values
        test = days["held_out"].values
        return metric(y[test], LinearRegression().fit(X[~test], y[~test]).predict(X[test]))


def shop_accounts(rows=100, seed=0):
    rng = np.random.default_rng(seed)
    # In each dozen, the first four accounts are one person, linked by card, phone and card again.
    dozen, place = np.divmod(np.arange(rows), 12)
    card = 12 * dozen + np.array([0, 0, 2, 2, 4, 5, 6, 7, 8, 9, 10, 10])[place]
    phone = 12 * dozen + np.array([0, 1, 1, 3, 4, 4, 6, 7, 8, 9, 10, 11])[place]
    person = 12 * dozen + np.array([0, 0, 0, 0, 4, 4, 6, 7, 8, 9, 10, 10])[place]
    visits, basket = rng.integers(2, 30, rows), sized(rng, 35, rows, 2)
    own = rng.normal(0, 40, rows)[person]
    return shuffled(
        rng,
        account=serials(rng, "A", rows),
        card=np.array(serials(rng, "card-", rows))[card],
        phone=np.where(np.isin(place, [6, 7]), None, np.array(serials(rng, "555-", rows))[phone]),
        visits=visits,
        basket=basket,
        spend=measured(rng, 150 + 9 * visits + 4 * basket + own, 20, rows, 2),
        held_out=np.isin(place, [0, 4, 6, 8]),
    )


@task(category="judgement", difficulty=4, data=shop_accounts, preview=True, validation=True)
class AccountsAndTheirOwners:
    knobs = {"model": RIDGES, "metric": ERRORS}

    def ask(model, metric):
        return [
            f"""Some shoppers open several accounts to collect our welcome voucher, varying the card
            or the phone number. Different people never share a `card` or a `phone`, and these two
            columns are all the evidence that we have. {model} is to predict `spend` from `visits`
            and `basket` for people who are entirely new to it. Give its {metric} on all `held_out`
            accounts, after fitting it on as many of the others as is fair.""",
            f"""I need the {metric} of {model}, with the inputs `visits` and `basket` and the target
            `spend`, as it would be for strangers. Every `held_out` account must be scored, and the
            fit should keep every other account that the table gives no reason to drop. Beware that
            one person can hold many accounts, with several cards and phones. Each `card` and each
            `phone` belongs to one person.""",
        ]

    def reference(df, model, metric):
        card, phone = df["card"].values, df["phone"].fillna(df["account"]).values
        _, person = connected_components(np.equal.outer(card, card) | np.equal.outer(phone, phone))
        X, y, test = df[["visits", "basket"]].values, df["spend"].values, df["held_out"].values
        train = ~np.isin(person, person[test])
        return metric(y[test], model.fit(X[train], y[train]).predict(X[test]))

    def also_by_spreading(df, model, metric):
        X, y, test = df[["visits", "basket"]].values, df["spend"].values, df["held_out"].values
        known, before = test, None
        while not np.array_equal(known, before):
            cards, phones = df["card"][known], df["phone"][known].dropna()
            before, known = known, (df["card"].isin(cards) | df["phone"].isin(phones)).values
        return metric(y[test], model.fit(X, y, ~known).predict(X[test]))

    def mistake_follows_only_direct_links(df, model, metric):
        X, y, test = df[["visits", "basket"]].values, df["spend"].values, df["held_out"].values
        known = df["card"].isin(df["card"][test]) | df["phone"].isin(df["phone"][test].dropna())
        return metric(y[test], model.fit(X[~known], y[~known]).predict(X[test]))

    def mistake_links_the_blank_phones(df, model, metric):
        card, phone = df["card"].values, df["phone"].fillna("").values
        _, person = connected_components(np.equal.outer(card, card) | np.equal.outer(phone, phone))
        X, y, test = df[["visits", "basket"]].values, df["spend"].values, df["held_out"].values
        train = ~np.isin(person, person[test])
        return metric(y[test], model.fit(X[train], y[train]).predict(X[test]))


def gas_meters(rows=100, seed=0):
    rng = np.random.default_rng(seed)
    days = rows // 3
    day, building = np.divmod(np.arange(3 * days), 3)
    outside, lessons = measured(rng, 5, 4, 3 * days), rng.integers(0, 9, 3 * days)
    used = rng.normal(95 - 3 * outside + 2 * lessons, 6).clip(45).reshape(days, 3)
    dial = (rng.integers(0, 1000, 3) + used.cumsum(axis=0)).astype(int) % 1000
    return shuffled(
        rng,
        school=np.array(["Alder", "Birch", "Cedar"])[building],
        date=np.datetime64("2024-01-08", "ns") + day.astype("m8[D]"),
        read_by=remarks(rng, ["caretaker", "office"], 3 * days),
        outside_c=outside,
        lessons=lessons,
        dial=dial.ravel(),
        held_out=day >= days - 8,
    )


@task(category="judgement", difficulty=4, data=gas_meters, preview=True, validation=True)
class GasUsedEachDay:
    knobs = {"model": RIDGES, "metric": ERRORS}

    def ask(model, metric):
        return [
            f"""Each school has a gas meter with three wheels, like an old odometer, and `dial` is
            what it showed at the very end of `date`. No day is skipped, and a school burns at most
            a few hundred units a day. Predict a day's consumption from its `outside_c` and
            `lessons` with {model}. Fit on all the days that are not `held_out` and whose
            consumption can be told, and give the {metric} on the held-out ones.""",
            f"""I want the {metric}, on the `held_out` rows, of {model} as a predictor of how many
            units of gas a school burns in a day, from that day's `outside_c` and `lessons`. It is
            never more than a few hundred. `dial` is the school's three-digit mechanical meter, read
            as every `date` ends. Train on every other row for which the target is known.""",
        ]

    def reference(df, model, metric):
        days = df.sort_values("date")
        y = days.groupby("school")["dial"].diff().values % 1000
        X, test = days[["outside_c", "lessons"]].values, days["held_out"].values
        train = ~test & np.isfinite(y)
        return metric(y[test], model.fit(X[train], y[train]).predict(X[test]))

    def also_by_joining_the_day_before(df, model, metric):
        before = df.assign(date=df["date"] + np.timedelta64(1, "D"))
        days = df.merge(before, on=["school", "date"], suffixes=("", "_before"))
        y = np.mod(days["dial"].values - days["dial_before"].values, 1000)
        X, test = days[["outside_c", "lessons"]].values, days["held_out"].values
        return metric(y, model.fit(X, y, ~test).predict(X), sample_weight=test)

    def mistake_forgets_that_the_dial_rolls_over(df, model, metric):
        days = df.sort_values("date")
        y = days.groupby("school")["dial"].diff().values
        X, test = days[["outside_c", "lessons"]].values, days["held_out"].values
        train = ~test & np.isfinite(y)
        return metric(y[test], model.fit(X[train], y[train]).predict(X[test]))

    def mistake_predicts_the_dial(df, model, metric):
        X, y, test = df[["outside_c", "lessons"]].values, df["dial"].values, df["held_out"].values
        return metric(y[test], model.fit(X[~test], y[~test]).predict(X[test]))


def order_lines(rows=110, seed=0):
    rng = np.random.default_rng(seed)
    orders = rows // 2
    order = np.concatenate([np.arange(orders), rng.integers(0, orders, rows - orders)])
    quantity, unit = rng.integers(1, 5, rows), sized(rng, 1.5, rows, 2)
    distance, weight = sized(rng, 180, orders, 0), np.bincount(order, quantity * unit)
    return shuffled(
        rng,
        order=np.array(serials(rng, "O", orders))[order],
        colour=remarks(rng, ["blue", "grey", "red"], rows),
        quantity=quantity,
        unit_kg=unit,
        distance_km=distance[order],
        freight=measured(rng, 4 + 0.6 * weight + 0.02 * distance, 1, orders, 2)[order],
        held_out=every(3, orders)[order],
    )


@task(category="judgement", difficulty=3, data=order_lines, preview=True, validation=True)
class FreightFromOrderLines:
    knobs = {"model": RIDGES, "metric": ERRORS}

    def ask(model, metric):
        return [
            f"""This export joins our orders with their lines. An `order` travels as one parcel, and
            `freight` is the carrier's bill for it. A line has the `quantity` of an article, and
            what one piece weighs. Predict the bill with {model} from two inputs: the parcel's
            weight in kilograms, without packaging, and `distance_km`. Train on the orders that are
            not `held_out`, and give the {metric} that we should expect for a parcel.""",
            f"""At checkout we want to show the `freight` for the whole basket, using {model} on the
            basket's weight in kilograms and `distance_km`. The table came from joining the articles
            (`quantity` pieces of `unit_kg` each) to their `order`, which is shipped and billed
            once. What is the {metric} per checkout on the `held_out` orders, with a fit on the
            rest? That flag was set order by order.""",
        ]

    def reference(df, model, metric):
        orders = df.groupby("order").first()
        weight = (df["quantity"] * df["unit_kg"]).groupby(df["order"]).sum()
        X, y = np.c_[weight, orders["distance_km"]], orders["freight"].values
        test = orders["held_out"].values
        return metric(y[test], model.fit(X[~test], y[~test]).predict(X[test]))

    def also_with_a_share_for_each_line(df, model, metric):
        same = np.equal.outer(df["order"].values, df["order"].values)
        X = np.c_[same @ (df["quantity"].values * df["unit_kg"].values), df["distance_km"]]
        y, test, lines = df["freight"].values, df["held_out"].values, sum(same)
        return metric(y, model.fit(X, y, ~test / lines).predict(X), sample_weight=test / lines)

    def mistake_counts_an_order_once_a_line(df, model, metric):
        weight = (df["quantity"] * df["unit_kg"]).groupby(df["order"]).transform("sum")
        X, y, test = np.c_[weight, df["distance_km"]], df["freight"].values, df["held_out"].values
        return metric(y[test], model.fit(X[~test], y[~test]).predict(X[test]))
