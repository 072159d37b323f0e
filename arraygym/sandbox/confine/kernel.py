"""The few Linux calls that Python does not wrap: Landlock, mounts, seccomp, capabilities, prctl."""

from __future__ import annotations

import ctypes
import os
import signal
import struct
import sys
from collections.abc import Iterable

LINUX = sys.platform == "linux"
MACHINE = os.uname().machine

_libc = ctypes.CDLL(None, use_errno=True)
if LINUX:
    _prctl = _libc.prctl
    _prctl.argtypes = [ctypes.c_int, *[ctypes.c_ulong] * 4]

# Without Python's fork hooks, which repair threads and generators at the price of many page
# faults. A server has one thread, and a child seeds its own generators.
bare_fork = ctypes.PyDLL(None).fork if LINUX else os.fork

WRITE_FILE, READ_FILE, READ_DIR = 1 << 1, 1 << 2, 1 << 3
_REMOVE_DIR, _REMOVE_FILE, _MAKE_DIR, _MAKE_FILE = 1 << 4, 1 << 5, 1 << 7, 1 << 8
_REFER, TRUNCATE = 1 << 13, 1 << 14
READ = READ_FILE | READ_DIR
WRITE = WRITE_FILE | TRUNCATE | _REMOVE_DIR | _REMOVE_FILE | _MAKE_DIR | _MAKE_FILE | _REFER

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_PIVOT_ROOT = {"x86_64": 155, "aarch64": 41}
_DETACH = 2
_COLLAPSE = 25
_RIGHTS_BY_ABI = {1: 13, 2: 14, 3: 15, 4: 15}
_SIGNAL_AND_SOCKET_SCOPES = 3
_CAP_DAC_READ_SEARCH = 1 << 2
_SIGKILL = int(signal.SIGKILL)


def _checked(result: int, name: str) -> int:
    if result < 0:
        raise OSError(ctypes.get_errno(), f"{name}: {os.strerror(ctypes.get_errno())}")
    return result


def _syscall(name: str, *arguments: int | bytes | None) -> int:
    wide = (ctypes.c_long(value) if isinstance(value, int) else value for value in arguments)
    return _checked(_libc.syscall(*wide), name)


def landlock_abi() -> int:
    return _syscall("Landlock", _CREATE_RULESET, None, 0, 1)


def unshare(flags: int) -> None:
    _checked(_libc.unshare(flags), "unshare")


def mount(source: str | None, target: str, kind: str | None, flags: int) -> None:
    names = [name and os.fsencode(name) for name in (source, target, kind)]
    _checked(_libc.mount(*names, ctypes.c_ulong(flags), None), f"mount {target}")


def collapse(start: int, end: int) -> None:
    """Move this memory into huge pages, as far as the kernel can."""
    _libc.madvise(ctypes.c_void_p(start), ctypes.c_size_t(end - start), _COLLAPSE)


def replace_root(root: str) -> None:
    """Unlike chroot, this leaves no way back: the old root is unmounted."""
    os.chdir(root)
    _syscall("pivot_root", _PIVOT_ROOT[MACHINE], b".", b".")
    _checked(_libc.umount2(b".", _DETACH), "umount")


def restrict_files(rules: Iterable[tuple[str, int]]) -> None:
    """Deny all file access but for `rules`: paths and their rights. Absent paths are skipped."""
    abi = landlock_abi()
    handled = (1 << _RIGHTS_BY_ABI.get(abi, 16)) - 1
    attributes = struct.pack("QQQ", handled, 3 * (abi >= 4), _SIGNAL_AND_SOCKET_SCOPES * (abi >= 6))
    ruleset = _syscall("Landlock", _CREATE_RULESET, attributes, len(attributes), 0)
    for path, rights in rules:
        try:
            descriptor = os.open(path, os.O_PATH)
        except OSError:
            continue
        if not os.path.isdir(descriptor):
            rights &= READ_FILE | WRITE_FILE | TRUNCATE
        if rights:
            rule = struct.pack("=Qi", rights & handled, descriptor)
            _syscall("Landlock", _ADD_RULE, ruleset, 1, rule, 0)
        os.close(descriptor)
    _syscall("Landlock", _RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)


def drop_privileges() -> None:
    """Root keeps only the right to read libraries in another user's folder, within its rules."""
    _checked(_prctl(38, 1, 0, 0, 0), "no_new_privs")
    header = ctypes.create_string_buffer(struct.pack("Ii", 0x20080522, 0))
    held = (ctypes.c_uint32 * 6)()
    _checked(_libc.capget(header, held), "capget")
    kept = held[0] & _CAP_DAC_READ_SEARCH
    _checked(_libc.capset(header, (ctypes.c_uint32 * 6)(kept, kept)), "capset")


class Filter:
    """A seccomp program, laid out once so that loading it is one call."""

    def __init__(self, program: bytes) -> None:
        self._program = ctypes.create_string_buffer(program)
        header = struct.pack("HP", len(program) // 8, ctypes.addressof(self._program))
        self._header = ctypes.create_string_buffer(header)
        self._address = ctypes.addressof(self._header)

    def load(self) -> None:
        _checked(_prctl(22, 2, self._address, 0, 0), "seccomp")


def adopt_orphans() -> None:
    if LINUX:
        _prctl(36, 1, 0, 0, 0)


def die_with(parent: int) -> None:
    """Have the kernel kill this process when `parent`, which forked it, ends."""
    if LINUX:
        _prctl(1, _SIGKILL, 0, 0, 0)
    if os.getppid() != parent:
        os._exit(1)
