"""A suite with one task a row, as in a JSON Lines or Parquet task file."""

from __future__ import annotations

import ast
import logging
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from pydantic import Field

from ...core.errors import InputError
from ...core.libraries import imported_by
from ...core.task import Cases, Comparison, Program, Rules, Solutions, Task
from ...replies.names import IMPORTS, statements
from ..built_in import TITLES
from ..declared import Declared, Text, check_comparison, parsed, validated
from ..prompts import posed
from ..protocol import Entry, Split, did_you_mean
from ..questions import asking

logger = logging.getLogger("arraygym")

_CODES = "a list of strings of code"
_OF_GRADING = re.compile(
    r"ignor\w*|(un)?order\w*|(un)?sort\w*|index|\w?tol|tolerance|dtypes?|typed|exact\w*|strict"
    r"|check|checker|compar\w*|probe|round\w*|decimals?|loops?|librar(y|ies)|imports|timeout"
)
"""A field with one of these words in its name is meant to change a reward."""


class Row(Declared):
    id: Text
    prompt: Text
    setup: Text
    reference: Text
    cases: tuple[str, ...] = Field(description=_CODES)
    alternatives: tuple[str, ...] = Field((), description=_CODES)
    mistakes: tuple[str, ...] | dict[str, str | None] = Field((), description=_CODES)
    metadata: Any = None
    """The user's own. It is never read."""


_FIELDS = f'The fields are: {", ".join(sorted(Row.model_fields))}. Put your own under "metadata".'


class RowSuite:
    bundled = False
    has_test_programs = False

    def __init__(self, name: str, origin: str, rows: Iterable[tuple[int, Any]]) -> None:
        """`origin` is the file, or what stands in its place in errors."""
        self.name = name
        self.origin = origin
        self.tasks: dict[str, Task] = {}
        unread: dict[str, int] = {}
        for line, given in rows:
            try:
                fields = _fields(given)
                for name in _unknown(fields):
                    unread.setdefault(name, line)
                task = _task(validated(Row, fields), f"{origin}:{line}")
                if (first := self.tasks.setdefault(task.id, task)) is not task:
                    raise InputError(f'the id "{task.id}" is also at {first.program.place}')
            except InputError as error:
                raise InputError(f"{origin}:{line}: {error}") from None
        for name, line in unread.items():
            logger.warning('%s:%d: the field "%s" is not read. %s', origin, line, name, _FIELDS)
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


def _fields(given: Any) -> dict[str, Any]:
    """A null, or pandas' NaN, is a field left out."""
    if not isinstance(given, Mapping):
        raise InputError(f"a task is an object with fields, not a {type(given).__name__}")
    return {str(name): v for name, v in given.items() if v is not None and v == v}


def _unknown(fields: Mapping[str, Any]) -> list[str]:
    """Those that seem to be the user's own notes. Raises `InputError` for any other."""
    unknown = [name for name in fields if name not in Row.model_fields]
    for name in unknown:
        hint = did_you_mean(name.lower(), Row.model_fields.keys() - fields.keys(), cutoff=0.8)
        words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+", name)
        if hint or any(_OF_GRADING.fullmatch(word.lower()) for word in words):
            raise InputError(f'unknown field "{name}".{hint} {_FIELDS}')
    if fields.keys() >= {"id", "prompt", "setup", "reference"} and not fields.get("cases"):
        raise InputError(
            'the task has no hidden case, so its example could be copied. Add "cases".'
        )
    return unknown


def _checked_id(given: str) -> str:
    task_id = given.strip()
    prefix, slash, _ = task_id.partition("/")
    if slash and prefix in TITLES:
        raise InputError(f'ids that start with "{prefix}/" are reserved. Use a prefix of your own.')
    if bad := [c for c in task_id if c.isspace() or not c.isprintable() or c in "@#,;[]\"'"]:
        raise InputError(f"the id {task_id!r} holds {bad[0]!r}, which is reserved")
    return task_id


def _task(row: Row, place: str) -> Task:
    setup = row.setup.strip("\r\n").replace("\r\n", "\n")
    if isinstance(row.mistakes, dict):
        mistakes = {name: code for name, code in row.mistakes.items() if code is not None}
    else:
        mistakes = {f"mistake {number}": code for number, code in enumerate(row.mistakes, 1)}
    for name, code in [
        ("setup", setup),
        ("reference", row.reference),
        *((f"alternative {number}", code) for number, code in enumerate(row.alternatives, 1)),
        *mistakes.items(),
    ]:
        parsed(code, name)
    given = [s for s in statements(setup) if not isinstance(s.node, IMPORTS)]
    inputs = sorted({name for s in given for name in s.binds})
    for number, case in enumerate(row.cases, 1):
        # Any other statement may write a file.
        only_assigns = all(isinstance(n, ast.Assign) for n in parsed(case, f"case {number}").body)
        if only_assigns and all(s.writes.isdisjoint(inputs) for s in statements(case)):
            known = ", ".join(inputs) or "it has none"
            raise InputError(f"case {number} changes no input of the set-up ({known})")
    comparison = Comparison(
        rtol=row.rtol,
        atol=row.atol,
        decimals=row.decimals,
        ignore=row.ignore,
        typed=row.typed,
        checker=row.checker,
        probe=row.probe,
    )
    check_comparison(comparison)
    tables = "pandas" in imported_by(f"{setup}\n{row.reference}")
    program = Program(
        question=replace(asking(row.prompt.strip(), setup, inputs), gives_table=tables),
        cases=Cases(written=("", *row.cases), least=2),
        solutions=Solutions(
            reference=row.reference,
            alternatives=row.alternatives,
            mistakes=tuple(mistakes.items()),
        ),
        comparison=comparison,
        rules=Rules(no_loops=row.no_loops, libraries=row.libraries),
        place=place,
    )
    task_id = _checked_id(row.id)
    return posed(Entry(task_id, task_id, row.category, row.difficulty), program)
