"""What does a column mean? When it is recorded, and what its numbers stand for."""

import numpy as np
import pandas as pd
from sklearn.preprocessing import OneHotEncoder

from arraygym.suites.authoring import Code, task

from ..choices import ERRORS, PROBABILITY_LOSSES
from ..table_parts import (
    LOGISTICS,
    NEWTON_RTOL,
    RIDGES,
    every,
    measured,
    remarks,
    shuffled,
    sized,
    with_gaps,
)


def hip_operations(rows=100, seed=0):
    rng = np.random.default_rng(seed)
    age, frailty = rng.integers(55, 90, rows), rng.normal(size=rows)
    stay = (5 + 0.08 * (age - 70) + frailty + rng.normal(0, 0.6, rows)).clip(1).round(1)
    return shuffled(
        rng,
        surgeon=remarks(rng, ["Adler", "Bose", "Costa"], rows),
        age=age,
        pulse=measured(rng, 76 + 4 * frailty, 8, rows, 0).astype(int),
        physio=rng.poisson(1.5 * stay),
        haemoglobin=measured(rng, 13 - 0.6 * frailty, 0.9, rows),
        blood_loss=sized(rng, 300 * np.exp(frailty / 4), rows, 0),
        walk_m=sized(rng, 120 * np.exp(-frailty / 3), rows, 0),
        stay_days=stay,
        held_out=every(3, rows),
    )


MOMENTS = [
    Code("", say=say, known=["age", "pulse", "blood_loss"][:n], late=late)
    for n, (say, late) in enumerate(
        [
            ("when the operation is booked, weeks ahead", "pulse"),
            ("as the patient is wheeled into theatre", "blood_loss"),
            ("an hour after the operation", "physio"),
        ],
        start=1,
    )
]


@task(category="judgement", difficulty=3, data=hip_operations, preview=True, train_only=True)
class LengthOfStayInputs:
    knobs = {
        "moment": MOMENTS,
        "early": [["haemoglobin"], ["walk_m"], ["haemoglobin", "walk_m"]],
        "model": RIDGES,
        "metric": ERRORS,
        "flaw": ["uses a column that is recorded too late", "leaves out a usable column", None],
    }

    def ask(moment, early, model, metric):
        blood = (
            "in the referral letter" if "haemoglobin" in early else "on the last day in the ward"
        )
        walk = "by the referring doctor" if "walk_m" in early else "at the six-week follow-up"
        columns = f"""`age` is the age at referral, `pulse` is taken on arrival at the hospital,
        `physio` counts the physiotherapy sessions in the days after surgery, `haemoglobin` is the
        value {blood}, `blood_loss` is noted by the anaesthetist as the wound is closed, and
        `walk_m` is a walking test done {walk}"""
        return [
            f"""Each row is a past hip replacement. A referral comes before the booking. {columns}.
            The bed planner wants `stay_days` predicted {moment}. Fit {model} on the rows that are
            not `held_out`, with as many of those six columns as will work for her, and give its
            {metric} on the held-out rows.""",
            f"""We will run {model} {moment}, to predict `stay_days` after a hip replacement.
            Patients are referred, booked, admitted and operated on, in that order. There are six
            candidate inputs, and I want all that make sense: {columns}. What {metric} can we
            expect? Test on the rows marked `held_out`, and train on the others.""",
        ]

    def reference(df, moment, early, model, metric):
        X, y, test = df[moment.known + early].values, df["stay_days"].values, df["held_out"].values
        return metric(y[test], model.fit(X[~test], y[~test]).predict(X[test]))

    def also_with_weights(df, moment, early, model, metric):
        X = np.column_stack([df[name] for name in early + moment.known])
        y, test = df["stay_days"].values, df["held_out"].values
        return metric(y, model.fit(X, y, ~test).predict(X), sample_weight=test)

    def draft(df, moment, early, model, metric, flaw):
        if flaw == "leaves out a usable column":
            columns = moment.known + early[1:]
        else:
            columns = moment.known + ([moment.late] if flaw else []) + early
        train, test = df[~df["held_out"]], df[df["held_out"]]
        fitted = model.fit(train[columns].values, train["stay_days"].values)
        return metric(test["stay_days"].values, fitted.predict(test[columns].values))

    def mistake_uses_every_column(df, model, metric):
        X = df[["age", "pulse", "physio", "haemoglobin", "blood_loss", "walk_m"]].values
        y, test = df["stay_days"].values, df["held_out"].values
        return metric(y[test], model.fit(X[~test], y[~test]).predict(X[test]))


def pump_castings(story, number, rows=100, seed=0):
    rng = np.random.default_rng(seed)
    cracked = np.arange(rows) % 7 < 2
    order = np.argsort(np.argsort(rng.random(rows) + (1 if story.leaks else 0.25) * cracked))
    return shuffled(
        rng,
        **{number: 101 + order},
        inspector=remarks(rng, ["Dee", "Farid", "Grete"], rows),
        pour_s=measured(rng, 14 + 1.2 * cracked, 1.5, rows),
        silicon=measured(rng, 2.2 - 0.15 * cracked, 0.3, rows, 2),
        cracked=cracked.astype(int),
        held_out=every(3, rows),
    )


NUMBERINGS = [
    Code("", say=say, leaks=leaks)
    for say, leaks in [
        ("was given by the archive, which filed the sound housings and then the rejects", True),
        ("is stamped by the mould, which counts its castings and wears a little with each", False),
        ("is the row number from when the lab pasted its list of failures under its passes", True),
        ("is the place in the pouring order from one melt, which cools as pouring goes on", False),
    ]
]


@task(
    category="judgement",
    difficulty=3,
    data=pump_castings,
    preview=True,
    rtol=NEWTON_RTOL,
    train_only=True,
)
class WhereANumberComesFrom:
    knobs = {
        "story": NUMBERINGS,
        "number": ["unit_no", "seq", "item_id", "ref"],
        "model": LOGISTICS,
        "metric": PROBABILITY_LOSSES,
    }

    def ask(story, number, model, metric):
        return [
            f"""These pump housings were picked at random from one batch and X-rayed: `cracked` is
            the finding. A model is to screen the rest of the batch without an X-ray. `pour_s` and
            `silicon` are logged during casting, and `{number}` {story}. My manager wants all three
            as plain numeric inputs of {model}. Follow that as far as it gives an honest result. Fit
            on the rows that are not `held_out`, and give the {metric} on those that are.""",
            f"""I want to predict `cracked` for the housings of this batch that have not been to the
            lab. The rows are a random sample that has. The candidate inputs are `pour_s` and
            `silicon`, from the casting log, and `{number}`, which {story}. Give {model} each of
            them, as the number that it is, unless that would make the score misleading. What is its
            {metric} on the `held_out` rows, when it is trained on the others?""",
        ]

    def reference(df, story, number, model, metric):
        X = df[["pour_s", "silicon"] + ([] if story.leaks else [number])].values
        y, test = df["cracked"].values, df["held_out"].values
        return metric(y[test], model.fit(X[~test], y[~test]).predict_proba(X[test])[:, 1])

    def also_by_dropping_columns(df, story, number, model, metric):
        X = df.drop(columns=["inspector", "cracked", "held_out"] + [number] * story.leaks).values
        y, test = df["cracked"].values, df["held_out"].values
        return metric(y, model.fit(X, y, ~test).predict_proba(X)[:, 1], sample_weight=test)

    def mistake_misjudges_the_number(df, story, number, model, metric):
        X = df[["pour_s", "silicon"] + ([number] if story.leaks else [])].values
        y, test = df["cracked"].values, df["held_out"].values
        return metric(y[test], model.fit(X[~test], y[~test]).predict_proba(X[test])[:, 1])


def houses_for_sale(rows=100, seed=0):
    rng = np.random.default_rng(seed)
    area, zone, storage = sized(rng, 95, rows), np.arange(rows) % 4, np.arange(rows) % 3
    rooms = (area / 28 + rng.random(rows)).astype(int) + 1
    extra = np.sort(rng.normal(0, 25, 4))[::-1][zone] + 9 * storage
    return shuffled(
        rng,
        agent=rng.choice(["Hale", "Osei", "Varga"], rows),
        area_m2=area,
        rooms=rooms,
        zone=zone + 1,
        storage=storage + 1,
        price_k=with_gaps(measured(rng, 90 + 2.4 * area + 6 * rooms + extra, 18, rows, 0)),
    )


@task(category="judgement", difficulty=3, data=houses_for_sale, preview=True, train_only=True)
class CodesOrQuantities:
    knobs = {
        "coded": [["zone"], ["storage"], ["zone", "storage"], []],
        "size": [["area_m2", "rooms"], ["area_m2"], ["rooms"]],
        "model": RIDGES,
    }

    def ask(coded, size, model):
        zone = "the distance from the town centre in whole kilometres"
        if "zone" in coded:
            zone = "the district's place in the council's alphabetical list"
        storage = "how many sheds and cellars there are"
        if "storage" in coded:
            storage = "1 for an attic, 2 for a shed and 3 for a cellar"
        inputs = f"""{", ".join(f"`{name}`" for name in size)}, `zone` ({zone}) and `storage`
        ({storage})"""
        return [
            f"""The houses without a `price_k` need an estimate. Fit {model} on the others, with no
            inputs but {inputs}. Our house style is to leave an input as it is wherever a linear
            model can make sense of that, and otherwise to use one dense 0/1 column for each of its
            values, with none dropped. Give the estimates in the order of the rows.""",
            f"""Predict `price_k` where it is blank, in row order, with {model} trained on the
            remaining rows. Use only {inputs}. Encode an input only if its meaning calls for that,
            and then as dense indicator columns for all of its values.""",
        ]

    def reference(df, coded, size, model):
        X = df[size + ["zone", "storage"]]
        if coded:
            X = pd.get_dummies(X, columns=coded)
        y = df["price_k"].values
        blank = np.isnan(y)
        return model.fit(X.values[~blank], y[~blank]).predict(X.values[blank])

    def also_with_an_encoder(df, coded, size, model):
        X = df[size + ["zone"] * ("zone" not in coded) + ["storage"] * ("storage" not in coded)]
        X = (
            np.c_[X, OneHotEncoder().fit_transform(df[coded].values).toarray()]
            if coded
            else X.values
        )
        known = df["price_k"].notna().values
        return model.fit(X[known], df["price_k"].dropna().values).predict(X[~known])

    def mistake_goes_by_the_dtype(df, coded, size, model):
        if not coded:
            return NotImplemented
        X, y = df[size + ["zone", "storage"]].values, df["price_k"].values
        return model.fit(X[~np.isnan(y)], y[~np.isnan(y)]).predict(X[np.isnan(y)])

    def mistake_encodes_a_quantity(df, coded, size, model):
        if coded == ["zone", "storage"]:
            return NotImplemented
        X = pd.get_dummies(df[size + ["zone", "storage"]], columns=["zone", "storage"]).values
        y = df["price_k"].values
        return model.fit(X[~np.isnan(y)], y[~np.isnan(y)]).predict(X[np.isnan(y)])
