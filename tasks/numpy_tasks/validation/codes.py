"""Validation families on numbers that encode something: digits, dates, dials and brackets."""

import numpy as np

from arraygym.suites.authoring import task

from ..awkward_values import every_row


@task(category="reductions", difficulty=1, whole_arrays=True, validation=True)
class CheckDigitOfCodes:
    knobs = {
        "factor": [3, 7, 2],
        "from_right": [True, False],
        "modulus": [10, 9, 11],
        "complement": [True, False],
    }
    names = {"digits": ["barcodes", "serials", "codes"]}

    def ask(factor, from_right, modulus, complement):
        end, way = ("last", "leftwards") if from_right else ("first", "rightwards")
        check = (
            f"the smallest number from 0 up that makes this sum a multiple of {modulus} when added"
            if complement
            else f"the remainder of this sum on division by {modulus}"
        )
        return [
            f"""Each row of `digits` holds the decimal digits of one article number. Starting at the
            {end} digit and going {way}, the digits are multiplied by {factor}, 1, {factor}, 1 and
            so on, and the products are added up. The check value is {check}. How do I get the check
            value of every row?""",
            f"""I print tickets whose numbers are the rows of `digits`, one digit (0 to 9) per
            column; the number of columns varies between print runs. To guard against typing errors
            I sum a ticket's digits, counting its {end} digit and every second one from there
            {factor} times, and the others once. For each ticket I need {check}.""",
        ]

    def example():
        digits = np.array([[4, 0, 1, 7], [9, 3, 2, 5], [1, 1, 2, 2]])
        return digits

    def cases(rng):
        for shape in [(3, 4), (40, 7), (6, 6), (1, 12), (12, 1), (9, 25)]:
            yield rng.integers(0, 10, shape)

    def stress(rng):
        yield every_row(range(10), 2)
        yield np.array([[0] * 5, [9] * 5])
        yield rng.integers(7, 10, (3, 60))

    def reference(digits, factor, from_right, modulus, complement):
        ordered = digits[:, ::-1] if from_right else digits
        total = factor * ordered[:, ::2].sum(axis=1) + ordered[:, 1::2].sum(axis=1)
        return -total % modulus if complement else total % modulus

    def also_with_a_weight_vector(digits, factor, from_right, modulus, complement):
        weights = np.resize([factor, 1], digits.shape[1])
        rest = digits @ (np.flip(weights) if from_right else weights) % modulus
        return np.where(rest, modulus - rest, 0) if complement else rest

    def mistake_starts_at_the_other_end(digits, factor, from_right, modulus, complement):
        weights = np.resize([factor, 1], digits.shape[1])
        total = digits @ (weights if from_right else weights[::-1])
        return -total % modulus if complement else total % modulus

    def mistake_gives_the_modulus_for_zero(digits, factor, from_right, modulus, complement):
        if not complement:
            return NotImplemented
        weights = np.resize([factor, 1], digits.shape[1])
        return modulus - digits @ (weights[::-1] if from_right else weights) % modulus


def packed_dates(days, layout):
    dates = np.array(days, "datetime64[D]").tolist()
    pattern = {"YYYYMMDD": "%Y%m%d", "DDMMYYYY": "%d%m%Y", "MMDDYYYY": "%m%d%Y"}[layout]
    return np.array([int(date.strftime(pattern)) for date in dates])


@task(category="dates", difficulty=1, whole_arrays=True, validation=True)
class DatesPackedInIntegers:
    knobs = {
        "layout": ["YYYYMMDD", "DDMMYYYY", "MMDDYYYY"],
        "wanted": ["dates", "since", "of_year"],
    }
    names = {"packed": ["raw", "numbers", "column"]}
    names_type = {"as integers": "integer"}

    def ask(layout, wanted):
        note = "" if layout[0] == "Y" else " (being integers, they lose a leading zero)"
        goal = {
            "dates": "the dates as a datetime64[D] array",
            "since": "the days from 1 January 2000 to each date (negative before it), as integers",
            "of_year": "each date's day of the year (1 January is day 1), as integers",
        }[wanted]
        return [
            f"""An old database exports valid dates as whole numbers of the form {layout}{note}. I
            have them in the 1-D array `packed`. How do I get {goal}?""",
            f"""The decimal digits of each entry of the 1-D integer array `packed` spell a real
            calendar date as {layout}{note}. I need {goal}.""",
        ]

    def example(layout):
        packed = np.array(
            {
                "YYYYMMDD": [20240301, 19991231, 20230704],
                "DDMMYYYY": [1032024, 31121999, 4072023],
                "MMDDYYYY": [3012024, 12311999, 7042023],
            }[layout]
        )
        return packed

    def cases(rng, layout):
        for count, low, high in [(3, 9000, 20_000), (50, -9000, 30_000), (1, 0, 9), (9, -999, 0)]:
            yield packed_dates(rng.integers(low, high, count), layout)
        yield packed_dates(19_700 + rng.permutation(120), layout)

    def stress(rng, layout):
        for firsts in [
            ["1900-03-01", "2000-03-01", "2100-03-01"],
            ["1970", "2000", "1700", "2200"],
        ]:
            days = np.array(firsts, "datetime64[D]")[:, None] + np.array([-2, -1, 0, 0, 1])
            yield packed_dates(rng.permutation(days.ravel()), layout)
        yield packed_dates(["2011-11-11"], layout)

    def reference(packed, layout, wanted):
        if layout == "YYYYMMDD":
            year, month, day = packed // 10000, packed // 100 % 100, packed % 100
        elif layout == "DDMMYYYY":
            day, month, year = packed // 1000000, packed // 10000 % 100, packed % 10000
        else:
            month, day, year = packed // 1000000, packed // 10000 % 100, packed % 10000
        months = ((year - 1970) * 12 + month - 1).astype("datetime64[M]")
        dates = months.astype("datetime64[D]") + (day - 1)
        return {
            "dates": dates,
            "since": (dates - np.datetime64("2000-01-01")).astype(int),
            "of_year": (dates - dates.astype("datetime64[Y]")).astype(int) + 1,
        }[wanted]

    def also_by_way_of_text(packed, layout, wanted):
        letters = np.char.zfill(packed.astype("U8"), 8).astype("U8").view("U1").reshape(-1, 8)
        if layout != "YYYYMMDD":
            letters = np.roll(letters, 4, axis=1)
        if layout == "DDMMYYYY":
            letters[:, 4:] = np.roll(letters[:, 4:], 2, axis=1)
        text = np.insert(letters, [4, 6], "-", axis=1).ravel().view("U10")
        dates = text.astype("datetime64[D]")
        return {
            "dates": dates,
            "since": dates.astype(int) - 10957,
            "of_year": 1 + (dates - text.astype("U4").astype("datetime64[D]")).astype(int),
        }[wanted]

    def mistake_takes_the_numbers_for_days(packed, wanted):
        dates = packed.astype("datetime64[D]")
        return {
            "dates": dates,
            "since": (dates - np.datetime64("2000-01-01")).astype(int),
            "of_year": (dates - dates.astype("datetime64[Y]")).astype(int) + 1,
        }[wanted]


@task(category="dates", difficulty=2, validation=True)
class AgeOnTheDay:
    knobs = {"early": [False, True], "wanted": ["age", "next", "adult"], "adult": [18, 21, 65]}
    names = {"born": ["births", "birth_dates"], "seen": ["visits", "asked_on"]}
    names_type = {"boolean array": "boolean", "as integers": "integer"}

    def allow(wanted, adult):
        return wanted == "adult" or adult == 18

    def ask(early, wanted, adult):
        day = "28 February" if early else "1 March"
        goal = {
            "age": "each one's age in completed years on that day, as integers",
            "next": "the age that each will turn on the first birthday after that day, as integers",
            "adult": f"a boolean array that says who was aged {adult} or more on that day",
        }[wanted]
        return [
            f"""Patient i was born on `born[i]` and came to the clinic on `seen[i]`, which is not
            earlier (both arrays are datetime64[D]). Age goes up on the birthday itself, and someone
            born on 29 February has their birthday on {day} in years without that date. I need
            {goal}.""",
            f"""`born` holds the dates of birth of our members, and `seen` the day, at or after
            birth, on which each one joined, both as datetime64[D]. A person is a year older from
            the start of each birthday. In common years our rules move a birthday of 29 February to
            {day}. How do I get {goal}?""",
        ]

    def example():
        born = np.array(["2000-06-15", "1990-12-01", "2004-02-29"], "datetime64[D]")
        seen = np.array(["2024-06-15", "2024-11-30", "2022-02-28"], "datetime64[D]")
        return born, seen

    def cases(rng):
        for count, span in [(3, 30_000), (60, 36_000), (1, 9000), (12, 800)]:
            born = rng.integers(-15_000, 12_000, count).astype("datetime64[D]")
            yield born, born + rng.integers(0, span, count)
        born = rng.integers(-9000, 9000, 80).astype("datetime64[D]")
        yield born, born + (365.25 * rng.integers(1, 80, 80)).astype(int) + rng.integers(-1, 2, 80)

    def stress(rng, adult):
        # Every pair of days around the end of February, and around the turn of the year.
        for month, year in [(2, 2000 - adult), (2, 1896), (2, 2000), (2, 2001), (0, 1970)]:
            pairs = []
            for later in [1, 4, adult - 1, adult, adult + 1]:
                months = (12 * (year - 1970 + np.array([0, later])) + month).astype("datetime64[M]")
                pairs.append(months.astype("datetime64[D]") + every_row([-2, -1, 0, 1], 2))
            yield tuple(rng.permutation(np.vstack(pairs)).T.copy())
        same = rng.integers(0, 9000, 2).astype("datetime64[D]")
        yield same, same + np.array([0, 1])

    def reference(born, seen, early, wanted, adult):
        years = (seen.astype("datetime64[Y]") - born.astype("datetime64[Y]")).astype(int)
        month = born.astype("datetime64[M]")
        birthday = month + 12 * years + (born - month)
        if early:
            birthday = np.minimum(birthday, month + 12 * years + 1 - np.timedelta64(1, "D"))
        age = years - (seen < birthday)
        return {"age": age, "next": age + 1, "adult": age >= adult}[wanted]

    def also_by_comparing_month_and_day(born, seen, early, wanted, adult):
        ages = []
        for start, end, morrow in zip(
            born.tolist(), seen.tolist(), (seen + 1).tolist(), strict=True
        ):
            waiting = (end.month, end.day) < (start.month, start.day)
            if early:
                waiting = waiting and not (start.month == 2 and morrow.month == 3)
            ages.append(end.year - start.year - waiting)
        return {"age": ages, "next": np.add(ages, 1), "adult": np.array(ages) > adult - 1}[wanted]

    def mistake_divides_the_days_by_a_mean_year(born, seen, wanted, adult):
        age = ((seen - born).astype(int) / 365.25).astype(int)
        return {"age": age, "next": age + 1, "adult": age >= adult}[wanted]

    def mistake_subtracts_the_years(born, seen, wanted, adult):
        age = (seen.astype("datetime64[Y]") - born.astype("datetime64[Y]")).astype(int)
        return {"age": age, "next": age + 1, "adult": age >= adult}[wanted]


@task(category="dtypes", difficulty=2, function="read_dial", validation=True)
class GrayCodeDial:
    knobs = {"bits": [6, 4, 5, 8, 10, 12], "inverted": [False, True], "degrees": [False, True]}
    names = {"codes": ["reported", "readout", "words"]}

    def ask(bits, inverted, degrees):
        wiring = (
            f" The wiring then inverts all {bits} bits, and `codes` holds what arrives." * inverted
        )
        goal = (
            f"the angle of each reading in degrees, which is p * 360 / {2**bits}"
            if degrees
            else "the position p of each reading"
        )
        return [
            f"""A rotary encoder has the positions p = 0 to {2**bits - 1}, and reports each in the
            {bits}-bit Gray code `p ^ (p >> 1)`.{wiring} Given the 1-D uint16 array of readings
            `codes`, return {goal}.""",
            f"""`codes` is a 1-D uint16 array of readings from the {bits}-bit sensor of a wind vane.
            The sensor turns its position p, counted from 0, into reflected binary: p XOR (p shifted
            right by one bit).{wiring} I have to undo this, and return {goal}.""",
        ]

    def example():
        codes = np.array([0, 1, 3, 2, 6, 13], dtype=np.uint16)
        return codes

    def cases(rng, bits):
        for count in [5, 60, 1, 17, 200]:
            yield rng.integers(0, 2**bits, count).astype(np.uint16)

    def stress(rng, bits):
        yield rng.permutation(2 ** np.arange(bits)).astype(np.uint16)
        yield np.array([2**bits - 1, 0, 0, 2**bits - 2], np.uint16)
        yield np.array([0], np.uint16)

    def reference(codes, bits, inverted, degrees):
        gray = codes ^ (2**bits - 1) if inverted else codes
        position = np.bitwise_xor.reduce(gray[:, None] >> np.arange(bits), axis=1)
        return position * (360 / 2**bits) if degrees else position

    def also_with_a_lookup_table(codes, bits, inverted, degrees):
        every = np.arange(2**bits)
        table = np.argsort(every ^ (every >> 1))
        found = (table[::-1] if inverted else table)[codes]
        return found * 360 / len(table) if degrees else found

    def mistake_encodes_once_more(codes, bits, inverted, degrees):
        gray = codes ^ (2**bits - 1) if inverted else codes
        position = gray ^ (gray >> 1)
        return position * (360 / 2**bits) if degrees else position


def balanced(rng, pairs):
    """Steps of 1 and -1 whose running total never falls below 0, and ends there."""
    steps = rng.permutation(np.repeat([1, -1], pairs))
    return np.roll(steps, -1 - int(steps.cumsum().argmin()))


@task(category="sorting", difficulty=3, whole_arrays=True, validation=True)
class BracketPartners:
    knobs = {
        "marks": [(1, -1), (1, 2), (40, 41)],
        "wanted": ["partner", "between", "pairs"],
        "filler": [-1, -5],
    }
    names = {"tokens": ["events", "stream", "trace"]}

    def allow(wanted, filler):
        return wanted != "pairs" or filler == -1

    def ask(marks, wanted, filler):
        goal = {
            "partner": f"""an array as long as `tokens` with, at both members of each pair, the
            index of the other member, and {filler} at every 0""",
            "between": f"""an array as long as `tokens` with, at both members of each pair, the
            number of entries of any kind strictly between the two, and {filler} at every 0""",
            "pairs": """a 2-D array with a row (earlier index, later index) for each pair, sorted by
            the earlier index""",
        }[wanted]
        return [
            f"""In the 1-D array `tokens`, {marks[0]} is an opening bracket, {marks[1]} a closing
            bracket and 0 any other symbol. There is at least one pair of brackets, and they are
            balanced and may nest to any depth. I want {goal}.""",
            f"""A profiler writes {marks[0]} to the 1-D array `tokens` when a function is called,
            {marks[1]} when one returns, and 0 for other events. A return forms a pair with the most
            recent call that has not returned yet. There is at least one call, and every call and
            return is in a pair. How do I get {goal}?""",
        ]

    def example(marks):
        tokens = np.array([marks[0], 0, marks[0], marks[1], marks[0], 0, marks[1], marks[1], 0])
        return tokens

    def cases(rng, marks):
        for pairs, others in [(3, 2), (30, 20), (8, 0), (1, 4), (70, 9)]:
            coded = np.where(balanced(rng, pairs) > 0, marks[0], marks[1])
            yield np.insert(coded, rng.integers(0, 2 * pairs + 1, others), 0)

    def stress(rng, marks):
        yield np.repeat(marks, 270)
        yield np.tile(marks, 20)
        yield np.array(marks)
        yield np.repeat(
            [0, marks[0], 0, marks[1], 0], rng.integers(1, 3) * np.array([1, 2, 3, 2, 1])
        )

    def reference(tokens, marks, wanted, filler):
        places = np.flatnonzero(tokens)
        opens = tokens[places] == marks[0]
        depth = np.cumsum(np.where(opens, 1, -1)) - opens
        pairs = places[np.argsort(depth, kind="stable")].reshape(-1, 2)
        if wanted == "pairs":
            return pairs[np.argsort(pairs[:, 0])]
        found = np.full(len(tokens), filler)
        found[pairs] = pairs[:, ::-1] if wanted == "partner" else np.diff(pairs) - 1
        return found

    def also_by_the_first_drop_in_depth(tokens, marks, wanted, filler):
        level = np.cumsum(tokens == marks[0]) - np.cumsum(tokens == marks[1])
        starts = np.flatnonzero(tokens == marks[0])
        later = np.arange(tokens.size) > starts[:, None]
        ends = np.argmax(later & (level < level[starts, None]), axis=1)
        if wanted == "pairs":
            return np.column_stack([starts, ends])
        found = np.full_like(tokens, filler)
        if wanted == "partner":
            found[starts], found[ends] = ends, starts
        else:
            found[starts] = found[ends] = ends - starts - 1
        return found

    def mistake_pairs_them_first_in_first_out(tokens, marks, wanted, filler):
        pairs = np.column_stack(
            [np.flatnonzero(tokens == marks[0]), np.flatnonzero(tokens == marks[1])]
        )
        if wanted == "pairs":
            return pairs
        found = np.full(len(tokens), filler)
        found[pairs] = pairs[:, ::-1] if wanted == "partner" else np.diff(pairs) - 1
        return found
