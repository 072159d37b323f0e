"""Dates and time spans, whatever their type and unit. Text is never one of them."""

from __future__ import annotations

import contextlib
import datetime as dt
import functools
import re
from collections.abc import Hashable
from typing import Any

import numpy as np

TYPES = (dt.date, dt.timedelta, np.datetime64, np.timedelta64)
ZONE_NAME = re.compile(r"[A-Za-z][\w+-]*(/[\w+-]+){0,2}")
_OF_DATEUTIL = re.compile(r"tzfile\('(?:.*/zoneinfo/)?(.*)'\)")


def moment(value: Any) -> Hashable:
    """What equal dates, or equal spans, have in common. `value` is of one of `TYPES`."""
    zone = None
    if isinstance(value, dt.datetime) and (offset := value.utcoffset()) is not None:
        zone = _offsets(zone_name(value.tzinfo) or offset)
        if not hasattr(value, "to_numpy"):
            value = np.datetime64(value.replace(tzinfo=None)) - np.timedelta64(offset)
    if hasattr(value, "to_numpy"):  # pandas, which gives UTC and keeps the nanoseconds.
        value = value.to_numpy()
    elif isinstance(value, dt.date | dt.timedelta):
        value = np.datetime64(value) if isinstance(value, dt.date) else np.timedelta64(value)
    kind, unit = value.dtype.kind, np.datetime_data(value.dtype)[0]
    if np.isnat(value):
        return None
    if kind == "m" and unit in ("Y", "M"):
        return "months", int(value.astype("m8[M]").astype(np.int64))
    # Python's integers, since nanoseconds would overflow for a distant date.
    unit, factor = ("ns", 1) if unit in ("ns", "ps", "fs", "as") else ("us", 1000)
    return kind, int(value.astype(f"{kind}8[{unit}]").astype(np.int64)) * factor, zone


def zone_name(zone: Any) -> str | None:
    """Such as `Europe/Berlin`, for a zone of zoneinfo, pytz or dateutil. None for a mere offset."""
    name = _OF_DATEUTIL.sub(r"\1", str(zone))
    return name if ZONE_NAME.fullmatch(name) and not isinstance(zone, dt.timezone) else None


@functools.lru_cache(maxsize=64)
def _offsets(zone: str | dt.timedelta) -> Hashable:
    """Zones are the same if their clocks always agree, as do `US/Eastern` and its newer name."""
    if isinstance(zone, str):
        import zoneinfo

        with contextlib.suppress(KeyError, ValueError, OSError):
            rules = zoneinfo.ZoneInfo(zone)
            days = (dt.datetime(1900, 1, 1) + dt.timedelta(n) for n in range(0, 50_000, 20))
            offsets = tuple(map(rules.utcoffset, days))
            return offsets[0] if len(set(offsets)) == 1 else hash(offsets)
    return zone
