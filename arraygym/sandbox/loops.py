"""Catch a forbidden loop in code that a solution builds while it runs, as with `exec`."""

from __future__ import annotations

import dis
import os
import sys
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any

from ..core.task import SOLUTION_FILE
from . import solution

_JUMPS = frozenset(dis.hasjrel + dis.hasjabs)
_CODE_ARGUMENT = {"exec": 0, "function.__new__": 0, "object.__setattr__": 2}


def forbid(on_loop: Callable[[], None]) -> None:
    """An audit hook cannot be removed, so it holds until this process ends."""
    scratch = os.getcwd()

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event in _CODE_ARGUMENT:
            code = arguments[_CODE_ARGUMENT[event]]
            if type(code) is CodeType and _is_new(sys._getframe(1), scratch) and _loops(code):
                on_loop()

    sys.addaudithook(hook)


def _is_new(caller: FrameType, scratch: str) -> bool:
    """False for what the grader runs, and for what a library runs while it is imported."""
    if caller.f_code is solution.run.__code__:
        return False
    frame: FrameType | None = caller
    while frame is not None and frame.f_code.co_filename != SOLUTION_FILE:
        if frame.f_code is solution.set_up.__code__:
            return frame.f_back is not None and frame.f_back.f_code.co_filename == SOLUTION_FILE
        if frame.f_code.co_name == "exec_module" and frame.f_code.co_filename.startswith("<frozen"):
            path = getattr(frame.f_locals.get("self"), "path", "/")
            return os.path.realpath(path).startswith(scratch)
        frame = frame.f_back
    return True


def _loops(code: CodeType) -> bool:
    jumps = (step for step in dis.get_instructions(code) if step.opcode in _JUMPS)
    return any(jump.argval <= jump.offset for jump in jumps) or any(
        _loops(inner) for inner in code.co_consts if isinstance(inner, CodeType)
    )
