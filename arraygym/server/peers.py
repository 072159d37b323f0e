"""Which user is at the other end of a connection over loopback.

Linux says so for one connection through sock_diag(7). Reading /proc/net/tcp would list them all,
and OpenRLHF opens thousands.
"""

from __future__ import annotations

import socket
import struct

Address = tuple[str, int]

_NETLINK_SOCK_DIAG = 4
_SOCK_DIAG_BY_FAMILY = 20
_REQUEST = 1
_LISTENING = 10
_ALL = -1
_HEADER = struct.Struct("=IHH8x")
"""nlmsghdr: the length, the type and the flags."""
_REPLY = struct.Struct("=4xH11xB62xII")
"""The type in its nlmsghdr, and the state, the user and the inode in its inet_diag_msg."""


def user_of(client: Address, server: Address) -> int | None:
    """None if the client has closed the connection, or the system does not say."""
    family = socket.AF_INET6 if ":" in client[0] else socket.AF_INET
    try:
        hosts = (socket.inet_pton(family, end[0]) for end in (client, server))
        query = (  # inet_diag_req_v2, for any state, interface and cookie.
            struct.pack("=BB2xi", family, socket.IPPROTO_TCP, _ALL)
            + struct.pack("!HH16s16s", client[1], server[1], *hosts)
            + struct.pack("=Iq", 0, _ALL)
        )
        with socket.socket(socket.AF_NETLINK, socket.SOCK_DGRAM, _NETLINK_SOCK_DIAG) as link:
            header = _HEADER.pack(_HEADER.size + len(query), _SOCK_DIAG_BY_FAMILY, _REQUEST)
            link.send(header + query)
            kind, state, user, inode = _REPLY.unpack_from(link.recv(4096))
    except (OSError, AttributeError, struct.error):
        return None
    # A closed socket is reported as root's, and for one that is gone a listener may be found.
    return user if kind == _SOCK_DIAG_BY_FAMILY and inode and state != _LISTENING else None
