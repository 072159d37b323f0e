"""End workers that hang, so that the pool starts new ones and grades their answers again.

Time on a busy machine counts toward no limit, so a deadline on the clock would end sound workers.
They hang when a request waits, for longer than any solution may sleep, while they use no CPU.
"""

from __future__ import annotations

import contextlib
import logging
import os
import signal
import threading
from collections.abc import Callable
from pathlib import Path

from ..core.limits import Limits
from .pool import Ticket

logger = logging.getLogger("arraygym")

_LOOK_SECONDS = 2.0
_LEAST_SLEEP_SECONDS = Limits().sleep_seconds
"""A task's own code may sleep for so long, whatever the limit on solutions."""
_IDLE_TICKS = 2
"""Between two looks, processes that only poll use no more hundredths of a second than this."""


class Watchdog:
    """`look` gives the session that all workers are in, if there is one, and what they work on."""

    def __init__(self, look: Callable[[], tuple[int | None, set[Ticket]]], limits: Limits) -> None:
        self._look = look
        self._sleep = max(limits.sleep_seconds, _LEAST_SLEEP_SECONDS) + _LOOK_SECONDS
        self._idle = 0.0
        self.stop = threading.Event()

    @property
    def stalled(self) -> bool:
        """The workers are ended when this has lasted as long again."""
        return self._idle > self._sleep

    def run(self) -> None:
        earlier: set[Ticket] = set()
        used = None
        while not self.stop.wait(_LOOK_SECONDS):
            session, running = self._look()
            before, used = used, _ticks(session) if session and running & earlier else None
            earlier = running
            quiet = used is not None and before is not None and abs(used - before) <= _IDLE_TICKS
            self._idle = self._idle + _LOOK_SECONDS if quiet else 0.0
            if session and self._idle > 2 * self._sleep:
                logger.warning("The workers have hung for %g s. Starting new ones.", self._idle)
                self._idle = 0.0
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(session, signal.SIGKILL)


def _ticks(session: int) -> int | None:
    """The CPU time of a session's processes, with those that have ended. None without /proc."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError, IndexError):
            if os.getsid(int(process.name)) == session:
                fields = (process / "stat").read_bytes().rpartition(b")")[2].split()
                found.append(sum(map(int, fields[11:15])))
    return sum(found) if found else None
