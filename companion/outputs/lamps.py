"""Lights in the buttons that are only on or off: lit while the button means something, and blinking at a press."""

from collections.abc import Callable

from companion.outputs.events import Cue, Event, Flash, Output
from companion.outputs.lights import FLASH_SECONDS, is_bright
from hw.devices import Lamps, PartError
from hw.events import BUTTONS
from hw.loop import Loop


class LampsOutput(Output):
    def __init__(self, loop: Loop, lamps: Lamps, report: Callable[[str | None], None]) -> None:
        self._loop = loop
        self._lamps = lamps
        self._report = report
        self._bright: set[str] = set()
        self._blinks: dict[str, tuple[float, bool]] = {}
        """When each ends, and whether it is on. It is the opposite of what the child pressed, so it always shows."""
        self._is_failed = False
        self._alarm = loop.alarm(self._draw)

    def follow(self, event: Event) -> None:
        if isinstance(event, Flash):
            self._blinks[event.button] = (self._loop.now + FLASH_SECONDS, event.button not in self._bright)
            self._draw()
        elif isinstance(event, Cue):
            self._bright = {button for button in BUTTONS if is_bright(event.display, button)}
            self._draw()

    def close(self) -> None:
        self._alarm.clear()
        self._lamps.close()

    def _draw(self) -> None:
        self._blinks = {button: blink for button, blink in self._blinks.items() if blink[0] > self._loop.now}
        if self._blinks:
            self._alarm.set(min(until for until, _ in self._blinks.values()))
        blinking = {button for button, (_, is_on) in self._blinks.items() if is_on}
        fault = None
        try:
            self._lamps.show(self._bright - self._blinks.keys() | blinking)
        except PartError as error:
            fault = str(error)
        if bool(fault) != self._is_failed:
            self._is_failed = bool(fault)
            self._report(fault)
