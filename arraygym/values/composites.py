"""Take richer types apart into plain parts, and rebuild them through validating constructors."""

from __future__ import annotations

import datetime as dt
import math
import sys
from collections.abc import Callable, Collection
from typing import Any

import numpy as np

from . import frames
from .format import ITEM_BYTES
from .moments import ZONE_NAME, zone_name

_SPARSE_FORMATS = ("coo", "csr", "csc", "lil", "dok", "dia", "bsr")


def take_apart(value: Any) -> tuple[Any, ...] | None:
    """The kind and the parts of `value`. A library that is not loaded cannot have made it."""
    if isinstance(value, np.ma.MaskedArray):
        return "masked", np.asarray(value.data), np.ma.getmaskarray(value)
    if isinstance(value, np.matrix):
        return "matrix", np.asarray(value)
    if "pandas" in sys.modules and (composite := frames.take_apart(value)):
        return composite
    if isinstance(value, dt.datetime):
        return "datetime", value.isoformat(), value.tzinfo and zone_name(value.tzinfo)
    if isinstance(value, dt.date):
        return "date", value.isoformat()
    if isinstance(value, dt.time):
        return "time", value.isoformat()
    if isinstance(value, dt.timedelta):
        return "timedelta", value.days, value.seconds, value.microseconds
    if (sparse := sys.modules.get("scipy.sparse")) and sparse.issparse(value):
        matrix, entries = isinstance(value, sparse.spmatrix), value.tocoo()
        return "sparse", value.format, matrix, value.shape, entries.data, entries.row, entries.col
    if (torch := sys.modules.get("torch")) and isinstance(value, torch.Tensor):
        tensor = value.detach().to_dense().resolve_conj().resolve_neg()
        return "torch", (tensor.float() if tensor.dtype == torch.bfloat16 else tensor).numpy()
    if (tf := sys.modules.get("tensorflow")) and isinstance(value, (tf.Tensor, tf.Variable)):
        data = np.asarray(value.numpy(), dtype=object if value.dtype == tf.string else None)
        return "tensorflow", data, isinstance(value, tf.Variable)
    return None


def rebuild(
    kind: str, parts: list[Any], spend: Callable[[int], None], tensors: Collection[str]
) -> Any:
    """`spend` is charged for memory that the parts' own size does not account for."""
    spend(4 * ITEM_BYTES)
    match kind, parts:
        case "masked", [np.ndarray() as data, np.ndarray() as mask] if data.shape == mask.shape:
            return np.ma.masked_array(data, mask)
        case "matrix", [np.ndarray() as data]:
            return np.matrix(data)
        case "structured", [tuple(shape), dict(fields), bool(scalar)]:
            return _structured(shape, fields)[() if scalar else ...]
        case "datetime", [str(text), str(zone)] if ZONE_NAME.fullmatch(zone):
            import zoneinfo

            return dt.datetime.fromisoformat(text).astimezone(zoneinfo.ZoneInfo(zone))
        case "datetime" | "date" | "time", [str(text), *_]:
            return getattr(dt, kind).fromisoformat(text)
        case "timedelta", [int(days), int(seconds), int(microseconds)]:
            return dt.timedelta(days, seconds, microseconds)
        case "sparse", [str(form), bool(matrix), tuple(shape), *entries] if form in _SPARSE_FORMATS:
            return _sparse(form, matrix, shape, entries, spend)
        case "torch" | "tensorflow", [np.ndarray() as data, *_] if kind not in tensors:
            return data
        case "torch", [np.ndarray() as data]:
            import torch

            return torch.from_numpy(data)
        case "tensorflow", [np.ndarray() as data, bool(variable)]:
            import tensorflow as tf

            return tf.Variable(data) if variable else tf.constant(data)
    spend(32 * ITEM_BYTES)
    return frames.rebuild(kind, parts, spend)


def _structured(shape: tuple[int, ...], fields: dict[str, Any]) -> np.ndarray[Any, Any]:
    if not fields or any(
        type(field) is not np.ndarray or field.shape[: len(shape)] != shape
        for field in fields.values()
    ):
        raise ValueError("fields of another shape")
    array = np.zeros(shape, [(n, f.dtype, f.shape[len(shape) :]) for n, f in fields.items()])
    for name, field in fields.items():
        array[name] = field
    return array


def _sparse(
    form: str,
    matrix: bool,
    shape: tuple[int, ...],
    entries: list[Any],
    spend: Callable[[int], None],
) -> Any:
    from scipy import sparse

    data, rows, columns = entries
    if any(type(part) is not np.ndarray for part in entries) or data.dtype.kind not in "biufc":
        raise ValueError("not numeric")
    if not 0 < len(shape) < 3 or any(type(n) is not int or n < 0 for n in shape):
        raise ValueError("not a shape")
    spend((2 * ITEM_BYTES if form in ("lil", "dok") else 8) * (sum(shape) + data.size))
    # The COO constructor checks every index. The compressed ones would trust them.
    build = sparse.coo_matrix if matrix else sparse.coo_array
    built = build((data, (rows, columns)[-len(shape) :]), shape=shape)
    if form == "dia":
        spend(data.itemsize * len(np.unique(columns - rows)) * shape[-1])
    if form == "bsr":
        spend(data.itemsize * min(36 * data.size, math.prod(shape)))
    return built.asformat(form)
