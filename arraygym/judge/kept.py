"""Keep answer keys on disk, and why a task cannot have one, for later runs and other processes."""

from __future__ import annotations

import re
from collections.abc import Callable

from ..core.disk import Store
from ..core.messages import JudgeSettings
from ..keys import installation
from ..sandbox.confine import readable
from .prepared import PreparedTask, Ungradable
from .runner import Runner

_MAY_PASS = re.compile(
    r"the limit of|ran for more than|MemoryError|OSError|crashed|exited before"
    r"|cannot be imported(?! \(No module named)"
)
"""A busy or failing machine can cause these, so they are found out anew each time."""
_FOUND, _UNGRADABLE = b"+", b"-"


class Kept:
    def __init__(self, settings: JudgeSettings, runner: Runner) -> None:
        in_reach = runner.unconfinable or readable.includes(settings.cache_folder)
        self.store = Store("" if in_reach or not installation.DIGEST else settings.cache_folder)
        self.conditions = installation.DIGEST, runner.backend

    def get(self, task: PreparedTask, what: str, work_out: Callable[[], bytes]) -> bytes:
        """What an earlier `work_out` gave or raised for this task, or else what it does now."""
        # The code of a user's own package can change with no sign in its version.
        if self.store.folder is None or task.program.rules.libraries:
            return work_out()
        name = self.conditions, what, task.official, task.name_mistakes, task.seed, task.program
        if entry := self.store.get(name):
            if entry.startswith(_UNGRADABLE):
                raise Ungradable(entry[1:].decode(errors="surrogatepass"))
            return entry[1:]
        try:
            found = work_out()
        except Ungradable as error:
            if not _MAY_PASS.search(str(error)):
                self.store.put(name, _UNGRADABLE + str(error).encode(errors="surrogatepass"))
            raise
        self.store.put(name, _FOUND + found)
        return found
