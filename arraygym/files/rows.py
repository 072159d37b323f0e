"""The rows of an answer file. What kind of file it is follows from its content, not its name."""

from __future__ import annotations

import contextlib
import itertools
import os
import shutil
import tempfile
from collections.abc import Collection, Iterator
from typing import IO, Any

from ..core import json_rows
from ..core.errors import InputError
from ..core.json_rows import BLANK, PARQUET, ZIP, Row, Warn
from .csv_rows import csv_rows, find_header
from .importers import inspect_logs, tools

_ABOVE_HEADER = 50
"""So many lines are searched for a table's header."""


def answer_rows(
    path: str | os.PathLike[str], columns: Collection[str], on_cut: Warn | None
) -> Iterator[tuple[int, Row]]:
    """Each row with its line, or with its number where the file does not keep rows on lines.

    A table's header is known by `columns`.
    """
    with contextlib.ExitStack() as stack:
        file = stack.enter_context(json_rows.open_bytes(path))
        if (start := file.peek(4)[:4]) in (PARQUET, ZIP):
            whole: IO[bytes] = file
            if not file.seekable():
                whole = stack.enter_context(tempfile.TemporaryFile())
                shutil.copyfileobj(file, whole)
            read = json_rows.parquet_rows if start == PARQUET else inspect_logs.archived_samples
            rows = read(whole, path)
        else:
            rows = _text_rows(json_rows.text_of(file, path), path, columns, on_cut)
        for line, row in rows:
            yield line, json_rows.as_object(row, path, line)


def _text_rows(
    text: Iterator[str], path: object, columns: Collection[str], on_cut: Warn | None
) -> Iterator[tuple[int, Any]]:
    top = []
    for line in itertools.islice(text, _ABOVE_HEADER):
        top.append(line)
        if line.strip(BLANK):
            break
    if "".join(top).lstrip(BLANK)[:1] not in ("", "{", "["):
        first = len(top)
        top += itertools.islice(text, _ABOVE_HEADER)
        if header := find_header(top, columns):
            return csv_rows(itertools.chain(top, text), header, columns, path)
        raise InputError(
            f'{path}:{first}: this is not valid JSON, nor a table with a "task_id" and a '
            f'"completion" column. It starts with {top[first - 1].strip()[:80]!r}. Name other '
            "columns with --id-field and --completion-field."
        )
    return tools.unpacked(json_rows.json_values(itertools.chain(top, text), path, on_cut))
