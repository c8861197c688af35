"""The firmware's one loop: take commands, read the pins, report."""

import os

import machine
from micropython import kbd_intr  # type: ignore[attr-defined]  # Blinka has a `micropython` too.

from firmware_bridge import protocol
from firmware_bridge.firmware.console import Console
from firmware_bridge.firmware.log import Log
from firmware_bridge.firmware.parts import Parts
from firmware_bridge.firmware.ticks import sleep_ms, ticks_diff, ticks_ms

WATCHDOG_MS = 2000
HOST_GONE_MS = 2000
_CTRL_C = 3
_NO_INTERRUPT = -1


def _report_every(log: Log) -> int:
    """The host's decoders wait on our clock: 5 or 12 ms after a button's edge, and up to 1 s after anything else."""
    if log.quiet < 16 and log.waiting < protocol.READINGS_A_LINE:
        return 3
    return 25 if log.quiet < 1100 or log.waiting else 200


class Bridge:
    def __init__(self) -> None:
        self._boot = int.from_bytes(os.urandom(3), "big")
        self._session = 0
        self._is_open = False
        self._is_host_there = False
        self._has_news = False
        self._console = Console()
        self._log = Log()
        self._parts = Parts()
        self._watchdog: machine.WDT | None = None
        self._now = self._heard_at = self._reported_at = ticks_ms()

    def run(self) -> None:
        while True:
            if self._watchdog:
                self._watchdog.feed()
            for words in self._console.read() or ():
                try:  # noqa: SIM105 - MicroPython has no contextlib
                    self._obey(words[0], words[1:])
                except protocol.Garbled:
                    pass
            before, self._now = self._now, ticks_ms()
            if self._is_open:
                waiting = self._log.waiting
                self._parts.scan(self._now, ticks_diff(self._now, before), self._log)
                self._has_news = self._has_news or self._log.waiting != waiting
                self._report()
            self._console.flush()
            sleep_ms(1)

    def _obey(self, kind: str, fields: list[str]) -> None:
        if kind == protocol.HI:
            self._greet()
        elif kind == protocol.REBOOT:
            self._parts.close()
            machine.reset()
        elif kind == protocol.RIG:
            self._take_rig(*protocol.read_rig(fields))
        elif kind == protocol.ACK:
            count, session = protocol.numbers(fields)
            if not self._hears(session):
                self._greet()
            elif self._log.acknowledge(count) and self._log.waiting:
                self._has_news = True
        elif kind == protocol.LIGHT:
            frame, session, start, colours = protocol.read_light(fields)
            if self._hears(session) and self._parts.lights and self._parts.lights.take(frame, start, colours):
                self._has_news = True
        elif kind == protocol.BYE and self._hears(protocol.numbers(fields)[0]):
            self._end_session()

    def _greet(self) -> None:
        self._console.send(protocol.encode(protocol.HELLO, protocol.VERSION, self._boot, self._session))

    def _hears(self, session: int) -> bool:
        if not self._is_open or session != self._session:
            return False
        self._is_host_there, self._heard_at = True, self._now
        return True

    def _take_rig(self, session: int, boot: int, wiring: protocol.Wiring) -> None:
        if boot != self._boot:
            self._greet()
            return
        if session != self._session:
            self._end_session()
            self._log.clear()
            try:
                self._parts.open(wiring, self._log)
            except Exception as error:  # Whatever a pin or a PIO block refuses, the host must hear of it.
                self._parts.close()
                cause = "".join([c if " " <= c <= "~" else " " for c in repr(error)[:80]])
                self._console.send(protocol.encode(protocol.FAIL, session, cause))
                return
            self._session, self._is_open = session, True
            # Neither starts until now, so that a Pico that has just been reset can be flashed. The watchdog
            # cannot be stopped again.
            kbd_intr(_NO_INTERRUPT)
            self._watchdog = self._watchdog or machine.WDT(timeout=WATCHDOG_MS)
        self._has_news = self._hears(session)

    def _end_session(self) -> None:
        self._parts.close()
        self._is_open = False
        kbd_intr(_CTRL_C)

    def _report(self) -> None:
        lights = self._parts.lights
        if self._is_host_there and ticks_diff(self._now, self._heard_at) > HOST_GONE_MS:
            # Lights that nobody steers would show a turn that is over.
            self._is_host_there = False
            if lights:
                lights.darken()
        if not self._is_host_there or self._console.unsent:
            return
        log = self._log
        if self._has_news or not 0 <= ticks_diff(self._now, self._reported_at) < _report_every(log):
            self._has_news, self._reported_at = False, self._now
            self._console.send(protocol.write_report(log.report(self._session, lights.shown if lights else 0)))
