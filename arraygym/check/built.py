"""The files that `build_tasks.py` makes of the project's own tasks."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ..core.errors import InputError
from ..core.json_rows import read_rows
from ..core.task import Comparison, Task
from ..grading.grader import Grader
from ..suites.protocol import Suite
from ..suites.registry import Registry
from ..values.compare import difference
from ..values.comparer import decode_trusted
from ..values.labelled import is_table
from ..values.show import show

Row = dict[str, Any]


def rows(tasks: Sequence[Task], grader: Grader, other: Grader, faults: list[str]) -> list[Row]:
    """One row a task. The two graders share no process, and must agree to the bit."""
    runs = [[each.inspect(task.id, results=True) for task in tasks] for each in (grader, other)]
    built = []
    for task, first, second in zip(tasks, *runs, strict=True):
        value = decode_trusted(first.result().results[0])
        row = {
            "task_id": task.id,
            "prompt": task.prompt,
            "category": task.category,
            "difficulty": task.difficulty,
            "perturbation": task.perturbation,
            "origin": task.origin,
            "reference": task.reference,
            **_store(task, value),
        }
        if first.result() != second.result():
            faults.append(f"{task.id}: two fresh processes disagree")
        elif not (task.program.solutions.alternatives and task.program.solutions.mistakes):
            faults.append(f"{task.id}: it needs a second right solution and a typical mistake")
        elif fault := result_fault(task, value):
            faults.append(f"{task.id}: {fault}")
        built.append(row)
    return built


def result_fault(task: Task, value: Any) -> str | None:
    """NaN is allowed only where the prompt shows it in the wanted output."""
    if is_table(value) and not task.program.question.gives_table:
        return "the result is a table, and the prompt does not say what counts in one"
    text = show(value)
    if not all(np.size(part) for part in (value if isinstance(value, tuple | list) else [value])):
        return "the result is empty"
    wanted = task.program.question.result
    if any(special in text and special not in wanted for special in ("np.nan", "np.inf")):
        return "the result is not finite"
    restored = _restore(json.loads(json.dumps(_store(task, value), allow_nan=False)))
    if wrong := difference(restored, value, Comparison(rtol=0, atol=0)):
        return f"the result does not survive JSON: {wrong}"
    return None


def serialise(built: Sequence[Row]) -> str:
    return "".join(json.dumps(row) + "\n" for row in built)


def stale(path: Path, fresh: Sequence[Row], tasks: Sequence[Task]) -> str | None:
    """How the file differs from `fresh`, beyond each task's tolerance."""
    try:
        stored = [row for _, row in read_rows(path)]
    except InputError as error:
        return str(error)
    if [row.get("task_id") for row in stored] != [task.id for task in tasks]:
        return "it holds other tasks"
    for task, old, new in zip(tasks, stored, fresh, strict=True):
        for name in sorted(old.keys() | new.keys()):
            if old.get(name) == new.get(name):
                continue
            if name != "result" or type(old.get(name)) is not type(new[name]):
                return f"{task.id}: {name} has changed"
            try:
                wrong = difference(_restore(old), _restore(new), task.program.comparison)
            except Exception:
                wrong = "it cannot be read"
            if wrong:
                return f"{task.id}: the result has changed ({wrong})"
    return None


def _store(task: Task, value: Any) -> Row:
    """A column needs one type: flat numbers for scikit-learn, an expression for NumPy."""
    if task.id.startswith("numpy/"):
        return {"result": show(value)}
    array = np.asarray(value, dtype=float)
    return {"result": array.ravel().tolist(), "result_shape": list(array.shape)}


def _restore(row: Row) -> Any:
    if isinstance(row["result"], str):
        return eval(row["result"], {"np": np})
    return np.reshape(row["result"], row["result_shape"])


def gallery(suites: Mapping[str, Sequence[Task]]) -> str:
    lines = [
        "# Gallery",
        "",
        "Written by `python build_tasks.py`. `arraygym show TASK_ID` prints any prompt. Add",
        "`-surface` or `-semantic` to a NumPy id for its other forms, or `@N` for a variant.",
    ]
    for suite, tasks in suites.items():
        lines += ["", f"## {suite}"]
        originals = [task for task in tasks if task.perturbation in (None, "Origin")]
        for category in sorted({task.category for task in originals}):
            members = [task for task in originals if task.category == category]
            lines += ["", f"### {category}", "", "| task | difficulty | rules | known mistakes |"]
            lines += ["|---|---|---|---|", *map(_gallery_row, members)]
            lines += ["", f"<details><summary>{members[0].id}</summary>", "", members[0].prompt]
            lines += ["", "</details>"]
        lines += _other_families(Registry().suite(suite))
    return "\n".join(lines) + "\n"


def _other_families(suite: Suite) -> list[str]:
    tested = {entry.family for entry in suite.entries("test")}
    parts = {
        "Families for training only": [e for e in suite.entries("train") if e.id not in tested],
        "The validation split": list(suite.entries("validation")),
    }
    lines = []
    for title, entries in parts.items():
        lines += ["", f"### {title}", "", "| difficulty | category | families |", "|---|---|---|"]
        for level, category in sorted({(e.difficulty or 0, e.category) for e in entries}):
            ids = [e.id for e in entries if (e.difficulty, e.category) == (level, category)]
            lines.append(f"| {level} | {category} | {', '.join(f'`{i}`' for i in sorted(ids))} |")
    return lines


def _gallery_row(task: Task) -> str:
    program = task.program
    rules = {
        "whole arrays": program.rules.whole_arrays,
        "function": program.question.function,
        "dtype": program.comparison.typed,
    }
    kept = ", ".join(name for name, holds in rules.items() if holds)
    mistakes = "; ".join(name for name, _ in program.solutions.mistakes)
    return f"| `{task.id}` | {task.difficulty} | {kept} | {mistakes} |"
