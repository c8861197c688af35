"""One device under `/dev/input`, read as keys that go down and up."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from evdev import InputDevice, ecodes

from hw.usb.keys import Device

# Of the way from an axis's middle to its end. The gap keeps a trembling stick from pressing twice.
_PUSHED, _LET_GO = 0.6, 0.4
_POINTING = (*range(ecodes.BTN_MOUSE, ecodes.BTN_JOYSTICK), *range(ecodes.BTN_DIGI, ecodes.BTN_WHEEL))


class Edge(NamedTuple):
    code: str
    is_down: bool
    stamp: float
    """By the time of day, which may jump. Only short gaps between two stamps mean anything."""


class Reader:
    """Every method raises `OSError` once the device has been unplugged."""

    def __init__(self, path: Path) -> None:
        self._input = device = InputDevice(str(path))
        self.fd = device.fd
        port = f"{device.phys} {device.uniq}".strip()
        self.device = Device(f"{device.info.vendor:04x}:{device.info.product:04x}", " ".join(device.name.split()), port)
        self.is_built_in = device.info.bustype not in (ecodes.BUS_USB, ecodes.BUS_BLUETOOTH)
        able = device.capabilities(absinfo=False)
        keys = able.get(ecodes.EV_KEY, [])
        self.is_keyboard = ecodes.KEY_C in keys
        self._keys = {code for code in keys if code not in _POINTING}
        # The axes of a touch screen or of a gamepad's motion sensor are no buttons.
        axes = able.get(ecodes.EV_ABS, []) if keys and len(self._keys) == len(keys) else []
        ranges = {axis: device.absinfo(axis) for axis in axes}
        self._ranges = {axis: (info.min, info.max) for axis, info in ranges.items() if info.min < info.max}
        self.codes = {f"key {code}" for code in self._keys}
        self.codes |= {f"axis {axis} {end}" for axis in self._ranges for end in ("low", "high")}
        self.down: set[str] = set()
        self._is_taken = self._is_overrun = False
        self._unmoved: set[str] = set()
        self._look()
        # A trigger rests at one end, and a stick may read 0 until it first reports. Neither is being pushed.
        self._unmoved = {code for code in self.down if code.startswith("axis")}
        self.down -= self._unmoved

    def take(self, is_taken: bool) -> None:
        """While it is taken, its keys reach no other program, such as the login prompt."""
        if is_taken != self._is_taken:
            # If another program has it, no key will come, and that program may yet let go.
            with suppress(OSError):
                (self._input.grab if is_taken else self._input.ungrab)()
                self._is_taken = is_taken

    def read(self) -> Iterator[Edge]:
        try:
            events = list(self._input.read())
        except BlockingIOError:
            return
        for event in events:
            before = set(self.down)
            if event.type == ecodes.EV_SYN and (self._is_overrun or event.code == ecodes.SYN_DROPPED):
                # The kernel's queue overflowed. What follows is broken up to the next report.
                self._is_overrun = event.code == ecodes.SYN_DROPPED
                if not self._is_overrun:
                    self._look()
            elif self._is_overrun:
                continue
            elif event.type == ecodes.EV_KEY and event.code in self._keys and event.value in (0, 1):
                self._set(f"key {event.code}", bool(event.value))
            elif event.type == ecodes.EV_ABS and event.code in self._ranges:
                self._lean(event.code, event.value)
            for code in (*before - self.down, *self.down - before):
                yield Edge(code, code in self.down, event.timestamp())

    def close(self) -> None:
        with suppress(OSError):
            self._input.close()

    def _look(self) -> None:
        self.down = {f"key {code}" for code in self._input.active_keys() if code in self._keys}
        for axis in self._ranges:
            self._lean(axis, self._input.absinfo(axis).value)

    def _lean(self, axis: int, value: int) -> None:
        low, high = self._ranges[axis]
        lean = (2 * value - low - high) / (high - low)
        for code, push in ((f"axis {axis} low", -lean), (f"axis {axis} high", lean)):
            if push <= _LET_GO:
                self._unmoved.discard(code)
            self._set(code, code not in self._unmoved and push > (_LET_GO if code in self.down else _PUSHED))

    def _set(self, code: str, is_down: bool) -> None:
        (self.down.add if is_down else self.down.discard)(code)
