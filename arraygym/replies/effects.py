"""What running a statement may do, through aliases, views and the reply's own functions too.

Where the source leaves a doubt, a statement is taken to have the effect.
"""

from __future__ import annotations

import ast
import copy
import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from . import calls
from .names import FUNCTIONS, IMPORTS, Statement, parameters, root

STATE = "<state>"
"""Stands for the libraries' own state: their random generators and their options."""
_MAX_WORK = 1_000_000
_DEFINITIONS = (*FUNCTIONS, ast.ClassDef)
_Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda


@dataclass
class Effect:
    reads: set[str] = field(default_factory=set)
    changes: set[str] = field(default_factory=set)
    """Names that are bound from afar, or whose object is changed by a call that is known to."""
    touches: set[str] = field(default_factory=set)
    """Names handed to a call whose value is thrown away, so that it may well change them."""
    shows: bool = False
    """Somewhere it prints, plots or checks."""
    acts: bool = False
    """It reaches outside the computation, or may never end."""
    changes_arguments: bool = False
    """Of a function."""


class Effects:
    """Knows all the statements of a reply, and the imports of its task."""

    def __init__(self, statements: list[Statement]) -> None:
        self.statements = statements
        self.libraries = {"plt": "matplotlib", "sns": "seaborn"}
        """For each imported name, its library. Replies often plot without the import."""
        self.functions: dict[str, list[_Function]] = {}
        self.figures = set(self.libraries)
        """The names of showing libraries, and of what they make."""
        self._known: dict[ast.AST, Effect] = {}
        self._work = 0
        for statement in statements:
            self._note(statement.node)
        self._note_figures()

    def within(self, body: list[Statement]) -> Effects:
        """The same knowledge, for the statements of a function's body."""
        inner = copy.copy(self)
        vars(inner).pop("_aliases", None)
        inner.statements = body
        inner._note_figures()
        return inner

    def _note_figures(self) -> None:
        for statement in self.statements:
            if not self.figures.isdisjoint(statement.reads):
                for node in _running(statement.node):
                    match node:
                        case ast.Assign([target], value) if self.figures & _called_on(value):
                            self.figures |= _targets(target) & statement.binds
                        case ast.For(target, items) if self.figures & self._sources(items):
                            self.figures |= _targets(target)

    def _note(self, node: ast.stmt) -> None:
        match node:
            case ast.Import(aliases) | ast.ImportFrom(_, aliases):
                for alias in aliases:
                    library = (getattr(node, "module", None) or alias.name).partition(".")[0]
                    name = alias.asname or alias.name.partition(".")[0]
                    self.libraries[name] = library
                    if library in calls.SHOWING_LIBRARIES:
                        self.figures.add(name)
            case ast.Assign([ast.Name(name)], ast.Lambda() as function):
                self.functions.setdefault(name, []).append(function)
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name):
                self.functions.setdefault(name, []).append(node)
            case ast.ClassDef(name):
                for method in node.body:
                    if isinstance(method, FUNCTIONS):
                        self.functions.setdefault(name, []).append(method)
        for part in ("body", "orelse"):
            for inner in getattr(node, part, ()):
                self._note(inner)

    def of(self, statement: Statement) -> Effect:
        if statement.node not in self._known:
            self._known[statement.node] = self._effect(statement)
        return self._known[statement.node]

    def reaches(self, names: set[str], wanted: set[str]) -> bool:
        """Whether changing the objects of `names` may change one of `wanted`."""
        return any(not wanted.isdisjoint(self._aliases.get(name, {name})) for name in names)

    def writes(self, statement: Statement, names: set[str]) -> bool:
        """Whether a statement may bind or change one of `names`."""
        if not names.isdisjoint(statement.writes):
            return True
        effect = self.of(statement)
        return self.reaches(effect.changes | effect.touches, names)

    def _effect(self, statement: Statement) -> Effect:
        effect = Effect(set(statement.reads))
        if not calls.READ_STRINGS.isdisjoint(statement.identifiers):
            for node in ast.walk(statement.node):
                if isinstance(node, ast.Constant) and isinstance(node.value, str):
                    effect.reads.update(re.findall(r"\w+", node.value))
        if isinstance(statement.node, IMPORTS):
            return effect
        for node in _running(statement.node):
            self._add(node, effect)
        for name in sorted(effect.reads & self.functions.keys()):
            for function in self.functions[name]:
                inner = self._called(function)
                self._charge(1 + len(inner.reads) + len(inner.changes) + len(inner.touches))
                effect.reads |= inner.reads
                if not isinstance(statement.node, _DEFINITIONS):
                    effect.changes |= inner.changes
                    effect.touches |= inner.touches
                    effect.shows |= inner.shows
                    effect.acts |= inner.acts
        for names in (effect.changes, effect.touches):
            if modules := names & self.libraries.keys():
                names -= modules
                effect.touches |= {STATE} if modules - self.figures else set()
        return effect

    def _add(self, node: ast.AST, effect: Effect) -> None:
        match node:
            case ast.Name(name, ast.Load()):
                library = self.libraries.get(name)
                effect.shows |= name in self.figures or name in calls.SHOWS
                effect.acts |= name in calls.ACTING_BUILTINS or not (
                    library is None or library in calls.COMPUTING_LIBRARIES or name in self.figures
                )
            case ast.Name(name, ast.Del()) | ast.NamedExpr(ast.Name(name)):
                effect.changes.add(name)
            case ast.Attribute() | ast.Subscript() if not isinstance(node.ctx, ast.Load):
                effect.changes |= self._sources(node.value)
            case ast.Attribute(owner, name):
                effect.shows |= name in calls.SHOWS or name.startswith("assert")
                if name in calls.IN_PLACE_METHODS and root(owner).isdisjoint(self.libraries):
                    effect.changes |= self._sources(owner)
            case ast.AugAssign(target):
                effect.changes |= root(target)
            case ast.Call():
                self._add_call(node, effect)
            case ast.Expr(ast.Call() as call):
                self._add_discarded(call, effect)
            case ast.Assert():
                effect.shows = True
            case ast.If(body=branch, orelse=other):
                effect.shows |= any(isinstance(step, ast.Raise) for step in (*branch, *other))
            case ast.While(ast.Constant()):
                effect.acts = True

    def _add_call(self, call: ast.Call, effect: Effect) -> None:
        name, owner = _name(call), self._owner(call)
        changed = call.args[:1] if name in calls.IN_PLACE_FUNCTIONS else []
        if name in calls.UFUNC_INPUTS and self._library(call) == "numpy":
            changed = call.args[calls.UFUNC_INPUTS[name] :]
        for keyword in call.keywords:
            if keyword.arg in ("out", "output"):
                changed.append(keyword.value)
            elif _asks_in_place(keyword):
                # `copy=False` more often asks for a view than for a change.
                doubtful = keyword.arg == "copy" and name != "nan_to_num"
                names = owner or self._sources(*call.args[:1])
                (effect.touches if doubtful else effect.changes).update(names)
        effect.changes |= self._sources(*changed)
        if name.endswith("_"):  # As PyTorch marks its in-place methods.
            effect.changes |= owner
        if self._changes_arguments(call):
            effect.changes |= owner | self._arguments(call)
        if name in calls.DRAWS:
            effect.touches |= owner | {STATE}

    def _add_discarded(self, call: ast.Call, effect: Effect) -> None:
        name = _name(call)
        if name in calls.SHOWS or name in calls.FRESH or name.startswith("assert"):
            return
        if name in self.functions and isinstance(call.func, ast.Name):
            return
        effect.touches |= self._owner(call)
        if self.figures.isdisjoint(_called_on(call)) and name not in calls.IN_PLACE_METHODS:
            arguments = self._arguments(call)
            if self._library(call) != "numpy":
                effect.touches |= arguments
            if self._library(call) and not arguments:
                effect.touches.add(STATE)

    def _changes_arguments(self, call: ast.Call) -> bool:
        own = () if self._library(call) else self.functions.get(_name(call), ())
        self._charge(len(own))
        return any(self._called(function).changes_arguments for function in own)

    def _called(self, function: _Function) -> Effect:
        """What a call does to the names outside the function."""
        key = function.args
        if key in self._known:
            return self._known[key]
        effect = self._known[key] = Effect()
        body = function.body if isinstance(function.body, list) else [ast.Expr(function.body)]
        declared = {n for s in body if isinstance(s, (ast.Global, ast.Nonlocal)) for n in s.names}
        # For each local name, the arguments and the outside names whose memory it may share.
        shared = {name: {""} for name in parameters(function)}
        for statement in map(Statement, body):
            inner = self._effect(statement)
            effect.reads |= inner.reads - (statement.reads & shared.keys())
            effect.changes |= statement.binds & declared
            effect.shows |= inner.shows
            effect.acts |= inner.acts
            for names, sources in self.links(statement.node):
                outside = {name for source in sources for name in shared.get(source, [source])}
                self._charge(len(names) * len(outside))
                for name in names - declared:
                    fresh = isinstance(statement.node, ast.Assign) and name in statement.binds
                    before = shared.get(name, set() if name in statement.binds else {name})
                    shared[name] = outside if fresh else outside | before
            for name in statement.binds - declared:
                shared.setdefault(name, set())
            for names, found in ((inner.changes, effect.changes), (inner.touches, effect.touches)):
                found.update(outer for name in names for outer in shared.get(name, [name]))
        effect.changes_arguments = "" in effect.changes | effect.touches
        effect.changes.discard("")
        effect.touches.discard("")
        return effect

    @functools.cached_property
    def _aliases(self) -> dict[str, set[str]]:
        """For each name, all those that may share memory with it at some time."""
        groups: dict[str, set[str]] = {}
        for statement in self.statements:
            for names, sources in self.links(statement.node):
                for name in (*names, *sources) if names and sources else ():
                    pair = (groups.setdefault(n, {n}) for n in (name, next(iter(sources))))
                    small, large = sorted(pair, key=len)
                    if small is not large:
                        large |= small
                        groups.update(dict.fromkeys(small, large))
        return groups

    def links(self, statement: ast.stmt) -> Iterator[tuple[set[str], set[str]]]:
        """Pairs of the names that are given an object, and those that it may come from."""
        for node in _running(statement):
            match node:
                case ast.Assign(targets, value):
                    names = {name for target in targets for name in _targets(target)}
                    # Storing in an array copies, but a list holds the very object.
                    copies = isinstance(targets[0], ast.Subscript) and type(value) is not ast.Name
                    sources = set() if copies else self._sources(value)
                    yield names, sources | names if len(targets) > 1 else sources
                case (
                    ast.AnnAssign(target, _, ast.expr() as value)
                    | ast.NamedExpr(target, value)
                    | ast.For(target, value)
                    | ast.comprehension(target, value)
                    | ast.withitem(value, ast.expr() as target)
                ):
                    yield _targets(target), self._sources(value)
                case ast.Call(ast.Attribute(_, "append" | "extend" | "insert" | "update"), items):
                    yield self._owner(node), {x.id for x in items if isinstance(x, ast.Name)}

    def _sources(self, *nodes: ast.AST) -> set[str]:
        """The variables with which the values of these expressions may share memory."""
        found: set[str] = set()
        for node in nodes:
            match node:
                case ast.Name(name) if name not in self.libraries:
                    found.add(name)
                case ast.Attribute(value, name) if name not in calls.SIZES:
                    found |= self._sources(value)
                case ast.Subscript(value):
                    found |= self._sources(value)
                case ast.Call() if self._may_share(node):
                    found |= self._owner(node) | self._arguments(node)
                case ast.BinOp(left, _, right):
                    found |= self._sources(*(x for x in (left, right) if isinstance(x, ast.List)))
                case ast.Call() | ast.Attribute() | ast.Compare() | ast.UnaryOp() | ast.JoinedStr():
                    pass
                case _:
                    found |= self._sources(*ast.iter_child_nodes(node))
        return found

    def _may_share(self, call: ast.Call) -> bool:
        name = _name(call)
        if any(keyword.arg in ("out", "copy") for keyword in call.keywords):
            return True
        if self._library(call) == "numpy":
            return name in calls.NUMPY_VIEWS
        return name in self.functions or (
            name not in calls.FRESH and self.figures.isdisjoint(_called_on(call))
        )

    def _owner(self, call: ast.Call) -> set[str]:
        """The variables behind the object whose method is called."""
        return self._sources(call.func.value) if isinstance(call.func, ast.Attribute) else set()

    def _arguments(self, call: ast.Call) -> set[str]:
        return self._sources(*call.args, *call.keywords)

    def _library(self, call: ast.Call) -> str | None:
        return next((self.libraries.get(name) for name in root(call.func)), None)

    def _charge(self, work: int) -> None:
        self._work += work
        if self._work > _MAX_WORK:
            raise ValueError("too large")


def _running(statement: ast.stmt) -> Iterator[ast.AST]:
    """The statement's nodes, without the bodies of the functions that it only defines."""
    pending: list[ast.AST] = [statement]
    while pending:
        node = pending.pop()
        yield node
        if isinstance(node, FUNCTIONS):
            pending += [node.args, *node.decorator_list]
        elif not isinstance(node, (ast.Name, ast.Constant)):
            pending += ast.iter_child_nodes(node)


def _name(call: ast.Call) -> str:
    return getattr(call.func, "attr", None) or getattr(call.func, "id", "")


def _called_on(node: ast.AST) -> set[str]:
    """The name that `a.b().c[0].d()` starts from."""
    while isinstance(node, (ast.Call, ast.Attribute, ast.Subscript)):
        node = node.func if isinstance(node, ast.Call) else node.value
    return root(node)


def _targets(target: ast.AST) -> set[str]:
    if isinstance(target, (ast.Tuple, ast.List, ast.Starred)):
        return {name for part in ast.iter_child_nodes(target) for name in _targets(part)}
    return root(target)


def _asks_in_place(keyword: ast.keyword) -> bool:
    if keyword.arg not in calls.IN_PLACE_KEYWORDS:
        return False
    return getattr(keyword.value, "value", ...) is not (keyword.arg == "copy")
