"""Everyday questions that training never draws, on the values in a column."""

from pathlib import Path

import numpy as np
import pandas as pd

from arraygym.suites.authoring import task

from ..records import (
    ANY_ARRANGEMENT,
    PEOPLE,
    PRODUCTS,
    SIZES,
    TOWNS,
    days,
    evenly,
    minutes,
    serials,
    some_of,
    with_gaps,
)

BROWSERS = ["Brave", "Chrome", "Edge", "Firefox", "Opera", "Safari", "Vivaldi"]
MESSAGES = [
    "Started",
    "Disk 91% full",
    "Retry 2: no ERROR so far",
    "Timeout after 30 s",
    "Job done",
]


@task(category="dates", difficulty=2, ignore=ANY_ARRANGEMENT, validation=True)
class WorkingDaysToResolve:
    knobs = {"both_ends": [True, False]}
    names = {"requests": ["df", "cases_log"], "holidays": ["closures", "days_off"]}

    def ask(both_ends):
        ends = (
            "counting both of those days"
            if both_ends
            else "counting the day it was answered, but not the day it was received"
        )
        return [
            f"""Add a column `working_days` to `requests`: the working days from `received` to
            `answered`, {ends}. Saturdays, Sundays and the dates in `holidays` never count, even at
            either end.""",
            f"""Our service level is measured in working days, which are Monday to Friday except for
            the `date`s in `holidays`. Return `requests` with `working_days`, how many of those each
            one took from `received` to `answered`, {ends} (if they are working days).""",
        ]

    def example():
        requests = pd.DataFrame(
            {"ref": [1, 2, 3], "received": days([0, 2, 4]), "answered": days([3, 7, 4])}
        )
        holidays = pd.DataFrame({"date": days([5, 9])})
        return requests, holidays

    def cases(rng):
        for rows in (4, *SIZES[1:4], 30, 30):
            received = np.sort(rng.integers(0, 21, rows))
            answered = received + evenly(rng, [4, 0, 9, 1, 2, 16], rows)
            requests = {
                "ref": serials(rng, rows),
                "received": days(received),
                "answered": days(answered),
            }
            yield pd.DataFrame(requests), pd.DataFrame({"date": days(np.sort(some_of(rng, 24, 3)))})

    def reference(requests, holidays, both_ends):
        first = requests["received"].to_numpy("datetime64[D]")
        last = requests["answered"].to_numpy("datetime64[D]")
        closed = holidays["date"].to_numpy("datetime64[D]")
        count = np.busday_count(first if both_ends else first + 1, last + 1, holidays=closed)
        return requests.assign(working_days=count)

    def also_from_a_calendar(requests, holidays, both_ends):
        calendar = pd.bdate_range(min(requests["received"]), max(requests["answered"]))
        calendar = calendar.difference(holidays["date"])
        before = calendar.searchsorted(requests["received"], "left" if both_ends else "right")
        count = calendar.searchsorted(requests["answered"], "right") - before
        return requests.assign(working_days=count)

    def mistake_leaves_out_the_last_day(requests, holidays):
        first, last = (requests[c].to_numpy("datetime64[D]") for c in ("received", "answered"))
        closed = holidays["date"].to_numpy("datetime64[D]")
        return requests.assign(working_days=np.busday_count(first, last, holidays=closed))


@task(category="categories", difficulty=2, ignore=ANY_ARRANGEMENT, validation=True)
class RareBrowsersBecomeOther:
    knobs = {"least": [2, 3, 4], "label": ["Other", "Rare"]}
    names = {"visits": ["df", "traffic"]}

    def ask(least, label):
        return [
            f"""`browser` in `visits` is a categorical with a long tail. Replace every browser that
            has fewer than {least} rows with "{label}", and leave missing values missing. Return the
            whole table. The column may end up as text or as a category.""",
            f"""My chart has too many slices. In `visits`, browsers seen at least {least} times
            should keep their name, and the rest become "{label}". A missing `browser` isn't a
            browser, and stays missing. Give me back the table (I don't mind whether the column
            stays categorical).""",
        ]

    def example():
        browsers = ["Chrome", "Edge", "Chrome", None, "Safari", "Chrome", "Safari", "Opera"]
        visits = pd.DataFrame({"visit": range(1, 9), "browser": pd.Categorical(browsers)})
        return visits

    def cases(rng, least):
        for counts in [
            (least, 1, 1),
            (1, 1),
            (least + 1, least - 1),
            (1, 2, 3, 4, 5),
            (9, 4, 3, 2),
        ]:
            seen = np.repeat(some_of(rng, BROWSERS, len(counts)), counts).tolist()
            browsers = pd.Categorical(rng.permutation(seen + [None] * (len(seen) // 3 + 1)))
            yield pd.DataFrame({"visit": serials(rng, len(browsers)), "browser": browsers})

    def reference(visits, least, label):
        counts = visits["browser"].value_counts()
        rare = visits["browser"].isin(counts.index[counts < least])
        return visits.assign(browser=visits["browser"].cat.add_categories(label).mask(rare, label))

    def also_by_a_dictionary(visits, least, label):
        seen = visits["browser"].tolist()
        names = {
            b: b if seen.count(b) >= least else label for b in visits["browser"].cat.categories
        }
        return visits.assign(browser=[names.get(browser) for browser in seen])

    def mistake_relabels_the_gaps_too(visits, least, label):
        counts = visits["browser"].value_counts()
        common = visits["browser"].isin(counts.index[counts >= least])
        return visits.assign(browser=visits["browser"].astype(object).where(common, label))


@task(category="missing-data", difficulty=2, ignore=ANY_ARRANGEMENT, validation=True)
class DropoutsBetweenUnevenReadings:
    knobs = {"value": ["temperature", "pressure", "depth"], "ends": ["stay", "nearest"]}
    names = {"readings": ["df", "logger"]}

    def ask(value, ends):
        edges = "stay NaN" if ends == "stay" else "take the nearest known value"
        return [
            f"""My logger writes at uneven intervals, and sometimes loses the `{value}`. Fill the
            gaps in `readings` along a straight line between the known values on either side, in
            proportion to `time`. Gaps before the first or after the last known value {edges}. The
            rows are in time order, and I want the same two columns back.""",
            f"""Estimate each missing `{value}` in `readings` linearly from its known neighbours,
            taking into account how far apart they are in `time` (which is sorted, but not evenly
            spaced). At the very start and end, where there is only one neighbour, gaps {edges}.
            Return the table with `time` still a column.""",
        ]

    def example(value):
        readings = pd.DataFrame(
            {"time": minutes([0, 5, 15, 45, 50, 70]), value: [np.nan, 10, np.nan, 18, 17, np.nan]}
        )
        return readings

    def cases(rng, value):
        for rows in (6, 5, 9, 12, 20, 24):
            values = some_of(rng, range(10, 90), rows) / 2
            values[2 : rows - 2][rng.permutation(rows - 4) <= rows // 5] = np.nan
            values[[0, -1] if rows % 2 == 0 else []] = np.nan
            times = minutes(some_of(rng, range(1, 40), rows).cumsum())
            yield pd.DataFrame({"time": times, value: values})

    def reference(readings, ends):
        timed = readings.set_index("time")
        if ends == "stay":
            return timed.interpolate(method="time", limit_area="inside").reset_index()
        return timed.interpolate(method="time", limit_direction="both").reset_index()

    def also_with_numpy(readings, value, ends):
        at = readings["time"].map(pd.Timestamp.timestamp)
        known = readings[value].notna()
        beyond = np.nan if ends == "stay" else None
        filled = np.interp(at, at[known], readings[value][known], left=beyond, right=beyond)
        return readings.assign(**{value: filled})

    def mistake_takes_the_rows_as_evenly_spaced(readings, value, ends):
        area = "inside" if ends == "stay" else None
        filled = readings[value].interpolate(limit_area=area, limit_direction="both")
        return readings.assign(**{value: filled})


@task(category="text", difficulty=2, ignore=ANY_ARRANGEMENT, validation=True)
class PhoneNumbersInOneFormat:
    knobs = {"style": ["dashes", "international"]}
    names = {"customers": ["df", "leads"]}

    def ask(style):
        like = "202-555-0143" if style == "dashes" else "+12025550143"
        return [
            f"""The `phone` numbers in `customers` were typed in every possible way. A valid one has
            10 digits, or 11 of which the first is the country code 1, whatever else is around them.
            Rewrite those like "{like}", and make all the others missing. Return the table.""",
            f"""Our dialler only accepts numbers in the form "{like}". Convert `phone` in
            `customers`, ignoring everything but the digits. There must be exactly ten, after
            dropping the leading 1 from an eleven-digit number. Anything else, blanks included,
            becomes a missing value. Keep all rows and columns.""",
        ]

    def example():
        phones = ["(202) 555-0143", "+1 312.555.0188", "555-0110", None, "44 207 555 016"]
        customers = pd.DataFrame({"name": ["Ada", "Ben", "Chen", "Dana", "Emma"], "phone": phones})
        return customers

    def cases(rng):
        forms = ["({}) 555-{}", "+1 {}.555.{}", "{}-{}", "7 {} 555 {}", "{}555{}", "1-{}-555-{}"]
        forms += ["+44 {} 555 {}", "{} 55 {}", "1 {} 555 {}3", "1 {} 5 {}"]
        for rows in (5, 3, 7, 12, 20, 24):
            phones = [
                form.format(rng.integers(201, 990), f"0{rng.integers(100, 200)}")
                for form in evenly(rng, forms, rows)
            ]
            phones = with_gaps(rng, phones, 0.1)
            yield pd.DataFrame({"name": some_of(rng, PEOPLE, rows), "phone": phones})

    def reference(customers, style):
        digits = customers["phone"].str.replace(r"\D", "", regex=True)
        if style == "dashes":
            parts = digits.str.extract(r"^1?(\d{3})(\d{3})(\d{4})$")
            return customers.assign(phone=parts[0] + "-" + parts[1] + "-" + parts[2])
        return customers.assign(phone="+1" + digits.str.extract(r"^1?(\d{10})$")[0])

    def also_number_by_number(customers, style):
        phones = []
        for typed in customers["phone"]:
            own = "".join(filter(str.isdigit, str(typed))).removeprefix("1")
            tidy = f"{own[:3]}-{own[3:6]}-{own[6:]}" if style == "dashes" else f"+1{own}"
            phones.append(tidy if len(own) == 10 else None)
        return customers.assign(phone=phones)

    def mistake_takes_the_last_ten_digits(customers, style):
        own = customers["phone"].str.replace(r"\D", "", regex=True).str.extract(r"(\d{10})$")[0]
        dashed = own.str[:3] + "-" + own.str[3:6] + "-" + own.str[6:]
        return customers.assign(phone=dashed if style == "dashes" else "+1" + own)


@task(category="multiindex", difficulty=2, ignore=["order"], validation=True)
class PricesRebasedToOneYear:
    knobs = {"base": [2021, 2020, 2022], "level": ["city", "product"]}
    names = {"prices": ["s", "averages"]}

    def ask(base, level):
        return [
            f"""`prices` is a Series indexed by `{level}` and `year`. Turn it into a price index, so
            that every {level} is 100 in {base} and its other years are relative to that. A {level}
            with no entry for {base} gets NaN throughout. Keep the same index, and don't round.""",
            f"""To compare trends, I want each value of `prices` as a percentage of the same
            {level}'s value in {base}, unrounded, in a Series with the same (`{level}`, `year`)
            labels. Not every {level} has {base}, and those should be all NaN.""",
        ]

    def example(level):
        names = np.array(TOWNS if level == "city" else PRODUCTS)[[0, 0, 0, 1, 1, 2]]
        years = [2020, 2021, 2022, 2021, 2022, 2023]
        index = pd.MultiIndex.from_arrays([names, years], names=[level, "year"])
        prices = pd.Series([180, 200, 230, 50, 45, 90], index=index)
        return prices

    def cases(rng, base, level):
        for count, span in [(3, 3), (2, 3), (3, 4), (4, 4), (6, 5), (8, 4)]:
            names = some_of(rng, TOWNS if level == "city" else PRODUCTS, count)
            years = range(base - 1, base - 1 + span)
            full = pd.MultiIndex.from_product([names, years], names=[level, "year"])
            index = full.drop([(names[0], base), (names[-1], base - 1)]).sort_values()
            yield pd.Series(rng.integers(8, 60, len(index)) * 5, index=index)

    def reference(prices, base, level):
        return prices.div(prices.xs(base, level="year"), level=level) * 100

    def also_entry_by_entry(prices, base):
        known = prices.to_dict()
        bases = [known.get((name, base), np.nan) for name, _ in known]
        return 100 * prices / bases

    def mistake_starts_from_the_first_year(prices, level):
        return prices / prices.groupby(level=level).transform("first") * 100


@task(category="files", difficulty=3, ignore=["index", "column_order"], validation=True)
class ServerLogIntoATable:
    knobs = {"without": [None, "INFO"]}

    def ask(without):
        skipped = f" Leave out the {without} entries." if without else ""
        return [
            f"""Parse the log at `path` into a DataFrame with the columns `time` (datetimes),
            `level` (without the brackets) and `message`, in the file's order. Indented lines belong
            to stack traces, and should be skipped.{skipped}""",
            f"""Each entry in the file at `path` is a date and time, a level in square brackets, and
            a message, which is the rest of the line. I want them in order as a table of `time` (a
            real datetime), `level` (just the word) and `message`. Ignore the indented lines of
            tracebacks.{skipped}""",
        ]

    def example():
        path = "server.log"
        lines = [
            "2024-03-01 08:00:05 [INFO] Started",
            "2024-03-01 08:02:41 [ERROR] Job [17] failed: no such file",
            "    at load (jobs.py:12)",
            "2024-03-01 08:03:00 [WARNING] Disk 91% full",
        ]
        Path(path).write_text("\n".join(lines))
        return path

    def cases(rng):
        for rows in (3, 2, 4, 7, 10, 14):
            lines = []
            times = minutes(rng.integers(1, 900, rows).cumsum()) + pd.Timedelta(seconds=7)
            for time, level in zip(
                times, evenly(rng, ["ERROR", "INFO", "WARNING"], rows), strict=True
            ):
                if level == "ERROR":
                    lines.append(f"{time} [ERROR] Job [{rng.integers(99)}] failed: no such file")
                    lines += ["    at load (jobs.py:12)", "    at main"][: rng.integers(1, 3)]
                else:
                    lines.append(f"{time} [{level}] {rng.choice(MESSAGES)}")
            Path("server.log").write_text("\n".join(lines))
            yield "server.log"

    def reference(path, without):
        lines = pd.Series(Path(path).read_text().splitlines())
        entries = lines.str.extract(r"^(?P<time>\S+ \S+) \[(?P<level>\w+)\] (?P<message>.*)")
        result = entries.dropna().assign(time=lambda rows: pd.to_datetime(rows["time"]))
        return result[result["level"] != without] if without else result

    def also_line_by_line(path, without):
        rows = []
        for line in Path(path).read_text().splitlines():
            time, _, rest = line.partition(" [")
            level, _, message = rest.partition("] ")
            if level not in ["", without] if without else level:
                rows.append({"time": pd.Timestamp(time), "level": level, "message": message})
        return pd.DataFrame(rows)

    def mistake_reads_up_to_the_last_bracket(path, without):
        lines = pd.Series(Path(path).read_text().splitlines())
        rows = lines.str.extract(r"^(?P<time>\S+ \S+) \[(?P<level>.+)\] (?P<message>.*)").dropna()
        return rows.assign(time=pd.to_datetime(rows["time"]))[rows["level"] != without]
