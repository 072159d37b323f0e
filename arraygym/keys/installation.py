"""What an answer key depends on beside its task."""

from __future__ import annotations

import hashlib
import os
import sys
from pathlib import Path

import numpy as np

_OWN_CODE = ("core", "values", "replies", "sandbox", "keys", "judge")
_TIME_ZONES = ("/etc/localtime", "/usr/share/zoneinfo")


def records() -> list[Path]:
    """The record of each installed package."""
    folders = filter(os.path.isdir, sys.path)
    return [path for folder in folders for path in sorted(Path(folder).glob("*.*-info"))]


def _digest() -> str:
    """Any package counts, since a graded library may depend on it."""
    core = sys.modules.get("numpy._core") or sys.modules["numpy.core"]
    # Processors differ in their last digits and in how they sort ties, and may share a home folder.
    processor = getattr(core._multiarray_umath, "__cpu_features__", None)
    files = [*records(), *(Path(name) for name in _TIME_ZONES if os.path.lexists(name))]
    try:
        stamps = [(str(path), path.lstat().st_mtime_ns) for path in files]
        digest = hashlib.sha256(ascii((sys.version, np.__version__, processor, stamps)).encode())
        for folder in _OWN_CODE:
            for path in sorted((Path(__file__).parents[1] / folder).rglob("*.py")):
                digest.update(path.read_bytes())
    except OSError:  # An installer is at work.
        return ""
    return digest.hexdigest()


DIGEST = _digest()
"""Taken as the first template starts, so that it is not of packages that were installed since."""
