"""Keeping in touch with the Pico: finding it, noticing that it has gone, and finding it again."""

import threading
from collections.abc import Callable
from contextlib import suppress

from firmware_bridge import ports
from firmware_bridge.conversation import Conversation, OtherVersion, RigRefused
from hw.devices import PartError

SILENCE_SECONDS = 1.0
SEARCH_SECONDS = 0.25


class _Unfit(PartError):
    """The Pico answers, but cannot be used. Plugging it in again will not help, so this is always news."""


class Link:
    """One thread calls `wait` and `step` by turns. Any may call `wake`."""

    def __init__(
        self,
        conversation: Conversation,
        named: str | None,
        clock: Callable[[], float],
        report: Callable[[str | None], object],
    ) -> None:
        self.is_up = False
        self.trouble: str | None = None
        """Why it is not up, once every port has been tried."""
        self.needs_flashing = False
        self._conversation = conversation
        self._named = named
        self._clock = clock
        self._report = report
        self._port: ports.Port | None = None
        self._untried: list[str] = []
        self._last_good: str | None = None
        self._unfit: _Unfit | None = None
        self._heard_at = self._search_at = clock()
        self._has_woken = False
        self._patience = ports.PATIENCE_SECONDS
        self._woken = threading.Event()
        conversation.when_reported = self._reported

    def wait(self) -> None:
        if self._port is None:
            self._woken.wait(SEARCH_SECONDS / 2)
            self._woken.clear()
            return
        try:
            self._port.wait()
        except PartError as error:
            self._drop(error)

    def wake(self) -> None:
        if port := self._port:
            port.wake()
        else:
            self._woken.set()

    def step(self) -> None:
        """Do whatever is due, with no waiting."""
        try:
            if self._port is None and self._clock() >= self._search_at:
                self._open_next()
            if self._port:
                self._talk(self._port)
        except PartError as error:
            self._drop(error)

    def close(self) -> None:
        if port := self._port:
            self._port = None
            with suppress(PartError):
                port.write(self._conversation.goodbye())
            port.close()

    def _open_next(self) -> None:
        self._untried = self._untried or sorted(ports.find_ports(self._named), key=lambda name: name != self._last_good)
        if not self._untried:
            raise PartError(ports.NOT_FOUND)
        self._port = ports.Port(self._untried.pop(0))
        self._heard_at, self._has_woken = self._clock(), False
        self._conversation.begin()

    def _talk(self, port: ports.Port) -> None:
        # Taken before the reading, or a pause of this thread between the two would look like silence.
        now = self._clock()
        try:
            for words in port.read():
                self._conversation.hear(words)
        except OtherVersion as error:
            self.needs_flashing = True
            raise _Unfit(ports.other_version(ports.Greeting(port.name, error.version))) from None
        except RigRefused as error:
            raise _Unfit(
                f"the Pico cannot set up this rig ({error}): check its pins, and MicroPython's version"
            ) from None
        silence = now - self._heard_at
        if silence > self._patience:
            stopped = f"the Pico on {port.name} has stopped answering: unplug it and plug it in again"
            raise PartError(stopped if self.is_up else ports.silent(port.name))
        if not (self.is_up or self._has_woken) and silence > SILENCE_SECONDS / 2:
            self._has_woken = True
            port.write(ports.WAKE)
        if lines := self._conversation.say(now):
            port.write(lines)

    def _reported(self) -> None:
        self._heard_at = self._clock()
        if self.is_up or self._port is None:
            return
        self.is_up, self._untried, self._last_good, self._patience = True, [], self._port.name, SILENCE_SECONDS
        self._unfit, self.needs_flashing = None, False
        if self.trouble:
            self.trouble = None
            self._report(None)

    def _drop(self, error: PartError) -> None:
        if port := self._port:
            self._port = None
            port.close()
        self.is_up = False
        self._unfit = error if isinstance(error, _Unfit) else self._unfit
        if self._untried:
            return
        self._search_at = self._clock() + SEARCH_SECONDS
        if self.trouble is None or (self._unfit and str(self._unfit) != self.trouble):
            self.trouble = str(self._unfit or error)
            self._report(self.trouble)
        self._unfit = None
