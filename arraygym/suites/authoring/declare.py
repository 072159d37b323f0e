"""The `task` decorator, and `Code`, a knob value that stands for an expression."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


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
    decimals: int | None = None
    """With `data`: the prompt asks for this rounding."""
    no_loops: bool = False
    function: str = ""
    """Without `data`: ask for the body of a function of this name."""
    typed: bool = False
    rtol: float = 1e-6
    atol: float = 1e-9


def task(cls: type | None = None, /, **options: Any) -> Any:
    """Mark a class as a family of tasks. The keywords are the fields of `Options`."""
    declared = Options(**options)

    def mark(cls: type) -> type:
        cls.options = declared  # type: ignore[attr-defined]
        return cls

    return mark(cls) if cls else mark
