"""Short questions on sorting and searching."""

import numpy as np

from arraygym.suites.authoring import task

from ..small_inputs import (
    TABLE_NAMES,
    VECTOR_NAMES,
    around,
    awkward_around,
    awkward_tables,
    awkward_vectors,
    digits,
    distinct,
    tables,
    tied,
    vectors,
    wide,
)


@task(category="sorting", difficulty=0, train_only=True)
class SortVector:
    knobs = {"order": ["descending", "ascending"]}
    names = VECTOR_NAMES

    def ask(order):
        way = "smallest to largest" if order == "ascending" else "largest to smallest"
        return [f"How do I sort `a` in {order} order?", f"Arrange the values of `a` from {way}."]

    def example():
        return np.array([4, 1, 6, 2])

    def cases(rng):
        yield from vectors(rng)

    def stress(rng):
        yield from awkward_vectors(rng)

    def reference(a, order):
        return np.sort(a) if order == "ascending" else np.sort(a)[::-1]

    def also_by_the_builtin(a, order):
        return sorted(a, reverse=order == "descending")

    def mistake_drops_repeats(a, order):
        return np.unique(a) if order == "ascending" else np.unique(a)[::-1]


@task(category="sorting", difficulty=0, train_only=True)
class SortEachLine:
    knobs = {"axis": [0, 1], "order": ["descending", "ascending"]}
    names = TABLE_NAMES

    def ask(axis, order):
        line = "row" if axis else "column"
        return [
            f"How do I sort each {line} of `a` on its own, in {order} order?",
            f"Put the values within every {line} of the matrix `a` in {order} order.",
        ]

    def example():
        return np.array([[4, 1, 6], [2, 8, 3]])

    def cases(rng):
        yield from tables(rng)

    def stress(rng):
        yield from awkward_tables(rng)

    def reference(a, axis, order):
        return np.sort(a, axis=axis) if order == "ascending" else -np.sort(-a, axis=axis)

    def also_by_the_builtin(a, axis, order):
        lines = [sorted(line, reverse=order == "descending") for line in (a if axis else a.T)]
        return lines if axis else np.transpose(lines)

    def mistake_sorts_along_the_other_axis(a, axis, order):
        return np.sort(a, axis=1 - axis) if order == "ascending" else -np.sort(-a, axis=1 - axis)


@task(category="sorting", difficulty=0, train_only=True)
class OrderRowsByOneColumn:
    knobs = {"column": [-1, 0, 1], "order": ["descending", "ascending"]}
    names = TABLE_NAMES

    def ask(column, order):
        which = ["first", "second", "last"][column]
        return [
            f"""How do I sort the rows of `a` by the {which} column, in {order} order? That column
            has no repeats.""",
            f"""The values in the {which} column of `a` are all different. Reorder the rows so that
            this column is {order}.""",
        ]

    def example():
        return np.array([[4, 1], [6, 8], [2, 3]])

    def cases(rng):
        yield digits(rng, 3, 2)
        for shape in [(1, 3), (4, 4), (9, 3), (7, 5)]:
            yield distinct(rng, *shape)

    def stress(rng, column):
        yield wide(rng, 8, 3)
        a = tied(rng, 12, 2) // 4
        a[:, column] = rng.permutation(12) - 5
        yield a

    def reference(a, column, order):
        return a[np.argsort(a[:, column] if order == "ascending" else -a[:, column])]

    def also_by_the_builtin(a, column, order):
        return sorted(a.tolist(), key=lambda row: row[column], reverse=order == "descending")

    def mistake_sorts_every_column(a, order):
        return np.sort(a, axis=0) if order == "ascending" else -np.sort(-a, axis=0)


@task(category="sorting", difficulty=0, train_only=True)
class FewMostExtreme:
    knobs = {"n": [4, 2, 3], "kind": ["largest", "smallest"]}
    names = VECTOR_NAMES

    def ask(n, kind):
        order = "descending" if kind == "largest" else "ascending"
        return [
            f"How do I get the {n} {kind} elements of `a`, {kind} first? Repeats count separately.",
            f"Give me the {n} {kind} values in `a` in {order} order, keeping duplicates.",
        ]

    def example():
        return np.array([4, 1, 6, 2, 8, 3])

    def cases(rng, n):
        yield from vectors(rng, n)

    def stress(rng, n):
        yield from awkward_vectors(rng, n)

    def reference(a, n, kind):
        return np.sort(a)[:n] if kind == "smallest" else np.sort(a)[::-1][:n]

    def also_by_a_heap(a, n, kind):
        import heapq

        return heapq.nsmallest(n, a) if kind == "smallest" else heapq.nlargest(n, a)

    def mistake_drops_repeats(a, n, kind):
        return np.unique(a)[:n] if kind == "smallest" else np.unique(a)[::-1][:n]


@task(category="sorting", difficulty=0, train_only=True)
class FirstOrLastOccurrence:
    knobs = {"k": [7, 0, 1, 2, 3, 5], "which": ["last", "first"]}
    names = VECTOR_NAMES

    def ask(k, which):
        return [
            f"How do I find the index of the {which} {k} in `a`? There is always at least one.",
            f"The value {k} occurs in `a` once or more. At which index does it occur {which}?",
        ]

    def example():
        return np.array([4, 7, 6, 7, 8])

    def cases(rng, k):
        yield next(around(rng, k))
        yield np.array([k + 1, k - 1, -k - 2, k, k + 3, k, k, k - 1, k + 1])
        yield np.array([k, *(k + digits(rng, 4))])
        yield np.array([*(k - digits(rng, 6)), k])
        yield rng.permutation([*tied(rng, 20), k, k])

    def stress(rng, k):
        yield from awkward_around(rng, k)

    def reference(a, k, which):
        return np.flatnonzero(a == k)[0 if which == "first" else -1]

    def also_by_a_list(a, k, which):
        return list(a).index(k) if which == "first" else len(a) - 1 - list(a[::-1]).index(k)

    def mistake_searches_from_the_other_end(a, k, which):
        return np.flatnonzero(a == k)[-1 if which == "first" else 0]


@task(category="sorting", difficulty=0, train_only=True)
class IndicesOfMatches:
    knobs = {"k": [7, 0, 2, 3, 5], "rule": ["not equal to", "equal to", "greater than"]}
    names = VECTOR_NAMES

    def ask(k, rule):
        return [
            f"How do I get the indices of all elements of `a` that are {rule} {k}, as a 1-D array?",
            f"At which positions is `a` {rule} {k}? I want one flat array of indices, in order.",
        ]

    def example():
        return np.array([4, 7, 6, 7, 8])

    def cases(rng, k):
        yield from around(rng, k)

    def stress(rng, k):
        yield from awkward_around(rng, k)

    def reference(a, k, rule):
        return np.flatnonzero(
            {"equal to": a == k, "not equal to": a != k, "greater than": a > k}[rule]
        )

    def also_one_by_one(a, k, rule):
        return [
            i
            for i, v in enumerate(a)
            if {"equal to": v == k, "not equal to": v != k, "greater than": v > k}[rule]
        ]

    def mistake_gives_the_values(a, k, rule):
        return a[{"equal to": a == k, "not equal to": a != k, "greater than": a > k}[rule]]


@task(category="sorting", difficulty=0, train_only=True)
class PlaceInSortedVector:
    knobs = {"k": [7, 2, 3, 4, 5, 6], "side": ["right", "left"]}
    names = VECTOR_NAMES

    def ask(k, side):
        ties = "before" if side == "left" else "after"
        return [
            f"""`a` is sorted in ascending order. At which index should I insert {k} to keep it
            sorted, {ties} any equal values?""",
            f"""Find the index at which {k} belongs in the ascending array `a`. It goes {ties} any
            {k} that is already there.""",
        ]

    def example():
        return np.array([1, 4, 7, 7, 9])

    def cases(rng, k):
        yield from map(np.sort, around(rng, k))

    def stress(rng, k):
        yield from map(np.sort, awkward_around(rng, k))

    def reference(a, k, side):
        return np.searchsorted(a, k) if side == "left" else np.searchsorted(a, k, side="right")

    def also_by_counting(a, k, side):
        return np.count_nonzero(a < k if side == "left" else a <= k)

    def mistake_takes_the_other_side_of_equal_values(a, k, side):
        return np.searchsorted(a, k, side="right" if side == "left" else "left")
