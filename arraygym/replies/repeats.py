"""Take a repeat of the prompt's set-up out of a reply, so that the hidden inputs stay in place.

A statement is a repeat if the set-up has the same one, or if it gives an input the value that the
set-up gives it. What is left runs on the real inputs, so this cannot make a wrong answer pass.
"""

from __future__ import annotations

import ast
import functools
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from ..core.libraries import USES_FILES
from .constants import Constants, Term, Unknown, same
from .names import FUNCTIONS, IMPORTS, Statement, parameters, same_tree

GIVEN = "_given_"
"""Starts the name of an input's saved copy, for where a repeat cannot just be left out."""
_COPY = '{} = __import__("copy").deepcopy({})'
_WRAPPERS = (ast.With, ast.Try)
_CONVERSIONS = frozenset(
    """array asarray Series DataFrame to_datetime Timestamp datetime64 tensor constant
    convert_to_tensor""".split()
)


def saved_inputs(block: list[Statement], inputs: set[str]) -> list[ast.stmt]:
    """Statements that save the inputs which `block` restores."""
    names = [name for name in sorted(inputs) if any(GIVEN + name in s.reads for s in block)]
    return [ast.parse(_COPY.format(GIVEN + name, name)).body[0] for name in names]


class Setup:
    """The statements that a prompt shows, and the values that they give the inputs."""

    def __init__(self, shown: list[Statement], before: list[Statement], inputs: set[str]) -> None:
        self.shown = shown
        self.inputs = inputs
        self.imports = [s.node for s in (*before, *shown) if isinstance(s.node, IMPORTS)]
        self.writes = {name for s in shown for name in s.writes}
        self.bound = self.writes.union(*(s.binds for s in before))
        self.modules = {n for s in (*before, *shown) if s.libraries for n in s.binds} - inputs
        self.watched = {name for s in shown if not isinstance(s.node, IMPORTS) for name in s.writes}
        self.scalars = {name for s in shown if _is_scalar(s.node) for name in s.binds}

    def without_repeats(
        self, block: list[Statement], constants: Constants, *, restore: bool
    ) -> list[Statement]:
        """With `restore`, a repeat undoes what the block has done to the input so far.

        The blocks of a reply share `constants`, and so its bound on their work.
        """
        if all(self.watched.isdisjoint(s.writes | s.stores) for s in block):
            return block
        return list(_Scope(self, self._start(constants), restore).kept(block))

    def is_example_only(self, statement: Statement) -> bool:
        """A case's files are inputs too, and the example's must not be written over them."""
        if _writes_a_file(statement.node):
            return False
        return self.inputs.isdisjoint(statement.writes) and "load_data" not in statement.reads

    def has(self, statement: Statement) -> bool:
        alike = (s for s in self.shown if s.identifiers == statement.identifiers)
        if any(same_tree(s.node, statement.node) for s in alike):
            return True
        # A step that changes an input in place, such as `df["day"] = to_datetime(arg=df.day)`.
        steps = [s for s in self.shown if not s.binds and s.writes == statement.writes]
        value = self._start(Constants()).value
        return any(same(value(s.node), value(statement.node)) for s in steps)

    def gives(self, name: str, value: Any) -> bool:
        return name in self.inputs and any(same(own, value) for own in self._values.get(name, ()))

    def gives_plainly(self, name: str, value: Any) -> bool:
        """As a list, a tuple or text, which a solution may well want to convert."""
        plain = (list, tuple, str)
        return self.gives(name, value) and isinstance(self._values[name][0], plain)

    def _start(self, constants: Constants) -> Constants:
        constants.names = {}
        for node in self.imports:
            constants.note_import(node)
        return constants

    @functools.cached_property
    def _values(self) -> dict[str, list[Any]]:
        """Each value twice: worked out in full, and in terms of the inputs that it is made from."""
        values: dict[str, list[Any]] = {}
        for in_full in (True, False):
            constants = self._start(Constants())
            for statement in self.shown:
                for name, value in _assign(statement, constants).items():
                    values.setdefault(name, []).append(value)
                    if name in self.inputs and not in_full:
                        del constants.names[name]
        return values


class _Scope:
    """A block, or the body of a function in it.

    A branch or a loop is left as it is: there, `k = 2` is a step of the solution.
    """

    def __init__(self, setup: Setup, constants: Constants, restore: bool) -> None:
        self.setup = setup
        self.constants = constants
        self.restore = restore
        self.changed: set[str] = set()
        """After the solution has changed what a repeat reads, it is a step of its own."""
        self.stale: set[str] = set()
        """The inputs whose names no longer stand for the given values."""
        self.counters: set[str] = set()
        """A function's own variables, where a number may match the example's by chance."""

    def kept(self, block: Iterable[Statement]) -> Iterator[Statement]:
        for statement in block:
            node = statement.node
            if isinstance(node, IMPORTS):
                self.constants.note_import(node)
                yield statement
            elif self.changed.isdisjoint(statement.reads) and self._is_copy(statement):
                if self.setup.is_example_only(statement):
                    _assign(statement, self.constants)
                    statement.loop_line = 0
                    yield statement
                else:
                    yield from self._instead(node, statement.binds & self.setup.inputs)
            elif isinstance(node, (*FUNCTIONS, *_WRAPPERS)):
                yield self._inside(statement, node)
            else:
                yield from self._assignment(statement)

    def _is_copy(self, statement: Statement) -> bool:
        is_counter = _is_scalar(statement.node) and statement.binds & self.counters
        return not is_counter and self.setup.has(statement)

    def _assignment(self, statement: Statement) -> Iterator[Statement]:
        if converted := self._converted(statement.node):
            yield from self._instead(statement.node, statement.binds)
            _assign(converted, self.constants, evaluate=False)
            self._note_change(converted)
            yield converted
            return
        values = _assign(statement, self.constants, self._may_be_example(statement))
        repeated = {
            name
            for name, value in values.items()
            if self.setup.gives(name, value)
            and not (name in self.counters and isinstance(value, (int, float)))
        }
        if repeated and repeated >= statement.binds:
            yield from self._instead(statement.node, repeated)
            return
        self._note_change(statement)
        yield statement
        if self.restore:
            yield from self._instead(statement.node, repeated)

    def _converted(self, node: ast.stmt) -> Statement | None:
        """`x = np.array([1, 2])`, where the set-up has `x = [1, 2]`, means `x = np.array(x)`."""
        match node:
            case ast.Assign([ast.Name(name)], ast.Call(ast.Attribute(_, how), [given]) as call) if (
                how in _CONVERSIONS
                and name in self.setup.inputs
                and not call.keywords
                and not isinstance(given, ast.Name)
                and self.setup.gives_plainly(name, self.constants.value(given))
            ):
                call.args[0] = ast.copy_location(ast.Name(name, ast.Load()), given)
                return Statement(node)
        return None

    def _may_be_example(self, statement: Statement) -> bool:
        """The solution's own work on the inputs needs no evaluating."""
        inputs = self.setup.inputs
        return bool(statement.binds & inputs) or statement.reads.isdisjoint(inputs)

    def _note_change(self, statement: Statement) -> None:
        written = statement.binds | (statement.changes - self.setup.modules)
        self.stale |= written & self.setup.inputs
        if statement.reads & self.changed or statement.reads & self.setup.inputs:
            self.changed |= written

    def _instead(self, node: ast.stmt, names: set[str]) -> Iterator[Statement]:
        for name in sorted(names):
            self.constants.names.pop(name, None)
            if self.restore and name in self.stale:
                self.stale.discard(name)
                self.changed.discard(name)
                again = ast.parse(_COPY.format(name, GIVEN + name)).body[0]
                for part in ast.walk(again):
                    ast.copy_location(part, node)
                yield Statement(again)

    def _inside(
        self,
        statement: Statement,
        node: ast.FunctionDef | ast.AsyncFunctionDef | ast.With | ast.Try,
    ) -> Statement:
        inner = self
        if self.restore and not self.setup.inputs.isdisjoint(statement.stores):
            steps = [Statement(step) for step in node.body]
            outside = self.constants.names
            if isinstance(node, FUNCTIONS):
                given = parameters(node)
                inner = _Scope(self.setup, self.constants, self.restore)
                inner.stale, inner.changed = self.setup.inputs - given, self.setup.inputs | given
                stores = Counter(name for step in steps for name in step.binds)
                inner.counters = {name for name, count in stores.items() if count > 1}
                used = statement.identifiers
                self.constants.names = {name: outside[name] for name in used if name in outside}
                self.constants.names.update(dict.fromkeys(inner.changed, Unknown))
            kept = list(inner.kept(steps))
            self.constants.names = outside
            if kept != steps:
                node.body = [s.node for s in kept] or [ast.copy_location(ast.Pass(), node)]
                statement = Statement(node)
        _assign(statement, self.constants)
        self._note_change(statement)
        return statement


def _writes_a_file(node: ast.stmt) -> bool:
    assigns = any(isinstance(part, ast.Assign) for part in ast.walk(node))
    is_action = isinstance(node, ast.Expr | ast.With) and not assigns
    return is_action and bool(USES_FILES.search(ast.unparse(node)))


def _is_scalar(assignment: ast.stmt) -> bool:
    value = getattr(assignment, "value", None)
    return isinstance(getattr(value, "operand", value), ast.Constant)


def _assign(statement: Statement, constants: Constants, evaluate: bool = True) -> dict[str, Any]:
    """Note what a statement does to the known values, and give those that it assigns."""
    values: dict[str, Any] = {}
    match statement.node:
        case ast.Import() | ast.ImportFrom():
            return values
        case ast.Assign(targets, source) if evaluate:
            value = constants.value(source)
            for target in targets:
                values.update(_unpacked(target, value))
        case ast.AnnAssign(target, _, ast.expr() as source) if evaluate:
            values.update(_unpacked(target, constants.value(source)))
    # A call such as `np.random.seed(0)` leaves `np` what it is.
    modules = {
        name
        for name in statement.writes - statement.binds
        if isinstance(known := constants.names.get(name), Term) and not known.parts
    }
    constants.names.update(dict.fromkeys(statement.writes - modules, Unknown))
    constants.names.update(values)
    return values


def _unpacked(target: ast.expr, value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(target, ast.Name):
        yield target.id, value
    elif isinstance(target, (ast.Tuple, ast.List)) and value is not Unknown:
        count = len(target.elts)
        listed = isinstance(value, (list, tuple)) and len(value) == count
        for i, part in enumerate(target.elts):
            yield from _unpacked(part, value[i] if listed else Term("item", (value, i, count)))
