"""Keep a template's heap in huge pages, which the kernel forks and frees in bulk.

Only speed depends on this. It needs Linux 6.1, and elsewhere does nothing.
"""

from __future__ import annotations

import contextlib
from collections.abc import Iterator

from .confine import kernel

_BLOCK_BYTES = 512
"""The largest object that Python keeps in its own arenas."""
_ANCHOR_EVERY = 400
"""An arena holds at least 256 KiB, and is given back once it is empty."""

_anchors: list[bytes] = []


@contextlib.contextmanager
def gathered(room: int) -> Iterator[None]:
    """For imports whose small objects take about `room` bytes."""
    # Arenas that are made one by one end up between shared libraries, in pieces too small.
    size = _BLOCK_BYTES - b"".__sizeof__()
    _anchors.extend([bytes(size) for _ in range(room // _BLOCK_BYTES)][::_ANCHOR_EVERY])
    yield
    with contextlib.suppress(OSError), open("/proc/self/maps", "rb") as maps:
        for line in maps.readlines():
            start, end = (int(address, 16) for address in line.split()[0].split(b"-"))
            if line.endswith(b"[heap]\n") or any(start <= id(held) < end for held in _anchors):
                kernel.collapse(start, end)
