"""The rows of an answer file. What kind of file it is follows from its content, not its name."""

from __future__ import annotations

import contextlib
import itertools
import os
import shutil
import tempfile
from collections.abc import Callable, Collection, Iterator
from typing import IO, Any

from ..core.errors import InputError
from ..core.json_rows import BLANK, as_object, as_text, json_values, open_bytes, parquet_rows
from . import inspect_logs
from .csv_rows import csv_rows, find_header

Rows = Iterator[tuple[int, Any]]

_ABOVE_HEADER = 50
"""So many lines are searched for a table's header."""


def answer_rows(
    path: str | os.PathLike[str], columns: Collection[str], on_cut: Callable[[str], None] | None
) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each row with its line, or with its number where the file does not keep rows on lines.

    A table's header is known by `columns`.
    """
    with contextlib.ExitStack() as stack:
        file = stack.enter_context(open_bytes(path))
        if (start := file.peek(4)[:4]) in (b"PAR1", b"PK\x03\x04"):
            whole: IO[bytes] = file
            if not file.seekable():
                whole = stack.enter_context(tempfile.TemporaryFile())
                shutil.copyfileobj(file, whole)
            read = parquet_rows if start == b"PAR1" else inspect_logs.archived_samples
            rows: Rows = read(whole, path)
        else:
            rows = _text_rows(as_text(file, path), path, columns, on_cut)
        for line, row in rows:
            yield line, as_object(row, path, line)


def _text_rows(
    text: IO[str], path: object, columns: Collection[str], on_cut: Callable[[str], None] | None
) -> Rows:
    top = []
    for line in text:
        top.append(line)
        if line.strip(BLANK):
            break
    if "".join(top).lstrip(BLANK)[:1] not in ("", "{", "["):
        first = len(top)
        top += itertools.islice(text, _ABOVE_HEADER)
        if header := find_header(top, columns):
            return csv_rows(itertools.chain(top, text), header, columns, path)
        if not any(line.lstrip().startswith(("{", "[")) for line in top):
            raise InputError(
                f'{path}:{first}: this is not valid JSON, nor a table with a "task_id" and a '
                f'"completion" column. It starts with {top[first - 1].strip()!r:.80}. Name other '
                "columns with --id-field and --completion-field."
            )
    return _unpacked(json_values(itertools.chain(top, text), path, on_cut))


def _unpacked(values: Rows) -> Rows:
    """Some tools save a whole run as one value."""
    for position, (line, value) in enumerate(values):
        if isinstance(value, list):  # bigcode-evaluation-harness
            yield line, {"generations": value, "position": position}
        elif not isinstance(value, dict):
            yield line, value
        elif value.keys() >= {"version", "eval", "plan"}:
            inside = value.get("samples")
            yield from inspect_logs.samples(value, inside if isinstance(inside, list) else ())
        elif value and all(k.isdecimal() and isinstance(v, dict) for k, v in value.items()):
            # OpenCompass
            yield from enumerate(({**row, "idx": int(key)} for key, row in value.items()), 1)
        else:
            yield line, value
