"""Split a reply into the pieces that may be code. This takes linear time, and parses nothing."""

from __future__ import annotations

import re
from typing import NamedTuple

from .turn import answer_text

_LINE_END = re.compile(r"\n(?!(?<=\n\n)\n\n\n)")
"""The middle of a run of empty lines stays one piece, since a model can write them without end.

The last two are still split off, because `_Splitter` looks back that far.
"""
_FENCE = re.compile(r"(?:`{3,}|~{3,})[ \t]*\{?\.?([\w+#-]*)")
_CODE_TAG = re.compile(r"(</?(?:code|pre)(?: class=[^<>]{0,60})?>)", re.I)
_ANSWER_TAG = re.compile(
    r"""(?!(?<=['"`])<[^>]{1,20}>['"`])(</?(?:final[_ ])?(?:answer|solution)>)""", re.I
)
_SENTENCE = re.compile(r"\**[A-Z][a-z']*(?:,? [^=]{0,500})?[.:!?]\**")
_OTHER_LABEL = re.compile(r"(?:plain)?text|output|bash|sh|shell|json", re.I)
_PYTHON = re.compile(r"i?python[\d.]*|py3?|pycon|numpy|code", re.I)
_MARKER = re.compile(r"[#\s]*(BEGIN SOLUTION|SOLUTION START|END SOLUTION|SOLUTION END)[#\s]*")
STATEMENT = re.compile(
    r"^[ \t]*(?:>>> |\.\.\. +|In \[\d+\]: )?(?:(?:def|import|from|return|class|del)\b"
    r"|[\w(\[*][^\n=`]{0,200}(?<![=!<>])=(?!=)|[\w.]{1,200}[(\[])",
    re.M,
)
_QUOTED_FENCE = re.compile(r"((?:[ \t]{0,8}>){1,4})[ \t]*(?:```|~~~)")
_INLINE = re.compile(r"(?<!`)`([^`\n]+)`(?!`)")
_LEAD_IN = r"\b(?:answer|solution|instead|correct(?:ed|ion)|fix(?:ed)?)\b[\w *]{0,20}"
_ASSIGNS = r"(?:\w[\w, ]{0,40}[-+*/]?=|return )"
_ANNOUNCED = re.compile(
    rf"[^`=(]{{0,200}}{_LEAD_IN}(?::[\s*]{{0,9}}`?|`)(?P<code>{_ASSIGNS}[^`]+)(?:`[.*]{{0,3}})?",
    re.I,
)
_FINAL = re.compile(
    r"\b(?:(?:final|correct|corrected|fixed) (?:answer|code|solution|version)(?: is)?"
    r"|corrected|correction|(?:instead|final|fix(?: it| that)?)\**:|no[.:!])\W{0,9}$"
    r"|^(?:oops|sorry)\b|\bmy mistake\b"
    r"|\bthat(?:['’]s| is| was) (?:wrong|incorrect|not right|not correct)\b",
    re.I,
)


class Block(NamedTuple):
    text: str
    labelled: bool = False
    """The reply says that it is Python. Any other block may hold prose."""
    answer: int = 0
    """The number of the `<answer>` tag around it, or 0."""
    final: bool = False
    """The words before it withdraw a draft, or announce the final answer."""


def official_code(reply: str) -> str:
    """DS-1000's own clean-up, faults included."""
    code = reply.split("</code>")[0].replace("```python", "").split("```")[0]
    return code.split("\nEND SOLUTION")[0].replace("<code>", "")


def split(reply: str) -> tuple[Block, ...]:
    text = answer_text(reply)
    splitter = _Splitter()
    for line in _LINE_END.split(text):
        if not splitter.feed(line):
            break
    splitter.end_block()
    if any(block.labelled or STATEMENT.search(block.text) for block in splitter.blocks):
        return tuple(splitter.blocks)
    spans = _INLINE.findall(text)
    # A bare expression is code too, though it answers nothing.
    found = list(filter(STATEMENT.match, spans)) or [*spans[-1:], text.strip()]
    return (*splitter.blocks, *map(Block, filter(None, found)))


class _Splitter:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.lines: list[str] = []
        self.inside: str | None = None
        """The label of the open fence: "python" for a tag too, and "" for none."""
        self.fenced = False
        self.has_statement = self.final = False
        self.quote: str | None = None
        self.margin = ""
        """The `>` marks of the Markdown quotation that holds the open fence."""
        self.answer_tags = self.answer = self.long_quotes = 0

    def feed(self, line: str) -> bool:
        """Take one line. False once the reply has said that its solution is over."""
        line = self._unquoted(line)
        if "<" not in line or self.quote or (self.fenced and "#" in line):
            return self._feed(line)
        parts = _ANSWER_TAG.split(line)
        for i, part in enumerate(parts):
            if i % 2:
                self.end_block()
                self.answer_tags += 1
                self.answer = 0 if part[1] == "/" else self.answer_tags
            elif (part.strip() or len(parts) == 1) and not self._feed(part):
                return False
        return True

    def _feed(self, line: str) -> bool:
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
        elif not self.lines and self.inside in ("", "python") and _PYTHON.fullmatch(stripped):
            self.inside = "python"
        elif not self.lines and self.inside == "" and _OTHER_LABEL.fullmatch(stripped):
            self.inside = stripped
        elif self.inside is None and (code := self._announced(stripped)):
            self.end_block()
            self.final |= bool(_FINAL.search(stripped.rpartition(code)[0]))
            self._add(code)
        elif self.inside is None and self._ends_bare_code(line):
            self.end_block()
            self._add(line)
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

    def _ends_bare_code(self, line: str) -> bool:
        if not self.has_statement or self.long_quotes % 2:
            return False
        is_comment = line.startswith("#") and self.lines[-1].strip()
        return not is_comment and _introduces(line)

    def _announced(self, line: str) -> str | None:
        """The code of "Final answer: `result = a`", whose words may stand on the line before."""
        if self.answer and (span := _INLINE.fullmatch(line)):
            return span[1]
        if line.startswith("`"):
            line = "".join(self.lines[-2:])[-200:] + line
        is_prose = line[:1].isupper() or line.startswith(("**", "final "))
        found = _ANNOUNCED.fullmatch(line) if is_prose and len(line) < 2000 else None
        return found["code"] if found else None

    def _add(self, line: str) -> None:
        if not (self.lines or line.strip()):
            return
        if self.inside is None and not self.has_statement and _introduces(line):
            self.final |= bool(_FINAL.search(line))
        self.lines.append(line)
        self.long_quotes += line.count('"""') + line.count("'''")
        self.has_statement = self.has_statement or bool(STATEMENT.match(line))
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
            if python and STATEMENT.match(rest) and not rest.strip().startswith(("title=", "[")):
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
            self._feed("```" + block.strip("`").replace("```", "") + "```")
        elif self.inside is None and not STATEMENT.match(before):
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
        self.end_block()
        self.inside, self.fenced = label, fenced

    def end_block(self) -> None:
        text = "\n".join(self.lines).strip("\n").rstrip()
        is_code, self.has_statement = self.has_statement, False
        self.lines, self.quote, self.long_quotes = [], None, 0
        labelled = self.inside == "python"
        is_set_off = self.inside == "" or (self.inside is None and self.answer)
        if text and (labelled or is_set_off or (self.inside is None and is_code)):
            self.blocks.append(Block(text, labelled, self.answer, self.final))
            self.final = False


def _introduces(line: str) -> bool:
    """Whether a line is a sentence, or a heading over a final answer."""
    if _SENTENCE.fullmatch(line.rstrip()):
        return True
    is_code = line.startswith((" ", "\t", "# ")) or "=" in line or STATEMENT.match(line)
    return not is_code and bool(_FINAL.search(line))
