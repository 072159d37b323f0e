"""Encode a value. This runs beside the solution, so nothing here is a guard."""

from __future__ import annotations

import array
import collections
import itertools
import numbers
from collections.abc import ItemsView, Iterable, Iterator, KeysView, Mapping, ValuesView
from typing import Any

import numpy as np

from . import composites
from . import format as fmt

_SEQUENCES = (range, collections.deque, array.array, KeysView, ValuesView, ItemsView, Iterator)
_LONG_LIST = 16


def encode(value: Any, *, max_bytes: int, max_depth: int) -> bytes:
    """Subclasses are sent as their plain base, so their overridden methods stay behind."""
    encoder = _Encoder(max_bytes, max_depth)
    encoder.value(value, 0)
    return bytes(encoder.out)


def _are_rows(items: list[Any]) -> bool:
    """Whether a long list holds NumPy numbers or arrays of one kind, and so makes one array."""
    first = items[0] if len(items) >= _LONG_LIST else None
    if not (type(first) is np.ndarray or isinstance(first, np.number)):
        return False
    kind, dtype, shape = type(first), first.dtype, first.shape
    return (dtype.kind in "biufc" and (kind is np.ndarray) == bool(shape)) and all(
        type(item) is kind and item.dtype == dtype and item.shape == shape for item in items
    )


def _nested_numbers(items: list[Any]) -> np.ndarray[Any, Any] | None:
    """The array whose `tolist()` a long list is, if there is one."""
    if len(items) < _LONG_LIST:
        return None
    level = items
    for _ in range(4):
        kinds = set(map(type, level))
        if kinds == {float} or (kinds == {int} and max(map(abs, level)) < 1 << 63):
            return np.array(items)
        if kinds != {list} or len(set(map(len, level))) != 1:
            break
        level = list(itertools.chain.from_iterable(level))
    return None


class _Encoder:
    def __init__(self, max_bytes: int, max_depth: int) -> None:
        self.out = bytearray()
        self.max_bytes = self.left = max_bytes
        self.max_depth = max_depth

    def spend(self, size: int) -> None:
        self.left -= size
        if self.left < 0:
            raise fmt.too_large(self.max_bytes)

    def sized(self, data: bytes) -> None:
        self.spend(len(data))
        self.out += fmt.SIZE.pack(len(data))
        self.out += data

    def items(self, tag: int, items: Iterable[Any], depth: int) -> None:
        self.out.append(tag)
        start = len(self.out)
        self.out += b"\0\0\0\0"
        count = 0
        for item in items:
            self.value(item, depth + 1)
            count += 1
        fmt.SIZE.pack_into(self.out, start, count)

    def value(self, value: Any, depth: int) -> None:
        if depth > self.max_depth:
            raise fmt.too_deep(self.max_depth)
        self.spend(fmt.ITEM_BYTES)
        out = self.out
        if type(value) is np.ndarray:
            self.array(fmt.ARRAY, value, depth)
        elif isinstance(value, np.generic):
            self.array(fmt.SCALAR, np.asarray(value), depth)
        elif value is None or value is True or value is False:
            out.append(fmt.NONE if value is None else fmt.TRUE if value else fmt.FALSE)
        elif isinstance(value, int):
            size = int.bit_length(value) // 8 + 1
            if size > fmt.MAX_INT_BYTES:
                raise fmt.NotPlainData(f"the result holds an integer of {size} bytes")
            out.append(fmt.INT)
            self.sized(int.to_bytes(value, size, "little", signed=True))
        elif isinstance(value, float):
            out.append(fmt.FLOAT)
            out += fmt.DOUBLE.pack(value)
        elif isinstance(value, complex):
            out.append(fmt.COMPLEX)
            out += fmt.TWO_DOUBLES.pack(value.real, value.imag)
        elif isinstance(value, str):
            out.append(fmt.STR)
            self.sized(str.encode(value, "utf-8", "surrogatepass"))
        elif isinstance(value, (bytes, bytearray)):
            out.append(fmt.BYTES)
            self.sized(bytes(value))
        elif isinstance(value, tuple):
            self.items(fmt.TUPLE, value, depth)
        elif type(value) is list and _are_rows(value) and depth < self.max_depth:
            self.spend(len(value) * fmt.ITEM_BYTES)
            if len(value) * value[0].nbytes > self.left:
                raise fmt.too_large(self.max_bytes)
            self.array(fmt.ROWS, np.array(value), depth)
        elif type(value) is list and (packed := _nested_numbers(value)) is not None:
            self.spend(packed.size * fmt.ITEM_BYTES)
            self.array(fmt.NESTED, packed, depth)
        elif isinstance(value, list):
            self.items(fmt.LIST, value, depth)
        else:
            self.other(value, depth)

    def other(self, value: Any, depth: int) -> None:
        if composite := composites.take_apart(value):
            self.items(fmt.COMPOSITE, composite, depth)
        elif isinstance(value, (set, frozenset)):
            self.items(fmt.SET, value, depth)
        elif isinstance(value, Mapping):
            self.items(fmt.DICT, (part for pair in value.items() for part in pair), depth)
        elif isinstance(value, _SEQUENCES):
            self.items(fmt.LIST, value, depth)
        elif isinstance(value, numbers.Number):
            self.value(float(value), depth)  # type: ignore[arg-type]
        elif hasattr(value, "__array__") and not isinstance(value, type):
            self.array(fmt.ARRAY, np.asarray(value), depth)
        else:
            raise fmt.NotPlainData(f"the result holds a {type(value).__name__}, which is not data")

    def array(self, tag: int, value: np.ndarray[Any, Any], depth: int) -> None:
        if value.dtype.names:
            fields = {name: value[name] for name in value.dtype.names}
            composite = ("structured", value.shape, fields, tag == fmt.SCALAR)
            self.items(fmt.COMPOSITE, composite, depth)
            return
        # Checked first: a broadcast view can be far larger than the memory behind it.
        if value.nbytes > self.left:
            raise fmt.too_large(self.max_bytes)
        if value.dtype.kind == "T":
            value = np.array(value.tolist(), dtype=str)
        objects = value.dtype.kind == "O"
        self.out.append(fmt.OBJECTS if objects else tag)
        self.out.append(value.ndim)
        for length in value.shape:
            self.out += length.to_bytes(8, "little")
        if objects:
            self.items(fmt.LIST, value.flat, depth)
        else:
            self.sized(value.dtype.str.encode())
            self.sized(value.tobytes())
