"""`numpy-tasks`: the families of `tasks/numpy_tasks/`, and problems composed of its `steps/`."""

from __future__ import annotations

from ..authoring.files import TaskFile, bundled_files
from ..authoring.suite import FamilySuite, Generated

PREFIX = "numpy"
TITLE = "numpy-tasks"


def _composed() -> list[Generated]:
    from .composed import generated  # It imports NumPy, which many commands never need.

    return generated()


def _files() -> list[TaskFile]:
    folders = ("chained", "everyday", "large", "short", "validation")
    return [file for folder in folders for file in bundled_files(f"numpy_tasks/{folder}")]


SUITE = FamilySuite(TITLE, PREFIX, _files, bundled=True, generated=_composed)
