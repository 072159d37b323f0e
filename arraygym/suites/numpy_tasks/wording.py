"""Word a graph as a request: the setting, the wanted quantity, the inputs, and then the terms."""

from __future__ import annotations

import re

from ..seeds import pick
from .graph import Graph, Value
from .settings import Setting
from .steps import Step

_INPUTS = {
    "count": "`{name}` gives its {term}, an integer that is never negative",
    "series": "`{name}` gives its {term}, an integer that may be negative",
    "mask": "`{name}` is True if it is {term}",
    "labels": "`{name}` gives the number of its {term} (0 or more, and some may go unused)",
    "times": "`{name}` gives its {term} in whole {detail}s, which rises strictly",
    "table": "its row of the 2-D `{name}` has a {term} for each of two or more {detail}s, as "
    "integers that are never negative",
}
_ORDERS = {
    "labels": "per {term} that occurs, in rising order of their numbers",
    "stretches": "per {term}, in order",
}
_WANTS = ("I want", "I need", "Please work out")
_EVERY = (
    "the {it} of every {day}, in order, as a 1-D array.",
    "a 1-D array that holds each {day}'s {it}.",
)
_BEFORE_A_VOWEL = re.compile(r"\b([Aa]) (?=\*?(?:[aeio]|u(?!ni|s[eu])|hour|h-))")


class _Words(str):
    """A term, with the phrases that go with it as attributes."""

    unit: str
    column: str
    order: str


def question(graph: Graph, setting: Setting, task_id: str) -> str:
    texts = [
        sentence(value, step, pick(step.declared.says, task_id, step.name), setting.item)
        for value, step in graph.made
    ]
    if graph.result.kind == "report":
        goal = texts.pop()
    else:
        goal = pick(_EVERY, task_id, "goal").format(it=graph.result.term, day=setting.item)
    inputs = [
        _INPUTS[value.kind].format(name=value.name, term=value.term, detail=value.detail)
        for value in graph.inputs
    ]
    paragraphs = [
        f"{setting.opening} {pick(_WANTS, task_id, 'wants')} {goal}",
        f"My record has one or more {setting.item}s, in order. For each {setting.item}, "
        f"{'; '.join(inputs)}.",
        *texts,
    ]
    return _BEFORE_A_VOWEL.sub(r"\1n ", "\n\n".join(paragraphs))


def sentence(value: Value, step: Step, template: str, item: str) -> str:
    """The template filled in. The term that it defines is in italics where it first stands."""
    words: dict[str, object] = {name: _words(given) for name, given in value.arguments.items()}
    words |= {"it": value.term, "day": item}
    for knob, setting in value.knobs:
        said = step.knobs[knob][setting] if isinstance(step.knobs[knob], dict) else str(setting)
        words[knob] = (
            said.format_map(words) if isinstance(said, str) else [s.format_map(words) for s in said]
        )
    return re.sub(r"\{it\}s?", r"*\g<0>*", template, count=1).format_map(words)


def _words(value: Value) -> _Words:
    words = _Words(value.term)
    words.unit = words.column = value.detail
    words.order = _ORDERS.get(value.kind, "").format(term=value.term)
    return words
