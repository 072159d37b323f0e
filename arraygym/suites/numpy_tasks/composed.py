"""Build the task of a composed family that an id names."""

from __future__ import annotations

import functools

from ...core.task import Program, Task, fenced
from ...values.show import show
from ..authoring.declare import Options
from ..authoring.example_style import prompt
from ..authoring.suite import Generated
from ..protocol import Entry
from ..seeds import pick
from . import sources
from .families import FAMILIES, Composed
from .probes import LENGTHS, Probes
from .wording import question

_LOOPS_IN_DISGUISE = (
    "map",
    "itertools",
    "functools",
    "np.vectorize",
    "np.frompyfunc",
    "np.apply_along_axis",
)


def generated() -> list[Generated]:
    return [
        Generated(
            family.slug,
            Options("composed", family.level.difficulty, validation=bool(family.held_out)),
            functools.partial(build, family),
        )
        for family in FAMILIES
    ]


def build(family: Composed, entry: Entry) -> Task:
    graph, probes = family.graph(entry.id), Probes(entry.id)
    example = probes.example(graph)
    names = [value.name for value in graph.inputs]
    lines = [f"{n} = {show(v, indent=len(n) + 3)}" for n, v in zip(names, example, strict=True)]
    no_loops = pick(family.level.no_loops, entry.id, "no loops")
    forbidden = _LOOPS_IN_DISGUISE if no_loops else ()
    program = Program(
        setup="\n".join(["import numpy as np", "", *lines]),
        before=f"import numpy as np\n{', '.join(names)}, = test_input",
        cases=sources.cases(graph, probes, example),
        min_cases=1 + len(LENGTHS),
        reference=sources.vectorised(graph),
        mistakes=sources.mistakes(graph),
        no_loops=no_loops,
        forbidden_names=tuple(name.removeprefix("np.") for name in forbidden),
    )
    asked = question(graph, family.setting, entry.id)
    if forbidden:
        listed = ", ".join(f"`{name}`" for name in forbidden)
        asked += f"\n\nWork on whole arrays, and use none of {listed}."
    return Task(
        id=entry.id,
        prompt=prompt(asked, program, program.reference),
        category=entry.category,
        difficulty=entry.difficulty,
        perturbation=entry.perturbation,
        origin=entry.family if entry.perturbation else None,
        reference=fenced(program.reference),
        program=program,
    )
