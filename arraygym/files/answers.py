"""Read a file of answers, as we or other tools save them."""

from __future__ import annotations

import contextlib
import functools
import os
import re
from collections.abc import Iterator
from typing import Any

from ..core.errors import InputError
from ..core.json_rows import Row, Warn, read_rows
from ..suites import Registry
from ..suites.protocol import Suite
from .answer import Answer, prompt_opens
from .csv_rows import Cells
from .fields import MISSING, at, decoded, first
from .importers import responses, tools
from .importers.responses import Sample
from .importers.tools import Format
from .importers.traces import from_traces
from .matching import Matcher, fields_of
from .rows import answer_rows

_NAME_OF_A_REPLY = re.compile(
    r"(completion|\bcode|solution|response|output|generat(ion|ed)|predict(ion)?|reply|replies"
    r"|answer|messages)s?( ?(text|content|raw|[0-9]+))?$"
)
_NAME_OF_SOMETHING_ELSE = re.compile(
    r"\b(ref|reference|expected|gold|truth|canonical|correct|status|error|exit|starter|setup|test)\b"
)
_NAME_THE_FIELD = "Name the field that holds the reply with --completion-field."


def read_answers(
    path: str | os.PathLike[str],
    registry: Registry,
    suite: str | None = None,
    *,
    id_field: str | None = None,
    completion_field: str | None = None,
    on_cut: Warn | None = None,
    on_note: Warn = lambda text: None,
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
    columns = [*tools.COLUMNS, *filter(None, (id_field, completion_field))]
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
        note: Warn,
    ) -> None:
        self.path = path
        self.completion_field = completion_field
        self.note: Warn = lambda text: note(f"{path}: {text}")
        self.matcher = Matcher(registry, only, id_field, self.note)
        self._first_filter: Any = MISSING
        self._of_other_rewards = 0

    def answers(self, row: Row, line: int) -> Iterator[Answer]:
        if ("traces" in row or "nodes" in row) and not self.completion_field:
            yield from from_traces(row, line)
            return
        form = tools.format_of(row)
        if self._is_left_out(row, form):
            return
        failure = form.failure(row)
        try:
            found = self._samples(row, form, self.completion_field or form.reply)
        except InputError:
            if not (failure or responses.broken_off(row.get("finish_reason"))):
                raise
            found = [Sample(None, {})]
        if form.guessed and not self.completion_field:
            self._refuse_rivals(row, form, found)
        task_id = self.matcher.task_id(row, form)
        about = self._about(row, form)
        ours = _of_the_run(row) if form is tools.VERDICTS else {}
        if self._opens_reasoning(row, form):
            ours["reasoning_open"] = True
        reasons = decoded(row.get("finish_reason"))
        if not (isinstance(reasons, list) and len(reasons) == len(found)):
            reasons = [about["finish_reason"]] * len(found)
        for (text, own, failed), reason in zip(found, reasons, strict=True):
            about["finish_reason"] = reason
            given = about | {name: value for name, value in own.items() if value is not None}
            # A reply is graded even if something failed later, such as the tool's own scorer.
            if failure and not text:
                failed = str(failure)
            failed = failed or responses.broken_off(given["finish_reason"])
            known = (responses.plain_about(given) or {}) | ours
            yield Answer(line, task_id, None if failed else text, failed, known or None)

    def finish(self) -> None:
        self.matcher.finish()
        if self._of_other_rewards:
            self.note(f'rows left out because their "task_id" is null: {self._of_other_rewards}')

    def _is_left_out(self, row: Row, form: Format) -> bool:
        if form is tools.LM_EVAL:
            # The same replies are logged again for each filter.
            if self._first_filter is MISSING:
                self._first_filter = row.get("filter")
            return bool(row.get("filter") != self._first_filter)
        other = form is tools.TRL and "task_id" in row and row["task_id"] is None
        self._of_other_rewards += other
        return other

    def _opens_reasoning(self, row: Row, form: Format) -> bool:
        if form is tools.VERDICTS:  # Its prompt is the task's, without the template.
            return row.get("reasoning_open") is True
        reply = at(row, self.completion_field or form.reply)
        saved = [row, *reply] if isinstance(reply, list) else [row, reply]
        return prompt_opens(row.get(form.prompt.split()[0]), saved)

    def _samples(self, row: Row, form: Format, field: str) -> list[Sample]:
        if (reply := at(row, field)) is MISSING:
            raise InputError(f'the row has no "{field}". {fields_of(row)} {_NAME_THE_FIELD}')
        if form is tools.BIGCODE and not reply:
            return []
        if self.completion_field or not form.verbatim:
            reply = responses.unquoted(reply, in_cell=isinstance(row, Cells))
        return list(responses.samples(reply))

    def _refuse_rivals(self, row: Row, form: Format, found: list[Sample]) -> None:
        """A rival has the name of a reply, reads as one, and says something else."""
        rivals = []
        for name in filter(_may_name_a_reply, row):
            value = decoded(row[name])
            # Beside a completion, data sets keep the right answer under "answer".
            if name == form.reply or (name, form.reply) == ("answer", "completion"):
                continue
            if isinstance(value, list) and first(value[-1:], "0.role") == "user":
                continue
            with contextlib.suppress(InputError):
                texts = [sample.text for sample in self._samples(row, form, name)]
                worded = any(text and not text.strip().isdecimal() for text in texts)
                if worded and texts != [sample.text for sample in found]:
                    rivals.append(f'"{name}"')
        if rivals:
            raise InputError(
                f'"{form.reply}" or {" or ".join(rivals)} could be the reply. {_NAME_THE_FIELD}'
            )

    def _about(self, row: Row, form: Format) -> dict[str, Any]:
        systems = (responses.system_message(first(row, path)) for path in form.conversation.split())
        about = {
            "model": first(row, form.model),
            "sampling": first(row, form.sampling),
            "system_message": row.get("system_message") or next(filter(None, systems), None),
            "finish_reason": row.get("finish_reason"),
        }
        if form is tools.VF_EVAL:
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


@functools.lru_cache(maxsize=1024)
def _may_name_a_reply(name: str) -> bool:
    words = " ".join(re.findall("[A-Z]?[a-z]+|[A-Z]+|[0-9]+", name)).lower()
    return bool(_NAME_OF_A_REPLY.search(words)) and not _NAME_OF_SOMETHING_ELSE.search(words)


def _of_the_run(row: Row) -> dict[str, Any]:
    """What only our own verdict rows record. An empty system message means that none was sent."""
    kinds = {"plan": dict, "attempts": int, "system_message": str}
    return {name: row[name] for name, kind in kinds.items() if type(row.get(name)) is kind}
