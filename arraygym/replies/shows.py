"""Drop what only shows or tries out a finished answer, and what only that uses."""

from __future__ import annotations

import ast

from .effects import SHOWING_LIBRARIES, Effects
from .names import FUNCTIONS, IMPORTS, Statement, parameters, words

_SHOWS = words("print pprint display show plot hist imshow set_printoptions testing testmod")
COMPUTING_LIBRARIES = words(
    """numpy scipy pandas sklearn torch tensorflow math cmath itertools collections functools
    operator random statistics fractions decimal datetime json re string copy typing dataclasses
    heapq bisect warnings __future__"""
)
"""Any library outside these two sets may act on the world, as `os` and `time` do."""
_ACTING_BUILTINS = words("open exec eval compile exit quit input __import__ globals locals vars")
_DEFINITIONS = (*FUNCTIONS, *IMPORTS, ast.ClassDef)


def may_show(block: list[Statement]) -> bool:
    """A quick test that spares most replies the rest of this module."""
    return any(
        s.may_show or s.libraries & SHOWING_LIBRARIES or isinstance(s.node, FUNCTIONS)
        for s in block
    )


def without_shows(
    block: list[Statement], answer: set[str], read_after: set[str], effects: Effects
) -> list[Statement]:
    """`read_after` has the further names that the task reads once the block has run."""
    # Where an exception may be caught, a function's checks are part of the logic.
    if not any(isinstance(s.node, ast.Try) for s in block):
        trimmed = [_trimmed_function(statement, answer, effects) for statement in block]
        if trimmed != block:
            block, effects = trimmed, effects.again(trimmed)
    return _trimmed(block, answer, read_after, effects)


def _trimmed_function(statement: Statement, answer: set[str], effects: Effects) -> Statement:
    """A `main()`, or the function that is asked for, may show its answer before it returns it."""
    node = statement.node
    if not (isinstance(node, ast.FunctionDef) and statement.may_show):
        return statement
    if parameters(node) and node.name not in answer:
        return statement
    body = [Statement(step) for step in node.body]
    declared = {name for step in node.body if isinstance(step, ast.Global) for name in step.names}
    outside = (statement.reads | parameters(node)) - {"plt", "sns", *effects.modules}
    kept = _trimmed(body, declared, outside, effects.again(body))
    if len(kept) == len(body):
        return statement
    node.body = [step.node for step in kept]
    return Statement(node)


def _trimmed(
    block: list[Statement], answer: set[str], read_after: set[str], effects: Effects
) -> list[Statement]:
    end, wanted = _end_of_work(block, answer, effects)
    if end is None:
        return block
    figures = effects.figures
    trials = _trials(block[end:], effects)
    needed, shown = wanted | read_after, set[str]()
    needed.update(*(effects[s].reads for s in block if s.binds & answer))
    acting = _ACTING_BUILTINS | {
        name
        for name, libraries in effects.modules.items()
        if not libraries <= COMPUTING_LIBRARIES | SHOWING_LIBRARIES
    }
    kept = []
    for i, statement in reversed(list(enumerate(block))):
        effect = effects[statement]
        altered = effect.writes | effect.touches
        if isinstance(statement.node, _DEFINITIONS):
            is_test = min(statement.binds).lower().startswith("test")
            spare = "*" not in altered and (is_test or altered <= shown | figures)
        elif statement.returns or effect.reads & acting:
            spare = False
        elif (effect.reads | altered) & figures and needed.isdisjoint(figures):
            spare = True
        else:
            spare = i >= end and (statement in trials or bool(altered & shown))
        if spare and needed.isdisjoint(altered):
            shown |= effect.reads
        else:
            kept.append(statement)
            needed |= effect.reads
    return kept[::-1]


def _end_of_work(
    block: list[Statement], answer: set[str], effects: Effects
) -> tuple[int | None, set[str]]:
    """Where the answer is finished, and its names. `result = out` only gives it another name."""
    wanted, end = set(answer), None
    for i, statement in reversed(list(enumerate(block))):
        match statement.node:
            case ast.Return(ast.Name(name)) if i == len(block) - 1:
                wanted.add(name)
                end = i + 1
            case ast.Assign([ast.Name(target)], ast.Name(name)) if target in wanted:
                wanted.add(name)
                end = end or i + 1
            case _ if statement.returns or wanted & effects[statement].writes:
                return i + 1, wanted
    return end, wanted


def _trials(tail: list[Statement], effects: Effects) -> set[Statement]:
    """Prints, checks, calls of the reply's own functions, and work on data made up for them."""
    trials, made_up = set(), set(effects.functions)
    for statement in tail:
        node, effect = statement.node, effects[statement]
        variables = statement.reads - effects.modules.keys()
        if any(isinstance(part, ast.While) for part in ast.walk(node)) and not variables - _SHOWS:
            continue  # It may never end.
        is_value = isinstance(node, ast.Expr) and variables and not statement.loop_line
        if variables & made_up or _checks(statement) or (is_value and not effect.touches):
            trials.add(statement)
        if variables & made_up or not variables:
            made_up |= statement.binds - effects.modules.keys()
    return trials


def _checks(statement: Statement) -> bool:
    if any(name in _SHOWS or name.startswith("assert") for name in statement.identifiers):
        return True
    checks = (ast.Assert, ast.Raise) if isinstance(statement.node, ast.If) else ast.Assert
    return any(isinstance(node, checks) for node in ast.walk(statement.node))
