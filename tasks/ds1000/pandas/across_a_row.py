"""Values that depend on the rest of their row: sums, modes, and rounding beside gaps."""

import numpy as np
import pandas as pd

from arraygym.suites.ds1000.audit import audit

FLOAT_COUNTS = "the checker demands counts as floats, although the question shows integers"


def shares_with_gaps(rng, gaps):
    """`gaps` holds the rows of the gaps in each column. No value lies halfway between two cents."""
    for i, (in_dogs, in_cats) in enumerate(gaps):
        shape = 4 + i % 4, 2
        values = (
            rng.integers(-50, 300, shape) * 100 + rng.choice([7, 23, 49, 51, 88], shape)
        ) / 1e4
        rows = [
            (pd.NA if n in in_dogs else dogs, pd.NA if n in in_cats else cats)
            for n, (dogs, cats) in enumerate(values.tolist())
        ]
        yield pd.DataFrame(rows, columns=["dogs", "cats"])


@audit(
    271,
    patch=[("0.215", "0.216")],
    reason="a published value lies halfway, where Python and NumPy round in different directions",
)
class RoundBesideGaps:
    """Floats that are not halfway between two cents. `dogs` has any number of `pd.NA`."""

    def cases(rng):
        gaps = [[0], [4], [], [1, 2], [0, 3], [2], [0, 1, 2, 4], [5]]
        yield from shares_with_gaps(rng, [(rows, []) for rows in gaps])

    def also_as_nullable_floats(df):
        return df.assign(dogs=df["dogs"].astype("Float64").round(2))


@audit(272)
class RoundCompleteRows:
    """Floats that are not halfway between two cents. Either column may have `pd.NA` anywhere."""

    def cases(rng):
        gaps = [([0], [1]), ([4], []), ([], [2]), ([1, 2], [2, 5]), ([], []), ([2], [0, 3])]
        yield from shares_with_gaps(rng, [*gaps, ([0, 1, 4], [5]), ([6], [6])])

    def also_as_nullable_floats(df):
        df = df.astype("Float64")
        return df.dropna().round(2).combine_first(df)


def columns_and_choice(rng):
    for i, chosen in enumerate([1, 2, 3, 3, 4, 5, 6, 7]):
        labels = [f"Col {letter}" for letter in "ABCEKQZ"]
        shape = rng.integers(3, 7), len(labels)
        values = rng.normal(0, 30, shape) if i % 3 == 2 else rng.integers(1, 100, shape)
        yield pd.DataFrame(values, columns=labels), rng.permutation(labels)[:chosen].tolist()


@audit(273)
class SumOfListedColumns:
    """Columns of numbers without gaps, and the labels of one or more of them in any order."""

    def cases(rng):
        yield from columns_and_choice(rng)

    def also_column_by_column(df, list_of_my_columns):
        return df.assign(Sum=sum(df[name] for name in list_of_my_columns))


@audit(274)
class MeanOfListedColumns:
    """Columns of numbers without gaps, and the labels of one or more of them in any order."""

    def cases(rng):
        yield from columns_and_choice(rng)

    def also_column_by_column(df, list_of_my_columns):
        return df.assign(Avg=sum(df[name] for name in list_of_my_columns) / len(list_of_my_columns))


@audit(
    275,
    ignore=["column_order"],
    reason="the checker demands an order of the new columns, which the question does not",
)
class StatisticsOfListedColumns:
    """Columns of numbers without gaps, and the labels of one or more of them in any order."""

    def cases(rng):
        yield from columns_and_choice(rng)

    def also_with_numpy(df, list_of_my_columns):
        statistics = {"Avg": np.mean, "Min": np.min, "Max": np.max, "Median": np.median}
        values = df[list_of_my_columns].to_numpy()
        return df.assign(**{name: of(values, axis=1) for name, of in statistics.items()})


def rows_of_repeats(rng, patterns, values):
    """A pattern says how often each distinct value of a row occurs. The last case has all."""
    picks = [*(rng.integers(0, len(patterns), rows) for rows in [1, 3, 3, 4, 5, 6, 8])]
    for i, pick in enumerate([*picks, [*range(len(patterns))] * 2]):
        pool = values[i % len(values)]
        rows = [rng.permutation(pool)[: len(patterns[n])].repeat(patterns[n]) for n in pick]
        df = pd.DataFrame([rng.permutation(row) for row in rows])
        yield df.rename(columns=lambda n: f"bit{n + 1}")


def commonest(df):
    """For each row, all of its most frequent values, and how often each of them occurs."""
    counted = [np.unique(row, return_counts=True) for row in df.to_numpy()]
    return [v[n == n.max()].tolist() for v, n in counted], [n.max() for _, n in counted]


@audit(284, reason=FLOAT_COUNTS)
class CommonerBit:
    """Five columns of zeros and ones, so that no row has a tie."""

    def cases(rng):
        yield from rows_of_repeats(rng, [[5], [4, 1], [3, 2]], [[0, 1]])

    def also_by_counting(df):
        counts = pd.DataFrame({bit: df.eq(bit).sum(axis=1) for bit in [0, 1]})
        return df.assign(frequent=counts.idxmax(axis=1), freq_count=counts.max(axis=1))


@audit(285, reason=FLOAT_COUNTS)
class CommonestInteger:
    """Five columns of integers. Each row has a single most frequent one."""

    def cases(rng):
        patterns = [[5], [4, 1], [3, 2], [3, 1, 1], [2, 1, 1, 1]]
        yield from rows_of_repeats(rng, patterns, [range(6), range(6), [-3, -1, 0, 2, 17, 250]])

    def also_by_counting(df):
        modes, counts = commonest(df)
        return df.assign(frequent=[mode for (mode,) in modes], freq_count=counts)


@audit(286, reason=FLOAT_COUNTS, note="The order within a list does not matter.")
class AllCommonestIntegers:
    """Six columns of integers. A row has from one to six most frequent ones."""

    def cases(rng):
        patterns = [[6], [4, 2], [3, 3], [2, 2, 2], [2, 2, 1, 1], [1] * 6]
        yield from rows_of_repeats(rng, patterns, [range(7), range(7), [-3, -1, 0, 2, 17, 250]])

    def also_by_counting(df):
        modes, counts = commonest(df)
        return df.assign(frequent=modes, freq_count=counts)
