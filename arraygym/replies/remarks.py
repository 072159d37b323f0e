"""Say why a failing answer was read as it was, where its author may have meant otherwise."""

from __future__ import annotations

import ast
from collections.abc import Callable

from .names import FUNCTIONS, IMPORTS, Statement, parameters
from .origins import Origins


def unset(block: list[Statement], answer: set[str], inputs: set[str]) -> str:
    """For code that never writes the answer's variables."""
    names = _listed(answer)
    read = {name for s in block for name in s.reads}
    for statement in reversed(block):
        node = statement.node
        if isinstance(node, FUNCTIONS) and node.name not in read:
            return f"The function `{node.name}` is never called"
        if isinstance(node, FUNCTIONS) and not answer.isdisjoint(statement.identifiers):
            return f"{names} is only a local variable of `{node.name}`"
        if isinstance(node, (ast.Assign, ast.AnnAssign)) and statement.binds:
            other = _listed(statement.binds - inputs or statement.binds)
            return f"The last value is left in {other}, not in {names}"
        if isinstance(node, FUNCTIONS):
            return f"What `{node.name}` returns is never put in {names}"
    return ""


def no_return(block: list[Statement], function: str) -> str:
    """For a function's body that has no `return`."""
    for statement in reversed(block):
        node = statement.node
        if isinstance(node, FUNCTIONS):
            return f"The function `{node.name}` is never called. The task calls `{function}`"
        if statement.binds and not isinstance(node, IMPORTS):
            return f"The last value is left in {_listed(statement.binds)}, and is not returned"
    return ""


def overwritten(block: list[Statement], function: str | None, new: Callable[[], Origins]) -> str:
    """For code that gives an input other data, at its top level or in its `main()`."""
    scopes = [block]
    for statement in block:
        node = statement.node
        if isinstance(node, FUNCTIONS) and (node.name == function or not parameters(node)):
            scopes.append([Statement(step) for step in node.body])
    names: set[str] = set()
    for scope in scopes:
        origins = new()
        names |= origins.overwritten_for(scope)
    if not names:
        return ""
    return f"The code overwrites the input {_listed(names)} with other data before it answers"


def _listed(names: set[str]) -> str:
    return ", ".join(f"`{name}`"[:60] for name in sorted(names)[:5])
