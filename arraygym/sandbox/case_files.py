"""The files that belong to a case: those that a set-up wrote, and that a solution then finds."""

from __future__ import annotations

import os
import shutil
from pathlib import Path
from typing import Any

Files = dict[str, bytes | None]
"""The content of each file, or None for a folder, by its path in the working folder."""

folder: str | None = None
"""The sandbox's working folder. Outside the sandbox there is none, and no file is touched."""
_placed = False


def place(files: Files | None) -> None:
    """Leave just these in the working folder. None is a case that has nothing to do with files."""
    global _placed
    if folder is None or (files is None and not _placed):
        return
    _placed = files is not None
    os.chdir(folder)
    for entry in list(os.scandir()):
        if entry.is_dir(follow_symlinks=False):
            shutil.rmtree(entry)
        else:
            os.unlink(entry)
    for name, content in (files or {}).items():
        if content is None:
            os.mkdir(name)
        else:
            Path(name).write_bytes(content)


def collect() -> Files | None:
    if folder is None or not os.listdir(folder):
        return None
    return {
        str(path.relative_to(folder)): None if path.is_dir() else path.read_bytes()
        for path in sorted(Path(folder).rglob("*"))
    }


def with_relative_paths(value: Any) -> Any:
    """`tempfile` gives paths in this worker's folder, and a case must hold in every worker's."""
    if type(value) in (list, tuple):
        return type(value)(map(with_relative_paths, value))
    if type(value) is dict:
        return {key: with_relative_paths(item) for key, item in value.items()}
    if folder and isinstance(value, str | Path) and f"{value}/".startswith(f"{folder}/"):
        return type(value)(os.path.relpath(value, folder))
    return value
