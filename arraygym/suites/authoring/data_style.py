"""Tasks from a family that has a `data` function.

The prompt shows the code that makes the data, or with `preview` the first rows of its tables.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...core.task import Program, Task, fenced
from ..protocol import Entry
from ..seeds import number, pick
from . import preview
from .family import Draw, Family

STRESSED_DRAWS = 4
"""Where a family has `stress`, mutants are also tried on so many draws of that."""
DATA_NAMES = [None, ("X", "y"), ("features", "target"), ("X_all", "y_all"), ("inputs", "outcome")]


@dataclass(frozen=True)
class _Sizes:
    """How much data a task draws."""

    extra_rows: range
    """A variant adds one of these to the default number of rows."""
    row_step: int
    """Successive hidden data sets differ by so many rows."""
    further_draws: int
    lazy_runs: int


_ARRAYS = _Sizes(range(-40, 41, 10), row_step=24, further_draws=20, lazy_runs=150)
_TABLES = _Sizes(range(-20, 21, 5), row_step=4, further_draws=5, lazy_runs=0)
"""Results on tables are fine enough that any data set shows a changed parameter."""
_WATCHED_TABLES = replace(_TABLES, lazy_runs=40)
"""A family with `watch` has a step whose result is coarse, such as a choice of columns."""

_HIDDEN = """\
import numpy as np

{make}

def hidden(batch):
    return [{drawn}]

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
_DRAFT = (
    "A colleague drafted this script, which has not been run. It may or may not be right.\n\n"
    "{code}\n\nCheck it, and give the complete code either way, corrected if it needs that."
)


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
        rows=_default_data(family)[0] + pick(_sizes(family).extra_rows, task_id, "rows"),
        seed=number(task_id, "seed") % 100_000,
        min_cases=2,
    )


def build(task_id: str, draw: Draw, *, wording: int, rows: int, seed: int, min_cases: int) -> Task:
    options, sizes = draw.family.options, _sizes(draw.family)
    shown = replace(draw, knobs={**draw.knobs, "rows": rows, "seed": seed})
    setup, inputs = shown.setup()
    if options.preview:
        setup = preview.enclosed(setup, inputs)
    elif "import numpy as np" not in setup:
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
    if "draft" in draw.family.methods:
        program, question = _with_draft(draw, program, question)
    program = replace(
        program,
        jitter=True,
        cases=program.cases + _FURTHER.format(ordinary=sizes.further_draws),
        further_draws=sizes.further_draws + STRESSED_DRAWS * ("stress" in draw.family.methods),
        lazy_runs=sizes.lazy_runs,
        idle=_changes(draw, "idle"),
        watched=_changes(draw, "watch"),
    )
    if options.preview:
        prompt = preview.prompt(draw, program.setup, inputs, question)
    else:
        prompt = _prompt(draw, program.setup, question)
    return Task(
        id=task_id,
        prompt=prompt,
        category=options.category,
        difficulty=options.difficulty,
        reference=fenced(program.reference),
        program=program,
    )


def _prompt(draw: Draw, setup: str, question: str) -> str:
    options = draw.family.options
    rounding = "" if options.decimals is None else f" Round it to {options.decimals} decimals."
    return (
        f"This code has already run:\n\n{fenced(setup)}\n\n"
        f"{question}\n\n"
        f"Put the answer in `result`.{rounding} Leave every parameter that is not named at its "
        "default, and run nothing in parallel (`n_jobs=1`, where there is such a parameter). Your "
        "code will also run on other data of the same kind, which may differ in its number of "
        "rows, its scale and its noise. Reply with one Python code block."
    )


def _with_draft(draw: Draw, program: Program, question: str) -> tuple[Program, str]:
    """The draft is a mistake where the knob `flaw` names one, and otherwise a right solution."""
    family = draw.family
    if "flaw" not in family.knobs:
        problem = "`draft` needs a knob `flaw`: what is wrong with it, or None where it is right"
        raise family.file.error(family.methods["draft"].line, problem)
    if (code := draw.solution("draft")) is None:
        return program, question
    if flaw := draw.knobs["flaw"]:
        program = replace(program, mistakes=((f"the draft, which {flaw}", code), *program.mistakes))
    else:
        program = replace(program, alternatives=(*program.alternatives, code))
    return program, f"{question}\n\n{_DRAFT.format(code=fenced(code))}"


def _sizes(family: Family) -> _Sizes:
    if not family.options.preview:
        return _ARRAYS
    return _WATCHED_TABLES if "watch" in family.methods else _TABLES


def _hidden(draw: Draw, rows: int, seed: int) -> str:
    """Spare draws come from the family's `stress`, if it has that, and from its data function."""
    stressed = "stress" in draw.family.methods
    drawn = f"make({rows} + 13 + {_sizes(draw.family).row_step} * (batch % 5), {seed} + batch)"
    return _HIDDEN.format(
        drawn=drawn if len(draw.family.inputs) > 1 else f"({drawn},)",
        make=draw.renderer.function(draw.family.example, "make"),
        stress=replace(draw, names={}).function("stress", "stress") if stressed else _NO_STRESS,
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
    choices: Sequence[tuple[str, ...] | None] = (
        preview.TABLE_NAMES if family.options.preview else DATA_NAMES
    )
    names = pick(choices, task_id, "names")
    unrenamed = ("ask", "idle", "watch", "stress")
    code = [method.source for name, method in family.methods.items() if name not in unrenamed]
    used = set(re.findall(r"\w+", " ".join([family.example, *code])))
    if names is None or used & set(names):
        return {}
    return dict(zip(family.inputs, names, strict=False))
