"""Compare a result with an expected value, and say in words how they differ.

Values count and containers do not: a list passes for an array, and an integer for an equal
float. Nothing is ever broadcast.
"""

from __future__ import annotations

import itertools
import numbers
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..core.task import Kind
from .labelled import is_pandas, is_sparse, sparse_parts, table_parts

NUMERIC = "biufc"
FLOAT32_RTOL = 1e-5
FLOAT32_ATOL = 1e-6
_KINDS = {"b": "boolean", "i": "integer", "u": "integer", "M": "date", "m": "date"}


class Mismatch(Exception):
    """The result is wrong, and the message says how."""


@dataclass(frozen=True)
class _Rules:
    rtol: float
    atol: float
    typed: bool
    kinds: tuple[Kind, ...]


def difference(
    result: Any,
    expected: Any,
    *,
    rtol: float = 1e-6,
    atol: float = 1e-9,
    typed: bool = False,
    kinds: tuple[Kind, ...] = (),
) -> str | None:
    """Return None where `result` is right.

    `typed` also demands the array type and dtype. `kinds` demands less: where the expected value
    is of one of them, the result must be of the same, in any width and container.
    """
    try:
        with np.errstate(all="ignore"):
            _compare(result, expected, _Rules(rtol, atol, typed, kinds))
    except Mismatch as mismatch:
        return str(mismatch)
    return None


def describe(value: Any) -> str:
    """Name a value's type and size, and nothing of its content."""
    if value is None:
        return "None"
    kind = type(value).__name__
    if isinstance(value, np.ndarray):
        return f"an array of shape {value.shape} and dtype {value.dtype}"
    if isinstance(value, (list, tuple, dict, set)):
        return f"a {kind} of length {len(value)}"
    if isinstance(value, (np.generic, numbers.Number)):
        return f"a scalar of type {kind}"
    if hasattr(value, "shape"):
        return f"a {kind} of shape {tuple(value.shape)}"
    return f"a value of type {kind}"


def as_array(value: Any, *, most: int) -> np.ndarray[Any, Any]:
    """Make a plain array of `value`. A sparse matrix of over `most` cells is not filled in."""
    if isinstance(value, np.ma.MaskedArray):
        if np.ma.is_masked(value):
            raise Mismatch("the result has masked entries")
    elif is_sparse(value):
        if np.prod(value.shape, dtype=float) > most:
            raise Mismatch(f"{describe(value)} is too large")
        return np.asarray(value.toarray())
    elif isinstance(value, (list, tuple)):
        # NumPy pads every string to the longest, so one long string would multiply.
        dtype = object if _holds_text(value, most) else None
        try:
            return np.array(value, dtype=dtype)
        except (ValueError, TypeError, OverflowError):
            raise Mismatch(f"{describe(value)} with uneven items, expected an array") from None
    return np.asarray(value)


def _holds_text(items: Any, most: int) -> bool:
    kinds = set(map(type, items))
    if kinds == {list} and sum(map(len, items)) <= most:
        return _holds_text(list(itertools.chain.from_iterable(items)), most)
    if kinds <= {int, float, bool}:
        return False
    text = False
    for item in items:
        if type(item) is np.ndarray:
            text |= item.dtype.kind in "SUV"
        elif isinstance(item, (list, tuple)):
            text |= _holds_text(item, most)
        elif isinstance(item, np.ma.MaskedArray):
            as_array(item, most=most)
        else:
            text |= isinstance(item, (str, bytes))
    return text


def _compare(result: Any, expected: Any, rules: _Rules) -> None:
    typed = rules.typed
    if isinstance(expected, dict):
        if not isinstance(result, dict) or result.keys() != expected.keys():
            raise Mismatch(f"{describe(result)}, expected a dict with the keys {list(expected)}")
        parts = [(f"key {key!r}", result[key], want) for key, want in expected.items()]
    elif isinstance(expected, (list, tuple)):
        items = items_of(result, expected)
        parts = [(f"item {i}", items[i], want) for i, want in enumerate(expected)]
    elif is_pandas(expected, "DataFrame", "Series"):
        if (found := table_parts(result, expected)) is None:
            raise Mismatch(f"{describe(result)}, expected {describe(expected)}")
        parts = found
    elif is_sparse(expected):
        if (shape := np.shape(result)) != expected.shape:
            raise Mismatch(f"shape {shape}, expected {expected.shape}")
        if is_sparse(result):
            parts = sparse_parts(result, expected)
        else:
            parts = [("values", result, expected.toarray())]
    else:
        want = np.asarray(expected)
        if typed and want.ndim and not isinstance(result, np.ndarray):
            raise Mismatch(f"{describe(result)}, expected {describe(want)}")
        if not want.dtype.names:
            _compare_arrays(result, want, rules)
            return
        if not (isinstance(result, (np.ndarray, np.void)) and result.dtype.names):
            if typed:
                raise Mismatch(f"{describe(result)}, expected {describe(want)}")
            _compare(result, want.tolist(), rules)
            return
        if result.dtype.names != want.dtype.names:
            raise Mismatch(f"fields {result.dtype.names}, expected {want.dtype.names}")
        parts = [(f"field {name!r}", result[name], want[name]) for name in want.dtype.names]
    for place, got, wanted in parts:
        try:
            _compare(got, wanted, rules)
        except Mismatch as mismatch:
            raise Mismatch(f"{place}: {mismatch}") from None


def items_of(result: Any, expected: Any) -> Any:
    """`result` as a sequence that is as long as `expected`."""
    items = result if isinstance(result, (list, tuple)) else as_array(result, most=0)
    if getattr(items, "ndim", 1) == 0 or len(items) != len(expected):
        raise Mismatch(f"{describe(result)}, expected {len(expected)} items")
    return items


def _compare_arrays(result: Any, want: np.ndarray[Any, Any], rules: _Rules) -> None:
    typed = rules.typed
    if result is None and want.dtype != object:
        raise Mismatch(f"None, expected {describe(want if want.ndim else want[()])}")
    got = as_array(result, most=want.size)
    # An empty list of rows cannot say how long its rows would be.
    no_rows = got.shape == (0,) and want.shape[:1] == (0,) and not typed
    if got.shape != want.shape and not no_rows:
        raise Mismatch(f"shape {got.shape}, expected {want.shape}")
    both_text = got.dtype.kind == want.dtype.kind == "U"
    if typed and want.ndim and got.dtype != want.dtype and not both_text:
        raise Mismatch(f"dtype {got.dtype}, expected {want.dtype}")
    if want.size == 0:
        return
    if (kind := _KINDS.get(want.dtype.kind)) in rules.kinds and not _is_of_kind(got, kind):
        raise Mismatch(f"dtype {got.dtype}, expected {kind}s")
    same = np.asarray(_same(got, want, rules.rtol, rules.atol))
    if same.all():
        return
    first = tuple(int(i) for i in np.argwhere(~same)[0])
    values = f"{_short(got[first])}, expected {_short(want[first])}"
    if not first:
        raise Mismatch(values)
    raise Mismatch(f"{(~same).sum()} of {same.size} values differ; at {list(first)}: {values}")


def _is_of_kind(array: np.ndarray[Any, Any], kind: str | None) -> bool:
    if array.dtype != object:
        return _KINDS.get(array.dtype.kind) == kind
    if kind == "date":
        return not any(isinstance(item, (str, bytes)) for item in array.flat)
    return all(_KINDS.get(np.dtype(type(item)).kind) == kind for item in array.flat)


def _same(got: np.ndarray[Any, Any], want: np.ndarray[Any, Any], rtol: float, atol: float) -> Any:
    kind = want.dtype.kind
    wrong_kind = Mismatch(f"dtype {got.dtype}, expected {want.dtype}")
    if kind in NUMERIC:
        if got.dtype == object and all(isinstance(x, (numbers.Number, np.bool_)) for x in got.flat):
            got = np.array(got.tolist())
        if got.dtype.kind not in NUMERIC:
            raise wrong_kind
        if kind in "biu":
            if got.dtype.kind in "biu":
                return got == want
            # A relative tolerance would pass a large integer that is off by one.
            return np.abs(got - want.astype(float)) <= 1e-9
        # The task decides the precision. A result must not gain room by being cast down.
        if want.real.dtype == np.float32:
            rtol, atol = max(rtol, FLOAT32_RTOL), max(atol, FLOAT32_ATOL)
        return np.isclose(got, want, rtol=rtol, atol=atol, equal_nan=True)
    if kind in "Mm":
        if got.dtype.kind in "OU" and not any(_is_bare_number(x) for x in got.flat):
            try:
                got = got.astype(kind + "8")
            except (ValueError, TypeError, OverflowError):
                raise wrong_kind from None
        if got.dtype.kind != kind:
            raise wrong_kind
        try:
            return (got == want) | (np.isnat(got) & np.isnat(want))
        except (TypeError, OverflowError):
            raise wrong_kind from None
    same = [_same_item(x, y, rtol, atol) for x, y in zip(got.flat, want.flat, strict=True)]
    return np.array(same).reshape(want.shape)


def _is_bare_number(value: Any) -> bool:
    return isinstance(value, numbers.Number) and not isinstance(value, np.timedelta64)


def _same_item(got: Any, want: Any, rtol: float, atol: float) -> bool:
    if isinstance(want, (float, complex, np.number, np.ndarray, list, tuple, dict)):
        return difference(got, want, rtol=rtol, atol=atol) is None
    if hasattr(got, "shape") and got.shape != ():
        return False
    try:
        return bool(got == want)
    except (TypeError, ValueError):
        return False


def _short(value: Any) -> str:
    text = repr(str(value)) if isinstance(value, str) else str(value)
    return text if len(text) <= 60 else text[:57] + "..."
