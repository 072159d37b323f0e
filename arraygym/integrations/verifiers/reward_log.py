"""The way by which the train split's rewards get back to the taskset that draws its tasks.

verifiers has none. It runs single rollouts, and under a trainer it runs them in a server's workers.
So an environment notes each rollout as it is planned and as it ends, and a task's group is whole
once all of its planned rollouts have ended. Other processes pass these notes through a file.
"""

from __future__ import annotations

import contextlib
import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ...core.errors import InputError
from ...core.task import Task
from ...grading.curriculum import Curriculum


class RewardLog:
    def __init__(self, file: Path | None = None) -> None:
        self._file = file
        self._read = 0
        self._curriculum: Curriculum | None = None
        """None in a server's workers, which draw no tasks."""
        self._planned: Counter[str] = Counter()
        self._rewards: defaultdict[str, list[float | None]] = defaultdict(list)

    def expect(self, task_id: str, rollouts: int) -> None:
        self._note({"task_id": task_id, "planned": rollouts})

    def finish(self, task_id: str, reward: float | None) -> None:
        self._note({"task_id": task_id, "reward": reward})

    def follow(self, curriculum: Curriculum, evenly: Iterator[Task]) -> Iterator[Task]:
        """The tasks of `evenly` until a group's rewards are back, and then the curriculum's."""
        self._curriculum, self._read = curriculum, 0
        self._planned.clear()
        self._rewards.clear()
        while True:
            self._catch_up()
            yield next(curriculum if curriculum.metrics() else evenly)

    def _note(self, note: dict[str, Any]) -> None:
        if self._file:
            with self._opened() as file:
                file.write(f"{json.dumps(note)}\n".encode())
        else:
            self._take(note)

    def _catch_up(self) -> None:
        if not self._file:
            return
        with self._opened() as file:
            file.seek(self._read)
            for line in file:
                if not line.endswith(b"\n"):  # A worker is still writing it.
                    break
                self._read += len(line)
                # A crash may have torn a line, and another environment may share the file.
                with contextlib.suppress(ValueError, KeyError, TypeError):
                    self._take(json.loads(line))

    def _take(self, note: dict[str, Any]) -> None:
        if not self._curriculum:
            return
        task_id = note["task_id"]
        if "planned" in note:
            self._planned[task_id] += note["planned"]
            return
        self._rewards[task_id].append(note["reward"])
        if len(self._rewards[task_id]) >= self._planned[task_id]:
            del self._planned[task_id]
            self._curriculum.observe(task_id, self._rewards.pop(task_id))

    def _opened(self) -> Any:
        assert self._file
        try:
            return self._file.open("a+b")
        except OSError as error:
            raise InputError(f"rewards_file {self._file}: {error.strerror}") from None
