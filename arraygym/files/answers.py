"""Read a file of answers: our own rows, DS-1000's, or the traces of verifiers."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from typing import Any

from ..core.errors import InputError
from ..core.json_rows import read_rows
from ..suites import Registry
from ..suites.ds1000 import id_of_answer
from ..suites.protocol import Suite
from .answer import Answer, reply_text
from .traces import from_traces

__all__ = ["Answer", "read_answers", "reply_text"]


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
            for answer in _answers(row, line):
                if (task_id := answer.task_id) not in wanted:
                    wanted[task_id] = _is_wanted(task_id, registry, only)
                if wanted[task_id]:
                    yield answer
        except InputError as error:
            raise InputError(f"{path}:{line}: {error}") from None


def _is_wanted(task_id: str, registry: Registry, only: Suite | None) -> bool:
    owner = registry.owner(task_id)
    # A row that is skipped anyway should not make its suite's data be fetched.
    if only is None or only.claims(task_id) or owner.bundled:
        owner.entry(task_id)
    return only is None or only.contains(task_id)


def _answers(row: dict[str, Any], line: int) -> Iterator[Answer]:
    if "traces" in row or "nodes" in row:
        yield from from_traces(row, line)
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
        yield Answer(line, task_id.strip(), reply_text(sample))


def _fields(row: dict[str, Any]) -> str:
    return f"It has: {', '.join(map(repr, list(row)[:12])) or 'nothing'}."
