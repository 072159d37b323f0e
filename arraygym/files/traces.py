"""Read the rows of a `traces.jsonl` of verifiers."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ..core.errors import InputError
from .answer import Answer, reply_text


def from_traces(episode: dict[str, Any], line: int) -> Iterator[Answer]:
    try:
        for trace in episode.get("traces") or [episode]:
            task_id = trace["task"]["data"]["task_id"]
            messages = [node["message"] for node in trace.get("nodes", ())]
            last_call_failed = (trace.get("calls") or [{}])[-1].get("error")
            if messages and messages[-1]["role"] == "assistant" and not last_call_failed:
                yield Answer(line, str(task_id), reply_text(messages))
            else:
                errors = trace.get("errors") or [{"message": "it holds no reply"}]
                yield Answer(
                    line, str(task_id), None, f"the rollout failed: {errors[-1]['message']:.200}"
                )
    except (KeyError, TypeError, AttributeError):
        raise InputError("this is not a trace of an arraygym environment") from None
