"""pandas objects as composites, on every version of pandas from 1.5."""

from __future__ import annotations

import contextlib
import datetime as dt
import functools
import re
from collections.abc import Callable
from typing import Any

import numpy as np

from .format import ITEM_BYTES
from .labelled import arrays_of
from .moments import ZONE_NAME, zone_name

_NULLABLE = re.compile(
    r"U?Int(8|16|32|64)|Float(32|64)|boolean|string|str|(u?int\d\d?|float|double|bool)\[pyarrow\]"
)
_FREQUENCY = re.compile(r"-?\d{0,9}[A-Za-z]{1,4}(-\w{3,4})?")


def take_apart(value: Any) -> tuple[Any, ...] | None:
    import pandas as pd

    if isinstance(value, pd.DataFrame):
        return "frame", value.index, value.columns, list(map(_values, arrays_of(value)))
    if isinstance(value, pd.Series):
        return "series", value.index, _values(value), value.name
    if isinstance(value, pd.MultiIndex):
        codes = [np.asarray(code) for code in value.codes]
        return "multi_index", list(value.levels), codes, list(value.names)
    if isinstance(value, pd.RangeIndex):
        return "range_index", value.start, value.stop, value.step, value.name
    if isinstance(value, pd.Index):
        timed = isinstance(value, (pd.DatetimeIndex, pd.TimedeltaIndex))
        return "index", _values(value), value.name, value.freqstr if timed else None
    if value is pd.NaT or value is pd.NA:
        return "missing", value is pd.NaT
    if isinstance(value, pd.Timestamp):
        return "timestamp", value.to_datetime64(), _zone(value.tz, value)
    if isinstance(value, pd.Timedelta):
        return "duration", value.to_timedelta64()
    if isinstance(value, pd.Period):
        return "period", int(value.ordinal), value.freqstr
    if isinstance(value, pd.Interval):
        return "interval", value.left, value.right, value.closed
    if isinstance(value, pd.api.extensions.ExtensionArray):
        return _take_array_apart(value)
    return None


def _values(column: Any) -> Any:
    is_plain = isinstance(column.dtype, np.dtype)
    return np.asarray(column) if is_plain else getattr(column, "array", column)


def _zone(zone: Any, moment: Any) -> str | float | None:
    """A zone's name, or else its offset in seconds."""
    if zone is None:
        return None
    if zone is dt.timezone.utc:
        return "UTC"
    return zone_name(zone) or float(zone.utcoffset(moment).total_seconds())


def _take_array_apart(array: Any) -> tuple[Any, ...] | None:
    import pandas as pd

    dtype = array.dtype
    if isinstance(dtype, pd.CategoricalDtype):
        return "categorical", np.asarray(array.codes), array.categories, bool(array.ordered)
    if isinstance(dtype, pd.DatetimeTZDtype):
        return "zoned", np.asarray(array.tz_convert(None)), _zone(dtype.tz, dt.datetime(2000, 1, 1))
    if isinstance(dtype, pd.PeriodDtype):
        return "periods", np.asarray(array.asi8), array.freqstr
    if isinstance(dtype, pd.IntervalDtype):
        return "intervals", array.left, array.right, array.closed
    if isinstance(dtype, pd.SparseDtype):
        return "sparse_column", np.asarray(array), array.fill_value
    if _NULLABLE.fullmatch(dtype.name):
        return "nullable", array.to_numpy(dtype=object, na_value=None), dtype.name
    return None


def rebuild(kind: str, parts: list[Any], spend: Callable[[int], None]) -> Any:
    import pandas as pd

    match kind, parts:
        case "frame", [pd.Index() as index, pd.Index() as names, list(columns)]:
            spend(16 * ITEM_BYTES * len(columns))
            # Over a plain range, so that labels are never aligned.
            parts = [_uninferred(column, len(index)) for column in columns]
            frame = pd.DataFrame(dict(enumerate(parts)), pd.RangeIndex(len(index)), copy=False)
            frame.index, frame.columns = index, names
            return frame
        case "series", [pd.Index() as index, column, name]:
            one = pd.Series(_uninferred(column, len(index)), dtype=column.dtype, copy=False)
            one.index, one.name = index, name
            return one
        case "multi_index", [list(levels), list(codes), list(names)]:
            return pd.MultiIndex(levels=levels, codes=codes, names=names, verify_integrity=True)
        case "range_index", [int(start), int(stop), int(step), name]:
            spend(8 * len(range(start, stop, step)))
            return pd.RangeIndex(start, stop, step, name=name)
        case "index", [column, name, frequency]:
            index = pd.Index(_column(column), dtype=column.dtype, name=name, tupleize_cols=False)
            if frequency is not None and _FREQUENCY.fullmatch(frequency):
                with contextlib.suppress(ValueError):  # A custom one is not known by its name.
                    index.freq = frequency
            return index
        case "missing", [bool(timed)]:
            return pd.NaT if timed else pd.NA
        case "timestamp", [np.datetime64() as moment, zone]:
            return _in_zone(pd.Timestamp(moment), zone)
        case "duration", [np.timedelta64() as duration]:
            return pd.Timedelta(duration)
        case "period", [int(ordinal), str(frequency)] if _FREQUENCY.fullmatch(frequency):
            return pd.Period(ordinal=ordinal, freq=frequency)
        case "interval", [left, right, str(closed)]:
            return pd.Interval(left, right, closed)
        case "categorical", [np.ndarray() as codes, pd.Index() as categories, bool(ordered)]:
            return pd.Categorical.from_codes(_column(codes), categories, ordered)
        case "zoned", [np.ndarray() as moments, zone]:
            return _in_zone(pd.DatetimeIndex(_column(moments)), zone).array
        case "periods", [np.ndarray() as ordinals, str(unit)] if _FREQUENCY.fullmatch(unit):
            return pd.arrays.PeriodArray(_column(ordinals), dtype=pd.PeriodDtype(unit))
        case "intervals", [pd.Index() as left, pd.Index() as right, str(closed)]:
            return pd.arrays.IntervalArray.from_arrays(left, right, closed)
        case "sparse_column", [np.ndarray() as dense, fill]:
            return pd.arrays.SparseArray(_column(dense), fill_value=fill)
        case "nullable", [np.ndarray() as items, str(dtype)] if _NULLABLE.fullmatch(dtype):
            return pd.array(_column(items), dtype=_dtype(dtype), copy=False)
    raise ValueError("unknown composite")


def _column(column: Any) -> Any:
    import pandas as pd

    if not isinstance(column, (np.ndarray, pd.api.extensions.ExtensionArray)) or column.ndim != 1:
        raise ValueError("not a column")
    return column


@functools.cache
def _dtype(name: str) -> Any:
    import pandas as pd

    return pd.api.types.pandas_dtype(name)


def _uninferred(column: Any, length: int) -> Any:
    """pandas would make text or dates of a bare array of objects."""
    import pandas as pd

    if len(_column(column)) != length:
        raise ValueError("a column of another length")
    if isinstance(column, np.ndarray) and column.dtype.kind not in "biufc":
        return pd.Series(column, dtype=column.dtype)
    return column


def _in_zone(moments: Any, zone: str | float | None) -> Any:
    if zone is None:
        return moments
    if isinstance(zone, float):
        return moments.tz_localize("UTC").tz_convert(dt.timezone(dt.timedelta(seconds=zone)))
    if not ZONE_NAME.fullmatch(zone):
        raise ValueError("not a time zone")
    return moments.tz_localize("UTC").tz_convert(zone)
