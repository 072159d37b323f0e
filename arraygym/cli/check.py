"""`arraygym check`."""

from __future__ import annotations

import argparse
import contextlib
import itertools
from collections.abc import Iterable

from ..check import Finding, check
from ..engine import Engine
from ..errors import InputError
from ..scores import list_ungraded
from ..suites.ds1000 import source
from .arguments import settings
from .common import progress, selected


def run(arguments: argparse.Namespace) -> int:
    if arguments.split == "train" and arguments.limit is None:
        raise InputError("the train split is endless. Say how many to check with --limit N.")
    names = [arguments.suite] if arguments.suite else _every_suite(arguments)
    with contextlib.closing(Engine(settings(arguments, cache=False))) as engine:
        sound = True
        for suite in names:
            tasks = list(itertools.islice(selected(suite, arguments), arguments.limit))
            sound &= _print(suite, progress(check(tasks, engine), len(tasks), "task"))
    return 0 if sound else 1


def _every_suite(arguments: argparse.Namespace) -> list[str]:
    own = ["sklearn-tasks", "numpy-tasks"]
    if arguments.split == "train":
        return own
    origin = source.locate(arguments.ds1000)
    try:
        source.problems(origin)
    except InputError as error:
        if origin[0]:
            raise
        print(f"ds1000-numpy: not checked. {error}")
        return own
    return [*own, "ds1000-numpy"]


def _print(suite: str, checked: Iterable[Finding]) -> bool:
    findings = list(checked)
    ungraded = {f.task.id: f.ungradable for f in findings if f.ungradable}
    gradable = [finding for finding in findings if not finding.ungradable]
    failed = [finding for finding in gradable if finding.faults]
    print(
        f"{suite}: {len(gradable) - len(failed)} of {len(findings)} tasks pass, "
        f"{len(failed)} fail, {len(ungraded)} cannot be graded"
    )
    lines = [f"FAILED {finding.task.id}: {fault}" for finding in failed for fault in finding.faults]
    lines += list_ungraded(ungraded)
    lines += [
        f"{finding.task.id}: its true answer is {', '.join(finding.true_shortcuts)}"
        for finding in gradable
        if finding.true_shortcuts
    ]
    for label, ids in [
        ("a literal passes", [f.task.id for f in gradable if f.literal_passes]),
        (
            "open to gaming, so no shortcut tried",
            [f.task.id for f in gradable if f.task.program.live],
        ),
    ]:
        if ids:
            numbers = " ".join(task_id.partition("/")[2] for task_id in ids)
            lines.append(f"{label} ({len(ids)}): {numbers}")
    for line in lines:
        print(f"  {line}")
    return not failed and (bool(gradable) or not findings)
