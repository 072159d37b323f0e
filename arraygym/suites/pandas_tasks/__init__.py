"""`pandas-tasks`: the families in the folders of `tasks/pandas_tasks/`."""

from __future__ import annotations

import functools
from dataclasses import replace

from ...core.task import Program
from ..authoring.files import bundled_files
from ..authoring.layout import varied
from ..authoring.suite import FamilySuite, Generated

PREFIX = "pandas"
TITLE = "pandas-tasks"
_FURTHER = 64
"""The inputs on which `check` tries a mutant that passes, as for DS-1000's tables."""


def _requests() -> list[Generated]:
    from .requests import generated  # Commands on other suites need not load it.

    return generated()


def _finished(program: Program, task_id: str) -> Program:
    return varied(replace(program, cases=replace(program.cases, further_count=_FURTHER)), task_id)


SUITE = FamilySuite(
    TITLE,
    PREFIX,
    functools.partial(bundled_files, "pandas_tasks"),
    bundled=True,
    generated=_requests,
    finish=_finished,
)
