"""What came just before a row, within its own group."""

import numpy as np
import pandas as pd

from arraygym.suites.authoring import task

from ..records import (
    ANY_ARRANGEMENT,
    PEOPLE,
    SIZES,
    TOWNS,
    evenly,
    minutes,
    repeating,
    shuffled,
    some_of,
)


@task(category="windows", difficulty=3, ignore=ANY_ARRANGEMENT)
class RecentSpendOnEachCard:
    knobs = {
        "hours": [24, 2, 6, 12, 48],
        "statistic": ["sum", "max", "mean"],
        "edge": [False, True],
    }
    names = {"payments": ["df", "transactions"]}

    def ask(hours, statistic, edge):
        what = {"sum": "total", "max": "largest", "mean": "mean"}[statistic]
        exactly = "still counts" if edge else "no longer counts"
        return [
            f"""For a fraud rule, add a column `recent` to `payments`: the {what} `amount` on the
            same `card` in the {hours} hours up to and including that payment. A payment exactly
            {hours} hours earlier {exactly}. The rows are in time order, with no two at the same
            `time`.""",
            f"""`payments` is sorted by `time` (no repeats), with all cards mixed together. At each
            payment I want to know the {what} `amount` of that card over the last {hours} hours,
            this payment included. One made exactly {hours} hours before {exactly}. Return the
            table with this as a new column `recent`.""",
        ]

    def example(hours):
        payments = pd.DataFrame(
            {
                "card": ["B7", "A2", "B7", "B7", "A2", "B7"],
                "time": minutes(np.array([0, 10, 30, 60, 65, 150]) * hours),
                "amount": [40, 15, 25, 10, 60, 5],
            }
        )
        return payments

    def cases(rng, hours):
        for rows in SIZES:
            yield pd.DataFrame(
                {
                    "card": repeating(rng, ["A2", "B7", "C4", "D9"], rows, 12),
                    "time": minutes(rng.choice([10, 10, 20, 30], rows).cumsum() * hours),
                    "amount": rng.integers(1, 40, rows) * 5,
                }
            )

    def stress(rng, hours):
        times = minutes(np.cumsum([0, 60 * hours, 60 * hours - 1, 60 * hours + 1, 1, 1]))
        cards = ["A2"] * 5 + ["B7"]
        yield pd.DataFrame({"card": cards, "time": times, "amount": [90, 70, 45, 20, 5, 30]})

    def reference(payments, hours, statistic, edge):
        amounts = payments.set_index("time").groupby("card")["amount"]
        window = (
            amounts.rolling(f"{hours}h", closed="both") if edge else amounts.rolling(f"{hours}h")
        )
        recent = {"sum": window.sum(), "max": window.max(), "mean": window.mean()}[statistic]
        return payments.join(recent.rename("recent"), on=["card", "time"])

    def also_from_all_pairs(payments, hours, statistic, edge):
        pairs = payments.merge(payments, on="card")
        age, span = pairs["time_x"] - pairs["time_y"], pd.Timedelta(f"{hours}h")
        inside = (pairs["time_y"] <= pairs["time_x"]) & (age <= span if edge else age < span)
        recent = pairs[inside].groupby("time_x")["amount_y"].agg(statistic)
        return payments.assign(recent=payments["time"].map(recent))

    def mistake_assigns_in_the_order_of_groups(payments, hours, statistic, edge):
        amounts = payments.set_index("time").groupby("card")["amount"]
        window = amounts.rolling(f"{hours}h", closed="both" if edge else "right")
        return payments.assign(recent=window.agg(statistic).to_numpy())

    def mistake_mixes_the_cards(payments, hours, statistic, edge):
        window = payments.rolling(f"{hours}h", on="time", closed="both" if edge else "right")
        return payments.assign(recent=window["amount"].agg(statistic))


@task(category="windows", difficulty=3, ignore=ANY_ARRANGEMENT)
class ClicksIntoVisits:
    knobs = {
        "pause": [30, 10, 15, 20, 45],
        "strict": [True, False],
        "output": ["number", "count", "summary"],
    }
    names = {"clicks": ["df", "hits", "pageviews"]}

    def ask(pause, strict, output):
        gap = f"more than {pause} minutes" if strict else f"{pause} minutes or more"
        wanted = {
            "number": """Return `clicks` with a new column `visit` that numbers each user's visits
            1, 2, 3… in time order""",
            "count": """Return a DataFrame with one row per user and the columns `user` and
            `visits`, the number of visits""",
            "summary": """Return a DataFrame with one row per visit and the columns `user`, `start`
            and `end`, the times of its first and last click""",
        }[output]
        return [
            f"""I want to split the web log `clicks` into visits. A user's first click starts a
            visit, and so does any click that comes {gap} after the same user's previous one. The
            log isn't sorted. {wanted}.""",
            f"""In our analytics a visit is over once a `user` has gone {gap} without a click, and
            their next click begins a new one. The rows of `clicks` arrive in any order.
            {wanted}.""",
        ]

    def example(pause):
        clicks = pd.DataFrame(
            {
                "user": ["Mia", "Raj", "Mia", "Mia", "Raj", "Mia"],
                "time": minutes([5 + pause, 8, 0, 5, 9 + pause, 20 + 3 * pause]),
            }
        )
        return clicks

    def cases(rng, pause):
        for rows in SIZES:
            users = repeating(rng, PEOPLE, rows, 6)
            gaps = evenly(rng, [pause, 3, pause + 1, 7, 95, pause - 1, 1445], rows)
            times = minutes(pd.Series(gaps).groupby(users).cumsum().to_numpy())
            yield shuffled(rng, pd.DataFrame({"user": users, "time": times}))

    def reference(clicks, pause, strict, output):
        ordered = clicks.sort_values("time")
        gap = ordered.groupby("user")["time"].diff()
        if strict:
            starts = gap.isna() | (gap > pd.Timedelta(minutes=pause))
        else:
            starts = gap.isna() | (gap >= pd.Timedelta(minutes=pause))
        if output == "count":
            return starts.groupby(ordered["user"]).sum().reset_index(name="visits")
        if output == "number":
            return clicks.assign(visit=starts.groupby(ordered["user"]).cumsum())
        ordered["visit"] = starts.groupby(ordered["user"]).cumsum()
        visits = ordered.groupby(["user", "visit"])["time"].agg(start="min", end="max")
        return visits.reset_index().drop(columns="visit")

    def also_click_by_click(clicks, pause, strict, output):
        visits = {}
        for user, time in sorted(clicks.itertuples(index=False)):
            own = visits.setdefault(user, [])
            idle = (time - own[-1][-1]) / pd.Timedelta("1min") if own else np.inf
            if idle > pause if strict else idle >= pause:
                own.append([])
            own[-1].append(time)
        if output == "count":
            return pd.DataFrame([{"user": u, "visits": len(own)} for u, own in visits.items()])
        each = [(u, n, times) for u, own in visits.items() for n, times in enumerate(own, 1)]
        if output == "number":
            return pd.DataFrame(
                [{"user": u, "time": t, "visit": n} for u, n, ts in each for t in ts]
            )
        return pd.DataFrame([{"user": u, "start": min(ts), "end": max(ts)} for u, _, ts in each])

    def mistake_does_not_sort(clicks, pause, output):
        if output == "summary":
            return NotImplemented
        starts = ~(clicks.groupby("user")["time"].diff() <= pd.Timedelta(minutes=pause))
        if output == "count":
            return starts.groupby(clicks["user"]).sum().reset_index(name="visits")
        return clicks.assign(visit=starts.groupby(clicks["user"]).cumsum())

    def mistake_has_one_visit_for_each_user(clicks, output):
        if output != "summary":
            return NotImplemented
        return clicks.groupby("user")["time"].agg(start="min", end="max").reset_index()


@task(category="windows", difficulty=2, ignore=ANY_ARRANGEMENT)
class FormGoingIntoEachMatch:
    knobs = {
        "n": [3, 2, 4],
        "value": ["goals", "shots", "corners"],
        "statistic": ["mean", "sum", "max"],
        "partial": [True, False],
    }
    names = {"matches": ["df", "games"]}

    def ask(n, value, statistic, partial):
        what = {"mean": "average", "sum": "total", "max": "highest number of"}[statistic]
        early = (
            "use those that there are, and NaN for a team's first match"
            if partial
            else "the value is NaN"
        )
        return [
            f"""I'm building features for a prediction model, so a row must not see its own result.
            Add a column `form` to `matches` with the {what} `{value}` of the same `team` in its
            previous {n} matches. With fewer than {n} earlier matches, {early}. The rows are already
            in order of `round`.""",
            f"""`matches` has a row per team and match, oldest first. Return it with a new column
            `form`: the team's {what} `{value}` over the {n} matches it played before this one. If
            it hasn't played {n} yet, {early}.""",
        ]

    def example(value):
        matches = pd.DataFrame(
            {
                "round": [1, 1, 2, 2, 3, 4, 4, 5],
                "team": ["York", "Hull", "York", "Hull", "York", "Hull", "York", "York"],
                value: [2, 1, 0, 3, 4, 1, 5, 2],
            }
        )
        return matches

    def cases(rng, n, value):
        for played in [(n + 2, 3), (1, 2), (n, n + 1), (9, 7, 1), (12, 12, 10), (15, 14)]:
            teams = np.repeat(some_of(rng, TOWNS, len(played)), played)
            rounds = np.concatenate([np.arange(count) + 1 for count in played])
            scored = rng.integers(0, 8, len(teams))
            matches = pd.DataFrame({"round": rounds, "team": teams, value: scored})
            yield matches.sort_values(["round", "team"], ignore_index=True)

    def reference(matches, n, value, statistic, partial):
        earlier = matches.groupby("team")[value].shift().groupby(matches["team"])
        window = earlier.rolling(n, min_periods=1) if partial else earlier.rolling(n)
        form = {"mean": window.mean(), "sum": window.sum(), "max": window.max()}[statistic]
        return matches.assign(form=form.droplevel("team"))

    def also_match_by_match(matches, n, value, statistic, partial):
        seen, form = {}, []
        for team, scored in matches[["team", value]].to_numpy():
            past = seen.setdefault(team, [])
            known = past if partial else len(past) >= n
            summary = {"mean": np.mean, "sum": sum, "max": max}[statistic]
            form.append(summary(past[-n:]) if known else np.nan)
            past.append(scored)
        return matches.assign(form=form)

    def mistake_includes_the_match_itself(matches, n, value, statistic, partial):
        window = matches.groupby("team")[value].rolling(n, min_periods=1 if partial else n)
        return matches.assign(form=window.agg(statistic).droplevel("team"))

    def mistake_rolls_across_teams(matches, n, value, statistic, partial):
        window = matches.groupby("team")[value].shift().rolling(n, min_periods=1 if partial else n)
        return matches.assign(form=window.agg(statistic))
