"""Chained questions that first make a vector of a matrix."""

# The code of `then` reads the variable that the first step sets.
# ruff: noqa: F841

import numpy as np

from arraygym.suites.authoring import task

from ..chain_inputs import crowded_tables, small_tables
from ..second_steps import on, wordings
from ..small_inputs import TABLE_NAMES


@task(category="chained", difficulty=1, train_only=True)
class ChainFromLineSums:
    knobs = {
        "axis": [1, 0],
        "then": on(
            "sums", "largest smallest mean median span ascending descending count_positive squares"
        ),
    }
    names = TABLE_NAMES

    def ask(axis, then):
        line = "row" if axis else "column"
        return wordings(
            f"Sum each {line} of `a`",
            f"get the total of each {line} of `a`",
            f"the {line} sums",
            then,
        )

    def example():
        return np.array([[4, -2, 7], [5, 1, 0], [3, 8, -1]])

    def cases(rng):
        yield from small_tables(rng)

    def stress(rng):
        yield from crowded_tables(rng)

    def reference(a, axis, then):
        sums = a.sum(axis=axis)
        return then

    def also_with_lists(a, axis, then):
        sums = [sum(line) for line in (a if axis else a.T).tolist()]
        return then.plain

    def mistake_skips_the_first_step(a, then):
        sums = a
        return then

    def mistake_skips_the_second_step(a, axis):
        return a.sum(axis=axis)


@task(category="chained", difficulty=1, train_only=True)
class ChainFromLineMeans:
    knobs = {
        "axis": [1, 0],
        "then": on(
            "means", "largest smallest span ascending descending differences rounded_down centred"
        ),
    }
    names = TABLE_NAMES

    def ask(axis, then):
        line = "row" if axis else "column"
        return wordings(
            f"Take the mean of each {line} of `a`",
            f"average each {line} of `a`",
            f"the {line} means",
            then,
        )

    def example():
        return np.array([[4, -2, 7], [5, 1, 0], [3, 8, -1]])

    def cases(rng):
        yield from small_tables(rng)

    def stress(rng):
        yield from crowded_tables(rng)

    def reference(a, axis, then):
        means = a.mean(axis=axis)
        return then

    def also_with_lists(a, axis, then):
        means = [sum(line) / len(line) for line in (a if axis else a.T).tolist()]
        return then.plain

    def mistake_skips_the_first_step(a, then):
        means = a
        return then

    def mistake_skips_the_second_step(a, axis):
        return a.mean(axis=axis)


@task(category="chained", difficulty=1, train_only=True)
class ChainFromLineExtremes:
    knobs = {
        "axis": [1, 0],
        "largest": [True, False],
        "then": on("extremes", "total mean median ascending descending running_total"),
    }
    names = TABLE_NAMES

    def ask(axis, largest, then):
        line = "row" if axis else "column"
        kind, extreme = ("largest", "maximum") if largest else ("smallest", "minimum")
        return wordings(
            f"Take the {kind} value in each {line} of `a`",
            f"find the {extreme} of each {line} of `a`",
            "those values",
            then,
        )

    def example():
        return np.array([[4, -2, 7], [5, 1, 0], [3, 8, -1]])

    def cases(rng):
        yield from small_tables(rng)

    def stress(rng):
        yield from crowded_tables(rng)

    def reference(a, axis, largest, then):
        extremes = a.max(axis=axis) if largest else a.min(axis=axis)
        return then

    def also_with_lists(a, axis, largest, then):
        extremes = [max(line) if largest else min(line) for line in (a if axis else a.T).tolist()]
        return then.plain

    def mistake_skips_the_first_step(a, then):
        extremes = a
        return then

    def mistake_skips_the_second_step(a, axis, largest):
        return a.max(axis=axis) if largest else a.min(axis=axis)


@task(category="chained", difficulty=1, train_only=True)
class ChainFromOneLine:
    knobs = {
        "axis": [1, 0],
        "at": [0, 1, -1],
        "then": on(
            "picked",
            """total mean median largest smallest running_total ascending descending reversed
            squares positive_ones""",
        ),
    }
    names = TABLE_NAMES

    def ask(axis, at, then):
        line = "row" if axis else "column"
        which = {0: "first", 1: "second", -1: "last"}[at]
        return wordings(
            f"Take the {which} {line} of `a`",
            f"select the {which} {line} of the matrix `a`",
            f"that {line}'s values",
            then,
        )

    def example():
        return np.array([[4, -2, 7], [5, 1, 0], [3, 8, -1]])

    def cases(rng):
        yield from small_tables(rng)

    def stress(rng):
        yield from crowded_tables(rng)

    def reference(a, axis, at, then):
        picked = a[at] if axis else a[:, at]
        return then

    def also_with_lists(a, axis, at, then):
        picked = a.tolist()[at] if axis else [line[at] for line in a.tolist()]
        return then.plain

    def mistake_skips_the_first_step(a, then):
        picked = a
        return then

    def mistake_skips_the_second_step(a, axis, at):
        return a[at] if axis else a[:, at]
