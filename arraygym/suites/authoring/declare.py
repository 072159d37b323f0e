"""The `task` decorator, and `Code`, a knob value that stands for an expression."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from typing import Any

from ...core.errors import InputError
from ...core.task import Comparison, Ignored
from ..protocol import did_you_mean


class Code:
    """A knob value: `source` in solutions and `say` in prompts. `facts` become attributes."""

    def __init__(self, source: str, *, say: str = "", imports: str = "", **facts: Any) -> None:
        self.source = source
        self.say = say
        self.imports = imports
        vars(self).update(facts)

    def __str__(self) -> str:
        return self.say or self.source

    def __repr__(self) -> str:
        return f"Code({self.source!r})"


@dataclass(frozen=True)
class Options:
    category: str = "general"
    difficulty: int | None = None
    data: Callable[..., Any] | None = None
    """A function of `rows` and `seed` that makes the data, in place of `example` and `cases`."""
    train_only: bool = False
    """The family has variants but no task in the test split."""
    validation: bool = False
    """The family has one task, in the validation split, and the train split never draws it."""
    preview: bool = False
    """With `data`: the prompt shows the first rows, and not the code that makes them."""
    function: str = ""
    """Ask for the body of a function of this name."""
    search_runs: int | None = None
    """How many runs may go into finding cases on which lazy solutions fail."""
    whole_arrays: bool = False
    """Ask for whole-array operations. Some case must be much larger than the example."""

    # A row of a task file has these too.
    no_loops: bool = False
    libraries: Sequence[str] = ()
    rtol: float = Comparison.rtol
    atol: float = Comparison.atol
    decimals: int | None = None
    ignore: Sequence[Ignored] = ()
    typed: bool = False
    checker: str = ""
    probe: str = ""


OPTIONS = tuple(field.name for field in fields(Options))


def task(cls: type | None = None, /, **options: Any) -> Any:
    """Mark a class as a family of tasks. The keywords are the fields of `Options`."""
    for name in options.keys() - OPTIONS:
        hint = did_you_mean(name, OPTIONS)
        raise InputError(f'@task has no option "{name}".{hint} It has: {", ".join(OPTIONS)}.')
    for name in ("ignore", "libraries"):
        if isinstance(options.get(name), str):
            options[name] = [options[name]]
    declared = Options(**options)

    def mark(cls: type) -> type:
        cls.options = declared  # type: ignore[attr-defined]
        return cls

    return mark(cls) if cls else mark
