"""Pose a task in DS-1000's insertion form, so that the form is not new to a trained model.

The question stands under `Problem:` and the set-up under `A:`, and the prompt ends where the
solution starts. Only the prompt and the reference reply change. The rule needs nothing of a task
but its prompt and its `Program`, so it serves every suite.
"""

from __future__ import annotations

import re
import textwrap
from dataclasses import replace
from numbers import Real

from ..core.errors import InputError
from ..core.task import SOLUTION_MARK, Program, Task, fenced
from .seeds import number

_STEPS = 1_000_000
_REPLY = re.compile(r"\s*Reply with one Python code block\.")
_FENCE_LINE = re.compile(r"(?m)^```\w*[ \t]*(?:\n|\Z)")
_LEAD_IN = re.compile(r"(?:\A|\n\n)(?:For example|This code has already run):\s*\Z")
_ENDINGS = ("BEGIN SOLUTION", "BEGIN SOLUTION\n<code>")


def share_of(insertion: object) -> float:
    """The option `insertion` as a number. Raises `InputError` unless it is from 0 to 1."""
    if not isinstance(insertion, Real) or not 0 <= float(insertion) <= 1:
        raise InputError(f"insertion must be true, false or a share from 0 to 1, not {insertion!r}")
    return float(insertion)


def posed(task: Task, share: float) -> Task:
    """The task in the insertion form if its id falls within the share, and else as it is.

    The id alone decides, and a larger share takes all the tasks that a smaller one does.
    """
    return as_insertion(task) if number(task.id, "insertion") % _STEPS < share * _STEPS else task


def as_insertion(task: Task) -> Task:
    """A published prompt stays as it is, and so does one that has the form already."""
    program = task.program
    if program.test_program or task.prompt.rstrip().endswith(_ENDINGS):
        return task
    problem, setup = _parts(task.prompt, program)
    solution = program.reference.strip("\r\n")
    if program.function:
        call = textwrap.indent(program.after, "# ")
        notes = "\n".join(filter(None, ["# return the solution in this function", call]))
        opening = program.function.partition(SOLUTION_MARK)[0].rstrip()
        gap = f"{opening}\n" + textwrap.indent(f"{notes}\n### BEGIN SOLUTION", "    ")
        solution = textwrap.indent(solution, "    ")
    else:
        answer = ", ".join(program.answer)
        gap = f"</code>\n{answer} = ... # put solution in this variable\nBEGIN SOLUTION\n<code>\n"
    prompt = f"Problem:\n{problem}\nA:\n<code>\n{setup}\n{gap}"
    return replace(task, prompt=prompt, reference=f"{solution}\n</code>")


def _parts(prompt: str, program: Program) -> tuple[str, str]:
    """The question in plain text, and the code that stands before the solution."""
    text = _REPLY.sub("", prompt)
    stub = program.function.replace(SOLUTION_MARK, "...")
    blocks = [fenced(program.setup), fenced(f"{program.setup}\n\n{stub}\n\n{program.after}")]
    block = next((block for block in blocks if block in text), None)
    setup = program.setup if block else _loading(program)
    if block:
        before, _, after = text.rpartition(block)
        # Where words that are not ours lead up to the set-up, it also stays where they point.
        if _LEAD_IN.search(before) or not before.rstrip().endswith(":"):
            after = re.sub(r"\AHere (?=`)", "For the inputs below, ", after.lstrip())
            text = f"{_LEAD_IN.sub('', before).rstrip()}\n\n{after}"
    return _FENCE_LINE.sub("", text).strip(), setup


def _loading(program: Program) -> str:
    """What stands for a set-up that the prompt does not show.

    DS-1000 writes `df = load_data()`. Here a reply that repeated such a line would fail, because
    the task's set-up has no such function, so it is a comment.
    """
    lines = program.before.splitlines()
    imports = [line for line in lines if line.startswith("import ")]
    names = [line.partition("=")[0].strip(", ") for line in lines if line.endswith("= test_input")]
    return "\n".join([*imports, *(f"# already loaded: {each}" for each in names)])
