"""A tool call: a model's code, run as it is given on the example that the prompt shows.

A `Tool` keeps only what the prompt shows of its task, and needs no answer key.
"""

from __future__ import annotations

import ast
import builtins
import contextlib
import re
from dataclasses import replace
from types import CodeType
from typing import Any

from ..core import jobs
from ..core.libraries import imported_by
from ..core.limits import Limits, cpu_limit
from ..core.task import SOLUTION_FILE, SOLUTION_MARK, Program
from ..core.text import clipped, located, printable
from ..core.verdict import Failure
from ..replies.names import Statement, free_names, statements
from ..replies.parse import parse_block
from ..replies.select import BadSyntax, hide_lines
from ..sandbox import preload
from .runner import MissingLibrary, Runner, Sandbox

MAX_CHARS = 5000
"""The most that a call returns."""
_ERROR_CHARS = 800
_FENCE = re.compile(r"^[ \t]*(?:```|~~~).*$", re.M)


class Tool:
    def __init__(self, task_id: str, program: Program, runner: Runner, limits: Limits) -> None:
        self.runner = runner
        question, self.packages = program.question, program.rules.libraries
        self.limits = replace(limits, cpu_seconds=program.rules.cpu_factor * cpu_limit(limits))
        self.seed = jobs.seed_of(task_id)
        self.function = question.function
        self.answer = tuple(
            dict.fromkeys([*(() if question.function else question.answer), "result"])
        )
        self.call = question.example_after.removeprefix("result = ") if question.function else ""
        self.call_reads = tuple(free_names(statements(self.call)) - set(dir(builtins)))
        self.libraries = imported_by(question.before + "\n" + question.after)
        self.shown_libraries = imported_by(question.setup)
        self.set_up = _compiled_set_up(question.setup)

    def run(self, code: str) -> str:
        if len(code) > self.limits.reply_chars:
            return f"The code is longer than the limit of {self.limits.reply_chars} characters."
        shown, failure = "", None
        try:
            with self.runner.budget.step("reading the code", self.limits, "syntax_error"):
                code, block = self._parse(code)
                if not block:
                    return "There is no code to run."
                job = self._job(code, block)
                asked = {name for statement in block for name in statement.libraries}
            match self._on_template(asked, job):
                case [str(shown), str(error), int(line)]:
                    failure = Failure("runtime_error", error[:MAX_CHARS], line) if error else None
                case _:
                    failure = Failure("no_result", "the process exited before it gave a result")
        except Failure as raised:
            failure, code = raised, raised.source if isinstance(raised, BadSyntax) else code
        # The child has bounded and cleaned all this, unless the code has tampered with it.
        parts = [clipped(printable(clipped(shown, MAX_CHARS)), MAX_CHARS - _ERROR_CHARS - 1)]
        if failure:
            parts.append(clipped(f"Error: {located(failure, code)}", _ERROR_CHARS))
        return "\n".join(filter(None, parts)) or "The code ran, and printed nothing."

    def _parse(self, code: str) -> tuple[str, list[Statement]]:
        """The code to which line numbers refer, and its statements."""
        code = code.replace("\r\n", "\n")
        try:
            nodes = parse_block(code, marked=True, function_body=bool(self.function))
        except SyntaxError as error:
            if not _FENCE.search(code):
                raise BadSyntax(error, code) from None
            blocks = [text.strip("\n") for text in _FENCE.split(code)[1::2] if text.strip()]
            code = "\n".join(blocks) or _FENCE.sub("", code).strip("\n")
            try:
                nodes = parse_block(code, marked=True, function_body=bool(self.function))
            except SyntaxError as error:
                raise BadSyntax(error, code) from None
        return code, list(map(Statement, nodes))

    def _job(self, code: str, block: list[Statement]) -> jobs.RunCode:
        body, last = [statement.node for statement in block], None
        if self._is_body(code, block):
            body = [self._inside_function(body)]
        elif isinstance(final := body[-1], ast.Expr):
            body, last = body[:-1], ast.Expression(final.value)
        try:
            module = compile(ast.Module(body, []), SOLUTION_FILE, "exec", dont_inherit=True)
            value = compile(last, SOLUTION_FILE, "eval", dont_inherit=True) if last else None
        except SyntaxError as error:
            raise BadSyntax(error, code) from None
        return jobs.RunCode(
            limits=self.limits,
            seed=self.seed,
            set_up=self.set_up,
            code=module,
            last=value,
            answer=self.answer,
            written=tuple({name for statement in block for name in statement.writes}),
            call=self.call,
            call_reads=self.call_reads,
            thread_pools=any("multiprocessing" in statement.libraries for statement in block),
        )

    def _is_body(self, code: str, block: list[Statement]) -> bool:
        """Some tasks end the function with a `return` of their own. There the indent tells."""
        indented = code.lstrip("\n").startswith(("  ", "\t")) and "return" in self.function
        return bool(self.function) and (indented or any(statement.returns for statement in block))

    def _inside_function(self, body: list[ast.stmt]) -> ast.stmt:
        function = hide_lines(ast.parse(self.function).body[0])
        assert isinstance(function, ast.FunctionDef)
        mark = [ast.unparse(node) for node in function.body].index(SOLUTION_MARK)
        function.body[mark : mark + 1] = body
        return function

    def _on_template(self, asked: set[str], job: jobs.RunCode) -> Any:
        """Where a library is missing, the import that wants it is to fail, and not the call."""
        wanted = (asked | self.shown_libraries) & preload.ON_REQUEST
        for libraries in (self.libraries | wanted, wanted):
            with contextlib.suppress(MissingLibrary):
                return self.runner.run(Sandbox(preload.stack(libraries), self.packages), job)
        return self.runner.run(Sandbox((), self.packages), job)


def _compiled_set_up(setup: str) -> list[tuple[CodeType, tuple[str, ...]]]:
    try:
        return [
            (compile(ast.Module([s.node], []), "<set-up>", "exec", dont_inherit=True), (*s.binds,))
            for s in statements(setup)
        ]
    except SyntaxError as error:
        return [(compile(f"raise SyntaxError({error.msg!r})", "<set-up>", "exec"), ())]
