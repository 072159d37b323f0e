"""Lay a task out in one of the ways in which people ask. Its id decides, and grading is the same.

The tables are printed or given as code, they come before or after the words, the wanted result is
shown or not, and the request is put in one of several voices. So the words must say everything.
"""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any

from ...core.libraries import imported_by
from ...core.task import Program
from ..prompts import VOICES
from ..questions import asking
from ..seeds import pick
from .example_style import run, uses_files

_PANDAS = "import pandas as pd"
_IMPORTED = "NumPy and pandas are imported as `np` and `pd`."
_KINDS = {
    "string": "Text",
    "datetime64": "Dates (datetime64)",
    "timedelta64": "Time spans",
    "boolean": "Booleans",
    "integer": "Integers",
    "floating": "Floats",
}
_HIDDEN_IN_PRINT = re.compile(r"^$|^\s|\s$|\s\s|[\t\n]|^(NaN|None)$")


def varied(program: Program, task_id: str) -> Program:
    question = program.question
    if "pandas" in imported_by(program.solutions.reference) and _PANDAS not in question.setup:
        setup = f"{_PANDAS}\n{question.setup}"
        question = replace(question, setup=setup, before=asking("", setup, question.inputs).before)
    if pick([True, False], task_id, "printed") and not (question.function or uses_files(program)):
        values = run(question.setup)
        question = replace(question, description=_printed({n: values[n] for n in question.inputs}))
    if pick([True, False, False], task_id, "without the result"):
        question = replace(question, result="", result_decimals=None)
    question = replace(
        question,
        loaded=pick([True, False], task_id, "inputs first"),
        voice=pick(range(1, len(VOICES) + 1), task_id, "voice"),
    )
    return replace(program, question=question)


def described(name: str, table: Any, rows: int | None = None) -> str:
    """The table, or its first `rows`, as pandas prints it, and the types that this hides."""
    from ...values.labelled import is_numbered, levels_of
    from ...values.show import as_printed

    opening = f"The {type(table).__name__} `{name}` is already loaded"
    if rows is not None:
        opening += f". These are the first {min(rows, len(table))} of its {len(table)} rows"
    if table.ndim == 1:
        kinds = [f"Values: {_lowered(_kind(table))}."]
    else:
        groups: dict[str, list[str]] = {}
        for label, column in table.items():
            groups.setdefault(_kind(column), []).append(f"`{label}`")
        if rows is not None:
            groups["With gaps"] = [f"`{label}`" for label in table.columns[table.isna().any()]]
        kinds = [f"{kind}: {', '.join(labels)}." for kind, labels in groups.items() if labels]
    if not is_numbered(table.index) or table.index.name is not None:
        levels = (_lowered(_kind(level)) for level in levels_of(table.index))
        kinds.append(f"Index: {', '.join(levels)}.")
    return f"{opening}:\n\n```\n{as_printed(table.iloc[:rows])}\n```\n\n{' '.join(kinds)}"


def tables_described(parts: list[str]) -> str:
    return f"{_IMPORTED} " + "\n\n".join(parts)


def _printed(inputs: dict[str, Any]) -> str:
    """Empty where only code would show the inputs as they are."""
    from ...values.labelled import is_table
    from ...values.show import is_showable, show

    tables = {name: value for name, value in inputs.items() if is_table(value)}
    others = {name: value for name, value in inputs.items() if name not in tables}
    if not (tables and all(map(_reads_as_printed, tables.values())) and is_showable(others)):
        return ""
    parts = [described(name, table) for name, table in tables.items()]
    parts += [f"`{name}` is `{show(value, one_line=True)}`." for name, value in others.items()]
    return tables_described(parts)


def _reads_as_printed(table: Any) -> bool:
    from ...values.labelled import columns_of, levels_of

    columns = columns_of(table) + levels_of(table.index)
    if table.ndim == 2:
        if not all(isinstance(label, str | tuple) for label in table.columns):
            return False
        columns += levels_of(table.columns)
    return all(
        _kind(column) != "Other values"
        and not any(isinstance(cell, str) and _HIDDEN_IN_PRINT.search(cell) for cell in column)
        for column in columns
    )


def _kind(column: Any) -> str:
    """The names of pandas' dtypes change between its versions, so few of them are used."""
    from pandas.api.types import infer_dtype

    dtype = column.dtype
    if hasattr(dtype, "categories"):
        names = list(map(str, dtype.categories))
        if dtype.ordered:
            return f"Ordered categories ({' < '.join(names)})"
        return f"Categories ({', '.join(names)})"
    if getattr(dtype, "tz", None):
        return f"Times in the zone {dtype.tz}"
    kind = _KINDS.get(infer_dtype(column), "Other values")
    if dtype.kind == "O":
        return kind if kind == "Text" else "Other values"
    return f"{kind} ({dtype})" if hasattr(dtype, "numpy_dtype") else kind


def _lowered(words: str) -> str:
    return words[0].lower() + words[1:]
