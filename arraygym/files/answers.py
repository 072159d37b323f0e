"""Read a file of answers, as we or other tools save them.

`containers` turns the file into rows, `formats` says where a row keeps what, `matching` finds its
task, and `samples` its replies.
"""

from __future__ import annotations

import contextlib
import functools
import os
from collections.abc import Callable, Iterator
from typing import Any

from ..core.errors import InputError
from ..core.json_rows import read_rows
from ..suites import Registry
from ..suites.protocol import Suite
from . import formats
from .answer import Answer, reply_text
from .containers import answer_rows
from .csv_rows import Cells
from .fields import MISSING, at, first
from .formats import Format, Row
from .matching import Matcher, fields_of
from .samples import Sample, plain_about, samples, system_message, unquoted
from .traces import from_traces

__all__ = ["Answer", "read_answers", "reply_text"]


def read_answers(
    path: str | os.PathLike[str],
    registry: Registry,
    suite: str | None = None,
    *,
    id_field: str | None = None,
    completion_field: str | None = None,
    on_cut: Callable[[str], None] | None = None,
    on_note: Callable[[str], None] = lambda text: None,
) -> Iterator[Answer]:
    """The file's answers to `suite`. A broken row or unknown id raises `InputError`.

    Some errors show only at the end of the file, so read it whole before using any answer.

    Args:
        id_field: Where a row names its task, as a name or a path such as `meta.id`.
        completion_field: Where a row keeps its reply or replies.
        on_cut: As in `read_rows`.
        on_note: Gets what the user should know of how the rows were understood.
    """
    only = registry.suite(suite) if suite else None
    reader = _Reader(path, registry, only, id_field, completion_field, on_note)
    is_wanted = functools.lru_cache(maxsize=65536)(functools.partial(_is_wanted, registry, only))
    columns = [*formats.COLUMNS, *filter(None, (id_field, completion_field))]
    for line, row in answer_rows(path, columns, on_cut):
        try:
            yield from (answer for answer in reader.answers(row, line) if is_wanted(answer.task_id))
        except InputError as error:
            raise InputError(f"{path}:{line}: {error}") from None
        except RecursionError:
            raise InputError(f"{path}:{line}: the row is nested too deeply") from None
    try:
        reader.finish()
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _is_wanted(registry: Registry, only: Suite | None, task_id: str) -> bool:
    owner = registry.owner(task_id)
    # A row that is skipped anyway should not make its suite's data be fetched.
    if only is None or only.claims(task_id) or owner.bundled:
        owner.entry(task_id)
    return only is None or only.contains(task_id)


class _Reader:
    def __init__(
        self,
        path: str | os.PathLike[str],
        registry: Registry,
        only: Suite | None,
        id_field: str | None,
        completion_field: str | None,
        note: Callable[[str], None],
    ) -> None:
        self.path = path
        self.completion_field = completion_field
        self.note: Callable[[str], None] = lambda text: note(f"{path}: {text}")
        self.matcher = Matcher(registry, only, id_field, self.note)
        self._first_filter: Any = MISSING
        self._of_other_rewards = 0

    def answers(self, row: Row, line: int) -> Iterator[Answer]:
        if ("traces" in row or "nodes" in row) and not self.completion_field:
            yield from from_traces(row, line)
            return
        form = formats.format_of(row)
        if self._is_left_out(row, form):
            return
        failure = form.failure(row)
        try:
            found = self._samples(row, form)
        except InputError:
            if not failure:
                raise
            found = [Sample(None, {})]
        task_id = self.matcher.task_id(row, form)
        about = self._about(row, form)
        ours = _of_the_run(row) if form is formats.VERDICTS else {}
        for text, own, failed in found:
            # A reply is graded even if something failed later, such as the tool's own scorer.
            if failure and not text:
                failed = str(failure)
            given = about | {name: value for name, value in own.items() if value is not None}
            known = (plain_about(given) or {}) | ours
            yield Answer(line, task_id, None if failed else text, failed, known or None)

    def finish(self) -> None:
        self.matcher.finish()
        if self._of_other_rewards:
            self.note(f'rows left out because their "task_id" is null: {self._of_other_rewards}')

    def _is_left_out(self, row: Row, form: Format) -> bool:
        if form is formats.LM_EVAL:
            # The same replies are logged again for each filter.
            if self._first_filter is MISSING:
                self._first_filter = row.get("filter")
            return bool(row.get("filter") != self._first_filter)
        other = form is formats.TRL and "task_id" in row and row["task_id"] is None
        self._of_other_rewards += other
        return other

    def _samples(self, row: Row, form: Format) -> list[Sample]:
        field = self.completion_field or form.reply
        if (reply := at(row, field)) is MISSING:
            raise InputError(
                f'the row has no "{field}". {fields_of(row)} '
                "Name the field that holds the reply with --completion-field."
            )
        if form is formats.BIGCODE and not reply:
            return []
        if self.completion_field or not form.verbatim:
            reply = unquoted(reply, in_cell=isinstance(row, Cells))
        return list(samples(reply)) or [Sample(None, {})]

    def _about(self, row: Row, form: Format) -> dict[str, Any]:
        systems = (system_message(first(row, path)) for path in form.conversation.split())
        about = {
            "model": first(row, form.model),
            "sampling": first(row, form.sampling),
            "system_message": row.get("system_message") or next(filter(None, systems), None),
            "finish_reason": row.get("finish_reason"),
        }
        if form is formats.VF_EVAL:
            about["model"] = about["model"] or self._vf_eval_run.get("model")
            about["sampling"] = about["sampling"] or self._vf_eval_run.get("sampling_args")
            if row.get("is_truncated") is True:
                about["finish_reason"] = "length"
        return about

    @functools.cached_property
    def _vf_eval_run(self) -> Row:
        """`vf-eval` describes the run in a file beside `results.jsonl`."""
        folder, name = os.path.split(self.path)
        if name.startswith("results."):
            with contextlib.suppress(InputError):
                return next(read_rows(os.path.join(folder, "metadata.json")), (0, {}))[1]
        return {}


def _of_the_run(row: Row) -> dict[str, Any]:
    """What only our own verdict rows record. An empty system message means that none was sent."""
    kinds = {"plan": dict, "attempts": int, "system_message": str}
    return {name: row[name] for name, kind in kinds.items() if type(row.get(name)) is kind}
