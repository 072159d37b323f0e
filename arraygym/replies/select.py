"""Make the one program that counts out of a reply's blocks, and fit it into its task.

1. Each block is parsed, and loses its repeat of the prompt's set-up (`repeats`).
2. The last block that gives a real answer is chosen (`candidates`, `origins`).
3. It loses what only shows the finished answer (`shows`).
4. It gains what it needs from the other blocks (`slices`).

The last three steps rest on what each statement may read and change (`effects`).
"""

from __future__ import annotations

import ast
from collections.abc import Sequence
from dataclasses import dataclass
from types import CodeType

from ..core.messages import Block
from ..core.task import SOLUTION_FILE, SOLUTION_MARK, Program
from ..core.verdict import Failure
from . import remarks, slices
from .candidates import Candidate, attempts_answer, choose, is_function, joined
from .constants import Constants
from .effects import Effects
from .names import IMPORTS, Statement, free_names, statements
from .origins import Origins
from .parse import is_idle, parse_block
from .repeats import Setup, input_keeper
from .shows import without_shows

_TOO_LARGE = "too deeply nested, or too large"


@dataclass(frozen=True)
class Solution:
    source: str
    """The blocks that count, to which line numbers refer."""
    statements: list[Statement]
    is_body: bool = False

    @property
    def libraries(self) -> set[str]:
        return {name for statement in self.statements for name in statement.libraries}


class Extractor:
    """Knows one task's set-up and answer."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.before = statements(program.question.before)
        self.bound = {name for s in self.before for name in s.binds}
        # A live problem's set-up draws on a figure, so a repeat of it must stay whole.
        given = [s for s in self.before if "test_input" in s.reads or not program.live]
        self.inputs = {name for s in given if not isinstance(s.node, IMPORTS) for name in s.binds}
        self.header = (
            ast.parse(program.question.function).body[0] if program.question.function else None
        )
        self.name = self.header.name if isinstance(self.header, ast.FunctionDef) else None
        self.answer = {self.name} if self.name else set(program.question.answer)
        self.read_after = frozenset(free_names(statements(program.question.after)))
        try:
            self.setup = statements(program.question.setup)
        except SyntaxError:
            self.setup = []
        self.example = Setup(self.setup, self.before, self.inputs)
        self.imports = [s for s in (*self.before, *self.setup) if isinstance(s.node, IMPORTS)]

    def select(self, blocks: Sequence[Block], *, shows: bool = False) -> Solution:
        """With `shows`, the prints and checks that follow the answer stay.

        Raises `Failure` where the reply has no code, or the code that counts does not parse.
        """
        constants = Constants()
        parsed = [found for block in blocks if (found := self._parse(*block, constants))]
        if not parsed:
            raise Failure("no_code", "the reply holds no code")
        try:
            return self._assemble(parsed, shows or self.program.live)
        except (RecursionError, ValueError):
            raise BadSyntax(SyntaxError(_TOO_LARGE), parsed[-1].text) from None

    def compile(self, solution: Solution) -> CodeType:
        try:
            return compile(self._module(solution), SOLUTION_FILE, "exec", dont_inherit=True)
        except SyntaxError as error:
            raise BadSyntax(error, solution.source) from None
        except (ValueError, RecursionError):
            raise BadSyntax(SyntaxError("nested too deeply"), solution.source) from None

    def fit(self, code: str) -> str:
        """One of the task's own solutions, as the whole program that would run for it."""
        solution = self.select([(code, True)])
        self.compile(solution)
        return ast.unparse(self._module(solution))

    def as_insertion(self, solution: Solution) -> str:
        """The solution as text for the gap in DS-1000's own test program."""
        try:
            text = "\n".join(map(ast.unparse, self._body(solution)))
        except (RecursionError, ValueError):
            raise Failure("syntax_error", f"SyntaxError: {_TOO_LARGE}") from None
        # That program has opened the function already. Close it, and define it again, whole.
        return f"    pass\n{text}" if self.name else text

    def remark(self, solution: Solution, *, raised: bool = False) -> str:
        """What a reader should know about a solution that has failed, or nothing.

        One that has `raised` an exception did not get as far as leaving its answer anywhere.
        """
        block = solution.statements
        if self.program.live:
            return ""
        if not raised and solution.is_body and not self._returns(block):
            return remarks.no_return(block, self.name or "")
        try:
            effects = self._effects(block)
            answers = solution.is_body or any(effects.writes(s, self.answer) for s in block)
            if not (raised or answers):
                return remarks.unset(block, self.answer, self.inputs)
            if all(s.binds.isdisjoint(self.inputs) and not is_function(s.node) for s in block):
                return ""
            return remarks.overwritten(block, self.name, lambda: self._origins(effects))
        except (RecursionError, ValueError):
            return ""

    def _returns(self, body: list[Statement]) -> bool:
        """Some tasks end the function with a `return` of their own."""
        return any(s.returns for s in body) or "return" in self.program.question.function

    def _parse(self, text: str, marked: bool, constants: Constants) -> Candidate | None:
        try:
            nodes = parse_block(text, marked=marked, function_body=self.name is not None)
            found = [Statement(node) for node in nodes if not self._is_placeholder(node)]
            found = self.example.without_repeats(found, constants, restore=not self.program.live)
        except (RecursionError, ValueError):
            return Candidate(text, error=SyntaxError(_TOO_LARGE))
        except SyntaxError as error:
            counts = marked or attempts_answer(text, self.answer, self.name)
            return Candidate(text, error=error) if counts else None
        block = Candidate(text, found)
        if self.name:
            block.is_body = any(s.returns for s in found) or not block.defines(self.name)
        return block if nodes else None

    def _is_placeholder(self, node: ast.stmt) -> bool:
        """The prompt's own `result = ...`, or its function with `...` for a body."""
        if isinstance(node, ast.FunctionDef) and node.name == self.name:
            return all(isinstance(step, ast.Pass) or is_idle(step) for step in node.body)
        return isinstance(node, ast.Assign) and getattr(node.value, "value", None) is ...

    def _effects(self, block: list[Statement]) -> Effects:
        return Effects([*self.imports, *block])

    def _origins(self, effects: Effects) -> Origins:
        variables = set(self.program.question.answer or ["result"]) if self.name else self.answer
        return Origins(effects, self.example, variables)

    def _assemble(self, blocks: list[Candidate], shows: bool) -> Solution:
        everything = [s for block in blocks for s in block.statements]
        effects = self._effects(everything)
        chosen = 0
        if len(blocks) > 1 or sum(not self.answer.isdisjoint(s.binds) for s in everything) > 1:
            chosen = choose(blocks, self._origins(effects), self.name)
        earlier, final, later = blocks[:chosen], blocks[chosen], blocks[chosen + 1 :]
        if final.error:
            raise BadSyntax(final.error, final.text)
        if final.is_body and any(block.answers for block in earlier):
            self._return_result(final)
        answer = set(self.program.question.answer) if final.is_body else self.answer
        if not final.is_body and answer and all(map(final.defines, answer)):
            block = list(map(self._without_example_defaults, final.statements))
            final.statements = slices.for_functions(block, answer, effects)
        if not shows:
            final.statements = without_shows(final.statements, answer, effects, self.read_after)
        used = [final]
        if earlier:
            given = self.bound | self.example.writes
            back = slices.Slice(effects, self.answer, self.bound, given, live=self.program.live)
            used = back.with_earlier(earlier, final)
        source, block = joined(used, [] if self.program.live else later, effects)
        return Solution(source, block, final.is_body)

    def _return_result(self, script: Candidate) -> None:
        """A script that is offered in place of the function is graded on its `result`."""
        if not self._returns(script.statements):
            script.statements.append(Statement(hide_lines(ast.parse("return result").body[0])))

    def _without_example_defaults(self, statement: Statement) -> Statement:
        """Blank defaults such as `a=example_a`, where the task's call passes a value."""
        node, header = statement.node, self.header
        if not (isinstance(node, ast.FunctionDef) and node.name == self.name):
            return statement
        assert isinstance(header, ast.FunctionDef)
        defaults = node.args.defaults
        passed = len(header.args.args) - (len(node.args.args) - len(defaults))
        for i, default in enumerate(defaults[: max(passed, 0)]):
            if isinstance(default, ast.Name):
                defaults[i] = ast.copy_location(ast.Constant(None), default)
        return Statement(node) if defaults else statement

    def _module(self, solution: Solution) -> ast.Module:
        body = [*self._needed_setup(solution.statements), *self._body(solution)]
        body.sort(key=lambda node: getattr(node, "module", None) != "__future__")
        return ast.Module(body, [])

    def _body(self, solution: Solution) -> list[ast.stmt]:
        body = [s.node for s in solution.statements]
        return self._inside_function(body) if solution.is_body else body

    def _inside_function(self, body: list[ast.stmt]) -> list[ast.stmt]:
        function = ast.parse(self.program.question.function).body[0]
        assert isinstance(function, ast.FunctionDef)
        hide_lines(function)
        outside = [n for n in body if isinstance(n, ast.ImportFrom) and _only_at_top(n)]
        mark = [ast.unparse(node) for node in function.body].index(SOLUTION_MARK)
        inside = [node for node in body if node not in outside]
        function.body[mark : mark + 1] = inside or [hide_lines(ast.Pass())]
        return [*outside, function]

    def _needed_setup(self, block: list[Statement]) -> list[ast.stmt]:
        """What the prompt defines and the solution uses, where the task's program lacks it."""
        needed = (free_names(block) & self.example.writes) - self.bound
        shown: list[ast.stmt] = []
        for statement in reversed(self.setup) if needed else ():
            if not needed.isdisjoint(statement.writes) and self.example.is_example_only(statement):
                shown.append(hide_lines(statement.node))
                needed |= statement.reads - self.bound
        return [*map(hide_lines, input_keeper(block, self.inputs)), *reversed(shown)]


class BadSyntax(Failure):
    def __init__(self, error: SyntaxError, source: str) -> None:
        super().__init__("syntax_error", f"{type(error).__name__}: {error.msg}", error.lineno or 0)
        self.source = source


def _only_at_top(node: ast.ImportFrom) -> bool:
    return node.names[0].name == "*" or node.module == "__future__"


def hide_lines(node: ast.stmt) -> ast.stmt:
    """Line 0 marks code that is not the solution's."""
    for part in ast.walk(node):
        if "lineno" in part._attributes:
            vars(part).update(lineno=0, end_lineno=0, col_offset=0, end_col_offset=0)
    return node
