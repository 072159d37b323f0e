"""Drop what only shows or checks a finished answer, and what only that uses.

Everything up to the answer's last statement still runs. So does a later statement that may change
the answer, that reaches outside the computation, or that has no part in showing anything.
"""

from __future__ import annotations

import ast

from . import calls
from .effects import STATE, Effects
from .names import FUNCTIONS, IMPORTS, Statement, parameters

_DEFINITIONS = (*FUNCTIONS, *IMPORTS, ast.ClassDef)


def without_shows(
    block: list[Statement], answer: set[str], effects: Effects, read_after: frozenset[str]
) -> list[Statement]:
    """`read_after` has the further names that the task reads once the block has run."""
    if not any(s.may_show or s.libraries & calls.SHOWING_LIBRARIES for s in block):
        return block
    block = _without_tail(block, answer, effects, read_after)
    # Where an exception may be caught, a check is part of the logic.
    if any(isinstance(s.node, ast.Try) for s in block):
        return block
    trimmed = [_without_inner_tail(statement, answer, effects) for statement in block]
    if trimmed == block:
        return block
    before = [s for s in effects.statements if isinstance(s.node, IMPORTS)]
    return _without_tail(trimmed, answer, Effects(before + trimmed), read_after)


def _without_inner_tail(statement: Statement, answer: set[str], effects: Effects) -> Statement:
    """A `main()`, or the function that is asked for, may show its answer before it returns it."""
    node = statement.node
    if not (isinstance(node, ast.FunctionDef) and statement.may_show):
        return statement
    if parameters(node) and node.name not in answer:
        return statement
    body = [Statement(step) for step in node.body]
    declared = {name for step in node.body if isinstance(step, ast.Global) for name in step.names}
    outside = frozenset({STATE, *statement.reads, *parameters(node)})
    kept = _without_tail(body, declared, effects.within(body), outside)
    if len(kept) == len(body):
        return statement
    node.body = [step.node for step in kept]
    return Statement(node)


def _without_tail(
    block: list[Statement], answer: set[str], effects: Effects, also: frozenset[str]
) -> list[Statement]:
    end, wanted = _end_of_work(block, answer, effects)
    if end is None:
        return block
    wanted |= also
    needed, shown = set(wanted), set[str]()
    later = {name for statement in block[end:] for name in statement.binds}
    later.difference_update(*(statement.reads | statement.binds for statement in block[:end]))
    kept = []
    for statement in reversed(block[end:]):
        node, effect = statement.node, effects.of(statement)
        altered = (effect.changes | effect.touches) - ({STATE} - also)
        matters = (
            effect.acts
            or statement.returns
            or not needed.isdisjoint(statement.binds | altered)
            or effects.reaches(altered, wanted)
        )
        feeds_show = altered <= later and not shown.isdisjoint(statement.binds | altered)
        if isinstance(node, _DEFINITIONS) or matters:
            drop = False
        else:
            drop = effect.shows or feeds_show or _is_trial(statement, effects)
        if drop:
            shown |= effect.reads
        else:
            kept.append(statement)
            needed |= set() if isinstance(node, _DEFINITIONS) else effect.reads
    return _without_definitions([*block[:end], *reversed(kept)], wanted, shown, effects)


def _end_of_work(
    block: list[Statement], answer: set[str], effects: Effects
) -> tuple[int | None, set[str]]:
    """Where the answer is finished, and its names. `result = out` only gives it another name."""
    wanted, end = set(answer), None
    for i in range(len(block) - 1, -1, -1):
        statement = block[i]
        match statement.node:
            case ast.Return(ast.Name(name)) if i == len(block) - 1:
                wanted.add(name)
                end = i + 1
                continue
            case ast.Assign([ast.Name(target)], ast.Name(name)) if target in wanted:
                wanted.add(name)
                end = end or i + 1
                continue
        if statement.returns or not wanted.isdisjoint(statement.binds | statement.changes):
            return i + 1, wanted
        if not wanted.isdisjoint(effects.of(statement).changes):
            return i + 1, wanted
    return end, wanted


def _is_trial(statement: Statement, effects: Effects) -> bool:
    """An expression whose value a prompt would print, such as `result.shape` or `solve(data)`."""
    node = statement.node
    if not isinstance(node, ast.Expr) or not statement.reads - effects.libraries.keys():
        return False
    effect = effects.of(statement)
    is_own = getattr(getattr(node.value, "func", None), "id", None) in effects.functions
    return is_own or not (effect.changes or effect.touches or statement.loop_line)


def _without_definitions(
    block: list[Statement], wanted: set[str], shown: set[str], effects: Effects
) -> list[Statement]:
    """Drop the imports and functions that are there for showing, unless the rest uses them."""
    spare = {
        statement
        for statement in block
        if isinstance(statement.node, _DEFINITIONS) and _is_for_show(statement, shown, effects)
    }
    if not spare:
        return block
    used = wanted.union(*(effects.of(s).reads for s in block if s not in spare))
    for statement in reversed(block):
        if statement in spare and not used.isdisjoint(statement.binds):
            spare.remove(statement)
            used |= statement.reads
    return [statement for statement in block if statement not in spare]


def _is_for_show(statement: Statement, shown: set[str], effects: Effects) -> bool:
    if isinstance(statement.node, IMPORTS):
        drawing = statement.libraries <= calls.SHOWING_LIBRARIES
        return "*" not in statement.binds and (drawing or statement.binds <= shown)
    effect = effects.of(statement)
    if effect.acts or effect.changes or effect.touches:  # Through a decorator or a default.
        return False
    return statement.binds <= shown or min(statement.binds).lower().startswith("test")
