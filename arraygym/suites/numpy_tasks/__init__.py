"""`numpy-tasks`: the families of `tasks/numpy_tasks/`, and problems composed of its `steps/`."""

from __future__ import annotations

from ..authoring.files import TaskFile, bundled_files
from ..authoring.suite import FamilySuite, Generated

PREFIX = "numpy"
TITLE = "numpy-tasks"


def _generated() -> list[Generated]:
    from . import by_example, composed  # They import NumPy, which many commands never need.

    return [*composed.generated(), *by_example.generated()]


def _files() -> list[TaskFile]:
    folders = ("chained", "everyday", "large", "short", "validation")
    return [file for folder in folders for file in bundled_files(f"numpy_tasks/{folder}")]


SUITE = FamilySuite(TITLE, PREFIX, _files, bundled=True, generated=_generated)
