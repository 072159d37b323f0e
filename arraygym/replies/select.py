"""Choose the one solution of a reply, and fit it into its task.

The last block that gives the answer counts, with what it needs from the blocks before it.
Nothing here runs code, so no reply gets a second guess.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Sequence
from dataclasses import dataclass
from types import CodeType

from ..core.messages import Block
from ..core.task import SOLUTION_FILE, SOLUTION_MARK, Program
from ..core.verdict import Failure
from .names import FUNCTIONS, IMPORTS, Statement, free_names, is_definite, statements
from .parse import parse_block

_ONLY_SHOWS = frozenset({"print", "display", "show"})


@dataclass(frozen=True)
class Solution:
    source: str
    """The blocks that count, to which line numbers refer."""
    statements: list[Statement]
    is_body: bool = False

    @property
    def libraries(self) -> set[str]:
        return {name for statement in self.statements for name in statement.libraries}


@dataclass(frozen=True)
class _Parsed:
    text: str
    statements: list[Statement]
    error: SyntaxError | None = None
    is_body: bool = False


class Extractor:
    """Knows one task's set-up and answer."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.before = statements(program.before)
        self.bound = {name for s in self.before for name in s.binds}
        # A live problem's set-up draws on a figure, so a repeat of it must stay whole.
        given = [s for s in self.before if "test_input" in s.reads or not program.live]
        self.inputs = {name for s in given if not isinstance(s.node, IMPORTS) for name in s.binds}
        self.header = ast.parse(program.function).body[0] if program.function else None
        self.name = self.header.name if isinstance(self.header, ast.FunctionDef) else None
        self.answer = {self.name} if self.name else set(program.answer)
        try:
            self.setup = statements(program.setup)
        except SyntaxError:
            self.setup = []
        self.setup_writes = {name for s in self.setup for name in s.writes}
        self.setup_trees: set[str] | None = None

    def select(self, blocks: Sequence[Block]) -> Solution:
        """Raises `Failure` where the reply has no code, or the code that counts does not parse."""
        parsed = [block for text, marked in blocks if (block := self._parse(text, marked))]
        if not parsed:
            raise Failure("no_code", "the reply holds no code")
        last = self._last_answer(parsed)
        block = parsed[last]
        if block.error:
            raise BadSyntax(block.error, block.text)
        kept = block.statements
        defined = {s.node.name for s in kept if isinstance(s.node, FUNCTIONS)}
        if self.answer and self.answer <= defined and not block.is_body:
            kept = self._definitions_only(kept)
        return self._with_earlier(parsed[:last], _Parsed(block.text, kept, None, block.is_body))

    def compile(self, solution: Solution) -> CodeType:
        body = self._body(solution)
        shown = self._needed_setup(solution.statements)
        try:
            return compile(
                ast.Module([*shown, *body], []), SOLUTION_FILE, "exec", dont_inherit=True
            )
        except SyntaxError as error:
            raise BadSyntax(error, solution.source) from None
        except (ValueError, RecursionError, MemoryError):
            raise BadSyntax(SyntaxError("nested too deeply"), solution.source) from None

    def fit(self, code: str) -> str:
        """One of the task's own solutions, as the whole program that would run for it."""
        solution = self.select([(code, True)])
        self.compile(solution)
        body = [*self._needed_setup(solution.statements), *self._body(solution)]
        return ast.unparse(ast.Module(body, []))

    def as_insertion(self, solution: Solution) -> str:
        """The solution as text for the gap in DS-1000's own test program."""
        try:
            text = "\n".join(map(ast.unparse, self._body(solution)))
        except (RecursionError, ValueError):
            raise Failure("syntax_error", "SyntaxError: too deeply nested, or too large") from None
        # That program has opened the function already. Close it, and define it again, whole.
        return f"    pass\n{text}" if self.name else text

    def _body(self, solution: Solution) -> list[ast.stmt]:
        body = [s.node for s in solution.statements]
        return self._inside_function(body) if solution.is_body else body

    def _parse(self, text: str, marked: bool) -> _Parsed | None:
        try:
            nodes = parse_block(text, marked=marked, function_body=self.name is not None)
            found = [Statement(node) for node in nodes if not _is_placeholder(node)]
            found = self._without_setup(found)
        except (RecursionError, ValueError):
            return _Parsed(text, [], SyntaxError("too deeply nested, or too large"))
        except SyntaxError as error:
            return _Parsed(text, [], error) if marked or self._mentions_answer(text) else None
        whole = any(isinstance(s.node, FUNCTIONS) and s.node.name == self.name for s in found)
        is_body = self.name is not None and (any(s.returns for s in found) or not whole)
        return _Parsed(text, found, None, is_body) if nodes else None

    def _mentions_answer(self, text: str) -> bool:
        names = "|".join(map(re.escape, sorted(self.answer))) or r"\w+"
        pattern = rf"(?:def )?(?:\w+, ?){{0,8}}(?:{names})\b ?(?:[=(\[,]|[-+*/]=)"
        if self.name:
            pattern += r"|return\b"
        return re.search(rf"(?m)^[ \t]*(?:{pattern})", text) is not None

    def _answers(self, block: _Parsed) -> bool:
        if block.error:
            return self._mentions_answer(block.text)
        named = {*self.answer, *self.program.answer}
        return any(
            (s.returns and self.name) or not named.isdisjoint(s.binds | s.changes)
            for s in block.statements
        )

    def _last_answer(self, parsed: list[_Parsed]) -> int:
        backwards = range(len(parsed) - 1, -1, -1)
        for counts in (self._answers, _does_work):
            if (found := next((i for i in backwards if counts(parsed[i])), None)) is not None:
                return found
        return len(parsed) - 1

    def _without_setup(self, block: list[Statement]) -> list[Statement]:
        """Drop the repeated statements that would put the example in place of the inputs."""
        kept: list[Statement] = []
        changed: set[str] = set()
        for statement in block:
            if isinstance(statement.node, IMPORTS):
                kept.append(statement)
            elif not (changed.isdisjoint(statement.reads) and self._is_setup(statement)):
                # After the solution has changed what it reads, a repeat is a step of its own.
                if not (
                    changed.isdisjoint(statement.reads) and self.inputs.isdisjoint(statement.reads)
                ):
                    changed |= statement.binds | statement.changes
                kept.append(statement)
            elif self._is_example_only(statement):
                statement.loop_line = 0
                kept.append(statement)
        return kept

    def _is_setup(self, statement: Statement) -> bool:
        if not statement.writes <= self.setup_writes:
            return False
        if self.setup_trees is None:
            self.setup_trees = {ast.dump(s.node) for s in self.setup}
        return ast.dump(statement.node) in self.setup_trees

    def _is_example_only(self, statement: Statement) -> bool:
        return self.inputs.isdisjoint(statement.writes) and "load_data" not in statement.reads

    def _definitions_only(self, block: list[Statement]) -> list[Statement]:
        """Where a function is the answer, calls that show it off are no part of it."""
        writers: dict[str, list[Statement]] = {}
        for statement in block:
            if isinstance(statement.node, ast.FunctionDef) and statement.node.name == self.name:
                statement.reads -= _forget_example_defaults(statement.node, self.header)
            for name in statement.writes:
                writers.setdefault(name, []).append(statement)
        kept = {s for s in block if isinstance(s.node, IMPORTS)}
        pending = list(self.answer)
        while pending:
            for statement in writers.pop(pending.pop(), ()):
                if statement not in kept:
                    kept.add(statement)
                    pending += statement.reads
        return [s for s in block if s in kept]

    def _with_earlier(self, earlier: list[_Parsed], final: _Parsed) -> Solution:
        used = [final]
        needed = free_names(final.statements) if earlier else set()
        if earlier and not final.is_body:
            needed |= self.answer.difference(self.inputs, *(s.binds for s in final.statements))
        for block in reversed(earlier):
            draft = self._answers(block)
            kept = []
            for statement in reversed(block.statements):
                wanted = "*" in statement.binds or not needed.isdisjoint(statement.writes)
                if wanted and not statement.returns and not self._spoils_inputs(statement, draft):
                    kept.append(statement)
                    needed -= statement.binds if is_definite(statement) else set()
                    needed |= statement.reads
            if kept:
                used.append(_Parsed(block.text, kept[::-1]))
        used.reverse()
        offset = 0
        for block in used:
            for statement in block.statements if offset else ():
                ast.increment_lineno(statement.node, offset)
                statement.loop_line += offset if statement.loop_line else 0
            offset += block.text.count("\n") + 1
        source = "\n".join(block.text for block in used)
        return Solution(source, [s for block in used for s in block.statements], final.is_body)

    def _spoils_inputs(self, statement: Statement, draft: bool) -> bool:
        """A draft's work on the inputs is withdrawn, and a made-up example was never meant."""
        if isinstance(statement.node, IMPORTS):
            return False
        made_up = statement.reads <= self.bound - self.inputs
        written = statement.writes & (self.inputs | self.bound if draft else self.inputs)
        return bool(written) and (draft or made_up)

    def _inside_function(self, body: list[ast.stmt]) -> list[ast.stmt]:
        function = ast.parse(self.program.function).body[0]
        assert isinstance(function, ast.FunctionDef)
        _hide_lines(function)
        outside = [n for n in body if isinstance(n, ast.ImportFrom) and _only_at_top(n)]
        mark = [ast.unparse(node) for node in function.body].index(SOLUTION_MARK)
        inside = [node for node in body if node not in outside]
        function.body[mark : mark + 1] = inside or [_hide_lines(ast.Pass())]
        return [*outside, function]

    def _needed_setup(self, block: list[Statement]) -> list[ast.stmt]:
        """What the prompt defines and the solution uses, where the task's program lacks it."""
        needed = (free_names(block) & self.setup_writes) - self.bound
        shown: list[ast.stmt] = []
        for statement in reversed(self.setup) if needed else ():
            if not needed.isdisjoint(statement.writes) and self._is_example_only(statement):
                shown.append(_hide_lines(statement.node))
                needed |= statement.reads - self.bound
        return shown[::-1]


class BadSyntax(Failure):
    def __init__(self, error: SyntaxError, source: str) -> None:
        super().__init__("syntax_error", f"{type(error).__name__}: {error.msg}", error.lineno or 0)
        self.source = source


def _does_work(block: _Parsed) -> bool:
    def only_shows(statement: Statement) -> bool:
        node = statement.node
        return isinstance(node, ast.Expr) and (
            not isinstance(node.value, ast.Call)
            or not _ONLY_SHOWS.isdisjoint(statement.identifiers)
        )

    return not all(map(only_shows, block.statements))


def _is_placeholder(node: ast.stmt) -> bool:
    """The prompt's own `result = ...`."""
    return isinstance(node, ast.Assign) and getattr(node.value, "value", None) is ...


def _only_at_top(node: ast.ImportFrom) -> bool:
    return node.names[0].name == "*" or node.module == "__future__"


def _hide_lines(node: ast.stmt) -> ast.stmt:
    """Line 0 marks code that is not the solution's."""
    for part in ast.walk(node):
        if "lineno" in part._attributes:
            vars(part).update(lineno=0, end_lineno=0, col_offset=0, end_col_offset=0)
    return node


def _forget_example_defaults(function: ast.FunctionDef, header: ast.stmt | None) -> set[str]:
    """Blank defaults such as `a=example_a` where the call passes a value, and name them."""
    assert isinstance(header, ast.FunctionDef)
    defaults = function.args.defaults
    passed = len(header.args.args) - (len(function.args.args) - len(defaults))
    forgotten = set()
    for i, default in enumerate(defaults[: max(passed, 0)]):
        if isinstance(default, ast.Name):
            forgotten.add(default.id)
            defaults[i] = ast.copy_location(ast.Constant(None), default)
    return forgotten - Statement(function).reads
