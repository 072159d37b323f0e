"""Tell whether two expressions give the same value, without running either.

Literals and a few constructors are worked out, within bounds on their size. Any other expression
is kept as a `Term`, which equals another where the operation and its parts do.
"""

from __future__ import annotations

import ast
import inspect
import math
import operator
import pkgutil
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

_MAX_ITEMS = 10_000
_MAX_WORK = 300_000
_MAX_ITEM_BYTES = 1024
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
    **{kind.__name__: kind for kind in (int, float, bool, complex, str, object)},
    **{f"numpy.{name}": kind for name, kind in np.sctypeDict.items() if isinstance(name, str)},
    "numpy.bool_": np.bool_,
}
_SEQUENCES = (list, tuple, np.ndarray)
_TYPED = frozenset(
    f"pandas.{name}"
    for name in "array Categorical Index DatetimeIndex Timestamp to_datetime to_timedelta".split()
)


class Unknown(Exception):
    """The value cannot be told from the source, or is too large."""


@dataclass(frozen=True, eq=False)
class Term:
    """A name from outside, such as `pandas.Series`, or an operation on the `parts`."""

    name: str
    parts: tuple[Any, ...] = ()
    keywords: dict[str, Any] = field(default_factory=dict)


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

    def value(self, node: ast.AST) -> Any:
        """Gives the class `Unknown` for a value that cannot be told."""
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                self._size(found := self._value(node))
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
                return self.names[name] if name in self.names else _named(name)
            case ast.List(items) | ast.Tuple(items):
                values = list(map(self._value, items))
                return values if isinstance(node, ast.List) else tuple(values)
            case ast.Dict(keys, items):
                return Term("{}", (self._value(keys), self._value(items)))
            case ast.Attribute(owner, name):
                owner = self._value(owner)
                if isinstance(owner, Term) and not owner.parts:
                    return _named(f"{owner.name}.{name}")
                is_transposed = isinstance(owner, np.ndarray) and name == "T"
                return owner.T if is_transposed else Term(f".{name}", (owner,))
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

    def _operation(self, op: ast.AST, *operands: Any) -> Any:
        size = math.prod(map(self._size, operands))  # Two arrays may broadcast.
        if type(op) not in _OPERATORS or not _is_plain(operands):
            return Term(type(op).__name__, operands)
        if any(isinstance(x, (list, tuple, str, bytes)) for x in operands):
            size *= math.prod(x for x in operands if isinstance(x, (int, np.integer)))
        if size > _MAX_ITEMS or any(getattr(x, "dtype", None) == np.dtype("O") for x in operands):
            raise Unknown
        return _OPERATORS[type(op)](*operands)

    def _call(self, function: Any, arguments: list[Any], named: dict[str, Any]) -> Any:
        size = self._size([function, arguments, list(named.values())])
        if isinstance(function, type):
            is_known = _is_plain(arguments) and len(arguments) == 1
            return _array(arguments[0], function)[()] if is_known else Term("cast", (*arguments,))
        if function.name == "dict" and not arguments:
            return Term("{}", (list(named), list(named.values())))
        if function.name in ("pandas.DataFrame", "pandas.Series"):
            arguments = _as_printed(arguments)
            named = {k: _as_printed(v) for k, v in named.items() if k not in ("dtype", "name")}
        if function.name == "pandas.DataFrame":
            arguments, named = _by_columns(arguments, named)
        given = [*function.parts, *arguments]
        if size <= 2 * _MAX_ITEMS and _is_plain([given, list(named.values())]):
            made = _constructed(function.name, given, named)
            if made is not None:
                self._size(made)
                return made
        return Term("()", (function, *arguments), named)

    def _size(self, value: Any) -> int:
        """Charge for a value. Names can repeat it, so it may be far larger than its source."""
        own = 1
        if isinstance(value, np.ndarray):
            own += math.prod(max(n, 1) for n in value.shape) * (1 + value.itemsize // 16)
        self.work += own
        if self.work > _MAX_WORK:
            raise Unknown
        parts = (*value.parts, *value.keywords.values()) if isinstance(value, Term) else value
        return own + sum(map(self._size, parts)) if isinstance(parts, (list, tuple)) else own


def _constructed(function: str, given: list[Any], named: dict[str, Any]) -> Any:
    """What a simple constructor makes of plain values, or None. A method's object comes first."""
    match function.removeprefix("numpy"), given:
        case ".array" | ".asarray" | ".asanyarray" | ".ascontiguousarray" | ".astype", _:
            return _array(*given, **named)
        case ".reshape", [data, *shape]:
            return _array(data).reshape(*shape, **named)
        case ".zeros" | ".ones" | ".full", [shape, *rest]:
            fill = rest.pop(0) if function == "numpy.full" else float(function == "numpy.ones")
            if np.prod(np.maximum(shape, 1), dtype=float) <= _MAX_ITEMS:
                return _array(np.full(shape, fill), *rest, **named)
        case ".arange" | "range", _:
            names = (
                ["stop"] if len(given) == 1 and "stop" not in named else ["start", "stop", "step"]
            )
            named = {"start": 0, "step": 1, **dict(zip(names, given, strict=False)), **named}
            start, stop, step = map(named.pop, ("start", "stop", "step"))
            if (stop - start) / step <= _MAX_ITEMS:
                return _array(np.arange(start, stop, step), **named)
        case "list" | "tuple" | ".tolist", [items]:
            return list(items)
        case ".split", [str(text), *rest]:
            return text.split(*rest, **named)
        case ".dtype", [dtype]:
            return dtype
    return None


def _array(object: Any, dtype: Any = None) -> Any:
    if dtype is not None and np.dtype(dtype).itemsize > _MAX_ITEM_BYTES:
        raise Unknown
    return np.array(object, dtype)


def same(a: Any, b: Any) -> bool:
    """Equal shapes and equal values, whatever their containers and their numeric types.

    `a` is the set-up's value, so that only the task chooses which library is asked for a signature.
    """
    if a is Unknown or b is Unknown:
        return False
    if isinstance(a, Term) or isinstance(b, Term):
        return type(a) is type(b) and a.name == b.name and _same_parts(a, b)
    a, b = (x.tolist() if isinstance(x, (np.ndarray, np.generic)) else x for x in (a, b))
    if isinstance(a, _SEQUENCES) and isinstance(b, _SEQUENCES):
        return len(a) == len(b) and all(map(same, a, b))
    return not isinstance(a, _SEQUENCES) and bool(a == b or (a != a and b != b))


def _same_parts(a: Term, b: Term) -> bool:
    """A call may give by keyword what the other gives by position."""
    short, long = sorted((a, b), key=lambda term: len(term.parts))
    count = len(short.parts)
    moved = short.keywords.keys() - long.keywords.keys()
    if long.keywords.keys() - short.keywords.keys() or len(moved) != len(long.parts) - count:
        return False
    if not same(a.parts[:count], b.parts[:count]):
        return False
    if not all(same(a.keywords[name], b.keywords[name]) for name in long.keywords):
        return False

    def fits(name: str, value: Any) -> bool:
        given = short.keywords.get(name, Unknown)
        return same(given, value) if short is a else same(value, given)

    values = long.parts[count:]
    if not all(any(fits(name, value) for name in moved) for value in values):
        return False
    # Only now is a library imported, so that few replies ever make a judge wait for it.
    names = _positions(a.parts[0])[count - 1 :] if values else []
    if len(names) >= len(values):
        return all(map(fits, names, values))
    return all(any(fits(name, value) for value in values) for name in moved)


def _positions(function: Term) -> list[str]:
    """The names of a function's positional parameters, where its library gives them."""
    if function.name.partition(".")[0] not in ("numpy", "pandas", "scipy", "sklearn"):
        return []
    try:
        found = inspect.signature(pkgutil.resolve_name(function.name)).parameters.values()
    except (ImportError, AttributeError, TypeError, ValueError):
        return []
    return [each.name for each in found if each.kind <= each.POSITIONAL_OR_KEYWORD]


def _as_printed(value: Any) -> Any:
    """A table's cells without their types, which one who types in a printed table leaves out."""
    match value:
        case None | Term("pandas.NA" | "pandas.NaT"):
            return math.nan
        case Term("()", (Term(name), cells, *_)) if name in _TYPED:
            return _as_printed(cells)
        case Term("{}", (labels, columns)):
            return Term("{}", (labels, _as_printed(columns)))
        case list() | tuple():
            return list(map(_as_printed, value))
    return value


def _by_columns(arguments: list[Any], named: dict[str, Any]) -> tuple[list[Any], dict[str, Any]]:
    """The arguments of `DataFrame` by keyword, with rows or records turned into columns."""
    named = dict(zip(("data", "index", "columns"), arguments, strict=False), **named)
    rows = named.get("data")
    if not isinstance(rows, _SEQUENCES) or not len(rows):
        return arguments[3:], named
    if all(
        getattr(row, "name", "") == "{}" and same(row.parts[0], rows[0].parts[0]) for row in rows
    ):
        named, rows = {"columns": rows[0].parts[0], **named}, [row.parts[1] for row in rows]
    if "columns" in named and all(isinstance(row, _SEQUENCES) for row in rows):
        named["data"] = Term("{}", (named.pop("columns"), list(zip(*rows, strict=True))))
    return arguments[3:], named


def _named(name: str) -> Any:
    return _NAMED[name] if name in _NAMED else Term(name)


def _is_plain(data: Any) -> bool:
    if isinstance(data, (list, tuple)):
        return all(map(_is_plain, data))
    if isinstance(data, (str, bytes)):
        return 4 * len(data) <= _MAX_ITEM_BYTES
    return not isinstance(data, Term) and not (isinstance(data, int) and abs(data) > 1 << 64)
