"""Split a reply into the pieces that may be code. This takes linear time, and parses nothing."""

from __future__ import annotations

import re

from ..core.messages import Block
from .turn import answer_text

_FENCE = re.compile(r"(?:`{3,}|~{3,})[ \t]*\{?\.?([\w+#-]*)")
_CODE_TAG = re.compile(r"(</?(?:code|answer|solution|pre)(?: class=[^<>]{0,60})?>)", re.I)
_PYTHON = re.compile(r"i?python[\d.]*|py3?|pycon|numpy|code", re.I)
_MARKER = re.compile(r"[#\s]*(BEGIN SOLUTION|SOLUTION START|END SOLUTION|SOLUTION END)[#\s]*")
_STATEMENT = re.compile(
    r"^[ \t]*(?:>>> )?(?:(?:def|import|from|return|class|del)\b"
    r"|[\w(\[*][^\n=`]{0,200}(?<![=!<>])=(?!=)|[\w.]{1,200}[(\[])",
    re.M,
)
_ANNOUNCES_OUTPUT = re.compile(r"\b(?:output|prints?|gives?|yields?|produces?|get)s?\W{0,4}$", re.I)
_QUOTED_FENCE = re.compile(r"((?:[ \t]{0,8}>){1,4})[ \t]*(?:```|~~~)")
_INLINE = re.compile(r"(?<!`)`([^`\n]+)`(?!`)")


def official_code(reply: str) -> str:
    """DS-1000's own clean-up, faults included."""
    code = reply.split("</code>")[0].replace("```python", "").split("```")[0]
    return code.split("\nEND SOLUTION")[0].replace("<code>", "")


def split(reply: str, *, reasoning_open: bool = False) -> tuple[Block, ...]:
    """`reasoning_open` is for chat templates that open the reasoning in the prompt.

    A reply that never closes its reasoning then has no code.
    """
    text = answer_text(reply, reasoning_open=reasoning_open)
    splitter = _Splitter()
    for line in text.split("\n"):
        if not splitter.feed(line):
            break
    splitter.end_block()
    if splitter.blocks:
        return tuple(splitter.blocks)
    return tuple((code, False) for code in _INLINE.findall(text) if _STATEMENT.match(code))


class _Splitter:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.lines: list[str] = []
        self.inside: str | None = None
        """The label of the open fence: "python" for a tag too, and "" for none."""
        self.fenced = False
        self.has_statement = False
        self.quote: str | None = None
        self.margin = ""
        """The `>` marks of the Markdown quotation that holds the open fence."""
        self.unpaired = True
        """Text outside fences counts only while a fence may have been read the wrong way round."""

    def feed(self, line: str) -> bool:
        """Take one line. False once the reply has said that its solution is over."""
        line = self._unquoted(line)
        stripped = line.strip()
        if self.quote or not stripped:
            self._add(line)
        elif marker := _MARKER.fullmatch(stripped):
            if stripped.startswith("#"):
                self._add(line)
            elif "END" in marker[1] and (self.blocks or self.has_statement):
                return False
        elif fence := _FENCE.match(stripped):
            self._fence(fence[1], stripped[fence.end() :], stripped)
        elif "```" in line and self._glued_fence(line.rstrip()):
            pass
        elif "<" in line and not (self.fenced and not _CODE_TAG.fullmatch(stripped)):
            self._tags(line)
        else:
            self._add(line)
        return True

    def _unquoted(self, line: str) -> str:
        if not self.fenced:
            quoted = _QUOTED_FENCE.match(line)
            self.margin = quoted[1] if quoted else ""
        if self.margin and line.startswith(self.margin):
            return line[len(self.margin) :].removeprefix(" ")
        return line

    def _add(self, line: str) -> None:
        self.lines.append(line)
        self.has_statement = self.has_statement or bool(_STATEMENT.match(line))
        if self.inside == "python" and ('"""' in line or "'''" in line):
            for quote in re.findall(r"\"\"\"|'''|#", line):
                if self.quote is None:
                    if quote == "#":
                        break
                    self.quote = quote
                elif quote == self.quote:
                    self.quote = None

    def _fence(self, label: str, rest: str, line: str) -> None:
        python = bool(_PYTHON.fullmatch(label))
        if rest.endswith("```") and rest.strip("` "):  # A whole block on one line.
            self._open("python")
            self._add(rest.strip("` ") if python else line.strip("` "))
            self._open(None)
        elif self.inside is not None and not python and (self.fenced or self.lines):
            self._open(None)
        elif rest.lstrip().startswith(("=", ".", "(", "[", ",")) and not python:
            self._open("", fenced=True)
            self._add(line.lstrip("`~"))
        else:
            self._open("python" if python else label, fenced=True)
            if python and _STATEMENT.match(rest) and not rest.strip().startswith(("title=", "[")):
                self._add(rest.strip())

    def _glued_fence(self, line: str) -> bool:
        before, _, label = line.rpartition("```")
        if self.inside is None and _PYTHON.fullmatch(label):
            self._add(before)
            self._open("python", fenced=True)
        elif label:
            return False
        elif self.inside is None and "```" in before:
            prose, _, block = line.partition("```")
            self._add(prose)
            self.feed("```" + block.strip("`").replace("```", "") + "```")
        elif self.inside is None and not _STATEMENT.match(before):
            self._add(before)
            self._open("", fenced=True)
        else:
            self._add(before.rstrip("`"))
            self._open(None)
        return True

    def _tags(self, line: str) -> None:
        parts = _CODE_TAG.split(line)
        for i, part in enumerate(parts):
            if i % 2 == 0:
                if part.strip() or len(parts) == 1:
                    self._add(part)
            elif part[1] != "/":
                if not self.fenced:
                    self._open("python" if part[1] in "cC" else None)
            elif not self.fenced:
                self._open(None)

    def _open(self, label: str | None, fenced: bool = False) -> None:
        text = "\n".join(self.lines).rstrip()
        if label == "" and self.blocks and _ANNOUNCES_OUTPUT.search(text[-40:]):
            label = "output"
        self.end_block()
        if label == "python":
            self.unpaired = False
        self.inside, self.fenced = label, fenced

    def end_block(self) -> None:
        text = "\n".join(self.lines).strip("\n").rstrip()
        is_code, self.has_statement = self.has_statement, False
        self.lines, self.quote = [], None
        if self.inside == "python":
            if text:
                self.blocks.append((text, True))
        elif (
            self.inside == "" or (self.inside is None and (self.unpaired or not self.blocks))
        ) and is_code:
            self.blocks.append((text, self.inside == ""))
