"""Which task a row answers: by its id, else by its prompt, else by its position in the suite."""

from __future__ import annotations

import contextlib
import functools
import re
from collections.abc import Callable
from typing import Any

from ..core.errors import InputError
from ..core.json_rows import Row
from ..suites import Registry
from ..suites.protocol import PublishedIds, Suite
from .fields import MISSING, at, decoded, first
from .importers.tools import PLAIN, Format
from .prompts import PromptIndex, asked

_SAMPLE_NUMBER = re.compile(r"(#|--|__|::|[-_/:]sample[-_]?)[0-9]+$")
"""The ids of a batch's requests must differ, so people number the samples of one task."""
_WAY_OUT = 'Give each row a "task_id", or name the field that has it with --id-field.'


class Matcher:
    """It follows one file, row by row. `finish` checks what only the whole file shows."""

    def __init__(
        self,
        registry: Registry,
        only: Suite | None,
        id_field: str | None,
        note: Callable[[str], None],
    ) -> None:
        self.registry = registry
        self.only = only
        self.id_field = id_field
        self.note = note
        self._respell = functools.lru_cache(maxsize=4096)(self._canonical)
        self._rows = 0
        self._counted = 0
        """Rows with nothing to go by but their order."""
        self._placed: set[int] = set()
        """The positions that rows state, where nothing else names their task."""
        self._respelled = False

    def task_id(self, row: Row, form: Format) -> str:
        """Raises `InputError` where the row could answer several tasks, or none."""
        self._rows += 1
        if (given := self._given(row, form)) is not None:
            task_id = self._respell(spelling := _text(given))
            if spelling.isdecimal() and spelling != task_id and not self.id_field:
                # A bare number may count something else, so a prompt that is known overrules it.
                with contextlib.suppress(InputError):
                    task_id = self._by_prompt(row, form) or task_id
            return self._noted(given, task_id)
        if self.id_field or "task_id" in row:
            if not self.id_field and (found := self._by_prompt(row, form)):
                return found
            raise InputError(f'the row has no "{self.id_field or "task_id"}". {fields_of(row)}')
        hints = [at(row, path) for path in form.hints.split()]
        for hint in hints:
            if isinstance(hint, str) and self._is_known(hint):
                return self._noted(hint, self._respell(hint.strip()))
        return self._by_prompt(row, form) or self._by_position(row, form)

    def finish(self) -> None:
        if not self.only or not (self._counted or self._placed):
            return
        size = f"{self.only.name} has {len(self._order)} tasks"
        if self._counted and not self._counted == self._rows == len(self._order):
            raise InputError(
                f"{self._counted} of its {self._rows} rows have no id or prompt, and {size}, so "
                f"their positions are ambiguous. {_WAY_OUT}"
            )
        if 0 < len(self._placed) < len(self._order):
            self.note(
                f"{size}, and the file has {len(self._placed)}. They are matched by position, "
                f"counting from {self._order[0]}"
            )

    def _given(self, row: Row, form: Format) -> Any:
        if self.id_field:
            return None if (given := at(row, self.id_field)) is MISSING else given
        given = first(row, form.id)
        for place in (row, decoded(first(row, form.document))):
            if given is None and isinstance(place, dict):
                metadata = decoded(place.get("metadata"))
                fields = {**place, "metadata": metadata}
                named = (suite.id_of_answer(fields) for suite in self._publishers)
                given = first(fields, "task_id metadata.task_id")
                if "task_id" not in place:
                    given = next((name for name in named if name is not None), given)
        return given

    @functools.cached_property
    def _publishers(self) -> list[PublishedIds]:
        suites: list[object] = [self.only, *self.registry.built_in]
        return [suite for suite in suites if isinstance(suite, PublishedIds)]

    def _canonical(self, spelling: str) -> str:
        claimant = self.registry.claimant(spelling)
        if claimant and claimant not in self.registry.built_in:
            return spelling
        bare = _SAMPLE_NUMBER.sub("", spelling)
        if bare != spelling and self._is_known(bare):
            return self._respell(bare)
        for suite in self._publishers:
            if found := suite.id_spelled(spelling):
                return found
        # Anthropic allows no slash in a request's id.
        slashed = re.sub(r"[-_:]+", "/", spelling, count=1)
        return slashed if "/" not in spelling and self.registry.claimant(slashed) else spelling

    def _is_known(self, spelling: str) -> bool:
        """Whether text that need not be an id is one. A bare number is not enough."""
        if len(spelling) > 500 or spelling.strip().isdecimal():
            return False
        task_id = self._respell(spelling.strip())
        if (owner := self.registry.claimant(task_id)) and not owner.bundled:
            return True
        with contextlib.suppress(InputError):
            return bool(owner and owner.entry(task_id))
        return False

    def _noted(self, given: object, task_id: str) -> str:
        if not self._respelled and _text(given) != task_id:
            self._respelled = True
            self.note(f"the id {given!r} is read as {task_id}, and others like it in the same way")
        return task_id

    @functools.cached_property
    def _indexes(self) -> list[PromptIndex]:
        """A suite that would have to be fetched is searched last."""
        every = [*self.registry.from_files, *self.registry.built_in]
        here = (suite for suite in every if suite.bundled or suite.answers_file())
        elsewhere = (suite for suite in every if not (suite.bundled or suite.answers_file()))
        return list(map(PromptIndex, [[self.only] if self.only else [], here, elsewhere]))

    def _by_prompt(self, row: Row, form: Format) -> str | None:
        texts: list[str] = []
        for path in form.prompt.split():
            value = decoded(first(row, path))
            # Where the reply is a whole conversation, it holds the prompt too.
            if path != form.reply or first(value, "0.role"):
                texts += asked(value)
        if not texts:
            return None
        unknown = f'the row has no "task_id", and its prompt ({texts[0].strip()!r:.60}) is'
        try:
            found = next(filter(None, (index.tasks_in(texts) for index in self._indexes)), [])
        except InputError as error:
            raise InputError(f"{unknown} not that of a task on this machine. {error}") from None
        if not found:
            raise InputError(
                f"{unknown} not that of a test task or of a validation task. Tasks of a train "
                f"split are found only by their ids. {_WAY_OUT}"
            )
        position = first(row, form.position)
        if len(found) > 1 and self.only and position in range(len(self._order)):
            found = [task_id for task_id in found if task_id == self._order[position]] or found
        if len(found) > 1:
            raise InputError(
                f"the row's prompt is ambiguous: it could be {' or '.join(found[:5])}. {_WAY_OUT}"
            )
        return found[0]

    @functools.cached_property
    def _order(self) -> list[str]:
        return [entry.id for entry in self.only.entries("test")] if self.only else []

    def _by_position(self, row: Row, form: Format) -> str:
        if form is PLAIN and row.get("id") is not None:
            # A suite that numbers its tasks has to be named, since the id may only count the rows.
            spelling = _text(row["id"])
            if not spelling.isdecimal() or isinstance(self.only, PublishedIds):
                return self._respell(spelling)
        if not self.only or row.get("id") is not None:
            raise InputError(
                f'the row has no "task_id" and no prompt. {fields_of(row)} {_WAY_OUT} '
                "Rows with no id at all are matched by position in the suite that --suite names."
            )
        position = first(row, form.position)
        if type(position) is int:
            self._placed.add(position)
        else:
            position, self._counted = self._rows - 1, self._counted + 1
        if position not in range(len(self._order)):
            raise InputError(
                f"the row is number {position + 1} by position, but {self.only.name} has only "
                f"{len(self._order)} tasks, so the positions are ambiguous. {_WAY_OUT}"
            )
        return self._order[int(position)]


def fields_of(row: Row) -> str:
    return f"It has: {', '.join(map(repr, list(row)[:12])) or 'nothing'}."


def _text(given: object) -> str:
    if not isinstance(given, str | int | float) or isinstance(given, bool):
        raise InputError(f'"task_id" is a string such as "numpy/<name>", not {given!r:.40}')
    # pandas writes a column of whole numbers as floats once one of them is missing.
    return re.sub(r"^([0-9]+)\.0$", r"\1", str(given).strip())
