"""Make the one program that counts out of a reply's blocks, and fit it into its task."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from dataclasses import dataclass
from types import CodeType

from ..core.task import SOLUTION_FILE, SOLUTION_MARK, Program
from ..core.verdict import Failure
from . import remarks
from .blocks import Block
from .choice import Candidate, Choice, attempts_answer, for_functions
from .constants import Constants
from .effects import Effects
from .names import IMPORTS, Statement, free_names, is_function, statements
from .parse import is_idle, parse_block
from .repeats import Setup, saved_inputs
from .shows import may_show, without_shows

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
        question = program.question
        self.live, self.function = program.live, question.function
        self.variables = set(question.answer)
        self.is_chain = bool(program.rules.steps)
        self.before = statements(question.before)
        self.bound = {name for s in self.before for name in s.binds}
        # A live problem's set-up draws on a figure, so a repeat of it must stay whole.
        given = [s for s in self.before if "test_input" in s.reads or not self.live]
        self.inputs = {name for s in given if not isinstance(s.node, IMPORTS) for name in s.binds}
        self.header = ast.parse(self.function).body[0] if self.function else None
        self.name = self.header.name if isinstance(self.header, ast.FunctionDef) else None
        self.answer = {self.name} if self.name else self.variables
        self.read_after = free_names(statements(question.after))
        try:
            self.setup = statements(question.setup)
        except SyntaxError:
            self.setup = []
        self.example = Setup([*self.setup, *statements(question.quoted)], self.before, self.inputs)
        self.imports = [s for s in (*self.before, *self.setup) if isinstance(s.node, IMPORTS)]

    def select(self, blocks: Sequence[Block]) -> Solution:
        """Raises `Failure` where the reply has no code, or the code that counts does not parse."""
        constants = Constants()
        parsed = [found for block in blocks if (found := self._parse(block, constants))]
        if not parsed:
            raise Failure("no_code", "the reply holds no code")
        try:
            return self._assemble(parsed)
        except (RecursionError, ValueError):
            raise BadSyntax(SyntaxError(_TOO_LARGE), parsed[-1].block.text) from None

    def compile(self, solution: Solution) -> CodeType:
        try:
            return compile(self._module(solution), SOLUTION_FILE, "exec", dont_inherit=True)
        except SyntaxError as error:
            raise BadSyntax(error, solution.source) from None
        except (ValueError, RecursionError):
            raise BadSyntax(SyntaxError("nested too deeply"), solution.source) from None

    def fit(self, code: str) -> str:
        """One of the task's own solutions, as the whole program that would run for it."""
        solution = self.select([Block(code, labelled=True)])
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
        if self.live:
            return ""
        effects = self._effects([block])
        if solution.is_body:
            answers = self._returns(block)
        else:
            answers = any(self.answer & (e.writes | e.touches) for e in effects.values())
        if not (raised or answers):
            return remarks.unset(block, self.answer, self.name, effects)
        return remarks.overwritten(block, self.answer | self.variables, self.name, effects)

    def _returns(self, body: list[Statement]) -> bool:
        """Some tasks end the function with a `return` of their own."""
        return any(s.returns for s in body) or "return" in self.function

    def _parse(self, block: Block, constants: Constants) -> Candidate | None:
        try:
            nodes = parse_block(block.text, marked=block.labelled, function_body=bool(self.name))
            found = [Statement(node) for node in nodes if not self._is_placeholder(node)]
            if not block.labelled:
                found = [s for s in found if not self._is_words(s)]
            kept = self.example.without_repeats(found, constants, restore=not self.live)
        except (RecursionError, ValueError):
            return Candidate(block, error=SyntaxError(_TOO_LARGE))
        except SyntaxError as error:
            counts = block.labelled or attempts_answer(block.text, self.answer, self.name)
            return Candidate(block, error=error) if counts else None
        return Candidate(block, kept) if found or (nodes and block.labelled) else None

    def _is_words(self, statement: Statement) -> bool:
        """Words and output may parse, as `Done` and `[1, 2]` do. `a * k` alone is code, though."""
        if not is_idle(statement.node):
            return False
        is_name = isinstance(getattr(statement.node, "value", None), ast.Name)
        return is_name or self.inputs.isdisjoint(statement.reads)

    def _is_placeholder(self, node: ast.stmt) -> bool:
        """The prompt's own `result = ...`, or its function with `...` for a body."""
        if isinstance(node, ast.FunctionDef) and node.name == self.name:
            return all(isinstance(step, ast.Pass) or is_idle(step) for step in node.body)
        return isinstance(node, ast.Assign) and getattr(node.value, "value", None) is ...

    def _effects(self, blocks: list[list[Statement]]) -> Effects:
        effects = Effects([*self.imports, *(s for block in blocks for s in block)], self.inputs)
        for block in blocks:
            effects.follow(block)
        return effects

    def _is_body(self, block: Candidate) -> bool:
        """Whether it is to stand inside the function that the task asks for."""
        returns = any(s.returns for s in block.statements)
        return self.name is not None and (returns or not block.defines(self.name))

    def _is_plain(self, block: Candidate) -> bool:
        """Most replies are one block that sets its answer once and shows nothing."""
        code = block.statements
        settings = [i for i, s in enumerate(code) if s.returns or s.binds & self.answer]
        return settings == [len(code) - 1] and not may_show(code)

    def _assemble(self, blocks: list[Candidate]) -> Solution:
        if len(blocks) == 1 and self._is_plain(blocks[0]):
            return Solution(blocks[0].block.text, blocks[0].statements, self._is_body(blocks[0]))
        effects = self._effects([block.statements for block in blocks])
        variables = self.variables or {"result"} if self.name else self.variables
        choice = Choice(effects, self.example, variables, self.name)
        earlier, final, later = choice.among(blocks)
        if final.error:
            raise BadSyntax(final.error, final.block.text)
        is_body, code = self._is_body(final), final.statements
        if is_body and not self._returns(code) and any(block.answers for block in earlier):
            # A script that is offered in place of the function is graded on its `result`.
            code = [*code, Statement(hide_lines(ast.parse("return result").body[0]))]
        answer = self.variables if is_body else self.answer
        if not is_body and answer and all(map(final.defines, answer)):
            code = list(map(self._without_example_defaults, code))
            needed = set(for_functions(code, answer, effects.again(code)))
            code = [s for s in code if s in needed or isinstance(s.node, IMPORTS)]
        effects.learn(code)
        if not self.live:
            code = without_shows(code, answer, self.read_after, effects)
            effects.learn(code)
        if self.is_chain and not all(map(_only_names, code)):
            # Steps that were quoted on the way to the answer are not to be taken twice.
            for block in earlier:
                block.answers = True
        # Marked code that sets nothing must not fall back on a draft's answer.
        is_unset = final.answers and not any(answer & effects[s].writes for s in code)
        used = choice.with_earlier(earlier, code, set() if is_body or is_unset else set(answer))
        used.append(Candidate(final.block, code))
        program = [s for block in used for s in block.statements]
        helpers = [] if self.live else choice.helpers(later, program)
        supplied = [s for block in helpers for s in block.statements]
        mended = {name for s in supplied if is_function(s.node) for name in s.binds}
        program = [s for s in program if not (is_function(s.node) and s.binds & mended)]
        return Solution(_joined(used + helpers), supplied + program, is_body)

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
        body = [*self._needed_setup(solution), *self._body(solution)]
        body.sort(key=lambda node: getattr(node, "module", None) != "__future__")
        return ast.Module(body, [])

    def _body(self, solution: Solution) -> list[ast.stmt]:
        body = [s.node for s in solution.statements]
        return self._inside_function(body) if solution.is_body else body

    def _inside_function(self, body: list[ast.stmt]) -> list[ast.stmt]:
        function = ast.parse(self.function).body[0]
        assert isinstance(function, ast.FunctionDef)
        hide_lines(function)
        outside = [n for n in body if isinstance(n, ast.ImportFrom) and _only_at_top(n)]
        mark = [ast.unparse(node) for node in function.body].index(SOLUTION_MARK)
        inside = [node for node in body if node not in outside]
        function.body[mark : mark + 1] = inside or [hide_lines(ast.Pass())]
        return [*outside, function]

    def _needed_setup(self, solution: Solution) -> list[ast.stmt]:
        """What the prompt defines and the solution uses, where the task's program lacks it."""
        block = solution.statements
        needed = (free_names(block) & self.example.writes) - self.bound
        if solution.is_body and self.header:
            needed -= {node.arg for node in ast.walk(self.header) if isinstance(node, ast.arg)}
        shown: list[ast.stmt] = []
        for statement in reversed(self.setup) if needed else ():
            if not needed.isdisjoint(statement.writes) and self.example.is_example_only(statement):
                shown.append(hide_lines(statement.node))
                needed |= statement.reads - self.bound
        return [*map(hide_lines, saved_inputs(block, self.inputs)), *reversed(shown)]


class BadSyntax(Failure):
    def __init__(self, error: SyntaxError, source: str) -> None:
        super().__init__("syntax_error", f"{type(error).__name__}: {error.msg}", error.lineno or 0)
        self.source = source


def _joined(blocks: list[Candidate]) -> str:
    """The text of the blocks. Their statements are moved to its lines."""
    offset = 0
    for block in blocks:
        for statement in block.statements if offset else ():
            if statement.node.lineno:
                ast.increment_lineno(statement.node, offset)
            statement.loop_line += offset if statement.loop_line else 0
        offset += block.block.text.count("\n") + 1
    return "\n".join(block.block.text for block in blocks)


def _only_names(statement: Statement) -> bool:
    """As an import and `result = a` do."""
    value = getattr(statement.node, "value", None)
    return isinstance(value, ast.Name) or bool(statement.libraries)


def _only_at_top(node: ast.ImportFrom) -> bool:
    return node.names[0].name == "*" or node.module == "__future__"


def hide_lines(node: ast.stmt) -> ast.stmt:
    """Line 0 marks code that is not the solution's."""
    for part in ast.walk(node):
        if "lineno" in part._attributes:
            vars(part).update(lineno=0, end_lineno=0, col_offset=0, end_col_offset=0)
    return node
