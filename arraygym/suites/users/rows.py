"""A suite with one task a row, as in a JSON Lines or Parquet task file."""

from __future__ import annotations

import ast
import math
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ...core.errors import InputError
from ...core.task import Program, Task, fenced, how_to_reply
from ...replies.names import IMPORTS, statements
from ..protocol import Entry, Split, did_you_mean
from ..registry import titles

_REQUIRED = {"id": "text", "prompt": "text", "setup": "text", "reference": "text", "cases": "list"}
_OPTIONAL = {
    "alternatives": "list",
    "mistakes": "list",
    "category": "text",
    "difficulty": "whole",
    "no_loops": "flag",
    "rtol": "tolerance",
    "atol": "tolerance",
}
_WANTED = {
    "text": "a string",
    "list": "a list of strings of code",
    "whole": "a whole number",
    "flag": "true or false",
    "tolerance": "a number of 0 or more",
}
# A function or an instance of the set-up's own class cannot be pickled, so it is built again
# where it is needed.
_CASES = """\
import pickle

class Rebuilt:
    def __init__(self, source, name):
        self.code = f"(lambda found: exec({{source!r}}, found) or found[{{name!r}}])({{{{}}}})"

    def __reduce__(self):
        return eval, (self.code,)

def portable(value, source, name):
    try:
        pickle.dumps(value)
    except Exception:
        return Rebuilt(source, name)
    return value

def inputs(number, case):
    source, found = {setup!r} + "\\n" + case, {{}}
    try:
        exec(source, found)
    except Exception as error:
        raise RuntimeError(f"{{number}} raises {{type(error).__name__}}: {{error}}") from None
    return tuple(portable(found.get(name), source, name) for name in {names!r})

def cases():
    drawn = [inputs(f"case {{i}}", case) for i, case in enumerate({cases!r}, 1)]
    yield [(each, ...) for each in [inputs("the set-up", ""), *drawn]]
"""


class RowSuite:
    bundled = False
    has_test_programs = False

    def __init__(self, name: str, origin: str, rows: Iterable[tuple[int, Any]]) -> None:
        """`origin` is the file, or what stands in its place in errors."""
        self.name = name
        self.origin = origin
        self.tasks: dict[str, Task] = {}
        for line, row in rows:
            try:
                task = _task(_checked(row), f"{origin}:{line}")
                if (first := self.tasks.setdefault(task.id, task)) is not task:
                    raise InputError(f'the id "{task.id}" is also at {first.program.place}')
            except InputError as error:
                raise InputError(f"{origin}:{line}: {error}") from None
        if not self.tasks:
            raise InputError(f"{origin} holds no tasks")

    def claims(self, task_id: str) -> bool:
        return task_id in self.tasks

    contains = claims

    def task(self, task_id: str) -> Task:
        if task_id not in self.tasks:
            raise InputError(f'unknown task "{task_id}".{did_you_mean(task_id, self.tasks)}')
        return self.tasks[task_id]

    def entry(self, task_id: str) -> Entry:
        task = self.task(task_id)
        return Entry(task.id, task.id, task.category, task.difficulty)

    def entries(self, split: Split) -> Sequence[Entry]:
        return list(map(self.entry, self.tasks)) if split == "test" else []

    def family(self, name: str) -> str:
        short = {task_id.partition("/")[2]: task_id for task_id in self.tasks}
        return self.task(name if name in self.tasks else short.get(name, name)).id

    def answers_file(self) -> str | None:
        return self.origin if os.path.isfile(self.origin) else None


def _checked(given: Any) -> dict[str, Any]:
    """The row's fields, with its mistakes by name. A null, or pandas' NaN, is a field left out."""
    if not isinstance(given, Mapping):
        raise InputError(f"a task is an object with fields, not a {type(given).__name__}")
    row = {name: value for name, value in given.items() if value is not None and value == value}
    fields = {**_REQUIRED, **_OPTIONAL}
    for name in row.keys() - fields.keys():
        if hint := did_you_mean(str(name).lower(), fields.keys() - row.keys(), cutoff=0.8):
            raise InputError(f'unknown field "{name}".{hint}')
    if row.keys() >= _REQUIRED.keys() - {"cases"} and not row.get("cases"):
        raise InputError(
            'the task has no hidden case, so its example could be copied. Add "cases".'
        )
    names = None
    if isinstance(mistakes := row.get("mistakes"), Mapping):
        names = [str(name) for name, code in mistakes.items() if code is not None]
        row["mistakes"] = [code for code in mistakes.values() if code is not None]
    for name, kind in fields.items():
        if name in _REQUIRED and name not in row:
            raise InputError(f'the task has no "{name}". It needs: {", ".join(_REQUIRED)}.')
        if name in row and not _is(kind, row[name]):
            raise InputError(f'"{name}" must be {_WANTED[kind]}, not {row[name]!r:.60}')
    codes = row.get("mistakes", ())
    names = names or [f"mistake {number}" for number in range(1, len(codes) + 1)]
    return {**row, "id": _checked_id(row["id"]), "mistakes": dict(zip(names, codes, strict=True))}


def _is(kind: str, value: Any) -> bool:
    number = type(value) in (int, float) and 0 <= value < math.inf
    if kind == "list":
        return isinstance(value, list | tuple) and all(isinstance(item, str) for item in value)
    return {
        "text": isinstance(value, str) and bool(value.strip()),
        "whole": number and value == int(value),
        "flag": value in (True, False),
        "tolerance": number,
    }[kind]


def _checked_id(given: str) -> str:
    task_id = given.strip()
    prefix, slash, _ = task_id.partition("/")
    if slash and prefix in titles():
        raise InputError(f'ids that start with "{prefix}/" are reserved. Use a prefix of your own.')
    if bad := [c for c in task_id if c.isspace() or not c.isprintable() or c in "@#,;[]\"'"]:
        raise InputError(f"the id {task_id!r} holds {bad[0]!r}, which is reserved")
    return task_id


def _task(row: dict[str, Any], place: str) -> Task:
    setup, cases = row["setup"].strip("\r\n").replace("\r\n", "\n"), list(row["cases"])
    alternatives = tuple(row.get("alternatives", ()))
    for name, code in [
        ("setup", setup),
        ("reference", row["reference"]),
        *((f"case {number}", case) for number, case in enumerate(cases, 1)),
        *((f"alternative {number}", code) for number, code in enumerate(alternatives, 1)),
        *row["mistakes"].items(),
    ]:
        try:
            compile(code, name, "exec", dont_inherit=True)
        except (SyntaxError, ValueError) as error:
            raise InputError(f"{type(error).__name__}: {error}") from None
    given = statements(setup)
    imports = [s for s in given if isinstance(s.node, IMPORTS)]
    names = sorted({name for s in given if s not in imports for name in s.binds})
    for number, case in enumerate(cases, 1):
        if all(s.writes.isdisjoint(names) for s in statements(case)):
            known = ", ".join(names) or "it has none"
            raise InputError(f"case {number} changes no input of the set-up ({known})")
    program = Program(
        setup=setup,
        before="\n".join(
            [*(ast.unparse(s.node) for s in imports), f"{', '.join(names)}, = test_input"]
        ),
        cases=_CASES.format(setup=setup, names=names, cases=cases),
        min_cases=2,
        given_cases=1 + len(cases),
        reference=row["reference"],
        alternatives=alternatives,
        mistakes=tuple(row["mistakes"].items()),
        no_loops=bool(row.get("no_loops")),
        rtol=row.get("rtol", Program.rtol),
        atol=row.get("atol", Program.atol),
        place=place,
    )
    return Task(
        id=row["id"],
        prompt=f"{row['prompt'].strip()}\n\n{fenced(setup)}\n\n{how_to_reply(program)}",
        category=row.get("category", "general"),
        difficulty=int(row["difficulty"]) if "difficulty" in row else None,
        reference=fenced(row["reference"].strip("\r\n")),
        program=program,
    )
