"""What a grader needs of its workers, whether they run on this machine or on a cluster."""

from __future__ import annotations

import socket
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from ..core.messages import Request

ATTEMPTS = 3
"""A request that fails so many times, for a cause outside the reply, is a `GraderError`."""


@dataclass(eq=False)
class Ticket:
    """One request, on its way through a pool."""

    request: Request
    finish: Callable[[Ticket, Any, BaseException | None], None]
    """Called once, on a worker's thread, with the value or the error. Not after `cancel`."""
    background: bool = False
    """It waits until there is nothing else to do."""
    cancelled: bool = False
    judge: socket.socket | None = None


class Pool(Protocol):
    size: int
    """About how many requests it works on at once."""

    def submit(self, ticket: Ticket) -> None: ...

    def cancel(self, ticket: Ticket) -> None: ...

    def close(self) -> None: ...
