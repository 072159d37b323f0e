"""Build the task of a composed family that an id names."""

from __future__ import annotations

import functools

from ...core.task import Program, Rules, Solutions, Task
from ..authoring.declare import Options
from ..authoring.example_style import with_result, written_out
from ..authoring.suite import Generated
from ..prompts import posed
from ..protocol import Entry
from ..questions import asking
from ..seeds import pick
from . import sources
from .families import FAMILIES, Composed
from .probes import Probes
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
    no_loops = pick(family.level.no_loops, entry.id, "no loops")
    words = question(graph, family.setting, entry.id)
    program = Program(
        question=asking(words, written_out(example), list(example)),
        cases=sources.cases(graph, probes),
        solutions=Solutions(
            reference=sources.vectorised(graph),
            slow=(sources.plain(graph),),
            mistakes=sources.mistakes(graph),
        ),
        rules=Rules(no_loops=no_loops, forbidden_names=_LOOPS_IN_DISGUISE if no_loops else ()),
    )
    return posed(entry, with_result(program))
