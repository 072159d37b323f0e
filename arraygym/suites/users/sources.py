"""Make a suite of a task file, or of what an installed package offers."""

from __future__ import annotations

import contextlib
import functools
import hashlib
import logging
import os
from collections.abc import Iterable, Mapping, Sequence
from importlib import metadata
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, get_args

from ...core.errors import InputError
from ...core.json_rows import read_rows
from ..authoring.files import load_file
from ..authoring.suite import FamilySuite
from ..built_in import TITLES
from ..protocol import Split, Suite

GROUP = "arraygym.suites"

logger = logging.getLogger("arraygym")


class _Read(NamedTuple):
    suite: Suite
    files: list[Path]
    """The task file, and then the helpers that it imports."""
    stamps: list[tuple[int, int] | None]


def from_files(paths: Sequence[str]) -> list[Suite]:
    """One suite a file. No two of them may have an id in common."""
    suites = [_from_file(path).suite for path in paths]
    owners: dict[str, str] = {}
    for path, suite in zip(paths, suites, strict=True):
        for entry in [entry for split in get_args(Split) for entry in suite.entries(split)]:
            if (first := owners.setdefault(entry.id, path)) != path:
                raise InputError(f'{path}: the id "{entry.id}" is also in {first}')
    return suites


def digest(path: str, name: str | None = None) -> str:
    """Of a task file and its helpers. It is the same for a copy that Git checked out on Windows."""
    contents = [file.read_bytes().replace(b"\r\n", b"\n") for file in _from_file(path, name).files]
    return hashlib.sha256(b"\0".join(contents)).hexdigest()[:16]


def _from_file(path: str, name: str | None = None) -> _Read:
    try:
        os.stat(path)
    except OSError as error:
        raise InputError(f"the task file {path}: {error.strerror}") from None
    name = name or os.path.basename(path).partition(".")[0]
    read = _read(path, name)
    if read.stamps != list(map(_stamp, read.files)):
        _read.cache_clear()
    return _read(path, name)


def _stamp(file: Path) -> tuple[int, int] | None:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


@functools.lru_cache(maxsize=16)
def _read(path: str, name: str) -> _Read:
    stamp = _stamp(Path(path))
    if not path.endswith(".py"):
        from .rows import RowSuite  # It imports pydantic, which most commands never need.

        return _Read(RowSuite(name, path, read_rows(path)), [Path(path)], [stamp])
    file = load_file(Path(path))
    suite = FamilySuite(name, name, lambda: [file], bundled=False)
    if not suite.families:
        raise InputError(f"{path} has no class with @arraygym.task")
    if name in TITLES:
        place = next(iter(suite.families.values())).place
        raise InputError(f'{place}: ids that start with "{name}/" are reserved. Rename the file.')
    return _Read(suite, [file.path, *file.helpers], [stamp, *map(_stamp, file.helpers)])


@functools.cache
def entry_points() -> dict[str, metadata.EntryPoint]:
    return {point.name: point for point in metadata.entry_points(group=GROUP)}


@functools.cache
def installed(name: str) -> Suite | None:
    if (point := entry_points().get(name)) is None:
        return None
    return _suite(name, _offered(name), point.value)


def installed_digests() -> dict[str, str]:
    """For each installed suite, its package's version and a digest of its tasks."""
    found = {}
    for name, point in entry_points().items():
        with contextlib.suppress(InputError):  # A broken package offers no tasks.
            offered, suite = _offered(name), installed(name)
            assert suite
            if isinstance(offered, str):
                content = digest(offered, name)
            else:
                rows = offered if isinstance(offered, list) else suite.entries("test")
                content = hashlib.sha256(ascii(rows).encode()).hexdigest()[:16]
            found[name] = f"{point.dist.version if point.dist else ''} ({content})"
    return found


@functools.cache
def _offered(name: str) -> Any:
    """A module or a path is given as an absolute path, and rows as a list."""
    point = entry_points()[name]
    try:
        offered = point.load()
        offered = offered() if callable(offered) else offered
        if isinstance(offered, ModuleType):
            offered = offered.__file__
        if isinstance(offered, str | os.PathLike):
            return os.path.abspath(offered)
        is_rows = isinstance(offered, Iterable) and not isinstance(offered, Mapping | Suite)
        return list(offered) if is_rows else offered
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise InputError(f"the suite {name} ({point.value}) cannot be loaded: {cause}") from error


@functools.cache
def all_installed() -> list[Suite]:
    """A package that is broken must not stop the ids of the others from being found."""
    found = []
    for name in entry_points():
        try:
            found.append(installed(name))
        except InputError as error:
            logger.warning("Left out: %s", error)
    return list(filter(None, found))


def _suite(name: str, offered: Any, origin: str) -> Suite:
    if isinstance(offered, str):
        return _from_file(offered, name).suite
    if isinstance(offered, Suite):
        return offered
    if isinstance(offered, list):
        from .rows import RowSuite

        return RowSuite(name, origin, enumerate(offered, 1))
    raise InputError(
        f"the suite {name} ({origin}) is a {type(offered).__name__}. It must be a module of @task "
        "classes, the path of a task file, a list of rows, or a function that returns one of these."
    )
