"""Short questions on dtypes, bits, strings and dates."""

import datetime

import numpy as np

from arraygym.suites.authoring import task

from ..awkward_values import HUGE, TINY
from ..small_inputs import PAIR_NAMES, VECTOR_NAMES, digits, distinct, tied, wide

WORDS = "cat Dog owl FOX Bee ant Pear plum KIWI fig Oak elm Rome oslo LIMA red Blue teal".split()


def some_dates(rng, length):
    return np.datetime64("2019-01-01") + rng.integers(0, 2500, length)


@task(category="dtypes", difficulty=0, train_only=True)
class FloatsToIntegers:
    names = VECTOR_NAMES
    names_type = {"integer": "integer"}

    def ask():
        return [
            "How do I convert the floats in `a` to integers, cutting off the decimals?",
            "I need `a` as an integer array, with whatever follows the decimal point dropped.",
        ]

    def example():
        return np.array([4.7, 1.2, -6.5])

    def cases(rng):
        yield (10 * digits(rng, 4) + digits(rng, 4)) * np.array([1, 1, -1, 1]) / 10
        yield distinct(rng, 1) + 0.75
        yield tied(rng, 9) * 1.0
        yield rng.permutation(np.arange(-11, 12)) / 4
        yield rng.uniform(-900, 900, 7)

    def stress(rng):
        yield np.array([3 - TINY, TINY - 2, 1 + TINY])
        yield wide(rng, 4) + 0.5

    def reference(a):
        return a.astype(int)

    def also_one_by_one(a):
        return [int(v) for v in a]

    def mistake_rounds_down(a):
        return np.floor(a).astype(int)

    def mistake_rounds_to_the_nearest(a):
        return np.round(a).astype(int)


@task(category="dtypes", difficulty=0, train_only=True)
class NumbersFromStrings:
    knobs = {"kind": ["floats", "integers"]}
    names = {"a": ["arr", "texts", "fields", "data"]}
    names_type = {"integers": "integer"}

    def ask(kind):
        return [
            f"`a` holds numbers written as strings. How do I convert it to an array of {kind}?",
            f"I read `a` from a text file, so its elements are strings. Turn them into {kind}.",
        ]

    def example():
        return np.array(["4.5", "1", "6.25"])

    def cases(rng, kind):
        for numbers in [digits(rng, 3) * 3, distinct(rng, 1), tied(rng, 9), distinct(rng, 12)]:
            yield np.array([str(v if kind == "integers" else v / 4) for v in numbers.tolist()])
        yield np.array([str(v) for v in rng.integers(100, 99_999, 5)])

    def stress(rng, kind):
        yield np.array([str(HUGE + 1), str(-HUGE)])
        yield np.array(["007", "0", "-10"] if kind == "integers" else ["0.0001", "7", "-1234.567"])

    def reference(a, kind):
        return a.astype(int) if kind == "integers" else a.astype(float)

    def also_one_by_one(a, kind):
        return [int(v) if kind == "integers" else float(v) for v in a]

    def mistake_uses_too_narrow_a_type(a, kind):
        return a.astype(float).astype(np.int8 if kind == "integers" else int)


@task(category="dtypes", difficulty=0, train_only=True)
class BitwiseOfTwoVectors:
    knobs = {"operation": ["XOR", "AND", "OR"]}
    names = PAIR_NAMES

    def ask(operation):
        return [
            f"How do I take the bitwise {operation} of `a` and `b`, element by element?",
            f"""`a` and `b` hold bit flags. Combine each pair of elements with a bitwise
            {operation}.""",
        ]

    def example():
        return np.array([5, 1, 6]), np.array([3, 8, 7])

    def cases(rng):
        yield digits(rng, 3), digits(rng, 3)
        for length, bits in [(1, 4), (6, 8), (12, 16)]:
            yield tuple(rng.integers(0, 2**bits, (2, length)))
        yield tuple(np.divmod(rng.permutation(16), 4))

    def stress(rng):
        yield tuple(rng.integers(2**40, 2**42, (2, 4)))
        yield np.array([0, 255, 255]), np.array([0, 255, 256])

    def reference(a, b, operation):
        return {"AND": a & b, "OR": a | b, "XOR": a ^ b}[operation]

    def also_from_the_sum(a, b, operation):
        if operation == "AND":
            return a + b - np.bitwise_or(a, b)
        shared = np.bitwise_and(a, b)
        return a + b - (shared if operation == "OR" else 2 * shared)

    def mistake_uses_the_logical_operation(a, b, operation):
        s, t = a != 0, b != 0
        return {"AND": s & t, "OR": s | t, "XOR": s ^ t}[operation]


@task(category="dtypes", difficulty=0, train_only=True)
class ChangeLetterCase:
    knobs = {"case": ["capitalized", "upper", "lower"]}
    names = {"words": ["a", "labels", "arr", "texts"]}

    def ask(case):
        form = f"{case} case"
        if case == "capitalized":
            form = "lower case, except for an upper-case first character"
        return [
            f"How do I convert every string in the array `words` to {form}?",
            f"I want the strings of `words` written in {form}.",
        ]

    def example():
        return np.array(["cat", "Dog", "FOX"])

    def cases(rng):
        for length in (3, 1, 5, 8, len(WORDS)):
            yield rng.choice(WORDS, length, replace=False)

    def stress(rng):
        yield rng.permutation(["new York", "mP3", "x", "well-KNOWN", "x"])
        yield np.array(["a Rather Long line Of Text, With 2 commas, Too", "42", " Hi "])

    def reference(words, case):
        return {
            "upper": np.char.upper(words),
            "lower": np.char.lower(words),
            "capitalized": np.char.capitalize(words),
        }[case]

    def also_one_by_one(words, case):
        return [
            {"upper": w.upper(), "lower": w.lower(), "capitalized": w.capitalize()}[case]
            for w in words
        ]

    def mistake_uses_another_case(words, case):
        return np.char.title(words) if case == "capitalized" else np.char.swapcase(words)


@task(category="dates", difficulty=0, train_only=True)
class DaysBetweenDates:
    names = {"start": ["sent", "opened", "begin"], "end": ["arrived", "closed", "finish"]}
    names_type = {"integers": "integer"}

    def ask():
        return [
            """How many days after each date in `start` is the matching date in `end`? I want
            plain integers.""",
            "How do I get the number of days from `start` to `end` for each pair, as integers?",
        ]

    def example():
        start = np.array(["2024-03-01", "2024-05-30"], dtype="datetime64[D]")
        end = np.array(["2024-03-04", "2024-06-02"], dtype="datetime64[D]")
        return start, end

    def cases(rng):
        for length, longest in [(2, 12), (1, 40), (4, 90), (7, 400), (12, 3000)]:
            start = some_dates(rng, length)
            yield start, start + rng.integers(1, longest, length)

    def stress(rng):
        start = np.array(["2024-02-28", "2023-02-28", "2023-12-31"], dtype="datetime64[D]")
        yield start, start + 2
        yield start, start + np.array([0, 40_000, 0])

    def reference(start, end):
        return (end - start).astype(int)

    def also_by_python_dates(start, end):
        return [end[i].item().toordinal() - day.toordinal() for i, day in enumerate(start.tolist())]

    def mistake_counts_both_ends(start, end):
        return (end - start).astype(int) + 1


@task(category="dates", difficulty=0, train_only=True)
class MoveDatesByDays:
    knobs = {"n": [30, 1, 2, 3, 7, 10, 14], "later": [False, True]}
    names = {"dates": ["a", "days", "due", "visits"]}

    def ask(n, later):
        span = "one day" if n == 1 else f"{n} days"
        return [
            f"""How do I {"add" if later else "subtract"} {span} {"to" if later else "from"} every
            date in `dates`?""",
            f"For each date in `dates`, give me the date {span} {'later' if later else 'earlier'}.",
        ]

    def example():
        return np.array(["2024-03-01", "2024-05-30"], dtype="datetime64[D]")

    def cases(rng):
        for length in (2, 1, 4, 7, 12):
            yield some_dates(rng, length)

    def stress(rng):
        yield np.array(["2024-02-28", "2024-03-01", "2023-02-28"], dtype="datetime64[D]")
        yield np.array(["1999-12-31", "1970-01-01", "1999-12-31"], dtype="datetime64[D]")

    def reference(dates, n, later):
        return dates + np.timedelta64(n, "D") if later else dates - np.timedelta64(n, "D")

    def also_by_python_dates(dates, n, later):
        return [day + datetime.timedelta(days=n if later else -n) for day in dates.tolist()]

    def mistake_counts_only_working_days(dates, n, later):
        return np.busday_offset(dates, n if later else -n, roll="forward")
