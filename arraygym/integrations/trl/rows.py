"""Tasks as the rows of a data set."""

from __future__ import annotations

import contextlib
import itertools
import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal

from ... import suites
from ...core.errors import InputError
from ...core.json_rows import read_ids
from ...core.optional import require
from ...core.task import Task
from ...files import exports
from ...grading.gradable import gradable
from ...grading.grader import Grader
from ...suites.registry import task_file
from .reward import given_grader

if TYPE_CHECKING:
    import datasets


def dataset(
    suite: str | os.PathLike[str],
    *,
    split: Literal["test", "validation", "train"] = "test",
    limit: int | None = None,
    chat: bool = True,
    ids_file: str | os.PathLike[str] | None = None,
    exclude_literal: bool = False,
    grader: Grader | None = None,
    server: str | Sequence[str] | None = None,
    **filters: Any,
) -> datasets.Dataset:
    """One row a task: `task_id`, `prompt`, `category`, `difficulty` and `perturbation`.

    `suite` is a name or a task file. Tasks that cannot be graded here, or are open to gaming, are
    left out. Under the `strict` protocol, a published prompt is followed by its note.

    Args:
        limit: Keep the first so many tasks. The train split is endless, and needs it.
        chat: A prompt is a list of one user message. Otherwise it is plain text.
        ids_file: Keep the tasks that it names, such as `arraygym report --ids-out` writes.
        exclude_literal: Also leave out the DS-1000 problems that a memorised value passes.
        grader: The one given to `Reward`. It names the data files, and the libraries to try.
        server: In place of `grader`, the URL of `arraygym serve`, or several.
        filters: The keywords of `arraygym.load`, such as `seed` and `categories`.
    """
    if limit is not None and (type(limit) is not int or limit < 1):
        raise InputError(f"limit must be a positive whole number, not {limit!r}")
    if split == "train" and limit is None:
        raise InputError("the train split is endless. Say how many tasks to draw with limit=N.")
    if "ds1000" in filters:
        raise InputError(
            "the reward needs the DS-1000 file too. Give arraygym.Grader(ds1000=PATH) to both "
            "dataset() and Reward() as grader=, or set ARRAYGYM_DS1000."
        )
    if ids_file is not None:
        ids = filters.get("ids") or ()
        filters["ids"] = [*([ids] if isinstance(ids, str) else ids), *read_ids(ids_file)]
    hub = require("datasets", "dataset()")
    files = task_file(suite)
    grader = given_grader(grader, server, tasks=files)
    if grader is not None and not set(files) <= set(grader.settings.tasks):
        raise InputError(f"the grader does not know {suite}. Make it with Grader(tasks=PATH).")
    with Grader(tasks=files) if grader is None else contextlib.nullcontext(grader) as used:
        filters.setdefault("note", used.settings.protocol == "strict")
        tasks = suites.select(used.settings.registry, suite, split=split, **filters)
        fit = gradable(tasks, used, literal=not exclude_literal)
        table = [row(task, chat) for task in itertools.islice(fit, limit)]
    if not table:
        raise InputError(f"none of these tasks of {suite} is fit to train on here")
    made: datasets.Dataset = hub.Dataset.from_list(table, features=features(chat))
    return made


def row(task: Task, chat: bool) -> dict[str, Any]:
    return {**exports.plain(task), "prompt": exports.chat(task) if chat else task.prompt}


def features(chat: bool, **more: str) -> Any:
    """Fixed types, so that suites can be concatenated although some leave a column empty."""
    hub = require("datasets", "dataset()")
    text = hub.Value("string")
    return hub.Features(
        task_id=text,
        prompt=[{"role": text, "content": text}] if chat else text,
        category=text,
        difficulty=hub.Value("int64"),
        perturbation=text,
        **{name: hub.Value(kind) for name, kind in more.items()},
    )
