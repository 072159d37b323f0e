"""Put the values of knobs into a method's syntax tree, and drop the branches that they rule out."""

from __future__ import annotations

import ast
import math
from typing import Any

from .declare import Code


class RenderError(ValueError):
    """A method cannot be turned into a program."""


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


class Folder(ast.NodeTransformer):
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
