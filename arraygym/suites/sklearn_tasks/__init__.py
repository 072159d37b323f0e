"""`sklearn-tasks`: the families of `tasks/sklearn_tasks/`, and their endless variants."""

from __future__ import annotations

import functools

from ..authoring.files import bundled_files
from ..authoring.suite import FamilySuite

PREFIX = "sklearn"
TITLE = "sklearn-tasks"
SUITE = FamilySuite(TITLE, PREFIX, functools.partial(bundled_files, "sklearn_tasks"), bundled=True)
