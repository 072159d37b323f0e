"""The part of a reply that the model offers as its answer.

That is its last turn, without reasoning, tool calls, special tokens or an echo of the prompt.
This takes linear time, and parses nothing.
"""

from __future__ import annotations

import bisect
import re
from collections.abc import Iterator
from typing import Literal

OPENED = "<|opened_by_prompt|>"
"""Our own mark before a reply that starts inside reasoning. Any closing tag ends that."""
Sign = Literal["closes", "against", "none"]

_THINK = r"(?i:(?:\w{1,20}[:_])?(?:think|thinking|thoughts?|reasoning|scratchpad)(?::\w{1,20})?)"
_ROLE = r"(?:<\|im_start\|>|<start_of_turn>|<\|turn>|<\|start\|>|<seed:bos>|<\|start_of_role\|>"
_ROLE += r"|<\|start_header_id\|>|<\|header_start\|>)"
_RESPONSE = r"(?:tool_(?:response|result|output)|function_results?|interpreter|observation)"
END_TOKEN = (
    r"<[|｜](?i:end[\w▁]{0,30}|eo[stm](?:_id)?|im_end|role_end|return|call|file_sep\w{0,9})[|｜]>"
    r"|</s>|<(?:seed:)?eos>|<end_of_turn>|<turn\|>|\[\|endofturn\|\]|\[e~\[|\[END FINAL RESPONSE\]"
)
_KINDS = {
    "opens": (
        rf"<{_THINK}>|\[THINK\]|◁think▷|<\|(?:begin_of_thought|START_THINKING|inner_prefix)\|>",
        r"<\|channel\|>(?:analysis|commentary)|<\|channel>|<unused94>",
        re.escape(OPENED),
    ),
    "closes": (
        rf"</{_THINK}>|\[/THINK\]|◁/think▷|<\|(?:end_of_thought|END_THINKING|inner_suffix)\|>",
        r"<\|channel\|>final(?:[^\n]{0,40}?<\|message\|>)?|assistantfinal|<channel\|>|<unused95>",
        r"\[BEGIN FINAL RESPONSE\]",
    ),
    "calls": (r"<(?:\w{1,20}:)?tool_call>|\[TOOL_CALLS\]|<\|python_tag\|>|<｜tool▁calls▁begin｜>",),
    "called": (r"</(?:\w{1,20}:)?tool_call>|<｜tool▁calls▁end｜>",),
    "tool": (rf"<{_RESPONSE}>|\[TOOL_RESULTS\]|<｜tool▁outputs?▁begin｜>",),
    "resumes": (rf"</{_RESPONSE}>|\[/TOOL_RESULTS\]|<｜tool▁outputs?▁end｜>",),
    "user": (
        rf"{_ROLE}(?:user|system|developer|tool|i?python|functions)|\[(?<![\w\])]\[)INST\]",
        r"<[|｜](?i:user|system|observation)[|｜]>|<\|(?:USER|SYSTEM)_TOKEN\|>",
    ),
    "model": (
        rf"{_ROLE}(?:assistant|model)|<[|｜](?i:assistant|chatbot_token)[|｜]>|\[/INST\]",
        # All that is left of a turn's start where a trainer has stripped the special tokens.
        r"(?<![^\n>}`])assistant(?=\n)",
    ),
    "other": (
        # Harmony ends each of a turn's messages with the token that ends Phi's whole turn.
        r"<\|end\|>(?=\s{0,9}(?:<\|start\|>assistant|<\|channel\|>))",
        r"<\|end_(?:header_id|of_role|of_box)\|>",
    ),
    "ends": (END_TOKEN,),
    "unknown": (r"<[|｜][\w▁]{1,40}[|｜]>|<s>|<(?:seed:)?bos>|<pad>|\[gMASK\]<sop>",),
}
_TOKEN = re.compile(
    r"(?=[<\[◁a])(?:"
    + "|".join(f"(?P<{kind}>{'|'.join(forms)})" for kind, forms in _KINDS.items())
    + ")"
)
_MAY_HOLD_TOKEN = re.compile(r"<[\w/|｜]|\[[A-Z/|]|\[[eg][~M]|◁")
# Harmony's first channel, where the server has stripped the special tokens around its name.
_BARE_ANALYSIS = re.compile(r"\s*(?:assistant)?analysis(?!\w*(?:, \w+)* *=|[_.:(\[])")
_MID_SENTENCE = re.compile(r"[a-z],? [a-zA-Z]+,?\Z")
_BARE_USER = re.compile(r"(?<![ _])(?:user|ipython)\n")
_BARE_MODEL = re.compile(r"(?<![ \n])assistant\n\n|\nmodel\n")
_TAG_NAME = re.compile(r"</?([\w:]+)>")
_STRING = re.compile(r"""(?<![\w`\\])[rbfuRBFU]{0,2}(["'`])(?:(?!\1)[^\\]|\\.){1,400}\1(?![\w`])""")
_LONG_QUOTE = re.compile(r"\"\"\"|'''|```")

_PROBLEM = re.compile(r"^Problem:", re.M)
_CODE = re.compile(
    r"```|<code>|(?:^|(?<=>))[ \t]{0,40}(?:return\b|\w[^\n=`>]{0,120}=|[\w.]{1,80}\()", re.M
)
_ANSWER_LINE = re.compile(r"^A:", re.M)
_GAP = re.compile(r"BEGIN SOLUTION(?:\s*<code>)?(?P<note>\s*Note: )?")
_LAST_SENTENCE = re.compile(r"\. Reply with one Python code block\.(?![\"'”])")
_ODD_MARGIN = re.compile(r"^[ \t\xa0\u2000-\u200a\u202f\u3000]+", re.M)


def answer_text(reply: str) -> str:
    text = reply.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    text = _before_new_problem(_without_echo(_spoken(_with_role(text))))
    if text.isascii():
        return text
    return _ODD_MARGIN.sub(lambda margin: re.sub(r"[^\t]", " ", margin[0]), text)


def opens_reasoning(prompt: str) -> bool:
    """Whether a prompt, in its chat template, ends by opening the reasoning."""
    tail = prompt.rstrip()[-80:].removesuffix("<|message|>").removesuffix("thought")
    return any(t.lastgroup == "opens" and t.end() == len(tail) for t in _TOKEN.finditer(tail))


def reasoning_sign(reply: str | None, cut_off: bool | None = None) -> Sign:
    """What a reply shows of whether its prompt opened the reasoning.

    It `closes` reasoning that it did not open, and then answers. It speaks `against` if it opens
    its own, or finishes without a tag. Where `cut_off` is not known, its last line has to tell.
    """
    text = (reply or "").rstrip()
    if _BARE_ANALYSIS.match(text):
        return "against"
    tag = next((t for t in _tokens(text) if t.lastgroup in ("opens", "closes", "tool")), None)
    if tag and tag.lastgroup == "opens":
        return "against"
    if tag and tag.lastgroup == "closes" and not _ends_in_code(text[: tag.start()]):
        return "closes" if _CODE.search(text, tag.end()) else "none"
    if cut_off is None:
        line = text.rpartition("\n")[2]
        in_prose = _MID_SENTENCE.search(line[-80:]) and "#" not in line and not _CODE.match(line)
        cut_off = bool(in_prose) or text.count("```") % 2 == 1
    return "none" if cut_off or not text else "against"


def _ends_in_code(text: str) -> bool:
    in_tags = text.rfind("<code>") > text.rfind("</code>")
    return in_tags or text.count("```") % 2 == 1 or "#" in text.rpartition("\n")[2]


def _with_role(text: str) -> str:
    """Llama's and Gemma's stripped turns start with words that code or its output may hold too."""
    asked = _BARE_USER.search(text)
    starts = list(_BARE_MODEL.finditer(text, asked.end())) if asked else []
    if not starts or text.count("```", 0, starts[-1].start()) % 2:
        return text
    return f"{text[: starts[-1].start()]}\nassistant\n{text[starts[-1].end() :]}"


def _spoken(text: str) -> str:
    kept: list[str] = []
    start = 0
    # While the model reasons, this is the tag that opened its reasoning, or "" for any other.
    reasoning = "" if _BARE_ANALYSIS.match(text) else None
    # The kind of the token that has interrupted the model, if one has.
    pause = None
    has_reasoned = False
    last_code: int | None = None
    for token in _tokens(text):
        kind, piece, start = token.lastgroup, text[start : token.start()], token.end()
        if pause == "ends" and (piece.strip() or kind not in ("user", "tool", "model", "unknown")):
            break
        if pause is None and reasoning is None and (kept or piece.strip()):
            kept.append(piece)
        if kind == "model" or (kind == "resumes" and pause != "user"):
            kept, pause, has_reasoned = [], None, False
        elif pause in ("user", "tool"):
            continue
        elif kind == "ends" and "text" in token[0]:  # What follows is another document.
            return "".join(kept)
        elif kind in ("user", "tool", "ends", "calls"):
            pause = kind
        elif pause == "calls":
            pause = None if kind == "called" else pause
        elif kind == "opens" and reasoning is None:
            reasoning = _tag_name(token[0])
            kept += ["\n"] if kept else []
        elif kind == "closes" and reasoning is not None:
            if reasoning in ("", _tag_name(token[0]) or reasoning):
                reasoning, has_reasoned = None, True
        elif kind == "closes":
            if has_reasoned and last_code is None:
                last_code = max((code.start() for code in _CODE.finditer(text)), default=-1)
            # The opening tag was part of the prompt, or the model went on thinking without one.
            if not has_reasoned or last_code is None or last_code >= start:
                kept, has_reasoned = [], True
    return "".join(kept) + (text[start:] if pause is None and reasoning is None else "")


def _tag_name(token: str) -> str:
    """`<think>` and `<thinking>` are one tag, since models mix them up."""
    tag = _TAG_NAME.fullmatch(token.lower())
    name = tag[1] if tag and not tag[1].startswith("unused") else ""
    return "think" if "think" in name else name


def _tokens(text: str) -> Iterator[re.Match[str]]:
    """The special tokens that the text uses, without those that it only quotes."""
    if not _MAY_HOLD_TOKEN.search(text) and "assistant" not in text:
        return
    long_strings = _long_string_edges(text)
    strings: list[int] = []
    end = comment = -1
    for token in _TOKEN.finditer(text):
        if token.start() > end:
            start = text.rfind("\n", 0, token.start()) + 1
            end = text.find("\n", start) % (len(text) + 1)
            strings = [
                edge for found in _STRING.finditer(text, start, end) for edge in found.span()
            ]
            comment = text.find("# ", start, end)
        spaced = text[token.start() - 1 : token.end() + 1] == f" {token[0]} "
        if not (spaced and 0 <= comment < token.start()) and not (
            _is_within(strings, token) or _is_within(long_strings, token)
        ):
            yield token


def _is_within(edges: list[int], found: re.Match[str]) -> bool:
    return bisect.bisect(edges, found.start()) % 2 == 1


def _long_string_edges(text: str) -> list[int]:
    """Where triple-quoted strings start and end. None of them reaches past a fence."""
    edges: list[int] = []
    opened = None
    for quote in _LONG_QUOTE.finditer(text):
        if quote[0] == "```":
            opened = None
        elif opened is None:
            opened = quote
        elif quote[0] == opened[0]:
            edges += opened.end(), quote.start()
            opened = None
    return edges


def _without_echo(text: str) -> str:
    """A prompt is known by its form, so that no task has to be loaded to read a reply."""
    last = _LAST_SENTENCE.search(text)
    problem = _PROBLEM.search(text, 0, last.start() if last else len(text))
    if problem is None:
        # Our own prompts start with prose, and show one block of code.
        if not last or _CODE.match(text.lstrip()) or text.count("```python", 0, last.end()) > 1:
            return text
        return text[last.end() :] if _CODE.search(text[last.end() :]) else text
    answer = _ANSWER_LINE.search(text, problem.end())
    gap = answer and _GAP.search(text, answer.end())
    if not gap or _CODE.search(text, 0, problem.start()):
        return text
    if gap["note"]:
        return text[last.end() :] if last else text[gap.start("note") :]
    return text[gap.end() :]


def _before_new_problem(text: str) -> str:
    """After its answer, a base model makes up the next problem.

    A chat model may find fault with its fenced draft under the same heading, but asks nothing.
    """
    code = _CODE.search(text) if "Problem:" in text else None
    if code is None:
        return text
    fence, last_answer = text.find("```"), text.rfind("\nA:")
    long_strings = _long_string_edges(text)
    for heading in _PROBLEM.finditer(text, code.end()):
        asks = "?" in text[heading.end() : heading.end() + 1000].partition("```")[0]
        is_new = not 0 <= fence < heading.start() or last_answer > heading.start() or asks
        if is_new and not _is_within(long_strings, heading):
            return text[: heading.start()]
    return text
