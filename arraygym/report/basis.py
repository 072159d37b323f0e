"""What a score rests on, in plain sentences, from a run's verdict rows alone."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ..core.text import listed
from ..core.verdict import STATUSES
from ..files.answer import is_cut_off
from ..files.plans import Plan
from ..files.verdicts import UNGRADED, VerdictRow, family_of
from ..grading.gradable import by_reason, short_reason
from ..suites.ds1000.published import OFFICIAL_SAMPLING, OFFICIAL_VERSIONS
from .scores import Counts, score_at, sentence_apart

SETTINGS = ("model", "sampling", "system_message", "limits", "backend")
_GARBLED = {
    "are empty. Check that the right field was read, or name it with --completion-field": (
        re.compile(r"\A\s*\Z").match
    ),
    "hold undecoded tokens, such as Ġ or ▁ for a space. Save them with the tokenizer's decode": (
        re.compile(r"[ĠĊ]|▁\w|<0x0A>").search
    ),
    r"have \n in place of their line breaks. They were escaped twice": (
        re.compile(r"```(?:python|py)?\\n").search
    ),
}
"""What is rare in a model's own replies, and a fault of the file if most of them show it."""
_FEW = 3
_FOUND_CODE = [status for status in STATUSES if status not in ("no_code", "syntax_error")]


@dataclass
class _Part:
    """The rows of one split of a suite."""

    plan: Plan
    graded: set[str] = field(default_factory=set)
    ungraded: dict[str, str] = field(default_factory=dict)
    variants: set[str] = field(default_factory=set)
    """The tasks that are not of that split."""
    categories: dict[str, tuple[int, set[str]]] = field(default_factory=dict)
    """The size of each, and its graded tasks."""
    differences: dict[str, None] = field(default_factory=dict)
    """From the way in which the published scores were made."""
    sampling_unknown: bool = False

    def scored(self) -> int:
        return len(self.graded - self.variants)

    def missing(self) -> Counter[str]:
        """Why tasks of the split have no score."""
        lost = {i: why for i, why in self.ungraded.items() if i not in self.graded}
        reasons = Counter(why for i, why in lost.items() if i not in self.variants)
        reasons.update(self.plan.left_out)
        rest = self.plan.suite_tasks - self.scored() - reasons.total()
        reasons["the run did not get to it"] = min(
            rest, self.plan.tasks - len(self.graded) - len(lost)
        )
        reasons = +reasons
        other = "not selected" if self.plan.asked_under else "no answer in the file"
        reasons[other] = self.plan.suite_tasks - self.scored() - reasons.total()
        return +reasons

    def is_trial(self) -> bool:
        """A few tasks that someone tried, where no run had set out to ask more."""
        return not (self.plan.asked_under or self.ungraded) and (
            self.plan.tasks <= len(self.graded) <= min(_FEW, self.plan.suite_tasks / 10)
        )

    def coverage(self) -> Iterator[str]:
        name, size, split = self.plan.suite, self.plan.suite_tasks, _shown(self.plan.split)
        if not name:
            tasks = counted(len(self.graded), "task")
            yield f"The score rests on {tasks}. The rows do not record how many were planned."
            return
        if self.variants:
            variants = counted(len(self.variants & self.graded), "variant")
            yield f"The score rests on {variants} from outside the {split} split of {name}."
        if len(self.variants) < len(self.graded | set(self.ungraded)):
            share = "all" if self.scored() == size else f"{self.scored():,} of the"
            whole = name if split == "test" else f"the {split} split of {name}"
            yield f"The score rests on {share} {counted(size, 'task')} of {whole}."
            if (missing := self.missing()) and not self.is_trial():
                yield f"Tasks missing: {by_reason(missing)}."

    def comparable(self) -> list[str]:
        """Scores are published for each category, so a whole category is enough."""
        if self.differences or not self.plan.benchmark:
            return []
        return sorted(name for name, (size, ids) in self.categories.items() if len(ids) >= size)

    def comparison(self) -> str:
        partial = sorted(n for n, (size, ids) in self.categories.items() if len(ids) < size)
        lacks = [f"lacks tasks of {listed(partial)}"] if partial else []
        if not (whole := self.comparable()):
            obstacles = listed([*self.differences, *lacks] or ["has no score"])
            return f"It does not compare with published figures: the run {obstacles}."
        text = f"It compares with the published figures for {listed(whole)}"
        if self.sampling_unknown:
            text += " if the replies were sampled in the same way, which the file does not record"
        return f"{text}. The run {lacks[0]}." if lacks else f"{text}."


class Basis:
    """Feed it the rows of one run. Rows that lack any optional field are counted too."""

    def __init__(self) -> None:
        self.answers = 0
        self.graded = 0
        self.planned = 0
        """The answers that the run was to have: more than `answers` if it was interrupted."""
        self.with_finish_reason = 0
        self.truncated = 0
        self.strict: Counter[str] = Counter()
        """The statuses under `strict` of the replies in which only it finds valid code."""
        self.settings: dict[str, list[Any]] = {name: [] for name in SETTINGS}
        """The distinct values that the rows record, up to ten of each."""
        self._parts: dict[tuple[str, str], _Part] = {}
        self.apart: dict[str, Counts] = {}
        """The tasks that `is_apart` keeps out of the score."""
        self._garbled: Counter[str] = Counter()
        self._regraded: set[tuple[str, str]] = set()

    def add(self, row: VerdictRow) -> None:
        plan, task_id = row.plan, row.task_id
        part = self._parts.setdefault((plan.suite, plan.split), _Part(plan))
        part.plan = part.plan.joined(plan)
        self.answers += 1
        self.planned = max(self.planned, self.answers, plan.all_answers)
        if plan.category_tasks:
            category = _shown(row.category)
            _, scored = part.categories.setdefault(category, (plan.category_tasks, set()))
            scored.update([task_id] if row.status != UNGRADED else [])
        elif plan.suite:
            part.variants.add(task_id)
        for name, seen in self.settings.items():
            if (value := getattr(row, name)) is not None and value not in seen and len(seen) < 10:
                seen.append(value)
        if plan.benchmark:
            part.differences |= dict.fromkeys(_differences(row))
            if plan.asked_under not in ("", protocol := str(row.protocol)):
                self._regraded.add((plan.asked_under, protocol))
        if row.status == UNGRADED:
            part.ungraded.setdefault(task_id, short_reason(row.detail or UNGRADED))
            return
        self.graded += 1
        if is_apart(row):
            part.ungraded.setdefault(task_id, "it is open to gaming")
            counts = self.apart.setdefault(task_id, Counts(family_of(task_id, row.origin)))
            counts.add(passed=row.status == "passed")
        else:
            part.graded.add(task_id)
        part.sampling_unknown |= row.sampling is None
        self.with_finish_reason += row.finish_reason is not None
        self.truncated += is_cut_off(row.finish_reason)
        if row.strict_status in _FOUND_CODE:
            self.strict[row.strict_status] += 1
        if row.has("completion") and row.status != "passed":
            self._garbled.update(
                how for how, shows in _GARBLED.items() if shows(row.completion or "")
            )

    def sentences(self) -> list[str]:
        """All that a reader should know beside the score. `warnings` is a part of it."""
        found: list[str] = []
        for part in self._parts.values():
            found += part.coverage()
            found += [part.comparison()] if part.plan.benchmark else []
        if score := score_at(self.apart.values(), 1):
            found.append(sentence_apart(score))
        plans = [part.plan for part in self._parts.values() if part.variants or not part.is_trial()]
        if own := list(dict.fromkeys(p.suite for p in plans if p.suite and not p.benchmark)):
            found.append(f"There are no published figures for {listed(own)} to compare with.")
        if self.with_finish_reason and not self.truncated:
            found.append(f"No reply of {self.with_finish_reason:,} was cut off at the token limit.")
        return [*found, *self._sampled(), *self.warnings()]

    def warnings(self) -> list[str]:
        """What may make the score wrong, and can be mended."""
        found = []
        if self.planned > self.answers:
            found.append(
                f"The run is incomplete: it has {self.answers:,} of the {self.planned:,} answers "
                "that were planned."
            )
        if ungraded := self.answers - self.graded:
            found.append(
                f"The score leaves out {counted(ungraded, 'answer')} that could not be graded, "
                "through no fault of the model's."
            )
        found += [
            f"The run looks garbled: {count:,} of {self.graded:,} replies {how}."
            for how, count in self._garbled.items()
            if 2 * count > self.graded
        ]
        if self.truncated:
            found.append(
                f"The token limit cut off {self.truncated:,} of {self.with_finish_reason:,} "
                f"replies ({self.truncated / self.with_finish_reason:.1%})."
            )
        if unread := self.strict.total():
            found.append(
                f"In {unread:,} of {self.graded:,} replies, official finds no valid code where "
                f"strict does, and strict passes {self.strict['passed']:,} of them. official needs "
                "a reply that starts with its code, indented to fit the prompt."
            )
        found += [
            f"The run was made under {asked} and is graded under {graded}, so its rewards can "
            f"differ from these. To match them, grade it with --protocol {asked}."
            for asked, graded in sorted(self._regraded)
        ]
        return found

    def as_json(self) -> dict[str, Any]:
        suites = [
            {
                "suite": name,
                "split": split,
                "tasks": part.plan.suite_tasks,
                "scored": part.scored(),
                "variants": len(part.variants & part.graded),
                "missing": dict(part.missing().most_common()),
                "compares_with_published": [] if part.sampling_unknown else part.comparable(),
            }
            for (name, split), part in self._parts.items()
        ]
        return {
            "planned": self.planned,
            "answers": self.answers,
            "graded": self.graded,
            "truncated": self.truncated if self.with_finish_reason else None,
            "suites": suites,
            **{name: list(filter(None, self.settings[name])) for name in SETTINGS[:3]},
            "basis": self.sentences(),
            "warnings": self.warnings(),
        }

    def _sampled(self) -> Iterator[str]:
        if models := list(filter(None, self.settings["model"])):
            yield f"The replies are from {listed([_shown(model) for model in models])}."
        if samplings := list(filter(None, self.settings["sampling"])):
            each = (", ".join(f"{_shown(k)} {_shown(v)}" for k, v in s.items()) for s in samplings)
            yield f"The replies were sampled with {'; or '.join(each)}."


def is_apart(row: VerdictRow) -> bool:
    """A `strict` score rests only on verified tasks. Under `official` no task is verified."""
    return bool(row.open_to_gaming) and row.protocol == "strict" and row.status != UNGRADED


def _differences(row: VerdictRow) -> Iterator[str]:
    if row.protocol != "official":
        yield "is graded under strict"
        return
    if row.plan.asked_under == "strict":
        yield "had the prompts of strict"
    if row.versions and any(
        str(row.versions.get(name, version)).partition("+")[0] != version
        for name, version in OFFICIAL_VERSIONS.items()
    ):
        yield "is graded on other library versions"
    if row.sampling is not None and any(
        row.sampling.get(name) != value for name, value in OFFICIAL_SAMPLING.items()
    ):
        yield "has other sampling settings"
    if row.system_message == "":
        yield "had no system message"
    if row.attempts and row.attempts > 1:
        yield "allowed several attempts"


def _shown(value: Any) -> str:
    """The file chooses this text, and it ends up on terminals."""
    return (value if isinstance(value, str) and value.isprintable() else json.dumps(value))[:120]


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"
