"""Short questions on taking elements by their position."""

import numpy as np

from arraygym.suites.authoring import task

from ..small_inputs import (
    TABLE_NAMES,
    VECTOR_NAMES,
    awkward_tables,
    awkward_vectors,
    digits,
    distinct,
    tables,
    tied,
    vectors,
    wide,
)

PLACES = {0: "first", 1: "second", 2: "third", -1: "last"}


@task(category="indexing", difficulty=0, train_only=True)
class FewFromOneEnd:
    knobs = {"n": [4, 2, 3], "end": ["last", "first"], "keep": [False, True]}
    names = VECTOR_NAMES

    def ask(n, end, keep):
        return [
            f"How do I {'get' if keep else 'drop'} the {end} {n} elements of `a`?",
            f"I want {'only' if keep else 'everything except'} the {end} {n} values of `a`.",
        ]

    def example():
        return np.array([4, 1, 6, 2, 8, 3])

    def cases(rng, n):
        yield from vectors(rng, n)

    def stress(rng, n):
        yield from awkward_vectors(rng, n)

    def reference(a, n, end, keep):
        if keep:
            return a[:n] if end == "first" else a[-n:]
        return a[n:] if end == "first" else a[:-n]

    def also_by_positions(a, n, end, keep):
        positions = range(n) if end == "first" else range(-n, 0)
        return np.take(a, positions) if keep else np.delete(a, positions)

    def mistake_counts_from_the_other_end(a, n, end, keep):
        if keep:
            return a[-n:] if end == "first" else a[:n]
        return a[:-n] if end == "first" else a[n:]


@task(category="indexing", difficulty=0, train_only=True)
class EveryNthElement:
    knobs = {"step": [3, 2], "first": [2, 0, 1]}
    names = VECTOR_NAMES

    def ask(step, first):
        return [
            f"""How do I take every {PLACES[step - 1]} element of `a`, starting with the
            {PLACES[first]} one?""",
            f"""I want the elements of `a` at indices {first}, {first + step}, {first + 2 * step}
            and so on.""",
        ]

    def example():
        return np.array([4, 1, 6, 2, 8, 3])

    def cases(rng, first):
        yield digits(rng, 6)
        yield from list(vectors(rng, first + 1))[1:]

    def stress(rng, first):
        yield from awkward_vectors(rng, first + 1)

    def reference(a, step, first):
        return a[first::step] if first else a[::step]

    def also_by_positions(a, step, first):
        return [a[i] for i in range(first, len(a), step)]

    def mistake_starts_one_late(a, step, first):
        return a[first + 1 :: step]


@task(category="indexing", difficulty=0, train_only=True)
class OneRowOrColumn:
    knobs = {"index": [2, 0, 1, -1], "line": ["row", "column"]}
    names = TABLE_NAMES

    def ask(index, line):
        return [
            f"How do I get the {PLACES[index]} {line} of `a` as a 1-D array?",
            f"I need the values in the {PLACES[index]} {line} of the matrix `a`.",
        ]

    def example():
        return np.array([[4, 1, 6], [2, 8, 3], [9, 5, 7]])

    def cases(rng, index):
        yield from tables(rng, max(index + 1, 1))

    def stress(rng, index):
        yield from awkward_tables(rng, max(index + 1, 1))

    def reference(a, index, line):
        return a[index] if line == "row" else a[:, index]

    def also_by_lists(a, index, line):
        return [across[index] for across in (a.T if line == "row" else a)]

    def mistake_confuses_rows_and_columns(a, index, line):
        return a[:, index] if line == "row" else a[index]


@task(category="indexing", difficulty=0, train_only=True)
class ElementsAtIndices:
    names = {**VECTOR_NAMES, "idx": ["indices", "positions", "picks"]}

    def ask():
        return [
            "How do I get the elements of `a` at the indices in `idx`, in that order?",
            "`idx` holds positions in `a`. Look up the value at each of them.",
        ]

    def example():
        return np.array([4, 1, 6, 2, 8]), np.array([3, 0, 2])

    def cases(rng):
        yield digits(rng, 5), rng.permutation(5)[:3]
        yield distinct(rng, 9), rng.integers(0, 9, 1)
        yield distinct(rng, 4), rng.integers(0, 4, 11)
        yield tied(rng, 12), rng.permutation(12)
        yield distinct(rng, 20), np.array([19, 0, 7, 7])

    def stress(rng):
        yield wide(rng, 6), rng.integers(0, 6, 5)
        yield digits(rng, 1), np.array([0, 0])

    def reference(a, idx):
        return a[idx]

    def also_one_by_one(a, idx):
        return [a[i] for i in idx]

    def mistake_keeps_the_order_of_the_array(a, idx):
        return a[np.sort(idx)]


@task(category="indexing", difficulty=0, train_only=True)
class DeleteElementAtIndex:
    knobs = {"index": [3, 0, 1, 2]}
    names = VECTOR_NAMES

    def ask(index):
        return [
            f"How do I remove the element at index {index} from `a`?",
            f"I want `a` without `a[{index}]`. The other elements stay in order.",
        ]

    def example():
        return np.array([4, 1, 6, 2, 8])

    def cases(rng, index):
        yield from vectors(rng, index + 1)

    def stress(rng, index):
        yield from awkward_vectors(rng, index + 1)

    def reference(a, index):
        return np.delete(a, index)

    def also_by_masking(a, index):
        return a[np.arange(len(a)) != index]

    def mistake_removes_every_equal_value(a, index):
        return a[a != a[index]]
