"""One worker's place on the temporary disk, which can fill up or be cleaned away at any time."""

from __future__ import annotations

import contextlib
import os
import secrets
import stat

from ..sandbox import scratch


class MachineFault(Exception):
    """The machine has failed an answer. It says nothing about the answer, and is never kept."""


class Workspace:
    def __init__(self, parent: str) -> None:
        self.parent = os.path.realpath(parent)
        self.folder = os.path.join(self.parent, secrets.token_hex(6))
        self.scratch = os.path.join(self.folder, "scratch")
        """The only folder in which a solution can write."""
        self.new_root = os.path.join(self.folder, "root")
        """Where confinement by namespaces builds the solutions' file system."""
        self._clean: os.stat_result | None = None
        self._root_size = 0

    def renew(self) -> None:
        """Make the folders anew. A fork server that was confined to the old ones is of no use."""
        self.remove()
        try:
            os.makedirs(self.parent, 0o700, exist_ok=True)
            # Once a cleaner has removed it, another user could take its name.
            found = os.lstat(self.parent)
            if found.st_uid != os.geteuid() or not stat.S_ISDIR(found.st_mode):
                raise MachineFault(f"the temporary folder {self.parent} belongs to someone else")
            for folder in (self.folder, self.scratch, self.new_root):
                os.mkdir(folder, 0o700)
            os.utime(self.scratch, (0, 0))  # Any change to it will show.
            # While it is open, no other folder can get its inode number.
            self._held = os.open(self.scratch, os.O_RDONLY)
        except OSError as error:
            raise MachineFault(f"the temporary folder cannot be made: {error}") from None
        self._clean = os.fstat(self._held)

    def remove(self) -> None:
        if self._clean:
            os.close(self._held)
        self._clean = None
        with contextlib.suppress(OSError):
            scratch.empty(self.folder)
            os.rmdir(self.folder)

    def exists(self) -> bool:
        try:
            return self._clean is not None and os.path.samestat(os.stat(self.scratch), self._clean)
        except OSError:
            return False

    def was_used(self) -> bool:
        """Whether anything has been written since the scratch folder was last clean."""
        assert self._clean is not None
        return os.fstat(self._held).st_mtime_ns != 0 or bool(os.listdir(self._held))

    def clean(self) -> bool:
        """Empty the scratch folder. False where it cannot be made as it was, as by its size."""
        assert self._clean is not None
        try:
            scratch.empty(self.scratch)
            os.utime(self._held, (0, 0))
        except OSError:
            return False
        return os.fstat(self._held).st_size == self._clean.st_size

    def note_root(self) -> None:
        self._root_size = scratch.size(self.new_root, 1 << 40)

    def root_is_whole(self) -> bool:
        return (
            os.path.isdir(self.new_root) and scratch.size(self.new_root, 1 << 40) == self._root_size
        )

    def require_room(self, size: int) -> None:
        """Raise `MachineFault` unless a solution could write as much as it is allowed to."""
        probe = os.path.join(self.folder, "probe")
        try:
            with open(probe, "wb") as file:
                os.unlink(probe)
                file.write(b"x")  # Only writing shows a quota, or a lack of inodes.
            disk = os.statvfs(self.folder)
        except OSError as error:
            raise MachineFault(f"the temporary disk cannot be written to: {error}") from None
        if disk.f_blocks and (free := disk.f_bavail * disk.f_frsize) < size:
            raise MachineFault(
                f"the temporary disk of {self.parent} is full: {free} bytes are free, and a "
                f"solution may write {size}. Free some space, or set TMPDIR."
            )
