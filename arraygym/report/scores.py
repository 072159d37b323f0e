"""pass@k, and the summary that `grade` prints."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any

_USUAL_KS = (1, 2, 4, 5, 8, 10, 16, 32, 64, 100)


def pass_at_k(samples: int, passed: int, k: int) -> float:
    """The unbiased estimate of Chen et al. (2021) for one task. `k` is at most `samples`."""
    return 1 - math.comb(samples - passed, k) / math.comb(samples, k)


def shown_ks(sample_counts: Collection[int]) -> list[int]:
    """Up to four values of k, ending in the largest for which most tasks have enough samples."""
    largest = sorted(sample_counts)[len(sample_counts) // 2] if sample_counts else 1
    between = [k for k in _USUAL_KS[1:] if k < largest]
    return sorted({1, *between[:: max(math.ceil(len(between) / 2), 1)], largest})


class Tally:
    """Counts verdict rows, in memory that grows with the tasks and not with the answers."""

    def __init__(self) -> None:
        self.tasks: dict[str, dict[str, list[int]]] = {}
        self.statuses: Counter[str] = Counter()
        self.ungraded: dict[str, str] = {}
        self.open_to_gaming = 0

    def add(self, row: dict[str, Any]) -> None:
        self.statuses[row["status"]] += 1
        if row["reward"] is None:
            self.ungraded.setdefault(row["task_id"], row["detail"])
            return
        category = f"{row['task_id'].partition('/')[0]}: {row['category']}"
        counts = self.tasks.setdefault(category, {}).setdefault(row["task_id"], [0, 0])
        counts[0] += 1
        counts[1] += row["status"] == "passed"
        self.open_to_gaming += row["open_to_gaming"]

    def summary(self, protocol: str) -> str:
        groups = {name: list(tasks.values()) for name, tasks in sorted(self.tasks.items())}
        everything = [counts for tasks in groups.values() for counts in tasks]
        ks = shown_ks([samples for samples, _ in everything])
        table = [["category", "tasks", "answers", "passed", *(f"pass@{k}" for k in ks)]]
        table += [_line(name, tasks, ks) for name, tasks in {**groups, "all": everything}.items()]
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        total = self.statuses.total()
        lines = [f"Graded {total - self.statuses['ungraded']} of {total} answers ({protocol}).", ""]
        for name, *cells in table:
            numbers = (cell.rjust(width) for cell, width in zip(cells, widths[1:], strict=True))
            lines.append("  ".join([name.ljust(widths[0]), *numbers]))
        if short := sum(samples < ks[-1] for samples, _ in everything):
            lines.append(f"pass@k leaves out tasks with fewer than k samples: {short} at {ks[-1]}.")
        by_count = sorted(self.statuses.items(), key=lambda item: (-item[1], item[0]))
        lines += ["", ", ".join(f"{name} {count}" for name, count in by_count)]
        if self.open_to_gaming:
            lines.append(
                f"{self.open_to_gaming} answers ran beside their checker, which is open to gaming."
            )
        return "\n".join(lines + list_ungraded(self.ungraded))


def list_ungraded(reasons: dict[str, str]) -> list[str]:
    by_reason: dict[str, list[str]] = {}
    for task_id, reason in reasons.items():
        by_reason.setdefault(" ".join(reason.split()), []).append(task_id)
    return [f"ungraded: {', '.join(ids)}: {reason}" for reason, ids in by_reason.items()]


def _line(name: str, tasks: Sequence[Sequence[int]], ks: list[int]) -> list[str]:
    cells = [name, str(len(tasks)), str(sum(t[0] for t in tasks)), str(sum(t[1] for t in tasks))]
    for k in ks:
        scores = [pass_at_k(samples, passed, k) for samples, passed in tasks if samples >= k]
        cells.append(f"{sum(scores) / len(scores):.3f}" if scores else "-")
    return cells
