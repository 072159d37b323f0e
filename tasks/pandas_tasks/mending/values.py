"""A colleague's code that misreads its values: numbers, dates, patterns and clocks."""

import numpy as np
import pandas as pd

from arraygym.suites.authoring import task

from ..records import (
    ANY_ARRANGEMENT,
    SIZES,
    days,
    evenly,
    minutes,
    repeating,
    serials,
    shuffled,
    some_of,
)

CAMPAIGNS = ["autumn", "gala", "marathon", "radio", "spring"]
LOOKALIKES = {
    "2.0": ["Error 210 on login", "Order 2104 is stuck"],
    "(beta)": ["Join the beta list", "Alphabetagram font"],
    "$5": ["Refund of 5 euros", "Charged $8 twice"],
    "A+": ["About my account", "Grade A report"],
    "[EU]": ["Export fails", "EU invoice missing"],
    "why?": ["What is this fee", "Not sure why it broke"],
}


@task(category="mending", difficulty=2, ignore=["order"])
class DonationFiguresLookWrong:
    knobs = {
        "fault": ["coerced", "text", "cast"],
        "statistic": ["sum", "max", "min", "mean"],
        "thousands": [",", " ", "'"],
    }
    names = {"gifts": ["df", "donations"]}

    def allow(fault, statistic):
        return (fault, statistic) not in [("text", "mean"), ("coerced", "min")]

    def ask(statistic):
        what = {"sum": "total", "max": "largest", "min": "smallest", "mean": "mean"}[statistic]
        return [
            f"""`gifts` is an export from our payment provider. I need the {what} `amount` of each
            `campaign`, as a Series of numbers indexed by campaign. Gifts marked "pending" don't
            count (every campaign has others). What has to change in this code?""",
            f"""Our treasurer needs a numeric Series with the {what} gift `amount` per `campaign` in
            `gifts`, leaving out those that are still "pending". No campaign has only pending ones.
            Our script doesn't do the job, so please repair it.""",
        ]

    def example(thousands):
        gifts = pd.DataFrame(
            {
                "campaign": ["gala", "radio", "gala", "radio", "gala", "radio"],
                "amount": ["950.00", "25.50", f"1{thousands}200.00", "pending", "80.00", "100.00"],
            }
        )
        return gifts

    def cases(rng, thousands):
        for rows in (6, 4, *SIZES[2:]):
            campaigns = repeating(rng, CAMPAIGNS, rows - 3, 6)
            amounts = rng.integers(10, 200, rows - 3) / 2 * rng.choice([1, 10, 100], rows - 3)
            # As text, the larger of these two comes first.
            amounts = [*amounts, rng.integers(1001, 1100) * 10, rng.integers(4, 10) / 2]
            typed = [f"{amount:,.2f}".replace(",", thousands) for amount in amounts]
            gifts = {
                "campaign": [*campaigns, campaigns[0], campaigns[0], campaigns[-1]],
                "amount": [*typed, "pending"],
            }
            yield shuffled(rng, pd.DataFrame(gifts))

    def stress(rng, thousands):
        typed = [f"{rng.integers(1, 9)}{thousands}250{thousands}000.75", "0.50", "pending", "12.00"]
        yield pd.DataFrame({"campaign": ["legacy", "radio", "radio", "gala"], "amount": typed})

    def draft(gifts, fault, statistic):
        paid = gifts[gifts["amount"] != "pending"]
        amounts = {
            "coerced": pd.to_numeric(paid["amount"], errors="coerce"),
            "text": paid["amount"].str.strip(),
            "cast": paid["amount"].astype(float),
        }[fault]
        groups = amounts.groupby(paid["campaign"])
        return {
            "sum": groups.sum(),
            "max": groups.max(),
            "min": groups.min(),
            "mean": groups.mean(),
        }[statistic]

    def reference(gifts, statistic, thousands):
        paid = gifts[gifts["amount"] != "pending"]
        amounts = paid["amount"].str.replace(thousands, "").astype(float)
        groups = amounts.groupby(paid["campaign"])
        return {
            "sum": groups.sum(),
            "max": groups.max(),
            "min": groups.min(),
            "mean": groups.mean(),
        }[statistic]

    def also_by_keeping_the_digits(gifts, statistic):
        amounts = pd.to_numeric(gifts["amount"].str.replace(r"[^\d.]", "", regex=True))
        return gifts.assign(amount=amounts).groupby("campaign")["amount"].agg(statistic)

    def mistake_turns_large_gifts_into_gaps(gifts, statistic):
        amounts = pd.to_numeric(gifts["amount"], errors="coerce")
        return amounts.groupby(gifts["campaign"]).agg(statistic)


@task(category="mending", difficulty=2, ignore=["order"])
class ExpensesInTheWrongMonths:
    knobs = {
        "fault": ["guessed", "mixed", "coerced"],
        "separator": ["/", ".", "-"],
        "statistic": ["sum", "size", "max"],
    }
    names = {"expenses": ["df", "claims"]}

    def ask(separator, statistic):
        what = {
            "sum": "the total `amount`",
            "size": "the number of claims",
            "max": "the largest `amount`",
        }[statistic]
        christmas = separator.join(["25", "12", "2024"])
        return [
            f"""`expenses` comes from our European office, where Christmas Day is {christmas}. I
            want {what} for each month that has claims, as a Series indexed by text like "2024-12".
            This doesn't give me that. Please fix it.""",
            f"""The script below should return {what} in `expenses` per calendar month, in a Series
            with "YYYY-MM" strings as its index and no empty months. Every `date` was typed in the
            same way as {christmas}. Can you get it right?""",
        ]

    def example(separator):
        typed = pd.Series(["03/04/2024", "11/04/2024", "25/04/2024", "02/05/2024", "05/05/2024"])
        expenses = pd.DataFrame(
            {"date": typed.str.replace("/", separator), "amount": [40, 15, 120, 60, 25]}
        )
        return expenses

    def cases(rng, separator):
        for rows in (6, *SIZES[1:]):
            # The first date could be read either way, and the second could not.
            start = f"2024-{rng.integers(7, 13):02}-{rng.integers(1, 7):02}"
            later = np.sort(rng.integers(20, 40 + 3 * rows, rows - 2))
            dates = days([0, 15, *later], start).strftime(f"%d{separator}%m{separator}%Y")
            yield pd.DataFrame({"date": dates, "amount": rng.integers(2, 40, rows) * 5})

    def stress(rng, separator):
        # Nothing in these dates shows which part is the day.
        dates = days([0, 3, 31, 365], "2024-03-05").strftime(f"%d{separator}%m{separator}%Y")
        yield pd.DataFrame({"date": dates, "amount": rng.integers(2, 40, 4) * 5})

    def draft(expenses, fault, statistic):
        dates = {
            "guessed": pd.to_datetime(expenses["date"]),
            "mixed": pd.to_datetime(expenses["date"], format="mixed"),
            "coerced": pd.to_datetime(expenses["date"], errors="coerce"),
        }[fault]
        months = expenses.groupby(dates.dt.strftime("%Y-%m"))["amount"]
        return {"sum": months.sum(), "size": months.size(), "max": months.max()}[statistic]

    def reference(expenses, separator, statistic):
        dates = pd.to_datetime(expenses["date"], format=f"%d{separator}%m{separator}%Y")
        months = expenses.groupby(dates.dt.strftime("%Y-%m"))["amount"]
        return {"sum": months.sum(), "size": months.size(), "max": months.max()}[statistic]

    def also_by_cutting_the_text(expenses, statistic):
        month = expenses["date"].str[6:] + "-" + expenses["date"].str[3:5]
        return expenses.groupby(month)["amount"].agg(statistic)

    def mistake_guesses_date_by_date(expenses, statistic):
        dates = pd.to_datetime(expenses["date"], format="mixed")
        return expenses.groupby(dates.dt.strftime("%Y-%m"))["amount"].agg(statistic)


@task(category="mending", difficulty=2, ignore=ANY_ARRANGEMENT)
class SubjectSearchFindsTheWrongTickets:
    knobs = {"term": list(LOOKALIKES), "keep": [True, False], "any_case": [False, True]}
    names = {"tickets": ["df", "inbox"]}

    def allow(term, any_case):
        return not any_case or term.lower() != term.upper()

    def ask(term, keep, any_case):
        case = ""
        if term.lower() != term.upper():
            case = ", in any mix of capitals" if any_case else ", with the same capitals"
        has = "has" if keep else "does not have"
        blank = "are left out" if keep else "stay in"
        return [
            f"""I want the rows of `tickets` whose `subject` {has} "{term}" in it{case}. Tickets
            with no subject {blank}. The rows that I get are not the ones I expect. What's the
            fix?""",
            f"""This filter should return every row of `tickets` where `subject` {has} the text
            "{term}" anywhere{case}. Rows without a subject {blank}. As it stands, it picks the
            wrong tickets. Please mend it.""",
        ]

    def example(term):
        subjects = [f"Question on {term}", *LOOKALIKES[term], None, f"{term} again"]
        tickets = pd.DataFrame({"ticket": [41, 42, 43, 44, 45], "subject": subjects})
        return tickets

    def cases(rng, term):
        pool = [f"Re: {term} and more", *LOOKALIKES[term], f"Help, {term.swapcase()}", "Slow page"]
        for rows in (5, 3, 7, 10, 14, 20):
            subjects = list(np.resize([*pool, f"{term} again", f"Question on {term}"], rows))
            subjects = list(rng.permutation([*subjects, None]))
            yield pd.DataFrame({"ticket": serials(rng, rows + 1), "subject": subjects})

    def draft(tickets, term, keep, any_case):
        if any_case:
            found = tickets["subject"].str.contains(term, case=False, na=False)
        else:
            found = tickets["subject"].str.contains(term, na=False)
        return tickets[found if keep else ~found]

    def reference(tickets, term, keep, any_case):
        if any_case:
            found = tickets["subject"].str.contains(term, case=False, regex=False, na=False)
        else:
            found = tickets["subject"].str.contains(term, regex=False, na=False)
        return tickets[found if keep else ~found]

    def also_in_plain_python(tickets, term, keep, any_case):
        subjects = tickets["subject"].fillna("")
        if any_case:
            subjects = subjects.str.lower()
        found = np.array([(term.lower() if any_case else term) in text for text in subjects])
        return tickets[found if keep else ~found]

    def mistake_looks_only_at_the_start(tickets, term, keep):
        found = tickets["subject"].str.startswith(term, na=False)
        return tickets[found if keep else ~found]


@task(category="mending", difficulty=3, ignore=ANY_ARRANGEMENT)
class DeadlinesOnAnotherClock:
    knobs = {
        "fault": ["compared", "stripped", "relabelled"],
        "zone": ["Europe/Berlin", "America/Chicago", "Asia/Tokyo", "Australia/Sydney"],
        "wanted": ["late rows", "hours_late", "on_time"],
    }
    names = {"essays": ["df", "uploads"]}

    def ask(zone, wanted):
        what = {
            "late rows": "the unchanged rows of `essays` that were submitted after the deadline",
            "hours_late": """`essays` with one more column `hours_late`, the hours from the deadline
            to the submission (a float, negative if early), and the other columns as they are""",
            "on_time": """`essays` with one more column `on_time`, a boolean that is true for work
            submitted before the deadline or exactly on it, and the other columns as they are""",
        }[wanted]
        return [
            f"""Our server stamps `submitted`, and tutors enter each `deadline` as they see it on
            the campus clock ({zone}). I need {what}. Can you fix the script?""",
            f"""The college is in the {zone} zone, and each `deadline` is in its local time. This
            code is supposed to give {what}. It doesn't, and students' marks depend on it. Please
            correct it.""",
        ]

    def example(zone):
        due = minutes([0, 0, 0, 0], "2024-01-15 17:00")
        sent = minutes([-30, 45, 0, 720], "2024-01-15 17:00").tz_localize(zone).tz_convert("UTC")
        essays = pd.DataFrame({"essay": [1, 2, 3, 4], "deadline": due, "submitted": sent})
        return essays

    def cases(rng, zone):
        for rows in (5, *SIZES[1:4], 20, 20):
            due = minutes(np.sort(some_of(rng, 360, rows)) * 1440, "2024-01-01 17:00")
            late = pd.to_timedelta(evenly(rng, [15, -30, 0, 1500, -900, 1, -1], rows), unit="min")
            sent = (due.tz_localize(zone).tz_convert("UTC") + late).as_unit("us")
            yield pd.DataFrame({"essay": serials(rng, rows), "deadline": due, "submitted": sent})

    def draft(essays, fault, wanted):
        sent = (
            essays["submitted"].dt.tz_localize(None) if fault == "stripped" else essays["submitted"]
        )
        due = (
            essays["deadline"].dt.tz_localize("UTC")
            if fault == "relabelled"
            else essays["deadline"]
        )
        return {
            "late rows": essays[sent > due],
            "hours_late": essays.assign(hours_late=(sent - due) / pd.Timedelta(hours=1)),
            "on_time": essays.assign(on_time=sent <= due),
        }[wanted]

    def reference(essays, zone, wanted):
        sent = essays["submitted"]
        due = essays["deadline"].dt.tz_localize(zone)
        return {
            "late rows": essays[sent > due],
            "hours_late": essays.assign(hours_late=(sent - due) / pd.Timedelta(hours=1)),
            "on_time": essays.assign(on_time=sent <= due),
        }[wanted]

    def also_by_seconds_since_1970(essays, zone, wanted):
        due = essays["deadline"].map(lambda time: time.tz_localize(zone).timestamp())
        seconds = essays["submitted"].map(pd.Timestamp.timestamp) - due
        return {
            "late rows": essays[seconds.gt(0)],
            "hours_late": essays.assign(hours_late=seconds / 3600),
            "on_time": essays.assign(on_time=seconds.le(0)),
        }[wanted]

    def mistake_drops_the_zone(essays, wanted):
        sent, due = essays["submitted"].dt.tz_localize(None), essays["deadline"]
        return {
            "late rows": essays[sent > due],
            "hours_late": essays.assign(hours_late=(sent - due) / pd.Timedelta(hours=1)),
            "on_time": essays.assign(on_time=sent <= due),
        }[wanted]
