"""`run_python`, the tool that the environments and the TRL adapter can give a model.

Whatever the model sends is answered with text. Only a fault of the grader raises.
"""

from __future__ import annotations

import json
from typing import Any

from ...grading.grader import Grader
from ..graders import in_thread

NAME = "run_python"
DESCRIPTION = (
    "Run Python code on the question's example, whose set-up has already run. Returns what the "
    "code prints, the value of its last expression, `result` if it is set, and any error. Each "
    "call starts afresh. Nothing that you run here is graded: give your answer in your last reply."
)
CODE = "The Python code to run."
_LAST = "[That was your last call. Reply with your answer.]"
_OVER = "Error: no calls are left, so this code was not run. Reply with your answer."
_MALFORMED = 'Error: the arguments must be a JSON object such as {"code": "print(1)"}.'


class Console:
    """The tool calls of one rollout."""

    def __init__(self, grader: Grader, task_id: str, max_calls: int) -> None:
        self.grader = grader
        self.task_id = task_id
        self.max_calls = max_calls
        self.calls = 0
        """Those that were malformed or over the cap count too."""

    def declaration(self) -> dict[str, Any]:
        """An item of `tools` in a chat request."""
        function = {
            "name": NAME,
            "description": f"{DESCRIPTION} Calls allowed in all: {self.max_calls}.",
            "parameters": {
                "type": "object",
                "properties": {"code": {"type": "string", "description": CODE}},
                "required": ["code"],
            },
        }
        return {"type": "function", "function": function}

    async def answer(self, name: str, arguments: dict[str, Any] | None) -> str:
        number = self.calls = self.calls + 1
        if number > self.max_calls:
            return _OVER
        if name != NAME:
            text = f"Error: there is no tool {name!r:.60}. The only one is {NAME}."
        elif not isinstance(code := (arguments or {}).get("code"), str):
            text = _MALFORMED
        else:
            text = await in_thread(self.grader.run, self.task_id, code)
        return f"{text}\n{_LAST}" if number == self.max_calls else text


def parsed(arguments: str, *, strict: bool = False) -> dict[str, Any] | None:
    """None unless it is a JSON object. Only `strict` minds a raw line break in a string."""
    try:
        found = json.loads(arguments, strict=strict)
    except (ValueError, RecursionError):
        return None
    return found if isinstance(found, dict) else None
