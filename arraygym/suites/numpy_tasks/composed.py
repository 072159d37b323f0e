"""Build the task of a composed family that an id names."""

from __future__ import annotations

import functools

from ...core.task import Program, Solutions, Task
from ..authoring.declare import Options
from ..authoring.example_style import with_result, written_out
from ..authoring.suite import Generated
from ..prompts import posed
from ..protocol import Entry
from ..questions import asking
from . import sources
from .families import FAMILIES, Composed
from .probes import Probes
from .wording import question


def generated() -> list[Generated]:
    return [
        Generated(
            family.slug,
            Options(
                "composed",
                family.level.difficulty,
                train_only=not family.held_out,
                validation=bool(family.held_out),
            ),
            functools.partial(build, family),
        )
        for family in FAMILIES
    ]


def build(family: Composed, entry: Entry) -> Task:
    graph, probes = family.graph(entry.id), Probes(entry.id)
    example = dict(zip((value.name for value in graph.inputs), probes.example(graph), strict=True))
    words = question(graph, family.setting, entry.id)
    program = Program(
        question=asking(words, written_out(example), list(example)),
        cases=sources.cases(graph, probes),
        solutions=Solutions(
            reference=sources.script(graph),
            slow=(sources.plain(graph),),
            mistakes=sources.mistakes(graph),
        ),
    )
    return posed(entry, with_result(program))
