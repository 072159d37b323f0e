"""What a setting is made of: related tables, and what its people ask of them."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Concatenate, Literal, ParamSpec, TypeVar

from ....core.text import listed
from ...seeds import pick

T = TypeVar("T")
P = ParamSpec("P")
Kind = Literal["events", "lookup", "dated", "few", "most"]
COUNTED = ("sum", "size", "mean", "median")
"""The statistics on which every row weighs, as it does not on a maximum."""


class Unfit(Exception):
    """The choices so far make no sensible request, so it is drawn again."""


class Dice:
    """A stream of choices that depends on a task's id alone."""

    def __init__(self, task_id: str) -> None:
        self.task_id = task_id
        self.throws = 0

    def __call__(self, values: Iterable[T]) -> T:
        if not (listed := list(values)):
            raise Unfit
        self.throws += 1
        return pick(listed, self.task_id, self.throws)


class Table:
    """Each column has a list of its values, or the name of the table whose key it holds.

    `events` are the rows that requests count. A `lookup` has one row for each key, and a `dated`
    table one for each key and date. A table of the kind `few` or `most` refers to that many of the
    rows of another, to some of them twice. The first `keys` columns are the key. `rule` is the
    sentence that says how a table of the kind `dated` or `most` is to be read.
    """

    def __init__(
        self, kind: Kind, name: str, about: str, /, *, keys: int = 1, rule: str = "", **columns: Any
    ) -> None:
        self.kind = kind
        self.name = name
        self.about = about
        self.rule = rule
        self.columns = columns
        self.key = list(columns)[:keys]


@dataclass(frozen=True)
class Group:
    """What rows may be grouped by."""

    column: str
    one: str
    many: str
    overlapping: bool = False
    """A row may be in several groups, so they are no shares of a whole."""


@dataclass(frozen=True)
class Measure:
    """A figure for a group of rows. The words of a sum begin with "total"."""

    name: str
    words: str
    how: Literal["sum", "size", "nunique", "mean", "median", "max"]
    column: str
    may_be_zero: bool = False
    """Then there are no shares of it."""

    @property
    def adds_up(self) -> bool:
        return self.how in ("sum", "size")


@dataclass(frozen=True, kw_only=True)
class Step:
    """One thing that a request asks for. `code` works on `df`, and `plain` on the dicts `rows`."""

    says: str
    code: str
    plain: str
    mistakes: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """For each, a piece of `code` and what is written in its place."""
    needs: Sequence[str] = ()
    """The columns that it reads."""
    tolerates: Sequence[str] = ()
    """Those of them that may have gaps where a key is unmatched."""
    tables: Sequence[str] = ()
    """Those that it reads besides the events."""
    values: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    """The values of some columns, in place of the setting's."""
    flaws: Sequence[tuple[Any, ...]] = ()
    """What must be wrong with the data for the step to matter. The settings' `data.py` does it."""
    claims: Sequence[str] = ()
    """Two steps of a request never claim the same thing."""
    cleans: Sequence[str] = ()
    """It is a clean-up, which matters only where one of these columns or measures is used."""
    affects: Sequence[str] = ()
    """If it matters only to some statistics: those."""
    drops: bool = False
    """It leaves out some events."""
    clause: str = ""
    """Its words as a part of the question, such as " in March 2024"."""


@dataclass(frozen=True, kw_only=True)
class Shape(Step):
    """The last step. It `says` the question, with `{scope}` where the clauses go."""

    gives: str
    """The sentences on the form of the result."""
    absent: str = ""
    """The sentence on groups without rows. Here and in `gives`, `{rows}` are those that count."""
    ignore: Sequence[Literal["order", "index", "column_order"]] = ()
    by: Sequence[str] = ()
    """The columns that it groups by. Those that it `tolerates` may have a group for the unknown."""
    measures: Sequence[Measure] = ()
    other_ties: Sequence[tuple[str, str]] = ()
    """Changes to `code` that settle ties in another way, which few tables show."""
    counts_as: int = 1
    """How many steps it is to an analyst."""

    @property
    def counted(self) -> bool:
        """Whether every row weighs on the result."""
        return any(measure.how in COUNTED for measure in self.measures)


Recipe = Callable[["Setting", Dice], T]


def recipe(make: Callable[Concatenate[Setting, Dice, P], T]) -> Callable[P, Recipe[T]]:
    """A setting gives a recipe its arguments, and each request later supplies the first two."""

    def given(*arguments: P.args, **keywords: P.kwargs) -> Recipe[T]:
        return lambda setting, dice: make(setting, dice, *arguments, **keywords)

    return given


@dataclass(frozen=True, kw_only=True)
class Setting:
    name: str
    openings: Sequence[str]
    one: str
    many: str
    """What the events are called."""
    date: str
    """The column that says when an event took place."""
    tables: Sequence[Table]
    """Each comes after those that it refers to."""
    groups: Sequence[Group]
    measures: Sequence[Measure]
    steps: Sequence[Recipe[Step]]
    """The clean-ups and filters that a request may have."""
    derived: Mapping[str, Recipe[Step]] = field(default_factory=dict)
    """How to work out each column that no table has."""
    shapes: Sequence[Recipe[Shape]] = ()
    """Questions of its own, beside those that suit any setting."""
    first: Recipe[Step] | None = None
    """The step that every request begins with."""
    validation: bool = False

    @property
    def events(self) -> Table:
        return next(table for table in self.tables if table.kind == "events")

    @property
    def id(self) -> str:
        return self.events.key[0]

    @property
    def count(self) -> Measure:
        return Measure(self.many.replace("-", "_"), f"number of {self.many}", "size", self.id)

    @property
    def timed(self) -> bool:
        return ":" in self.events.columns[self.date][0]

    @property
    def entities(self) -> list[Group]:
        """The groups that stand for someone or something, such as customers."""
        single = [t.name for t in self.tables if len(t.key) == 1 or t.kind == "dated"]
        return [group for group in self.groups if self.events.columns.get(group.column) in single]

    @property
    def labels(self) -> list[Group]:
        return [group for group in self.groups if group not in self.entities]

    def table(self, name: str) -> Table:
        return next(table for table in self.tables if table.name == name)

    def owner(self, column: str) -> Table:
        """The table from which the events get this column."""
        if column in self.events.columns:
            return self.events
        return next(t for t in self.tables if column in t.columns and column not in t.key)

    def values(self, column: str) -> list[Any]:
        found = self.owner(column).columns[column]
        if isinstance(found, str):
            table = self.table(found)
            found = table.columns.get(column, table.columns[table.key[0]])
        return list(found)


def quoted(value: Any) -> str:
    """A text, a number or a list of them, as code."""
    return json.dumps(value, ensure_ascii=False)


def keys(columns: Sequence[str]) -> str:
    """As pandas takes them: one alone needs no list."""
    return quoted(columns[0] if len(columns) == 1 else list(columns))


def cells(columns: Sequence[str], row: str = "row") -> str:
    """An expression for a dict's values in these columns, which is a tuple if there are several."""
    found = ", ".join(f'{row}["{column}"]' for column in columns)
    return found if len(columns) == 1 else f"({found})"


def named(columns: Iterable[str]) -> str:
    return listed(f"`{column}`" for column in columns)


def capital(text: str) -> str:
    return text[0].upper() + text[1:]


def a(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeio' else 'a'} {noun}"
