"""pass@k, and the summary that `grade` prints."""

from __future__ import annotations

import itertools
import math
from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any

from .basis import Basis
from .intervals import mean_score

_USUAL_KS = (1, 2, 4, 5, 8, 10, 16, 32, 64, 100)
_UNGRADED_SHOWN = 12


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
        self.basis = Basis()

    def add(self, row: dict[str, Any]) -> None:
        self.statuses[row["status"]] += 1
        self.basis.add(row)
        if row["reward"] is None:
            self.ungraded.setdefault(row["task_id"], row["detail"])
            return
        category = f"{row['task_id'].partition('/')[0]}: {row['category']}"
        counts = self.tasks.setdefault(category, {}).setdefault(row["task_id"], [0, 0])
        counts[0] += 1
        counts[1] += row["status"] == "passed"
        self.open_to_gaming += row["open_to_gaming"]

    def as_json(self, protocol: str) -> dict[str, Any]:
        """All that `summary` says, unrounded."""
        groups = {name: list(tasks.values()) for name, tasks in sorted(self.tasks.items())}
        everything = [counts for tasks in groups.values() for counts in tasks]
        ks = shown_ks([samples for samples, _ in everything])
        return {
            "protocol": protocol,
            "score": _score(everything, ks),
            "categories": {name: _score(tasks, ks) for name, tasks in groups.items()},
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
        samples = (counts[0] for tasks in self.tasks.values() for counts in tasks.values())
        if short := sum(count < ks[-1] for count in samples):
            lines.append(f"pass@k leaves out tasks with fewer than k samples: {short} at {ks[-1]}.")
        if interval := found["score"]["interval"]:
            lines += [
                "",
                f"pass@1 is {found['score']['pass_at']['1']:.3f}, "
                f"with a 95% interval of {interval[0]:.3f} to {interval[1]:.3f}.",
            ]
        for sentence in found["basis"]:
            label = "Warning: " if sentence in found["warnings"] else ""
            lines.append(label + sentence)
        lines += ["", ", ".join(f"{name} {count}" for name, count in found["statuses"].items())]
        if self.open_to_gaming:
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


def _score(tasks: Sequence[Sequence[int]], ks: list[int]) -> dict[str, Any]:
    """From the samples and the passes of each task."""
    pass_at = {}
    for k in ks:
        scores = [pass_at_k(samples, passed, k) for samples, passed in tasks if samples >= k]
        pass_at[str(k)] = math.fsum(scores) / len(scores) if scores else None
    rates = [passed / samples for samples, passed in tasks]
    return {
        "tasks": len(tasks),
        "answers": sum(samples for samples, _ in tasks),
        "passed": sum(passed for _, passed in tasks),
        "pass_at": pass_at,
        "interval": mean_score(rates)[1:] if rates else None,
    }


def _cells(name: str, score: dict[str, Any]) -> list[str]:
    counts = (str(score[column]) for column in ("tasks", "answers", "passed"))
    return [name, *counts, *("-" if p is None else f"{p:.3f}" for p in score["pass_at"].values())]
