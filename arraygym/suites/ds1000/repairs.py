"""Substitutions that keep a published problem running on today's libraries, in both protocols.

What only `strict` changes is in the problem's audit.
"""

from __future__ import annotations

from typing import NamedTuple


class Substitution(NamedTuple):
    reason: str
    pairs: tuple[tuple[str, str], ...]
    """The old and the new text, in the reference and the test program."""


_IN1D = Substitution("NumPy 2.4 removed in1d", (("np.in1d(", "np.isin("),))
_QUADRATURE = Substitution(
    "SciPy 1.15 removed quadrature", (("integrate.quadrature(", "integrate.quad("),)
)
SUBSTITUTIONS = {
    **dict.fromkeys([353, 354, 442, 443], _IN1D),
    455: Substitution(
        "NumPy 2 no longer turns a NaN default among strings into 'nan'",
        (("default=np.nan", "default='nan'"), ("default = np.nan", "default='nan'")),
    ),
    **dict.fromkeys([794, 795], _QUADRATURE),
}

LIVE = {706, 930, *range(831, 837), 841, 842, 852, 853, 916, 917, 918, *range(932, 936)}
"""Beside Matplotlib's, these have checkers that inspect an estimator, an optimiser or a file, or
that cannot tell the answer from the input. Only an audit makes plain data of their results."""
