"""`pandas-tasks`: the families in the folders of `tasks/pandas_tasks/`."""

from __future__ import annotations

import functools

from ..authoring.files import bundled_files
from ..authoring.suite import FamilySuite, Generated

PREFIX = "pandas"
TITLE = "pandas-tasks"


def _requests() -> list[Generated]:
    from .requests import generated  # Commands on other suites need not load it.

    return generated()


SUITE = FamilySuite(
    TITLE,
    PREFIX,
    functools.partial(bundled_files, "pandas_tasks"),
    bundled=True,
    generated=_requests,
    varied=True,
)
