"""A judge's parent. It answers for a judge that a reply has brought down, and starts another.

It does nothing else, so that no reply can hold it up.
"""

from __future__ import annotations

import os
import resource
import select
import signal
import socket

from ..core import messages, wire
from ..sandbox.forking import fork
from . import main
from .budget import Budget
from .workspace import Workspace

_GRACE_SECONDS = 0.2
_HUNG_UP = getattr(select, "POLLRDHUP", select.POLLHUP)


def serve(grader: socket.socket, template: socket.socket) -> None:
    settings = wire.receive(grader, messages.JudgeSettings)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    budget, workspace = Budget(), Workspace(os.environ["TMPDIR"])
    try:
        while True:
            alive, held = os.pipe()
            pid = fork(main.serve, grader, template, settings, budget, workspace)
            os.close(held)
            status = _wait(pid, alive, grader)
            os.close(alive)
            if not (failure := budget.failure(os.WTERMSIG(status))):
                return
            wire.send(grader, messages.OverBudget(failure.status, failure.detail))
    finally:
        workspace.remove()


def _wait(pid: int, alive: int, grader: socket.socket) -> int:
    """Reap the judge. If the grader hangs up and the judge is too busy to notice, end it."""
    events = select.poll()
    events.register(alive, select.POLLIN)
    events.register(grader, _HUNG_UP)
    events.poll()
    if not select.select([alive], [], [], _GRACE_SECONDS)[0]:
        os.kill(pid, signal.SIGKILL)
    return os.waitpid(pid, 0)[1]
