"""Suites are named sets of tasks. A `Registry` finds a suite by its name, and a task by its id."""

from __future__ import annotations

from ..core.task import Task
from .protocol import FilePath
from .registry import FilePaths, Registry
from .selection import load, select

__all__ = ["Registry", "find", "load", "select"]


def find(task_id: str, *, ds1000: FilePath | None = None, tasks: FilePaths = None) -> Task:
    return Registry(ds1000=ds1000, tasks=tasks).task(task_id)
