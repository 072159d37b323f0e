"""Ask a model behind an OpenAI-compatible chat endpoint, from any number of threads.

A request ends in one of three ways. It gives a reply. It fails for its own prompt, or for now, and
gives the reason. Or it shows that further requests are of no use, and raises.
"""

from __future__ import annotations

import contextlib
import email.utils
import ipaddress
import json
import logging
import os
import random
import re
import threading
import time
from typing import Any

import httpx
import openai

from ..core.errors import ArraygymError, InputError
from ..files.fields import first
from ..files.importers import responses
from ..files.importers.responses import Sample
from ..files.importers.traces import is_overflow

logger = logging.getLogger("arraygym")

FIRST_WAIT = 1.0
LONGEST_WAIT = 60.0
_LONGEST_RETRY_AFTER = 900
_FAILED_IN_A_ROW = 5
"""Prompts. It is more than the forms of one problem, which a filter may refuse together."""
_PLAIN_HEADERS = "host accept accept-encoding content-type content-length user-agent".split()
_HINTS = {
    401: "Check the key, and name its variable, as in --api-key-var OPENAI_API_KEY.",
    402: "Check the account's credit.",
    404: "Check the model's name and --base-url, which mostly ends in /v1.",
    405: "Check --base-url, which mostly ends in /v1.",
}
"""For the statuses that no other prompt would escape."""


class Stopped(Exception):
    """`stop` was called before the request was sent."""


def may_pass(error: BaseException) -> bool:
    """Whether the same request may succeed later."""
    if isinstance(error, openai.APIStatusError):
        return error.status_code in (408, 429) or error.status_code >= 500
    return isinstance(error, openai.APIConnectionError)


class Endpoint:
    """It follows no redirect, and reaches this machine through no proxy.

    Args:
        sampling: All that a request holds besides the model and the messages.
        key_variable: The environment variable that holds the key. By default `OPENAI_API_KEY`,
            but only for OpenAI itself and for the URL in `OPENAI_BASE_URL`.
    """

    def __init__(
        self,
        url: str,
        model: str,
        sampling: dict[str, Any],
        *,
        key_variable: str | None,
        retries: int,
        timeout: float,
    ) -> None:
        parts = _checked(url)
        self._url, self._retries = url.rstrip("/"), retries
        self._model, self._sampling = model, sampling
        homes = ("https://api.openai.com/v1", os.environ.get("OPENAI_BASE_URL", "").rstrip("/"))
        self._is_home = self._url in homes
        self._key = _key(key_variable, self._is_home)
        limits = httpx.Limits(max_connections=None)
        http = httpx.Client(
            follow_redirects=False,
            limits=limits,
            # With a transport of its own, a client ignores the proxy variables.
            transport=httpx.HTTPTransport(limits=limits) if _is_local(parts.host) else None,
            event_hooks={"request": [self._sign]},
        )
        self._client = openai.OpenAI(
            api_key="unused",
            base_url=self._url,
            max_retries=0,
            timeout=httpx.Timeout(timeout, connect=min(timeout, 20)),
            http_client=http,
        )
        self._stopped = threading.Event()
        self._reached = self._announced = False
        self._replies = 0
        self._not_before = 0.0
        self._failures: dict[str, str] = {}
        """Since the last reply, by prompt."""

    def stop(self) -> None:
        """Send nothing more. Requests under way go on, since they are paid for."""
        self._stopped.set()

    def close(self) -> None:
        self._client.close()

    def ask(self, messages: list[dict[str, str]]) -> Sample:
        """Raises `InputError` or `ArraygymError` where the run should end, and `Stopped`."""
        if len(failures := list(self._failures.values())) >= _FAILED_IN_A_ROW:
            raise ArraygymError(f"{len(failures)} tasks in a row got no reply: {failures[-1]}")
        try:
            sample = _sample(self._post(messages).text)
        except openai.APIStatusError as error:
            if is_overflow(error.status_code, error.response.text):
                return self._failure(_cause(error))
            if hint := self._lasting(error):
                cause = self._shown(_cause(error))
                raise InputError(f"{self._url} refused the request: {cause}. {hint}") from None
            sample = self._failure(_cause(error))
        except openai.APIConnectionError as error:
            sample = self._failure(_cause(error))
        if sample.failed:
            sample = sample._replace(failed=self._shown(sample.failed))
            self._failures[messages[-1]["content"]] = str(sample.failed)
        else:
            self._replies += 1
            self._failures.clear()
        return sample

    def _post(self, messages: list[dict[str, str]]) -> httpx.Response:
        body = {"model": self._model, "messages": messages, **self._sampling}
        tries, wait, replies = 0, 0.0, self._replies
        while True:
            self._pause(wait)
            try:
                response = self._client.post("/chat/completions", cast_to=httpx.Response, body=body)
            except openai.APIStatusError as error:
                self._reached = True
                if not may_pass(error) or self._lasting(error):
                    raise
                self._hold_back(error.response.headers.get("retry-after", ""))
                # While other requests get through, a rate limit only means to wait one's turn.
                if error.status_code == 429 and replies < self._replies:
                    tries, replies = 0, self._replies
                if tries == self._retries:
                    raise
                self._announce(error)
            except openai.APIConnectionError as error:
                unsent = isinstance(error.__cause__, httpx.ConnectError | httpx.ConnectTimeout)
                if unsent and not self._reached:
                    raise ArraygymError(f"cannot reach {self._url}: {_cause(error)}") from None
                # After a time-out the model may still be writing, and would be paid twice.
                if tries == self._retries or isinstance(error.__cause__, httpx.ReadTimeout):
                    raise
                self._announce(error)
            else:
                self._reached = True
                return response
            # Requests that were refused together should not all come back together.
            wait = min(FIRST_WAIT * 2 ** min(tries, 16), LONGEST_WAIT) * random.uniform(1, 1.5)
            tries += 1

    def _announce(self, error: openai.APIError) -> None:
        if not self._announced:
            self._announced = True
            logger.warning("arraygym: asking again after %s", self._shown(_cause(error)))

    def _pause(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while not self._stopped.is_set():
            if (left := max(end, self._not_before) - time.monotonic()) <= 0:
                return
            self._stopped.wait(left)
        raise Stopped

    def _hold_back(self, retry_after: str) -> None:
        """The wait is for all requests, since a rate limit is."""
        seconds, now = _seconds(retry_after), time.monotonic()
        if seconds > _LONGEST_RETRY_AFTER:
            raise ArraygymError(f"{self._url} asks for a wait of {seconds / 60:,.0f} minutes")
        if seconds >= 10 and self._not_before < now:
            logger.warning("arraygym: waiting %.0f seconds, as the endpoint asks", seconds)
        self._not_before = max(self._not_before, now + seconds)

    def _lasting(self, error: openai.APIStatusError) -> str | None:
        """What the user can do, if every other request would be refused as well."""
        status, text = error.status_code, error.response.text
        if status < 400:
            return "It leads elsewhere, and no redirect is followed. Check --base-url."
        if status == 429 and "insufficient_quota" in text:
            return _HINTS[402]
        # Providers also give these for one prompt that their filter dislikes.
        if status in (400, 422) and not self._replies:
            words = re.findall(r"\w+", text)
            if named := [name for name in self._sampling if name in words]:
                return f"Check the setting {named[0]}."
        return _HINTS.get(status)

    def _sign(self, request: httpx.Request) -> None:
        """The SDK also takes an account's headers from the environment, whatever the URL."""
        for name in list(request.headers):
            if name == "authorization" or not (self._is_home or name in _PLAIN_HEADERS):
                del request.headers[name]
        if self._key:
            request.headers["authorization"] = f"Bearer {self._key}"

    def _failure(self, cause: str) -> Sample:
        return Sample(None, {}, responses.failure("request", self._shown(cause)))

    def _shown(self, text: str) -> str:
        """The endpoint chooses this text. It may repeat the key, and it ends up on terminals."""
        if self._key:
            # A text that was cut short may end within the key.
            text = re.sub(re.escape(self._key[:8]) + r"[^\s\"']*", "[key]", text)
        return "".join(filter(str.isprintable, " ".join(text.split())))[:300].rstrip(".")


def _sample(text: str) -> Sample:
    with contextlib.suppress(ValueError, RecursionError):
        body = json.loads(text, strict=False)
        if isinstance(first(body, "choices.0.message"), dict):
            sample = next(responses.samples(body))
            failed = sample.failed or responses.broken_off(sample.about["finish_reason"])
            # A model that spends all its tokens on reasoning has replied, with no text.
            return Sample(None if failed else sample.text or "", sample.about, failed)
        text = str(responses.error_in(body) or text)
    return Sample(None, {}, responses.failure("request", f"it holds no reply: {text}"))


def _cause(error: openai.APIError) -> str:
    if isinstance(error, openai.APIStatusError):
        said = first(error.body, "message detail") or error.body or error.response.reason_phrase
        return f"status {error.status_code}: {said}"
    return str(error.__cause__ or "") or error.message


def _seconds(retry_after: str) -> float:
    """The header is a number of seconds or a date. 0 where it is neither."""
    with contextlib.suppress(ValueError):
        return max(0.0, float(retry_after))
    with contextlib.suppress(ValueError, OverflowError):
        if date := email.utils.parsedate_tz(retry_after):
            return email.utils.mktime_tz(date) - time.time()
    return 0.0


def _checked(url: str) -> httpx.URL:
    """The URL is not quoted, since it may hold a key."""
    with contextlib.suppress(httpx.InvalidURL, ValueError):
        parts = httpx.URL(url)
        plain = parts.host.encode("idna") and not (parts.userinfo or parts.query)
        if plain and parts.scheme in ("http", "https") and 0 <= (parts.port or 0) < 65536:
            return parts
    raise InputError(
        "--base-url must be a URL such as http://127.0.0.1:8000/v1, with no password or query. "
        "A key belongs in the variable that --api-key-var names."
    )


def _is_local(host: str) -> bool:
    with contextlib.suppress(ValueError):
        address = ipaddress.ip_address(host)
        return address.is_loopback or address.is_unspecified
    return host.rstrip(".").rpartition(".")[2] == "localhost"


def _key(variable: str | None, is_home: bool) -> str:
    if variable is None and not is_home:
        return ""
    key = os.environ.get(variable or "OPENAI_API_KEY", "").strip()
    if variable is not None and not key:
        # It is not quoted, in case it is the key itself.
        raise InputError("--api-key-var takes the name of a variable, and that one is not set")
    if not all("!" <= letter <= "~" for letter in key):
        raise InputError("the API key must be printable ASCII text without spaces")
    return key
