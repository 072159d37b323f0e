"""The samples of an Inspect log, in its `.json` form or in the zip archive that `.eval` is."""

from __future__ import annotations

import json
import sys
import zipfile
from collections.abc import Iterable, Iterator
from typing import IO, Any

from ...core.errors import InputError
from ...core.json_rows import ROW_CHARS, check_size
from ...core.optional import require

_ZSTANDARD = 93
_HEADERS = ("header.json", "_journal/start.json")
"""A run that was killed has only the second."""


def samples(log: dict[str, Any], rows: Iterable[Any]) -> Iterator[tuple[int, Any]]:
    """Each sample with its number, and with the description of the run under `log`."""
    run = {name: log.get(name) for name in ("eval", "plan")}
    for number, row in enumerate(rows, 1):
        yield number, {**row, "log": run} if isinstance(row, dict) else row


def archived_samples(file: IO[bytes], path: object) -> Iterator[tuple[int, Any]]:
    try:
        with _archive(file, path) as archive:
            # A sample that was run again is appended under the same name, and the last one counts.
            names = dict.fromkeys(archive.namelist())
            header = next((name for name in _HEADERS if name in names), None)
            if header is None:
                raise InputError(
                    f"{path}: this is a zip or Excel file, and not an Inspect log. "
                    "Save it as CSV or JSON Lines."
                )

            def read(number: int, name: str) -> Any:
                check_size(path, number, archive.getinfo(name).file_size)
                with archive.open(name) as member:
                    return json.loads(member.read(ROW_CHARS))

            inside = (n for n in names if n.startswith("samples/") and not n.endswith("/"))
            rows = (read(number, name) for number, name in enumerate(inside, 1))
            yield from samples(dict(read(1, header)), rows)
    except InputError:
        raise
    except Exception as error:  # Each method of compression has errors of its own.
        raise InputError(f"{path}: the zip file is damaged or cut short ({error})") from None


def _archive(file: IO[bytes], path: object) -> Any:
    archive = zipfile.ZipFile(file)
    if sys.version_info < (3, 14) and any(m.compress_type == _ZSTANDARD for m in archive.filelist):
        return require("backports.zstd.zipfile", f"Reading {path}", "backports.zstd").ZipFile(file)
    return archive
