"""`numpy-tasks`: the families of `tasks/numpy_tasks/`, and their endless variants."""

from __future__ import annotations

import functools

from ..authoring.files import bundled_files
from ..authoring.suite import FamilySuite
from ..protocol import Suite
from ..registry import Registry

PREFIX = "numpy"
TITLE = "numpy-tasks"
_SUITE = FamilySuite(TITLE, PREFIX, functools.partial(bundled_files, "numpy_tasks"), bundled=True)


def suites(registry: Registry) -> list[Suite]:
    return [_SUITE]
