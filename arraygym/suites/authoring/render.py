"""Turn a method of a task family into the plain program of one task.

Knobs are replaced by their values and the branches that they decide are folded away, so the
program reads as if it had been written for that task alone.
"""

from __future__ import annotations

import ast
import math
from collections.abc import Mapping
from typing import Any

from .declare import Code


class Renderer:
    def __init__(
        self, definitions: Mapping[str, str], knobs: Mapping[str, Any], names: Mapping[str, str]
    ) -> None:
        self.definitions = definitions
        self.knobs = knobs
        self.names = names

    def script(self, source: str, *, keep_return: bool = False) -> str | None:
        """The method's body, setting `result`. None where it returns `NotImplemented`."""
        function, imports = self._specialise(source)
        last = function.body[-1]
        if not isinstance(last, ast.Return) or last.value is None:
            raise ValueError(f"{function.name} must end in `return <value>`")
        if isinstance(last.value, ast.Name) and last.value.id == "NotImplemented":
            return None
        body = function.body
        if not keep_return:
            assignment = f"result = {ast.unparse(last.value)}"
            body = body[:-1] + ([] if assignment == "result = result" else _parse(assignment))
        return self._with_needs(body, imports)

    def setup(self, source: str) -> tuple[str, tuple[str, ...]]:
        """The method's body less its `return`, and the names that it returns."""
        function, imports = self._specialise(source)
        *body, last = function.body
        returned = ast.unparse(last).removeprefix("return ").strip("()")
        return self._with_needs(body, imports), tuple(returned.split(", "))

    def function(self, source: str, name: str) -> str:
        """The method as a function called `name`, whose parameters are all but the knobs."""
        function, imports = self._specialise(source)
        function.name = name
        function.args.args = [arg for arg in function.args.args if arg.arg not in self.knobs]
        function.args.defaults = []
        return self._with_needs([function], imports)

    def _specialise(self, source: str) -> tuple[ast.FunctionDef, list[str]]:
        function = _parse(source)[0]
        assert isinstance(function, ast.FunctionDef)
        taken = [arg.arg for arg in function.args.args]
        folder = _Folder({name: self.knobs[name] for name in taken if name in self.knobs})
        body = function.body[1:] if ast.get_docstring(function) else function.body
        function.body = folder.block(body)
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
        helpers = [source for source in needs.values() if source not in imported]
        ordered = sorted(imported, key=lambda line: (line.startswith("from "), line))
        code = ast.unparse(ast.fix_missing_locations(ast.Module(body, [])))
        return "\n\n".join(part for part in ["\n".join(ordered), *helpers, code] if part)

    def _collect(self, body: list[ast.stmt], needs: dict[str, str]) -> None:
        nodes = [node for statement in body for node in ast.walk(statement)]
        names = [node for node in nodes if isinstance(node, ast.Name)]
        local = {name.id for name in names if isinstance(name.ctx, ast.Store)}
        local |= {node.arg for node in nodes if isinstance(node, ast.arg)}
        local |= {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
        for name in dict.fromkeys(name.id for name in names):
            if name in self.definitions and name not in local and name not in needs:
                self._collect(_parse(self.definitions[name]), needs)
                needs[name] = self.definitions[name]


def _parse(source: str) -> list[ast.stmt]:
    return ast.parse(source).body


class _Unknown(Exception):
    """The expression's value depends on more than the knobs."""


class _Folder(ast.NodeTransformer):
    def __init__(self, knobs: dict[str, Any]) -> None:
        self.knobs = knobs
        self.imports: list[str] = []

    def block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        folded: list[ast.stmt] = []
        for statement in statements:
            new = self.visit(statement)
            folded += new if isinstance(new, list) else [new]
            if folded and isinstance(folded[-1], ast.Return):
                break
        return folded

    def visit(self, node: ast.AST) -> Any:
        if not self.knobs:
            return node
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
                raise ValueError(f"knob {node.id!r} is assigned to, or is no literal") from None
        return self.generic_visit(node)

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
