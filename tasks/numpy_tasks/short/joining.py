"""Short questions on joining, splitting, repeating and padding."""

import numpy as np

from arraygym.suites.authoring import task

from ..small_inputs import (
    PAIR_NAMES,
    VECTOR_NAMES,
    awkward_even_pairs,
    awkward_overlapping_pairs,
    awkward_vectors,
    digits,
    distinct,
    even_pairs,
    overlapping_pairs,
    tied,
    vectors,
    wide,
)


@task(category="shapes", difficulty=0, train_only=True)
class JoinTwoVectors:
    knobs = {"swapped": [True, False]}
    names = PAIR_NAMES

    def ask(swapped):
        front, back = ("`b`", "`a`") if swapped else ("`a`", "`b`")
        return [
            f"How do I join {front} and {back} into one array, with {front} first?",
            f"I want one 1-D array with the elements of {front} followed by those of {back}.",
        ]

    def example():
        return np.array([4, 1, 6]), np.array([2, 8])

    def cases(rng):
        yield from overlapping_pairs(rng)

    def stress(rng):
        yield from awkward_overlapping_pairs(rng)

    def reference(a, b, swapped):
        return np.concatenate([b, a] if swapped else [a, b])

    def also_by_lists(a, b, swapped):
        return [*b, *a] if swapped else [*a, *b]

    def mistake_takes_the_union(a, b):
        return np.union1d(a, b)


@task(category="shapes", difficulty=0, train_only=True)
class TwoVectorsAsLines:
    knobs = {"line": ["row", "column"], "swapped": [True, False]}
    names = PAIR_NAMES

    def ask(line, swapped):
        front, back = ("`b`", "`a`") if swapped else ("`a`", "`b`")
        return [
            f"""How do I make a 2-D array with {front} as its first {line} and {back} as its
            second?""",
            f"Stack {front} and {back}, in that order, as the two {line}s of a matrix.",
        ]

    def example():
        return np.array([4, 1, 6]), np.array([2, 8, 3])

    def cases(rng):
        yield from even_pairs(rng)

    def stress(rng):
        yield from awkward_even_pairs(rng)

    def reference(a, b, line, swapped):
        if line == "row":
            return np.vstack([b, a] if swapped else [a, b])
        return np.column_stack([b, a] if swapped else [a, b])

    def also_by_nesting(a, b, line, swapped):
        both = np.array([b, a] if swapped else [a, b])
        return both if line == "row" else both.T

    def mistake_joins_end_to_end(a, b):
        return np.hstack([a, b])


@task(category="shapes", difficulty=0, train_only=True)
class JoinTwoTables:
    knobs = {"place": ["to the left of", "below", "to the right of", "above"]}
    names = PAIR_NAMES

    def ask(place):
        lines = "rows" if place in ("below", "above") else "columns"
        return [
            f"How do I combine the matrices `a` and `b` into one, with `b` {place} `a`?",
            f"Add the {lines} of `b` {place} those of `a`, to make one 2-D array.",
        ]

    def example():
        return np.array([[4, 1], [2, 8]]), np.array([[6, 3], [9, 5]])

    def cases(rng, place):
        yield tuple(digits(rng, 2, 2, 2))
        for first, second, shared in [(1, 1, 4), (3, 1, 2), (2, 5, 3), (2, 3, 1)]:
            a, b = distinct(rng, first, shared), distinct(rng, second, shared)
            yield (a, b) if place in ("below", "above") else (a.T.copy(), b.T.copy())

    def stress(rng):
        yield tuple(wide(rng, 2, 3, 4))
        same = tied(rng, 4, 3)
        yield same, same.copy()

    def reference(a, b, place):
        return {
            "below": np.vstack([a, b]),
            "above": np.vstack([b, a]),
            "to the right of": np.hstack([a, b]),
            "to the left of": np.hstack([b, a]),
        }[place]

    def also_by_lists(a, b, place):
        if place in ("below", "above"):
            return [*a, *b] if place == "below" else [*b, *a]
        return np.transpose([*a.T, *b.T] if place == "to the right of" else [*b.T, *a.T])

    def mistake_joins_along_the_other_axis(a, b, place):
        return np.concatenate([a, b], axis=1 if place in ("below", "above") else 0)


@task(category="shapes", difficulty=0, train_only=True)
class AddValueAtOneEnd:
    knobs = {"value": [9, 0, 1, -1, 10, 99], "end": ["start", "end"]}
    names = VECTOR_NAMES

    def ask(value, end):
        return [
            f"How do I add {value} as a new element at the {end} of `a`?",
            f"""I want `a` with one more element, {value}, {"after" if end == "end" else "before"}
            all the others.""",
        ]

    def example():
        return np.array([4, 1, 6])

    def cases(rng):
        yield from vectors(rng)

    def stress(rng, value):
        yield from list(awkward_vectors(rng))[::2]
        yield np.full(2, value)

    def reference(a, value, end):
        return np.append(a, value) if end == "end" else np.insert(a, 0, value)

    def also_by_lists(a, value, end):
        return [*a, value] if end == "end" else [value, *a]

    def mistake_adds_it_to_every_element(a, value):
        return a + [value]


@task(category="shapes", difficulty=0, train_only=True)
class RepeatEachElement:
    knobs = {"n": [4, 2, 3]}
    names = VECTOR_NAMES

    def ask(n):
        return [
            f"How do I repeat each element of `a` {n} times in a row?",
            f"Stretch `a` so that every element is replaced by {n} copies of itself.",
        ]

    def example():
        return np.array([4, 1, 6])

    def cases(rng):
        yield digits(rng, 3)
        yield from list(vectors(rng))[1:]

    def stress(rng):
        yield from awkward_vectors(rng)

    def reference(a, n):
        return np.repeat(a, n)

    def also_by_indexing(a, n):
        return a[np.arange(n * len(a)) // n]

    def mistake_repeats_the_whole_array(a, n):
        return np.tile(a, n)


@task(category="shapes", difficulty=0, train_only=True)
class RepeatWholeVector:
    knobs = {"n": [4, 2, 3], "as_rows": [True, False]}
    names = VECTOR_NAMES

    def ask(n, as_rows):
        how = "as the rows of a matrix" if as_rows else "end to end in one 1-D array"
        return [
            f"How do I repeat the whole array `a` {n} times, {how}?",
            f"I need {n} copies of `a`, {how}.",
        ]

    def example():
        return np.array([4, 1, 6])

    def cases(rng):
        yield digits(rng, 3)
        yield from list(vectors(rng))[1:]

    def stress(rng):
        yield from awkward_vectors(rng)

    def reference(a, n, as_rows):
        return np.tile(a, (n, 1) if as_rows else n)

    def also_by_lists(a, n, as_rows):
        return [a] * n if as_rows else list(a) * n

    def mistake_repeats_each_element(a, n, as_rows):
        return np.repeat(a, n).reshape(n, -1) if as_rows else np.repeat(a, n)


@task(category="shapes", difficulty=0, train_only=True)
class PadWithZeros:
    knobs = {"before": [3, 0, 1, 2], "after": [3, 0, 1, 2]}
    names = VECTOR_NAMES

    def allow(before, after):
        return before + after > 0 and (before == after or before * after == 0)

    def ask(before, after):
        n = max(before, after)
        zeros = "one zero" if n == 1 else f"{n} zeros"
        end = "each end" if before == after else "the start" if before else "the end"
        return [
            f"How do I pad `a` with {zeros} at {end}?",
            f"Make `a` longer by putting {zeros} at {end} of it.",
        ]

    def example():
        return np.array([4, 1, 6])

    def cases(rng):
        yield from vectors(rng)

    def stress(rng):
        yield from list(awkward_vectors(rng))[:2]
        yield np.array([0, *digits(rng, 2), 0])

    def reference(a, before, after):
        return np.pad(a, before if before == after else (before, after))

    def also_by_lists(a, before, after):
        return [0] * before + list(a) + [0] * after

    def mistake_pads_the_wrong_ends(a, before, after):
        return np.pad(a, (0, after) if before == after else before + after)


@task(category="shapes", difficulty=0, train_only=True)
class OneOfEqualParts:
    knobs = {"parts": [3, 2], "part": [2, 0, 1]}
    names = VECTOR_NAMES

    def allow(parts, part):
        return part < parts

    def ask(parts, part):
        which = ["first", "second", "last"][part]
        return [
            f"""Split `a` into {parts} equal parts and give me the {which} one. Its length is a
            multiple of {parts}.""",
            f"""How do I get the {which} {"half" if parts == 2 else "third"} of `a`, whose length is
            a multiple of {parts}?""",
        ]

    def example():
        return np.array([4, 1, 6, 2, 8, 3])

    def cases(rng, parts):
        yield digits(rng, 6)
        for length in (1, 2, 4, 7):
            yield distinct(rng, parts * length)

    def stress(rng, parts):
        yield wide(rng, parts * 3)
        yield tied(rng, parts * 12)

    def reference(a, parts, part):
        return np.split(a, parts)[part]

    def also_by_reshaping(a, parts, part):
        return a.reshape(parts, -1)[part]

    def mistake_deals_the_elements_in_turn(a, parts, part):
        return a[part::parts]
