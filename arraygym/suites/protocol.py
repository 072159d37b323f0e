"""What a suite is: a named set of tasks, each of which its id alone rebuilds."""

from __future__ import annotations

import bisect
import contextlib
import difflib
import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol, runtime_checkable

from ..core.task import Task

FilePath = str | os.PathLike[str]
Split = Literal["test", "validation", "train"]


@dataclass(frozen=True)
class Entry:
    """What the filters need to know of a task, without building it."""

    id: str
    family: str
    """The id that the task's forms and variants have in common."""
    category: str
    difficulty: int | None = None
    perturbation: str | None = None


@runtime_checkable
class Suite(Protocol):
    name: str
    bundled: bool
    """Its tasks ship with arraygym, verified. Every machine has them, and none needs a trial."""
    has_test_programs: bool
    """Its tasks come with a benchmark's own test programs, which the `official` protocol runs."""

    def claims(self, task_id: str) -> bool:
        """Whether the id, known or not, is this suite's to answer for. Nothing is fetched."""

    def entry(self, task_id: str) -> Entry:
        """Raises `InputError` for an id that it claims but does not know."""

    def contains(self, task_id: str) -> bool:
        """Whether a known id is in this suite, which may be a part of a larger one."""

    def entries(self, split: Split) -> Sequence[Entry]:
        """The tasks of a fixed split, or the families from which the train split draws."""

    def family(self, name: str) -> str:
        """The family that `name` stands for, with or without the suite's prefix."""

    def task(self, task_id: str) -> Task: ...

    def answers_file(self) -> str | None:
        """A file that holds the suite's answers, which a solution must be unable to read."""


@runtime_checkable
class PublishedIds(Protocol):
    """What a suite may add if other tools save answers to it, with ids of their own."""

    def id_of_answer(self, row: dict[str, Any]) -> object:
        """What names the task in a row without a `task_id`, or None. Nothing is fetched."""

    def id_spelled(self, spelling: str) -> str | None:
        """The id that `spelling` stands for, or None where it has none of this suite's forms."""


def built(build: Callable[..., Task], *arguments: Any) -> Task:
    """Call `build`, and again if Python's parser fails because another thread is using it.

    That is a fault of Python 3.11, and a grader's threads build tasks at the same time.
    """
    for _ in range(3):
        with contextlib.suppress(SystemError):
            return build(*arguments)
    return build(*arguments)


def did_you_mean(name: str, known: Iterable[str], cutoff: float = 0.6) -> str:
    """Comparing is slow, so only the names that start or end most like `name` are compared."""
    names = list(known)
    backwards = _neighbours(name[::-1], [other[::-1] for other in names])
    near = {*_neighbours(name, names), *(other[::-1] for other in backwards)}
    close = difflib.get_close_matches(name, near, 1, cutoff)
    return f' Did you mean "{close[0]}"?' if close else ""


def _neighbours(name: str, names: list[str], each_side: int = 20) -> list[str]:
    ordered = sorted(names)
    place = bisect.bisect(ordered, name)
    return ordered[max(place - each_side, 0) : place + each_side]
