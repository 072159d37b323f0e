"""OpenRLHF's remote reward, as `SingleTurnAgentExecutor` of OpenRLHF 0.11.2 calls it.

A query is the decoded tokens of the prompt and the reply together. OpenRLHF cannot leave a sample
out, and one without a reward stops its run. A fault that may pass gets a 503, after which it asks
again. A sample that no further try could grade gets a 422, since a 0 would be trained on.
"""

from __future__ import annotations

import logging
import re
import unicodedata

from starlette.exceptions import HTTPException
from starlette.responses import Response

from ..grading.reasoning import Reply, Run
from ..grading.remote.schemas import Queries
from ..replies.turn import END_TOKEN, OPENED, opens_reasoning
from .batches import as_json
from .queue import Row

logger = logging.getLogger("arraygym")

_WAY_OUT = {
    "input": "Labels must be task ids: pass --data.label_key task_id.",
    "ungradable": "Export the tasks with --gradable, on the server's libraries.",
}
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
    if not len(body.query) == len(body.prompts) == len(body.labels):
        raise _refusal('"query", "prompts" and "labels" must be of one length')
    found = []
    for query, prompt, label in zip(body.query, body.prompts, body.labels, strict=True):
        texts = isinstance(query, str) and isinstance(prompt, str)
        reply = reply_of(query, prompt) if texts else None
        if reply is None:
            raise _refusal(f"the query for {label!r:.80} does not hold its prompt")
        # The prompt comes in its template, so it decides alone.
        (reply,) = Run().mark([Reply(reply, opens_reasoning(prompt))], reasoning_open)
        found.append({"task_id": label, "completion": reply})
    return found


def summary(asked: list[Row], verdicts: list[Row]) -> Response:
    for verdict in verdicts:
        if way_out := _WAY_OUT.get(verdict["error"]):
            raise _refusal(f"{verdict['task_id']!r}: {verdict['detail'].rstrip('.')}. {way_out}")
        if verdict["error"]:
            raise HTTPException(503, verdict["detail"], {"Retry-After": "1"})
    rewards = [verdict["reward"] for verdict in verdicts]
    logs = {"reasoning_open": [float(row["completion"].startswith(OPENED)) for row in asked]}
    return as_json({"rewards": rewards, "scores": rewards, "extra_logs": logs})


def _refusal(problem: str) -> HTTPException:
    """OpenRLHF shows no response's body, so the server's log has to name the cause."""
    logger.error("Refused a request of OpenRLHF's: %s", problem)
    return HTTPException(422, problem)
