"""Which names a statement reads and writes."""

from __future__ import annotations

import ast

_IN_PLACE_METHODS = frozenset(
    "append extend insert update sort reverse fill resize put partition itemset setdiag".split()
)
_IN_PLACE_FUNCTIONS = frozenset(
    "at fill_diagonal put put_along_axis putmask place copyto shuffle".split()
)
_SCOPES = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
IMPORTS = (ast.Import, ast.ImportFrom)
_DEFINITE = (ast.Assign, ast.AnnAssign, ast.ImportFrom, ast.ClassDef, *FUNCTIONS)


class Statement:
    """One top-level statement, walked once in the order in which it runs."""

    def __init__(self, node: ast.stmt) -> None:
        self.node = node
        self.reads: set[str] = set()
        """Names read before the statement itself binds them."""
        self.binds: set[str] = set()
        self.changes: set[str] = set()
        """Names whose object is surely changed in place."""
        self.touches: set[str] = set()
        """Names on which a method is called for its effect, as in `model.fit(X, y)`."""
        self.identifiers: set[str] = set()
        self.libraries: set[str] = set()
        self.loop_line = 0
        self.returns = False
        self._walk(node, self.binds, True)

    @property
    def writes(self) -> set[str]:
        return self.binds | self.changes | self.touches

    def _walk(self, node: ast.AST, bound: set[str], top: bool) -> None:
        if isinstance(node, ast.Name):
            self.identifiers.add(node.id)
            if isinstance(node.ctx, ast.Store):
                bound.add(node.id)
            elif node.id not in bound:
                self.reads.add(node.id)
            return
        if isinstance(node, ast.Constant):
            return
        children = self._children(node, bound, top)
        if isinstance(node, (*_SCOPES, *FUNCTIONS, ast.Lambda, ast.ClassDef)):
            bound, top = set(bound), False
        if isinstance(node, (*FUNCTIONS, ast.Lambda)):
            for part in ast.iter_child_nodes(node.args):  # Defaults and annotations.
                self._walk(part, bound, top)
            bound |= parameters(node)
        for child in children:
            self._walk(child, bound, top)

    def _children(self, node: ast.AST, bound: set[str], top: bool) -> list[ast.AST]:
        if isinstance(node, (ast.Attribute, ast.Subscript)):
            if isinstance(node, ast.Attribute):
                self.identifiers.add(node.attr)
            if top and not isinstance(node.ctx, ast.Load):
                self.changes |= root(node)
            return [node.value] if isinstance(node, ast.Attribute) else [node.value, node.slice]
        if isinstance(node, ast.Assign):
            return [node.value, *node.targets]
        if isinstance(node, ast.AnnAssign):
            return [node.value, node.annotation, node.target] if node.value else [node.annotation]
        if isinstance(node, ast.Call):
            self._note_keywords(node, top)
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call) and top:
            self._note_effect(node.value)
        elif isinstance(node, ast.AugAssign):
            self.reads |= root(node.target) - bound
        elif isinstance(node, (ast.For, ast.AsyncFor, ast.While, *_SCOPES)):
            self.loop_line = self.loop_line or node.lineno
            if isinstance(node, _SCOPES):
                loops = [part for g in node.generators for part in (g.iter, g.target, *g.ifs)]
                return [*loops, *ast.iter_child_nodes(node)][: -len(node.generators)]
            if not isinstance(node, ast.While):
                return [node.iter, node.target, *node.body, *node.orelse]
        elif isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            bound.add(node.name)
            self.identifiers.add(node.name)
        elif isinstance(node, IMPORTS):
            self._note_import(node, bound)
        elif isinstance(node, ast.Return) and top:
            self.returns = True
        return [child for child in ast.iter_child_nodes(node) if child._fields and not _args(child)]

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


def _args(node: ast.AST) -> bool:
    return isinstance(node, ast.arguments)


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
