"""`arraygym report`."""

from __future__ import annotations

import argparse
import contextlib
import os

from ..core.errors import InputError
from ..core.json_rows import read_rows
from ..report import conditions
from ..report.page import write_page
from ..report.runs import Results
from .common import open_output, refuse_overwriting, warn


def run(arguments: argparse.Namespace) -> int:
    out, ids_out = arguments.out, arguments.ids_out
    refuse_overwriting(out, *arguments.verdicts)
    if ids_out is not None:
        refuse_overwriting(ids_out, *arguments.verdicts, flag="--ids-out")
        if os.path.realpath(ids_out) == os.path.realpath(out):
            raise InputError(f"--out and --ids-out both name {out}. Name two files.")
    for flag, path in [("--out", out), ("--ids-out", ids_out)]:
        if path is not None and _holds_rows(path):
            raise InputError(
                f"{flag} {path} would overwrite a file of verdicts or answers. Name another."
            )
    results = Results(arguments.verdicts, warn)
    with open_output(out) as file:
        write_page(results, file)
    for warning in conditions.warnings(results.runs):
        warn(warning)
    graded = sum(run.basis.graded for run in results.runs)
    planned = sum(run.basis.planned for run in results.runs)
    print(f"Wrote {out}: {graded} of {planned} answers are graded.")
    if ids_out is not None:
        _write_ids(results, ids_out)
    return 0


def _holds_rows(path: str) -> bool:
    """As in `report --out *.jsonl`, where the first run would take the page's place."""
    with contextlib.suppress(InputError):
        return (
            os.path.isfile(path) and next(read_rows(path, on_cut=lambda _: None), None) is not None
        )
    return False


def _write_ids(results: Results, path: str) -> None:
    # An empty list is no filter that an environment accepts, so a script should stop here.
    if not (ids := results.in_between()):
        if any(counts.graded > 1 for run in results.runs for counts in run.tasks.values()):
            reason = "no task has both passing and failing samples within a run"
        else:
            reason = "no task has two graded samples within a run. Grade several answers a task"
        raise InputError(f"--ids-out {path} was not written: {reason}.")
    with open_output(path, flag="--ids-out") as file:
        file.writelines(f"{task_id}\n" for task_id in ids)
    print(f"Wrote {path}: {len(ids)} of {len(results.labels)} tasks are in between.")
