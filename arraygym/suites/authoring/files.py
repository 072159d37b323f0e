"""Load a file of task definitions.

The files are ordinary Python, so that they are linted. They are not imported in the ordinary
way: their solutions only ever run as text in a sandbox, so the heavy imports are skipped.
"""

from __future__ import annotations

import ast
import functools
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import declare

SKIPPED_IMPORTS = {"sklearn", "scipy", "pandas"}


def tasks_folder() -> Path:
    """`tasks/` lies inside an installed package, and beside it in a checkout."""
    package = Path(__file__).parents[2]
    return package / "tasks" if (package / "tasks").is_dir() else package.parent / "tasks"


@dataclass(frozen=True)
class TaskFile:
    path: Path
    values: dict[str, Any]
    definitions: dict[str, str]
    """For each top-level name, the import or definition that a solution using it needs."""
    methods: dict[str, dict[str, str]]
    """The source of each method, by class."""


@functools.cache
def load_file(path: Path) -> TaskFile:
    text = path.read_text(encoding="utf-8")
    lines = text.splitlines()
    file = TaskFile(path, {"__name__": path.stem}, {}, {})
    executed: list[ast.stmt] = []
    for node in ast.parse(text, str(path)).body:
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            if _note_import(node, file):
                executed.append(node)
            continue
        executed.append(node)
        if isinstance(node, ast.FunctionDef):
            file.definitions[node.name] = _source(node, lines)
        elif isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
            file.definitions[node.targets[0].id] = _source(node, lines)
        elif isinstance(node, ast.ClassDef):
            file.methods[node.name] = {
                item.name: _source(item, lines)
                for item in node.body
                if isinstance(item, ast.FunctionDef)
            }
    exec(compile(ast.Module(executed, []), str(path), "exec"), file.values)
    return file


def _source(node: ast.stmt, lines: list[str]) -> str:
    return "\n".join(lines[node.lineno - 1 : node.end_lineno]).lstrip()


def _note_import(node: ast.Import | ast.ImportFrom, file: TaskFile) -> bool:
    """Record an import, and say whether it is also to be executed."""
    if isinstance(node, ast.Import):
        for alias in node.names:
            name = alias.asname or alias.name.partition(".")[0]
            file.definitions[name] = ast.unparse(ast.Import([alias]))
        return node.names[0].name.partition(".")[0] not in SKIPPED_IMPORTS
    library = (node.module or "").partition(".")[0]
    if node.level:
        sibling = load_file(file.path.with_name(f"{node.module}.py"))
        file.values.update({alias.name: sibling.values[alias.name] for alias in node.names})
        for name, source in sibling.definitions.items():
            file.definitions.setdefault(name, source)
        return False
    if library == "arraygym":
        file.values.update({alias.name: getattr(declare, alias.name) for alias in node.names})
        return False
    for alias in node.names:
        single = ast.ImportFrom(node.module, [alias], 0)
        file.definitions[alias.asname or alias.name] = ast.unparse(single)
    return library not in SKIPPED_IMPORTS
