"""Random choices that depend on their arguments alone, on any version of any library."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def number(*parts: object) -> int:
    """A number of 32 bits."""
    return int.from_bytes(hashlib.sha256("\0".join(map(str, parts)).encode()).digest()[:4], "big")


def pick(values: Sequence[T], *parts: object) -> T:
    return values[number(*parts) % len(values)]
