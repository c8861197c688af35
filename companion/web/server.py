"""Serving a session's table, from a thread of its own."""

import io
import logging
import os
import sys
import threading
from typing import TYPE_CHECKING

import uvicorn

from companion.base import folders
from companion.base.errors import printable
from companion.base.phrase import phrase
from companion.web import network
from companion.web.auth import Auth
from companion.web.guards import Guards
from companion.web.page_api import PageApi
from companion.web.routes import Routes

if TYPE_CHECKING:
    from companion.station.session import Session

KEY_FILE = "browser.key"
_CLOSING_SECONDS = 1


class Web:
    def __init__(self, session: "Session", port: int | None, *, is_lan: bool) -> None:
        self._station = station = session.station
        self._listener = station.opened.enter_context(network.listen(port, is_lan=is_lan))
        self.port: int = self._listener.getsockname()[1]
        self.auth = Auth(folders.data_dir() / KEY_FILE, station.loop.clock) if is_lan else None
        self.page_api = PageApi(session)
        app = network.Impatient(Guards(Routes(self, self.page_api).app, self.auth))
        config = uvicorn.Config(
            app,
            http=app.protocol,
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            date_header=False,
            # uvicorn counts the connection that is asking.
            limit_concurrency=network.MAX_CONNECTIONS + 1,
            timeout_graceful_shutdown=_CLOSING_SECONDS,
        )
        # A bad request is answered, and is no news for the family's terminal.
        logging.getLogger("uvicorn.error").setLevel(logging.ERROR)
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=([self._listener],), name="web", daemon=True)
        # Not before the loop runs, so that no request gets ahead of the game that the command is about to seat.
        station.loop.post(self._thread.start)
        station.opened.callback(self._close)

    def address(self, *, is_local: bool = False) -> str:
        return f"http://{network.home_address() if self.auth and not is_local else '127.0.0.1'}:{self.port}/"

    def link(self, *, is_local: bool = False) -> str:
        """The address, with the join code in a part that browsers do not send."""
        return self.address(is_local=is_local) + (f"#join/{self.auth.code}" if self.auth else "")

    def invitation(self, *, with_square: bool = False) -> str:
        """For a terminal or a log. The square is a QR code of `link`."""
        code = self.auth.code if self.auth else ""
        words = phrase("web.invitation.lan" if code else "web.invitation.local", address=self.address(), code=code)
        square = io.StringIO()
        if code and with_square:
            import segno

            segno.make_qr(self.link()).terminal(square, compact=True, border=2)
        return square.getvalue() + printable(self._station.book.say(words))

    def open_browser(self) -> None:
        """Only on a desktop: elsewhere Python would start a text browser in this very terminal."""
        if sys.platform == "darwin" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
            import webbrowser

            threading.Thread(target=webbrowser.open, args=(self.link(is_local=True),), daemon=True).start()

    def say_code(self) -> None:
        """On the loop."""
        if self.auth:
            self._station.say(phrase("web.join.spoken", digits=", ".join(self.auth.code)), interrupts=False)

    def _close(self) -> None:
        self.page_api.close()
        self._server.should_exit = True
        if self._thread.is_alive():
            self._thread.join(_CLOSING_SECONDS + 2)


def attach(session: "Session", port: int | None = None, *, is_lan: bool = False) -> Web:
    """Serve while the session runs. Port 0 is any free one. Raises `BadInput` if the port cannot be had."""
    return Web(session, port, is_lan=is_lan)
