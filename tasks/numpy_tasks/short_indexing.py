"""Short questions on taking elements by their position."""

import numpy as np

from arraygym.suites.authoring import task

from .small_inputs import (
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


@task(category="indexing", difficulty=0, train_only=True)
class DropRowOrColumn:
    knobs = {"index": [1, 0, -1], "axis": [0, 1]}
    names = TABLE_NAMES

    def ask(index, axis):
        line = "column" if axis else "row"
        return [
            f"How do I remove the {PLACES[index]} {line} from `a`?",
            f"I want the matrix `a` without its {PLACES[index]} {line}.",
        ]

    def example():
        return np.array([[4, 1, 6], [2, 8, 3], [9, 5, 7]])

    def cases(rng, axis):
        yield digits(rng, 2, 3) if axis else digits(rng, 3, 2)
        yield from list(tables(rng, 2))[1:]

    def stress(rng, axis):
        yield from awkward_tables(rng, 2)
        yield np.full((1, 3) if axis else (3, 1), rng.integers(1, 10))

    def reference(a, index, axis):
        return np.delete(a, index, axis=axis)

    def also_by_masking(a, index, axis):
        kept = np.ones(a.shape[axis], dtype=bool)
        kept[index] = False
        return a[:, kept] if axis else a[kept]

    def mistake_leaves_out_the_axis(a, index):
        return np.delete(a, index)


@task(category="indexing", difficulty=0, train_only=True)
class ReadOneDiagonal:
    knobs = {"which": ["below", "main", "above", "anti"]}
    names = TABLE_NAMES

    def ask(which):
        diagonal = {
            "main": "main diagonal",
            "anti": "anti-diagonal (top right to bottom left)",
        }.get(which, f"diagonal just {which} the main one")
        return [
            f"`a` is a square matrix. How do I get its {diagonal}?",
            f"For the square matrix `a`, give me the elements on the {diagonal} as a 1-D array.",
        ]

    def example():
        return np.array([[4, 1, 6], [2, 8, 3], [9, 5, 7]])

    def cases(rng):
        yield digits(rng, 3, 3)
        for side in (2, 4, 7):
            yield distinct(rng, side, side)
        yield tied(rng, 5, 5)

    def stress(rng, which):
        yield wide(rng, 4, 4)
        side = 1 if which in ("main", "anti") else 2
        yield np.zeros((side, side), dtype=int)

    def reference(a, which):
        return {
            "main": np.diag(a),
            "above": np.diag(a, k=1),
            "below": np.diag(a, k=-1),
            "anti": np.diag(np.fliplr(a)),
        }[which]

    def also_by_masking(a, which):
        i, j = np.indices(a.shape)
        return a[
            {"main": i == j, "above": i + 1 == j, "below": i == j + 1, "anti": i == j[:, ::-1]}[
                which
            ]
        ]

    def mistake_reads_another_diagonal(a, which):
        return np.diag(a, k=1) if which == "below" else np.diag(np.flipud(a))
