"""The judge's loop: one request from the grader at a time."""

from __future__ import annotations

import gc
import marshal
import os
import platform
import re
import socket
import sys
import traceback
import warnings
from typing import Any

from ..lru import LRU
from ..sandbox import kernel, wire
from ..sandbox.runner import Killed, Runner, Unconfinable
from ..task import Program
from .exam import Exam, Ungradable, usual_layers

_KEYS_BYTES = 96 << 20
_TASK_BYTES = 48 << 10
"""About what a task takes beside its key."""
_DISTRIBUTION = re.compile(
    r"(numpy|scipy|pandas|scikit_learn|matplotlib|torch|tensorflow)(?:_cpu)?-(.+)\.dist-info"
)


def serve(grader: socket.socket, template: socket.socket) -> None:
    warnings.simplefilter("ignore")
    # Full collections would walk every answer key, and little here makes cycles.
    gc.set_threshold(20_000, 20, 100)
    settings = wire.receive(grader)
    runner = Runner(template, grader, confined=kernel.why_not_confinable() is None)
    judge = _Judge(runner, settings)
    try:
        while True:
            wire.send(grader, judge.answer(wire.receive(grader)))
    finally:
        runner.close()


class _Judge:
    def __init__(self, runner: Runner, settings: dict[str, Any]) -> None:
        self.runner = runner
        self.settings = settings
        self.exams: LRU[Exam | str] = LRU(_KEYS_BYTES)
        """Each task, or why it cannot be graded."""

    def answer(self, request: dict[str, Any]) -> dict[str, Any]:
        reply: dict[str, Any] = {}
        try:
            allowed = self.runner.confined or self.settings["allow_unconfined"]
            if not allowed and request.get("ready", True):
                raise Unconfinable(kernel.why_not_confinable())
            if request["op"] == "describe":
                return {"value": _describe()}
            if request["op"] == "warm":
                for stack in set(map(usual_layers, request["set_ups"])):
                    self.runner.warm(stack)
                return {"value": None}
            exam = self.exams.get(request["id"])
            if exam is None:
                if "program" not in request:
                    return {"unknown": True}
                exam = self._prepare(request, reply)
            if isinstance(exam, str):
                return {"ungradable": exam}
            return {**reply, "value": _perform(exam, request)}
        except Unconfinable as error:
            if self.runner.confined and self.settings["allow_unconfined"]:
                self.runner.confined = False
                return self.answer(request)
            return {"unconfinable": str(error)}
        except Killed as error:
            return {"fault": str(error)}
        except (EOFError, ConnectionError):
            raise
        except Exception:
            return {"fault": traceback.format_exc()}

    def _prepare(self, request: dict[str, Any], reply: dict[str, Any]) -> Exam | str:
        program = Program(**request["program"])
        official = self.settings["protocol"] == "official"
        exam = Exam(request["id"], program, self.runner, self.settings["limits"], official)
        key = request["key"]
        try:
            if key is None:
                key = reply["key"] = marshal.dumps(exam.build_key())
            exam.take_key(marshal.loads(key))
        except Ungradable as reason:
            self.exams.put(request["id"], str(reason), _TASK_BYTES)
            return str(reason)
        self.exams.put(request["id"], exam, _TASK_BYTES + 2 * len(key))
        return exam


def _perform(exam: Exam, request: dict[str, Any]) -> Any:
    if request["op"] == "grade":
        return vars(exam.grade(request["blocks"]))
    if request["op"] == "feedback":
        return exam.feedback(request["blocks"])
    if request["op"] == "exact":
        return exam.is_exact(request["blocks"])
    key = exam.key
    return {
        "cases": [case for case, _ in key.inputs] if key else [],
        "literal_passes": key is not None and key.literal_passes(),
        "results": key.encoded_reference if key and request["op"] == "results" else [],
    }


def _describe() -> dict[str, Any]:
    versions = {"python": platform.python_version()}
    for folder in filter(os.path.isdir, sys.path):
        for found in filter(None, map(_DISTRIBUTION.fullmatch, sorted(os.listdir(folder)))):
            versions.setdefault(found[1].replace("_", "-"), found[2])
    problem = kernel.why_not_confinable()
    return {
        "versions": versions,
        "unconfinable": problem,
        "landlock_abi": None if problem else kernel.landlock_abi(),
    }
