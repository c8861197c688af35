"""The USB backend: keys become the levels of `usb` pins, for the same decoders as any wired button."""

import os
import select
import threading
from collections import deque
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from hw.devices import Lamps, PartError, Signals, Strip
from hw.events import FACE_KEYS, SEAT_BUTTONS
from hw.loop import Loop
from hw.rig import USB, Lights, Pin, Rig
from hw.usb.keys import BUZZ_BUTTONS, Device, Key, KeyMap, recognise

LOOK_SECONDS = 0.5
UNTAUGHT = "the USB buttons have not been learnt yet: run `companion serve`, and press each one as the voice asks"
# Edges that are read together are spread out again, or the decoders would take a quick tap for a spike.
_SHORTEST_PRESS_SECONDS = 0.010
_LONGEST_GAP_SECONDS = 0.040


class Plugged(NamedTuple):
    """How things stand."""

    taken: tuple[Device, ...] = ()
    """Those that the rig cannot do without."""
    others: tuple[Device, ...] = ()
    missing: tuple[Device, ...] = ()
    has_buzzers: bool = False
    """A Buzz set is in use, with its own layout."""
    has_lamps: bool = False
    most_buttons: int = 0
    """That the devices have between them. Many say that they have more than are wired."""
    has_faces: bool = False
    """The spinner's keys have been taught, and are all there."""


class _BuzzLamps:
    """Buzzers may come at any time, and are then lit as they should be."""

    def __init__(self, light: Callable[[tuple[bool, ...]], None]) -> None:
        self._light = light

    def show(self, lit: Collection[str]) -> None:
        self._light(tuple(seat in lit for seat in SEAT_BUTTONS))

    def close(self) -> None:
        self.show(())


class UsbBackend:
    """It takes the devices in `keys`. While none of those is there, it takes a set of Buzz buzzers.

    `when_other` hears the keys of every other device, but only while one is missing or being taught.
    """

    hosts = (USB,)

    def __init__(self, loop: Loop, keys: KeyMap) -> None:
        self.plugged = Plugged()
        self.when_plugged: Callable[[], object] = lambda: None
        self.when_other: Callable[[Key, bool], object] | None = None
        self.keys = keys
        self._is_teaching = False
        self._loop = loop
        self._lamps = (False,) * len(SEAT_BUTTONS)
        self._edges: deque[tuple[float, Callable[[], object]]] = deque()
        self._played_at = -1.0
        self._alarm = loop.alarm(self._play)
        self._thread: threading.Thread | None = None
        self._bell: tuple[int, int] | None = None
        self._is_closing = False
        # The rest belong to the thread.
        self._recognised: dict[Device, Device] = {}
        self._wiring: dict[Device, Mapping[str, Pin]] = {}
        self._down: set[Pin] = set()
        self._shown: object = None
        self._has_lamps = self._is_listening = False
        self._stamp = 0.0
        self._released: dict[Key, float] = {}
        self._lost: tuple[Device, ...] = ()
        self._fault: str | None = None

    def watch(self, rig: Rig, signals: Signals) -> None:
        """It starts with nothing plugged in, and takes each device in when it comes."""
        try:
            from hw.usb.hub import Hub
        except ImportError as error:
            mend = 'on Linux, run `pip install evdev`, or `pip install ".[pi]"` in the checkout'
            raise PartError(f"python-evdev is not installed: {mend}") from error
        self._hub, self._signals = Hub(rig.usb_devices), signals
        self._pins = {name: pin for name, pin in rig.pressables.items() if pin.host == USB}
        # Beside USB buttons, a game goes on well enough without the spinner's keys.
        self._needed = self._pins.keys() - FACE_KEYS or self._pins.keys()
        self._bell = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
        for pin in self._pins.values():
            self._post(partial(signals.found, pin, True))
        self._arrange()
        self._keep_stepping()

    def use(self, keys: KeyMap | None) -> None:
        """None while they are being taught."""
        self.keys, self._is_teaching = keys or {}, keys is None
        self._wake()

    def open_lamps(self, rig: Rig) -> Lamps:
        return _BuzzLamps(self._light)

    def _light(self, lamps: tuple[bool, ...]) -> None:
        if lamps != self._lamps:
            self._lamps = lamps
            self._wake()

    def expect_spin(self, expected: bool) -> None:
        """No spinner is on USB."""

    def open_strip(self, lights: Lights) -> Strip:
        raise PartError("pixels cannot be on a USB button")

    def close(self) -> None:
        if self._bell is None:
            return
        self._is_closing = True
        self._wake()
        if self._thread:
            self._thread.join(1.0)
        if not (self._thread and self._thread.is_alive()):
            self._show([device for device in self._wiring if self.plugged.has_buzzers])
            self._hub.keep_open(())
            bell, self._bell = self._bell, None
            for end in bell:
                os.close(end)

    def step(self, seconds: float) -> None:
        """Wait this long at most for a key, then see what has been plugged in or pulled out."""
        assert self._bell is not None
        ready = select.select([self._bell[0], *(reader.fd for reader in self._hub.readers.values())], [], [], seconds)[
            0
        ]
        with suppress(BlockingIOError):
            os.read(self._bell[0], 4096)
        for device, reader in list(self._hub.readers.items()):
            try:
                for code, is_down, stamp in reader.read() if reader.fd in ready else ():
                    self._heard(Key(device, code), is_down, stamp)
            except OSError:
                self._hub.forget(device)
                self._wiring.pop(device, None)
        self._arrange()

    def _keep_stepping(self) -> None:
        def run() -> None:
            while not self._is_closing:
                self.step(LOOK_SECONDS)

        self._thread = threading.Thread(target=run, name=USB, daemon=True)
        self._thread.start()

    def _wake(self) -> None:
        if self._bell:
            with suppress(BlockingIOError):
                os.write(self._bell[1], b".")

    def _arrange(self) -> None:
        hub, keys = self._hub, {name: key for name, key in self.keys.items() if name in self._pins}
        hub.look()
        codes = {device: socket.codes for device, socket in hub.present.items()}
        self._recognised = recognise(keys, codes, self._recognised)
        names = {key.alternate: name for name, key in keys.items()} | {key: name for name, key in keys.items()}
        wiring: dict[Device, Mapping[str, Pin]] = {
            device: {key.code: self._pins[name] for key, name in names.items() if key.device == taught}
            for device, taught in self._recognised.items()
        }
        needed, found = {key.device for name, key in keys.items() if name in self._needed}, self._recognised.values()
        missing = sorted(needed.difference(found))
        taken = [device for device, taught in self._recognised.items() if taught in needed]
        layout = {code: self._pins[name] for code, name in BUZZ_BUTTONS.items() if name in self._pins}
        if buzzers := [device for device in hub.present if device.is_buzz and layout and not taken][:1]:
            wiring[buzzers[0]], taken, missing = layout, buzzers, []
        self._is_listening = bool(missing) or not taken or self._is_teaching
        hub.keep_open(list(hub.present if self.when_other and self._is_listening else wiring))
        for device, reader in hub.readers.items():
            # At a terminal, the keyboard is also the only way to press Ctrl-C.
            reader.take(device in wiring and not (reader.is_keyboard and os.isatty(0)))
        self._wiring = {device: pins for device, pins in wiring.items() if device in hub.readers}
        self._set_levels(self._signals.found)
        self._show([device for device in buzzers if device in hub.readers])
        others, most = tuple(sorted(hub.present.keys() - wiring.keys())), sum(map(len, codes.values()))
        has_faces = {key.device in found for name, key in keys.items() if name in FACE_KEYS} == {True}
        self._report(Plugged(tuple(taken), others, tuple(missing), bool(buzzers), self._has_lamps, most, has_faces))

    def _heard(self, key: Key, is_down: bool, stamp: float) -> None:
        # Some devices send a key's release with its press. That is drawn out, unless it is part of a bounce.
        is_bounce = abs(stamp - self._released.get(key, -1.0)) < _LONGEST_GAP_SECONDS
        shortest = 0.0 if is_down or is_bounce else _SHORTEST_PRESS_SECONDS
        gap = min(max(shortest, abs(stamp - self._stamp)), _LONGEST_GAP_SECONDS)
        self._stamp = stamp
        if not is_down:
            self._released[key] = stamp
        if key.device in self._wiring:
            self._set_levels(self._signals.changed, gap)
        if key.device not in self.plugged.taken and self._is_listening and self.when_other:
            self._post(partial(self.when_other, key, is_down))

    def _set_levels(self, when_down: Callable[[Pin, bool], None], gap: float = 0.0) -> None:
        """A key that is down as its device arrives is only `found`, which is no press."""
        readers = self._hub.readers
        down = {pins[code] for device, pins in self._wiring.items() for code in pins.keys() & readers[device].down}
        for pin in self._down - down:
            self._post(partial(self._signals.changed, pin, True), gap)
        for pin in down - self._down:
            self._post(partial(when_down, pin, False), gap)
        self._down = down

    def _show(self, buzzers: list[Device]) -> None:
        wanted = ([self._hub.readers[device] for device in buzzers], self._lamps)
        if wanted != self._shown:
            self._has_lamps = bool(buzzers) and self._hub.light(buzzers[0], wanted[1])
            # udev lets us write to them a moment after they appear.
            self._shown = wanted if self._has_lamps else None

    def _report(self, plugged: Plugged) -> None:
        if plugged.missing or plugged.taken:
            self._lost = plugged.missing
        elif self.plugged.has_buzzers:
            self._lost = self.plugged.taken
        # Any new device is locked for a moment, which is not worth telling of while one is awaited for teaching.
        is_wanting = not (plugged.taken or plugged.others) and (self._fault or not self._thread)
        fault = None
        if self._hub.locked and (self._lost or is_wanting):
            fault = f"{self._hub.locked} may not be opened: run `sudo adduser $USER input`, and log in again"
        elif self._lost:
            fault = f"{' and '.join(map(str, self._lost))} cannot be found: plug it in again"
        elif not plugged.taken and not self.when_other:
            fault = UNTAUGHT
        if fault != self._fault:
            self._fault = fault
            self._post(partial(self._signals.health, USB, fault))
        if plugged != self.plugged:
            self.plugged = plugged
            self._post(lambda: self.when_plugged())

    def _post(self, action: Callable[[], object], gap: float = 0.0) -> None:
        """Run it on the loop, in order, and at least `gap` after the one before."""
        self._edges.append((gap, action))
        self._loop.post(self._play)

    def _play(self) -> None:
        while self._edges:
            if (due := self._played_at + self._edges[0][0]) > self._loop.now:
                self._alarm.set(due)
                return
            self._played_at = self._loop.now
            self._edges.popleft()[1]()
