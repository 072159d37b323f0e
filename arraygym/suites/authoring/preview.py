"""Describe the tables of a family with `preview=True` by their first rows.

The code that makes such a table would give away what the question leaves to the reader, so the
prompt never shows it.
"""

from __future__ import annotations

import csv
import datetime
import io
import textwrap
from collections.abc import Sequence
from typing import Any

from .family import Family

ROWS_SHOWN = 6
TABLE_NAMES = [None, ("data",), ("table",), ("records",), ("frame",)]
"""For the first table. Any others keep their names."""

_SETUP = """\
import numpy as np
import pandas as pd

def __tables__():
{body}
    return {names}

{names} = __tables__()"""
_KINDS = {
    "string": "Text",
    "datetime64": "Dates (datetime64)",
    "boolean": "Booleans",
    "categorical": "Categoricals",
    "integer": "Integers",
    "floating": "Floats",
}
TERMS = (
    "Use the data that is loaded: do not read a file or type in rows. Create estimators exactly as "
    "they are written, and standardise nothing unless asked. Your code will also run on other data "
    "that fits the same description."
)


def enclosed(setup: str, inputs: Sequence[str]) -> str:
    """The set-up as a function, so that a reply cannot use the variables behind the tables."""
    return _SETUP.format(body=textwrap.indent(setup, "    "), names=", ".join(inputs))


def description(family: Family, setup: str, inputs: Sequence[str]) -> str:
    """It runs `setup` in this process."""
    made: dict[str, Any] = {}
    exec(compile(setup, "<set-up>", "exec"), made)
    parts = []
    for name, given in zip(inputs, family.inputs, strict=True):
        if not isinstance(made[name], made["pd"].DataFrame):
            problem = f"`preview` needs DataFrames, but `{given}` is a {type(made[name]).__name__}"
            raise family.file.error(family.line, problem)
        parts.append(_described(name, made[name]))
    return "NumPy and pandas are imported as `np` and `pd`. " + "\n\n".join(parts)


def _described(name: str, table: Any) -> str:
    """pandas' own text and dtype names change between its versions, so neither is used."""
    from pandas.api.types import infer_dtype

    head, text = table.head(ROWS_SHOWN), io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(table.columns)
    for values, gaps in zip(head.itertuples(index=False), head.isna().to_numpy(), strict=True):
        writer.writerow("NaN" if gap else _cell(v) for v, gap in zip(values, gaps, strict=True))
    groups: dict[str, list[str]] = {}
    for column, values in table.items():
        groups.setdefault(_KINDS.get(infer_dtype(values), "Other values"), []).append(column)
    groups["With gaps"] = list(table.columns[table.isna().any()])
    kinds = " ".join(
        f"{kind}: {', '.join(f'`{column}`' for column in columns)}."
        for kind, columns in groups.items()
        if columns
    )
    return (
        f"The DataFrame `{name}` is already loaded. These are the first {len(head)} of its "
        f"{len(table)} rows:\n\n```csv\n{text.getvalue()}```\n\n{kinds}"
    )


def _cell(value: Any) -> str:
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return str(value)
