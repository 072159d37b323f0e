"""Read a file of answers: our own rows, DS-1000's, or the traces of verifiers."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from ..core.errors import InputError
from ..core.json_rows import read_rows
from ..suites import Registry
from ..suites.ds1000 import id_of_answer
from ..suites.protocol import Suite


class Answer(NamedTuple):
    line: int
    task_id: str
    completion: str | None
    failed: str | None = None
    """Why the rollout gave no reply, where that was not the model's doing."""
    about: dict[str, Any] | None = None
    """Of `model`, `sampling`, `system_message` and `finish_reason`, those that the file gives."""


def read_answers(
    path: str | os.PathLike[str],
    registry: Registry,
    suite: str | None = None,
    *,
    on_cut: Callable[[str], None] | None = None,
) -> Iterator[Answer]:
    """The file's answers to `suite`. A broken row or unknown id raises `InputError`."""
    wanted: dict[str, bool] = {}
    only = registry.suite(suite) if suite else None
    for line, row in read_rows(path, on_cut=on_cut):
        try:
            for task_id, completion, failed in _answers(row):
                if task_id not in wanted:
                    wanted[task_id] = _is_wanted(task_id, registry, only)
                if wanted[task_id]:
                    yield Answer(line, task_id, completion, failed)
        except InputError as error:
            raise InputError(f"{path}:{line}: {error}") from None


def reply_text(completion: Any) -> str | None:
    """The text of a completion, which may be chat messages: then the last of the assistant's."""
    if completion is None or isinstance(completion, str):
        return completion
    messages = [completion] if isinstance(completion, dict) else completion
    if not isinstance(messages, list) or not all(isinstance(m, dict) for m in messages):
        raise InputError(f"a completion is text, null or chat messages, not {completion!r:.40}")
    if messages and all("type" in part and "role" not in part for part in messages):
        return "".join(str(p.get("text", "")) for p in messages if p["type"].endswith("text"))
    if any("role" not in message and "content" not in message for message in messages):
        raise InputError('a chat message needs a "role" and a "content"')
    own = [message for message in messages if message.get("role", "assistant") == "assistant"]
    return reply_text(own[-1].get("content")) if own else None


def _is_wanted(task_id: str, registry: Registry, only: Suite | None) -> bool:
    owner = registry.owner(task_id)
    # A row that is skipped anyway should not make its suite's data be fetched.
    if only is None or only.claims(task_id) or owner.bundled:
        owner.entry(task_id)
    return only is None or only.contains(task_id)


def _answers(row: dict[str, Any]) -> Iterator[tuple[str, str | None, str | None]]:
    if "traces" in row or "nodes" in row:
        yield from _from_traces(row)
        return
    if (task_id := row.get("task_id", id_of_answer(row))) is None and "task_id" not in row:
        raise InputError(f'the row has no "task_id". {_fields(row)}')
    if not isinstance(task_id, str):
        raise InputError(f'"task_id" is a string such as "ds1000/300", not {task_id!r:.40}')
    if "completion" not in row and "code" not in row:
        raise InputError(f'the row has no "completion". {_fields(row)}')
    completion = row["completion"] if "completion" in row else row["code"]
    several = isinstance(completion, list) and {type(item) for item in completion} == {str}
    for sample in completion if several else [completion]:
        yield task_id.strip(), reply_text(sample), None


def _from_traces(episode: dict[str, Any]) -> Iterator[tuple[str, str | None, str | None]]:
    try:
        for trace in episode.get("traces") or [episode]:
            task_id = trace["task"]["data"]["task_id"]
            messages = [node["message"] for node in trace.get("nodes", ())]
            last_call_failed = (trace.get("calls") or [{}])[-1].get("error")
            if messages and messages[-1]["role"] == "assistant" and not last_call_failed:
                yield str(task_id), reply_text(messages), None
            else:
                errors = trace.get("errors") or [{"message": "it holds no reply"}]
                yield str(task_id), None, f"the rollout failed: {errors[-1]['message']:.200}"
    except (KeyError, TypeError, AttributeError):
        raise InputError("this is not a trace of an arraygym environment") from None


def _fields(row: dict[str, Any]) -> str:
    return f"It has: {', '.join(map(repr, list(row)[:12])) or 'nothing'}."
