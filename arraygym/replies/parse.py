"""Parse one block, whatever its indentation and whatever prose clings to it.

Each repair is of layout alone, and is tried only where the text does not parse as it is.
"""

from __future__ import annotations

import ast
import keyword
import re
import textwrap
from collections.abc import Iterator

_PROSE = re.compile(
    r"(?:[-*>] |\d+[.)] |\*\*)|([^\W\d][\w'’]*)(?:[,:.!]?[ \t]+[^\W\d]|[:.!]$|[,:] `)"
)
_NOTEBOOK = re.compile(r"^[ \t]*[%!]\w.*$", re.M)
MAX_BLOCK_CHARS = 100_000
"""Bounds the parser's time and memory, and the stack that a long chain of operators takes."""

_WRAPPER = "def _():\n"


def parse_block(text: str, *, marked: bool, function_body: bool) -> list[ast.stmt]:
    """The block's statements, on the lines that they have in `text`. Raises `SyntaxError`."""
    if len(text) > MAX_BLOCK_CHARS:
        raise SyntaxError(f"a block of code is longer than {MAX_BLOCK_CHARS} characters")
    first_error = None
    for layout in _layouts(text, marked, function_body):
        try:
            module = ast.parse(layout)
        except SyntaxError as error:
            first_error = first_error or error
            continue
        except (ValueError, RecursionError, MemoryError) as error:
            reason = str(error) if isinstance(error, ValueError) else "nested too deeply"
            raise SyntaxError(reason) from None
        if not layout.startswith(_WRAPPER) or text.startswith(_WRAPPER):
            return _without_main_guard(module.body)
        # What follows the body at the left margin only shows the function off.
        wrapper, *rest = ast.increment_lineno(module, -1).body
        assert isinstance(wrapper, ast.FunctionDef)
        returns = any(isinstance(node, ast.Return) for node in rest)
        return wrapper.body + (rest if returns else [n for n in rest if _is_definition(n)])
    assert first_error is not None
    raise first_error


def _is_definition(node: ast.stmt) -> bool:
    return isinstance(node, (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom))


def _layouts(text: str, marked: bool, function_body: bool) -> Iterator[str]:
    yield textwrap.dedent(text)
    text = _NOTEBOOK.sub("", text.replace("\xa0", " "))
    lines = text.split("\n")
    if any(line.lstrip().startswith(">>> ") for line in lines):
        lines = [
            s[4:] if (s := line.lstrip()).startswith((">>> ", "... ")) else "" for line in lines
        ]
    elif not marked:
        lines = ["" if _is_prose(line) else line for line in lines]
    # A comment's indentation says nothing about the code's.
    lines = ["" if line.lstrip().startswith("#") else line for line in lines]
    yield textwrap.dedent("\n".join(lines))
    code = [i for i, line in enumerate(lines) if line.strip()]
    if not code:
        return
    if function_body:
        yield _WRAPPER + "\n".join(lines)
    # Servers strip the space before a reply's first line, and models add one.
    first = lines[code[0]].lstrip()
    margins = {lines[i][: -len(lines[i].lstrip())] for i in code[1:]}
    for margin in sorted(margins, key=lambda margin: (len(margin), margin))[:2]:
        lines[code[0]] = margin + first
        yield textwrap.dedent("\n".join(lines))
        if function_body:
            yield _WRAPPER + "\n".join(lines)


def _is_prose(line: str) -> bool:
    start = _PROSE.match(line)
    return start is not None and not keyword.iskeyword(start[1] or "")


def _without_main_guard(body: list[ast.stmt]) -> list[ast.stmt]:
    flat: list[ast.stmt] = []
    for node in body:
        match node:
            case ast.If(
                ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]), inner
            ):
                flat += inner
            case _:
                flat.append(node)
    return flat
