"""`pandas-tasks`: the families in the folders of `tasks/pandas_tasks/`."""

from __future__ import annotations

import functools

from ..authoring.files import bundled_files
from ..authoring.suite import FamilySuite

PREFIX = "pandas"
TITLE = "pandas-tasks"
SUITE = FamilySuite(
    TITLE, PREFIX, functools.partial(bundled_files, "pandas_tasks"), bundled=True, varied=True
)
