"""One answer, and what counts as a model's reply. Training and `grade` both decide that here."""

from __future__ import annotations

from typing import Any, NamedTuple

from ..core.errors import InputError
from ..replies.turn import opens_reasoning

_CALLS = ("tool_use", "tool_call", "function_call", "custom_tool_call")
_REASONING = ("reasoning_content", "reasoning", "thinking")
_OUT_OF_TOKENS = "length max_tokens max_output_tokens model_length model_context_window_exceeded"


class Answer(NamedTuple):
    line: int
    task_id: str
    completion: str | None
    failed: str | None = None
    """Why the rollout gave no reply, where that was not the model's doing."""
    about: dict[str, Any] | None = None
    """Of `model`, `sampling`, `system_message` and `finish_reason`, those that the file gives.

    It has `reasoning_open` where the row itself shows that.
    """

    @property
    def reasoning_open(self) -> bool:
        return bool(self.about and self.about.get("reasoning_open"))


def reply_text(completion: Any) -> str | None:
    """The text of a completion, which may be chat messages: then the last of the assistant's.

    If that message still calls a tool, the model has not answered, and there is no text. A
    message's content may be a list of parts. Reasoning is left out, both as parts and as items of
    the Responses API.
    """
    if completion is None or isinstance(completion, str):
        return completion
    items = [completion] if isinstance(completion, dict) else completion
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise InputError(f"a completion is text, null or chat messages, not {completion!r:.40}")
    messages = {place: item for place, item in enumerate(items) if not _is_part(item)}
    if any("role" not in message and "content" not in message for message in messages.values()):
        raise InputError('a chat message needs a "role" and a "content"')
    own = [place for place, m in messages.items() if m.get("role", "assistant") == "assistant"]
    if any(map(calls_tool, items[max(own, default=0) :])):
        return None
    if items and not messages:
        return "".join(str(p.get("text") or "") for p in items if p["type"].endswith("text"))
    return reply_text(items[own[-1]].get("content")) if own else None


def calls_tool(item: dict[str, Any]) -> bool:
    """For a message, a part of one, or an item of the Responses API."""
    return bool(item.get("tool_calls") or item.get("function_call") or item.get("type") in _CALLS)


def prompt_opens(prompt: Any, saved: Any) -> bool:
    """Whether a prompt, as text or as messages that start the model's turn, opens the reasoning.

    `saved` is the reply's messages, or its row. If they keep the reasoning apart, a parser has
    taken it out of the reply together with its closing tag.
    """
    items = saved if isinstance(saved, list) else [saved]
    if any(isinstance(item, dict) and any(map(item.get, _REASONING)) for item in items):
        return False
    match prompt:
        case str(text) | [*_, {"role": "assistant", "content": str(text)}]:
            return opens_reasoning(text)
    return False


def is_cut_off(finish_reason: object) -> bool:
    """Whether the token limit ended a reply, in the words of any provider."""
    return str(finish_reason).lower() in _OUT_OF_TOKENS.split()


def _is_part(item: dict[str, Any]) -> bool:
    # Parquet gives every item of a list the fields of all of them, as nulls.
    return isinstance(item.get("type"), str) and item["type"] != "message" and not item.get("role")
