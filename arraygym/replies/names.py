"""Which names a statement reads and writes."""

from __future__ import annotations

import ast
from collections.abc import Iterable
from typing import Any

_IN_PLACE_METHODS = frozenset(
    "append extend insert update sort reverse fill resize put partition itemset setdiag".split()
)
_IN_PLACE_FUNCTIONS = frozenset(
    "at fill_diagonal put put_along_axis putmask place copyto shuffle".split()
)
_SCOPES = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
IMPORTS = (ast.Import, ast.ImportFrom)
_OWN_SCOPE = frozenset({*_SCOPES, *FUNCTIONS, ast.Lambda, ast.ClassDef})
_DEFINITE = (ast.Assign, ast.AnnAssign, ast.ImportFrom, ast.ClassDef, *FUNCTIONS)


class Statement:
    """One top-level statement, walked once in the order in which it runs."""

    def __init__(self, node: ast.stmt) -> None:
        self.node = node
        self.reads: set[str] = set()
        """Names read before the statement itself binds them."""
        self.binds: set[str] = set()
        self.stores: set[str] = set()
        """Names that are assigned at any depth, inside functions too."""
        self.changes: set[str] = set()
        """Names whose object is surely changed in place."""
        self.touches: set[str] = set()
        """Names on which a method is called for its effect, as in `model.fit(X, y)`."""
        self.identifiers: set[str] = set()
        self.libraries: set[str] = set()
        self.loop_line = 0
        self.returns = False
        self.may_show = False
        """Somewhere it checks, or has an expression whose value it does not use."""
        self._walk((node,), self.binds, True)

    @property
    def writes(self) -> set[str]:
        return self.binds | self.changes | self.touches

    def _walk(self, nodes: Iterable[Any], bound: set[str], top: bool) -> None:
        # Every reply passes through here, so the commonest kinds of node are tested first.
        for node in nodes:
            kind = type(node)
            if kind is ast.Name:
                self.identifiers.add(node.id)
                if type(node.ctx) is ast.Store:
                    bound.add(node.id)
                    self.stores.add(node.id)
                elif node.id not in bound:
                    self.reads.add(node.id)
            elif kind is ast.Constant:
                continue
            elif kind is ast.Call:
                self._note_keywords(node, top)
                self._walk((node.func, *node.args, *(k.value for k in node.keywords)), bound, top)
            elif kind is ast.Attribute or kind is ast.Subscript:
                if top and type(node.ctx) is not ast.Load:
                    self.changes |= root(node)
                if kind is ast.Attribute:
                    self.identifiers.add(node.attr)
                parts = (node.value,) if kind is ast.Attribute else (node.value, node.slice)
                self._walk(parts, bound, top)
            elif kind is ast.List or kind is ast.Tuple:
                self._walk(node.elts, bound, top)
            elif kind is ast.BinOp:
                self._walk((node.left, node.right), bound, top)
            elif kind is ast.UnaryOp:
                self._walk((node.operand,), bound, top)
            elif kind is ast.Assign:
                self._walk((node.value, *node.targets), bound, top)
            elif kind in _OWN_SCOPE:
                self._walk_scope(node, bound)
            else:
                self._walk(self._children(node, bound, top), bound, top)

    def _walk_scope(self, node: Any, bound: set[str]) -> None:
        if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            bound.add(node.name)
            self.identifiers.add(node.name)
        inside = set(bound)
        children = [child for child in ast.iter_child_nodes(node) if not _is_header(child)]
        if isinstance(node, _SCOPES):
            self.loop_line = self.loop_line or node.lineno
            loops = [part for g in node.generators for part in (g.iter, g.target, *g.ifs)]
            children = loops + children
        elif not isinstance(node, ast.ClassDef):
            self._walk(ast.iter_child_nodes(node.args), inside, False)  # Defaults and annotations.
            inside |= parameters(node)
        self._walk(children, inside, False)

    def _children(self, node: ast.AST, bound: set[str], top: bool) -> list[ast.AST]:
        if isinstance(node, ast.AnnAssign):
            return [node.value, node.annotation, node.target] if node.value else [node.annotation]
        if isinstance(node, ast.Expr):
            self.may_show = True
            if top and isinstance(node.value, ast.Call):
                self._note_effect(node.value)
        elif isinstance(node, (ast.Assert, ast.Raise)):
            self.may_show = True
        elif isinstance(node, ast.AugAssign):
            self.reads |= root(node.target) - bound
        elif isinstance(node, (ast.For, ast.AsyncFor, ast.While)):
            self.loop_line = self.loop_line or node.lineno
            if not isinstance(node, ast.While):
                return [node.iter, node.target, *node.body, *node.orelse]
        elif isinstance(node, IMPORTS):
            self._note_import(node, bound)
            return []
        elif isinstance(node, ast.Return) and top:
            self.returns = True
        return [child for child in ast.iter_child_nodes(node) if child._fields]

    def _note_keywords(self, call: ast.Call, top: bool) -> None:
        for keyword in call.keywords:
            self.identifiers.add(keyword.arg or "")
            if top and keyword.arg == "out":
                self.changes |= root(keyword.value)
            elif top and keyword.arg == "inplace":
                self.changes |= root(call.func)

    def _note_effect(self, call: ast.Call) -> None:
        if isinstance(call.func, ast.Attribute):
            if call.func.attr in _IN_PLACE_FUNCTIONS and call.args:
                self.changes |= root(call.args[0])
            sure = call.func.attr in _IN_PLACE_METHODS
            (self.changes if sure else self.touches).update(root(call.func))

    def _note_import(self, node: ast.Import | ast.ImportFrom, bound: set[str]) -> None:
        module = getattr(node, "module", None)
        for alias in node.names:
            bound.add(alias.asname or alias.name.partition(".")[0])
            self.libraries.add((module or alias.name).partition(".")[0])
            self.identifiers.update(f"{module or ''}.{alias.name}.{alias.asname or ''}".split("."))


def _is_header(node: ast.AST) -> bool:
    return isinstance(node, (ast.arguments, ast.comprehension))


def parameters(function: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda) -> set[str]:
    return {arg.arg for arg in ast.iter_child_nodes(function.args) if isinstance(arg, ast.arg)}


def root(node: ast.AST) -> set[str]:
    """The name that `a.b[c].d` starts from, if there is one."""
    while isinstance(node, (ast.Attribute, ast.Subscript)):
        node = node.value
    return {node.id} if isinstance(node, ast.Name) else set()


def statements(source: str) -> list[Statement]:
    return [Statement(node) for node in ast.parse(source).body]


def free_names(block: list[Statement]) -> set[str]:
    """The names that `block` needs from the code before it."""
    needed: set[str] = set()
    for statement in reversed(block):
        if is_definite(statement):
            needed -= statement.binds
        needed |= statement.reads
    return needed


def is_definite(statement: Statement) -> bool:
    """Whether the statement's names are bound however it runs."""
    return isinstance(statement.node, _DEFINITE)
