"""Try the mutants of a script in paragraphs, without running them whole.

A mutant deep in a chain of steps can be wrong on one input in a hundred. Here only its own
paragraph runs, among the script's right values, and the later ones run only where it changes a
value that they read. A paragraph must not assign a name that it reads from an earlier one.
"""

from __future__ import annotations

import ast
import copy
import re
import warnings
from collections.abc import Iterable, Iterator
from types import CodeType
from typing import Any, NamedTuple

import numpy as np

from .changes import mutants

_MOST_TURNS = 10_000
"""A mutant whose `while` loops take more on one input is taken never to end."""
_FILLINGS = ("np.zeros -> np.ones", "np.ones -> np.zeros")


class Changed(NamedTuple):
    paragraph: CodeType
    shared: set[str]
    """The variables that it reads from earlier paragraphs, or leaves for later ones."""
    later: list[CodeType]


class Paragraphs:
    def __init__(self, script: str, before: CodeType, example: Any) -> None:
        self.texts = script.split("\n\n")
        self.script = compile(script, "<script>", "exec")
        self.before = before
        self.example = self._set_up(example)

    def mutants(self, inputs: Iterable[str]) -> Iterator[Changed]:
        examples = {name: f"_example[{name!r}].copy()" for name in inputs}
        codes, right = list(map(_compiled, self.texts)), self._run(self.example["test_input"])
        handed_on = {"result"}.union(*(_names(t, ast.Load) - _names(t) for t in self.texts))
        shared = handed_on & {*examples}.union(*map(_names, self.texts))
        for at, text in enumerate(self.texts):
            own = shared & (_names(text) | _names(text, ast.Load))
            for mutant in mutants(text, examples):
                changed = Changed(_compiled(mutant.source), own, codes[at + 1 :])
                # No input exposes another dtype, or another filling that the step overwrites.
                idle = mutant.change in _FILLINGS and _passes(changed, right, onwards=False)
                if not (mutant.converts or idle):
                    yield changed

    def passing(self, candidates: list[Changed], test_input: Any) -> list[Changed]:
        right = self._run(test_input)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return [mutant for mutant in candidates if _passes(mutant, right)]

    def _run(self, test_input: Any) -> dict[str, Any]:
        namespace = self._set_up(test_input) | {"_example": self.example}
        exec(self.script, namespace)
        return namespace

    def _set_up(self, test_input: Any) -> dict[str, Any]:
        namespace = {"test_input": test_input}
        exec(self.before, namespace)
        return namespace


def _names(text: str, use: type = ast.Store) -> set[str]:
    nodes = ast.walk(ast.parse(text))
    return {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, use)}


def _compiled(text: str) -> CodeType:
    return compile(re.sub(r"\bwhile ", "while next(_turns) and ", text), "<mutant>", "exec")


def _passes(mutant: Changed, right: dict[str, Any], *, onwards: bool = True) -> bool:
    # Copies, since a mutant may write into an array that its original only reads.
    changed = right | {name: copy.copy(right[name]) for name in mutant.shared}
    changed["_turns"] = iter(range(1, _MOST_TURNS))
    try:
        exec(mutant.paragraph, changed)
        if all(_same(changed[name], right[name]) for name in mutant.shared):
            return True
        for paragraph in mutant.later:
            exec(paragraph, changed)
        return onwards and _same(changed["result"], right["result"])
    except Exception:
        return False


def _same(value: Any, right: Any) -> bool:
    return bool(np.asarray(value).tolist() == right.tolist())
