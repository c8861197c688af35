"""What the companion and its unit tell each other. Started any other way, it finds nobody there."""

import os
import socket
from contextlib import suppress
from pathlib import Path

from hw.loop import Loop

SWITCH_OFF_VARIABLE = "COMPANION_SWITCH_OFF_FILE"
"""`companion-off.path` powers the Pi off when this file appears, so the service needs no privilege."""
_FEEDS_PER_TIMEOUT = 3


class Systemd:
    def __init__(self, loop: Loop) -> None:
        # Taken out of the environment, so that the voices do not inherit them.
        address = os.environ.pop("NOTIFY_SOCKET", "")
        microseconds = os.environ.pop("WATCHDOG_USEC", "")
        is_watched = os.environ.pop("WATCHDOG_PID", str(os.getpid())) == str(os.getpid()) and microseconds.isdecimal()
        self._address = f"\0{address[1:]}" if address.startswith("@") else address
        self._feed_seconds = int(microseconds) / 1e6 / _FEEDS_PER_TIMEOUT if is_watched else 0
        self._loop = loop
        self._alarm = loop.alarm(self._feed)
        self._switch = os.environ.get(SWITCH_OFF_VARIABLE)

    @property
    def can_switch_off(self) -> bool:
        return bool(self._switch)

    @property
    def is_there(self) -> bool:
        return bool(self._address or self._switch)

    def ready(self) -> None:
        """From now on the loop itself feeds the watchdog, so a table that hangs is restarted."""
        self._send("READY=1")
        if self._feed_seconds:
            self._feed()

    def stopping(self) -> None:
        self._send("STOPPING=1")

    def switch_off(self) -> None:
        """systemd answers with SIGTERM. Raises `OSError`."""
        assert self._switch is not None
        Path(self._switch).touch()

    def stay_on(self) -> None:
        """Take back a request that nobody heard, so that it cannot be heard in the middle of a game."""
        assert self._switch is not None
        with suppress(OSError):
            Path(self._switch).unlink()

    def _feed(self) -> None:
        self._send("WATCHDOG=1")
        self._alarm.set(self._loop.clock() + self._feed_seconds)

    def _send(self, message: str) -> None:
        if self._address:
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
                line.sendto(message.encode(), socket.MSG_DONTWAIT, self._address)
