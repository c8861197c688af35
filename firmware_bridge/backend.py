"""The bridge backend: the parts of a rig that are on a Pico."""

import threading
from collections.abc import Callable, Collection
from functools import partial

from firmware_bridge.conversation import Conversation
from firmware_bridge.link import Link
from firmware_bridge.playback import Playback
from firmware_bridge.ports import FLASH
from firmware_bridge.wiring import leds, wiring_of
from hw.devices import Frame, Lamps, PartError, Signals, Strip
from hw.drivers.pixels import DARK, pixel_bytes
from hw.loop import Loop
from hw.rig import BRIDGE, BRIDGED, Lights, Rig

FIRMWARE = "firmware"


class _Pixels:
    """While the Pico is away the newest frame waits for it, so showing one never fails."""

    def __init__(self, lights: Lights, send: Callable[[bytes], None]) -> None:
        self._lights = lights
        self._send = send

    def show(self, frame: Frame) -> None:
        self._send(pixel_bytes(frame, self._lights.order))

    def close(self) -> None:
        self.show([DARK] * self._lights.count)


class _Leds:
    def __init__(self, buttons: Collection[str], send: Callable[[bytes], None]) -> None:
        self._buttons = buttons
        self._send = send

    def show(self, lit: Collection[str]) -> None:
        self._send(bytes(button in lit for button in self._buttons))

    def close(self) -> None:
        self.show(())


class BridgeBackend:
    """Plug the Pico into any USB port. Its link runs on a thread of its own, since opening a port can block."""

    hosts = BRIDGED

    def __init__(self, loop: Loop, *, is_patient: bool = False) -> None:
        self._loop = loop
        self._is_patient = is_patient
        self._link: Link | None = None
        self._thread: threading.Thread | None = None
        self._is_closing = False
        self._first_led = 0
        self._frame = bytearray()
        """The pixels' bytes, and then the LEDs'."""

    def watch(self, rig: Rig, signals: Signals) -> None:
        """If it is patient, or the rig has other inputs too, it starts without its Pico and takes it in later."""

        def report(fault: str | None) -> None:
            self._loop.post(partial(signals.health, BRIDGE, fault))
            # A box with no screen must not send them to check a cable that is sound.
            self._loop.post(partial(signals.health, FIRMWARE, FLASH if link.needs_flashing else None))

        wiring = wiring_of(rig)
        self._first_led = 3 * wiring.lights[1] if wiring.lights else 0
        self._frame = bytearray(self._first_led + len(wiring.leds))
        self._conversation = Conversation(wiring, partial(Playback, rig, self._loop, signals))
        link = self._link = Link(self._conversation, rig.port, self._loop.clock, report)
        link.step()
        while not (link.is_up or link.trouble):
            self._wait(link)
            link.step()
        if link.trouble and not self._is_patient and all(pin.host in BRIDGED for _, pin in rig.inputs()):
            raise PartError(link.trouble)
        self._keep_stepping(link)

    def expect_spin(self, expected: bool) -> None:
        """The Pico has nothing better to do, so it always reads at full speed."""

    def open_strip(self, lights: Lights) -> Strip:
        return _Pixels(lights, partial(self._send, 0))

    def open_lamps(self, rig: Rig) -> Lamps | None:
        return _Leds(leds(rig), partial(self._send, self._first_led)) if leds(rig) else None

    def close(self) -> None:
        self._is_closing = True
        if self._link:
            self._link.wake()
            if self._thread:
                self._thread.join()
            self._link.close()

    def _send(self, start: int, part: bytes) -> None:
        if self._link and self._frame[start : start + len(part)] != part:
            self._frame[start : start + len(part)] = part
            self._conversation.colours = bytes(self._frame)
            self._link.wake()

    def _wait(self, link: Link) -> None:
        link.wait()

    def _keep_stepping(self, link: Link) -> None:
        def run() -> None:
            while not self._is_closing:
                link.step()
                self._wait(link)

        self._thread = threading.Thread(target=run, name="bridge", daemon=True)
        self._thread.start()
