"""Which paths a solution may read: the standard library, and the graded packages by name.

Never all of site-packages, where the tasks and the user's own packages may lie.
"""

from __future__ import annotations

import functools
import os
import re
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path

from ...core.libraries import LIBRARIES
from .kernel import READ, READ_DIR, TRUNCATE, WRITE, WRITE_FILE

_THEIR_DEPENDENCIES = """
absl astunparse bottleneck cloudpickle contourpy cycler dateutil filelock flatbuffers fontTools
fsspec functorch gast google h5py jinja2 joblib kiwisolver markupsafe ml_dtypes mpmath namex
narwhals networkx numexpr nvidia opt_einsum optree packaging patsy PIL pillow pyarrow pygments
pyparsing pytz rich six smart_open sympy tabulate termcolor threadpoolctl torchgen triton
typing_extensions tzdata wrapt
""".split()
_SYSTEM_DATA = """
/usr/share/zoneinfo /usr/share/fonts /usr/local/share/fonts /etc/localtime /etc/ld.so.cache
/proc/cpuinfo /sys/devices/system/cpu /sys/fs/cgroup/cpu.max /sys/fs/cgroup/cpu/cpu.cfs_quota_us
/sys/fs/cgroup/cpu/cpu.cfs_period_us /dev/zero /dev/urandom
""".split()
_INSTALL_FOLDERS = ("site-packages", "dist-packages")


def rules(scratch: str) -> Iterator[tuple[str, int]]:
    yield scratch, READ | WRITE
    yield os.devnull, READ | WRITE_FILE | TRUNCATE
    yield from to_read()


def files() -> list[str]:
    """The files that a solution may read, and the folders all of whose files it may."""
    return [path for path, access in to_read() if access == READ]


def includes(path: str) -> bool:
    real = Path(os.path.realpath(path))
    return any(real.is_relative_to(os.path.realpath(readable)) for readable in files())


@functools.cache
def to_read() -> list[tuple[str, int]]:
    """Worked out once, in the root template."""
    return list(dict.fromkeys(_to_read()))


def _to_read() -> Iterator[tuple[str, int]]:
    yield from ((path, READ) for path in _SYSTEM_DATA)
    standard = {os.path.dirname(os.__file__), sysconfig.get_config_var("DESTSHARED") or ""}
    for folder in standard:
        yield folder, READ_DIR
        yield from ((e.path, READ) for e in _entries(folder) if e.name not in _INSTALL_FOLDERS)
    wanted = {name for library in LIBRARIES for name in (library.name, *library.folders)}
    wanted.update(_THEIR_DEPENDENCIES)
    for folder in sys.path:
        found = [e.path for e in _entries(folder) if re.split("[.-]", e.name)[0] in wanted]
        yield from ((real, READ) for path in found for real in [path, *link_targets(path)])
        if found:
            # The import system lists a folder again once it has changed.
            yield folder, READ_DIR
    for prefix in {sys.prefix, sys.base_prefix, "/usr", "/"}:
        yield from _shared_libraries(prefix)
        yield os.path.join(prefix, "share", "zoneinfo"), READ


def link_targets(package: str) -> set[str]:
    """Where the files lie of a package that is a tree of links, as uv can install one.

    Access is judged by a link's target. An installer links all of a package or none, so the first
    file tells whether the rest need looking at.
    """
    targets: set[str] = set()
    for folder, _, names in os.walk(package):
        if os.path.basename(folder) == "__pycache__":
            continue
        for path in (os.path.join(folder, name) for name in names):
            if not os.path.islink(path):
                if not targets:
                    return targets
                continue
            target = os.path.normpath(os.path.join(folder, os.readlink(path)))
            # The package's own folder, where the target lies in a copy of it.
            inside = path.removeprefix(package)
            whole = target.endswith(os.sep + os.path.basename(package) + inside)
            targets.add(target.removesuffix(inside) if whole else target)
    return targets


def _shared_libraries(prefix: str) -> Iterator[tuple[str, int]]:
    """What the extension modules that are imported late link to."""
    yield os.path.join(prefix, "lib", f"{os.uname().machine}-linux-gnu"), READ
    for name in ("lib", "lib64"):
        entries = _entries(os.path.join(prefix, name))
        yield from ((e.path, READ) for e in entries if ".so" in e.name and e.is_file())


def _entries(folder: str) -> list[os.DirEntry[str]]:
    try:
        return list(os.scandir(folder))
    except OSError:
        return []
