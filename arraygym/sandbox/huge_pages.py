"""Keep what a template imports in huge pages, which the kernel forks and frees in bulk.

Only speed depends on this. It needs Linux 6.1, and elsewhere does nothing.
"""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterator
from pathlib import Path

from .confine import kernel

_BLOCK_BYTES = 512
"""The largest object that Python keeps in its own arenas."""
_ANCHOR_EVERY = 400
"""An arena holds at least 256 KiB, and is given back once it is empty."""
_ANONYMOUS = re.compile(rb"^(\w+)-(\w+) rw-p \w+ 00:00 0 +(?:\[heap\])?$", re.M)

_anchors: list[bytes] = []


@contextlib.contextmanager
def gathered(room: int) -> Iterator[None]:
    """Around imports whose small objects take about `room` bytes."""
    inherited = _regions()
    # Arenas that are made one by one end up between shared libraries, in pieces too small.
    size = _BLOCK_BYTES - b"".__sizeof__()
    _anchors.extend([bytes(size) for _ in range(room // _BLOCK_BYTES)][::_ANCHOR_EVERY])
    yield
    for start, end in _regions() - inherited:
        kernel.collapse(start, end)


def _regions() -> set[tuple[int, int]]:
    try:
        maps = Path("/proc/self/maps").read_bytes()
    except OSError:
        return set()
    return {(int(start, 16), int(end, 16)) for start, end in _ANONYMOUS.findall(maps)}
