"""Parse one block, whatever its indentation and whatever prose clings to it.

Each repair is of layout alone, and is tried only where the text does not parse as it is.
"""

from __future__ import annotations

import ast
import keyword
import re
import textwrap
from collections.abc import Iterator

from .blocks import STATEMENT

_LIST_ITEM = re.compile(r"[-*>] |\d+[.)] |\*\*")
_QUOTED = re.compile(r"""[rbfRBF]{0,2}(?:"[^"]{0,200}"|'[^']{0,200}')|#.*|["'].*""")
_TWO_WORDS = re.compile(r"(?=\b([^\W\d]\w*) ([^\W\d]\w*)\b)")
_SIGNS = re.compile(r"[`$×÷·−→≈≤≥…Σ∑√]")
_PROMPT = re.compile(r"[ \t]*(?:>>>|In \[\d+\]:|\.\.\.:?)(?: |$)")
_BRACKET = re.compile(r"""\"\"\"|'''|"[^"]{0,200}"|'[^']{0,200}'|#.*|[(\[{}\])]""")
_ODD_SPACES = {0xA0: " ", 0x202F: " ", 0x2009: " ", 0x3000: " ", 0x200B: None, 0xFEFF: None}
_NOTEBOOK = re.compile(r"^[ \t]*[%!]\w.*$", re.M)
MAX_BLOCK_CHARS = 100_000
"""Bounds the parser's time and memory, and the stack that a long chain of operators takes."""

_WRAPPER = "def _():\n"


def parse_block(text: str, *, marked: bool, function_body: bool) -> list[ast.stmt]:
    """The block's statements, on the lines that they have in `text`. Raises `SyntaxError`."""
    if len(text) > MAX_BLOCK_CHARS:
        raise SyntaxError(f"a block of code is longer than {MAX_BLOCK_CHARS} characters")
    first_error = None
    for number, layout in enumerate(_layouts(text, marked, function_body)):
        try:
            module = ast.parse(layout)
        except SyntaxError as error:
            # Where prose may surround the code, the first layout only stumbles over that.
            first_error = error if number == (0 if marked else 1) else first_error or error
            continue
        except (ValueError, RecursionError, MemoryError) as error:
            reason = str(error) if isinstance(error, ValueError) else "nested too deeply"
            raise SyntaxError(reason) from None
        if not layout.startswith(_WRAPPER) or text.startswith(_WRAPPER):
            return _flattened(module.body)
        # What follows the body at the left margin only shows the function off.
        wrapper, *rest = ast.increment_lineno(module, -1).body
        assert isinstance(wrapper, ast.FunctionDef)
        returns = any(isinstance(node, ast.Return) for node in rest)
        return _flattened(wrapper.body + [n for n in rest if returns or _is_definition(n)])
    assert first_error is not None
    raise first_error


def _is_definition(node: ast.stmt) -> bool:
    return isinstance(node, (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom))


def _layouts(text: str, marked: bool, function_body: bool) -> Iterator[str]:
    yield textwrap.dedent(text)
    text = _NOTEBOOK.sub("", text.translate(_ODD_SPACES))
    lines = text.split("\n")
    if any(line.lstrip().startswith((">>> ", "In [")) for line in lines):
        lines, marked = list(_without_output(lines)), False
    if not marked:
        lines = list(_without_prose(lines))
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


def _without_output(lines: list[str]) -> Iterator[str]:
    """A console's output runs from a prompt to the next paragraph that starts with a word."""
    in_output, previous = False, ""
    for line in lines:
        if prompt := _PROMPT.match(line):
            in_output = True
            yield line[prompt.end() :]
        else:
            starts_paragraph = line[:1].isalpha() and not previous.strip()
            in_output = in_output and not starts_paragraph and '"""' not in line
            yield "" if in_output else line
        previous = line


def _without_prose(lines: list[str]) -> Iterator[str]:
    """A line inside a bracket or a string goes on with the code, however it reads."""
    depth, quote, continued = 0, "", False
    for line in lines:
        if not (depth or quote or continued) and _is_prose(line.strip()):
            yield ""
            continue
        for mark in _BRACKET.findall(line):
            if mark in ('"""', "'''"):
                quote = "" if mark == quote else quote or mark
            elif not quote:
                depth = max(0, depth + (mark in "([{") - (mark in ")]}"))
        continued = line.endswith("\\")
        yield line


def _is_prose(line: str) -> bool:
    if _LIST_ITEM.match(line):
        return True
    code = _QUOTED.sub("''", line)
    words = [pair for pair in _TWO_WORDS.findall(code) if pair[0] not in ("match", "case")]
    if _SIGNS.search(code) or any(not any(map(keyword.iskeyword, pair)) for pair in words):
        return True
    first = re.match(r"\w*", line)
    if STATEMENT.match(line) or (first and keyword.iskeyword(first[0])):
        return False
    if line.startswith(("@", "#", '"""', "'''", "match ", "case ")) or line.endswith(("(", "[")):
        return False
    try:
        nodes = ast.parse(line).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return True
    # "Thus, done" and "Note: fast" parse too, but they do nothing.
    return line[:1].isupper() and all(map(is_idle, nodes))


def is_idle(node: ast.stmt) -> bool:
    """Whether a statement only names things, as `x, y` and `Answer: yes` do."""
    if not isinstance(node, ast.Expr) and not (isinstance(node, ast.AnnAssign) and not node.value):
        return False
    active = (ast.Call, ast.NamedExpr, ast.comprehension, ast.Yield, ast.YieldFrom)
    return not any(isinstance(part, active) for part in ast.walk(node))


def _flattened(body: list[ast.stmt]) -> list[ast.stmt]:
    """Without a main guard, and with one module to an import, so that each can be dropped alone."""
    flat: list[ast.stmt] = []
    for node in body:
        match node:
            case ast.If(
                ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]), inner
            ):
                flat += _flattened(inner)
            case ast.Import(names):
                flat += [ast.copy_location(ast.Import([name]), node) for name in names]
            case _:
                flat.append(node)
    return flat
