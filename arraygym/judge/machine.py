"""What a judge can say of the interpreter and the kernel that it grades on."""

from __future__ import annotations

import hashlib
import os
import platform
import re
import sys
from pathlib import Path

from ..core import messages
from ..core.libraries import REPORTED
from ..sandbox.confine import kernel
from .runner import Runner

_DISTRIBUTION = re.compile(r"(\w+?)(?:_cpu)?-(.+)\.dist-info")


def describe(runner: Runner) -> messages.Machine:
    folders = list(filter(os.path.isdir, sys.path))
    records = [path for folder in folders for path in sorted(Path(folder).glob("*.*-info"))]
    versions = {"python": platform.python_version()}
    for found in filter(None, (_DISTRIBUTION.fullmatch(record.name) for record in records)):
        if (name := found[1].replace("_", "-")) in REPORTED:
            versions.setdefault(name, found[2])
    backend = runner.choose_backend()
    abi = kernel.landlock_abi() if backend.startswith("landlock") else None
    return messages.Machine(versions, runner.unconfinable, backend, abi, _installation(records))


def _installation(records: list[Path]) -> str:
    """Any package counts, since a graded library may depend on it. So does our own code."""
    files = [*records, *sorted(Path(__file__).parents[1].rglob("*.py"))]
    try:
        stamps = [(str(path), path.lstat().st_mtime_ns) for path in files]
    except OSError:  # An installer is at work.
        return ""
    return hashlib.sha256(ascii((sys.version, platform.machine(), stamps)).encode()).hexdigest()
