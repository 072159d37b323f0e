"""Tasks from a family that has an `example` and `cases`: the prompt shows inputs and a result."""

from __future__ import annotations

import re
import warnings
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from typing import Any

from ...core.task import SOLUTION_MARK, Program, Task, fenced, how_to_reply
from ..protocol import Entry
from ..seeds import number, pick
from .family import Draw, Family

HIDDEN_CASES = 5
SHOWN_DECIMALS = 4

_HIDDEN = """\
import numpy as np

{draw}

{stress}

def hidden(batch):
    for case in list(draw(np.random.default_rng([{seed}, batch]))):
        yield {inputs}
    for case in stress(np.random.default_rng([{seed}, batch, 1])):
        yield {inputs}
"""
_NO_STRESS = "def stress(rng):\n    return ()"

_LARGE = """
{large}

def large_inputs():
    return [{inputs} for case in large(np.random.default_rng([{seed}, 0, 2]))]

class Packed:
    def __init__(self, array):
        self.array = array

    def __reduce__(self):
        values, dtype = narrowest(self.array), self.array.dtype.str
        steps = narrowest(np.diff(self.array, axis=0, prepend=0))
        if steps.nbytes < values.nbytes:
            return np.cumsum, (steps, 0, dtype)
        return np.asarray, (values, dtype)

def narrowest(array):
    return array.astype(np.min_scalar_type(min(int(array.min()), -int(array.max()) - 1)))

def packed(value):
    is_large = type(value) is np.ndarray and value.dtype == np.int64 and value.size > 1000
    return Packed(value) if is_large else value

small_cases = cases

def cases():
    batches = small_cases()
    last = [drawn and (tuple(map(packed, drawn[0])), ...) for drawn in screened(large_inputs())]
    yield [*next(batches), *last]
    yield from batches
"""
"""Follows `Program.cases`, and leaves `further` as it is.

Inputs are cached and sent with every answer, so a `Packed` array is pickled in the narrowest type
that holds its values or their differences. It is unpickled as the int64 array that it was, so that
no solution overflows in a type that the example does not show.
"""


def forms(family: Family) -> dict[str, str | None]:
    found: dict[str, str | None] = {"": "Origin"}
    if len(Draw(family, family.original).wordings()) > 1:
        found["-surface"] = "Surface"
    if hasattr(family.declared, "semantic"):
        found["-semantic"] = "Semantic"
    return found


def fixed(family: Family, entry: Entry) -> Task:
    semantic = entry.perturbation == "Semantic"
    original = Draw(family, family.original)
    unchanged = [("answers the original question", original.solution("reference") or "")]
    return build(
        entry,
        Draw(family, _semantic(family)) if semantic else original,
        wording=int(entry.perturbation == "Surface"),
        seed=number(family.slug),
        more_mistakes=unchanged if semantic else [],
    )


def variant(family: Family, entry: Entry) -> Task:
    fixed_knobs = [] if family.options.train_only else [family.original, _semantic(family)]
    knobs = family.draw_knobs(entry.id, fixed_knobs)
    names = {
        name: pick([name, *others], entry.id, "name", name)
        for name, others in getattr(family.declared, "names", {}).items()
    }
    draw = Draw(family, knobs, names)
    return build(entry, draw, wording=number(entry.id, "wording"), seed=number(entry.id))


def build(
    entry: Entry,
    draw: Draw,
    *,
    wording: int,
    seed: int,
    more_mistakes: Sequence[tuple[str, str]] = (),
) -> Task:
    """A task of the test split shows the family's own example. A variant shows a drawn one."""
    from ...values.show import is_showable, show

    form = entry.perturbation
    setup, inputs = draw.setup()
    hidden = _HIDDEN.format(
        draw=draw.function("cases", "draw"),
        stress=draw.function("stress", "stress") if "stress" in draw.family.methods else _NO_STRESS,
        seed=seed,
        inputs="case" if len(inputs) > 1 else "(case,)",
    )
    if form:
        namespace = _run(setup)
        values = [namespace[name] for name in inputs]
    else:
        values = _telling_example(draw, hidden, inputs)
    if is_showable(values):
        lines = [f"{n} = {show(v, indent=len(n) + 3)}" for n, v in zip(inputs, values, strict=True)]
        setup = "\n".join(["import numpy as np", "", *lines])
    wordings = draw.wordings()
    question = wordings[wording % len(wordings)]
    program = draw.program(
        question=question,
        setup=setup,
        inputs=inputs,
        hidden=hidden,
        min_cases=1 + HIDDEN_CASES,
        more_mistakes=more_mistakes,
    )
    if "large" in draw.family.methods:
        program = _with_large(program, draw, seed)
    reference = _whole(program, program.reference)
    return Task(
        id=entry.id,
        prompt=prompt(question, program, reference),
        category=entry.category,
        difficulty=entry.difficulty,
        perturbation=form,
        origin=entry.family if form else None,
        reference=fenced(reference),
        program=program,
    )


def _with_large(program: Program, draw: Draw, seed: int) -> Program:
    large = _LARGE.format(
        large=draw.function("large", "large"),
        seed=seed,
        inputs="case" if len(draw.family.inputs) > 1 else "(case,)",
    )
    slow = [draw.solution(name) for name in draw.family.methods if name.startswith("slow_")]
    return replace(
        program,
        cases=program.cases + large,
        large=True,
        slow=tuple(_whole(program, code) for code in slow if code is not None),
    )


def _telling_example(draw: Draw, hidden: str, inputs: tuple[str, ...]) -> Any:
    """A drawn case that is no tie, and whose answer is not empty, uniform or an input."""
    import numpy as np

    from ...values.compare import difference

    methods = draw.family.methods
    names = [name for name in ("reference", "clear") if name in methods]
    functions = _run("\n".join([hidden, *(draw.function(n, n) for n in names)]))

    def call(name: str, values: Any) -> Any:
        code, given = functions[name].__code__, dict(zip(inputs, values, strict=True))
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return functions[name](
                *(deepcopy(given[n]) for n in code.co_varnames[: code.co_argcount])
            )

    def dullness(values: Any) -> int:
        if "clear" in names and not call("clear", values):
            return 3
        answer = call("reference", values)
        first = np.asarray(answer[0] if isinstance(answer, tuple) else answer, dtype=object)
        if not first.size or any(difference(value, answer) is None for value in values):
            return 2
        return int(first.size > 1 and len(set(map(str, first.flat))) == 1)

    tried = []
    for batch in range(1000, 1008):
        values = next(functions["hidden"](batch))
        if not (score := dullness(values)):
            return values
        tried.append((score, batch, values))
    return min(tried, key=lambda trial: trial[:2])[2]


def _semantic(family: Family) -> dict[str, Any]:
    return {**family.original, **getattr(family.declared, "semantic", {})}


def _run(code: str) -> dict[str, Any]:
    """Run a task's own code, never a model's."""
    namespace: dict[str, Any] = {}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        exec(code, namespace)
    return namespace


def _whole(program: Program, solution: str) -> str:
    if not program.function:
        return solution
    return program.function.replace(SOLUTION_MARK, re.sub(r"\n(?=.)", "\n    ", solution))


def prompt(question: str, program: Program, reference: str) -> str:
    from ...values.show import show

    wanted = _run(f"{program.setup}\n{reference}\n{program.after}")["result"]
    shown = show(wanted, decimals=SHOWN_DECIMALS)
    exact = shown == show(wanted, decimals=SHOWN_DECIMALS + 6)
    note = "" if exact else f" (shown to {SHOWN_DECIMALS} decimals, but not rounded in the answer)"
    code = program.setup
    if program.function:
        code += f"\n\n{program.function.replace(SOLUTION_MARK, '...')}\n\n{program.after}"
    return (
        f"{question}\n\nFor example:\n\n{fenced(code)}\n\n"
        f"Here `result` should be{note}:\n\n```\n{shown}\n```\n\n"
        f"{how_to_reply(program)}"
    )
