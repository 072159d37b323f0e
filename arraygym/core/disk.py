"""A bounded store on disk, which processes share without locks. Losing it costs only time.

An entry is a file that is renamed into place, so this also works on a network file system.
"""

from __future__ import annotations

import contextlib
import hashlib
import os
import tempfile
from pathlib import Path

MOST_BYTES = 1 << 30
_SHELVES = 256
"""Each folder is held to its own share of the bound, so that no writer has to list them all."""
_BLOCK_BYTES = 4096
_CHECK_BYTES = 16


def usual_folder() -> str:
    """Empty where there is none. This is for the caller's process, and not for a worker."""
    import platformdirs

    with contextlib.suppress(RuntimeError):  # A container's user may have no home.
        named = os.environ.get("ARRAYGYM_CACHE") or platformdirs.user_cache_dir("arraygym")
        return os.path.abspath(os.path.expanduser(named))
    return ""


class Store:
    """A name is any value whose `repr` holds all that its entry depends on."""

    def __init__(self, folder: str = "") -> None:
        """It keeps nothing without a folder, or where others could read or write in it."""
        self.folder: Path | None = None
        if not (folder and hasattr(os, "geteuid")):
            return
        own = Path(folder, f"store-{os.geteuid()}")
        with contextlib.suppress(OSError):
            own.mkdir(0o700, parents=True, exist_ok=True)
            status = own.lstat()
            if status.st_uid == os.geteuid() and not status.st_mode & 0o077:
                self.folder = own

    def get(self, name: object) -> bytes | None:
        """None also for an entry that is damaged."""
        if self.folder is None:
            return None
        path, data = _path(self.folder, name), b""
        with contextlib.suppress(OSError):
            data = path.read_bytes()
            os.utime(path)
        check, value = data[:_CHECK_BYTES], data[_CHECK_BYTES:]
        return value if check == _check(path, value) else None

    def put(self, name: object, value: bytes) -> None:
        """Entries that were used longest ago make room. One larger than a shelf is not kept."""
        room = MOST_BYTES // _SHELVES - _occupied(_CHECK_BYTES + len(value))
        if self.folder is None or room < 0:
            return
        path = _path(self.folder, name)
        with contextlib.suppress(OSError):
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
            path.parent.mkdir(exist_ok=True)
            _shrink(path.parent, room)
            descriptor, partial = tempfile.mkstemp(dir=path.parent)
            with open(descriptor, "wb") as file:
                file.write(_check(path, value) + value)
            os.replace(partial, path)


def _path(folder: Path, name: object) -> Path:
    digest = hashlib.sha256(ascii(name).encode()).hexdigest()
    return folder / str(int(digest[:4], 16) % _SHELVES) / digest


def _check(path: Path, value: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + value).digest()[:_CHECK_BYTES]


def _occupied(size: int) -> int:
    return -(-size // _BLOCK_BYTES) * _BLOCK_BYTES


def _shrink(shelf: Path, room: int) -> None:
    files = [(entry.stat(), entry.path) for entry in os.scandir(shelf)]
    for status, path in sorted(files, key=lambda file: -file[0].st_mtime_ns):
        room -= _occupied(status.st_size)
        if room < 0:
            Path(path).unlink(missing_ok=True)
