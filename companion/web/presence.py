"""A grown-up at work on the page keeps the box on."""

from functools import partial

from starlette.types import ASGIApp, Receive, Scope, Send

from companion.station.station import Station

# A page that has been left open asks for these by itself.
_UNATTENDED = ("/page/events", "/page/script/", "/page/voice/", "/page/music/")


class Presence:
    """The wait before switching off starts afresh when a request ends, however long that takes."""

    def __init__(self, app: ASGIApp, station: Station) -> None:
        self._app = app
        self._station = station

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not scope["path"].startswith("/page/") or scope["path"].startswith(_UNATTENDED):
            await self._app(scope, receive, send)
            return
        self._station.loop.post(partial(self._count, 1))
        try:
            await self._app(scope, receive, send)
        finally:
            self._station.loop.post(partial(self._count, -1))

    def _count(self, more: int) -> None:
        self._station.errands += more
        self._station.touch()
