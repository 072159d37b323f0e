"""The verdict file of `eval`, which is also the only copy of replies that were paid for.

A reply is appended the moment it arrives, as an `ungraded` row. Verdicts get in when the file is
replaced as a whole. So whenever the process dies, the file has one row for every reply.
"""

from __future__ import annotations

import os
import threading
import time
from collections.abc import Iterable

from .output import open_text, replacing
from .verdicts import UNGRADED, VerdictRow


def has_reply(row: VerdictRow) -> bool:
    return row.status != UNGRADED or row.completion is not None


class Ledger:
    """A row's `line` is its place in the run. Any thread may add rows."""

    def __init__(self, path: str, rows: Iterable[VerdictRow]) -> None:
        self.path = path
        self._rows = {row.line or 0: row for row in rows}
        self._lock = threading.Lock()
        self._changed = True
        self._due = 0.0
        self.save()

    def get(self, line: int) -> VerdictRow | None:
        return self._rows.get(line)

    def rows(self) -> list[VerdictRow]:
        return [row for _, row in sorted(self._rows.copy().items())]

    def put(self, row: VerdictRow) -> None:
        """The first row for a place is written at once, and a later one by `save`."""
        with self._lock:
            is_new = row.line not in self._rows
            self._rows[row.line or 0] = row
            self._changed = True
            if is_new:
                # Closing the file also ends a gzip stream.
                with open_text(self.path, append=True) as file:
                    file.write(row.to_line())

    def save(self) -> None:
        with self._lock:
            if self._changed:
                with replacing(self.path) as partial, open_text(partial) as file:
                    file.writelines(row.to_line() for row in self.rows())
                self._changed = False

    def save_if_due(self) -> None:
        """At most once a second, and for at most a twentieth of the time."""
        if (start := time.monotonic()) >= self._due:
            self.save()
            self._due = start + max(1, 20 * (time.monotonic() - start))

    def close(self) -> None:
        """A run that got nowhere leaves no file."""
        self.save()
        if not self._rows:
            os.remove(self.path)
