"""Clear a reference of what folding its knobs leaves over, such as `rounds = scores`.

Each rule holds for values of any type, also where they are changed in place. `1 * x` is therefore
not among them: it copies an array, and turns a mask into numbers.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Iterator
from keyword import iskeyword

_OVER_ALL_AXES = {
    f"np.{name}" for name in "sum prod mean median min max ptp std var any all".split()
}
_SCOPES = (ast.FunctionDef, ast.ClassDef, ast.Lambda, ast.GeneratorExp)
"""Their code may run later, and may use a name for something else."""


def tidied(body: list[ast.stmt], answer: str) -> list[ast.stmt]:
    """`body` ends by assigning or returning the answer. Its nodes are changed."""
    for node in _walk(body):
        if isinstance(node, ast.Call):
            node.keywords = list(_keywords(node))
        elif isinstance(node, ast.FunctionDef):
            ends = [at for at, line in enumerate(node.body, 1) if isinstance(line, ast.Return)]
            node.body = node.body[: min(ends, default=None)]
    body = [part for statement in body for part in _split(statement)]
    scoped = _names(node for node in _walk(body) if isinstance(node, _SCOPES))
    for statement in body[:-1]:
        at = body.index(statement)
        if not _bound([statement]) & {answer, *scoped} and _replace_alias(
            statement, body[at + 1 :]
        ):
            del body[at]
    for statement in body[-2::-1]:
        read = {answer, *scoped} | _names(body[body.index(statement) + 1 :])
        if _is_plain_assignment(statement) and not _bound([statement]) & read:
            body.remove(statement)
    return _without_last_alias(body, answer, scoped)


def joined_imports(lines: list[str]) -> list[str]:
    """One line for all the names that are taken from a module."""
    joined: dict[str, str] = {}
    for line in lines:
        parts = re.fullmatch(r"(from \S+) import (\w+)", line)
        if parts and parts[1] in joined:
            joined[parts[1]] += f", {parts[2]}"
        else:
            joined[parts[1] if parts else line] = line
    return list(joined.values())


def _keywords(call: ast.Call) -> Iterator[ast.keyword]:
    for keyword in call.keywords:
        match keyword:
            case ast.keyword(None, ast.Dict([ast.Constant(str(name))], [value])) if (
                name.isidentifier() and not iskeyword(name)
            ):
                yield ast.keyword(name, value)
            case ast.keyword("axis", ast.Constant(None)) if (
                ast.unparse(call.func) in _OVER_ALL_AXES
            ):
                pass
            case _:
                yield keyword


def _split(statement: ast.stmt) -> list[ast.stmt]:
    """`a, b = x, y` as two statements, unless `y` reads `a`."""
    match statement:
        case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if len(targets) == len(values):
            plain = all(isinstance(target, ast.Name) for target in targets)
            if plain and not any(
                isinstance(value, ast.Starred) or _names([value]) & _names(targets[:at])
                for at, value in enumerate(values)
            ):
                pairs = zip(targets, values, strict=True)
                return [ast.copy_location(ast.Assign([t], v), statement) for t, v in pairs]
    return [statement]


def _replace_alias(statement: ast.stmt, later: list[ast.stmt]) -> bool:
    """After `a = b`, put `b` in the place of `a`, if both mean one object until `a` is assigned."""
    match statement:
        case ast.Assign([ast.Name(alias)], ast.Name(original)):
            reach: list[ast.AST] = []
        case _:
            return False
    for following in later:
        if (value := _assigned(following, alias)) is not None:
            reach.append(value)
            break
        reach.append(following)
    # What follows the last use may well assign the original anew.
    while reach and alias not in _names(reach[-1:]):
        reach.pop()
    last = _assigned(reach[-1], original) if reach else None
    if _bound([*reach[:-1], *([last] if last else reach[-1:])]) & {alias, original}:
        return False
    _rename(reach, alias, original)
    return True


def _is_plain_assignment(statement: ast.stmt) -> bool:
    """Whether it does nothing but give a name a value."""
    match statement:
        case ast.Assign([ast.Name()], value):
            calls = [part for part in ast.walk(value) if isinstance(part, ast.Call)]
            return all(ast.unparse(call.func) == "len" for call in calls)
    return False


def _without_last_alias(body: list[ast.stmt], answer: str, scoped: set[str]) -> list[ast.stmt]:
    match body:
        case [
            *_,
            ast.Assign([ast.Name(made)], value),
            ast.Assign([ast.Name()], ast.Name(name)) | ast.Return(ast.Name(name)) as last,
        ] if made == name:
            last.value = value
            return [*body[:-2], last]
        case [*earlier, ast.Assign([ast.Name(target)], ast.Name(name))] if (
            target == answer and answer not in _names(earlier)
        ):
            first = next((statement for statement in earlier if name in _names([statement])), None)
            start = _assigned(first, name)
            if start and name not in _names([start]) | scoped:
                _rename(earlier, name, answer)
                return earlier
    return body


def _assigned(statement: ast.AST | None, name: str) -> ast.expr | None:
    """The value, if the statement is `name = value`."""
    match statement:
        case ast.Assign([ast.Name(target)], value) if target == name:
            return value
    return None


def _walk(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    return (part for node in nodes for part in ast.walk(node))


def _names(nodes: Iterable[ast.AST]) -> set[str]:
    return {part.id for part in _walk(nodes) if isinstance(part, ast.Name)}


def _bound(nodes: Iterable[ast.AST]) -> set[str]:
    names = (part for part in _walk(nodes) if isinstance(part, ast.Name))
    return {name.id for name in names if not isinstance(name.ctx, ast.Load)}


def _rename(nodes: Iterable[ast.AST], old: str, new: str) -> None:
    for part in _walk(nodes):
        if isinstance(part, ast.Name) and part.id == old:
            part.id = new
