"""The rows that `grade --out` writes. `docs/files.md` describes each field."""

from __future__ import annotations

import json
import os
import re
import zlib
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from .. import __version__
from ..core.errors import InputError
from ..core.json_rows import Row, Warn, read_rows
from ..core.messages import Machine
from ..core.task import Task
from ..core.verdict import REWARD_VERSION, STATUSES, Verdict
from ..grading.settings import Settings
from .answer import Answer
from .fields import as_record
from .plans import Plan

FORMAT = 1
UNGRADED = "ungraded"
_ABOUT = ("model", "sampling", "system_message", "finish_reason", "attempts", "reasoning_open")
_SHOWN = ("detail", "mistake", "category", "perturbation", "origin", "prompt", "completion", "code")


@dataclass(frozen=True, kw_only=True)
class VerdictRow:
    """A saved row needs only the first three fields. The others are None where not recorded."""

    task_id: str
    reward: float | None
    status: str
    detail: str | None = None
    mistake: str | None = None
    line: int | None = None
    category: str | None = None
    difficulty: int | str | None = None
    perturbation: str | None = None
    origin: str | None = None
    task_digest: str | None = None
    open_to_gaming: bool | None = None
    prompt: str | None = None
    completion: str | None = None
    code: str | None = None
    model: str | None = None
    sampling: dict[str, Any] | None = None
    system_message: str | None = None
    finish_reason: str | None = None
    attempts: int | None = None
    strict_status: str | None = None
    plan: Plan = field(default_factory=Plan)
    protocol: str | None = None
    limits: dict[str, Any] | None = None
    reasoning_open: bool | None = None
    confined: bool | None = None
    backend: str | None = None
    reward_version: int | None = None
    versions: dict[str, Any] | None = None
    format: float = FORMAT
    saved: Any = field(default=None, repr=False, compare=False)
    """The row as its file has it, if it was read from one."""

    def has(self, name: str) -> bool:
        """Whether the field is there, be it as null."""
        return self.saved is None or name in self.saved

    def to_line(self) -> str:
        row = {name: value for name, value in vars(self).items() if name != "saved"}
        return json.dumps((self.saved or row) | {"plan": vars(self.plan)}) + "\n"


def family_of(task_id: str, origin: str | None) -> str:
    """What the forms and the variants of one problem have in common."""
    return origin or re.sub("@[0-9]+$", "", task_id)


def run_fields(settings: Settings, machine: Machine) -> dict[str, Any]:
    """What all rows of one run share."""
    return {
        "protocol": settings.protocol,
        "limits": asdict(settings.for_judge().limits),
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


def to_row(answer: Answer, task: Task, outcome: Verdict | str, **run: Any) -> VerdictRow:
    """`outcome` is a verdict, or why there is none. `run` has the remaining fields."""
    verdict = Verdict("no_code", outcome) if isinstance(outcome, str) else outcome
    official = run["protocol"] == "official" and task.program.benchmark is not None
    return VerdictRow(
        task_id=task.id,
        reward=None if isinstance(outcome, str) else verdict.reward,
        status=UNGRADED if isinstance(outcome, str) else verdict.status,
        detail=verdict.detail,
        mistake=verdict.mistake,
        line=answer.line,
        category=task.category,
        difficulty=task.difficulty,
        perturbation=task.perturbation,
        origin=task.origin,
        task_digest=task_digest(task),
        open_to_gaming=official or task.program.live,
        prompt=task.prompt,
        completion=answer.completion,
        code=verdict.code,
        **{name: value for name, value in (answer.about or {}).items() if name in _ABOUT},
        **run,
    )


def read_verdicts(
    path: str | os.PathLike[str], *, on_cut: Warn | None = None
) -> Iterator[VerdictRow]:
    """Raises `InputError`, with the line, for a row that is not a verdict."""
    for line, row in read_rows(path, on_cut=on_cut):
        if problem := _problem(row):
            raise InputError(f"{path}:{line}: {problem}")
        # pandas saves a gap as NaN.
        given = {name: value for name, value in row.items() if value == value}
        texts = {name: _text(given.get(name)) for name in _SHOWN}
        yield as_record(VerdictRow, given | texts | {"saved": row})


def _problem(row: Row) -> str | None:
    version = row.get("format", FORMAT)
    if type(version) not in (int, float):
        return f'"format" is a number, not {version!r:.40}'
    if version > FORMAT:
        return f"format {version!r} is newer than this arraygym reads. Upgrade it."
    if not isinstance(row.get("task_id"), str) or "reward" not in row or "status" not in row:
        return "not a verdict row. Make one with `arraygym grade --out FILE`."
    if row["status"] not in (*STATUSES, UNGRADED):
        return f"unknown status {row['status']!r:.40}"
    if row["reward"] != (None if row["status"] == UNGRADED else row["status"] == "passed"):
        return f"reward {row['reward']!r:.40} with {row['status']}"
    return None


def _text(value: Any) -> str | None:
    """Another tool may have saved a reply as messages, or a label as a number."""
    if value is None or isinstance(value, str):
        return value
    return json.dumps(value, ensure_ascii=False, indent=2).removesuffix(".0")
