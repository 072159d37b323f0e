"""Try the mutants of a script that assigns each name once, without running them whole.

A mutant deep in a chain of steps can be wrong on one input in a hundred. Here it is one changed
expression, evaluated among the script's own values, and the lines after it run only where its
value differs.
"""

from __future__ import annotations

import ast
import warnings
from collections.abc import Iterable, Iterator
from types import CodeType
from typing import Any, NamedTuple

import numpy as np

from .changes import mutants


class Changed(NamedTuple):
    name: str
    expression: CodeType
    later_lines: list[CodeType]


class Lines:
    def __init__(self, script: str, before: CodeType, example: Any) -> None:
        self.body = ast.parse(script).body
        self.script = compile(script, "<script>", "exec")
        self.before = before
        self.example = self._set_up(example)

    def mutants(self, inputs: Iterable[str]) -> Iterator[Changed]:
        examples = {name: f"_example[{name!r}]" for name in inputs if name in self.example}
        lines = [compile(ast.Module([statement], []), "<line>", "exec") for statement in self.body]
        for at, statement in enumerate(self.body):
            match statement:
                case ast.Assign([ast.Name(name)], value):
                    # With the assignment, so that a call is mutated as it is in the whole script.
                    for mutant in mutants(f"_ = {ast.unparse(value)}", examples):
                        expression = compile(mutant.source.removeprefix("_ = "), "<mutant>", "eval")
                        yield Changed(name, expression, lines[at + 1 :])

    def passing(self, candidates: list[Changed], test_input: Any) -> list[Changed]:
        right = self._set_up(test_input) | {"_example": self.example}
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            exec(self.script, right)
            return [mutant for mutant in candidates if _passes(mutant, right)]

    def _set_up(self, test_input: Any) -> dict[str, Any]:
        namespace = {"test_input": test_input}
        exec(self.before, namespace)
        return namespace


def _passes(mutant: Changed, right: dict[str, Any]) -> bool:
    try:
        value = eval(mutant.expression, right)
        if _identical(value, right[mutant.name]):
            return True
        changed = {**right, mutant.name: value}
        for line in mutant.later_lines:
            exec(line, changed)
        return bool(np.asarray(changed["result"]).tolist() == right["result"].tolist())
    except Exception:
        return False


def _identical(value: Any, right: Any) -> bool:
    return bool(
        type(value) is type(right) is np.ndarray
        and value.shape == right.shape
        and value.dtype == right.dtype
        and value.tobytes() == right.tobytes()
    )
