"""A step is one typed operation, from which problems are composed. See `tasks/numpy_tasks/steps/`.

All values but a scalar and a report have one entry for each position of the record, which has at
least one. All numbers are integers, so that right answers cannot differ by rounding.
"""

from __future__ import annotations

import ast
import functools
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from ..authoring.files import Method, TaskFile, bundled_files
from ..authoring.render import Renderer

KINDS = {
    "series": ("series", "count"),
    "count": ("count",),  # A series that is never negative.
    "mask": ("mask",),
    "groups": ("labels", "stretches"),
    "labels": ("labels",),  # Numbered groups, whose members need not be neighbours.
    "stretches": ("stretches",),  # Groups of neighbours, with numbers that never fall.
    "times": ("times",),  # They rise strictly.
    "table": ("table",),  # Counts, in two or more columns.
    "indices": ("indices",),  # A position for each position. The only cycles are to itself.
    "scalar": ("scalar",),
    "report": ("report",),  # An array of any shape, which no step takes.
}
"""For each kind that a step may ask for, the kinds of value that it then accepts."""
LIKE_X = "like x"
"""A step that gives this gives a count if its `x` is one, and otherwise a series."""
POSITIONS = "i"
"""A mistake may take this besides its arguments and knobs: 0, 1, 2 and so on."""
OUT = "out"
"""A method that builds its value in a variable calls it this. A script uses the value's term."""

Knobs = tuple[tuple[str, Any], ...]


def step(gives: str, /, *, terms: str = "", **takes: str) -> Callable[[type], type]:
    """Mark a class as a step. `terms` are the names that a prompt may give to its value."""

    def mark(cls: type) -> type:
        cls.signature = gives, takes, terms.split(", ")  # type: ignore[attr-defined]
        return cls

    return mark


@dataclass(frozen=True, eq=False)
class Step:
    name: str
    file: TaskFile
    gives: str
    takes: dict[str, str]
    terms: list[str]

    @functools.cached_property
    def declared(self) -> Any:
        return self.file.values[self.name]

    @functools.cached_property
    def methods(self) -> dict[str, Method]:
        return self.file.classes[self.name][1]

    @property
    def knobs(self) -> dict[str, Any]:
        """Each is a list of values, or a dict from each value to the words that state it."""
        return getattr(self.declared, "knobs", {})

    @property
    def mistakes(self) -> list[str]:
        return [name for name in self.methods if name.startswith("mistake_")]

    def call(self, method: str, given: Mapping[str, Any]) -> Any:
        parameters = self.methods[method].parameters
        return getattr(self.declared, method)(*[given[name] for name in parameters])


@functools.cache
def steps() -> dict[str, Step]:
    return {
        name: Step(name, file, *file.values[name].signature)
        for file in bundled_files("numpy_tasks/steps")
        for name in file.classes
    }


@functools.cache
def data_file() -> TaskFile:
    return next(file for file in bundled_files("numpy_tasks/steps") if file.path.stem == "data")


@functools.cache
def function(of: Step, method: str, knobs: Knobs) -> str:
    """The method as a function named after the step, with the knobs folded in."""
    return Renderer({}, dict(knobs), {}).function(of.methods[method].source, of.name)


@functools.cache
def paragraph(of: Step, method: str, knobs: Knobs) -> tuple[str, frozenset[str]]:
    """The method's body, which leaves its value in `OUT`, and the names that it assigns."""
    code = Renderer({}, dict(knobs), {}).script(of.methods[method].source, answer=OUT) or ""
    names = (node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name))
    return code, frozenset(name.id for name in names if isinstance(name.ctx, ast.Store))
