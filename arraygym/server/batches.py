"""The response to a batch of rows: all at once and in order, or each as soon as it is ready."""

from __future__ import annotations

import asyncio
import contextlib
import functools
import json
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from typing import Any

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from ..grading.remote.setup import HEARTBEAT_SECONDS, LINES
from .queue import Queue, Row, Work

_STARTED_AT_ONCE = 32
"""Between so many rows of a large batch, other requests get their turn."""
# The second header asks nginx not to hold rows back.
_STREAM_HEADERS = [(b"content-type", LINES.encode()), (b"x-accel-buffering", b"no")]


def as_json(body: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    """In ASCII, since text from a request may hold a lone surrogate, which UTF-8 cannot."""
    return Response(json.dumps(body), status, headers, "application/json")


class Batch(Response):
    """Does the work while it responds, and drops what is left of it if the client goes away.

    `summary` makes a body of all the results, in place of their list.
    """

    def __init__(
        self,
        queue: Queue,
        work: Work,
        rows: Sequence[object],
        summary: Callable[[list[Row]], Response] | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__()
        self._extra_headers = headers or {}
        self.queue = queue
        self.work = work
        self.rows = rows
        self.summary = summary
        self._futures: list[Future[Any]] = []
        self._ready: list[int] = []
        self._left = len(rows)
        self._woken = asyncio.Event()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        accept = dict(scope["headers"]).get(b"accept", b"")
        self.queue.admit(len(self.rows))
        self._arrived = time.monotonic()
        # The body has been read, so the next message says that the client has gone.
        self._gone = asyncio.ensure_future(receive())
        self._gone.add_done_callback(lambda _: self._woken.set())
        try:
            await self._start()
            if LINES.encode() in accept and not self.summary:
                await self._stream(send)
            elif response := await self._whole():
                await response(scope, receive, send)
        finally:
            self._gone.cancel()
            # From the back, so that no worker starts on a row that is about to be cancelled.
            for future in reversed(self._futures):
                future.cancel()
            if self._left:
                self.queue.rows -= self._left
                self.queue.metrics.abandoned.inc(self._left)

    async def _start(self) -> None:
        loop = asyncio.get_running_loop()
        for index, row in enumerate(self.rows):
            if index % _STARTED_AT_ONCE == _STARTED_AT_ONCE - 1:
                await asyncio.sleep(0)
            self._futures.append(future := self.queue.start(self.work, row))
            future.add_done_callback(functools.partial(self._finished, loop, index))

    def _finished(self, loop: asyncio.AbstractEventLoop, index: int, future: Future[Any]) -> None:
        """On a worker's thread."""
        if not future.cancelled():
            self._ready.append(index)
            with contextlib.suppress(RuntimeError):  # The loop has ended.
                loop.call_soon_threadsafe(self._woken.set)

    async def _next(self) -> dict[int, Row]:
        """The results that have become ready. There may be none."""
        self._woken.clear()
        if self._left and not (self._ready or self._gone.done()):
            timer = asyncio.get_running_loop().call_later(HEARTBEAT_SECONDS, self._woken.set)
            await self._woken.wait()
            timer.cancel()
        found = {}
        while self._ready:
            index = self._ready.pop()
            found[index] = self.queue.outcome(self.work, self.rows[index], self._futures[index])
            self.queue.metrics.seconds.observe(time.monotonic() - self._arrived)
            self.queue.rows -= 1
            self._left -= 1
        return found

    async def _whole(self) -> Response | None:
        results: dict[int, Row] = {}
        while self._left:
            results |= await self._next()
            if self._gone.done():
                return None
        ordered = [results[index] for index in range(len(self.rows))]
        if self.summary:
            return self.summary(ordered)
        return as_json({self.work.key: ordered}, headers=self._extra_headers)

    async def _stream(self, send: Send) -> None:
        started, more = False, True
        while more:
            lines = [json.dumps({"index": i, **row}) for i, row in (await self._next()).items()]
            if self._gone.done():
                return
            body, more = "\n".join(lines).encode() + b"\n", bool(self._left)
            if not started:
                length = [] if more else [(b"content-length", b"%d" % len(body))]
                extra = Headers(self._extra_headers).raw
                start = {"status": 200, "headers": _STREAM_HEADERS + extra + length}
                await send({"type": "http.response.start", **start})
                started = True
            await send({"type": "http.response.body", "body": body, "more_body": more})
