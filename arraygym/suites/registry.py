"""The suites that one grader or command knows: ours, the user's files, and installed packages'."""

from __future__ import annotations

import functools
import os
from collections.abc import Iterable, Iterator

from ..core.errors import InputError
from ..core.task import Task
from . import built_in
from .protocol import Entry, FilePath, Suite, did_you_mean

FilePaths = FilePath | Iterable[FilePath] | None


def absolute(paths: FilePaths) -> tuple[str, ...]:
    listed = [paths] if isinstance(paths, str | os.PathLike) else paths or ()
    try:
        return tuple(dict.fromkeys(os.path.abspath(os.path.expanduser(path)) for path in listed))
    except TypeError:
        raise InputError(
            f"tasks must be the path of a file, or several, not {paths!r:.60}"
        ) from None


def task_file(suite: FilePath | None) -> tuple[str, ...]:
    """The file that `suite` names, or nothing where it is the name of a suite."""
    if isinstance(suite, str) and "." not in suite and os.sep not in suite:
        return ()
    from .users import sources

    return () if suite in sources.entry_points() else absolute(suite)


class Registry:
    """Nothing is read until it is needed. `ds1000` and `tasks` are the options of `Grader`."""

    def __init__(self, *, ds1000: FilePath | None = None, tasks: FilePaths = None) -> None:
        self.ds1000 = ds1000
        self.task_files = absolute(tasks)

    @functools.cached_property
    def built_in(self) -> list[Suite]:
        return built_in.suites(self.ds1000)

    @functools.cached_property
    def from_files(self) -> list[Suite]:
        if not self.task_files:
            return []
        from .users import sources

        return sources.from_files(self.task_files)

    @functools.cached_property
    def _own_ids(self) -> list[str]:
        return [entry.id for suite in self.from_files for entry in suite.entries("test")]

    def suite(self, name: FilePath) -> Suite:
        """The suite of that name, or that of the task file with that path."""
        for suite in self.built_in:
            if suite.name == name:
                return suite
        from .users import sources

        if files := task_file(name):
            return sources.from_files(files)[0]
        known = {suite.name: suite for suite in self.from_files}
        if found := known.get(str(name)) or sources.installed(str(name)):
            return found
        names = [*(suite.name for suite in self.built_in), *known, *sources.entry_points()]
        raise InputError(
            f'unknown suite "{name}".{did_you_mean(str(name), names)} '
            f"Choose from: {', '.join(names)}, or name a task file."
        )

    def path(self, name: FilePath) -> FilePath:
        """The path of the task file whose suite has that name, or else the name."""
        files = zip(self.from_files, self.task_files, strict=True)
        return next((path for suite, path in files if suite.name == name), name)

    def claimant(self, task_id: str) -> Suite | None:
        if not isinstance(task_id, str):
            raise InputError(f'a task id is a string such as "numpy/<name>", not {task_id!r}')
        return next((suite for suite in self._every() if suite.claims(task_id)), None)

    def owner(self, task_id: str) -> Suite:
        if suite := self.claimant(task_id):
            return suite
        forms = ", ".join(f"{prefix}/<name>" for prefix in built_in.TITLES)
        hint = did_you_mean(task_id, self._own_ids) or (
            f" Ids look like {forms}. Name a file of your own tasks with --tasks, or tasks=."
        )
        raise InputError(f'unknown task "{task_id}".{hint}')

    def entry(self, task_id: str) -> Entry:
        """Raises `InputError` for an unknown id, without building its task."""
        return self.owner(task_id).entry(task_id)

    def task(self, task_id: str) -> Task:
        return self.owner(task_id).task(task_id)

    def _every(self) -> Iterator[Suite]:
        yield from self.built_in
        yield from self.from_files
        from .users import sources

        yield from sources.all_installed()
