"""What a run of an environment planned, and how far it came.

verifiers saves finished rollouts only, so without this an interrupted run would look whole.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import asdict
from typing import Any

from ...files.importers.traces import PLAN_KEY
from ...files.plans import Plan

CODE_MISSED = "code_missed"
"""The metric, under `official`, for a reply in which only `strict` finds valid code."""


class RunRecord:
    def __init__(self) -> None:
        self.plan: Plan | None = None
        """None in a server's workers, which never load the tasks and know of no run."""
        self.left_out: Counter[str] = Counter()
        self._rollouts: Counter[str] = Counter()
        self._scored: Counter[str] = Counter()
        self._counts: Counter[str] = Counter()

    def load(self, plan: Plan) -> None:
        self.plan = plan
        self.left_out.clear()

    def expect(self, task_id: str, rollouts: int) -> None:
        if self.plan:
            self._rollouts[task_id] += rollouts
            self._counts["planned"] += rollouts

    def finish(self, episode: Any) -> None:
        """Count the episode, and put the plan into its traces."""
        if not self.plan:
            return
        planned = {"tasks": len(self._rollouts), "answers": self._counts["planned"]}
        for trace in episode.traces:
            trace.info[PLAN_KEY] = asdict(self.plan) | planned | {"left_out": dict(self.left_out)}
        if episode.ok:
            self._scored[episode.task.key] += 1
        else:
            self._counts["failed"] += 1

    def summary(self) -> str:
        if not self.plan or not (planned := self._counts["planned"]):
            return ""
        scored, failed = self._scored.total(), self._counts["failed"]
        drawn = any("@" in task_id for task_id in self._rollouts)
        tasks = "variants" if drawn else f"of the {self.plan.suite_tasks:,} tasks"
        within = " in its validation split" if self.plan.split == "validation" else ""
        text = (
            f"Scored {scored:,} of the {planned:,} planned rollouts, "
            f"on {len(self._scored):,} {tasks} of {self.plan.suite}{within}."
        )
        if scored < planned:
            text += f" {failed:,} failed and {planned - scored - failed:,} did not finish."
        return text
