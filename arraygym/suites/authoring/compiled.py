"""Keep what was worked out from our task files, as Python keeps a module's bytecode.

Parsing them takes about a second, and taking DS-1000 apart several, which every command would
otherwise pay.
"""

from __future__ import annotations

import functools
import hashlib
import importlib.util
import os
from pathlib import Path

from ...core.disk import Store, usual_folder

_PACKAGE = Path(__file__).parents[2]


def tasks_folder() -> Path:
    """`tasks/` lies inside an installed package, and beside it in a checkout."""
    return _PACKAGE / "tasks" if (_PACKAGE / "tasks").is_dir() else _PACKAGE.parent / "tasks"


def read(name: object) -> bytes | None:
    """What `write` was given, or None if the package or a task file has changed since."""
    return _store(usual_folder()).get((_stamp(), name))


def write(name: object, value: bytes) -> None:
    _store(usual_folder()).put((_stamp(), name), value)


@functools.cache
def _store(folder: str) -> Store:
    """Its entries hold the tasks' solutions."""
    if (store := Store(folder)).folder is None:
        return store
    from ...sandbox.confine import readable  # Not on Windows, which has no store.

    return Store() if readable.includes(folder) else store


@functools.cache
def _stamp() -> bytes:
    digest = hashlib.blake2b(importlib.util.MAGIC_NUMBER)
    tasks = tasks_folder()
    for path in sorted({*_PACKAGE.rglob("*.py"), *tasks.rglob("*.py"), *tasks.rglob("*.json")}):
        digest.update(os.fsencode(path) + path.read_bytes())
    return digest.digest()
