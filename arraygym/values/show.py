"""Write values as source text, the same on every version of NumPy."""

from __future__ import annotations

import math
import re
import sys
from typing import Any

import numpy as np

from .labelled import column_name, columns_of, gaps_of, is_numbered, is_sparse, is_table, levels_of

LINE = 88
_PLAIN_DTYPES = ("int64", "float64", "bool", "str", "object")


def is_showable(value: Any, *, tables: bool = True) -> bool:
    """Whether `show` gives an expression that rebuilds the value, with `np` and for tables `pd`."""
    if type(value) is dict:
        return is_showable(list(value.items()), tables=tables)
    if type(value) in (list, tuple):
        return all(is_showable(item, tables=tables) for item in value)
    if type(value) is np.ndarray:
        return value.dtype != object or is_showable(value.ravel().tolist(), tables=False)
    if tables and is_table(value):
        return _is_rebuilt(value)
    return value is None or isinstance(value, (int, float, complex, str, bytes, np.generic))


def _is_rebuilt(table: Any) -> bool:
    try:
        rebuilt = eval(show(table), {"np": np, "pd": sys.modules["pandas"]})
        # pandas chooses the unit of the dates that it reads.
        dtypes = table.dtypes.to_dict() if table.ndim == 2 else table.dtype
        return bool(rebuilt.astype(dtypes).equals(table))
    except Exception:
        return False


def show(
    value: Any, *, decimals: int | None = None, indent: int = 0, one_line: bool = False
) -> str:
    """An expression for `value`, or else its `repr`. It is to start at the column `indent`."""
    if one_line:
        return re.sub(r"\n *", " ", re.sub(r"(?<=[{(])\n *|,\n(?=[})])", "", show(value)))
    if is_table(value):
        return _table(value)
    if is_sparse(value):
        return f"scipy.sparse.{type(value).__name__}({show(value.toarray(), one_line=True)})"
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


def printed(value: Any, decimals: int, *, typed: bool = False) -> str:
    """As `show`, but with a table as pandas prints it, and with the dtypes that this hides.

    Widths and units are named only where they count, which `typed` says.
    """
    if not is_table(value):
        return show(value, decimals=decimals)
    told = [
        f"{column_name(value, place)}: {_dtype(column.dtype, typed)}"
        for place, column in enumerate(columns_of(value))
        if str(column.dtype) not in _PLAIN_DTYPES and (typed or column.dtype.kind not in "biuf")
    ]
    kinds = "; ".join([f"a {type(value).__name__}", *told])
    return f"{as_printed(value, decimals)}\n({kinds})"


def as_printed(table: Any, decimals: int | None = None) -> str:
    """As pandas prints it, with every row and column."""
    return str(table.to_string(float_format=lambda number: _item(float(number), decimals)))


def _dtype(dtype: Any, typed: bool) -> str:
    if getattr(dtype, "ordered", False):
        return f"ordered categories {' < '.join(map(str, dtype.categories))}"
    return str(dtype) if typed else re.sub(r"\[[mun]?s\]|(?<=\[)[mun]?s, ", "", str(dtype))


def _table(table: Any) -> str:
    unlabelled = is_numbered(table.index) and table.index.name is None
    index = "" if unlabelled else f", index={_labels(table.index)}"
    if table.ndim == 1:
        name = "" if table.name is None else f", name={show(table.name)}"
        return f"pd.Series({_column(table)}{index}{name})"
    lines = (f"    {show(name)}: {_column(column)},\n" for name, column in table.items())
    names = list(table.columns.names)
    named = f".rename_axis(columns={names})" if any(names) else ""
    return f"pd.DataFrame({{\n{''.join(lines)}}}{index}){named}"


def _labels(index: Any) -> str:
    if index.nlevels > 1:
        levels = ", ".join(map(_column, levels_of(index)))
        return f"pd.MultiIndex.from_arrays([{levels}], names={list(index.names)})"
    named = index.name is not None
    return f"pd.Index({_column(index)}, name={show(index.name)})" if named else _column(index)


def _column(column: Any) -> str:
    dtype, gaps = column.dtype, gaps_of(column)
    gap, as_text = "np.nan" if str(dtype) == "float64" else "None", dtype.kind in "Mm"
    items = [
        gap if missing else repr(str(item)) if as_text else show(item)
        for item, missing in zip(column, gaps, strict=True)
    ]
    if as_text and all(item == gap or item.endswith(" 00:00:00'") for item in items):
        items = [item.replace(" 00:00:00", "") for item in items]
    values = f"[{', '.join(items)}]"
    if isinstance(dtype, np.dtype) and dtype.kind == "M" and "." not in values and not gaps.all():
        return f"pd.to_datetime({values})"
    if hasattr(dtype, "categories"):
        ordered = ", ordered=True" if dtype.ordered else ""
        return f"pd.Categorical({values}, categories={_column(dtype.categories)}{ordered})"
    # pandas would infer another dtype for a column without values, or for numbers among objects.
    inferred = str(dtype) in _PLAIN_DTYPES and not gaps.all()
    if inferred and (dtype.kind != "O" or any(isinstance(item, str | list) for item in column)):
        return values
    return f"pd.array({values}, dtype={str(dtype)!r})"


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
