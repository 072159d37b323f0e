"""Which statements an answer depends on."""

from __future__ import annotations

import ast
import builtins

from . import calls
from .effects import STATE, Effects
from .names import FUNCTIONS, IMPORTS, Statement, is_definite, parameters

_DEFINITIONS = (*FUNCTIONS, *IMPORTS, ast.ClassDef)
_BUILTINS = frozenset(dir(builtins))


def without_shows(
    block: list[Statement], answer: set[str], effects: Effects, also: frozenset[str] = frozenset()
) -> list[Statement]:
    """Drop what only shows or checks the finished answer, and what only that uses.

    Everything up to the answer's last statement still runs, and so does whatever else follows it.
    `also` has further names that are read after the block.
    """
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
        altered = (effect.changes | effect.touches) - {STATE}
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
    return [s for s in block if s not in spare or not used.isdisjoint(s.binds)]


def _is_for_show(statement: Statement, shown: set[str], effects: Effects) -> bool:
    if isinstance(statement.node, IMPORTS):
        drawing = statement.libraries <= calls.SHOWING_LIBRARIES
        return "*" not in statement.binds and (drawing or statement.binds <= shown)
    effect = effects.of(statement)
    if effect.acts or effect.changes or effect.touches:  # Through a decorator or a default.
        return False
    return statement.binds <= shown or min(statement.binds).lower().startswith("test")


def without_shows_inside(statement: Statement, effects: Effects) -> Statement:
    """A `main()` may show its answer off before it returns it."""
    node = statement.node
    assert isinstance(node, ast.FunctionDef)
    body = [Statement(step) for step in node.body]
    declared = {name for step in node.body if isinstance(step, ast.Global) for name in step.names}
    if any(isinstance(step, (*FUNCTIONS, ast.Nonlocal)) for step in node.body[-1:]):
        return statement
    kept = without_shows(body, declared, effects, frozenset(parameters(node)))
    if len(kept) == len(body):
        return statement
    node.body = [step.node for step in kept]
    return Statement(node)


class Slice:
    """Goes back through a reply, and keeps what may affect the names that are needed."""

    def __init__(self, needed: set[str], effects: Effects, defined: set[str], live: bool) -> None:
        self.needed = needed
        self.effects = effects
        self.defined = defined | _BUILTINS | {n for s in effects.statements for n in s.binds}
        self.live = live

    def take(self, block: list[Statement]) -> list[Statement]:
        kept = []
        for statement in reversed(block):
            if self._is_wanted(statement):
                kept.append(statement)
                self.note(statement)
        return kept[::-1]

    def note(self, statement: Statement) -> None:
        if is_definite(statement):
            self.needed -= statement.binds
        self.needed |= self.effects.of(statement).reads

    def _is_wanted(self, statement: Statement) -> bool:
        if statement.returns:
            return False
        if "*" in statement.binds or not self.needed.isdisjoint(statement.binds):
            return True
        if self.live and not self.needed.isdisjoint(statement.writes):
            return True
        effect = self.effects.of(statement)
        if self.effects.reaches(effect.changes, self.needed):
            return True
        # A call on names that nothing defines only shows a signature.
        runs = statement.reads <= self.defined or "*" in self.defined
        return runs and self.effects.reaches(effect.touches, self.needed)
