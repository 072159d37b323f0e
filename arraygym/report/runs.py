"""Read verdict files into counts for each task, and a table of answers that holds no text twice."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..core.errors import InputError
from ..core.verdict import STATUSES
from ..files.verdicts import UNGRADED, read_verdicts
from ..suites.built_in import TITLES
from .basis import Basis
from .names import run_names, run_order

ALL_STATUSES = (*STATUSES, UNGRADED)
_LABELS = ("category", "difficulty", "perturbation", "origin")
_TEXTS = ("detail", "mistake", "prompt", "completion", "code")
_OPTIONAL = (*_LABELS, "mistake")
SETTINGS = ("model", "sampling", "system_message", "limits", "backend")
_MOST_VALUES = 10


@dataclass(slots=True)
class Counts:
    """The answers of one run to one task."""

    answers: int = 0
    graded: int = 0
    passed: int = 0

    @property
    def rate(self) -> float:
        return self.passed / self.graded

    @property
    def signal(self) -> str:
        """What a trainer that compares a task's samples would learn from them."""
        if self.graded < 2:
            return "unknown"
        return {0: "never", self.graded: "always"}.get(self.passed, "mixed")


@dataclass
class Run:
    name: str
    tasks: dict[str, Counts] = field(default_factory=dict)
    statuses: Counter[str] = field(default_factory=Counter)
    mistakes: Counter[str] = field(default_factory=Counter)
    unconfined: int = 0
    open_to_gaming: int = 0
    conditions: dict[str, set[str]] = field(default_factory=dict)
    """The protocol and each version. Files that were joined can hold several of each."""
    settings: dict[str, list[Any]] = field(default_factory=dict)
    """The first distinct values of each of `SETTINGS` that the rows record."""
    absent: set[str] = field(default_factory=lambda: set(_OPTIONAL))
    """The optional fields that no row has, not even as null."""
    basis: Basis = field(default_factory=Basis)

    def rates(self) -> dict[str, float]:
        """pass@1 of each task that has a graded answer."""
        return {task_id: counts.rate for task_id, counts in self.tasks.items() if counts.graded}


class Results:
    """All that a page shows. Raises `InputError` for a file that is not one of verdicts."""

    def __init__(self, paths: Sequence[str], on_cut: Callable[[str], None]) -> None:
        names = run_names(paths)
        order = run_order(names)
        self.runs = [Run(names[position]) for position in order]
        self.labels: dict[str, dict[str, str]] = {}
        """For each task, its suite and those of `_LABELS` that any row gives."""
        self.texts: dict[str, int] = {"": 0}
        self.answers: dict[str, list[int]] = {n: [] for n in ("run", "task", "status", *_TEXTS)}
        """Columns of positions in `runs`, `labels`, `ALL_STATUSES` and `texts`."""
        self._positions: dict[str, int] = {}
        for number, path in enumerate(paths[position] for position in order):
            for row in read_verdicts(path, on_cut=on_cut):
                self._list(number, row)
                _count(self.runs[number], row)
            if not self.runs[number].tasks:
                raise InputError(f"{path} holds no verdicts")

    def in_between(self) -> list[str]:
        """The tasks that some one run both passes and fails. Runs are never pooled."""
        mixed = {i for run in self.runs for i, c in run.tasks.items() if c.signal == "mixed"}
        return [task_id for task_id in self.labels if task_id in mixed]

    def _list(self, run: int, row: dict[str, Any]) -> None:
        task_id = row["task_id"]
        prefix, slash, _ = task_id.partition("/")
        suite = TITLES.get(prefix, prefix if slash else "other")
        labels = self.labels.setdefault(task_id, {"suite": suite})
        for name in _LABELS:
            if name not in labels and (label := _text(row.get(name))):
                labels[name] = label
        self.answers["run"].append(run)
        self.answers["task"].append(self._positions.setdefault(task_id, len(self._positions)))
        self.answers["status"].append(ALL_STATUSES.index(row["status"]))
        for name in _TEXTS:
            self.answers[name].append(self.texts.setdefault(_text(row.get(name)), len(self.texts)))


def _count(run: Run, row: dict[str, Any]) -> None:
    counts = run.tasks.setdefault(row["task_id"], Counts())
    counts.answers += 1
    run.statuses[row["status"]] += 1
    run.basis.add(row)
    run.absent = {name for name in run.absent if name not in row}
    for name in SETTINGS:
        # pandas saves a gap as NaN, and an empty system message says that there was none.
        if isinstance(value := row.get(name), str | dict):
            seen = run.settings.setdefault(name, [])
            if value not in seen and len(seen) < _MOST_VALUES:
                seen.append(value)
    versions = row.get("versions")
    for name, value in [
        ("protocol", row.get("protocol")),
        ("reward version", row.get("reward_version")),
        *(versions.items() if isinstance(versions, dict) else ()),
    ]:
        if text := _text(value):
            run.conditions.setdefault(name, set()).add(text)
    if row["status"] == UNGRADED:
        return
    counts.graded += 1
    counts.passed += row["status"] == "passed"
    run.unconfined += _flag(row.get("confined")) is False
    run.open_to_gaming += _flag(row.get("open_to_gaming")) is True
    if row["status"] != "passed" and (mistake := _text(row.get("mistake"))):
        run.mistakes[mistake] += 1


def _text(value: Any) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    # pandas turns a column of whole numbers with gaps into floats and NaN.
    if isinstance(value, float):
        return "" if value != value else str(value).removesuffix(".0")
    return json.dumps(value, ensure_ascii=False, indent=2)


def _flag(value: Any) -> bool | None:
    """A warning must not be lost because another tool saved `false` as 0 or as text."""
    return {"true": True, "1": True, "false": False, "0": False}.get(
        str(value).lower().split(".")[0]
    )
