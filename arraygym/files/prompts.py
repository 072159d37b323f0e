"""Find the task that a saved prompt asks."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ..suites.prompts import as_insertion, closing
from ..suites.protocol import Suite
from .fields import decoded

_OWN_ROLES = ("assistant", "bot")


class _Known(NamedTuple):
    task_id: str
    prompt: str
    question: str
    """The prompt without its closing instructions, which people replace, and without spaces."""


class PromptIndex:
    """The test and validation tasks of some suites, as they are and in the insertion form.

    They are built when the first prompt is looked up.
    """

    def __init__(self, suites: Iterable[Suite]) -> None:
        self._suites = suites
        self._within = functools.lru_cache(maxsize=256)(self._search)

    def tasks_in(self, texts: list[str]) -> list[str]:
        """The tasks whose prompts stand in the first of `texts` that holds any."""
        return next(filter(None, map(self._within, texts)), [])

    @functools.cached_property
    def _known(self) -> list[_Known]:
        owners = {
            entry.id: suite
            for suite in self._suites
            for entry in (*suite.entries("test"), *suite.entries("validation"))
        }
        tasks = [suite.task(task_id) for task_id, suite in owners.items()]
        tasks += [other for task in tasks if (other := as_insertion(task)) is not task]
        return [
            _Known(t.id, t.prompt.strip(), _dense(t.prompt.removesuffix(closing(t.program))))
            for t in tasks
        ]

    def _search(self, text: str) -> list[str]:
        # Chat templates, tokenizers and spreadsheets all change white space.
        dense = _dense(text)
        found = [each for each in self._known if each.question and each.question in dense]
        # One task's question may be a part of another's.
        found = [
            each
            for each in found
            if not any(each.question in o.question and each.question != o.question for o in found)
        ]
        if len({each.question for each in found}) == 1:
            found = [each for each in found if each.prompt in text] or found
        return list(dict.fromkeys(each.task_id for each in found))


def asked(prompt: Any) -> list[str]:
    """The texts that may hold the question. Of messages, the last come first.

    Earlier turns may be worked examples, and later ones feedback, which holds no task.
    """
    prompt = decoded(prompt)
    if isinstance(prompt, list) and all(isinstance(m, dict) and "role" in m for m in prompt):
        turns = [m for m in reversed(prompt) if str(m["role"]).lower() not in _OWN_ROLES]
    else:
        turns = [prompt]
    return [text for turn in turns if (text := "\n".join(_strings(turn))).strip()]


def _strings(value: Any) -> Iterator[str]:
    value = decoded(value)
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        for name, item in value.items():
            yield from () if name in ("role", "type") else _strings(item)
    elif isinstance(value, list):
        for item in value:
            yield from _strings(item)


def _dense(text: str) -> str:
    return "".join(text.split())
