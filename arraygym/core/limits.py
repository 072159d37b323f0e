"""What one answer may use."""

from __future__ import annotations

import math
from dataclasses import dataclass, fields

from .errors import InputError

MIB = 1 << 20
STRICT_CPU_SECONDS = 10.0
OFFICIAL_CPU_SECONDS = 120.0


@dataclass(frozen=True, kw_only=True)
class Limits:
    """Each limit covers one answer, over all of its input cases. Going over is a verdict."""

    cpu_seconds: float | None = None
    """None means 10, and DS-1000's own 120 under the `official` protocol."""
    sleep_seconds: float = 10.0
    """Time spent asleep or blocked. Waiting for a busy core counts toward no limit."""
    memory_bytes: int = 2048 * MIB
    """Address space, on top of the imported libraries."""
    output_bytes: int = 16 * MIB
    scratch_bytes: int = 64 * MIB
    result_bytes: int = 32 * MIB
    result_depth: int = 32
    reply_chars: int = 1_000_000

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if value is None and field.name == "cpu_seconds":
                continue
            whole = not field.name.endswith("seconds")
            if not (isinstance(value, int if whole else (int, float)) and 0 < value < math.inf):
                kind = "whole number" if whole else "number"
                raise InputError(f"the limit {field.name} must be a positive {kind}, not {value!r}")


def cpu_limit(limits: Limits) -> float:
    return limits.cpu_seconds or STRICT_CPU_SECONDS
