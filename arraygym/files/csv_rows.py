"""Read a table as spreadsheets save it: with any usual separator, and perhaps below a title."""

from __future__ import annotations

import csv
import itertools
import re
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from ..core.errors import InputError
from ..core.json_rows import BLANK, ROW_CHARS, check_size

_SEPARATORS = ",;\t|"


class Cells(dict[str, Any]):
    """A row of a table. A list or an object can be in it only as text. An empty cell is None."""


class Header(NamedTuple):
    line: int
    names: list[str]
    separator: str
    padded: bool
    """A space follows each separator. Otherwise a cell's leading spaces are its code's indent."""


def find_header(lines: list[str], known: Collection[str]) -> Header | None:
    """The line that names the most `known` columns, in whatever case and spacing."""
    spelled = {_squashed(name): name for name in known}
    best, most = None, 0
    for (number, line), separator in itertools.product(enumerate(lines, 1), _SEPARATORS):
        line = line.lstrip("\ufeff")[:100_000]
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
        names = [spelled.get(_squashed(cell), cell.strip()) for cell in cells]
        if (count := len(set(names) & set(known))) > most:
            padded = 0 < line.count(separator) == line.count(f"{separator} ")
            best, most = Header(number, names, separator, padded), count
        if most > 1:
            break
    return best


def csv_rows(
    text: Iterator[str], header: Header, known: Collection[str], path: object
) -> Iterator[tuple[int, Cells]]:
    """Each row below the header, with the line on which it starts."""
    if twice := [name for name in known if header.names.count(name) > 1]:
        raise InputError(f'{path}:{header.line}: two columns are named "{twice[0]}"')
    # How much has been read since the last row, and the line on which that ended.
    size, last = 0, header.line

    def lines() -> Iterator[str]:
        nonlocal size
        number, held = 1, ""
        for piece in text:
            size, held = size + len(piece), held + piece
            check_size(path, last + 1, size, number - last)
            if piece.endswith("\n"):
                yield held
                number, held = number + 1, ""
        yield held

    # A long reply exceeds the default, and the module has no limit for one reader alone.
    csv.field_size_limit(max(csv.field_size_limit(), ROW_CHARS))
    reader = csv.reader(
        itertools.islice(lines(), header.line, None),
        delimiter=header.separator,
        skipinitialspace=header.padded,
        strict=True,
    )
    width = max(place for place, name in enumerate(header.names, 1) if name)
    while True:
        line = header.line + reader.line_num + 1
        try:
            cells = next(reader, None)
        except csv.Error as error:
            raise InputError(
                f"{path}:{line}: not valid CSV ({error}). A cell in quotes must be closed, and a "
                "quote inside it doubled."
            ) from None
        if cells is None:
            return
        stripped = [cell.strip(BLANK) for cell in cells]
        # Joined files repeat their header, and a table copied from Markdown ends with a fence.
        if not any(stripped) or stripped in (header.names, ["```"]):
            continue
        if len(cells) < width or any(stripped[width:]):
            raise InputError(
                f"{path}:{line}: the header has {width} columns, but the row that starts with "
                f"{cells[0]!r:.30} has {len(cells)}. A cell that holds a line break or "
                f"{header.separator!r} must be in quotes."
            )
        size, last = 0, header.line + reader.line_num
        yield line, Cells((n, c or None) for n, c in zip(header.names, cells, strict=False) if n)


def _squashed(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).casefold()
