"""Which libraries a template imports on top of NumPy.

A fork costs more the more its parent has loaded, so each job runs on the lightest template that
has what it imports. The choice depends on the task and the code alone, never on what ran before.
"""

from __future__ import annotations

import contextlib
import functools
import importlib
import warnings
from collections.abc import Iterable
from importlib.machinery import PathFinder

from ..core.libraries import BY_NAME, LIBRARIES

TESTING = "testing"
"""Not a library, but what DS-1000's test programs import."""
_MODULES = {
    **{library.name: library.preload for library in LIBRARIES[1:] if library.preload},
    TESTING: "numpy.testing tokenize",
}
BASE = f"""{BY_NAME["numpy"].preload} bisect collections copy datetime fractions functools heapq
itertools math operator statistics string tempfile""".split()
ON_REQUEST = frozenset(library.name for library in LIBRARIES if library.on_request)


def stack(libraries: Iterable[str]) -> tuple[str, ...]:
    """The libraries of the lightest template that has these, in the order of their import."""
    wanted = set(libraries)
    wanted.update(*map(_needs, wanted & BY_NAME.keys()))
    return tuple(name for name in _MODULES if name in wanted)


@functools.cache
def _needs(library: str) -> list[str]:
    return list(filter(PathFinder.find_spec, BY_NAME[library].needs))


def load(library: str | None) -> None:
    """Import a library, or for None the base, and run what is slow or reads files on first use."""
    required, *optional = _MODULES[library].split() if library else BASE
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        importlib.import_module(required)
        for name in optional:
            with contextlib.suppress(ImportError):
                importlib.import_module(name)
        if warm := _WARM.get(library):
            code = compile(warm, "<warm>", "exec")
            for _ in range(_RUNS.get(library, 1)):
                exec(code, {})


_RUNS: dict[str | None, int] = {"pandas": 9}
"""Python specialises a function once it has run eight times, which each child would do again."""
_WARM = {
    None: """
import numpy as np
a = np.random.rand(4, 4)
repr(a), str(a), np.unique(a), np.median(a), np.linalg.inv(a @ a), np.percentile(a, 50)
""",
    "pandas": """
import pickle
import pandas as pd
days = pd.to_datetime(["2024-01-01", "2024-02-01", "2024-02-02"])
df = pd.DataFrame({"k": ["x", "y", "x"], "n": [1, 2, 3], "v": [0.5, None, 2], "day": days})
df = pickle.loads(pickle.dumps(df)).copy()
df["share"] = df["n"] / df.groupby("k")["n"].transform("sum")
df.loc[df["k"].isin(["x"]) & df["v"].notna(), "v"] = 1.0
totals = df.groupby(["k", "n"]).agg(total=("v", "sum")).reset_index()
df.merge(totals, on="k", how="left").sort_values(["k", "v"]).drop_duplicates("k").iloc[:1]
pd.concat([df, df]).drop(columns="day").rename(columns={"k": "key"}).fillna(0).melt("key")
df.set_index(["k", "day"])["n"].unstack(), df["k"].str.upper().value_counts()
df["day"].dt.month.astype(float).apply(abs), df[["n", "v"]].sum(axis=1), list(df.items())
repr(df), repr(df["n"])
""",
    # KMeans reads /proc/self/maps the first time that it runs.
    "sklearn": """
from sklearn.cluster import KMeans
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
X, y = [[0.0], [1.0], [2.0], [3.0]], [0, 1, 0, 1]
KMeans(2, n_init=1, random_state=0).fit(X)
cross_val_score(LogisticRegression(), X, y, cv=2)
""",
    "matplotlib": """
import io
import matplotlib.pyplot as plt
plt.plot([0, 1])
plt.savefig(io.BytesIO())
plt.close("all")
""",
}
