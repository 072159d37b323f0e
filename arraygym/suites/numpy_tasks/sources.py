"""Write a graph as code: its reference, its mistakes, its plain solution and its hidden cases."""

from __future__ import annotations

import functools
import re
from collections.abc import Mapping

from ...core.task import Cases, Search
from ..seeds import number
from .graph import Graph, Value
from .probes import LEFT_OUT, LENGTHS, Probes, stand_in
from .steps import OUT, POSITIONS, data_file, function, paragraph

_NAME = re.compile(r"(?<![\w.'])[a-z_]\w*\b(?!=)")
_SEARCH = Search(runs=100_000, most=1000, by_paragraph=True)
"""It ends with the spare inputs, of which there are about 850."""


def script(graph: Graph, faults: Mapping[Value, str] = {}) -> str:
    """A paragraph for each step. `faults` names the method to use for some values."""
    paragraphs = ["import numpy as np"]
    taken = {value.name for value in [*graph.inputs, *(value for value, _ in graph.made)]}
    for value, step in graph.made:
        method = faults.get(value, "reference")
        if method == LEFT_OUT:
            code, own = f"{OUT} = {stand_in(step)}", frozenset([OUT])
        else:
            code, own = paragraph(step, method, value.knobs)
        names = {local: f"{local}_" for local in own & taken}
        names |= {parameter: argument.name for parameter, argument in value.arguments.items()}
        names[OUT] = "result" if value is graph.result else value.name
        if POSITIONS not in own and POSITIONS in _NAME.findall(code):
            paragraphs.append(f"{POSITIONS} = np.arange(len({graph.inputs[0].name}))")
        paragraphs.append(_renamed(code, names))
    return "\n\n".join(paragraphs)


def _renamed(code: str, names: Mapping[str, str]) -> str:
    return _NAME.sub(lambda found: names.get(found[0], found[0]), code)


def mistakes(graph: Graph) -> tuple[tuple[str, str], ...]:
    found = []
    for value, step in graph.made:
        about = f'"{value.term}"' if value.term else "the last step"
        for fault in (*step.mistakes, LEFT_OUT):
            words = fault.removeprefix("mistake_").replace("_", " ")
            found.append((f"{about}: {words}", script(graph, {value: fault})))
    return tuple(found)


def plain(graph: Graph) -> str:
    """A solution by another route: `solve` takes the inputs as lists, and needs no NumPy."""
    names = [value.name for value in graph.inputs]
    lines = [f"def solve({', '.join(names)}):"]
    for value, step in graph.made:
        target = "return" if value is graph.result else f"{value.name} ="
        arguments = ", ".join(f"{name}={given.name}" for name, given in value.arguments.items())
        lines.append(f"    {target} {step.name}({arguments})")
    functions = [function(step, "plain", value.knobs) for value, step in graph.made]
    call = f"result = np.array(solve({', '.join(f'{name}.tolist()' for name in names)}), int)"
    return "\n\n".join([*functions, "\n".join(lines), call])


def cases(graph: Graph, probes: Probes) -> Cases:
    """The probes are among the cases, because they are known to expose every mistake."""
    kinds, seed = [value.kind for value in graph.inputs], number(probes.task_id, "cases")
    seeds = [probes.seed(value) for value in graph.inputs]
    return Cases(
        written=("",),
        definitions=_data_source(),
        drawn=f"graded({kinds}, {seeds}, {LENGTHS}, {seed}) if n == 0 else ()",
        spare=f"spare({kinds}, {seed}, n)",
        further=f"as_inputs(varied({kinds}, {seed + 2} + n, SIZES))",
        least=1 + len(LENGTHS),
        search=_SEARCH,
    )


@functools.cache
def _data_source() -> str:
    return "\n\n".join(dict.fromkeys(data_file().definitions.values()))
