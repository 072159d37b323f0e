"""HTTP to one server, over connections that are kept open.

`http.client` follows no redirect and reads no proxy from the environment, so the token goes to the
named host only.
"""

from __future__ import annotations

import contextlib
import email.utils
import http.client
import json
import socket
import threading
import time
from collections.abc import Generator, Iterator
from typing import Any
from urllib.parse import urlsplit

from ..core.errors import ArraygymError, GraderError, InputError
from .remote_setup import FINGERPRINT_HEADER, HEARTBEAT_SECONDS, LINES, TOKEN_VARIABLE, Setup

_CONNECT_SECONDS = 5.0
_SILENCE_SECONDS = 6 * HEARTBEAT_SECONDS
_PIECE_BYTES = 1 << 16
_LONGEST_WAIT_SECONDS = 120.0


class Retry(Exception):
    """The request may succeed later, or on another server. `error` is raised if it never does."""

    def __init__(self, error: ArraygymError, status: int = 0, wait: float = 0.0) -> None:
        super().__init__(error)
        self.error = error
        self.status = status
        self.wait = wait


class Line:
    """The connection that one request is using. Another thread may hang it up."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._socket: socket.socket | None = None
        self.hung_up = False

    def hold(self, connection: socket.socket | None) -> None:
        with self._lock:
            self._socket = connection
            if self.hung_up:
                raise ConnectionAbortedError("the request was cancelled")

    def hang_up(self) -> None:
        with self._lock, contextlib.suppress(OSError):
            self.hung_up = True
            if self._socket:
                # Closing would wake no reader. The plain method leaves a TLS socket's state alone.
                socket.socket.shutdown(self._socket, socket.SHUT_RDWR)


class _Connection(http.client.HTTPConnection):
    """Writes a request's head and body at once, since each write wakes the server."""

    def send(self, data: Any) -> None:
        self._unsent.append(data)

    def exchange(self, *request: Any) -> http.client.HTTPResponse:
        self._unsent: list[bytes] = []
        self.request(*request)
        whole, self._unsent = memoryview(b"".join(self._unsent)), []
        # The time-out covers one `sendall`, and a large body may need longer on a slow link.
        for start in range(0, len(whole), _PIECE_BYTES):
            self.sock.sendall(whole[start : start + _PIECE_BYTES])
        return self.getresponse()


class _SecureConnection(_Connection, http.client.HTTPSConnection):
    pass


def checked_url(url: object) -> str:
    """With a scheme, and without a closing slash."""
    if isinstance(url, str) and "@" in url:
        raise InputError(f"a server's URL must hold no password. Put it in {TOKEN_VARIABLE}.")
    with contextlib.suppress(ValueError):
        if isinstance(url, str) and all("!" <= letter <= "~" for letter in url):
            parts = urlsplit(url if "://" in url else f"http://{url}")
            (parts.hostname or "").encode("idna")
            plain = parts.hostname and parts.port != 0 and not (parts.query or parts.fragment)
            if plain and parts.scheme in ("http", "https"):
                return parts.geturl().rstrip("/")
    raise InputError(f"{url!r:.80} is not a server's URL, such as http://127.0.0.1:8750")


class Server:
    """Its methods raise `Retry`, or else the error that no further try would mend."""

    def __init__(self, url: str, token: str | None) -> None:
        self.url = url
        self._parts = urlsplit(url)
        self._headers = {"Content-Type": "application/json"}
        if token:
            self._headers["Authorization"] = f"Bearer {token}"
        self._idle: list[_Connection] = []

    def setup(self, line: Line) -> Setup:
        with self._response(line, "GET", "/setup", None, {}) as response:
            body = response.read()
        try:
            return Setup.from_json(json.loads(body))
        except (ValueError, LookupError, TypeError):
            raise InputError(f"{self.url} is not an arraygym server") from None

    def rows(
        self, line: Line, route: str, body: bytes, setup: Setup
    ) -> Generator[dict[str, Any], None, None]:
        """Each row of the response as it arrives."""
        headers = {"Accept": LINES, FINGERPRINT_HEADER: setup.fingerprint}
        with self._response(line, "POST", route, body, headers) as response:
            rest: list[bytes] = []
            while piece := response.read1(_PIECE_BYTES):
                rest.append(piece)
                if b"\n" in piece:
                    *whole, last = b"".join(rest).split(b"\n")
                    rest = [last]
                    yield from map(json.loads, filter(None, whole))

    def close(self) -> None:
        with contextlib.suppress(IndexError):
            while True:
                self._idle.pop().close()

    @contextlib.contextmanager
    def _response(
        self, line: Line, method: str, route: str, body: bytes | None, headers: dict[str, str]
    ) -> Iterator[http.client.HTTPResponse]:
        connection = None
        try:
            while True:
                connection, reused = self._connection()
                line.hold(connection.sock)
                try:
                    path = self._parts.path + route
                    response = connection.exchange(method, path, body, self._headers | headers)
                    break
                except OSError as error:
                    # The server may have closed a connection while it was idle.
                    if not reused or line.hung_up or isinstance(error, TimeoutError):
                        raise
                    connection.close()
            with response:
                if response.status != 200:
                    raise self._refusal(route, response)
                yield response
            line.hold(None)
            if not response.will_close:
                self._idle.append(connection)
                connection = None
        except ArraygymError:
            raise
        except (OSError, http.client.HTTPException, ValueError) as error:
            reason = getattr(error, "strerror", None) or str(error) or type(error).__name__
            raise Retry(GraderError(f"{self.url} does not answer ({reason:.200})")) from None
        finally:
            if connection:
                connection.close()

    def _connection(self) -> tuple[_Connection, bool]:
        with contextlib.suppress(IndexError):
            return self._idle.pop(), True
        secure = self._parts.scheme == "https"
        kind = _SecureConnection if secure else _Connection
        connection = kind(self._parts.netloc, timeout=_CONNECT_SECONDS)
        connection.connect()
        connection.sock.settimeout(_SILENCE_SECONDS)
        return connection, False

    def _refusal(self, route: str, response: http.client.HTTPResponse) -> Exception:
        status, detail = response.status, response.reason
        with contextlib.suppress(ValueError, LookupError, TypeError):
            detail = str(json.loads(response.read(_PIECE_BYTES))["detail"])
        said = f"{self.url}{route} answered {status}: {detail}"
        if status == 401:
            return InputError(f"{self.url} needs its token. Set {TOKEN_VARIABLE} to the server's.")
        if status == 409:
            changed = "has other settings, libraries or task files than this grader began with"
            return Retry(InputError(f"{self.url} {changed}"), status)
        if status in (408, 413, 429) or status >= 500:
            return Retry(GraderError(said), status, _seconds(response.getheader("Retry-After")))
        if status < 400:
            place = response.getheader("Location")
            return InputError(f"{said}. Redirects are not followed: name {place} if you trust it.")
        return InputError(said + ". Is it an arraygym server?" * (status in (404, 405)))


def _seconds(retry_after: str | None) -> float:
    """The header holds a number of seconds, or a date."""
    text, seconds = (retry_after or "").strip(), 0.0
    with contextlib.suppress(ValueError, OverflowError):
        if text.isdecimal():
            seconds = float(text)
        else:
            seconds = email.utils.parsedate_to_datetime(text).timestamp() - time.time()
    return min(max(seconds, 0.0), _LONGEST_WAIT_SECONDS)
