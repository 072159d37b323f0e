"""Write NumPy values as source text, the same on every version of NumPy."""

from __future__ import annotations

import math
import re
from typing import Any

import numpy as np

from .labelled import is_pandas, is_sparse

LINE = 88


def is_showable(value: Any) -> bool:
    """Whether `show` gives an expression that needs only NumPy, and that rebuilds the value."""
    if type(value) is dict:
        return is_showable(list(value.items()))
    if type(value) in (list, tuple):
        return all(map(is_showable, value))
    if type(value) is np.ndarray:
        return value.dtype != object or is_showable(value.ravel().tolist())
    return value is None or isinstance(value, (int, float, complex, str, bytes, np.generic))


def show(
    value: Any, *, decimals: int | None = None, indent: int = 0, one_line: bool = False
) -> str:
    """An expression for `value`, or else its `repr`. It is to start at the column `indent`."""
    if one_line:
        return re.sub(r"\n *", " ", _as_call(value) or show(value, decimals=decimals))
    if isinstance(value, np.ndarray) and value.ndim:
        return _array(value, decimals, indent)
    if isinstance(value, (np.datetime64, np.timedelta64)):
        unit = np.datetime_data(value.dtype)[0]
        return f"np.{type(value).__name__}({_item(value, None)}, {unit!r})"
    if isinstance(value, (list, tuple)):
        items = [show(item, decimals=decimals, indent=indent + 1) for item in value]
        fits = sum(map(len, items)) + indent < LINE and not any("\n" in item for item in items)
        arrays = any(isinstance(item, np.ndarray) for item in value)
        text = (",\n" + " " * (indent + 1) if arrays and not fits else ", ").join(items)
        return f"[{text}]" if isinstance(value, list) else f"({text}{',' * (len(items) == 1)})"
    if isinstance(value, dict):
        pairs = (f"{show(key)}: {show(item, decimals=decimals)}" for key, item in value.items())
        return "{" + ", ".join(pairs) + "}"
    return _item(value[()] if isinstance(value, np.ndarray) else value, decimals)


def _as_call(value: Any) -> str | None:
    """For a table or a sparse matrix, whose `repr` is for reading and not for running."""
    if is_sparse(value):
        return f"scipy.sparse.{type(value).__name__}({show(value.toarray())})"
    if is_pandas(value, "DataFrame", "Series"):
        data = value.tolist() if value.ndim == 1 else value.to_dict("list")
        return f"pd.{type(value).__name__}({show(data)}, index={show(value.index.tolist())})"
    return None


def _array(value: np.ndarray[Any, Any], decimals: int | None, indent: int) -> str:
    dtype = value.dtype
    if dtype.names:
        spelled = repr([(name, dtype[name].str.lstrip("<|")) for name in dtype.names])
    else:
        spelled = repr(str(dtype).lstrip("<|"))
    if value.size == 0:
        return f"np.empty({value.shape}, dtype={spelled})"
    implied = dtype.kind in "bU" or dtype in (np.int64, np.float64, np.complex128)
    rows = _rows(value, decimals, indent + len("np.array("))
    return f"np.array({rows})" if implied else f"np.array({rows}, dtype={spelled})"


def _rows(value: np.ndarray[Any, Any], decimals: int | None, indent: int) -> str:
    if value.ndim == 1:
        return "[" + ", ".join(_item(item, decimals) for item in value) + "]"
    rows = (_rows(row, decimals, indent + 1) for row in value)
    return "[" + (",\n" + " " * (indent + 1)).join(rows) + "]"


def _item(value: Any, decimals: int | None) -> str:
    if isinstance(value, np.void):
        fields = [_item(value[name], decimals) for name in value.dtype.names or ()]
        return f"({', '.join(fields)}{',' * (len(fields) == 1)})"
    if isinstance(value, np.datetime64):
        return repr(str(value))
    if isinstance(value, np.timedelta64):
        return "'NaT'" if np.isnat(value) else str(value.astype(np.int64))
    if isinstance(value, (float, np.floating)):
        number = float(str(value))
        if not math.isfinite(number):
            return repr(number).replace("nan", "np.nan").replace("inf", "np.inf")
        return repr(number if decimals is None else round(number, decimals) + 0.0)
    if isinstance(value, (complex, np.complexfloating)):
        return f"complex({_item(value.real, decimals)}, {_item(value.imag, decimals)})"
    return repr(value.item() if isinstance(value, np.generic) else value)
