"""Test the reward without a model: right answers earn 1, all else 0, and twice the same."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any

from ..engine import Engine
from ..errors import UngradableError
from ..task import Task
from ..verdict import Verdict
from .shortcuts import answering, shortcuts


@dataclass
class Finding:
    task: Task
    ungradable: str | None = None
    faults: list[str] = field(default_factory=list)
    true_shortcuts: list[str] = field(default_factory=list)
    """Shortcuts that earn 1 because their value is the answer."""
    literal_passes: bool = False


@dataclass(frozen=True)
class _Trial:
    name: str
    reply: str
    reward: float
    mistake: bool = False
    runs: int = 2


def check(tasks: Iterable[Task], engine: Engine, *, attack: bool = True) -> Iterator[Finding]:
    """One finding a task, in order. The engine's cache must be off. `attack` adds the shortcuts."""
    inspected: deque[tuple[Task, Future[Any]]] = deque()
    under_way: deque[tuple[Finding, list[tuple[_Trial, list[Future[Verdict]]]]]] = deque()
    requests = ((task, engine.inspect(task.id, results=True)) for task in tasks)
    for task, future in engine.in_order(requests, inspected):
        finding, trials = _start(task, future)
        if attack and trials and not task.program.live:
            # The shortcuts are most of the work, and variants come by the thousand.
            runs = 1 if "@" in task.id else 2
            found = shortcuts(task, engine.settings.ds1000)
            trials += [_Trial(name, _fenced(code), 0, runs=runs) for name, code in found]
        graded = [(t, [engine.grade(task.id, t.reply) for _ in range(t.runs)]) for t in trials]
        under_way.append((finding, graded))
        if len(under_way) > 4:
            yield _finish(*under_way.popleft(), engine)
    while under_way:
        yield _finish(*under_way.popleft(), engine)


def first_result(facts: dict[str, Any]) -> Any:
    """The reference's result on the first case, from `Engine.inspect(results=True)`."""
    from ..codec import decode

    return decode(facts["results"][0], max_bytes=1 << 30, max_depth=64)


def _start(task: Task, future: Future[Any]) -> tuple[Finding, list[_Trial]]:
    program, finding = task.program, Finding(task)
    own = not program.official
    try:
        facts = future.result()
    except UngradableError as error:
        if own:
            finding.faults.append(error.reason)
        else:
            finding.ungradable = error.reason
        return finding, []
    finding.literal_passes = facts["literal_passes"]
    trials = [_Trial("the reference", task.reference, 1)]
    trials += [_Trial("another right solution", _fenced(code), 1) for code in program.alternatives]
    trials += [_Trial(name, _fenced(code), 0, mistake=True) for name, code in program.mistakes]
    if own:
        from ..suites.authoring.show import show

        literal = answering(program, show(first_result(facts)))
        trials.append(_Trial("the example's answer as a literal", _fenced(literal), 0))
        if not (program.alternatives and program.mistakes):
            finding.faults.append("it needs a second right solution and a typical mistake")
        if "@" not in task.id and facts["cases"] != list(range(len(facts["cases"]))):
            finding.faults.append("a case is a tie, or right solutions disagree on it")
    return finding, trials


def _finish(
    finding: Finding, graded: list[tuple[_Trial, list[Future[Verdict]]]], engine: Engine
) -> Finding:
    for trial, futures in graded:
        first, second = futures[0].result(), futures[-1].result()
        if first != second:
            finding.faults.append(f"{trial.name}: two verdicts, {first} and {second}")
        elif first.reward < trial.reward:
            finding.faults.append(f"{trial.name} earns 0: {first.status}: {first.detail}")
        elif first.reward > trial.reward:
            exact = engine.is_exact(finding.task.id, trial.reply).result()
            if exact and finding.task.program.official and trial.name.startswith("the constant"):
                finding.true_shortcuts.append(trial.name)
            else:
                finding.faults.append(f"{trial.name} earns 1")
        elif trial.mistake and first.status == "wrong_result" and first.mistake is None:
            finding.faults.append(f"the mistake '{trial.name}' is not recognised")
    return finding


def _fenced(code: str) -> str:
    return f"```python\n{code}\n```"
