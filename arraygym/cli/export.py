"""`arraygym export`."""

from __future__ import annotations

import argparse
import contextlib
import itertools
import json
import os
import sys
from collections.abc import Iterable, Iterator
from typing import Any

from ..engine import Engine
from ..errors import InputError
from ..gradable import gradable
from ..integrations import rows
from ..task import Program, Task
from .arguments import settings
from .common import open_output, progress, refuse_overwriting, selected

_ROW_GROUP = 4096


def run(arguments: argparse.Namespace) -> int:
    out, limit, verl = arguments.out, arguments.limit, arguments.format == "verl"
    if out:
        refuse_overwriting(out, arguments.ds1000, arguments.ids_file)
    if arguments.split == "train" and limit is None:
        raise InputError("the train split is endless. Say how many to export with --limit N.")
    if verl and arguments.with_reference:
        raise InputError("--format verl holds no answers. Leave out --with-reference.")
    tasks: Iterable[Task] = selected(arguments.suite, arguments)
    with contextlib.closing(Engine(settings(arguments))) as engine:
        if arguments.gradable or verl:
            tasks = gradable(tasks, engine)
        tasks = itertools.islice(tasks, limit)
        tasks = progress(tasks, limit, "task") if out else tasks
        table = (_row(task, index, arguments) for index, task in enumerate(tasks))
        if out and out.lower().endswith(".parquet"):
            _write_parquet(table, arguments)
            return 0
        with open_output(out) if out else contextlib.nullcontext(sys.stdout) as file:
            for row in table:
                file.write(json.dumps(row) + "\n")
    return 0


def _row(task: Task, index: int, arguments: argparse.Namespace) -> dict[str, Any]:
    if arguments.format == "verl":
        return rows.for_verl(task, arguments.suite, arguments.split, index)
    return rows.plain(task) | ({"reference": task.reference} if arguments.with_reference else {})


def _write_parquet(table: Iterator[dict[str, Any]], arguments: argparse.Namespace) -> None:
    import pyarrow
    import pyarrow.parquet

    # The types come from a task with every field set, so that they are the same for all suites.
    model = Task("", "", "", "", program=Program("", "", "", ""), difficulty=1, perturbation="")
    schema = pyarrow.Table.from_pylist([_row(model, 0, arguments)]).schema
    # A Parquet file that was cut short would pass for a whole one.
    partial = f"{arguments.out}.{os.getpid()}.partial"
    try:
        with open(partial, "wb") as file, pyarrow.parquet.ParquetWriter(file, schema) as writer:
            while group := list(itertools.islice(table, _ROW_GROUP)):
                writer.write_table(pyarrow.Table.from_pylist(group, schema))
        os.replace(partial, arguments.out)
    except OSError as error:
        raise InputError(f"--out {arguments.out}: {error.strerror or error}") from None
    finally:
        with contextlib.suppress(OSError):
            os.remove(partial)
