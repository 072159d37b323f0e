"""Make the `Question` that asks for `result`, or for a function, after a set-up."""

from __future__ import annotations

import ast
from collections.abc import Sequence

from ..core.task import SOLUTION_MARK, Question


def asking(words: str, setup: str, inputs: Sequence[str], function: str = "") -> Question:
    """A solution finds the set-up's imports, and each case's own values under `inputs`."""
    names = ", ".join(inputs)
    imports = (n for n in ast.parse(setup).body if isinstance(n, ast.Import | ast.ImportFrom))
    call = f"result = {function}({names})" if function else ""
    return Question(
        words=words,
        setup=setup,
        inputs=tuple(inputs),
        before="\n".join([*map(ast.unparse, imports), f"{names or '()'} = test_input"]),
        function=call and f"def {function}({names}):\n    {SOLUTION_MARK}",
        after=call,
        example_after=call,
    )
