"""Keep on disk which of a benchmark's problems can be graded, so that one run finds it out for all.

There is a file for each installation and protocol, with a line for each problem's program. The
folder is outside what a confined solution can read or write, and no line holds an expected value.
"""

from __future__ import annotations

import contextlib
import hashlib
import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import platformdirs

from ..core.task import Task
from .grader import Grader

_MAY_PASS = re.compile(
    r"the limit of|ran for more than|MemoryError|OSError|crashed|exited before"
    r"|cannot be imported(?! \(No module named)"
)
"""A busy or failing machine can cause these, so they are found out anew each time."""


class Screening(NamedTuple):
    ungradable: str | None
    """The reason, if there is one."""
    literal_passes: bool = False


class Screenings:
    """Without a file it remembers nothing. A file that is damaged or read-only costs only time."""

    def __init__(self, file: Path | None = None) -> None:
        self._file = file
        self._known = dict(_read(file)) if file else {}

    @classmethod
    def of(cls, grader: Grader) -> Screenings:
        machine = grader.describe()
        folder = _folder()
        # An unconfined solution could write to the folder.
        if machine.unconfinable or not machine.installation or folder is None:
            return cls()
        name = _digest((machine.installation, machine.backend, grader.settings.protocol))
        return cls(folder / "gradable" / f"{name}.jsonl")

    def get(self, task: Task) -> Screening | None:
        return self._known.get(_key(task)) if self._known else None

    def put(self, task: Task, screening: Screening) -> None:
        if self._file is None or _MAY_PASS.search(screening.ungradable or ""):
            return
        with contextlib.suppress(OSError):
            self._file.parent.mkdir(0o700, parents=True, exist_ok=True)
            with self._file.open("ab", buffering=0) as file:
                # One write, so that runs at the same time do not mix their lines. It starts a
                # line, in case the last writer was interrupted.
                file.write(f"\n{json.dumps([_key(task), *screening])}".encode())


def _folder() -> Path | None:
    if named := os.environ.get("ARRAYGYM_CACHE"):
        return Path(os.path.expanduser(named))
    try:
        return platformdirs.user_cache_path("arraygym")
    except RuntimeError:  # A container's user may have no home.
        return None


def _read(file: Path) -> Iterator[tuple[str, Screening]]:
    with contextlib.suppress(OSError):
        for line in file.read_bytes().splitlines():
            with contextlib.suppress(ValueError, RecursionError):
                match json.loads(line):
                    case [str(key), str() | None as reason, bool(literal_passes)]:
                        yield key, Screening(reason, literal_passes)


def _key(task: Task) -> str:
    return _digest((task.id, vars(task.program)))


def _digest(value: object) -> str:
    return hashlib.blake2b(ascii(value).encode(), digest_size=16).hexdigest()
