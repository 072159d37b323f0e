"""The suites that come with arraygym. Each module has a `PREFIX` for its ids, and a `TITLE`."""

from __future__ import annotations

from . import ds1000, numpy_tasks, pandas_tasks, sklearn_tasks
from .protocol import FilePath, Suite

_OWN = (sklearn_tasks, numpy_tasks, pandas_tasks)
TITLES = {module.PREFIX: module.TITLE for module in (ds1000, *_OWN)}
"""What people call the tasks of each prefix. No other suite may use these prefixes."""


def suites(ds1000_file: FilePath | None) -> list[Suite]:
    return [*ds1000.suites(ds1000_file), *(module.SUITE for module in _OWN)]
