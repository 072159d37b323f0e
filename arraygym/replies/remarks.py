"""Say why a failing answer was read as it was, where its author may have meant otherwise."""

from __future__ import annotations

import ast

from .effects import Effects
from .names import FUNCTIONS, IMPORTS, Statement, is_definite, parameters


def unset(block: list[Statement], answer: set[str], function: str | None, effects: Effects) -> str:
    """For code that never writes the answer's variables, or a body without a `return`."""
    names = _listed(answer)
    read = {name for s in block for name in s.reads}
    # Data that is made up for a demonstration is no candidate for the answer.
    uses_inputs = any(effects[s].inputs for s in block) or effects.functions
    for statement in reversed(block):
        node = statement.node
        if isinstance(node, FUNCTIONS) and node.name not in read:
            asked = f". The task calls `{function}`" if function else ""
            return f"The function `{node.name}` is never called{asked}"
        if isinstance(node, FUNCTIONS) and not function:
            if answer & statement.stores:
                return f"{names} is only a local variable of `{node.name}`"
            return f"What `{node.name}` returns is never put in {names}"
        if isinstance(node, IMPORTS) or (uses_inputs and not effects[statement].inputs):
            continue
        if statement.binds and (function or is_definite(statement)):
            other = _listed(statement.binds - effects.inputs or statement.binds)
            instead = "and is not returned" if function else f"not in {names}"
            return f"The last value is left in {other}, {instead}"
        if isinstance(node, ast.Expr) and statement.reads.isdisjoint({"print", *effects.functions}):
            instead = "returned" if function else f"put in {names}"
            return f"The value of the last expression is not {instead}"
    return ""


def overwritten(
    block: list[Statement], answer: set[str], function: str | None, effects: Effects
) -> str:
    """For code that answers from other data, at its top level or in its `main()`."""
    scopes = [block]
    for node in (s.node for s in block):
        if isinstance(node, FUNCTIONS) and (node.name == function or not parameters(node)):
            scopes.append([Statement(step) for step in node.body])
    names: set[str] = set()
    for scope in scopes:
        inner = effects.again(scope)
        wanted = answer.union(*(inner[s].reads for s in scope if s.returns))
        for statement in inner.needed(scope, wanted):
            is_used = statement.binds - answer or any(s.reads & statement.binds for s in scope)
            if is_used and _has_value(statement) and not inner[statement].inputs:
                names |= statement.binds & effects.inputs
    if not names:
        return ""
    return f"The code overwrites the input {_listed(names)} with other data before it answers"


def _has_value(statement: Statement) -> bool:
    """`a = []` starts a variable that only happens to have an input's name."""
    value = getattr(statement.node, "value", None)
    is_empty = [] in (getattr(value, "elts", None), getattr(value, "keys", None))
    return value is not None and is_definite(statement) and not is_empty


def _listed(names: set[str]) -> str:
    return ", ".join(f"`{name}`"[:60] for name in sorted(names)[:5])
