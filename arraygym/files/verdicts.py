"""The rows that `grade --out` writes. `docs/files.md` describes each field."""

from __future__ import annotations

import os
import zlib
from collections.abc import Callable, Iterator
from dataclasses import asdict, replace
from typing import Any

from .. import __version__
from ..core.errors import InputError
from ..core.json_rows import read_rows
from ..core.messages import Machine
from ..core.task import Task
from ..core.verdict import REWARD_VERSION, STATUSES, Verdict
from ..grading.settings import Settings
from .answers import Answer

FORMAT = 1
UNGRADED = "ungraded"
_ABOUT = ("model", "sampling", "system_message", "finish_reason", "attempts")


def run_fields(settings: Settings, machine: Machine) -> dict[str, Any]:
    """What all rows of one run share."""
    return {
        "protocol": settings.protocol,
        "limits": asdict(settings.for_judge().limits),
        "reasoning_open": settings.reasoning_open,
        "confined": machine.unconfinable is None,
        "backend": machine.backend,
        "reward_version": REWARD_VERSION,
        "versions": {"arraygym": __version__, **machine.versions},
        "format": FORMAT,
    }


def task_digest(task: Task) -> str:
    """It changes with the task's hidden cases too, but not with the place of its file."""
    return f"{zlib.crc32(repr(replace(task.program, place='')).encode(errors='replace')):08x}"


def found_no_code(verdict: Verdict) -> bool:
    """Whether what was taken from the reply is empty, or is not Python."""
    return verdict.status in ("no_code", "syntax_error") or not verdict.code.strip()


def to_row(
    answer: Answer, task: Task, outcome: Verdict | str, run: dict[str, Any]
) -> dict[str, Any]:
    """`outcome` is a verdict, or why there is none. `run` is added to the row."""
    verdict = Verdict("no_code", outcome) if isinstance(outcome, str) else outcome
    official = run["protocol"] == "official" and task.program.benchmark is not None
    return {
        "task_id": task.id,
        "reward": None if isinstance(outcome, str) else verdict.reward,
        "status": UNGRADED if isinstance(outcome, str) else verdict.status,
        "detail": verdict.detail,
        "mistake": verdict.mistake,
        "line": answer.line,
        "category": task.category,
        "difficulty": task.difficulty,
        "perturbation": task.perturbation,
        "origin": task.origin,
        "task_digest": task_digest(task),
        "open_to_gaming": official or task.program.live,
        "prompt": task.prompt,
        "completion": answer.completion,
        "code": verdict.code,
        **{name: (answer.about or {}).get(name) for name in _ABOUT},
        **run,
    }


def read_verdicts(
    path: str | os.PathLike[str], *, on_cut: Callable[[str], None] | None = None
) -> Iterator[dict[str, Any]]:
    """Raises `InputError`, with the line, for a row that is not a verdict."""
    for line, row in read_rows(path, on_cut=on_cut):
        version = row.get("format", FORMAT)
        if type(version) not in (int, float):
            raise InputError(f'{path}:{line}: "format" is a number, not {version!r:.40}')
        if version > FORMAT:
            raise InputError(
                f"{path}:{line}: format {version!r} is newer than this arraygym reads. Upgrade it."
            )
        if not isinstance(row.get("task_id"), str) or "reward" not in row or "status" not in row:
            raise InputError(
                f"{path}:{line}: not a verdict row. Make one with `arraygym grade --out FILE`."
            )
        if row["status"] not in (*STATUSES, UNGRADED):
            raise InputError(f"{path}:{line}: unknown status {row['status']!r:.40}")
        expected = None if row["status"] == UNGRADED else row["status"] == "passed"
        if row["reward"] != expected:
            raise InputError(f"{path}:{line}: reward {row['reward']!r:.40} with {row['status']}")
        yield row
