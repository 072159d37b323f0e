"""Go on with a verdict file that an interrupted `grade` has left."""

from __future__ import annotations

import hashlib
import json
import os
import tempfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from ..core.differences import described, differences
from ..core.errors import InputError
from ..core.json_rows import Warn
from ..suites import Registry
from .answer import Answer
from .output import open_text, replacing
from .plans import Plan
from .verdicts import VerdictRow, read_verdicts, task_digest

_WAY_OUT = "Name another file, or leave out --resume to start again."


class ResumableLog:
    """New rows are appended, so that a second interruption loses nothing, and sorted at the end."""

    def __init__(self, path: str | None) -> None:
        self.path = path or ""
        self.positions: list[int] = []
        """For each row of a resumed file, which answer it belongs to."""

    def resume(
        self,
        answers: Iterable[Answer],
        run: dict[str, Any],
        registry: Registry,
        warn: Warn,
        plan: Callable[[str], Plan],
    ) -> Iterator[VerdictRow]:
        """Yield the file's whole rows, and leave only those in it, each with its task's `plan`.

        Raises `InputError`, and changes nothing, if one is of another answer or another `run`.
        """
        if not os.path.isfile(self.path):
            return
        waiting: dict[bytes, list[int]] = {}
        opened = []
        for position, answer in enumerate(answers):
            opened.append(answer.reasoning_open)
            waiting.setdefault(_digest(*answer[:3]), []).append(position)
        with replacing(self.path) as partial, open_text(partial) as file:
            for number, row in enumerate(read_verdicts(self.path, on_cut=warn), 1):
                same = waiting.get(_digest(row.line, row.task_id, row.completion))
                problem: str | None = "is not of one of these answers"
                if same:
                    problem = _other_run(row, run | {"reasoning_open": opened[same[0]]})
                if not problem and row.task_digest != task_digest(registry.task(row.task_id)):
                    problem = f"was graded before {row.task_id} was changed"
                if problem or not same:
                    raise InputError(f"--resume: row {number} of {self.path} {problem}. {_WAY_OUT}")
                self.positions.append(same.pop(0))
                row = replace(row, plan=plan(row.task_id))
                file.write(row.to_line())
                yield row

    def put_in_order(self) -> None:
        if self.positions == sorted(self.positions):
            return
        with tempfile.TemporaryFile() as spool:
            offsets = {}
            for position, row in zip(self.positions, read_verdicts(self.path), strict=True):
                offsets[position] = spool.tell()
                spool.write(row.to_line().encode())
            with replacing(self.path) as partial, open_text(partial) as file:
                for position in sorted(offsets):
                    spool.seek(offsets[position])
                    file.write(spool.readline().decode())


def _digest(*parts: object) -> bytes:
    return hashlib.blake2b(json.dumps(parts).encode(), digest_size=16).digest()


def _other_run(row: VerdictRow, run: dict[str, Any]) -> str | None:
    found = differences(("it", {name: getattr(row, name) for name in run}), ("this run", run))
    # Either full back end gives the same rewards, so a run may go on under the other.
    if run["confined"]:
        found.pop("backend", None)
    return f"was made with other settings: {described(found)}" if found else None
