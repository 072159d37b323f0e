"""Describe the tables of a family with `preview=True` by their first rows.

The code that makes such a table would give away what the question leaves to the reader, so the
prompt never shows it.
"""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from typing import Any

from .family import Family
from .layout import described, tables_described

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
        parts.append(described(name, made[name], ROWS_SHOWN))
    return tables_described(parts)
