"""Finding a Pico among the serial ports, and talking to it through pyserial."""

import errno
import os
import termios
import threading
import time
from contextlib import closing, suppress
from typing import NamedTuple

import serial
from serial.tools import list_ports

from firmware_bridge import protocol
from hw.devices import PartError

USB_ID = (0x2E8A, 0x0005)
"""A Raspberry Pi board that runs MicroPython."""
FLASH = "run `companion bridge flash`"
NOT_FOUND = (
    "no Pico is on USB (id {:04x}:{:04x}): plug it in with a cable that carries data, "
    "and put MicroPython on it if it is new".format(*USB_ID)
)
WAIT_SECONDS = 0.25
"""Longer than a Pico at rest is quiet, so that the link wakes only for its reports."""
PATIENCE_SECONDS = 3.0
"""For a first answer. A Pico that has just been reset compiles its firmware before it speaks."""
# With a timeout of 0, pyserial spins for ever on a full buffer.
_WRITE_SECONDS = 0.02
WAKE = b"\r\x02\x04\n"
"""Noise to the firmware. To a Pico that was left at MicroPython's prompt, it means: run main.py."""

# pyserial's own exception is an OSError, but on unplugging it also lets termios's through.
_PORT_ERRORS = (OSError, termios.error)


class Greeting(NamedTuple):
    port: str
    version: int
    """Of the protocol that its firmware speaks."""


class Busy(PartError):
    """Another program has the port: most often a companion that is running."""


class Port:
    """Raises `PartError` once the Pico has gone. Only `wake` may be called from another thread."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._lines = protocol.Lines()
        self._early = b""
        self._closing = threading.Lock()
        try:
            # USB ignores the speed, except that 1200 would start the Pico's boot loader.
            self._serial = serial.Serial(
                name, 115200, timeout=WAIT_SECONDS, write_timeout=_WRITE_SECONDS, exclusive=True
            )
        except (*_PORT_ERRORS, ValueError) as error:
            raise _cannot_open(name, getattr(error, "errno", None)) from error

    def wait(self) -> None:
        """Until something arrives, `wake` is called, or `WAIT_SECONDS` have passed."""
        try:
            self._early += self._serial.read(1)
        except _PORT_ERRORS as error:
            raise self._gone() from error

    def wake(self) -> None:
        with self._closing, suppress(*_PORT_ERRORS):
            self._serial.cancel_read()

    def read(self) -> list[list[str]]:
        """The good lines that have arrived. It does not wait."""
        try:
            data, self._early = self._early + self._serial.read(self._serial.in_waiting), b""
        except _PORT_ERRORS as error:
            raise self._gone() from error
        return self._lines.feed(data)

    def write(self, data: bytes) -> None:
        """What does not fit is dropped, since every command is repeated until it is answered."""
        try:
            with suppress(serial.SerialTimeoutException):
                self._serial.write(data)
        except _PORT_ERRORS as error:
            raise self._gone() from error

    def close(self) -> None:
        with self._closing:
            # Linux would wait 30 s for a hung Pico to take what is still unsent.
            with suppress(*_PORT_ERRORS):
                if self._serial.out_waiting:
                    time.sleep(WAIT_SECONDS)
                    self._serial.reset_output_buffer()
            with suppress(*_PORT_ERRORS):
                self._serial.close()

    def _gone(self) -> PartError:
        return PartError(f"the Pico has gone from {self.name}: check its USB cable")


def _cannot_open(name: str, code: int | None) -> PartError:
    if code in (errno.EAGAIN, errno.EBUSY):
        return Busy(f"another program is using {name}: close it, or stop the companion that is running")
    if code == errno.EACCES:
        return PartError(f"{name} may not be opened: run `sudo adduser $USER dialout`, and log in again")
    cause = os.strerror(code) if code else "it is not a serial port"
    return PartError(f"the Pico's port {name} cannot be opened ({cause})")


def find_ports(named: str | None = None) -> list[str]:
    """Every Pico's port, or only the one that is named. A Pico that is plugged in again may get another name."""
    if named:
        return [named]
    try:
        return sorted(port.device for port in list_ports.comports() if (port.vid, port.pid) == USB_ID)
    except (OSError, TypeError, ValueError):
        # pyserial trips over a device that is unplugged while it reads about it.
        return []


def silent(port: str) -> str:
    return f"the Pico on {port} does not answer: if it has no firmware yet, {FLASH}"


def other_version(greeting: Greeting) -> str:
    return (
        f"the Pico on {greeting.port} needs flashing, since it speaks protocol {greeting.version}, "
        f"and this companion speaks {protocol.VERSION}: {FLASH}"
    )


def greet(port: Port, seconds: float) -> Greeting | None:
    """Ask which firmware it runs. This changes nothing on the Pico."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        port.write(b"\n" + protocol.encode(protocol.HI))
        port.wait()
        for kind, *fields in port.read():
            if kind == protocol.HELLO:
                with suppress(protocol.Garbled):
                    return Greeting(port.name, protocol.numbers(fields[:1], 1)[0])
    return None


def find_pico(named: str | None = None) -> Greeting:
    """The first Pico that speaks our protocol. Raises `PartError`, with the cause and its mend."""
    trouble = PartError(NOT_FOUND)
    for name in find_ports(named):
        try:
            with closing(Port(name)) as port:
                greeting = greet(port, PATIENCE_SECONDS)
        except PartError as error:
            trouble = error
            continue
        if greeting and greeting.version == protocol.VERSION:
            return greeting
        trouble = PartError(other_version(greeting) if greeting else silent(name))
    raise trouble
