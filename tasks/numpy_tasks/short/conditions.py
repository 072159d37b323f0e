"""Short questions on comparing, and on selecting elements by a condition."""

import numpy as np

from arraygym.suites.authoring import task

from ..awkward_values import HUGE
from ..small_inputs import (
    PAIR_NAMES,
    VECTOR_NAMES,
    around,
    awkward_around,
    awkward_even_pairs,
    digits,
    distinct,
    even_pairs,
    tied,
    wide,
)


@task(category="indexing", difficulty=0, train_only=True)
class KeepByDivisibility:
    knobs = {"n": [3, 2], "divisible": [False, True]}
    names = VECTOR_NAMES

    def ask(n, divisible):
        kind = f"{'' if divisible else 'not '}divisible by {n}"
        if n == 2:
            kind = "even" if divisible else "odd"
        return [
            f"How do I get the numbers in `a` that are {kind}?",
            f"Keep only the values of `a` that are {kind}, in their order.",
        ]

    def example():
        return np.array([4, 9, 6, 2, 7])

    def cases(rng, n):
        yield digits(rng, 6)
        yield tied(rng, 26)
        yield rng.integers(-99, 100, 9)
        yield n * distinct(rng, 4)
        yield n * distinct(rng, 3) + 1

    def stress(rng):
        yield wide(rng, 12)
        yield np.array([0])

    def reference(a, n, divisible):
        return a[a % n == 0] if divisible else a[a % n != 0]

    def also_by_rounding_down(a, n, divisible):
        return [v for v in a if (v // n * n == v if divisible else v // n * n < v)]

    def mistake_goes_by_position(a, n, divisible):
        return a[::n] if divisible else a[1::n]


@task(category="indexing", difficulty=0, train_only=True)
class SelectWithMask:
    knobs = {"kept": [False, True]}
    names = {**VECTOR_NAMES, "mask": ["flags", "cond"]}

    def ask(kept):
        return [
            f"How do I get the elements of `a` where `mask` is {kept}?",
            f"Drop each value of `a` whose entry in the boolean array `mask` is {not kept}.",
        ]

    def example():
        return np.array([4, 1, 6, 2]), np.array([True, False, False, True])

    def cases(rng):
        yield digits(rng, 4), rng.permutation(4) < 2
        yield distinct(rng, 7), rng.permutation(7) < 2
        yield tied(rng, 12), rng.permutation(12) < 7
        yield np.array([0, 0, -3, -3, 0]), np.array([True, False, True, False, True])
        yield distinct(rng, 1), np.array([True])

    def stress(rng):
        yield wide(rng, 6), rng.permutation(6) < 3
        yield distinct(rng, 3), np.zeros(3, dtype=bool)

    def reference(a, mask, kept):
        return a[mask] if kept else a[~mask]

    def also_by_deleting_the_others(a, mask, kept):
        return np.delete(a, np.flatnonzero(~mask if kept else mask))

    def mistake_zeroes_the_others(a, mask, kept):
        return a * (mask == kept)


@task(category="indexing", difficulty=0, train_only=True)
class ReplaceOneValue:
    knobs = {"old": [7, 0, 1, 2, 3, 5], "new": [99, 0, -1, 10]}
    names = VECTOR_NAMES

    def allow(old, new):
        return old != new

    def ask(old, new):
        return [
            f"How do I replace every {old} in `a` with {new}?",
            f"Change the elements of `a` that equal {old} to {new}, and leave the rest alone.",
        ]

    def example():
        return np.array([4, 7, 6, 7, 8])

    def cases(rng, old):
        yield from around(rng, old)

    def stress(rng, old):
        yield from awkward_around(rng, old)

    def reference(a, old, new):
        return np.where(a == old, new, a)

    def also_by_lookup(a, old, new):
        return [{old: new}.get(v, v) for v in a.tolist()]

    def mistake_zeroes_the_others(a, old, new):
        return np.where(a == old, new, 0)


@task(category="indexing", difficulty=0, train_only=True)
class TwoLabelsByThreshold:
    knobs = {"k": [6, 0, 2, 3, 4, 5], "above": [False, True], "otherwise": [-1, 0]}
    names = VECTOR_NAMES
    names_type = {"integer array": "integer"}

    def ask(k, above, otherwise):
        rule = "greater than" if above else "less than"
        return [
            f"""How do I get an integer array with 1 where `a` is {rule} {k}, and {otherwise}
            elsewhere?""",
            f"""Turn each value of `a` into 1 if it is {rule} {k}, and into {otherwise} if not. I
            want an integer array.""",
        ]

    def example():
        return np.array([4, 9, 6, 2, 8])

    def cases(rng, k):
        yield from around(rng, k)

    def stress(rng, k):
        yield from awkward_around(rng, k)

    def reference(a, k, above, otherwise):
        return np.where(a > k if above else a < k, 1, otherwise)

    def also_by_assigning(a, k, above, otherwise):
        out = np.ones_like(a)
        out[a <= k if above else a >= k] = otherwise
        return out

    def mistake_includes_the_boundary(a, k, above, otherwise):
        return np.where(a >= k if above else a <= k, 1, otherwise)


@task(category="broadcasting", difficulty=0, train_only=True)
class CompareElementByElement:
    knobs = {"rule": ["different from", "equal to", "greater than", "less than"]}
    names = PAIR_NAMES
    names_type = {"boolean array": "boolean"}

    def ask(rule):
        return [
            f"How do I get a boolean array that is True where `a` is {rule} `b`?",
            f"""For each position, is the element of `a` {rule} the element of `b`? I want a boolean
            array.""",
        ]

    def example():
        return np.array([4, 1, 6, 2]), np.array([4, 8, 3, 2])

    def cases(rng):
        a = digits(rng, 4) + 1
        yield a, a + rng.permutation([0, 0, -1, 2])
        yield from list(even_pairs(rng))[1:]

    def stress(rng):
        yield from awkward_even_pairs(rng)

    def reference(a, b, rule):
        return {
            "equal to": a == b,
            "different from": a != b,
            "greater than": a > b,
            "less than": a < b,
        }[rule]

    def also_by_the_sign_of_the_gap(a, b, rule):
        signs = {
            "equal to": [0],
            "different from": [-1, 1],
            "greater than": [1],
            "less than": [-1],
        }[rule]
        return np.isin(np.sign(a - b), signs)

    def mistake_confuses_the_comparison(a, b, rule):
        return a <= b if rule == "less than" else a >= b


@task(category="reductions", difficulty=0, train_only=True)
class SameArrayOrNot:
    names = PAIR_NAMES
    names_type = {"True or False": "boolean"}

    def ask():
        return [
            """How do I check whether `a` and `b` have the same length and the same elements in the
            same order? I want a single True or False.""",
            "Are the arrays `a` and `b` equal, in both shape and values? Give one True or False.",
        ]

    def example():
        return np.array([4, 1, 6]), np.array([4, 1, 6])

    def cases(rng):
        a = digits(rng, 4)
        yield a, a + rng.integers(2) * (np.arange(4) == 2)
        a = tied(rng, 8)
        yield a, a.copy()
        yield a, a + (np.arange(8) == 0)
        yield a, a - (np.arange(8) == 7)
        a = distinct(rng, 5)
        yield a, a[::-1].copy()
        yield a[:1], a[:1].copy()

    def stress(rng):
        yield np.array([3, HUGE, 5]), np.array([3, HUGE + 1, 5])
        a = np.full(3, rng.integers(1, 10))
        yield a, a[:1].copy()
        yield a[:2].copy(), a

    def reference(a, b):
        return np.array_equal(a, b)

    def also_by_lists(a, b):
        return a.tolist() == b.tolist()

    def mistake_ignores_the_order(a, b):
        return set(a) == set(b)


@task(category="reductions", difficulty=0, train_only=True)
class AnyOrAllPastThreshold:
    knobs = {"k": [6, 0, 2, 3, 5], "every": [True, False], "above": [False, True]}
    names = VECTOR_NAMES
    names_type = {"True or False": "boolean"}

    def ask(k, every, above):
        rule = f"{'greater' if above else 'less'} than {k}"
        return [
            f"Is {'every' if every else 'any'} element of `a` {rule}? I want one True or False.",
            f"""How do I check whether {"all values" if every else "at least one value"} in `a`
            {"are" if every else "is"} {rule}? The answer is a single True or False.""",
        ]

    def example():
        return np.array([4, 1, 5, 2])

    def cases(rng, k, every, above):
        yield digits(rng, 4)
        # One element decides the answer. It stands first, in the middle or last.
        sign = 1 if above else -1
        usual, deciding = (k + sign, k) if every else (k, k + sign)
        for position in (0, 3, 6):
            yield np.where(np.arange(7) == position, deciding, usual)
        yield np.full(5, usual)
        yield rng.permutation(k + sign * (1 if every else -1) * np.array([9, 7, 8, -2, 9]))

    def stress(rng, k):
        yield k + digits(rng, 1)
        yield k - digits(rng, 9)
        yield k + 2**32 * digits(rng, 3)

    def reference(a, k, every, above):
        if every:
            return np.all(a > k if above else a < k)
        return np.any(a > k if above else a < k)

    def also_by_the_extreme(a, k, every, above):
        extreme = min(a) if every == above else max(a)
        return extreme > k if above else extreme < k

    def mistake_confuses_any_and_all(a, k, every, above):
        passed = a > k if above else a < k
        return passed.any() if every else passed.all()


@task(category="broadcasting", difficulty=0, train_only=True)
class CombineTwoMasks:
    knobs = {"rule": ["neither", "both", "at least one", "exactly one"]}
    names = PAIR_NAMES
    names_type = {"boolean array": "boolean"}

    def ask(rule):
        verb = "are" if rule == "both" else "is"
        return [
            f"How do I get a boolean array that is True where {rule} of `a` and `b` {verb} True?",
            f"""Combine the masks `a` and `b` element by element into one boolean array: True where
            {rule} of them {verb} True.""",
        ]

    def example():
        return np.array([True, True, False, False]), np.array([True, False, True, False])

    def cases(rng):
        for length in (4, 2, 7, 9, 16):
            kinds = rng.permutation(length) % 4
            yield kinds > 1, kinds % 2 == 1

    def stress(rng):
        yield np.array([True]), np.array([True])
        yield np.zeros(3, dtype=bool), np.zeros(3, dtype=bool)

    def reference(a, b, rule):
        return {"both": a & b, "at least one": a | b, "exactly one": a ^ b, "neither": ~(a | b)}[
            rule
        ]

    def also_by_counting(a, b, rule):
        n = np.sum([a, b], axis=0)
        return {"both": n == 2, "at least one": n > 0, "exactly one": n == 1, "neither": n == 0}[
            rule
        ]

    def mistake_uses_another_operator(a, b, rule):
        return {"both": a == b, "at least one": a ^ b, "exactly one": a | b, "neither": ~(a & b)}[
            rule
        ]
