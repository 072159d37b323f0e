"""The samples in a row's reply: texts, conversations, or the responses of a model's API."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from ...core.errors import InputError
from ..answer import is_cut_off, reply_text
from ..fields import decoded, first

_MESSAGES = re.compile(r"""[\s\[]*\{\s*["'](role|content)["']\s*:""")
_BROKEN_OFF = "error abort aborted failed cancelled queued in_progress content_filter".split()
"""The finish reasons and statuses with which a provider says that it did not finish a reply."""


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
        if isinstance(one.get("choices"), list) and one["choices"]:
            # OpenAI's chat and text completions, and Inspect's output.
            for choice in one["choices"]:
                reason = first(choice, "finish_reason stop_reason")
                text = reply_text(first(choice, "message text"))
                failed = failure("request", error_in(choice) or (not text and error_in(one)))
                yield Sample(text, {**about, "finish_reason": reason}, failed)
        elif isinstance(one.get("output"), list):
            yield _of_responses_api(one)
        elif _is_response(one):
            yield Sample(None, about, failure("request", error_in(one) or "it has no choices"))
        else:
            reason = first(one, "finish_reason stop_reason")
            yield Sample(reply_text(one), {**about, "finish_reason": reason})


def failure(what: str, cause: object) -> str | None:
    return f"the {what} failed: {cause!s:.200}" if cause else None


def error_in(saved: Any) -> object:
    """What a row, a response or a choice says went wrong, if anything."""
    if first(saved, "object") == "error":
        return first(saved, "message object")
    cause = first(saved, "error.message error.error_chain_str error.error error")
    # These are how tables spell "no error".
    return None if str(cause).lower() in ("false", "none", "null", "nan", "0") else cause


def broken_off(finish_reason: Any) -> str | None:
    """A provider may stop in the middle of a reply. What it sent until then is no answer."""
    reason = str(first(finish_reason, "type") or finish_reason).lower()  # SGLang's is an object.
    return failure("request", reason in _BROKEN_OFF and f"it ended with {reason}")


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
    if is_cut_off(about.get("finish_reason")):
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
    if status in _BROKEN_OFF:
        return Sample(None, about, failure("request", error_in(response) or status))
    return Sample(reply_text(response["output"]), about)


def _is_response(item: dict[str, Any]) -> bool:
    """Whether it is all that an API sent, be that an error, and not a message or a part of one."""
    if item.get("choices") or item.get("object") == "response":
        return True
    return first(item, "role content") is None and ("choices" in item or bool(error_in(item)))


def _is_whole_sample(item: Any) -> bool:
    return not isinstance(item, dict) or _is_response(item)


def _is_saved_message(item: Any) -> bool:
    if isinstance(item, list):
        return bool(item) and all(map(_is_saved_message, item))
    return isinstance(item, dict) and (
        (isinstance(item.get("role"), str) and ("content" in item or "tool_calls" in item))
        or item.get("type") in ("text", "output_text", "thinking", "reasoning")
        or str(item.get("type")).endswith(("_call", "_call_output", "tool_use"))
        or isinstance(first(item, "choices.0"), dict)
        or item.get("choices", True) in (None, [])
        or isinstance(item.get("error"), dict)
        or item.get("object") in ("response", "error")
    )
