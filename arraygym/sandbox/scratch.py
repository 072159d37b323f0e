"""Measure and empty a folder in which a solution may have built anything."""

from __future__ import annotations

import contextlib
import itertools
import os
import stat

ENTRY_BYTES = 4096
"""The least that a file or folder counts, so that the size limit also bounds their number."""


def size(folder: str, limit: int) -> int:
    """The bytes under `folder`. Counting stops once they are over `limit`."""
    total, pending = 0, [folder]
    while pending and total <= limit:
        try:
            with os.scandir(pending.pop()) as entries:
                for entry in entries:
                    with contextlib.suppress(FileNotFoundError):
                        total += max(entry.stat(follow_symlinks=False).st_size, ENTRY_BYTES)
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(entry.path)
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError:
            # Too deep or unreadable, so anything could be hidden there.
            return limit + 1
    return total


def empty(folder: str) -> None:
    """Subfolders are moved up before they are opened, so that no depth is too great."""
    spare_names = (os.path.join(folder, f".{n}") for n in itertools.count())
    while entries := list(os.scandir(folder)):
        for entry in entries:
            if not entry.is_dir(follow_symlinks=False):
                os.unlink(entry.path)
                continue
            os.chmod(entry.path, stat.S_IRWXU)
            for inner in list(os.scandir(entry.path)):
                if inner.is_dir(follow_symlinks=False):
                    os.chmod(inner.path, stat.S_IRWXU)
                    os.rename(inner.path, next(p for p in spare_names if not os.path.lexists(p)))
                else:
                    os.unlink(inner.path)
            os.rmdir(entry.path)
