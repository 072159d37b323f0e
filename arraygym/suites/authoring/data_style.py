"""Tasks from a family that has a `data` function.

The prompt shows the code that makes the data, or with `preview` the first rows of its tables.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...core.libraries import imported_by
from ...core.task import Cases, Program, Search, Task, fenced
from ..prompts import posed
from ..protocol import Entry
from ..questions import asking
from ..seeds import number, pick
from . import preview
from .family import Draw, Family

HIDDEN_DATA_SETS = 2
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
    further: int
    search_runs: int


_ARRAYS = _Sizes(range(-40, 41, 10), row_step=24, further=20, search_runs=150)
_TABLES = _Sizes(range(-20, 21, 5), row_step=4, further=5, search_runs=0)
"""Results on tables are fine enough that any data set shows a changed parameter."""

_TERMS = (
    "Leave every parameter that is not named at its default, and run nothing in parallel "
    "(`n_jobs=1`, where there is such a parameter). Your code will also run on other data of the "
    "same kind, which may differ in its number of rows, its scale and its noise."
)
_DRAFT = (
    "A colleague drafted this script, which has not been run. It may or may not be right.\n\n"
    "{code}\n\nCheck it, and give the complete code either way, corrected if it needs that."
)


def forms(family: Family) -> dict[str, str | None]:
    return {"": None}


def fixed(family: Family, entry: Entry) -> Task:
    rows, seed = _default_data(family)
    draw = Draw(family, family.original)
    return build(entry, draw, wording=0, rows=rows, seed=seed)


def variant(family: Family, entry: Entry) -> Task:
    task_id = entry.id
    knobs = family.draw_knobs(task_id, [] if family.options.train_only else [family.original])
    return build(
        entry,
        Draw(family, knobs, _names(family, task_id)),
        wording=number(task_id, "wording"),
        rows=_default_data(family)[0] + pick(_sizes(family).extra_rows, task_id, "rows"),
        seed=number(task_id, "seed") % 100_000,
    )


def build(entry: Entry, draw: Draw, *, wording: int, rows: int, seed: int) -> Task:
    family, options = draw.family, draw.family.options
    setup, inputs = replace(draw, knobs={**draw.knobs, "rows": rows, "seed": seed}).setup()
    if options.preview:
        setup = preview.enclosed(setup, inputs)
    elif "import numpy as np" not in setup:
        setup = f"import numpy as np\n{setup}"
    setup = re.sub(r"(?m)^\((\w+(?:, \w+)+)\) =", r"\1 =", setup)
    wordings = draw.wordings()
    question = asking(wordings[wording % len(wordings)], setup, inputs, options.function)
    # Our own results are numbers, as `build_tasks.py` verifies.
    tables = not family.file.bundled and "pandas" in imported_by(
        f"{setup}\n{draw.solution('reference')}"
    )
    question = replace(question, loaded=True, terms=_TERMS, gives_table=tables)
    if options.preview:
        exact = "Do not round it. " if options.decimals is None else ""
        description = preview.description(family, setup, inputs)
        question = replace(question, description=description, terms=exact + preview.TERMS)
    cases = _cases(draw, rows, seed=number(entry.id, "hidden") // 2)
    program = draw.program(question, cases)
    return posed(entry, _with_draft(draw, program) if "draft" in family.methods else program)


def _with_draft(draw: Draw, program: Program) -> Program:
    """The draft is a mistake where the knob `flaw` names one, and otherwise a right solution."""
    family, own = draw.family, program.solutions
    if "flaw" not in family.knobs:
        problem = "`draft` needs a knob `flaw`: what is wrong with it, or None where it is right"
        raise family.file.error(family.methods["draft"].line, problem)
    if (code := draw.solution("draft")) is None:
        return program
    if flaw := draw.knobs["flaw"]:
        own = replace(own, mistakes=((f"the draft, which {flaw}", code), *own.mistakes))
    else:
        own = replace(own, alternatives=(*own.alternatives, code))
    draft = _DRAFT.format(code=fenced(code))
    return replace(program, solutions=own, question=replace(program.question, draft=draft))


def _sizes(family: Family) -> _Sizes:
    return _TABLES if family.options.preview else _ARRAYS


def _cases(draw: Draw, rows: int, seed: int) -> Cases:
    """Spare inputs come from the family's `stress`, if it has that, and from its data function."""
    sizes, stressed = _sizes(draw.family), "stress" in draw.family.methods
    definitions = [draw.renderer.function(draw.family.example, "make")]
    if stressed:
        definitions.append(replace(draw, names={}).function("stress", "stress"))

    def made(batch: str) -> str:
        return f"[make({rows + 13} + {sizes.row_step} * (({batch}) % 5), {seed} + {batch})]"

    def spare(batch: str) -> str:
        ordinary = made(f"100 + {batch}")
        if not stressed:
            return ordinary
        return f"[*stress(rng({seed}, {batch})), *({ordinary} if ({batch}) % 3 == 2 else [])]"

    return Cases(
        definitions="\n\n".join(definitions),
        drawn=made("n"),
        spare=spare("n"),
        further=f"{made('10_000 + n')} if n < {sizes.further} else {spare('20_000 + n')}",
        further_count=sizes.further + (STRESSED_DRAWS if stressed else 0),
        least=1 + HIDDEN_DATA_SETS,
        jitter=True,
        search=Search(runs=sizes.search_runs),
    )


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
