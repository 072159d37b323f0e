"""Split pandas objects and sparse matrices into the plain parts by which they are compared."""

from __future__ import annotations

import sys
from typing import Any

import numpy as np

Array = np.ndarray[Any, Any]
_ALIKE = {"int64", "Int64", "float64", "Float64"}


def is_sparse(value: Any) -> bool:
    sparse = sys.modules.get("scipy.sparse")
    return sparse is not None and bool(sparse.issparse(value))


def is_pandas(value: Any, *kinds: str) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(value, tuple(getattr(pandas, k) for k in kinds))


def is_table(value: Any) -> bool:
    return is_pandas(value, "DataFrame", "Series")


def is_column(value: Any) -> bool:
    """A pandas object that has values and no labels, such as an `Index` or a `Categorical`."""
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(
        value, (pandas.Index, pandas.api.extensions.ExtensionArray)
    )


def is_numbered(index: Any) -> bool:
    """Whether the labels only count the rows from 0."""
    is_integer = index.nlevels == 1 and index.dtype.kind in "iu" and not index.hasnans
    return not len(index) or (is_integer and np.array_equal(index, np.arange(len(index))))


def columns_of(table: Any) -> list[Any]:
    return [table] if table.ndim == 1 else [column for _, column in table.items()]


def column_name(table: Any, place: int) -> str:
    """For a message."""
    return "values" if table.ndim == 1 else f"column {list(table.columns)[place]!r}"


def arrays_of(table: Any) -> list[Any]:
    """Each column's values, as a NumPy or a pandas array."""
    # Making a Series of a column takes longer than encoding or comparing it.
    if table.ndim == 2 and hasattr(table, "_iter_column_arrays"):
        return list(table._iter_column_arrays())
    return [_array_of(column) for column in columns_of(table)]


def _array_of(column: Any) -> Any:
    is_plain = isinstance(column.dtype, np.dtype) and column.dtype.kind not in "Mm"
    return np.asarray(column) if is_plain else getattr(column, "array", column)


def are_identical(one: Any, other: Any) -> bool:
    """A quick test for the most common columns. False says nothing."""
    dtype = one.dtype
    if isinstance(dtype, np.dtype) and isinstance(other.dtype, np.dtype):
        alike = dtype == other.dtype and dtype.kind in "biufMm"
        return alike and np.asarray(one).tobytes() == np.asarray(other).tobytes()
    is_text = isinstance(dtype, sys.modules["pandas"].StringDtype)
    return is_text and dtype == other.dtype and bool(_array_of(one).equals(_array_of(other)))


def levels_of(index: Any) -> list[Any]:
    return [index.get_level_values(level) for level in range(index.nlevels)]


def gaps_of(column: Any) -> Array:
    """Every way of writing a gap counts, from None to `pd.NA`."""
    return np.asarray(sys.modules["pandas"].isna(column))


def present(column: Any, gaps: Array) -> Array:
    """The values outside the gaps, in a NumPy type where there is one."""
    if isinstance(column.dtype, np.dtype):
        return np.asarray(column)[~gaps]
    values = getattr(column, "array", column)[~gaps]
    if hasattr(column.dtype, "categories"):
        return present(values.categories.take(values.codes), gaps[~gaps])
    is_number = column.dtype.kind in "biufc" and hasattr(column.dtype, "numpy_dtype")
    return np.asarray(values.to_numpy(dtype=column.dtype.numpy_dtype if is_number else object))


def ordered_categories(column: Any) -> Any:
    """None unless it is an ordered categorical."""
    return column.dtype.categories if getattr(column.dtype, "ordered", False) else None


def lost_dtype(result: Any, expected: Any) -> str | None:
    """For two tables that compare as equal: a column whose dtypes are neither equal nor alike."""
    if not (is_table(expected) and type(result) is type(expected)):
        return None
    for place, (got, want) in enumerate(zip(arrays_of(result), arrays_of(expected), strict=False)):
        both = {str(got.dtype), str(want.dtype)}
        if len(both) > 1 and not (both <= _ALIKE or both == {"object", "str"}):
            name = column_name(expected, place)
            return f"{name} as {got.dtype}, where the reference has {want.dtype}"
    return None


def sparse_values(result: Any, expected: Any) -> tuple[Array, Array]:
    """For two sparse matrices of one shape: their values wherever either has one."""
    got, want = result.tocsr(), expected.tocsr()
    cells = ((got != 0) + (want != 0)).nonzero()
    if not len(cells[0]):
        return np.empty(0), np.empty(0)
    return np.asarray(got[cells]).ravel(), np.asarray(want[cells]).ravel()
