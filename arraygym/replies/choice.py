"""Choose the block that gives the answer, and take what it needs from the others."""

from __future__ import annotations

import ast
import builtins
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from .blocks import Block
from .effects import Effects
from .names import (
    FUNCTIONS,
    IMPORTS,
    Statement,
    called,
    free_names,
    is_function,
    parameters,
    same_tree,
    words,
)
from .parse import is_idle
from .repeats import Setup

_LITERAL_WORDS = words(
    """np numpy pd pandas torch array asarray matrix tensor DataFrame Series Index Timestamp data
    to_datetime index columns name dtype shape nan NaN NaT NA inf True False None float int bool str
    object int8 int16 int32 int64 uint8 uint16 uint32 uint64 float32 float64 datetime64 timedelta64
    True_ False_ bool_ str_ e j"""
)
_WORD = re.compile(r"'[^'\n]*'|\"[^\"\n]*\"|#.*|\b([^\W\d]\w*)")
_COMPUTES = (ast.BinOp, ast.Compare, ast.Subscript, ast.AugAssign)
_DRAFTS = 4
"""How many of the latest answers a demonstration may be of."""


@dataclass
class Candidate:
    """One block of a reply, parsed."""

    block: Block
    statements: list[Statement] = field(default_factory=list)
    error: SyntaxError | None = None
    answers: bool = False
    """It gives an answer, though a later block may replace that."""

    def defines(self, name: str) -> bool:
        """Whether the block makes `name` a function, perhaps as a second name for one."""
        functions = {n for s in self.statements if is_function(s.node) for n in s.binds}
        return name in functions or any(
            name in s.binds and getattr(getattr(s.node, "value", None), "id", "") in functions
            for s in self.statements
        )


@dataclass
class _Attempt:
    """An answer: the blocks before it, its own block up to its end, and the inputs that it uses."""

    earlier: list[Candidate]
    statements: list[Statement]
    inputs: set[str]


def attempts_answer(text: str, answer: set[str], function: str | None) -> bool:
    """For text that does not parse. Printed output often does not, as in `result = [2 4 6]`."""
    names = "|".join(map(re.escape, sorted(answer))) or r"\w+"
    pattern = rf"(?:def )?(?:\w+, ?){{0,8}}(?:{names})\b ?(?:[=(\[,]|[-+*/]=)"
    if function:
        pattern = rf"def {function}\b|return\b"
    if re.search(rf"(?m)^[ \t]*(?:>>> |\.\.\. +)?(?:{pattern})", text) is None:
        return False
    used = set(_WORD.findall(text)) - answer - {""}
    return not (used <= _LITERAL_WORDS and re.search(r"\d", text))


class Choice:
    def __init__(
        self, effects: Effects, example: Setup, answer: set[str], function: str | None
    ) -> None:
        """Where a `function` is asked for, `answer` has the variables of a script in its place."""
        self.effects, self.answer, self.function = effects, answer, function
        self.inputs, self.tables = effects.inputs, effects.inputs - example.scalars
        self.known = {*dir(builtins), *example.bound, *effects.inputs, "plt", "sns"}
        self.known.update(*(statement.binds for statement in effects))
        self.attempts: list[_Attempt] = []

    def among(self, blocks: list[Candidate]) -> tuple[list[Candidate], Candidate, list[Candidate]]:
        """The block that counts, between those before it and those after it."""
        read: list[Candidate] = []
        marked, chosen = 0, None
        for block in blocks:
            tag = block.block.answer
            if (marked and not tag) or (self.attempts and tag == marked and self._explains(block)):
                continue
            if tag != marked and (self._gives_answer(block) or self._works_on_inputs(block)):
                marked, self.attempts = tag, []
                block.answers = True
            block.answers |= self._answers(read, block)
            if block.answers:
                chosen = len(read)
            read.append(block)
        if chosen is None:
            chosen = max(
                range(len(read)), key=lambda i: (_does_work(read[i]), read[i].block.labelled, i)
            )
        for block in read[:chosen]:
            if not block.answers:  # Its own example was never meant to replace the inputs.
                block.statements = [s for s in block.statements if not self._makes_up_input(s)]
        return read[:chosen], read[chosen], read[chosen + 1 :]

    def with_earlier(
        self, earlier: list[Candidate], final: list[Statement], needed: set[str]
    ) -> list[Candidate]:
        """What `final` needs of each earlier block."""
        for statement in reversed(final):
            self.effects.note_needs(statement, needed)
        used = []
        for block in reversed(earlier):
            # A call on names that nothing defines only shows a signature.
            lasting = [s for s in block.statements if not s.returns and (s.binds or self._runs(s))]
            withdrawn: set[str] = set()
            if block.answers and needed.isdisjoint(self.answer - self.inputs):
                withdrawn = needed & self.inputs
                needed -= withdrawn
                lasting = [s for s in lasting if not s.writes & self.answer or s.writes & needed]
            if kept := self.effects.needed(lasting, needed):
                used.append(Candidate(block.block, kept))
            needed |= withdrawn
        return used[::-1]

    def helpers(self, later: list[Candidate], program: list[Statement]) -> list[Candidate]:
        """What later blocks supply of the program's helpers, or mend in them."""
        read = {name for s in program for name in self.effects[s].reads}
        supplied = []
        for block in reversed(later):
            only_defines = all(is_function(s.node) or s.libraries for s in block.statements)
            functions = [s for s in block.statements if is_function(s.node) and s.binds & read]
            # Beside other code, a `main()` is that block's own.
            names = {min(s.binds) for s in functions if only_defines or _is_general(s.node)}
            if names:
                kept = for_functions(block.statements, names, self.effects)
                kept = [s for s in kept if not self._makes_up_input(s)]
                supplied.append(Candidate(block.block, kept))
                read -= names
        return supplied[::-1]

    def _answers(self, earlier: list[Candidate], block: Candidate) -> bool:
        """Whether the block gives a new answer. This cuts its demonstrations off."""
        if block.error:
            return attempts_answer(block.block.text, self.answer, self.function)
        if self.function and self._gives_function(block):
            self.attempts.append(_Attempt([], block.statements, self.inputs))
            return True
        if any(self.function in self.effects[s].reads for s in block.statements):
            return False
        last, start = 0, 0
        for end in self._ends(block.statements):
            part = block.statements[start:end]
            inputs = set().union(*(self.effects[s].inputs for s in part if self._sets_answer(s)))
            attempt = _Attempt(list(earlier), block.statements[:end], inputs)
            is_step = not start and free_names(part) & (self.answer - self.inputs)
            is_literal = not is_step and not inputs and self._is_literal(part)
            is_output = is_literal and not start and self.attempts
            is_broken = block.block.final and not all(map(self._runs, part))
            is_shown = is_output or (not is_step and not is_broken and self._demonstrates(attempt))
            if not (is_shown or (is_step and self._quotes(part))):
                last = end
                if not is_literal:
                    self.attempts.append(attempt)
            start = end
        if 0 < last < start:
            block.statements = block.statements[:last]
        elif last < start:
            replaced = self.answer | self.inputs
            block.statements = [s for s in block.statements if not s.writes & replaced]
        return last > 0

    def _ends(self, block: list[Statement]) -> Iterator[int]:
        """Where each answer in a block is finished. The next one binds its names afresh."""
        end, given = 0, set[str]()
        for i, statement in enumerate(block):
            if self._sets_answer(statement):
                if statement.binds & given and not free_names(block[end : i + 1]) & self.answer:
                    yield end
                    given = set()
                end = i + 1
                given |= self.effects[statement].writes & self.answer
        if end:
            yield end

    def _quotes(self, part: list[Statement]) -> bool:
        standing = self.attempts[-1].statements if self.attempts else []
        return all(any(same_tree(s.node, old.node) for old in standing) for s in part)

    def _demonstrates(self, new: _Attempt) -> bool:
        """Whether `new` runs an earlier answer's code, or calls its function, on other data."""
        for old in self.attempts[-_DRAFTS:]:
            if new.inputs < old.inputs:
                before, now = self._code(old), self._code(new)
                bodies = [s.node.body for s in before if isinstance(s.node, FUNCTIONS)]
                versions = [before, *(self._as_script(body) for body in bodies)]
                if any(self._repeats(code, now, new.inputs) for code in versions if code):
                    return True
                if _calls_same_function(before, now):
                    return True
        return False

    def _code(self, attempt: _Attempt) -> list[Statement]:
        if any(s.returns for s in attempt.statements):
            return self._as_script([s.node for s in attempt.statements])
        own = self.effects.needed(attempt.statements, {self.function or "", *self.answer})
        earlier = self.with_earlier(attempt.earlier, own, set())
        code = [*(s for block in earlier for s in block.statements), *own]
        return [s for s in code if not isinstance(s.node, IMPORTS)]

    def _repeats(self, old: list[Statement], new: list[Statement], inputs: set[str]) -> bool:
        """Whether `new` is `old`, apart from its names and the statements that make its data."""
        variables = self.inputs.union(*(s.stores for s in old))

        def stands_for(name: str, node: Any) -> bool:
            # While it uses the task's own table, code with another value in it is other code.
            if name not in variables or inputs & self.tables:
                return False
            if isinstance(node, ast.Name):
                return node.id not in self.inputs
            return name in self.inputs and not Statement(node).reads & variables

        pending, computed = old[::-1], set[str]()
        for statement in new:
            if pending and same_tree(pending[-1].node, statement.node, stands_for):
                computed |= statement.writes - self.effects.modules.keys()
                pending.pop()
            elif not pending or statement.reads & computed:
                return False
        return not pending

    def _as_script(self, body: list[ast.stmt]) -> list[Statement]:
        """A function's body, as a demonstration without the function would repeat it."""
        match body[-1]:
            case ast.Return(ast.expr() as value) if not Statement(body[-1]).reads <= self.answer:
                body = [
                    *body[:-1],
                    ast.Assign([ast.Name(min(self.answer), ast.Store())], value, None),
                ]
        steps = list(map(Statement, body))
        code = self.effects.again(steps).needed(steps, set(self.answer))
        return [s for s in code if not s.libraries and "__import__" not in s.reads]

    def _is_literal(self, part: list[Statement]) -> bool:
        """Whether the answer is only written out."""
        code = self.effects.needed(part, set(self.answer))
        code = [s for s in code if not isinstance(s.node, IMPORTS)]
        named = _LITERAL_WORDS.union(*(s.binds for s in code))
        if any(s.identifiers - named or s.reads & self.inputs for s in code):
            return False
        return not any(
            isinstance(node, _COMPUTES) and Statement(node).reads
            for s in code
            for node in ast.walk(s.node)
        )

    def _explains(self, block: Candidate) -> bool:
        """Without a label, a formula or the value of a step only explains the code before it."""
        text, code = block.block.text, block.statements
        is_table = block.error and "=\n" in text
        if block.block.labelled or (block.block.final and not is_table) or ">>> " in text:
            return False
        if block.error:
            is_open = sum(map(text.count, "([{")) > sum(map(text.count, ")]}"))
            return not (is_open or text.endswith(tuple("+-*/@")))
        if not all(self._runs(s) for s in code if self._sets_answer(s)):
            return True
        return all(_gives_values(s.node) for s in code)

    def _runs(self, statement: Statement) -> bool:
        return statement.reads <= self.known or "*" in self.known

    def _sets_answer(self, statement: Statement) -> bool:
        return not self.answer.isdisjoint(self.effects[statement].writes)

    def _gives_function(self, block: Candidate) -> bool:
        return block.defines(self.function or "") or any(s.returns for s in block.statements)

    def _gives_answer(self, block: Candidate) -> bool:
        if block.error:
            return attempts_answer(block.block.text, self.answer, self.function)
        if any(self.function in s.reads for s in block.statements):
            return self._gives_function(block)
        return self._gives_function(block) or any(map(self._sets_answer, block.statements))

    def _works_on_inputs(self, block: Candidate) -> bool:
        """As `a * k` does, which is an answer if it is marked as one, though it sets nothing."""
        reads = free_names([s for s in block.statements if not is_function(s.node)])
        uses_answer = reads & {self.function, *self.answer, *self.effects.functions}
        return bool(reads & self.inputs) and not uses_answer

    def _makes_up_input(self, statement: Statement) -> bool:
        return bool(statement.writes & self.inputs) and not self.effects[statement].inputs


def for_functions(block: list[Statement], names: set[str], effects: Effects) -> list[Statement]:
    """What the functions `names` depend on, wherever it stands, without the calls that try them."""
    code = [s for s in block if is_function(s.node) or s.binds & names or not s.reads & names]
    needed, kept = set(names), list[Statement]()
    while (more := effects.needed(code, set(needed))) != kept:
        kept = more
        needed.update(*(effects[s].reads for s in kept))
    return kept


def _calls_same_function(old: list[Statement], new: list[Statement]) -> bool:
    """Whether `old` only calls a function of the reply's, which `new` uses unchanged."""
    value = getattr(old[-1].node, "value", None) if old else None
    name = called(value) if isinstance(value, ast.Call) else None
    before, now = ([s.node for s in code if is_function(s.node)] for code in (old, new))
    uses_it = all(any(name in s.binds and is_function(s.node) for s in code) for code in (old, new))
    return uses_it and all(any(same_tree(a, b) for b in now) for a in before)


def _gives_values(node: ast.stmt) -> bool:
    """As `result[0] = 2` and `result = [a[0] * k, ...]` do, and `result[result < 0] = 0` not."""
    if not isinstance(node, ast.Assign):
        return False
    match node.value:
        case ast.List(parts) | ast.Call(ast.Attribute(_, "array"), [ast.List(parts)]):
            items = [re.sub(r"\b\d+", "0", ast.unparse(part)) for part in parts]
            if "..." in items or (len(items) > 2 and len(set(items)) == 1):
                return True
    place = getattr(node.targets[0], "slice", node.value)
    return Statement(place).identifiers | Statement(node.value).identifiers <= _LITERAL_WORDS


def _is_general(node: ast.stmt) -> bool:
    return not isinstance(node, FUNCTIONS) or (
        bool(parameters(node)) and not all(map(is_idle, node.body))
    )


def _does_work(block: Candidate) -> bool:
    return any(s.binds or not (is_idle(s.node) or "print" in s.reads) for s in block.statements)
