"""Take a result as a plain array, and name its type and size for a message."""

from __future__ import annotations

import itertools
import numbers
from typing import Any

import numpy as np

from .labelled import is_sparse

NUMERIC = "biufc"


class Mismatch(Exception):
    """The result is wrong, and the message says how."""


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


def items_of(result: Any, expected: Any) -> Any:
    """`result` as a sequence that is as long as `expected`."""
    items = result if isinstance(result, (list, tuple)) else as_array(result, most=0)
    if getattr(items, "ndim", 1) == 0 or len(items) != len(expected):
        raise Mismatch(f"{describe(result)}, expected {len(expected)} items")
    return items
