"""Load a file of task definitions.

The files are ordinary Python, so that they are linted. But their solutions run as text, in the
sandbox, so each top-level name is also kept as the source that a solution using it needs.
"""

from __future__ import annotations

import ast
import functools
import importlib
import marshal
import tokenize
import traceback
from collections.abc import Iterator
from dataclasses import astuple, dataclass, field
from pathlib import Path
from types import CodeType
from typing import Any

from ...core.errors import InputError
from ...core.libraries import BY_NAME
from . import compiled
from .compiled import tasks_folder

_PACKAGE = __name__.removesuffix(".suites.authoring.files")
"""Not "arraygym" in the copy that a staged environment carries."""


@dataclass(frozen=True)
class Method:
    source: str
    line: int
    parameters: tuple[str, ...]


@dataclass(frozen=True)
class TaskFile:
    path: Path
    bundled: bool
    values: dict[str, Any]
    definitions: dict[str, str] = field(default_factory=dict)
    """For each top-level name, the import or definition that a solution using it needs."""
    classes: dict[str, tuple[int, dict[str, Method]]] = field(default_factory=dict)
    """The line and the methods of each class."""
    helpers: list[Path] = field(default_factory=list)
    """The other files that a user's file imports from, directly or not."""

    def error(self, line: int, problem: str) -> InputError:
        return InputError(f"{self.path}:{line}: {problem}")


@functools.cache
def bundled_files(folder: str) -> list[TaskFile]:
    return [_bundled(path) for path in sorted((tasks_folder() / folder).rglob("*.py"))]


def bundled_file(name: str) -> TaskFile:
    return _bundled(tasks_folder() / name)


@functools.cache
def _bundled(path: Path) -> TaskFile:
    if not (kept := compiled.read(str(path))):
        loader = _Loader(path, bundled=True)
        file = loader.load()
        classes = {
            name: (line, {key: astuple(method) for key, method in methods.items()})
            for name, (line, methods) in file.classes.items()
        }
        parts = loader.code, loader.taken, file.definitions, classes
        compiled.write(str(path), marshal.dumps(parts))
        return file
    code, taken, definitions, classes = marshal.loads(kept)
    file = TaskFile(path, True, _namespace(path), definitions)
    for name, (line, methods) in classes.items():
        file.classes[name] = line, {key: Method(*fields) for key, fields in methods.items()}
    for origin, name, alias in taken:
        sibling = origin.endswith(".py")
        values = _bundled(Path(origin)).values if sibling else _ours(origin)
        file.values[alias] = values[name]
    exec(code, file.values)
    return file


def _namespace(path: Path) -> dict[str, Any]:
    return {"__name__": "builtins", "__file__": str(path)}


def _ours(module: str) -> dict[str, Any]:
    return vars(importlib.import_module(_PACKAGE + module.removeprefix("arraygym")))


def load_file(path: Path) -> TaskFile:
    """Run a user's file. Raises `InputError`, with the line, for whatever is wrong with it."""
    return _Loader(path, bundled=False).load()


class _Loader:
    def __init__(self, path: Path, *, bundled: bool, importers: tuple[Path, ...] = ()) -> None:
        self.file = TaskFile(path, bundled, _namespace(path))
        self.importers = (*importers, path)
        self.lines: list[str] = []
        self.code: CodeType | None = None
        self.taken: list[tuple[str, str, str]] = []
        """The file or module, the name and the alias of each value that `code` does not import."""

    def load(self) -> TaskFile:
        file, path = self.file, str(self.file.path)
        try:
            with tokenize.open(path) as source:
                text = source.read()
            self.lines = text.split("\n")
            executed = [part for node in ast.parse(text, path).body for part in self._note(node)]
            self.code = compile(ast.Module(executed, []), path, "exec", dont_inherit=True)
            exec(self.code, file.values)
        except Exception as error:
            frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == path]
            if frames:
                raise file.error(
                    frames[-1].lineno or 1, f"{type(error).__name__}: {error}"
                ) from None
            if isinstance(error, SyntaxError):
                raise file.error(error.lineno or 1, f"SyntaxError: {error.msg}") from None
            if isinstance(error, OSError | UnicodeError):
                raise InputError(f"{path}: {getattr(error, 'strerror', None) or error}") from None
            raise
        return file

    def _note(self, node: ast.stmt) -> Iterator[ast.stmt]:
        """Record what a statement defines, and yield what is to be run of it."""
        match node:
            case ast.Import() | ast.ImportFrom():
                yield from self._note_import(node)
                return
            case ast.FunctionDef(name):
                self._define(name, self._source(node), node)
            case ast.ClassDef(name):
                self._define(name, self._source(node), node)
                self.file.classes[name] = node.lineno, self._methods(node)
            case ast.Assign() | ast.AnnAssign() if names := _assigned(node):
                for name in names:
                    self._define(name, self._source(node), node)
            case ast.Expr(ast.Constant()) | ast.If(ast.Compare(ast.Name("__name__"))):
                return
            case _:
                raise self.file.error(
                    node.lineno,
                    "a solution would run without this statement. Keep to imports, functions, "
                    "classes and assignments to names at the top of a task file.",
                )
        yield node

    def _methods(self, node: ast.ClassDef) -> dict[str, Method]:
        return {
            item.name: Method(
                # The line before it keeps the method's own indentation valid.
                "if True:\n" + self._source(item),
                item.lineno,
                tuple(arg.arg for arg in ast.walk(item.args) if isinstance(arg, ast.arg)),
            )
            for item in node.body
            if isinstance(item, ast.FunctionDef)
        }

    def _source(self, node: ast.stmt) -> str:
        first = min(part.lineno for part in [node, *getattr(node, "decorator_list", ())])
        return "\n".join(self.lines[first - 1 : node.end_lineno])

    def _define(self, name: str, source: str, node: ast.stmt) -> None:
        earlier = self.file.definitions.setdefault(name, source)
        if source.startswith("import ") and earlier.startswith("import ") and " as " not in source:
            # `import scipy.stats` and `import scipy.sparse` both bind `scipy`.
            self.file.definitions[name] = "\n".join(dict.fromkeys([*earlier.split("\n"), source]))
        elif earlier != source:
            raise self.file.error(node.lineno, f"`{name}` is defined twice. Rename one of them.")

    def _note_import(self, node: ast.Import | ast.ImportFrom) -> Iterator[ast.stmt]:
        module = getattr(node, "module", None) or ""
        folder = self.file.path.parents[1 if getattr(node, "level", 0) > 1 else 0]
        sibling = folder.joinpath(*module.split(".")).with_suffix(".py")
        relative = isinstance(node, ast.ImportFrom) and node.level > 0
        if any(alias.name == "*" for alias in node.names):
            raise self.file.error(node.lineno, "import each name by itself, and not with *")
        if relative or (module and sibling.is_file() and module not in BY_NAME):
            self._from_sibling(node, sibling)
        elif module.partition(".")[0] == "arraygym":
            self._take(node, module, _ours(module))
        else:
            for alias in node.names:
                single = ast.copy_location(type(node)(**{**vars(node), "names": [alias]}), node)
                library = (module or alias.name).partition(".")[0]
                self._define(
                    alias.asname or alias.name.partition(".")[0], ast.unparse(single), node
                )
                # Our files need the heavy libraries only inside solutions.
                if not (self.file.bundled and library in BY_NAME and library != "numpy"):
                    yield single

    def _from_sibling(self, node: ast.Import | ast.ImportFrom, path: Path) -> None:
        if getattr(node, "level", 0) > 2 or not path.is_file() or path in self.importers:
            problem = "import helpers from another file of this folder, or of the one above"
            raise self.file.error(node.lineno, problem)
        if self.file.bundled:
            sibling = _bundled(path)
        else:
            sibling = _Loader(path, bundled=False, importers=self.importers).load()
            self.file.helpers.extend([path, *sibling.helpers])
        self._take(node, str(path), sibling.values)
        pending = [alias.name for alias in node.names]
        for name in pending:  # It grows by what each definition mentions.
            if name in sibling.definitions:
                self._define(name, sibling.definitions[name], node)
                tree = ast.parse(sibling.definitions[name])
                used = {part.id for part in ast.walk(tree) if isinstance(part, ast.Name)}
                local = {part.arg for part in ast.walk(tree) if isinstance(part, ast.arg)}
                pending += sorted(used - local - set(pending))
        for alias in node.names:
            if alias.asname:
                self._define(alias.asname, f"{alias.asname} = {alias.name}", node)

    def _take(self, node: ast.Import | ast.ImportFrom, origin: str, values: dict[str, Any]) -> None:
        for alias in node.names:
            if alias.name not in values:
                raise self.file.error(node.lineno, f"cannot import `{alias.name}`")
            self.file.values[alias.asname or alias.name] = values[alias.name]
            self.taken.append((origin, alias.name, alias.asname or alias.name))


def _assigned(node: ast.Assign | ast.AnnAssign) -> list[str]:
    """The names that it binds, or none if it also writes into an object."""
    targets = node.targets if isinstance(node, ast.Assign) else [node.target]
    parts = [part for target in targets for part in ast.walk(target)]
    if any(isinstance(part, ast.Attribute | ast.Subscript) for part in parts):
        return []
    return [part.id for part in parts if isinstance(part, ast.Name)]
