"""Rows that are sorted within their groups, and values whose ties their labels break."""

import numpy as np
import pandas as pd

from arraygym.suites.ds1000.audit import audit

from .interleaved_keys import interleaved_keys

KEY_IS_LOST = "on pandas 3, the reference loses the column cokey, which the question shows"
TOKENS = "ant any anyway bee home 12b 700 ok okay tea zoo yes".split()


def keyed_rows(rng):
    for sizes in [[3], [2, 2], [3, 1], [4, 3], [2, 3, 2], [1, 4, 3], [5, 4], [3, 3, 3]]:
        labels = np.sort(rng.choice(900, len(sizes), replace=False)) + 11168000
        rows = sum(sizes)
        yield pd.DataFrame(
            {
                "cokey": interleaved_keys(rng, labels, sizes),
                "A": rng.choice(150, rows, replace=False),
                "B": rng.integers(0, 150, rows),
            }
        )


def scored_tokens(rng):
    for rows, levels in [(3, 3), (4, 1), (5, 2), (6, 2), (8, 3), (9, 4), (12, 2), (12, 3)]:
        scores = rng.choice(np.arange(50, 101), levels, replace=False) / 100
        yield pd.Series(rng.permutation(np.resize(scores, rows)), rng.permutation(TOKENS)[:rows])


def by_value_and_label(s):
    return sorted(s.items(), key=lambda item: item[::-1])


@audit(160, reason=KEY_IS_LOST)
class RisingWithinGroups:
    """Whole numbers without gaps. The rows of groups may be mixed, and no group has a tie in A."""

    def cases(rng):
        yield from keyed_rows(rng)

    def reference(df):
        return pd.concat({key: rows.sort_values("A") for key, rows in df.groupby("cokey")})

    def also_by_one_sort(df):
        ordered = df.sort_values(["cokey", "A"])
        return ordered.set_index(["cokey", ordered.index], drop=False)


@audit(161, reason=KEY_IS_LOST)
class FallingWithinGroups:
    """Whole numbers without gaps. The rows of groups may be mixed, and no group has a tie in A."""

    def cases(rng):
        yield from keyed_rows(rng)

    def reference(df):
        groups = df.groupby("cokey")
        return pd.concat({key: rows.sort_values("A", ascending=False) for key, rows in groups})

    def also_by_one_sort(df):
        ordered = df.sort_values(["cokey", "A"], ascending=[True, False])
        return ordered.set_index(["cokey", ordered.index], drop=False)


@audit(173)
class SeriesByValueAndLabel:
    """Floats with ties and no gaps, under distinct labels of small letters and digits."""

    def cases(rng):
        yield from scored_tokens(rng)

    def also_through_python(s):
        return pd.Series(dict(by_value_and_label(s)))


@audit(
    174,
    ignore=["index"],
    reason="the checker demands a new index, where the question shows the old positions, and "
    "the shown label 1 may be a number or text",
    note="The shown rows give the layout, and are not the first rows of the result.",
)
class FrameByValueAndLabel:
    """Floats with ties and no gaps, under distinct labels of small letters and digits."""

    def cases(rng):
        yield from scored_tokens(rng)

    def also_through_python(s):
        return pd.DataFrame(by_value_and_label(s), columns=["index", 1])

    def sound_the_label_is_text(s):
        return pd.DataFrame(by_value_and_label(s), columns=["index", "1"])
