"""What a run set out to do. Every verdict row holds it, so a part of a run is known as one."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import cast

from ..suites import Registry
from ..suites.protocol import Split, Suite
from .answer import Answer
from .fields import as_record


@dataclass(frozen=True)
class Plan:
    """For one split of one suite. It is the `plan` of a verdict row, and of a trace's `info`."""

    suite: str = ""
    suite_tasks: int = 0
    """The size of `split`."""
    category_tasks: int = 0
    """How many of those have this row's category. 0 for a task that is not among them."""
    benchmark: bool = False
    """The suite has published scores, which the `official` protocol reproduces."""
    tasks: int = 0
    answers: int = 0
    all_answers: int = 0
    """To the tasks of every suite."""
    left_out: dict[str, int] = field(default_factory=dict)
    """For each reason, how many tasks the environment did not ask."""
    asked_under: str = ""
    """The environment's protocol, on which its prompts depend."""
    split: str = "test"
    """The fixed split against which the tasks are counted: `test` or `validation`."""

    def joined(self, other: Plan) -> Plan:
        """A resumed run plans only what is left, so the larger plan is the whole one."""
        return max(self, other, key=lambda plan: (plan.answers, plan.all_answers))


class Planner:
    """Is shown every answer of a file, and then gives the plan for each one's row."""

    def __init__(self, registry: Registry, suite: str | None) -> None:
        self.registry = registry
        self.named = registry.suite(suite) if suite else None
        self.answers: Counter[str] = Counter()
        self.earlier: dict[str, Plan] = {}
        """By task, what the run that wrote the file had planned."""
        self._rows: dict[str, Plan] = {}

    def add(self, answer: Answer) -> None:
        self.answers[answer.task_id] += 1
        if isinstance(saved := (answer.about or {}).get("plan"), dict):
            self.earlier[answer.task_id] = as_record(Plan, saved).joined(
                self.earlier.get(answer.task_id, Plan())
            )

    def plan(self, task_id: str) -> Plan:
        if not self._rows:
            self._rows = self._plans()
        return self._rows[task_id]

    def _plans(self) -> dict[str, Plan]:
        owned: dict[str, list[str]] = {}
        for task_id in self.answers:
            owned.setdefault(self.registry.owner(task_id).name, []).append(task_id)
        groups = [
            (part, *self._plan(part, split))
            for ids in owned.values()
            for split, part in self._by_split(ids).items()
        ]
        total = sum(plan.answers for _, _, plan in groups)
        if not self.named:
            total = max(total, *(plan.all_answers for _, _, plan in groups))
        rows: dict[str, Plan] = {}
        for ids, suite, plan in groups:
            categories = {e.id: e.category for e in suite.entries(cast(Split, plan.split))}
            sizes = Counter(map(categories.get, categories))
            whole = replace(plan, suite_tasks=len(categories), all_answers=total)
            by_size = {n: replace(whole, category_tasks=n) for n in {0, *sizes.values()}}
            rows |= {task_id: by_size[sizes[categories.get(task_id)]] for task_id in ids}
        return rows

    def _by_split(self, ids: list[str]) -> dict[str, list[str]]:
        """Variants go with the test split, unless the only fixed tasks are of the other."""
        suite = self.registry.owner(ids[0])
        held_out = {entry.id for entry in suite.entries("validation")}.intersection(ids)
        if not held_out:
            return {"test": ids}
        if {entry.id for entry in suite.entries("test")}.isdisjoint(ids):
            return {"validation": ids}
        return {"test": [i for i in ids if i not in held_out], "validation": sorted(held_out)}

    def _plan(self, ids: list[str], split: str) -> tuple[Suite, Plan]:
        earlier = Plan()
        for task_id in ids:
            earlier = self.earlier.get(task_id, earlier).joined(earlier)
        suite = self.named or self._suite_of(ids, earlier.suite)
        if earlier.suite != suite.name:
            earlier = Plan(asked_under=earlier.asked_under)
        return suite, replace(
            earlier,
            suite=suite.name,
            split=split,
            benchmark=suite.has_test_programs,
            tasks=max(earlier.tasks, len(ids)),
            answers=max(earlier.answers, sum(self.answers[task_id] for task_id in ids)),
        )

    def _suite_of(self, ids: list[str], asked: str) -> Suite:
        """The suite that was asked, or else the smallest that holds all these tasks."""
        holding = [s for s in self.registry.built_in if all(map(s.contains, ids))]
        return min(
            holding or [self.registry.owner(ids[0])],
            key=lambda suite: (suite.name != asked, len(suite.entries("test"))),
        )
