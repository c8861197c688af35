"""The Raspberry Pi 5's own power key, which the kernel offers as a keyboard of one key."""

import fcntl
import os
import select
import struct
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from hw import pi
from hw.events import POWER, ControlEvent, Did
from hw.loop import Loop

DEVICE = "dev/input/by-path/platform-pwr_button-event"

# From the kernel's input.h and input-event-codes.h.
EVENT = struct.Struct("llHHi")
EV_KEY, KEY_POWER = 1, 116
_EVIOCGRAB = 0x40044590
_DID = {0: Did.RELEASE, 1: Did.PRESS}


class PowerKey:
    """While it is open, logind does not hear the key, so there is time for a goodbye.

    However the program ends, the kernel gives the key back, and it powers off as it always did. That is also what
    happens where the key cannot be taken. On any other machine this does nothing.
    """

    def __init__(self, loop: Loop, when_worked: Callable[[ControlEvent], object]) -> None:
        self._loop = loop
        self._when_worked = when_worked
        self._reader: threading.Thread | None = None
        try:
            key = os.open(pi.ROOT / DEVICE, os.O_RDONLY | os.O_NONBLOCK)
        except OSError:
            return
        try:
            fcntl.ioctl(key, _EVIOCGRAB, 1)
        except OSError:
            os.close(key)
            return
        closed, self._closer = os.pipe()
        self._reader = threading.Thread(target=self._read, args=(key, closed), name=POWER, daemon=True)
        self._reader.start()

    def close(self) -> None:
        if reader := self._reader:
            self._reader = None
            os.close(self._closer)
            reader.join()

    def _read(self, key: int, closed: int) -> None:
        with suppress(OSError):
            while closed not in select.select([key, closed], [], [])[0] and (event := os.read(key, EVENT.size)):
                *_, kind, code, value = EVENT.unpack(event)
                if (kind, code) == (EV_KEY, KEY_POWER) and value in _DID:
                    self._loop.post(partial(self._when_worked, ControlEvent(POWER, _DID[value])))
        os.close(key)
        os.close(closed)
