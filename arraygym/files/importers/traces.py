"""Read the rows of a `traces.jsonl` of verifiers."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from ...core.errors import InputError
from ..answer import Answer, calls_tool, reply_text

PLAN_KEY = "arraygym"
"""Where in a trace's `info` the environments put the run's plan."""

_TOO_LONG = re.compile(
    r"context[ _-]?(length|window|size|limit)|too[ _](long|large)|too many (input )?tokens"
    r"|maximum (prompt |model |sequence |input )?(length|number of tokens)|max_(model|seq)_len"
    r"|reduce the length|tokens`? must be (<=|at least)|tokens exceed",
    re.IGNORECASE,
)


def is_overflow(status: int | None, message: str) -> bool:
    """Whether an endpoint refused a conversation for its length. No status says so by itself."""
    return status == 413 or (status in (400, 422) and bool(_TOO_LONG.search(message)))


def from_traces(episode: dict[str, Any], line: int) -> Iterator[Answer]:
    try:
        for trace in episode.get("traces") or [episode]:
            yield _answer(trace, line)
    except (KeyError, TypeError, AttributeError):
        raise InputError("this is not a trace of an arraygym environment") from None


def _answer(trace: dict[str, Any], line: int) -> Answer:
    task_id = str(trace["task"]["data"]["task_id"])
    messages = [node["message"] for node in trace.get("nodes", ())]
    roles = [message["role"] for message in messages]
    error = (trace.get("calls") or [{}])[-1].get("error")
    if error:
        # Earlier replies filled the context, which is the model's doing: the last one counts.
        replied = trace.get("ok") or is_overflow(error.get("status_code"), error["message"])
    else:
        replied = trace.get("ok") or (roles[-1:] == ["assistant"] and not calls_tool(messages[-1]))
    about = _about(trace, messages)
    if replied and "assistant" in roles:
        return Answer(line, task_id, reply_text(messages), about=about)
    about.pop("finish_reason", None)
    errors = trace.get("errors") or [error or {"message": "it holds no reply"}]
    return Answer(line, task_id, None, f"the rollout failed: {errors[-1]['message']:.200}", about)


def _about(trace: dict[str, Any], messages: list[dict[str, Any]]) -> dict[str, Any]:
    calls = trace.get("calls") or [{}]
    call = next((call for call in reversed(calls) if not call.get("error")), calls[-1])
    sampling = (call.get("sampling") or {}).items()
    system = [reply_text(m.get("content")) or "" for m in messages if m["role"] == "system"]
    about = {
        "model": call.get("model"),
        "sampling": {name: value for name, value in sampling if value is not None},
        "system_message": "\n\n".join(system) or trace["task"]["data"].get("system_prompt") or "",
        "finish_reason": call.get("finish_reason"),
        "attempts": sum(message["role"] == "user" for message in messages) or None,
        "plan": (trace.get("info") or {}).get(PLAN_KEY),
    }
    if not call:
        del about["sampling"]
    return {name: value for name, value in about.items() if value is not None}
