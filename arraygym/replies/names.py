"""Which names a statement reads and writes."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable
from typing import Any


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_IN_PLACE_METHODS = words(
    """append extend insert update sort reverse fill resize put partition itemset setdiag clear pop
    remove setdefault eliminate_zeros sum_duplicates fit partial_fit fit_transform fit_predict
    set_params __setitem__"""
)
_CHANGED_ARGUMENT = {
    **dict.fromkeys(words("at fill_diagonal put put_along_axis putmask place copyto shuffle"), 0),
    **dict.fromkeys(words("setattr setitem next heappush heappop heapify insort"), 0),
    # The `out` of NumPy's functions, where it is given by its position.
    **dict.fromkeys(words("negative abs absolute sqrt square exp log floor ceil rint"), 1),
    **dict.fromkeys(words("add subtract multiply divide power mod minimum maximum matmul dot"), 2),
    "clip": 3,
}
VIEWS = words(
    """asarray asanyarray ascontiguousarray atleast_1d atleast_2d ravel reshape view transpose flip
    fliplr flipud rot90 squeeze expand_dims swapaxes moveaxis diagonal einsum split array_split
    as_strided nditer to_numpy numpy zip enumerate reversed items values get setdefault"""
)
"""What these calls give may share memory with what they are given."""
_SCOPES = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
IMPORTS = (ast.Import, ast.ImportFrom)
_OWN_SCOPE = frozenset({*_SCOPES, *FUNCTIONS, ast.Lambda, ast.ClassDef})
_DEFINITE = (ast.Assign, ast.AnnAssign, ast.ImportFrom, ast.ClassDef, *FUNCTIONS)


class Statement:
    """One top-level statement, walked once in the order in which it runs."""

    def __init__(self, node: Any) -> None:
        self.node: ast.stmt = node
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
                self.identifiers.update(keyword.arg or "" for keyword in node.keywords)
                self.changes.update(*map(root, _changed_by(node) if top else ()))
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
                self._walk_scope(node, bound, top)
            else:
                self._walk(self._children(node, bound, top), bound, top)

    def _walk_scope(self, node: Any, bound: set[str], top: bool) -> None:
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
        self._walk(children, inside, top and isinstance(node, (*_SCOPES, ast.Lambda)))

    def _children(self, node: ast.AST, bound: set[str], top: bool) -> list[ast.AST]:
        if isinstance(node, ast.AnnAssign):
            return [node.value, node.annotation, node.target] if node.value else [node.annotation]
        if isinstance(node, ast.Expr):
            self.may_show = True
            if top and isinstance(node.value, ast.Call):
                self.touches |= root(getattr(node.value.func, "value", node))
        elif isinstance(node, (ast.Assert, ast.Raise)):
            self.may_show = True
        elif isinstance(node, ast.AugAssign):
            self.reads |= root(node.target) - bound
            self.changes |= root(node.target) if top else set()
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

    def _note_import(self, node: ast.Import | ast.ImportFrom, bound: set[str]) -> None:
        module = getattr(node, "module", None)
        for alias in node.names:
            bound.add(alias.asname or alias.name.partition(".")[0])
            self.libraries.add((module or alias.name).partition(".")[0])
            self.identifiers.update(f"{module or ''}.{alias.name}.{alias.asname or ''}".split("."))


def _changed_by(call: ast.Call) -> list[ast.expr]:
    name, owner = called(call), getattr(call.func, "value", None)
    # PyTorch ends the names of its in-place methods with an underscore.
    changed = [owner] if owner and (name in _IN_PLACE_METHODS or name.endswith("_")) else []
    if name in _CHANGED_ARGUMENT:
        changed += call.args[_CHANGED_ARGUMENT[name] :][:1]
    for keyword in call.keywords:
        given = getattr(keyword.value, "value", None)
        if keyword.arg in ("out", "output"):
            changed.append(keyword.value)
        elif keyword.arg == "inplace" and given is not False:
            changed.append(call.func)
        elif keyword.arg == "copy" and name == "nan_to_num":
            changed += call.args[:1]
    return changed


def called(call: ast.Call) -> str:
    return getattr(call.func, "attr", None) or getattr(call.func, "id", "")


def is_function(node: ast.stmt) -> bool:
    match node:
        case ast.Assign([ast.Name()], ast.Lambda()):
            return True
    return isinstance(node, FUNCTIONS)


def same_tree(a: Any, b: Any, stands_for: Callable[[str, Any], bool] | None = None) -> bool:
    """`stands_for` says whether a node of `b` may take the place of a name in `a`."""
    if stands_for and type(a) is ast.Name and stands_for(a.id, b):
        return True
    if type(a) is not type(b):
        return False
    if type(a) is list:
        return len(a) == len(b) and all(map(same_tree, a, b, [stands_for] * len(a)))
    if isinstance(a, ast.AST):
        return all(same_tree(getattr(a, f), getattr(b, f), stands_for) for f in a._fields)
    return bool(a == b)


def _is_header(node: ast.AST) -> bool:
    return isinstance(node, (ast.arguments, ast.comprehension))


def parameters(function: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda) -> set[str]:
    return {arg.arg for arg in ast.iter_child_nodes(function.args) if isinstance(arg, ast.arg)}


def root(node: ast.AST) -> set[str]:
    """The name that `a.b[c].ravel()` starts from, if there is one."""
    while isinstance(node, (ast.Attribute, ast.Subscript)) or _is_view(node):
        node = node.func if isinstance(node, ast.Call) else node.value  # type: ignore[attr-defined]
    return {node.id} if isinstance(node, ast.Name) else set()


def _is_view(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "attr", "") in VIEWS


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
