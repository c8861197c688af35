"""The listening socket, this machine's address on the home network, and the limits on connections."""

import asyncio
import ipaddress
import socket
from collections import Counter

from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.protocols.http.h11_impl import H11Protocol

from companion.base.errors import BadInput

USUAL_PORTS = range(8080, 8090)
MAX_CONNECTIONS = 128
IDLE_SECONDS = 15.0
_UNANSWERED_MILLISECONDS = 30_000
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
    import ifaddr

    for adapter in ifaddr.get_adapters():
        for address in (ipaddress.IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4):
            if not (address.is_loopback or address.is_link_local or adapter.name.startswith(_VIRTUAL_INTERFACES)):
                return str(address)
    return f"{socket.gethostname().partition('.')[0].lower()}.local"


class Impatient:
    """Closes idle connections. uvicorn would wait for ever for a request's headers, and count that one to the limit.

    It is the app, to see which are asking. Its `protocol` tells it of each new one, through asyncio's own interface.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._asking = Counter[object]()
        self._answered = set[object]()
        wait = self._wait

        class Watched(H11Protocol):
            def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
                super().connection_made(transport)
                wait(transport)

        self.protocol = Watched

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._asking += Counter([scope["client"]])
        try:
            await self._app(scope, receive, send)
        finally:
            self._asking -= Counter([scope["client"]])
            self._answered.add(scope["client"])

    def _wait(self, transport: asyncio.Transport) -> None:
        asyncio.get_running_loop().call_later(IDLE_SECONDS, self._close_if_idle, transport)

    def _close_if_idle(self, transport: asyncio.Transport) -> None:
        peer = transport.get_extra_info("peername")
        if peer in self._asking or peer in self._answered:
            self._answered.discard(peer)
            self._wait(transport)
        else:
            transport.close()
