"""The server's workers, and the bound on how much may wait for them."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any

from starlette.exceptions import HTTPException

from ..core.errors import ArraygymError, ConfinementError, InputError, UngradableError
from ..core.messages import TaskFacts
from ..core.verdict import Verdict
from ..files.verdicts import UNGRADED
from ..grading.grader import Grader
from ..grading.local_pool import LocalPool
from .metrics import Metrics

logger = logging.getLogger("arraygym")

_LONGEST_ID = 1000

Row = dict[str, Any]


def busy() -> HTTPException:
    return HTTPException(429, "the queue is full", {"Retry-After": "1"})


class _Pool(LocalPool):
    @property
    def preparing(self) -> int:
        return len(self._waiting.background)

    @property
    def answering(self) -> bool:
        """Whether there is work left that a client waits for."""
        with self._changed:
            waiting = len(self._waiting) > self.preparing
            return waiting or any(not ticket.background for ticket in self._running)


class Workers(Grader):
    """A grader with a future for each kind of work, so that any of them can be cancelled."""

    def __init__(self, **options: Any) -> None:
        super().__init__(pool=_Pool, **options)

    @property
    def pool(self) -> _Pool:
        assert isinstance(self._engine.pool, _Pool)
        return self._engine.pool

    def submit_feedback(self, task_id: str, reply: str | None) -> Future[str]:
        return self._engine.feedback(task_id, reply)

    def submit_run(self, task_id: str, code: str | None) -> Future[str]:
        return self._engine.run(task_id, code)


@dataclass(frozen=True)
class Work:
    """One kind of row."""

    start: Callable[..., Future[Any]]
    """A method of `Workers`, which takes the task's id and then the values of `fields`."""
    fields: tuple[str, ...]
    result: Callable[[Any], Row]
    without_result: Mapping[str, Any]
    key: str = "results"
    """The name of the response's list."""


def _verdict(verdict: Verdict) -> Row:
    return {"reward": verdict.reward, **vars(verdict)}


def _facts(facts: TaskFacts) -> Row:
    return {"cases": facts.cases, "literal_passes": facts.literal_passes}


_UNGRADED = {"reward": None, "status": UNGRADED, "mistake": None, "code": ""}
GRADE = Work(Workers.submit, ("completion",), _verdict, _UNGRADED, "verdicts")
FEEDBACK = Work(Workers.submit_feedback, ("completion",), lambda t: {"text": t}, {"text": None})
RUN = Work(Workers.submit_run, ("code",), lambda t: {"text": t}, {"text": None})
INSPECT = Work(Workers.inspect, (), _facts, {"cases": None, "literal_passes": None})


def checked_id(task_id: object) -> str:
    if not isinstance(task_id, str):
        raise InputError(f'"task_id" is a string such as "numpy/<name>", not {_kind(task_id)}')
    if len(task_id) > _LONGEST_ID:
        raise InputError(f"unknown task: no id is longer than {_LONGEST_ID} characters")
    return task_id


def _kind(value: object) -> str:
    return "null" if value is None else f"a value of type {type(value).__name__}"


class Queue:
    """Counts the rows that are waiting or running. Only the event loop's thread uses it."""

    def __init__(self, workers: Workers, limit: int, metrics: Metrics) -> None:
        self.workers = workers
        self.limit = limit
        self.metrics = metrics
        self.rows = 0
        self._announced = 0
        metrics.queued.set_function(lambda: self.rows)
        metrics.preparing.set_function(lambda: workers.pool.preparing)
        metrics.max_queue.set(limit)
        metrics.workers.set(workers.workers)

    def admit(self, count: int) -> None:
        """All rows of a request, or none. Take each off `rows` when it is done."""
        self.require_room(count, self.rows)
        self.rows += count

    async def prepare(self, task_ids: list[str]) -> int:
        """Answer keys wait in a line of their own, so that they never turn an answer away."""
        self.require_room(len(task_ids), self.workers.pool.preparing + self._announced)
        self._announced += len(task_ids)
        try:
            ids = list(dict.fromkeys(map(checked_id, task_ids)))
            await asyncio.to_thread(self.workers.prepare, ids)
        except InputError as error:
            raise HTTPException(422, str(error)) from None
        finally:
            self._announced -= len(task_ids)
        return len(ids)

    def require_room(self, count: int, held: int) -> None:
        if count > self.limit:  # With a 429, the client would try again for ever.
            raise HTTPException(413, f"a request may have {self.limit} rows, and this has {count}")
        if held + count > self.limit:
            raise busy()

    def start(self, work: Work, row: object) -> Future[Any]:
        """Whatever is wrong with the row is left in its future."""
        try:
            if not isinstance(row, dict):
                raise InputError(f'a row is an object with a "task_id", not {_kind(row)}')
            if missing := [name for name in ("task_id", *work.fields) if name not in row]:
                raise InputError(f'the row has no "{missing[0]}"')
            values = (row[name] for name in work.fields)
            return work.start(self.workers, checked_id(row["task_id"]), *values)
        except Exception as error:
            return failed(error)

    def outcome(self, work: Work, row: object, future: Future[Any]) -> Row:
        """The response's row, for a future that is done."""
        task_id = row.get("task_id") if isinstance(row, dict) else None
        if not isinstance(task_id, str) or len(task_id) > _LONGEST_ID:
            task_id = None
        if (error := future.exception()) is None:
            result = work.result(future.result())
            result |= {"detail": result.get("detail", ""), "error": None}
        else:
            result = {**work.without_result, **_described(error)}
        if work is GRADE:
            self.metrics.verdicts[result["status"]].inc()
        return {"task_id": task_id, **result}


def failed(error: Exception) -> Future[Any]:
    future: Future[Any] = Future()
    future.set_exception(error)
    return future


def _described(error: BaseException) -> Row:
    if isinstance(error, UngradableError):
        return {"error": "ungradable", "detail": error.reason}
    if isinstance(error, InputError):
        return {"error": "input", "detail": str(error)}
    foreseen = isinstance(error, ArraygymError)
    logger.error("A row failed: %s", error, exc_info=None if foreseen else error)
    kind = "confinement" if isinstance(error, ConfinementError) else "fault"
    return {"error": kind, "detail": str(error) if foreseen else repr(error)}
