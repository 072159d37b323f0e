"""Write files of text."""

from __future__ import annotations

import contextlib
import gzip
import os
import shutil
from collections.abc import Iterator
from typing import IO


def open_text(path: str, *, append: bool = False) -> IO[str]:
    """Gzipped where the name ends in .gz. Each finished line reaches a plain file at once."""
    if path.endswith(".gz"):
        return gzip.open(path, "at" if append else "wt", encoding="utf-8")
    return open(path, "a" if append else "w", encoding="utf-8", buffering=1)


@contextlib.contextmanager
def replacing(path: str) -> Iterator[str]:
    """The name of a new file, which takes the place of `path` only if the block ends well."""
    folder, name = os.path.split(real := os.path.realpath(path))
    partial = os.path.join(folder, f".{os.getpid()}.{name}")
    try:
        yield partial
        if os.path.exists(real):
            shutil.copymode(real, partial)
        os.replace(partial, real)
    finally:
        with contextlib.suppress(OSError):
            os.remove(partial)
