"""Read rows from a file as people save them: JSON Lines, one JSON array, or Parquet.

Text may be UTF-8, UTF-16 or UTF-32, with any line ends, plain or gzipped. Rows are streamed and
their size is limited, so memory does not grow with the file.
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

ROW_CHARS = 64_000_000
ROW_LINES = 2_000_000
"""The most that one row may take, with the blank lines before it."""
BLANK = "\ufeff\x1a\0 \t\n\xa0"
"""A mark can start any line of files that were joined. ^Z ends some from Windows."""
PARQUET, ZIP = b"PAR1", b"PK\x03\x04"

Row = dict[str, Any]
Warn = Callable[[str], None]

_PIECE_CHARS = 1 << 20
_JSON_TYPE = "arrow.json"
_DECODER = json.JSONDecoder(strict=False)
_CONTENT = re.compile(f"[^{BLANK}]")
_START_OF_A_WORD = re.compile(r"[\w.+\\-]{0,12}\0*")


class _CutShort(InputError):
    """The file ends inside a character, or inside its gzip stream."""


def read_rows(
    path: str | os.PathLike[str], *, on_cut: Warn | None = None
) -> Iterator[tuple[int, Row]]:
    """Each row with its line, or its number in Parquet. `-` is standard input. Raises `InputError`.

    With `on_cut`, JSON Lines that break off, as an interrupted writer leaves them, give their whole
    rows, and `on_cut` gets a warning.
    """
    with open_bytes(path) as file:
        if file.peek(4).startswith(PARQUET):
            yield from parquet_rows(file, path)
            return
        for line, value in json_values(text_of(file, path), path, on_cut):
            yield line, as_object(value, path, line)


def read_ids(path: str | os.PathLike[str]) -> list[str]:
    """Task ids, one a line or as a JSON array. `#` starts a comment."""
    with open_bytes(path) as file:
        text = io.StringIO()
        for piece in text_of(file, path):
            text.write(piece)
            check_size(path, 1, text.tell())
    if not (ids := re.findall(rf"[^\s{BLANK},;\[\]\"']+", re.sub("#.*", "", text.getvalue()))):
        raise InputError(f"{path} names no task")
    return ids


def as_object(value: Any, path: object, line: int) -> Row:
    if not isinstance(value, dict):
        raise InputError(f"{path}:{line}: expected a JSON object, found {json.dumps(value):.40}")
    return value


def check_size(path: object, line: int, chars: int, lines: int = 0) -> None:
    if chars > ROW_CHARS or lines > ROW_LINES:
        raise InputError(
            f"{path}:{line}: the row is too large. "
            f"The limit is {ROW_CHARS:,} characters and {ROW_LINES:,} lines."
        )


@contextlib.contextmanager
def open_bytes(path: str | os.PathLike[str]) -> Iterator[io.BufferedReader]:
    """`-` is standard input. A failure to read the file becomes an `InputError`."""
    source = sys.stdin.fileno() if path == "-" else path
    try:
        with open(source, "rb", closefd=path != "-") as file:
            yield file
    except (zlib.error, gzip.BadGzipFile) as error:
        raise InputError(f"{path}: the gzip file is damaged ({error})") from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}") from None


def text_of(file: io.BufferedReader, path: object) -> Iterator[str]:
    """The file's lines. A very long one comes in several pieces."""
    binary: Any = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file
    line = 1
    try:
        if (start := binary.peek(4)[:4]) in (PARQUET, ZIP):
            raise InputError(f"{path}: this is a zip, Excel or Parquet file, and not text")
        with io.TextIOWrapper(binary, json.detect_encoding(start)) as text:
            while piece := text.readline(_PIECE_CHARS):
                yield piece
                line += piece.endswith("\n")
    except EOFError:
        raise _CutShort(f"{path}:{line}: the gzip file is cut short") from None
    except UnicodeDecodeError as error:
        if error.reason in ("unexpected end of data", "truncated data"):
            raise _CutShort(f"{path}:{line}: the last row is cut short") from None
        # The block that failed starts within the line that was being read.
        before = error.object[: error.start].decode(error.encoding)
        line += len(re.findall("\r\n?|\n", before))
        raise InputError(f"{path}:{line}: the text is not UTF-8. Save the file as UTF-8.") from None


def json_values(
    text: Iterator[str], path: object, on_cut: Warn | None
) -> Iterator[tuple[int, Any]]:
    """Each value in `text`, or each item of its one array, with the line on which it starts."""
    stream = _JsonStream(text, path)
    if stream.skip("["):
        while not stream.skip("]"):
            yield stream.value()
            stream.skip(",")
        if stream.peek():
            raise InputError(f"{path}:{stream.line}: not valid JSON (text follows the array)")
        return
    try:
        while stream.peek():
            yield stream.value()
    except _CutShort as error:
        if not on_cut:
            raise
        on_cut(f"{error}. The rows before it are whole, and are read")


class _JsonStream:
    """`json` parses only text that is in memory, so this holds enough of it for one value."""

    def __init__(self, text: Iterator[str], path: object) -> None:
        self.line = 1
        self._text, self._path = text, path
        self._held, self._at = "", 0
        self._cut: _CutShort | None = None

    def peek(self) -> str:
        """The next character that is not blank, or nothing at the end."""
        while not (found := _CONTENT.search(self._held, self._at)):
            if not self._read_more():
                return ""
        self._move(found.start())
        return found[0]

    def skip(self, mark: str) -> bool:
        if found := self.peek() == mark:
            self._at += 1
        return found

    def value(self) -> tuple[int, Any]:
        while True:
            line = self.line
            try:
                value, end = _DECODER.raw_decode(self._held, self._at)
            except json.JSONDecodeError as error:
                unfinished = error.msg.startswith("Unterminated") or _START_OF_A_WORD.fullmatch(
                    error.doc, error.pos
                )
                if not (unfinished and self._read_more()):
                    raise self._refusal(error, bool(unfinished)) from None
            except (ValueError, RecursionError) as error:
                raise InputError(f"{self._path}:{line}: not valid JSON ({error})") from None
            else:
                self._move(end)
                return line, value

    def _refusal(self, error: json.JSONDecodeError, unfinished: bool) -> InputError:
        place, rest = f"{self._path}:{self.line}", self._held[self._at :]
        if unfinished and rest.startswith("{") and "\n" not in rest:
            return _CutShort(f"{place}: the last row is cut short")
        line = self.line + error.doc.count("\n", self._at, error.pos)
        return InputError(f"{place}: not valid JSON ({error.msg}: line {line})")

    def _move(self, to: int) -> None:
        self.line += self._held.count("\n", self._at, to)
        self._at = to

    def _read_more(self) -> bool:
        """It doubles what is held, so that a large value is parsed only a few times."""
        size = len(self._held) - self._at
        check_size(self._path, self.line, size, self._held.count("\n", self._at))
        pieces, wanted = [], min(size, ROW_CHARS - size)
        try:
            for piece in self._text:
                pieces.append(piece)
                if (wanted := wanted - len(piece)) < 0:
                    break
        except _CutShort as error:
            self._cut = error
        if pieces:
            self._held, self._at = "".join([self._held[self._at :], *pieces]), 0
        elif self._cut:
            raise self._cut
        return bool(pieces)


def parquet_rows(file: IO[bytes], path: object) -> Iterator[tuple[int, Row]]:
    parquet = require("pyarrow.parquet", f"Reading {path}")
    number = 0
    try:
        # Without these options, a whole row group is held in memory, and it may be the whole file.
        with parquet.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False) as table:
            kinds = {f.name: f.type for f in table.schema_arrow if _JSON_TYPE in str(f.type)}
            for batch in table.iter_batches(256, use_threads=False):
                if batch.nbytes > ROW_CHARS:
                    for index in range(len(batch)):
                        check_size(path, number + index + 1, batch.slice(index, 1).nbytes)
                for row in batch.to_pylist():
                    number += 1
                    yield number, row | {name: _with_json(row[name], kinds[name]) for name in kinds}
    except InputError:
        raise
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
