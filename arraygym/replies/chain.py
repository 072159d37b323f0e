"""Read an answer as a chain of listed steps. Only that chain runs, so nothing beside it can help.

Names, the reply's own functions and loops over a written-out list are followed until `result` is
one expression. That expression is then taken apart into steps, from the outside in.
"""

from __future__ import annotations

import ast
import builtins
import copy
from collections.abc import Sequence
from typing import Any

from ..core.task import Program
from ..core.verdict import Failure
from .effects import SHOWING_LIBRARIES
from .names import Statement, called, root, same_tree, statements, words
from .repeats import GIVEN
from .shows import COMPUTING_LIBRARIES

Scope = dict[str, Any]
"""For each name an expression, a function, or the statement that made its value unknown."""

_MOST_WORK = 20_000
_NUMPY = ast.Name("np", ast.Load())
_COPIES = words("array asarray ascontiguousarray copy deepcopy tolist")
_ALSO_FUNCTIONS = words("cumsum max min repeat reshape sum transpose")
_ACTING = words("open exec eval exit quit globals locals vars setattr __builtins__")
_JUMPS = (ast.Break, ast.Continue, ast.Return)


def chain_of(block: Sequence[Statement], program: Program) -> str:
    """The steps that `block` takes, as a program. Raises `Failure` where it is no such chain."""
    question, rules = program.question, program.rules
    (name,) = question.inputs
    given = ast.Name(name, ast.Load())
    _refuse_side_effects(block)
    reader, scope = _Reader(), {name: given, GIVEN + name: given}
    steps = {step: reader.value(ast.parse(step, mode="eval").body, {}) for step in rules.steps}
    shown = [s.node for s in statements(question.quoted) if isinstance(s.node, ast.Assign)]
    parser = _Parser(steps, name, [given, *(reader.value(node.value, {}) for node in shown)])
    try:
        reader.run([s.node for s in block], scope)
        if "result" not in scope and scope[name] is given:
            raise Failure("no_result", "the code does not set `result`")
        chain = parser.chain(scope.get("result", scope[name]))
    except RecursionError:
        raise _too_long() from None
    if chain is None:
        what = "this line makes something that is not one of the listed steps"
        detail = f"`result` must come from `{name}` by the listed steps alone, and {what}"
        raise Failure("rule_broken", detail, parser.stuck)
    if len(chain) > rules.most_steps:
        detail = f"the chain has {len(chain)} steps, and the task allows {rules.most_steps}"
        raise Failure("rule_broken", detail)
    return written(chain, name)


def written(chain: Sequence[str], name: str) -> str:
    return "\n".join([*(f"{name} = {step}" for step in chain), f"result = {name}"])


def _too_long() -> Failure:
    return Failure("rule_broken", "the code is recursive, or too long for a chain of steps")


def _refuse_side_effects(block: Sequence[Statement]) -> None:
    """They would not run, but with them the code would not be what the chain is."""
    nodes = [node for statement in block for node in ast.walk(statement.node)]
    functions = {getattr(node.func, "id", "") for node in nodes if isinstance(node, ast.Call)}
    relied_on = {"np", *functions & vars(builtins).keys()}
    for node in nodes:
        if isinstance(node, ast.Attribute) and type(node.ctx) is ast.Store and "np" in root(node):
            raise Failure("rule_broken", "the code changes what `np` means", node.lineno)
    for statement in block:
        line = statement.node.lineno
        if (rebound := statement.binds & relied_on) and "numpy" not in statement.libraries:
            raise Failure("rule_broken", f"the code changes what `{min(rebound)}` means", line)
        libraries = statement.libraries - COMPUTING_LIBRARIES - SHOWING_LIBRARIES
        if foreign := libraries | statement.reads & _ACTING:
            raise Failure("rule_broken", f"a chain of steps has no use for `{min(foreign)}`", line)


class _Reader:
    """Puts values in the place of names. Nothing is run, and equal parts are shared."""

    def __init__(self) -> None:
        self.work = 0

    def run(self, body: Sequence[ast.stmt], scope: Scope) -> Any:
        """What `body` returns, or None."""
        for node in body:
            self._count()
            match node:
                case ast.Import([ast.alias("numpy", alias)]):
                    scope[alias or "numpy"] = _NUMPY
                case ast.ImportFrom("numpy", names):
                    scope.update({n.asname or n.name: _of_numpy(n.name) for n in names})
                case ast.FunctionDef(name, decorator_list=[]):
                    scope[name] = node
                case ast.Assign(targets, source):
                    value = self.value(source, scope)
                    for target in targets:
                        _bind(target, value, scope)
                case ast.AnnAssign(target, _, ast.expr() as source):
                    _bind(target, self.value(source, scope), scope)
                case ast.AugAssign(ast.Name() as target, operator, source):
                    step = ast.copy_location(ast.BinOp(target, operator, source), node)
                    _bind(target, self.value(step, scope), scope)
                case ast.Return(ast.expr() as source):
                    return self.value(source, scope)
                case ast.For(target, source, inner, []) if items := self._items(node, scope):
                    for item in items:
                        _bind(target, item, scope)
                        self.run(inner, scope)
                case ast.While() | ast.Raise():
                    raise Failure(
                        "rule_broken", "a chain of steps has no such statement", node.lineno
                    )
                case _:
                    if (statement := Statement(node)).returns:
                        return node
                    _forget(statement, scope)
        return None

    def value(self, node: Any, scope: Scope) -> Any:
        if isinstance(node, list):
            return [self.value(item, scope) for item in node]
        if isinstance(node, ast.Name):
            return scope.get(node.id) or ast.copy_location(ast.Name(node.id, ast.Load()), node)
        if not isinstance(node, ast.AST) or isinstance(node, (ast.Constant, ast.Lambda)):
            return node
        self._count()
        new = copy.copy(node)
        vars(new).update({key: self.value(part, scope) for key, part in ast.iter_fields(node)})
        if isinstance(new, ast.Call) and isinstance(new.func, (ast.FunctionDef, ast.Lambda)):
            return self._call(new.func, new, scope) or new
        return _usual(new)

    def _call(self, function: ast.FunctionDef | ast.Lambda, call: ast.Call, scope: Scope) -> Any:
        names = [arg.arg for arg in (*function.args.posonlyargs, *function.args.args)]
        defaults = self.value(function.args.defaults, scope)
        inner = scope | dict(zip(names[::-1], defaults[::-1], strict=False))
        inner |= dict(zip(names, call.args, strict=False))
        inner |= {keyword.arg: keyword.value for keyword in call.keywords if keyword.arg}
        if isinstance(function, ast.Lambda):
            return self.value(function.body, inner)
        return self.run(function.body, inner)

    def _items(self, loop: ast.For, scope: Scope) -> list[ast.expr]:
        """What a loop goes through, if that is written out and it cannot stop early."""
        if not any(isinstance(node, _JUMPS) for node in ast.walk(loop)):
            match self.value(loop.iter, scope):
                case ast.List(items):
                    return items
                case ast.Call(ast.Name("range"), [ast.Constant(int(count))]):
                    return [ast.Constant(i) for i in range(min(count, _MOST_WORK))]
        return []

    def _count(self) -> None:
        self.work += 1
        if self.work > _MOST_WORK:
            raise _too_long()


def _of_numpy(name: str) -> ast.expr:
    return ast.Attribute(_NUMPY, name, ast.Load())


def _usual(node: Any) -> Any:
    """One spelling for what can be written in several ways. A copy is no step."""
    match node:
        case ast.Tuple(items):
            return ast.copy_location(ast.List(items, ast.Load()), node)
        case ast.Subscript(ast.List(items), ast.Constant(int(i))) if i < len(items):
            return items[i]
        case ast.BinOp(ast.Constant() as number, ast.Add() | ast.Mult(), other):
            node.left, node.right = other, number
        case ast.Attribute(array, "T"):
            return ast.copy_location(ast.Call(_of_numpy("transpose"), [array], []), node)
        case ast.Call(ast.Name("abs")):
            node.func = _of_numpy("abs")
        case ast.Call(ast.Attribute(owner, "astype"), [kind], []) if _is_int(kind):
            return owner
        case ast.Call(ast.Attribute(owner, name), arguments, keywords) if name in _COPIES:
            if len(arguments) < 2 and all(_is_int(k.value) or k.arg == "copy" for k in keywords):
                return arguments[0] if arguments else owner
        case ast.Call(ast.Attribute(owner), arguments) if called(node) in _ALSO_FUNCTIONS:
            if not same_tree(owner, _NUMPY):
                node.func, node.args = _of_numpy(called(node)), [owner, *arguments]
    return node


def _is_int(kind: ast.expr) -> bool:
    return getattr(kind, "id", getattr(kind, "attr", "")) in ("int", "int64")


def _bind(target: ast.expr, value: Any, scope: Scope) -> None:
    match target, value:
        case ast.Name(name), _:
            scope[name] = value
        case ast.Tuple(parts) | ast.List(parts), ast.List(items) if len(parts) == len(items):
            for part, item in zip(parts, items, strict=True):
                _bind(part, item, scope)
        case _:
            _forget(Statement(target), scope)


def _forget(statement: Statement, scope: Scope) -> None:
    """What it assigns is unknown from here on, and so is what it changes, under any name."""
    changed = [scope.get(name) for name in statement.changes | statement.touches]
    aliases = {name for name, value in scope.items() if value in changed and value is not _NUMPY}
    scope.update(dict.fromkeys(statement.binds | aliases, statement.node))


class _Parser:
    def __init__(self, steps: dict[str, ast.expr], name: str, starts: list[ast.expr]) -> None:
        """`starts` are the input, and the shown inputs as a reply may write them out."""
        self.steps, self.name, self.starts = steps, name, starts
        self.stuck = 0
        """The line of the first expression that was found to be no step."""
        self._known: dict[ast.AST, tuple[str, ...] | None] = {}

    def chain(self, node: ast.AST) -> tuple[str, ...] | None:
        """The fewest steps that spell `node`."""
        if node not in self._known:
            chains = [found for step in self.steps if (found := self._ending_in(step, node))]
            is_start = any(same_tree(start, node) for start in self.starts)
            self._known[node] = () if is_start else min(chains, key=len, default=None)
            if self._known[node] is None:
                self.stuck = self.stuck or getattr(node, "lineno", 0)
        return self._known[node]

    def _ending_in(self, step: str, node: ast.AST) -> tuple[str, ...] | None:
        arrays = []

        def stands_for(name: str, part: ast.AST) -> bool:
            if name == self.name:
                arrays.append(part)
            return name == self.name

        if not same_tree(self.steps[step], node, stands_for):
            return None
        # A step that names its array twice must be given the same one twice.
        before, *others = set(map(self.chain, arrays))
        return None if others or before is None else (*before, step)
