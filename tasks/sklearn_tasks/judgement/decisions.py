"""What should be counted, and how much? Costs, cut-offs, and rows that do not count alike."""

import numpy as np

from arraygym.suites.authoring import Code, task

from ..choices import PROBABILITY_LOSSES
from ..table_parts import (
    LOGISTICS,
    NEWTON_RTOL,
    RIDGES,
    every,
    measured,
    remarks,
    serials,
    shuffled,
    sized,
    with_gaps,
)


def card_payments(rows=120, seed=0):
    rng = np.random.default_rng(seed)
    risk = np.arange(rows) % 8 + 1
    return shuffled(
        rng,
        payment=serials(rng, "T", rows),
        country=remarks(rng, ["DE", "FR", "PL"], rows),
        batch=np.resize(["A", "B", "C"], rows),
        amount=sized(rng, 70, rows, 2),
        risk=risk,
        fraud=(rng.random(rows) < (risk / 9) ** 2).astype(int),
    )


@task(category="judgement", difficulty=3, data=card_payments, preview=True, train_only=True)
class CutOffForTheAudit:
    knobs = {
        "audit": ["C", "A", "B"],
        "fitted": ["A", "B", "C", None, None],
        "fee": [15, 9, 12, 18, 22],
    }

    def allow(audit, fitted):
        return audit != fitted

    def ask(audit, fitted, fee):
        origin = "a model that a vendor built without any of our data"
        if fitted:
            origin = f"a flexible model that we trained on batch {fitted}"
        return [
            f"""The payments were dealt at random into three batches. `risk`, from 1 to 8, comes
            from {origin}. A payment is reviewed if its risk is at or above a cut-off. A review
            costs {fee} and stops any fraud, and an unreviewed fraud costs its `amount`. The auditor
            wants an unbiased cost per payment, measured on batch {audit}. Pick the cheapest cut-off
            from 1 to 8 (the lowest if tied), using all the rows that are fit for that. Give three
            numbers: the cut-off, its mean cost on the rows that you picked it on, and the auditor's
            figure.""",
            f"""`risk` (1 to 8) is the output of {origin}, and `batch` was assigned by lot. We will
            check every payment whose risk reaches some whole number from 1 to 8, at {fee} a check,
            which stops any fraud. Where `fraud` is 1 and there is no check, we lose the `amount`.
            Nothing else costs anything. Choose that number for the lowest mean cost, on as much of
            the data as is sound, and take the smaller in a tie. Batch {audit} has to supply the
            honest mean cost for our report. Return the number, the mean cost that made you choose
            it, and the mean cost for the report.""",
        ]

    def reference(df, audit, fitted, fee):
        cutoffs = np.unique(df["risk"])
        costs = np.where(np.c_[df["risk"]] >= cutoffs, fee, np.c_[df["amount"] * df["fraud"]])
        means = costs[~df["batch"].isin([audit, fitted]) if fitted else df["batch"] != audit].mean(
            axis=0
        )
        best = means.argmin()
        return [cutoffs[best], means[best], costs[df["batch"] == audit, best].mean()]

    def also_cutoff_by_cutoff(df, audit, fitted, fee):
        risk, loss = df["risk"].values, df["amount"].values * df["fraud"].values
        report = df["batch"].isin([audit]).values
        spare = ~df["batch"].isin([audit, fitted]).values if fitted else ~report

        def cost(cutoff, rows):
            return np.average(np.where(risk < cutoff, loss, fee), weights=rows)

        least, cutoff = min((cost(cutoff, spare), cutoff) for cutoff in set(risk))
        return [cutoff, least, cost(cutoff, report)]

    def mistake_tunes_on_the_audit_rows(df, audit, fee):
        costs = np.where(np.c_[df["risk"]] > range(8), fee, np.c_[df["amount"] * df["fraud"]])
        means = costs[df["batch"] == audit].mean(axis=0)
        return [means.argmin() + 1, means.min(), means.min()]

    def mistake_tunes_on_the_rows_that_trained_the_model(df, audit, fitted, fee):
        if not fitted:
            return NotImplemented
        costs = np.where(np.c_[df["risk"]] > range(8), fee, np.c_[df["amount"] * df["fraud"]])
        means = costs[df["batch"] != audit].mean(axis=0)
        best = means.argmin()
        return [best + 1, means[best], costs[df["batch"] == audit, best].mean()]


def outgoing_crates(rows=120, seed=0):
    rng = np.random.default_rng(seed)
    spoiled = every(7, rows)
    return shuffled(
        rng,
        crate=serials(rng, "X", rows),
        fruit=rng.choice(["figs", "mango", "peach"], rows),
        stored_days=sized(rng, 5 + 2.5 * spoiled, rows, 0).astype(int),
        peak_c=measured(rng, 6 + 1.5 * spoiled, 1.6, rows),
        value=sized(rng, 110, rows, 2),
        spoiled=with_gaps(spoiled, 4),
    )


@task(
    category="judgement",
    difficulty=3,
    data=outgoing_crates,
    preview=True,
    rtol=NEWTON_RTOL,
    train_only=True,
)
class OpenOrShipTheCrate:
    knobs = {"penalty": [None, 120, None, 90, 150], "fee": [12, 8, 10, 15], "model": LOGISTICS}

    def ask(penalty, fee, model):
        loss = f"a flat {penalty}, whatever it is worth" if penalty else "its full `value`"
        return [
            f"""Few crates spoil. Fit {model} on `stored_days` and `peak_c`, unweighted, where
            `spoiled` is known, and trust its probabilities. The crates with a blank are about to
            leave. Opening one costs {fee} in all, and any spoiled fruit is then replaced at the
            grower's expense. A spoiled crate that leaves unopened costs us {loss}. Decide for each
            of them as the business would want, and give its expected cost under your decision, in
            row order.""",
            f"""For each crate whose `spoiled` is still blank, we either pay {fee} for an
            inspection, which removes all risk, or ship it unseen and refund {loss} if it proves
            spoiled. Take the risks from {model}, fitted without weights on the other rows with the
            inputs `stored_days` and `peak_c`. Which crates to inspect is up to you. In the order of
            the table, what does each of these crates cost us in expectation under the best
            plan?""",
        ]

    def reference(df, penalty, fee, model):
        X, y = df[["stored_days", "peak_c"]].values, df["spoiled"].values
        due = np.isnan(y)
        risk = model.fit(X[~due], y[~due]).predict_proba(X[due])[:, 1]
        return np.minimum(fee, risk * (penalty if penalty else df["value"].values[due]))

    def also_from_the_odds(df, penalty, fee, model):
        X, known = np.c_[df["stored_days"], df["peak_c"]], df["spoiled"].notna().values
        odds = np.exp(model.fit(X[known], df["spoiled"].values[known]).decision_function(X))
        unseen = (penalty if penalty else df["value"].values) * odds / (1 + odds)
        return unseen[~known].clip(max=fee)

    def mistake_opens_what_is_predicted_spoiled(df, penalty, fee, model):
        X, y = df[["stored_days", "peak_c"]].values, df["spoiled"].values
        due = np.isnan(y)
        risk = model.fit(X[~due], y[~due]).predict_proba(X[due])[:, 1]
        return np.where(risk > 0.5, fee, risk * (penalty if penalty else df["value"].values[due]))


def advert_log(logger, rows=100, seed=0):
    rng = np.random.default_rng(seed)
    clicked, rate = every(3, rows), 0.05 if logger.column == "clicked" else 0.26
    return shuffled(
        rng,
        shown=np.datetime64("2024-09-02", "ns") + rng.integers(0, 9000, rows).astype("m8[m]"),
        device=np.resize(["phone", "desktop", "phone", "tablet", "phone"], rows),
        topic=remarks(rng, ["news", "sport", "travel"], rows),
        predicted=sized(rng, rate * (1 + 0.5 * clicked), rows, 4).clip(max=0.9),
        clicked=clicked.astype(int),
    )


LOGGERS = [
    Code("", say=say, column=column, values=values)
    for say, column, values in [
        ("every click, and a random one in {} of the other impressions", "clicked", [0]),
        ("a random one in {} of the impressions, clicked or not", None, None),
        ("a random one in {} of the impressions on phones, and all the rest", "device", ["phone"]),
        ("one in {} at random of the impressions without a click, and all with", "clicked", [0]),
        (
            "all impressions on tablets, and a random one in {} of those on other devices",
            "device",
            ["phone", "desktop"],
        ),
    ]
]


@task(category="judgement", difficulty=3, data=advert_log, preview=True, train_only=True)
class ScoreFromAThinnedLog:
    knobs = {"logger": LOGGERS, "k": [10, 4, 5, 8, 12, 20, 25], "metric": PROBABILITY_LOSSES}

    def ask(logger, k, metric):
        kept = logger.say.format(k)
        return [
            f"""`predicted` is the click probability that our live model gave for an advert, and
            `clicked` is what happened. To save space, the log keeps {kept}. Estimate the model's
            {metric} per impression in live traffic, with its probabilities as they are.""",
            f"""What {metric} does our advert model have over everything that it serves? I have only
            this extract, which holds {kept}. `clicked` is the outcome, and `predicted` is the
            probability of a click exactly as it was served, which is what I want judged.""",
        ]

    def reference(df, logger, k, metric):
        if not logger.column:
            return metric(df["clicked"].values, df["predicted"].values)
        if logger.values[1:]:
            weights = np.where(df[logger.column].isin(logger.values), k, 1)
        else:
            weights = np.where(df[logger.column] == logger.values[0], k, 1)
        return metric(df["clicked"].values, df["predicted"].values, sample_weight=weights)

    def also_by_hand(df, logger, k, metric):
        given = np.where(df["clicked"], df["predicted"], 1 - df["predicted"])
        losses = -np.log(given) if metric.scoring == "neg_log_loss" else np.square(1 - given)
        if logger.column:
            losses = np.repeat(losses, k ** np.isin(df[logger.column], logger.values))
        return losses.mean()

    def mistake_scores_the_log_as_it_is(df, logger, metric):
        if not logger.column:
            return NotImplemented
        return metric(df["clicked"].values, df["predicted"].values)

    def mistake_weights_by_the_outcome(df, logger, k, metric):
        if logger.column == "clicked":
            return NotImplemented
        weights = np.where(df["clicked"], 1, k)
        return metric(df["clicked"].values, df["predicted"].values, sample_weight=weights)


def festival_spending(row, rows=100, seed=0):
    rng = np.random.default_rng(seed)
    people, nights = rng.integers(1, 9, rows), rng.integers(1, 5, rows)
    travel = sized(rng, 90, rows, 0)
    spend = rng.normal(60 + 35 * nights + 0.2 * travel, 25 / (1 if row == "one" else people**0.5))
    df = shuffled(
        rng,
        ticket=remarks(rng, ["camping", "hotel", "van"], rows),
        people=people,
        nights=nights,
        travel_km=travel,
        spend=(spend * people if row == "total" else spend).round(2),
    )
    guests = shuffled(
        rng, nights=rng.integers(1, 5, rows // 10), travel_km=sized(rng, 90, rows // 10, 0)
    )
    return df, guests


@task(category="judgement", difficulty=3, data=festival_spending, preview=True, train_only=True)
class RowsForSeveralPeople:
    knobs = {"row": ["mean", "one", "total"], "model": RIDGES}

    def ask(row, model):
        meaning = {
            "one": """is one visitor, drawn at random from all visitors. `spend` is their own bill,
            and `people` is how many they came with, themselves included""",
            "mean": """merges visitors with the same `nights` and `travel_km`. `people` is how many,
            and `spend` is their average bill""",
            "total": """merges visitors with the same `nights` and `travel_km`. `people` is how
            many, and `spend` is what their bills add up to""",
        }[row]
        return [
            f"""Each row of `df` {meaning}. I want the very model that {model} would learn from the
            individual bills behind this table, with `nights` and `travel_km` as its only inputs.
            What does it predict for each person in `guests`, in order?""",
            f"""Predict the festival bill of each single visitor in `guests`, in order, from
            `nights` and `travel_km` alone. Use {model}, fitted so that every visitor whose bill
            went into `df` counts as one observation. A row there {meaning}.""",
        ]

    def reference(df, guests, row, model):
        X = df[["nights", "travel_km"]].values
        y = df["spend"].values / df["people"].values if row == "total" else df["spend"].values
        fitted = model.fit(X, y) if row == "one" else model.fit(X, y, df["people"].values)
        return fitted.predict(guests.values)

    def also_row_by_row(df, guests, row, model):
        if row != "one":
            df = df.loc[df.index.repeat(df["people"])]
        y = df["spend"] / df["people"] if row == "total" else df["spend"]
        fitted = model.fit(np.c_[df["nights"], df["travel_km"]], y.values)
        return guests.values @ fitted.coef_ + fitted.intercept_

    def mistake_misjudges_what_a_row_stands_for(df, guests, row, model):
        X = df[["nights", "travel_km"]].values
        y = df["spend"].values / df["people"].values if row == "total" else df["spend"].values
        fitted = model.fit(X, y, df["people"].values) if row == "one" else model.fit(X, y)
        return fitted.predict(guests.values)
