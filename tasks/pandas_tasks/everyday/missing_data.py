"""Gaps that are to be filled, and codes that stand for gaps."""

import numpy as np
import pandas as pd

from arraygym.suites.authoring import task

from ..records import ANY_ARRANGEMENT, SIZES, days, serials, shuffled, some_of

PLACES = {
    "tank": ["T1", "T2", "T3", "T4"],
    "fund": ["bonds", "growth", "income", "property"],
    "patient": ["Ada", "Ben", "Chen", "Dana"],
}
MEASURED = {"tank": "level", "fund": "price", "patient": "weight"}


@task(category="missing-data", difficulty=2, ignore=ANY_ARRANGEMENT)
class LastKnownReadingStands:
    knobs = {
        "key": list(MEASURED),
        "value": list(MEASURED.values()),
        "limit": [2, None, 1, 3],
        "rest": ["stay", "drop", "next"],
    }
    names = {"readings": ["df", "daily"]}

    def allow(key, value, limit, rest):
        return MEASURED[key] == value and not (limit and rest == "next")

    def ask(key, value, limit, rest):
        most = {None: "", 1: ", but only on the first day of a gap"}.get(
            limit, f", but only on the first {limit} days of a gap"
        )
        others = {
            "stay": "Whatever can't be filled that way stays NaN",
            "drop": "Drop the rows that can't be filled that way",
            "next": f"""Days before a {key}'s first known {value} get that first one (or stay NaN if
            it has none at all)""",
        }[rest]
        return [
            f"""`readings` has a row for each `{key}` and `date`, not in order, and `{value}` is
            sometimes missing. Fill it with the same {key}'s last known {value} from an earlier
            day{most}. {others}. Return the whole table.""",
            f"""When no `{value}` was recorded for a {key}, we assume that it hasn't changed since
            that {key}'s previous recorded one{most}. {others}. Apply that to `readings` (one row
            per {key} per day, unsorted), keeping its three columns.""",
        ]

    def example(key, value):
        readings = pd.DataFrame(
            {
                key: np.array(PLACES[key])[[0, 1, 0, 0, 1, 1, 1, 0]],
                "date": days([1, 0, 0, 2, 2, 3, 1, 3]),
                value: [np.nan, np.nan, 62.5, np.nan, np.nan, 80.5, 81.0, np.nan],
            }
        )
        return readings

    def cases(rng, key, value):
        for count, length in [(2, 4), (2, 5), (3, 4), (3, 8), (4, 9), (2, 16)]:
            rows = count * length
            values = rng.integers(100, 180, rows) / 2
            readings = {
                key: np.repeat(some_of(rng, PLACES[key], count), length),
                "date": days(np.tile(np.arange(length), count)),
                value: np.where(rng.permutation(rows) < rows // 2, np.nan, values),
            }
            yield shuffled(rng, pd.DataFrame(readings))

    def stress(rng, key, value):
        values = np.full(24, np.nan)
        values[[2, 7, 8, 13, 15]] = some_of(rng, range(50, 90), 5)
        readings = {key: np.repeat(PLACES[key][:3], 8), "date": days(np.tile(range(8), 3))}
        yield shuffled(rng, pd.DataFrame({**readings, value: values}))

    def reference(readings, key, value, limit, rest):
        result = readings.sort_values("date")
        if limit:
            result[value] = result.groupby(key)[value].ffill(limit=limit)
        else:
            result[value] = result.groupby(key)[value].ffill()
        if rest == "next":
            result[value] = result.groupby(key)[value].bfill()
        return result.dropna(subset=value) if rest == "drop" else result

    def also_as_a_grid(readings, key, value, limit, rest):
        grid = readings.pivot(index="date", columns=key, values=value).ffill(limit=limit)
        long = (grid.bfill() if rest == "next" else grid).unstack().reset_index(name=value)
        return long.dropna() if rest == "drop" else long

    def mistake_fills_in_the_order_of_rows(readings, key, value, limit, rest):
        filled = readings.assign(**{value: readings.groupby(key)[value].ffill(limit=limit)})
        return filled.dropna() if rest == "drop" else filled

    def mistake_fills_across_groups(readings, key, limit, rest):
        filled = readings.sort_values([key, "date"]).ffill(limit=limit)
        return {"stay": filled, "drop": filled.dropna(), "next": filled.bfill()}[rest]


@task(category="missing-data", difficulty=2, ignore=["order"])
class QuestionnaireScoreWithRefusals:
    knobs = {
        "code": [-9, 99, 0, -1],
        "least": [3, 2, 4],
        "flipped": [None, "q2", "q3", "q5"],
        "too_few": ["gap", "drop"],
    }
    names = {"survey": ["df", "responses"]}

    def ask(code, least, flipped, too_few):
        turn = ""
        if flipped:
            turn = f" `{flipped}` is worded negatively, so reverse it first (1 is 5, 2 is 4, etc.)."
        few = "gets NaN" if too_few == "gap" else "is left out"
        return [
            f"""In `survey`, `q1` to `q5` are rated from 1 to 5. A blank was skipped, and {code}
            means "prefer not to say", which is no rating either. A person's score is the mean of
            the ratings they gave.{turn} Anyone with fewer than {least} ratings {few}. Give the
            scores as a Series indexed by `respondent`.""",
            f"""I need a Series from `respondent` to their average over the five 1-to-5 items in
            `survey`.{turn} The export writes {code} for a refusal and leaves other unanswered items
            empty, and neither should enter the average. It takes at least {least} real answers to
            get a score, and anyone else {few}.""",
        ]

    def example(code):
        survey = pd.DataFrame(
            {
                "respondent": [101, 102, 103, 104],
                "q1": [4, code, 2, 5],
                "q2": [5, 2, code, code],
                "q3": [4, np.nan, np.nan, 4],
                "q4": [3, 1, code, 5],
                "q5": [5, 3, np.nan, 2],
            }
        )
        return survey

    def cases(rng, code):
        for rows in (5, *SIZES[1:4], 18, 18):
            ratings = rng.integers(1, 6, (rows, 5)).astype(float)
            answered = rng.permutation(np.resize([4, 1, 3, 5, 2, 0], rows))
            lost = rng.random((rows, 5)).argsort(axis=1) >= answered[:, None]
            ratings[lost] = np.resize([code, np.nan], lost.sum())
            items = {f"q{number}": column for number, column in enumerate(ratings.T, 1)}
            yield pd.DataFrame({"respondent": serials(rng, rows), **items})

    def reference(survey, code, least, flipped, too_few):
        ratings = survey.set_index("respondent").replace(code, np.nan)
        if flipped:
            ratings[flipped] = 6 - ratings[flipped]
        if too_few == "drop":
            return ratings.dropna(thresh=least).mean(axis=1)
        return ratings.mean(axis=1).where(ratings.count(axis=1) >= least)

    def also_person_by_person(survey, code, least, flipped, too_few):
        scores = {}
        for row in survey.to_dict("records"):
            person = row.pop("respondent")
            given = {item: x for item, x in row.items() if pd.notna(x) and x not in [code]}
            if flipped:
                given = {item: 6 - x if item in [flipped] else x for item, x in given.items()}
            scores[person] = np.mean([*given.values()]) if len(given) >= least else np.nan
        return pd.Series(scores).dropna() if too_few == "drop" else pd.Series(scores)

    def mistake_counts_a_refusal_as_an_answer(survey, code, least, flipped, too_few):
        answers = survey.set_index("respondent")
        ratings = answers.replace(code, np.nan)
        if flipped:
            ratings[flipped] = 6 - ratings[flipped]
        scores = ratings.mean(axis=1).where(answers.count(axis=1) >= least)
        return scores.dropna() if too_few == "drop" else scores
