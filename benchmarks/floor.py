"""The floor for an answer: a bare fork that runs the grader's code on the grader's cases.

It is unconfined, and it gets code that is extracted and compiled already. It seeds nothing, sends
no result back and compares nothing. So it runs every case of a wrong answer, unless that raises.
"""

from __future__ import annotations

import contextlib
import marshal
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from baselines import bare_fork

import arraygym
from arraygym.core import jobs, wire
from arraygym.core.verdict import Failure
from arraygym.judge.prepared import PreparedTask
from arraygym.replies.blocks import split
from arraygym.sandbox import preload

_RUN = """
import io, marshal, pickle
before, code, after, inputs = marshal.loads({!r})
for pickled in inputs:
    stream = io.BytesIO(pickled)
    files, test_input = pickle.load(stream), pickle.load(stream)
    namespace = {{"__name__": "__main__", "test_input": test_input}}
    exec(before, namespace), exec(code, namespace), exec(after, namespace)
"""

Run = tuple[tuple[str, ...], bytes]
"""The libraries of a template, and a compiled program for it."""


def same_work(grader: arraygym.Grader, task_id: str, reply: str) -> Run | None:
    """None where the grader runs no case. It must have graded the task."""
    pool: Any = grader._engine.pool
    program = grader.settings.registry.task(task_id).program
    no_runner: Any = None
    task = PreparedTask(task_id, program, no_runner, grader.settings.for_judge())
    key = wire.loads(pool._answer_keys.get(task_id), jobs.StoredKey)
    task.take_key(key)
    try:
        solution = task.extractor.select(split(reply))
        code = task.extractor.compile(solution)
    except Failure:
        return None
    work = (task.frame.before, code, task.frame.after, [pickled for _, pickled in key.inputs])
    libraries = preload.stack(task.libraries | (solution.libraries & preload.ON_REQUEST))
    return libraries, marshal.dumps(compile(_RUN.format(marshal.dumps(work)), "program", "exec"))


@contextlib.contextmanager
def floor(runs: Sequence[Run | None], workers: int) -> Iterator[Callable[[Run | None], None]]:
    """Like the grader, it forks each answer from the lightest template that has its imports."""
    with contextlib.ExitStack() as stack:
        forks = {
            libraries: stack.enter_context(bare_fork(_imports(libraries), workers))
            for libraries in {run[0] for run in runs if run}
        }
        yield lambda run: forks[run[0]].run(run[1]) if run else None


def _imports(libraries: tuple[str, ...]) -> str:
    """The preloading module is taken by itself, since the package would make the fork heavier."""
    return (
        "import pickle, sys, types; sys.modules['bare'] = package = types.ModuleType('bare'); "
        f"package.__path__ = {list(arraygym.__path__)!r}; from bare.sandbox.preload import load; "
        f"list(map(load, {(None, *libraries)!r}))"
    )
