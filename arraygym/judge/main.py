"""The judge's loop: one request from the grader at a time."""

from __future__ import annotations

import functools
import gc
import socket
import traceback
import warnings
from typing import Any

from ..core import messages, wire
from ..core.jobs import StoredKey
from ..core.lru import LRU
from ..core.messages import Done, Refused, Request, Response
from ..core.verdict import Verdict
from .budget import Budget
from .kept import Kept
from .machine import describe
from .prepared import PreparedTask, Ungradable
from .runner import Runner, Unconfinable
from .tool import Tool
from .workspace import MachineFault, Workspace

_TASKS_BYTES = 96 << 20
_TOOLS_BYTES = 16 << 20
_TASK_BYTES = 48 << 10
"""About what a task takes beside its answer key."""


def serve(
    grader: socket.socket,
    template: socket.socket,
    settings: messages.JudgeSettings,
    budget: Budget,
    workspace: Workspace,
) -> None:
    warnings.simplefilter("ignore")
    # Full collections would walk every answer key, and little here makes cycles.
    gc.set_threshold(20_000, 20, 100)
    budget.take_over()
    judge = _Judge(Runner(template, grader, budget, workspace, settings.folders), settings)
    while True:
        wire.send(grader, judge.respond(wire.receive(grader, Request)))


class _Judge:
    def __init__(self, runner: Runner, settings: messages.JudgeSettings) -> None:
        self.runner = runner
        self.settings = settings
        self.tasks: LRU[PreparedTask | Refused] = LRU(_TASKS_BYTES)
        self.tools: LRU[Tool] = LRU(_TOOLS_BYTES)

    @functools.cached_property
    def kept(self) -> Kept:
        """Not before the backend is chosen."""
        return Kept(self.settings, self.runner)

    def respond(self, request: Request) -> Response:
        try:
            self.runner.choose_backend()
            allowed = self.settings.allow_unconfined or request == messages.Describe(ready=False)
            if self.runner.unconfinable and not allowed:
                raise Unconfinable(self.runner.unconfinable)
            return self._respond(request)
        except Unconfinable as error:
            return Refused("unconfinable", str(error))
        except Ungradable as error:
            return Refused("ungradable", str(error))
        except MachineFault as error:
            return Refused("fault", str(error))
        except (EOFError, ConnectionError):
            raise
        except Exception:
            return Refused("fault", traceback.format_exc())

    def _respond(self, request: Request) -> Response:
        built = None
        match request:
            case messages.Describe():
                return Done(describe(self.runner))
            case messages.Run(task_id, code):
                tool = self.tools.get(task_id)
                return Done(tool.run(code)) if tool else messages.UnknownTask()
            case messages.WithTask(messages.Run(task_id, code), program):
                tool = Tool(task_id, program, self.runner, self.settings.limits)
                self.tools.put(task_id, tool, _TASK_BYTES)
                return Done(tool.run(code))
            case messages.WithTask():
                built, request = self._prepare(request), request.request
        assert isinstance(request, messages.TaskRequest)
        task = self.tasks.get(request.task_id)
        if isinstance(task, PreparedTask):
            return Done(_perform(task, request, self.kept), built)
        return task or messages.UnknownTask()

    def _prepare(self, given: messages.WithTask) -> bytes | None:
        """Keep the task, or why it cannot be graded. Returns its answer key if that is new."""
        task_id, place = given.request.task_id, given.program.place
        task = PreparedTask(task_id, given.program, self.runner, self.settings)
        try:
            answer_key = given.answer_key or self.kept.get(task, "key", task.build_key)
            task.take_key(wire.loads(answer_key, StoredKey))
        except Ungradable as error:
            reason = f"{place}: {error}" if place else str(error)
            self.tasks.put(task_id, Refused("ungradable", reason), _TASK_BYTES)
            return None
        self.tasks.put(task_id, task, _TASK_BYTES + 2 * len(answer_key))
        return None if given.answer_key else answer_key


def _perform(task: PreparedTask, request: messages.TaskRequest, kept: Kept) -> Any:
    match request:
        case messages.Prepare():
            return None
        case messages.Grade(_, reply, unread):
            return Verdict("no_code", unread) if unread else task.grade(reply)
        case messages.Feedback(_, reply):
            return task.feedback(reply)
        case messages.Inspect(_, results, mutants):
            if (answer_key := task.answer_key) is None:
                return messages.TaskFacts([], False, [])
            literal = kept.get(task, "literal", lambda: bytes([task.literal_passes()]))
            return messages.TaskFacts(
                cases=[case for case, _ in answer_key.stored.inputs],
                literal_passes=any(literal),
                results=answer_key.stored.reference if results else [],
                mutants=task.mutants() if mutants else None,
            )
    raise TypeError(f"unknown request {request!r}")
