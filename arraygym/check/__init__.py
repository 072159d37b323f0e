"""Test the reward without a model: right answers earn 1, all else 0, and twice the same."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..core.errors import UngradableError
from ..core.jobs import FIRST_SPARE_CASE
from ..core.messages import Mutants, TaskFacts
from ..core.task import Task, fenced
from ..core.verdict import Verdict
from ..grading.grader import Grader
from ..grading.ordering import InOrder
from ..values.compare import difference
from ..values.comparer import decode_trusted
from ..values.show import is_showable, show
from .large import large_fault
from .shortcuts import CONSTANTS, answering, shortcuts


@dataclass
class Finding:
    task: Task
    ungradable: str | None = None
    faults: list[str] = field(default_factory=list)
    true_shortcuts: list[str] = field(default_factory=list)
    """Shortcuts that earn 1 because their value is the answer."""
    facts: TaskFacts | None = None

    @property
    def mutants(self) -> Mutants | None:
        return self.facts.mutants if self.facts else None


@dataclass(frozen=True)
class _Trial:
    name: str
    reply: str
    reward: float
    mistake: bool = False
    runs: int = 2


def check(
    tasks: Iterable[Task], grader: Grader, *, attack: bool = True, mutants: bool = False
) -> Iterator[Finding]:
    """One finding a task, in order. The grader's cache must be off. `attack` adds the shortcuts."""
    under_way: deque[tuple[Finding, list[tuple[_Trial, list[Future[Verdict]]]]]] = deque()
    requests = ((task, grader.inspect(task.id, results=True, mutants=mutants)) for task in tasks)
    with InOrder(requests, grader.workers) as inspected:
        for task, future in inspected:
            finding, trials = _start(task, future)
            if attack and trials and not task.program.live:
                # The shortcuts are most of the work, and variants come by the thousand.
                runs = 1 if "@" in task.id else 2
                found = shortcuts(task, grader.settings.registry.owner(task.id).answers_file())
                trials += [_Trial(name, fenced(code), 0, runs=runs) for name, code in found]
            graded = [(t, [grader.submit(task.id, t.reply) for _ in range(t.runs)]) for t in trials]
            under_way.append((finding, graded))
            if len(under_way) > 4:
                yield _finish(*under_way.popleft())
    while under_way:
        yield _finish(*under_way.popleft())


def _start(task: Task, future: Future[TaskFacts]) -> tuple[Finding, list[_Trial]]:
    program, finding = task.program, Finding(task)
    try:
        facts = finding.facts = future.result()
    except UngradableError as error:
        # A published benchmark ages with the libraries. Any other task is its author's to mend.
        if program.benchmark:
            finding.ungradable = error.reason
        else:
            finding.faults.append(error.reason.removeprefix(f"{program.place}: "))
        return finding, []
    own = program.solutions
    trials = [_Trial("the reference", task.reference, 1)]
    trials += [_Trial("another right solution", fenced(code), 1) for code in own.alternatives]
    trials += [_Trial("another sound reading", fenced(code), 1) for code in own.readings]
    trials += [_Trial(name, fenced(code), 0, mistake=True) for name, code in own.mistakes]
    if program.cases.least and facts.literal_passes:
        finding.faults.append("a literal passes")
    elif not program.benchmark and is_showable(first := decode_trusted(facts.results[0])):
        shown = show(first)
        literal = answering(program, shown, "import pandas as pd\n" if "pd." in shown else "")
        trials.append(_Trial("the example's answer as a literal", fenced(literal), 0))
    drawn = [number for number in facts.cases if number < FIRST_SPARE_CASE]
    if "@" not in task.id and drawn != list(range(len(drawn))):
        dropped = min(set(range(len(drawn))) - set(drawn)) + 1
        finding.faults.append(f"case {dropped} is a tie, or right solutions fail or disagree on it")
    for change, _, how in facts.mutants.holes if facts.mutants else ():
        finding.faults.append(f"the mutant ({change}) earns 1, but {how}")
    if program.cases.large and (fault := large_fault(program, facts)):
        finding.faults.append(fault)
    return finding, trials


def _finish(finding: Finding, graded: list[tuple[_Trial, list[Future[Verdict]]]]) -> Finding:
    for trial, futures in graded:
        first, second = futures[0].result(), futures[-1].result()
        if first != second:
            finding.faults.append(f"{trial.name}: two verdicts, {first} and {second}")
        elif first.reward < trial.reward:
            finding.faults.append(f"{trial.name} earns 0: {first.status}: {first.detail}")
        elif first.reward > trial.reward:
            if _is_true_constant(trial.name, finding):
                finding.true_shortcuts.append(trial.name)
            else:
                finding.faults.append(f"{trial.name} earns 1")
        elif trial.mistake and first.status == "wrong_result" and first.mistake is None:
            finding.faults.append(f"the mistake '{trial.name}' is not recognised")
    return finding


def _is_true_constant(name: str, finding: Finding) -> bool:
    """Whether a shortcut's value is the reference's very own result, whatever the checker says."""
    if name not in CONSTANTS or finding.task.program.cases.least or not finding.facts:
        return False
    value: Any = eval(CONSTANTS[name], {"np": np})
    return not any(difference(value, decode_trusted(data)) for data in finding.facts.results)
