"""Which statements an answer depends on."""

from __future__ import annotations

import builtins

from . import calls
from .candidates import Candidate, is_function
from .effects import STATE, Effects
from .names import IMPORTS, Statement, is_definite

_BUILTINS = frozenset(dir(builtins))


def for_functions(block: list[Statement], answer: set[str], effects: Effects) -> list[Statement]:
    """Where functions are the answer, the calls that show them off are no part of it."""
    if all(isinstance(s.node, IMPORTS) or s.binds == answer for s in block):
        return block
    # A function finds a name wherever it is defined, so the order does not matter here.
    writers: dict[str, list[Statement]] = {}
    for statement in block:
        effect = effects.of(statement)
        shows_off = answer & effect.reads and not answer & statement.binds
        if not shows_off or is_function(statement.node):
            for name in statement.binds | effect.changes | effect.touches:
                writers.setdefault(name, []).append(statement)
    kept = {s for s in block if isinstance(s.node, IMPORTS)}
    pending = list(answer)
    while pending:
        for statement in writers.pop(pending.pop(), ()):
            if statement not in kept:
                kept.add(statement)
                pending += effects.of(statement).reads
                pending += [STATE] * bool(statement.identifiers & calls.DRAWS)
    return [s for s in block if s in kept]


class Slice:
    """Goes back through a reply, and keeps what may affect the names that are needed."""

    def __init__(
        self, effects: Effects, answer: set[str], bound: set[str], known: set[str], *, live: bool
    ) -> None:
        """The task's program defines `bound`, and its prompt may add more to make `known`."""
        self.effects = effects
        self.answer = answer
        self.given = {STATE, *bound} - effects.libraries.keys()
        self.known = known | _BUILTINS | {name for s in effects.statements for name in s.binds}
        self.live = live
        self.needed = {STATE}

    def with_earlier(self, earlier: list[Candidate], final: Candidate) -> list[Candidate]:
        """`final`, after what it needs from each of the blocks before it."""
        self.needed |= set() if final.is_body else self.answer
        for statement in reversed(final.statements):
            self._keep(statement)
        used = [final]
        for block in reversed(earlier):
            is_draft = block.answers and self.needed.isdisjoint(self.answer - self.given)
            kept = self._from_draft(block.statements) if is_draft else self._from(block.statements)
            if kept:
                used.append(Candidate(block.text, kept))
        return used[::-1]

    def _from_draft(self, block: list[Statement]) -> list[Statement]:
        """A draft's answer is withdrawn, and so is its work on the inputs."""
        aside = {name for name in self.given if name in self.needed}
        self.needed -= aside
        lasting = [s for s in block if self.answer.isdisjoint(s.writes) or s.writes & self.needed]
        kept = self._from(lasting)
        self.needed |= aside
        return kept

    def _from(self, block: list[Statement]) -> list[Statement]:
        return [self._keep(s) for s in reversed(block) if self._is_wanted(s)][::-1]

    def _keep(self, statement: Statement) -> Statement:
        if is_definite(statement):
            self.needed -= statement.binds
        self.needed |= self.effects.of(statement).reads
        return statement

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
        runs = statement.reads <= self.known or "*" in self.known
        return runs and self.effects.reaches(effect.touches, self.needed)
