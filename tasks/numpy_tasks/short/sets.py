"""Short questions on counting, distinct values and membership."""

from collections import Counter

import numpy as np

from arraygym.suites.authoring import task

from ..awkward_values import lookalike_ids
from ..small_inputs import (
    PAIR_NAMES,
    VECTOR_NAMES,
    around,
    awkward_around,
    awkward_overlapping_pairs,
    digits,
    distinct,
    overlapping_pairs,
    tied,
)


def with_repeats(rng):
    yield rng.permutation(np.repeat(digits(rng, 3), [1, 2, 3]))
    yield distinct(rng, 1)
    yield distinct(rng, 7)
    yield tied(rng, 13)
    yield rng.permutation(np.repeat(distinct(rng, 6), [1, 1, 2, 3, 4, 6]))


def awkward_repeats(rng):
    yield rng.permutation(np.repeat(lookalike_ids(rng), [1, 3, 2, 1, 4, 2, 1, 2]))
    yield np.zeros(4, dtype=int)


@task(category="sets", difficulty=0, train_only=True)
class CountMatchingElements:
    knobs = {"k": [7, 0, 1, 2, 3, 5], "rule": ["not equal to", "equal to", "greater than"]}
    names = VECTOR_NAMES

    def ask(k, rule):
        counted = f"how often {k} occurs" if rule == "equal to" else f"the values {rule} {k}"
        return [f"How many elements of `a` are {rule} {k}?", f"How do I count {counted} in `a`?"]

    def example():
        return np.array([4, 7, 6, 7, 8])

    def cases(rng, k):
        yield from around(rng, k)

    def stress(rng, k):
        yield from awkward_around(rng, k)

    def reference(a, k, rule):
        return np.sum({"equal to": a == k, "not equal to": a != k, "greater than": a > k}[rule])

    def also_by_a_list(a, k, rule):
        if rule == "greater than":
            return len([v for v in a if v > k])
        return list(a).count(k) if rule == "equal to" else len(a) - list(a).count(k)

    def mistake_adds_up_the_values(a, k, rule):
        if k == 1 and rule == "equal to":
            return NotImplemented
        return a[{"equal to": a == k, "not equal to": a != k, "greater than": a > k}[rule]].sum()

    def mistake_takes_the_length_of_the_mask(a, k):
        return len(a == k)


@task(category="sets", difficulty=0, train_only=True)
class UniqueValuesSorted:
    knobs = {"order": ["descending", "ascending"]}
    names = VECTOR_NAMES

    def ask(order):
        return [
            f"How do I get the unique values of `a`, in {order} order?",
            f"Remove the duplicates from `a`, and give me what is left in {order} order.",
        ]

    def example():
        return np.array([4, 1, 4, 2, 1])

    def cases(rng):
        yield from with_repeats(rng)

    def stress(rng):
        yield from awkward_repeats(rng)

    def reference(a, order):
        return np.unique(a) if order == "ascending" else np.unique(a)[::-1]

    def also_by_a_set(a, order):
        return sorted(set(a), reverse=order == "descending")

    def mistake_keeps_the_order_of_appearance(a):
        return list(dict.fromkeys(a))


@task(category="sets", difficulty=0, train_only=True)
class TallyOfEachValue:
    names = VECTOR_NAMES

    def ask():
        return [
            """How often does each distinct value occur in `a`? I want just the counts, ordered from
            the smallest value to the largest.""",
            """How do I count the occurrences of each unique value in `a`? Give only the counts, in
            ascending order of the values.""",
        ]

    def example():
        return np.array([4, 1, 4, 2, 1, 4])

    def cases(rng):
        yield from with_repeats(rng)

    def stress(rng):
        yield from awkward_repeats(rng)

    def reference(a):
        return np.unique(a, return_counts=True)[1]

    def also_by_a_counter(a):
        return list(Counter(sorted(a)).values())

    def mistake_keeps_the_order_of_appearance(a):
        return list(Counter(a).values())


@task(category="sets", difficulty=0, train_only=True)
class SetOperationOnVectors:
    knobs = {"rule": ["one", "both", "either", "first"]}
    names = PAIR_NAMES

    def ask(rule):
        where = {
            "both": "in both `a` and `b`",
            "either": "in `a` or `b` or both",
            "first": "in `a` but not in `b`",
            "one": "in `a` or `b` but not in both",
        }[rule]
        return [
            f"How do I get the values that are {where}, sorted and without duplicates?",
            f"Which numbers occur {where}? List each once, in ascending order.",
        ]

    def example():
        return np.array([4, 1, 6, 2]), np.array([2, 8, 4])

    def cases(rng):
        yield from overlapping_pairs(rng)

    def stress(rng):
        yield from awkward_overlapping_pairs(rng)

    def reference(a, b, rule):
        return {
            "both": np.intersect1d(a, b),
            "either": np.union1d(a, b),
            "first": np.setdiff1d(a, b),
            "one": np.setxor1d(a, b),
        }[rule]

    def also_by_sets(a, b, rule):
        s, t = set(a), set(b)
        return sorted({"both": s & t, "either": s | t, "first": s - t, "one": s ^ t}[rule])

    def mistake_keeps_repeats(a, b, rule):
        pool = np.concatenate([a, b]) if rule in ("either", "one") else a
        s, t = np.isin(pool, a), np.isin(pool, b)
        return np.sort(pool[{"both": t, "either": s | t, "first": ~t, "one": s ^ t}[rule]])


@task(category="sets", difficulty=0, train_only=True)
class MembershipMask:
    knobs = {"present": [False, True], "swapped": [True, False]}
    names = PAIR_NAMES
    names_type = {"boolean array": "boolean"}

    def ask(present, swapped):
        items, pool = ("`b`", "`a`") if swapped else ("`a`", "`b`")
        return [
            f"""How do I get a boolean array that is True for each element of {items} that is
            {"also" if present else "not"} in {pool}?""",
            f"""For each value of {items}, tell me whether it
            {"occurs anywhere in" if present else "is missing from"} {pool}, as a boolean array.""",
        ]

    def example():
        return np.array([4, 1, 6, 2]), np.array([2, 8, 4])

    def cases(rng):
        yield from overlapping_pairs(rng)

    def stress(rng):
        yield from awkward_overlapping_pairs(rng)

    def reference(a, b, present, swapped):
        if swapped:
            return np.isin(b, a) if present else ~np.isin(b, a)
        return np.isin(a, b) if present else ~np.isin(a, b)

    def also_one_by_one(a, b, present, swapped):
        items, pool = (b, a) if swapped else (a, b)
        return [v in pool if present else v not in pool for v in items]

    def mistake_swaps_the_arrays(a, b, present, swapped):
        return (np.isin(a, b) if swapped else np.isin(b, a)) == present
