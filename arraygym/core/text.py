"""Make text fit to be shown, above all what a model's code has chosen."""

from __future__ import annotations

import re
from collections.abc import Iterable

from .verdict import Failure

_ADDRESS = re.compile(r"\b0x[0-9a-fA-F]{6,}\b")
_MAX_LINE = 160


def located(failure: Failure, source: str) -> str:
    """The failure's detail, with the line of `source` on which it arose."""
    lines = source.split("\n")
    detail = _ADDRESS.sub("0x...", failure.detail)
    if 0 < failure.line <= len(lines):
        detail += f" (line {failure.line}: {lines[failure.line - 1].strip()[:_MAX_LINE]})"
    return printable(detail)


def printable(text: str) -> str:
    """A model chooses part of this text, and it ends up on terminals."""
    return "".join(c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in text)


def clipped(text: str, most: int) -> str:
    """At most `most` characters: the start and the end, with a line that says what is missing."""
    if len(text) <= most:
        return text
    kept = (most - 50) // 2
    return f"{text[:kept]}\n[... {len(text) - 2 * kept} characters left out ...]\n{text[-kept:]}"


def listed(items: Iterable[str], word: str = "and") -> str:
    """Such as `a, b and c`."""
    *most, last = items
    return f"{', '.join(most)} {word} {last}" if most else last
