"""The samples of an Inspect log, in its `.json` form or in the zip archive that `.eval` is."""

from __future__ import annotations

import json
import struct
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from typing import IO, Any

from ..core.errors import InputError
from ..core.optional import require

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
        with zipfile.ZipFile(file) as archive:
            # A sample that was run again is appended under the same name, and the last one counts.
            members = {member.filename: member for member in archive.infolist()}
            header = next((members[name] for name in _HEADERS if name in members), None)
            if header is None:
                raise InputError(
                    f"{path}: this is a zip or Excel file, and not an Inspect log. "
                    "Save it as CSV or JSON Lines."
                )
            inside = (member for name, member in members.items() if name.startswith("samples/"))
            rows = (_read(archive, file, m, path) for m in inside if not m.is_dir())
            yield from samples(dict(_read(archive, file, header, path)), rows)
    except InputError:
        raise
    except (zipfile.BadZipFile, ValueError, TypeError, RuntimeError, OSError, zlib.error) as error:
        raise InputError(f"{path}: the zip file is damaged or cut short ({error})") from None


def _read(archive: zipfile.ZipFile, file: IO[bytes], member: zipfile.ZipInfo, path: object) -> Any:
    if member.compress_type != _ZSTANDARD:
        return json.loads(archive.read(member))
    # Before Python 3.14, zipfile lacks Zstandard. The data follow a header of 30 bytes, which ends
    # with the lengths of a name and an extra field.
    arrow = require("pyarrow", f"Reading {path}")
    file.seek(member.header_offset + 26)
    file.read(sum(struct.unpack("<HH", file.read(4))))
    data = arrow.input_stream(arrow.py_buffer(file.read(member.compress_size)), "zstd").read()
    if zlib.crc32(data) != member.CRC:
        raise zipfile.BadZipFile(f"bad checksum of {member.filename}")
    return json.loads(data)
