"""The listening socket, this machine's address on the home network, and the limits on connections."""

import asyncio
import fcntl
import ipaddress
import socket
import struct
import sys
from contextlib import suppress

from uvicorn.protocols.http.h11_impl import H11Protocol

from companion.base.errors import BadInput

USUAL_PORTS = range(8080, 8090)
MAX_CONNECTIONS = 128
IDLE_SECONDS = 15.0
_UNANSWERED_MILLISECONDS = 30_000
_GET_INTERFACE_ADDRESS = 0x8915 if sys.platform == "linux" else 0xC0206921  # SIOCGIFADDR
_VIRTUAL_INTERFACES = ("docker", "br-", "veth", "virbr", "bridge", "tun", "utun")


def listen(port: int | None, *, is_lan: bool) -> socket.socket:
    """With no `port`, the first of the usual ones that is free."""
    for number in USUAL_PORTS if port is None else [port]:
        try:
            listener = socket.create_server(("" if is_lan else "127.0.0.1", number))
        except OSError as error:
            cause = str(error.strerror).partition(" (")[0]
            continue
        if hasattr(socket, "TCP_USER_TIMEOUT"):
            # A tablet that leaves the network says no goodbye. This frees its stream.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNANSWERED_MILLISECONDS)
        return listener
    raise BadInput(f"port {number} cannot be used: {cause}. Give another with --port")


def home_address() -> str:
    """It is read from the interfaces each time, since a Pi may start before its Wi-Fi does."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        for _, name in socket.if_nameindex():
            with suppress(OSError):
                answer = fcntl.ioctl(probe, _GET_INTERFACE_ADDRESS, struct.pack("256s", name.encode()))
                address = ipaddress.IPv4Address(answer[20:24])
                if not (address.is_loopback or address.is_link_local or name.startswith(_VIRTUAL_INTERFACES)):
                    return str(address)
    return f"{socket.gethostname().partition('.')[0].lower()}.local"


class Impatient(H11Protocol):
    """uvicorn would wait for ever for a request's headers, while the connection counted against the limit."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._patience = self.loop.call_later(IDLE_SECONDS, self._close_if_idle, self.cycle)

    def connection_lost(self, exc: Exception | None) -> None:
        self._patience.cancel()
        super().connection_lost(exc)

    def _close_if_idle(self, last_seen: object) -> None:
        if self.cycle is last_seen and (last_seen is None or self.cycle.response_complete):
            self.transport.abort()
        else:
            self._patience = self.loop.call_later(IDLE_SECONDS, self._close_if_idle, self.cycle)
