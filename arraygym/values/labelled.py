"""Split pandas objects and sparse matrices into the plain parts by which they are compared."""

from __future__ import annotations

import sys
from typing import Any

import numpy as np

Parts = list[tuple[str, Any, Any]]
"""For each part: its name in a message, the result's value and the expected value."""


def is_sparse(value: Any) -> bool:
    sparse = sys.modules.get("scipy.sparse")
    return sparse is not None and bool(sparse.issparse(value))


def is_pandas(value: Any, *kinds: str) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(value, tuple(getattr(pandas, k) for k in kinds))


def table_parts(result: Any, expected: Any) -> Parts | None:
    """For an expected frame or series. Labels count, so None where the result has to have some."""
    pandas = sys.modules["pandas"]
    if type(result) is not type(expected):
        numbered = expected.ndim == 1 and expected.index.equals(pandas.RangeIndex(len(expected)))
        return [("values", result, _values(expected))] if numbered else None
    parts = [("index", _values(result.index), _values(expected.index))]
    if expected.ndim == 1:
        return [*parts, ("values", _values(result), _values(expected))]
    parts.insert(0, ("columns", _values(result.columns), _values(expected.columns)))
    pairs = zip(result.items(), expected.items(), strict=False)
    return parts + [(f"column {n!r}", _values(got), _values(want)) for (_, got), (n, want) in pairs]


def _values(column: Any) -> np.ndarray[Any, Any]:
    """Every way of writing a gap, from None to `pd.NA`, becomes NaN."""
    if isinstance(column.dtype, np.dtype) and column.dtype != object:
        return np.asarray(column)
    values = np.array(column.to_numpy(dtype=object))
    values[sys.modules["pandas"].isna(values)] = np.nan
    return values


def sparse_parts(result: Any, expected: Any) -> Parts:
    """For two sparse matrices of one shape: their values wherever either has one."""
    got, want = result.tocsr(), expected.tocsr()
    cells = ((got != 0) + (want != 0)).nonzero()
    if not len(cells[0]):
        return []
    given, wanted = (np.asarray(matrix[cells]).ravel() for matrix in (got, want))
    return [("stored values", given, wanted)]
