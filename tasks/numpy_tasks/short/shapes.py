"""Short questions on changing an array's shape, and on rearranging its elements."""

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


@task(category="shapes", difficulty=0, train_only=True)
class TransposeTable:
    names = TABLE_NAMES

    def ask():
        return [
            "How do I transpose the matrix `a`?",
            "I want the rows of `a` to become its columns.",
            "What is the transpose of the 2-D array `a`?",
        ]

    def example():
        return np.array([[4, 1, 6], [2, 8, 3]])

    def cases(rng):
        yield from tables(rng)

    def stress(rng):
        yield from awkward_tables(rng)

    def reference(a):
        return a.T

    def also_by_stacking(a):
        return np.column_stack(list(a))

    def mistake_reshapes(a):
        return a.reshape(a.shape[::-1])


@task(category="shapes", difficulty=0, train_only=True)
class VectorAsOneLine:
    knobs = {"line": ["row", "column"]}
    names = VECTOR_NAMES

    def ask(line):
        return [
            f"How do I turn the 1-D array `a` into a 2-D array with a single {line}?",
            f"""`a` has shape (n,), but I need a {line} vector of shape
            {"(1, n)" if line == "row" else "(n, 1)"}.""",
        ]

    def example():
        return np.array([4, 1, 6])

    def cases(rng):
        yield from vectors(rng)

    def stress(rng):
        yield from awkward_vectors(rng)

    def reference(a, line):
        return a.reshape(1, -1) if line == "row" else a.reshape(-1, 1)

    def also_by_lists(a, line):
        return [list(a)] if line == "row" else [[v] for v in a]

    def mistake_transposes_one_dimension(a):
        return a.T


@task(category="shapes", difficulty=0, train_only=True)
class DropAxesOfLengthOne:
    names = TABLE_NAMES

    def ask():
        return [
            "How do I remove all the axes of length 1 from `a`, wherever they are?",
            "`a` may have dimensions of size 1. Get rid of all of them and keep the others.",
        ]

    def example():
        return np.array([[[4, 1, 6], [2, 8, 3]]])

    def cases(rng):
        yield digits(rng, *rng.permutation([1, 2, 2]))
        for shape in [(1, 5), (4, 1), (3, 1, 2), (1, 2, 4, 1)]:
            yield distinct(rng, *shape)

    def stress(rng):
        yield wide(rng, 1, 1, 4)
        yield tied(rng, 2, 3, 2)

    def reference(a):
        return np.squeeze(a)

    def also_by_reshaping(a):
        return a.reshape([length for length in a.shape if length != 1])

    def mistake_flattens(a):
        return a.ravel()


@task(category="shapes", difficulty=0, train_only=True)
class ReverseVector:
    names = VECTOR_NAMES

    def ask():
        return [
            "How do I reverse the array `a`?",
            "I want the elements of `a` from the last to the first.",
            "Give me `a` backwards.",
        ]

    def example():
        return np.array([4, 1, 6, 2])

    def cases(rng):
        yield from vectors(rng)

    def stress(rng):
        yield from awkward_vectors(rng)

    def reference(a):
        return a[::-1]

    def also_by_the_builtin(a):
        return list(reversed(a))

    def mistake_sorts_downwards(a):
        return np.sort(a)[::-1]


@task(category="shapes", difficulty=0, train_only=True)
class MirrorTable:
    knobs = {"lines": ["rows and columns", "rows", "columns"]}
    names = TABLE_NAMES

    def ask(lines):
        way = {"rows": "upside down", "columns": "left to right"}
        return [
            f"How do I reverse the order of the {lines} of `a`?",
            f"Flip the matrix `a` {way.get(lines, 'both upside down and left to right')}.",
        ]

    def example():
        return np.array([[4, 1, 6], [2, 8, 3]])

    def cases(rng):
        yield from tables(rng)

    def stress(rng):
        yield from awkward_tables(rng)

    def reference(a, lines):
        return {"rows": np.flipud(a), "columns": np.fliplr(a), "rows and columns": np.flip(a)}[
            lines
        ]

    def also_by_slicing(a, lines):
        return {"rows": a[::-1], "columns": a[:, ::-1], "rows and columns": a[::-1, ::-1]}[lines]

    def mistake_flips_the_wrong_axes(a, lines):
        return a[:, ::-1] if lines == "rows" else a[::-1]


@task(category="shapes", difficulty=0, train_only=True)
class TurnTableByRightAngles:
    knobs = {"turns": [2, 1, -1]}
    names = TABLE_NAMES

    def ask(turns):
        way = {1: " counterclockwise", -1: " clockwise", 2: ""}[turns]
        return [
            f"How do I rotate the matrix `a` by {90 * abs(turns)} degrees{way}?",
            f"`a` is a small image. Give it a {'half' if turns == 2 else 'quarter'} turn{way}.",
        ]

    def example():
        return np.array([[4, 1, 6], [2, 8, 3]])

    def cases(rng):
        yield from tables(rng)

    def stress(rng):
        yield from awkward_tables(rng)

    def reference(a, turns):
        return np.rot90(a) if turns == 1 else np.rot90(a, turns)

    def also_by_slicing(a, turns):
        return {1: a.T[::-1], -1: a[::-1].T, 2: a[::-1, ::-1]}[turns]

    def mistake_turns_the_wrong_way(a, turns):
        return np.rot90(a, 1 if turns == 2 else -turns)


@task(category="shapes", difficulty=0, train_only=True)
class ShiftWithWrapAround:
    knobs = {"n": [3, 1, 2], "way": ["left", "right"]}
    names = VECTOR_NAMES

    def ask(n, way):
        places = "one place" if n == 1 else f"{n} places"
        return [
            f"How do I shift `a` {places} to the {way}, wrapping around at the ends?",
            f"""Move every element of `a` {places} to the {way}. What falls off one end comes back
            in at the other.""",
        ]

    def example():
        return np.array([4, 1, 6, 2, 8])

    def cases(rng, n):
        yield digits(rng, 5)
        yield from list(vectors(rng, n))[1:]

    def stress(rng, n):
        yield from awkward_vectors(rng, n)

    def reference(a, n, way):
        return np.roll(a, n if way == "right" else -n)

    def also_by_joining(a, n, way):
        cut = -n if way == "right" else n
        return np.concatenate([a[cut:], a[:cut]])

    def mistake_shifts_the_other_way(a, n, way):
        return np.roll(a, -n if way == "right" else n)
