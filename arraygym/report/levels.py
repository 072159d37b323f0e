"""Where a model stands on a train split: its pass rate by level, and the groups that teach.

A group is the graded samples of one task. It teaches if some pass and some fail, since a trainer
that compares them learns nothing from the others.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import Any

from ..files.verdicts import UNGRADED, VerdictRow
from .scores import Counts, score_at


def by_level(rows: Iterable[VerdictRow]) -> dict[str, dict[str, Any]]:
    """The figures for each level, and for `all`. It is empty if nothing was graded."""
    levels: dict[str, dict[str, Counts]] = {}
    for row in rows:
        if row.status != UNGRADED:
            tasks = levels.setdefault("none" if row.difficulty is None else str(row.difficulty), {})
            tasks.setdefault(row.task_id, Counts(row.task_id)).add(passed=row.status == "passed")
    found = {level: _figures(tasks.values()) for level, tasks in sorted(levels.items())}
    if found:
        found["all"] = _figures([c for tasks in levels.values() for c in tasks.values()])
    return found


def summary(levels: dict[str, dict[str, Any]]) -> str:
    lines = ["level  tasks  pass@1  groups that teach"]
    for level, each in levels.items():
        teach = f"{each['teach'] / each['groups']:.0%}" if each["groups"] else "-"
        lines.append(f"{level:5}  {each['tasks']:5}  {each['pass_at_1']:6.3f}  {teach:>17}")
    lines.append("A task's samples are a group, which teaches if some pass and some fail.")
    if not levels["all"]["groups"]:
        lines.append("To measure that, ask for several, such as with --samples 8.")
    return "\n".join(lines)


def _figures(tasks: Collection[Counts]) -> dict[str, Any]:
    score = score_at(tasks, 1)
    return {
        "tasks": len(tasks),
        "pass_at_1": score and score.value,
        "groups": sum(counts.signal != "unknown" for counts in tasks),
        "teach": sum(counts.signal == "mixed" for counts in tasks),
    }
