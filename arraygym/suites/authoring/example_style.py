"""Tasks from a family that has an `example` and `cases`: the prompt shows inputs and a result."""

from __future__ import annotations

import functools
import re
import warnings
from copy import deepcopy
from dataclasses import replace
from typing import Any

from ...core.libraries import USES_FILES, imported_by
from ...core.task import Cases, Comparison, Program, Task, fenced
from ..prompts import posed, whole
from ..protocol import Entry
from ..questions import asking
from ..seeds import number, pick
from .family import Draw, Family

HIDDEN_CASES = 5
SHOWN_DECIMALS = 4


def forms(family: Family) -> dict[str, str | None]:
    found: dict[str, str | None] = {"": "Origin"}
    if len(Draw(family, family.original).wordings()) > 1:
        found["-surface"] = "Surface"
    if hasattr(family.declared, "semantic"):
        found["-semantic"] = "Semantic"
    return found


def fixed(family: Family, entry: Entry) -> Task:
    semantic = entry.perturbation == "Semantic"
    original = Draw(family, family.original)
    draw = Draw(family, _semantic(family)) if semantic else original
    program = _program(draw, wording=int(entry.perturbation == "Surface"), seed=number(family.slug))
    if semantic:
        unchanged = "answers the original question", original.solution("reference") or ""
        own = replace(program.solutions, mistakes=(*program.solutions.mistakes, unchanged))
        program = replace(program, solutions=own)
    return posed(entry, _shown(draw, program, drawn=False))


def variant(family: Family, entry: Entry) -> Task:
    fixed_knobs = [] if family.options.train_only else [family.original, _semantic(family)]
    knobs = family.draw_knobs(entry.id, fixed_knobs)
    names = {
        name: pick([name, *others], entry.id, "name", name)
        for name, others in getattr(family.declared, "names", {}).items()
    }
    draw = Draw(family, knobs, names)
    program = _program(draw, wording=number(entry.id, "wording"), seed=number(entry.id))
    return posed(entry, _shown(draw, program, drawn=True))


def _semantic(family: Family) -> dict[str, Any]:
    return {**family.original, **getattr(family.declared, "semantic", {})}


def _program(draw: Draw, *, wording: int, seed: int) -> Program:
    methods, wordings = draw.family.methods, draw.wordings()
    sources = [name for name in ("cases", "stress", "large") if name in methods]

    def batch(n: str) -> str:
        ordinary = f"cases(rng({seed}, {n}))"
        return (
            f"chain({ordinary}, stress(rng({seed}, {n}, 1)))" if "stress" in methods else ordinary
        )

    cases = Cases(
        definitions="\n\n".join(draw.function(name, name) for name in sources),
        drawn=batch("n"),
        large=f"large(rng({seed}, n, 2))" if "large" in methods else "",
        spare=batch("100 + n"),
        further=batch("10_000 + n"),
        least=1 + HIDDEN_CASES,
    )
    words = wordings[wording % len(wordings)]
    return draw.program(asking(words, *draw.setup(), draw.family.options.function), cases)


def _shown(draw: Draw, program: Program, *, drawn: bool) -> Program:
    """With the example's values and its result written out. A variant shows a `drawn` example."""
    from ...values.show import is_showable
    from .fractions import notice

    question = program.question
    if uses_files(program):
        tables = "pandas" in imported_by(f"{question.setup}\n{program.solutions.reference}")
        return _with_draft(draw, replace(program, question=replace(question, gives_table=tables)))
    if drawn:
        values = _telling_example(program, _draft(draw))
    else:
        values = list(map(run(question.setup).__getitem__, question.inputs))
    if is_showable(values):
        setup = written_out(dict(zip(question.inputs, values, strict=True)))
        question = asking(question.words, setup, question.inputs, draw.family.options.function)
    question = replace(question, terms=notice(program, values))
    return _with_draft(draw, with_result(replace(program, question=question)))


def uses_files(program: Program) -> bool:
    """Such code is not run for the prompt, where it would write into the caller's folder."""
    own = program.question.setup, program.cases.definitions, program.solutions.reference
    return any(map(USES_FILES.search, own))


def _with_draft(draw: Draw, program: Program) -> Program:
    """The draft is a mistake, and the prompt shows what it does on the example."""
    if (code := _draft(draw)) is None:
        return program
    question, own = program.question, program.solutions
    outcome = "It does not do what is wanted."
    if not (uses_files(program) or program.comparison.probe):
        outcome = _outcome(f"{question.setup}\n{_script(program, code)}")
    shown = fenced(whole(question, code))
    draft = f"A colleague wrote this code, which needs mending:\n\n{shown}\n\n{outcome}"
    terms = f"{question.terms} Give all of the mended code.".lstrip()
    return replace(
        program,
        question=replace(question, draft=draft, terms=terms),
        solutions=replace(own, mistakes=(("the draft, unchanged", code), *own.mistakes)),
    )


def _draft(draw: Draw) -> str | None:
    return draw.solution("draft") if "draft" in draw.family.methods else None


def _outcome(script: str) -> str:
    from ...values.show import printed

    try:
        lead, text = "gives", printed(run(script)["result"], SHOWN_DECIMALS)
    except Exception as error:
        lead, text = "fails with", f"{type(error).__name__}: {error}".strip()
    return f"On this data it {lead}:\n\n```\n{text}\n```"


def _is_wrong(script: str, case: Any, answer: Any, comparison: Comparison) -> bool:
    from ...values.compare import difference

    try:
        result = run(script, test_input=deepcopy(case))["result"]
    except Exception:
        return True
    return difference(result, answer, comparison) is not None


def written_out(inputs: dict[str, Any]) -> str:
    """A set-up that gives these values."""
    from ...values.show import show

    lines = "\n".join(f"{n} = {show(value, indent=len(n) + 3)}" for n, value in inputs.items())
    pandas = "import pandas as pd\n" if re.search(r"\bpd\.(DataFrame|Series)\(", lines) else ""
    return f"import numpy as np\n{pandas}\n{lines}"


def with_result(program: Program) -> Program:
    """The reference runs in this process. A live object has no value that could be shown."""
    from ...values.labelled import is_table
    from ...values.show import printed

    question, decimals = program.question, program.comparison.decimals
    if program.comparison.probe:
        return program
    result = run(f"{question.setup}\n{_script(program)}")["result"]
    to = functools.partial(printed, result, typed=program.comparison.typed)
    shown = to(SHOWN_DECIMALS if decimals is None else decimals)
    exact = decimals is not None or shown == to(SHOWN_DECIMALS + 6)
    parts = result.values() if isinstance(result, dict) else result
    tables = any(map(is_table, parts if isinstance(result, dict | list | tuple) else [result]))
    shortened = None if exact else SHOWN_DECIMALS
    question = replace(question, result=shown, result_decimals=shortened, gives_table=tables)
    if is_table(result):
        question = replace(question, table_type=type(result).__name__)
    return replace(program, question=question)


def _telling_example(program: Program, draft: str | None) -> list[Any]:
    """A drawn case that is no tie, whose answer is not empty, uniform or an input, and on which
    a draft goes wrong.
    """
    from ...keys.inputs import Inputs

    inputs, single = Inputs(program), len(program.question.inputs) == 1
    script = compile(f"{program.question.before}\n{_script(program)}", "<reference>", "exec")
    tried = []
    for n in range(1000, 1008):
        first = next(iter(inputs.evaluate(program.cases.drawn, n)))
        values, score = [first] if single else list(first), 3
        if inputs.is_clear(first):
            answer = run(script, test_input=deepcopy(first))["result"]
            score = 0 if program.comparison.probe else _dullness(answer, values)
            if draft and not program.comparison.probe:
                wrong = f"{program.question.before}\n{_script(program, draft)}"
                score += 0 if _is_wrong(wrong, first, answer, program.comparison) else 3
        if not score:
            return values
        tried.append((score, n, values))
    return min(tried, key=lambda trial: trial[:2])[2]


def _dullness(answer: Any, inputs: list[Any]) -> int:
    import numpy as np

    from ...values.compare import difference

    first = np.asarray(answer[0] if isinstance(answer, tuple) else answer, dtype=object)
    if not first.size or any(difference(value, answer) is None for value in inputs):
        return 2
    return int(first.size > 1 and len(set(map(str, first.flat))) == 1)


def _script(program: Program, code: str = "") -> str:
    """Of `code`, or else of the reference."""
    question = program.question
    return f"{whole(question, code or program.solutions.reference)}\n{question.after}"


def run(code: Any, **namespace: Any) -> dict[str, Any]:
    """Run a task's own code, never a model's."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        exec(code, namespace)
    return namespace
