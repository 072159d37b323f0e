"""Leave out of a suite the tasks that are unfit to train on here."""

from __future__ import annotations

import itertools
import logging
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from ..core.errors import UngradableError
from ..core.task import Task
from .grader import Grader
from .ordering import InOrder

logger = logging.getLogger("arraygym")

_REASONS_SHOWN = 8


def gradable(
    tasks: Iterable[Task],
    grader: Grader,
    *,
    literal: bool = True,
    live: bool = False,
    left_out: Counter[str] | None = None,
) -> Iterator[Task]:
    """The tasks, all of one suite, whose reference passes. `left_out` counts the others' reasons.

    `literal` keeps those that a memorised value passes, and `live` those whose checker runs beside
    the solution. The project's own tasks are verified when they are built, and are not run here.
    What a benchmark loses is logged in one line. A task of the user's is named, to be mended.
    """
    tasks = iter(tasks)
    if (first := next(tasks, None)) is None:
        return
    tasks = itertools.chain([first], tasks)
    suite = grader.settings.registry.owner(first.id)
    if suite.bundled:
        yield from tasks
        return
    left_out = Counter() if left_out is None else left_out
    benchmark = suite.has_test_programs
    if benchmark and not live:
        problems = list(tasks)
        tasks = (task for task in problems if not task.program.live)
        left_out.update("it is open to gaming" for task in problems if task.program.live)
    kept = 0
    try:
        with InOrder(((t, grader.inspect(t.id)) for t in tasks), grader.workers) as screened:
            for task, future in screened:
                if isinstance(error := future.exception(), UngradableError):
                    left_out[short_reason(error.reason)] += 1
                    level = logging.INFO if benchmark else logging.WARNING
                    logger.log(level, "Left out: %s", error)
                elif future.result().literal_passes and not literal:
                    left_out["a memorised value passes it"] += 1
                else:
                    kept += 1
                    yield task
    finally:
        if benchmark and left_out:
            logger.warning(
                "Kept %s of the %s tasks that were looked at. Left out: %s.",
                f"{kept:,}",
                f"{kept + left_out.total():,}",
                by_reason(left_out),
            )


def short_reason(reason: str) -> str:
    """Without the particulars that follow it, so that tasks share a reason."""
    return re.split(r" \(|: |\n", reason, maxsplit=1)[0]


def by_reason(counts: Counter[str]) -> str:
    """Such as `4 (torch cannot be imported), 1 (it needs a download)`."""
    ranked = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    if rest := ranked[_REASONS_SHOWN:]:
        ranked[_REASONS_SHOWN:] = [("other reasons", sum(count for _, count in rest))]
    return ", ".join(f"{count:,} ({reason})" for reason, count in ranked)
