"""Send messages between the grader's own processes. Nothing from a solution is read with these."""

from __future__ import annotations

import marshal
import socket
import struct
from dataclasses import dataclass
from typing import Any, TypeVar

from .limits import Limits
from .task import PARTS
from .verdict import Verdict

T = TypeVar("T")

_LENGTH = struct.Struct("<Q")
# Plain values in this version read the same on every Python that `--python` may name.
# Version 5 only adds slices, which are constants of compiled code from Python 3.14 on.
_MARSHAL_VERSION = min(marshal.version, 5)
_NO_SIGPIPE = getattr(socket, "MSG_NOSIGNAL", 0)
_TYPES: dict[str, type] = {kind.__name__: kind for kind in (Limits, Verdict, *PARTS)}

REPORT = struct.Struct("<qqd")
"""A fork server on a child: its id while it runs, and then 0, its wait status and CPU seconds."""


@dataclass(frozen=True)
class Message:
    """Each field of a subclass is a message, or a value that `marshal` can write."""

    def __init_subclass__(cls) -> None:
        _TYPES[cls.__name__] = cls


def dumps(message: Message) -> bytes:
    return marshal.dumps(_pack(message), _MARSHAL_VERSION)


def loads(data: bytes, kind: type[T]) -> T:
    message = _unpack(*marshal.loads(data))
    if not isinstance(message, kind):
        raise TypeError(f"expected a {kind.__name__}, and got a {type(message).__name__}")
    return message


def _pack(message: object) -> tuple[str, dict[str, Any], dict[str, Any]]:
    plain = dict(vars(message))
    names = [name for name, value in plain.items() if type(value).__name__ in _TYPES]
    return type(message).__name__, plain, {name: _pack(plain.pop(name)) for name in names}


def _unpack(kind: str, plain: dict[str, Any], nested: dict[str, Any]) -> object:
    # The sender has run the constructor's checks already.
    message: object = object.__new__(_TYPES[kind])
    vars(message).update(plain)
    for name in nested:
        vars(message)[name] = _unpack(*nested[name])
    return message


def send(connection: socket.socket, message: Message) -> None:
    data = dumps(message)
    connection.sendall(_LENGTH.pack(len(data)) + data, _NO_SIGPIPE)


def receive(connection: socket.socket, kind: type[T]) -> T:
    (length,) = _LENGTH.unpack(read_exactly(connection, _LENGTH.size))
    return loads(read_exactly(connection, length), kind)


def read_exactly(connection: socket.socket, size: int) -> bytes:
    data = connection.recv(size, socket.MSG_WAITALL)
    while len(data) < size:
        if not (more := connection.recv(size - len(data), socket.MSG_WAITALL)):
            raise EOFError("the other process has ended")
        data += more
    return data


def request_process(
    template: socket.socket, role: str, libraries: tuple[str, ...], *more: socket.socket
) -> socket.socket:
    """Ask the root template for a `judge` or a `fork-server`, and return the connection to it."""
    ours, theirs = socket.socketpair()
    # A default time-out, set by the program that uses the grader, would cut long answers short.
    ours.setblocking(True)
    theirs.setblocking(True)
    with theirs:
        descriptors = [end.fileno() for end in (theirs, *more)]
        try:
            socket.send_fds(template, [" ".join([role, *libraries]).encode()], descriptors)
        except OSError:
            ours.close()
            raise
    return ours
