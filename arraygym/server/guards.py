"""What every request must pass before a route sees it.

A web page can make a browser send requests to loopback. It cannot give them a JSON content type
without a consent that is never given here, and if it points its own name at loopback, that name is
in the Host header. Other users of the machine reach loopback too, so without a token only the
server's own user is served.
"""

from __future__ import annotations

import asyncio
import base64
import contextlib
import hashlib
import hmac
import ipaddress
import os
import re
from dataclasses import dataclass, field

from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..grading.remote.setup import FINGERPRINT_HEADER, TOKEN_VARIABLE, Setup
from . import peers
from .batches import as_json
from .metrics import Metrics
from .queue import busy

OPENRLHF_ROUTE = "/get_reward"
BODY = "arraygym.body"
"""Where the scope of a POST holds its whole body."""
_BODY_SECONDS = 120
_BODIES_HELD = 16
"""All requests together may hold the bytes of so many of the largest bodies."""
_CONNECTIONS_KEPT = 4096
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([^\[\]:]+))(?::[0-9]{0,5})?")
_FINGERPRINT = FINGERPRINT_HEADER.lower().encode()


@dataclass(frozen=True)
class Access:
    token: str | None = field(repr=False)
    loopback: bool
    hosts: frozenset[str] = frozenset()
    """Further names that the Host header may hold."""
    _own: dict[peers.Address, peers.Address] = field(default_factory=dict, repr=False)
    """The client's address of each connection that was found to be of the server's user."""

    def allows_host(self, header: str) -> bool:
        if not (parts := _HOST.fullmatch(header.lower())):
            return False
        name = parts[1] or parts[2]
        if name in ("localhost", "127.0.0.1") or name in self.hosts:
            return True
        # Beyond loopback there is a token, and no way to know the names that lead here.
        if not (self.loopback or self.hosts):
            return True
        try:
            return ipaddress.ip_address(name).is_loopback or not self.loopback
        except ValueError:
            return False

    def allows_user(self, scope: Scope) -> bool:
        if self.token is not None or scope["path"] == "/health":
            return True
        client, server = scope["client"], scope["server"]  # None once the client has gone.
        if not (client and server):
            return False
        # A later connection may have an equal address, but it never has the same object.
        if self._own.get(client) is client:
            return True
        if peers.user_of(client, server) != os.geteuid():
            return False
        if len(self._own) >= _CONNECTIONS_KEPT:
            self._own.clear()
        self._own[client] = client
        return True

    def allows_token(self, header: bytes, path: str) -> bool:
        if self.token is None or path == "/health":
            return True
        scheme, _, given = header.partition(b" ")
        if scheme.lower() == b"basic" and path == OPENRLHF_ROUTE:
            # OpenRLHF sets no header of its own, but sends a password that its URL holds.
            with contextlib.suppress(ValueError):
                scheme, given = b"bearer", base64.b64decode(given).partition(b":")[2]
        # Digests are of one length, so the time taken tells nothing of the token's.
        ours, theirs = (hashlib.sha256(t).digest() for t in (self.token.encode(), given.strip()))
        return hmac.compare_digest(ours, theirs) and scheme.lower() == b"bearer"


def refusal(error: HTTPException) -> Response:
    return as_json({"detail": error.detail}, error.status_code, error.headers)


class Guards:
    def __init__(
        self, app: ASGIApp, access: Access, setup: Setup, metrics: Metrics, paths: set[str]
    ) -> None:
        self.app = app
        self.access = access
        self.setup = setup
        self.metrics = metrics
        self.paths = paths
        self._bytes_held = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        route = scope["path"] if scope["path"] in self.paths else "other"
        pieces: list[bytes] = []

        async def counted(message: Message) -> None:
            if message["type"] == "http.response.start":
                self.metrics.requests.labels(route, message["status"]).inc()
            await send(message)

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        unread: list[Message] = []
        try:
            self._check(scope)
            if scope["method"] == "POST":
                if not await self._read(receive, pieces):
                    return
                pieces[:] = [b"".join(pieces)]
                scope[BODY] = pieces[0]
                unread.append({"type": "http.request", "body": pieces[0]})
            await self.app(scope, replay, counted)
        except HTTPException as error:
            await refusal(error)(scope, receive, counted)
        finally:
            self._bytes_held -= sum(map(len, pieces))

    def _check(self, scope: Scope) -> None:
        headers: dict[bytes, bytes] = dict(scope["headers"])
        host = headers.get(b"host", b"")
        if not self.access.allows_host(host.decode("latin-1")):
            raise HTTPException(400, "the Host header is not this server's. See --allow-host.")
        if b"origin" in headers and headers[b"origin"].partition(b"://")[2] != host:
            raise HTTPException(403, "a web page may not use this server")
        if not self.access.allows_token(headers.get(b"authorization", b""), scope["path"]):
            challenge = {"WWW-Authenticate": "Bearer"}
            raise HTTPException(401, "send the token as Authorization: Bearer TOKEN", challenge)
        if not self.access.allows_user(scope):
            way_out = f"To share it, start it with {TOKEN_VARIABLE} set."
            raise HTTPException(403, f"this server is for the user who started it. {way_out}")
        if headers.get(_FINGERPRINT) not in (None, self.setup.fingerprint.encode()):
            raise HTTPException(409, "this server has another fingerprint. See GET /setup.")
        if scope["method"] == "POST":
            kind = headers.get(b"content-type", b"").partition(b";")[0]
            if kind.strip().lower() != b"application/json":
                raise HTTPException(415, "send the body with Content-Type: application/json")
            length = headers.get(b"content-length", b"")
            self._check_size(int(length) if length.isdigit() else 0)

    def _check_size(self, size: int) -> None:
        if size > (limit := self.setup.max_body_bytes):
            raise HTTPException(413, f"a body may have {limit} bytes. Send fewer rows at once.")

    async def _read(self, receive: Receive, pieces: list[bytes]) -> bool:
        """False if the client has left. A chunked body names no length, so bytes are counted."""
        size = 0
        try:
            async with asyncio.timeout(_BODY_SECONDS):
                while (message := await receive())["type"] == "http.request":
                    pieces.append(piece := message.get("body", b""))
                    size += len(piece)
                    self._bytes_held += len(piece)
                    self._check_size(size)
                    if self._bytes_held > _BODIES_HELD * max(self.setup.max_body_bytes, 1 << 20):
                        raise busy()
                    if not message.get("more_body"):
                        return True
        except TimeoutError:
            raise HTTPException(408, f"the body took more than {_BODY_SECONDS} seconds") from None
        return False
