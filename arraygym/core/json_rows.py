"""Read rows of JSON from a file as people save them.

JSON Lines or one JSON array; UTF-8, UTF-16 or UTF-32, with or without a byte-order mark; any line
ends; plain or gzipped. JSON Lines are streamed, so memory does not grow with the file.
"""

from __future__ import annotations

import contextlib
import gzip
import io
import json
import os
import re
import sys
import zlib
from collections.abc import Callable, Iterator
from typing import IO, Any

from .errors import InputError
from .optional import require

BLANK = "\ufeff\x1a\0 \t\n\xa0"
"""A mark can start any line of files that were joined. ^Z ends some from Windows."""

_JSON_TYPE = "arrow.json"
_DECODER = json.JSONDecoder(strict=False)
_SPACE = re.compile(r"[\s\ufeff]*")
_UNDECODED = re.compile("[\udc80-\udcff]")


def read_rows(
    path: str | os.PathLike[str], *, on_cut: Callable[[str], None] | None = None
) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object with its line number. `-` is standard input. Raises `InputError`.

    With `on_cut`, JSON Lines that break off, as an interrupted writer leaves them, give their whole
    rows, and `on_cut` gets a warning.
    """
    with _open_text(path) as text:
        for line, value in json_values(text, path, on_cut):
            yield line, as_object(value, path, line)


def as_object(value: Any, path: object, line: int) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InputError(f"{path}:{line}: expected a JSON object, found {json.dumps(value):.40}")
    return value


def read_table(path: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """`read_rows`, or for a Parquet file each row with its number."""
    with contextlib.suppress(OSError), open(path, "rb") as file:
        if file.read(4) == b"PAR1":
            return parquet_rows(path, path)
    return read_rows(path)


def parquet_rows(source: str | IO[bytes], path: object) -> Iterator[tuple[int, dict[str, Any]]]:
    parquet = require("pyarrow.parquet", f"Reading {path}")
    try:
        # Without these options, a whole row group is held in memory, and it may be the whole file.
        with parquet.ParquetFile(source, buffer_size=1 << 20, pre_buffer=False) as file:
            kinds = {f.name: f.type for f in file.schema_arrow if _JSON_TYPE in str(f.type)}
            batches = file.iter_batches(256, use_threads=False)
            for number, row in enumerate((row for b in batches for row in b.to_pylist()), 1):
                yield number, row | {name: _with_json(row[name], kinds[name]) for name in kinds}
    except (ValueError, OSError) as error:
        raise InputError(f"{path}: the Parquet file is damaged or cut short ({error})") from None


def _with_json(value: Any, kind: Any) -> Any:
    """Decode the parts of a value that have Arrow's JSON type, which `datasets` uses for mixes."""
    if isinstance(value, str) and getattr(kind, "extension_name", None) == _JSON_TYPE:
        return json.loads(value)
    if isinstance(value, list) and hasattr(kind, "value_type"):
        return [_with_json(item, kind.value_type) for item in value]
    if isinstance(value, dict):
        return {field.name: _with_json(value[field.name], field.type) for field in kind}
    return value


def read_ids(path: str | os.PathLike[str]) -> list[str]:
    """Task ids, one a line or as a JSON array. `#` starts a comment."""
    with _open_text(path) as text:
        ids = re.findall(r"[^\s\ufeff\x1a\0,;\[\]\"']+", re.sub("#.*", "", text.read()))
    if not ids:
        raise InputError(f"{path} names no task")
    return ids


@contextlib.contextmanager
def _open_text(path: str | os.PathLike[str]) -> Iterator[IO[str]]:
    with open_bytes(path) as file:
        yield as_text(file, path)


@contextlib.contextmanager
def open_bytes(path: str | os.PathLike[str]) -> Iterator[io.BufferedReader]:
    """`-` is standard input. A failure to read or decode the file becomes an `InputError`."""
    source = sys.stdin.fileno() if path == "-" else path
    try:
        with open(source, "rb", closefd=path != "-") as file:
            yield file
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(f"{path}: the gzip file is damaged or cut short ({error})") from None
    except UnicodeError as error:
        raise InputError(f"{path}: the file is not valid text ({error})") from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}") from None


def as_text(file: io.BufferedReader, path: object) -> IO[str]:
    binary: Any = gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == b"\x1f\x8b" else file
    start = binary.peek(4)[:4]
    if start in (b"PAR1", b"PK\x03\x04"):
        kind = "Parquet" if start == b"PAR1" else "zip or Excel"
        raise InputError(f"{path}: this is a {kind} file. Save it as JSON Lines.")
    encoding = json.detect_encoding(start)
    errors = "surrogateescape" if encoding.startswith("utf-8") else "strict"
    return io.TextIOWrapper(binary, encoding, errors)


def json_values(
    text: Iterator[str], path: object, on_cut: Callable[[str], None] | None
) -> Iterator[tuple[int, Any]]:
    """The value on each line of `text`, or each item of its one array, with its line number."""
    first = True
    for number, line in enumerate(_whole_lines(text, path, on_cut) if on_cut else text, 1):
        if not (content := line.strip(BLANK)):
            continue
        check_decoded(content, number, path)
        if first and (content.startswith("[") or content == "{"):
            yield from _document(content + "\n" + "".join(text), number, path)
            return
        first = False
        try:
            yield number, _DECODER.decode(content)
        except (ValueError, RecursionError) as error:
            raise _not_json(path, number, error) from None


def _whole_lines(text: Iterator[str], path: object, on_cut: Callable[[str], None]) -> Iterator[str]:
    number = 0
    try:
        for number, line in enumerate(text, 1):
            if not line.endswith("\n") and _breaks_off(line.strip("\ufeff\0")):
                on_cut(f"{path}:{number}: the last row is cut short, and is left out")
                return
            yield line
    except EOFError:
        on_cut(
            f"{path}: the gzip file is cut short. Its first {number} lines are whole, and are read"
        )


def _breaks_off(line: str) -> bool:
    """Whether the line is the start of a JSON object, with nothing wrong but its early end."""
    try:
        _DECODER.decode(line)
    except json.JSONDecodeError as error:
        unfinished = (
            re.fullmatch(r"[\w.+\\-]{0,12}", line[error.pos :]) and "Extra" not in error.msg
        )
        return line.startswith("{") and bool(unfinished or "Unterminated" in error.msg)
    except (ValueError, RecursionError):
        pass
    return False


def _document(text: str, line: int, path: object) -> Iterator[tuple[int, Any]]:
    """The items of one array, or a run of indented objects."""
    check_decoded(text, line, path)
    start, array = line, text.startswith("[")
    at, counted = _skip(text, int(array)), 0
    while at < len(text) and not (array and text[at] == "]"):
        line, counted = line + text.count("\n", counted, at), at
        try:
            value, at = _DECODER.raw_decode(text, at)
        except (ValueError, RecursionError) as error:
            raise _not_json(path, start + getattr(error, "lineno", 1) - 1, error) from None
        yield line, value
        at = _skip(text, at)
        at = _skip(text, at + text.startswith(",", at))
    if array and text[at:].strip("\x1a\0 \t\n") != "]":
        line += text.count("\n", counted, at)
        problem = "text follows the array" if at < len(text) else "the array is never closed"
        raise InputError(f"{path}:{line}: not valid JSON ({problem})")


def _skip(text: str, at: int) -> int:
    space = _SPACE.match(text, at)
    assert space is not None
    return space.end()


def check_decoded(text: str, line: int, path: object) -> None:
    if not text.isascii() and (bad := _UNDECODED.search(text)):
        line += text.count("\n", 0, bad.start())
        raise InputError(f"{path}:{line}: the text is not UTF-8. Save the file as UTF-8.")


def _not_json(path: object, line: int, error: Exception) -> InputError:
    reason = "nested too deeply" if isinstance(error, RecursionError) else str(error)
    if isinstance(error, json.JSONDecodeError):
        reason = f"{error.msg.removesuffix(' at')} at column {error.colno}"
        before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
        if after.startswith("```"):
            reason = "a Markdown code fence; remove it"
        elif after.startswith(("//", "/*", "#")):
            reason = "a comment; remove it"
        elif before.endswith(",") and after.startswith(("}", "]")):
            reason = f"a comma after the last item, before column {error.colno}"
    return InputError(f"{path}:{line}: not valid JSON ({reason}). Expected one object a line.")
