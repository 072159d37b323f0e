"""Name the real cause of a failure, where the sandbox shows only its effect."""

from __future__ import annotations

import importlib.util
import re
from collections.abc import Sequence
from importlib.machinery import PathFinder
from pathlib import Path

from ..core.task import Program

_MISSING = re.compile(r"ModuleNotFoundError: No module named '(\w+)'")
_MOST_CHARS = 300


def locations(package: str, folders: Sequence[str]) -> list[str]:
    """Where a package lies, if it is installed. `folders` are where the caller's process looks."""
    try:
        spec = importlib.util.find_spec(package) or PathFinder.find_spec(package, folders)
    except ValueError:  # Such as `__main__`.
        return []
    return list(spec.submodule_search_locations or [spec.origin or ""]) if spec else []


def library_fault(program: Program, folders: Sequence[str]) -> str | None:
    """Why solutions cannot be given the task's further `libraries`."""
    own_file = Path(program.place.rpartition(":")[0]).resolve()
    for name in program.rules.libraries:
        if not (found := locations(name, folders)):
            return f"{name} is not installed (it is among the task's `libraries`)"
        holds_task = any(own_file.is_relative_to(Path(path).resolve()) for path in found)
        if holds_task or name.startswith("arraygym"):
            return f"{name} holds answers, so it cannot be among the task's `libraries`"
    return None


def explained(detail: str, folders: Sequence[str]) -> str:
    if (missing := _MISSING.search(detail)) and locations(missing[1], folders):
        hidden = f"`{missing[1]}` is installed, but the sandbox hides it"
        return f"{detail}. {hidden} unless the task names it in `libraries`"
    return detail


def why_ungradable(reason: str, folders: Sequence[str]) -> str:
    if re.search(r"urlopen|URLError|name resolution", reason):
        return "it needs a download"
    reason = " ".join(reason.split())
    return explained(f"{reason[:_MOST_CHARS]}...)" if reason[_MOST_CHARS:] else reason, folders)
