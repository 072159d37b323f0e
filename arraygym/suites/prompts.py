"""The one prompt builder. It states every rule and every demand from the parts that are graded.

A task is posed in one of two forms. The usual one asks for a code block. The insertion form is
DS-1000's, in which the model continues a program. A published prompt stays as it is, and gets a
note.
"""

from __future__ import annotations

import re
import textwrap
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from ..core.task import SOLUTION_MARK, Comparison, Program, Question, Task, fenced
from ..core.text import listed
from .protocol import Entry

_REPLY = "Reply with one Python code block."
VOICES = (
    ("Set `result` to the answer. The code has to work on other such data too.", _REPLY),
    ("Please store it in `result`. My real data has other rows.", "Just the code, please."),
    (
        "What do I write to get this into a variable `result`? This is only a sample of the data.",
        "Give your answer as Python code.",
    ),
    (
        "Assign the answer to `result`, and don't hard-code the values, since they will change.",
        "One code block is enough.",
    ),
    ("I need it in `result`, from code that I can rerun when the data changes.", "Thanks!"),
    (
        "Your code will run on other data of this form, and must leave the answer in `result`.",
        "Put the code in a fenced block.",
    ),
)
"""Further wordings of the request for `result`, each with the prompt's last sentence."""
_FENCE_LINE = re.compile(r"(?m)^```\w*[ \t]*(?:\n|\Z)")
_IGNORED = {
    "order": "The result's rows or elements may come in any order.",
    "index": "The index does not matter.",
    "column_order": "The order of the columns does not matter.",
}
_COUNTED = {"index": "index", "order": "order of rows", "column_order": "order of columns"}


def posed(entry: Entry, program: Program) -> Task:
    """The task in the usual form."""
    question = program.question
    shown = [_inputs(question), question.words]
    if not question.loaded:
        shown.reverse()
    elif question.function:
        shown.append(fenced(_stub(question)))
    paragraphs = [
        *shown,
        question.draft,
        *_result(program, "Here"),
        _steps(program),
        closing(program),
    ]
    return Task(
        id=entry.id,
        prompt="\n\n".join(filter(None, paragraphs)),
        category=entry.category,
        difficulty=entry.difficulty,
        perturbation=entry.perturbation,
        origin=entry.family if entry.perturbation else None,
        reference=fenced(whole(question, program.solutions.reference.strip("\r\n"))),
        program=program,
    )


def as_insertion(task: Task) -> Task:
    """The task in the insertion form. Only its prompt and its reference reply change."""
    program, question = task.program, task.program.question
    if program.benchmark:
        return task
    # Where the words lead up to the set-up, it also stays where they point.
    pointed = question.words.endswith(":") and not (question.loaded or question.result)
    paragraphs = [question.description, question.words, question.setup if pointed else ""]
    lead = "Here" if question.description else "For the inputs below,"
    paragraphs += [question.draft, *_result(program, lead), _steps(program)]
    paragraphs.append(" ".join(_request(program)))
    problem = _FENCE_LINE.sub("", "\n\n".join(filter(None, paragraphs)))
    solution = program.solutions.reference.strip("\r\n")
    if question.function:
        opening = question.function.partition(SOLUTION_MARK)[0].rstrip()
        notes = f"# return the solution in this function\n# {question.after}\n### BEGIN SOLUTION"
        gap = f"{opening}\n{textwrap.indent(notes, '    ')}"
        solution = textwrap.indent(solution, "    ")
    else:
        gap = "</code>\nresult = ... # put solution in this variable\nBEGIN SOLUTION\n<code>\n"
    setup = question.setup
    if question.description:
        # DS-1000 writes `df = load_data()`, but a reply that repeated such a line would fail.
        imports = question.before.split("\n")[:-1]
        setup = "\n".join([*imports, f"# already loaded: {', '.join(question.inputs)}"])
    prompt = f"Problem:\n{problem}\nA:\n<code>\n{setup}\n{gap}"
    return replace(task, prompt=prompt, reference=f"{solution}\n</code>")


def closing(program: Program) -> str:
    """The last paragraph of a prompt in the usual form."""
    voice = program.question.voice
    return " ".join([*_request(program), VOICES[voice - 1][1] if voice else _REPLY])


def note(program: Program) -> str:
    """What `strict` demands, and a published prompt does not say."""
    question, cases = program.question, program.cases
    varies = bool(cases.drawn) or (question.varies and not program.live)
    if question.function:
        header = question.function.partition("\n")[0].removeprefix("def ").removesuffix(":")
        lines = [f"Write the function's body, or all of it. It will be called as `{header}`."]
        if varies:
            lines.append("Its arguments will vary.")
    else:
        lines = ["The set-up above has already run, so do not define its variables again."]
        if varies:
            varied = named(question.varied) if question.varied else "them"
            lines.append(f"Your code will also run on other values of {varied}.")
        if question.answer and not program.live:
            lines.append(f"It must define {named(question.answer)}.")
    lines += filter(None, [question.terms])
    return " ".join(["Note:", *lines, *_demands(program), *_rules(program), _REPLY])


def whole(question: Question, solution: str) -> str:
    """Where a function is asked for, `solution` is its body."""
    if not question.function:
        return solution
    return question.function.replace(SOLUTION_MARK, re.sub(r"\n(?=.)", "\n    ", solution))


def _stub(question: Question) -> str:
    return f"{whole(question, '...')}\n\n{question.after}"


def _inputs(question: Question) -> str:
    if question.description:
        return question.description
    if question.loaded:
        return f"This code has already run:\n\n{fenced(question.setup)}"
    code = f"{question.setup}\n\n{_stub(question)}" if question.function else question.setup
    return f"For example:\n\n{fenced(code)}" if question.result else fenced(code)


def _result(program: Program, lead: str) -> Iterator[str]:
    question, comparison = program.question, program.comparison
    if not question.result:
        return
    verb = "could" if comparison.checker or comparison.ignore else "should"
    shortened = ""
    if question.result_decimals is not None:
        shortened = (
            f" (shown to {question.result_decimals} decimals, but not rounded in the answer)"
        )
    yield f"{lead} `result` {verb} be{shortened}:\n\n```\n{question.result}\n```"


def _steps(program: Program) -> str:
    lines = "\n".join(f"{program.question.inputs[0]} = {step}" for step in program.rules.steps)
    return lines and f"These are the steps to choose from:\n\n```\n{lines}\n```"


def _request(program: Program) -> list[str]:
    question = program.question
    if question.function:
        request = "Complete the function. It will also be called with other inputs."
    elif program.rules.steps:
        request = "Write code that sets `result`."
    elif question.voice:
        request = VOICES[question.voice - 1][0]
    elif question.loaded:
        request = "Put the answer in `result`."
    else:
        request = "Write code that sets `result`. It will also run on other values of the inputs."
    return [request, *_demands(program), *filter(None, [question.terms]), *_rules(program)]


def _demands(program: Program) -> Iterator[str]:
    comparison = program.comparison
    if comparison.container:
        yield f"The result must be of the type `{comparison.container}`."
    if comparison.probe and not program.benchmark:
        used = dict.fromkeys(re.findall(r"\bresult\.(\w+)", comparison.probe))
        through = f", through its {named(used)}" if used else ""
        yield f"Give the object itself, since it is tested by using it{through}."
    if comparison.checker or comparison.published_checker:
        return
    if program.benchmark:  # Any other task has its kinds from its own words.
        yield from (f"Its {kind}s must not be of another type." for kind in comparison.kinds)
    if comparison.decimals is not None:
        yield f"Round it to {comparison.decimals} decimals."
    if comparison.rtol < Comparison.rtol:
        yield f"Floats must be right to a relative error of {comparison.rtol:g}."
    may_be_table = comparison.container in ("", "DataFrame", "Series", "dict", "tuple")
    if program.question.gives_table and may_be_table and not comparison.probe:
        yield _in_a_table(program.question.table_type, comparison.ignore)
    ignored = {name: words for name, words in _IGNORED.items() if name in comparison.ignore}
    if program.question.table_type and "order" in ignored:
        ignored["order"] = "The rows may come in any order."
    if program.question.table_type == "Series":
        ignored.pop("column_order", None)
    yield from ignored.values()
    if comparison.typed:
        yield "The result's exact dtypes count."


def _in_a_table(table_type: str, ignored: Collection[str]) -> str:
    counted = [words for name, words in _COUNTED.items() if name not in ignored]
    if not table_type:
        return (
            f"In a table, the {listed(['column labels', *counted])} count. So does the kind of "
            "each value: a number, text, a date with its time zone, or an ordered category."
        )
    if table_type == "Series":
        parts = [part for part in counted if part != _COUNTED["column_order"]]
    else:
        parts = ["column labels", *counted]
    return f"It should be a {table_type} with the right {listed([*parts, 'kinds of values'])}."


def _rules(program: Program) -> Iterator[str]:
    rules = program.rules
    if program.cases.large:
        yield "It must handle inputs of the full size within a few seconds and 2 GiB of memory."
    if rules.libraries:
        yield f"You may also import {named(rules.libraries)}."
    if rules.required_names:
        yield f"Your code must use {named(rules.required_names)}."
    if rules.forbidden_names:
        yield f"It must not use {named(rules.forbidden_names, 'or')}."
    if rules.no_loops:
        yield "Use no `for` or `while` loop and no comprehension."
    if rules.steps:
        count = "one" if rules.most_steps == 1 else f"a chain of at most {rules.most_steps}"
        again = "" if rules.most_steps == 1 else " A step may be used more than once."
        yield (
            f"Use {count} of the listed steps, written as listed, and end with `result = "
            f"{program.question.inputs[0]}`.{again} Nothing else may go into `result`: no other "
            "operation, branch, search or look-up."
        )
    if rules.whole_arrays:
        yield (
            "Use whole-array operations: no Python code may run once for each element, row, column "
            "or group, be it through a loop, a comprehension, recursion, `map` or `apply`. A loop "
            "with a fixed or logarithmic number of rounds is fine."
        )


def named(names: Iterable[str], word: str = "and") -> str:
    return listed((f"`{name}`" for name in names), word)
