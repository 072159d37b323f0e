"""Which values are really missing?"""

import numpy as np
from sklearn.impute import SimpleImputer

from arraygym.suites.authoring import Code, task

from ..choices import ERRORS
from ..table_parts import (
    RIDGES,
    every,
    measured,
    serials,
    shuffled,
    sized,
    with_gaps,
)


def screening_visits(refused, rows=100, seed=0):
    rng = np.random.default_rng(seed)
    age, bmi, insulin = rng.integers(30, 80, rows), measured(rng, 28, 4, rows), sized(rng, 24, rows)
    change = rng.integers(-3, 4, rows)
    return shuffled(
        rng,
        patient=serials(rng, "P", rows),
        age=np.where(every(8, rows), refused, age),
        bmi=with_gaps(bmi),
        insulin=np.where(every(5, rows), 0, insulin),
        weight_change=change,
        glucose=measured(rng, 3 + 0.02 * age + 0.07 * bmi + 0.03 * insulin + change / 9, 0.5, rows),
        held_out=every(3, rows),
    )


FILLS = [
    Code(f"np.nan{how}", say=how, imports="import numpy as np", strategy=how)
    for how in ("median", "mean")
]


@task(category="judgement", difficulty=3, data=screening_visits, preview=True, train_only=True)
class NumbersThatStandForNothing:
    knobs = {
        "refused": [999, -1, 0, -99],
        "dose": [False, True],
        "fill": FILLS,
        "model": RIDGES,
        "metric": ERRORS,
        "flaw": ["misreads the zeros in insulin", "takes a placeholder for an age", None],
    }

    def ask(refused, dose, fill, model, metric):
        insulin = "the level in the blood, with 0 where the tube was not analysed"
        if dose:
            insulin = "the units injected each day, with 0 for people who are not on insulin"
        columns = f"""`age` (the form stores {refused} if the question is skipped), `bmi`, `insulin`
        ({insulin}) and `weight_change` (whole kilograms since last year)"""
        return [
            f"""Predict `glucose` at an adult screening with {model}, from {columns}. Our protocol
            keeps every row, and replaces whatever is unknown by that column's {fill} among the
            training rows. Those are the rows that are not `held_out`. Give the {metric} on the
            held-out ones.""",
            f"""What {metric} does {model} reach on the `held_out` adults, when it is trained on all
            the others to predict `glucose`? Its inputs are {columns}. Missing information is to be
            imputed with the column's {fill} in the training data, and no row or column is added or
            dropped.""",
        ]

    def reference(df, refused, dose, fill, model, metric):
        X = df[["age", "bmi", "insulin", "weight_change"]].values
        X = np.where(np.equal(X, [refused, np.nan, np.nan if dose else 0, np.nan]), np.nan, X)
        y, test = df["glucose"].values, df["held_out"].values
        X = np.where(np.isnan(X), fill(X[~test], axis=0), X)
        return metric(y[test], model.fit(X[~test], y[~test]).predict(X[test]))

    def also_with_an_imputer(df, refused, dose, fill, model, metric):
        age = df["age"].replace(refused, np.nan)
        insulin = df["insulin"] if dose else df["insulin"].replace(0, np.nan)
        X = np.c_[age, df["bmi"], insulin, df["weight_change"]]
        y, test = df["glucose"].values, df["held_out"].values
        X = SimpleImputer(strategy=fill.strategy).fit(X[~test]).transform(X)
        return metric(y, model.fit(X, y, ~test).predict(X), sample_weight=test)

    def draft(df, refused, dose, fill, model, metric, flaw):
        X = df[["age", "bmi", "insulin", "weight_change"]].astype(float)
        if flaw != "takes a placeholder for an age":
            X["age"] = X["age"].replace(refused, np.nan)
        if dose == (flaw == "misreads the zeros in insulin"):
            X["insulin"] = X["insulin"].replace(0, np.nan)
        y, test = df["glucose"].values, df["held_out"].values
        X = SimpleImputer(strategy=fill.strategy).fit(X.values[~test]).transform(X.values)
        return metric(y[test], model.fit(X[~test], y[~test]).predict(X[test]))

    def mistake_blanks_such_numbers_in_every_column(df, refused, fill, model, metric):
        X = df[["age", "bmi", "insulin", "weight_change"]].values
        X = np.where(np.isin(X, [refused, 0]), np.nan, X)
        y, test = df["glucose"].values, df["held_out"].values
        X = np.where(np.isnan(X), fill(X[~test], axis=0), X)
        return metric(y[test], model.fit(X[~test], y[~test]).predict(X[test]))


def removal_jobs(none, unknown, rows=100, seed=0):
    rng = np.random.default_rng(seed)
    volume, extras = sized(rng, 22, rows), rng.integers(1, 5, rows) * ~every(4, rows)
    patchy = rng.integers(0, 5, rows)
    columns = {none: np.where(extras, extras, np.nan), unknown: with_gaps(patchy, 5)}
    return shuffled(
        rng,
        job=serials(rng, "J", rows),
        volume_m3=volume,
        **dict(sorted(columns.items())),
        hours=measured(rng, 1.5 + 0.15 * volume + 0.5 * extras + 0.4 * patchy, 0.5, rows),
        held_out=every(3, rows),
    )


EXTRAS = ["stair_flights", "wardrobes", "extra_stops"]


@task(category="judgement", difficulty=3, data=removal_jobs, preview=True, train_only=True)
class WhatABlankMeans:
    knobs = {"none": EXTRAS, "unknown": EXTRAS, "model": RIDGES, "metric": ERRORS}

    def allow(none, unknown):
        return none != unknown

    def ask(none, unknown, model, metric):
        first, second = sorted([none, unknown])
        billed = {
            none: "is copied from the invoice, which has that line only if there are any",
            unknown: "is from a questionnaire that some customers never send back",
        }
        noted = {
            none: "is a box that the crew fills in whenever a job has some, and otherwise skips",
            unknown: "comes from the crew's tablet, which now and then loses an entry",
        }
        return [
            f"""{model} is to predict the `hours` of a house move from `volume_m3`, `{first}` and
            `{second}`. `{first}` {billed[first]}. `{second}` {billed[second]}. Keep all rows and
            these three inputs. Where a value cannot be known, use the mean of its column's known
            values in the training rows. Train on the rows that are not `held_out`, and give the
            {metric} on the rest.""",
            f"""In this log of removals, `{first}` {noted[first]}, and `{second}` {noted[second]}. I
            want the {metric} on all `held_out` jobs of {model}, fitted on all other jobs to predict
            `hours` from just those two columns and `volume_m3`. Our rule for a value that is really
            lost is the training mean of the column's recorded values.""",
        ]

    def clear(df, unknown):
        known = df[unknown][~df["held_out"]]
        return known.mean() != known.median()

    def reference(df, none, unknown, model, metric):
        y, test = df["hours"].values, df["held_out"].values
        X = np.c_[
            df["volume_m3"], df[none].fillna(0), df[unknown].fillna(df[unknown][~test].mean())
        ]
        return metric(y[test], model.fit(X[~test], y[~test]).predict(X[test]))

    def also_with_an_imputer(df, none, unknown, model, metric):
        X = np.c_[df["volume_m3"], np.nan_to_num(df[none]), df[unknown]]
        y, test = df["hours"].values, df["held_out"].values
        X = SimpleImputer().fit(X[~test]).transform(X)
        return metric(y, model.fit(X, y, ~test).predict(X), sample_weight=test)

    def mistake_imputes_every_blank(df, none, unknown, model, metric):
        X, y = df[["volume_m3", none, unknown]].values, df["hours"].values
        test = df["held_out"].values
        X = np.where(np.isnan(X), np.nanmean(X[~test], axis=0), X)
        return metric(y[test], model.fit(X[~test], y[~test]).predict(X[test]))

    def mistake_takes_every_blank_for_zero(df, none, unknown, model, metric):
        X, y = np.nan_to_num(df[["volume_m3", none, unknown]].values), df["hours"].values
        test = df["held_out"].values
        return metric(y[test], model.fit(X[~test], y[~test]).predict(X[test]))
