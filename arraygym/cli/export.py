"""`arraygym export`."""

from __future__ import annotations

import argparse
import contextlib
import itertools
import json
import sys
from collections.abc import Iterable, Iterator
from typing import Any

from ..core.errors import InputError
from ..core.optional import require
from ..core.task import Program, Task
from ..files import exports
from ..files.output import replacing, sole_writer
from ..grading.gradable import gradable
from ..suites.selection import in_form, with_note
from .arguments import grader
from .common import data_files, open_output, progress, refuse_overwriting, selected

_ROW_GROUP = 4096


def run(arguments: argparse.Namespace) -> int:
    out, limit, verl = arguments.out, arguments.limit, arguments.format == "verl"
    if arguments.split == "train" and limit is None:
        raise InputError("the train split is endless. Say how many to export with --limit N.")
    if verl and arguments.with_reference:
        raise InputError("--format verl holds no answers. Leave out --with-reference.")
    with grader(arguments) as used, contextlib.ExitStack() as stack:
        registry = used.settings.registry
        if out:
            refuse_overwriting(out, arguments.ids_file, *data_files(registry))
            stack.enter_context(sole_writer(out))
        tasks: Iterable[Task] = selected(registry, arguments.suite, arguments)
        arguments.suite = registry.suite(arguments.suite).name
        if arguments.gradable or verl:
            tasks = gradable(tasks, used)
        if arguments.note or (verl and arguments.protocol == "strict"):
            tasks = map(with_note, tasks)
        tasks = (in_form(task, arguments.insertion) for task in itertools.islice(tasks, limit))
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
        return exports.for_verl(task, arguments.suite, arguments.split, index)
    return exports.plain(task) | ({"reference": task.reference} if arguments.with_reference else {})


def _write_parquet(table: Iterator[dict[str, Any]], arguments: argparse.Namespace) -> None:
    pyarrow, parquet = (require(name, "Parquet") for name in ("pyarrow", "pyarrow.parquet"))
    # The types come from a task with every field set, so that they are the same for all suites.
    model = Task("", "", "", "", program=Program(), difficulty=1, perturbation="")
    schema = pyarrow.Table.from_pylist([_row(model, 0, arguments)]).schema
    # A Parquet file that was cut short would pass for a whole one.
    try:
        with (
            replacing(arguments.out) as partial,
            open(partial, "wb") as file,
            parquet.ParquetWriter(file, schema) as writer,
        ):
            while group := list(itertools.islice(table, _ROW_GROUP)):
                writer.write_table(pyarrow.Table.from_pylist(group, schema))
    except OSError as error:
        raise InputError(f"--out {arguments.out}: {error.strerror or error}") from None
