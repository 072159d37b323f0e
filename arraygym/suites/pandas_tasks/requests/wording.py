"""Put a request into words: who asks, the question, the details, and the form of the result."""

from __future__ import annotations

from ....core.text import listed
from .compose import Request
from .setting import Dice
from .steps import CALENDAR

_LEADS = ["", "A few things to know:\n", "Please note:\n", "Some details:\n"]


def words(request: Request, dice: Dice) -> str:
    s, steps = request.setting, list(request.steps)
    opening = [dice(s.openings), _tables(request, dice), steps.pop(0).says if s.first else ""]
    periods = [step for step in steps if step.clause and "period" in step.claims]
    inline = [step for step in steps if step.clause and step not in periods][: dice([0, 1, 1])]
    question = request.shape.says.format(scope="".join(step.clause for step in periods + inline))
    others = [step for step in steps if step not in periods + inline]
    notes = [step.says for step in periods + others if step.says]
    if _needs_dating(request, bool(periods)):
        notes.append(f"For the date of each {s.one}, go by `{s.date}`.")
    if len(notes) > 2 and dice([True, True, False]):
        middle = [question, dice(_LEADS) + "\n".join(f"- {note}" for note in notes)]
    else:
        middle = [" ".join([question, *notes])]
    return "\n\n".join([" ".join(filter(None, opening)), *middle, _form(request, dice)])


def _tables(request: Request, dice: Dice) -> str:
    """Plain tables often go without saying."""
    s = request.setting
    tables = [t for t in dict.fromkeys([s.events, *s.tables]) if t.name in request.tables]
    if not s.first and all(t.kind in ("events", "lookup") for t in tables) and dice([True, False]):
        return ""
    return listed(f"`{table.name}` {table.about}" for table in tables) + "."


def _needs_dating(request: Request, has_period: bool) -> bool:
    """Whether dates matter, and the events have two."""
    s, shape = request.setting, request.shape
    matter = has_period or s.date in shape.needs or bool({*shape.by} & {*CALENDAR})
    return matter and any(
        isinstance(s.values(column)[0], tuple) for column in request.columns()[s.events.name]
    )


def _form(request: Request, dice: Dice) -> str:
    s, shape = request.setting, request.shape
    narrowed = any(step.drops for step in request.steps)
    # A group can be without rows only if some are left out, or if its name comes from elsewhere.
    sources = [s.events.columns.get(column) for column in shape.by]
    elsewhere = any(source is None or source in request.tables for source in sources)
    sentences = [shape.gives, shape.absent if narrowed or elsewhere else ""]
    rows = f"{dice(['qualifying', 'matching'])} {s.many}" if narrowed else s.many
    return " ".join(filter(None, sentences)).format(rows=rows)
