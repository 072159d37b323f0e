"""Where the server may listen, and its life from the first request to the last."""

from __future__ import annotations

import asyncio
import contextlib
import ipaddress
import logging
import os
import signal
import socket
from collections.abc import Callable, Iterable
from typing import Any

import uvicorn

from ..core.errors import InputError
from ..grading.remote.setup import TOKEN_VARIABLE, Setup, read_token
from . import peers
from .guards import Access
from .queue import Workers
from .routes import application

_KEEP_ALIVE_SECONDS = 620
"""Longer than a load balancer's, which otherwise sends requests into closing connections."""
_BACKLOG = 4096
_DESCRIPTORS = 65_536
_GRACE_SECONDS = 10
"""How long a server that is to stop, and has no work left, waits for clients to send or read."""


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, workers: Workers) -> None:
        super().__init__(config)
        self._workers = workers

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """uvicorn's own time-out would also cut off the requests that are being worked on."""
        closing = asyncio.ensure_future(super().shutdown(sockets))
        idle = 0
        while idle < _GRACE_SECONDS and not closing.done():
            await asyncio.wait([closing], timeout=1)
            idle = 0 if self._workers.pool.answering else idle + 1
        self.force_exit = True
        closing.cancel()


def serve(
    workers: Workers,
    *,
    host: str,
    port: int,
    allowed_hosts: Iterable[str],
    max_queue: int,
    max_body_bytes: int,
    on_ready: Callable[[str, Setup], None],
) -> None:
    """Returns after SIGTERM or SIGINT, once the requests that were accepted have been answered."""
    family, address = _resolve(host, port)
    loopback = ipaddress.ip_address(address[0]).is_loopback
    names = frozenset(name.lower().strip("[]") for name in allowed_hosts)
    access = Access(read_token(), loopback, names | {host.lower()} if loopback else names)
    if not loopback:
        _require_safe(host, access, workers)
    machine = workers.describe(ready=True)
    capacity = {"max_queue": max_queue, "max_body_bytes": max_body_bytes}
    setup = Setup.of(workers.settings, machine, workers=workers.workers, **capacity)
    config = uvicorn.Config(
        application(workers, setup, access),
        lifespan="off",
        ws="none",
        log_level="warning",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        date_header=False,
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        backlog=_BACKLOG,
    )
    server = _Server(config, workers)
    # Each request that is cut off at the end would print a traceback.
    logging.getLogger("uvicorn.error").addFilter(lambda _: not server.force_exit)
    _allow_many_connections()
    with _listener(family, address) as listener:
        if access.token is None:
            _require_known_users(listener)
        # uvicorn raises the signal again when it has finished, and that is not to be an error.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, server.handle_exit)
        name, port = listener.getsockname()[:2]
        on_ready(f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}", setup)
        server.run([listener])


def _resolve(host: str, port: int) -> tuple[socket.AddressFamily, Any]:
    """The address that is judged is the one that is bound, whatever the name resolves to later."""
    if port > 65535:
        raise InputError(f"--port {port}: a port is at most 65535")
    try:
        found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise InputError(f"--host {host}: no such address. Name one such as 127.0.0.1.") from None
    family, *_, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
    return family, address


def _require_safe(host: str, access: Access, workers: Workers) -> None:
    if access.token is None:
        raise InputError(
            f"--host {host} lets other machines run code here, and so needs a token. "
            f"Set {TOKEN_VARIABLE} to a long random string, here and for each client."
        )
    # Without the opt-in, a machine that cannot confine refuses to grade at all.
    if workers.settings.for_judge().allow_unconfined:
        raise InputError(
            f"--host {host}: unconfined code is served on loopback only. Leave out "
            "--allow-unconfined and ARRAYGYM_ALLOW_UNCONFINED, on a machine that can confine."
        )


def _require_known_users(listener: socket.socket) -> None:
    with socket.create_connection(address := listener.getsockname()[:2]) as own:
        if peers.user_of(own.getsockname()[:2], address) != os.geteuid():
            raise InputError(
                "this system does not say which user a connection is from, so the server needs a "
                f"token. Set {TOKEN_VARIABLE} to a long random string, here and for each client."
            )


def _listener(family: socket.AddressFamily, address: Any) -> socket.socket:
    # asyncio turns off the delay of small packets only where the protocol is named.
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
        listener.listen(_BACKLOG)
    except OSError as error:
        listener.close()
        raise InputError(
            f"cannot listen on {address[0]}, port {address[1]}: {error.strerror}. "
            "Name another --host or --port."
        ) from None
    return listener


def _allow_many_connections() -> None:
    """OpenRLHF opens one for each sample, and the usual limit is 1,024."""
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _DESCRIPTORS if hard == resource.RLIM_INFINITY else min(hard, _DESCRIPTORS)
    if 0 <= soft < wanted:
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
