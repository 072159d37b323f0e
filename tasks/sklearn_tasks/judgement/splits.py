"""Which rows may a model learn from, given whom it will be used on?"""

import itertools

import numpy as np
from sklearn.model_selection import LeaveOneGroupOut, PredefinedSplit, cross_val_predict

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

LEVELS = ["row", "patient", "clinic"]


def blood_samples(folds, rows=100, seed=0):
    rng = np.random.default_rng(seed)
    people = rows // 4
    who = np.concatenate([np.arange(people), rng.integers(0, people, rows - people)])
    age, bmi = rng.integers(35, 80, people)[who], measured(rng, 28, 4, people)[who]
    glucose = measured(rng, 7.5, 1.3, rows)
    own = rng.normal(0, 4, people)[who] + rng.normal(0, 3, 6)[who % 6]
    dealt = {"row": rng.permutation(rows) % 3, "patient": who // 6 % 3, "clinic": who % 3}
    return shuffled(
        rng,
        patient=np.array(serials(rng, "P", people))[who],
        clinic=np.array(["Ashby", "Brook", "Carlow", "Dale", "Elgin", "Frome"])[who % 6],
        age=age,
        bmi=bmi,
        glucose=glucose,
        dose_g=with_gaps(rng.choice([0.5, 1.0, 1.5, 2.0], rows)),
        hba1c=measured(rng, 0.1 * age + 0.5 * bmi + 4 * glucose + own, 2, rows),
        **{folds[level]: dealt[level] + 1 for level in sorted(folds, key=folds.get)},
    )


@task(category="judgement", difficulty=3, data=blood_samples, preview=True, train_only=True)
class FoldsThatMatchTheUse:
    knobs = {
        "use": ["patient", "row", "clinic"],
        "other": LEVELS,
        "folds": [
            dict(zip(LEVELS, names, strict=True))
            for names in itertools.permutations(["fold_a", "fold_b", "fold_c"])
        ],
        "model": RIDGES,
        "metric": ERRORS,
        "flaw": ["splits for another use", "splits for another use", None],
    }

    def allow(use, other):
        return use != other

    def ask(use, folds, model, metric):
        purpose = {
            "row": """fill in the value for other samples that these same patients gave during the
            study, and that the lab lost at random""",
            "patient": "serve people who register at these six clinics for the first time",
            "clinic": "be licensed to clinics that took no part in the study",
        }[use]
        dealt = ", ".join(
            f"`{folds[level]}` {level} by {level}" for level in sorted(folds, key=folds.get)
        )
        return [
            f"""Each row is a blood sample from a study. I predict `hba1c` with {model} from `age`,
            `bmi`, `glucose` and `dose_g` (a blank dose is 0). The model will {purpose}. Our data
            manager dealt the rows into folds 1 to 3 at random in three ways: {dealt}.
            Cross-validate with the one that gives the most realistic figure, and give the {metric}
            over all out-of-fold predictions together.""",
            f"""We plan a model that will {purpose}. It is {model}, with the inputs `age`, `bmi`,
            `glucose` and `dose_g` (0 where blank) and the target `hba1c`, and a row is one blood
            sample. What {metric} should we expect? Three random assignments to the folds 1, 2 and 3
            are ready: {dealt}. Take the most fitting one, and compute one figure from the pooled
            out-of-fold predictions.""",
        ]

    def reference(df, use, folds, model, metric):
        X, y = df[["age", "bmi", "glucose", "dose_g"]].fillna(0).values, df["hba1c"].values
        return metric(y, cross_val_predict(model, X, y, cv=PredefinedSplit(df[folds[use]])))

    def also_fold_by_fold(df, use, folds, model, metric):
        X, y = df[["age", "bmi", "glucose", "dose_g"]].fillna(0).values, df["hba1c"].values
        truth, predicted = [], []
        for test in df.groupby(folds[use]).indices.values():
            train = np.setdiff1d(df.index, test)
            truth.extend(y[test])
            predicted.extend(model.fit(X[train], y[train]).predict(X[test]))
        return metric(truth, predicted)

    def draft(df, use, other, folds, model, metric, flaw):
        X = df[["age", "bmi", "glucose", "dose_g"]].fillna(0).values
        y = df["hba1c"].values
        cv = PredefinedSplit(df[folds[other if flaw else use]])
        predicted = cross_val_predict(model, X, y, cv=cv)
        return metric(y, predicted)

    def mistake_groups_by_habit_or_not_at_all(df, use, folds, model, metric, flaw):
        if flaw:
            return NotImplemented
        X, y = df[["age", "bmi", "glucose", "dose_g"]].fillna(0).values, df["hba1c"].values
        cv = PredefinedSplit(df[folds["row" if use == "patient" else "patient"]])
        return metric(y, cross_val_predict(model, X, y, cv=cv))


def production_runs(rows=100, seed=0):
    rng = np.random.default_rng(seed)
    cell = np.concatenate([np.arange(27), rng.integers(0, 27, rows - 27)])
    plant, product, supplier = cell % 3, cell // 3 % 3, cell // 9
    oven, speed = measured(rng, 180 + 4 * plant, 5, rows), sized(rng, 3 + product, rows)
    moisture = measured(rng, 11 + supplier, 1.2, rows)
    own = sum(rng.normal(0, 3, 3)[unit] for unit in (plant, product, supplier))
    return shuffled(
        rng,
        run=serials(rng, "R", rows),
        plant=np.array(["Leeds", "Ghent", "Porto"])[plant],
        product=np.array(["rye", "oat", "spelt"])[product],
        supplier=np.array(["Old Mill", "Eastgrain", "Norflour"])[supplier],
        oven_c=oven,
        belt_speed=speed,
        moisture=moisture,
        waste_kg=with_gaps(measured(rng, 0.2 * oven + 2 * speed - moisture + own, 2, rows), 11),
    )


@task(category="judgement", difficulty=3, data=production_runs, preview=True, train_only=True)
class NextYearsProduction:
    knobs = {"unit": ["plant", "product", "supplier"], "model": RIDGES, "metric": ERRORS}

    def ask(unit, model, metric):
        plan = {
            "plant": "in the factory being built in Lyon, with the usual recipes and mills",
            "product": "on a barley cracker, made in the usual factories from the usual mills",
            "supplier": "on the usual products and factories, once we buy from a fourth mill",
        }[unit]
        return [
            f"""Each row is a production run of crackers. {model} predicts `waste_kg` from `oven_c`,
            `belt_speed` and `moisture`. Ignore runs whose waste was not weighed. The model is going
            to be used {plan}, before any such run is on record. Estimate its {metric} there by the
            cross-validation that mirrors this best. Use no randomness, predict each run once, give
            each fit as many runs as a realistic estimate allows, and pool the predictions into one
            figure.""",
            f"""Next year we will predict `waste_kg` {plan}. We will have no data from that setting.
            The model is {model} on `oven_c`, `belt_speed` and `moisture`, and the rows are past
            runs, of which those with a blank target are of no use. What {metric} is realistic?
            Cross-validate without any random splitting, so that every usable run is predicted once
            by a model fitted on all the runs that it can fairly see. Score all predictions
            together.""",
        ]

    def reference(df, unit, model, metric):
        runs = df.dropna()
        X, y = runs[["oven_c", "belt_speed", "moisture"]].values, runs["waste_kg"].values
        return metric(y, cross_val_predict(model, X, y, groups=runs[unit], cv=LeaveOneGroupOut()))

    def also_unit_by_unit(df, unit, model, metric):
        runs = df[df["waste_kg"].notna()]
        X, y = runs[["oven_c", "belt_speed", "moisture"]].values, runs["waste_kg"].values
        truth, predicted = [], []
        for test in runs.groupby(unit).indices.values():
            truth.extend(y[test])
            fitted = model.fit(np.delete(X, test, axis=0), np.delete(y, test))
            predicted.extend(fitted.predict(X[test]))
        return metric(truth, predicted)

    def mistake_holds_out_the_wrong_unit(df, unit, model, metric):
        runs = df.dropna()
        X, y = runs[["oven_c", "belt_speed", "moisture"]].values, runs["waste_kg"].values
        groups = runs["product" if unit == "plant" else "plant"]
        return metric(y, cross_val_predict(model, X, y, groups=groups, cv=LeaveOneGroupOut()))


def flat_listings(rows=100, seed=0):
    rng = np.random.default_rng(seed)
    flat = np.arange(rows)
    flat[:-1:9] += 1  # A held-out row repeats the training row after it.
    area, floor = sized(rng, 60, rows), rng.integers(0, 7, rows)
    balcony = with_gaps(sized(rng, 5, rows), 4)
    rent = measured(rng, 250 + 11 * area + 20 * floor + 9 * np.nan_to_num(balcony), 90, rows, 0)
    streets = rng.choice(["Mill Lane", "High Street", "Park Road", "Quay Side"], rows)
    numbers = rng.permutation(rows) + 1
    return shuffled(
        rng,
        listing=serials(rng, "L", rows),
        address=[f"{numbers[i]} {streets[i]}" for i in flat],
        agent=remarks(rng, ["Hale", "Osei", "Varga"], rows),
        area_m2=area[flat],
        floor=floor[flat],
        balcony_m2=balcony[flat],
        rent=rent[flat],
        held_out=every(3, rows),
    )


@task(
    category="judgement",
    difficulty=4,
    data=flat_listings,
    preview=True,
    train_only=True,
    search_runs=40,
)
class RepostedListings:
    knobs = {
        "cleaned": ["test", "train", None],
        "model": RIDGES,
        "metric": ERRORS,
        "flaw": ["misjudges the repeated flats", "misjudges the repeated flats", None],
    }

    def ask(cleaned, model, metric):
        terms = {
            "test": """The model is for flats that come on the market for the first time. It has
            been signed off as fitted on all rows that are not held out, so refit it just so.""",
            "train": """The model is for flats that come on the market for the first time. The
            auditor insists that every held-out row is scored, and the model should learn from as
            many of the other rows as it fairly can.""",
            None: """The model will price every listing that comes in. That stream will repeat flats
            from the training rows about as often as the held-out rows do. The model should learn
            from as many of the rows that are not held out as it fairly can.""",
        }[cleaned]
        return [
            f"""These listings were scraped from several agents' sites, and a flat, which `address`
            identifies, can be on more than one. `held_out` marks a random third of the listings for
            testing. {model} predicts `rent` from `area_m2`, `floor` and `balcony_m2` (blank is 0).
            {terms} Give the {metric} that the held-out data leads us to expect in that use.""",
            f"""I need a realistic {metric}, from the held-out data, for {model} as a predictor of
            `rent`. Its inputs are `area_m2`, `floor` and `balcony_m2`, with 0 for a blank. Each row
            is an advert. Owners often hire two agents, and `address` says which flat is meant.
            `held_out` was drawn advert by advert. {terms}""",
        ]

    def reference(df, cleaned, model, metric):
        X, y = df[["area_m2", "floor", "balcony_m2"]].fillna(0).values, df["rent"].values
        test = df["held_out"].values
        train = ~df["address"].isin(df["address"][test]).values if cleaned == "train" else ~test
        if cleaned == "test":
            test = ~df["address"].isin(df["address"][train]).values
        return metric(y[test], model.fit(X[train], y[train]).predict(X[test]))

    def also_with_weights(df, cleaned, model, metric):
        X, y = df[["area_m2", "floor", "balcony_m2"]].fillna(0).values, df["rent"].values
        held = df["held_out"].values
        if cleaned:
            once = ~df["address"].duplicated(keep=False).values
        fitted = model.fit(X, y, ~held & once if cleaned == "train" else ~held)
        return metric(
            y, fitted.predict(X), sample_weight=held & once if cleaned == "test" else held
        )

    def draft(df, cleaned, model, metric, flaw):
        columns = ["area_m2", "floor", "balcony_m2"]
        train, test = df[~df["held_out"]], df[df["held_out"]]
        if (cleaned == "test" and not flaw) or (cleaned is None and flaw):
            test = test[~test["address"].isin(train["address"])]
        elif cleaned == "train" and not flaw:
            train = train[~train["address"].isin(test["address"])]
        fitted = model.fit(train[columns].fillna(0).values, train["rent"].values)
        return metric(test["rent"].values, fitted.predict(test[columns].fillna(0).values))

    def mistake_keeps_whichever_copy_comes_first(df, model, metric):
        flats = df.drop_duplicates("address")
        X, y = flats[["area_m2", "floor", "balcony_m2"]].fillna(0).values, flats["rent"].values
        test = flats["held_out"].values
        return metric(y[test], model.fit(X[~test], y[~test]).predict(X[test]))
