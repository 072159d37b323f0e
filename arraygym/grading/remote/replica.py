"""HTTP to one server."""

from __future__ import annotations

import contextlib
import functools
import json
import ssl
import time
from collections.abc import Generator, Iterator
from typing import Any

import httpx
from pydantic import TypeAdapter

from ...core.errors import ArraygymError, GraderError, InputError
from . import schemas
from .setup import FINGERPRINT_HEADER, LINES, TOKEN_VARIABLE, Setup

CHANGED = "has other settings, libraries or task files than this grader began with"
_TIMEOUT = httpx.Timeout(15.0, connect=5.0)
"""A server that works is silent for at most `HEARTBEAT_SECONDS`."""
_LONGEST_WAIT_SECONDS = 120
_SETUP = TypeAdapter(Setup)
_parsed = functools.cache(httpx.URL)


class Unavailable(Exception):
    """The request may succeed later, or on another server. `error` is raised if it never does."""

    def __init__(self, error: ArraygymError, wait: float = 0.0) -> None:
        super().__init__(error)
        self.error = error
        self.wait = wait


class Busy(Unavailable):
    """The server answers, but does not get to the request."""


class TooLarge(Unavailable):
    """The server, or a proxy before it, takes only smaller requests."""


class Replica:
    """Its methods raise `Unavailable`, or an `InputError` if the server refuses this client."""

    def __init__(self, url: str, token: str | None) -> None:
        self.url = url
        self.workers = 1
        self.load = 0
        """The calls that it holds."""
        self.up = True
        self._headers = {"Content-Type": "application/json", "Accept": LINES}
        if token:
            self._headers["Authorization"] = f"Bearer {token}"
        # Unlike `httpx.Client`, a transport knows no proxies or redirects, so the token goes to the
        # named host only. It also does not log each request into a trainer's output.
        self._transport = httpx.HTTPTransport(
            verify=_certificates(), limits=httpx.Limits(keepalive_expiry=60)
        )

    def setup(self) -> Setup:
        with self._response("GET", "/setup") as response:
            body = response.read()
        try:
            setup = _SETUP.validate_json(body)
        except ValueError:
            raise InputError(f"{self.url} is not an arraygym server, or is an older one") from None
        self.workers = setup.workers
        return setup

    def prepare(self, task_ids: list[str], setup: Setup) -> None:
        with self._response("POST", "/prepare", {"task_ids": task_ids}, setup) as response:
            response.read()

    def results(
        self, route: str, rows: list[dict[str, str]], setup: Setup, deadline: float
    ) -> Generator[tuple[int, schemas.Outcome] | None, None, None]:
        """Each row's index and result as it arrives, and None for each sign of life between them.

        Each result must come within `deadline` seconds of the last.
        """
        key, schema = schemas.ROUTES[route]
        asked = {index: row["task_id"] for index, row in enumerate(rows)}
        last = time.monotonic()
        # Calls share a request by chance, so the server is to conclude nothing from the batch.
        body = {key: rows, "reasoning_open": False} if key == "answers" else {key: rows}
        with self._response("POST", route, body, setup) as response:
            response.encoding = "utf-8"  # Working it out from the headers is slow.
            for line in response.iter_lines():
                if line:
                    yield self._checked(line, schema, asked)
                    last = time.monotonic()
                elif time.monotonic() - last > deadline:
                    raise Busy(GraderError(f"{self.url} gave no result for {deadline:g} s"))
                else:
                    yield None
        if asked:
            raise Unavailable(GraderError(f"{self.url} broke off its response"))

    def close(self) -> None:
        self._transport.close()

    def _checked(
        self, line: str, schema: type[schemas.Outcome], asked: dict[int, str]
    ) -> tuple[int, schemas.Outcome]:
        """The row is taken out of `asked`."""
        with contextlib.suppress(ValueError, LookupError, TypeError, RecursionError):
            row = json.loads(line)  # pydantic's own parser refuses a lone surrogate.
            result, task_id = schema.model_validate(row, strict=True), asked.pop(row["index"])
            if result.task_id == task_id or (result.task_id is None and result.error == "input"):
                return int(row["index"]), result
        raise Unavailable(GraderError(f"{self.url} sent no result of this request: {line!r:.200}"))

    @contextlib.contextmanager
    def _response(
        self, method: str, route: str, body: Any = None, setup: Setup | None = None
    ) -> Iterator[httpx.Response]:
        text = "" if body is None else json.dumps(body, ensure_ascii=False)
        content = text.encode(errors="surrogatepass")
        if setup and len(content) > setup.max_body_bytes:
            refusal = f"{len(content)} bytes are more than the server's --max-body-bytes"
            raise TooLarge(GraderError(refusal))
        request = httpx.Request(
            method,
            _parsed(self.url + route),
            headers=self._headers | ({FINGERPRINT_HEADER: setup.fingerprint} if setup else {}),
            content=content,
            extensions={"timeout": _TIMEOUT.as_dict()},
        )
        try:
            with contextlib.closing(self._transport.handle_request(request)) as response:
                if response.status_code != 200:
                    raise self._refusal(route, response)
                yield response
        except httpx.HTTPError as error:
            reason = str(error) or type(error).__name__
            raise Unavailable(GraderError(f"{self.url} does not answer ({reason:.200})")) from None

    def _refusal(self, route: str, response: httpx.Response) -> Exception:
        status, detail = response.status_code, response.reason_phrase
        with contextlib.suppress(ValueError):
            detail = schemas.Refusal.model_validate(json.loads(response.read())).detail
        said = f"{self.url}{route} answered {status}: {detail}"
        if status == 401:
            return InputError(f"{self.url} needs its token. Set {TOKEN_VARIABLE} to the server's.")
        if status == 409:
            return Unavailable(InputError(f"{self.url} {CHANGED}"))
        if status in (408, 413, 429) or status >= 500:
            after = response.headers.get("Retry-After", "")
            wait = min(float(after), _LONGEST_WAIT_SECONDS) if after.isdecimal() else 0
            return {413: TooLarge, 429: Busy}.get(status, Unavailable)(GraderError(said), wait)
        if place := response.headers.get("Location"):
            return InputError(f"{said}. Redirects are not followed: name {place} if you trust it.")
        if status in (404, 405):
            return InputError(f"{said}. Is it an arraygym server?")
        return InputError(said)


@functools.cache
def _certificates() -> ssl.SSLContext:
    """The system's, among which a cluster's own authority is. Loading them takes a while."""
    return ssl.create_default_context()
