"""The ways of confining a fork server, best first, and how each is applied."""

from __future__ import annotations

import struct
import sys
from collections.abc import Iterable
from typing import NamedTuple

from ...core.jobs import ServerSettings
from ...core.messages import Backend
from . import kernel, namespaces, readable, syscalls

FULL: tuple[Backend, ...] = ("landlock", "namespaces")
"""Each restricts files in its own way, and system calls with seccomp."""
PARTIAL: tuple[Backend, ...] = ("seccomp only", "landlock only", "namespaces only", "none")
"""For a user who has opted in."""


class ForChildren(NamedTuple):
    """What is left for each child to apply."""

    filter: kernel.Filter | None
    file_rules: list[tuple[str, int]]


def has_seccomp(backend: Backend) -> bool:
    return backend in (*FULL, "seccomp only")


def confine(settings: ServerSettings, further: Iterable[tuple[str, int]] = ()) -> ForChildren:
    """Confine this process for good. Raises `OSError` where the machine does not allow it.

    `further` are rules for files, beside those that every solution has.
    """
    backend, late_rules = settings.backend, []
    if backend == "none":
        return ForChildren(None, [])
    if not kernel.LINUX:
        raise OSError(f"confinement needs Linux, and this is {sys.platform}")
    if kernel.MACHINE not in syscalls.ARCHITECTURES or struct.calcsize("P") != 8:
        raise OSError(f"there is no table of system calls for {kernel.MACHINE}")
    rules = [*readable.rules(settings.scratch), *further]
    # It aborts unless it can read this, and the path means another file in each child.
    own_files = [("/proc/self/cmdline", kernel.READ)] if "tensorflow" in sys.modules else []
    if backend.startswith("namespaces"):
        namespaces.restrict_files(rules + own_files, settings.new_root)
    kernel.drop_privileges()
    if backend.startswith("landlock") and own_files:
        kernel.landlock_abi()
        late_rules = rules + own_files
    elif backend.startswith("landlock"):
        kernel.restrict_files(rules)
    if not has_seccomp(backend):
        return ForChildren(None, late_rules)
    kernel.Filter(syscalls.server_filter(kernel.MACHINE)).load()
    return ForChildren(kernel.Filter(syscalls.child_filter(kernel.MACHINE)), late_rules)
