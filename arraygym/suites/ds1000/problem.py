"""Take one DS-1000 problem apart into the task model."""

from __future__ import annotations

import ast
import builtins
import re
import textwrap
from typing import Any

from ...core.task import SOLUTION_MARK, Program, Task
from ...replies.names import IMPORTS, Statement, free_names, statements
from ..protocol import Entry
from . import audit
from .note import note
from .repairs import LIVE, REPAIRS, Repair

_ASKED = re.compile(r"^([\w, ]+?) *= *\.\.\. *#", re.M)
_RULE = re.compile(r"""["'](\w+)["']\s+(not\s+)?in\s+tokens""")
_ASKS_FOR_TYPE = re.compile(r"assert type\(|is_tensor|tensor_equal")
_CASES = """
def cases():
{files}
    yield [generate_test_case(i + 1) for i in range({count})] + [(x, ...) for x in [{more}]]
"""


def build(row: dict[str, Any], entry: Entry) -> Task:
    number = row["metadata"]["problem_id"]
    repair = REPAIRS.get(number, Repair(""))
    test_program, reference = row["code_context"], row["reference_code"]
    for old, new in repair.replace:
        test_program, reference = test_program.replace(old, new), reference.replace(old, new)
    parts, imports, context = _parts(test_program)
    live = number in LIVE or entry.category == "Matplotlib"

    before, function, after = _around_solution(context)
    answer = _answer(row["prompt"], before, after, function)
    setup, header = _shown_code(row["prompt"])
    checker = repair.checker or _with_imports(parts["exec_test"], imports)
    rules = _RULE.findall(parts.get("test_string", ""))
    forbidden = [name for name, negated in rules if negated]
    loop = re.search(r"for i in range\((\d+)\)", parts["test_execution"])
    count = int(loop[1]) if loop else 1
    # A few problems write the files that their cases read, before they run the solution.
    files = parts["test_execution"].partition("\n")[2].partition("    code = exec_context")[0]
    cases = _CASES.format(
        count=count, more=", ".join(repair.more_inputs), files=files * ("open(" in files)
    )
    program = Program(
        setup=setup,
        before=before,
        function=function,
        after=after,
        example_after=_example_after(header, answer, function),
        answer=answer,
        cases=_with_imports(parts["generate_test_case"] + cases, imports),
        given_cases=count + len(repair.more_inputs),
        reference=reference,
        checker=checker,
        cpu_factor=repair.cpu_factor,
        free_shape=repair.free_shape,
        explains=bool(repair.checker),
        typed=bool(_ASKS_FOR_TYPE.search(checker)),
        no_loops="for" in forbidden,
        required_names=tuple(name for name, negated in rules if not negated),
        forbidden_names=tuple(name for name in forbidden if name not in ("for", "while")),
        test_program=test_program,
        published_reference=reference,
        live=live,
    )
    varies, more = program.given_cases > 1 and not live, ""
    if audited := audit.find(number, row["prompt"]):
        program = audited.apply(program, program.given_cases)
        varies, more = "cases" in audited.methods, audited.options.note
    return Task(
        id=entry.id,
        prompt=row["prompt"],
        category=entry.category,
        perturbation=entry.perturbation,
        origin=entry.family,
        reference=program.reference,
        program=program,
        note=note(program, varies=varies, more=more),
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
