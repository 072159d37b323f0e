"""`arraygym export`."""

from __future__ import annotations

import argparse
import contextlib
import itertools
import json
import sys
from collections.abc import Iterable
from typing import Any

from ..engine import Engine
from ..errors import InputError
from ..gradable import gradable
from ..task import Task
from .arguments import settings
from .common import open_output, progress, refuse_overwriting, selected


def run(arguments: argparse.Namespace) -> int:
    out, limit = arguments.out, arguments.limit
    if out:
        refuse_overwriting(out, arguments.ds1000, arguments.ids_file)
    if arguments.split == "train" and limit is None:
        raise InputError("the train split is endless. Say how many to export with --limit N.")
    tasks: Iterable[Task] = selected(arguments.suite, arguments)
    with contextlib.closing(Engine(settings(arguments))) as engine:
        if arguments.gradable:
            tasks = gradable(tasks, engine)
        tasks = itertools.islice(tasks, limit)
        rows = (
            _row(task, arguments) for task in (progress(tasks, limit, "task") if out else tasks)
        )
        if out and out.lower().endswith(".parquet"):
            _write_parquet(rows, out)
            return 0
        with open_output(out) if out else contextlib.nullcontext(sys.stdout) as file:
            for row in rows:
                file.write(json.dumps(row) + "\n")
    return 0


def _row(task: Task, arguments: argparse.Namespace) -> dict[str, Any]:
    row: dict[str, Any] = {
        "task_id": task.id,
        "prompt": task.prompt,
        "category": task.category,
        "difficulty": task.difficulty,
        "perturbation": task.perturbation,
    }
    if arguments.with_reference:
        row["reference"] = task.reference
    return row


def _write_parquet(rows: Iterable[dict[str, Any]], path: str) -> None:
    try:
        import pyarrow
        import pyarrow.parquet
    except ImportError:
        raise InputError('Parquet needs pyarrow. Install the "parquet" extra.') from None
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(list(rows)), path)
