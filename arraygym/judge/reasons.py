"""Name the real cause of a failure, where the sandbox shows only its effect."""

from __future__ import annotations

import importlib.util
import re
from collections.abc import Sequence
from importlib.machinery import PathFinder

_MISSING = re.compile(r"ModuleNotFoundError: No module named '(\w+)'")
_MOST_CHARS = 300


def is_installed(package: str, folders: Sequence[str]) -> bool:
    """Nothing is imported. `folders` are where the caller's process finds packages."""
    try:
        return bool(importlib.util.find_spec(package) or PathFinder.find_spec(package, folders))
    except ValueError:  # Such as `__main__`.
        return False


def explained(detail: str, folders: Sequence[str]) -> str:
    if (missing := _MISSING.search(detail)) and is_installed(missing[1], folders):
        hidden = f"`{missing[1]}` is installed, but the sandbox hides it"
        return f"{detail}. {hidden} unless the task names it in `libraries`"
    return detail


def why_ungradable(reason: str, folders: Sequence[str]) -> str:
    if re.search(r"urlopen|URLError|name resolution", reason):
        return "it needs a download"
    reason = " ".join(reason.split())
    return explained(f"{reason[:_MOST_CHARS]}...)" if reason[_MOST_CHARS:] else reason, folders)
