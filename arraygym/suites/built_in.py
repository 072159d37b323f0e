"""The suites that come with arraygym. Each module has a `PREFIX` for its ids, and a `TITLE`."""

from __future__ import annotations

from . import ds1000, numpy_tasks, sklearn_tasks
from .protocol import FilePath, Suite

TITLES = {module.PREFIX: module.TITLE for module in (ds1000, sklearn_tasks, numpy_tasks)}
"""What people call the tasks of each prefix. No other suite may use these prefixes."""


def suites(ds1000_file: FilePath | None) -> list[Suite]:
    return [*ds1000.suites(ds1000_file), sklearn_tasks.SUITE, numpy_tasks.SUITE]
