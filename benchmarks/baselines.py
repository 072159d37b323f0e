"""What the grader is measured against: a fresh interpreter an answer, and a bare fork.

Both run the same program for an answer, unconfined: for DS-1000 its official test, and for a
scikit-learn task the solution on the same data sets that the grader uses, with no comparison.
"""

from __future__ import annotations

import contextlib
import marshal
import os
import queue
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import arraygym
from arraygym.keys.inputs import Inputs
from arraygym.replies.blocks import official_code

ENVIRONMENT = {
    "PATH": os.defpath,
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "PYTHONWARNINGS": "ignore",
}

_FORK_SERVER = """
import gc, marshal, os, sys
exec(sys.argv[1])
gc.freeze()
requests, replies = sys.stdin.buffer, os.dup(1)
os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
while True:
    os.write(replies, b".")
    size = requests.read(4)
    if not size:
        break
    data = requests.read(int.from_bytes(size, "little"))
    if not (pid := os.fork()):
        try:
            exec(marshal.loads(data), {})
        finally:
            os._exit(0)
    os.waitpid(pid, 0)
"""


def ds1000_program(task: arraygym.Task, reply: str) -> str:
    assert task.program.benchmark is not None
    return (
        f"{task.program.benchmark.test_program}\n"
        f"code = {official_code(reply)!r}\ntest_execution(code)\n"
        "if 'test_string' in globals():\n    test_string(code)\n"
    )


def sklearn_program(task: arraygym.Task, solution: str, cases: int) -> str:
    """The data is made here, beforehand, so that the baselines are not charged for it."""
    import pickle

    made, drawn = Inputs(task.program), task.program.cases.drawn
    batches = [made.written(), *(made.batch(drawn, n) for n in range(2 * cases))]
    inputs = pickle.dumps([case.test_input for batch in batches for case in batch if case][:cases])
    body = f"{task.program.question.before}\n{solution}"
    return (
        f"import pickle\nbody = compile({body!r}, 'solution', 'exec')\n"
        f"for test_input in pickle.loads({inputs!r}):\n    exec(body, {{'test_input': test_input}})"
    )


def fresh_interpreter(program: str, folder: Path) -> None:
    subprocess.run(
        [sys.executable, "-"],
        input=program.encode(),
        env=ENVIRONMENT,
        cwd=folder,
        capture_output=True,
        timeout=120,
    )


class BareFork:
    """A warm template for each worker, which forks, runs a program and waits."""

    def __init__(self, imports: str, workers: int) -> None:
        command = [sys.executable, "-c", _FORK_SERVER, imports]
        pipe = subprocess.PIPE
        self.servers = [
            subprocess.Popen(command, stdin=pipe, stdout=pipe, env=ENVIRONMENT, bufsize=0)
            for _ in range(workers)
        ]
        self.free: queue.SimpleQueue[subprocess.Popen[bytes]] = queue.SimpleQueue()
        for server in self.servers:
            self._release(server)

    def run(self, compiled: bytes) -> None:
        server = self.free.get()
        assert server.stdin is not None
        server.stdin.write(len(compiled).to_bytes(4, "little") + compiled)
        self._release(server)

    def _release(self, server: subprocess.Popen[bytes]) -> None:
        assert server.stdout is not None
        if server.stdout.read(1) != b".":
            raise RuntimeError("a fork server ended")
        self.free.put(server)

    def close(self) -> None:
        for server in self.servers:
            server.communicate()


def compiled(program: str) -> bytes:
    return marshal.dumps(compile(program, "program", "exec"))


@contextlib.contextmanager
def bare_fork(imports: str, workers: int) -> Iterator[BareFork]:
    with contextlib.closing(BareFork(imports, workers)) as fork:
        yield fork
