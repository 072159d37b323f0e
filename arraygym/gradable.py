"""Leave out of a suite the problems that are unfit to train on here."""

from __future__ import annotations

import logging
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from typing import Any

from .engine import Engine
from .errors import UngradableError
from .task import Task

logger = logging.getLogger("arraygym")


def gradable(
    tasks: Iterable[Task], engine: Engine, *, literal: bool = True, live: bool = False
) -> Iterator[Task]:
    """The tasks whose reference passes. Each one that cannot be graded is logged with its reason.

    `literal` keeps those that a memorised value passes, and `live` those whose checker runs beside
    the solution. The project's own tasks are verified when they are built, and are not run here.
    """
    tasks = iter(tasks)
    first = next(tasks, None)
    if first is None or not first.program.official:
        yield from [first] if first else []
        yield from tasks
        return
    problems = [first, *tasks]
    kept = [task for task in problems if live or not task.program.live]
    if len(kept) < len(problems):
        logger.warning("Left out %d problems that are open to gaming.", len(problems) - len(kept))
    unfinished: deque[tuple[Task, Future[Any]]] = deque()
    try:
        for task, facts in engine.in_order(((t, engine.inspect(t.id)) for t in kept), unfinished):
            try:
                if not facts.result()["literal_passes"] or literal:
                    yield task
            except UngradableError as error:
                logger.warning("Left out: %s", error)
    finally:
        for _, facts in unfinished:
            facts.cancel()
