"""`numpy-tasks`: each family of `tasks/numpy_tasks/` in three forms, and its endless variants."""

from __future__ import annotations

import functools
import re
import warnings
from copy import deepcopy
from typing import Any

from ..task import SOLUTION_MARK, Program, Task
from .authoring.family import Draw, Family, families, number, pick

PREFIX = "numpy"
FORMS = {"": "Origin", "-surface": "Surface", "-semantic": "Semantic"}
HIDDEN_CASES = 5
SHOWN_DECIMALS = 4

_HIDDEN = """\
import numpy as np

{draw}

def hidden(batch):
    drawn = draw(np.random.default_rng([{seed}, batch]))
    return [{inputs} for case in drawn]
"""


def all_families() -> dict[str, Family]:
    return families("numpy_tasks")


@functools.cache
def test_slugs() -> dict[str, Family]:
    return {slug + form: family for slug, family in all_families().items() for form in FORMS}


def form_of(family: Family, slug: str) -> str:
    return FORMS[slug.removeprefix(family.slug)]


def fixed(family: Family, slug: str) -> Task:
    form = form_of(family, slug)
    original = Draw(family, family.original)
    draw = Draw(family, _semantic(family)) if form == "Semantic" else original
    unchanged = [("answers the original question", original.solution("reference") or "")]
    return build(
        f"{PREFIX}/{slug}",
        draw,
        wording=int(form == "Surface"),
        seed=number(family.slug),
        form=form,
        more_mistakes=unchanged if form == "Semantic" else [],
    )


def variant(family: Family, n: int) -> Task:
    task_id = f"{PREFIX}/{family.slug}@{n}"
    knobs = family.draw_knobs(task_id, [family.original, _semantic(family)])
    names = {
        name: pick([name, *others], task_id, "name", name)
        for name, others in getattr(family.declared, "names", {}).items()
    }
    draw = Draw(family, knobs, names)
    return build(task_id, draw, wording=number(task_id, "wording"), seed=number(task_id))


def build(
    task_id: str,
    draw: Draw,
    *,
    wording: int,
    seed: int,
    form: str | None = None,
    more_mistakes: list[tuple[str, str]] | None = None,
) -> Task:
    """A task with a `form` shows the family's own example. A variant shows a drawn one."""
    from .authoring.show import show

    family = draw.family
    example, inputs = draw.renderer.setup(family.methods["example"])
    hidden = _HIDDEN.format(
        draw=draw.renderer.function(family.methods["cases"], "draw"),
        seed=seed,
        inputs="case" if len(inputs) > 1 else "(case,)",
    )
    if form:
        namespace = _run(example)
        values = [namespace[name] for name in inputs]
    else:
        values = _telling_example(draw, hidden, inputs)
    lines = [f"{n} = {show(v, indent=len(n) + 3)}" for n, v in zip(inputs, values, strict=True)]
    program = draw.program(
        setup="\n".join(["import numpy as np", "", *lines]),
        inputs=inputs,
        hidden=hidden,
        min_cases=1 + HIDDEN_CASES,
        more_mistakes=more_mistakes or (),
    )
    wordings = draw.wordings()
    reference = _whole(program, program.reference)
    return Task(
        id=task_id,
        prompt=_prompt(wordings[wording % len(wordings)], program, reference),
        category=family.options.category,
        difficulty=family.options.difficulty,
        perturbation=form,
        origin=f"{PREFIX}/{family.slug}" if form else None,
        reference=f"```python\n{reference}\n```",
        program=program,
    )


def _telling_example(draw: Draw, hidden: str, inputs: tuple[str, ...]) -> Any:
    """A drawn case that is no tie, and whose answer is not empty, uniform or an input."""
    import numpy as np

    from ..compare.values import difference

    methods = draw.family.methods
    names = [name for name in ("reference", "clear") if name in methods]
    functions = _run("\n".join([hidden, *(draw.renderer.function(methods[n], n) for n in names)]))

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
        values = functions["hidden"](batch)[0]
        if not (score := dullness(values)):
            return values
        tried.append((score, batch, values))
    return min(tried)[2]


def _semantic(family: Family) -> dict[str, Any]:
    return {**family.original, **family.declared.semantic}


def _run(code: str) -> dict[str, Any]:
    """Run the project's own code, never a model's."""
    namespace: dict[str, Any] = {}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        exec(code, namespace)
    return namespace


def _whole(program: Program, solution: str) -> str:
    if not program.function:
        return solution
    return program.function.replace(SOLUTION_MARK, re.sub(r"\n(?=.)", "\n    ", solution))


def _prompt(question: str, program: Program, reference: str) -> str:
    from .authoring.show import show

    wanted = _run(f"{program.setup}\n{reference}\n{program.after}")["result"]
    shown = show(wanted, decimals=SHOWN_DECIMALS)
    exact = shown == show(wanted, decimals=SHOWN_DECIMALS + 6)
    note = "" if exact else f" (shown to {SHOWN_DECIMALS} decimals, but not rounded in the answer)"
    code = program.setup
    if program.function:
        code += f"\n\n{program.function.replace(SOLUTION_MARK, '...')}\n\n{program.after}"
        request = "Complete the function. It will also be called with other inputs."
    else:
        request = "Write code that sets `result`. It will also run on other values of the inputs."
    if program.no_loops:
        request += " Use no `for` or `while` loop and no comprehension."
    return (
        f"{question}\n\nFor example:\n\n```python\n{code}\n```\n\n"
        f"Here `result` should be{note}:\n\n```\n{shown}\n```\n\n"
        f"{request} Reply with one Python code block."
    )
