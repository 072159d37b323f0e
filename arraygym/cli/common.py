"""What several commands need."""

from __future__ import annotations

import argparse
import contextlib
import os
import sys
from collections.abc import Iterable, Iterator
from typing import IO, TypeVar

from .. import suites
from ..core.errors import InputError
from ..core.json_rows import read_ids
from ..core.task import Task
from ..files.output import open_text

T = TypeVar("T")


def progress(items: Iterable[T], total: int | None, unit: str) -> Iterable[T]:
    if not sys.stderr.isatty():
        return items
    from tqdm import tqdm

    bar: Iterable[T] = tqdm(items, total=total, unit=unit, delay=0.5, leave=False)
    return bar


def warn(message: str) -> None:
    print(f"arraygym: warning: {message}", file=sys.stderr)


def selected(
    registry: suites.Registry, suite: str, arguments: argparse.Namespace
) -> Iterator[Task]:
    return suites.select(
        registry,
        suite,
        split=arguments.split,
        seed=arguments.seed,
        variants=arguments.variants,
        categories=arguments.category,
        difficulties=arguments.difficulty,
        perturbations=arguments.perturbation,
        hold_out=arguments.hold_out,
        ids=read_ids(arguments.ids_file) if arguments.ids_file else None,
    )


def data_files(registry: suites.Registry) -> list[str | None]:
    """The user's files that the suites read."""
    named = [suite for suite in registry.built_in if not suite.bundled] + registry.from_files
    found = []
    for suite in named:
        with contextlib.suppress(InputError):  # It is reported where the suite is needed.
            found.append(suite.answers_file())
    return found


def refuse_overwriting(out: str, *inputs: str | None, flag: str = "--out") -> None:
    """Raise `InputError` where writing `out` would destroy an input, or cannot work."""
    for name in filter(None, [*inputs, *data_files(suites.Registry())]):
        try:
            read = os.fstat(sys.stdin.fileno()) if name == "-" else os.stat(name)
            same = os.path.isfile(out) and os.path.samestat(read, os.stat(out))
        except OSError:
            continue
        if same:
            raise InputError(f"{flag} {out} would overwrite the input {name}. Name another file.")
    if os.path.isdir(out):
        raise InputError(f"{flag} {out} is a folder. Name a file.")
    if not os.path.isdir(folder := os.path.dirname(out) or "."):
        raise InputError(f"{flag} {out}: there is no folder {folder}")


def open_output(path: str, *, flag: str = "--out", append: bool = False) -> IO[str]:
    try:
        return open_text(path, append=append)
    except OSError as error:
        raise InputError(f"{flag} {path}: {error.strerror}") from None
