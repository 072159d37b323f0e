"""A cache that is bounded by the size of what it holds. It takes no lock.

Workers use it, and they may import no package but NumPy. `functools.lru_cache` counts entries only.
"""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Hashable
from typing import Generic, TypeVar

V = TypeVar("V")


class LRU(Generic[V]):
    def __init__(self, capacity: int) -> None:
        self._free = capacity
        self._entries: OrderedDict[Hashable, tuple[V, int]] = OrderedDict()

    def get(self, key: Hashable) -> V | None:
        if key not in self._entries:
            return None
        self._entries.move_to_end(key)
        return self._entries[key][0]

    def put(self, key: Hashable, value: V, size: int) -> None:
        if key in self._entries:
            self._free += self._entries.pop(key)[1]
        self._entries[key] = value, size
        self._free -= size
        while self._free < 0 and len(self._entries) > 1:
            self._free += self._entries.popitem(last=False)[1][1]
