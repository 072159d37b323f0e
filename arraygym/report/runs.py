"""Read verdict files into counts for each task, and a table of answers that holds no text twice."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from ..core.errors import InputError
from ..core.json_rows import Warn
from ..core.verdict import STATUSES
from ..files.verdicts import UNGRADED, VerdictRow, read_verdicts
from ..suites.built_in import TITLES
from .names import run_names, run_order
from .tally import Tally

ALL_STATUSES = (*STATUSES, UNGRADED)
_LABELS = ("category", "difficulty", "perturbation", "origin")
_TEXTS = ("detail", "mistake", "prompt", "completion", "code")


class Run(Tally):
    """A tally, with what only the page shows."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name
        self.mistakes: Counter[str] = Counter()
        self.unconfined = 0
        self.conditions: dict[str, set[str]] = {}
        """The protocol and each version. Files that were joined can hold several of each."""
        self.absent = {*_LABELS, "mistake"}
        """The optional fields that no row has, not even as null."""

    def add(self, row: VerdictRow) -> None:
        super().add(row)
        self.absent = {name for name in self.absent if not row.has(name)}
        conditions = {"protocol": row.protocol, "reward version": row.reward_version}
        for name, value in (conditions | (row.versions or {})).items():
            if value is not None:
                self.conditions.setdefault(name, set()).add(str(value))
        if row.status != UNGRADED:
            self.unconfined += row.confined is False
            if row.mistake and row.status != "passed":
                self.mistakes[row.mistake] += 1

    def rates(self) -> dict[str, float]:
        """pass@1 of each task that has a graded answer."""
        return {task_id: c.passed / c.graded for task_id, c in self.tasks.items() if c.graded}


class Results:
    """All that a page shows. Raises `InputError` for a file that is not one of verdicts."""

    def __init__(self, paths: Sequence[str], on_cut: Warn) -> None:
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
                self.runs[number].add(row)
            if not self.runs[number].basis.answers:
                raise InputError(f"{path} holds no verdicts")

    def in_between(self) -> list[str]:
        """The tasks that some one run both passes and fails. Runs are never pooled."""
        mixed = {i for run in self.runs for i, c in run.tasks.items() if c.signal == "mixed"}
        return [task_id for task_id in self.labels if task_id in mixed]

    def _list(self, run: int, row: VerdictRow) -> None:
        task_id = row.task_id
        prefix, slash, _ = task_id.partition("/")
        suite = TITLES.get(prefix, prefix if slash else "other")
        labels = self.labels.setdefault(task_id, {"suite": suite})
        for name in _LABELS:
            if name not in labels and (label := getattr(row, name)) not in (None, ""):
                labels[name] = str(label)
        self.answers["run"].append(run)
        self.answers["task"].append(self._positions.setdefault(task_id, len(self._positions)))
        self.answers["status"].append(ALL_STATUSES.index(row.status))
        for name in _TEXTS:
            text = getattr(row, name) or ""
            self.answers[name].append(self.texts.setdefault(text, len(self.texts)))
