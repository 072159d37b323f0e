"""Take the results of many futures in order, without submitting them all at once."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from typing import Any, Generic, TypeVar

T = TypeVar("T")

_AHEAD = 8
"""Futures under way for each worker."""
_MAX_HELD_BACK = 50_000
"""Finished futures that may wait, for order's sake, behind a slow one."""


class InOrder(Generic[T]):
    """Yields each `(label, future)` once it is done, drawing on `pairs` as the workers need more.

    Leaving its `with` block cancels those in `unfinished`, which have not been yielded.
    """

    def __init__(self, pairs: Iterable[tuple[T, Future[Any]]], workers: int) -> None:
        self.pairs = pairs
        self.room = threading.Semaphore(_AHEAD * workers)
        self.unfinished: deque[tuple[T, Future[Any]]] = deque()

    def __iter__(self) -> Iterator[tuple[T, Future[Any]]]:
        unfinished = self.unfinished
        for pair in self.pairs:
            unfinished.append(pair)
            pair[1].add_done_callback(lambda _: self.room.release())
            while unfinished and (unfinished[0][1].done() or len(unfinished) > _MAX_HELD_BACK):
                unfinished[0][1].exception()
                yield unfinished.popleft()
            self.room.acquire()
        while unfinished:
            unfinished[0][1].exception()
            yield unfinished.popleft()

    def __enter__(self) -> InOrder[T]:
        return self

    def __exit__(self, *exception: object) -> None:
        for _, future in self.unfinished:
            future.cancel()
