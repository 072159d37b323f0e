"""Draw a request: a question, some clean-ups and filters, and the joins that these call for."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ....core.task import Solutions
from . import histories, summaries
from .joins import joined, links
from .periods import period
from .setting import Dice, Setting, Shape, Step, Unfit
from .steps import CALENDAR

STEPS = {3: (2, 3, 3), 4: (4,), 5: (5, 6)}
"""How many steps a request of each difficulty has."""


@dataclass(frozen=True)
class Request:
    setting: Setting
    steps: Sequence[Step]
    """In the order in which they are carried out, without the last."""
    shape: Shape

    @property
    def length(self) -> int:
        return len(self.steps) + self.shape.counts_as

    @property
    def tables(self) -> list[str]:
        others = (name for step in [*self.steps, self.shape] for name in step.tables)
        return list(dict.fromkeys([self.setting.events.name, *others]))

    def reference(self, changed: Step | None = None, old: str = "", new: str = "") -> str:
        """With `new` for `old` in the step `changed`, it is a mistake."""
        parts = [*self.steps, self.shape]
        codes = (p.code.replace(old, new) if p is changed else p.code for p in parts)
        code = "\n".join(filter(None, codes))
        # Until `df` is first assigned, it stands for the table of events.
        assigned = re.search(r"(?m)^df = .*(\n[ )].*)*", code)
        end = assigned.end() if assigned else len(code)
        return _importing(re.sub(r"\bdf\b(?! =)", self.tables[0], code[:end]) + code[end:])

    def plain(self) -> str:
        """A solution by another route, with lists of dicts."""
        events, *others = self.tables
        lines = [f'rows = {events}.to_dict("records")']
        lines += [f'{name} = {name}.to_dict("records")' for name in others]
        return _importing("\n".join([*lines, *(p.plain for p in [*self.steps, self.shape])]))

    def solutions(self) -> Solutions:
        """A slip in one step seldom shows in a result such as a list of ids or a maximum.

        There it is `lazy`, so that a case for it is searched for among spare ones.
        """
        mistakes = []
        lazy = [self.reference(self.shape, *tie) for tie in self.shape.other_ties]
        for step in [*self.steps, self.shape]:
            own = [(name, self.reference(step, *edit)) for name, edit in step.mistakes.items()]
            if self.shape.counted or step is self.shape:
                mistakes += own
            else:
                lazy += [code for _, code in own]
            if step.cleans or step.clause:
                what = step.clause.strip(", ") or step.says.partition(". ")[0].rstrip(".")
                mistakes.append((f"overlooks: {what}", self.reference(step, step.code, "")))
        return Solutions(
            reference=self.reference(),
            alternatives=(self.plain(),),
            mistakes=tuple(mistakes),
            lazy=tuple(lazy),
        )

    def plan(self) -> dict[str, Any]:
        """The arguments of the function that draws its tables."""
        s, parts = self.setting, [*self.steps, self.shape]
        values = {column: found for part in parts for column, found in part.values.items()}
        tables = {
            t.name: (t.kind, t.key, {c: _values(t.key, c, v, values) for c, v in t.columns.items()})
            for t in s.tables
        }
        flaws = [flaw for part in parts for flaw in part.flaws]
        return {"tables": tables, "flaws": flaws, "shown": self.columns(), "order": self.tables}

    def columns(self) -> dict[str, list[str]]:
        """Of each table. One that is not used would only raise questions that nobody answers."""
        s, code = self.setting, self.reference()
        used = {*re.findall(r'"(\w+)"', code), s.date}
        shown = {
            t.name: [c for c in t.columns if c in used or c in t.key]
            for t in s.tables
            if t.name in self.tables
        }
        # A table of nothing but keys would look odd.
        shown |= {name: list(s.table(name).columns)[:2] for name in shown if len(shown[name]) == 1}
        return shown


def _values(key: list[str], column: str, own: Any, changed: dict[str, Any]) -> Any:
    return own if column in key else changed.get(column, own)


def _importing(code: str) -> str:
    libraries = {"np": "numpy", "pd": "pandas"}.items()
    lines = [f"import {name} as {alias}\n" for alias, name in libraries if f"{alias}." in code]
    return "".join([*lines, "\n" if lines else "", code])


def compose(s: Setting, difficulty: int, dice: Dice) -> Request:
    """No table is drawn here, so trying again costs little."""
    length = dice(STEPS[difficulty])
    offered = [recipe(s, dice) for recipe in [*s.steps, period()]]
    while True:
        with contextlib.suppress(Unfit):
            shape = dice([*summaries.USUAL, *histories.USUAL, *s.shapes, *s.shapes])(s, dice)
            # Clean-ups fit less often than filters, so they tend to be tried first.
            offered.sort(key=lambda step: dice(range(50 if step.cleans else 100)))
            request = _grown(s, dice, shape, offered, length)
            fits = request.length == length and len(request.tables) in (2, 3)
            if fits and request.solutions().mistakes:
                return request


def _grown(s: Setting, dice: Dice, shape: Shape, offered: list[Step], length: int) -> Request:
    """With each offered step that fits, until the request is long enough."""
    chosen: list[Step] = []
    request = _assembled(s, dice, shape, chosen)
    for step in offered:
        if request.length >= length:
            break
        with contextlib.suppress(Unfit):
            longer = _assembled(s, dice, shape, [*chosen, step])
            if longer.length <= length and len(longer.tables) <= 3:
                request, chosen = longer, [*chosen, step]
    return request


def _assembled(s: Setting, dice: Dice, shape: Shape, chosen: list[Step]) -> Request:
    """Raises `Unfit` where steps clash, or where one would make no difference."""
    cleanups = [step for step in chosen if step.cleans]
    filters = [step for step in chosen if not step.cleans]
    figured, derived = _derived(s, dice, shape)
    joins = _joins(s, dice, [*filters, *derived], shape)
    early = [step for step in filters if {*step.needs} <= {*s.events.columns}]
    late = [step for step in filters if step not in early]
    first = [s.first(s, dice)] if s.first else []
    steps = [*first, *cleanups, *early, *joins, *late, *derived]

    claims = [claim for step in [*steps, shape] for claim in step.claims]
    # pandas skips the gaps in what it sums up, so that a filter for them would do nothing.
    claims += [f"gaps in {column}" for column in figured]
    used = {s.id, *figured, *(measure.name for measure in shape.measures)}
    used |= {column for step in [*filters, *joins] for column in step.needs}
    statistics = {measure.how for measure in shape.measures}
    if (
        len(claims) > len(set(claims))
        or any({*step.needs} & {*shape.by} for step in filters)
        or any({*step.tables} & {*shape.tables} for step in joins)
        or any(not used & {*step.cleans} for step in cleanups)
        or any(step.affects and not statistics & {*step.affects} for step in chosen)
    ):
        raise Unfit
    return Request(s, steps, shape)


def _read(shape: Shape) -> list[str]:
    return [*shape.by, *shape.needs, *(measure.column for measure in shape.measures)]


def _derived(s: Setting, dice: Dice, shape: Shape) -> tuple[set[str], list[Step]]:
    """All the columns that the result is figured from, and the steps that derive some of them."""
    recipes, columns = {**s.derived, **CALENDAR}, _read(shape)
    steps = [recipes[column](s, dice) for column in dict.fromkeys(columns) if column in recipes]
    return {*columns, *(column for step in steps for column in step.needs)}, steps


def _joins(s: Setting, dice: Dice, steps: list[Step], shape: Shape) -> list[Step]:
    """Those that bring the columns which the shape and these steps read."""
    gapless = {c for step in steps for c in step.needs if c not in step.tolerates}
    gapless |= {*_read(shape)} - {*shape.tolerates}
    wanted = dict.fromkeys([*_read(shape), *(column for step in steps for column in step.needs)])
    stored = [column for column in wanted if column not in {*s.derived, *CALENDAR}]
    joins: list[Step] = []
    # A table comes after those that it refers to, so a chain is followed from its far end.
    for table in s.tables:
        used = [column for column in stored if s.owner(column) is table]
        if used and table is not s.events:
            joins.insert(0, joined(s, dice, table, used, bool(gapless & {*used}), shape))
            stored += [column for column in links(s, table) if column not in stored]
            gapless |= {*links(s, table)}
    return joins
