"""Faults of a task's large cases. Only a `@task` class has those, so its code may run here."""

from __future__ import annotations

from copy import deepcopy
from typing import Any

import numpy as np

from ..core.jobs import FIRST_SPARE_CASE
from ..core.messages import TaskFacts
from ..core.task import Program
from ..keys.inputs import Inputs
from ..suites.authoring.example_style import run
from ..suites.prompts import whole
from ..values.compare import difference

_OTHER_DRAWS = 2


def large_fault(program: Program, facts: TaskFacts) -> str | None:
    inputs, sources = Inputs(program), program.cases
    small = len(sources.written) + len(inputs.batch(sources.drawn))
    large = range(small, small + len(inputs.batch(sources.large)))
    if not large or not set(large) <= set(facts.cases):
        return "a large case is missing or a tie, or right solutions fail or disagree on it"
    if max(number for number in facts.cases if number < FIRST_SPARE_CASE) != large[-1]:
        return "the large case is not the last, since one draw of `cases` tells too little"
    if guess := passing_guess(program):
        return f"a guess passes a large case, so a slow solution can earn 1: its answer is {guess}"
    return None


def passing_guess(program: Program) -> str | None:
    """How every part of some large case's answer can be had without working it out."""
    inputs, large = Inputs(program), program.cases.large
    others = [
        _parts(program, case)
        for n in range(1, 1 + _OTHER_DRAWS)
        for case in inputs.evaluate(large, n)
    ]
    for case in inputs.evaluate(large, 0):
        given = [case] if len(program.question.inputs) == 1 else list(case)
        guesses = [
            _guess(program, part, given, [other[at] for other in others if at < len(other)])
            for at, part in enumerate(_parts(program, case))
        ]
        if all(guesses):
            return " and ".join(dict.fromkeys(guesses))
    return None


def _parts(program: Program, case: Any) -> list[Any]:
    question = program.question
    solution = whole(question, program.solutions.reference)
    script = "\n".join([question.before, solution, question.after, program.comparison.probe])
    answer = run(script, test_input=deepcopy(case))["result"]
    if isinstance(answer, dict):
        return list(answer.values())
    return list(answer) if isinstance(answer, tuple) else [answer]


def _guess(program: Program, part: Any, given: list[Any], elsewhere: list[Any]) -> str:
    def among(values: list[Any]) -> bool:
        return any(difference(value, part, program.comparison) is None for value in values)

    if among(given):
        return "an input"
    if among(elsewhere):
        return "the same as on another draw"
    try:
        array = np.asarray(part)
    except ValueError:  # Its rows differ in length.
        return ""
    if array.size == 1:
        return "just True or False" if array.dtype == bool else ""
    first = np.resize(array.ravel()[:1], array.shape)
    return "" if difference(first, array, program.comparison) else "one value throughout"
