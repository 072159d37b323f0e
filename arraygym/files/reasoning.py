"""Decide `reasoning_open` for the answers of a file, before any is graded."""

from __future__ import annotations

from collections import Counter, defaultdict

from ..grading.reasoning import shows_open
from ..replies.turn import Sign, reasoning_sign
from .answer import Answer, is_cut_off


class FileReasoning:
    """Is shown every answer, and then decides each. Every model has a template of its own."""

    def __init__(self, given: bool | None) -> None:
        self._given = given
        self._signs: defaultdict[str | None, Counter[Sign]] = defaultdict(Counter)
        self._any_row_says_so = False

    def add(self, answer: Answer) -> None:
        if self._given is not None or answer.failed:
            return
        about = answer.about or {}
        if answer.reasoning_open:
            self._any_row_says_so = True
            return
        cut_off = is_cut_off(about["finish_reason"]) if about.get("finish_reason") else None
        self._signs[about.get("model")][reasoning_sign(answer.completion, cut_off)] += 1

    @property
    def found_open(self) -> bool:
        """Whether it has worked out, for any answer, that the reasoning was open."""
        return self._any_row_says_so or any(map(shows_open, self._signs.values()))

    def decided(self, answer: Answer) -> Answer:
        """With the decision in `about`."""
        about, is_open = answer.about or {}, self._given
        if is_open is None:
            is_open = answer.reasoning_open or shows_open(self._signs[about.get("model")])
        return answer._replace(about=about | {"reasoning_open": is_open})
