"""Turn a method of a task family into the plain program of one task.

Knobs are replaced by their values and the branches that they decide are folded away, so the
program reads as if it had been written for that task alone.
"""

from __future__ import annotations

import ast
import math
import symtable
from collections.abc import Iterator, Mapping
from typing import Any

from .declare import Code


class RenderError(ValueError):
    """A method cannot be turned into a program."""


class Renderer:
    def __init__(
        self, definitions: Mapping[str, str], knobs: Mapping[str, Any], names: Mapping[str, str]
    ) -> None:
        self.definitions = definitions
        self.knobs = knobs
        self.names = names

    def script(
        self, source: str, *, keep_return: bool = False, answer: str = "result"
    ) -> str | None:
        """The method's body, setting `answer`. None where it returns `NotImplemented`."""
        function, imports = self._specialise(source)
        body, last = function.body, function.body[-1]
        if not any(node.value for node in _returns(function)):
            raise RenderError("it must return its answer")
        if ast.unparse(last) == "return NotImplemented":
            return None
        if keep_return:
            return self._with_needs(body, imports)
        if returns_early(function):
            function.name = "solve"
            call = f"{answer} = solve({', '.join(arg.arg for arg in function.args.args)})"
            return self._with_needs([function, *_parse(call)], imports)
        return self._with_needs(body[:-1] + _assignment(answer, last), imports)

    def setup(self, source: str, inputs: tuple[str, ...]) -> str:
        """The method's body, leaving what it returns under the names `inputs`."""
        function, imports = self._specialise(source)
        *body, last = function.body
        return self._with_needs(body + _assignment(", ".join(inputs), last), imports)

    def function(self, source: str, name: str) -> str:
        """The method as a function called `name`, whose parameters are all but the knobs."""
        function, imports = self._specialise(source)
        function.name = name
        return self._with_needs([function], imports)

    def _specialise(self, source: str) -> tuple[ast.FunctionDef, list[str]]:
        function = parse_method(source)
        taken = [arg.arg for arg in function.args.args]
        folder = _Folder({name: self.knobs[name] for name in taken if name in self.knobs})
        body = function.body[1:] if ast.get_docstring(function) else function.body
        function.body = folder.block(body) or [ast.Pass()]
        function.args.args = [arg for arg in function.args.args if arg.arg not in self.knobs]
        function.args.defaults, function.decorator_list = [], []
        for node in ast.walk(function) if self.names else ():
            if isinstance(node, ast.Name):
                node.id = self.names.get(node.id, node.id)
            elif isinstance(node, ast.arg):
                node.arg = self.names.get(node.arg, node.arg)
        return function, folder.imports

    def _with_needs(self, body: list[ast.stmt], imports: list[str]) -> str:
        needs: dict[str, str] = {}
        self._collect(body, needs)
        imported = {*imports, *(s for s in needs.values() if s.startswith(("import ", "from ")))}
        helpers = [source for source in dict.fromkeys(needs.values()) if source not in imported]
        ordered = sorted(imported, key=lambda line: (line.startswith("from "), line))
        code = ast.unparse(ast.fix_missing_locations(ast.Module(body, [])))
        return "\n\n".join(part for part in ["\n".join(ordered), *helpers, code] if part)

    def _collect(self, body: list[ast.stmt], needs: dict[str, str]) -> None:
        for name in _free_names(body):
            if name in self.definitions and name not in needs:
                needs[name] = ""  # A helper may call itself.
                self._collect(_parse(self.definitions[name]), needs)
                del needs[name]
                needs[name] = self.definitions[name]


def _free_names(nodes: list[ast.stmt]) -> list[str]:
    """The names that one scope reads and does not bind, in the order of a walk over it."""
    table = symtable.symtable(
        ast.unparse(ast.fix_missing_locations(ast.Module(nodes, []))), "", "exec"
    )
    bound = {symbol.get_name() for symbol in table.get_symbols() if symbol.is_assigned()}
    tables, free = [table], set()
    for scope in tables:
        free |= {s.get_name() for s in scope.get_symbols() if s.is_global() and s.is_referenced()}
        tables += scope.get_children()
    walked = (part.id for node in nodes for part in ast.walk(node) if isinstance(part, ast.Name))
    return [name for name in dict.fromkeys(walked) if name in free - bound]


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


def _binds_within(node: ast.AST) -> set[str]:
    """The names that a function or a comprehension has for itself."""
    if isinstance(node, ast.Lambda | ast.FunctionDef):
        return {part.arg for part in ast.walk(node.args) if isinstance(part, ast.arg)}
    targets = [loop.target for loop in getattr(node, "generators", ())]
    return {
        part.id for target in targets for part in ast.walk(target) if isinstance(part, ast.Name)
    }


class _Unknown(Exception):
    """The expression's value depends on more than the knobs."""


class _Folder(ast.NodeTransformer):
    def __init__(self, knobs: dict[str, Any]) -> None:
        self.knobs = knobs
        self.imports: list[str] = []

    def block(self, statements: list[Any]) -> list[Any]:
        folded: list[Any] = []
        for statement in statements:
            new = self.visit(statement)
            folded += new if isinstance(new, list) else [new]
            if folded and isinstance(folded[-1], ast.Return):
                break
        return folded

    def visit(self, node: ast.AST) -> Any:
        if not self.knobs:
            return node
        if shadowed := _binds_within(node) & self.knobs.keys():
            return self._visit_scope(node, shadowed)
        try:
            if isinstance(node, ast.If):
                return self.block(node.body if self._value(node.test) else node.orelse)
            if isinstance(node, ast.IfExp):
                return self.visit(node.body if self._value(node.test) else node.orelse)
            if isinstance(node, ast.Subscript) and isinstance(node.value, ast.Dict):
                keys = [ast.literal_eval(key) for key in node.value.keys if key is not None]
                return self.visit(node.value.values[keys.index(self._value(node.slice))])
            if isinstance(node, ast.expr):
                return ast.parse(self._literal(self._value(node)), mode="eval").body
        except _Unknown:
            if isinstance(node, ast.Name) and node.id in self.knobs:
                problem = f"the knob `{node.id}` is assigned to, or is no literal or `Code`"
                raise RenderError(problem) from None
        self.generic_visit(node)
        if getattr(node, "body", None) == []:  # All of it was in a branch that is not taken.
            vars(node)["body"] = [ast.Pass()]
        return node

    def _visit_scope(self, node: ast.AST, shadowed: set[str]) -> ast.AST:
        """A function or comprehension in which these knobs' names mean variables of its own."""
        # Defaults and the first iterable are evaluated outside it.
        if isinstance(node, ast.Lambda | ast.FunctionDef):
            node.args.defaults = self.block(node.args.defaults)
        else:
            first = vars(node)["generators"][0]
            first.iter = self.visit(first.iter)
        outer = self.knobs
        self.knobs = {name: value for name, value in outer.items() if name not in shadowed}
        self.generic_visit(node)
        self.knobs = outer
        return node

    def _value(self, node: ast.expr) -> Any:
        found = False
        for part in ast.walk(node):
            if isinstance(part, ast.Name):
                if part.id not in self.knobs or not isinstance(part.ctx, ast.Load):
                    raise _Unknown
                found = True
        if not found:
            raise _Unknown
        try:
            return eval(compile(ast.Expression(node), "<knobs>", "eval"), dict(self.knobs))
        except (AttributeError, TypeError, ValueError, SyntaxError):
            # Such as a call of a `Code`, or a slice: its parts may still fold.
            raise _Unknown from None

    def _literal(self, value: Any) -> str:
        if isinstance(value, Code):
            self.imports += value.imports.splitlines()
            return f"({value.source})"
        if isinstance(value, float) and not math.isfinite(value):
            return repr(value).replace("nan", "np.nan").replace("inf", "np.inf")
        if value is None or type(value) in (bool, int, float, complex, str):
            return repr(value)
        if isinstance(value, (list, tuple)):
            items = "".join(f"{self._literal(item)}," for item in value)
            return f"[{items}]" if isinstance(value, list) else f"({items})"
        if isinstance(value, dict):
            pairs = (f"{self._literal(key)}: {self._literal(item)}" for key, item in value.items())
            return "{" + ", ".join(pairs) + "}"
        raise _Unknown
