"""OpenRLHF's remote reward, as `SingleTurnAgentExecutor` of OpenRLHF 0.11.2 calls it.

A query is the decoded tokens of the prompt and the reply together. OpenRLHF cannot leave a sample
out, and one without a reward stops its run. A fault that may pass gets a 503, after which it asks
again. Only a sample that no further try could grade earns 0.
"""

from __future__ import annotations

import logging
import re
import unicodedata

from starlette.exceptions import HTTPException
from starlette.responses import Response

from ..grading.reasoning import Reply, Run
from ..grading.remote.schemas import Queries
from ..replies.turn import END_TOKEN, opens_reasoning
from .batches import as_json
from .queue import Row

logger = logging.getLogger("arraygym")

_SHORTEST_TAIL = 32
_WORD = re.compile(r"\S+")
_PADDING = r"<[|｜](?i:\w{0,20}pad\w{0,9})[|｜]>|<pad>|<unk>|\[PAD\]"
_CLOSING_TOKEN = re.compile(rf"(?:{END_TOKEN}|{_PADDING})\s{{0,4}}\Z")


def reply_of(query: str, prompt: str) -> str | None:
    """What follows the prompt, without its closing tokens. None if the prompt is not there.

    A tokenizer may change the prompt's spacing, and a long prompt is cut at its start. So the
    longest end of it that occurs is looked for, with all white space left out.
    """
    if prompt and query.startswith(prompt):
        return _without_padding(query[len(prompt) :])
    squeezed = "".join(query.split())
    tails = dict.fromkeys(
        "".join(p.split()) for p in (prompt, unicodedata.normalize("NFC", prompt))
    )
    length = max(map(len, tails))
    while length:
        for tail in (whole[-length:] for whole in tails):
            if (start := squeezed.find(tail)) >= 0:
                reply = query[_position(query, start + len(tail)) :]
                return _without_padding(reply.removeprefix(prompt[len(prompt.rstrip()) :]))
        length = 0 if length <= _SHORTEST_TAIL else max(length // 2, _SHORTEST_TAIL)
    return None


def _position(text: str, letters: int) -> int:
    """Where `text` goes on after so many characters that are not white space."""
    for word in _WORD.finditer(text):
        if (letters := letters - len(word[0])) <= 0:
            return word.end() + letters
    return len(text)


def _without_padding(reply: str) -> str:
    end = len(reply)
    while token := _CLOSING_TOKEN.search(reply, max(0, end - 48), end):
        end = token.start()
    return reply[:end]


def rows(body: Queries, reasoning_open: bool | None) -> list[Row]:
    """A row whose reply cannot be told from its prompt has no `completion`."""
    if not len(body.query) == len(body.prompts) == len(body.labels):
        raise HTTPException(422, '"query", "prompts" and "labels" must be of one length')
    found = []
    for query, prompt, label in zip(body.query, body.prompts, body.labels, strict=True):
        texts = isinstance(query, str) and isinstance(prompt, str)
        reply = reply_of(query, prompt) if texts else None
        if reply is not None:  # The prompt comes in its template, so it decides alone.
            (reply,) = Run().mark([Reply(reply, opens_reasoning(prompt))], reasoning_open)
        found.append({"task_id": label} | ({} if reply is None else {"completion": reply}))
    return found


def summary(asked: list[Row], verdicts: list[Row]) -> Response:
    for verdict in verdicts:
        if verdict["error"] in ("fault", "confinement"):
            return as_json({"detail": verdict["detail"]}, 503, {"Retry-After": "1"})
    faults = [
        (verdict["error"], verdict["detail"])
        if "completion" in row
        else ("query", "the query does not hold its prompt")
        for row, verdict in zip(asked, verdicts, strict=True)
        if verdict["error"]
    ]
    if faults and [kind for kind, _ in faults] == ["input"] * len(verdicts):
        # With the wrong labels, a whole run would otherwise train on zeros.
        problem = f"{faults[0][1]} (labels must be task ids: pass --data.label_key task_id)"
        logger.error("Refused a request of OpenRLHF's: %s", problem)
        return as_json({"detail": problem}, 422)
    for _, detail in faults[:1]:
        logger.warning("Gave %d of OpenRLHF's samples 0: %s", len(faults), detail)
    rewards = [verdict["reward"] or 0.0 for verdict in verdicts]
    ungraded = [float(verdict["reward"] is None) for verdict in verdicts]
    return as_json({"rewards": rewards, "scores": rewards, "extra_logs": {"ungraded": ungraded}})
