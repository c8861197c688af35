"""The host's half of the protocol: lines in, lines out, and no port."""

import secrets
from collections.abc import Callable
from contextlib import suppress

from firmware_bridge import protocol
from firmware_bridge.playback import Playback

ASK_SECONDS = 0.1
"""How soon a command that has had no answer is sent again."""
ACK_SECONDS = 0.4


class OtherVersion(Exception):
    def __init__(self, version: int) -> None:
        self.version = version


class RigRefused(Exception):
    """The message is the Pico's own."""


class Conversation:
    """It outlives any one port, so a Pico that kept running carries on from the reading that it had got to."""

    def __init__(self, wiring: protocol.Wiring, new_playback: Callable[[], Playback]) -> None:
        self.colours = b""
        """What the pixels should show. Any thread may set it."""
        self.when_reported: Callable[[], object] = lambda: None
        """Called for each sign of life in our session, before its readings are played."""
        self._wiring = wiring
        self._new_playback = new_playback
        self._playback: Playback | None = None
        self._met: tuple[int, int] | None = None
        """The Pico's boot id, and the session that ours replaced."""
        self._session = 0
        self._count = 0
        self._frame, self._framed, self._shown = 0, b"", 0
        self.begin()

    def begin(self) -> None:
        """A port has been opened, and anything may be on the end of it."""
        self._is_greeted = self._is_running = False
        self._asked_at = self._lit_at = -float("inf")

    def hear(self, words: list[str]) -> None:
        """Raises `OtherVersion` and `RigRefused`."""
        kind, *fields = words
        with suppress(protocol.Garbled):
            if kind == protocol.HELLO:
                self._hear_hello(fields)
            elif kind == protocol.READ and self._is_greeted:
                self._hear_report(protocol.read_report(fields))
            elif kind == protocol.FAIL and self._is_greeted and fields[:1] == [str(self._session)]:
                raise RigRefused(" ".join(fields[1:]))

    def say(self, now: float) -> bytes:
        """Whatever is due."""
        lines = []
        if now - self._asked_at >= (ACK_SECONDS if self._is_running else ASK_SECONDS):
            self._asked_at = now
            lines.append(self._command())
        if self._is_running:
            lines += self._light(now)
        return b"".join(lines)

    def goodbye(self) -> bytes:
        return b"\n" + protocol.encode(protocol.BYE, self._session)

    def _command(self) -> bytes:
        if self._is_running:
            return protocol.encode(protocol.ACK, self._count, self._session)
        if self._is_greeted and self._met:
            return protocol.write_rig(self._session, self._met[0], self._wiring)
        # The newline ends whatever half a line the last program left.
        return b"\n" + protocol.encode(protocol.HI)

    def _light(self, now: float) -> list[bytes]:
        """One frame at a time, so that a slow Pico skips frames and never lags behind."""
        colours, is_shown = self.colours, self._shown == self._frame
        if not colours or (colours == self._framed if is_shown else now - self._lit_at < ASK_SECONDS):
            return []
        if colours != self._framed:
            self._frame, self._framed = self._frame + 1, colours
        self._lit_at = now
        return protocol.write_light(self._frame, self._session, colours)

    def _hear_hello(self, fields: list[str]) -> None:
        version = protocol.numbers(fields[:1], 1)[0]
        if version != protocol.VERSION:
            raise OtherVersion(version)
        boot, session = protocol.numbers(fields[1:3], 2)
        is_ours = self._met is not None and (boot, session) in (self._met, (self._met[0], self._session))
        if not is_ours:
            self._met, self._session = (boot, session), 1 + secrets.randbelow(10**8)
            self._playback, self._count = self._new_playback(), 0
        if not (is_ours and self._is_greeted):
            self._is_greeted, self._is_running, self._asked_at = True, False, -float("inf")

    def _hear_report(self, report: protocol.Report) -> None:
        if self._playback is None or report.session != self._session or report.first > self._count:
            return
        self._is_running, self._shown = True, report.shown
        self.when_reported()
        if report.readings:
            self._asked_at = -float("inf")
        if (end := report.first + len(report.readings)) >= self._count:
            self._playback.post(report.readings[self._count - report.first :], report.age, is_all=not report.left)
            self._count = end
