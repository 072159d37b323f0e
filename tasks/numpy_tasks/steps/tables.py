"""Steps that read a table, which has a row for each position."""

import numpy as np

from arraygym.suites.numpy_tasks.steps import step


@step("count", t="table", terms="spread, imbalance")
class RowSpread:
    says = [
        "A {day}'s {it} is its highest {t} minus its lowest.",
        "The {it} of a {day} is the difference between the largest and the smallest {t} in its "
        "row.",
    ]

    def reference(t):
        return np.ptp(t, axis=1)

    def plain(t):
        return [max(row) - min(row) for row in t]

    def mistake_compares_the_outer_columns(t):
        return abs(t[:, -1] - t[:, 0])


@step("count", t="table", terms="trimmed total, adjusted total")
class TrimmedRow:
    knobs = {"high": {True: "highest", False: "lowest"}}
    says = [
        "A {day}'s {it} is the sum of its {t}s without the {high}; in a tie only one is left out.",
        "The {it} of a {day} adds up the {t}s in its row, and takes off the {high} of them once.",
    ]

    def reference(t, high):
        return t.sum(axis=1) - (t.max(axis=1) if high else t.min(axis=1))

    def plain(t, high):
        return [sum(sorted(row, reverse=high)[1:]) for row in t]

    def mistake_drops_all_ties(t, high):
        return (t * (t != (t.max(axis=1) if high else t.min(axis=1))[:, None])).sum(axis=1)


@step("labels", t="table", terms="winner, top performer")
class WinningColumn:
    says = [
        "A {day}'s {it} is the {t.column} with the highest {t} in its row, known by its column "
        "number; in a tie it is the last such column.",
        "The {it} of a {day} is the column number of the {t.column} whose {t} is largest there, "
        "and the higher number if several are.",
    ]

    def reference(t):
        return t.shape[1] - 1 - t[:, ::-1].argmax(axis=1)

    def plain(t):
        return [max((v, column) for column, v in enumerate(row))[1] for row in t]

    def mistake_takes_the_first_in_a_tie(t):
        return t.argmax(axis=1)


@step("count", t="table", m="mask", terms="best haul, top total")
class BestColumnSinceReset:
    says = [
        "Every {t.column} keeps a running total of its {t}s, and all start afresh with each {m} "
        "{day}, whose own {t}s count. A {day}'s {it} is the largest of these totals, that {day} "
        "included.",
        "For the {it} of a {day}, add up each {t.column}'s {t}s from the latest {m} {day} (which "
        "may be this one; from the first {day} if there is none) through this {day}, and take the "
        "largest sum.",
    ]

    def reference(t, m):
        out = np.zeros(len(t), dtype=int)
        totals = 0
        for i, row in enumerate(t):
            totals = row if m[i] else totals + row
            out[i] = totals.max()
        return out

    def plain(t, m):
        out, rows = [], []
        for row, resets in zip(t, m, strict=True):
            rows = [row] if resets else [*rows, row]
            out.append(max(map(sum, zip(*rows, strict=True))))
        return out

    def mistake_adds_up_the_best_of_each_row(t, m):
        part = np.cumsum(m)
        return np.tril(part[:, None] == part) @ t.max(axis=1)


@step("mask", t="table", terms="encouraging, promising")
class MostColumnsRose:
    says = [
        "A {day} is {it} if strictly more {t.column}s have a higher {t} than on the previous {day} "
        "than have a lower one; the first {day} is not.",
        "The {it} {day}s are those, after the first, on which the {t.column}s whose {t} rose from "
        "the previous {day} outnumber those whose {t} fell.",
    ]

    def reference(t):
        directions = np.sign(np.diff(t, axis=0, prepend=t[:1]))
        return directions.sum(axis=1) > 0

    def plain(t):
        out = [False]
        for old, new in zip(t, t[1:], strict=False):
            pairs = list(zip(old, new, strict=True))
            out.append(sum(b > a for a, b in pairs) > sum(b < a for a, b in pairs))
        return out

    def mistake_compares_the_totals(t):
        return np.r_[False, np.diff(t.sum(axis=1)) > 0]
