"""The tickets of a local pool that no worker has yet, and the order in which they are taken.

A group of answers to a new task arrives at once. One worker builds the task's answer key, and
meanwhile the others go on to other tasks, where each would otherwise build the same key.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable

from ..core import messages
from .pool import Ticket


def key_needed(ticket: Ticket) -> str | None:
    """The id of the task whose answer key the ticket needs."""
    request = ticket.request
    needs = isinstance(request, messages.TaskRequest) and not isinstance(request, messages.Run)
    return getattr(request, "task_id", None) if needs else None


class Waiting:
    """It takes no lock."""

    def __init__(self, has_key: Callable[[str], object]) -> None:
        self.background: deque[Ticket] = deque()
        self._foreground: deque[Ticket] = deque()
        self._has_key = has_key
        self._held: dict[str, list[Ticket]] = {}
        """For each key that is being built, the other tickets that need it."""

    def __len__(self) -> int:
        return len(self._foreground) + len(self.background) + sum(map(len, self._held.values()))

    def add(self, ticket: Ticket) -> None:
        self._line(ticket).append(ticket)

    def take(self) -> tuple[Ticket, str | None] | None:
        """The next ticket, and the task whose key its worker is to build and then `release`."""
        while line := self._foreground or self.background:
            ticket = line.popleft()
            if ticket.cancelled:
                continue
            task_id = key_needed(ticket)
            if task_id is None or self._has_key(task_id):
                return ticket, None
            if task_id not in self._held:
                self._held[task_id] = []
                return ticket, task_id
            self._held[task_id].append(ticket)
        return None

    def release(self, task_id: str) -> int:
        """Whether or not the key could be built. Returns how many tickets were waiting for it."""
        held = self._held.pop(task_id, [])
        for ticket in reversed(held):
            self._line(ticket).appendleft(ticket)
        return len(held)

    def drain(self) -> list[Ticket]:
        """Forget every ticket. Returns those that somebody waits for."""
        for task_id in list(self._held):
            self.release(task_id)
        waiting, self._foreground = list(self._foreground), deque()
        self.background.clear()
        return waiting

    def _line(self, ticket: Ticket) -> deque[Ticket]:
        return self.background if ticket.background else self._foreground
