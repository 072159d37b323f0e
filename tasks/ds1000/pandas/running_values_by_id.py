"""A running sum or maximum of the values of each id."""

from collections import Counter

import pandas as pd

from arraygym.suites.ds1000.audit import audit

AS_SHOWN = (
    "the question shows the columns in another order than the set-up has, and published cases "
    "lack its column `stuff`"
)


def values_by_id(rng):
    """The sums of the first id fall below zero and recover."""
    for others in [0, 1, 2, 3, 4, 5, 6, 7]:
        ids = rng.permutation([0] * 5 + rng.integers(1, 4, others).tolist())
        values = rng.integers(-9, 10, len(ids))
        values[ids == 0] = [-1, rng.integers(-6, 0), rng.integers(8, 20), 0, rng.integers(-9, 9)]
        stuff = rng.integers(10, 9999, len(ids)).astype(str)
        yield pd.DataFrame(
            {"id": rng.permutation(list("ABCD"))[ids], "val": values, "stuff": stuff}
        )


def with_stuff(df):
    return df if "stuff" in df else df.assign(stuff=df.index.astype(str))


def running_sums(df):
    totals = Counter()
    for key, value in zip(df["id"], df["val"], strict=True):
        totals[key] += value
        yield totals[key]


@audit(143, 144, 145, ignore=["column_order"], reason=AS_SHOWN)
class RunningSum:
    """Ids in any order, with whole numbers of either sign and no gaps."""

    def published(test_input):
        return with_stuff(test_input)

    def cases(rng):
        yield from values_by_id(rng)

    def also_row_by_row(df):
        return df.assign(cumsum=list(running_sums(df)))


@audit(146, ignore=["column_order"], reason=AS_SHOWN)
class RunningMaximum:
    """Ids in any order, with whole numbers of either sign and no gaps."""

    def published(test_input):
        return with_stuff(test_input)

    def cases(rng):
        yield from values_by_id(rng)

    def also_by_a_window(df):
        return df.assign(cummax=df.groupby("id")["val"].expanding().max().droplevel("id"))


@audit(147, ignore=["column_order"], reason=AS_SHOWN)
class RunningSumNotBelowZero:
    """Ids in any order, with whole numbers of either sign and no gaps."""

    def published(test_input):
        return with_stuff(test_input)

    def cases(rng):
        yield from values_by_id(rng)

    def also_row_by_row(df):
        return df.assign(cumsum=[max(total, 0) for total in running_sums(df)])
