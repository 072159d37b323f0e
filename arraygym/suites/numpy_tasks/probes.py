"""Run a graph on a few ordinary inputs, to decide whether it makes a problem worth asking.

It does if every value varies, none repeats another, and the result changes when any one step is
left out or done in its typical wrong way. The arithmetic is exact, so every machine agrees.
"""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from ..seeds import number
from .graph import Graph, Value
from .steps import KINDS, POSITIONS, Step, data_file

LENGTHS = (10, 14, 17, 20, 23, 26)
LEFT_OUT = "left out"
"""Stands beside the names of a step's mistakes for the version that skips the step."""
_EXAMPLE_LENGTHS = (8, 9, 10) * 4
_LEAST_EXPOSURES = 2
_TRIVIAL = {
    "series": "i * 0 + 1",
    "mask": "i >= 0",
    "groups": "i * 0",
    "indices": "i",
    "scalar": "0",
}

Run = dict[Value, Any]


def stand_in(step: Step) -> str:
    """An expression that does without the step: an argument of its kind, or a constant."""
    broad = {"like x": "series", "report": "series"}
    broad |= {kind: name for name in _TRIVIAL for kind in (name, *KINDS[name])}
    alike = (name for name, kind in step.takes.items() if broad.get(kind) == broad[step.gives])
    return next(alike, _TRIVIAL[broad[step.gives]])


@functools.cache
def _compiled_stand_in(step: Step) -> Any:
    return compile(stand_in(step), "<stand-in>", "eval")


class Probes:
    """The ordinary inputs of one task id."""

    def __init__(self, task_id: str) -> None:
        self.task_id = task_id
        self._drawn: dict[tuple[Value, Sequence[int]], list[Any]] = {}

    def seed(self, value: Value, lengths: Sequence[int] = LENGTHS) -> int:
        return number(self.task_id, value.term, len(lengths))

    def accepts(self, graph: Graph) -> bool:
        runs = self._runs(graph, LENGTHS)
        for value, step in graph.made:
            earlier = list(runs[0])
            for run in runs:
                run[value] = _apply(value, step, "reference", run)
            if not _varies(value.kind, [run[value] for run in runs]) or any(
                sum(_same(run[value], run[other]) for run in runs) > len(runs) // 2
                for other in earlier
            ):
                return False
        return all(
            _is_exposed(graph, at, fault, runs)
            for at, (_, step) in enumerate(graph.made)
            for fault in (*step.mistakes, LEFT_OUT)
        )

    def example(self, graph: Graph) -> list[Any]:
        """Short inputs, whose result has four different values if that of any drawn ones has."""
        tried = []
        for run in self._runs(graph, _EXAMPLE_LENGTHS):
            for value, step in graph.made:
                run[value] = _apply(value, step, "reference", run)
            tried.append((len(set(run[graph.result].ravel().tolist())), run))
            if tried[-1][0] >= 4:
                break
        best = max(tried, key=lambda trial: trial[0])[1]
        return [best[value] for value in graph.inputs]

    def _runs(self, graph: Graph, lengths: Sequence[int]) -> list[Run]:
        for value in graph.inputs:
            if (value, lengths) not in self._drawn:
                drawn = data_file().values["ordinary"](
                    value.kind, self.seed(value, lengths), lengths
                )
                self._drawn[value, lengths] = list(map(np.array, drawn))
        return [
            {value: self._drawn[value, lengths][case] for value in graph.inputs}
            for case in range(len(lengths))
        ]


def _apply(value: Value, step: Step, method: str, run: Run) -> Any:
    given = {name: run[argument] for name, argument in value.arguments.items()}
    if method != "reference":
        given[POSITIONS] = np.arange(len(next(iter(run.values()))))
    if method == LEFT_OUT:
        return eval(_compiled_stand_in(step), given)
    return step.call(method, given | dict(value.knobs))


def _same(first: Any, second: Any) -> bool:
    return bool(np.asarray(first).tolist() == np.asarray(second).tolist())


def _varies(kind: str, arrays: list[Any]) -> bool:
    lists = [np.ravel(array).tolist() for array in arrays]
    size = sum(map(len, lists))
    if kind == "scalar":
        return len({items[0] for items in lists}) > 1
    if kind in KINDS["groups"]:
        return 2 * len(lists) <= sum(len(set(items)) for items in lists) <= size * 2 // 3
    commonest = sum(max(Counter(items).values(), default=0) for items in lists)
    if kind in ("mask", "indices"):
        return 6 * commonest <= 5 * size
    # A series that only climbs is a sign that a floor or a reset in its rule hardly ever applies.
    moves = Counter(new > old for items in lists for old, new in pairwise(items) if new != old)
    turns = 10 * min(moves[True], moves[False]) >= size
    return turns and 4 * commonest <= 3 * size and size >= 3 * len(lists)


def _is_exposed(graph: Graph, at: int, fault: str, runs: list[Run]) -> bool:
    exposures = 0
    for right in reversed(runs):
        run, (faulty, step) = dict(right), graph.made[at]
        run[faulty] = _apply(faulty, step, fault, run)
        if not _same(run[faulty], right[faulty]):
            for value, step in graph.made[at + 1 :]:
                # A fault can hand a step a negative count, for which its rule is not defined.
                method = "after_a_fault" if "after_a_fault" in step.methods else "reference"
                run[value] = _apply(value, step, method, run)
            exposures += not _same(run[graph.result], right[graph.result])
        if exposures == _LEAST_EXPOSURES:
            return True
    return False
