"""`numpy-tasks`: the families of `tasks/numpy_tasks/`, and problems composed of `numpy_steps/`."""

from __future__ import annotations

import functools

from ..authoring.files import bundled_files
from ..authoring.suite import FamilySuite, Generated
from ..protocol import Suite
from ..registry import Registry

PREFIX = "numpy"
TITLE = "numpy-tasks"


def _composed() -> list[Generated]:
    from .composed import generated  # It imports NumPy, which many commands never need.

    return generated()


_FILES = functools.partial(bundled_files, "numpy_tasks")
_SUITE = FamilySuite(TITLE, PREFIX, _FILES, bundled=True, generated=_composed)


def suites(registry: Registry) -> list[Suite]:
    return [_SUITE]
