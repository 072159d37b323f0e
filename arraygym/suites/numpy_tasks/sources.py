"""Write a graph as code: its reference, its mistakes, its plain solution and its hidden cases."""

from __future__ import annotations

import functools
import re
from collections.abc import Mapping

from ...core.task import Cases, Search
from ..seeds import number
from .graph import Graph, Value
from .probes import LEFT_OUT, LENGTHS, Probes, stand_in
from .steps import POSITIONS, assignments, data_file, function

_NAME = re.compile(r"(?<![\w.])[a-z_]\w*\b(?!=)")
_SEARCH = Search(runs=100_000, most=1000, by_line=True)
"""It ends with the spare inputs, of which there are about 850."""


def vectorised(graph: Graph, faults: Mapping[Value, str] = {}) -> str:
    """A script that assigns each name once. `faults` names the method to use for some values."""
    lines: dict[str, str] = {}
    taken = {value.name for value in [*graph.inputs, *(value for value, _ in graph.made)]}
    for value, step in graph.made:
        names = {parameter: argument.name for parameter, argument in value.arguments.items()}
        method = faults.get(value, "reference")
        body = (
            [("", stand_in(step))] if method == LEFT_OUT else assignments(step, method, value.knobs)
        )
        for local, expression in body:
            if POSITIONS in _NAME.findall(expression):
                lines.setdefault(POSITIONS, f"np.arange(len({graph.inputs[0].name}))")
            code = _renamed(expression, names)
            if not local:
                lines["result" if value is graph.result else value.name] = code
                continue
            known = [name for name, earlier in lines.items() if earlier == code]
            name = f"{value.name or 'last'}_{local}" if local in {*taken, *lines} else local
            names[local] = known[0] if known else name
            lines.setdefault(names[local], code)
    return "\n".join(
        ["import numpy as np\n", *(f"{name} = {code}" for name, code in lines.items())]
    )


def _renamed(expression: str, names: Mapping[str, str]) -> str:
    return _NAME.sub(lambda found: names.get(found[0], found[0]), expression)


def mistakes(graph: Graph) -> tuple[tuple[str, str], ...]:
    found = []
    for value, step in graph.made:
        about = f'"{value.term}"' if value.term else "the last step"
        for fault in (*step.mistakes, LEFT_OUT):
            words = fault.removeprefix("mistake_").replace("_", " ")
            found.append((f"{about}: {words}", vectorised(graph, {value: fault})))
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
