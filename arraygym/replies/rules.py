"""A task's rules on the source. They are read off the syntax tree, so comments do not count."""

from __future__ import annotations

from ..core.task import Program
from ..core.verdict import Failure
from .select import Solution


def check_rules(solution: Solution, program: Program) -> None:
    for statement in solution.statements if program.rules.no_loops else ():
        if statement.loop_line:
            detail = "the task forbids loops and comprehensions"
            raise Failure("rule_broken", detail, statement.loop_line)
    if program.rules.required_names or program.rules.forbidden_names:
        used = {name for statement in solution.statements for name in statement.identifiers}
        for name in program.rules.required_names:
            if name not in used:
                raise Failure("rule_broken", f"the task asks for `{name}`, which is not used")
        for name in program.rules.forbidden_names:
            if name.rpartition(".")[2] in used:
                raise Failure("rule_broken", f"the task forbids `{name}`")
