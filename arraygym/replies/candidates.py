"""Choose the one block of a reply that gives its answer.

The last real answer counts, even if it is broken. Nothing here runs code, so no reply gets a second
guess.
"""

from __future__ import annotations

import ast
import re
from dataclasses import dataclass, field

from .effects import Effects
from .names import FUNCTIONS, IMPORTS, Statement
from .origins import LITERAL_WORDS, Origins

_ONLY_SHOWS = frozenset({"print", "display", "show"})
_WORD = re.compile(r"'[^'\n]*'|\"[^\"\n]*\"|#.*|\b([^\W\d]\w*)")


@dataclass
class Candidate:
    """One block of a reply, parsed."""

    text: str
    statements: list[Statement] = field(default_factory=list)
    error: SyntaxError | None = None
    is_body: bool = False
    """It is to stand inside the function that the task asks for."""
    answers: bool = False
    """It gives an answer, though a later block may replace that."""

    def defines(self, name: str) -> bool:
        """Whether the block makes `name` a function, perhaps as a second name for one."""
        functions = {n for s in self.statements if is_function(s.node) for n in s.binds}
        return name in functions or any(
            name in s.binds and getattr(getattr(s.node, "value", None), "id", "") in functions
            for s in self.statements
        )


def is_function(node: ast.stmt) -> bool:
    return isinstance(node, FUNCTIONS) or (
        isinstance(node, ast.Assign)
        and isinstance(node.value, ast.Lambda)
        and isinstance(node.targets[0], ast.Name)
    )


def attempts_answer(text: str, answer: set[str], function: str | None) -> bool:
    """For text that does not parse. Printed output often does not, as in `result = [2 4 6]`."""
    names = "|".join(map(re.escape, sorted(answer))) or r"\w+"
    pattern = rf"(?:def )?(?:\w+, ?){{0,8}}(?:{names})\b ?(?:[=(\[,]|[-+*/]=)"
    if function:
        pattern = rf"def {function}\b|return\b"
    if re.search(rf"(?m)^[ \t]*(?:{pattern})", text) is None:
        return False
    words = set(_WORD.findall(text)) - answer - {""}
    return not (words <= LITERAL_WORDS and re.search(r"\d", text))


def choose(blocks: list[Candidate], origins: Origins, function: str | None) -> int:
    """The number of the block that counts. It also sets `answers`, and cuts demonstrations off."""
    chosen = None
    for i, block in enumerate(blocks):
        if block.error:
            block.answers = attempts_answer(block.text, origins.answer, function)
        elif function:
            block.answers = _gives_function(block, origins, function)
        else:
            statements, found = origins.read(block.statements)
            block.answers = origins.replaces(found)
            if found and not block.answers:
                statements = [s for s in statements if origins.answer.isdisjoint(s.writes)]
            block.statements = statements
        chosen = i if block.answers else chosen
    if chosen is None:
        working = (i for i in range(len(blocks) - 1, -1, -1) if _does_work(blocks[i]))
        chosen = next(working, len(blocks) - 1)
    for block in blocks[:chosen]:
        if not block.answers:  # An example that it made up was never meant to replace the inputs.
            block.statements = [s for s in block.statements if not origins.makes_up_input(s)]
    return chosen


def _gives_function(block: Candidate, origins: Origins, function: str) -> bool:
    """A function or a body does. So does a script that gets the result without calling it."""
    if block.defines(function) or any(s.returns for s in block.statements):
        return True
    if any(function in origins.effects.of(s).reads for s in block.statements):
        return False
    return any(map(origins.is_real, origins.read(block.statements)[1].values()))


def _does_work(block: Candidate) -> bool:
    def only_shows(statement: Statement) -> bool:
        node = statement.node
        return isinstance(node, ast.Expr) and (
            not isinstance(node.value, ast.Call)
            or not _ONLY_SHOWS.isdisjoint(statement.identifiers)
        )

    return not all(map(only_shows, block.statements))


def joined(
    used: list[Candidate], later: list[Candidate], effects: Effects
) -> tuple[str, list[Statement]]:
    """The text of the blocks that count, and their statements, on the lines of that text.

    A later block that only defines things counts too, if it mends or supplies a helper.
    """
    body = [s for block in used for s in block.statements]
    later = list(filter(_only_defines, later))
    read = {name for s in body for name in effects.of(s).reads} if later else set()
    later = [b for b in later if any(is_function(s.node) and s.binds & read for s in b.statements)]
    offset = 0
    for block in (*used, *later):
        for statement in block.statements if offset else ():
            if statement.node.lineno:
                ast.increment_lineno(statement.node, offset)
            statement.loop_line += offset if statement.loop_line else 0
        offset += block.text.count("\n") + 1
    supplied = [s for block in later for s in block.statements]
    mended = {name for s in supplied if is_function(s.node) for name in s.binds}
    body = [s for s in body if not (is_function(s.node) and s.binds & mended)]
    return "\n".join(block.text for block in (*used, *later)), supplied + body


def _only_defines(block: Candidate) -> bool:
    return all(isinstance(s.node, IMPORTS) or is_function(s.node) for s in block.statements)
