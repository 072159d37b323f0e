"""Repairs to single DS-1000 problems, as data. Each has a test.

`replace` keeps a problem running on today's libraries, and holds in both protocols. The rest
holds in `strict` alone. For the NumPy problems, `audit.py` has that part.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from . import checkers


@dataclass(frozen=True)
class Repair:
    reason: str
    replace: tuple[tuple[str, str], ...] = ()
    """Substitutions in the reference and the test program."""
    checker: str = ""
    more_inputs: tuple[str, ...] = ()
    """Further values of `test_input`, on which the reference gives the expected value."""
    free_shape: bool = False
    cpu_factor: int = 1


def _checker(function: Callable[[Any, Any], bool]) -> str:
    """A checker travels as source, because it may run under another interpreter."""
    source = inspect.getsource(function)
    return f"from typing import Any\n{source}\nexec_test = {function.__name__}"


_IN1D = Repair("NumPy 2.4 removed in1d", replace=(("np.in1d(", "np.isin("),))
_OTHER_LIMITS = Repair(
    "the answer equals the input `c` on its only case, and SciPy 1.15 removed quadrature",
    replace=(("integrate.quadrature(", "integrate.quad("),),
    more_inputs=("(3, 1, 4)",),
)
_TWO_LAYOUTS = Repair(
    "the problem accepts its probabilities fold by fold or joined, which differ in shape",
    free_shape=True,
    checker=_checker(checkers.any_listed),
)
_DUMMIES = Repair(
    "the checker ignores the encoded columns, and accepts any result of an unforeseen type",
    free_shape=True,
    checker=_checker(checkers.features_then_dummies),
)

REPAIRS = {
    353: _IN1D,
    354: _IN1D,
    442: _IN1D,
    443: _IN1D,
    455: Repair(
        "NumPy 2 no longer turns a NaN default among strings into 'nan'",
        replace=(("default=np.nan", "default='nan'"), ("default = np.nan", "default='nan'")),
    ),
    730: Repair(
        "the answer is True on every case",
        more_inputs=("(1, 100, [i * i / 100 for i in range(1, 100)])",),
    ),
    738: Repair("the answer is 1 on its only case", more_inputs=("np.tile([0.0, 1.0], (4, 3))",)),
    794: _OTHER_LIMITS,
    795: _OTHER_LIMITS,
    839: _TWO_LAYOUTS,
    840: _TWO_LAYOUTS,
    849: Repair("the search that it asks for takes about the whole CPU limit", cpu_factor=10),
    866: _DUMMIES,
    867: _DUMMIES,
}

LIVE = {
    706: "the checker looks for a saved model's files",
    930: "the checker looks for a saved model's file",
    **dict.fromkeys(range(831, 837), "the checker inspects a pipeline"),
    **dict.fromkeys([841, 842], "the right answer is the input, so no result shows the work"),
    **dict.fromkeys([852, 853, 916, 917, 918], "there are no test cases, only a source rule"),
    **dict.fromkeys(range(932, 936), "the checker inspects an optimiser"),
}
"""Problems beside Matplotlib's that plain data cannot decide."""
