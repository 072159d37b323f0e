"""The samples in a row's reply: texts, conversations, or the responses of a model's API."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from ..core.errors import InputError
from .answer import reply_text
from .fields import decoded, first

_MESSAGES = re.compile(r"""[\s\[]*\{\s*["'](role|content)["']\s*:""")
_OUT_OF_TOKENS = {
    "max_tokens",
    "max_output_tokens",
    "model_length",
    "model_context_window_exceeded",
}


class Sample(NamedTuple):
    text: str | None
    about: dict[str, Any]
    failed: str | None = None


def samples(reply: Any) -> Iterator[Sample]:
    several = isinstance(reply, list) and reply and all(map(_is_whole_sample, reply))
    for one in reply if several else [reply]:
        if not isinstance(one, dict):
            yield Sample(reply_text(one), {})
            continue
        about = {"model": one.get("model")}
        if isinstance(one.get("choices"), list):
            # OpenAI's chat and text completions, and Inspect's output.
            for choice in one["choices"]:
                reason = first(choice, "finish_reason stop_reason")
                text = reply_text(first(choice, "message text"))
                yield Sample(text, {**about, "finish_reason": reason})
        elif isinstance(one.get("output"), list):
            yield _of_responses_api(one)
        else:
            yield Sample(reply_text(one), {**about, "finish_reason": one.get("stop_reason")})


def unquoted(reply: Any, *, in_cell: bool) -> Any:
    """Messages that were saved as a string. A table's cell may also hold a list of samples."""
    if isinstance(reply, list):
        items = [unquoted(item, in_cell=False) for item in reply]
        if any(first(item, "role") == "user" for item in items):
            return items
        # Unless they make one conversation, each of the strings is a sample.
        return [
            [item] if item is not saved and not _is_whole_sample(item) else item
            for item, saved in zip(items, reply, strict=True)
        ]
    if not isinstance(reply, str):
        return reply
    value = decoded(reply)
    items = value if isinstance(value, list) else [value]
    if items and all(map(_is_saved_message, items)):
        return value
    if in_cell and value is not reply and items and all(isinstance(i, str | None) for i in items):
        return value
    if in_cell and _MESSAGES.match(reply):
        raise InputError("the cell starts as chat messages, but is cut short or is not JSON")
    return reply


def plain_about(given: dict[str, Any]) -> dict[str, Any] | None:
    """What `Answer.about` holds. A field of another type is someone else's, and is left out."""
    about = {name: value for name, value in given.items() if isinstance(value, str) and value}
    about.pop("sampling", None)
    if isinstance(sampling := decoded(given.get("sampling")), dict):
        chosen = {name: value for name, value in sampling.items() if value is not None}
        about["sampling"] = json.loads(json.dumps(chosen, default=str, skipkeys=True))
    if str(about.get("finish_reason")).lower() in _OUT_OF_TOKENS:
        about["finish_reason"] = "length"
    return about or None


def system_message(conversation: Any) -> str | None:
    messages = decoded(conversation)
    for message in messages if isinstance(messages, list) else ():
        if isinstance(message, dict) and message.get("role") in ("system", "developer"):
            content = message.get("content")
            return content if isinstance(content, str) else first(content, "0.text")
    return None


def _of_responses_api(response: dict[str, Any]) -> Sample:
    status = response.get("status")
    about = {
        "model": response.get("model"),
        "sampling": {n: response.get(n) for n in ("temperature", "top_p", "max_output_tokens")},
        "system_message": response.get("instructions"),
        "finish_reason": "stop"
        if status == "completed"
        else first(response, "incomplete_details.reason"),
    }
    if status in ("failed", "cancelled", "queued", "in_progress"):
        cause = first(response, "error.message status")
        return Sample(None, about, f"the request failed: {cause!s:.200}")
    return Sample(reply_text(response["output"]), about)


def _is_whole_sample(item: Any) -> bool:
    """False for a message or a part of one."""
    return not isinstance(item, dict) or "choices" in item or item.get("object") == "response"


def _is_saved_message(item: Any) -> bool:
    if isinstance(item, list):
        return bool(item) and all(map(_is_saved_message, item))
    return isinstance(item, dict) and (
        (isinstance(item.get("role"), str) and ("content" in item or "tool_calls" in item))
        or item.get("type") in ("text", "output_text", "thinking", "reasoning")
        or str(item.get("type")).endswith(("_call", "_call_output", "tool_use"))
        or isinstance(first(item, "choices.0"), dict)
        or item.get("object") == "response"
    )
