"""What each statement may read and change, through views and the reply's own functions too."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from .names import (
    FUNCTIONS,
    IMPORTS,
    VIEWS,
    Statement,
    called,
    is_definite,
    is_function,
    parameters,
    root,
    words,
)
from .repeats import GIVEN

_READ_STRINGS = words("exec eval query evaluate globals locals vars")
_CHANGE_NOTHING = words(
    """print pprint display plot hist head tail describe info to_string tolist copy astype sum mean
    min max any all round reshape len repr type"""
)
SHOWING_LIBRARIES = words(
    """matplotlib mpl_toolkits pylab seaborn plotly IPython rich tabulate pprint logging pytest
    unittest doctest timeit"""
)
_ARGUMENT = "<argument>"


@dataclass
class Effect:
    reads: set[str] = field(default_factory=set)
    writes: set[str] = field(default_factory=set)
    """The names that it binds, and those whose object it changes."""
    touches: set[str] = field(default_factory=set)
    """Names handed to a call whose value is thrown away, so that it may well change them."""
    inputs: set[str] = field(default_factory=set)
    """The task's inputs on which it depends, through earlier statements too."""


class Effects(dict[Statement, Effect]):
    """Follows blocks in order. Each of them starts from the task's inputs afresh."""

    def __init__(self, known: Iterable[Statement], inputs: set[str]) -> None:
        """`known` has the task's imports, and all the statements of the reply."""
        self.inputs = inputs
        self.imports: list[Statement] = []
        self.modules: dict[str, set[str]] = {}
        self.figures = {"plt", "sns"}
        """The names of showing libraries, and of what they make. Replies often omit the import."""
        self.functions: dict[str, list[Statement]] = {}
        self._calls: dict[Statement, Effect] = {}
        self._origins: dict[str, set[str]] = {}
        self._views: dict[str, set[str]] = {}
        for statement in known:
            node = statement.node
            if statement.reads & self.figures or statement.libraries & SHOWING_LIBRARIES:
                self.figures |= statement.binds
            if isinstance(node, IMPORTS):
                self.imports.append(statement)
                self.modules.update(dict.fromkeys(statement.binds, statement.libraries))
            elif is_function(node) or isinstance(node, ast.ClassDef):
                self.functions.setdefault(min(statement.binds), []).append(statement)

    def follow(self, block: list[Statement]) -> None:
        for name in self.inputs:
            self._origins[name] = self._origins[GIVEN + name] = {name}
            self._views.pop(name, set()).discard(name)
        for statement in block:
            effect = self[statement] = self._effect(statement, self._views)
            effect.inputs = set().union(*(self._origins.get(name, ()) for name in effect.reads))
            for name in effect.writes | effect.touches:
                is_new = name in statement.binds and is_definite(statement)
                before = set() if is_new else self._origins.get(name, set())
                # A function looks its names up when it is called.
                self._origins[name] = set() if name in self.functions else before | effect.inputs

    def again(self, block: list[Statement]) -> Effects:
        """The effects of a block that was changed, or of a function's body."""
        inner = Effects([*self.imports, *block], self.inputs)
        inner.functions = self.functions | inner.functions
        inner.follow(block)
        return inner

    def learn(self, block: list[Statement]) -> None:
        """Add the statements that were made since the reply was followed."""
        if not all(statement in self for statement in block):
            self.update({**self.again(block), **self})

    def needed(self, block: list[Statement], names: set[str]) -> list[Statement]:
        """The statements on which `names` depend. `names` is left with what they need in turn."""
        kept = []
        for statement in reversed(block):
            effect = self[statement]
            if "*" in statement.binds or not names.isdisjoint(effect.writes | effect.touches):
                kept.append(statement)
                self.note_needs(statement, names)
        return kept[::-1]

    def note_needs(self, statement: Statement, names: set[str]) -> None:
        if is_definite(statement):
            names -= statement.binds
        names |= self[statement].reads

    def _effect(self, statement: Statement, views: dict[str, set[str]]) -> Effect:
        node, effect = statement.node, Effect(set(statement.reads))
        if isinstance(node, (*IMPORTS, *FUNCTIONS, ast.ClassDef)):
            return Effect(effect.reads, set(statement.binds))
        changed = set(statement.changes) - self.modules.keys()
        links: list[tuple[set[str], set[str]]] = []
        for part in _running(node):
            links += self._links(part)
            match part:
                case ast.Constant(str(text)) if statement.identifiers & _READ_STRINGS:
                    effect.reads.update(re.findall(r"\w+", text))
                case ast.Call() if self._changes_arguments(part):
                    changed |= self._shared(*part.args, *part.keywords)
                case ast.Expr(ast.Call() as call):
                    effect.touches |= self._touched(call)
        for name in effect.reads & self.functions.keys():
            effect.reads |= self._call(name).reads
            changed |= self._call(name).writes - {_ARGUMENT}
        is_new = isinstance(node, (ast.Assign, ast.AnnAssign))
        for names, sources in links:
            for name in (names & statement.binds) - sources if is_new else ():
                views.pop(name, set()).discard(name)
            if sources:
                group = set().union(*(views.get(name, {name}) for name in names | sources))
                views.update(dict.fromkeys(group - {_ARGUMENT}, group))
        effect.writes = statement.binds.union(changed, *(views.get(n, ()) for n in changed))
        effect.touches.update(*(views.get(name, ()) for name in list(effect.touches)))
        return effect

    def _call(self, name: str) -> Effect:
        """What a call of one of the reply's functions does outside that function."""
        outside = Effect()
        for function in self.functions.get(name, ()):
            if function not in self._calls:
                self._calls[function] = Effect(function.reads)  # For a call from within itself.
                self._calls[function] = self._inside(function)
            outside.reads |= self._calls[function].reads
            outside.writes |= self._calls[function].writes
        return outside

    def _inside(self, function: Statement) -> Effect:
        node = getattr(function.node, "value", function.node)
        outside = Effect(set(function.reads))
        for name in function.reads & self.functions.keys():
            outside.reads |= self._call(name).reads
        if not isinstance(node, FUNCTIONS):
            return Effect(outside.reads, function.changes & function.reads)
        views = {name: {name, _ARGUMENT} for name in parameters(node)}
        declared = {name for s in node.body if isinstance(s, ast.Global) for name in s.names}
        for statement in map(Statement, node.body):
            effect = self._effect(statement, views)
            outside.writes |= (effect.writes | effect.touches) & {_ARGUMENT, *outside.reads}
            outside.writes |= effect.writes & declared
        outside.writes -= {*self.modules, *self.functions}
        return outside

    def _changes_arguments(self, call: ast.Call) -> bool:
        """Whether it calls, or hands on, a function of the reply's that changes its argument."""
        names = [called(call), *(getattr(argument, "id", "") for argument in call.args)]
        return any(_ARGUMENT in self._call(name).writes for name in names)

    def _touched(self, call: ast.Call) -> set[str]:
        name, owner = called(call), root(call.func)
        if name in _CHANGE_NOTHING or name in self.functions or name.startswith("assert"):
            return set()
        arguments = self._shared(*call.args, *call.keywords)
        if owner & self.figures or name == "seed" or not arguments:
            return owner
        # Those of NumPy's functions that change an argument are known by name.
        is_numpy = any(self.modules.get(module) == {"numpy"} for module in owner)
        return set() if is_numpy else owner | arguments

    def _links(self, node: ast.AST) -> Iterator[tuple[set[str], set[str]]]:
        """The names that are given an object, and those whose memory it may share."""
        match node:
            case ast.Assign(targets, value) if not isinstance(targets[0], ast.Subscript):
                names = self._shared(*targets)
                yield names, self._shared(value) | (names if len(targets) > 1 else set())
            case ast.AnnAssign(target, _, ast.expr() as value) | ast.For(target, value):
                yield self._shared(target), self._shared(value)

    def _shared(self, *nodes: ast.AST) -> set[str]:
        found: set[str] = set()
        for node in nodes:
            match node:
                case ast.Name(name) if name not in self.modules and name not in self.functions:
                    found.add(name)
                case ast.Attribute(_, "shape" | "size" | "ndim" | "dtype"):
                    pass
                case ast.Attribute(value) | ast.Subscript(value) | ast.keyword(_, value):
                    found |= self._shared(value)
                case ast.List(parts) | ast.Tuple(parts) | ast.Dict(_, parts):
                    found |= self._shared(*parts)
                case ast.Call(function, arguments) if called(node) in VIEWS:
                    owner = self._shared(function) if isinstance(function, ast.Attribute) else None
                    found |= owner or self._shared(*arguments)
        return found


def _running(statement: ast.stmt) -> Iterator[ast.AST]:
    """The statement's nodes, without the bodies of the functions that it only defines."""
    pending: list[ast.AST] = [statement]
    while pending:
        yield (node := pending.pop())
        if not isinstance(node, (*FUNCTIONS, ast.Name, ast.Constant)):
            pending += ast.iter_child_nodes(node)
