"""The libraries that task code may use. Everything that depends on their names reads this table."""

from __future__ import annotations

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Library:
    name: str
    """As it is imported."""
    distribution: str
    """As it is installed."""
    preload: str = ""
    """The modules that a template imports. The first must exist, and the others may."""
    needs: tuple[str, ...] = ()
    """Libraries that it imports in turn, where they are installed."""
    folders: tuple[str, ...] = ()
    """What else it puts into site-packages."""
    cold: str = ""
    """A module that no template imports, by which the sandbox is tested."""
    on_request: bool = False
    """It gets a template because a solution imports it. Few do, to bound the templates' number."""
    reported: bool = True
    """Verdict rows and `doctor` give its version."""


LIBRARIES = (
    Library(
        "numpy",
        "numpy",
        """numpy numpy.random numpy.linalg numpy.fft numpy.ma numpy.polynomial numpy.char numpy.rec
        numpy.lib.stride_tricks""",
        cold="numpy.matlib",
    ),
    Library(
        "scipy",
        "scipy",
        """scipy scipy.stats scipy.cluster scipy.fft scipy.integrate scipy.interpolate scipy.linalg
        scipy.ndimage scipy.optimize scipy.signal scipy.sparse scipy.spatial""",
        cold="scipy.fftpack",
        on_request=True,
    ),
    Library(
        "pandas",
        "pandas",
        "pandas pandas.io.formats.string pandas.core.reshape.reshape pandas.core.methods.to_dict",
        on_request=True,
    ),
    Library(
        "sklearn",
        "scikit-learn",
        """sklearn sklearn.calibration sklearn.cluster sklearn.compose sklearn.datasets
        sklearn.decomposition sklearn.ensemble sklearn.feature_extraction sklearn.feature_selection
        sklearn.impute sklearn.linear_model sklearn.metrics sklearn.model_selection
        sklearn.naive_bayes sklearn.neighbors sklearn.pipeline sklearn.preprocessing sklearn.svm
        sklearn.tree""",
        needs=("scipy", "pandas"),
        folders=("scikit_learn",),
        cold="sklearn.mixture",
        on_request=True,
    ),
    Library(
        "matplotlib",
        "matplotlib",
        "matplotlib.pyplot matplotlib.backends.backend_agg PIL.PngImagePlugin",
        folders=("mpl_toolkits", "pylab"),
    ),
    Library("seaborn", "seaborn", "seaborn", ("scipy", "pandas", "matplotlib"), reported=False),
    Library("statsmodels", "statsmodels", "statsmodels.api", reported=False),
    Library("xgboost", "xgboost", "xgboost", folders=("xgboost_cpu",), reported=False),
    Library("gensim", "gensim", "gensim gensim.models", reported=False),
    Library("torch", "torch", "torch torch.testing torch._dynamo"),
    Library("tensorflow", "tensorflow", "tensorflow keras", folders=("keras",)),
    Library("yaml", "pyyaml", reported=False),
)
BY_NAME = {library.name: library for library in LIBRARIES}
REPORTED = tuple(library.distribution for library in LIBRARIES if library.reported)

USES_FILES = re.compile(
    r"\b(open|Path|tempfile|mkdir|makedirs|connect|dump|save\w*|write\w*|tofile|\w+Writer"
    r"|to_(csv|json|parquet|excel|pickle|feather|hdf|sql|xml|html|stata))\b *[(.]"
)
"""Matches code that may write files."""
_IMPORTED = re.compile(r"^[ \t]*(?:import|from) (\w+)|^[ \t]*import .*, (\w+)", re.M)


def imported_by(source: str) -> set[str]:
    """The top-level names that a task's own source imports."""
    return {first or second for first, second in _IMPORTED.findall(source)}
