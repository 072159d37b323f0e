"""Short questions about arrays for the validation split. No training family asks for these."""

import numpy as np

from arraygym.suites.authoring import task

from ..awkward_values import HUGE
from ..small_inputs import VECTOR_NAMES, awkward_vectors, digits, distinct, tied, vectors, wide


@task(category="indexing", difficulty=0, validation=True)
class MiddleElement:
    names = VECTOR_NAMES

    def ask():
        return [
            "`a` has an odd length. How do I get the element at its middle position?",
            "Which element stands halfway along `a`? The number of elements is odd.",
        ]

    def example():
        return np.array([4, 1, 8, 2, 6])

    def cases(rng):
        yield digits(rng, 5)
        for length in (1, 3, 7, 13):
            yield distinct(rng, length)

    def stress(rng):
        yield wide(rng, 9)
        yield tied(rng, 41)

    def reference(a):
        return a[len(a) // 2]

    def also_by_peeling_the_ends(a):
        rest = a
        while rest.size > 1:
            rest = rest[1:-1]
        return rest.item()

    def mistake_takes_the_median(a):
        return np.median(a)


@task(category="indexing", difficulty=0, validation=True)
class ExchangeTheEnds:
    names = VECTOR_NAMES

    def ask():
        return [
            "How do I swap the first and the last element of `a`? It has at least two.",
            "`a` has two or more elements. Swap the first and the last, and keep the rest.",
        ]

    def example():
        return np.array([4, 1, 8, 2, 6])

    def cases(rng):
        yield from vectors(rng, 2)

    def stress(rng):
        yield from awkward_vectors(rng, 2)

    def reference(a):
        result = a.copy()
        result[[0, -1]] = a[[-1, 0]]
        return result

    def also_by_unpacking(a):
        head, *middle, tail = a
        return [tail, *middle, head]

    def mistake_reverses(a):
        return a[::-1]


@task(category="sorting", difficulty=0, validation=True)
class AlreadyInOrder:
    knobs = {"order": ["ascending", "descending"]}
    names = VECTOR_NAMES
    names_type = {"True or False": "boolean"}

    def ask(order):
        return [
            f"""How do I check whether `a` is already sorted in {order} order? Equal neighbours are
            fine, and I want one True or False.""",
            f"Are the values of `a` in {order} order, allowing repeats? Give one True or False.",
        ]

    def example():
        return np.array([1, 4, 4, 6])

    def cases(rng, order):
        sign = 1 if order == "ascending" else -1
        yield np.sort(digits(rng, 4))[:: rng.choice([1, -1])].copy()
        yield sign * np.sort(tied(rng, 10))
        steady = sign * np.sort(distinct(rng, 7))
        yield steady
        for i in (0, 3, 5):
            yield np.array([*steady[:i], steady[i + 1], steady[i], *steady[i + 2 :]])

    def stress(rng, order):
        sign = 1 if order == "ascending" else -1
        yield digits(rng, 1)
        yield sign * np.array([1, HUGE + 1, HUGE, HUGE + 2])
        yield -sign * np.sort(digits(rng, 2))

    def reference(a, order):
        return np.all(a[:-1] <= a[1:] if order == "ascending" else a[:-1] >= a[1:])

    def also_by_sorting(a, order):
        return a.tolist() == sorted(a.tolist(), reverse=order == "descending")

    def mistake_refuses_repeats(a, order):
        return np.all(np.diff(a) > 0 if order == "ascending" else np.diff(a) < 0)


@task(category="shapes", difficulty=0, validation=True)
class CycleToLength:
    knobs = {"n": [7, 8, 10, 11]}
    names = VECTOR_NAMES

    def ask(n):
        return [
            f"""How do I make an array of exactly {n} elements by going through `a` again and again
            from its start? `a` has at most {n} elements.""",
            f"""`a` has no more than {n} elements. Continue it cyclically until its length is
            exactly {n}.""",
        ]

    def example():
        return np.array([4, 1, 6])

    def cases(rng, n):
        yield digits(rng, 3)
        for length in (1, 2, n - 1):
            yield distinct(rng, length)
        yield tied(rng, 5)

    def stress(rng, n):
        yield wide(rng, 4)
        yield distinct(rng, n)

    def reference(a, n):
        return np.resize(a, n)

    def also_by_indexing(a, n):
        return a[np.arange(n) % len(a)]

    def mistake_pads_with_zeros(a, n):
        return np.pad(a, (0, n - len(a)))


@task(category="dtypes", difficulty=0, validation=True)
class NumberAsTextInBase:
    knobs = {"base": [3, 2, 4, 5, 7, 8]}
    names = {"n": ["number", "value"]}

    def ask(base):
        return [
            f"""How do I write the positive integer `n` in base {base}, as a string with no prefix
            and no leading zeros?""",
            f"""I need one string that holds just the base-{base} digits of the positive integer
            `n`, without leading zeros.""",
        ]

    def example():
        return 11

    def cases(rng, base):
        yield int(rng.integers(9, 30))
        yield from (1, base, base**3 - 1, int(rng.integers(100, 5000)))

    def stress(rng, base):
        yield base**6
        yield HUGE + int(rng.integers(1000))

    def reference(n, base):
        return np.base_repr(n, base)

    def also_by_dividing(n, base):
        text, rest = "", n
        while rest:
            rest, digit = divmod(rest, base)
            text = str(digit) + text
        return text

    def mistake_writes_the_lowest_digit_first(n, base):
        return np.base_repr(n, base)[::-1]


@task(category="dtypes", difficulty=0, validation=True)
class LengthOfEachString:
    names = {"words": ["a", "labels", "arr", "texts"]}

    def ask():
        return [
            "How do I get the length of each string in the array `words`?",
            "How many characters does each element of `words` have?",
        ]

    def example():
        return np.array(["fig", "banana", "pear"])

    def cases(rng):
        pool = "a of fig pear lemon banana apricot mandarin pineapple".split()
        for length in (3, 1, 2, 6, 9):
            yield rng.choice(pool, length, replace=False)

    def stress(rng):
        yield rng.permutation(["", "two words", " padded ", "café", ""])
        yield np.array(["x" * int(rng.integers(260, 300)), "42"])

    def reference(words):
        return np.char.str_len(words)

    def also_one_by_one(words):
        return [len(word) for word in words]

    def mistake_takes_the_width_of_the_dtype(words):
        return np.full(len(words), words.itemsize // 4)


@task(category="dtypes", difficulty=0, validation=True)
class LabelsWithLeadingZeros:
    knobs = {"width": [3, 4, 5]}
    names = VECTOR_NAMES

    def ask(width):
        return [
            f"""How do I turn the non-negative integers in `a` into strings of {width} digits, with
            leading zeros? None has more than {width} digits.""",
            f"""Write each number in `a` as a string, filled with zeros on the left to {width}
            characters. All of them fit, and none is negative.""",
        ]

    def example():
        return np.array([7, 42, 130])

    def cases(rng, width):
        yield digits(rng, 3) * np.array([1, 7, 21])
        yield digits(rng, 1)
        yield rng.integers(10, 100, 4)
        yield rng.integers(0, 10**width, 9)
        yield rng.permutation(10 ** np.arange(width))

    def stress(rng, width):
        yield np.array([0, 10**width - 1, 0])
        yield digits(rng, 9)

    def reference(a, width):
        return np.char.zfill(a.astype(str), width)

    def also_by_dropping_a_leading_one(a, width):
        return [str(10**width + v)[1:] for v in a.tolist()]

    def mistake_fills_on_the_right(a, width):
        return [str(v).ljust(width, "0") for v in a]


@task(category="dtypes", difficulty=0, validation=True)
class BitsOfEachByte:
    knobs = {"first": ["most", "least"]}
    names = VECTOR_NAMES

    def ask(first):
        return [
            f"""`a` is a uint8 array. How do I get the 8 bits of every element as one flat array of
            0s and 1s, {first} significant bit first?""",
            f"""Expand each byte of the uint8 array `a` into its 8 binary digits, starting with the
            {first} significant, all in one 1-D array of numbers.""",
        ]

    def example():
        return np.array([5, 130], dtype=np.uint8)

    def cases(rng):
        for length in (2, 1, 3, 5, 8):
            yield rng.integers(1, 255, length, dtype=np.uint8)

    def stress(rng):
        yield np.array([0, 255, 0], dtype=np.uint8)
        yield rng.permutation(2 ** np.arange(8)).astype(np.uint8)

    def reference(a, first):
        return np.unpackbits(a) if first == "most" else np.unpackbits(a, bitorder="little")

    def also_by_shifting(a, first):
        return [v >> (7 - i if first == "most" else i) & 1 for v in a.tolist() for i in range(8)]

    def mistake_starts_at_the_other_end(a, first):
        return np.unpackbits(a, bitorder="little" if first == "most" else "big")
