"""Write a graph as code: its reference, its mistakes, its plain solution and its hidden cases."""

from __future__ import annotations

import functools
import re
from collections.abc import Mapping
from typing import Any

from ..seeds import number
from .graph import Graph, Value
from .probes import LEFT_OUT, LENGTHS, Probes, stand_in
from .steps import POSITIONS, assignments, data_file, function

_NAME = re.compile(r"(?<![\w.])[a-z_]\w*\b(?!=)")
_CASES = """\
import numpy as np

{data}

{plain}

KINDS = {kinds}
SIZES = (1, 2, 2, 3, 3, 4, 5, 6, 8, 10, 13, 17, 24, 32, 40, 48)

def arrays(lists):
    return tuple(map(np.array, lists))

def cases():
    probes = zip(*map(ordinary, KINDS, {seeds}, [{lengths}] * len(KINDS)))
    drawn = [{example}, *probes, *varied(KINDS, {seed}, (1, *SIZES))]
    # The plain solution gives the expected values, so a key is built only if the two agree.
    yield [(arrays(lists), np.array(solve(*lists), int)) for lists in drawn]

def pool():
    yield from map(arrays, varied(KINDS, {seed} + 1, (2, 3, 4, 6, 9, 14, 24, 40, 56, 64) * 24))
    yield from map(arrays, in_bursts(KINDS, {seed} + 10_000, (24, 64) * 10))
    lengths = (2, 2, 3, 4, 5, 9, 16, 40) * 20 + (96,) * 30
    yield from map(arrays, at_extremes(KINDS, {seed} + 20_000, lengths))
    yield from map(arrays, varied(KINDS, {seed} + 30_000, (4, 5, 6, 8, 12) * 50))

def further(n):
    return [(arrays(lists), ...) for lists in varied(KINDS, {seed} + 2 + n, SIZES)]
"""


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
    """Defines `solve`, which takes the inputs as lists and needs no NumPy."""
    lines = [f"def solve({', '.join(value.name for value in graph.inputs)}):"]
    for value, step in graph.made:
        target = "return" if value is graph.result else f"{value.name} ="
        arguments = ", ".join(f"{name}={given.name}" for name, given in value.arguments.items())
        lines.append(f"    {target} {step.name}({arguments})")
    functions = [function(step, "plain", value.knobs) for value, step in graph.made]
    return "\n\n".join([*functions, "\n".join(lines)])


def cases(graph: Graph, probes: Probes, example: list[Any]) -> str:
    """The probes are among the cases, because they are known to expose every mistake."""
    return _CASES.format(
        data=_data_source(),
        plain=plain(graph),
        kinds=[value.kind for value in graph.inputs],
        seeds=[probes.seed(value) for value in graph.inputs],
        lengths=LENGTHS,
        example=[array.tolist() for array in example],
        seed=number(probes.task_id, "cases"),
    )


@functools.cache
def _data_source() -> str:
    return "\n\n".join(data_file().definitions.values())
