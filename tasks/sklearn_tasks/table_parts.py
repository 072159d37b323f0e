"""What the judgement families share: makers of columns, and knob values.

A maker lays out every pattern that a solution must handle, such as gaps among both the training and
the held-out rows, with periods that share no factor. `shuffled` then hides the layout.
"""

import numpy as np
import pandas as pd

from .choices import code


def shuffled(rng, **columns):
    order = rng.permutation(len(next(iter(columns.values()))))
    arrays = {name: np.asarray(values)[order] for name, values in columns.items()}
    # Left to itself, pandas picks a dtype for text by its version and by what else is installed.
    text = {name: pd.Series(a, dtype=object) for name, a in arrays.items() if a.dtype.kind in "UO"}
    return pd.DataFrame(arrays | text)


def every(period, rows):
    return np.arange(rows) % period == 0


def measured(rng, mean, spread, rows, decimals=1):
    return rng.normal(mean, spread, rows).round(decimals)


def sized(rng, typical, rows, decimals=1):
    """Positive values with a long tail, such as prices."""
    return (typical * rng.lognormal(0, 0.4, rows)).round(decimals)


def with_gaps(values, period=7):
    return np.where(np.arange(len(values)) % period == 1, np.nan, values)


def remarks(rng, words, rows):
    """A text column that is blank in some rows."""
    return np.where(np.arange(rows) % 4 == 1, None, rng.choice(words, rows))


def tagged(prefix, numbers):
    return [f"{prefix}{number}" for number in numbers]


def serials(rng, prefix, rows):
    return tagged(prefix, rng.choice(9000, rows, replace=False) + 1000)


RIDGES = [code("linear_model", f"Ridge(alpha={a})") for a in (2.0, 0.5, 3.0, 5.0, 8.0, 12.0, 20.0)]
# Newton's method takes the same steps in any order of rows and columns, and needs no scaling.
LOGISTICS = [
    code("linear_model", f"LogisticRegression(C={c}, solver='newton-cholesky')")
    for c in (0.5, 0.1, 0.2, 0.3, 0.7, 2.0, 3.0)
]
# At the usual tolerance, the default solver would pass on some tables and fail on others.
NEWTON_RTOL = 1e-9
