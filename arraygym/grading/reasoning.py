"""Whether a prompt opened the model's reasoning, where nobody has said so.

Many chat templates end the prompt with `<think>`. A reply that is cut off while it reasons then has
no tag at all, and its draft looks like an answer. Whoever holds the prompt or a run's replies
decides here, and marks each reply. The decision travels in that mark, so queues, caches and servers
keep no state for it.
"""

from __future__ import annotations

import functools
import logging
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..replies.turn import OPENED, Sign, reasoning_sign

logger = logging.getLogger("arraygym")

NOTICE = (
    "the prompt opens the model's reasoning, to judge by its ending or by the replies. So under "
    "strict, a reply that never closes the reasoning has no answer."
)
_SURE = 8
"""So many closing tags are no accident."""


class Reply(NamedTuple):
    text: str | None
    prompt_opens: bool = False
    cut_off: bool | None = None
    """None where no finish reason is known."""


def shows_open(signs: Counter[Sign]) -> bool:
    """A majority decides, so a stray tag changes no other reply's verdict.

    Replies that were cut off have no vote. They also set a floor, since a base model that runs on
    after each answer leaves no other reply to outvote a stray tag.
    """
    return signs["closes"] > signs["against"] and signs["closes"] >= min(_SURE, signs.total() / 10)


def marked(text: str | None, is_open: bool) -> str:
    plain = (text or "").removeprefix(OPENED)
    return OPENED + plain if is_open else plain


class Run:
    """The batches of one policy. Once they have left no doubt, all later ones count as open.

    Without that, a trainer that sends one reply at a time would never have evidence, and a batch
    in which no reply finishes would be paid for its drafts.
    """

    def __init__(self) -> None:
        self._signs: Counter[Sign] = Counter()
        self._sure = False

    def decide(self, replies: Sequence[Reply], given: bool | None) -> list[bool]:
        """`given` is the option `reasoning_open`."""
        if given is not None:
            return [given] * len(replies)
        signs = Counter(reasoning_sign(r.text, r.cut_off) for r in replies if not r.prompt_opens)
        self._signs.update(signs)
        self._sure |= self._signs["closes"] >= _SURE and shows_open(self._signs)
        is_open = self._sure or (len(replies) > 1 and shows_open(signs))
        decided = [is_open or reply.prompt_opens for reply in replies]
        if any(decided):
            _announce()
        return decided

    def mark(self, replies: Sequence[Reply], given: bool | None) -> list[str]:
        """The texts to send to a grader."""
        return list(map(marked, (reply.text for reply in replies), self.decide(replies, given)))


@functools.cache
def _announce() -> None:
    logger.warning("arraygym: %s Set reasoning_open to decide that yourself.", NOTICE)
