"""A suite made of `@task` classes: ours, or those of a user's Python file."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ...core.errors import InputError
from ...core.task import Program, Task
from ..prompts import posed
from ..protocol import Entry, Split, built, did_you_mean
from . import data_style, example_style
from .declare import Options
from .family import Family
from .files import TaskFile

_VARIANT = re.compile(r"(.+)@(0|[1-9][0-9]{0,19})")


@dataclass(frozen=True)
class Generated:
    """A family whose tasks a function builds. Unless it is `train_only`, one is fixed."""

    slug: str
    options: Options
    build: Callable[[Entry], Task]


class FamilySuite:
    has_test_programs = False

    def __init__(
        self,
        name: str,
        prefix: str,
        files: Callable[[], list[TaskFile]],
        *,
        bundled: bool,
        generated: Callable[[], list[Generated]] = list,
        finish: Callable[[Program, str], Program] | None = None,
    ) -> None:
        """`finish` changes each task's program, given its id, before the prompt is written."""
        self.name = name
        self.prefix = prefix
        self.bundled = bundled
        self._files = files
        self._finish = finish
        self._list_generated = generated
        self._built = functools.lru_cache(maxsize=1024)(self._build)

    @functools.cached_property
    def families(self) -> dict[str, Family]:
        return {f"{self.prefix}/{slug}": f for slug, f in _families(self._files()).items()}

    @functools.cached_property
    def _generated(self) -> dict[str, Generated]:
        return {f"{self.prefix}/{family.slug}": family for family in self._list_generated()}

    @functools.cached_property
    def _options(self) -> dict[str, Options]:
        """Of every family, whether it is a class or generated."""
        classes = {name: family.options for name, family in self.families.items()}
        return classes | {name: family.options for name, family in self._generated.items()}

    @functools.cached_property
    def _fixed(self) -> dict[str, Entry]:
        """The tasks of the test and validation splits."""
        found: dict[str, Entry] = {}
        for family_id, family in self.families.items():
            for suffix, form in _forms(family).items():
                entry = replace(self._entry(family_id), id=family_id + suffix, perturbation=form)
                if found.setdefault(entry.id, entry) is not entry:
                    raise InputError(f'{family.place}: the id "{entry.id}" is taken already')
        for family_id, generated in self._generated.items():
            if not generated.options.train_only:
                found[family_id] = replace(self._entry(family_id), perturbation="Origin")
        return found

    def _entry(self, family_id: str) -> Entry:
        options = self._options[family_id]
        return Entry(family_id, family_id, options.category, options.difficulty)

    def claims(self, task_id: str) -> bool:
        if self.bundled:
            return task_id.startswith(f"{self.prefix}/")
        return task_id in self._fixed or task_id.partition("@")[0] in self._options

    contains = claims

    def entry(self, task_id: str) -> Entry:
        if task_id in self._fixed:
            return self._fixed[task_id]
        if (parts := _VARIANT.fullmatch(task_id)) and parts[1] in self._options:
            return replace(self._entry(parts[1]), id=task_id)
        if task_id in self._options:
            hint = f' That family is for training only, with ids such as "{task_id}@0".'
        else:
            known = [f"{name}@0" for name in self._options] if "@" in task_id else self._fixed
            hint = did_you_mean(task_id, known)
        raise InputError(f'unknown task "{task_id}".{hint}')

    def entries(self, split: Split) -> Sequence[Entry]:
        entries = map(self._entry, self._options) if split == "train" else self._fixed.values()
        held_out = split == "validation"
        return [e for e in entries if self._options[e.family].validation == held_out]

    def family(self, name: str) -> str:
        task_id = name if "/" in name else f"{self.prefix}/{name}"
        return task_id if task_id in self._options else self.entry(task_id).family

    def task(self, task_id: str) -> Task:
        return built(self._built, task_id)

    def answers_file(self) -> str:
        return str(self._files()[0].path)

    def _build(self, task_id: str) -> Task:
        entry = self.entry(task_id)
        task = self._plain(entry)
        return posed(entry, self._finish(task.program, task_id)) if self._finish else task

    def _plain(self, entry: Entry) -> Task:
        task_id = entry.id
        if generated := self._generated.get(entry.family):
            return generated.build(entry)
        family = self.families[entry.family]
        style = _style(family)
        try:
            task: Task = (
                style.variant(family, entry) if "@" in task_id else style.fixed(family, entry)
            )
        except (InputError, SystemError):
            raise
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            raise InputError(f"{family.place}: {task_id} cannot be built ({cause})") from error
        return task


def _families(files: Iterable[TaskFile]) -> dict[str, Family]:
    """The `@task` classes of these files, by slug."""
    found: dict[str, Family] = {}
    for file in files:
        for name in file.classes:
            if isinstance(getattr(file.values[name], "options", None), Options):
                words = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "-", name)
                family = Family(words.lower(), name, file)
                if (first := found.setdefault(family.slug, family)) is not family:
                    raise file.error(family.line, f"{name} gives the same id as {first.place}")
                if not file.bundled:  # A test validates ours, so that loading them need not.
                    from .validate import validate

                    validate(family)
    return found


def _style(family: Family) -> Any:
    return data_style if family.options.data else example_style


def _forms(family: Family) -> dict[str, str | None]:
    """The form of each of the family's fixed tasks, by the ending of its id."""
    if family.options.train_only:
        return {}
    forms: dict[str, str | None] = _style(family).forms(family)
    return {"": forms[""]} if family.options.validation else forms
