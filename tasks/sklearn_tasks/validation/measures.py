"""Validation: questions in which the usual figure is not the one that the asker needs."""

import numpy as np
from scipy.stats import sem

from arraygym.suites.authoring import task

from ..choices import ERRORS
from ..table_parts import (
    LOGISTICS,
    NEWTON_RTOL,
    every,
    measured,
    remarks,
    serials,
    shuffled,
    sized,
    with_gaps,
)


def valuations(rows=100, seed=0):
    rng = np.random.default_rng(seed)
    price = sized(rng, 320, rows)
    spread = np.where((np.arange(rows) % 5 == 1) | (np.arange(rows) % 7 == 1), 45, 15)
    return shuffled(
        rng,
        house=serials(rng, "H", rows),
        style=remarks(rng, ["cottage", "terrace", "villa"], rows),
        acme_k=with_gaps(measured(rng, price, spread, rows), 5),
        zenith_k=with_gaps(measured(rng, price, spread, rows), 7),
        sold_k=price,
    )


@task(category="judgement", difficulty=3, data=valuations, preview=True, validation=True)
class TwoValuationServices:
    knobs = {"metric": ERRORS}

    def ask(metric):
        return [
            f"""Two services valued houses that later sold for `sold_k`. Each may decline a house
            that it finds hard, which leaves a blank in `acme_k` or `zenith_k`. I want to know whose
            valuations are the more accurate, and neither should gain from its choice of houses. Do
            not make up any valuation. Give the {metric} of Acme minus that of Zenith.""",
            f"""Which is better at valuing a house, `acme_k` or `zenith_k`? `sold_k` is the truth,
            and a blank means that the service passed, as both tend to do on odd houses. Using only
            valuations that were really given, make the comparison a fair one, and return Acme's
            {metric} less Zenith's.""",
        ]

    def reference(df, metric):
        both = df.dropna(subset=["acme_k", "zenith_k"])
        return metric(both["sold_k"], both["acme_k"]) - metric(both["sold_k"], both["zenith_k"])

    def also_with_a_mask(df, metric):
        offers = df[["acme_k", "zenith_k"]].values
        both = np.isfinite(offers).all(axis=1)
        acme, zenith = (metric(df["sold_k"].values[both], offer) for offer in offers[both].T)
        return acme - zenith

    def mistake_scores_each_on_its_own_houses(df, metric):
        acme, zenith = df.dropna(subset="acme_k"), df.dropna(subset="zenith_k")
        return metric(acme["sold_k"], acme["acme_k"]) - metric(zenith["sold_k"], zenith["zenith_k"])

    def mistake_drops_rows_with_any_gap(df, metric):
        both = df.dropna()
        return metric(both["sold_k"], both["acme_k"]) - metric(both["sold_k"], both["zenith_k"])


def case_control_study(rows=100, seed=0):
    rng = np.random.default_rng(seed)
    ill = every(2, rows)
    df = shuffled(
        rng,
        subject=serials(rng, "S", rows),
        smoker=remarks(rng, ["never", "former", "current"], rows),
        age=measured(rng, 58 + 5 * ill, 9, rows, 0).astype(int),
        marker=sized(rng, 2 + 0.7 * ill, rows, 2),
        ill=ill.astype(int),
    )
    walk_ins = shuffled(
        rng, age=rng.integers(40, 80, rows // 10), marker=sized(rng, 2.1, rows // 10, 2)
    )
    return df, walk_ins


@task(
    category="judgement",
    difficulty=4,
    data=case_control_study,
    preview=True,
    rtol=NEWTON_RTOL,
    validation=True,
)
class RiskToTellAPatient:
    knobs = {"k": [40, 15, 25, 60], "model": LOGISTICS}

    def ask(k, model):
        return [
            f"""From a town's screening, `df` has everybody who proved `ill`, and a random one in
            {k} of the healthy. The published model is {model}, fitted on `age` and `marker` of
            exactly these rows, with no weights. Reproduce it, and fit nothing else. The `walk_ins`
            are ordinary people from that town. What probability of being ill should each be told,
            in order?""",
            f"""I must tell each of the `walk_ins`, in order, their real chance of being `ill`. They
            are typical of a screened population, from which the study in `df` enrolled all the
            cases and, by lot, one in {k} of the others. The protocol allows one fit only: {model}
            on `age` and `marker`, with each row of `df` once and unweighted.""",
        ]

    def reference(df, walk_ins, k, model):
        fitted = model.fit(df[["age", "marker"]].values, df["ill"].values)
        odds = np.exp(fitted.decision_function(walk_ins.values)) / k
        return odds / (1 + odds)

    def also_by_bayes_rule(df, walk_ins, k, model):
        fitted = model.fit(np.c_[df["age"], df["marker"]], df["ill"].values)
        healthy, ill = fitted.predict_proba(walk_ins.values).T
        return ill / (ill + k * healthy)

    def mistake_reports_the_risk_within_the_study(df, walk_ins, model):
        fitted = model.fit(df[["age", "marker"]].values, df["ill"].values)
        return fitted.predict_proba(walk_ins.values)[:, 1]

    def mistake_divides_the_probability(df, walk_ins, k, model):
        fitted = model.fit(df[["age", "marker"]].values, df["ill"].values)
        return fitted.predict_proba(walk_ins.values)[:, 1] / k


def bakery_days(rows=100, seed=0):
    rng = np.random.default_rng(seed)
    # With this many days the best margin is unique, and an interpolated quantile finds it too.
    days = rows // 20 * 20 + 1
    forecast = sized(rng, 80, days, 2)
    return shuffled(
        rng,
        date=np.datetime64("2024-03-01", "ns") + np.arange(days).astype("m8[D]"),
        weather=remarks(rng, ["dry", "rain", "sun"], days),
        forecast_kg=forecast,
        demand_kg=(forecast + rng.gamma(3, 4, days) - 11).round(2),
    )


@task(category="judgement", difficulty=3, data=bakery_days, preview=True, validation=True)
class DoughAboveTheForecast:
    knobs = {"cost": [2, 1, 3], "profit": [8, 3, 4, 7, 9]}

    def allow(cost, profit):
        return cost + profit in (4, 5, 10)

    def ask(cost, profit):
        return [
            f"""Each morning we bake our model's `forecast_kg` of bread plus a fixed margin, which
            may be any number of kilograms. `demand_kg` is what customers asked for, served or not.
            A kilogram costs {cost} to make and sells for {cost + profit}, and what is left is
            thrown away. Which margin does this history speak for? Give it, and the mean daily
            profit that it would have brought.""",
            f"""Bread sells for {cost + profit} a kilogram, costs us {cost}, and is worthless the
            next day. The table has our forecasts (`forecast_kg`) and the full demand (`demand_kg`).
            I will add one constant, not necessarily whole, to each forecast and bake that much.
            Return two numbers: the constant that would have served us best on these days, and our
            average profit per day with it.""",
        ]

    def reference(df, cost, profit):
        shortfall = df["demand_kg"] - df["forecast_kg"]
        margin = np.quantile(shortfall, profit / (cost + profit), method="inverted_cdf")
        baked = df["forecast_kg"] + margin
        return [
            margin,
            np.mean(
                (cost + profit) * np.minimum(baked, df["demand_kg"])
                - (baked if cost == 1 else cost * baked)
            ),
        ]

    def also_by_trying_each_error(df, cost, profit):
        demand, margins = df["demand_kg"].values, df["demand_kg"].values - df["forecast_kg"].values
        baked = np.add.outer(margins, df["forecast_kg"].values)
        gains = ((cost + profit) * baked.clip(max=demand) - cost * baked).mean(axis=1)
        return [margins[gains.argmax()], gains.max()]

    def mistake_only_removes_the_bias(df, cost, profit):
        margin = (df["demand_kg"] - df["forecast_kg"]).mean()
        baked = df["forecast_kg"] + margin
        return [
            margin,
            np.mean((cost + profit) * np.minimum(baked, df["demand_kg"]) - cost * baked),
        ]


def airfield_winds(rows=100, seed=0):
    rng = np.random.default_rng(seed)
    wind = rng.normal(355, 35, rows)
    a, b, seen = (wind + rng.normal(0, 14, (3, rows)).clip(-40, 40)).round(1) % 360
    return shuffled(
        rng,
        hour=np.datetime64("2024-10-07", "ns") + np.arange(rows).astype("m8[h]"),
        sky=rng.choice(["clear", "cloud", "fog"], rows),
        service_a=a.round(1),
        service_b=b.round(1),
        observed=with_gaps(seen.round(1)),
    )


@task(category="judgement", difficulty=3, data=airfield_winds, preview=True, validation=True)
class BlendedWindForecast:
    knobs = {"metric": ERRORS}

    def ask(metric):
        return [
            f"""Two weather services forecast the direction of the wind at our airfield, as compass
            bearings in degrees. `observed` is the vane's bearing, and is blank in a calm. We brief
            pilots with the direction halfway between `service_a` and `service_b`. What is that
            briefing's {metric}, with errors in degrees, over the hours with wind?""",
            f"""`service_a`, `service_b` and `observed` are wind directions, in degrees clockwise
            from north. I blend the two forecasts with equal weight. Measure in degrees how far the
            blend is from what was observed, and give the {metric}. Hours without an observation do
            not count.""",
        ]

    def reference(df, metric):
        a, b, seen = df[["service_a", "service_b", "observed"]].dropna().values.T
        blend = a + ((b - a + 180) % 360 - 180) / 2
        return metric(np.zeros_like(seen), (blend - seen + 180) % 360 - 180)

    def also_with_unit_vectors(df, metric):
        bearings = df.dropna()[["service_a", "service_b", "observed"]].values
        a, b, seen = np.exp(1j * np.radians(bearings.T))
        misses = np.angle((a + b) / seen, deg=True)
        return metric(misses, np.zeros_like(misses))

    def mistake_averages_the_numbers(df, metric):
        a, b, seen = df[["service_a", "service_b", "observed"]].dropna().values.T
        return metric(np.zeros_like(seen), ((a + b) / 2 - seen + 180) % 360 - 180)

    def mistake_subtracts_the_numbers(df, metric):
        a, b, seen = df[["service_a", "service_b", "observed"]].dropna().values.T
        return metric(seen, (a + ((b - a + 180) % 360 - 180) / 2) % 360)


def wrist_readings(rows=100, seed=0):
    rng = np.random.default_rng(seed)
    people = rows // 6
    who = np.repeat(np.arange(people), 6)
    cuff = measured(rng, rng.normal(128, 12, people)[who], 5, len(who), 0)
    return shuffled(
        rng,
        volunteer=np.array(serials(rng, "V", people))[who],
        posture=remarks(rng, ["lying", "seated", "standing"], len(who)),
        cuff=cuff.astype(int),
        watch=measured(rng, cuff + rng.normal(0, 7, people)[who], 2, len(who)),
    )


@task(category="judgement", difficulty=3, data=wrist_readings, preview=True, validation=True)
class ErrorBarForTheWatch:
    knobs = {"squared": [False, True]}

    def ask(squared):
        error = "mean squared error" if squared else "mean absolute error"
        return [
            f"""A model in a `watch` estimates blood pressure, and `cuff` is the truth. Every
            volunteer was measured six times, and the watch suits some wrists much better than
            others. Give two numbers: its {error}, and a standard error that says how much this
            figure would vary if the study were run again from scratch. Use the textbook formula, a
            sample standard deviation (`ddof=1`) over the root of a count.""",
            f"""For a paper I need the {error} of `watch` against `cuff`, followed by its standard
            error as an estimate for the general public. We recruited people at random and took six
            readings from each, and a person's errors tend to be alike. No bootstrap or mixed model,
            please: just s divided by the square root of n, with `ddof=1`.""",
        ]

    def reference(df, squared):
        misses = np.square(df["watch"] - df["cuff"]) if squared else abs(df["watch"] - df["cuff"])
        by_person = misses.groupby(df["volunteer"]).mean()
        return [by_person.mean(), by_person.sem()]

    def also_by_sorting(df, squared):
        ordered = df.sort_values("volunteer")
        misses = (ordered["watch"].values - ordered["cuff"].values).reshape(-1, 6)
        losses = np.square(misses) if squared else np.abs(misses)
        return [losses.mean(), sem(losses.mean(axis=1))]

    def mistake_takes_the_readings_for_independent(df, squared):
        misses = np.square(df["watch"] - df["cuff"]) if squared else abs(df["watch"] - df["cuff"])
        return [misses.mean(), misses.sem()]
