"""Analysts' requests: two to six steps over two or three related tables.

A `Setting`, in `tasks/pandas_tasks/requests/`, has the tables and its own words for what can be
done with them. Each step brings its sentence, its pandas, its plain Python, its typical mistakes,
and the flaw in the data that makes it matter. `compose` draws steps that fit together.
"""

from __future__ import annotations

import functools
from typing import Any

from ....core.task import Cases, Comparison, Program, Search, Task
from ...authoring.declare import Options
from ...authoring.example_style import run, with_result, written_out
from ...authoring.files import bundled_files
from ...authoring.suite import Generated
from ...prompts import posed
from ...protocol import Entry
from ...questions import asking
from ...seeds import number
from .compose import STEPS, Request, compose
from .setting import Dice, Setting
from .wording import words

_FOLDER = "pandas_tasks/requests"
_EXAMPLE_TRIES = 4
_SEARCH = Search(runs=150, most=4, idle=("",))
"""It looks for the `lazy` solutions alone, since the empty text is part of any other's name."""


def settings() -> list[Setting]:
    values = (value for file in bundled_files(_FOLDER) for value in file.values.values())
    return [value for value in values if isinstance(value, Setting)]


def generated() -> list[Generated]:
    return [
        Generated(
            f"requests-{setting.name}-{level}",
            Options("requests", level, validation=setting.validation),
            functools.partial(build, setting, level),
        )
        for setting in settings()
        for level in STEPS
    ]


def build(setting: Setting, level: int, entry: Entry) -> Task:
    dice, seed = Dice(entry.id), number(entry.id)
    request, example = _with_example(setting, level, dice, seed)
    solutions = request.solutions()

    def source(sizes: str, batch: str) -> str:
        return f"(drawn(rng({seed}, {batch}, *size[:3]), size, **PLAN) for size in {sizes})"

    program = Program(
        question=asking(words(request, dice), written_out(example), list(example)),
        cases=Cases(
            written=("",),
            definitions=f"{_data_source()}\n\nPLAN = {request.plan()!r}",
            # Should a mistake outlast the first batch, cases are added one at a time.
            drawn=source("([HIDDEN[(n - 1) % len(HIDDEN)]] if n else HIDDEN)", "n"),
            spare=source("HIDDEN", "100 + n"),
            further=source("HIDDEN", "10_000 + n"),
            least=6,
            search=_SEARCH if solutions.lazy else Search(),
        ),
        solutions=solutions,
        comparison=Comparison(ignore=tuple(request.shape.ignore)),
    )
    return posed(entry, with_result(program))


def _with_example(
    setting: Setting, level: int, dice: Dice, seed: int
) -> tuple[Request, dict[str, Any]]:
    """A request, and small tables on which its answer is not empty."""
    import numpy as np

    data = _data()
    while True:
        request = compose(setting, level, dice)
        for n in range(_EXAMPLE_TRIES):
            rng = np.random.default_rng([seed, n])
            tables = data["drawn"](rng, data["EXAMPLE"], **request.plan())
            example = dict(zip(request.tables, tables, strict=True))
            # On so few rows, the plain solution is the quicker one.
            if np.size(run(request.plain(), **example)["result"]):
                return request, example


@functools.cache
def _data_source() -> str:
    data = next(file for file in bundled_files(_FOLDER) if file.path.name == "data.py")
    return "\n\n".join(dict.fromkeys(data.definitions.values()))


@functools.cache
def _data() -> dict[str, Any]:
    return run(_data_source())
