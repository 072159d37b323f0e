"""Take one DS-1000 problem apart into the task model."""

from __future__ import annotations

import ast
import builtins
import contextlib
import pickle
import re
import textwrap
from dataclasses import replace
from typing import Any

from ...core.task import (
    SOLUTION_MARK,
    Benchmark,
    Cases,
    Comparison,
    Program,
    Question,
    Rules,
    Solutions,
    Task,
)
from ...replies.names import IMPORTS, Statement, free_names, statements
from ..authoring import compiled
from ..prompts import note
from ..protocol import Entry
from . import audit
from .repairs import LIVE, SUBSTITUTIONS

_ASKED = re.compile(r"^([\w, ]+?) *= *\.\.\. *#", re.M)
_RULE = re.compile(r"""["'](\w+)["']\s+(not\s+)?in\s+tokens""")
_LOADED = re.compile(r"^([\w, ]+)= *load_data\(\)", re.M)
_CONSOLE = re.compile(r"^(>>>|\.\.\.|In ?\[\d+\]:) ?")
_LONGEST_STATEMENT = 20
_ASKS_FOR_TYPE = re.compile(r"assert type\(|is_tensor|tensor_equal")


def build(row: dict[str, Any], entry: Entry) -> Task:
    number = row["metadata"]["problem_id"]
    published = audit.is_published(number, entry.category, row["prompt"])
    if kept := compiled.read((row, entry)):
        task: Task = pickle.loads(kept)
    else:
        task = _task(row, entry, audit.find(number, entry.category) if published else None)
        compiled.write((row, entry), pickle.dumps(task))
    return task


def _task(row: dict[str, Any], entry: Entry, audited: audit.Audit | None) -> Task:
    number = row["metadata"]["problem_id"]
    test_program, reference = row["code_context"], row["reference_code"]
    for old, new in SUBSTITUTIONS[number].pairs if number in SUBSTITUTIONS else ():
        test_program, reference = test_program.replace(old, new), reference.replace(old, new)
    parts, imports, context = _parts(test_program)
    loop = re.search(r"for i in range\((\d+)\)", parts["test_execution"])
    count = int(loop[1]) if loop else 1
    checker = _with_imports(parts["exec_test"], imports) + "\ncheck = exec_test"
    program = Program(
        question=_question(row["prompt"], context, varies=count > 1),
        cases=_cases(parts, imports, count),
        solutions=Solutions(reference=reference),
        comparison=Comparison(
            published_checker=checker, guarded=True, typed=bool(_ASKS_FOR_TYPE.search(checker))
        ),
        rules=_rules(parts.get("test_string", "")),
        benchmark=Benchmark(
            test_program=test_program,
            reference=reference,
            live=number in LIVE or entry.category == "Matplotlib",
        ),
    )
    if audited:
        program = audited.apply(program, count)
    program = replace(program, question=replace(program.question, varied=_varied(program.question)))
    return Task(
        id=entry.id,
        prompt=row["prompt"],
        category=entry.category,
        perturbation=entry.perturbation,
        origin=entry.family,
        reference=program.solutions.reference,
        program=program,
        note=note(program),
    )


def _question(prompt: str, context: str, *, varies: bool) -> Question:
    before, function, after = _around_solution(context)
    answer = _answer(prompt, before, after, function)
    setup, header = _shown_code(prompt)
    return Question(
        setup=setup,
        before=before,
        function=function,
        after=after,
        example_after=_example_after(header, answer, function),
        answer=answer,
        varies=varies,
        quoted=_quoted(prompt, setup),
    )


def _quoted(prompt: str, setup: str) -> str:
    """Where the set-up says `x = load_data()`, the question often shows how its asker made `x`."""
    loaded = set(re.findall(r"\w+", " ".join(_LOADED.findall(setup))))
    lines = [_CONSOLE.sub("", line) for line in prompt.rpartition("\nA:")[0].split("\n")]
    found = []
    for start, line in enumerate(lines):
        if line.partition("=")[0].strip() in loaded:
            for end in range(start + 1, start + _LONGEST_STATEMENT):
                with contextlib.suppress(SyntaxError, ValueError):
                    (statement,) = statements("\n".join(lines[start:end]).strip())
                    # One that reads an input is a step of the asker's attempt.
                    if statement.binds and statement.reads.isdisjoint(loaded):
                        found.append(ast.unparse(statement.node))
                    break
    return "\n".join(found)


def _varied(question: Question) -> tuple[str, ...]:
    """An answer that is built on another variable, such as the list behind a frame, would fail."""
    try:
        shown = [s for s in statements(question.setup) if isinstance(s.node, ast.Assign)]
    except SyntaxError:
        return ()
    names = {name for s in shown for name in s.binds}
    given = {name for s in statements(question.before) for name in s.binds}
    return tuple(sorted(names & given)) if names - given else ()


def _cases(parts: dict[str, str], imports: list[Statement], count: int) -> Cases:
    # A few problems write the files that their cases read, before they run the solution.
    files = parts["test_execution"].partition("\n")[2].partition("    code = exec_context")[0]
    definitions = parts["generate_test_case"]
    published = f"map(generate_test_case, range(1, {count + 1}))"
    if "open(" in files:
        definitions += f"\n\ndef write_files():\n{files}"
        published = f"(write_files() or {published})"
    return Cases(definitions=_with_imports(definitions, imports), published=published)


def _rules(test_string: str) -> Rules:
    found = _RULE.findall(test_string)
    forbidden = [name for name, negated in found if negated]
    return Rules(
        no_loops="for" in forbidden,
        required_names=tuple(name for name, negated in found if not negated),
        forbidden_names=tuple(name for name in forbidden if name not in ("for", "while")),
    )


def _parts(code: str) -> tuple[dict[str, str], list[Statement], str]:
    """The test program's functions by name, its imports, and the code around the solution."""
    lines = code.split("\n")
    functions, imports, context = {}, [], None
    for node in ast.parse(code).body:
        match node:
            case ast.FunctionDef():
                functions[node.name] = "\n".join(lines[node.lineno - 1 : node.end_lineno])
            case ast.Import() | ast.ImportFrom():
                imports += [Statement(single) for single in _one_by_one(node)]
            case ast.Assign([ast.Name("exec_context")], ast.Constant(str(text))):
                context = text
    if context is None or "[insert]" not in context:
        raise ValueError("no exec_context with [insert]")
    return functions, imports, context


def _one_by_one(node: ast.Import | ast.ImportFrom) -> list[ast.stmt]:
    return [ast.Import([a]) for a in node.names] if isinstance(node, ast.Import) else [node]


def _with_imports(code: str, imports: list[Statement]) -> str:
    """Only the imports that `code` uses: most problems import pandas, and few need it."""
    words = set(re.findall(r"\w+", code))
    return "\n".join([*(ast.unparse(s.node) for s in imports if s.binds & words), code])


def _around_solution(context: str) -> tuple[str, str, str]:
    """The code before the solution, the function that it is the body of, and the code after."""
    head, _, tail = context.partition("[insert]")
    if tail.startswith("."):  # A method call on the solution's last line, which sets `result`.
        tail = f"\nresult = result{tail}"
    opening = re.search(r"^def .*\n(?:[ \t].*\n)*\Z", head, re.M)
    # A definition that the context completes itself is only a helper.
    if not opening or not re.search(rf"\b{opening[0][4:].partition('(')[0]}\(", tail):
        return head.strip(), "", tail.strip()
    closing = re.match(r"\n(?:[ \t].*\n)*", tail)
    end = closing[0] if closing else ""
    function = f"{opening[0]}    {SOLUTION_MARK}{end}"
    return head[: opening.start()].strip(), function.strip(), tail[len(end) :].strip()


def _shown_code(prompt: str) -> tuple[str, str]:
    """The prompt's set-up, and the unfinished function that ends it, if any."""
    if "BEGIN SOLUTION" not in prompt:
        return prompt, ""
    block = prompt.rpartition("BEGIN SOLUTION")[0].rpartition("<code>")[2]
    code, closed, _ = block.partition("</code>")
    start = code.rfind("\ndef ")
    if start < 0 or (closed and not code.rstrip().endswith(":")):
        return textwrap.dedent(code).expandtabs(4).strip(), ""
    return code[:start].strip(), code[start:].strip()


def _answer(prompt: str, before: str, after: str, function: str) -> tuple[str, ...]:
    """The variables that the prompt asks for, as far as the test program reads them."""
    asked = _ASKED.findall(prompt[-200:])
    names = {name.strip() for name in asked[-1].split(",")} if asked else set()
    if function:
        return tuple(sorted(names))
    read = free_names(statements(f"{after}\nresult"))
    given = statements(before)
    read -= {name for s in given if isinstance(s.node, IMPORTS) for name in s.binds}
    read -= set(dir(builtins))
    unset = read.difference(*(s.binds for s in given))
    return tuple(sorted((names & read) | unset or read))


def _example_after(header: str, answer: tuple[str, ...], function: str) -> str:
    if not function:
        return f"result = {', '.join(answer) or None}"
    try:
        shown = ast.parse(f"{header}\n    pass").body[0]
    except SyntaxError:
        shown = ast.parse(function).body[0]
    assert isinstance(shown, ast.FunctionDef)
    names = [arg.arg for arg in shown.args.args]
    defaults = [ast.unparse(default) for default in shown.args.defaults]
    return f"result = {shown.name}({', '.join(names[: len(names) - len(defaults)] + defaults)})"
