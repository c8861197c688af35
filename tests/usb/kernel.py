"""Input devices as the kernel shows them. Each is a pipe of real events; only python-evdev's ioctls are faked."""

import errno
import os
import shutil
import struct

from evdev import _input, ecodes

from hw.usb import hub

KEYBOARD = {"name": "Drawer Keyboard", "id": (0x1111, 0x0001), "keys": range(1, 89)}
# A stick that rests in its middle, a trigger that rests at one end, and a hat.
GAMEPAD = {
    "name": "Twin  Gamepad ",
    "id": (0x2222, 0x0002),
    "keys": range(288, 300),
    "axes": {0: (128, 0, 255), 2: (0, 0, 255), 16: (0, -1, 1)},
}
BUZZ = {"name": "Buzz Controller", "id": (0x054C, 0x0002), "keys": range(0x2C0, 0x2C0 + 20)}
MOUSE = {"name": "Mouse", "id": (0x3333, 0x0003), "keys": (ecodes.BTN_LEFT, ecodes.BTN_RIGHT)}


class Gadget:
    def __init__(self, kernel, path, port, name, id, keys, axes=None, bus=ecodes.BUS_USB, down=()):
        self.path, self.keys, self.down = path, list(keys), set(down)
        self.axes = {axis: list(info) for axis, info in (axes or {}).items()}
        self.info = (bus, *id, 1, name, f"usb-1.{port}/input0", "")
        self.is_grabbed, self.is_locked, self.is_plugged = False, False, True
        self._kernel = kernel
        self._sys = kernel.root / "sys/class/input" / path.name
        os.mkfifo(path)
        self._pipe = os.open(path, os.O_RDWR | os.O_NONBLOCK)
        self.inode = os.fstat(self._pipe).st_ino
        self.lamp_files = [self._sys / f"device/device/leds/0003:054C:0002.0001::buzz{n}/brightness" for n in "1234"]
        for file in self.lamp_files if id == BUZZ["id"] else ():
            file.parent.mkdir(parents=True)
            file.write_text("0")

    @property
    def lamps(self):
        return [number for number, file in enumerate(self.lamp_files, 1) if file.read_text() == "1"]

    def send(self, kind, code, value):
        seconds, fraction = divmod(self._kernel.clock(), 1)
        os.write(self._pipe, struct.pack("llHHi", int(seconds), int(fraction * 1e6), kind, code, value))

    def key(self, code, value):
        (self.down.add if value else self.down.discard)(code)
        self.send(ecodes.EV_KEY, code, value)
        self.send(ecodes.EV_SYN, ecodes.SYN_REPORT, 0)

    def axis(self, axis, *values):
        for value in values:
            self.axes[axis][0] = value
            self.send(ecodes.EV_ABS, axis, value)
            self.send(ecodes.EV_SYN, ecodes.SYN_REPORT, 0)

    def unplug(self):
        self.is_plugged = False
        self.send(ecodes.EV_SYN, ecodes.SYN_REPORT, 0)
        self.path.unlink()
        shutil.rmtree(self._sys, ignore_errors=True)

    def close(self):
        os.close(self._pipe)


class Kernel:
    def __init__(self, root, monkeypatch):
        self.root, self.gadgets, self.clock = root, [], lambda: 0.0
        (root / "dev/input").mkdir(parents=True)
        monkeypatch.setattr(hub, "ROOT", root)
        read, close = _input.device_read_many, os.close
        self._grabs = {}

        def let_go(fd):
            if gadget := self._grabs.pop(fd, None):
                gadget.is_grabbed = False
            close(fd)

        monkeypatch.setattr(os, "close", let_go)
        for name, fake in {
            "ioctl_devinfo": lambda fd: self._at(fd).info,
            "ioctl_EVIOCGVERSION": lambda fd: 0x10001,
            "ioctl_EVIOCGEFFECTS": lambda fd: 0,
            "ioctl_capabilities": self._capabilities,
            "ioctl_EVIOCG_bits": lambda fd, kind: list(self._at(fd).down),
            "ioctl_EVIOCGABS": lambda fd, axis: (*self._at(fd).axes[axis], 0, 0, 0),
            "ioctl_EVIOCGRAB": self._grab,
            "device_read_many": lambda fd: self._at(fd) and read(fd),
        }.items():
            monkeypatch.setattr(_input, name, fake)

    def plug(self, kind, port=1, **changes):
        """As the kernel does, it gives the lowest number that is free."""
        path = next(path for n in range(99) if not (path := self.root / f"dev/input/event{n}").exists())
        self.gadgets.append(Gadget(self, path, port, **(kind | changes)))
        return self.gadgets[-1]

    def _at(self, fd):
        gadget = next(gadget for gadget in self.gadgets if gadget.inode == os.fstat(fd).st_ino)
        if gadget.is_locked:
            raise PermissionError(errno.EACCES, "Permission denied")
        if not gadget.is_plugged:
            raise OSError(errno.ENODEV, "No such device")
        return gadget

    def _capabilities(self, fd):
        gadget = self._at(fd)
        axes = [(axis, (*info, 0, 0, 0)) for axis, info in gadget.axes.items()]
        return {ecodes.EV_KEY: gadget.keys, ecodes.EV_ABS: axes}

    def _grab(self, fd, flag):
        self._grabs[fd] = self._at(fd)
        self._at(fd).is_grabbed = bool(flag)
