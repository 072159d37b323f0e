"""Find a value in a saved row, where it may be nested or written out as text, and type it."""

from __future__ import annotations

import ast
import contextlib
import functools
import json
import warnings
from collections.abc import Callable
from typing import Any, TypeVar

MISSING: Any = object()
T = TypeVar("T")


def decoded(value: Any) -> Any:
    """The list or object that text spells, in JSON or as pandas prints it. Otherwise the value."""
    if not isinstance(value, str) or not value.lstrip().startswith(("[", "{")):
        return value
    with contextlib.suppress(ValueError, RecursionError):
        return json.loads(value, strict=False)
    with (
        contextlib.suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError),
        warnings.catch_warnings(action="ignore"),
    ):
        return ast.literal_eval(value.strip())
    return value


def at(row: Any, path: str) -> Any:
    """The value at a path such as `choices.0.text`, or `MISSING`. A name may itself hold dots."""
    row = decoded(row)
    if isinstance(row, dict) and path in row:
        return row[path]
    name, dot, rest = path.partition(".")
    if isinstance(row, list) and name.isdecimal() and int(name) < len(row):
        return at(row[int(name)], rest) if dot else row[int(name)]
    return at(row[name], rest) if isinstance(row, dict) and name in row else MISSING


def first(row: Any, paths: str) -> Any:
    """The first value that is not null at any of `paths`, which spaces separate, or None."""
    found = (at(row, path) for path in paths.split())
    return next((value for value in found if value is not MISSING and value is not None), None)


def as_record(kind: type[T], saved: dict[str, Any]) -> T:
    """The dataclass `kind`. An optional field that is damaged counts as not recorded."""
    from pydantic import ValidationError  # It is slow to import, and only reading needs it.

    validate: Callable[[object], T] = _adapter(kind).validate_python  # type: ignore[arg-type]
    try:
        return validate(saved)
    except ValidationError as error:
        damaged = {problem["loc"][0] for problem in error.errors()}
        return validate({name: value for name, value in saved.items() if name not in damaged})


@functools.cache
def _adapter(kind: type) -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(kind)
