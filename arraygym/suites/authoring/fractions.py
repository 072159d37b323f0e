"""Say which inputs hold fractions in the hidden cases, where the example shows whole numbers."""

from __future__ import annotations

import contextlib
import itertools
import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from ...core.task import Program
from ...keys.inputs import Inputs
from ...values.labelled import is_pandas
from ..prompts import named

_MOST_CASES = 200


def notice(program: Program, example: list[Any]) -> str:
    """A sentence for the prompt, or "". It goes by the first batch of hidden cases."""
    names = program.question.inputs
    shown = {label for pair in zip(names, example, strict=True) for label in _fractional(*pair)}
    hidden: set[str] = set()
    with contextlib.suppress(Exception):  # Building the answer key reports what `cases` raises.
        cases = Inputs(program).evaluate(program.cases.drawn, 0)
        for case in itertools.islice(cases, _MOST_CASES):
            for name, value in zip(names, [case] if len(names) == 1 else case, strict=True):
                hidden.update(_fractional(name, value))
    # A column is named only if the example has it, since other cases may have other columns.
    found = []
    for name, value in zip(names, example, strict=True):
        own = [f"{name}[{label!r}]" for label in _columns(value)]
        columns = [label for label in own if label in hidden - shown]
        found += columns or ([name] if name in hidden - shown else [])
    return f"{named(found)} may also have fractional values." if found else ""


def _fractional(name: str, value: Any) -> Iterator[str]:
    """The input's name if it holds a fraction, and the name of each such column."""
    columns = [label for label, column in _columns(value).items() if _has_fraction(column)]
    if columns or _has_fraction(value):
        yield name
    yield from (f"{name}[{label!r}]" for label in columns)


def _columns(value: Any) -> dict[Any, Any]:
    if is_pandas(value, "DataFrame"):
        return dict(value.items())
    fields = getattr(getattr(value, "dtype", None), "names", None)
    return {field: value[field] for field in fields or ()}


def _has_fraction(value: Any) -> bool:
    if isinstance(value, float):
        return math.isfinite(value) and not value.is_integer()
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return any(map(_has_fraction, value))
    kind = getattr(getattr(value, "dtype", None), "kind", "")
    if kind == "O" and isinstance(value, np.ndarray):
        return _has_fraction(value.tolist())
    if kind != "f":
        return False
    numbers = np.asarray(value.dropna() if is_pandas(value, "Series") else value, dtype=float)
    return bool((np.floor(numbers) < numbers).any())
