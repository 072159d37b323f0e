"""Tell whether two expressions give the same value, without running either.

Literals and a few of NumPy's constructors are worked out, within bounds on their size. Any other
expression is kept as a `Term`, which equals another where the operation and its parts do.
"""

from __future__ import annotations

import ast
import math
import operator
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

_MAX_ITEMS = 10_000
_MAX_ITEM_BYTES = 1024
_MAX_WORK = 300_000
_MAX_NUMBER = 1 << 64
_OPERATORS: dict[type[ast.AST], Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_NAMED = {
    **dict.fromkeys(("numpy.nan", "numpy.NaN", "numpy.NAN", "math.nan"), math.nan),
    **dict.fromkeys(("numpy.inf", "numpy.Inf", "math.inf"), math.inf),
    **dict.fromkeys(("numpy.pi", "math.pi"), math.pi),
}
_TYPES = {
    **{kind.__name__: kind for kind in (int, float, bool, complex, str, object)},
    **{f"numpy.{name}": kind for name, kind in np.sctypeDict.items() if isinstance(name, str)},
    "numpy.bool_": np.bool_,
}
_ARRAYS = ("numpy.array", "numpy.asarray", "numpy.asanyarray", "numpy.ascontiguousarray")
_FILLED = {"numpy.zeros": 0.0, "numpy.ones": 1.0}
_NUMBERS = (int, float, complex, np.number, np.bool_)
_SEQUENCES = (list, tuple, np.ndarray)


class Unknown(Exception):
    """The value cannot be told from the source, or is too large."""


@dataclass(frozen=True, eq=False)
class Term:
    """A name from outside, such as `pandas.DataFrame`, or an operation on the `parts`."""

    name: str
    parts: tuple[Any, ...] = ()


class Constants:
    """The values of names, as far as the statements so far make them known."""

    def __init__(self) -> None:
        self.names: dict[str, Any] = {}
        """A name that is missing stands for itself. One whose value is `Unknown` has none."""
        self.work = 0

    def note_import(self, node: ast.Import | ast.ImportFrom) -> None:
        for alias in node.names:
            first = alias.name.partition(".")[0]
            if isinstance(node, ast.ImportFrom):
                self.names[alias.asname or first] = _named(f"{node.module}.{first}")
            else:
                self.names[alias.asname or first] = Term(alias.name if alias.asname else first)

    def value(self, node: ast.expr) -> Any:
        """Gives the class `Unknown` for a value that cannot be told."""
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                found = self._value(node)
            self._size(found)
        except Exception:  # NumPy refuses a reply's arguments in many ways.
            return Unknown
        return found

    def _value(self, node: Any) -> Any:
        match node:
            case ast.Constant(value):
                return value
            case ast.Name(name):
                if self.names.get(name) is Unknown:
                    raise Unknown
                return self.names[name] if name in self.names else Term(name)
            case ast.List(items) | ast.Tuple(items):
                values = list(map(self._value, items))
                return values if isinstance(node, ast.List) else tuple(values)
            case ast.Attribute(owner, name):
                return self._attribute(self._value(owner), name)
            case ast.UnaryOp(op, operand):
                return self._operation(op, self._value(operand))
            case ast.BinOp(left, op, right):
                return self._operation(op, self._value(left), self._value(right))
            case ast.Call(function, arguments, keywords):
                named = {keyword.arg or "**": self._value(keyword.value) for keyword in keywords}
                return self._call(self._value(function), list(map(self._value, arguments)), named)
            case ast.AST():
                parts = tuple(self._value(part) for _, part in ast.iter_fields(node))
                return Term(f"<{type(node).__name__}>", parts)
            case list():
                return tuple(map(self._value, node))
        return node

    def _attribute(self, owner: Any, name: str) -> Any:
        if isinstance(owner, Term) and not owner.parts:
            return _named(f"{owner.name}.{name}")
        if isinstance(owner, np.ndarray) and name == "T":
            return owner.T
        return Term(f".{name}", (owner,))

    def _operation(self, op: ast.AST, *operands: Any) -> Any:
        arrays = [x for x in operands if isinstance(x, np.ndarray) and x.dtype.kind in "iuf"]
        numbers = [x for x in operands if isinstance(x, _NUMBERS) and not _is_huge(x)]
        # Two arrays could broadcast to any size.
        if type(op) in _OPERATORS and len(numbers) + min(len(arrays), 1) == len(operands):
            self._size(operands)
            return _OPERATORS[type(op)](*operands)
        return Term(type(op).__name__, operands)

    def _call(self, function: Any, arguments: list[Any], named: dict[str, Any]) -> Any:
        if not isinstance(function, Term):
            raise Unknown
        self._size([arguments, list(named.values())])
        owner = function.parts[0] if function.parts else None
        match function.name, arguments:
            case ".reshape", _ if isinstance(owner, np.ndarray):
                self._size(owner)
                return owner.reshape(*arguments, **named)
            case "numpy.reshape", [data, shape] if not named:
                return self._array(data).reshape(shape)
            case ".astype", [dtype] if isinstance(owner, np.ndarray):
                return self._array(owner, dtype)
            case name, [data, *dtype] if name in _ARRAYS and named.keys() <= {"dtype"}:
                return self._array(data, *dtype, **named)
            case name, [shape, *dtype] if name in _FILLED and named.keys() <= {"dtype"}:
                return self._array(_full(shape, _FILLED[name]), *dtype, **named)
            case "numpy.full", [shape, fill] if named.keys() <= {"dtype"}:
                return self._array(_full(shape, fill), **named)
            case "numpy.arange" | "range", _ if named.keys() <= {"dtype"} and _are_numbers(
                arguments
            ):
                start, stop, step = [*[0][len(arguments) > 1 :], *arguments, 1][:3]
                if not (stop - start) / step <= _MAX_ITEMS:
                    raise Unknown
                return self._array(np.arange(start, stop, step), **named)
            case "list" | "tuple", [list() | tuple() | np.ndarray() as items]:
                return list(items)
            case "numpy.dtype", [dtype]:
                return dtype
            case name, [data] if name in _TYPES and not named and not isinstance(data, Term):
                return self._array(data, function)[()]
        return Term("()", (function, tuple(arguments), tuple(sorted(named.items()))))

    def _array(self, data: Any, dtype: Any = None) -> Any:
        before = self.work
        self._size(data)
        if self.work - before > 2 * _MAX_ITEMS:
            raise Unknown
        if not _is_plain(data):
            return Term("array", (data, dtype))
        kind = None if dtype is None else np.dtype(_dtype(dtype))
        if kind is not None and kind.itemsize > _MAX_ITEM_BYTES:
            raise Unknown
        made = np.array(data, kind)
        self._size(made)
        return made

    def _size(self, value: Any) -> None:
        """Charge for a value. Names can repeat it, so it may be far larger than its source."""
        self.work += 1
        if isinstance(value, np.ndarray):
            self.work += math.prod(max(n, 1) for n in value.shape) * (1 + value.itemsize // 16)
        if self.work > _MAX_WORK:
            raise Unknown
        parts = value.parts if isinstance(value, Term) else value
        for part in parts if isinstance(parts, (list, tuple)) else ():
            self._size(part)


def same(a: Any, b: Any) -> bool:
    """Equal shapes and equal values, whatever their containers and their numeric types."""
    if a is Unknown or b is Unknown:
        return False
    if isinstance(a, Term) or isinstance(b, Term):
        return type(a) is type(b) and a.name == b.name and same(a.parts, b.parts)
    a, b = (x.tolist() if isinstance(x, (np.ndarray, np.generic)) else x for x in (a, b))
    if isinstance(a, _SEQUENCES) and isinstance(b, _SEQUENCES):
        return len(a) == len(b) and all(map(same, a, b))
    return not isinstance(a, _SEQUENCES) and bool(a == b or (a != a and b != b))


def _named(name: str) -> Any:
    return _NAMED.get(name, Term(name))


def _is_huge(number: Any) -> bool:
    return isinstance(number, int) and abs(number) > _MAX_NUMBER


def _are_numbers(values: list[Any]) -> bool:
    return 0 < len(values) < 4 and all(isinstance(value, (int, float)) for value in values)


def _is_plain(data: Any) -> bool:
    if isinstance(data, (list, tuple)):
        return all(map(_is_plain, data))
    if isinstance(data, (str, bytes)):
        return 4 * len(data) <= _MAX_ITEM_BYTES
    return not isinstance(data, Term) and not _is_huge(data)


def _full(shape: Any, fill: Any) -> Any:
    sizes = shape if isinstance(shape, (list, tuple)) else [shape]
    if not isinstance(fill, _NUMBERS) or len(sizes) > 8 or not all(type(n) is int for n in sizes):
        raise Unknown
    if math.prod(max(n, 1) for n in sizes) > _MAX_ITEMS:
        raise Unknown
    return np.full(sizes, fill)


def _dtype(spelling: Any) -> Any:
    if isinstance(spelling, (list, tuple)):
        return type(spelling)(map(_dtype, spelling))
    return _TYPES[spelling.name] if isinstance(spelling, Term) else spelling
