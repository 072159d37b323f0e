"""What a run of an environment planned, and how far it came.

verifiers saves finished rollouts only, so without this an interrupted run would look whole.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import asdict
from typing import Any

from ...files.answer import is_cut_off
from ...files.importers.traces import PLAN_KEY
from ...files.plans import Plan
from ...files.verdicts import family_of
from ...report.scores import Counts, score_at, sentence, sentence_apart

CODE_MISSED = "code_missed"
"""The metric, under `official`, for a reply in which only `strict` finds valid code."""


class RunRecord:
    def __init__(self) -> None:
        self.plan: Plan | None = None
        """None in a server's workers, which never load the tasks and know of no run."""
        self.left_out: Counter[str] = Counter()
        self.origins: dict[str, str] = {}
        """Of the tasks that are forms of another."""
        self.apart: set[str] = set()
        """The tasks that are open to gaming, which a `strict` score leaves out."""
        self._rollouts: Counter[str] = Counter()
        self._scored: dict[str, Counts] = {}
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
        if not episode.ok:
            self._counts["failed"] += 1
            return
        key = episode.task.key
        counts = self._scored.setdefault(key, Counts(family_of(key, self.origins.get(key))))
        counts.add(passed=any(trace.metrics.get("passed") for trace in episode.traces))
        for trace in episode.traces:
            self._counts["missed"] += bool(trace.metrics.get(CODE_MISSED))
            self._counts["cut"] += any(is_cut_off(call.finish_reason) for call in trace.calls[-1:])

    def summary(self) -> str:
        if not self.plan or not (planned := self._counts["planned"]):
            return ""
        scored = sum(counts.graded for counts in self._scored.values())
        failed = self._counts["failed"]
        drawn = any("@" in task_id for task_id in self._rollouts)
        tasks = "variants" if drawn else f"of the {self.plan.suite_tasks:,} tasks"
        within = " in its validation split" if self.plan.split == "validation" else ""
        found = [
            f"Scored {scored:,} of the {planned:,} planned rollouts, "
            f"on {len(self._scored):,} {tasks} of {self.plan.suite}{within}."
        ]
        if score := score_at((c for i, c in self._scored.items() if i not in self.apart), 1):
            found.append(sentence(score))
        if score := score_at((c for i, c in self._scored.items() if i in self.apart), 1):
            found.append(sentence_apart(score))
        if scored < planned:
            found.append(f"{failed:,} failed and {planned - scored - failed:,} did not finish.")
        if cut := self._counts["cut"]:
            found.append(f"The token limit cut off {cut:,} ({cut / scored:.1%}).")
        if missed := self._counts["missed"]:
            found.append(
                f"In {missed:,}, official finds no valid code where strict does. It needs a reply "
                "that starts with its code, indented to fit the prompt, so send a system message."
            )
        return " ".join(found)
