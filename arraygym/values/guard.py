"""What stands between a result and a DS-1000 checker.

The checkers broadcast and `zip`, so empty, scalar, short and masked results often pass them. They
also compare some floats exactly. `conform` lets through only a result of the size of the
reference's, in the reference's container, with its last-digit noise removed.
"""

from __future__ import annotations

import numbers
from typing import Any

import numpy as np

from .arrays import NUMERIC, Mismatch, as_array, describe, items_of
from .labelled import is_pandas, is_sparse

_NOISE = 1e-10
_NUMPY_LIKE = (np.ndarray, np.generic, list, tuple, numbers.Number)


def conform(result: Any, reference: Any, *, typed: bool) -> Any:
    """Raises `Mismatch`. Axes of length one are left for the checker to judge."""
    if reference is None:
        return result
    for kind in (dict, set, str, bytes):
        if isinstance(reference, kind) and not is_sparse(reference):
            if not isinstance(result, kind):
                raise Mismatch(f"{describe(result)}, expected a {kind.__name__}")
            return result
    if result is None:
        raise Mismatch(f"None, expected {describe(reference)}")
    if is_sparse(reference) or is_pandas(reference, "DataFrame"):
        shape = result.shape if hasattr(result, "shape") else as_array(result, most=0).shape
        # Some checkers rightly allow a frame to have further columns.
        axes = 1 if is_pandas(reference, "DataFrame") else None
        if shape[:axes] != reference.shape[:axes]:
            raise Mismatch(f"shape {tuple(shape)}, expected {reference.shape}")
        return result
    if _is_ragged(reference):
        return _conform_items(result, reference, typed)
    want = np.asarray(reference)
    got = as_array(result, most=want.size)
    if not (got.size == want.size == 0 or got.squeeze().shape == want.squeeze().shape):
        raise Mismatch(f"shape {got.shape}, expected {want.shape}")
    if want.dtype.kind in NUMERIC and got.dtype == object:
        if not all(isinstance(item, (numbers.Number, np.bool_)) for item in got.flat):
            raise Mismatch(f"{describe(got)}, expected numbers")
        got = np.array(got.tolist())
    if not (isinstance(result, _NUMPY_LIKE) and isinstance(reference, _NUMPY_LIKE)):
        return result
    if got.shape == want.shape and got.dtype.kind in "fc" and want.dtype.kind in "ifc":
        scale = np.abs(want[np.isfinite(want)]).max(initial=0)
        noise = np.isclose(got, want, rtol=_NOISE, atol=_NOISE * min(scale, 1) / 100)
        if want.dtype.kind == "i":
            noise &= np.abs(got - want) < 1e-6
        got = np.where(noise, want, got)
    if type(result) is np.ndarray and (typed or not isinstance(reference, (list, tuple))):
        return got
    if typed or isinstance(result, np.matrix):
        return result
    if isinstance(reference, (list, tuple)) and got.ndim:
        return type(reference)(got)
    return got[()] if want.dtype.kind in NUMERIC or isinstance(reference, np.ndarray) else result


def _is_ragged(value: Any) -> bool:
    """Whether `value` is a sequence whose items are compared one by one."""
    if isinstance(value, np.ndarray):
        return value.dtype == object and value.ndim == 1 and _is_ragged(list(value))
    return isinstance(value, (list, tuple)) and not all(
        isinstance(item, (numbers.Number, np.bool_)) for item in value
    )


def _conform_items(result: Any, reference: Any, typed: bool) -> Any:
    items = items_of(result, reference)
    conformed = []
    for i, (item, wanted) in enumerate(zip(items, reference, strict=True)):
        try:
            conformed.append(conform(item, wanted, typed=typed))
        except Mismatch as mismatch:
            raise Mismatch(f"item {i}: {mismatch}") from None
    if typed or isinstance(reference, np.ndarray):
        return result
    return type(reference)(conformed)
