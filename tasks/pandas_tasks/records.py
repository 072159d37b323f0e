"""Draw the columns of everyday tables: keys that repeat, dates, and gaps."""

import numpy as np
import pandas as pd

SIZES = (7, 3, 12, 24, 40, 40)
"""The rows of a family's cases. Variants show the first, and the last two hold most of what can
happen, since a row costs far less than a case."""
ANY_ARRANGEMENT = ["order", "index", "column_order"]
"""What is ignored where every row says what it is about, and no order was asked for."""

PEOPLE = """Ada Amir Ben Bea Carl Chen Dana Dev Elif Emma Femi Finn Gita Gus Hana Hugo Ines Ivan Jo
Jude Kai Kim Lena Luis Mia Mo Nia Noor Olga Omar Pia Raj Rosa Sam Sara Tara Tom Uma Vera Wei Yara
Yuki Zak Zoe""".split()
TOWNS = "Bath Derby Dover Exeter Hull Leeds Luton Perth Ripon Truro Wells York".split()
FIRMS = "Acme Borg Cobalt Delta Elgin Fenwick Garnet Hale Ionic Juno Kestrel Lumen".split()
PRODUCTS = "bench chair clock desk easel lamp mirror rug shelf sofa stool vase".split()
REGIONS = ["central", "east", "north", "south", "west"]


def some_of(rng, pool, count):
    """Without repeats, and fewer where the pool runs out."""
    return rng.permutation(pool)[:count]


def repeating(rng, pool, rows, each=3):
    """Keys that come about `each` times, as far as the pool allows. There are at least two."""
    used = some_of(rng, pool, min(rows, max(2, round(rows / each))))
    return rng.permutation(np.concatenate([used, rng.choice(used, rows - len(used))]))


def evenly(rng, values, rows):
    """Each value about equally often, so that even a small table has all of them."""
    return rng.permutation(np.resize(values, rows))


def serials(rng, rows):
    """Rising ids that are not the numbers of the rows."""
    return rng.integers(100, 900) + rng.integers(1, 4, rows).cumsum()


def days(offsets, start="2024-03-01"):
    return (pd.Timestamp(start) + pd.to_timedelta(offsets, unit="D")).as_unit("us")


def minutes(offsets, start="2024-03-01 08:00"):
    return (pd.Timestamp(start) + pd.to_timedelta(offsets, unit="min")).as_unit("us")


def with_gaps(rng, values, share=0.25):
    """At least one value is missing, and at least one is not."""
    rows = len(values)
    return pd.Series(values).mask(rng.permutation(rows) < np.clip(int(rows * share), 1, rows - 1))


def with_gaps_by(rng, values, keys):
    """Every key keeps a value."""
    spare = np.flatnonzero(pd.Series(keys).duplicated())
    lost = some_of(rng, spare, 1 + len(spare) // 4)
    return pd.Series(values).mask(np.isin(np.arange(len(values)), lost))


def shuffled(rng, table):
    return table.iloc[rng.permutation(len(table))].reset_index(drop=True)
