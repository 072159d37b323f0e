"""What was known when? Forecasts, labels that take time to settle, and features from the past."""

import numpy as np
import pandas as pd

from arraygym.suites.authoring import task

from ..choices import ERRORS
from ..table_parts import (
    LOGISTICS,
    NEWTON_RTOL,
    RIDGES,
    measured,
    remarks,
    serials,
    shuffled,
    sized,
    with_gaps,
)


def shop_months(rows=100, seed=0):
    rng = np.random.default_rng(seed)
    months = int(rng.integers(11, 15))
    shop, month = np.divmod(np.arange(rows), months)
    price, promotion = measured(rng, 4.5, 0.6, rows, 2), with_gaps(rng.integers(1, 10, rows))
    level = rng.normal(0, 15, months).cumsum()[month]
    return shuffled(
        rng,
        shop=np.array(serials(rng, "S", rows))[shop],
        month=(np.datetime64("2022-01") + rng.integers(12) + month).astype("datetime64[ns]"),
        price=price,
        promo_days=promotion,
        sold=measured(rng, 700 - 60 * price + 9 * np.nan_to_num(promotion) + level, 20, rows, 0),
    )


@task(category="judgement", difficulty=4, data=shop_months, preview=True, train_only=True)
class MonthlyForecastReplay:
    knobs = {
        "lead": [2, 1, 3],
        "last": [2, 2, 3],
        "model": RIDGES,
        "metric": ERRORS,
        "flaw": ["trains on later months", "misjudges which figures have arrived", None],
    }

    def ask(lead, last, model, metric):
        arrival = {
            1: "the moment that the month is over",
            2: "about ten days after the month is over",
            3: "about six weeks after the month is over",
        }[lead]
        return [
            f"""Each row is one shop in one `month`, dated by its first day. On the first morning of
            every month we fit {model} afresh on all the data we have, and forecast that month's
            `sold` from `price` and `promo_days` (blank is 0), which are planned far ahead. A
            month's sales figures reach us {arrival}. What {metric} would this routine have had on
            the last {last} months of the table? Give one figure over all their rows.""",
            f"""Head office learns how much a shop has `sold` in a `month` {arrival}. It forecasts
            each month on that month's first morning, with {model} newly fitted on everything it
            has. The inputs are `price` and `promo_days` (0 where blank), both fixed a year ahead,
            and `month` holds the first day. Replay the table's last {last} months, and give the
            {metric} of all those forecasts together.""",
        ]

    def reference(df, lead, last, model, metric):
        X, y = df[["price", "promo_days"]].fillna(0).values, df["sold"].values
        month = df["month"].values.astype("datetime64[M]")
        truth, forecast = [], []
        for target in np.unique(month)[-last:]:
            known, due = month <= target - lead, month == target
            truth.extend(y[due])
            forecast.extend(model.fit(X[known], y[known]).predict(X[due]))
        return metric(truth, forecast)

    def also_by_rank_and_weight(df, lead, last, model, metric):
        X, y = df[["price", "promo_days"]].fillna(0).values, df["sold"].values
        age = df["month"].rank(method="dense", ascending=False).values - 1
        pairs = [
            np.c_[y, model.fit(X, y, age >= a + lead).predict(X)][age == a] for a in range(last)
        ]
        return metric(*np.concatenate(pairs).T)

    def draft(df, lead, last, model, metric, flaw):
        X, y = df[["price", "promo_days"]].fillna(0).values, df["sold"].values
        month = df["month"].values.astype("datetime64[M]")
        truth, forecast = [], []
        for target in np.unique(month)[-last:]:
            if flaw == "trains on later months":
                train = month != target
            else:
                train = month <= target - ({1: 2, 2: 1, 3: 2}[lead] if flaw else lead)
            truth.extend(y[month == target])
            forecast.extend(model.fit(X[train], y[train]).predict(X[month == target]))
        return metric(truth, forecast)

    def mistake_fits_only_once(df, last, model, metric):
        X, y = df[["price", "promo_days"]].fillna(0).values, df["sold"].values
        due = df["month"].values >= np.unique(df["month"].values)[-last]
        return metric(y[due], model.fit(X[~due], y[~due]).predict(X[due]))


def heating_oil_days(days, start, rows=100, seed=0):
    rng = np.random.default_rng(seed)
    date = np.datetime64(start) + np.arange(rows) - rows * 3 // 4
    cold = rng.normal(0, 0.8, rows + days).cumsum()
    litres = sized(rng, 900 * np.exp(cold / 25), rows + days, 0)
    return shuffled(
        rng,
        date=date.astype("datetime64[ns]"),
        dispatcher=remarks(rng, ["Ines", "Karl", "Mo"], rows),
        outlook_c=measured(rng, 6 - cold[:rows], 1.5, rows),
        price=measured(rng, 1.1, 0.12, rows, 2),
        ordered=np.convolve(litres, np.ones(days), "valid")[:rows],
    )


@task(category="judgement", difficulty=4, data=heating_oil_days, preview=True, train_only=True)
class OverlappingLabelWindows:
    knobs = {
        "days": [14, 1, 7, 1, 10, 21],
        "start": ["2024-02-05", "2023-12-11", "2024-01-15", "2025-03-03"],
        "model": RIDGES,
        "metric": ERRORS,
        "flaw": ["misjudges which targets were complete"] * 2 + [None],
    }

    def ask(days, start, model, metric):
        span = f"in the {days} days that begin with `date`" if days > 1 else "on that `date`"
        return [
            f"""An oil depot has one row for each day. `outlook_c` and `price` are published that
            morning, and `ordered` is the litres that customers ordered {span}. Orders are logged as
            they come, and the table was exported long afterwards. Suppose that we had fitted
            {model} just after midnight at the start of {start}, on every row that we could have
            used, to predict `ordered` from the two morning figures, and had never refitted it. What
            {metric} would it have had on the rows from that day on?""",
            f"""I want to backtest a launch in the first minute of {start}. {model} is fitted once,
            at that moment, with as many rows as possible, and then predicts `ordered` for that
            day's row and all later ones, from `outlook_c` and `price`. Those two are known each
            morning. `ordered` totals the heating oil ordered {span}, from a live order book. This
            extract has a row for each day, and was made a year later. Give the backtest's
            {metric}.""",
        ]

    def reference(df, days, start, model, metric):
        X, y = df[["outlook_c", "price"]].values, df["ordered"].values
        date, launch = df["date"].values, np.datetime64(start)
        train, test = date <= launch - days, date >= launch
        return metric(y[test], model.fit(X[train], y[train]).predict(X[test]))

    def also_by_position(df, days, start, model, metric):
        log = df.sort_values("date")
        X, y = log[["outlook_c", "price"]].values, log["ordered"].values
        first = log["date"].searchsorted(start)
        stop = first - (days - 1) if days > 1 else first
        return metric(y[first:], model.fit(X[:stop], y[:stop]).predict(X[first:]))

    def draft(df, days, start, model, metric, flaw):
        X, y = df[["outlook_c", "price"]].values, df["ordered"].values
        launch = pd.Timestamp(start)
        train = df["date"] <= launch - pd.Timedelta(days=(1 if days > 1 else 7) if flaw else days)
        test = df["date"] >= launch
        return metric(y[test], model.fit(X[train], y[train]).predict(X[test]))

    def mistake_drops_a_complete_row(df, days, start, model, metric):
        X, y = df[["outlook_c", "price"]].values, df["ordered"].values
        date, launch = df["date"].values, np.datetime64(start)
        train, test = date < launch - days, date >= launch
        return metric(y[test], model.fit(X[train], y[train]).predict(X[test]))


def loan_book(weeks, export, rows=100, seed=0):
    rng = np.random.default_rng(seed)
    # Loans open on Mondays and the export is on a Thursday, so no window ends on the day itself.
    age = np.arange(rows) % 37
    risky = np.arange(rows) % 3 == 0
    df = shuffled(
        rng,
        loan=serials(rng, "N", rows),
        opened=(np.datetime64(export) - 3 - 7 * age).astype("datetime64[ns]"),
        purpose=remarks(rng, ["car", "home", "study"], rows),
        income_k=sized(rng, 42 - 7 * risky, rows),
        debt_ratio=sized(rng, 0.3 + 0.08 * risky, rows, 2),
        bad=(risky & (rng.uniform(0, weeks, rows) <= age)).astype(int),
    )
    applicants = shuffled(
        rng, income_k=sized(rng, 40, rows // 10), debt_ratio=sized(rng, 0.33, rows // 10, 2)
    )
    return df, applicants


@task(
    category="judgement",
    difficulty=4,
    data=loan_book,
    preview=True,
    rtol=NEWTON_RTOL,
    train_only=True,
)
class LoansInTheExport:
    knobs = {
        "weeks": [12, 0, 8, 0, 10, 16],
        "export": ["2024-06-13", "2023-10-19", "2025-02-06", "2024-11-21"],
        "model": LOGISTICS,
    }

    def ask(weeks, export, model):
        event = "fails the identity check, which is settled on the day that it is opened"
        if weeks:
            event = f"falls into arrears within {weeks} weeks of being opened"
        return [
            f"""A loan counts as bad if it {event}. `df` was exported on {export}, and `bad` is 1
            where that had happened by then. Fit {model} on `income_k` and `debt_ratio`, unweighted,
            with as many of the loans as you can use without biasing it. Give the probability of a
            bad loan for each row of `applicants`, in order.""",
            f"""For each of the `applicants`, in order, I want the probability that their loan
            {event}. `df` is our loan book as it stood on {export}: `opened` is a loan's first day,
            and `bad` is 1 if that event is on its record and 0 if not. Use {model} with the inputs
            `income_k` and `debt_ratio` and no weights. It should learn from all the loans that give
            a true picture of the risk.""",
        ]

    def reference(df, applicants, weeks, export, model):
        columns = ["income_k", "debt_ratio"]
        if weeks:
            df = df[df["opened"] + pd.Timedelta(weeks=weeks) < export]
        fitted = model.fit(df[columns].values, df["bad"].values)
        return fitted.predict_proba(applicants[columns].values)[:, 1]

    def also_by_age(df, applicants, weeks, export, model):
        X, y = df[["income_k", "debt_ratio"]].values, df["bad"].values
        if weeks:
            age = (np.datetime64(export) - df["opened"].values).astype("timedelta64[W]")
            X, y = X[age >= weeks], y[age >= weeks]
        return 1 / (1 + np.exp(-model.fit(X, y).decision_function(applicants.values)))

    def mistake_keeps_the_young_loans_that_went_bad(df, applicants, weeks, export, model):
        settled = (df["opened"] + pd.Timedelta(weeks=weeks or 12) < export) | (df["bad"] == 1)
        X, y = df[["income_k", "debt_ratio"]].values, df["bad"].values
        return model.fit(X[settled], y[settled]).predict_proba(applicants.values)[:, 1]

    def mistake_takes_open_cases_for_good_ones(df, applicants, weeks, model):
        if not weeks:
            return NotImplemented
        X, y = df[["income_k", "debt_ratio"]].values, df["bad"].values
        return model.fit(X, y).predict_proba(applicants.values)[:, 1]


def kiosk_days(rows=100, seed=0):
    rng = np.random.default_rng(seed)
    day, kiosk = np.divmod(np.arange(rows // 3 * 3), 3)
    outlook = measured(rng, 21, 4, len(day))
    level = rng.normal(0, 5, (rows, 3)).cumsum(axis=0)[day, kiosk] + 40 * kiosk
    return shuffled(
        rng,
        kiosk=np.array(["Pier", "Station", "Zoo"])[kiosk],
        date=(np.datetime64("2024-05-01") + rng.integers(40) + day).astype("datetime64[ns]"),
        seller=remarks(rng, ["Ada", "Ben", "Chen"], len(day)),
        outlook_c=outlook,
        cones=measured(rng, 90 + 6 * outlook + level, 12, len(day), 0).astype(int),
        held_out=day > day.max() - 7,
    )


@task(category="judgement", difficulty=4, data=kiosk_days, preview=True, train_only=True)
class RecentSalesAsAFeature:
    knobs = {
        "lead": [1, 2, 3],
        "window": [3, 2, 4, 5],
        "model": RIDGES,
        "metric": ERRORS,
        "flaw": ["averages days that are not over yet", "mixes up the kiosks", None],
    }

    def ask(lead, window, model, metric):
        moment = {
            1: "on that day's morning, before opening",
            2: "at noon on the day before",
            3: "at noon two days before",
        }[lead]
        return [
            f"""There is a row for each kiosk and day. A day's `cones` are counted when the kiosk
            closes in the evening. The forecast for a day is made {moment}, by {model} with two
            inputs: that day's `outlook_c`, which is issued a week ahead, and the mean of the
            {window} latest daily counts that we have from that kiosk. Leave out rows with too short
            a history. Fit once, on all remaining rows that are not `held_out`, and give the
            {metric} on those that are.""",
            f"""We order ice cream for each kiosk and day {moment}. To predict `cones`, which we
            learn each evening at closing time, {model} gets the row's `outlook_c` (known a week
            ahead) and the kiosk's average over its {window} most recent known days. No day is
            missing from the table. Skip rows for which there are not yet {window} such days. With a
            single fit on all other rows where `held_out` is false, what is the {metric} where it is
            true?""",
        ]

    def reference(df, lead, window, model, metric):
        days = df.sort_values("date")
        by_kiosk = days.groupby("kiosk")["cones"]
        recent = by_kiosk.transform(lambda cones: cones.shift(lead).rolling(window).mean()).values
        X, y = np.c_[days["outlook_c"], recent], days["cones"].values
        test = days["held_out"].values
        train = ~test & np.isfinite(recent)
        return metric(y[test], model.fit(X[train], y[train]).predict(X[test]))

    def also_with_a_matrix_of_days(df, lead, window, model, metric):
        date, kiosk, y = df["date"].values, df["kiosk"].values, df["cones"].values
        age = np.subtract.outer(date, date) // np.timedelta64(1, "D")
        seen = np.equal.outer(kiosk, kiosk) & np.isin(age, range(lead, lead + window))
        X, test = np.c_[df["outlook_c"], seen @ y / window], df["held_out"].values
        fitted = model.fit(X, y, ~test & (seen.sum(axis=1) == window))
        return metric(y[test], fitted.predict(X[test]))

    def draft(df, lead, window, model, metric, flaw):
        days = df.sort_values(["kiosk", "date"])
        if flaw == "mixes up the kiosks":
            past = days["cones"].shift(lead)
        elif flaw and lead == 1:
            past = days["cones"]
        else:
            past = days.groupby("kiosk")["cones"].shift(lead - 1 if flaw else lead)
        days["recent"] = past.rolling(window).mean()
        days = days[days["recent"].notna()]
        X, y, test = days[["outlook_c", "recent"]].values, days["cones"], days["held_out"]
        return metric(y[test], model.fit(X[~test], y[~test]).predict(X[test]))

    def mistake_trusts_the_order_of_the_rows(df, lead, window, model, metric):
        by_kiosk = df.groupby("kiosk")["cones"]
        recent = by_kiosk.transform(lambda cones: cones.shift(lead).rolling(window).mean())
        X, y, test = np.c_[df["outlook_c"], recent], df["cones"].values, df["held_out"].values
        train, test = ~test & np.isfinite(X[:, 1]), test & np.isfinite(X[:, 1])
        return metric(y[test], model.fit(X[train], y[train]).predict(X[test]))
