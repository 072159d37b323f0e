"""Where each tool keeps the task and the reply in a row. `docs/files.md` lists them for users.

A value such as `"info.task_id gts"` is a list of paths, of which the first that is there counts.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from ...core.json_rows import Row
from ..fields import first
from . import inspect_logs
from .responses import error_in, failure


@dataclass(frozen=True, kw_only=True)
class Format:
    marks: str
    """A row of this format has all of these fields."""
    reply: str
    guessed: bool = False
    """Any script may write these marks, so another field of the row may be the real reply."""
    verbatim: bool = False
    """Text in `reply` is what the model wrote, and never messages that were saved as a string."""
    id: str = "task_id"
    """An id here must be a task's."""
    document: str = ""
    """The data set's own row, which is searched for an id as the row itself is."""
    hints: str = "id"
    """These may hold an id or something else, such as the number of the row."""
    prompt: str = "prompt"
    position: str = ""
    """The task's place in the data set, from 0."""
    failure: Callable[[Row], object] = lambda row: failure("rollout", error_in(row))
    """Why there is no reply, where that is not the model's doing."""
    model: str = "model"
    sampling: str = "sampling"
    conversation: str = "prompt messages completion"
    """Messages, among which the system message may be."""


def _openai_failure(row: Row) -> str | None:
    status = first(row, "response.status_code")
    cause = first(row, "error.message error response.body.error.message")
    if not cause and first(row, "response.body") is None:
        cause = "it has no response"
    return failure("request", cause or (status not in (200, None) and f"status {status}"))


def _anthropic_failure(row: Row) -> str | None:
    cause = first(row, "result.error.error.message result.error.message result.type")
    return failure("request", cause != "succeeded" and cause)


VERDICTS = Format(
    marks="task_id completion status reward",
    reply="completion",
    verbatim=True,
    failure=lambda row: row["status"] == "ungraded" and (row.get("detail") or "it has no reply"),
)
TRL = Format(marks="step prompt completion advantage", reply="completion")
VF_EVAL = Format(
    marks="prompt completion reward",
    reply="completion",
    document="info",
    hints="answer task id",
    guessed=True,
)
LM_EVAL = Format(
    marks="doc resps",
    reply="resps.0",
    verbatim=True,
    document="doc",
    hints="doc.id target",
    prompt="doc arguments",
    position="doc_id",
    sampling="arguments.gen_args_0.arg_1 arguments.0.1",
    conversation="arguments.gen_args_0.arg_0.0",
)
BIGCODE = Format(
    marks="generations position", reply="generations", verbatim=True, position="position"
)
PLAIN = Format(marks="completion", reply="completion", guessed=True, prompt="prompt completion")

FORMATS = (
    VERDICTS,
    TRL,
    VF_EVAL,
    PLAIN,
    Format(marks="code", reply="code", guessed=True),  # DS-1000's authors
    LM_EVAL,
    BIGCODE,
    Format(  # Inspect
        marks="epoch input log",
        reply="output",
        document="metadata",
        hints="id target",
        prompt="input",
        model="log.eval.model",
        sampling="log.plan.config log.eval.model_generate_config",
        conversation="messages",
    ),
    Format(  # verl
        marks="input output score step", reply="output", verbatim=True, hints="gts", prompt="input"
    ),
    Format(  # OpenCompass
        marks="origin_prompt prediction",
        reply="prediction",
        verbatim=True,
        document="gold",
        hints="gold gold.problem_path",
        prompt="origin_prompt",
        position="idx",
    ),
    Format(  # OpenAI's batches
        marks="custom_id response",
        reply="response.body",
        id="custom_id",
        failure=_openai_failure,
    ),
    Format(  # Anthropic's batches
        marks="custom_id result",
        reply="result.message",
        id="custom_id",
        failure=_anthropic_failure,
    ),
    Format(marks="solution", reply="solution", guessed=True),  # EvalPlus
    Format(marks="messages", reply="messages", guessed=True, prompt="prompt messages"),
)
"""The first whose marks a row has is its format."""

COLUMNS = (
    *("task_id", "id", "problem_id", "prompt", "completion", "code", "solution", "messages"),
    *("model", "sampling", "system_message", "finish_reason", "error"),
)
"""The names that a table's header may spell in its own way."""

_MARKS = [(frozenset(each.marks.split()), each) for each in FORMATS]


def format_of(row: Row) -> Format:
    return next((each for marks, each in _MARKS if marks <= row.keys()), PLAIN)


def unpacked(values: Iterator[tuple[int, Any]]) -> Iterator[tuple[int, Any]]:
    """The rows in JSON values. Some tools save a whole run as one value."""
    for position, (line, value) in enumerate(values):
        if isinstance(value, list):  # bigcode-evaluation-harness
            yield line, {"generations": value, "position": position}
        elif not isinstance(value, dict):
            yield line, value
        elif value.keys() >= {"version", "eval", "plan"}:
            inside = value.get("samples")
            yield from inspect_logs.samples(value, inside if isinstance(inside, list) else ())
        elif value and all(k.isdecimal() and isinstance(v, dict) for k, v in value.items()):
            # OpenCompass
            yield from enumerate(({**row, "idx": int(key)} for key, row in value.items()), 1)
        else:
            yield line, value
