"""Values for the columns of the settings.

A fraction is a multiple of a quarter, which a float holds exactly. So a sum does not depend on
the order of its terms, and what is a tie for one right answer is a tie for all.
"""

DAYS = [
    f"2024-{day}" for day in "01-08 01-22 02-05 02-06 02-19 02-29 03-02 03-11 03-24 04-03".split()
]
TIMES = [f"{day} {time}" for day in DAYS[2:8] for time in ("07:30", "13:15", "21:45")]
SINCE = ["2019-05-02", "2020-11-16", "2021-03-08", "2022-06-27", "2022-10-03"]
"""When a row of a lookup table was entered, which is before any event."""
FROM_THE_START = ["2020-01-01"]
VERSIONS = [1, 2, 3, 4]
BOOLEAN = [True, False]


def ids(first, count=30):
    return list(range(first, first + count))


def serial(first):
    return ids(first, 99)


def codes(prefix):
    return [f"{prefix}{number}" for number in ids(11)]


def words(text):
    return text.split(", ")


def after(column, minutes):
    """Times that come so much later than those of `column`."""
    return [(column, each) for each in minutes]


def days_after(column, days):
    return after(column, [each * 24 * 60 for each in days])
