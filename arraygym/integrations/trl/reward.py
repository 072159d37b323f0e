"""The reward function, and the tool that runs code on a task's example."""

from __future__ import annotations

import functools
import logging
import os
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from typing import TYPE_CHECKING, Any

from ...core.errors import ArraygymError, GraderError, InputError
from ...core.optional import require
from ...core.verdict import STATUSES, Verdict
from ...files.answer import prompt_opens, reply_text
from ...files.verdicts import UNGRADED
from ...grading.grader import Grader
from ...grading.reasoning import Reply, Run
from .. import graders
from ..verifiers import tool

if TYPE_CHECKING:
    import datasets

logger = logging.getLogger("arraygym")


class Reward:
    """A reward function that gives 1.0 or 0.0, or None for TRL to leave the sample out.

    None stands for a fault of the grader, or a row whose `task_id` is None because it belongs to
    another reward. What would fail on every step raises: `InputError` and `ConfinementError`.

    Only the model's last message is graded. If that calls a tool, there is no answer.

    Args:
        server: In place of `grader`, the URL of `arraygym serve`, or several.
    """

    def __init__(
        self, grader: Grader | None = None, *, server: str | Sequence[str] | None = None
    ) -> None:
        self.__name__ = "arraygym"
        self._grader = given_grader(grader, server) or Grader(name_mistakes=False)
        self._run = Run()

    def preparing(self, rows: datasets.Dataset) -> datasets.Dataset:
        """For `train_dataset=`: the same rows, but reading one has its task's answer key built.

        TRL reads a step's rows before it generates, so the keys are ready when the replies are.
        """
        if not isinstance(rows, require("datasets", "preparing()").Dataset):
            raise InputError(f"preparing() takes a datasets.Dataset, not a {type(rows).__name__}")
        if rows.format["type"] not in (None, "custom"):
            raise InputError(f"preparing() would undo the rows' {rows.format['type']} format")
        own = rows.format["format_kwargs"].get("transform", dict)
        transform = functools.partial(_prepare_as_read, self._grader, os.getpid(), own)
        made: datasets.Dataset = rows.with_transform(transform)
        return made

    def python_tool(self, max_calls: int = 4) -> Callable[[], object]:
        """For `environment_factory=`: each rollout may call `run_python` so many times."""
        if type(max_calls) is not int or max_calls < 1:
            raise InputError(f"max_calls must be a positive whole number, not {max_calls!r}")
        return functools.partial(_Rollout, self._grader, max_calls)

    def __call__(
        self,
        *,
        completions: Sequence[Any],
        prompts: Sequence[Any] | None = None,
        task_id: Sequence[str | None] | None = None,
        log_metric: Callable[[str, float], object] | None = None,
        log_extra: Callable[[str, list[Any]], object] | None = None,
        environments: Sequence[object] | None = None,
        **other_columns: Any,
    ) -> list[float | None]:
        if task_id is None:
            raise InputError(
                'the data set has no "task_id" column. Keep it, with remove_unused_columns=False.'
            )
        if isinstance(task_id, str) or len(task_id) != len(completions):
            raise InputError("task_id must be a list with one id for each completion")
        if log_extra:
            # With this column, `arraygym grade` reads the completions that TRL logs.
            log_extra("task_id", list(task_id))
        ids = {index: name for index, name in enumerate(task_id) if name is not None}
        asked = dict(enumerate(prompts or ()))
        replies = [
            Reply(reply_text(completions[i]), prompt_opens(asked.get(i), completions[i]))
            for i in ids
        ]
        verdicts = dict(zip(ids, self._verdicts(list(ids.values()), replies), strict=True))
        rollouts = {i: one for i, one in enumerate(environments or ()) if isinstance(one, _Rollout)}
        for index, rollout in rollouts.items():
            if rollout.fault and index in verdicts:
                _report(rollout.fault)
                verdicts[index] = None
        if log_metric and environments is not None:
            calls = sum(rollout.console.calls for rollout in rollouts.values() if rollout.console)
            log_metric("arraygym/tool_calls", calls / (len(rollouts) or 1))
        if log_metric:
            statuses = [verdict.status if verdict else UNGRADED for verdict in verdicts.values()]
            # Every process must log the same names, since TRL gathers them one by one.
            for status in (*STATUSES, UNGRADED):
                log_metric(f"arraygym/{status}", statuses.count(status) / (len(statuses) or 1))
        found = map(verdicts.get, range(len(completions)))
        return [verdict.reward if verdict else None for verdict in found]

    def _verdicts(self, ids: list[str], replies: list[Reply]) -> list[Verdict | None]:
        try:
            given = self._grader.settings.reasoning_open  # This may have to ask a server.
        except GraderError as error:
            _report(error)
            return [None] * len(ids)
        futures: list[Future[Verdict]] = []
        try:
            futures.extend(map(self._grader.submit, ids, self._run.mark(replies, given)))
            return list(map(_unless_faulty, futures))
        finally:
            for future in futures:
                future.cancel()


class _Rollout:
    """What TRL calls an environment. It offers every public method but `reset` as a tool."""

    def __init__(self, grader: Grader, max_calls: int) -> None:
        self._grader = grader
        self._max_calls = max_calls
        self.console: tool.Console | None = None
        self.fault: ArraygymError | None = None
        """TRL shows a tool's exception to the model and goes on, so `Reward` looks here."""

    def reset(self, task_id: str | None = None, **other_columns: Any) -> None:
        self.console = self.fault = None
        if task_id is not None:
            self.console = tool.Console(self._grader, task_id, self._max_calls)
            graders.prepare_soon(self._grader, task_id)

    async def run_python(self, code: str) -> str:
        if self.console is None:
            return "Error: this question has no example to run code on."
        try:
            return await self.console.answer(tool.NAME, {"code": code})
        except ArraygymError as error:
            self.fault = error
            return "Error: the tool is out of order."

    # The model is shown this.
    run_python.__doc__ = f"{tool.DESCRIPTION}\n\nArgs:\n    code: {tool.CODE}"


def _prepare_as_read(
    grader: Grader, process: int, transform: Callable[[Any], Any], batch: Mapping[str, list[Any]]
) -> Any:
    # Keys that were built in a data loader's own process would be of no use to the trainer's.
    if os.getpid() == process:
        for task_id in filter(None, batch.get("task_id", ())):
            graders.prepare_soon(grader, task_id)
    return transform(batch)


def given_grader(
    grader: object, server: str | Sequence[str] | None, **options: Any
) -> Grader | None:
    if server is not None:
        if grader is not None:
            raise InputError("give either grader or server, and not both")
        return graders.shared({"server": server, **options})
    if not isinstance(grader, Grader | None):
        raise InputError(f"grader must be an arraygym.Grader, not {grader!r:.40}")
    return grader


def _unless_faulty(future: Future[Verdict]) -> Verdict | None:
    try:
        return future.result()
    except GraderError as error:
        _report(error)
        return None


def _report(error: ArraygymError) -> None:
    """Only a fault of the grader costs no more than its sample."""
    if not isinstance(error, GraderError):
        raise error
    logger.warning("Left a sample out: %s", error)
