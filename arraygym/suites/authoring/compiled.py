"""Keep what was worked out from one of our task files, as Python keeps a module's bytecode.

Parsing all of them takes about a second, which every command would otherwise pay.
"""

from __future__ import annotations

import contextlib
import functools
import hashlib
import importlib.util
import marshal
import os
import sys
from pathlib import Path
from typing import Any


def read(path: Path) -> Any:
    """What `write` was given, or None if any file that it may depend on has changed since."""
    try:
        stamp, value = marshal.loads(_place(path).read_bytes())
    except (OSError, EOFError, ValueError, TypeError):
        return None
    return value if stamp == _stamp(path.parent) else None


def write(path: Path, value: Any) -> None:
    if sys.dont_write_bytecode:
        return
    place = _place(path)
    partial = place.with_suffix(f".{os.getpid()}")
    with contextlib.suppress(OSError):  # A read-only install parses each time.
        place.parent.mkdir(exist_ok=True)
        partial.write_bytes(marshal.dumps((_stamp(path.parent), value)))
        partial.replace(place)


def _place(path: Path) -> Path:
    # It holds solutions, so it lies beside them, where the sandbox cannot read.
    return path.parent / "__pycache__" / f"{path.stem}.{sys.implementation.cache_tag}.tasks"


@functools.cache
def _stamp(folder: Path) -> bytes:
    """A file takes helpers from the others of its folder, and from those of the one above."""
    digest = hashlib.blake2b(importlib.util.MAGIC_NUMBER + os.fsencode(folder))
    helpers = sorted([*folder.glob("*.py"), *folder.parent.glob("*.py")])
    for path in [Path(__file__).with_name("files.py"), *helpers]:
        digest.update(os.fsencode(path.name) + path.read_bytes())
    return digest.digest()
