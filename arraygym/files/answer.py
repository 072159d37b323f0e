"""One answer, whatever the file that it came from, and the text of a saved reply."""

from __future__ import annotations

from typing import Any, NamedTuple

from ..core.errors import InputError


class Answer(NamedTuple):
    line: int
    task_id: str
    completion: str | None
    failed: str | None = None
    """Why the rollout gave no reply, where that was not the model's doing."""
    about: dict[str, Any] | None = None
    """Of `model`, `sampling`, `system_message` and `finish_reason`, those that the file gives."""


def reply_text(completion: Any) -> str | None:
    """The text of a completion, which may be chat messages: then the last of the assistant's.

    A message's content may be a list of parts. Reasoning and tool calls are left out, both as parts
    and as items of the Responses API.
    """
    if completion is None or isinstance(completion, str):
        return completion
    items = [completion] if isinstance(completion, dict) else completion
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise InputError(f"a completion is text, null or chat messages, not {completion!r:.40}")
    messages = [item for item in items if not _is_part(item)]
    if items and not messages:
        return "".join(str(p.get("text") or "") for p in items if p["type"].endswith("text"))
    if any("role" not in message and "content" not in message for message in messages):
        raise InputError('a chat message needs a "role" and a "content"')
    own = [message for message in messages if message.get("role", "assistant") == "assistant"]
    return reply_text(own[-1].get("content")) if own else None


def _is_part(item: dict[str, Any]) -> bool:
    # Parquet gives every item of a list the fields of all of them, as nulls.
    return isinstance(item.get("type"), str) and item["type"] != "message" and not item.get("role")
