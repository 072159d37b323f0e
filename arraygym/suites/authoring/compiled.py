"""Keep what was worked out from one of our task files, as Python keeps a module's bytecode.

Parsing all of them takes about a second, which every command would otherwise pay.
"""

from __future__ import annotations

import functools
import hashlib
import importlib.util
import marshal
import os
from pathlib import Path
from typing import Any

from ...core.disk import Store, usual_folder


def read(path: Path) -> Any:
    """What `write` was given, or None if any file that it may depend on has changed since."""
    data = Store(usual_folder()).get((str(path), _stamp(path.parent)))
    return data and marshal.loads(data)


def write(path: Path, value: Any) -> None:
    Store(usual_folder()).put((str(path), _stamp(path.parent)), marshal.dumps(value))


@functools.cache
def _stamp(folder: Path) -> bytes:
    """A file takes helpers from the others of its folder, and from those of the one above."""
    digest = hashlib.blake2b(importlib.util.MAGIC_NUMBER + os.fsencode(folder))
    helpers = sorted([*folder.glob("*.py"), *folder.parent.glob("*.py")])
    for path in [Path(__file__).with_name("files.py"), *helpers]:
        digest.update(os.fsencode(path.name) + path.read_bytes())
    return digest.digest()
