"""Choose, from a pool of inputs, those that expose a mutant which the graded cases let pass.

A mutant deep in a chain of steps can be wrong on one input in a hundred, and grading hundreds of
cases would be slow. This search affords them because the reference is a list of assignments to
different names. A mutant is then one changed expression, evaluated among the reference's own
values, and the lines after it run only where its value differs.
"""

from __future__ import annotations

import ast
import pickle
import warnings
from collections.abc import Iterable, Iterator
from types import CodeType
from typing import Any, NamedTuple

import numpy as np

from ..core.jobs import FIRST_SPARE_CASE
from .cases import Case, Screen
from .mutation.changes import mutants


class _Mutant(NamedTuple):
    name: str
    expression: CodeType
    later_lines: list[CodeType]


def pooled_cases(screen: Screen, graded: list[Case], pool: Iterable[Any]) -> list[Case]:
    kept: list[Case] = []
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        example = _set_up(screen, pickle.loads(graded[0].pickled))
        names = [name for name in screen.job.inputs if name in example]
        passing = list(_mutants(screen.job.solutions[0], names))
        for case in graded:
            passing = _passing(screen, passing, pickle.loads(case.pickled), example)
        for inputs in pool:
            if not passing:
                break
            still = _passing(screen, passing, inputs, example)
            if len(still) < len(passing):
                kept.append(screen.given(inputs, ..., FIRST_SPARE_CASE + len(kept)))
                passing = still
    return kept


def _mutants(reference: str, inputs: list[str]) -> Iterator[_Mutant]:
    examples = {name: f"_example[{name!r}]" for name in inputs}
    body = ast.parse(reference).body
    lines = [compile(ast.Module([statement], []), "<line>", "exec") for statement in body]
    for at, statement in enumerate(body):
        match statement:
            case ast.Assign([ast.Name(name)], value):
                # With the assignment, so that a call is mutated as it is in the whole reference.
                for _, source in mutants(f"_ = {ast.unparse(value)}", examples):
                    expression = compile(source.removeprefix("_ = "), "<mutant>", "eval")
                    yield _Mutant(name, expression, lines[at + 1 :])


def _set_up(screen: Screen, inputs: Any) -> dict[str, Any]:
    namespace = {"test_input": inputs}
    exec(screen.job.frame.before, namespace)
    return namespace


def _passing(
    screen: Screen, candidates: list[_Mutant], inputs: Any, example: dict[str, Any]
) -> list[_Mutant]:
    right = _set_up(screen, inputs) | {"_example": example}
    exec(screen.reference, right)
    return [mutant for mutant in candidates if _passes(mutant, right)]


def _passes(mutant: _Mutant, right: dict[str, Any]) -> bool:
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
