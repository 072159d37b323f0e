"""Count the verdict rows of one run, and give the summary that `grade` prints."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Sequence
from typing import Any

from ..files.verdicts import UNGRADED, VerdictRow, family_of
from .basis import Basis, is_apart
from .scores import Counts, score_at, sentence, shown_ks

_UNGRADED_SHOWN = 12


class Tally:
    """Its memory grows with the tasks, and not with the answers."""

    def __init__(self) -> None:
        self.tasks: dict[str, Counts] = {}
        self.statuses: Counter[str] = Counter()
        self.ungraded: dict[str, str] = {}
        self.open_to_gaming = 0
        self.basis = Basis()
        self._categories: dict[str, dict[str, Counts]] = {}

    def add(self, row: VerdictRow) -> None:
        self.statuses[row.status] += 1
        self.basis.add(row)
        self.open_to_gaming += bool(row.open_to_gaming) and row.status != UNGRADED
        if is_apart(row):
            return
        if not (counts := self.tasks.get(row.task_id)):
            counts = self.tasks[row.task_id] = Counts(family_of(row.task_id, row.origin))
        if row.status == UNGRADED:
            counts.answers += 1
            self.ungraded.setdefault(row.task_id, row.detail or UNGRADED)
            return
        counts.add(passed=row.status == "passed")
        category = f"{row.task_id.partition('/')[0]}: {row.category}"
        self._categories.setdefault(category, {})[row.task_id] = counts

    def as_json(self, protocol: str) -> dict[str, Any]:
        """All that `summary` says, unrounded."""
        groups = {name: list(tasks.values()) for name, tasks in sorted(self._categories.items())}
        everything = [counts for counts in self.tasks.values() if counts.graded]
        ks = shown_ks(everything)
        return {
            "protocol": protocol,
            "score": _score(everything, ks),
            "categories": {name: _score(tasks, ks) for name, tasks in groups.items()},
            "score_open_to_gaming": _score(list(self.basis.apart.values()), [1]),
            "statuses": dict(sorted(self.statuses.items(), key=lambda item: (-item[1], item[0]))),
            "open_to_gaming": self.open_to_gaming,
            "ungraded": self.ungraded,
            **self.basis.as_json(),
        }

    def summary(self, protocol: str) -> str:
        found = self.as_json(protocol)
        ks = [int(k) for k in found["score"]["pass_at"]]
        table = [["category", "tasks", "answers", "passed", *(f"pass@{k}" for k in ks)]]
        table += [_cells(*pair) for pair in {**found["categories"], "all": found["score"]}.items()]
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        lines = [f"Graded {found['graded']} of {found['planned']} answers ({protocol}).", ""]
        for name, *cells in table:
            numbers = (cell.rjust(width) for cell, width in zip(cells, widths[1:], strict=True))
            lines.append("  ".join([name.ljust(widths[0]), *numbers]))
        if short := sum(0 < counts.graded < ks[-1] for counts in self.tasks.values()):
            lines.append(f"pass@k leaves out tasks with fewer than k samples: {short} at {ks[-1]}.")
        if score := score_at(self.tasks.values(), 1):
            lines += ["", sentence(score)]
        for text in found["basis"]:
            label = "Warning: " if text in found["warnings"] else ""
            lines.append(label + text)
        lines += ["", ", ".join(f"{name} {count}" for name, count in found["statuses"].items())]
        if self.open_to_gaming and not self.basis.apart:
            lines.append(
                f"{self.open_to_gaming} answers ran beside their checker, which is open to gaming."
            )
        lines += list_ungraded(dict(itertools.islice(self.ungraded.items(), _UNGRADED_SHOWN)))
        if (more := len(self.ungraded) - _UNGRADED_SHOWN) > 0:
            lines.append(f"ungraded: {more} more tasks, which --out and --json list")
        return "\n".join(lines)


def list_ungraded(reasons: dict[str, str]) -> list[str]:
    by_reason: dict[str, list[str]] = {}
    for task_id, reason in reasons.items():
        by_reason.setdefault(" ".join(reason.split()), []).append(task_id)
    return [f"ungraded: {', '.join(ids)}: {reason}" for reason, ids in by_reason.items()]


def _score(tasks: Sequence[Counts], ks: list[int]) -> dict[str, Any]:
    at = {k: score_at(tasks, k) for k in ks}
    return {
        "tasks": len(tasks),
        "families": len({counts.family for counts in tasks}),
        "answers": sum(counts.graded for counts in tasks),
        "passed": sum(counts.passed for counts in tasks),
        "pass_at": {str(k): score and score.value for k, score in at.items()},
        "interval": at[1] and [at[1].low, at[1].high],
    }


def _cells(name: str, score: dict[str, Any]) -> list[str]:
    counts = (str(score[column]) for column in ("tasks", "answers", "passed"))
    return [name, *counts, *("-" if p is None else f"{p:.3f}" for p in score["pass_at"].values())]
