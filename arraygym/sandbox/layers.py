"""The libraries of a template, as layers on top of NumPy.

A fork costs more the more its parent has loaded, so each job runs on the lightest template that
has what it imports. The choice depends on the task and the code alone, never on what ran before.
"""

from __future__ import annotations

import contextlib
import importlib
import warnings
from collections.abc import Iterable

NUMPY = """
numpy numpy.random numpy.linalg numpy.fft numpy.ma numpy.polynomial numpy.char numpy.rec
numpy.lib.stride_tricks bisect collections copy datetime fractions functools heapq itertools math
operator statistics string tempfile
""".split()

# The first module of a layer must import. The others are only warmed, where they exist.
_MODULES = {
    "scipy": """scipy scipy.stats scipy.cluster scipy.fft scipy.integrate scipy.interpolate
        scipy.linalg scipy.ndimage scipy.optimize scipy.signal scipy.sparse scipy.spatial""",
    "sklearn": """sklearn sklearn.calibration sklearn.cluster sklearn.compose sklearn.datasets
        sklearn.decomposition sklearn.ensemble sklearn.feature_extraction sklearn.feature_selection
        sklearn.impute sklearn.linear_model sklearn.metrics sklearn.model_selection
        sklearn.naive_bayes sklearn.neighbors sklearn.pipeline sklearn.preprocessing sklearn.svm
        sklearn.tree""",
    "pandas": "pandas pandas.io.formats.string pandas.core.reshape.reshape",
    "matplotlib": "matplotlib.pyplot matplotlib.backends.backend_agg PIL.PngImagePlugin",
    "seaborn": "seaborn",
    "statsmodels": "statsmodels.api",
    "xgboost": "xgboost",
    "gensim": "gensim gensim.models",
    "torch": "torch torch.testing torch._dynamo",
    "tensorflow": "tensorflow keras",
    "official": "numpy.testing tokenize",
}
_BELOW = {"sklearn": {"scipy"}, "seaborn": {"scipy", "pandas", "matplotlib"}}

NAMES = tuple(_MODULES)
ON_REQUEST = frozenset({"scipy", "sklearn", "pandas"})
"""Only these are loaded because a solution asks, which bounds the number of templates."""


def stack(libraries: Iterable[str]) -> tuple[str, ...]:
    wanted = set(libraries)
    wanted = wanted.union(*(_BELOW.get(name, ()) for name in wanted))
    return tuple(name for name in NAMES if name in wanted)


def load(layer: str | None) -> None:
    """Import a layer, or for None the base, and run what is slow or reads files on first use."""
    required, *optional = _MODULES[layer].split() if layer else NUMPY
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        importlib.import_module(required)
        for name in optional:
            with contextlib.suppress(ImportError):
                importlib.import_module(name)
        if warm := _WARM.get(layer):
            exec(warm, {})


_WARM = {
    None: """
import numpy as np
a = np.random.rand(4, 4)
repr(a), str(a), np.unique(a), np.median(a), np.linalg.inv(a @ a), np.percentile(a, 50)
""",
    "pandas": """
import pandas as pd
frame = pd.DataFrame({"a": [1, 2], "b": ["x", "y"]})
repr(frame), repr(frame.groupby("b").sum()["a"])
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
