"""`by-example`: four inputs with their outputs, and a list of steps from which to build the chain.

The shown pairs are the whole specification, so they are also the only cases.
"""

from __future__ import annotations

import functools
from dataclasses import replace

from ...core.task import Cases, Program, Rules, Solutions, Task
from ...replies.chain import written
from ...values.show import show
from ..authoring.declare import Options
from ..authoring.example_style import written_out
from ..authoring.suite import Generated
from ..prompts import posed
from ..protocol import Entry
from ..questions import asking
from ..seeds import pick
from .hidden_chain import Puzzle, draw

DIFFICULTY = dict(enumerate([1, 2, 3, 4, 5, 5, 6, 6, 7, 7, 8, 8, 8, 9, 9, 9], start=1))
"""By the number of steps."""
_VALIDATION = (2, 4, 8, 12)
_OPENINGS = (
    "I have these four integer matrices, and want the output that is shown under each.",
    "A script that I have lost turned each of these four matrices into the output under it. I want "
    "to write it again.",
    "What turns each of these four inputs into its output? The same code must do it for all four.",
)
_TERMS = "It is tested on the four pairs above and on no others, so any answer that fits is right."


def generated() -> list[Generated]:
    kinds = [("by-example", DIFFICULTY, False), ("by-example-new-steps", _VALIDATION, True)]
    return [
        Generated(
            f"{name}-{length}",
            Options("by-example", DIFFICULTY[length], train_only=not held_out, validation=held_out),
            functools.partial(build, length, held_out),
        )
        for name, lengths, held_out in kinds
        for length in lengths
    ]


def build(length: int, held_out: bool, entry: Entry) -> Task:
    puzzle = draw(entry.id, length, held_out=held_out)
    inputs = [f"a = {show(matrix, one_line=True)}" for matrix in puzzle.inputs]
    question = asking(_words(puzzle, entry.id), written_out({"a": puzzle.inputs[0]}), ["a"])
    program = Program(
        question=replace(question, quoted="\n".join(inputs), terms=_TERMS),
        # A mutant that fits the pairs is right, so there are no further inputs to try it on.
        cases=Cases(written=("", *inputs[1:]), least=len(inputs), further_count=0),
        solutions=Solutions(
            reference=written(puzzle.chain, "a"),
            mistakes=(("leaves out the last step", written(puzzle.chain[:-1], "a")),),
        ),
        rules=Rules(steps=puzzle.listed, most_steps=length),
    )
    return posed(entry, program)


def _words(puzzle: Puzzle, task_id: str) -> str:
    pairs = [
        f"input {n}:  {given.tolist()}\noutput {n}: {wanted.tolist()}"
        for n, (given, wanted) in enumerate(zip(puzzle.inputs, puzzle.outputs, strict=True), 1)
    ]
    table = "\n\n".join(pairs)
    opening = pick(_OPENINGS, task_id, "wording")
    return f"{opening}\n\n```\n{table}\n```\n\nThe input is in `a`. For the first pair, that is:"
