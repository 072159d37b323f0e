"""Tasks from a family that has a `data` function: the prompt shows the code that makes the data."""

from __future__ import annotations

import re
from dataclasses import replace

from ...core.task import Task, fenced
from ..protocol import Entry
from ..seeds import number, pick
from .family import Draw, Family

FURTHER_DRAWS = 20
STRESSED_DRAWS = 4
"""Where a family has `stress`, mutants are also tried on so many draws of that."""
LAZY_RUNS = 150
DATA_NAMES = [None, ("X", "y"), ("features", "target"), ("X_all", "y_all"), ("inputs", "outcome")]

_HIDDEN = """\
import numpy as np

{make}

def hidden(batch):
    return [make({rows} + 13 + 24 * (batch % 5), {seed} + batch)]

{stress}

def spare(n):
    stressed = list(stress(np.random.default_rng([{seed}, n])))
    for case in stressed + (hidden(100 + n) if n % 3 == 2 or not stressed else []):
        yield from screened([case])
"""
_FURTHER = """
def further(n):
    return screened(hidden(10_000 + n)) if n < {ordinary} else spare(20_000 + n)
"""
"""It replaces the usual `further`. No case is ever taken from these batches."""
_NO_STRESS = "def stress(rng):\n    return ()"


def forms(family: Family) -> dict[str, str | None]:
    return {"": None}


def fixed(family: Family, entry: Entry) -> Task:
    rows, seed = _default_data(family)
    draw = Draw(family, family.original)
    return build(entry.id, draw, wording=0, rows=rows, seed=seed, min_cases=3)


def variant(family: Family, entry: Entry) -> Task:
    task_id = entry.id
    knobs = family.draw_knobs(task_id, [] if family.options.train_only else [family.original])
    return build(
        task_id,
        Draw(family, knobs, _names(family, task_id)),
        wording=number(task_id, "wording"),
        rows=_default_data(family)[0] + pick(range(-40, 41, 10), task_id, "rows"),
        seed=number(task_id, "seed") % 100_000,
        min_cases=2,
    )


def build(task_id: str, draw: Draw, *, wording: int, rows: int, seed: int, min_cases: int) -> Task:
    options = draw.family.options
    shown = replace(draw, knobs={**draw.knobs, "rows": rows, "seed": seed})
    setup, inputs = shown.setup()
    if "import numpy as np" not in setup:
        setup = f"import numpy as np\n{setup}"
    wordings = draw.wordings()
    question = wordings[wording % len(wordings)]
    program = draw.program(
        question=question,
        setup=re.sub(r"(?m)^\((\w+(?:, \w+)+)\) =", r"\1 =", setup),
        inputs=inputs,
        hidden=_hidden(draw, rows, seed=number(task_id, "hidden") // 2),
        min_cases=min_cases,
    )
    program = replace(
        program,
        jitter=True,
        cases=program.cases + _FURTHER.format(ordinary=FURTHER_DRAWS),
        further_draws=FURTHER_DRAWS + STRESSED_DRAWS * ("stress" in draw.family.methods),
        lazy_runs=LAZY_RUNS,
        idle=_changes(draw, "idle"),
        watched=_changes(draw, "watch"),
    )
    rounding = "" if options.decimals is None else f" Round it to {options.decimals} decimals."
    prompt = (
        f"This code has already run:\n\n{fenced(program.setup)}\n\n"
        f"{question}\n\n"
        f"Put the answer in `result`.{rounding} Leave every parameter that is not named at its "
        "default, and run nothing in parallel (`n_jobs=1`, where there is such a parameter). Your "
        "code will also run on other data of the same kind, which may differ in its number of "
        "rows, its scale and its noise. Reply with one Python code block."
    )
    return Task(
        id=task_id,
        prompt=prompt,
        category=options.category,
        difficulty=options.difficulty,
        reference=fenced(program.reference),
        program=program,
    )


def _hidden(draw: Draw, rows: int, seed: int) -> str:
    """Spare draws come from the family's `stress`, if it has that, and from its data function."""
    stressed = "stress" in draw.family.methods
    return _HIDDEN.format(
        make=draw.renderer.function(draw.family.example, "make"),
        stress=replace(draw, names={}).function("stress", "stress") if stressed else _NO_STRESS,
        rows=rows,
        seed=seed,
    )


def _changes(draw: Draw, method: str) -> tuple[str, ...]:
    return tuple(draw.family.call(method, draw.knobs)) if method in draw.family.methods else ()


def _default_data(family: Family) -> tuple[int, int]:
    """The defaults of `rows` and `seed`, which are the data function's last two parameters."""
    assert family.options.data is not None
    rows, seed = family.options.data.__defaults__ or ()
    return rows, seed


def _names(family: Family, task_id: str) -> dict[str, str]:
    names = pick(DATA_NAMES, task_id, "names")
    unrenamed = ("ask", "idle", "watch", "stress")
    code = [method.source for name, method in family.methods.items() if name not in unrenamed]
    used = set(re.findall(r"\w+", " ".join([family.example, *code])))
    if names is None or used & set(names):
        return {}
    return dict(zip(family.inputs, names, strict=False))
