"""Hide the file system without Landlock: give the process a root that holds only what it may use.

This needs a mount namespace, which an unprivileged process gets inside a user namespace of its
own. It is set up once, in a fork server, and the children inherit it at no cost.
"""

from __future__ import annotations

import contextlib
import os
import re
from collections.abc import Iterable

from . import kernel

_NEW_MOUNTS, _NEW_USER = 0x20000, 0x10000000
_READ_ONLY, _REMOUNT, _BIND, _RECURSIVE, _PRIVATE = 1, 32, 4096, 16384, 1 << 18
_KEPT_FLAGS = {"nosuid": 2, "nodev": 4, "noexec": 8, "noatime": 1024, "nodiratime": 2048}
"""A user namespace may not clear these when it makes a mount read-only."""
_MAX_LINKS = 40


def restrict_files(rules: Iterable[tuple[str, int]], root: str) -> None:
    """Leave only the paths of `rules` in existence. `root` is an empty folder to build on."""
    shown = {path: rights for path, rights in rules if rights & kernel.READ_FILE}
    owns_mounts = _enter()
    kernel.mount(None, "/", None, _RECURSIVE | _PRIVATE)
    if owns_mounts:
        kernel.mount("tmpfs", root, "tmpfs", 0)
    else:
        kernel.mount(root, root, None, _BIND)
    targets = {
        _follow(path, root): rights for path, rights in shown.items() if os.path.exists(path)
    }
    writable = {root + path for path, rights in targets.items() if rights & kernel.WRITE_FILE}
    bound: set[str] = set()
    for path in sorted(targets):
        if root + path in writable or not _is_under(path, bound):
            _bind(path, root)
            bound.add(path)
    _make_read_only(root, writable)
    here = os.getcwd()
    kernel.replace_root(root)
    os.chdir(here)


def _enter() -> bool:
    """Whether this process can create files in a file system that it mounts."""
    with contextlib.suppress(OSError):
        kernel.unshare(_NEW_MOUNTS)
        return True
    user, group = os.geteuid(), os.getegid()
    kernel.unshare(_NEW_USER | _NEW_MOUNTS)
    with contextlib.suppress(OSError):  # gVisor has no such file.
        _write("/proc/self/setgroups", "deny")
    try:
        _write("/proc/self/uid_map", f"{user} {user} 1")
        _write("/proc/self/gid_map", f"{group} {group} 1")
    except PermissionError:  # Root may not keep its identity once it has lost CAP_SETFCAP.
        return False
    return True


def _write(path: str, text: str) -> None:
    descriptor = os.open(path, os.O_WRONLY)
    try:
        os.write(descriptor, text.encode())
    finally:
        os.close(descriptor)


def _follow(path: str, root: str) -> str:
    """Where `path` really leads. Each link on the way is copied into the new root."""
    real, pending, links = "/", path.split("/")[::-1], 0
    while pending and links < _MAX_LINKS:
        step = os.path.normpath(os.path.join(real, pending.pop()))
        if not os.path.islink(step):
            real = step
            continue
        target, links = os.readlink(step), links + 1
        os.makedirs(root + real, exist_ok=True)
        with contextlib.suppress(FileExistsError):
            os.symlink(target, root + step)
        pending += target.split("/")[::-1]
        real = "/" if target.startswith("/") else real
    return real


def _is_under(path: str, folders: set[str]) -> bool:
    while path != "/":
        if (path := os.path.dirname(path)) in folders:
            return True
    return False


def _bind(path: str, root: str) -> None:
    if os.path.isdir(path):
        os.makedirs(root + path, exist_ok=True)
    elif not os.path.exists(root + path):
        os.makedirs(os.path.dirname(root + path), exist_ok=True)
        os.close(os.open(root + path, os.O_CREAT | os.O_WRONLY))
    kernel.mount(path, root + path, None, _BIND | _RECURSIVE)


def _make_read_only(root: str, writable: set[str]) -> None:
    """Each mount by itself, since a folder that was bound can hold further mounts."""
    with open("/proc/self/mountinfo", errors="surrogateescape") as table:
        mounts = {fields[4]: fields[5] for fields in (line.split(" ") for line in table)}
    mounts = {re.sub(r"\\(\d{3})", lambda m: chr(int(m[1], 8)), k): v for k, v in mounts.items()}
    if root not in mounts:
        raise OSError(f"the table of mounts lacks {root}")
    for place, options in mounts.items():
        if (place == root or place.startswith(root + "/")) and place not in writable:
            kept = sum(_KEPT_FLAGS.get(option, 0) for option in options.split(","))
            kernel.mount(None, place, None, _REMOUNT | _BIND | _READ_ONLY | kept)
