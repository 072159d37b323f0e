"""Write files of text."""

from __future__ import annotations

import contextlib
import gzip
import os
import shutil
from collections.abc import Iterator
from typing import IO

from ..core.errors import InputError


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


@contextlib.contextmanager
def sole_writer(path: str) -> Iterator[None]:
    """Raises `InputError` while another command writes `path`. A lock ends with its process."""
    if os.path.exists(path) and not os.path.isfile(path):  # A pipe or a device.
        yield
        return
    import filelock

    # The lock has a file of its own, since `replacing` swaps the one that is written.
    folder, name = os.path.split(os.path.realpath(path))
    lock = filelock.FileLock(os.path.join(folder, f".{name}.lock"))
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        raise InputError(
            f"--out {path} is being written by another run. Wait for it, or name another file."
        ) from None
    except OSError as error:
        raise InputError(f"--out {path}: {error.strerror}") from None
    try:
        yield
    finally:
        # This is safe while it is held, since filelock never settles for a file that was removed.
        with contextlib.suppress(OSError):
            os.remove(lock.lock_file)
        lock.release()
