"""Messages between the grader's own processes. Nothing from a solution is read with these."""

from __future__ import annotations

import marshal
import socket
import struct
from typing import Any

_LENGTH = struct.Struct("<Q")
# Plain values in this version read the same on every Python that `--python` may name.
_MARSHAL_VERSION = 4
_NO_SIGPIPE = getattr(socket, "MSG_NOSIGNAL", 0)

EXIT = struct.Struct("<qd")
"""A server's report on a child: its wait status and its CPU seconds."""
PID = struct.Struct("<q")


def send(connection: socket.socket, message: Any) -> None:
    data = marshal.dumps(message, _MARSHAL_VERSION)
    connection.sendall(_LENGTH.pack(len(data)) + data, _NO_SIGPIPE)


def receive(connection: socket.socket) -> Any:
    (length,) = _LENGTH.unpack(read_exactly(connection, _LENGTH.size))
    return marshal.loads(read_exactly(connection, length))


def read_exactly(connection: socket.socket, size: int) -> bytes:
    data = connection.recv(size, socket.MSG_WAITALL)
    while len(data) < size:
        if not (more := connection.recv(size - len(data), socket.MSG_WAITALL)):
            raise EOFError("the other process has ended")
        data += more
    return data


def request_process(
    template: socket.socket, role: str, layers: tuple[str, ...], *more: socket.socket
) -> socket.socket:
    """Ask the root template for a `judge` or a `server`, and return the connection to it."""
    ours, theirs = socket.socketpair()
    # A default time-out, set by the program that uses the grader, would cut long answers short.
    ours.setblocking(True)
    theirs.setblocking(True)
    with theirs:
        descriptors = [end.fileno() for end in (theirs, *more)]
        try:
            socket.send_fds(template, [" ".join([role, *layers]).encode()], descriptors)
        except OSError:
            ours.close()
            raise
    return ours
