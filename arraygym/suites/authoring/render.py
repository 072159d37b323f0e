"""Turn a method of a task family into the plain program of one task.

Knobs are replaced by their values and the branches that they decide are folded away, so the
program reads as if it had been written for that task alone.
"""

from __future__ import annotations

import ast
import functools
import symtable
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from .folding import Folder, RenderError
from .tidy import joined_imports, tidied

_REMEMBERED = 4096
"""Most methods take few knobs, so the variants of a family share most of their code."""
_Shape = Callable[..., list[ast.stmt] | None]


class Renderer:
    def __init__(
        self, definitions: Mapping[str, str], knobs: Mapping[str, Any], names: Mapping[str, str]
    ) -> None:
        self.definitions = definitions
        self.knobs = knobs
        self.names = names

    def script(
        self, source: str, *, keep_return: bool = False, answer: str = "result", tidy: bool = False
    ) -> str | None:
        """The method's body, setting `answer`. None where it returns `NotImplemented`."""
        return (
            self._render(source, _as_tidy_script if tidy else _as_script, keep_return, answer)
            or None
        )

    def setup(self, source: str, inputs: tuple[str, ...]) -> str:
        """The method's body, leaving what it returns under the names `inputs`."""
        return self._render(source, _as_setup, inputs)

    def function(self, source: str, name: str) -> str:
        """The method as a function called `name`, whose parameters are all but the knobs."""
        return self._render(source, _as_function, name)

    def checker(self, source: str) -> str:
        """The method as `check(result, expected)`, which finds the inputs in its scope."""
        return self._render(source, _as_checker)

    def renamed(self, code: str) -> str:
        """Code that is no method, with the inputs' new names."""
        return ast.unparse(_rename(ast.parse(code), self.names)) if self.names else code

    def _render(self, source: str, shape: _Shape, *arguments: Any) -> str:
        knobs = tuple(_Knob(n, self.knobs[n]) for n in _parameters(source) if n in self.knobs)
        names = tuple((old, new) for old, new in self.names.items() if old in source)
        code, imports = _specialised(source, knobs, names, shape, arguments)
        needs: dict[str, str] = {}
        self._collect(code, needs)
        imported = {*imports, *(s for s in needs.values() if s.startswith(("import ", "from ")))}
        helpers = [source for source in dict.fromkeys(needs.values()) if source not in imported]
        ordered = sorted(imported, key=lambda line: (line.startswith("from "), line))
        if shape is _as_tidy_script:
            ordered = joined_imports(ordered)
        return "\n\n".join(part for part in ["\n".join(ordered), *helpers, code] if part)

    def _collect(self, code: str, needs: dict[str, str]) -> None:
        for name in _free_names(code):
            if name in self.definitions and name not in needs:
                needs[name] = ""  # A helper may call itself.
                self._collect(self.definitions[name], needs)
                del needs[name]
                needs[name] = self.definitions[name]


class _Knob:
    """A key of a cache. Values count by identity, since `1 == True` and a list has no hash."""

    def __init__(self, name: str, value: Any) -> None:
        self.name = name
        self.value = value

    def __hash__(self) -> int:
        return hash((self.name, id(self.value)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Knob) and self.name == other.name and self.value is other.value


@functools.lru_cache(_REMEMBERED)
def _parameters(source: str) -> tuple[str, ...]:
    return tuple(arg.arg for arg in parse_method(source).args.args)


@functools.lru_cache(_REMEMBERED)
def _specialised(
    source: str,
    knobs: tuple[_Knob, ...],
    names: tuple[tuple[str, str], ...],
    shape: _Shape,
    arguments: tuple[Any, ...],
) -> tuple[str, tuple[str, ...]]:
    """The code, and the imports that its knobs' values need."""
    function, renamed = parse_method(source), dict(names)
    folder = Folder({knob.name: knob.value for knob in knobs})
    body = function.body[1:] if ast.get_docstring(function) else function.body
    function.body = folder.block(body) or [ast.Pass()]
    function.args.args = [arg for arg in function.args.args if arg.arg not in folder.knobs]
    function.args.defaults, function.decorator_list = [], []
    if renamed:
        _rename(function, renamed)
    if (statements := shape(function, *arguments)) is None:
        return "", ()
    return ast.unparse(ast.Module(statements, [])), tuple(folder.imports)


def _rename(tree: ast.AST, names: Mapping[str, str]) -> ast.AST:
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            node.id = names.get(node.id, node.id)
        elif isinstance(node, ast.arg):
            node.arg = names.get(node.arg, node.arg)
    return tree


def _as_script(function: ast.FunctionDef, keep_return: bool, answer: str) -> list[ast.stmt] | None:
    body, last = function.body, function.body[-1]
    if not any(node.value for node in _returns(function)):
        raise RenderError("it must return its answer")
    if isinstance(last, ast.Return) and getattr(last.value, "id", "") == "NotImplemented":
        return None
    if keep_return:
        return body
    if returns_early(function):
        function.name = "solve"
        call = f"{answer} = solve({', '.join(arg.arg for arg in function.args.args)})"
        return [function, *_parse(call)]
    return body[:-1] + _assignment(answer, last) or [ast.Pass()]


def _as_tidy_script(
    function: ast.FunctionDef, keep_return: bool, answer: str
) -> list[ast.stmt] | None:
    body = _as_script(function, keep_return, answer)
    return body and tidied(body, answer)


def _as_setup(function: ast.FunctionDef, inputs: tuple[str, ...]) -> list[ast.stmt]:
    *body, last = function.body
    return body + _assignment(", ".join(inputs), last)


def _as_function(function: ast.FunctionDef, name: str) -> list[ast.stmt]:
    function.name = name
    return [function]


def _as_checker(function: ast.FunctionDef) -> list[ast.stmt]:
    function.name, inputs = "check", function.args.args[2:]
    # As defaults, so that the body may also assign to these names.
    function.args.defaults = [ast.Name(arg.arg, ast.Load()) for arg in inputs]
    return [function]


@functools.lru_cache(_REMEMBERED)
def _free_names(code: str) -> tuple[str, ...]:
    """The names that one scope reads and does not bind, in the order of a walk over it."""
    table = symtable.symtable(code, "", "exec")
    bound = {symbol.get_name() for symbol in table.get_symbols() if symbol.is_assigned()}
    tables, free = [table], set()
    for scope in tables:
        free |= {s.get_name() for s in scope.get_symbols() if s.is_global() and s.is_referenced()}
        tables += scope.get_children()
    free -= bound
    walked = (p.id for node in _parse(code) for p in ast.walk(node) if isinstance(p, ast.Name))
    return tuple(name for name in dict.fromkeys(walked) if name in free)


def parse_method(source: str) -> ast.FunctionDef:
    return next(n for n in ast.walk(ast.parse(source)) if isinstance(n, ast.FunctionDef))


def _returns(node: ast.AST) -> Iterator[ast.Return]:
    """The function's own, and not those of the functions inside it."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Return):
            yield child
        elif not isinstance(child, ast.FunctionDef | ast.expr):
            yield from _returns(child)


def returns_early(function: ast.FunctionDef) -> bool:
    """False where its last statement is its only `return`."""
    return list(_returns(function)) != function.body[-1:]


def returned_names(source: str) -> list[str]:
    """For each value that a function's last statement returns, its name, or "" for none."""
    value = getattr(parse_method(source).body[-1], "value", None)
    return [getattr(v, "id", "") for v in (value.elts if isinstance(value, ast.Tuple) else [value])]


def _assignment(names: str, last: ast.stmt) -> list[ast.stmt]:
    assert isinstance(last, ast.Return) and last.value is not None
    value = ast.unparse(last.value)
    return [] if value in (names, f"({names})", f"({names},)") else _parse(f"{names} = {value}")


def _parse(source: str) -> list[ast.stmt]:
    return ast.parse(source).body
