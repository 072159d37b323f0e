"""Steps ahead of the model: which rows may they learn from, and which may they change?"""

import numpy as np
from sklearn.feature_selection import SelectKBest, f_regression, r_regression
from sklearn.model_selection import StratifiedShuffleSplit, train_test_split
from sklearn.preprocessing import StandardScaler, TargetEncoder

from arraygym.suites.authoring import task

from ..choices import ERRORS, PROBABILITY_LOSSES, SEEDS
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
)


def insurance_claims(rows=100, seed=0):
    rng = np.random.default_rng(seed)
    fraud = every(7, rows)
    return shuffled(
        rng,
        claim=serials(rng, "C", rows),
        channel=remarks(rng, ["app", "phone", "broker"], rows),
        amount_k=sized(rng, 3 + 1.2 * fraud, rows, 2),
        policy_years=sized(rng, 5 - 1.5 * fraud, rows),
        fraud=fraud.astype(int),
    )


@task(
    category="judgement",
    difficulty=3,
    data=insurance_claims,
    preview=True,
    rtol=NEWTON_RTOL,
    train_only=True,
)
class OversampledFraud:
    knobs = {
        "times": [4, 3, 5, 6],
        "share": [0.3, 0.4, 0.35],
        "split_seed": SEEDS,
        "model": LOGISTICS,
        "metric": PROBABILITY_LOSSES,
        "flaw": ["oversamples before the split", "oversamples the test rows too", None],
    }

    def ask(times, share, split_seed, model, metric):
        split = f"""`train_test_split` (`test_size={share}`, `random_state={split_seed}`, stratified
        by `fraud`)"""
        return [
            f"""Fraud is rare, so our recipe lists every fraudulent claim {times} times in all, and
            then fits {model} on `amount_k` and `policy_years`. Its probabilities are used as they
            come out. What {metric} will the recipe have on claims as they arrive? Estimate it with
            one {split}, and do not reorder the rows beforehand.""",
            f"""The rows are an ordinary stretch of incoming claims. We predict `fraud` from
            `amount_k` and `policy_years` with {model}, and balance the classes by copying, so that
            it sees each fraud {times} times and each honest claim once. Nothing is recalibrated. I
            need a {metric} that will hold in production, from a single {split} with the rows in
            their given order.""",
        ]

    def reference(df, times, share, split_seed, model, metric):
        X, y = df[["amount_k", "policy_years"]].values, df["fraud"].values
        X_train, X_test, y_train, y_test = train_test_split(
            X, y, test_size=share, random_state=split_seed, stratify=y
        )
        fitted = model.fit(X_train, y_train, np.where(y_train, times, 1))
        return metric(y_test, fitted.predict_proba(X_test)[:, 1])

    def also_with_copies(df, times, share, split_seed, model, metric):
        X, y = df[["amount_k", "policy_years"]].values, df["fraud"].values
        splitter = StratifiedShuffleSplit(test_size=share, random_state=split_seed)
        train, test = next(splitter.split(X, y))
        train = np.repeat(train, times ** y[train])
        return metric(y[test], model.fit(X[train], y[train]).predict_proba(X[test])[:, 1])

    def draft(df, times, share, split_seed, model, metric, flaw):
        X, y = df[["amount_k", "policy_years"]].values, df["fraud"].values
        rows = np.arange(len(y))
        if flaw == "oversamples before the split":
            rows = np.repeat(rows, np.where(y[rows], times, 1))
        train, test = train_test_split(
            rows, test_size=share, random_state=split_seed, stratify=y[rows]
        )
        if flaw != "oversamples before the split":
            train = np.repeat(train, np.where(y[train], times, 1))
        if flaw == "oversamples the test rows too":
            test = np.repeat(test, np.where(y[test], times, 1))
        return metric(y[test], model.fit(X[train], y[train]).predict_proba(X[test])[:, 1])

    def mistake_does_not_oversample(df, share, split_seed, model, metric):
        X, y = df[["amount_k", "policy_years"]].values, df["fraud"].values
        X_train, X_test, y_train, y_test = train_test_split(
            X, y, test_size=share, random_state=split_seed, stratify=y
        )
        return metric(y_test, model.fit(X_train, y_train).predict_proba(X_test)[:, 1])


def wafer_lots(rows=80, seed=0):
    rng = np.random.default_rng(seed)
    readings = measured(rng, 0, 1, (rows, 14), 2)
    up, down = readings[:, rng.choice(14, 2, replace=False)].T
    return shuffled(
        rng,
        operator=remarks(rng, ["Ito", "Jansen", "Kaur"], rows),
        **{f"s{n + 1:02}": readings[:, n] for n in range(14)},
        good_pct=measured(rng, 85 + 2 * up - 2 * down, 1.5, rows),
        held_out=every(3, rows),
    )


@task(
    category="judgement",
    difficulty=3,
    data=wafer_lots,
    preview=True,
    train_only=True,
    search_runs=40,
)
class BestFewSensors:
    knobs = {
        "k": [5, 6, 7, 8],
        "model": RIDGES,
        "metric": ERRORS,
        "flaw": ["picks the sensors on all rows"] * 2 + [None],
    }

    def ask(k, model, metric):
        return [
            f"""Each row is a lot of wafers, with the sensors `s01` to `s14`. We can afford to keep
            {k} of them. The method is to take those with the highest `f_regression` score for
            `good_pct`, and to fit {model} on them. The rows marked `held_out` are there to tell us
            how the method will do on future lots, and all others may be used freely. Give that
            {metric}.""",
            f"""To predict `good_pct`, our method ranks the columns `s01` to `s14` by the strength
            of their Pearson correlation with it, in either direction, and gives the top {k} to
            {model}. What {metric} can I promise the plant for new lots? Measure it on the
            `held_out` rows, and make full use of the others.""",
        ]

    def reference(df, k, model, metric):
        X, y = df.filter(regex="^s").values, df["good_pct"].values
        test = df["held_out"].values
        X = SelectKBest(f_regression, k=k).fit(X[~test], y[~test]).transform(X)
        return metric(y[test], model.fit(X[~test], y[~test]).predict(X[test]))

    def also_by_correlation(df, k, model, metric):
        X, y, test = df.filter(regex="^s").values, df["good_pct"].values, df["held_out"].values
        X = X[:, np.argsort(np.abs(r_regression(X[~test], y[~test])))[-k:]]
        return metric(y, model.fit(X, y, ~test).predict(X), sample_weight=test)

    def draft(df, k, model, metric, flaw):
        X, y = df.filter(regex="^s").values, df["good_pct"].values
        test = df["held_out"].values
        scores, _ = f_regression(X, y) if flaw else f_regression(X[~test], y[~test])
        X = X[:, np.argsort(scores)[-k:]]
        return metric(y[test], model.fit(X[~test], y[~test]).predict(X[test]))

    def mistake_selects_on_every_row(df, k, model, metric, flaw):
        if flaw:
            return NotImplemented
        X, y = df.filter(regex="^s").values, df["good_pct"].values
        X, test = SelectKBest(f_regression, k=k).fit_transform(X, y), df["held_out"].values
        return metric(y[test], model.fit(X[~test], y[~test]).predict(X[test]))

    def lazy_scores_as_for_classes(df, k, model, metric):
        X, y, test = df.filter(regex="^s").values, df["good_pct"].values, df["held_out"].values
        X = SelectKBest(k=k).fit(X[~test], y[~test]).transform(X)
        return metric(y[test], model.fit(X[~test], y[~test]).predict(X[test]))


def food_deliveries(rows=100, seed=0):
    rng = np.random.default_rng(seed)
    courier, distance = rng.integers(1, 13, rows), sized(rng, 3, rows)
    courier[[0, 3]] = 0  # This courier is among the held-out rows alone.
    return shuffled(
        rng,
        courier=np.array(serials(rng, "K", 13))[courier],
        weather=remarks(rng, ["dry", "rain", "wind"], rows),
        distance_km=distance,
        minutes=measured(rng, 14 + 4 * distance + rng.normal(0, 3, 13)[courier], 3, rows),
        held_out=every(3, rows),
    )


@task(category="judgement", difficulty=3, data=food_deliveries, preview=True, train_only=True)
class CourierAverages:
    knobs = {
        "model": RIDGES,
        "metric": ERRORS,
        "flaw": ["averages over all rows", "gives the held-out rows their own averages", None],
    }

    def ask(model, metric):
        return [
            f"""{model} predicts a delivery's `minutes` from `distance_km` and from the courier's
            usual time. That is one number for each `courier`, the same in all of their rows: the
            plain mean of their `minutes`, or the mean over all deliveries for someone without a
            record. The `held_out` rows stand for next week's orders, and the rest for our history.
            What {metric} should we expect next week?""",
            f"""I replace `courier` by that courier's mean `minutes`, with no smoothing and no
            cross-fitting. A courier who is not known yet gets the mean of all known deliveries.
            With `distance_km`, this goes into {model} to predict `minutes`. Use the rows marked
            `held_out` to give a trustworthy {metric} for orders still to come, and learn from all
            the others.""",
        ]

    def reference(df, model, metric):
        y, test = df["minutes"].values, df["held_out"].values
        means = df[~test].groupby("courier")["minutes"].mean()
        X = np.c_[df["distance_km"], df["courier"].map(means).fillna(y[~test].mean())]
        return metric(y[test], model.fit(X[~test], y[~test]).predict(X[test]))

    def also_with_an_encoder(df, model, metric):
        who, y, test = np.c_[df["courier"]], df["minutes"].values, df["held_out"].values
        usual = TargetEncoder(smooth=0.0).fit(who[~test], y[~test]).transform(who)
        X = np.c_[df["distance_km"], usual]
        return metric(y, model.fit(X, y, ~test).predict(X), sample_weight=test)

    def draft(df, model, metric, flaw):
        y, test = df["minutes"].values, df["held_out"].values
        if flaw == "gives the held-out rows their own averages":
            usual = df.groupby(["held_out", "courier"])["minutes"].transform("mean")
        else:
            history = df if flaw else df[~test]
            usual = df["courier"].map(history.groupby("courier")["minutes"].mean())
            usual = usual.fillna(history["minutes"].mean())
        X = np.c_[df["distance_km"], usual]
        return metric(y[test], model.fit(X[~test], y[~test]).predict(X[test]))

    def mistake_fills_with_the_mean_of_all_rows(df, model, metric):
        y, test = df["minutes"].values, df["held_out"].values
        means = df[~test].groupby("courier")["minutes"].mean()
        X = np.c_[df["distance_km"], df["courier"].map(means).fillna(y.mean())]
        return metric(y[test], model.fit(X[~test], y[~test]).predict(X[test]))


def garage_jobs(rows=100, seed=0):
    rng = np.random.default_rng(seed)
    age, mileage = rng.integers(1, 16, rows), sized(rng, 80, rows, 0)
    bill = measured(rng, 300 + 25 * age + 2 * mileage, 70, rows, 2)
    return shuffled(
        rng,
        job=serials(rng, "G", rows),
        body=remarks(rng, ["estate", "saloon", "van"], rows),
        car_age=age,
        mileage_k=mileage,
        bill=np.where(every(11, rows), rng.integers(5200, 9900, rows), bill),
        held_out=every(3, rows),
    )


@task(
    category="judgement",
    difficulty=3,
    data=garage_jobs,
    preview=True,
    train_only=True,
    search_runs=40,
)
class ExtremeRepairBills:
    knobs = {
        "real": [True, False],
        "limit": [4000, 3000, 5000, 3500],
        "model": RIDGES,
        "metric": ERRORS,
        "flaw": ["misjudges which bills to score"] * 2 + [None],
    }

    def ask(real, limit, model, metric):
        cause = """are part numbers that a clerk typed into the wrong field. Those jobs were like
        any other, and their true bills are lost"""
        if real:
            cause = """are engine failures, which turn up only once the car is on the ramp, after we
            have quoted"""
        return [
            f"""We quote every repair in advance, with {model} on `car_age` and `mileage_k`. The
            values of `bill` above {limit} {cause}. They throw the line off, so the model is fitted
            on the other rows that are not `held_out`. From the held-out rows, estimate the {metric}
            between our quotes and what jobs really cost.""",
            f"""How far are our quotes from the real cost of a job, as a {metric}? Each car gets a
            quote from {model}, which predicts `bill` from `car_age` and `mileage_k`, and which by
            company rule never learns from an amount over {limit}. Such amounts {cause}. `held_out`
            marks the jobs set aside for this estimate, and the rest are for training.""",
        ]

    def reference(df, real, limit, model, metric):
        X, y, held = df[["car_age", "mileage_k"]].values, df["bill"].values, df["held_out"].values
        usual = y <= limit
        train, test = usual & ~held, held if real else usual & held
        return metric(y[test], model.fit(X[train], y[train]).predict(X[test]))

    def also_with_queries(df, real, limit, model, metric):
        train = df.query(f"not held_out and bill <= {limit}")
        test = df.query("held_out" if real else f"held_out and bill <= {limit}")
        fitted = model.fit(np.c_[train["car_age"], train["mileage_k"]], train["bill"].values)
        return metric(
            test["bill"].values, fitted.predict(np.c_[test["car_age"], test["mileage_k"]])
        )

    def draft(df, real, limit, model, metric, flaw):
        usual = df[df["bill"] <= limit]
        train = usual[~usual["held_out"]]
        test = df[df["held_out"]] if real == (not flaw) else usual[usual["held_out"]]
        columns = ["car_age", "mileage_k"]
        fitted = model.fit(train[columns].values, train["bill"].values)
        return metric(test["bill"].values, fitted.predict(test[columns].values))

    def mistake_scores_the_wrong_bills(df, real, limit, model, metric, flaw):
        if flaw:
            return NotImplemented
        X, y, held = df[["car_age", "mileage_k"]].values, df["bill"].values, df["held_out"].values
        train, test = (y <= limit) & ~held, (y <= limit) & held if real else held
        return metric(y[test], model.fit(X[train], y[train]).predict(X[test]))


def grain_samples(replaced, rows=100, seed=0):
    rng = np.random.default_rng(seed)
    fresh = rows // 3
    protein = measured(rng, 12, 1.2, rows + fresh)
    protein[rows:] += 0 if replaced else 1.5
    bands = protein[:, None] * [0.04, -0.02, 0.03] + rng.normal(0.7, 0.03, (rows + fresh, 3))
    if replaced:
        bands[rows:] = bands[rows:] * rng.uniform(0.7, 1.4, 3) + rng.normal(0, 0.1, 3)
    columns = {
        "variety": remarks(rng, ["Bastion", "Crusoe", "Skyfall"], rows + fresh),
        **dict(zip(["band_a", "band_b", "band_c"], bands.round(3).T, strict=True)),
    }
    df = shuffled(rng, **{name: v[:rows] for name, v in columns.items()}, protein=protein[:rows])
    batch = shuffled(rng, **{name: v[rows:] for name, v in columns.items()})
    return df, batch


@task(category="judgement", difficulty=4, data=grain_samples, preview=True, train_only=True)
class SecondBatchOfSamples:
    knobs = {
        "replaced": [False, True],
        "model": RIDGES,
        "flaw": ["scales the batch by the wrong rows"] * 2 + [None],
    }

    def ask(replaced, model):
        origin = """come from a better-fed field, and were measured on the same spectrometer, which
        is very stable"""
        if replaced:
            origin = """are a random draw from the same silo, but were measured on a replacement
            spectrometer, which has its own unknown gain (positive) and offset in each band"""
        return [
            f"""`df` holds wheat samples with three spectrometer readings and the `protein` found by
            the lab. The model is {model} on `band_a`, `band_b` and `band_c`, standardised, and it
            is fitted on all of `df`. The samples in `batch` {origin}. Give your best prediction of
            their protein, in order. Take any mean or spread that you need from a
            `StandardScaler`.""",
            f"""I need `protein` for each row of `batch`, in order. Those samples, compared with the
            ones in `df`, {origin}. Train {model} on all of `df`, with `band_a`, `band_b` and
            `band_c` as z-scores, and use no tool but `StandardScaler` to prepare any readings.""",
        ]

    def reference(df, batch, replaced, model):
        bands = ["band_a", "band_b", "band_c"]
        scaler = StandardScaler()
        fitted = model.fit(scaler.fit_transform(df[bands].values), df["protein"].values)
        if replaced:
            return fitted.predict(scaler.fit_transform(batch[bands].values))
        return fitted.predict(scaler.transform(batch[bands].values))

    def also_by_hand(df, batch, replaced, model):
        old, new = df.filter(like="band").values, batch.filter(like="band").values
        fitted = model.fit(old / old.std(axis=0), df["protein"].values)
        if replaced:
            return (new - new.mean(axis=0)) / new.std(axis=0) @ fitted.coef_ + df["protein"].mean()
        return fitted.predict(new / old.std(axis=0))

    def draft(df, batch, replaced, model, flaw):
        bands = ["band_a", "band_b", "band_c"]
        old, new = df[bands].values, batch[bands].values
        fitted = model.fit(StandardScaler().fit_transform(old), df["protein"].values)
        scaler = StandardScaler().fit(new if replaced == (not flaw) else old)
        return fitted.predict(scaler.transform(new))

    def mistake_scales_both_tables_together(df, batch, model):
        old, new = df.filter(like="band").values, batch.filter(like="band").values
        spread = np.vstack([old, new]).std(axis=0)
        return model.fit(old / spread, df["protein"].values).predict(new / spread)
