"""`sklearn-tasks`: the families of `tasks/sklearn_tasks/`, and their endless variants."""

from __future__ import annotations

import functools

from ..authoring.files import bundled_files
from ..authoring.suite import FamilySuite
from ..protocol import Suite
from ..registry import Registry

PREFIX = "sklearn"
TITLE = "sklearn-tasks"
_SUITE = FamilySuite(TITLE, PREFIX, functools.partial(bundled_files, "sklearn_tasks"), bundled=True)


def suites(registry: Registry) -> list[Suite]:
    return [_SUITE]
