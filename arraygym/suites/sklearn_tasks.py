"""`sklearn-tasks`: the families of `tasks/sklearn_tasks/`, on seeded synthetic data."""

from __future__ import annotations

import functools
import re
from dataclasses import replace

from ..task import Task
from .authoring.family import Draw, Family, families, number, pick

PREFIX = "sklearn"
DATA_NAMES = [None, ("X", "y"), ("features", "target"), ("X_all", "y_all"), ("inputs", "outcome")]

_HIDDEN = """\
import numpy as np

{make}

def hidden(batch):
    return [make({rows} + 13 + 24 * (batch % 5), {seed} + batch)]
"""


def all_families() -> dict[str, Family]:
    return families("sklearn_tasks")


@functools.cache
def test_slugs() -> dict[str, Family]:
    return {slug: f for slug, f in all_families().items() if not f.options.train_only}


def form_of(family: Family, slug: str) -> None:
    """These tasks come in one form."""


def fixed(family: Family, slug: str) -> Task:
    rows, seed = _card_data(family)
    draw = Draw(family, family.original)
    return build(f"{PREFIX}/{slug}", draw, wording=0, rows=rows, seed=seed, min_cases=3)


def variant(family: Family, n: int) -> Task:
    task_id = f"{PREFIX}/{family.slug}@{n}"
    knobs = family.draw_knobs(task_id, [] if family.options.train_only else [family.original])
    return build(
        task_id,
        Draw(family, knobs, _names(family, task_id)),
        wording=number(task_id, "wording"),
        rows=_card_data(family)[0] + pick(range(-40, 41, 10), task_id, "rows"),
        seed=number(task_id, "seed") % 100_000,
        min_cases=2,
    )


def build(task_id: str, draw: Draw, *, wording: int, rows: int, seed: int, min_cases: int) -> Task:
    options = draw.family.options
    data = _data_source(draw.family)
    shown = replace(draw, knobs={**draw.knobs, "rows": rows, "seed": seed})
    setup, inputs = shown.renderer.setup(data)
    if "import numpy as np" not in setup:
        setup = f"import numpy as np\n{setup}"
    make = draw.renderer.function(data, "make")
    program = draw.program(
        setup=re.sub(r"(?m)^\((\w+(?:, \w+)+)\) =", r"\1 =", setup),
        inputs=inputs,
        hidden=_HIDDEN.format(make=make, rows=rows, seed=number(task_id, "hidden") // 2),
        min_cases=min_cases,
        jitter=True,
    )
    wordings = draw.wordings()
    rounding = "" if options.decimals is None else f" Round it to {options.decimals} decimals."
    prompt = (
        f"This code has already run:\n\n```python\n{program.setup}\n```\n\n"
        f"{wordings[wording % len(wordings)]}\n\n"
        f"Put the answer in `result`.{rounding} Leave every parameter that is not named at its "
        "default, and run nothing in parallel (`n_jobs=1`, where there is such a parameter). Your "
        "code will also run on other data of the same kind, with another number of rows. Reply "
        "with one Python code block."
    )
    return Task(
        id=task_id,
        prompt=prompt,
        category=options.category,
        difficulty=options.difficulty,
        reference=f"```python\n{program.reference}\n```",
        program=program,
    )


def _data_source(family: Family) -> str:
    assert family.options.data is not None
    return family.file.definitions[family.options.data.__name__]


def _card_data(family: Family) -> tuple[int, int]:
    """The defaults of `rows` and `seed`, which are the data function's last two parameters."""
    assert family.options.data is not None
    rows, seed = family.options.data.__defaults__ or ()
    return rows, seed


def _names(family: Family, task_id: str) -> dict[str, str]:
    names = pick(DATA_NAMES, task_id, "names")
    code = [source for name, source in family.methods.items() if name != "ask"]
    used = set(re.findall(r"\w+", " ".join([_data_source(family), *code])))
    if names is None or used & set(names):
        return {}
    inputs = re.findall(r"\w+", _data_source(family).rpartition("return ")[2])
    return dict(zip(inputs, names, strict=False))
