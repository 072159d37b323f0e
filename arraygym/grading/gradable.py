"""Leave out of a suite the tasks that are unfit to train on here."""

from __future__ import annotations

import itertools
import logging
from collections.abc import Iterable, Iterator

from ..core.errors import UngradableError
from ..core.task import Task
from .grader import Grader
from .ordering import InOrder

logger = logging.getLogger("arraygym")


def gradable(
    tasks: Iterable[Task], grader: Grader, *, literal: bool = True, live: bool = False
) -> Iterator[Task]:
    """The tasks, all of one suite, whose reference passes. Each other is logged with its reason.

    `literal` keeps those that a memorised value passes, and `live` those whose checker runs beside
    the solution. The project's own tasks are verified when they are built, and are not run here.
    """
    tasks = iter(tasks)
    if (first := next(tasks, None)) is None:
        return
    tasks = itertools.chain([first], tasks)
    suite = grader.settings.registry.owner(first.id)
    if suite.bundled:
        yield from tasks
        return
    if suite.has_test_programs and not live:
        problems = list(tasks)
        tasks = (task for task in problems if not task.program.live)
        if count := sum(task.program.live for task in problems):
            logger.warning("Left out %d problems that are open to gaming.", count)
    with InOrder(((task, grader.inspect(task.id)) for task in tasks), grader.workers) as inspected:
        for task, facts in inspected:
            try:
                if not facts.result().literal_passes or literal:
                    yield task
            except UngradableError as error:
                logger.warning("Left out: %s", error)
