"""What is plugged in just now. Opening or closing a device can block, so none of this runs on the loop."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from hw.usb.keys import Device
from hw.usb.reader import Reader

ROOT = Path("/")
"""Where `dev` and `sys` are."""


class Socket(NamedTuple):
    path: Path
    codes: Collection[str]


class Hub:
    """With `allowed`, only devices whose name or id holds one of those texts exist. Else any on USB or Bluetooth."""

    def __init__(self, allowed: Sequence[str]) -> None:
        self.present: dict[Device, Socket] = {}
        self.readers: dict[Device, Reader] = {}
        self.locked: Path | None = None
        """A device that this user may not open."""
        self._allowed = [text.casefold() for text in allowed]
        self._seen: dict[Path, tuple[int, int]] = {}

    def look(self) -> None:
        """Cheap unless something has changed. udev hands a new device to its group a moment after it appears."""
        nodes = {}
        for path in (ROOT / "dev/input").glob("event[0-9]*"):
            with suppress(OSError):
                status = path.stat()
                nodes[path] = (status.st_ino, status.st_mode << 32 | status.st_gid)
        if nodes == self._seen:
            return
        for device, socket in list(self.present.items()):
            if nodes.get(socket.path) != self._seen.get(socket.path):
                self.forget(device)
        self._seen, self.locked = nodes, None
        for path in sorted(nodes.keys() - {socket.path for socket in self.present.values()}, key=_number):
            self._identify(path)

    def keep_open(self, devices: Collection[Device]) -> None:
        for device in self.readers.keys() - set(devices):
            self.readers.pop(device).close()
        for device in sorted(set(devices) - self.readers.keys()):
            try:
                self.readers[device] = Reader(self.present[device].path)
            except OSError:
                self.forget(device)

    def forget(self, device: Device) -> None:
        self._seen.pop(self.present.pop(device).path, None)
        if reader := self.readers.pop(device, None):
            reader.close()

    def light(self, device: Device, lamps: Sequence[bool]) -> bool:
        """Set a Buzz set's lamps, which the kernel's hid-sony offers as files. Returns whether they could be set."""
        leds = ROOT / "sys/class/input" / self.present[device].path.name / "device/device/leds"
        try:
            for number, is_lit in enumerate(lamps, 1):
                next(leds.glob(f"*::buzz{number}/brightness")).write_text(str(int(is_lit)))
        except (OSError, StopIteration):
            return False
        return True

    def _identify(self, path: Path) -> None:
        try:
            reader = Reader(path)
        except (OSError, UnicodeError) as error:  # python-evdev cannot open one whose name is not UTF-8.
            self.locked = path if isinstance(error, PermissionError) else self.locked
            return
        reader.close()
        device = reader.device
        is_named = any(text in str(device).casefold() for text in self._allowed)
        if reader.codes and (is_named if self._allowed else not reader.is_built_in):
            # An encoder for two players is two devices, with one name and one port.
            while device in self.present:
                device = device._replace(port=f"{device.port}+")
            self.present[device] = Socket(path, reader.codes)


def _number(path: Path) -> tuple[int, str]:
    return len(path.name), path.name
