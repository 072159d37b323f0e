"""Decode hostile bytes."""

from __future__ import annotations

import math
import re
import warnings
from collections import Counter
from collections.abc import Collection
from typing import Any

import numpy as np

from . import composites
from . import format as fmt

_DTYPE = re.compile(rb"[<>|](?:[biufcSU][1-9]\d{0,7}|[mM]8(?:\[[1-9]?\d{0,3}[a-zA-Z]{1,2}\])?)")
_MAX_COLLISIONS = 64


def decode(data: bytes, *, max_bytes: int, max_depth: int, tensors: Collection[str] = ()) -> Any:
    """Tensors of a library that `tensors` does not name come back as arrays."""
    decoder = _Decoder(data, max_bytes, max_depth, tensors)
    try:
        value = decoder.value(0)
    except fmt.NotPlainData:
        raise
    except Exception as error:
        # The constructors of NumPy, pandas and SciPy do the finer validation.
        raise fmt.NotPlainData(f"the result is malformed ({type(error).__name__})") from error
    if decoder.at != len(data):
        raise fmt.NotPlainData("the result is malformed (trailing bytes)")
    return value


class _Decoder:
    def __init__(
        self, data: bytes, max_bytes: int, max_depth: int, tensors: Collection[str]
    ) -> None:
        self.data = memoryview(data)
        self.at = 0
        self.max_bytes = self.left = max_bytes
        self.max_depth = max_depth
        self.tensors = tensors

    def spend(self, size: int) -> None:
        self.left -= size
        if self.left < 0:
            raise fmt.too_large(self.max_bytes)

    def take(self, size: int) -> memoryview:
        if size > len(self.data) - self.at:
            raise EOFError
        self.at += size
        return self.data[self.at - size : self.at]

    def sized(self) -> memoryview:
        (size,) = fmt.SIZE.unpack(self.take(4))
        self.spend(size)
        return self.take(size)

    def items(self, depth: int) -> list[Any]:
        (count,) = fmt.SIZE.unpack(self.take(4))
        return [self.value(depth + 1) for _ in range(count)]

    def value(self, depth: int) -> Any:
        if depth > self.max_depth:
            raise fmt.too_deep(self.max_depth)
        self.spend(fmt.ITEM_BYTES)
        match tag := self.take(1)[0]:
            case fmt.ARRAY:
                return self.array()
            case fmt.SCALAR:
                return self.array().reshape(())[()]
            case fmt.ROWS:
                rows = self.array()
                self.spend(len(rows) * fmt.ITEM_BYTES)
                return list(rows)
            case fmt.NESTED:
                packed = self.array()
                lists = sum(math.prod(packed.shape[:axis]) for axis in range(packed.ndim))
                self.spend((packed.size + lists) * fmt.ITEM_BYTES)
                return packed.tolist()
            case fmt.NONE:
                return None
            case fmt.TRUE | fmt.FALSE:
                return tag == fmt.TRUE
            case fmt.INT if len(digits := self.sized()) <= fmt.MAX_INT_BYTES:
                return int.from_bytes(digits, "little", signed=True)
            case fmt.FLOAT:
                return fmt.DOUBLE.unpack(self.take(8))[0]
            case fmt.COMPLEX:
                return complex(*fmt.TWO_DOUBLES.unpack(self.take(16)))
            case fmt.STR:
                return str(self.sized(), "utf-8", "surrogatepass")
            case fmt.BYTES:
                return bytes(self.sized())
            case fmt.LIST:
                return self.items(depth)
            case fmt.TUPLE:
                return tuple(self.items(depth))
            case fmt.SET:
                return set(_keys(self.items(depth)))
            case fmt.DICT:
                items = self.items(depth)
                return dict(zip(_keys(items[::2]), items[1::2], strict=True))
            case fmt.OBJECTS:
                return self.objects(depth)
            case fmt.COMPOSITE:
                kind, *parts = self.items(depth)
                with warnings.catch_warnings():
                    warnings.simplefilter("ignore")
                    return composites.rebuild(kind, parts, self.spend, self.tensors)
        raise ValueError("unknown tag")

    def shape(self) -> tuple[int, ...]:
        dimensions = self.take(1)[0]
        if dimensions > fmt.MAX_DIMENSIONS:
            raise ValueError("too many dimensions")
        shape = tuple(int.from_bytes(self.take(8), "little") for _ in range(dimensions))
        if 0 in shape:
            # An array without elements takes no room until someone iterates over its rows.
            self.spend(fmt.ITEM_BYTES * math.prod(length or 1 for length in shape))
        return shape

    def array(self) -> np.ndarray[Any, Any]:
        shape = self.shape()
        name = bytes(self.sized())
        if not _DTYPE.fullmatch(name):
            raise ValueError("not a plain dtype")
        dtype = np.dtype(name.decode())
        array = np.frombuffer(self.sized(), dtype).reshape(shape)
        if dtype.kind == "b":
            return np.asarray(array.view(np.uint8) != 0)
        array = array.astype(dtype.newbyteorder("="))
        if dtype.kind == "U" and array.size and array.reshape(-1).view(np.uint32).max() > 0x10FFFF:
            raise ValueError("not Unicode")
        return array

    def objects(self, depth: int) -> np.ndarray[Any, Any]:
        shape = self.shape()
        if self.take(1)[0] != fmt.LIST:
            raise ValueError("no items")
        items = self.items(depth)
        array = np.empty(len(items), dtype=object)
        for index, item in enumerate(items):
            array[index] = item
        return array.reshape(shape)


def _keys(keys: list[Any]) -> list[Any]:
    """Refuse keys that were picked to collide, which would take quadratic time to insert."""
    if len(keys) > _MAX_COLLISIONS and max(Counter(map(hash, keys)).values()) > _MAX_COLLISIONS:
        raise ValueError("colliding keys")
    return keys
